"""A Sphinx builder that resolves numbers, references and loans without running the chapters.

It writes the bare HTML of each page asked for, with a ``<code-cell>`` for each cell. Its format is
not "html", so nothing that is meant for the site alone takes part, and it needs no Node.
"""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

from jupyter_book.sphinx import build_sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from ..cells.markup import html
from ..cells.program import boxes
from ..paths import ROOT


class Resolver(StandaloneHTMLBuilder):
    name = format = "notebooks"
    search = False

    def init(self) -> None:
        super().init()
        visitors = self.app.registry.translation_handlers
        visitors[self.name] = visitors["html"]

    def write(self, pages: Iterable[str] | None, updated: Sequence[str], method: str = "") -> None:
        self.prepare_writing(set())
        for page in pages or ():
            doctree = self.env.get_and_resolve_doctree(page, self)
            for box in boxes(doctree):
                tags, source = escape(" ".join(box["tags"])), escape(box["cell"]["source"])
                box.parent.replace(box, html(f'<code-cell tags="{tags}">{source}</code-cell>'))
            self.write_doc(page, doctree)

    def handle_page(self, pagename: str, addctx: dict[str, Any], *_: Any, **__: Any) -> None:
        Path(self.outdir, f"{Path(pagename).name}.html").write_text(addctx["body"])

    def finish(self) -> None:
        """There is no index to write, and nothing to copy."""


def _build(pages: Sequence[Path], folder: Path) -> bool:
    return not build_sphinx(
        ROOT,
        folder,
        builder=Resolver.name,
        noconfig=True,
        path_config=ROOT / "_config.yml",
        confoverrides={
            "external_toc_path": (ROOT / "_toc.yml").as_posix(),
            "nb_execution_mode": "off",
            "latex_individualpages": False,
        },
        filenames=[str(page.resolve()) for page in pages],
        really_quiet=True,  # warnings are for the site's build, which sees the outputs too
    )


def resolve(pages: Sequence[Path]) -> list[str]:
    """The HTML of each page. Sphinx reads again only what has changed since the last call."""
    folder = ROOT / "_build" / "notebooks" / "pages"
    files = [folder / f"{page.stem}.html" for page in pages]
    for file in files:
        file.unlink(missing_ok=True)
    if not _build(pages, folder):
        raise SystemExit("Sphinx could not read the book: its reason is above.")
    for page, file in zip(pages, files, strict=True):
        if not file.exists():
            raise SystemExit(f"{page} is not a page of the book. List it in _toc.yml.")
    return [file.read_text() for file in files]
