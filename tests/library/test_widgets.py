"""An explorer's ipywidgets, driven without a browser."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import ipywidgets
import pytest

from bandit_lib.charts import Chart, Points
from bandit_lib.explorers import Choice, Clicks, Seed, Slider, explorer, widgets

DEFAULTS = {"x": 1, "word": "a", "seed": 0, "pulls": [], "runs": 100}


@pytest.fixture
def frames():
    return []


@pytest.fixture
def make(frames):
    def make(draft=None):
        @explorer(
            x=Slider("x", 0, 5, step=1, value=1),
            word=Choice("Word", ["a", "b"]),
            seed=Seed(),
            pulls=Clicks("Pull", ["left", "right"], limit=2),
            draft=draft,
        )
        def dot(x, word, seed, pulls, runs=100):
            frames.append({"x": x, "word": word, "seed": seed, "pulls": pulls, "runs": runs})
            return Chart(Points(1 / x, runs), caption=f"x < {x}")

        return widgets.Panel(dot)

    return make


@pytest.fixture
def no_pictures(monkeypatch):
    monkeypatch.setattr(widgets, "png", lambda spec: repr(spec).encode())


def click(panel, description):
    shown = [w for row in panel.box.children for w in getattr(row, "children", [row])]
    (button,) = (w for w in shown if type(w) is ipywidgets.Button and w.description == description)
    button.click()
    return button


def test_a_change_repaints_the_one_picture(make, frames):
    panel = make()
    first, children = bytes(panel.picture.value), panel.box.children
    panel.inputs["x"].value = 4
    assert frames == [DEFAULTS, DEFAULTS | {"x": 4}]
    assert first.startswith(b"\x89PNG") and bytes(panel.picture.value) != first
    assert panel.box.children == children
    assert "x &lt; 4" in panel.caption.value


def test_every_control_reaches_the_function_and_reset_draws_once(make, frames, no_pictures):
    panel = make()
    panel.inputs["word"].value = "b"
    for description in ["New seed", "right", "left", "left"]:
        click(panel, description)
    assert frames[-1] == DEFAULTS | {"word": "b", "seed": 1, "pulls": [1, 0]}
    assert click(panel, "left").disabled
    frames.clear()
    click(panel, "Reset")
    assert frames == [DEFAULTS]
    assert not click(panel, "left").disabled


def test_an_error_replaces_the_picture_until_the_next_good_frame(make, no_pictures):
    panel = make()
    panel.inputs["x"].value = 0
    assert "ZeroDivisionError" in panel.caption.value
    assert panel.picture.layout.visibility == "hidden"
    panel.inputs["x"].value = 2
    assert "Error" not in panel.caption.value
    assert panel.picture.layout.visibility == "visible"


def test_a_drag_draws_drafts_and_then_one_full_frame(make, frames, no_pictures, monkeypatch):
    monkeypatch.setattr(widgets, "REST", 0)
    panel = make(draft={"runs": 3})

    async def drag():
        for x in (2, 3, 4):
            panel.inputs["x"].value = x
        assert "draft" in panel.caption.value
        await asyncio.sleep(0.01)  # the loop runs timers in order, so the full frame comes first

    # Its own thread, since another test may have left a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, drag()).result()
    assert [(f["x"], f["runs"]) for f in frames] == [(1, 100), (2, 3), (3, 3), (4, 3), (4, 100)]
    assert "draft" not in panel.caption.value


def test_showing_stores_text_and_no_image(make, no_pictures, monkeypatch):
    dot, shown = make().draw, []
    monkeypatch.setattr(widgets, "display", lambda bundle, raw: shown.append(bundle))
    dot._ipython_display_()
    (bundle,) = shown
    assert set(bundle) == {"text/plain", "application/vnd.jupyter.widget-view+json"}
    assert bundle["text/plain"] == f"{dot!r}\n{dot()!r}"
