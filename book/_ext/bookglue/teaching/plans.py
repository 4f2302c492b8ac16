"""``{plan} name``: a lesson's timetable, worked out from the slides that are not hidden.

Each line gives minutes, a slide and what happens. A blank line starts a new row.
"""

import re
from itertools import groupby

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from . import borrowing, slides

LINE = re.compile(r"(\d+)\s+(\S+)\s*(.*)")
NO_SLIDE = "-"


class Step(borrowing.Loan):
    """One line of a plan. It holds the words, and is checked apart so that it has its own line."""

    def settle(self, app: Sphinx) -> nodes.Node:
        if self["slide"] != NO_SLIDE:
            borrowing.choose("slide", self["slide"], slides.headings(app.env))
        return nodes.inline("", "", *self.children)


class Plan(borrowing.Loan):
    """The table, with a link to the plan's own deck above it."""

    def settle(self, app: Sphinx) -> nodes.Node:
        name, page = self["name"], self["page"]
        deck = slides.decks(app.env)[name]
        steps = [
            (step, words)
            for step, words in zip(self["steps"], self.children, strict=True)
            if step["slide"] in (NO_SLIDE, *deck)
        ]
        clock, body = 0, nodes.tbody()
        for _, found in groupby(steps, lambda pair: pair[0]["row"]):
            row = list(found)
            minutes = sum(step["minutes"] for step, _ in row)
            numbers = [deck.index(step["slide"]) + 1 for step, _ in row if step["slide"] in deck]
            links = [
                slides.link(app, page, part, f"?plan={name}#{deck[int(part) - 1]}")
                if part.isdigit()
                else nodes.Text(part)
                for part in re.findall(r"\d+|\D+", _ranges(numbers))
            ]
            said = [node for _, words in row for node in (words, nodes.Text(" "))]
            body += _row(str(clock), str(minutes), links, said)
            clock += minutes
        body += _row(str(clock), "", "", "End.")
        head = nodes.thead("", _row("From", "Minutes", "Slides", "What happens"))
        columns = nodes.tgroup("", *(nodes.colspec(colwidth=25) for _ in range(4)), cols=4)
        columns += [head, body]

        lead = nodes.paragraph("", "", slides.link(app, page, "This plan’s deck", f"?plan={name}"))
        lead += nodes.Text(f" has {len(deck)} slides, numbered as below.")
        table = nodes.table("", columns, classes=["colwidths-auto"])
        return nodes.container("", lead, table, classes=["plan"], is_div=True)


def _ranges(numbers: list[int]) -> str:
    """``[3, 4, 5, 8]`` is ``3–5, 8``."""
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _row(*cells: str | list[nodes.Node]) -> nodes.row:
    row = nodes.row()
    for cell, side in zip(cells, ["right", "right", "left", "left"], strict=True):
        content = [nodes.Text(cell)] if isinstance(cell, str) else cell
        row += nodes.entry("", nodes.paragraph("", "", *content), classes=[f"text-{side}"])
    return row


class PlanDirective(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        name, row = self.arguments[0], 0
        plan = Plan.at(self, name=name, steps=[])
        mistakes: list[nodes.Node] = []
        for line, text in enumerate(self.content, start=self.lineno + self.content_offset + 1):
            if not text.strip():
                row += 1
            elif found := LINE.fullmatch(text.strip()):
                step = Step("", *self.parse_inline(found[3], lineno=line - 1)[0], slide=found[2])
                step.source, step.line = plan.source, line
                plan += step
                plan["steps"].append({"row": row, "minutes": int(found[1]), "slide": found[2]})
            else:
                why = "a plan's line is whole minutes, a slide's name or -, and then what happens"
                mistakes.append(borrowing.mistake(self, why, line))
        plans = self.env.metadata[self.env.docname].setdefault("plans", {})
        if name in (*plans, slides.EVERY):
            return [borrowing.mistake(self, f"the name {name} is taken: give this plan another")]
        plans[name] = [step["slide"] for step in plan["steps"]]
        return [plan, *mistakes]
