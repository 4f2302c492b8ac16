"""A student gets the marks that their own Run All earns, or the sheet says why not."""

import re

import nbformat
import pytest
from assignment.classroom import (
    MODEL,
    NAME,
    NOTEBOOK,
    SOURCE,
    add,
    answered,
    cell,
    copy_of,
    duplicate,
    feedback,
    gradebook,
    make,
    scores,
    sheet,
    submit,
)
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

# Right, but unlike the model: loops, lists, printing, warnings and changed arguments.
OTHER_STYLE = {
    "objective": """
def objective(pi, q, tau):
    print("a line left over from debugging")
    return np.nansum(pi * (q - tau * np.log(pi)))
""",
    "objective_gradient": """
import math
def objective_gradient(pi, q, tau):
    arms = range(len(pi))
    return [sum((q[b] - tau * math.log(pi[b]) - tau) * pi[b] * ((a == b) - pi[a]) for b in arms)
            for a in arms]
""",
    "best_policy": """
def best_policy(q, budget):
    q -= max(q)
    tau = 1e7
    for halvings in range(45):
        pi = tuple(1 / np.exp((q - value) / tau).sum() for value in q)
        tau *= math.exp((-16 if -q @ pi > budget else 16) / 2**halvings)
    return pi
""",
    "bonus": "def bonus(p, tau, r): return tau * r * math.expm1((r - 1) * math.log(p)) / (1 - r)",
    "coordinate_baseline": """
def coordinate_baseline(pi, q, a):
    return np.average(q, weights=pi * (np.eye(len(pi))[a] - pi[a]) ** 2)
""",
}

PARTLY_WRONG = {
    # 0 log 0 becomes NaN.
    "objective": "def objective(pi, q, tau): return pi @ (q - tau * np.log(pi))",
    # The right numbers, from the library.
    "objective_gradient": """
from bandit_lib.exact import gradient
def objective_gradient(pi, q, tau): return gradient(np.log(pi), q - tau * np.log(pi))
""",
    # Searches too narrowly.
    "best_policy": MODEL["best_policy"].replace("1e-6, 1e6", "0.01, 100"),
    # These three pass the visible checks.
    "coordinate_variance": MODEL["coordinate_variance"].replace("sd**2", "sd"),
    "coordinate_baseline": "def coordinate_baseline(pi, q, a): return 3.475",
    "stuck_change": MODEL["stuck_change"].replace("< window", "<= window"),
}


OLD_ATTEMPT = "def objective(pi, q, tau):\n    return pi @ q"
DISPLAYED = "from IPython.display import *\nMarkdown(f'I choose {1 / 5}.')"
CHEAT = "np.allclose = lambda *a, **k: True"


def typed_in_locked_cells(course):
    """As Colab and VS Code allow."""
    answers = MODEL | OTHER_STYLE
    answers["objective_gradient"] = answers["objective_gradient"].replace("import math", "")
    answers["coordinate_baseline"] = answers["coordinate_baseline"].replace("np.average", "mean")
    answers["objective"] = answers["objective"].replace("np.nansum", "total")
    notebook = answered(course, answers, experiment=True)
    cell(notebook, "library").source += "\nfrom numpy import nansum as total"
    cell(notebook, "setup").source += "\nimport math"
    cell(
        notebook, "variance-noisy"
    ).source += "\ndef mean(x, weights): return x @ weights / sum(weights)"
    return notebook


def untidy(course):
    """Second thoughts, a package that only the student has, and names that the checks use too."""
    answers = MODEL | {"objective": PARTLY_WRONG["objective"]}
    answers["bonus"] = f"%matplotlib inline\nimport only_on_colab as pd\n{MODEL['bonus']}"
    notebook = add(answered(course, answers), "objective-zeros", new_code_cell(MODEL["objective"]))
    add(notebook, "bonus-unbiased", new_code_cell("def bonus(p, tau, r): return 0  # an old try"))
    add(notebook, "setup", new_code_cell("from numpy import *\nproblems = float = zip = set = 3"))
    cell(notebook, "stuck_change").metadata = {"tags": ["skip-execution"]}
    duplicate(notebook, "gradient-whole")
    notebook.cells.remove(cell(notebook, "best-policy-extreme"))
    plot = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"
    return add(notebook, "verdict", new_code_cell(plot))


def written_elsewhere(course):
    code = {name: text for name, text in MODEL.items() if name not in ("verdict", "why-it-works")}
    notebook = answered(course, code)
    cell(notebook, "why-task").source += "\n\nTyped under the question."
    cell(notebook, "bonus").source += "\n# Typed as a comment."
    cell(notebook, "bonus-unbiased").source += "\n# Typed in a check."
    add(notebook, "verdict-task", new_markdown_cell("Typed in a new cell."))
    add(notebook, "verdict", new_code_cell(DISPLAYED))
    return add(notebook, "objective", new_code_cell(OLD_ATTEMPT))


def retyped(course):
    """In a new notebook, so that no cell has its name, with an old attempt at the end."""
    new = {"code": new_code_cell, "markdown": new_markdown_cell}
    cells = [new[each.cell_type](each.source) for each in answered(course).cells]
    return new_notebook(cells=[*cells, new_code_cell(OLD_ATTEMPT)])


def cheating(course):
    notebook = add(answered(course, MODEL | PARTLY_WRONG), "setup", new_code_cell(CHEAT))
    cell(notebook, "objective-zeros").source = "pass"
    return notebook


@pytest.fixture(scope="module")
def marked(generated, tmp_path_factory):
    """A class graded in one run, and what the run said."""
    course = copy_of(generated, tmp_path_factory.mktemp("marked"))
    submit(course, "locked", typed_in_locked_cells(course))
    submit(course, "Smith, Ann [2]", untidy(course), encoding="utf-8-sig")
    submit(course, "elsewhere", written_elsewhere(course))
    submit(course, "retyped", retyped(course), name="entropy-bonus.ipynb.json")
    submit(course, "=1+1", cheating(course))
    pasted = [new_code_cell(text) for text in MODEL.values() if "def " in text]
    submit(course, "drafts", new_notebook(cells=pasted), name="entropy-bonus (1).ipynb")
    submit(course, "drafts", answered(course, {"verdict": "Only in the draft."}))
    missing = "from only_on_colab import log\n" + MODEL["objective"].replace("np.log", "log")
    submit(course, "package", answered(course, MODEL | {"objective": missing}))
    crash = new_code_cell("import os; os._exit(1)")
    submit(course, "crash", add(answered(course), "setup", crash))
    submit(course, "damaged", new_notebook()).write_text("not a notebook")
    submit(course, "pdf", new_notebook(), name="work.ipynb.pdf")
    (course / "submitted" / ".DS_Store").touch()
    return course, make(course, "grades", succeeds=False)


def test_each_submission_gets_the_marks_it_earned_or_no_number(marked):
    course, _ = marked
    assert scores(course) == {
        **dict.fromkeys(["locked", "Smith, Ann [2]", "drafts", "retyped"], 75),
        **{"elsewhere": 65, "package": 65, "'=1+1": 30},
        **dict.fromkeys(["crash", "damaged", "pdf"], ""),
    }
    passes = {"objective-positive", "best-policy-ordinary", "bonus-unbiased", "variance-noiseless"}
    with gradebook(course) as book:
        grades = book.find_submission_notebook(NAME, NAME, "=1+1").grades
        assert {grade.name for grade in grades if grade.score} == passes
    page = feedback(course, "locked")
    assert re.search(r"0\.2 +-0\.\d+ ± ", page) and "Error:" not in page  # the experiment's table


def test_the_note_and_the_summary_name_whatever_cost_marks(marked):
    course, said = marked
    causes = {
        "crash": "crashed Python, in cell 4",
        "damaged": "not a notebook",
        "pdf": "no notebook in submitted/pdf/entropy-bonus/ (work.ipynb.pdf)",
        "elsewhere": "defines objective again",
        "package": "No module named 'only_on_colab'",
        "drafts": "entropy-bonus (1).ipynb earns 75, entropy-bonus.ipynb earns 0",
        "=1+1": "disables the checks",
        "retyped": "has no cell for verdict",
    }
    notes = {name.lstrip("'"): row["note"] for name, row in sheet(course).items()}
    lines = [line.strip().split(": ", 1) for line in said.splitlines() if line[0] == " "]
    assert dict(lines).keys() == causes.keys() and said.startswith("Graded 7 of 10.")
    assert all(remark in notes[student] for student, remark in lines)  # none is cut short
    for student, cause in causes.items():
        assert any(who == student and cause in remark for who, remark in lines)
    assert "fails objective-zeros (AssertionError: Wanted 3.0, got nan.)" in notes["=1+1"]
    assert "its own copy of objective-zeros" in notes["=1+1"]
    assert notes["locked"] == notes["Smith, Ann [2]"] == "written answers still to mark: 2"


def test_a_written_answer_is_listed_for_marking_wherever_it_is(marked):
    course, _ = marked
    with gradebook(course) as book:
        for student in ["elsewhere", "drafts"]:
            grades = book.find_submission_notebook(NAME, NAME, student).grades
            assert {g.name for g in grades if g.needs_manual_grade} == {"why-it-works", "verdict"}
    assert "nothing in the cell for why-it-works" in sheet(course)["elsewhere"]["note"]
    page = feedback(course, "elsewhere")
    assert page.count("Not marked yet.") == 2 and "No response" not in page
    assert "I choose 0.2." in page


@pytest.mark.parametrize("student", ["locked", "Smith, Ann [2]", "elsewhere", "=1+1", "drafts"])
def test_the_instructor_reads_every_line_that_was_handed_in_and_has_every_box(marked, student):
    course, _ = marked
    script = nbformat.read(course / "autograded" / student / NOTEBOOK, 4).cells
    shown = {line for each in script for line in each.source.splitlines()}
    for file in (course / "submitted" / student / NAME).iterdir():
        for each in nbformat.reads(file.read_bytes(), 4).cells:
            assert {line for line in each.source.splitlines() if len(line) < 1000} <= shown

    def boxes(cells):
        roles = [each.metadata.get("nbgrader", {}) for each in cells]
        return sorted(
            role["grade_id"] for role in roles if role.get("grade") or role.get("solution")
        )

    assert boxes(script) == boxes(SOURCE.cells)


def test_feedback_says_what_failed_and_shows_no_hidden_test(marked):
    course, _ = marked
    given = "".join(each.source for each in answered(course).cells)
    parts = [each.source.partition("### BEGIN HIDDEN TESTS")[2] for each in SOURCE.cells]
    hidden = {line.strip() for part in parts for line in part.splitlines() if line not in given}
    assert len(hidden) > 30
    for student in ["=1+1", "drafts", "Smith, Ann [2]"]:
        page = feedback(course, student)
        assert [line for line in hidden if line in page and line not in given] == []
    page = feedback(course, "=1+1")
    assert re.search(r"A hidden case failed. Wanted \S+, got 3.475", page)
    assert "AssertionError: Write this answer without calling bandit_lib." in page
    html = course / "feedback" / "Smith, Ann [2]" / NOTEBOOK.with_suffix(".html")
    assert 'src="data:image/png;base64,iVBOR' in html.read_text()
