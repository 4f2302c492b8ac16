"""Recorded cells: those that need more than the book installs, and show a run made earlier.

A page's cells that are tagged ``recorded`` are a program of their own, which shares no names with
its live cells. ``python -m bookglue.cells.recorded page.md`` runs them, and keeps them with their
outputs in a notebook in ``book/recorded``.
"""

import os
import sys
from base64 import b64encode
from pathlib import Path

import nbformat
from myst_nb.core.read import read_myst_markdown_notebook
from nbclient import NotebookClient
from nbformat import NotebookNode, v4
from sphinx.errors import ExtensionError

from bandit_lib.charts.drawing import png

STARTUP = Path(__file__).with_name("kernel_startup.py")
MIME = "application/vnd.gradient-bandits+json"  # see kernel_startup.py


def recording(page: Path) -> Path:
    """Where the run of the page's recorded cells is kept, if it has any."""
    return page.parent / "recorded" / f"{page.stem}.ipynb"


def recorded_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if "recorded" in cell.metadata.get("tags", [])]


def replay(page: Path) -> NotebookNode:
    """The page as a notebook with every output: live cells are run, and the others looked up."""
    notebook = read_myst_markdown_notebook(page.read_text())
    cells, ran = recorded_cells(notebook), nbformat.read(recording(page), 4).cells
    if list(map(_typed, cells)) != list(map(_typed, ran)):
        raise ExtensionError(
            f"The code of {page.name} is not that of its recording. Run: make model-refresh"
        )
    _run(notebook, skipping="recorded")
    for cell, kept in zip(cells, ran, strict=True):
        cell.outputs = kept.outputs
    for count, cell in enumerate((c for c in notebook.cells if c.cell_type == "code"), 1):
        cell.execution_count = count  # the build's cache takes only a notebook that ran in order
    for data in _charts(cells):
        picture = png(data[MIME]["figure"], dpi=170)
        data["image/png"] = b64encode(picture).decode()
    return notebook


def record(page: Path) -> None:
    """Run the recorded cells in this environment, and keep what they show, less the pictures."""
    source = read_myst_markdown_notebook(page.read_text())
    cells = [
        v4.new_code_cell(code, id=f"cell-{number}", metadata={"tags": tags})
        for number, (code, tags) in enumerate(map(_typed, recorded_cells(source)))
    ]
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": source.metadata.kernelspec})
    _run(notebook, skipping="nbval-skip")
    for data in _charts(cells):
        del data["image/png"]
        data["text/plain"] = data[MIME]["figure"]["description"]
    recording(page).parent.mkdir(exist_ok=True)
    nbformat.write(notebook, recording(page))


def _run(notebook: NotebookNode, skipping: str) -> None:
    NotebookClient(
        notebook, record_timing=False, coalesce_streams=True, skip_cells_with_tag=skipping
    ).execute(env=os.environ | {"PYTHONSTARTUP": str(STARTUP)})


def _typed(cell: NotebookNode) -> tuple[str, list[str]]:
    return cell.source, cell.metadata.tags


def _charts(cells: list[NotebookNode]) -> list[NotebookNode]:
    return [shown.data for cell in cells for shown in cell.outputs if MIME in shown.get("data", {})]


if __name__ == "__main__":
    record(Path(sys.argv[1]))
