"""What follows from knowing where the book lives: links to its source, and link previews.

The addresses come from the environment, so that a fork has nothing to edit. See docs/publishing.md.
"""

import os

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError


def _address(name: str) -> str:
    address = os.environ.get(name, "").rstrip("/")
    if address and not address.startswith(("https://", "http://")):
        raise ConfigError(f"{name} must start with https:// or http://, but is {address}")
    return address


def configure(app: Sphinx, config: Config) -> None:
    if site := _address("BOOK_SITE"):
        config.html_baseurl = f"{site}/"
        config.html_static_path = [*config.html_static_path, "docs/cover.png"]  # see layout.html
    if repository := _address("BOOK_REPOSITORY"):
        config.html_theme_options |= {
            "repository_url": repository,
            "repository_branch": os.environ.get("BOOK_BRANCH") or "main",
            "use_repository_button": True,
            "use_source_button": True,
            "use_edit_page_button": True,
        }
