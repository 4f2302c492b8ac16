"""The one page and its translation, and the two explorers under a reader's hand."""

import re
from xml.etree import ElementTree

import pytest
from bookglue.serve import SITE
from bs4 import BeautifulSoup
from harness.reader import press, settled
from playwright.sync_api import expect

PAGE = "book/one-page.html"
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
WORDS = """parts => parts.map(part => {
  const copy = part.cloneNode(true);
  for (const maths of copy.querySelectorAll("mjx-container")) maths.remove();
  return copy.innerHTML.replace(/<[^>]*>/g, " ");
}).join(" ")"""
COUNT_MOVES = """window.moves = 0; const { animate } = Element.prototype;
  Element.prototype.animate = function (...how) { moves++; return animate.apply(this, how) }"""


def article(name):
    return BeautifulSoup((SITE / "book" / f"{name}.html").read_text(), "html.parser").article


def test_the_page_is_short_and_the_rule_comes_early():
    page = article("one-page")
    for part in page.select(".live-cell, .headerlink, .math"):
        if not part.find_parent(class_="live-cell"):
            part.replace_with("§" if part.name == "div" and "math" in part["class"] else "x")
    assert len(page.text.split()) <= 1500
    assert len("".join(page.text.split("§")[:2]).split()) <= 300  # the softmax, then the rule


def test_the_translation_has_the_same_cells_and_equations_and_is_marked():
    english, chinese = article("one-page"), article("one-page-zh")
    for part in (".live-source", "div.math mjx-container"):
        assert (
            [x.text for x in chinese.select(part)] == [x.text for x in english.select(part)] != []
        )
    assert chinese.section["lang"] == "zh-Hans"
    assert {box["lang"] for box in chinese.select(".live-cell")} == {"en"}


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_phone_shows_the_button_with_what_it_moves(visit, motion):
    page = visit(PAGE, before=COUNT_MOVES, reduced_motion=motion, **PHONE)
    box = page.locator("#explorer-one-pull")
    pull, said = box.get_by_role("button", name="Pull"), box.locator("[aria-live].live-caption")
    box.locator(".live-explorer").evaluate("node => node.scrollIntoView({ behavior: 'instant' })")
    settled(box)
    places = set()
    for number in (3, 4, 5):
        pull.tap()
        expect(said).to_contain_text(f"Pull {number}: the policy drew")
        places.add(pull.bounding_box()["y"])
    assert len(places) == 1
    for part in (pull, box.locator(".live-chart")):
        expect(part).to_be_in_viewport(ratio=1)
    assert (page.evaluate("moves") > 0) == (motion == "no-preference")


def test_steps_go_back_play_and_pause_and_the_picture_is_saved(visit):
    page = visit(PAGE)
    box = page.locator("#explorer-one-pull")
    said = box.locator(".live-caption")
    press(box, "Arm 1")
    expect(said).to_contain_text("Pull 3: you chose arm 1", timeout=30_000)
    for _ in range(2):
        box.get_by_role("button", name="Back").press("Enter")
    expect(said).to_contain_text("nothing moves")
    expect(box.get_by_role("button", name="Pull")).to_be_focused()  # since Back is now off

    press(box, "Play")
    expect(said).to_contain_text("Pull 4:", timeout=30_000)
    press(box, "Pause")
    settled(box)
    paused = said.text_content()
    page.wait_for_timeout(1200)
    assert said.text_content() == paused
    expect(said).to_have_attribute("aria-busy", "false")

    press(box, "Play")
    press(box, "Reset")
    page.wait_for_timeout(1200)
    expect(said).to_contain_text("Pull 2:")
    press(box, "Save this chart")
    with page.expect_download() as download:
        press(box, "Save as SVG")
    words = {node.text for node in ElementTree.parse(download.value.path()).findall(".//{*}text")}
    assert {"α", "1.50", "0.45", "0.50"} <= words


def test_the_proof_is_given_once_and_a_broken_line_is_marked(visit):
    page = visit(PAGE)
    lines = page.locator("#explorer-eight-lines tbody tr")
    expect(page.get_by_text("We subtract zero.")).to_have_count(1)
    page.get_by_label("What to break").select_option("R from another pull")
    expect(lines.locator("td:last-child")).to_have_text(
        ["0.1418"] * 5 + ["0.0000"] * 3, timeout=30_000
    )
    expect(lines.locator("div.math mjx-container")).to_have_count(8)
    assert lines.locator(".mjx-c28.TEX-LO").count() == 0  # no \bigl( is set as \Bigl(
    expect(lines.and_(page.locator(".live-shaded"))).to_contain_text("Given the past and the arm")
    press(page.locator("#explorer-eight-lines"), "Save this chart")
    with page.expect_download() as download:
        press(page.locator("#explorer-eight-lines"), "Save as SVG")
    assert download.value.path().read_text().count("≠") == 1

    colour = "node => getComputedStyle(node)[node.matches('text') ? 'fill' : 'color']"
    in_picture = page.locator("#explorer-one-pull svg text", has_text="0.50").evaluate(colour)
    for place in (lines.last, page.locator(".slide-equation").last):
        assert place.locator("div.math .mjx-c1D70B").first.evaluate(colour) == in_picture  # π


def test_the_chinese_explorers_say_nothing_in_english(visit):
    page = visit("book/one-page-zh.html")

    def assert_chinese(box):
        settled(box)
        text = box.locator(".live-controls, .live-figure").evaluate_all(WORDS)
        assert set(re.findall("[A-Za-z]{3,}", text)) <= {"softmax", "SVG", "PNG"}

    for name in ("one-pull", "eight-lines", "four-curves"):
        box = page.locator(f"#explorer-{name}")
        choice = box.get_by_role("combobox")
        for index in reversed(range(choice.locator("option").count())):
            choice.select_option(index=index)
            assert_chinese(box)
    box = page.locator("#explorer-one-pull")
    for name in ("臂 0", "拉一次", "后退", "后退", "后退"):
        press(box, name)
        assert_chinese(box)
    expect(box.locator(".live-caption")).to_contain_text("第 1 次：策略选中臂 0，奖励为 1.5。")


@pytest.mark.parametrize("path", [PAGE, "book/03-gradient.html"])
def test_on_a_phone_the_proof_never_covers_its_menu(visit, path):
    page = visit(path, python=False, **PHONE)
    menu = page.get_by_label("What to break")
    menu.evaluate("menu => menu.scrollIntoView({block: 'end', behavior: 'instant'})")
    page.evaluate("scrollBy({top: 450, behavior: 'instant'})")
    assert menu.evaluate("""menu => {
      const { x, y } = menu.getBoundingClientRect();
      return document.elementFromPoint(x + 20, y + 10) === menu;
    }""")
