"""Every cell of the site, run first on a fresh page, against what Jupyter showed from the top."""

import json

import pytest
from bookglue.notebooks.refresh import chapters
from bookglue.runner.session import Session
from bookglue.serve import SITE
from bs4 import BeautifulSoup


def words(outputs):
    """A figure's description ends in a checksum of its data."""
    return "\n".join(
        (shown.get("text") or shown["figure"]["description"]).strip() for shown in outputs
    )


@pytest.mark.parametrize("name", [page.stem for page in chapters()])
def test_each_cell_gives_its_stored_output_from_its_needs_alone(name):
    page = BeautifulSoup((SITE / f"book/{name}.html").read_text(), "html.parser")
    cells = [json.loads(tag.text) for tag in page.select(".live-cell:not(.live-recorded) > script")]
    cells = [cell | {"published": cell["source"]} for cell in cells]
    for cell in cells:
        if not cell["id"].startswith("answer:"):
            run = Session().run(cells, cell["id"])
            assert words(run.shown.outputs) == words(cell["outputs"]), cell["source"]
