"""An explorer's controls. Each lists its values, so Jupyter and the site offer the same ones."""

import math
from collections.abc import Sequence
from typing import Any

from .._support import checks

_MOST_STOPS = 2001


class Control:
    """A labelled choice among ``values``, which starts at ``value``."""

    kind: str

    def __init__(self, label: str, values: Sequence[Any], value: Any) -> None:
        self.label, self.values, self.value = str(label), list(values), value

    def spec(self) -> dict[str, Any]:
        """The control as plain data that JSON can hold."""
        return {"kind": self.kind, **vars(self)}


class Slider(Control):
    """From ``low`` to ``high`` by ``step``. If all three are integers, so are the values."""

    kind = "slider"

    def __init__(self, label: str, low: float, high: float, *, step: float, value: float) -> None:
        _check_range(low, high, value)
        stops = math.floor((high - low) / checks.number("step", step, 1e-12) + 1e-9) + 1
        if stops > _MOST_STOPS:
            raise ValueError(checks.refusal("step", f"wide enough for {_MOST_STOPS} stops", step))
        cast = int if all(hasattr(n, "__index__") for n in (low, high, step, value)) else float
        grid = [low + i * step for i in range(stops)]
        values = {cast(round(v, 12) + 0) for v in (*grid, high, value)}
        super().__init__(label, sorted(values), cast(round(value, 12)))


class LogSlider(Control):
    """From ``low`` to ``high`` through round numbers, about evenly spaced on a log scale."""

    kind = "slider"

    def __init__(self, label: str, low: float, high: float, *, value: float) -> None:
        _check_range(checks.number("low", low, 1e-100), high, value)
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        grid = [float(f"{m}e{p}") for p in powers for m in (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8)]
        values = {float(v) for v in (*grid, low, high, value) if low <= v <= high}
        super().__init__(label, sorted(values), float(value))


class Choice(Control):
    """One of a few words. It starts at ``value``, or else at the first."""

    kind = "choice"

    def __init__(self, label: str, options: Sequence[str], *, value: str | None = None) -> None:
        options = _words(options)
        if value is not None and value not in options:
            raise ValueError(checks.refusal("value", "one of the options", value))
        super().__init__(label, options, options[0] if value is None else value)


class Seed(Control):
    """A whole number, with a button that moves on to the next. A change clears any ``Clicks``."""

    kind = "seed"

    def __init__(self, value: int = 0) -> None:
        super().__init__("Seed", [0, 999_999], checks.count("value", value, 0))
        checks.number("value", value, *self.values)

    def after(self, seed: int) -> int:
        """The seed that follows this one."""
        return (seed + 1) % (self.values[-1] + 1)


class Clicks(Control):
    """A button for each option. Its value lists the presses so far, as indices, up to ``limit``."""

    kind = "clicks"

    def __init__(self, label: str, options: Sequence[str], *, limit: int) -> None:
        super().__init__(label, _words(options), [])
        self.limit = checks.count("limit", limit)

    def spent(self, presses: list[int]) -> bool:
        """Whether no press is left."""
        return len(presses) >= self.limit

    def after(self, presses: list[int], index: int) -> list[int]:
        """The presses once one more button is pressed."""
        return presses if self.spent(presses) else [*presses, index]


class Steps(Clicks):
    """``Clicks`` with Back, which undoes a press, and Play, which keeps pressing the first option.

    It starts with that option pressed ``start`` times, and Back never undoes the first press.
    """

    PAUSE = 0.55
    """Seconds between the steps of Play."""

    def __init__(self, label: str, options: Sequence[str], *, limit: int, start: int = 1) -> None:
        super().__init__(label, options, limit=limit)
        checks.number("start", start, 1, self.limit)
        self.value = [0] * checks.count("start", start)

    def spec(self) -> dict[str, Any]:
        return super().spec() | {"pause": self.PAUSE}


class Rewards(Control):
    """A row of numbers. Each can be marked right (1) or wrong (0), or typed."""

    kind = "rewards"

    def __init__(self, value: Sequence[float], *, label: str = "Rewards") -> None:
        super().__init__(label, [-100, 100], [checks.number("value", r, -100, 100) for r in value])


def _words(options: Sequence[str]) -> list[str]:
    if isinstance(options, str) or not len(options) or not all(isinstance(o, str) for o in options):
        raise ValueError(checks.refusal("options", "a list of words", options))
    return list(options)


def _check_range(low: float, high: float, value: float) -> None:
    if checks.number("high", high) <= checks.number("low", low):
        raise ValueError(checks.refusal("high", f"above low = {low:g}", high))
    checks.number("value", value, low, high)
