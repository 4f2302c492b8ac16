"""The whole book as one PDF, and the site's link to it.

Run as a program, this builds and checks the PDF. As a Sphinx extension it offers the PDF on the
site for as long as the sources are the ones it was made from.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from ..paths import ROOT, digest
from . import latex

NAME = "gradient-bandits"
PDF = Path("pdf", f"{NAME}.pdf")  # under _build
STAMP = PDF.with_suffix(".digest")
SOURCES = (
    "_config.yml",
    "_toc.yml",
    "requirements.txt",
    "bandit_lib/**/*.py",
    "book/*.md",
    "book/*.bib",
    "book/recorded/*.ipynb",
    "book/_ext/bookglue/**/*.py",
    "book/_ext/bookglue/**/*.tex",
)
# Each Debian package, with a file by which to recognise it in any TeX installation.
PACKAGES = {
    "texlive-xetex": "tcolorbox.sty",
    "texlive-fonts-recommended": "pplr7t.tfm",
    "fonts-texgyre": "texgyrepagella-regular.otf",
    "fonts-arphic-gbsn00lp": "gbsn00lp.ttf",
}
# The lines of TeX's log that a reader would notice. A box may stick out by under 2 points.
FAULT = re.compile(
    r"! |Missing character|Overfull \S+ \((?![01]\.)"
    r"|(?!LaTeX Font).*Warning: .*(undefined|multiply.defined)"
)
MOST_PASSES = 6


def source_digest(root: Path) -> str:
    """Changes whenever something that the PDF is made from does."""
    return digest(file for pattern in SOURCES for file in root.glob(pattern))


def offer(root: Path, site: Path) -> str:
    """Put an up-to-date PDF among the site's downloads and name it, or withdraw an older one."""
    pdf, stamp, copy = site.parent / PDF, site.parent / STAMP, site / "downloads" / PDF.name
    if pdf.exists() and stamp.exists() and stamp.read_text() == source_digest(root):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(pdf, copy)
        return PDF.name
    copy.unlink(missing_ok=True)
    return ""


def log_faults(log: str) -> list[str]:
    """Each fault once. The log's lines must not be wrapped."""
    return list(dict.fromkeys(filter(FAULT.match, log.splitlines())))


def _installed(file: str) -> bool:
    tex = shutil.which("xelatex") and shutil.which("kpsewhich")
    return bool(tex and subprocess.run(["kpsewhich", file], capture_output=True).stdout)


def configure(app: Sphinx, config: Config) -> None:
    if Path(app.outdir).name == "latex":  # the builder does not exist yet
        latex.configure(app, config)
    else:
        config.book_pdf = offer(Path(app.srcdir), Path(app.outdir))


def _typeset(folder: Path) -> list[str]:
    """Run TeX until the references settle, and return the faults of the last run."""
    command = ["xelatex", "-no-pdf", "-halt-on-error", "-interaction=batchmode", NAME]
    records = [folder / f"{NAME}.{kind}" for kind in ("aux", "toc", "out")]
    for record in records:
        record.write_text("")  # an interrupted run leaves them half written
    for _ in range(MOST_PASSES):
        before = digest(records)
        unwrapped = os.environ | {"max_print_line": "10000"}
        done = subprocess.run(command, cwd=folder, env=unwrapped, stdout=subprocess.DEVNULL)
        faults = log_faults((folder / f"{NAME}.log").read_text("utf-8", "replace"))
        if done.returncode:
            return [fault for fault in faults if fault.startswith("!")] or ["xelatex failed"]
        if digest(records) == before:
            subprocess.run(["xdvipdfmx", "-q", "-E", f"{NAME}.xdv"], cwd=folder, check=True)
            return faults
    return [f"The references had not settled after {MOST_PASSES} runs of xelatex"]


def main() -> None:
    """Build ``_build/pdf/gradient-bandits.pdf``, or exit with the reasons why not."""
    if missing := [package for package, file in PACKAGES.items() if not _installed(file)]:
        sys.exit(
            "The PDF needs XeLaTeX and some fonts. On Debian or Ubuntu:\n"
            f"  sudo apt-get install --no-install-recommends {' '.join(missing)}\n"
            "Elsewhere, install the full TeX Live or MacTeX."
        )
    build, sources = ROOT / "_build", source_digest(ROOT)  # first, so that a later edit counts
    program = Path(sys.executable).with_name("jupyter-book")
    options = ["--builder", "latex", "--warningiserror", "--keep-going"]
    if status := subprocess.run([str(program), "build", str(ROOT), *options]).returncode:
        sys.exit(status)
    print("Typesetting the PDF", flush=True)
    if faults := _typeset(build / "latex"):
        listed = "".join(f"  {fault}\n" for fault in faults)
        sys.exit(f"The PDF has faults:\n{listed}Lines are those of _build/latex/{NAME}.tex.")
    (build / PDF).parent.mkdir(exist_ok=True)
    shutil.copy(build / "latex" / PDF.name, build / PDF)
    (build / STAMP).write_text(sources)
    print(f"The PDF is {Path(build.name, PDF)}")


if __name__ == "__main__":
    main()
