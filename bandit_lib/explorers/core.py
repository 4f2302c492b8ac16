"""An explorer: a function from settings to a figure, declared once with its controls."""

import inspect
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from .._support import checks
from ..charts import Figure
from .controls import Control


class Explorer:
    """Made by ``@explorer``. Name it on a cell's last line to show it; call it for one frame."""

    def __init__(
        self,
        function: Callable[..., Figure],
        controls: Mapping[str, Control],
        draft: Mapping[str, Any],
    ) -> None:
        self.function, self.name = function, function.__name__
        self.controls, self.draft = dict(controls), dict(draft)
        for name, control in controls.items():
            if not isinstance(control, Control):
                raise TypeError(checks.refusal(name, "a control such as Slider(...)", control))
        try:
            inspect.signature(function).bind(**self.controls | self.draft)
        except TypeError as error:
            raise TypeError(f"{self.name} and its controls do not match: {error}") from None

    @property
    def defaults(self) -> dict[str, Any]:
        """The starting value of each control."""
        return {name: deepcopy(control.value) for name, control in self.controls.items()}

    def __call__(self, **settings: Any) -> Figure:
        """The figure at these settings, with the other controls at their starting values."""
        figure = self.function(**self.defaults | deepcopy(settings))
        if not isinstance(figure, Figure):
            raise TypeError(checks.refusal(f"what {self.name} returns", "a Chart or Table", figure))
        return figure

    def spec(self) -> dict[str, Any]:
        """The name and controls, as plain data that JSON can hold."""
        controls = [{"name": name} | control.spec() for name, control in self.controls.items()]
        return {"name": self.name, "controls": controls, "draft": bool(self.draft)}

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.defaults.items())
        return f"<explorer {self.name}({settings})>"

    def _ipython_display_(self) -> None:
        from .widgets import Panel

        Panel(self).show()


def explorer(
    *, draft: Mapping[str, Any] | None = None, **controls: Control
) -> Callable[[Callable[..., Figure]], Explorer]:
    """Give a function one control for each named argument.

    ``draft`` holds cheaper values for its other arguments, such as ``{"runs": 30}``. They draw
    a quick frame while a slider moves, and the full frame follows when it rests.
    """
    return lambda function: Explorer(function, controls, draft or {})
