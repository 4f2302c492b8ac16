"""How the build runs notebooks: from a cache that any change in ``bandit_lib`` empties."""

import contextlib
import os
import shutil
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from myst_nb.core.read import read_myst_markdown_notebook
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from ..paths import GLUE, LIBRARY, ROOT, digest
from .recorded import STARTUP, recording, replay


def library_digest() -> str:
    """Changes whenever something that a cell's output rests on does."""
    code = [*LIBRARY.rglob("*.py"), *GLUE.glob("runner/*.py"), STARTUP]
    return digest([*code, *LIBRARY.rglob("*.npz"), ROOT / "requirements.txt"])


def executed(env: BuildEnvironment) -> NotebookNode:
    """The page that is being read, as a notebook with its outputs if this build runs cells."""
    notebook = read_myst_markdown_notebook(Path(env.doc2path(env.docname)).read_text())
    if env.config.nb_execution_mode == "off":
        return notebook
    cache = get_cache(env.config.nb_execution_cache_path)
    return cache.merge_match_into_notebook(notebook)[1]


def choose_cache(app: Sphinx, config: Config) -> None:
    if config.nb_execution_mode != "off":  # a refresh goes on to run plain kernels
        os.environ["PYTHONSTARTUP"] = str(STARTUP)
    caches, current = Path(app.outdir).parent / "executed", library_digest()
    for old in caches.glob("*"):
        if old.name != current:
            shutil.rmtree(old)
    config.nb_execution_cache_path = str(caches / current)
    config.cell_digest = current + digest(GLUE.rglob("*.py"))


def use_recording(app: Sphinx, name: str, source: list[str]) -> None:
    """Put a page that has recorded cells in the cache, so that the build does not run them."""
    page = Path(app.env.doc2path(name))
    if recording(page).exists() and app.config.nb_execution_mode != "off":
        app.env.note_dependency(str(recording(page)))
        cache = get_cache(app.config.nb_execution_cache_path)
        made_from = f"{page} and {digest([recording(page)])}"
        with contextlib.suppress(KeyError):  # its code is new
            if cache.match_cache_notebook(read_myst_markdown_notebook(source[0])).uri == made_from:
                return
        cache.cache_notebook_bundle(CacheBundleIn(replay(page), made_from), overwrite=True)
