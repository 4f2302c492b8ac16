"""From a figure's description to matplotlib."""

import io
import textwrap
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from .spec import FigureSpec, MarkSpec, PanelSpec
from .styles import LOOKS, SHADES
from .summary import typed

_MARKERS = {
    "circle": "o",
    "square": "s",
    "triangle": "^",
    "diamond": "D",
    "star": "*",
    "cross": "P",
}
_SETTINGS: Any = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 9.5,
    "legend.frameon": False,
}
_WIDTH, _HEIGHT, _LINE = 7.6, 2.5, 0.19  # inches: the figure, one chart, one line of text


class Picture(Figure):
    """A matplotlib figure that Jupyter can show, whether or not pyplot has been imported."""

    @matplotlib.rc_context(_SETTINGS)
    def _repr_png_(self, dpi: int = 100) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=dpi, pil_kwargs={"compress_level": 2})
        return file.getvalue()


def png(spec: FigureSpec, dpi: int = 100) -> bytes:
    """The charts as a PNG file, for a page that sets the tables and the caption itself."""
    return draw({"panels": spec["panels"], "caption": ""})._repr_png_(dpi)


@matplotlib.rc_context(_SETTINGS)
def draw(spec: FigureSpec, maths: bool = False) -> Picture:
    """The figure in matplotlib. Dollar signs are plain text, unless ``maths`` is true."""
    matplotlib.rcParams["text.parse_math"] = maths  # until the context ends
    panels = spec["panels"]
    tables = "\n\n".join(map(typed, spec.get("tables", []))).splitlines()
    slim = any(panel.get("slim") for panel in panels)
    across = len(panels) if slim else 1 + (len(panels) > 1)
    rows = -(-len(panels) // across)
    labels = [list(dict.fromkeys(m["label"] for m in p["marks"] if m["label"])) for p in panels]
    columns = [max(1, 104 // across // (max(map(len, names), default=0) + 9)) for names in labels]
    lines = [-(-len(names) // n) for names, n in zip(labels, columns, strict=True)]
    legend_lines = max(lines, default=0)
    above = 0.12 + _LINE * (legend_lines + any(panel["title"] for panel in panels))
    caption = textwrap.wrap(spec["caption"], 108)
    tall = _HEIGHT + 0.6 * any(panel["bare"] for panel in panels) * (across == 1)
    wide = _WIDTH / across
    margin = 0.2 if slim else 0.7
    if panels and all(panel["bare"] for panel in panels):  # a strip of images needs less height
        shapes = [np.ptp(p["y"]["limits"] or 1) / np.ptp(p["x"]["limits"] or 1) for p in panels]
        tall = min(tall, (wide - margin - 0.2) * max(shapes))
    elif slim:
        tall = 1.7
    row_height = above + tall + 0.5
    height = max(rows * row_height + _LINE * (len(tables) + len(caption)), _LINE)

    # Margins are set outright, which halves the time to draw.
    figure = Picture(figsize=(_WIDTH, height), facecolor="white")
    figure.text(0.02, 0.06 / height, "\n".join(caption), va="bottom", linespacing=1.4)
    for i, line in enumerate(reversed(tables), len(caption)):
        figure.text(0.02, (0.08 + i * _LINE) / height, line, family="monospace")
    for i, panel in enumerate(panels):
        left, bottom = i % across * wide + margin, height - (i // across + 1) * row_height + 0.5
        box = (left / _WIDTH, bottom / height, (wide - margin - 0.2) / _WIDTH, tall / height)
        axes = figure.add_axes(box)
        _panel(axes, panel)
        side: Any = "center" if slim else "left"
        axes.set_title(panel["title"], loc=side, y=1, pad=5 + 72 * _LINE * legend_lines)
        if labels[i]:
            handles, names = axes.get_legend_handles_labels()
            handles = [handles[names.index(f" {name}")] for name in labels[i]]
            axes.legend(
                handles, labels[i], ncols=columns[i], loc="lower left", bbox_to_anchor=(-0.02, 1),
                borderaxespad=0, labelspacing=0.35, columnspacing=1.2, handlelength=2.6,
            )  # fmt: skip
    return figure


def _panel(axes: Axes, panel: PanelSpec) -> None:
    both = {"x": panel["x"], "y": panel["y"]}
    for name, axis in both.items():
        axes.set(**{f"{name}label": axis["label"]})
        if axis["log"]:
            axes.set(**{f"{name}scale": "log"})
            getattr(axes, f"{name}axis").set_major_formatter("{x:g}")
    axes.minorticks_off()
    for mark in panel["marks"]:
        _mark(axes, mark)
    if panel["x"].get("ticks"):
        axes.set_xticks(*zip(*panel["x"]["ticks"], strict=True))
    axes.set(**{f"{name}lim": axis["limits"] for name, axis in both.items() if axis["limits"]})
    axes.grid(axis="y", alpha=0.25)
    if panel.get("slim"):
        axes.set_yticks([])
        axes.spines[:].set_visible(False)
    if panel["bare"]:
        axes.set_aspect("equal")
        axes.set_axis_off()


def _mark(axes: Axes, mark: MarkSpec) -> None:
    look, data = LOOKS[mark["style"]], {name: np.array(v) for name, v in mark["data"].items()}
    ink, (x, y) = look.light, (data.get(axis, np.empty(0)) for axis in "xy")
    label = mark["label"] and f" {mark['label']}"  # matplotlib hides one that starts with _
    stroke: Any = {"color": ink, "label": label, "linestyle": (0, look.dash) if look.dash else "-"}
    match mark["kind"]:
        case "line" if mark.get("faint"):
            axes.plot(x, y, color=ink, label=label, linewidth=0.8, alpha=0.55)
        case "line":
            if "low" in data:
                axes.fill_between(x, data["low"], data["high"], color=ink, alpha=0.2, lw=0)
            axes.plot(x, y, linewidth=1.6, **stroke)
        case "rule":
            (axes.axvline if x.size else axes.axhline)(*x, *y, linewidth=1.1, **stroke)
        case "points":
            size, alpha = (3, 0.6) if mark["small"] else (7, 1)
            shape = _MARKERS[look.marker]
            axes.plot(x, y, shape, color=ink, label=label, markersize=size, alpha=alpha, mew=0)
        case "bars":
            paint: Any = {"color": to_rgba(ink, look.fill), "edgecolor": ink, "label": label}
            axes.bar(x + mark["shift"], y, mark["width"], yerr=data.get("error"), **paint)
        case "moves":
            axes.axhline(0, color=LOOKS["grey"].light, linewidth=0.8, clip_on=False)
            axes.bar(x, y, 0.6, color=ink, alpha=0.75)
            axes.bar(x, data["old"], 0.6, fill=False, linestyle="--", linewidth=0.8)
            font: Any = {"ha": "center", "va": "center", "color": ink, "weight": "bold"}
            for at, old, new, word in zip(x, data["old"], y, mark["words"], strict=True):
                edge, lift = (min(old, new), -8) if new < 0 else (max(old, new), 6)
                axes.annotate(word, (at, edge), (0, lift), textcoords="offset points", **font)
        case "arrow":
            arrow = {"color": ink, "width": 2.5, "headwidth": 9, "headlength": 6}
            for at, start, end in zip(x, data["old"], y, strict=True):
                if start != end:
                    axes.annotate("", (at, end), (at, start), arrowprops=arrow)
            axes.plot(x, y, linestyle="none")  # annotations do not widen the axes
        case "shade":
            axes.axvspan(x[0] - 0.5, x[0] + 0.5, color=ink, alpha=0.14, lw=0)
        case "image":
            shades = np.array(mark["shades"])
            inks = np.array([to_rgba(LOOKS[style].light) for style in mark["inks"]])
            cells = inks[(shades > 0).astype(int)]
            cells[..., 3] = np.abs(shades) / SHADES
            axes.imshow(cells, extent=(*x, *y), origin="upper", interpolation="nearest")
            axes.plot(x[[0, 1, 1, 0, 0]], y[[0, 0, 1, 1, 0]], color=ink, linewidth=0.6, alpha=0.5)
        case "text":
            font = {} if mark["style"] == "grey" else {"color": ink, "fontweight": "bold"}
            for at, height, word in zip(x, y, mark["words"], strict=True):
                axes.text(at, height, word, font, ha=mark.get("align", "center"), va="center")
