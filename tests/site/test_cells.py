"""A page as one program: running, editing, stopping, keeping and downloading cells."""

import json
import re

import nbformat
import pytest
from bookglue.notebooks.refresh import chapters
from harness.reader import add_line, agree, code, press, run, said, type_code
from playwright.sync_api import expect

CHAPTER = "book/02-softmax.html"
SHOWN = """box => [...box.querySelectorAll(
  ".live-outputs :is(.live-output:not([hidden]), .live-caption, [role=img])"
)].map((node) => node.ariaLabel ?? node.textContent)"""


def cell(page, text):
    return page.locator(".live-cell", has=page.locator(".live-source", has_text=text)).first


@pytest.mark.parametrize("name", [page.stem for page in chapters()])
def test_run_gives_the_stored_output_in_every_cell(visit, name):
    """tests/book/test_cells.py runs each from a fresh state, where it is several times quicker."""
    page = visit(f"book/{name}.html")
    for solution in page.locator("details.solution:has(.live-cell) > summary").all():
        solution.click()
    for box in page.locator(".live-cell:not(.live-answer, .live-scratch, .live-recorded)").all():
        stored = box.evaluate(SHOWN)
        run(box)
        expect(box).to_have_attribute("data-shown", "1")
        assert box.evaluate(SHOWN) == stored
    expect(page.locator(".live-stale")).to_have_count(0)


def test_an_edit_outdates_what_depends_on_it_and_one_press_updates_it(visit):
    page = visit(CHAPTER)
    first, scratch = cell(page, "def naive_softmax"), page.locator("#scratch")
    type_code(scratch, "naive_softmax([0, 0])")
    run(scratch)
    expect(said(scratch)).to_have_text("array([0.5, 0.5])")

    add_line(first, "naive_softmax = lambda H: np.zeros(2)")
    expect(scratch).to_contain_text("Out of date", use_inner_text=True)
    scratch.get_by_role("button", name="Update").click()
    expect(page.locator(".live-stale:visible")).to_have_count(0, timeout=30_000)
    expect(said(scratch)).to_have_text("array([0., 0.])")

    add_line(first, "1/0")
    run(scratch)
    expect(scratch).to_contain_text("An earlier cell failed")
    press(scratch, "Go to that cell")
    expect(first.locator(".cm-content")).to_be_focused()
    expect(said(first).last).to_contain_text("ZeroDivisionError")

    with page.expect_download() as download:
        page.get_by_role("link", name=".ipynb").click()
    notebook = nbformat.read(download.value.path(), 4)
    nbformat.validate(notebook)
    sources = [part.source for part in notebook.cells if part.cell_type == "code"]
    assert [source for source in sources if "def naive_softmax" in source] == [code(first)]
    assert sources[-1] == code(scratch)

    agree(first, "Restore all")
    expect(said(first)).to_have_text("[0.665 0.245 0.09 ]")
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('bandits'))") == []


def test_nothing_is_left_unmarked_by_new_random_numbers_or_left_behind_by_a_restore(visit):
    page = visit(CHAPTER)
    first, scratch = cell(page, "def naive_softmax"), page.locator("#scratch")
    stored = said(first).text_content()
    add_line(first, "mine = np.random.rand(); print(mine)")
    type_code(scratch, "print(mine)")
    for _ in range(2):
        run(scratch)
        expect(said(first)).to_contain_text(said(scratch).text_content())
    expect(scratch.get_by_text("Out of date")).to_be_hidden()
    run(first)
    expect(scratch.get_by_text("Out of date")).to_be_visible()

    agree(first, "Restore the code")
    type_code(scratch, "np.set_printoptions(precision=1)")
    run(scratch)
    agree(scratch, "Clear")
    run(first)
    expect(said(first)).to_have_text(stored)


def test_a_click_in_a_listing_puts_the_cursor_there(visit):
    first = cell(visit(CHAPTER), "def naive_softmax")
    before = first.locator("pre").first.text_content().strip()
    first.locator(".live-source .mi").last.click(position={"x": 1, "y": 5})
    expect(first.locator(".cm-content")).to_be_focused()
    first.page.keyboard.type("9")
    assert code(first) == before.replace("round(3)", "round(93)")


def test_a_second_key_changes_nothing_outside_its_editor(visit):
    """Whatever is written again is laid out again, and typing lags."""
    page = visit(CHAPTER, python=False)
    add_line(cell(page, "def naive_softmax"), "x = 1")
    page.evaluate("""() => {
      window.changed = [];
      new MutationObserver((records) => changed.push(...records.map(({ target }) => target)))
        .observe(document.querySelector("article"), { subtree: true, childList: true });
    }""")
    page.keyboard.type(" + 2", delay=30)
    assert set(page.evaluate("changed.map((node) => !!node.closest('.live-source'))")) == {True}


def test_what_a_page_lacks_is_said_with_what_to_use(visit):
    scratch = visit(CHAPTER).locator("#scratch")
    for source, words in [
        ("import matplotlib.pyplot as plt", "no package matplotlib.*Chart"),
        ("input('arm?')", "Set the value in the code"),
        ("keep = []\nwhile True: keep.append(np.ones(10**7))", "MemoryError"),
        *[("open('n', 'a').write('x'); print(f'<{open(\"n\").read()}>')", "<x>")] * 2,
        ("for i in range(10**5): print(i)", "Cut after 10,000"),
    ]:
        type_code(scratch, source)
        run(scratch)
        expect(said(scratch)).to_contain_text(re.compile(words, re.S))
    type_code(scratch, "Chart(Bars([0, 1], [1, 2]), caption='mine')")
    run(scratch)
    expect(scratch.locator(".live-caption")).to_have_text("mine")


def test_an_endless_loop_gives_way_to_stop_to_run_and_to_restore(visit):
    page = visit("book/05-algorithm.html", viewport={"width": 375, "height": 667})
    box, scratch = page.locator(".live-cell").first, page.locator("#scratch")
    stop = box.get_by_role("button", name="Stop")
    add_line(box, "print('so far'); sum(iter(int, 1))", "Home")
    page.keyboard.press("Shift+Enter")
    expect(stop).to_be_in_viewport()
    stop.press("Enter")
    expect(said(box)).to_contain_text(["so far", "Stopped"])
    expect(box.locator(".live-run")).to_be_focused()

    press(box, "Run")
    expect(stop).to_be_visible()
    add_line(box, "raise ValueError('mended')", "Home")
    run(box)
    expect(said(box).last).to_contain_text("ValueError: mended")

    type_code(box, "while True: pass")
    press(box, "Run")
    expect(stop).to_be_visible()
    agree(box, "Restore the code")
    type_code(scratch, "simulate(GradientBandit(), bandit, 10**7, 1, checkpoints=1)")
    press(scratch, "Run")
    expect(scratch.locator("progress[value]")).to_be_in_viewport()


def test_edits_follow_their_cell_into_a_new_edition_and_none_is_lost(visit, host):
    page = visit(CHAPTER)
    published = cell(page, "def naive_softmax").locator("pre").first.inner_text()
    entries = {
        "reworded": {"published": published.replace("round(3)", "round(2)"), "code": "# kept"},
        "removed": {"published": "print('gone')", "code": "# still mine"},
    }
    for name, entry in entries.items():
        text = json.dumps(entry | {"version": 2, "page": "book/02-softmax"})
        page.evaluate(f"text => {{ localStorage['gradient-bandits:cell:{name}'] = text }}", text)
    page.reload()
    first = page.locator(".live-cell").first
    first.scroll_into_view_if_needed()
    assert code(first) == "# kept"
    expect(first).to_contain_text("Edited, from an earlier edition")
    page.get_by_text("a cell that this page no longer has").click()
    expect(page.get_by_text("# still mine")).to_be_visible()
