"""set.json: all that it takes to make a set again, and to tell it from any other.

Format 1 is format 2 with a whole number for its seed, and without `written`.
"""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from publishing.teach.homework import Assignment, Seed
from publishing.teach.people import Student

FILE = "set.json"
FORMAT = 2


class Manifest(NamedTuple):
    seed: Seed
    lessons: list[int]
    exam: str
    students: list[Student]
    checks: list[str]  # a digest of each student's answers, which shows if a problem has changed
    written: Mapping[str, str] = {}  # a digest of each file, which shows if it has been edited

    @property
    def named(self) -> bool:
        return self.students[0].named

    def as_json(self) -> bytes:
        students = [student._asdict() for student in self.students]
        fields = {"format": FORMAT, **self._asdict(), "students": students}
        return (json.dumps(fields, indent=1, ensure_ascii=False) + "\n").encode()


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def of(assignment: Assignment) -> Manifest:
    checks = []
    for place in range(len(assignment.students)):
        problems = assignment.sheet(place).values()
        answers = [[each.numbers, *(part.shown for part in each.parts)] for each in problems]
        checks.append(digest(json.dumps(answers).encode()))
    lessons = list(assignment.versions)
    return Manifest(assignment.seed, lessons, assignment.exam, assignment.students, checks)


def read(folder: Path) -> Manifest:
    try:
        fields = json.loads((folder / FILE).read_bytes())
        if fields.pop("format") in (1, FORMAT):
            fields["students"] = [Student(**student) for student in fields["students"]]
            kept = Manifest(**fields)
            if len(kept.students) == len(kept.checks) > 0:
                return kept
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        pass
    raise ValueError(
        f"{folder} has no {FILE} that this version of the book can read, so it is left as it is. "
        "Choose another name with SET=."
    )


def read_all(home: Path) -> dict[Path, Manifest]:
    """The sets in `home` that can be read."""
    found = {}
    for path in home.glob(f"*/{FILE}"):
        try:
            found[path.parent] = read(path.parent)
        except ValueError:
            continue
    return found
