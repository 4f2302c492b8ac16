"""When the site offers the PDF, and what stops its build. None of this needs TeX."""

import pytest
from bookglue.paths import ROOT
from bookglue.pdf import build as pdf
from bookglue.pdf import latex

from bandit_lib.explorers import Choice, Clicks, Rewards, Seed, Slider

SOURCES = [
    "_config.yml",
    "_toc.yml",
    "book/01-page.md",
    "book/references.bib",
    "bandit_lib/charts/marks.py",
    "book/_ext/bookglue/pdf/preamble.tex",
]


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


@pytest.fixture
def site(tmp_path):
    """The site's folder in a project whose PDF has just been built."""
    for name in SOURCES:
        write(tmp_path / name, name)
    write(tmp_path / "_build" / pdf.PDF, "the book")
    write(tmp_path / "_build" / pdf.STAMP, pdf.source_digest(tmp_path))
    return tmp_path / "_build/html"


def test_a_fresh_pdf_is_offered(tmp_path, site):
    write(tmp_path / "book/01-page.ipynb", "a reader's work is not a source")
    assert (site / "downloads" / pdf.offer(tmp_path, site)).read_text() == "the book"


@pytest.mark.parametrize("name", [*SOURCES, "book/new-page.md"])
def test_a_change_in_the_sources_withdraws_it(tmp_path, site, name):
    assert pdf.offer(tmp_path, site)
    write(tmp_path / name, "changed")
    assert pdf.offer(tmp_path, site) == ""
    assert not list(site.rglob("*.pdf"))


@pytest.mark.parametrize("lost", [pdf.PDF, pdf.STAMP])
def test_nothing_is_offered_without_the_pdf_and_its_digest(tmp_path, site, lost):
    (site.parent / lost).unlink()
    assert pdf.offer(tmp_path, site) == ""


@pytest.mark.parametrize(
    "line",
    [
        "LaTeX Warning: Reference `equation:a' on page 3 undefined on input line 9.",
        "LaTeX Warning: Hyper reference `book/a:b' on page 3 undefined on input line 9.",
        "LaTeX Warning: Citation `a' on page 3 undefined on input line 9.",
        "LaTeX Warning: Label `a' multiply defined.",
        "Missing character: There is no ☃ (U+2603) in font [texgyrepagella-regular.otf]!",
        r"Overfull \hbox (12.5pt too wide) detected at line 40",
        r"Overfull \vbox (30.0pt too high) has occurred while \output is active []",
        "! Undefined control sequence.",
    ],
)
def test_a_fault_in_the_log_is_reported_once(line):
    assert pdf.log_faults(f"[1] [2]\n{line}\n{line}\n") == [line]


def test_what_no_reader_would_see_passes():
    log = r"""Overfull \hbox (0.8pt too wide) in paragraph at lines 3--4
Underfull \hbox (badness 10000) in paragraph at lines 5--6
LaTeX Font Warning: Font shape `TU/a/b/sc' undefined
"""
    assert pdf.log_faults(log) == []


def test_without_tex_the_packages_are_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=" ".join(pdf.PACKAGES)):
        pdf.main()


@pytest.mark.parametrize("script", [".ci/run", ".github/workflows/pages.yml"])
def test_ci_installs_the_same_packages(script):
    assert " ".join(pdf.PACKAGES) in (ROOT / script).read_text()


def test_an_explorer_states_its_settings():
    controls = [Slider("Offset", -2, 2, step=0.5, value=-1), Choice("Rule", ["a", "b"]), Seed(3)]
    line = latex.settings_line({"controls": [control.spec() for control in controls]})
    assert " ".join(line.split()) == "Live on the book's site. Offset: −1; Rule: a; Seed: 3."
    assert latex.settings_line({"controls": [Rewards([1, -0.5]).spec()]}).endswith("1, −0.5.")
    game = {"controls": [Clicks("Pull", ["a"], limit=3).spec()]}
    assert latex.settings_line(game) == "Live on the book's site."
