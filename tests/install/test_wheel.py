"""What the site offers for download, run in a clean environment outside the checkout."""

import os
import re
import shutil
import subprocess
import venv
import zipfile

import nbformat
import pytest
from bookglue.paths import LIBRARY, ROOT
from bookglue.serve import SITE
from bookglue.site.assets import VERSION, WHEEL

DOWNLOADS = SITE / "downloads"
CHAPTER = DOWNLOADS / "04-baseline.ipynb"
EXAMPLE, PRINTED = re.search(
    r"```python\n(.*?)```\s+```text\n(.*?)```", (ROOT / "README.md").read_text(), re.S
).groups()


@pytest.fixture
def python(tmp_path):
    """Runs a new environment's Python, in a folder whose name has a space."""
    folder = tmp_path / "my work"
    venv.create(folder, with_pip=True)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env["PIP_NO_COMPILE"] = "0"  # pip's way of saying that it is on

    def run(*arguments):
        command = [folder / "bin" / "python", *arguments]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def namesake(folder, version, summary):
    """A wheel of an empty package that is also called bandit_lib."""
    file, info = (
        folder / f"bandit_lib-{version}-py3-none-any.whl",
        f"bandit_lib-{version}.dist-info",
    )
    about = f"Metadata-Version: 2.1\nName: bandit_lib\nVersion: {version}\nSummary: {summary}\n"
    with zipfile.ZipFile(file, "w") as wheel:
        wheel.writestr("bandit_lib/__init__.py", "")
        wheel.writestr(f"{info}/METADATA", about)
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
    return file


def test_the_wheel_holds_this_library_typed_and_nothing_else():
    with zipfile.ZipFile(DOWNLOADS / WHEEL) as wheel:
        held = {name: wheel.read(name) for name in wheel.namelist() if ".dist-info/" not in name}
    files = [file for file in LIBRARY.rglob("*.*") if file.suffix != ".pyc"]
    assert LIBRARY / "py.typed" in files
    assert held == {file.relative_to(ROOT).as_posix(): file.read_bytes() for file in files}


def test_the_citation_names_this_edition():
    cited = (ROOT / "CITATION.cff").read_text()
    assert re.findall(r"^ *(?:version|edition): (.*)", cited, re.M) == [VERSION] * 2


def test_the_wheel_and_a_downloaded_chapter_each_run_by_themselves(python, tmp_path):
    python("-m", "pip", "install", DOWNLOADS / WHEEL)
    installed = set(re.findall(r"^[\w-]+", python("-m", "pip", "freeze"), re.M))
    assert installed == {"bandit_lib", "numpy", "tqdm"}
    assert python("-c", EXAMPLE) == PRINTED

    python("-m", "pip", "install", "nbval", "ipywidgets==7.7.1")  # the other tests use 8
    first = tmp_path / "first.py"
    first.write_text(nbformat.read(CHAPTER, 4).cells[0].source + "\n" + EXAMPLE)
    for version, summary in [("0.1.0", "Gradient Bandits"), ("9.0", "Somebody else's")]:
        python("-m", "pip", "install", namesake(tmp_path, version, summary))
        assert re.fullmatch("Installed.*\n" + re.escape(PRINTED), python(first))
    assert "ipywidgets==7.7.1" in python("-m", "pip", "freeze")

    python("-m", "pip", "uninstall", "--yes", "pip")  # so the first cell must now do nothing
    notebook = shutil.copy(CHAPTER, tmp_path)
    assert " passed" in python("-m", "pytest", "--nbval", "--nbval-current-env", notebook)
    widget_tests = shutil.copy(ROOT / "tests/library/test_widgets.py", tmp_path)
    assert " passed" in python("-m", "pytest", widget_tests)
