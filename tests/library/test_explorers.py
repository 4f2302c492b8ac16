"""Controls, and an explorer as a plain function."""

import json

import numpy as np
import pytest

from bandit_lib.charts import Chart, Points
from bandit_lib.explorers import Choice, Clicks, LogSlider, Seed, Slider, explorer


@pytest.mark.parametrize(
    ("control", "values"),
    [
        (Slider("", 0, 0.4, step=0.1, value=0.3), [0.0, 0.1, 0.2, 0.3, 0.4]),
        (Slider("", -0.9, 0.3, step=0.3, value=0), [-0.9, -0.6, -0.3, 0.0, 0.3]),
        (Slider("", 1, 10, step=4, value=2), [1, 2, 5, 9, 10]),
        (Slider("", np.int64(0), np.int64(2), step=1, value=np.int64(1)), [0, 1, 2]),
        (LogSlider("", 0.07, 0.2, value=0.11), [0.07, 0.08, 0.1, 0.11, 0.125, 0.15, 0.2]),
        (Choice("", ("a", "b"), value="b"), ["a", "b"]),
    ],
)
def test_a_control_offers_round_values_with_its_ends_and_its_start(control, values):
    assert json.dumps(control.spec()["values"]) == json.dumps(values)
    assert control.value in values


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("high", lambda: Slider("", 1, 1, step=1, value=1)),
        ("step", lambda: Slider("", 0, 1, step=0, value=1)),
        ("step", lambda: Slider("", 0, 1, step=1e-6, value=1)),
        ("value", lambda: Slider("", 0, 1, step=1, value=2)),
        ("low", lambda: LogSlider("", 0, 1, value=1)),
        ("options", lambda: Choice("", [])),
        ("options", lambda: Choice("", [1, 2])),
        ("value", lambda: Choice("", ["a"], value="b")),
        ("value", lambda: Seed(-1)),
        ("limit", lambda: Clicks("", ["a"], limit=0)),
        ("x", lambda: explorer(x=(0, 1))(lambda x: Chart())),
        ("what <lambda> returns", lambda: explorer(x=Seed())(lambda x: None)()),
    ],
)
def test_bad_input(name, call):
    with pytest.raises((TypeError, ValueError), match=f"^{name} must"):
        call()


@pytest.mark.parametrize(
    "declared", [{}, {"x": Seed(), "y": Seed()}, {"x": Seed(), "draft": {"runs": 3}}]
)
def test_controls_must_match_the_arguments(declared):
    with pytest.raises(TypeError, match="controls do not match"):
        explorer(**declared)(lambda x: Chart())


@explorer(
    x=Slider("x", 0, 5, step=1, value=2),
    pulls=Clicks("Pull", ["a", "b"], limit=4),
    draft={"runs": 3},
)
def dot(x, pulls, runs=100):
    pulls.append(0)
    return Chart(Points(x, runs), caption=f"{x} {pulls} {runs}")


def test_calling_fills_in_the_defaults_and_carries_nothing_over():
    assert dot().caption == dot().caption == "2 [0] 100"
    assert dot(x=5, **dot.draft).caption == "5 [0] 3"
    assert repr(dot) == "<explorer dot(x=2, pulls=[])>"


def test_the_spec_is_json():
    spec = dot.spec()
    assert json.loads(json.dumps(spec)) == spec
    assert (spec["name"], spec["draft"]) == ("dot", True)
    assert [(c["name"], c["kind"]) for c in spec["controls"]] == [
        ("x", "slider"),
        ("pulls", "clicks"),
    ]


@pytest.mark.parametrize(
    "make", [lambda: Choice("c", "abc"), lambda: Clicks("c", [], limit=3), lambda: Seed(10**7)]
)
def test_a_control_that_could_not_work_is_refused(make):
    with pytest.raises(ValueError, match=r"^(options|value) must"):
        make()
