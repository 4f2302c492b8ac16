"""The built site, served under a sub-path by a host that tests can make misbehave."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from bookglue.serve import SITE, Handler

PREFIX = "/some/course/"
NOTHING_HELD = """addEventListener("DOMContentLoaded", () => {
  for (const held of document.querySelectorAll(".held")) held.hidden = false;
})"""
SAVING_DATA = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"


class Host(Handler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        name = path.rpartition("/")[2]
        self.server.asked.append(name)
        if name in self.server.held:
            self.server.held[name].wait(120)
        if name in self.server.broken or not path.startswith(PREFIX):
            self.send_error(503)
        else:
            super().do_GET()

    def translate_path(self, path):
        file = super().translate_path(path.replace(PREFIX, "/", 1))
        return str(self.server.replaced.get(file.rpartition("/")[2], file))

    def end_headers(self):
        # The worst case for a returning reader: a host that lets everything be cached for a day.
        if self.path.partition("?")[0].rpartition("/")[2] not in self.server.broken:
            self.send_header("Cache-Control", "max-age=86400")
        SimpleHTTPRequestHandler.end_headers(self)


@pytest.fixture
def host():
    assert (SITE / "index.html").exists(), "run `make book` first"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=SITE)) as server:
        server.asked, server.broken, server.held, server.replaced = [], set(), {}, {}
        server.url = f"http://127.0.0.1:{server.server_port}{PREFIX}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def visit(browser, host):
    """Opens a page. A request to another host fails the test. So does a script error, a console
    error or a failed request, unless the test breaks something on purpose. The answers to
    predictions are in view, unless it is ``predicting``. Without ``python`` the reader is saving
    data, so that Python, which costs more than all the rest of a page, waits to be asked for."""
    contexts, problems = [], []

    def watch(request):
        if not request.url.startswith((host.url, "blob:", "data:", "file:")):
            problems.append(f"request to {request.url}")

    def visit(path, before=None, strict=True, predicting=False, python=True, **options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(30_000)
        context.on("request", watch)
        if strict:
            context.on("weberror", lambda error: problems.append(str(error.error)))
            context.on("console", lambda m: m.type == "error" and problems.append((m, m.location)))
            context.on("response", lambda r: r.status >= 400 and problems.append(r.url))
        if not predicting:
            context.add_init_script(NOTHING_HELD)
        if not python:
            context.add_init_script(SAVING_DATA)
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.goto(path if path.startswith("file:") else host.url + path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert problems == []
