"""The glue between Jupyter Book, the notebooks and the browser code."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sphinx.application import Sphinx


def setup(app: Sphinx) -> dict[str, Any]:
    """Sphinx's entry point. Kernels import this package too, so it loads nothing sooner."""
    from . import hooks

    hooks.install(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
