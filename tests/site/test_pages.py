"""Every page: its links, its maths, a phone's width, and axe-core in both themes."""

from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bookglue.paths import BOOK, WEB
from bookglue.serve import SITE
from bs4 import BeautifulSoup
from harness.reader import settled
from playwright.sync_api import expect

PAGES = sorted(page.stem for page in BOOK.glob("*.md"))
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
AXE = """async (rules) => (await axe.run("article.bd-article, .reveal",
    { ...rules, resultTypes: ["violations"] })).violations
  .filter((found) => ["serious", "critical"].includes(found.impact))
  .flatMap((found) => found.nodes.map((node) => `${found.id}: ${node.html.slice(0, 150)}`))"""
COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}  # all that a theme can change
EQUATIONS_FIT = """() => [...document.querySelectorAll("article div.math mjx-container")]
  .every((equation) => equation.scrollWidth <= equation.clientWidth + 1)"""


@cache
def parsed(file):
    return BeautifulSoup(file.read_text(), "html.parser")


@pytest.mark.parametrize("name", PAGES)
def test_no_link_is_dead_and_nothing_loads_from_elsewhere(name):
    file = SITE / "book" / f"{name}.html"
    tags = parsed(file).select("[href], [src]")
    assert tags
    for tag in tags:
        url = urlsplit(tag.get("href", tag.get("src")))
        if url.scheme or url.netloc:
            assert tag.name == "a", tag
            continue
        assert not url.path.startswith("/"), tag
        target = (file.parent / unquote(url.path)).resolve() if url.path else file
        assert target.is_file(), tag
        if url.fragment:
            assert parsed(target).find(id=unquote(url.fragment)), tag


@pytest.mark.parametrize("name", PAGES)
def test_the_page_suits_a_phone_and_passes_axe_in_both_themes(visit, name):
    page = visit(f"book/{name}.html", python=False, **PHONE)
    assert page.locator("mjx-merror").all_text_contents() == []
    assert page.locator(".math:not(:has(mjx-container))").count() == 0
    loose = "article table:not(.pst-scrollable-table-container > *, .live-cell *)"
    assert page.locator(loose).count() == 0
    page.add_style_tag(content="* { transition: none !important; animation: none !important }")
    page.evaluate("""() => {
      for (const folded of document.querySelectorAll("article details")) folded.open = true;
      for (const folded of document.querySelectorAll("article .toggle-hidden"))
        folded.classList.remove("toggle-hidden");
    }""")
    for box in page.locator(".live-answer").all():
        box.scroll_into_view_if_needed()
        expect(box.locator(".cm-editor")).to_be_visible()
    page.wait_for_function(EQUATIONS_FIT)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.add_script_tag(path=WEB / "node_modules/axe-core/axe.min.js")
    for theme, rules in {"light": {}, "dark": COLOURS}.items():
        page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
        assert page.evaluate(AXE, rules) == [], theme


def test_an_equation_too_wide_to_shrink_takes_the_keyboard(visit):
    page = visit("book/03-gradient.html", python=False, viewport={"width": 240, "height": 740})
    equation = page.locator("#equation-eq-update mjx-container")
    expect(equation).to_have_attribute("tabindex", "0")
    page.set_viewport_size({"width": 1280, "height": 740})
    expect(equation).not_to_have_attribute("tabindex", "0")


def test_the_phone_menu_opens_and_a_slider_follows_a_finger(visit):
    page = visit("book/index.html", **PHONE)
    box = page.locator("#explorer-opening")
    slider = box.get_by_label("Added to every reward")
    slider.tap(position={"x": 5, "y": 16})
    expect(slider).to_have_attribute("aria-valuetext", "-10")
    settled(box)
    page.locator(".primary-toggle:visible").tap()
    expect(page.get_by_role("link", name="The baseline trick").first).to_be_in_viewport()
