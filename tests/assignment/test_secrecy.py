"""No line of a solution or a hidden test may reach the built site, even inside an archive."""

import gzip
import html
import io
import json
import re
import subprocess
import tarfile
import zipfile

import nbformat
import pytest
from bookglue.paths import ROOT
from bookglue.serve import SITE

SOURCE = ROOT / "assignment" / "source" / "entropy-bonus" / "entropy-bonus.ipynb"
REMOVED = re.compile(r"### BEGIN (?:SOLUTION|HIDDEN TESTS)(.*?)### END", re.S)
SHORTEST = 25  # a shorter line, such as `for a in range(len(pi)):`, could be anyone's


def squeeze(data):
    """Drop the characters that indenting, JSON and Markdown add or take away."""
    return data.translate(None, b" \t\r\n\\*$`")


def secrets():
    """The lines that students are not given, by cell."""
    found = {}
    for cell in nbformat.read(SOURCE, 4).cells:
        written = cell.cell_type == "markdown" and cell.metadata.nbgrader.solution
        for part in [cell.source] if written else REMOVED.findall(cell.source):
            lines = (squeeze(line.encode()) for line in part.splitlines())
            found[cell.id] = {line for line in lines if len(line) >= SHORTEST}
    return found


def contents(name, data):
    """A file, or each file within it."""
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from contents(f"{name}/{member}", archive.read(member))
    elif data.startswith(b"\x1f\x8b"):
        yield from contents(name, gzip.decompress(data))
    elif data[257:262] == b"ustar":
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                yield from contents(f"{name}/{member.name}", archive.extractfile(member).read())
    else:
        yield name, data
        if name.endswith(".html"):
            page = data.decode(errors="replace")
            yield name, html.unescape(page).encode()  # attributes too
            yield name, html.unescape(re.sub(r"<[^>]*>", "", page)).encode()


def leaks(folder):
    lines = set().union(*secrets().values())
    return {
        (name, line)
        for file in folder.rglob("*")
        if file.is_file()
        for name, data in contents(str(file.relative_to(folder)), file.read_bytes())
        for text in [squeeze(data)]
        for line in lines
        if line in text
    }


def test_the_site_holds_no_solution_or_hidden_test():
    assert (SITE / "index.html").is_file(), "Build the site first, with `make book`."
    assert leaks(SITE) == set()


@pytest.mark.parametrize("form", ["notebook", "page", "zip", "tar.gz"])
def test_the_search_finds_every_planted_line(tmp_path, form):
    text = "\n".join(cell.source for cell in nbformat.read(SOURCE, 4).cells)
    if form == "notebook":
        (tmp_path / "copy.ipynb").write_text(json.dumps(text))
    elif form == "page":
        spans = (f"<span>{html.escape(word)}</span>" for word in text.split())
        (tmp_path / "page.html").write_text(" ".join(spans))
    elif form == "zip":
        with zipfile.ZipFile(tmp_path / "copy.whl", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(SOURCE, "copy")
    else:
        with tarfile.open(tmp_path / "copy.tar.gz", "w:gz") as archive:
            archive.add(SOURCE, "copy")
    found = {line for _, line in leaks(tmp_path)}
    for cell, lines in secrets().items():
        assert lines and lines <= found, cell


def test_git_ignores_the_files_that_the_guide_to_grading_names():
    files = ["submissions.zip", "export.csv", "assignment/export.csv", "assignment/gradebook.db"]
    ignored = subprocess.check_output(["git", "check-ignore", *files], cwd=ROOT, text=True)
    assert ignored.split() == files
