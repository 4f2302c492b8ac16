"""Predictions, reading times and previews, as a reader meets them."""

import pickle
import re

import pytest
from bookglue.paths import BOOK
from bookglue.reading.pace import seconds
from bookglue.serve import SITE
from docutils import nodes
from harness.reader import press
from playwright.sync_api import expect

BASELINE = "book/04-baseline.html"
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
KEY = "gradient-bandits:prediction:start-at-zero"
ANSWER, CHART = "The default.s line is flat", "How often the best arm is pulled in steps 901"


def words(page, text):
    return page.locator("article p", has_text=re.compile(text))


def test_every_prediction_has_choices_of_its_own_which_the_notebook_lacks():
    names = []
    for chapter in BOOK.glob("[0-9]*.md"):
        text = chapter.read_text()
        found = re.findall(r"\*\*Predict\.\*\*(?:.+\n)+\n:::\{choices\} (.+)", text)
        assert len(found) == text.count("**Predict.**") > 0, chapter
        notebook = chapter.with_suffix(".ipynb").read_text()
        assert notebook.count("**Predict.**") == len(found)
        assert not re.search(r"\{choices\}|<fieldset|Hardly at all", notebook)
        names += found
    assert len(names) == len(set(names))


def test_a_choice_is_answered_and_kept(visit):
    page = visit(BASELINE, python=False, predicting=True, **PHONE)
    form = page.locator("[name=start-at-zero]")
    for spoiler in (ANSWER, CHART, "The average forgets"):
        expect(words(page, spoiler)).to_be_hidden()
    expect(page.locator("#explorer-baseline-cloud")).to_be_hidden()
    expect(page.locator("#explorer-two-arm-spread")).to_be_visible()

    form.get_by_role("button", name="Hardly at all").tap()
    expect(form.locator("p:visible")).to_contain_text("sounds harmless")
    expect(form.locator("p:visible")).to_be_in_viewport()
    expect(words(page, CHART)).to_be_visible()
    form.get_by_role("button", name="no better than a guess").tap()  # too late to count
    assert page.evaluate("({...localStorage})")[KEY] == '{"choice":"Hardly at all.","version":2}'

    page.reload()
    expect(form.get_by_role("button", pressed=True)).to_have_text("Hardly at all.")
    expect(words(page, ANSWER)).to_be_visible()
    expect(page.locator(".live-orphan, .live-touched")).to_have_count(0)
    press(form, "Ask me again")
    expect(words(page, ANSWER)).to_be_hidden()
    page.keyboard.press("Enter")  # the same button now skips
    expect(words(page, ANSWER)).to_be_visible()
    expect(form.locator("p:visible")).to_have_count(0)


def test_a_double_click_neither_undoes_a_skip_nor_hides_a_reply(visit):
    page = visit(BASELINE, python=False, predicting=True)
    form, sign = page.locator("[name=start-at-zero]"), page.locator(".held-sign").first
    expect(sign).to_be_visible()
    page.get_by_role("button", name="Skip").first.dblclick()
    expect(page.locator("#explorer-baseline-cloud")).to_be_visible()
    expect(sign).to_be_hidden()
    form.get_by_role("button", name="Hardly at all").dblclick()
    expect(form.locator("p:visible")).to_contain_text("sounds harmless")


def test_an_answer_is_held_while_the_script_loads_and_shown_if_it_fails(visit, host):
    page = visit("book/bibliography.html", python=False, predicting=True, strict=False)
    waiting = []
    page.route("**/main.js*", lambda route: waiting.append(route))
    page.goto(host.url + BASELINE, wait_until="commit")
    expect(page.locator("#summary")).to_be_visible()
    expect(words(page, ANSWER)).to_be_hidden()
    waiting[0].abort()
    expect(words(page, ANSWER)).to_be_visible()
    page.locator(".live-figure").first.scroll_into_view_if_needed()
    expect(page.locator(".live-figure img").first).to_be_visible()


def test_a_choice_from_another_edition_still_shows_the_answer(visit):
    page = visit(BASELINE, python=False, predicting=True)
    page.evaluate("""key => localStorage[key] = '{"choice":"Reworded since.","version":2}'""", KEY)
    page.reload()
    expect(words(page, ANSWER)).to_be_visible()
    expect(page.locator("[name=start-at-zero] [aria-pressed=true]")).to_have_count(0)


def test_links_and_printing_reveal_what_is_held_back(visit):
    page = visit(f"{BASELINE}#explorer-baseline-cloud", python=False, predicting=True)
    expect(page.locator("#explorer-baseline-cloud .live-chart")).to_be_in_viewport()
    page.goto(page.url.partition("#")[0] + "?baseline_cloud.B=2")
    expect(page.locator("#explorer-baseline-cloud")).to_be_visible()
    expect(words(page, ANSWER)).to_be_hidden()
    page.emulate_media(media="print")
    expect(words(page, ANSWER)).to_be_visible()
    expect(page.locator(".prediction:visible")).to_have_count(0)


def test_without_javascript_nothing_is_held_back(visit):
    page = visit(BASELINE, python=False, predicting=True, java_script_enabled=False)
    expect(words(page, ANSWER)).to_be_visible()
    expect(page.locator(".prediction:visible")).to_have_count(0)
    whole, least = map(int, re.findall(r"\d+", page.locator("h1 + .pace").inner_text()))
    assert 10 < least < whole < 40


def test_a_reading_time_follows_the_documented_rates():
    prose = nodes.paragraph("", "Ten words: " + "and so on, " * 2, nodes.math(text=r"\pi + 1"))
    mark = nodes.paragraph(classes=["skippable"])
    aside = nodes.section("", mark, nodes.math_block(text="x"), nodes.literal_block(text="a\n\nb"))
    exercises = nodes.section("", nodes.math_block(text="y"), ids=["exercises"])
    chapter = nodes.section("", prose, aside, exercises)
    assert seconds(chapter) == pytest.approx(3 + 15 + 2 * 3)
    assert seconds(chapter, skipping=True) == pytest.approx(3)


def test_the_guide_s_short_reading_takes_45_minutes():
    guide = (BOOK / "teaching.md").read_text()
    reading = guide.partition("## A 45-minute reading")[2].partition("\n## ")[0]
    total = 0
    for name, anchor in re.findall(r"\((\d\d-[\w-]+)\.md#([\w-]+)\)", reading):
        doctree = (SITE.resolve().parent / ".doctrees" / "book" / f"{name}.doctree").read_bytes()
        total += seconds(pickle.loads(doctree).ids[anchor], skipping=True)
    assert total / 60 == pytest.approx(45, abs=4)


def test_a_reference_shows_its_target_on_hover_and_on_focus(visit):
    page = visit(BASELINE, python=False)
    card = page.locator("#preview")
    link = page.locator("article a.previewed[href*='#thm-']:visible").first
    link.hover()
    expect(card.locator(".admonition-title")).to_contain_text(link.inner_text())
    expect(card).to_be_in_viewport(ratio=1)
    page.mouse.move(0, 0)
    expect(card).to_be_hidden()

    page.locator("article a[href^='bibliography.html#']").first.focus()
    page.keyboard.press("Tab")
    expect(card).to_contain_text("Variance reduction techniques")  # the second source
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page.locator(".citation:target")).to_contain_text("Greensmith")
    expect(page.locator(".citation:target")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_a_tap_shows_the_target_and_offers_the_way_there(visit):
    page = visit("book/01-bandit-problem.html", python=False, **PHONE)
    card, equation = page.locator("#preview"), page.locator("#equation-eq-regret-by-arm")
    page.locator("#exercises a.reference[href='#equation-eq-regret-by-arm']").first.evaluate(
        "link => link.closest('details').open = true"
    )
    page.locator("#exercises a.reference[href='#equation-eq-regret-by-arm']").first.tap()
    expect(card).to_be_in_viewport(ratio=1)
    assert card.locator("math").text_content() == equation.locator("math").text_content()
    expect(equation).not_to_be_in_viewport()
    card.get_by_role("link", name="Go there").tap()
    expect(equation).to_be_in_viewport()
    expect(card).to_be_hidden()
