"""Marks the links whose targets the site previews: equations, theorems, exercises and sources."""

from docutils import nodes
from sphinx.application import Sphinx


def mark_links(app: Sphinx, page: nodes.document, name: str) -> None:
    boxes = {*getattr(app.env, "proof_list", ()), *getattr(app.env, "sphinx_exercise_registry", ())}
    for link in page.findall(nodes.reference):
        address, _, target = link.get("refuri", f"#{link.get('refid', '')}").partition("#")
        is_source = target and address.endswith("bibliography.html")
        is_ours = is_source or target in boxes or target.startswith("equation-")
        if is_ours and "://" not in address:
            link["classes"].append("previewed")
