"""What only a real JupyterLab shows: its own Markdown and mathematics, sliders and progress."""

import re

import nbformat
import pytest
from bookglue.notebooks.layout import KERNEL
from bookglue.notebooks.refresh import chapters
from harness import lab as jupyterlab
from harness.catalogue import explorers
from harness.lab import command
from playwright.sync_api import expect

from bandit_lib.charts.drawing import png

BYTES = "async (img) => [...new Uint8Array(await (await fetch(img.src)).arrayBuffer())]"
PROSE = """(cells) => cells.map((cell) => {
  const copy = cell.cloneNode(true);
  for (const part of copy.querySelectorAll("mjx-container, pre, code")) part.remove();
  return copy.textContent;
}).join("\\n")"""


@pytest.fixture(scope="module")
def lab(browser):
    with jupyterlab.start(browser) as lab:
        yield lab


def test_a_chapter_is_typeset_its_links_jump_and_its_solutions_are_folded(lab):
    """The one with the most mathematics. tests/book/test_notebooks.py reads the others."""
    chapter = max(chapters(), key=lambda page: page.read_text().count("$"))
    with lab.open(chapter.stem) as page:
        text = page.locator(".jp-MarkdownOutput")
        expect(text.last).to_contain_text("References")
        expect(text.filter(has_text="$")).to_have_count(0)
        assert re.findall(r".{,30}(?:\\|\*\*|\]\(|&\w+;|</).{,30}", text.evaluate_all(PROSE)) == []
        expect(page.locator("mjx-merror")).to_have_count(0)

        solution = text.locator("details").first
        expect(solution.locator("p").first).to_be_hidden()
        solution.get_by_text("Solution", exact=True).click()
        expect(solution.locator("p").first).to_be_visible()

        link = text.locator(
            "a[href*='#']:visible", has_text=re.compile(r"^(Theorem|Lemma) [\d.]+$")
        ).last
        theorem = text.locator("strong", has_text=f"{link.text_content()} ")
        expect(theorem).not_to_be_in_viewport()
        link.click()
        expect(theorem).to_be_in_viewport()


def test_five_drags_leave_one_updated_plot(lab):
    with lab.open("index") as page:
        command(page, "notebook:run-all-cells")
        area = page.locator(".jp-OutputArea", has=page.locator(".noUi-target")).first
        pictures, track = area.locator("img"), area.locator(".noUi-target").first
        track.scroll_into_view_if_needed()
        size = track.bounding_box()
        for share in (0.1, 0.8, 0.3, 0.6, 1.0):
            track.locator(".noUi-handle").hover()
            page.mouse.down()
            page.mouse.move(size["x"] + share * size["width"], size["y"], steps=8)
            page.mouse.up()
        expect(area.locator(".widget-readout").first).to_have_text("10")

        opening = next(entry for entry in explorers() if entry.name == "opening").load()
        wanted = list(png(opening(offset=10).spec() | {"caption": ""}))
        for _ in range(120):
            if pictures.evaluate(BYTES) == wanted:
                break
            page.wait_for_timeout(500)
        assert pictures.evaluate(BYTES) == wanted
        assert pictures.count() == area.locator(".jp-OutputArea-output").count() == 1


def test_a_progress_bar_shows_on_long_work_and_leaves_nothing_to_store(lab):
    source = (
        "import time\nfrom bandit_lib import *\n"
        "slow = lambda agent: [time.sleep(0.1) or 0]\n"
        "simulate(GradientBandit(), BernoulliBandit([1]), 50, 1, watch=slow);"
    )
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": KERNEL})
    notebook.cells.append(nbformat.v4.new_code_cell(source))
    nbformat.write(notebook, lab.folder / "long.ipynb")
    with lab.open("long") as page:
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        page.wait_for_function("document.querySelector('.jp-OutputArea').innerText.includes('/50')")
        expect(page.locator(".jp-InputPrompt").first).to_have_text("[1]:")
        expect(page.locator(".jp-OutputArea").first).to_have_text("")
        command(page, "docmanager:save")
    outputs = nbformat.read(lab.folder / "long.ipynb", 4).cells[0].outputs
    assert not any(output.get("data") or output.get("text") for output in outputs)
