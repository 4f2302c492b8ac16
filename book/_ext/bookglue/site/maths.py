"""Typesets the site's mathematics during the build, so that no page loads or waits for MathJax."""

import html
import json
import re
import shutil
import subprocess
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging

from bandit_lib.charts import lessons
from bandit_lib.charts.styles import LOOKS

from ..paths import WEB

FONTS = WEB / "node_modules/@mathjax/mathjax-tex-font/chtml/woff2"
# _config.yml puts each formula between these tags. The finished pages are typeset together.
FORMULA = re.compile(r"<tex-(inline|display)>(.*?)</tex-\1>", re.DOTALL)
# An inline formula keeps the punctuation that follows it on its line.
PUNCTUATED = re.compile(
    r'(<span class="math[^"]*">)(<tex-inline>[^<]*</tex-inline></span>[.,;:?)，。；：）]+)'
)
UNCLIPPED = "mjx-c { clip-path: none !important }"  # or a small bracket can lose its ends
# Where H, R, B and π have the colours of one_pull: the rule, its proof, and borrowed equations.
COLOURED = "#equation-eq-update, [id^=equation-eq-line-], .slide-equation, .live-equation"
SYMBOLS = {"𝐻": lessons.PREFERENCE, "𝑅": lessons.REWARD, "𝐵": lessons.BASELINE, "𝜋": lessons.POLICY}

logger = logging.getLogger(__name__)


def typeset_pages(app: Sphinx) -> None:
    pages = {page: page.read_text() for page in Path(app.outdir).rglob("*.html")}
    formulas = {found[0]: found for text in pages.values() for found in FORMULA.finditer(text)}
    job = [[html.unescape(found[2]), found[1] == "display"] for found in formulas.values()]
    answer = json.loads(
        subprocess.check_output(["node", WEB / "tools/maths.js"], input=json.dumps(job).encode())
    )
    results = dict(zip(formulas, answer["results"], strict=True))

    for page, text in pages.items():
        for found in FORMULA.finditer(text):
            if error := results[found[0]].get("error"):
                name = page.relative_to(app.outdir).with_suffix("").as_posix()
                logger.warning("%s in %s", error, html.unescape(found[2]), location=name)
        # A faulty formula stays as it is, so that the next build reports it again.
        typeset = PUNCTUATED.sub(r'<span class="punctuated">\1\2</span>', text)
        typeset = FORMULA.sub(lambda found: results[found[0]].get("html", found[0]), typeset)
        if typeset != text:
            page.write_text(typeset)

    folder = Path(app.outdir, "_static", "mathjax")
    shutil.copytree(FONTS, folder / "fonts", dirs_exist_ok=True)
    rules = [answer["css"], ".punctuated { white-space: nowrap }", UNCLIPPED]
    for symbol, style in SYMBOLS.items():
        colour = f"light-dark({LOOKS[style].light}, {LOOKS[style].dark})"
        rules.append(f":is({COLOURED}) .mjx-c{ord(symbol):X} {{ color: {colour} }}")
    (folder / "maths.css").write_text("\n".join(rules))
