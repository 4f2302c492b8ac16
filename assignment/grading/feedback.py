"""Writes what goes back to students, without the hidden tests, and packs it for the course site."""

import re
from typing import Any
from zipfile import ZipFile

import nbformat
from nbgrader.converters import GenerateFeedback
from nbgrader.preprocessors import GetGrades

from .archive import origin
from .course import NAME, NOTEBOOK, Course
from .handout import HIDDEN


class MarksOnly(GetGrades):
    def preprocess_cell(self, cell: Any, resources: Any, cell_index: int) -> Any:
        if cell.metadata.get("nbgrader", {}).get("locked") and cell.cell_type == "code":
            cell.source = HIDDEN.sub("", cell.source).rstrip()
        return super().preprocess_cell(cell, resources, cell_index)


class Feedback:
    """A page for each student, and the same in `archive` under the name that their site wants."""

    def __init__(self, course: Course, archive: ZipFile) -> None:
        self.course, self.archive = course, archive
        step = course.converter(GenerateFeedback)
        self.exporter = step.exporter_class(step.config, log=step.log, optimistic_validation=True)
        for preprocessor in step.preprocessors:
            self.exporter.register_preprocessor(preprocessor, enabled=True)

    def write(self, student: str, script: Any) -> None:
        about, record = self.course.about(student), origin(self.course, student)
        page = self.course.root / "feedback" / student / NOTEBOOK.with_suffix(".html")
        page.parent.mkdir(parents=True)
        page.write_text(self.exporter.from_notebook_node(script, about)[0])
        if record.get("site") == "Canvas":  # it gives the file the name of the one handed in
            marked = MarksOnly().preprocess(script, about)
            self.archive.writestr(record["back"], _as_notebook(*marked))
        else:
            start = f"{record['back']}file_" if record else student
            self.archive.write(page, f"{start}/{NAME}-feedback.html")


def _as_notebook(script: Any, resources: Any) -> str:
    """With each mark and comment in a cell of its own."""
    say: Any = nbformat.v4.new_markdown_cell
    cells = [say("# Feedback: {score:g} of {max_score:g}".format(**resources["nbgrader"]))]
    for cell in script.cells:
        role = cell.metadata.pop("nbgrader", {})
        mark = "**{score:g} of {points:g}.** ".format(**role) if role.get("grade") else ""
        # Jupyter would take the middle of "p<q and q>r" for a tag, and hide it.
        remark = mark + re.sub(r"<(?=[A-Za-z/!?])", "< ", role.get("comment") or "")
        cells += [cell, say("> " + remark.replace("\n", "\n> "))] if remark else [cell]
    script.cells = cells
    return nbformat.writes(script)
