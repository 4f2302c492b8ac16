"""The executor examples of the library's page, run as a reader would run them."""

import multiprocessing
import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "book" / "library.md"
MAIN = 'if __name__ == "__main__":'


def listing(word: str) -> str:
    """The page's one Python listing that mentions ``word``."""
    blocks = re.findall(r"^```python\n(.*?)^```$", PAGE.read_text(), re.M | re.DOTALL)
    (found,) = [source for source in blocks if word in source]
    return found


def run(source: str, folder: Path) -> list[str]:
    """Run ``source`` as a script, which its workers import again. Return the lines it prints."""
    script = folder / "example.py"
    script.write_text(source)
    done = subprocess.run(
        [sys.executable, script], cwd=folder, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.fixture(scope="module")
def study():
    return listing("ProcessPoolExecutor").partition(MAIN)[0]


@pytest.fixture(scope="module")
def alone(study, tmp_path_factory):
    lines = run(study + "study(None)", tmp_path_factory.mktemp("alone"))
    assert len(set(lines)) == 4
    return lines


def test_a_local_dask_cluster_gives_identical_results(study, alone, tmp_path):
    # Results would also be identical if sweep ignored its executor, so count the cluster's tasks.
    counter = f"""
{MAIN}
    from distributed.cfexecutor import ClientExecutor

    real_map = ClientExecutor.map

    def counting_map(self, function, agents):
        print(len(agents), "tasks")
        return real_map(self, function, agents)

    ClientExecutor.map = counting_map
"""
    assert run(study + counter + listing("client.get_executor()"), tmp_path) == ["4 tasks", *alone]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_process_pool_gives_identical_results(method, alone, tmp_path):
    choice = f"import multiprocessing\n{MAIN} multiprocessing.set_start_method({method!r})\n"
    assert run(choice + listing("ProcessPoolExecutor"), tmp_path) == alone
