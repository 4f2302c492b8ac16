"""The page's runner, against plain Python run from the top.

programs.json holds model-written programs, each with what its last cell prints in a new Python.
"""

import contextlib
import io
import json
import random
from pathlib import Path

import pytest
from bookglue.cells.observed import changed
from bookglue.runner.observing import Outside, stamp
from bookglue.runner.planning import published
from bookglue.runner.session import Session
from bookglue.runner.showing import frame

from bandit_lib.charts import Chart, Points
from bandit_lib.explorers import Rewards, Slider, explorer

PROGRAMS = json.loads(Path(__file__).with_name("programs.json").read_text())
FORMS = [
    "{} = [len({}) + sum({})]", "{}.append(sum({}) + len({}))", "{}[0] += {}[-1] * len({})",
    "def f(): return [sum({}), len({}), *{}]", "{} = f()[:3] + {}[:1] + {}[-1:]", "{} = {}",
    "{} = list(map(lambda v: v + len({}), {}))", "if sum({}) % 2:\n  {} = [v + 1 for v in {}]",
    "def f(): {}.append(len({})); return {}", "print(f()[:2])", "box = dict(it={})", "{} += {}[:1]",
    "print(box['it'].append(len({})))", "{} = box['it']",
    "def f():\n  global {0}; {0} = [7]; return {1}",
    "for v in {}[1:2]:\n  {} = [v]", "print({}[:4], box['it'][:4])", "print(len({}), sum({}))",
]  # fmt: skip
READERS = ["1 / 0\n{} = [5]", "del {}", "{} = (", "print(eval('a')[:3])", "globals()['b'] = {}"]


@pytest.fixture
def session():
    started = []
    made = Session(lambda cell=None, **_: cell and started.append(cell))
    made.started = started
    yield made
    made.make_way()


def book(*sources):
    """Cells as the build publishes them, with what it saw each change."""
    names, marks, cells = {}, {}, []
    for number, source in enumerate(sources):
        with contextlib.redirect_stdout(io.StringIO()):
            exec(source, names)
        before, marks = marks, {n: (v, stamp(v)) for n, v in names.items() if n[0] != "_"}
        cells.append(published(str(number), source, changed(source, before, marks)))
    return cells


def typed(*sources, kind=""):
    return [published(f"{kind}{i}", "") | {"source": code} for i, code in enumerate(sources)]


def said(run, kinds=("text",)):
    return "".join(shown["text"] for shown in run.shown.outputs if shown["kind"] in kinds)


def from_the_top(sources):
    """What each cell prints, and whether it fails."""
    names, results = {}, []
    for source in sources:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            try:
                exec(source, names)
                results.append((printed.getvalue(), False))
            except Exception:
                results.append((printed.getvalue(), True))
    return results


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_readers_program_pressed_alone_in_order_and_twice(session, name):
    cells = typed(*PROGRAMS[name]["cells"])
    ids = [cell["id"] for cell in cells]
    for presses in (ids[-1:], ids, [id for id in ids for _ in "12"]):
        runs = [session.run(cells, id) for id in presses]
        assert said(runs[-1], ("text", "error")) == PROGRAMS[name]["prints"]


@pytest.mark.parametrize("seed", range(30))
def test_any_edits_and_presses_give_what_python_gives(session, monkeypatch, seed):
    monkeypatch.setattr(Outside, "watch", lambda _: None)  # these programs import nothing
    chance = random.Random(seed)

    def code(forms):
        lines = chance.choices(forms, k=chance.choice([1, 1, 2]))
        return "\n".join(line.format(*chance.choices("abcde", k=3)) for line in lines)

    start = [f"{name} = [{i}]" for i, name in enumerate("abcde")]
    sources = [
        *start,
        "def f(): return [4]",
        "box = dict(it=[0])",
        *(code(FORMS) for _ in range(9)),
    ]
    cells, stored = book(*sources), from_the_top(sources)
    for _ in range(20):
        cell = chance.choice(cells)
        if chance.random() < 0.2:
            cell["source"] = code(FORMS + READERS)
        elif chance.random() < 0.2:
            for each in cells:
                each["source"] = each["published"]
        right = from_the_top(cell["source"] for cell in cells)
        for id in chance.choices([cell["id"], chance.choice(cells)["id"]], k=2):
            session.run(cells, id)
            for ran, run in session.runs.items():
                assert (said(run), run.shown.failed) == right[int(ran)]
            for spared in map(int, session.unaffected(cells)):
                assert stored[spared] == right[spared]


@pytest.mark.parametrize(
    ("sources", "text", "ran"),
    [
        (["x = 1", "y = 2", "x = 3", "x"], "3", "23"),
        (["x = 1", "for x in [2]:\n  y = x\ny"], "2", "1"),
        (["x = 1", "if x > 1:\n  x = 2", "x"], "1", "012"),
        (["import math\nx = 1", "math.floor(1.5)"], "1", "1"),
        (["def f(): return k", "k = 1", "k = 2", "f()"], "2", "023"),
        (["x = [0]", "y = x.pop()", "len(x)", "x"], "[]", "013"),
    ],
)
def test_an_untouched_cell_runs_after_what_it_needs_and_no_more(session, sources, text, ran):
    run = session.run(book(*sources), str(len(sources) - 1))
    assert (said(run).strip(), "".join(session.started)) == (text, ran)


def test_a_cell_that_changed_nothing_is_run_again_without_those_above(session):
    cells = book("slow = [1]", "print(slow)")
    for source in ("print(slow)", "x = slow * 2", "slow.append(2)", "print(slow)"):
        cells[1]["source"] = source
        run = session.run(cells, "1")
    assert (said(run), "".join(session.started)) == ("[1]\n", "011101")


@pytest.mark.parametrize(
    ("change", "probe"),
    [
        ("np.set_printoptions(precision=1)", "np.ones(1) / 3"),
        ("GradientBandit.act = None", "callable(GradientBandit.act)"),
        ("GradientBandit.__init__.__defaults__ = (0.7, True)", "GradientBandit()"),
        ("np.exp = np.abs", "np.exp(0)"),
        ("np.seterr(all='raise')", "np.geterr()"),
        ("import string; string.digits = ''", "__import__('string').digits"),
    ],
)
def test_a_change_outside_the_namespace_holds_below_it_and_goes_with_its_code(
    session, change, probe
):
    start = "import numpy as np\nfrom bandit_lib import GradientBandit"
    cells = book(start, "", f"seen = repr({probe})", "print(seen)")
    stored = said(session.run(cells, "3"))
    cells[1]["source"] = change
    assert said(session.run(cells, "3")) != stored
    assert session.unaffected(cells) == ["0"]
    cells[1]["source"] = ""
    assert said(session.run(cells, "3")) == stored


def test_a_seed_goes_with_its_code_and_new_draws_have_a_new_stamp(session):
    cells = typed("import numpy as np; np.random.seed(0)", "q = np.random.rand()")
    assert session.run(cells, "1").stamp == session.run(cells, "1").stamp
    cells[0]["source"] = "import numpy as np"
    assert session.run(cells, "1").stamp != session.run(cells, "1").stamp


def test_a_solution_sees_no_answer_and_only_a_solution_sees_it(session):
    first, solution, last = book("x = 1", "x += 1; print(x)", "print(x)")
    cells = [first, *typed("x = 10", kind="answer:"), solution | {"solution": True}, last]
    assert [said(session.run(cells, id)) for id in "121"] == ["2\n", "10\n", "2\n"]


def test_a_value_is_shown_as_it_was_when_it_was_displayed(session):
    run = session.run(typed("H = []\nfor i in (1, 2):\n  H.append(i)\n  display(H)"), "0")
    assert said(run) == "[1]\n[1, 2]\n"


@pytest.mark.parametrize("call", ["{}", "print({})", "v = {}\nv", "{}\nx = 1", "assert {}"])
def test_an_answer_gets_one_verdict_and_is_told_what_it_borrowed(session, call):
    answer = "from bandit_lib.exercises import check_softmax\ndef f(H):\n"
    answer += "  e = np.exp(H - np.max(H, -1, keepdims=True))\n"
    answer += "  return one * e / e.sum(-1, keepdims=True)\n" + call.format("check_softmax(f)")
    cells = [*book("import numpy as np\none = 1"), *typed(answer, kind="answer:")]
    verdict, note = session.run(cells, "answer:0").shown.outputs
    assert verdict["passed"] and note["text"].endswith("above: one.")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("print('so far')\nf()", "so far\nLine 2: f()\nLine 2 of an earlier cell: return 1 / 0"),
        ("%matplotlib inline", "not Python: delete it"),
        ("x = 1\n!pip install torch", "Line 2: !pip install torch\nThat is a command"),
        ("x\u00a0= 1", "no-break space"),
    ],
)
def test_an_error_says_where_it_is_and_what_to_do(session, source, words):
    run = session.run(typed("def f():\n    return 1 / 0", source), "1")
    assert words in said(run, ("text", "error"))


def test_a_stream_or_a_logger_that_a_cell_kept_writes_to_the_cell_that_is_running(session):
    start = "import logging, sys\nout = sys.stdout\nlogging.basicConfig(level=20, force=True)"
    cells = typed(start, "logging.info('a'); print('b', file=out)")
    assert [said(session.run(cells, "1")) for _ in "12"] == ["INFO:root:a\nb\n"] * 2


def test_a_frame_takes_settings_as_json_delivers_them():
    @explorer(x=Slider("x", 0, 2, step=0.5, value=0), r=Rewards([0]), draft={"runs": 3})
    def dot(x, r, runs=100):
        return Chart(Points(x, runs), x="x", y="runs", caption=f"{x!r} {r} {runs}")

    assert frame(dot, {"x": 1, "r": [2]})["figure"]["caption"] == "1.0 [2.0] 100"
    assert frame(dot, {}, draft=True)["figure"]["description"] == "runs against x\n  points: (0, 3)"
    with pytest.raises(KeyError, match="runs"):
        frame(dot, {"runs": 10**9})
