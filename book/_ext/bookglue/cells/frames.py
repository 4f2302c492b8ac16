"""Stores an explorer's first frames, so that it answers before Python has reached the browser."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from bandit_lib.explorers import Choice, Clicks, Explorer, Steps

from ..runner.session import alone
from ..runner.showing import frame

Settings = dict[str, Any]


def store(app: Sphinx, source: str) -> dict[str, Any]:
    """Put the frames of this cell's explorer into the site, and say where they are."""
    [explorer] = alone(source).explorers.values()
    settings = _first_settings(explorer)
    name = hashlib.sha256(f"{source}{settings}".encode()).hexdigest()[:12]
    kept = Path(app.config.nb_execution_cache_path, "frames", name)  # emptied with the outputs
    kept.mkdir(parents=True, exist_ok=True)
    for index, each in enumerate(settings):
        if not (file := kept / f"{index}.json").exists():
            file.write_text(json.dumps(frame(explorer, each), separators=(",", ":")))
    shutil.copytree(kept, Path(app.outdir, "_static", "frames", name), dirs_exist_ok=True)
    return {"folder": name, "settings": settings}


def _first_settings(explorer: Explorer) -> list[Settings]:
    """Whatever two presses reach, or one slider, or Play."""
    start = explorer.defaults
    found = [start, *_pressed(explorer, start)]
    found += [twice for once in found for twice in _pressed(explorer, once)]
    for name, control in explorer.controls.items():
        if control.kind == "slider":
            found += [start | {name: value} for value in control.values]
        elif isinstance(control, Steps):
            found += [start | {name: [0] * (made + 1)} for made in range(control.limit)]
    return list({json.dumps(settings): settings for settings in found}.values())


def _pressed(explorer: Explorer, settings: Settings) -> Iterator[Settings]:
    for name, control in explorer.controls.items():
        for index, value in enumerate(control.values):
            if isinstance(control, Choice):
                yield settings | {name: value}
            elif isinstance(control, Clicks):
                yield settings | {name: control.after(settings[name], index)}
