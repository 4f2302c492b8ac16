"""Cuts a finished page into what a search can find: sections, and the items inside them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer

ITEMS = (
    ".proof[id]:not(#proof), .exercise[id], details.solution, .citation, dl.py, #glossary tbody tr"
)
SECTIONS = "section:has(> :is(h1, h2, h3, h4))"
UNREAD = (
    "script, .headerlink, .prediction, .pace, .live-code, .live-outputs, .live-scratch, "
    ".toctree-wrapper, .citation > .label, thead"
)
BLOCKS = ["p", "li", "td", "dt", "dd", "pre", "div", "summary"]
# The glyphs of a typeset formula are most of a page. Its MathML says the same.
GLYPHS = re.compile(r"<mjx-math\b.*?</mjx-math>", re.DOTALL)
LOWERED = dict(zip("0123456789aeijknt", "₀₁₂₃₄₅₆₇₈₉ₐₑᵢⱼₖₙₜ", strict=True))


@dataclass
class Passage:
    url: str
    title: str
    chapter: str
    text: str
    #: What a reader may call it. These count for more than its text.
    names: list[str] = field(default_factory=list)
    #: Its score is multiplied by this, so that an explanation comes before a mention.
    weight: float = 0.5
    #: For an entry of the glossary, the address of the section that explains it.
    explained: str = ""


def _text(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def _article(page: str) -> BeautifulSoup:
    """The page's own words, with each formula as plain text if it can be, and else as a gap."""
    article = BeautifulSoup(GLYPHS.sub("", page), "html.parser", parse_only=SoupStrainer("article"))
    for tag in article.select(UNREAD):
        tag.extract()
    for formula in article.find_all("mjx-container"):
        for script in formula.select("msub > :last-child"):
            if lowered := LOWERED.get(script.get_text()):
                script.parent.name, script.string = "mrow", lowered  # type: ignore[union-attr]
        tall = formula.get("display") or formula.select("mfrac, msub, msup, msubsup, msqrt, mover")
        formula.replace_with("…" if tall else formula.get_text())
    for block in article.find_all(BLOCKS):
        block.append(" ")
    return article


def _item(tag: Tag, address: str, chapter: str) -> Passage:
    label = tag.select_one(".admonition-title, summary, dt, td") or tag
    anchor = str(tag.get("id") or label["id"])
    title = _text(label.select_one(".descname") or label)
    passage = Passage(f"{address}#{anchor}", title, chapter, _text(tag).removeprefix(title))
    if link := tag.name == "tr" and tag.select_one("td:last-child a"):
        passage.explained = f"{address.rpartition('/')[0]}/{link['href']}"
        passage.text = " · ".join(map(_text, tag.find_all("td")[1:-1]))
        passage.names = [title, _text(tag.find_all("td")[1])]  # in English and in Chinese
    elif "citation" in tag.get_attribute_list("class"):
        passage.title, _, passage.text = re.split(r"((?<=\w\w)\. |$)", title, maxsplit=1)
    elif tag.name != "dl":
        passage.names = [title.partition(" (")[0]]  # such as "Exercise 7.3"
    return passage


def _section(tag: Tag, address: str, chapter: str) -> Passage:
    title = _text(tag.select(":scope > :is(h1, h2, h3, h4)")[0])
    names = [f"chapter {number}" for number in re.findall(r"^(\d+)\. ", title)]
    names += [term for term in map(_text, tag.select("p > em")) if " " in term]  # being defined
    weight = 1 if chapter[0].isdigit() and title != "Summary" else 0.5
    text = _text(tag).removeprefix(title)
    return Passage(f"{address}#{tag['id']}", title, chapter, text, names, weight)


def passages(page: str, address: str) -> Iterator[Passage]:
    """Those of one page. A section's text is what its items and subsections leave."""
    article = _article(page)
    if not article.h1:
        return
    chapter = _text(article.h1)
    for equation in article.select("div.math[id]:has(.eqno)"):
        title = f"Equation {_text(equation.select('.eqno')[0])}"
        yield Passage(f"{address}#{equation['id']}", title, chapter, "", [title])
    for kind, selector in ((_item, ITEMS), (_section, SECTIONS)):
        for tag in reversed(article.select(selector)):  # the inner ones first
            yield kind(tag.extract(), address, chapter)
