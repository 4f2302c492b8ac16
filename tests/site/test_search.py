"""A search puts its answer among the first three, and opens it with the words marked and in view.

questions.csv has the titles or opening words of thirty public threads. The sections that answer
them are model-labelled. Tune the ranking on the half marked for that, and never on the other.
"""

import csv
import re
from pathlib import Path

import pytest
from bookglue.paths import BOOK
from bookglue.serve import SITE
from bs4 import BeautifulSoup
from playwright.sync_api import expect


def phrase(hidden):
    """Some words in a row that Chapter 4 hides at first."""
    page = BeautifulSoup((SITE / "book/04-baseline.html").read_text(), "html.parser")
    texts = [text for part in page.select(f"{hidden} p") for text in part.strings]
    return max(re.findall(r"\b[a-z]{6,}(?: [a-z]+){3,9} [a-z]{6,}", "\n".join(texts)), key=len)


# What is typed, where the first result must lead, and what must be marked there.
LANDINGS = [
    ("natural gradient", "06-convergence.*#baselines-beyond-variance", "natural gradient"),
    ("Exercise 7.3", "07-alternatives.*#ex-", "Exercise 7.3"),
    ("equation 2.1", "02-softmax.*#equation-eq-softmax$", "2.1"),
    ("nonstationary", "07-alternatives.*#when-the-values-drift", "non-stationary"),
    ("梯度", "03-gradient|notation|one-page-zh", "梯度|gradient"),
    ("details.solution", "04-baseline", None),
    (".held", "04-baseline", None),
]
# What is typed, and what one of the first three addresses must hold.
TERMS = {
    "leave-one-out": "three-group-baselines",
    "centered": "0[79]-",
    "group relative policy optimization": "09-language-models",
    "ＧＲＰＯ": "09-language-models",
    "learning rate": "03-gradient",
    "log-derivative trick": "a-loss-with-the-right-gradient",
    "why is my loss zero": "why-the-loss-is-zero",
    "ratio is always 1": "why-the-loss-is-zero",
    "clip_ratio": "ppo-the-ratio-and-the-clip",
    "PPO clipping": "ppo-the-ratio-and-the-clip",
    "KL estimator": "kl-estimators",
    "KL divergence": "the-kl-penalty",
    "KL penalty": "the-kl-penalty",
    "variance reduction": "04-baseline",
    "多臂老虎机": "01-bandit-problem",
    "KL散度": "the-kl-penalty",
    "chapter 4": "04-baseline",
    "GaussianBandit": "library",
    "overfl": "overflow-and-its-cure",
    "thomson": "thompson-sampling",
}


def first_three(page, query):
    page.get_by_role("searchbox").fill(query)
    expect(page.locator("#search-status")).to_contain_text(f"“{query}”")
    links = page.locator("#search-results a").all()[:3]
    return [re.sub(r"\?.*#", "#", link.get_attribute("href")) for link in links]


@pytest.mark.parametrize(("query", "place", "marked"), LANDINGS)
def test_the_first_result_lands(visit, query, place, marked):
    hidden = "" if marked else phrase(query)
    query, marked = hidden or query, hidden or marked
    page = visit(f"search.html?q={query}", python=False, predicting=True)
    first = page.locator("#search-results li", has_text=hidden).get_by_role("link").first
    expect(first).to_be_visible()
    assert not re.search(r"\.ipynb|\\[a-z(]", page.locator("#search-results").inner_text())
    first.click()
    expect(page).to_have_url(re.compile(place))
    page.wait_for_load_state()
    mark = page.locator("mark.found", has_text=re.compile(marked, re.IGNORECASE)).first
    expect(mark).to_be_in_viewport()


def test_a_term_is_found_however_it_is_written(visit):
    page = visit("search.html")
    found = {query: " ".join(first_three(page, query)) for query in TERMS}
    assert {query: got for query, got in found.items() if not re.search(TERMS[query], got)} == {}


@pytest.mark.parametrize("half", ["tuning", "held out"])
def test_questions_as_people_ask_them_are_answered(visit, half):
    page, missed = visit("search.html"), []
    rows = csv.DictReader(Path(__file__).with_name("questions.csv").read_text().splitlines())
    for row in (row for row in rows if row["half"] == half):
        found = {address.partition("#")[2] for address in first_three(page, row["question"])}
        missed += [] if found & set(row["sections"].split()) else [row["question"]]
    print(f"{half}: {15 - len(missed)} of 15. Missed: {missed}")
    assert len(missed) <= 4


def test_the_shortcut_and_the_button_search_and_only_then_is_the_index_fetched(visit, host):
    page = visit("book/notation.html")
    page.keyboard.press("ControlOrMeta+k")
    page.keyboard.type("softmax")
    assert not [name for name in host.asked if "search" in name]
    page.keyboard.press("Enter")
    expect(page.locator("#search-results a").first).to_have_attribute("href", re.compile("02-"))
    page.get_by_role("button", name="More results").click()
    expect(page.locator("#search-results li")).to_have_count(30)

    page.get_by_role("searchbox").blur()
    page.locator(".search-button-field:visible").click()
    for query in ("xylophone", "<img src=qqq> zzz", '"__proto__" (\\'):
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(query)
        expect(page.locator("#search-status")).to_contain_text(f"No results for “{query}”. Try")
    page.locator("#search-status a").click()
    expect(page.locator("#glossary h2")).to_be_in_viewport()


def test_a_missing_index_is_reported(visit, host):
    host.broken.add("search.json")
    page = visit("search.html?q=softmax", strict=False)
    expect(page.locator("#search-status")).to_contain_text("could not be fetched")


def test_every_term_of_the_glossary_links_to_a_section():
    glossary = (BOOK / "notation.md").read_text().partition("## Glossary")[2]
    rows = re.findall(r"^\| .*", glossary, re.MULTILINE)[1:]
    assert len(rows) > 50
    assert [row for row in rows if ".md#" not in row] == []
