"""Gathers the licence notices of what the site redistributes into one file."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from sphinx.errors import ExtensionError

from ..paths import LIBRARY, WEB
from ..python import runtime

FILE = "third-party-licences.txt"
HEAD = "This site redistributes the software, fonts and data below, each under its own licence.\n"
# The Python packages whose scripts, styles or images Sphinx copies into the site.
THEME = [
    "sphinx", "pydata-sphinx-theme", "sphinx-book-theme", "myst-nb", "pygments",
    "sphinx-copybutton", "sphinx-design", "sphinx-exercise", "sphinx-proof", "sphinx-thebe",
    "sphinx-togglebutton",
]  # fmt: skip
# The notices of what reaches us inside another package, or in a package that has none.
KEPT = Path(__file__).with_name("notices")
NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)

Notice = tuple[str, list[Path]]


def _python(package: Distribution) -> Notice:
    files = [file for file in package.files or () if ".dist-info" in file.parts[0]]
    found = [Path(file.locate()) for file in files if NOTICE.search(str(file))]
    return f"{package.name} {package.version}", found


def _npm(folders: Iterable[Path]) -> Iterator[Notice]:
    """These packages and all that they depend on, since some come with others built in."""
    queue = [folder for folder in folders if folder.name != "pyodide"]  # its notice is kept
    for folder in queue:
        package = json.loads((folder / "package.json").read_text())
        files = filter(Path.is_file, [*folder.iterdir(), *folder.glob("LICENSE/*")])
        found = [file for file in files if NOTICE.match(file.name)]
        yield f"{package['name']} {package['version']}", found
        for name in package.get("dependencies", ()):
            places = (above / "node_modules" / name for above in (folder, *folder.parents))
            if (place := next(filter(Path.exists, places))) not in queue:
                queue.append(place)


def _notices(npm: Iterable[Path]) -> Iterator[Notice]:
    yield from ((file.stem, [file]) for file in KEPT.iterdir())
    yield "mathjax", [WEB / "node_modules/mathjax/LICENSE"]  # only its style sheet is served
    yield "Handwritten digits, and DistilGPT2", list((LIBRARY / "datasets").glob("*.txt"))
    yield from map(_python, distributions(path=[str(runtime.gather() / runtime.SITE_PACKAGES)]))
    yield from map(_python, map(distribution, THEME))
    yield from _npm(npm)


def write(site: Path, npm: Iterable[Path]) -> None:
    """Write the file, given the folders of the npm packages that the site uses."""
    parts = [HEAD]
    for name, files in sorted(_notices(npm), key=lambda notice: notice[0].lower()):
        if not files:
            raise ExtensionError(f"{name} has no licence file. Put its notice in {KEPT}.")
        parts.append(f"{'=' * 79}\n{name}\n{'=' * 79}\n")
        parts.extend(file.read_text() for file in sorted(files))
    (site / FILE).write_text("\n".join(parts), "utf-8-sig")  # the mark tells a browser the encoding
