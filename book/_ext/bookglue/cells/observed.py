"""What each of the book's cells changes without replacing it, as seen while the build runs it."""

import hashlib
import json
from pathlib import Path
from typing import Any

from ..paths import ROOT
from ..runner.names import names, surely_set
from ..runner.observing import stamp

Marks = dict[str, tuple[object, str]]
"""Each name's value, and its stamp."""


def _file(sources: list[str]) -> Path:
    digest = hashlib.sha256(json.dumps([source.strip() for source in sources]).encode())
    return ROOT / "_build" / "observed" / digest.hexdigest()[:20]


def changes(sources: list[str]) -> list[str]:
    """Those of the last of these cells, when they were run in this order."""
    return _file(sources).read_text().split()


def changed(source: str, before: Marks, after: Marks) -> list[str]:
    """The names whose earlier values still matter after the cell, although it touched them."""
    found = []
    for name, (value, mark) in after.items():
        old, old_mark = before.get(name, (before, ""))
        if name in names(source)["sets"]:  # perhaps in a branch that was not taken, or by +=
            kept = old is value and (mark != old_mark or name not in surely_set(source))
        else:
            kept = old is not value or mark != old_mark
        found += [name] * kept
    return found


def watch(shell: Any) -> None:
    """Compare the value of every name before and after each cell that this IPython runs."""
    sources: list[str] = []
    marks: Marks = {}

    def after(result: Any) -> None:
        nonlocal marks
        sources.append(source := result.info.raw_cell)
        before, mentioned = marks, {*marks, *names(source)["sets"]}
        mentioned.update(name for above in sources for name in names(above)["later"])
        marks = {n: (v, stamp(v)) for n, v in shell.user_ns.items() if n in mentioned}
        _file(sources).parent.mkdir(parents=True, exist_ok=True)
        _file(sources).write_text(" ".join(changed(source, before, marks)))

    shell.events.register("post_run_cell", after)
