"""A progress bar that appears only on long work, and only when a person is watching."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

_PATIENCE = 2.0
"""Seconds of work before a bar appears."""

listener: Callable[[int, int, str], None] | None = None
"""If set, hears ``(done, total, unit)`` about ten times a second, and no bar is drawn."""
verdict_listener: Callable[[Any], None] | None = None
"""If set, hears the ``Feedback`` of every exercise check."""
_last_heard = 0.0  # shared, so that nested or repeated work keeps to the same pace


def track[T](items: Iterable[T], total: int, unit: str) -> Iterator[T]:
    """Yield ``items``. Tell the listener how far the work has gone, or if it is long show a bar."""
    global _last_heard
    items, deadline = iter(items), time.monotonic() + _PATIENCE
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if listener and now >= _last_heard + 0.1:
            _last_heard = now
            listener(done, total, unit)
        elif not listener and now > deadline and done < total:
            if screen := _screen():
                from tqdm import tqdm

                items = tqdm(items, total=total, initial=done, unit=unit, leave=False, file=screen)
            yield from items


def _screen() -> Any:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if kernel := getattr(shell, "kernel", None):
        # Tools that run a notebook to store its outputs have nobody to answer input().
        attended = kernel.get_parent().get("content", {}).get("allow_stdin")
        return _NotebookLine() if attended else None
    return sys.stderr if sys.stderr.isatty() else None


class _NotebookLine:
    """A file for tqdm that redraws one notebook output, and ends with that output empty."""

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython.display import display

        self._output = display({}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        self._output.update({"text/plain": text.strip()} if text.strip() else {}, raw=True)
