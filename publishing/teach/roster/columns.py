"""Tell where a roster's names, ids and roles are."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dicebook.logs._table import Row, preview
from publishing.teach.people import plain

# Headings are compared without spaces, capitals, accents, punctuation or anything in brackets.
# "Student" before a name's heading makes no difference.
FULL = """name names fullname displayname sortablename student students participant pupil learner
    firstnamesurname firstnamelastname lastnamefirstname""".split()
FIRST = "firstname firstnames first givenname givennames forename forenames vorname".split()
LAST = "lastname last surname familyname nachname".split()
EMAILS = "email emailaddress studentemail mail emailadresse".split()
# The order is a promise: the first of these that a student has chooses their numbers.
IDS = [
    *"studentid studentnumber studentno idnumber sisuserid sisid matrikelnummer".split(),
    *EMAILS,
    *"username sisloginid loginid userid id orgdefinedid".split(),
]
SAY_WHICH = 'give NAMES="its heading" for a whole name, or NAMES="First+Last" for two columns.'
ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.\w+")


class Columns(NamedTuple):
    names: list[int]  # one for the whole name, or the first name's and then the last name's
    ids: list[int]
    emails: list[int]
    roles: list[int]
    hashed: list[int]  # Brightspace writes the id 007 as #007


def key(heading: str) -> str:
    words = plain(re.sub(r"\(.*\)|\[.*\]", "", heading)).replace(" ", "")
    return re.sub(r"^students?(?=.*names?$)", "", words)


def known(cells: Sequence[str], names: str) -> int:
    """How many of some cells are headings that we know, or that NAMES gives."""
    asked = {*map(plain, names.split("+"))} - {""}
    return sum(2 * (plain(x) in asked) or key(x) in FULL + FIRST + LAST + IDS for x in cells)


def find(top: Row, rows: list[Row], names: str, ids: str) -> Columns:
    def headed(*keys: str) -> list[int]:
        return [n for each in keys for n, cell in enumerate(top.cells) if key(cell) == each]

    def chosen(option: str, name: str) -> int:
        found = [n for n, cell in enumerate(top.cells) if cell and plain(cell) == plain(name)]
        if len(found) != 1:
            problem = f"{len(found)} columns are headed {name!r}, and {option} must name just one."
            remedy = " Rename one, or put side-by-side lists one below the other." * bool(found)
            raise ValueError(f"{problem}{remedy}\n{preview([top, *rows])}")
        return found[0]

    full, first, last = headed(*FULL), headed(*FIRST), headed(*LAST)
    if names:
        named = [chosen("NAMES", name) for name in names.split("+") if name]
    elif len(first) == len(last) == 1:
        named = first + last
    elif len(full) == 1 and len(first + last) <= 1:  # Beside "Surname", "Name" holds the rest.
        named = first + full + last
    else:
        problem = f"it is not clear which columns of line {top.line} hold the names, so {SAY_WHICH}"
        raise ValueError(f"{problem}\n{preview([top, *rows])}")

    emails = headed(*EMAILS) or _addresses(top, rows)
    known_by = [*dict.fromkeys(headed(*IDS) + emails)]
    if ids:
        known_by = [] if ids.lower() == "none" else [chosen("IDS", ids)]
    return Columns(
        named, known_by, emails, headed("role", "roles"), [] if ids else headed("orgdefinedid")
    )


def _addresses(top: Row, rows: list[Row]) -> list[int]:
    """The first column of e-mail addresses in which none repeats, as a tutor's would."""
    for column, heading in enumerate(top.cells):
        found = [row.cell(column) for row in rows if ADDRESS.fullmatch(row.cell(column))]
        others = re.search(r"parent|guardian|tutor|advis|teacher", plain(heading))
        if found and len(set(found)) == len(found) and not others:
            return [column]
    return []
