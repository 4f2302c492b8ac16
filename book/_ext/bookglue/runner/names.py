"""The global names that a cell's code mentions. What it changes is not read here, but observed."""

import ast
import dis
import inspect
import re
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import TypedDict

_RUN_AT_ONCE = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}
_REFLECTS = re.compile(
    r"\b(eval|exec|(f_|__)?globals(__)?|(f_)?locals|modules|(from|import) __main__)\b"
    r"|\b(vars|dir)\(\)|import \*"
)


class Names(TypedDict):
    """Plain data, since the build writes that of the book's cells into the page."""

    reads: list[str]
    """Read before the cell has set them."""
    later: list[str]
    """Used by the cell's functions, whenever those are called."""
    sets: list[str]
    imports: dict[str, str]
    """The statement that gives each name which the cell only imports."""
    changes: list[str]
    """Changed, but not replaced, when the build ran the cell."""
    reflects: bool
    """Whether it can reach names without mentioning them."""


@lru_cache(maxsize=256)
def names(source: str, cautious: bool = False) -> Names:
    """If ``cautious``, any branch or loop may be skipped, and so leave a name as it was."""
    try:
        tree = ast.parse(source)
        codes = [compile(ast.Module([node], []), "cell", "exec") for node in tree.body]
    except SyntaxError, ValueError, RecursionError:  # none of such a cell runs
        tree, codes = ast.parse(""), []
    used: dict[str, set[str]] = {"reads": set(), "later": set(), "sets": set()}
    imports: dict[str, str] = {}
    own: set[str] = set()
    for node, code in zip(tree.body, codes, strict=True):
        lines, made = _imports(node), set[str]()
        for use, name in _uses(code):
            if use != "reads" or name not in own | (set() if cautious else made):
                used[use].add(name)
            if use == "sets":
                made.add(name)
                if imports.pop(name, None) or name not in own:
                    imports |= {name: lines[name]} if name in lines else {}
        if not isinstance(node, ast.FunctionDef) or node.decorator_list:  # it may call a function
            used["reads"] |= used["later"] - own
        if not cautious or _always_sets(node):
            own |= made
    reads, later, sets = map(sorted, used.values())
    reflects = bool(_REFLECTS.search(ast.unparse(tree)))
    return Names(
        reads=reads, later=later, sets=sets, imports=imports, changes=[], reflects=reflects
    )


def surely_set(source: str) -> set[str]:
    """The names that the cell sets outside any branch or loop."""
    plain = [node for node in ast.parse(source).body if _always_sets(node)]
    return set(names(ast.unparse(ast.Module(plain, [])))["sets"])


def _always_sets(node: ast.stmt) -> bool:
    plain = ast.Assign | ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
    return isinstance(node, plain) and ":=" not in ast.unparse(node)


def _imports(node: ast.stmt) -> dict[str, str]:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return {}
    start = f"from {node.module} import" if isinstance(node, ast.ImportFrom) else "import"
    return {a.asname or a.name.partition(".")[0]: f"{start} {ast.unparse(a)}" for a in node.names}


def _uses(code: CodeType, top: bool = True) -> Iterator[tuple[str, str]]:
    """Each use of a global name, in the order of evaluation, which only bytecode has."""
    for step in dis.get_instructions(code):
        action, _, scope = step.opname.partition("_")
        if scope.endswith(("GLOBAL", "GLOBALS")) or scope == "NAME":
            if action in ("LOAD", "DELETE"):
                yield "reads", step.argval
            if action in ("STORE", "DELETE") and (top or scope != "NAME"):
                yield "sets", step.argval
        elif isinstance(inner := step.argval, CodeType):
            waits = inner.co_flags & inspect.CO_NEWLOCALS and inner.co_name not in _RUN_AT_ONCE
            yield from (("later" if waits else use, name) for use, name in _uses(inner, False))
