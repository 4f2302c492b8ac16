"""Builds the search page, and the passages that it searches, in place of Sphinx's."""

import json
import pickle
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from ..paths import GLUE, digest
from .passages import Passage, passages


def anchor_terms(app: Sphinx, page: nodes.document) -> None:
    for section in page.findall(nodes.section):
        for row in section.findall(nodes.row) if "glossary" in section["ids"] else ():
            row["ids"].append("-".join(["term", *re.findall(r"\w+", row[0].astext().lower())]))


def _cut(app: Sphinx, name: str) -> list[Passage]:
    """A page's passages. Cutting is slow, so they are kept until the page changes."""
    address = app.builder.get_target_uri(name)
    page = Path(app.outdir, address)
    kept = Path(app.doctreedir, f"{name}.{digest([page, GLUE / 'search/passages.py'])}.passages")
    if not kept.exists():
        kept.write_bytes(pickle.dumps(list(passages(page.read_text(), address))))
    return pickle.loads(kept.read_bytes())


def write_index(app: Sphinx) -> None:
    found = {part.url: part for name in sorted(app.env.found_docs) for part in _cut(app, name)}
    for entry in found.values():  # a term of the glossary leads to the section that explains it
        if section := found.get(entry.explained):
            section.names += entry.names
    text = json.dumps([vars(part) for part in found.values()], ensure_ascii=False)
    Path(app.outdir, "_static", "search.json").write_text(text)
    for unused in ("searchtools", "language_data", "sphinx_highlight", "doctools"):
        Path(app.outdir, "_static", f"{unused}.js").unlink(missing_ok=True)


def switch_off_sphinx(app: Any) -> None:
    app.builder.search = False


def add_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    yield "search", {"title": "Search"}, "results.html"
