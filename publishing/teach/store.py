"""Write a set's folder, whole or not at all, and lose nothing that a teacher has put there."""

import os
import shutil
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from publishing.teach import canvas, homework, manifest, moodle, own_exam, papers, spreadsheets
from publishing.teach.homework import Assignment
from publishing.teach.spreadsheets import KEY, NEW_KEY

# What format 1 wrote in a place that is no longer used. It has the whole class's names.
_MOVED = "hand-out/sheets.html"


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _files(assignment: Assignment, folder: Path) -> Iterator[tuple[str, bytes]]:
    yield ".gitignore", b"*\n"  # which keeps the set out of whatever repository it lies in
    yield "key.html", papers.key(assignment)
    yield "sheets.html", papers.sheets(assignment)
    yield "files.csv", spreadsheets.files(assignment)
    for place, student in enumerate(assignment.students):
        yield student.sheet_file, papers.sheets(assignment, place)
        yield student.solutions_file, papers.solutions(assignment, place)
    if assignment.own:
        yield own_exam.FILE, assignment.own.source
    if assignment.exam:
        yield "hand-out/normal-table.html", papers.normal_table()
    elif bank := homework.bank(assignment):
        questions = moodle.export(assignment.name, bank)
        # The zip is dated, so it is its twin that shows whether the questions have changed.
        same = _read(folder / "moodle.xml") == questions and _read(folder / "canvas.zip")
        yield "canvas.zip", same or canvas.export(assignment.name, bank)
        yield "moodle.xml", questions


def _put(files: Mapping[str, bytes], folder: Path) -> None:
    """Write every file beside the set, and only then rename them, which takes no more space."""
    with TemporaryDirectory(prefix=".draft-", dir=folder.parent) as scratch:
        draft = Path(scratch) / folder.name
        for name, content in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            with (draft / name).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        if not folder.exists():
            draft.rename(folder)
            return
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(folder / name)


def _set_aside(names: list[str], folder: Path) -> None:
    aside = next(path for n in count(1) if not (path := folder / f"replaced-{n}").exists())
    for name in names:
        (aside / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(folder / name, aside / name)
    print(f"Files that you may have edited are kept as they were in {aside}")


def _key(
    fresh: bytes, saved: bytes | None, assignment: Assignment, kept: manifest.Manifest
) -> tuple[bytes, bool]:
    """What key.csv is to hold, and whether it keeps rows whose figures may be out of date."""
    as_written = kept.written.get(KEY)
    if not saved or manifest.digest(saved) == as_written:
        return fresh, False
    same_class = spreadsheets.key(assignment._replace(students=kept.students))
    if saved == same_class:
        return fresh, False
    edited = spreadsheets.updated_key(saved, assignment, kept.students)
    return edited, manifest.digest(same_class) != as_written


def write(assignment: Assignment, folder: Path) -> None:
    record = manifest.of(assignment)
    kept = manifest.read(folder) if folder.exists() else record
    files = dict(_files(assignment, folder))
    written = {name: manifest.digest(content) for name, content in files.items()}
    fresh = spreadsheets.key(assignment)
    written[KEY] = manifest.digest(fresh)
    key, is_stale = _key(fresh, _read(folder / KEY), assignment, kept)
    if is_stale:
        files[NEW_KEY] = fresh

    # Only a file found in the folder is ever removed, whatever set.json may list.
    found = {path.relative_to(folder).as_posix() for path in folder.rglob("*")} - {KEY}
    ours = {name: (folder / name).read_bytes() for name in found & {*files, *kept.written, _MOVED}}
    outdated = {name: content for name, content in ours.items() if content != files.get(name)}
    if edited := [n for n in outdated if manifest.digest(outdated[n]) != kept.written.get(n)]:
        _set_aside(edited, folder)

    # The key goes first: on Windows it cannot be replaced while it is open in a spreadsheet.
    files = {KEY: key, **files}
    files[manifest.FILE] = record._replace(written=written).as_json()
    _put({name: new for name, new in files.items() if new != _read(folder / name)}, folder)
    for name in outdated.keys() - files.keys():
        (folder / name).unlink()
    if is_stale:
        print(
            f"The rows in {KEY} may hold your marks, so they are left as they are. Their "
            f"tolerances or marks may be out of date: the present ones are in {NEW_KEY}."
        )
