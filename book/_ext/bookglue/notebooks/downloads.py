"""The site's copy of each notebook: one file that carries the library and needs no neighbours."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx

from ..site.assets import WHEEL
from .first_cell import from_wheel

LINK = re.compile(r"\[([^\[\]]+)\]\(([\w-]+)\.(?:ipynb|md)(#[^)]*)?\)")  # as markdown.py writes it


def alone(stored: Path, wheel: Path, site: str) -> NotebookNode:
    """Links to other pages lead to the site, or are plain words if its address is unknown."""
    notebook = nbformat.read(stored, 4)
    notebook.cells[0].update(from_wheel(wheel, charts=True), id=notebook.cells[0].id)

    def link(found: re.Match[str]) -> str:
        return f"[{found[1]}]({site}book/{found[2]}.html{found[3] or ''})" if site else found[1]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(link, cell.source)
    return notebook


def write_notebooks(app: Sphinx) -> None:
    folder = Path(app.outdir, "downloads")
    for page in app.env.found_docs:
        if (stored := Path(app.srcdir, f"{page}.ipynb")).exists():
            notebook = alone(stored, folder / WHEEL, app.config.html_baseurl)
            nbformat.write(notebook, folder / stored.name)
