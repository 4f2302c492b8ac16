"""Python for the browser: Pyodide from npm, and its packages from pip.

The site holds Python's whole ``lib`` folder, file by file. What the library needs in order to start
is also compiled and packed, and the browser's boot.ts fetches any other file when it is opened.
"""

import gzip
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from ..paths import GLUE, LIBRARY, ROOT, WEB, digest

PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
PINS = dict(re.findall(r"^(\S+)==(\S+)", (ROOT / "requirements.txt").read_text(), re.M))
WHEELS = {"numpy": "2.6.0", "autograd": PINS["autograd"]}
#: What a reader can import on the site, besides the standard library and bandit_lib.
PACKAGES = tuple(WHEELS)

SOURCE = WEB / "node_modules" / "pyodide"
RUNNER = GLUE / "runner"
STDLIB = f"lib/python{PYTHON}"
SITE_PACKAGES = f"{STDLIB}/site-packages"
BYTECODE = shutil.ignore_patterns("__pycache__")


def folder_name() -> str:
    """A name that changes with the contents, so that browsers may cache them for ever."""
    return f"runtime-{digest([SOURCE / 'package.json', Path(__file__)])}-{WHEELS['autograd']}"


def gather() -> Path:
    """The folder of runtime files, fetched if this version is not there yet."""
    folder = ROOT / "_build" / folder_name()
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            staged = Path(scratch, "runtime")
            shutil.unpack_archive(SOURCE / "python_stdlib.zip", staged / STDLIB)
            for name in ("pyodide.asm.mjs", "pyodide.asm.wasm"):
                shutil.copyfile(SOURCE / name, staged / name)
            pip = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "-d", scratch]
            pip += ["--only-binary=:all:", f"--python-version={PYTHON}", f"--platform={PLATFORM}"]
            subprocess.run([*pip, *map("==".join, WHEELS.items())], check=True)
            for wheel in Path(scratch).glob("*.whl"):
                _unpack(wheel, staged / SITE_PACKAGES)
            staged.rename(folder)
    return folder


def _unpack(wheel: Path, target: Path) -> None:
    """Leave out test suites, type stubs and what only a C compiler could use."""
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            unused = {"tests", "include", "_examples"}.intersection(name.split("/"))
            if ".dist-info/" in name or not (unused or name.endswith((".pyi", ".a", ".pxd"))):
                archive.extract(name, target)


def install(static: Path) -> str:
    """Put the runtime and the library into the site. Returns a name for start.bin's contents."""
    runtime = gather()
    target = static / runtime.name
    for old in set(static.glob("runtime-*")) - {target}:
        shutil.rmtree(old)
    shutil.copytree(runtime, target, ignore=BYTECODE, dirs_exist_ok=True)
    shutil.copytree(_packs(runtime), target, dirs_exist_ok=True)
    return digest([target / "start.bin"])


def _packs(runtime: Path) -> Path:
    """The folder with start.bin and library.bin, made again when the library changes."""
    tools = [WEB / "tools/precompile.js", Path(__file__).with_name("precompile.py")]
    sources = [*LIBRARY.rglob("*.py"), *RUNNER.glob("*.py")]
    folder = runtime.with_name(f"packs-{digest([*tools, *sources])}-{runtime.name}")
    if folder.exists():
        return folder
    for old in runtime.parent.glob("packs-*"):
        shutil.rmtree(old)
    with tempfile.TemporaryDirectory(dir=runtime.parent) as scratch:
        root, staged = Path(scratch, "root"), Path(scratch, "packs")
        ours = {f"{SITE_PACKAGES}/{package.name}": package for package in (LIBRARY, RUNNER)}
        for name, package in ours.items():
            shutil.copytree(package, root / name, ignore=BYTECODE)
        job = {
            "script": tools[1].read_text(),
            "stdlib": f"/{STDLIB}",
            "mounts": {STDLIB: str(runtime / STDLIB)} | {name: str(root / name) for name in ours},
            "sources": [source.read_text() for source in sources],
        }
        answer = subprocess.check_output(["node", tools[0]], input=json.dumps(job).encode())
        used = [name for name in json.loads(answer) if not name.startswith(tuple(ours))]
        later = [name for name in _files(runtime) if "__pycache__" not in name]
        staged.mkdir()
        pack(staged / "start.bin", runtime, used, sorted(set(later) - set(used)))
        pack(staged / "library.bin", root, _files(root))
        staged.rename(folder)
    return folder


def _files(root: Path) -> list[str]:
    found = (file for file in (root / "lib").rglob("*") if file.is_file())
    return sorted(file.relative_to(root).as_posix() for file in found)


def pack(target: Path, root: Path, names: Iterable[str], later: Iterable[str] = ()) -> None:
    """One line of JSON, then the files end to end, all gzipped. A browser unpacks this natively."""
    files = {name: (root / name).read_bytes() for name in names}
    index = {"sizes": {name: len(data) for name, data in files.items()}, "later": list(later)}
    whole = b"".join([json.dumps(index).encode(), b"\n", *files.values()])
    target.write_bytes(gzip.compress(whole, 6, mtime=0))
