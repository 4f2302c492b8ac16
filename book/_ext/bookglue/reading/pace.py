"""Each chapter's reading time, and ``{skippable}``. The method is in docs/reading.md."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from .predictions import Prediction

CHAPTER = re.compile(r"book/\d\d-")
# Seconds for each.
WORD, EQUATION, CODE_LINE, OUTPUT, EXPLORER, PREDICTION = 0.3, 15, 3, 15, 60, 20


class Skippable(SphinxDirective):
    """Marks its section, with those inside it, as one that a first reading can skip."""

    def run(self) -> list[nodes.Node]:
        words = nodes.emphasis(text="A first reading can skip this section.")
        return [nodes.paragraph("", "", words, classes=["pace", "skippable"])]


def seconds(node: nodes.Node, skipping: bool = False) -> float:
    """The time to read part of a page, without exercises, and perhaps without what is skippable."""
    match node:
        case nodes.section() if "exercises" in node["ids"] or (skipping and _skippable(node)):
            return 0
        case Prediction():
            return PREDICTION
        case nodes.math_block():
            return EQUATION
        case nodes.literal_block():
            return CODE_LINE * sum(bool(line.strip()) for line in node.astext().splitlines())
        case nodes.math():
            return 2 * WORD
        case nodes.Text():
            return WORD * len(re.findall(r"\w\S*", node))
        case nodes.container() if "cell" in node:
            code = node.children[0]  # folded code is not a container
            shown = EXPLORER if "@explorer(" in node["cell"]["source"] else OUTPUT
            return shown + (seconds(code) if isinstance(code, nodes.container) else 0)
    return sum(seconds(child, skipping) for child in node.children)


def _skippable(section: nodes.section) -> bool:
    return any(
        "skippable" in part["classes"] for part in section if isinstance(part, nodes.Element)
    )


def announce(app: Sphinx, page: nodes.document) -> None:
    chapter = page.next_node(nodes.section)
    if chapter and CHAPTER.match(app.env.docname):
        whole, least = (round(seconds(chapter, skipping) / 60) for skipping in (False, True))
        words = f"About {whole} minutes without the exercises"
        words += f", or {least} if you skip the marked sections." if least < whole else "."
        chapter.insert(1, nodes.paragraph("", "", nodes.emphasis(text=words), classes=["pace"]))
