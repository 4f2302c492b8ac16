"""Tables of results."""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np

from .._support import checks
from .figures import Figure
from .marks import SIDES, known_style
from .spec import CellSpec, Style, TableSpec
from .styles import LOOKS
from .summary import tidy

_MOST_CELLS = 500


class Words:
    """A table's cell of plain text, in the colour of ``style`` if it has one.

    The site and the PDF set the book's ``equation`` of that label before the text.
    """

    def __init__(self, text: object, style: Style | None = None, equation: str = "") -> None:
        self.spec = CellSpec(text=tidy(text), style=known_style(style), equation=str(equation))


class Table(Figure):
    """Rows of results under a ``header``. In ``Panels`` it goes below the charts.

    A cell is text, ``Words``, a number, or a pair such as ``mean_interval`` returns, which is shown
    as mean ± margin. Floats get ``digits`` decimals, if that is given. ``align`` has ``l``, ``c``
    or ``r`` for each column: under a header, all but the first are ``r`` by default. ``shaded``
    gives rows a tint, as in ``{2: "grey"}``.
    """

    def __init__(
        self,
        *rows: Sequence[object],
        header: Sequence[object] = (),
        digits: int | None = None,
        align: str = "",
        shaded: Mapping[int, Style] | None = None,
        caption: str = "",
    ) -> None:
        lengths = {len(row) for row in rows} | {len(header)} - {0}
        if len(lengths) != 1 or not 0 < len(rows) * max(lengths) <= _MOST_CELLS:
            raise ValueError(f"Table needs rows of equal length, and 1 to {_MOST_CELLS} cells")
        align = align or "l" + ("r" if len(header) else "l") * (len(rows[0]) - 1)
        if len(align) != len(rows[0]) or set(align) - set(SIDES):
            raise ValueError(checks.refusal("align", "l, c or r for each column", align))
        form = "g" if digits is None else f".{checks.count('digits', digits, 0)}f"
        table = TableSpec(
            header=[_cell(cell, "g") for cell in header],
            rows=[[_cell(cell, form) for cell in row] for row in rows],
            align=[SIDES[side] for side in align],
            shaded=[known_style((shaded or {}).get(i)) for i in range(len(rows))],
        )
        self.tables, self.caption = [table], tidy(caption)

    def _repr_png_(self) -> None:
        """Jupyter sets a table better than a picture does."""

    def _repr_html_(self) -> str:
        return html(self.tables[0]) + (self.caption and f"<p>{escape(self.caption)}</p>")


def html(table: TableSpec) -> str:
    """The table for Jupyter, where a dollar sign stays a dollar sign."""

    def row(tag: str, cells: list[CellSpec], tint: Style | None = None) -> str:
        line = "<tr>" if tint is None else f'<tr style="background:{LOOKS[tint].light}28">'
        for cell, side in zip(cells, table["align"], strict=True):
            ink = "" if cell["style"] is None else f";color:{LOOKS[cell['style']].light}"
            line += f'<{tag} style="text-align:{side}{ink}">{escape(cell["text"])}</{tag}>'
        return f"{line}</tr>"

    head = f"<thead>{row('th', table['header'])}</thead>" if table["header"] else ""
    body = "".join(row("td", *pair) for pair in zip(table["rows"], table["shaded"], strict=True))
    return f'<table class="tex2jax_ignore">{head}<tbody>{body}</tbody></table>'


def _cell(content: object, form: str) -> CellSpec:
    if isinstance(content, Words):
        return content.spec
    parts = content if isinstance(content, tuple) and len(content) == 2 else [content]
    return Words(" ± ".join(_written(part, form) for part in parts)).spec


def _written(value: object, form: str) -> str:
    if isinstance(value, np.ndarray | np.floating) and value.size == 1:
        value = value.item()  # as from mean_interval, on a result with one column
    return format(value, form) if isinstance(value, float) else str(value)
