"""Turns each executed cell into a box that the browser code can bring to life.

The box holds the plain listing and outputs, which serve the PDF and readers without JavaScript.
``program.py`` adds the same as data.
"""

import ast
import builtins
import hashlib
import json
import re
import sys
from typing import Any

from docutils import nodes
from myst_nb.core.utils import coalesce_streams
from sphinx import addnodes
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from ..python import runtime
from ..runner.names import names
from ..runner.session import alone
from . import observed
from .execution import executed
from .recorded import MIME

IMPORTABLE = {"bandit_lib", *runtime.PACKAGES, *sys.stdlib_module_names}
logger = logging.getLogger(__name__)


class LiveCells(SphinxTransform):
    """Rewrites the cells of one page."""

    def apply(self, **kwargs: Any) -> None:
        cells = _parts(self.document, "cell_code")
        stored = executed(self.env).cells if cells else []
        above: list[str] = []
        for cell in cells:
            box = self._box(cell, stored[cell["cell_index"]])
            if "recorded" not in box["tags"] and self.config.nb_execution_mode != "off":
                above.append(box["cell"]["source"])
                box["changes"] = observed.changes(above)
            cell.replace_self(box)

    def _box(self, cell: nodes.Element, stored: dict[str, Any]) -> nodes.Element:
        source, tags = stored["source"], stored["metadata"].get("tags", [])
        outputs = [_output(shown) for shown in coalesce_streams(stored["outputs"])]
        if None in outputs:
            logger.warning("the site can show only text, charts and explorers", location=cell)
        data = {"id": "cell:" + hashlib.sha256(source.encode()).hexdigest()[:12], "source": source}
        box = nodes.container(classes=["live-cell"], is_div=True)
        box.source, box.line = cell.source, cell.line
        if "recorded" in tags:
            box["classes"].append("live-recorded")
        else:
            for name in sorted(_imports(source) - IMPORTABLE):
                logger.warning(f"the cell imports {name}, which a browser lacks", location=cell)
            explores = "@explorer(" in source  # these and answers are used on other pages too
            if (explores or "answer" in tags) and (needs := _needs(source)):
                logger.warning(f"the cell must stand alone, but needs {needs}", location=cell)
            # Defining an explorer draws no frame, so a build that runs no cell can afford it too.
            for name, explorer in alone(source).explorers.items() if explores else ():
                box["explorer"], data["id"] = explorer.spec(), f"explorer:{name}"
                box["ids"].append("explorer-" + name.replace("_", "-"))

        figures = [shown for shown in outputs if shown and "figure" in shown]
        pictures = [part for part in _parts(cell, "mime_bundle") if part.next_node(nodes.image)]
        for shown, bundle in zip(figures, pictures, strict=False):
            bundle.replace_self(_figure(shown, bundle))
        results = [part for area in _parts(cell, "cell_code_output") for part in area.children]
        if "answer" in tags:
            outputs, results = [], []  # the verdict on a stub can give its bug away
            box["classes"].append("live-answer")
            if checker := re.search(r"\bcheck_(\w+)\(", source):
                data["id"] = f"answer:{checker[1]}"
            else:
                logger.warning("an answer cell must call check_...()", location=cell)

        code = _div("live-source", cell.next_node(nodes.literal_block))
        if "hide-input" in tags:
            if not outputs:
                logger.warning("a folded cell must show something", location=cell)
            opening = html('<details class="live-code"><summary>Code</summary>')
            code = addnodes.only("", opening, code, html("</details>"), expr="html")
        box += [code, _div("live-outputs", *results)]
        box["cell"], box["tags"] = data | {"outputs": outputs}, tags
        return box


def _output(stored: dict[str, Any]) -> dict[str, Any] | None:
    """A kernel's output, as ``runner.showing.output`` gives it."""
    data = stored.get("data", {"text/plain": stored.get("text", "")})
    if MIME in data:
        figure = json.loads(json.dumps(data[MIME]["figure"]), parse_float=_shorter)
        return data[MIME] | {"figure": figure}
    return {"kind": "text", "text": data["text/plain"]} if len(data) == 1 else None


def _figure(shown: dict[str, Any], bundle: nodes.Element) -> nodes.Element:
    picture, figure = bundle.next_node(nodes.image), shown["figure"]
    assert picture is not None
    picture.attributes.update(alt=figure["description"], loading="lazy", width="100%")
    caption = nodes.paragraph(text=figure["caption"], classes=["live-caption"])
    return _div("live-figure", picture, caption)


def _imports(source: str) -> set[str]:
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            found.append(node.module or ".")
    return {name.partition(".")[0] for name in found}


def _needs(source: str) -> str:
    own = names(source)
    given = {*own["sets"], *vars(builtins), "display"}
    return ", ".join(sorted({*own["reads"], *own["later"]} - given))


def _parts(node: nodes.Element, kind: str) -> list[nodes.container]:
    return [part for part in node.findall(nodes.container) if part.get("nb_element") == kind]


def _shorter(number: str) -> float:
    return float(f"{float(number):.6g}")  # more than a screen can show


def _div(kind: str, *children: Any) -> nodes.Element:
    return nodes.container("", *children, classes=[kind], is_div=True)


def html(text: str) -> nodes.raw:
    """Markup for the site alone."""
    return nodes.raw("", text, format="html")
