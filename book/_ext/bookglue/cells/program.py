"""Makes the boxes of a page one program, with a scratch cell, and writes each one's facts."""

import json

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import solution_node

from ..runner.planning import published
from . import frames
from .markup import html

SCRATCH = "Try anything here, with this page's variables and your answers. It is saved for you."


def boxes(page: nodes.Element) -> list[nodes.container]:
    """The page's cells, in order."""
    return [box for box in page.findall(nodes.container) if "cell" in box]


def _scratch(name: str) -> nodes.Element:
    listing = html('<div class="highlight"><pre> </pre></div>')
    box = nodes.container(classes=["live-cell", "live-scratch"], ids=["scratch"], is_div=True)
    box += nodes.paragraph("", "", nodes.strong(text="Scratch cell. "), nodes.Text(SCRATCH))
    box += nodes.container("", listing, classes=["live-source"], is_div=True)
    box += nodes.container(classes=["live-outputs"], is_div=True)
    box["cell"] = {"id": f"scratch:{name}", "source": "", "outputs": []}
    return box


def _in_solution(node: nodes.Node) -> bool:
    return isinstance(node, solution_node) or (
        node.parent is not None and _in_solution(node.parent)
    )


def link_cells(app: Sphinx, page: nodes.document, name: str) -> None:
    if boxes(page) and name not in (app.config.root_doc, "book/slides"):
        page.next_node(nodes.section).append(_scratch(name))
    taken: set[str] = set()
    for box in boxes(page):
        data = box["cell"] | {"page": name}
        while data["id"] in taken:  # the same code twice
            data["id"] += "+"
        taken.add(data["id"])
        cell = published(data["id"], data["source"], box.get("changes", ()), _in_solution(box))
        data |= {"names": cell["names"], "solution": cell["solution"]}
        if "first-touch" in box.get("tags", ()):
            data["frames"] = frames.store(app, data["source"])
        safe = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
        box.insert(0, html(f'<script type="application/json">{safe}</script>'))
