"""What nbval cannot see: that a stored notebook matches its page, is plain, and spoils nothing."""

import re
from concurrent.futures import ProcessPoolExecutor

import nbformat
import pytest
from bookglue.notebooks import refresh as notebooks
from bookglue.notebooks.markdown import Markdown
from bookglue.paths import BOOK
from bs4 import BeautifulSoup
from harness.catalogue import cells
from nbformat import v4

FILES = notebooks.files()
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: str(file.relative_to(BOOK)))
each_page = pytest.mark.parametrize("page", notebooks.chapters(), ids=lambda page: page.stem)


def read(file, kind):
    found = [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == kind]
    return [cell for cell in found if "recorded" not in cell.metadata.get("tags", [])]


def text(file):
    return "\n\n".join(cell.source for cell in read(file, "markdown"))


def test_the_notebooks_match_their_pages():
    def typed(notebook):
        return [(c.cell_type, c.source, c.metadata) for c in notebook.cells], notebook.metadata

    with ProcessPoolExecutor(1) as apart:  # a build alters the process that it runs in
        made = apart.submit(notebooks.convert, notebooks.chapters()).result()
    assert sorted(made) == FILES, "run `make refresh`, and delete notebooks that have no page"
    for file, notebook in made.items():
        assert typed(nbformat.read(file, 4)) == typed(notebook), f"{file}: run `make refresh`"


@each_file
def test_notebook_was_run_from_top_to_bottom(file):
    counts = [cell.execution_count for cell in read(file, "code")]
    assert counts == list(range(1, len(counts) + 1)), "run `make refresh`"


@each_file
def test_outputs_are_text_that_nbval_compares(file):
    for cell in read(file, "code"):
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"
            assert all(kind.startswith("text/") for kind in output.get("data", {}))
        assert not re.search(r"matplotlib|NBVAL_", cell.source)
        assert not [tag for tag in cell.metadata.get("tags", []) if "nbval" in tag]
    assert not re.search(r"base64|\d{4}-\d\d-\d\dT\d\d:", file.read_text())


@each_file
def test_the_text_is_plain_markdown_whose_links_lead_somewhere(file):
    prose = re.sub(r"(?s)```python.*?```|\$\$.*?\$\$|\$.*?\$", "", text(file))
    assert not re.findall(r":::|```\{|\{[a-z:-]+\}|:(?:label|class):|\?\?", prose)
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = file.parent / name if name else file
        assert target.exists()
        if anchor and target.suffix == ".ipynb":
            assert f'<a id="{anchor}">' in text(target)


@each_page
def test_equations_and_exercises_have_the_numbers_of_the_book(page):
    source, made = page.read_text(), text(page.with_suffix(".ipynb"))
    chapter = re.findall(r"^# (\d+)\. ", made)
    for written, numbered in [
        (r":label: eq-", r"\\tag{([\d.]+)}"),
        (r"{exercise}", r"\*\*Exercise ([\d.]+)"),
    ]:
        wanted = [".".join([*chapter, str(n + 1)]) for n in range(source.count(written))]
        assert re.findall(numbered, made) == wanted


@each_page
def test_solutions_are_folded_text_here_and_run_in_their_own_notebook(page):
    chapter = page.with_suffix(".ipynb")
    folded = "".join(re.findall(r"(?s)<details>.*?</details>", text(chapter)))
    for cell in cells(page):
        if cell.cell_type == "code" and "solution" in cell.metadata.tags:
            assert cell.source in folded
            assert cell.source not in [part.source for part in read(chapter, "code")]
            worked = read(BOOK / "solutions" / chapter.name, "code")
            assert cell.source in [part.source for part in worked]
    for cell in read(chapter, "code"):
        if "answer" in cell.metadata.get("tags", []):
            assert "NotImplementedError" in cell.source or not cell.outputs


def refresh(file, *sources, prose="Words.", runs=()):
    code = map(v4.new_code_cell, sources)
    notebook = v4.new_notebook(cells=[v4.new_markdown_cell(prose), *code])
    notebook.metadata.generated = notebooks.fingerprint(notebook)
    return notebooks.refresh(file, notebook, runs)


def test_refresh_rewrites_a_notebook_only_if_its_page_changed_and_it_did_not(tmp_path, capsys):
    file = tmp_path / "page.ipynb"
    assert refresh(file, "1 + 1")
    before = file.stat().st_mtime_ns
    assert refresh(file, "1 + 1")
    assert file.stat().st_mtime_ns == before
    assert refresh(file, "1 + 2")
    assert read(file, "code")[0].outputs[0].data["text/plain"] == "3"

    edited = nbformat.read(file, 4)
    edited.cells[-1].source += "  # my note"
    nbformat.write(edited, file)
    assert not refresh(file, "1 + 3")
    assert nbformat.read(file, 4) == edited
    assert "page.ipynb has been edited" in capsys.readouterr().out


def test_refresh_runs_a_notebook_only_if_its_code_outputs_or_library_changed(tmp_path, monkeypatch):
    file, counted = tmp_path / "page.ipynb", "print(open('runs', 'a').write('x'))"
    runs = [refresh(file, counted)]
    refresh(file, counted, prose="Other words.", runs=runs)
    assert (text(file), read(file, "code")[0].outputs[0].text) == ("Other words.", "1\n")
    assert (tmp_path / "runs").read_text() == "x"

    file.write_text(file.read_text().replace('"1\\n"', '"2\\n"'))
    refresh(file, counted, runs=runs)
    monkeypatch.setattr(notebooks, "library_digest", lambda: "another")
    runs = [refresh(file, counted, runs=runs)]
    refresh(file, counted + " # edited", runs=runs)
    assert (tmp_path / "runs").read_text() == "xxxx"


def test_cells_keep_their_ids_when_one_is_inserted_or_edited(tmp_path):
    file = tmp_path / "page.ipynb"
    refresh(file, "1", "2", "3")
    before = [cell.id for cell in read(file, "code")]
    refresh(file, "1", "1", "2", "4")
    after = [cell.id for cell in read(file, "code")]
    assert len(set(after)) == 4
    assert [name for name in after if name in before] == before


def test_a_formula_never_touches_a_letter_since_vs_code_would_leave_it_raw():
    n = "<span><tex-inline>n</tex-inline></span>"
    paragraph = BeautifulSoup(f"<p>the {n}th of x{n}, or {n}</p>", "html.parser").p
    assert Markdown({})(paragraph) == "the $n$&#8288;th of x&#8288;$n$, or $n$"
