"""What must stop the build, and what must make it run the notebooks again."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from bookglue.paths import BOOK, ROOT, WEB
from bookglue.python import runtime

HEAD = (BOOK / "index.md").read_text().partition("# ")[0] + "# Page\n"
EXPLORER = """
from bandit_lib.charts import Chart, Line
from bandit_lib.explorers import Slider, explorer

@explorer(a=Slider("a", 0, 2, step=1, value=1))
def leaning(a):
    return Chart(Line([0, 1], [0, a if a < 2 else elsewhere]))

leaning
"""


@pytest.fixture
def build(tmp_path):
    """Builds a one-page book, with the real configuration and its own copy of the library."""
    ignore = shutil.ignore_patterns("node_modules", "__pycache__")
    for name in ("bandit_lib", "book/_ext", "book/_web"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=ignore)
    for name in ("_config.yml", "pyproject.toml", "requirements.txt", "book/references.bib"):
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "book/_web/node_modules").symlink_to(WEB / "node_modules")
    shutil.copytree(runtime.gather(), tmp_path / "_build" / runtime.folder_name())
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/page\n")

    def run(*cells):
        text = HEAD + "".join(f"\n```{{code-cell}} ipython3\n{cell}\n```\n" for cell in cells)
        page = tmp_path / "book/page.md"
        if not page.exists() or page.read_text() != text:
            page.write_text(text)
        command = "from jupyter_book.cli.main import main; main()"
        return subprocess.run(
            [sys.executable, "-c", command, "build", ".", "-W", "--keep-going"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    return run


def test_the_build_names_cells_that_a_browser_cannot_run_and_follows_the_library(build, tmp_path):
    edition = "import bandit_lib\nprint(getattr(bandit_lib, 'EDITION', 'first').upper())"
    cells = edition, "elsewhere = 3", EXPLORER, "def f():\n    import scipy.stats"
    done, built = build(*cells), tmp_path / "_build/html/book/page.html"
    assert done.returncode != 0
    assert re.search(r"page.md:\d+.*the cell must stand alone, but needs elsewhere", done.stdout)
    assert re.search(r"page.md:\d+.*imports scipy", done.stdout)
    assert "FIRST" in built.read_text()
    with open(tmp_path / "bandit_lib/__init__.py", "a") as file:
        file.write("EDITION = 'second'\n")
    build(*cells)
    assert "SECOND" in built.read_text()


def test_a_failing_cell_fails_the_build(build):
    done = build("1 / 0")
    assert done.returncode != 0
    assert "ZeroDivisionError" in done.stdout
