"""Exercises on the site: checking an answer, and never losing it."""

import json
import re
import subprocess
import sys

import pytest
from bookglue.notebooks import refresh as notebooks
from bookglue.paths import BOOK
from harness.catalogue import cells
from harness.reader import add_line, agree, code, press, run, said, type_code
from playwright.sync_api import expect

CHAPTER, BOX = "book/02-softmax.html", ".live-answer[data-name=softmax]"
NAIVE = """import numpy as np
from bandit_lib.exercises import check_softmax
def mine(H):  # π, <b>
    return np.exp(H) / np.exp(H).sum()
check_softmax(mine)"""


def solutions(page):
    return {
        match[1]: cell.source
        for cell in cells(page)
        if "solution" in cell.metadata.get("tags", [])
        and (match := re.search(r"^check_(\w+)\(", cell.source, re.M))
    }


def answer_box(page):
    box = page.locator(BOX)
    box.scroll_into_view_if_needed()
    return box


def downloaded(box):
    with box.page.expect_download() as download:
        press(box, "Download my answers")
    return download.value.path().read_text()


def store(page, answers):
    for name, text in answers.items():
        entry = [f"gradient-bandits:answer:{name}", json.dumps({"version": 1, "code": text})]
        page.evaluate("([key, value]) => { localStorage[key] = value }", entry)


def test_every_solution_passes_and_one_chapters_are_typed_key_by_key(visit, host):
    page = visit("book/running.html")
    for chapter in filter(solutions, notebooks.chapters()):
        typed = chapter.stem in CHAPTER
        store(page, {} if typed else solutions(chapter))
        page.goto(f"{host.url}book/{chapter.stem}.html")
        for name, solution in solutions(chapter).items():
            box = page.locator(f".live-answer[data-name={name}]")
            box.scroll_into_view_if_needed()
            if typed:
                type_code(box, solution)
            run(box)
            expect(said(box).first).to_have_attribute("data-outcome", "passed")
            expect(said(box).first).to_be_in_viewport()
            expect(box.locator("[data-outcome=note]")).to_have_count(0)
        expect(page.locator(".live-answer.live-stale")).to_have_count(0)


def test_tab_passes_through_an_answer_until_it_is_worked_in(visit):
    box = answer_box(visit(CHAPTER))
    stub, keyboard = code(box), box.page.keyboard
    box.locator(".live-run").focus()
    for key in ["Shift+Tab", "Tab", "Shift+Tab"]:
        keyboard.press(key)
    assert code(box) == stub
    for key in ["ArrowDown", "ArrowUp", "Tab"]:
        keyboard.press(key)
    assert code(box) == f"    {stub}"


def test_on_a_phone_i_see_what_i_type_and_what_i_pasted(visit):
    page = visit(CHAPTER, viewport={"width": 375, "height": 500})
    box = answer_box(page)
    add_line(box, "\n" * 25 + "x = 1")
    page.keyboard.insert_text("\u00a0")
    line = box.locator(".cm-line").last
    expect(line.locator(".cm-specialChar")).to_be_in_viewport()
    page.wait_for_function(
        "([line, bar]) => line.getBoundingClientRect().bottom <= bar.getBoundingClientRect().top",
        arg=[line.element_handle(), box.locator(".live-bar").element_handle()],
    )


def test_a_verdict_comes_first_and_belongs_to_the_code_that_earned_it(visit):
    page = visit(CHAPTER)
    box = answer_box(page)
    type_code(box, NAIVE)
    run(box)
    expect(said(box)).to_contain_text("Overflow")
    type_code(box, NAIVE.replace("(H)", "(H - max(H))").replace("mine(H - max(H))", "mine(H)"))
    add_line(box, "print(mine(np.zeros(2)))")
    run(box)
    expect(said(box)).to_have_text([re.compile("^Correct"), "[0.5 0.5]"])
    page.reload()
    correct = answer_box(page).get_by_text("Correct.")
    expect(correct).to_be_visible()
    add_line(box, "1/0")
    expect(correct).to_be_hidden()
    page.reload()
    expect(answer_box(page).get_by_text("Out of date")).to_be_visible()
    expect(correct).to_be_hidden()


def test_the_downloaded_answers_run_in_the_books_order_whatever_they_hold(visit, host, tmp_path):
    answers = {
        "update": "def unfinished(:",
        "softmax": NAIVE.replace("np.exp(H) / np.exp(H).sum()", "naive_softmax(H)")
        + "\nprint('\\n', \"'''\")",
        "jacobian": solutions(BOOK / "02-softmax.md")["jacobian"],
        "retired": "raise SystemExit",
    }
    page = visit("book/running.html")
    store(page, answers)
    page.goto(host.url + CHAPTER)
    file = tmp_path / "answers.py"
    file.write_text(downloaded(answer_box(page)))
    printed = subprocess.check_output([sys.executable, file], text=True)
    order = r"2\.\d.*\n '''.*Overflow.*2\.\d.*Correct.*3\.\d.*SyntaxError.*retired.*SystemExit"
    assert re.search(order, printed, re.S), printed
    bare = subprocess.run([sys.executable, "-IS", file], capture_output=True, text=True)
    assert f"pip install autograd {host.url}downloads/bandit_lib-" in bare.stderr


def test_an_answer_is_in_the_page_before_it_is_seen_and_says_if_it_checks_nothing(visit):
    page = visit(CHAPTER)
    type_code(answer_box(page), "mine = 7")
    run(page.locator(BOX))
    expect(said(page.locator(BOX))).to_contain_text("check_softmax(my_softmax)")
    page.goto(page.url)
    expect(page.locator(f"{BOX} .live-source")).to_contain_text("mine = 7")  # as printed
    type_code(page.locator("#scratch"), "mine")
    run(page.locator("#scratch"))
    expect(said(page.locator("#scratch"))).to_have_text("7")


def test_a_solution_opens_by_any_word_of_its_title(visit):
    page = visit(CHAPTER, has_touch=True)
    page.get_by_text("Solution to Exercise 2.2").tap()
    expect(page.locator("details.solution[open] > summary")).to_have_text(
        "Solution to Exercise 2.2"
    )


def test_version_1_answers_open_even_if_their_exercise_has_changed_or_gone(visit, host):
    entries = {
        "gradient-bandits:answer:softmax": '{"version":1,"code":"# from an older stub"}',
        "gradient-bandits:answer:retired": '{"version":1,"code":"# still mine"}',
        "gradient-bandits:answer:damaged": '{"version":1,"code":"# cut sho',
    }
    page = visit("book/running.html")
    page.evaluate("entries => { Object.assign(localStorage, entries) }", entries)
    page.goto(host.url + CHAPTER)
    box = answer_box(page)
    assert code(box) == "# from an older stub"
    text = downloaded(box)
    assert "# still mine" in text
    assert "# cut sho" in text
    type_code(box, "# new")
    entry = box.page.evaluate("localStorage['gradient-bandits:answer:softmax']")
    assert json.loads(entry).items() >= {"version": 2, "code": "# new"}.items()


def test_two_tabs_do_not_overwrite_each_other(visit):
    first = visit(CHAPTER)
    second = first.context.new_page()
    second.goto(first.url)
    code(answer_box(second))
    type_code(answer_box(first), "# typed in the first tab")
    expect(second.locator(BOX)).to_contain_text("# typed in the first tab")


def test_starting_over_asks_first(visit):
    box = answer_box(visit(CHAPTER))
    stub = code(box)
    type_code(box, NAIVE)
    press(box, "Start over")  # Playwright answers no
    assert code(box) == NAIVE
    agree(box, "Start over")
    assert code(box) == stub


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', {configurable: true, get() { throw 0 }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
    ids=["blocked", "full"],
)
def test_the_page_works_without_storage(visit, fault):
    box = answer_box(visit(CHAPTER, before=fault, strict=False))
    type_code(box, NAIVE)
    expect(box).to_contain_text("will not store your work")
    run(box)
    expect(said(box)).to_contain_text("Overflow")
    assert NAIVE in downloaded(box)


def test_every_key_reaches_the_editor_and_none_reaches_the_page(visit):
    page = visit(CHAPTER)
    box, address = answer_box(page), page.url
    type_code(box, "# " + "".join(map(chr, range(33, 127))))
    type_code(box, "J = pi @ q / q")
    page.wait_for_timeout(600)  # long enough for a list of completions to open
    for key in ["ControlOrMeta+k", "ArrowLeft", "ArrowRight", "Enter", "J"]:
        page.keyboard.press(key)
    assert code(box) == "J = pi @ q / q\nJ"
    assert page.url == address
