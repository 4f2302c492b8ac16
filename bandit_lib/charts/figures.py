"""Charts and rows of charts: descriptions that matplotlib or a browser can draw."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .marks import Line, Mark, Text
from .spec import AxisSpec, FigureSpec, MarkSpec, PanelSpec, Style, TableSpec
from .styles import STYLES
from .summary import summarise, tidy

if TYPE_CHECKING:
    from .drawing import Picture


class Figure:
    """Something to show. As the last line of a cell it draws itself; printed, it gives numbers."""

    caption: str
    tables: Sequence[TableSpec] = ()

    def panels(self) -> list[PanelSpec]:
        """The description of each chart."""
        return []

    def spec(self) -> FigureSpec:
        """The whole description, as plain data that JSON can hold."""
        spec = FigureSpec(panels=self.panels(), caption=self.caption)
        return {**spec, "tables": list(self.tables)} if self.tables else spec

    def to_matplotlib(self) -> "Picture":
        """A new matplotlib figure to change or save, in which ``$...$`` is set as mathematics."""
        return self._drawn(maths=True)

    def save(self, path: str | PathLike[str], dpi: float = 200) -> None:
        """Write the picture to a file, in the format of its suffix.

        Text stays plain. To set ``$...$`` as mathematics, use ``to_matplotlib().savefig(path)``.
        """
        self._drawn().savefig(path, dpi=dpi)

    def __repr__(self) -> str:
        return summarise(self.spec())

    def _repr_png_(self) -> bytes | None:
        return self._drawn()._repr_png_()

    def _drawn(self, maths: bool = False) -> "Picture":
        from .drawing import draw

        return draw(self.spec(), maths)


class Chart(Figure):
    """Marks on one pair of axes, named ``x`` and ``y``.

    In an explorer give ``xlim`` and ``ylim``, so that the axes hold still. ``xticks`` names
    places, as in ``{0: "left", 1: "right"}``. ``title`` tells panels apart. A ``bare`` chart has
    no axes, and a unit is as long across as it is upwards. All text is plain, except in
    ``to_matplotlib``.
    """

    def __init__(
        self,
        *marks: Mark,
        x: str = "",
        y: str = "",
        xlim: Sequence[float] | None = None,
        ylim: Sequence[float] | None = None,
        xlog: bool = False,
        ylog: bool = False,
        xticks: Mapping[float, str] | None = None,
        title: str = "",
        caption: str = "",
        bare: bool = False,
    ) -> None:
        if not all(isinstance(mark, Mark) for mark in marks):
            raise TypeError(checks.refusal("marks", "like Line(x, y); unpack a list with *", marks))
        self.marks, self.styles, self.bare = marks, _styles(marks), bool(bare)
        self.title, self.caption = tidy(title), tidy(caption)
        if bare:
            xlim = _extent("x", marks) if xlim is None else xlim
            ylim = _extent("y", marks) if ylim is None else ylim
        self.x, self.y = _axis("x", x, xlim, xlog, marks), _axis("y", y, ylim, ylog, marks)
        self.x["ticks"] = [(float(at), tidy(name)) for at, name in (xticks or {}).items()]

    def panels(self) -> list[PanelSpec]:
        marks = [mark.as_spec(style) for mark, style in zip(self.marks, self.styles, strict=True)]
        _place_bars([mark for mark in marks if mark["kind"] == "bars"])
        return [{"title": self.title, "x": self.x, "y": self.y, "bare": self.bare, "marks": marks}]


class Simplex(Chart):
    """The triangle of all three-arm policies. Place marks on it with ``Simplex.xy``."""

    CORNERS = np.array([[0.5, 0.75**0.5], [0.0, 0.0], [1.0, 0.0]])

    def __init__(
        self,
        *marks: Mark,
        corners: Sequence[str] = ("arm 0", "arm 1", "arm 2"),
        title: str = "",
        caption: str = "",
    ) -> None:
        outline = self.CORNERS[[0, 1, 2, 0]]
        super().__init__(
            Line(outline[:, 0], outline[:, 1], style="grey", faint=True),
            Text([0.5, 0.08, 0.92], [0.92, -0.06, -0.06], corners),
            *marks,
            xlim=(-0.14, 1.14),
            ylim=(-0.12, 0.98),
            title=title,
            caption=caption,
            bare=True,
        )

    @classmethod
    def xy(cls, pi: ArrayLike) -> checks.Floats:
        """Where policies ``(..., 3)`` lie, as ``(2, ...)``: write ``Line(*Simplex.xy(pi))``."""
        pi = checks.per_arm("pi", pi)
        if pi.shape[-1] != 3:
            raise ValueError(f"pi must have 3 arms on its last axis, got shape {pi.shape}")
        return np.moveaxis((pi[..., None] * cls.CORNERS).sum(axis=-2), -1, 0)


class Panels(Figure):
    """Charts two abreast, or one above another on a narrow screen, under one caption."""

    def __init__(self, *charts: Figure, caption: str = "") -> None:
        if not charts or not all(isinstance(chart, Figure) for chart in charts):
            raise TypeError(checks.refusal("charts", "one or more Chart or Table objects", charts))
        self.charts, self.tables = charts, [table for chart in charts for table in chart.tables]
        self.caption = " ".join(filter(None, [*(chart.caption for chart in charts), tidy(caption)]))

    def panels(self) -> list[PanelSpec]:
        return [panel for chart in self.charts for panel in chart.panels()]


class Strip(Panels):
    """Small charts in one row, even on a phone. They have no y axis, so mark their values."""

    def panels(self) -> list[PanelSpec]:
        return [{**panel, "slim": True} for panel in super().panels()]


def _styles(marks: Sequence[Mark]) -> list[Style]:
    """Each mark's own style, or else its label's. A new label takes the first that is free."""
    taken = {mark.style for mark in marks}
    free = [style for style in range(STYLES) if style not in taken]
    by_label = {m.label: m.style for m in marks if m.label and m.style is not None}
    for mark in marks:
        if mark.style is None and mark.label not in by_label:
            if not free:
                raise ValueError(
                    f"A chart has {STYLES} styles, and none is left for {mark.label!r}: split it "
                    "into Panels, or say which marks share one, with style="
                )
            by_label[mark.label] = free.pop(0)
    return [by_label[mark.label] if mark.style is None else mark.style for mark in marks]


def _extent(name: str, marks: Sequence[Mark]) -> tuple[float, float]:
    """Limits that hold the marks, with a little room for words at the edge."""
    values = [value for mark in marks for value in mark.columns.get(name, [])] or [0]
    room = 0.08 * (max(values) - min(values)) or 0.5
    return min(values) - room, max(values) + room


def _axis(
    name: str, label: str, limits: Sequence[float] | None, log: bool, marks: Sequence[Mark]
) -> AxisSpec:
    ends = None if limits is None else checks.bounded(f"{name}lim", limits)
    if ends is not None and (ends.shape != (2,) or ends[0] >= ends[1] or (log and ends[0] <= 0)):
        expected = "a rising pair" + (" of positive numbers" if log else "")
        raise ValueError(checks.refusal(f"{name}lim", expected, limits))
    if log and any((mark.columns[name] <= 0).any() for mark in marks if name in mark.columns):
        raise ValueError(f"{name} must be positive on a log axis: clip it with np.maximum")
    return AxisSpec(label=str(label), limits=None if ends is None else ends.tolist(), log=bool(log))


def _place_bars(series: list[MarkSpec]) -> None:
    """Share the room at each place among the series, unless no two of them meet."""
    every = [x for bars in series for x in bars["data"]["x"]]
    places = sorted(set(every))
    room = 0.8 * float(np.diff(places).min() if len(places) > 1 else 1)
    abreast = len(series) if len(places) < len(every) else 1
    for i, bars in enumerate(series):
        bars["width"] = room / abreast
        bars["shift"] = (i % abreast - (abreast - 1) / 2) * room / abreast
