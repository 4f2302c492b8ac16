"""A course in a folder whose path has a space, and students' ways of saving their work."""

import copy
import csv
import html
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from bookglue.paths import ROOT
from nbgrader.api import Gradebook

NAME = "entropy-bonus"
NOTEBOOK = Path(NAME, f"{NAME}.ipynb")
SOURCE = nbformat.read(ROOT / "assignment" / "source" / NOTEBOOK, 4)
CHECKS = {
    cell.id: cell.metadata.nbgrader.points
    for cell in SOURCE.cells
    if cell.cell_type == "code" and cell.metadata.nbgrader.grade
}
MODEL = {cell.id: cell.source for cell in SOURCE.cells if cell.metadata.nbgrader.solution}


def make(course, *words, succeeds=True, path=os.defpath):
    """Run a target as if the tools were installed, and no environment were activated."""
    command = [shutil.which("make"), "-f", "assignment/targets.mk", "PY=.venv/bin/python"]
    env = {name: os.environ[name] for name in ("TMPDIR", "LANG") if name in os.environ}
    done = subprocess.run(
        [*command, "--assume-old=.venv/.assignment", *words],
        cwd=course.parent,
        env=env | {"PATH": path, "HOME": str(course.parents[1] / "home"), "PRIVATE": "mine"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    said = done.stdout + done.stderr
    assert (done.returncode == 0) == succeeds and "Traceback" not in said, said
    return said


def answered(course, answers=MODEL, experiment=False):
    notebook = nbformat.read(course / "release" / NOTEBOOK, 4)
    for each in notebook.cells:
        each.source = answers.get(each.id, each.source)
    if not experiment:  # it is slow, and carries no marks
        notebook.cells.remove(cell(notebook, "experiment"))
    return notebook


def submit(course, student, notebook, encoding="utf-8", name=NOTEBOOK.name):
    file = course / "submitted" / student / NAME / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(nbformat.v4.writes(notebook), encoding)
    return file


def cell(notebook, name):
    return next(each for each in notebook.cells if each.id == name)


def add(notebook, after, new):
    notebook.cells.insert(notebook.cells.index(cell(notebook, after)) + 1, new)
    return notebook


def duplicate(notebook, name, source=None):
    """As JupyterLab does it: the copy has a new ID and the same metadata."""
    twin = copy.deepcopy(cell(notebook, name))
    twin.id, twin.source = f"{name}-copy", twin.source if source is None else source
    add(notebook, name, twin)


def sheet(course):
    with max((course / "grades").glob("*[0-9].csv")).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert {row["max_score"] for row in rows} == {"100.0"}
    return {row["student_id"]: row for row in rows}


def scores(course):
    return {name: row["score"] and float(row["score"]) for name, row in sheet(course).items()}


def feedback(course, student):
    page = (course / "feedback" / student / NOTEBOOK.with_suffix(".html")).read_text()
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def gradebook(course):
    return Gradebook(f"sqlite:///{course / 'gradebook.db'}", "gradient-bandits")


def edit_source(course, old, new):
    file = course / "source" / NOTEBOOK
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def clone(folder):
    top = folder / "my course"
    for part in ["bandit_lib", "assignment/source", "assignment/grading"]:
        shutil.copytree(ROOT / part, top / part)
    for file in ["pyproject.toml", "assignment/targets.mk", "assignment/nbgrader_config.py"]:
        shutil.copy(ROOT / file, top / file)
    (top / ".venv").symlink_to(sys.prefix)
    (top / "book").symlink_to(ROOT / "book")
    return top / "assignment"


def copy_of(course, folder):
    (folder / "home").mkdir()
    return shutil.copytree(course.parent, folder / "my course", symlinks=True) / "assignment"
