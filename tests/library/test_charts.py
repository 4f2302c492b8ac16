"""Charts: their descriptions, their pictures, and the text that stored outputs compare."""

import io
import json

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.image import imread
from numpy.testing import assert_allclose

from bandit_lib.charts import (
    Band,
    Bars,
    Chart,
    Histogram,
    Image,
    Line,
    Mean,
    Panels,
    Points,
    Rule,
    Simplex,
    Text,
)
from bandit_lib.charts.drawing import draw
from bandit_lib.charts.summary import describe

X, Y = [1, 2, 3], [0.5, 2, 1.25]
MARKS = {
    "line": lambda: Line(X, Y, "costs $1 or $2"),
    "faint line": lambda: Line(X, Y, faint=True),
    "band": lambda: Band(X, Y, [0.25, 1, 1], [1, 3, 2], "band"),
    "mean": lambda: Mean(X, [Y, X, X], "mean"),
    "points": lambda: Points(X, Y, "points", np.int64(4), small=np.False_),
    "bars": lambda: Bars(X, Y, "bars", error=[0.125, 0.2, 0.5]),
    "histogram": lambda: Histogram([1, 1, 2.5], [0, 2, 4], "histogram"),
    "image": lambda: Image([[0, 1], [0.5, 1]], 2, 2),
    "upright rule": lambda: Rule(x=1.5, label="rule"),
    "level rule": lambda: Rule(y=np.float64(1.2)),
    "text": lambda: Text(X, Y, ["a", "b", 3]),
}
AXES = [{}, {"xlim": (0, 4), "ylim": (0, 4)}, {"xlog": True, "ylog": True}]


def pixels(figure):
    canvas = FigureCanvasAgg(draw(figure.spec()))
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())


def described(*marks):
    return Chart(*marks).spec()["panels"][0]["marks"]


@pytest.fixture(scope="module")
def blank():
    return pixels(Chart(xlim=(0, 4), ylim=(0, 4)))


@pytest.mark.parametrize("name", MARKS)
def test_every_mark_draws_and_is_json(name, blank):
    mark = MARKS[name]()
    spec = Chart(mark, xlim=np.array([0, 4]), xticks={np.int64(1): "one"}).spec()
    assert json.loads(json.dumps(spec, allow_nan=False))["panels"][0]["x"]["ticks"] == [[1, "one"]]
    mark.label = ""  # so that a legend cannot be the difference
    assert not np.array_equal(pixels(Chart(mark, xlim=(0, 4), ylim=(0, 4))), blank)


def test_panels_draw_with_legends_and_axes():
    marks = [make() for make in MARKS.values()]
    figure = Panels(
        Chart(*marks, x="step", y="reward", xticks={1: "one"}, title="all"),
        Chart(Line(X, Y), xlog=True, ylog=True, ylim=(0.1, 10)),
        Simplex(Points(*Simplex.xy([0.2, 0.3, 0.5]))),
        caption="Three panels.",
    )
    first, second, third = draw(figure.spec()).axes
    legend = [text.get_text() for text in first.get_legend().get_texts()]
    assert legend == [mark.label for mark in marks if mark.label]
    assert (first.get_xlabel(), first.get_ylabel()) == ("step", "reward")
    assert (second.get_xscale(), second.get_ylim()) == ("log", (0.1, 10))
    assert_allclose(second.lines[0].get_data(), [X, Y])
    assert not third.axison
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_save(tmp_path):
    Chart(Line(X, Y)).save(tmp_path / "chart.svg")
    assert "<svg" in (tmp_path / "chart.svg").read_text()


@pytest.mark.parametrize("axes", AXES)
@pytest.mark.parametrize("name", MARKS)
def test_the_text_notices_one_percent_in_any_value_but_not_noise(name, axes):
    mark = MARKS[name]()
    chart = Panels(Chart(Line(X, X)), Chart(mark, **axes))
    text = repr(chart)
    for column in mark.columns.values():
        for i, value in enumerate(column.tolist()):
            for factor in [1.01, 0.99, 1 + 1e-13, 1 - 1e-13]:
                column[i] = value * factor
                assert (repr(chart) == text) == (abs(factor - 1) < 1e-9)
            column[i] = value


@pytest.mark.parametrize("scale", [1e-9, 1, 1e6])
@pytest.mark.parametrize("log", [False, True])
def test_the_text_of_a_long_curve(scale, log):
    def text(y):
        return repr(Chart(Line(np.arange(1000), scale * y), ylog=log))

    rng = np.random.default_rng(0)
    for y in [rng.uniform(0.1, 1, 1000), np.arange(1000, 2000) / 2000, np.ones(1000)]:
        assert text(y * (1 + 1e-13 * rng.choice([-1, 1], 1000))) == text(y)
        assert text(y * np.where(np.arange(1000) == 617, 1.01, 1)) != text(y)


def test_rounding_error_around_zero_does_not_reach_the_text():
    assert len({repr(Chart(Bars(X, [1, zero, -1]))) for zero in (0, -0.0, 1e-17, -1e-17)}) == 1


def test_the_text_reads_as_words():
    text = repr(Chart(Line(X, Y, "mine"), x="step", y="reward", caption="A caption."))
    assert text.startswith("reward against step\n  mine: (1, 0.5), (2, 2), (3, 1.25)\nA caption.")


def test_a_label_keeps_its_style_and_new_labels_take_free_ones():
    marks = described(Line(X, Y, "a"), Line(X, Y, "b", style=0), Points(X, Y, "a"), Rule(y=0))
    assert [mark["style"] for mark in marks] == [1, 0, 1, "grey"]


def test_twelve_curves_all_look_different():
    lines = Chart(*(Line(X, Y, str(i)) for i in range(12))).to_matplotlib().axes[0].lines
    assert len({line.get_color() for line in lines}) == 12


def test_the_matplotlib_figure_sets_mathematics_and_takes_changes(tmp_path):
    def width(label):
        return label.get_window_extent().width

    chart = Chart(Line(X, Y), x=r"$\alpha$")
    figure = chart.to_matplotlib()
    (axes,) = figure.axes
    assert width(axes.xaxis.label) < 15 < width(draw(chart.spec()).axes[0].xaxis.label)
    assert width(axes.set_xlabel(r"$\beta$")) < 15
    assert imread(io.BytesIO(figure._repr_png_())).shape[1] == 760
    chart.save(tmp_path / "chart.png", dpi=50)
    assert imread(tmp_path / "chart.png").shape[1] == 380


def test_an_image_has_its_first_row_on_top_and_its_signs_in_two_colours():
    chart = Chart(Image([[1, 0], [0.5, 0]]), Image([[9, -2], [0, 0]], 2, limit=2), bare=True)
    canvas = FigureCanvasAgg(chart.to_matplotlib())
    canvas.draw()
    places = [(-0.25, 0.25), (0.25, 0.25), (-0.25, -0.25), (1.75, 0.25), (2.25, 0.25)]
    x, y = canvas.figure.axes[0].transData.transform(places).astype(int).T
    wanted = [[34] * 3, [255] * 3, [144] * 3, [0, 114, 178], [213, 94, 0]]
    assert_allclose(np.asarray(canvas.buffer_rgba())[-y, x, :3], wanted, atol=2)
    assert repr(Chart(Image([[0, 1]]))) != repr(Chart(Image([[1, 0]])))


def test_no_words_show_a_negative_zero():
    given, shown = f"{-1e-9:.3f}, (−0%) and -0.", "0.000, (0%) and 0."
    chart = Chart(Line(X, Y, given), Text(0, 0, given), title=given, xticks={0: given})
    assert json.dumps(Panels(chart, caption=given).spec()).count(shown) == 5
    assert Chart(caption=given).caption == shown
    kept = Chart(caption="-0.001, -0.5, -05, 1e-05, 1-0 and arm-0").caption
    assert kept == "−0.001, −0.5, −05, 1e-05, 1-0 and arm-0"


def test_bars_stand_side_by_side_only_where_they_meet():
    a, b = described(Bars(X, Y), Bars(X, X))
    assert_allclose([a["shift"], b["shift"], a["width"]], [-0.2, 0.2, 0.4])
    assert [bars["shift"] for bars in described(Bars([0], [1]), Bars([1], [1]))] == [0, 0]


def test_derived_marks():
    mean, histogram = described(Mean([0], [[1], [3]]), Histogram([0, 0.5, 2, 9], [0, 1, 2]))
    band = [mean["data"][key][0] for key in ("low", "y", "high")]
    assert_allclose(band, [2 - 12.7062, 2, 2 + 12.7062])  # Student's t for two runs
    assert histogram["data"] == {"x": [0.5, 1.5], "y": [0.5, 0.25]}


def test_the_simplex_is_an_equilateral_triangle():
    corners, centre = Simplex.xy(np.eye(3)).T, Simplex.xy([1 / 3] * 3)
    assert_allclose(np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1), 1)
    assert_allclose(centre, corners.mean(axis=0))


@pytest.mark.parametrize(
    ("complaint", "call"),
    [
        ("Line's y", lambda: Line(X, [1, np.nan, 2])),
        ("equal length", lambda: Line(X, [1, 2])),
        ("flat lists", lambda: Line(X, np.eye(3))),
        ("thin them", lambda: Line(np.zeros(200_000), np.zeros(200_000))),
        ("style", lambda: Line(X, Y, style="red")),
        ("samples", lambda: Mean(X, [Y])),
        ("edges", lambda: Histogram(Y, 10)),
        ("2-D", lambda: Image(np.zeros(64))),
        ("from 0 to 1", lambda: Image([[0, 16]])),
        ("limit", lambda: Image([[0, 16]], limit=0)),
        ("none is left for '12'", lambda: Chart(*(Line(X, Y, str(i)) for i in range(13)))),
        ("x or y", lambda: Rule(x=1, y=1)),
        ("words", lambda: Text(X, Y, "one")),
        ("marks", lambda: Chart([Line(X, Y)])),
        ("xlim", lambda: Chart(xlim=(1, 0))),
        ("positive", lambda: Chart(Line(X, [0, 1, 2]), ylog=True)),
        ("charts", lambda: Panels(Line(X, Y))),
        ("3 arms", lambda: Simplex.xy([0.5, 0.5])),
    ],
)
def test_bad_input(complaint, call):
    with pytest.raises((TypeError, ValueError), match=complaint):
        call()


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: Rule(y=[1, 2]), "y"),
        (lambda: Bars([0], [1], error=[-1]), "error"),
        (lambda: Histogram([1], [0, 1, 5]), "edges"),
    ],
)
def test_what_could_not_be_drawn_truly_is_refused(make, name):
    with pytest.raises((TypeError, ValueError), match=f"^{name} must"):
        make()


def test_a_mark_keeps_the_values_that_it_was_given():
    y = np.zeros(3)
    chart = Chart(Line(X, y))
    y += 1
    assert chart.panels()[0]["marks"][0]["data"]["y"] == [0, 0, 0]


def test_words_are_all_shown_and_count_towards_the_text_form():
    assert Panels(Chart(caption="One."), caption="Both.").caption == "One. Both."
    legend = draw(Chart(Line(X, Y, "_a")).spec()).axes[0].get_legend()
    assert [text.get_text().strip() for text in legend.get_texts()] == ["_a"]
    assert repr(Chart(Text(0, 0, "a"))) != repr(Chart(Text(0, 0, "b")))
    assert repr(Chart(xticks={0: "a"})) != repr(Chart(xticks={0: "b"}))
    assert "door, 60%" in describe(Chart(Text([0, 1], [0, 0], ["door", "60%"]), bare=True).spec())


def test_a_negative_number_has_a_minus_sign_and_nothing_else_does():
    caption = Chart(caption="-1, (-.5), -0.00, 1e-3, 2-3, top-1, 5%-6%, --1").caption
    assert caption == "−1, (−.5), 0.00, 1e-3, 2-3, top-1, 5%-6%, --1"


def test_uneven_edges_are_refused_at_any_scale():
    with pytest.raises(ValueError, match="edges must be even"):
        Histogram([1e-9], [0, 1e-9, 5e-9])
