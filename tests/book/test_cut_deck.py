"""A small deck and its guide, cut, added to and spoilt as an instructor might."""

import json
import re
from io import StringIO

import pytest
from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

CONF = """
from bookglue import hooks
from bookglue.teaching import borrowing, slides
extensions, root_doc = ["myst_parser"], "book/guide"
myst_enable_extensions = ["colon_fence", "dollarmath"]
templates_path = [slides.__file__.replace("slides.py", "templates")]
source_suffix = {}  # or Sphinx alters its default, for every later build in this process
def setup(app):
    app.add_config_value("asset_digest", "", "html")
    for name, directive in hooks.DIRECTIVES.items():
        app.add_directive(name, directive)
    for name, role in hooks.ROLES.items():
        app.add_role(name, role)
    names = borrowing.__name__, slides.__name__
    for stage, steps in hooks.HOOKS.items():
        hooks._attach(app, stage, [step for step in steps if step.__module__ in names])
"""
DECK = "# Title\n\n## One\n\n## Two\n\n## Three\n\n## Four\n"
GUIDE = """# Guide

See {slide}`two` and {slide}`four`.

:::{plan} long
1 title
2 one First.
4 two Second.

8 - Break.

16 three Third.

32 four Fourth.
:::

:::{plan} short
1 title
3 two Second.
5 four Fourth.
:::

```{toctree}
:hidden:
slides
```
"""
HIDE = "\n:::{hide}\n:::\n"


@pytest.fixture
def build(tmp_path):
    """Builds over the last build, and returns the warnings, the guide and the decks."""
    (tmp_path / "book").mkdir()
    (tmp_path / "conf.py").write_text(CONF)

    def run(**pages):
        for name, text in pages.items():
            (tmp_path / "book" / f"{name}.md").write_text(text)
        warnings, out = StringIO(), tmp_path / "out"
        with docutils_namespace():
            Sphinx(tmp_path, tmp_path, out, out / "trees", "html", None, None, warnings).build()
        guide, deck = (
            BeautifulSoup((out / "book" / f"{name}.html").read_text(), "html.parser")
            for name in ("guide", "slides")
        )
        return warnings.getvalue(), guide, json.loads(deck.main["data-decks"])

    return run


def rows(plan):
    return [[cell.text.strip() for cell in row.select("td")] for row in plan.select("tbody tr")]


def test_plans_minutes_and_numbers_follow_hidden_and_added_slides(build):
    _, guide, decks = build(slides=DECK, guide=GUIDE)
    assert "See 3 and 5." in guide.text
    assert rows(guide.select(".plan")[0])[-1] == ["63", "", "", "End."]
    assert decks["short"] == ["title", "two", "four"]

    cut = DECK.replace("Two\n", f"Two\n{HIDE}").replace("Three\n", f"Three\n{HIDE}")
    warnings, guide, decks = build(slides=cut.replace("## One", "## Homework\n\n## One"))
    assert warnings == ""
    assert "See “Two” [hidden] and 4." in guide.text
    long, short = guide.select(".plan")
    assert rows(long) == [
        ["0", "3", "1, 3", "First."],
        ["3", "8", "", "Break."],
        ["11", "32", "4", "Fourth."],
        ["43", "", "", "End."],
    ]
    assert rows(short) == [["0", "6", "1, 3", "Fourth."], ["6", "", "", "End."]]
    assert decks[""] == decks["long"] == ["title", "homework", "one", "four"]
    assert decks["short"] == ["title", "homework", "four"]


def test_every_mistake_is_reported_with_its_line_until_it_is_mended(build):
    deck = DECK.replace("## Two", "```{equation} eq-none\n```") + "\n:::{notes}\n$x$\n:::\n"
    guide = GUIDE.replace("16 three", "three") + "\n{preset}`it <nothing a=1>`\n" + HIDE
    for warnings, _, _ in build(slides=deck, guide=guide), build():
        assert sorted(re.findall(r"(\w+)\.md:(\d+): WARNING: (.{17})", warnings)) == [
            ("guide", "12", "a plan's line is "),
            ("guide", "19", "there is no slide"),
            ("guide", "28", "there is no explo"),
            ("guide", "3", "there is no slide"),
            ("guide", "30", "only a slide in b"),
            ("guide", "8", "there is no slide"),
            ("slides", "12", "the speaker view "),
            ("slides", "5", "there is no equat"),
        ]
