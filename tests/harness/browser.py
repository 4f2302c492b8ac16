"""A Chromium for the tests and benchmarks. ``python -m harness.browser`` installs one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

SHELL = "chromium-headless-shell"  # opens a page in half the time of the whole browser
ONLY_LOCALHOST = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"]


def find(playwright: Playwright) -> str | None:
    """The browser named by ``CHROMIUM``, or else one on the path, or else Playwright's own."""
    names = [os.environ.get("CHROMIUM", SHELL), "chromium", "google-chrome", "chromium-browser"]
    return next(
        filter(None, map(shutil.which, [*names, playwright.chromium.executable_path])), None
    )


def launch(playwright: Playwright) -> Browser:
    """A headless browser that can reach no other host."""
    flags = [*ONLY_LOCALHOST, "--disable-gpu"]  # or, with none, it emulates one
    return playwright.chromium.launch(executable_path=find(playwright), args=flags)


def install() -> None:
    """Take Debian's package when running as root there, and otherwise Playwright's download."""
    with sync_playwright() as playwright:
        if find(playwright):
            return
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-yqq", "--no-install-recommends", SHELL], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
