"""Makes book/slides.md a reveal.js deck, with a slide for each heading. See docs/slides.md."""

import re
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from ..cells.markup import html
from ..cells.program import boxes
from . import borrowing

DECK = "book/slides"
EVERY = "all"  # in place of a plan's name, it brings back the hidden slides
CONTINUATION = re.compile(r"\\\\\s*&\s*\\q?quad")  # where a chapter breaks a line to suit a phone


def headings(env: BuildEnvironment) -> dict[str, str]:
    """The heading of each slide, hidden or not, by the slide's name."""
    return env.metadata.get(DECK, {}).get("slides", {})


def decks(env: BuildEnvironment) -> dict[str, list[str]]:
    """The slides of the whole deck, which has no name, and of each plan's.

    A plan leaves out the slides that only other plans name, so an added slide is in every deck.
    """
    whole = [name for name in headings(env) if name not in env.metadata[DECK]["hidden"]]
    plans = {
        plan: names
        for facts in env.metadata.values()
        for plan, names in facts.get("plans", {}).items()
    }
    planned = {name for names in plans.values() for name in names}
    return {"": whole, EVERY: list(headings(env))} | {
        plan: [name for name in whole if name in names or name not in planned]
        for plan, names in plans.items()
    }


def link(app: Sphinx, page: str, text: str, ending: str) -> nodes.Node:
    """A link from a page to the deck's address with an ending. On paper it is plain text."""
    if app.builder.format != "html":
        return nodes.Text(text)
    address = app.builder.get_relative_uri(page, DECK) + ending
    return nodes.reference("", text, refuri=address, internal=True)


class Equation(borrowing.Loan):
    """A chapter's labelled equation, unnumbered, with its broken lines joined on a slide."""

    def settle(self, app: Sphinx) -> nodes.Node:
        label = self["label"]
        page, _ = borrowing.choose("equation", label, app.env.domaindata["math"]["objects"])
        blocks = app.env.get_doctree(page).findall(nodes.math_block)
        latex = next(block for block in blocks if block.get("label") == label).astext()
        latex = CONTINUATION.sub("", latex) if self["page"] == DECK else latex
        return nodes.math_block("", latex, nowrap=False, number=None)


class Explorer(borrowing.Loan):
    """``{explorer} name``: a chapter's explorer, whole."""

    def settle(self, app: Sphinx) -> nodes.Node:
        page, anchor, _ = borrowing.explorer(app.env, self["name"])
        [box] = (box for box in boxes(app.env.get_doctree(page)) if anchor in box["ids"])
        return box.deepcopy()


class Cell(borrowing.Loan):
    """``{cell} page tag``: the cell of another page that has a given tag, with its outputs."""

    def settle(self, app: Sphinx) -> nodes.Node:
        page = app.env.get_doctree(borrowing.page(app.env, self["name"]))
        tagged = {tag: box for box in boxes(page) for tag in box["tags"]}
        return borrowing.choose(f"tag in {self['name']}", self["tag"], tagged).deepcopy()


class SlideLink(borrowing.Loan):
    """A link to a slide, which shows the slide's number unless it has words of its own."""

    def settle(self, app: Sphinx) -> nodes.Node:
        name, whole = self["target"], decks(app.env)[""]
        heading = borrowing.choose("slide", name, headings(app.env))
        if name not in whole:
            return nodes.Text(self["text"] or f"“{heading}” [hidden]")
        return link(app, self["page"], self["text"] or str(whole.index(name) + 1), f"#{name}")


class EquationDirective(SphinxDirective):
    """``{equation} label``. Its content is the reason, and ``:step:`` holds both back."""

    required_arguments = 1
    has_content = True
    option_spec: ClassVar = {"step": directives.flag}

    def run(self) -> list[nodes.Node]:
        loan = Equation.at(self, label=self.arguments[0])
        box = nodes.container("", loan, classes=["slide-equation"], is_div=True)
        if self.content:
            box += nodes.container(
                "", *self.parse_content_to_nodes(), classes=["reason"], is_div=True
            )
        if "step" in self.options:
            box["classes"].append("fragment")
        return [box]


class NotesDirective(SphinxDirective):
    """``{notes}``: what only the speaker sees."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        notes = nodes.container("", *self.parse_content_to_nodes())
        if notes.next_node(nodes.math) or notes.next_node(nodes.math_block):
            return [borrowing.mistake(self, "the speaker view cannot show maths: use plain text")]
        return [html('<aside class="notes">'), notes, html("</aside>")]


class HideDirective(SphinxDirective):
    """``{hide}``: takes the slide that it stands on out of the deck and the plans."""

    def run(self) -> list[nodes.Node]:
        if self.env.docname != DECK:
            return [borrowing.mistake(self, f"only a slide in {DECK}.md can be hidden")]
        return [nodes.comment(hides=True)]


def record_slides(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname == DECK:
        slides = {slide["ids"][0]: slide for slide in doctree.findall(nodes.section)}
        facts = app.env.metadata[DECK]
        facts["slides"] = {name: slide[0].astext() for name, slide in slides.items()}
        marks = [mark for mark in doctree.findall(nodes.comment) if mark.get("hides")]
        facts["hidden"] = [name for mark in marks for name in mark.parent["ids"]]
        facts["borrows"] = True  # from the plans


class LeaveOut(SphinxPostTransform):
    """Takes the deck and translations out of the PDF, which joins every page into one document."""

    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        out = {DECK, *(name for name, facts in self.env.metadata.items() if "translated" in facts)}
        for page in list(self.document.findall(addnodes.start_of_file)):
            if page["docname"] in out:
                page.parent.remove(page)
        for link in list(self.document.findall(addnodes.pending_xref)):
            if link["reftarget"] in out:
                link.replace_self(nodes.Text(f"{link.astext()} (on the book’s site)"))


def flatten(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Sphinx nests sections under the title, and reveal.js wants them side by side."""
    if page == DECK:
        next(doctree.findall(nodes.section))["classes"].append("title-slide")
        for slide in list(doctree.findall(nodes.section)):
            slide.parent.remove(slide)
            doctree.append(slide)


def choose_template(
    app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any
) -> str | None:
    if page != DECK:
        return None
    context["decks"] = decks(app.env)
    return "slides.html"
