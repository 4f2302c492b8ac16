"""Checks the chapter numbers that authors type against those that the contents give."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging

NUMBER = re.compile(r"(?:\bChapters?|第)\s(\d+)|(?<=\[)(\d+)(?=\]\()", re.IGNORECASE)
LINK = re.compile(r"[^\[\]]*\]\((\d[\w-]+)\.md")  # the rest of a link to a chapter
logger = logging.getLogger(__name__)


def mistakes(page: str, text: str, numbers: Mapping[str, int]) -> Iterator[tuple[int, str]]:
    """The line and the reason of each. ``numbers`` has every chapter, under its file's stem."""
    if page in numbers and not page.startswith(f"{numbers[page]:02}-"):
        yield 1, f'this is now Chapter {numbers[page]}: rename it, and mend every "Chapter N"'
    for found in NUMBER.finditer(text):
        link, typed = LINK.match(text, found.end()), int(found[1] or found[2])
        if link and numbers.get(link[1], typed) != typed:
            why = f"{link[1]}.md is Chapter {numbers[link[1]]}, not {typed}"
            yield text.count("\n", 0, found.start()) + 1, why


def check(app: Sphinx) -> None:
    sections = app.env.toc_secnumbers
    numbers = {Path(name).name: found[""][0] for name, found in sections.items() if found.get("")}
    for name in app.env.found_docs:
        text = Path(app.env.doc2path(name)).read_text()
        for line, why in mistakes(Path(name).name, text, numbers):
            logger.warning(why, location=(name, line))
