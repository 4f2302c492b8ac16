"""``{choices}``: lets a reader of the site commit to a prediction before its answer shows.

Every other builder sees the page as if the directive were not there. See docs/reading.md.
"""

from collections.abc import Iterator
from html import escape
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from ..cells.markup import html

SIGN = '<p class="held-sign">An explorer waits here. Choose or skip to see it.</p>'


class Prediction(nodes.General, nodes.Element):
    """Holds a list item for each choice: its words, then its reply if it is wrong."""


class Choices(SphinxDirective):
    """A list of choices. Each wrong one has its reply in a list beneath it."""

    required_arguments = 1
    has_content = True
    option_spec: ClassVar = {
        "paragraphs": directives.positive_int,
        "hold-explorer": directives.flag,
    }

    def run(self) -> list[nodes.Node]:
        match self.parse_content_to_nodes():
            case [nodes.bullet_list(children=items)] if [
                len(item.children) for item in items
            ].count(1) == 1:
                prediction = Prediction("", *items, name=self.arguments[0], **self.options)
                self.set_source_info(prediction)
                return [prediction]
        problem = "choices must be a list in which exactly one, the right one, has no reply"
        raise ExtensionError(f"{self.get_location()}: {problem}")


def _spoilers(prediction: Prediction) -> Iterator[nodes.Element]:
    """What follows, to the end of the answer and of any warning that is attached to it."""
    left = prediction.get("paragraphs", 1)
    later = prediction.findall(nodes.Element, include_self=False, descend=False, siblings=True)
    for node in later:
        if isinstance(node, nodes.section) or not (left or "warning" in node["classes"]):
            break
        left -= isinstance(node, nodes.paragraph)
        if "explorer" not in node or "hold-explorer" in prediction:
            yield node
    if left:
        where = f"{prediction.source}:{prediction.line}"
        raise ExtensionError(f"{where}: the section ends before this prediction's answer does")


def _markup(prediction: Prediction) -> Iterator[nodes.Node]:
    name = escape(prediction["name"])
    yield html(f'<fieldset class="prediction" name="{name}" aria-label="Your prediction" hidden>')
    for item in prediction.children:
        words, *reply = item.children
        value = escape(" ".join(words.astext().split()))
        yield html(f'<button type="button" class="live-button" value="{value}"')
        yield html(">" if reply else " data-right>")
        yield nodes.inline("", "", *words.children)
        yield html('</button><div class="reply" aria-live="polite"><p hidden>')
        said = [part for block in reply for text in block.findall(nodes.paragraph) for part in text]
        yield nodes.inline("", "", *said or [nodes.Text("Right.")])
        yield html("</p></div>")
    yield html("</fieldset>")


class LeaveOut(SphinxPostTransform):
    """Takes the choices out of everything but the site."""

    def run(self, **kwargs: Any) -> None:
        if self.app.builder.format != "html":
            for prediction in list(self.document.findall(Prediction)):
                prediction.parent.remove(prediction)


def render(app: Sphinx, page: nodes.document, name: str) -> None:
    for prediction in list(page.findall(Prediction)):
        for node in list(_spoilers(prediction)):
            sign = [html(SIGN)] if "explorer" in node else []
            opening = html(f'<div class="held" data-prediction="{escape(prediction["name"])}">')
            node.parent.replace(node, [*sign, opening, node, html("</div>")])
        prediction.parent.replace(prediction, list(_markup(prediction)))
