"""The deck, as an instructor drives it."""

import json
import re
from functools import cache

import pytest
from bookglue.paths import BOOK, WEB
from bookglue.serve import SITE
from bs4 import BeautifulSoup
from harness.reader import settled
from playwright.sync_api import expect

DECK = "book/slides.html?plan=all"  # so that an instructor can hide any slide that is named here
SCREEN = {"viewport": {"width": 1280, "height": 720}}
PICTURE = ".live-panel > svg, .live-table table"
SHOW_FRAGMENTS = """.reveal .fragment {
  opacity: 1 !important; visibility: inherit !important; transition: none !important }"""
# What leaves the screen, and equations that run into their reasons.
OVERFLOW = """slide => [...slide.querySelectorAll("h1, p, pre, table, svg, button, mjx-math")]
  .filter((node) => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    const limit = node.closest("div.math")?.getBoundingClientRect().right ?? innerWidth;
    return left < 0 || top < 0 || right > limit || bottom > innerHeight
      || (node.tagName === "PRE" && node.scrollWidth > node.clientWidth);
  }).map((node) => node.outerHTML.slice(0, 120))"""
OFF_THE_SLIDE = """pages => pages.flatMap((page) => {
  const edge = page.getBoundingClientRect();
  return [...page.querySelectorAll("h1, p, pre, table, .live-panel, .live-control, mjx-math")]
    .filter((node) => {
      const { left, top, right, bottom, width } = node.getBoundingClientRect();
      return width && Math.min(
        left - edge.left, top - edge.top, edge.right - right, edge.bottom - bottom) < 0;
    }).map((node) => node.outerHTML.slice(0, 120));
})"""
AXE = """async (slide) => (await axe.run(slide)).violations
  .filter((found) => ["serious", "critical"].includes(found.impact))
  .flatMap((found) => found.nodes.map((node) => `${found.id}: ${node.html.slice(0, 150)}`))"""


@cache
def built(name):
    return BeautifulSoup((SITE / "book" / f"{name}.html").read_text(), "html.parser")


def turn_to(page, name):
    page.evaluate("name => { location.hash = name }", name)
    slide = page.locator(f"#{name}.present")
    expect(slide).to_be_visible()
    return slide


def after(name):
    return built("slides").find(id=name).find_next_sibling("section")["id"]


def test_explorers_and_equations_are_the_chapters_own():
    deck, chapter = built("slides"), built("03-gradient")
    data = "#explorer-ascent-paths > script"
    borrowed, own = (json.loads(page.select_one(data).string) for page in (deck, chapter))
    assert borrowed == own | {"page": "book/slides"}
    line = deck.select_one("#the-proof-lines-1-to-4 div.math mjx-math")
    assert line == chapter.select_one("#equation-eq-line-1 mjx-math")


def test_every_slide_fits_the_screen_and_passes_axe(visit):
    page = visit(DECK, **SCREEN)
    page.evaluate("() => document.fonts.ready")
    assert page.locator("mjx-merror, .math:not(:has(mjx-container))").count() == 0
    page.add_style_tag(content=SHOW_FRAGMENTS)
    page.add_script_tag(path=WEB / "node_modules/axe-core/axe.min.js")

    # The game's caption is at its longest once it has been played, and the proof's once broken.
    game = turn_to(page, "you-have-30-pulls")
    game.get_by_role("button", name="Arm 0").click()
    game.get_by_label("Show the true means").select_option("now")
    expect(game.locator(".live-caption")).to_contain_text("Regret")
    turn_to(page, "break-the-proof").get_by_label("What to break").select_option(index=1)

    for section in built("slides").select(".slides > section"):
        slide = turn_to(page, section["id"])
        for box in slide.locator(".live-explorer").all():
            settled(box)
            expect(box.locator(PICTURE).first).to_be_visible()
        assert slide.evaluate(OVERFLOW) == [], section["id"]
        assert slide.evaluate(AXE) == [], section["id"]


def test_the_proof_appears_line_by_line_with_its_reasons(visit):
    page = visit(DECK, **SCREEN)
    shown = page.locator("section.present .fragment.visible")
    for first in (1, 5):
        turn_to(page, f"the-proof-lines-{first}-to-{first + 3}")
        expect(shown).to_have_count(0)
        for count in range(1, 5):
            page.keyboard.press("Space")
            expect(shown).to_have_count(count)
            expect(shown.last.locator("div.math mjx-container")).to_be_visible()
            expect(shown.last.locator(".reason")).to_contain_text(f"{first + count - 1}. ")


def test_a_slider_is_live_and_keeps_the_arrow_keys(visit):
    page = visit(f"{DECK}#raise-every-preference", **SCREEN)
    present = page.locator("section.present")
    slider = present.get_by_label("H(0)", exact=True)
    slider.press("ArrowRight")
    expect(present.locator(".live-caption")).to_contain_text("The policy is (0.687,")
    expect(present).to_have_id("raise-every-preference")

    page.keyboard.press("PageDown")  # a clicker
    expect(present).to_have_id(after("raise-every-preference"))
    page.keyboard.press("ArrowLeft")
    expect(slider).to_have_attribute("aria-valuetext", "1.1")

    present.get_by_role("button", name="Reset").press("Space")
    expect(slider).to_have_attribute("aria-valuetext", "1")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    expect(present).to_have_id(after("raise-every-preference"))

    page.keyboard.press("g")
    slides = built("slides").select(".slides > section")
    page.keyboard.type(str(len(slides)))
    page.keyboard.press("Enter")
    expect(present).to_have_id(slides[-1]["id"])


def test_no_shortcut_reaches_into_the_box_of_a_seed(visit):
    page = visit(f"{DECK}#unbiased-is-not-accurate", **SCREEN)
    seed = page.locator("section.present").get_by_role("spinbutton")
    seed.click()
    for key in ["End", "Backspace", *"42fsgnphjklbvo?/", "Home", "1", "ArrowUp", "ArrowRight"]:
        page.keyboard.press(key)
        expect(seed).to_be_focused()
    expect(seed).to_have_value("143")
    expect(page.locator("section.present")).to_have_id("unbiased-is-not-accurate")
    expect(page.locator(".paused, .overview, .r-overlay, .jump-to-slide")).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(page.locator("section.present")).to_have_id(after("unbiased-is-not-accurate"))


@pytest.mark.parametrize("ending", ["#move-the-baseline", "&print-pdf"])
def test_the_deck_prints_a_page_a_slide_with_every_chart(visit, ending):
    page = visit(DECK + ending, python=False, viewport={"width": 900, "height": 700})
    slides = page.locator(".slides > section")
    expect(page.locator(f".live-explorer:has({PICTURE})")).to_have_count(
        (BOOK / "slides.md").read_text().count("{explorer}")
    )
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == slides.count()
    page.emulate_media(media="print")
    expect(page.locator(".fragment:not(:visible), .live-panel > svg:not(:visible)")).to_have_count(
        0
    )
    assert slides.evaluate_all(OFF_THE_SLIDE) == []


@pytest.mark.parametrize(("plan", "questions"), [(50, 2), (90, 4)])
def test_the_quiz_has_the_questions_that_the_plan_asks(visit, plan, questions):
    page = visit(f"book/slides.html?plan={plan}#exit-quiz", python=False)
    expect(page.locator("section.present li:visible")).to_have_count(questions)


def test_space_goes_on_after_a_drag_or_a_click(visit):
    page = visit(f"{DECK}#should-learning-change", **SCREEN)
    present = page.locator("section.present")
    present.get_by_label("Added to every reward").click()
    page.keyboard.press("Space")
    expect(present).to_have_id(after("should-learning-change"))

    turn_to(page, "you-have-30-pulls")
    game = page.locator("#you-have-30-pulls")
    game.get_by_role("button", name="Arm 0").click()
    page.keyboard.press("Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")  # reached by keyboard, so this pulls
    expect(game).to_contain_text("28 left")
    game.get_by_role("button", name="Arm 1").click()
    page.keyboard.press("Space")
    expect(present).to_have_id(after("you-have-30-pulls"))
    expect(game).to_contain_text("27 left")

    turn_to(page, "unbiased-is-not-accurate").get_by_role("spinbutton").click()
    page.keyboard.type("7 ")
    expect(present).to_have_id(after("unbiased-is-not-accurate"))

    turn_to(page, "move-the-baseline").locator(".live-chart").hover()
    present.get_by_role("button", name="Save this chart").click()
    with page.expect_download():
        present.get_by_role("button", name="Save as SVG").click()
    page.keyboard.press("Space")
    expect(present).to_have_id(after("move-the-baseline"))


def test_the_speaker_view_follows_the_deck(visit):
    page = visit(DECK, **SCREEN)
    expect(page.locator(".reveal.ready")).to_be_visible()
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    notes = speaker.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("Leave this slide up")
    turn_to(page, "should-learning-change")
    expect(notes).to_contain_text("Take a vote")
    preview = speaker.frame_locator("#current-slide iframe").locator("#should-learning-change")
    expect(preview.locator(".live-panel > svg")).to_be_visible()
    assert speaker.workers == []
