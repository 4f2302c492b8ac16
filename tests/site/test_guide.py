"""The instructor's guide: its preset links, the numbers that it quotes, and its plans."""

import re
from collections import defaultdict
from functools import cache
from urllib.parse import parse_qsl, urlsplit

import pytest
from bookglue.serve import SITE
from bookglue.teaching.presets import check
from bs4 import BeautifulSoup
from harness.catalogue import explorers
from playwright.sync_api import expect

from bandit_lib.explorers import Choice, Clicks, LogSlider, Rewards, Seed, Slider, Steps

SHOWN = """box => Object.fromEntries([...box.querySelectorAll(".live-control")].map((row) => {
  const inputs = [...row.querySelectorAll("input, select")];
  return [row.dataset.name, inputs.map((input) => input.ariaValueText ?? input.value).join()];
}))"""


@cache
def built(name):
    return BeautifulSoup((SITE / "book" / f"{name}.html").read_text(), "html.parser")


def links():
    """Each preset link, with its explorer and the text of its settings."""
    entries = {entry.anchor: entry for entry in explorers()}
    found = built("teaching").select("a.preset")
    assert found
    for link in found:
        url = urlsplit(link["href"])
        entry = entries[url.fragment]
        assert url.path == f"{entry.page}.html"
        query = parse_qsl(url.query)
        yield link, entry, {key.removeprefix(f"{entry.name}."): text for key, text in query}


def test_the_site_accepts_every_preset(visit, host):
    # Links to different explorers of one page share a visit.
    visits, seen = defaultdict(list), defaultdict(int)
    for link, entry, settings in links():
        if settings:
            seen[entry] += 1
            visits[entry.page, seen[entry]].append((urlsplit(link["href"]), settings))
    page = visit("book/teaching.html", python=False)
    for (name, _), batch in visits.items():
        page.goto(f"{host.url}book/{name}.html?" + "&".join(url.query for url, _ in batch))
        for url, settings in batch:
            shown = page.locator(f"#{url.fragment}").evaluate(SHOWN)
            assert {key: shown[key] for key in settings} == settings, url


def test_each_bold_number_is_in_the_caption_of_the_link_before_it():
    checked = 0
    for link, entry, settings in links():
        quoted = []
        for tag in link.find_next_siblings(["a", "strong"]):
            if tag.name == "a":
                break
            quoted.append(tag.text)
        if not quoted:
            continue
        explorer = entry.load()
        values = {key: type(explorer.defaults[key])(text) for key, text in settings.items()}
        caption = explorer(**values).caption
        assert set(quoted) <= set(re.findall(r"[−+]?\d+(?:\.\d+)?%?", caption)), link["href"]
        checked += len(quoted)
    assert checked == len(built("teaching").select("dd strong"))


@pytest.mark.parametrize("plan", ["a-90-minute-class", "a-50-minute-class"])
def test_a_plan_has_the_slide_numbers_that_its_deck_shows(visit, host, plan):
    page = visit("book/teaching.html", python=False)
    page.locator(f"#{plan}").get_by_role("link", name="This plan’s deck").click()
    expect(page.locator(".reveal.ready")).to_be_visible()
    assert f"has {page.locator('.slides > section').count()} slides" in (
        built("teaching").find(id=plan).text
    )
    numbers = built("teaching").select(f"#{plan} td:nth-child(3) a")
    assert numbers
    for link in numbers:
        page.goto(f"{host.url}book/{link['href']}")
        expect(page.locator("section.present")).to_have_id(urlsplit(link["href"]).fragment)
        expect(page.locator(".slide-number")).to_have_text(link.text)


@pytest.mark.parametrize(
    ("control", "good", "bad"),
    [
        (Slider("x", -1, 1, step=0.1, value=0), ["-1", "0", "0.3"], ["2", "0.25", "nan", ""]),
        (LogSlider("x", 0.01, 1e5, value=1), ["0.0125", "100000"], ["7"]),
        (Choice("x", ["now", "at the end"]), ["at the end"], ["later"]),
        (Seed(), ["0", "999999"], ["-1", "1.5", "1000000"]),
        (Clicks("x", ["a", "b"], limit=3), ["0,1,1"], ["2", "0,0,0,0"]),
        (Steps("x", ["a"], limit=3), ["0"], [""]),
        (Rewards([0, 1]), ["-1,0.5"], ["1", "0,101"]),
    ],
)
def test_a_preset_must_be_a_value_of_its_control(control, good, bad):
    spec = control.spec() | {"name": "x"}
    for text in good:
        check(spec, text)
    for text in bad:
        with pytest.raises(ValueError, match="x must be"):
            check(spec, text)
