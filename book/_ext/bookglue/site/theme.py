"""Adjustments to the theme's pages: their scripts, styles, markup and download buttons.

Each one that relies on the exact output of another package stops the build if that has changed.
"""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

# Where storage is blocked the theme's script would throw before it wires up the menus.
NO_STORAGE = """try { localStorage } catch {
  Object.defineProperty(window, "localStorage", {value: {getItem: () => null, setItem() {}}});
  document.documentElement.dataset.mode = "auto";
}"""
# The theme captures its search shortcut before an editor can keep it, so this must come first.
EDITORS_KEEP_KEYS = """addEventListener("keydown", (event) => {
  const search = navigator.platform.startsWith("Mac") ? event.metaKey : event.ctrlKey;
  if (!search || !/^k$/i.test(event.key)) return;
  const inSearch = event.target.matches(".bd-search-container input");
  if (inSearch) { event.preventDefault(); event.target.select(); }
  if (inSearch || event.target.closest(".cm-editor")) event.stopImmediatePropagation();
}, true);"""
# Until the page's scripts have run, or failed, the style sheet hides what they will hide.
LOADING = """document.documentElement.classList.add("loading");
addEventListener("DOMContentLoaded", () => document.documentElement.classList.remove("loading"));"""
FIRST = NO_STORAGE + EDITORS_KEEP_KEYS + LOADING
# The theme's important rule for [hidden] would keep the browser's Find from what is held back. Only
# an earlier layer outranks it.
FINDABLE = "<style>@layer first { [hidden=until-found] { display: block !important } }</style>"
# Jupyter Book adds these to every page. Thebe is off, and the book styles its own boxes and code.
UNUSED = re.compile(r"thebe|toggle|design|mystnb|pygments|proof\.css|exercise\.css", re.IGNORECASE)
# Markup from other packages: the sign that a page has it, what is wrong, and what is right.
MENDS = [
    ('<div class="citation"', 'role="doc-biblioentry"', 'role="listitem"'),
    ('id="proof">', "<p>Proof. ", "<p><em>Proof.</em> "),
    ("sd-dropdown", "sd-sphinx-override sd-dropdown sd-card sd-mb-3", "admonition"),
]


def _changed(missing: str) -> ExtensionError:
    return ExtensionError(f"Found no {missing}. A package has changed: update {__file__}.")


def without(markup: str, *names: str) -> str:
    """Part of the theme's layout, without the scripts and style sheets of these names."""
    for name in names:
        address = rf'[^>]* (?:src|href)="[^"]*\b{re.escape(name)}\b[^>]*>'
        markup, found = re.subn(rf"<script{address}</script>|<link{address}", "", markup)
        if not found:
            raise _changed(f"{name} in the theme's layout")
    return markup


def beneath(markup: str) -> str:
    """The same, with the theme's style sheets in a layer, so that any rule of the book's wins."""
    sheet = r'<link[^>]* href="([^"]*(?:/styles/|copybutton)[^"]*\.css[^"]*)"[^>]*>'
    layered = re.sub(sheet, r'<style>@import "\1" layer(theme);</style>', markup)
    return FINDABLE + layered.replace("styles/theme.css", "basic.css")  # which is all it imports


def trim(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Drop what no page uses, and let no other script but the theme's options hold up a page."""
    for assets in (context["script_files"], context["css_files"]):
        assets[:] = [a for a in assets if not UNUSED.search(f"{a.filename}{a.attributes}")]
    if page == app.config.root_doc and "<tex-" not in context["body"]:
        context["css_files"][:] = [a for a in context["css_files"] if "maths" not in a.filename]
    if page == app.config.root_doc:
        context["generate_toc_html"] = str  # so it has no button for a list of its sections
    for script in context["script_files"]:
        if script.filename and "documentation_options" not in str(script.filename):
            script.attributes["defer"] = "defer"
    context |= {"without": without, "beneath": beneath}


def offer_downloads(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Offer the chapter's stored notebook, which is made for Jupyter, and the whole book."""
    notebook = Path(app.srcdir, f"{page}.ipynb")
    files = {}
    if notebook.exists():
        files[notebook.name] = ("Download this page as a notebook", "download")
    if app.config.book_pdf:
        files[app.config.book_pdf] = ("Download the whole book as a PDF", "file-pdf")
    for name, (tooltip, icon) in files.items():
        context["header_buttons"].insert(0, {
            "type": "link",
            "url": context["pathto"](f"downloads/{name}", 1),
            "tooltip": tooltip,
            "icon": f"fas fa-{icon}",
            "text": Path(name).suffix,
            "label": f"download-{icon}-button",
        })  # fmt: skip


def mend(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    for sign, wrong, right in MENDS if "body" in context else ():
        if sign in context["body"] and wrong not in context["body"]:
            raise _changed(f"{wrong} in {page}")
        context["body"] = context["body"].replace(wrong, right)
