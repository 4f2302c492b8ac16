"""Sets the tables that cells show as real ones, for the PDF and for readers without JavaScript.

The browser redraws them, and takes their typeset equations from here.
"""

from html import escape
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms.post_transforms import SphinxPostTransform

from bandit_lib.charts.spec import CellSpec, TableSpec

from ..cells.markup import html
from ..cells.program import boxes
from ..teaching.slides import Equation


class Tables(SphinxPostTransform):
    """Puts each figure's tables under its picture, or in place of an empty one."""

    def run(self, **kwargs: Any) -> None:
        for box in boxes(self.document):
            figures = [shown["figure"] for shown in box["cell"]["outputs"] if "figure" in shown]
            places = [
                div for div in box.findall(nodes.container) if "live-figure" in div["classes"]
            ]
            for figure, place in zip(figures, places, strict=False):
                if tables := [n for t in figure.get("tables", []) for n in self._table(t, box)]:
                    place[bool(figure["panels"]) : 1] = tables

    def _table(self, table: TableSpec, box: nodes.Element) -> list[nodes.Node]:
        def row(cells: list[CellSpec]) -> nodes.row:
            pairs = zip(cells, table["align"], strict=True)
            entries = (
                nodes.entry("", *self._cell(c, box), classes=[f"text-{s}"]) for c, s in pairs
            )
            return nodes.row("", *entries)

        columns = "".join(side[0].upper() for side in table["align"])
        group = nodes.tgroup("", *(nodes.colspec(colwidth=1) for _ in columns), cols=len(columns))
        if table["header"]:
            group += nodes.thead("", row(table["header"]))
        group += nodes.tbody("", *map(row, table["rows"]))
        whole = nodes.table("", group, classes=["colwidths-auto"])
        return [addnodes.tabular_col_spec(spec=columns), whole]

    def _cell(self, cell: CellSpec, box: nodes.Element) -> list[nodes.Node]:
        words: nodes.Element = nodes.paragraph(text=cell["text"])
        if not (label := cell["equation"]):
            return [words]
        equation = Equation(label=label, page="").settle(self.app)
        # A page that gives the equation beside the cell, with a reason, has the two made one.
        for given in list(box.parent.findall(nodes.container)):
            if "reason" in given["classes"] and given.parent[0].astext() == equation.astext():
                given.parent.parent.remove(given.parent)
                words = given
        if self.app.builder.format != "html":
            inline = nodes.math(
                text=rf"\displaystyle\rule[-3ex]{{0pt}}{{8ex}}{equation.astext().strip()}"
            )
            return [nodes.paragraph("", "", inline), *words.findall(nodes.paragraph)]
        opening = html(f'<div class="live-equation" data-label="{escape(label)}">')
        return [opening, equation, words, html("</div>")]
