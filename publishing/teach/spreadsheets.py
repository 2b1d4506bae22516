"""key.csv, in which a teacher types marks, and files.csv, which says whose file is whose."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from string import ascii_lowercase as LETTERS

from dicebook.logs._table import encoding_of
from publishing.teach import marking
from publishing.teach.homework import Assignment
from publishing.teach.people import Student, plain, plain_id, plain_name

KEY = "key.csv"
NEW_KEY = "new-key.csv"
_HEADINGS = "set student id problem title part answer tolerance marks".split()


def _text(cell: str) -> str:
    """A spreadsheet would run a cell that starts as a formula does."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def _csv(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    file = io.StringIO()
    # Quoted, a name stays in one cell even where a spreadsheet also splits at semicolons.
    csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(rows)
    return file.getvalue()


def _new_file(rows: Iterable[Sequence[str]]) -> bytes:
    return _csv(rows).encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


def files(assignment: Assignment) -> bytes:
    rows = [["student", "id", "email", "sheet", "solutions"]]
    for student in assignment.students:
        email = next((each for each in student.ids if "@" in each), "")
        cells = [student.name, student.id, email, student.sheet_file, student.solutions_file]
        rows.append([_text(cell) for cell in cells])
    return _new_file(rows)


def _rows(assignment: Assignment, place: int, point: str = ".") -> Iterator[list[str]]:
    student = assignment.students[place]
    who = [_text(cell) for cell in (assignment.name, student.name, student.id)]
    for lesson, problem in assignment.sheet(place).items():
        start = [*who, str(assignment.number(lesson)), _text(problem.title)]
        for letter, part in marking.lettered(problem):
            within = "" if isinstance(part.answer, str) else f"{marking.tolerance(part):f}"
            numbers = [each.replace(".", point) for each in (marking.answer(part), within)]
            yield [*start, letter, *numbers, str(part.marks)]
        if problem.in_words:
            yield [*start, LETTERS[len(problem.parts)], "in words", "", str(len(problem.rubric))]


def key(assignment: Assignment) -> bytes:
    places = range(len(assignment.students))
    return _new_file([_HEADINGS, *(row for place in places for row in _rows(assignment, place))])


def _split(text: str) -> tuple[list[list[str]], str, int]:
    """The rows, their separator, and which of them has the headings."""
    for separator in ",;\t":
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        for top, row in enumerate(rows):
            if {"student", "id"} <= set(map(plain, row)):
                return rows, separator, top
    raise ValueError(
        f'The set\'s {KEY} has no row with the headings "student" and "id", so nothing was '
        "changed. Put them back, or rename that file to get a new one."
    )


def _called(name: str, students: Sequence[Student]) -> list[int]:
    """Whose name this may be. A spreadsheet writes ? for a letter that its encoding lacks."""
    pattern, wanted = re.compile(re.escape(name).replace(r"\?", ".")), plain_name(name)
    return [
        place
        for place, student in enumerate(students)
        if plain_name(student.name) == wanted or pattern.fullmatch(student.name)
    ]


def updated_key(saved: bytes, assignment: Assignment, earlier: Sequence[Student]) -> bytes:
    """The key as the teacher saved it, with any new names, and with rows for whoever has none.

    `earlier` is the set's students before this run, who are the first of the assignment's.
    """
    encoding = "utf-8-sig" if saved.isascii() else encoding_of(saved) or "latin-1"
    text = saved.decode(encoding)
    body = re.sub(r"\A\ufeff?(sep=.\r?\n)?", "", text)  # Excel reads these before the table.
    rows, separator, top = _split(body)
    headings = [plain(cell) for cell in rows[top]]
    name, id_ = headings.index("student"), headings.index("id")

    # A spreadsheet may have rounded an id or garbled a name, so either will do to know a row by.
    students = assignment.students
    by_id = {plain_id(_text(each.id)): n for n, each in enumerate(students) if each.id}
    called = cache(lambda cell: _called(cell, earlier) or _called(cell, students))
    present: set[int] = set()
    renamed = False
    for row in (row for row in rows[top + 1 :] if len(row) > name):
        its_id = plain_id(row[id_]) if len(row) > id_ else ""
        places = [by_id[its_id]] if its_id in by_id else called(row[name])
        present.update(places)
        if len(places) == 1 and (place := places[0]) < len(earlier):
            if earlier[place].name != students[place].name:
                row[name], renamed = _text(students[place].name), True
    missing = [place for place in range(len(students)) if place not in present]
    if not (missing or renamed):
        return saved

    cells = (dict(zip(headings, row, strict=False)) for row in rows)
    numbers = (row.get(column, "") for row in cells for column in ("answer", "tolerance"))
    point = "," if any(re.fullmatch(r"-?0,\d+", number) for number in numbers) else "."
    for place in missing:
        for row in _rows(assignment, place, point):
            new = dict(zip(_HEADINGS, row, strict=True))
            # A column that the teacher has added stays blank, even if it repeats a heading.
            rows.append([new.pop(heading, "") for heading in headings])
    return (text.removesuffix(body) + _csv(rows, separator)).encode(encoding, errors="replace")
