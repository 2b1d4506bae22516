"""Read a class list, as a spreadsheet or a learning platform exports it.

A wrongly added student wastes a sheet, but a lost one has none. So every row that is left out is
named, and a row in doubt stops the reading.
"""

import re
from pathlib import Path

from dicebook._display import plural
from dicebook.logs import _table
from dicebook.logs._table import Row, Table, preview
from publishing.teach.people import Student, plain, plain_id, plain_name
from publishing.teach.roster import columns
from publishing.teach.roster.columns import ADDRESS, Columns

MOST_LINES = 5_000
_LONGEST_NAME = 120
_FIXED_ROW = r"points( possible)?|date|(class |overall |group )?average|(grand )?total( students)?"
_NO_ID = ("", "none", "n a", "na", "nan", "null")


def read(path: Path, names: str = "", ids: str = "") -> tuple[list[Student], list[str]]:
    """Return the students, and notes on what was read and what was left out."""
    try:
        return _read(_table.read(path, MOST_LINES, comment="# "), names, ids)
    except (OSError, ValueError) as refusal:
        cause = f"{refusal.strerror}." if isinstance(refusal, OSError) else refusal
        raise ValueError(f"Cannot read the roster {path}: {cause}") from None


def _read(table: Table, names: str, ids: str) -> tuple[list[Student], list[str]]:
    top = max(table.rows[:11], key=lambda row: columns.known(row.cells, names), default=Row(0, []))
    if not columns.known(top.cells, names):
        top = Row(0, [])
    titles = [row for row in table.rows if row.line < top.line]
    rows = [row for row in table.rows if row.line > top.line]
    if len([*filter(None, top.cells)]) < 2:
        rows = _plain_list(rows, table.lines, headed=bool(top.cells))
        top = Row(top.line, [top.text or "Name"])
    found = columns.find(top, rows, names, ids)
    for row in titles:
        if any(re.fullmatch(r"\S*[\d@]\S*", x) for x in _ids(row, found)) and ":" not in row.text:
            raise ValueError(f"{row} is above the headings. Move it below them, or delete it.")

    left_out = {row.line: f"{row}: above the headings" for row in titles}
    left_out |= {row.line: f"{row}: a comment" for row in table.comments}
    has_ids = any(_ids(row, found) for row in rows)
    students: dict[str, tuple[Row, Student]] = {}
    for row in rows:
        name = " ".join(" ".join(map(row.cell, found.names)).split()).strip("_ ")
        student = Student(name, _ids(row, found), named=True)
        if reason := _not_a_student(row, student, found, top):
            left_out[row.line] = f"{row}: {reason}"
        elif fault := _fault(row, student, found, len(top.cells), has_ids):
            raise ValueError(f"{row} {fault}\n{preview([top, row])}")
        elif (first := students.setdefault(student.identity, (row, student))[0]) is not row:
            raise ValueError(
                f"{first} and {row} have the same {'id' if student.id else 'name'}. Delete one. "
                "If they are two people, add a column headed ID, with an entry for every student."
            )
    notes = [f"Leaving out {left_out[line]}" for line in sorted(left_out)]
    if not students:
        raise ValueError("\n".join(["it lists no students.", *notes[:5]]))
    everyone = [student for _, student in students.values()]
    return everyone, notes + _summary(everyone)


def _plain_list(rows: list[Row], lines: list[str], headed: bool) -> list[Row]:
    """One name to a line, which may follow a bullet, or be written "Last, First"."""
    names = []
    for row in rows:
        line = re.sub(r'^"([^"]*)"$', r"\1", lines[row.line - 1].strip(" \t,;"))
        name = re.sub(r"^(\d+[.)]|[-*•])\s+", "", line)
        several = re.search(r'[\t;|@]|,\S|, \d|,.*,(?! (Jr|Sr|I+)\b)|^"[^"]*$', name)
        if several or (not headed and re.search(r"[\d:]", name)):
            raise ValueError(
                f"line {row.line} ({line[:50]!r}) may be a title, or more than a name. Delete a "
                "title. In a list, give each name a line, with nothing beside it. In a table, put "
                'headings above the first student, such as "First name,Last name,Email". If it '
                f"has other headings, {columns.SAY_WHICH}\n{preview(rows)}"
            )
        names.append(Row(row.line, [name]))
    return names


def _ids(row: Row, found: Columns) -> list[str]:
    """Some exports write 007 as ="007" or '007, to keep its zeros."""
    ids = []
    for column in found.ids:
        cell = re.sub(r"""^="(.*)"$|^'""", r"\1", row.cell(column))
        if plain(cell) not in _NO_ID and ("@" in cell or column not in found.emails):
            ids.append(cell.removeprefix("#") if column in found.hashed else cell)
    return ids


def _not_a_student(row: Row, student: Student, found: Columns, top: Row) -> str:
    name = plain_name(student.name)
    if row.cells == top.cells:
        return "the headings again"
    if name == "test student" or "previewuser" in name:
        return "the platform's test student"
    for role in filter(None, map(row.cell, found.roles)):
        if not re.search("student|learner|pupil|participant", plain(role)):
            return f"the role is {role}"
    label = re.sub(r" \d.*", "", plain(student.name or row.text))
    if label == "total" or (not student.ids and (not name or re.fullmatch(_FIXED_ROW, label))):
        return "not a student"
    return ""


def _fault(row: Row, student: Student, found: Columns, width: int, has_ids: bool) -> str:
    no_address = (n for n in found.emails if row.cell(n) and "@" not in row.cell(n))
    shifted = any(ADDRESS.fullmatch(row.cell(n + 1)) for n in no_address)
    if shifted or any(row.cells[width:]):
        return "does not fit the headings. If a name has a comma, put it in quotation marks."
    if not any(map(str.isalpha, student.name)) or re.fullmatch(r"\S+@\S+|#\S+", student.name):
        return 'has no name. Add one, delete the line, or choose the column with NAMES="heading".'
    if len(student.name) > _LONGEST_NAME:
        return f"has a name of more than {_LONGEST_NAME} characters. Shorten it."
    if has_ids and not any(map(row.cell, found.ids)):
        return (
            "has no id, unlike other rows. If it is a student, give an id, or write none as their "
            "id. Otherwise delete the line."
        )
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", student.id):
        return "has an id that a spreadsheet has rounded. Export it again, or choose another IDS."
    return ""


def _summary(found: list[Student]) -> list[str]:
    notes = [f"Read {plural(len(found), 'student')}, from {found[0].name!r} to {found[-1].name!r}"]
    if without := [student.name for student in found if not student.id]:
        who = "; ".join(without) if len(without) < len(found) else "everyone"
        notes.append(f"Known by name alone, so that another spelling gives other numbers: {who}")
    if [plain_id(each.id) for each in found] == [str(n + 1) for n in range(len(found))]:
        notes.append("The ids run 1, 2, 3. If they only count the rows, give IDS=none")
    return notes
