"""Imports point downwards, and the browser's copy of the library needs NumPy only."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import bandit_lib

ROOT = Path(bandit_lib.__file__).parent
LAYERS = [
    ["_support"],
    ["policy", "exact", "groups", "datasets"],
    ["bandits", "baselines", "gradient", "rivals", "one_run"],
    ["results", "simulation", "experiments"],
    ["charts"],
    ["explorers", "exercises"],
]
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names}
MODULES = sorted(str(p.relative_to(ROOT)) for p in ROOT.rglob("*.py") if p != ROOT / "__init__.py")


def imported(path):
    """The full dotted name of everything that a module imports, inside functions too."""
    package = ".".join(["bandit_lib", *path.parent.parts])
    for node in ast.walk(ast.parse((ROOT / path).read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{source}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("module", MODULES)
def test_imports_point_downwards(module):
    height = HEIGHT[Path(module).with_suffix("").parts[0]]
    for name in imported(Path(module)):
        if name.startswith("bandit_lib."):
            # A name taken from the package itself may come from any numerical layer.
            assert HEIGHT.get(name.split(".")[1], HEIGHT["simulation"]) <= height, name


def test_describing_an_explorer_needs_numpy_only():
    script = """
import sys
import numpy.random
before = set(sys.modules)
from bandit_lib import *
from bandit_lib.charts import *
from bandit_lib.explorers import *

@explorer(seed=Seed())
def curve(seed):
    result = simulate(GradientBandit(), GaussianBandit.testbed(), 3, 3, seed)
    return Chart(Mean(result.steps, result.rewards))

curve.spec(), repr(curve())
loaded = {name.split(".")[0] for name in set(sys.modules) - before if name[0] != "_"}
print(*loaded - sys.stdlib_module_names)
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT.parent, text=True)
    assert set(output.split()) - {"numpy"} == {"bandit_lib"}
