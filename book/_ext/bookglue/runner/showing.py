"""What a cell shows, as the plain data of the browser's ``Output``."""

import io
import linecache
import sys
import traceback
import unicodedata
from collections.abc import Callable
from types import ModuleType
from typing import Any, Self

from bandit_lib._support import progress
from bandit_lib.charts import Figure
from bandit_lib.charts.summary import describe
from bandit_lib.explorers import Explorer

MOST_TEXT = 10_000
"""Characters that one cell may print, so that a loop of prints cannot fill the memory."""

INSTEAD = """This page has NumPy, bandit_lib, autograd and Python's standard library.
It needs no import for display(). To draw, in place of matplotlib, end a cell with a chart:
    from bandit_lib.charts import Chart, Line
    Chart(Line([0, 1, 2], [0, 1, 4]), x="x", y="y")
For any other package, download this page as a notebook."""

Output = dict[str, Any]


class Shown(io.TextIOBase):
    """Within ``with``, gathers one cell's outputs, each fixed at the moment that it is shown."""

    def __init__(
        self, file: str, main: ModuleType, tell: Callable[..., object], draw: bool = True
    ) -> None:
        self.file, self._main, self._tell, self._draw = file, main, tell, draw
        self.outputs: list[Output] = []
        self.explorers: dict[str, Explorer] = {}
        self.verdicts: list[Any] = []
        self.failed = False
        self._room = MOST_TEXT

    def __enter__(self) -> Self:
        self._before = sys.stdout, sys.stderr, sys.modules["__main__"]
        sys.stdout, sys.stderr, sys.modules["__main__"] = self, self, self._main
        _open.append(self)
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> bool:  # type: ignore[override]
        sys.stdout, sys.stderr, sys.modules["__main__"] = self._before
        _open.pop()
        if isinstance(error, MemoryError):
            vars(self._main).clear()  # makes room for saying so
            return False
        if self.file.startswith("<cell answer:"):  # its verdicts come first, and once
            rest = [shown for shown in self.outputs if shown["kind"] != "verdict"]
            for shown in (shown for shown in rest if shown["kind"] == "text"):
                for verdict in self.verdicts:
                    shown["text"] = shown["text"].replace(f"{verdict.message}\n", "", 1)
            self.outputs = [
                *map(_verdict, self.verdicts),
                *(s for s in rest if s.get("text") != ""),
            ]
        if error:
            self._error(error, self.file)
        return True

    def write(self, text: str) -> int:
        if _open and _open[-1] is not self:  # through a stream that an earlier cell kept
            return _open[-1].write(text)
        if text and self._room >= 0:
            if not self.outputs or self.outputs[-1]["kind"] != "text":
                self.outputs.append({"kind": "text", "text": ""})
            self.outputs[-1]["text"] += _cut(text, self._room)
            self._tell(printed=_cut(text, self._room))
            self._room -= len(text)
        return len(text)

    def display(self, value: object) -> None:
        if isinstance(value, Explorer):
            self.explorers[value.name] = value
        if self._draw and isinstance(value, Figure | Explorer):
            self.outputs.append(output(value))
        elif self.is_verdict(value):
            self.outputs.append(_verdict(value))
        elif self._draw:
            self.write(f"{value!r}\n")

    def is_verdict(self, value: object) -> bool:
        return any(value is verdict for verdict in self.verdicts)

    def borrowed(self, names: list[str]) -> None:
        """Point out the names that an answer uses without setting them."""
        if names:
            text = f"Not set in your answer, so taken from a cell above: {', '.join(names)}."
            passed = not self.failed and all(verdict.passed for verdict in self.verdicts)
            self.outputs.insert(len(self.outputs) * passed, {"kind": "note", "text": text})

    def _error(self, error: BaseException, file: str) -> None:
        """The error, with the lines of cells that led to it."""
        self.failed = True
        lines = []
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename.startswith("<cell "):
                where = "" if frame.filename == file else " of an earlier cell"
                lines.append(f"Line {frame.lineno}{where}: {frame.line}\n")
        message = f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, SyntaxError) and error.filename == file:
            line = linecache.getline(file, error.lineno or 0)
            lines, message = [f"Line {error.lineno}: {line.strip()}\n"], _syntax(error, line)
        elif isinstance(error, NameError | AttributeError):  # Python suggests a near name
            message = list(traceback.TracebackException.from_exception(error).format())[-1]
        elif isinstance(error, ModuleNotFoundError) and sys.platform == "emscripten":
            message = f"There is no package {error.name} here. {INSTEAD}"
        self.outputs.append({"kind": "error", "text": _cut("".join(lines[-3:]) + message)})


_open: list[Shown] = []


def display(*values: object) -> None:
    """Show each value, as Jupyter's function of this name does."""
    for value in values:
        _open[-1].display(value)


def _hear(verdict: object) -> None:
    if _open and len(_open[-1].verdicts) < 20:
        _open[-1].verdicts.append(verdict)


progress.verdict_listener = _hear


def output(value: Figure | Explorer) -> Output:
    if isinstance(value, Explorer):
        return output(value()) | {"kind": "explorer", "explorer": value.spec()}
    spec = value.spec()
    return {"kind": "figure", "figure": spec | {"description": describe(spec)}}


def frame(explorer: Explorer, settings: dict[str, Any], draft: bool = False) -> Output:
    """An explorer's figure, at settings that came as JSON, which writes 1.0 as 1."""
    values = dict(explorer.draft) if draft else {}
    for name, given in settings.items():
        control = explorer.controls[name]
        typed = map(float, given) if control.kind == "rewards" else given
        values.setdefault(name, type(control.value)(typed))
    return output(explorer(**values))


def _verdict(feedback: Any) -> Output:
    return {"kind": "verdict", "passed": bool(feedback.passed), "text": feedback.message}


def _syntax(error: SyntaxError, line: str) -> str:
    if line.lstrip().startswith(("%", "!", "pip ")):
        advice = f"\n{INSTEAD}" if "pip" in line or "matplotlib" in line else ""
        return f"That is a command for Jupyter or a shell, and not Python: delete it.{advice}"
    message = f"{type(error).__name__}: {error.msg}"
    if "non-printable character U+" in error.msg:
        name = unicodedata.name(chr(int(error.msg.rpartition("+")[2], 16)), "control character")
        message += f"\nIt is a {name.lower()}, shown as a red dot. Type a space in its place."
    return message


def _cut(text: str, room: int = MOST_TEXT) -> str:
    return text if len(text) <= room else f"{text[:room]}\n[Cut after {MOST_TEXT:,} characters.]"
