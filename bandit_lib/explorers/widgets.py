"""An explorer's face in Jupyter: controls from ipywidgets 7 or 8, over a matplotlib picture."""

import asyncio
import html
import sys
from copy import deepcopy
from functools import partial
from typing import Any

import ipywidgets as w
import traitlets
from IPython.display import display

from ..charts import Figure, tables
from ..charts.drawing import png
from .controls import Clicks, Control, Rewards, Seed, Steps

_SPACING = """<style>.widget-html .tex2jax_ignore {border-collapse: collapse}
.widget-html .tex2jax_ignore :is(th, td) {padding: 0 0.4em}</style>"""
IN_COLAB = "google.colab" in sys.modules
"""Colab is reported to drop updates made between requests, so there nothing runs on a timer."""

REST = 0.15
"""Seconds without a change before a draft gives way to the full frame."""


class _Presses(traitlets.HasTraits):
    """The value of a ``Clicks`` or ``Rewards``, which has no one widget of its own."""

    value: Any = traitlets.List()
    playing: Any = traitlets.Bool()


def _player(control: Steps, presses: _Presses) -> list[Any]:
    """The Play and Back buttons."""
    play = w.ToggleButton(layout={"width": "70px"})
    back = w.Button(description="Back", layout={"width": "auto"})
    timers: list[asyncio.TimerHandle] = []

    def tick(_: object = None) -> None:
        while timers:
            timers.pop().cancel()
        if control.spent(presses.value):
            presses.playing = play.value = False
        elif presses.playing:
            presses.value = control.after(presses.value, 0)
            timers.append(asyncio.get_running_loop().call_later(control.PAUSE, tick))

    def undo(_: object) -> None:
        presses.playing, presses.value = False, presses.value[:-1] or presses.value

    w.dlink((presses, "playing"), (play, "value"))
    w.dlink((play, "value"), (presses, "playing"))
    w.dlink((presses, "playing"), (play, "description"), lambda on: "Pause" if on else "Play")
    w.dlink((presses, "value"), (back, "disabled"), lambda made: len(made) < 2)
    presses.observe(tick, "playing")
    back.on_click(undo)
    return [back] if IN_COLAB else [play, back]


class Panel:
    """The widgets of one explorer. ``inputs`` holds the one that carries each control's value."""

    def __init__(self, draw: Any) -> None:
        self.draw, self.controls, self.draft = draw, draw.controls, {} if IN_COLAB else draw.draft
        self.picture = w.Image(format="png", layout={"max_width": "100%", "width": "760px"})
        self.caption = w.HTML(layout={"max_width": "760px"})
        self.inputs: dict[str, Any] = {}
        self._pending: asyncio.TimerHandle | None = None
        self._resetting = False
        rows = [self._row(name, control) for name, control in self.controls.items()]
        self.reset = w.Button(description="Reset")
        self.reset.on_click(self._on_reset)
        self.box = w.VBox([*rows, self.reset, self.picture, self.caption])
        self._first = draw()
        self._paint(self._first)
        for name, widget in self.inputs.items():
            widget.observe(partial(self._on_change, name), "value")

    def show(self) -> None:
        """Display the widgets, with the first frame's numbers as the text that is stored."""
        text = f"{self.draw!r}\n{self._first!r}"
        view = {"version_major": 2, "version_minor": 0, "model_id": self.box.model_id}
        display({"application/vnd.jupyter.widget-view+json": view, "text/plain": text}, raw=True)

    def _row(self, name: str, control: Control) -> Any:
        buttons = []
        if control.kind == "slider":
            options = [(f"{value:g}", value) for value in control.values]
            widget = w.SelectionSlider(options=options, value=control.value)
            widget.layout.width, widget.continuous_update = "400px", not IN_COLAB
        elif control.kind == "choice":
            widget = w.Dropdown(options=control.values, value=control.value)
        elif isinstance(control, Clicks):
            widget = _Presses(value=list(control.value))
            for index, option in enumerate(control.values):
                button = w.Button(description=option, layout={"width": "auto"})
                button.on_click(
                    lambda _, i=index: setattr(widget, "value", control.after(widget.value, i))
                )
                w.dlink((widget, "value"), (button, "disabled"), control.spent)
                buttons.append(button)
            if isinstance(control, Steps):
                buttons[1:1] = _player(control, widget)
        elif isinstance(control, Rewards):
            widget, (low, high) = _Presses(value=list(control.value)), control.values
            for i, reward in enumerate(control.value):
                box = w.BoundedFloatText(reward, min=low, max=high, layout={"width": "60px"})
                w.dlink((widget, "value"), (box, "value"), lambda now, i=i: now[i])
                put = lambda r, i=i: [*widget.value[:i], r, *widget.value[i + 1 :]]  # noqa: E731
                w.dlink((box, "value"), (widget, "value"), put)
                buttons.append(box)
        else:
            assert isinstance(control, Seed)
            widget = w.BoundedIntText(control.value, min=control.values[0], max=control.values[-1])
            widget.layout.width = "90px"
            buttons.append(w.Button(description="New seed"))
            buttons[-1].on_click(lambda _: setattr(widget, "value", control.after(widget.value)))
        self.inputs[name] = widget
        shown = [widget] if isinstance(widget, w.DOMWidget) else []
        return w.HBox([w.Label(control.label, layout={"min_width": "220px"}), *shown, *buttons])

    def _on_reset(self, _: object) -> None:
        self._restore(Control)
        self._update()

    def _on_change(self, name: str, _: object) -> None:
        if not self._resetting:
            if isinstance(self.controls[name], Seed):
                self._restore(Clicks)
            self._update()

    def _restore(self, kind: type[Control]) -> None:
        self._resetting = True
        for name, control in self.controls.items():
            if isinstance(control, kind):
                if isinstance(control, Steps):
                    self.inputs[name].playing = False
                self.inputs[name].value = deepcopy(control.value)
        self._resetting = False

    def _update(self) -> None:
        if self._pending:
            self._pending.cancel()
        self._redraw(self.draft)
        if self.draft:
            self._pending = asyncio.get_running_loop().call_later(REST, self._redraw, {})

    def _redraw(self, draft: dict[str, Any]) -> None:
        settings = {name: widget.value for name, widget in self.inputs.items()}
        try:
            self._paint(self.draw(**settings | draft), "Quick draft. " if draft else "")
        except Exception as error:  # Jupyter would hide it in the log, under a stale picture
            self.picture.layout.visibility = "hidden"
            self.caption.value = f"<pre>{html.escape(f'{type(error).__name__}: {error}')}</pre>"

    def _paint(self, figure: Figure, prefix: str = "") -> None:
        self.picture.value = png(figure.spec())
        self.picture.layout.visibility = "visible"
        caption = f'<p style="line-height:1.4">{prefix}{html.escape(figure.caption)}</p>'
        self.caption.value = "".join(_SPACING + tables.html(t) for t in figure.tables) + caption
