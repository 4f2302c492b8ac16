"""Shapes the book as LaTeX. The looks are in ``preamble.tex``."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.writers.latex import LaTeXTranslator
from sphinx_exercise.nodes import exercise_latex_number_reference
from sphinx_proof.nodes import get_node_number  # type: ignore[import-untyped]

from ..paths import GLUE

UNBROKEN = 14  # lines: a listing this short stays on one page
NUMBERED = re.compile(r"(Chapter|Theorem|Lemma|Proposition|Algorithm|Exercise)\s\d|\d{4}")


class BookTranslator(LaTeXTranslator):
    """Writes the environments of ``preamble.tex``."""

    def astext(self) -> str:
        unusual = sorted({ord(c) for c in "".join(self.body) if ord(c) > 0xFF})
        self.elements["preamble"] += "".join(f"\\bookcharacter{{{c:04X}}}\n" for c in unusual)
        return super().astext()

    # The theorem and exercise extensions attach their own visitors, which make every box a note.
    def dispatch_visit(self, node: nodes.Node) -> None:
        if not (isinstance(node, nodes.Element) and (kind := _box_kind(node))):
            return super().dispatch_visit(node)
        self.body.append(f"\n\\begin{{{kind}}}")
        if kind == "proof":  # which writes its own first word
            opening = next(node.findall(nodes.Text))
            opening.parent.replace(opening, nodes.Text(opening.removeprefix("Proof. ")))
        else:
            start = self.hypertarget_to(node, anchor=True)
            if kind == "booktheorem":
                number = get_node_number(self, node, node["countertype"])
                start += f"{node['realtype'].title()} {number}"
            self.body.append(f"{{{start}}}")
        for child in node.children:
            child.walkabout(self)
        self.body.append(f"\\end{{{kind}}}\n")
        raise nodes.SkipNode

    def visit_reference(self, node: nodes.Element) -> None:
        # On paper a link needs a page, unless its words say where to look.
        self.config.latex_show_pagerefs = not NUMBERED.search(node.astext())
        super().visit_reference(node)

    def visit_paragraph(self, node: nodes.Element) -> None:
        if isinstance(node.parent, nodes.entry) and not node.astext():
            raise nodes.SkipNode  # or its row would be two lines tall
        if "live-caption" not in node["classes"]:
            return super().visit_paragraph(node)
        box = node
        while "cell" not in box:
            box = box.parent
        note = settings_line(box["explorer"]) if "explorer" in box else ""
        self.body.append(f"\n\\bookcaption{{{self.encode(node.astext())}}}{{{self.encode(note)}}}")
        raise nodes.SkipNode

    def visit_table(self, node: nodes.Element) -> None:
        if len(list(node.findall(nodes.row))) > 30:  # the glossary: too long for Sphinx to fit
            self.next_table_colspec = r"\X{25}{100}\X{21}{100}\X{39}{100}\X{15}{100}"
        super().visit_table(node)

    def visit_literal_block(self, node: nodes.Element) -> None:
        lines = len(node.astext().splitlines())
        self.body.append(f"\n\\bookkeep{{{lines if lines <= UNBROKEN else 4}}}")
        super().visit_literal_block(node)


def settings_line(explorer: dict[str, Any]) -> str:
    """What stands in print for an explorer's controls."""
    settings = []
    for control in explorer["controls"]:
        values = control["value"] if control["kind"] == "rewards" else [control["value"]]
        if control["kind"] != "clicks":
            shown = (v if isinstance(v, str) else f"{v:,.10g}".replace("-", "−") for v in values)
            settings.append(f"{control['label']}:\u00a0{', '.join(shown)}")
    return f"Live on the book's site. {'; '.join(settings)}".rstrip(". ") + "."


def _box_kind(node: nodes.Element) -> str:
    name = type(node).__name__
    if "realtype" in node:
        return "booktheorem"
    if name in ("exercise_node", "exercise_enumerable_node", "solution_node"):
        return "book" + name.partition("_")[0]
    if name == "admonition" and "proof" in node["classes"]:
        return "proof"
    if name == "admonition":
        return "bookwarning" if "warning" in node["classes"] else "booknote"
    return ""


def _arrange(app: Sphinx, book: nodes.document, root: str) -> None:
    """Turn the site's tree of pages into a preface, parts, appendices and a bibliography."""
    for link in list(book.findall(exercise_latex_number_reference)):  # these would give no page
        link.replace_self(nodes.reference("", link.astext(), refid=link["refid"]))
    pages = {page["docname"]: page for page in book.findall(addnodes.start_of_file)}
    for page in pages.values():
        page.parent.remove(page)

    preface = book.next_node(nodes.section)
    assert preface is not None
    whole = nodes.section("", preface[0].deepcopy(), _latex(r"\bookunnumbered"))
    preface[0] = nodes.title(text="Preface")
    preface.parent.replace(preface, whole)
    whole += preface

    for part in app.env.get_doctree(root).findall(addnodes.toctree):
        label, _, title = (part["caption"] or "").rpartition(": ")
        whole += _latex(f"\\bookpart{{{label}}}{{{title}}}")
        if title == "Appendices":
            whole += _latex(r"\appendix")
        elif not part["numbered"]:
            whole += _latex(r"\bookunnumbered")
        for name in filter(pages.__contains__, part["includefiles"]):
            if name.endswith("/bibliography"):  # it must be last: Sphinx puts the entries there
                whole += _latex(r"\bookunnumbered")
            whole += pages[name]


def _latex(text: str) -> nodes.raw:
    return nodes.raw("", text, format="latex")


def configure(app: Sphinx, config: Config) -> None:
    """Only for a LaTeX build: once any translator is set, the theme stops installing its own."""
    app.set_translator("latex", BookTranslator)
    app.connect("doctree-resolved", _arrange)  # after those of hooks.py
    # With shared doctrees, the site would not rewrite a page that this build had already reread.
    app.doctreedir = app.outdir / ".doctrees"
    fonts = Path(str(files("matplotlib")), "mpl-data", "fonts", "ttf")
    config.latex_additional_files = [str(font) for font in fonts.glob("DejaVuSans*.ttf")]
    config.latex_domain_indices = False
    config.latex_table_style = ["booktabs"]
    config.latex_elements = {
        "papersize": "a4paper",
        "pointsize": "11pt",
        "extraclassoptions": "oneside",
        "passoptionstopackages": r"\PassOptionsToPackage{no-math}{fontspec}",
        "sphinxsetup": "hmargin=28mm, vmargin={28mm,26mm}",
        "preamble": (GLUE / "pdf" / "preamble.tex").read_text(),
        "fontpkg": "",
        "fncychap": "",
    }
