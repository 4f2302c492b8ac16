"""Makes each chapter's notebooks from its ``.md``, and stores their outputs as text.

Run ``python -m bookglue.notebooks.refresh [chapter.md ...]``. A notebook that someone has
edited is never overwritten, and one that would not change is not touched.
"""

import hashlib
import json
import logging
import os
import sys
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from ..cells.execution import library_digest
from ..cells.recorded import recorded_cells
from ..paths import BOOK, ROOT
from .layout import notebooks
from .resolving import resolve

RUNS = BOOK / "runs.txt"  # the run_digest of each notebook at the last whole refresh


def chapters() -> list[Path]:
    """Every page that is also a notebook: those that name a kernel."""
    return [page for page in sorted(BOOK.glob("*.md")) if "\nkernelspec:" in page.read_text()]


def files() -> list[Path]:
    """Every stored notebook."""
    return sorted([*BOOK.glob("*.ipynb"), *BOOK.glob("solutions/*.ipynb")])


def convert(pages: Sequence[Path]) -> dict[Path, NotebookNode]:
    """The notebooks of these pages, not yet run, under the names of their files."""
    names = {page.stem: f"{page.stem}.ipynb" for page in chapters()}
    made: dict[Path, NotebookNode] = {}
    for page, html in zip(pages, resolve(pages), strict=True):
        made |= notebooks(page.resolve(), html, names)
    for notebook in made.values():
        for cell in recorded_cells(notebook):  # `make model` checks these
            cell.metadata.tags = ["recorded", "nbval-skip"]
        notebook.metadata.generated = fingerprint(notebook)
    return made


def fingerprint(notebook: NotebookNode) -> str:
    """Changes with what is typed in the cells, but not with running them."""
    sources = [cell.source for cell in notebook.cells if cell.source.strip()]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run the notebook in place, keeping only the text of its outputs."""
    metadata = dict(notebook.metadata)
    NotebookClient(
        notebook,
        timeout=300,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        skip_cells_with_tag="recorded",
    ).execute(cwd=str(folder))
    notebook.metadata = metadata
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data = {k: v for k, v in output.data.items() if k.startswith("text/")}
                output.metadata = {}


def run_digest(notebook: NotebookNode) -> str:
    """Changes with the code, its outputs and the library, but not with the prose."""
    ran = [(cell.source, cell.outputs, cell.execution_count) for cell in _code(notebook)]
    text = json.dumps([library_digest(), ran], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _inherit(notebook: NotebookNode, stored: NotebookNode) -> None:
    """Keep the id of each cell that is unchanged or edited, and the outputs, until it is run."""
    for number, cell in enumerate(notebook.cells):
        cell.id = f"{fingerprint(notebook)[:8]}-{number}"
    old, new = ([cell.source for cell in each.cells] for each in (stored, notebook))
    for _, a, a_end, b, b_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for was, cell in zip(stored.cells[a:a_end], notebook.cells[b:b_end], strict=False):
            cell.id = was.id
    for was, cell in zip(_code(stored), _code(notebook), strict=False):
        if "recorded" not in cell.metadata.get("tags", []):  # never run, so never cleared
            cell.update(outputs=was.outputs, execution_count=was.execution_count)


def refresh(target: Path, notebook: NotebookNode, runs: Collection[str] = ()) -> str:
    """Store a notebook, and run it unless ``runs`` has it. Return its run's digest, if stored."""
    name = os.path.relpath(target, ROOT)
    target.parent.mkdir(exist_ok=True)
    if target.exists():
        _inherit(notebook, nbformat.read(target, 4))
    if run_digest(notebook) not in runs:
        execute(notebook, target.parent)
    text = nbformat.writes(notebook) + "\n"
    if target.exists():  # looked at last, in case it was saved while the cells ran
        stored = nbformat.read(target, 4)
        if fingerprint(stored) not in (stored.metadata.get("generated"), fingerprint(notebook)):
            print(f"{name} has been edited, so it is left alone. Rename it, and try again.")
            return ""
    if not target.exists() or target.read_text() != text:
        target.write_text(text, newline="\n")
        print(f"wrote {name}")
    return run_digest(notebook)


if __name__ == "__main__":
    logging.basicConfig()  # or a package of the theme's would, and at a chatty level
    made = convert([Path(name) for name in sys.argv[1:]] or chapters())
    known = RUNS.read_text().split() if RUNS.exists() else []
    with ThreadPoolExecutor(2) as pool:  # the cells run in kernels of their own
        done = list(pool.map(partial(refresh, runs=known), made, made.values()))
    if not sys.argv[1:]:
        RUNS.write_text("\n".join(done) + "\n", newline="\n")
    sys.exit(not all(done))
