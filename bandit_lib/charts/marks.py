"""The marks that a chart is made of. They hold data, and know nothing of drawing.

Every mark takes ``label``, which puts it in the legend, and ``style``, a number from 0 to 11 that
picks a colour with its own dash, marker and fill, or ``"grey"``. By default a chart gives each
new label the next style, and refuses a label for which none is left.
"""

from collections.abc import Sequence
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.blocks import bare
from .._support.checks import Floats
from ..experiments import mean_interval
from . import spec
from .styles import SHADES, STYLES
from .summary import tidy

Style = spec.Style | None
SIDES: dict[str, spec.Side] = {"l": "left", "c": "center", "r": "right"}
_MOST_POINTS = 100_000


def known_style(style: Style) -> Style:
    """The style as plain data, or a ValueError."""
    if style not in (None, "grey", *range(STYLES)):
        raise ValueError(checks.refusal("style", f'0 to {STYLES - 1}, or "grey"', style))
    return style if style is None or style == "grey" else int(style)


class Mark:
    """Columns of equal length, with a label, a style and options for drawing."""

    kind: spec.Kind

    def __init__(
        self,
        columns: dict[str, ArrayLike],
        label: str,
        style: Style,
        **options: Unpack[spec.Options],
    ) -> None:
        who = type(self).__name__
        self.columns: dict[str, Floats] = {
            name: np.array(checks.bounded(f"{who}'s {name}", bare(column), -1e300, 1e300), ndmin=1)
            for name, column in columns.items()
        }
        shapes = {name: column.shape for name, column in self.columns.items()}
        first = next(iter(shapes.values()))
        if len(first) != 1 or set(shapes.values()) != {first}:
            raise ValueError(f"{who} needs flat lists of equal length, got shapes {shapes}")
        if first[0] > _MOST_POINTS:
            raise ValueError(f"{who} has {first[0]:,} points: thin them to {_MOST_POINTS:,}")
        if (self.columns.get("error", np.zeros(1)) < 0).any():
            raise ValueError(checks.refusal("error", "0 or more", columns["error"]))
        self.label, self.style, self.options = tidy(label), known_style(style), options

    def as_spec(self, style: spec.Style) -> spec.MarkSpec:
        data = {name: column.tolist() for name, column in self.columns.items()}
        return dict(kind=self.kind, label=self.label, style=style, data=data, **self.options)


class Line(Mark):
    """A curve through the points. A ``faint`` one is thin and solid, to be one among many."""

    kind = "line"

    def __init__(
        self, x: ArrayLike, y: ArrayLike, label: str = "", style: Style = None, faint: bool = False
    ) -> None:
        super().__init__({"x": x, "y": y}, label, style, faint=bool(faint))


class Band(Mark):
    """A curve ``y`` with shading from ``low`` to ``high``."""

    kind = "line"

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        label: str = "",
        style: Style = None,
    ) -> None:
        super().__init__({"x": x, "y": y, "low": low, "high": high}, label, style, faint=False)


class Mean(Band):
    """The mean of ``samples``, shape ``(runs, len(x))``, with its 95% confidence band.

    ``share`` is as in ``mean_interval``.
    """

    def __init__(
        self,
        x: ArrayLike,
        samples: ArrayLike,
        label: str = "",
        style: Style = None,
        share: bool | None = None,
    ) -> None:
        mean, margin = map(bare, mean_interval(samples, share))
        if np.size(mean) != np.size(x):
            shapes = f"(runs, {np.size(x)}), one column for each x, got {np.shape(bare(samples))}"
            raise ValueError(f"Mean's samples must have shape {shapes}")
        super().__init__(x, mean, mean - margin, mean + margin, label, style)


class Points(Mark):
    """Markers. ``small`` suits a cloud of many."""

    kind = "points"

    def __init__(
        self, x: ArrayLike, y: ArrayLike, label: str = "", style: Style = None, small: bool = False
    ) -> None:
        super().__init__({"x": x, "y": y}, label, style, small=bool(small))


class Bars(Mark):
    """Bars of height ``y`` centred on ``x``, with whiskers of ``± error`` if given.

    Several ``Bars`` in a chart stand side by side. To name the places, see ``Chart``'s ``xticks``.
    """

    kind = "bars"

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        label: str = "",
        style: Style = None,
        error: ArrayLike | None = None,
    ) -> None:
        whiskers = {} if error is None else {"error": error}
        super().__init__({"x": x, "y": y, **whiskers}, label, style)


class Histogram(Bars):
    """The share of ``values`` between each two neighbouring ``edges``."""

    def __init__(
        self, values: ArrayLike, edges: ArrayLike, label: str = "", style: Style = None
    ) -> None:
        values, edges = checks.bounded("values", values), checks.bounded("edges", edges)
        widths = np.diff(edges if edges.ndim == 1 else [])
        if len(widths) == 0 or not np.allclose(widths, widths[0], atol=0):
            raise ValueError(checks.refusal("edges", "even, like np.linspace(0, 1, 11)", edges))
        shares = np.histogram(values, edges)[0] / max(values.size, 1)
        super().__init__((edges[:-1] + edges[1:]) / 2, shares, label, style)


class Moves(Mark):
    """Bars that have gone from ``old`` to ``new``, marked with the new values to two decimals.

    A dashed outline keeps the old heights. On the site, a press of ``Steps`` makes them glide.
    """

    kind = "moves"

    def __init__(self, x: ArrayLike, old: ArrayLike, new: ArrayLike, style: Style = None) -> None:
        super().__init__({"x": x, "old": old, "y": new}, "", style)
        self.options["words"] = [tidy(f"{y:.2f}") for y in self.columns["y"]]


class Arrow(Mark):
    """An upright arrow at ``x``, from the height ``start`` to the height ``end``."""

    kind = "arrow"

    def __init__(self, x: ArrayLike, start: ArrayLike, end: ArrayLike, style: Style = None) -> None:
        super().__init__({"x": x, "old": start, "y": end}, "", style)


class Shade(Mark):
    """A tint behind the place ``x``, one unit wide and as tall as the chart."""

    kind = "shade"

    def __init__(self, x: float) -> None:
        super().__init__({"x": checks.number("x", x)}, "", "grey")


class Image(Mark):
    """A 2-D array as square cells, one unit wide in all, centred on ``(x, y)``, row 0 on top.

    Values run from 0, bare paper, to 1, full ink. Given a ``limit`` they may have either sign,
    as weights do: blue above 0 and orange below, at full strength from ``±limit`` outwards.
    Put images in a ``Chart`` with ``bare=True``, and name them with ``Text``.
    """

    kind = "image"

    def __init__(
        self, values: ArrayLike, x: float = 0, y: float = 0, *, limit: float | None = None
    ) -> None:
        cells = checks.bounded("values", values)
        if cells.ndim != 2 or not 0 < cells.size <= _MOST_POINTS:
            raise ValueError(
                f"Image needs a 2-D array of 1 to {_MOST_POINTS:,} values, got shape {cells.shape}"
            )
        if limit is not None:
            cells = np.clip(cells / checks.number("limit", limit, 1e-100), -1, 1)
        elif np.abs(cells - 0.5).max() > 0.5 + 1e-9:
            raise ValueError("Image's values must be from 0 to 1: rescale them, or give a limit")
        x, y, tall = checks.number("x", x), checks.number("y", y), len(cells) / cells.shape[1]
        box: dict[str, ArrayLike] = {"x": [x - 0.5, x + 0.5], "y": [y - tall / 2, y + tall / 2]}
        # The odd offset keeps round values away from the rounding's edges.
        shades = np.floor(cells * SHADES + 0.5001234).astype(int).tolist()
        inks = [5, 5] if limit is None else [1, 0]  # the styles below 0 and above it
        super().__init__(box, "", "grey", shades=shades, inks=inks)


class Rule(Mark):
    """A line across the chart: upright at ``x``, or level at ``y``."""

    kind = "rule"

    def __init__(
        self,
        *,
        x: float | None = None,
        y: float | None = None,
        label: str = "",
        style: Style = "grey",
    ) -> None:
        if (x is None) == (y is None):
            raise ValueError("Rule needs x or y, and not both")
        axis, at = ("x", x) if y is None else ("y", y)
        super().__init__({axis: checks.number(axis, at)}, label, style)


class Text(Mark):
    """Short ``words`` at the points, in the text's colour or that of ``style``.

    ``align`` puts their left end, centre or right end there: ``l``, ``c`` or ``r``.
    """

    kind = "text"

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        words: str | Sequence[str],
        style: Style = "grey",
        align: str = "c",
    ) -> None:
        if align not in SIDES:
            raise ValueError(checks.refusal("align", "l, c or r", align))
        words = [tidy(word) for word in ([words] if isinstance(words, str) else words)]
        super().__init__({"x": x, "y": y}, "", style, words=words, align=SIDES[align])
        if len(words) != len(self.columns["x"]):
            raise ValueError(checks.refusal("words", "one per point", words))
