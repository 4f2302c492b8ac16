"""What the build does, in the order in which it happens."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sphinx.application import Sphinx
from sphinx.ext.mathjax import html_visit_displaymath, html_visit_math

from . import numbering
from .cells import execution, exercises, markup, program
from .charts import tables, words
from .notebooks import downloads, resolving
from .pdf import build as pdf
from .reading import pace, predictions, previews
from .search import index as search
from .site import addresses, assets, front, maths, theme
from .teaching import borrowing, plans, presets, slides, translation

DIRECTIVES = {
    "cell": borrowing.directive(slides.Cell, "name", "tag"),
    "choices": predictions.Choices,
    "equation": slides.EquationDirective,
    "explorer": borrowing.directive(slides.Explorer, "name"),
    "hide": slides.HideDirective,
    "notes": slides.NotesDirective,
    "plan": plans.PlanDirective,
    "skippable": pace.Skippable,
    "translation": translation.Translation,
    "words": words.Words,
}
ROLES = {"preset": borrowing.Role(presets.Preset), "slide": borrowing.Role(slides.SlideLink)}
# A new value of one of these makes Sphinx reread ("env") or rewrite ("html") every page.
DIGESTS: dict[str, Any] = {"cell_digest": "env", "asset_digest": "html", "book_pdf": "html"}

# Each stage is an event of Sphinx's, or one of the three that _attach() names.
HOOKS: dict[str, list[Callable[..., Any]]] = {
    # Once
    "config-inited": [
        execution.choose_cache,
        assets.configure,
        addresses.configure,
        pdf.configure,
    ],
    "builder-inited": [assets.install, search.switch_off_sphinx],
    # For each page that has changed. Its cells are run after the first of these.
    "source-read": [execution.use_recording],
    "transform": [markup.LiveCells],  # before gated solutions gather their cells
    "doctree-read": [
        exercises.record_answers,
        pace.announce,
        search.anchor_terms,
        borrowing.record_loans,
        slides.record_slides,
    ],
    # Once, to name more pages that must be written
    "env-updated": [
        lambda app, env: [app.config.root_doc],  # it shows the chapters' charts
        borrowing.borrowers,
    ],
    # For each page that is written
    "post-transform": [
        predictions.LeaveOut,
        slides.LeaveOut,
        borrowing.Settle,  # what is borrowed goes through all that follows
        tables.Tables,
    ],
    "doctree-resolved": [
        front.illustrate,
        previews.mark_links,
        slides.flatten,
        program.link_cells,  # adds the scratch cell, which those below must see
        predictions.render,
        exercises.fold_solutions,
        translation.mark_language,
    ],
    "html-page-context": [
        theme.mend,
        slides.choose_template,
        translation.lead_on,
    ],
    "after the theme": [theme.trim, theme.offer_downloads],
    # Once
    "html-collect-pages": [search.add_page],
    "build-finished": [
        exercises.write_list,
        maths.typeset_pages,
        search.write_index,  # reads the typeset pages
        downloads.write_notebooks,
        numbering.check,
    ],
}
# The PDF and the notebooks skip these stages, as they do those of an HTML page.
SITE_ONLY = {"builder-inited", "doctree-resolved", "build-finished"}


def _for_site(stage: str, hook: Callable[..., None], app: Sphinx, *given: Any) -> None:
    if app.builder.format == "html" and stage != "build-finished":
        hook(app, *given)
    elif app.builder.format == "html" and given == (None,):  # it did not fail
        hook(app)


def _attach(app: Sphinx, stage: str, hooks: list[Any]) -> None:
    """Sphinx runs transforms by priority, and ours come before all of its own."""
    for place, hook in enumerate(hooks, 1):
        if stage.endswith("transform"):
            hook.default_priority = place
            (app.add_transform if stage == "transform" else app.add_post_transform)(hook)
        elif stage == "after the theme":
            app.connect("html-page-context", hook, priority=900)
        else:
            app.connect(stage, partial(_for_site, stage, hook) if stage in SITE_ONLY else hook)


def install(app: Sphinx) -> None:
    app.add_builder(resolving.Resolver)
    app.add_html_math_renderer("typeset", (html_visit_math, None), (html_visit_displaymath, None))
    for name, directive in DIRECTIVES.items():
        app.add_directive(name, directive)
    for name, role in ROLES.items():
        app.add_role(name, role)
    for name, redone in DIGESTS.items():
        app.add_config_value(name, "", redone)
    for stage, hooks in HOOKS.items():
        _attach(app, stage, hooks)
