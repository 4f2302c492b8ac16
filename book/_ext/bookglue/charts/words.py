"""``{words} language``: a translated page's own words for what its figures and controls say.

Each line is ``English => translation``, for a label or for a phrase that ends at a full stop, a
colon or a semicolon. ``#`` stands for a number. The site's charts/words.ts makes the swap.
"""

import json
from html import escape

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from ..cells.markup import html
from ..teaching.borrowing import mistake


class Words(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        words = {}
        for line in filter(None, self.content):
            english, arrow, translation = line.partition(" => ")
            if not arrow or english.count("#") != translation.count("#"):
                return [mistake(self, f"write English => translation, with as many #: {line}")]
            words[english] = translation
        language, data = escape(self.arguments[0]), escape(json.dumps(words, ensure_ascii=False))
        return [html(f'<data class="live-words" lang="{language}" value="{data}"></data>')]
