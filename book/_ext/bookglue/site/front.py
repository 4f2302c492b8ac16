"""The front page's lists of chapters, in which each is pictured by one of its own charts."""

import hashlib
import json
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from bandit_lib.charts.spec import FigureSpec, PanelSpec

from ..cells.markup import html
from ..cells.program import boxes
from ..reading.predictions import Prediction


def _wordless(panel: PanelSpec) -> PanelSpec:
    marks = [mark | {"label": ""} for mark in panel["marks"] if mark["kind"] != "text"]
    return panel | {"marks": marks, "title": ""}


def _busiest(chapter: nodes.document) -> PanelSpec:
    """The panel with the most in it besides words, from the chapter's explorers if it has any."""
    outputs = [output for box in boxes(chapter) for output in box["cell"]["outputs"]]
    shown = [output for output in outputs if "figure" in output and output["figure"]["panels"]]
    shown = [output for output in shown if "explorer" in output] or shown
    panels = [panel for output in shown for panel in output["figure"]["panels"]]
    return max(map(_wordless, panels), key=lambda panel: len(json.dumps(panel["marks"])))


def _picture(panel: PanelSpec, site: Path) -> str:
    """Draw the panel's marks alone, on no background, and return the file's path in the site."""
    from bandit_lib.charts.drawing import draw

    spec: FigureSpec = {"panels": [panel], "caption": ""}
    name = f"_static/chapter-{hashlib.sha256(json.dumps(spec).encode()).hexdigest()[:12]}.webp"
    if not (site / name).exists():
        figure = draw(spec)
        figure.set_size_inches(3, 2)
        figure.axes[0].set_position((0.06, 0.08, 0.88, 0.84))
        figure.axes[0].set_axis_off()
        figure.axes[0].autoscale()
        figure.savefig(site / name, dpi=160, transparent=True, pil_kwargs={"alpha_quality": 50})
    return name


def illustrate(app: Sphinx, page: nodes.document, name: str) -> None:
    if name != app.config.root_doc:
        return
    lists = [box for box in page.findall(nodes.container) if "chapters" in box["classes"]]
    for link in [link for box in lists for link in box.findall(nodes.reference)]:
        chapter = app.env.get_doctree("book/" + link["refuri"].removesuffix(".html"))
        source = _picture(_busiest(chapter), Path(app.outdir))
        asks = " ".join(prediction["name"] for prediction in chapter.findall(Prediction))
        picture = f'<img src="../{source}" alt="" loading="lazy" data-predictions="{asks}">'
        link.insert(0, html(picture))
