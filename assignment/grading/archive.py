"""Unpacks the archive that Canvas or Moodle gives into a folder for each student."""

import hashlib
import json
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

from .course import IS_NOTEBOOK, NAME, Course, Refusal

MOST_FILES, LARGEST_ARCHIVE = 20_000, 2**30
SITES = {  # `back` is what the site needs of a name to return feedback under it
    "Moodle": r"(?P<back>(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_)[a-z]+[_/]+(?P<file>.+)",
    "Canvas": r"(?P<back>(?P<name>[^/]*?)_(?P<late>(?i:late)_)?(?P<id>\d+)_"
    r"(?:\d+_|(?=(?:text|link)\.html))(?P<file>[^/]+))",
}
RECORD = ".site.json"


def origin(course: Course, student: str) -> dict[str, Any]:
    """What the course site said about a submission. Nothing, if it was collected by hand."""
    record = course.root / "submitted" / student / RECORD
    return json.loads(record.read_text()) if record.is_file() else {}


def unpack(course: Course, archive: Path, stamp: str) -> list[str]:
    """Store what is new, and set aside what it replaces. Return a remark on each stray file."""
    submissions, strays = _read(archive)
    if not submissions:
        raise Refusal(f"No file in {archive} has a name as Canvas or Moodle gives it: {strays[:5]}")
    records = {each.name: origin(course, each.name) for each in course.root.glob("submitted/*")}
    known = {(record.get("site"), record.get("id")): who for who, record in records.items()}
    for (site, number), files in submissions.items():
        first = max(files, key=lambda parts: bool(IS_NOTEBOOK(parts["file"])))
        name = re.sub(r"\W+", "-", first["name"])[:50]  # Formgrader does not escape an ID
        student = known.get((site, number), f"{name}_{number}")
        folder = course.root / "submitted" / student
        contents = sorted(hashlib.sha256(content).hexdigest() for content in files.values())
        if records.get(student, {}).get("contents") == contents:
            continue  # and so any repair that the instructor made to it stays
        notes = ["was late"] * bool(first.groupdict().get("late"))
        if folder.exists():
            (course.root / "replaced" / stamp).mkdir(parents=True, exist_ok=True)
            folder.rename(course.root / "replaced" / stamp / student)
            notes.append(f"replaces the work in replaced/{stamp}: look again at any marks by hand")
        for count, (parts, content) in enumerate(files.items()):
            path = folder / NAME / parts["file"]
            path = folder / NAME / str(count) / parts["file"] if path.exists() else path
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            except OSError as error:
                notes.append(f"could not store {parts['file']}: {error.strerror}")
        record = {"site": site, "id": number, "back": first["back"], "contents": contents}
        (folder / RECORD).write_text(json.dumps(record | {"notes": notes}))
    return [f"{stray} is in the archive, but matches no student" for stray in strays]


def _read(archive: Path) -> tuple[dict[tuple[str, str], dict[re.Match[str], bytes]], list[str]]:
    submissions: dict[tuple[str, str], dict[re.Match[str], bytes]] = {}
    strays = []
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = zipped.infolist()
            if len(members) > MOST_FILES or sum(m.file_size for m in members) > LARGEST_ARCHIVE:
                raise Refusal(f"{archive} holds over {MOST_FILES:,} files or 1 GiB. Split it.")
            for member in members:
                path = member.filename.replace("\\", "/")
                if re.search(r"(^|/)(__MACOSX/|\._|\.DS_Store$)|/$", path):
                    continue
                for site, pattern in SITES.items():
                    parts = re.fullmatch(f"(?:[^/]*/)*?{pattern}", path)
                    if parts and ".." not in [*path.split("/"), *parts["file"].split("/")]:
                        submissions.setdefault((site, parts["id"]), {})[parts] = zipped.read(member)
                        break
                else:
                    strays.append(path)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise Refusal(f"{archive} cannot be read as a ZIP archive: {error}") from error
    return submissions, strays
