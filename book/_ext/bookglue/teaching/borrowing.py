"""Lets a page use what another page defines, although Sphinx may read the two in either order.

The page leaves a ``Loan`` in its text, which is settled when the page is written. Such a page is
written on every build, so it cannot fall behind the chapters.
"""

from difflib import get_close_matches
from typing import Any, Self

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole, SphinxDirective

logger = logging.getLogger(__name__)


class Loan(nodes.Inline, nodes.Element):
    """Stands in for something from another page."""

    def settle(self, app: Sphinx) -> nodes.Node:
        """The node that takes its place. A ``ValueError`` is reported, and fails the build."""
        raise ValueError(self["why"])

    @classmethod
    def at(cls, place: SphinxDirective | ReferenceRole, *content: nodes.Node, **facts: Any) -> Self:
        loan = cls("", *content, page=place.env.docname, **facts)
        place.set_source_info(loan)
        return loan


def mistake(directive: SphinxDirective, why: str, line: int | None = None) -> Loan:
    """Reported on every build, where a warning at reading would be given only by the first."""
    loan = Loan.at(directive, why=why)
    loan.line = line or loan.line
    return loan


def directive(kind: type[Loan], *names: str) -> type[SphinxDirective]:
    """A directive that leaves such a loan, with its arguments under these names."""

    class Borrows(SphinxDirective):
        required_arguments = len(names)

        def run(self) -> list[nodes.Node]:
            return [kind.at(self, **dict(zip(names, self.arguments, strict=True)))]

    return Borrows


class Role(ReferenceRole):
    """Leaves such a loan, with a ``target`` and any ``text`` of its own."""

    def __init__(self, kind: type[Loan]) -> None:
        self.kind = kind

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        text = self.title if self.has_explicit_title else ""
        return [self.kind.at(self, target=self.target, text=text)], []


def choose(kind: str, name: str, known: dict[str, Any]) -> Any:
    """``known[name]``, or an error that offers the nearest name."""
    if name not in known:
        hint = "".join(f"; did you mean {near}?" for near in get_close_matches(name, known, 1))
        raise ValueError(f"there is no {kind} named {name}{hint}")
    return known[name]


def page(env: BuildEnvironment, name: str) -> str:
    """Sphinx's name for the page ``book/name.md``."""
    return choose("page", name, {found.rpartition("/")[2]: found for found in env.found_docs})


def explorer(env: BuildEnvironment, name: str) -> tuple[str, str, dict[str, Any]]:
    """The page that holds an explorer, the id of its box, and its name and controls."""
    known = {
        spec["name"]: (page, anchor, spec)
        for page, facts in env.metadata.items()
        for anchor, spec in facts.get("explorers", [])
    }
    return choose("explorer", name, known)


def record_loans(app: Sphinx, doctree: nodes.document) -> None:
    facts = app.env.metadata[app.env.docname]  # forgotten when the page is reread or dropped
    boxes = [box for box in doctree.findall(nodes.container) if "explorer" in box]
    facts["explorers"] = [(box["ids"][0], box["explorer"]) for box in boxes]
    facts["borrows"] = doctree.next_node(Loan) is not None


def borrowers(app: Sphinx, env: BuildEnvironment) -> list[str]:
    return [page for page, facts in env.metadata.items() if facts.get("borrows")]


class Settle(SphinxPostTransform):
    """Replaces every loan, and warns of each that cannot be settled."""

    def run(self, **kwargs: Any) -> None:
        self._settle(self.document)

    def _settle(self, parent: nodes.Element) -> None:
        """In the page's order, but a loan's content before the loan."""
        for node in list(parent.children):
            if isinstance(node, nodes.Element):
                self._settle(node)
            if isinstance(node, Loan):
                try:
                    parent.replace(node, node.settle(self.app))
                except ValueError as error:
                    logger.warning("%s", error, location=node)
                    parent.replace(node, nodes.inline(text="??"))
