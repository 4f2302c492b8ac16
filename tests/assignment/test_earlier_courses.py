"""Each archive is what a released edition left after grading, with marks then given by hand."""

import shutil
import tarfile
from pathlib import Path

import pytest
from assignment.classroom import (
    NAME,
    NOTEBOOK,
    clone,
    edit_source,
    feedback,
    gradebook,
    make,
    scores,
)
from grading.course import Course
from grading.marks import grade


@pytest.mark.parametrize("edition", ["0.1.0", "0.2.0"])
def test_a_course_begun_with_an_earlier_edition_opens_whole(tmp_path, edition):
    """In the first, one answer imports names that only that edition's library has."""
    (tmp_path / "home").mkdir()
    course = clone(tmp_path)
    with tarfile.open(Path(__file__).with_name(f"course-{edition}.tar.xz")) as archive:
        archive.extractall(course)
    kept = {file: file.read_bytes() for file in course.glob("[rs][eu]*/**/*.*")}
    edit_source(course, '"grade_id": "introduction"', '"grade_id": "a-later-cell"')
    edit_source(course, "3.475", "0")
    (course.parent / "bandit_lib" / "__init__.py").write_text("")
    assert "The source has changed" in make(course, "grades", succeeds=False)
    assert scores(course) == {"marked": 75 + 11 + 9.5, "overridden": 67 + 2, "damaged": ""}
    assert "Quote the intervals too." in feedback(course, "marked")
    assert len(kept) == 5 and {file: file.read_bytes() for file in kept} == kept
    if edition == "0.2.0":  # which deleted this from the question's cell
        assert "I would choose 0.2." in feedback(course, "overridden")

    # A spoilt replacement has no number, and an earlier sheet is left alone.
    (first,) = (course / "grades").iterdir()
    first.write_text("edited by the instructor")
    (course / "submitted" / "marked" / NOTEBOOK).write_text("{}")
    shutil.rmtree(course / "submitted" / "overridden")
    assert not grade(Course(course), None, None)
    assert scores(course) == {"marked": "", "overridden": 69, "damaged": ""}
    assert not (course / "feedback" / "marked" / NAME).exists()
    assert first.read_text() == "edited by the instructor"
    with gradebook(course) as book:
        assert book.find_grade("verdict", NAME, NAME, "marked").manual_score == 11
