"""Every explorer at the ends of its controls, through the widgets that Jupyter shows."""

import asyncio
import re

import pytest
from harness.catalogue import explorers
from harness.last_digits import disturb_exp

from bandit_lib.explorers.widgets import Panel

each_explorer = pytest.mark.parametrize("entry", explorers(), ids=lambda entry: entry.name)


def axes(figure):
    return [(p[axis]["limits"], p[axis]["log"]) for p in figure.panels() for axis in "xy"]


def extremes(control):
    """The settings most likely to break an explorer."""
    first, last = control.values[0], control.values[-1]
    if control.kind == "clicks":
        return [[0], [i % len(control.values) for i in range(control.limit)]]
    if control.kind == "rewards":
        return [[first] * len(control.value), [last] + [first] * (len(control.value) - 1)]
    return control.values if control.kind == "choice" else [first, last]


def test_names_are_unique():
    names = [entry.name for entry in explorers()]
    assert len(names) == len(set(names)) > 0


# Their data's size changes many times over, so one pair of limits would hide their point.
FITTED = {"one_group", "clipped_ratio"}


@each_explorer
def test_every_end_draws_on_the_same_axes_and_alike_on_any_processor(entry, monkeypatch):
    explorer = entry.load()
    ends = {name: extremes(control) for name, control in explorer.controls.items()}
    settings = [{name: value} for name, values in ends.items() for value in values]
    settings += [{name: values[end] for name, values in ends.items()} for end in (0, -1)]
    still = axes(explorer(**explorer.draft))
    assert all(limits for limits, _ in still), "give xlim and ylim"
    figures = [explorer(**setting) for setting in settings]
    disturb_exp(monkeypatch)
    for setting, figure in zip(settings, figures, strict=True):
        assert entry.name in FITTED or axes(figure) == still, setting
        assert not re.search(r"[-−]0\.0+\b", figure.caption), setting
        assert repr(explorer(**setting)) == repr(figure), f"chaotic at {setting}: round the policy"


@each_explorer
def test_every_widget_repaints_at_both_ends(entry):
    async def move():
        explorer = entry.load()
        panel = Panel(explorer)
        assert {name: given.value for name, given in panel.inputs.items()} == explorer.defaults
        pictures = {(panel.picture.value, panel.caption.value)}
        for name, control in explorer.controls.items():
            for value in extremes(control):
                panel.inputs[name].value = value
                assert panel.picture.layout.visibility == "visible", panel.caption.value
                pictures.add((panel.picture.value, panel.caption.value))
        assert len(pictures) > 1

    asyncio.run(move())
