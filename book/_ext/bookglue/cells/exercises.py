"""Exercises on the site: solutions that fold, and the list that orders a reader's answers."""

import json
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import exercise_enumerable_node, solution_node

from .markup import html


def fold_solutions(app: Sphinx, page: nodes.document, name: str) -> None:
    """A native ``details``, whose button is its title, and whose title holds no link."""
    for solution in list(page.findall(solution_node)):
        title, *body = solution.children
        words = escape(title.astext().partition(" (")[0])
        anchor = escape(solution["ids"][0])
        opening = html(f'<details class="solution" id="{anchor}"><summary>{words}</summary>')
        content = [part for section in body for part in section.children]
        solution.parent.replace(solution, [opening, *content, html("</details>")])


def record_answers(app: Sphinx, page: nodes.document) -> None:
    answers, exercise = [], ""
    for node in page.findall(nodes.Element):
        if isinstance(node, exercise_enumerable_node):
            exercise = node["ids"][0]
        elif "cell" in node and node["cell"]["id"].startswith("answer:"):
            answers.append((node["cell"]["id"], exercise))
    app.env.metadata[app.env.docname]["answers"] = answers


def write_list(app: Sphinx) -> None:
    numbered = sorted(
        (app.env.toc_fignumbers[page]["exercise"][exercise], cell, page)
        for page, facts in app.env.metadata.items()
        for cell, exercise in facts.get("answers", [])
    )
    titles = {
        cell: {"title": "Exercise " + ".".join(map(str, number)), "page": page}
        for number, cell, page in numbered
    }
    Path(app.outdir, "_static", "live", "exercises.json").write_text(json.dumps(titles))
