"""A figure in words and numbers, for screen readers and for comparing stored outputs."""

import re
import zlib
from typing import Any, Literal

import numpy as np

from .spec import FigureSpec, MarkSpec, PanelSpec, TableSpec

_AXES: tuple[Literal["x", "y"], ...] = ("x", "y")
_SIGNED_ZERO = re.compile(r"(?<![\w.)\]])[-−](?=0(\.0+)?(?!\.?\d))")
_HYPHEN = re.compile(r"(?<![\w.)\]%-])-(?=\.?\d)")


def tidy(words: object) -> str:
    """The words as text, with a true minus on a negative number, and none on -0.000."""
    return _HYPHEN.sub("−", _SIGNED_ZERO.sub("", str(words)))


def describe(spec: FigureSpec, aloud: bool = True) -> str:
    """The axes and named series of each panel, a line each, and ``aloud`` a diagram's words too."""
    lines = []
    for panel in spec["panels"]:
        if panel.get("slim"):  # its values are written on it
            values = [mark["words"] for mark in panel["marks"] if "words" in mark]
            lines.append(f"{panel['title']}: {', '.join(values[-1] if values else [])}")
            continue
        axes = (
            "Diagram" if panel["bare"] else f"{panel['y']['label']} against {panel['x']['label']}"
        )
        lines.append(f"{panel['title']}: {axes}" if panel["title"] else axes)
        marks = [mark for mark in panel["marks"] if mark["kind"] not in ("text", "image", "shade")]
        words = [word for mark in panel["marks"] for word in mark.get("words", [])]
        if images := sum(mark["kind"] == "image" for mark in panel["marks"]):
            lines.append(f"  images: {images}" + (f", marked {', '.join(words)}" if words else ""))
        elif aloud and panel["bare"] and words:
            lines.append(f"  marked {', '.join(words)}")
        named = {(mark["label"], mark["kind"]): mark for mark in marks if mark["label"]}
        for mark in named.values() or marks[:4]:
            lines.append(f"  {mark['label'] or mark['kind']}: {_numbers(mark, panel)}")
    return "\n".join([*lines, *map(typed, spec.get("tables", []))])


def summarise(spec: FigureSpec) -> str:
    """The description, the caption, and a checksum that changes with any plotted value."""
    checksum = 0
    for panel in spec["panels"]:
        words = [name for _, name in panel["x"].get("ticks", [])]
        words += [word for mark in panel["marks"] for word in mark.get("words", [])]
        words += [str(mark["shades"]) for mark in panel["marks"] if "shades" in mark]
        checksum = zlib.crc32(" ".join(words).encode(), checksum)
        for mark in panel["marks"]:
            for name, column in mark["data"].items():
                rounded = _rounded(column, panel, "x" if name == "x" else "y", 5)
                text = " ".join(f"{value:.6g}" for value in rounded)
                checksum = zlib.crc32(text.encode(), checksum)
    data = f"[data {checksum:08x}]" if spec["panels"] else ""
    return "\n".join(filter(None, [describe(spec, aloud=False), spec["caption"], data]))


def typed(table: TableSpec) -> str:
    """The table in columns of text."""
    rows = [[cell["text"] for cell in row] for row in [table["header"], *table["rows"]] if row]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if table["header"]:
        rows.insert(1, ["-" * width for width in widths])
    sides = [{"left": "<", "center": "^", "right": ">"}[side] for side in table["align"]]
    line = "  ".join(f"{{:{side}{width}}}" for side, width in zip(sides, widths, strict=True))
    return "\n".join(line.format(*row).rstrip() for row in rows)


def _numbers(mark: MarkSpec, panel: PanelSpec) -> str:
    data = {a: _rounded(mark["data"][a], panel, a, 3) for a in _AXES if a in mark["data"]}
    if len(data) == 1:
        return "".join(f"{axis} = {values[0]:g}" for axis, values in data.items())
    x, y = data["x"], data["y"]
    if len(y) <= 5:
        return ", ".join(f"({a:g}, {b:g})" for a, b in zip(x, y, strict=True)) or "empty"
    return f"({x[0]:g}, {y[0]:g}) to ({x[-1]:g}, {y[-1]:g}), between {y.min():g} and {y.max():g}"


def _rounded(column: list[float], panel: PanelSpec, axis: Literal["x", "y"], digits: int) -> Any:
    """Round to ``digits`` digits of the axis's scale, where last-digit noise cannot reach."""
    values = np.array(column)
    if panel[axis]["log"]:
        scale = np.maximum(np.abs(values), 1e-200)
    else:
        reach = np.abs(panel[axis]["limits"] or [0.0]).max()
        for mark in panel["marks"] if reach == 0 else ():
            reach = np.abs(mark["data"].get(axis, [])).max(initial=reach)
        scale = np.maximum(np.abs(values), reach or 1.0)
    # The odd offsets keep round numbers such as 1 and 0.125 away from the rounding's edges.
    unit = 10.0 ** np.floor(np.log10(scale) - digits + 1 - 1.234e-5)
    return np.floor(values / unit + 0.5001234) * unit + 0.0
