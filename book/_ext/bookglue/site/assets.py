"""Puts what the pages load into the site itself: scripts, Python and the wheel."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from bandit_lib.charts.styles import LOOKS

from ..paths import LIBRARY, ROOT, WEB, digest
from ..python import runtime
from . import licences, theme

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
WHEEL = f"bandit_lib-{VERSION}-py3-none-any.whl"


def configure(app: Sphinx, config: Config) -> None:
    sources = [*LIBRARY.rglob("*.py"), *Path(__file__).parent.glob("*.py")]
    sources += [*WEB.glob("src/**/*.*"), *WEB.glob("tools/*"), WEB / "package-lock.json"]
    config.asset_digest = digest([*sources, ROOT / "requirements.txt"])
    config.html_context["asset_digest"] = config.asset_digest
    config.myst_substitutions = {"wheel": f'<a href="../downloads/{WHEEL}" download>{WHEEL}</a>'}


def install(app: Sphinx) -> None:
    static = Path(app.outdir, "_static")
    bundled = _bundle(static / "live", app.config.asset_digest, runtime.install(static))
    app.add_js_file("live/main.js", loading_method="defer")
    app.add_js_file(None, body=theme.FIRST, priority=0)
    app.add_css_file("mathjax/maths.css", priority=800)
    app.add_css_file("live/main.css", priority=900)
    licences.write(Path(app.outdir), bundled)
    Path(app.outdir, ".nojekyll").touch()  # or GitHub Pages drops names that start with "_"

    build = [sys.executable, "-m", "flit_core.wheel", "--outdir", Path(app.outdir, "downloads")]
    subprocess.run([*map(str, build), str(ROOT)], check=True, stdout=subprocess.DEVNULL)


def _bundle(folder: Path, version: str, start: str) -> list[Path]:
    """Bundle the scripts, and return the folders of the npm packages that are in them."""
    build = {
        "version": version,
        "runtime": runtime.folder_name(),
        "stdlib": f"/{runtime.STDLIB}",
        "start": start,
        "wheel": WHEEL,
        "looks": {style: look._asdict() for style, look in LOOKS.items()},
    }
    command = ["node", "tools/bundle.js", str(folder), json.dumps(build)]
    return [
        WEB / name for name in subprocess.check_output(command, cwd=WEB, text=True).splitlines()
    ]
