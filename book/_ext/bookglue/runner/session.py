"""Carries out a cell's plan in one namespace, going on from the last plan where the two agree."""

import ast
import linecache
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from .observing import Outside, generators, stamp
from .planning import Cell, Plan, in_order, plans, program, published, reach
from .showing import Output, Shown, display, frame


@dataclass
class Run:
    """One running of a cell."""

    source: str
    shown: Shown
    stamp: str = ""
    """Of what an unknown cell left behind. If it differs next time, so may every later output."""


class Session:
    """The cells of one page. As in Jupyter, one that fails stops there, and the next still runs."""

    def __init__(self, tell: Callable[..., object] = dict, files: Path | None = None) -> None:
        self._tell = tell  # hears which cell has started, and what is printed
        self._files = files  # see Outside
        self._outside: Outside | None = None
        self._wild: set[str] = set()
        self._undo: dict[str, Any] | None = None  # the names before the last run, if that is all
        self._spent = False
        self._names: dict[str, Any] = {}
        self._start_over()

    def run(self, page: list[Cell], target: str, again: bool = True) -> Run:
        """Run the target after what it needs. Unless ``again``, only its explorers are wanted."""
        cells = program(page, next(cell["solution"] for cell in page if cell["id"] == target))
        cells = cells[: [cell["id"] for cell in cells].index(target) + 1]
        if self._spent and (again or list(self.runs)[-1] != target):
            self._start_over()
        while not self._follow(cells, plans(cells, self._wild), again):
            pass
        return self.runs[target]

    def frame(self, run: Run, name: str, settings: dict[str, Any], draft: bool) -> list[Output]:
        """A frame of an explorer that the last run showed, and anything printed on the way."""
        if name not in run.shown.explorers:
            return run.shown.outputs
        if run.stamp:  # a reader's explorer may change anything as it draws
            self._spent, self._undo = True, None
        with Shown(run.shown.file, self._main, self._tell) as shown:
            shown.outputs.append(frame(run.shown.explorers[name], settings, draft))
        return shown.outputs

    def unaffected(self, page: list[Cell]) -> list[str]:
        """The cells whose published output is now seen to hold, whatever was edited above them."""
        found = []
        for solution in (False, True):
            cells = program(page, solution)
            for cell, plan in zip(cells, plans(cells, self._wild), strict=True):
                run = self.runs.get(cell["id"])
                if not plan.known and (not run or run.shown.failed or run.source != cell["source"]):
                    break
                if plan.known and cell["solution"] == solution:
                    found.append(cell["id"])
        return found

    def make_way(self) -> None:
        """Leave nothing of this session that another could notice."""
        if self._spent or any(run.source in self._wild for run in self.runs.values()):
            self._start_over()

    def _start_over(self) -> None:
        self._names.clear()  # frees its arrays now, and not at the next collection
        self.runs: dict[str, Run] = {}
        self._main = ModuleType("__main__")
        self._names = vars(self._main)
        self._names["display"] = display
        self._imported: set[tuple[str, str]] = set()
        self._undo = None
        self._spent = False
        if self._outside:
            self._outside.put_back()

    def _follow(self, cells: list[Cell], planned: list[Plan], again: bool) -> bool:
        """Take the steps that remain. False if what has run turns out not to fit the plan."""
        above = {(cell["id"], cell["source"]) for cell in (cells[:-1] if again else cells)}
        ran = [(id, run.source) for id, run in self.runs.items()]
        if self._undo is not None and ran[-1] not in above:
            self._names.clear()
            self._names.update(self._undo)
            self._undo = None
            del self.runs[ran.pop()[0]]
        ids = [cell["id"] for cell in cells]
        begun = {*self.runs, *(id for id, _ in self._imported)}
        fits = above.issuperset(ran) and begun.issubset(ids)
        last = max(map(ids.index, begun), default=-1) if fits else len(cells)
        for place, line in in_order(planned[-1]):
            cell = cells[place]
            if fits and (cell["id"] in self.runs or (cell["id"], line) in self._imported):
                continue
            if not (fits and (self._import(cell, line, place < last) if line else place > last)):
                self._start_over()
                return False
            if not line and planned[place].known:
                self._undo = None if cell["names"]["changes"] else dict(self._names)
                self._run(cell, draw=again and cell is cells[-1])
            elif not line and self._observe(cell, cells[:place]) and cell is not cells[-1]:
                return False
        return True

    def _import(self, cell: Cell, line: str, late: bool) -> bool:
        """False if it comes too late: if a name that it gives already means something else."""
        given: dict[str, Any] = {}
        exec(line, {}, given)
        if late and any(self._names.get(name, it) is not it for name, it in given.items()):
            return False
        self._names.update(given)
        self._imported.add((cell["id"], line))
        self._undo = None
        if self._outside:
            self._outside.watch()
        return True

    def _run(self, cell: Cell, draw: bool) -> Run:
        self._tell(cell=cell["id"])
        file, source = f"<cell {cell['id']}>", cell["source"]
        linecache.cache[file] = (0, None, source.splitlines(keepends=True), file)
        with Shown(file, self._main, self._tell, draw) as shown:
            tree = ast.parse(source, file)
            compile(tree, file, "exec")  # finds every syntax error before anything runs
            for node in tree.body:
                if not isinstance(node, ast.Expr):
                    exec(compile(ast.Module([node], []), file, "exec"), self._names)
                else:
                    value = eval(compile(ast.Expression(node.value), file, "eval"), self._names)
                    if shown.is_verdict(value) or (value is not None and node is tree.body[-1]):
                        shown.display(value)
                if self._outside:
                    self._outside.watch()
        self.runs[cell["id"]] = Run(source, shown)
        return self.runs[cell["id"]]

    def _observe(self, cell: Cell, above: list[Cell]) -> bool:
        """Run an unknown cell. True if it is only now found to reach outside the namespace."""
        self._outside = self._outside or Outside(self._files)
        self._outside.watch()
        before, own = dict(self._names), reach(cell)
        used = {*own["reads"], *own["later"]}
        for other in above:
            used.update(reach(other)["later"] if other["id"] in self.runs else ())
        loose = own["reflects"] or any(other["source"] in self._wild for other in above)
        held = {n: value for n, value in before.items() if n[:2] != "__" and (n in used or loose)}
        was, seeds = stamp(held), generators()

        run = self._run(cell, draw=True)
        altered, drew = stamp(held) != was, sorted(generators() - seeds)
        new = {n: v for n, v in self._names.items() if n[:2] != "__" and before.get(n) is not v}
        run.stamp = stamp([new, altered and held, drew])
        wild = own["reflects"] or self._outside.changed()
        self._undo = None if wild or altered or drew else before
        if cell["id"].startswith("answer:"):
            lent = {*own["reads"], *own["later"]}.intersection(held) - {*own["sets"], "display"}
            run.shown.borrowed([n for n in sorted(lent) if not isinstance(held[n], ModuleType)])
        if not wild or cell["source"] in self._wild:
            return False
        self._wild.add(cell["source"])
        return True


def alone(source: str) -> Shown:
    """Run one of the book's cells that needs no other. Its explorers are defined, but not drawn."""
    return Session().run([published("", source)], "", again=False).shown
