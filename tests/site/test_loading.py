"""Before the runtime arrives, when it cannot, and when a reader comes back."""

import mimetypes
import re
import shutil
import threading
from pathlib import Path
from urllib.request import urlopen

import pytest
from bookglue.paths import LIBRARY
from bookglue.python import runtime
from bookglue.serve import SITE, Handler
from bookglue.site import theme
from harness.reader import RECORD_FRAMES, add_line, last_frame, press, settled, type_code
from playwright.sync_api import expect
from sphinx.errors import ExtensionError

FRONT, OPENING = "book/index.html", "#explorer-opening"


def test_without_javascript_the_default_frame_and_its_code_are_there(visit):
    box = visit(FRONT, java_script_enabled=False).locator(OPENING)
    expect(box.get_by_alt_text("with baseline")).to_be_visible()
    box.locator(".live-code > summary").click()
    expect(box.locator("pre")).to_contain_text("def opening")


def test_python_loads_unasked_unless_the_reader_is_saving_data(visit, host):
    page = visit(FRONT, python=False)
    page.wait_for_load_state("networkidle")
    assert "worker.js" not in host.asked
    page.get_by_label("Added to every reward").press("End")
    settled(page.locator(OPENING))
    page = visit("book/02-softmax.html", viewport={"width": 1200, "height": 300})
    page.wait_for_load_state("networkidle")
    assert host.asked.count("worker.js") == 2


def test_the_first_presses_need_no_python_and_show_what_python_shows(visit, host):
    host.held["start.bin"] = threading.Event()
    page = visit(FRONT, before=RECORD_FRAMES, viewport={"width": 375, "height": 667})
    box, presses = page.locator("#explorer-learners"), ["Keep pulling", "Add 4 to every reward"]
    for name in presses:
        press(box, name)
        stored = last_frame(box)
    expect(box).not_to_contain_text("Loading Python")
    press(box, presses[0])  # one further than the build went
    expect(box.get_by_text("Loading Python")).to_be_in_viewport()
    host.held["start.bin"].set()
    settled(box)
    fetched = len(host.asked)
    for name in ["Reset", *presses]:
        press(box, name)
        live = last_frame(box)
    assert live["figure"]["description"] == stored["figure"]["description"]  # with its checksum
    assert not any(name.endswith(".json") for name in host.asked[fetched:])

    add_line(box, "# edited", "Home")
    page.reload()
    expect(box.get_by_role("button", name=presses[0])).to_be_disabled()


def test_a_slider_moved_during_loading_is_honoured(visit, host):
    host.held["start.bin"] = threading.Event()
    box = visit(FRONT + OPENING, before=RECORD_FRAMES).locator(OPENING)
    box.get_by_label("Added to every reward").press("End")
    expect(box.get_by_text("Loading Python")).to_be_in_viewport()
    host.held["start.bin"].set()
    assert last_frame(box)["settings"]["offset"] == 10
    expect(box).not_to_contain_text("Loading Python")


@pytest.mark.parametrize(
    "file", ["worker.js", "pyodide.asm.mjs", "pyodide.asm.wasm", "start.bin", "library.bin"]
)
def test_a_failed_load_names_the_file_and_can_be_retried(visit, host, file):
    host.broken.add(file)
    box = visit(FRONT + OPENING, before=RECORD_FRAMES, strict=False).locator(OPENING)
    box.get_by_label("Added to every reward").press("Home")
    expect(box.get_by_text(re.compile(f"Python did not load.*{file}"))).to_be_in_viewport()
    host.broken.clear()
    press(box, "Retry")
    assert last_frame(box)["settings"]["offset"] == -10


def test_an_editor_that_failed_to_load_can_be_retried(visit, host):
    host.broken.add("editor.js")
    box = visit(FRONT, strict=False).locator(OPENING)
    box.locator("summary").click()
    press(box, "Edit")
    expect(box).to_contain_text("The editor could not be fetched")
    host.broken.clear()
    press(box.locator("details"), "Retry")
    expect(box.locator(".cm-editor")).to_be_visible()


def test_from_disk_the_page_says_that_it_must_be_served(visit):
    box = visit((SITE / FRONT).as_uri()).locator(OPENING)
    expect(box).to_contain_text("must be served")
    expect(box.locator(".live-panel > svg")).to_be_visible()


def test_a_returning_reader_gets_the_new_library_even_from_a_cached_page(visit, host, tmp_path):
    page = visit(FRONT + OPENING)
    settled(page.locator(OPENING))
    name = f"{runtime.SITE_PACKAGES}/bandit_lib/charts/summary.py"
    for package in (LIBRARY, runtime.RUNNER):
        shutil.copytree(package, tmp_path / runtime.SITE_PACKAGES / package.name)
    with open(tmp_path / name, "a") as file:
        file.write("describe = lambda spec: 'new edition'\n")
    host.replaced["library.bin"] = tmp_path / "library.bin"
    sources = [file.relative_to(tmp_path).as_posix() for file in tmp_path.rglob("*.py")]
    runtime.pack(host.replaced["library.bin"], tmp_path, sources)

    page.goto("about:blank")
    page.goto(host.url + FRONT)
    page.locator(f"{OPENING} summary").click()
    press(page.locator(OPENING), "Run")
    expect(page.locator(OPENING).get_by_role("img", name="new edition")).to_be_visible()
    assert host.asked.count("index.html") == host.asked.count("start.bin") == 1


def run(box, source):
    type_code(box, source)
    box.page.keyboard.press("Shift+Enter")


def test_the_rest_of_python_is_fetched_when_it_is_needed(visit, host):
    box = visit(FRONT + OPENING, strict=False).locator(OPENING)
    settled(box)
    assert [name for name in host.asked if name.endswith((".py", ".so"))] == []

    host.broken.add("tracer.py")
    values = "autograd.grad(lambda x: x**3)(7.0), numpy.fft.fft([1, 2])"
    run(box, f"import autograd, numpy.fft\nprint({values})")
    expect(box).to_contain_text(re.compile("Network unreachable.*autograd/tracer.py"))
    host.broken.clear()
    box.page.keyboard.press("Shift+Enter")
    expect(box).to_contain_text("147.0 [ 3.+0.j -1.+0.j]")

    # json starts without its source, which a traceback needs.
    run(box, "import json, traceback as t\ntry: json.loads('')\nexcept ValueError: t.print_exc()")
    expect(box).to_contain_text("return _default_decoder.decode(s)")


@pytest.mark.parametrize("name", ["pyodide.asm.mjs", "pyodide.asm.wasm"])
def test_a_wrong_type_from_the_host_is_named(visit, monkeypatch, name):
    monkeypatch.setitem(Handler.extensions_map, Path(name).suffix, "text/plain")
    box = visit(FRONT, strict=False).locator(OPENING)
    box.get_by_label("Added to every reward").press("Home")
    expect(box).to_contain_text(f"wrong MIME type for {name}: text/plain")


def test_make_serve_ignores_the_machines_table_of_types(host, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    monkeypatch.setattr(mimetypes, "guess_file_type", mimetypes.guess_type, raising=False)
    for name, kind in [
        ("live/worker.js", "text/javascript"),
        (f"{runtime.folder_name()}/pyodide.asm.mjs", "text/javascript"),
        (f"{runtime.folder_name()}/pyodide.asm.wasm", "application/wasm"),
    ]:
        with urlopen(f"{host.url}_static/{name}") as response:
            assert response.headers["Content-Type"] == kind


def test_mathematics_needs_no_script_and_a_screen_reader_gets_mathml(visit):
    page = visit("book/03-gradient.html", java_script_enabled=False)
    update = page.locator("#equation-eq-update")
    expect(update.locator("mjx-math")).to_be_visible()
    expect(update.locator("mjx-math")).to_have_attribute("aria-hidden", "true")
    expect(update.locator("math")).to_contain_text("\N{GREEK SMALL LETTER ALPHA}")


def test_the_footer_leads_to_the_licences(visit):
    page = visit(FRONT, strict=False)  # a text file has no icon, so the browser guesses at one
    page.get_by_role("link", name="Licences of the software").click()
    for words in ["Mozilla Public", "PSF LICENSE", "NumPy Developers", "autograd 1.", "MathJax"]:
        expect(page.locator("body")).to_contain_text(words)
    for package in [
        "internmap",
        "@lezer/python",
        "reveal.js",
        "Fonticons",
        "pydata-sphinx-theme",
    ]:
        expect(page.locator("body")).to_contain_text(package)
    assert (SITE / ".nojekyll").exists()


def test_a_theme_whose_scripts_have_changed_stops_the_build():
    with pytest.raises(ExtensionError, match=r"no fontawesome\.js"):
        theme.without('<script src="icons.js"></script>', "fontawesome.js")
