"""From Canvas or Moodle and back. The files are made up, in the shapes that their source gives."""

import csv
import io
import zipfile

import nbformat
import pytest
from assignment.classroom import MODEL, NAME, answered, gradebook, make, scores, sheet
from bs4 import BeautifulSoup
from grading.archive import origin, unpack
from grading.course import Course, Refusal
from grading.export import Export
from grading.marks import grade
from grading.sheet import Outcome
from nbconvert.filters import markdown2html

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (70),Entropy bonus (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,100.00,(read only)
"Núñez, Zoë",101,0042,zoe,A,9.50,{},95.00
"Roe, Sam",102,0043,sam,A,,{},
"Poe, Al",103,0044,al,B,EX,{},
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (grade),Comments
Participant 101,Zoë Núñez,zoe@example.org,Submitted,{},100.00,-,"Good, and
early"
Participant 102,Sam Roe,sam@example.org,Submitted,{},100.00,-,
Participant 103,Al Poe,al@example.org,No submission,{},100.00,-,
"""


def pack(file, members):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file


def table(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def imported(course):
    return table(max(course.glob("grades/*-import.csv")).read_text("utf-8-sig"))


def stored(course):
    files = course.glob(f"submitted/*/{NAME}/**/*.*")
    return {
        str(f.relative_to(course / "submitted")).replace(f"/{NAME}", ""): f.read_text()
        for f in files
    }


def test_a_class_goes_from_canvas_and_back(course):
    work = nbformat.writes(answered(course))
    wrong = nbformat.writes(answered(course, MODEL | {"bonus": "def bonus(p, tau, r): return 0"}))
    members = {
        "núñezzoë_LATE_101_9001_my_2_work (1).ipynb": wrong,
        "núñezzoë_LATE_101_9000_working.pdf": "%PDF",
        "roesam_102_9002_entropy-bonus-1.ipynb.txt": work,
        "poeal_103_link.html": "<a>Colab</a>",
        "__MACOSX/._roesam_102_9002_entropy-bonus-1.ipynb": "",
        "rubric.pdf": "%PDF",
    }
    pack(course.parent / "it's here.zip", members)
    (course.parent / "export.csv").write_text(CANVAS.format("", "", ""))
    said = make(course, "grades", "ZIP=it's here.zip", "SHEET=export.csv", succeeds=False)
    assert scores(course) == {"núñezzoë_101": 65, "roesam_102": 75, "poeal_103": ""}
    assert "rubric.pdf is in the archive, but matches no student" in said and "MACOSX" not in said
    assert "was late; also handed in working.pdf" in sheet(course)["núñezzoë_101"]["note"]
    assert "link.html" in sheet(course)["poeal_103"]["note"]
    assert imported(course) == table(CANVAS.format("", "", ""))  # nobody is fully marked

    with gradebook(course) as book:
        for name, mark in {"verdict": 11, "why-it-works": 9.5}.items():
            book.find_grade(name, NAME, NAME, "núñezzoë_101").manual_score = mark
        book.find_grade("verdict", NAME, NAME, "roesam_102").manual_score = 13
        comment = book.find_comment("verdict", NAME, NAME, "núñezzoë_101")
        comment.manual_comment = "Well put.\n\nBut is p<q and q>r?"
        book.db.commit()
    grade(Course(course), None, course.parent / "export.csv")
    assert imported(course) == table(CANVAS.format("85.5", "", ""))
    with zipfile.ZipFile(course / "feedback.zip") as archive:
        assert archive.namelist() == [
            name for name in members if name[0] != "_" and "ipynb" in name
        ]
        returned = nbformat.reads(archive.read(archive.namelist()[0]), 4)
    nbformat.validate(returned)
    text = "\n".join(each.source for each in returned.cells)
    assert "85.5 of 100" in text and "**11 of 13.** Well put." in text and "**0 of 10.**" in text
    quotes = BeautifulSoup(markdown2html(text), "html.parser").select("blockquote")
    assert "Butisp<qandq>r?" in "".join(quotes[-1].text.split())
    assert "HIDDEN" not in text and "problems(41)" not in text


def test_a_class_goes_from_moodle_and_back(course):
    name = "Zoë Núñez_101_assignsubmission_file_"
    archive = pack(course / "class.zip", {f"{name}/mine.ipynb": nbformat.writes(answered(course))})
    assert grade(Course(course), archive, None) and scores(course) == {"Zoë-Núñez_101": 75}
    with zipfile.ZipFile(course / "feedback.zip") as returned:
        assert returned.namelist() == [f"{name}/entropy-bonus-feedback.html"]
        assert b"(Score: 75.0 / 100.0)" in returned.read(returned.namelist()[0])


@pytest.mark.parametrize(
    ("member", "place"),
    [
        ("Ann Lee_7_assignsubmission_file_/a.ipynb", "Ann-Lee_7/a.ipynb"),
        ("Ann Lee_7_assignsubmission_file/work/a_1_2_b.ipynb", "Ann-Lee_7/work/a_1_2_b.ipynb"),
        ("Ann Lee_7_assignsubmission_file_a.ipynb", "Ann-Lee_7/a.ipynb"),
        ("zipped again/Ann Lee_7_assignsubmission_file/a.ipynb", "Ann-Lee_7/a.ipynb"),
        ("Ann Lee_7_assignsubmission_file\\a.ipynb", "Ann-Lee_7/a.ipynb"),
        ("<b>Ann_7_assignsubmission_file//a.ipynb", "-b-Ann_7/a.ipynb"),
        ("submissions/lee_ann_7_80_a_1_2_b.ipynb", "lee_ann_7/a_1_2_b.ipynb"),
        ("/tmp/leeann_LATE_7_80_a.ipynb", "leeann_7/a.ipynb"),
        ("../leeann_7_80_a.ipynb", None),
        ("Ann_7_assignsubmission_file_../a.ipynb", None),
        ("Ann_7_assignsubmission_file/../../../../a.ipynb", None),
        ("entropy-bonus.ipynb", None),
    ],
)
def test_each_file_goes_to_its_student_or_is_named(empty, member, place):
    archive = pack(empty.parent / "class.zip", {member: "work", "roe_8_9_b.ipynb": "other"})
    before = set(empty.parents[1].rglob("*"))
    remarks = unpack(Course(empty), archive, "today")
    assert stored(empty) == {"roe_8/b.ipynb": "other"} | ({place: "work"} if place else {})
    assert [member in remark for remark in remarks] == [True] * (place is None)
    new = set(empty.parents[1].rglob("*")) - before
    assert all(path.is_relative_to(empty / "submitted") for path in new)


def test_a_second_archive_loses_neither_earlier_work_nor_a_repair(empty):
    first = {"lee_7_80_a.ipynb": "draft", "roe_8_81_b.ipynb": "crashes"}
    unpack(Course(empty), pack(empty / "1.zip", first), "monday")
    (empty / "submitted" / "roe_8" / NAME / "b.ipynb").write_text("repaired")
    second = {"kim_7_90_c.ipynb": "new", "kim_7_91_c.ipynb": "newer", "roe_8_81_b.ipynb": "crashes"}
    unpack(Course(empty), pack(empty / "2.zip", second), "friday")
    assert sorted(stored(empty).values()) == ["new", "newer", "repaired"]
    assert (empty / "replaced/friday/lee_7" / NAME / "a.ipynb").read_text() == "draft"
    assert "look again at any marks" in origin(Course(empty), "lee_7")["notes"][0]


def test_a_wrong_archive_is_refused_before_anything_is_written(course):
    with zipfile.ZipFile(course / "huge.zip", "w") as archive:
        archive.writestr("lee_7_80_a.ipynb", "work")
        archive.infolist()[0].file_size = 2**30 + 1  # as its directory declares
    whole = pack(course / "cut.zip", {"lee_7_80_a.ipynb": "work"})
    whole.write_bytes(whole.read_bytes()[:-30])
    pack(course / "other.zip", {"notes.txt": ""})
    causes = {"huge": "1 GiB", "cut": "cannot be read", "absent": "No such", "other": "notes.txt"}
    for name, cause in causes.items():
        with pytest.raises(Refusal, match=cause):
            unpack(Course(course), course / f"{name}.zip", "today")
    with pytest.raises(Refusal, match=r"ZIP=submissions.zip.*assignment/submitted/ID/"):
        grade(Course(course), None, None)
    assert not (course / "submitted").exists()


def fill(course, data, marks, column=""):
    (course / "export.csv").write_bytes(data)
    outcomes = {student: Outcome(True, [], score=mark) for student, mark in marks.items()}
    remarks = Export(course / "export.csv", column, 100).fill(
        Course(course), outcomes, course / "copy.csv"
    )
    return (course / "copy.csv").read_text("utf-8-sig"), remarks


@pytest.mark.parametrize("text", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])
@pytest.mark.parametrize(
    ("encoding", "delimiter", "above"),
    [("utf-8-sig", ",", ""), ("cp1252", ";", "sep=;\r\n"), ("utf-16", "\t", "Marks\r\n\r\n")],
)
def test_a_sheet_that_excel_saved_gives_the_same_cells(empty, text, encoding, delimiter, above):
    text = text.replace(",101,", ",101.00,").replace("100.00", "1.00E+02")
    unpack(Course(empty), pack(empty / "1.zip", {"zoe_101_1_a.ipynb": ""}), "today")
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows(table(text.format("", "", "")))
    by_hand = "sam" if text.startswith("Student") else "sam@example.org"
    marks = {"zoe_101": 85.5, by_hand: 0, "nobody": 50}
    copy, remarks = fill(empty, (above + saved.getvalue()).encode(encoding), marks)
    written = ";" if text.startswith("Student") and delimiter == ";" else ","
    assert table(copy, written) == table(text.format("85.5", "0", ""))
    assert [remark.split()[0] for remark in remarks] == ["nobody"]


def test_an_excused_student_stays_excused_and_a_changed_mark_is_named(empty):
    text = CANVAS.replace("Entropy bonus", "Homework 3")
    marks = {"zoe": 80, "sam": 70, "al": 60, "0044": 50}  # the last two are one student
    copy, remarks = fill(empty, text.format("EX", "65.00", "").encode(), marks, "Homework 3")
    assert table(copy) == table(text.format("EX", "70", ""))
    assert remarks[1] == "sam earns 70, and the site has 65.00" and len(remarks) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CANVAS.replace("Entropy bonus", "Homework 3"), r"COLUMN=.*quiz 1 \(70\).*homework 3"),
        (CANVAS.replace("100.00", "20.00"), "out of 20.00"),
        (MOODLE.replace("100.00", "10,00").replace("10,00", '"10,00"'), "out of 10,00"),
        (MOODLE.replace("Status", "Group"), "groups"),
        ("name,mark\nann,3\n", "either site's columns"),
    ],
    ids=["which column", "Canvas's total", "Moodle's total", "groups", "another file"],
)
def test_a_sheet_that_cannot_be_filled_for_certain_is_refused(tmp_path, text, cause):
    (tmp_path / "export.csv").write_text(text.format("", "", ""))
    with pytest.raises(Refusal, match=cause):
        Export(tmp_path / "export.csv", "", 100)
