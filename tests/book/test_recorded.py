"""A recorded cell shows a real run of its own code, and only a recording runs it."""

import ast
import re
from symtable import symtable

import nbformat
import pytest
from bookglue.cells.recorded import record, recording, replay
from bookglue.paths import BOOK, ROOT
from harness.catalogue import cells
from sphinx.errors import ExtensionError

PAGE = """---
kernelspec: {display_name: Python 3, language: python, name: python3}
---
# A page

```{code-cell} ipython3
:tags: [recorded]
import os
from bandit_lib.charts import Chart, Line
print(6 * int(os.environ["SEVEN"]))
Chart(Line([0, 1], [2, 3]))
```

```{code-cell} ipython3
print("live")
```
"""


def test_a_recording_outlives_any_change_but_one_to_its_own_cells(tmp_path, monkeypatch):
    page = tmp_path / "page.md"
    page.write_text(PAGE)
    monkeypatch.setenv("SEVEN", "7")
    record(page)
    monkeypatch.delenv("SEVEN")
    assert "image/png" not in recording(page).read_text()

    page.write_text(PAGE.replace("live", "edited") + "\nNew words.\n")
    shown = replay(page).cells[1:3]
    assert [cell.execution_count for cell in shown] == [1, 2]
    (printed, chart), (live,) = (cell.outputs for cell in shown)
    assert (printed.text, live.text) == ("42\n", "edited\n")
    assert chart.data["image/png"].startswith("iVBOR")

    for old, new in [("6 *", "8 *"), ("[recorded]", "[recorded, nbval-skip]")]:
        page.write_text(PAGE.replace(old, new))
        with pytest.raises(ExtensionError, match="make model-refresh"):
            replay(page)


def test_the_labs_claims_hold_in_its_recording_and_nbval_compares_them():
    claims = [
        (line.split()[0], cell.metadata.tags)
        for cell in nbformat.read(recording(BOOK / "11-lab.md"), 4).cells
        for output in cell.outputs
        for line in output.get("text", "").splitlines()
        if line.startswith(("True", "False"))
    ]
    assert claims
    assert all(claim == ("True", ["recorded", "remove-cell"]) for claim in claims)


def test_the_lab_trains_with_chapter_10s_loss():
    def loss(page):
        listing = re.search(r"(?s)def trainer_loss.*?(?=```)", (BOOK / page).read_text())[0]
        return ast.unparse(ast.parse(listing.replace("anp.", "torch.")))

    assert loss("11-lab.md") == loss("10-the-loss.md")


def test_the_lab_installs_the_transformers_that_it_was_recorded_with():
    (pin,) = re.findall(r"transformers==\S+", (BOOK / "11-lab.md").read_text())
    assert pin in (ROOT / "tests/model/requirements.txt").read_text().split()


def test_the_labs_explorer_survives_the_recorded_cells_in_one_notebook():
    def bound(cell):
        names = symtable(re.sub(r"(?m)^%.*", "", cell.source), "", "exec").get_symbols()
        return {name.get_name() for name in names if name.is_assigned()}

    code = [cell for cell in cells(BOOK / "11-lab.md") if cell.cell_type == "code"]
    assert "learn" in bound(code[0])
    assert not bound(code[0]) & set().union(*map(bound, code[1:]))
