"""``{translation} page language digest``: ties a page to one state of its original's prose."""

import hashlib
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from ..cells.program import boxes
from . import borrowing

CELL = re.compile(r"^```\{code-cell\}.*?^```$", re.MULTILINE | re.DOTALL)
BEHIND = {
    "en": "The English page has changed since it was translated, so this one may be behind.",
    "zh-Hans": "英文版在翻译之后有过改动，本页可能尚未同步；如有出入，请以英文版为准。",
}
logger = logging.getLogger(__name__)


def prose_digest(source: str) -> str:
    """Changes with a page's words, but not with its cells or with where its lines break."""
    return hashlib.sha256(" ".join(CELL.sub("", source).split()).encode()).hexdigest()[:12]


class Original(borrowing.Loan):
    """Tells the reader if the original has moved on. That never stops the build."""

    def settle(self, app: Sphinx) -> nodes.Node:
        file = Path(app.env.doc2path(borrowing.page(app.env, self["name"])))
        if (now := prose_digest(file.read_text())) == self["digest"]:
            return nodes.comment()
        logger.info(
            f"{file.name} has changed. Update its translation, and there write {now} as the digest"
        )
        return nodes.paragraph("", "", nodes.emphasis(text=self["notice"]))


class Translation(SphinxDirective):
    """Its content says where the translation came from."""

    required_arguments = 3
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        name, language, digest = self.arguments
        self.env.metadata[self.env.docname].update(translated=language, original=name)
        notice = BEHIND.get(language, BEHIND["en"])
        original = Original.at(self, name=name, digest=digest, notice=notice)
        return [*self.parse_content_to_nodes(), original]


def mark_language(app: Sphinx, page: nodes.document, name: str) -> None:
    """Docutils writes such a class as a ``lang`` attribute. The cells stay in English."""
    if language := app.env.metadata[name].get("translated"):
        next(page.findall(nodes.section))["classes"].append(f"language-{language}")
        for box in boxes(page):
            box["classes"].append("language-en")


def lead_on(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """A translation's Previous and Next are those of its original."""
    if name := app.env.metadata.get(page, {}).get("original"):
        _, *ways = app.env.collect_relations()[borrowing.page(app.env, name)]
        for key, other in zip(("prev", "next"), ways, strict=True):
            context[key] = other and {
                "link": app.builder.get_relative_uri(page, other),
                "title": app.env.titles[other].astext(),
            }
