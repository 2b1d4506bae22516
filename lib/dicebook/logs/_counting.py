"""Counting the faces of a list, of a table's columns, or of a tally."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._display import brief
from ._cells import WHEN, count, face, has_digit, is_figure, kind, plain, rolls
from ._sheet import LEAVE_OUT, Sheet
from ._table import Row

_BULLET = r"^(?:[-*•]|#?\d+[.)]|#\d+)\s+"
# A label runs to a colon, or else to the first word that starts with a number.
_LABEL = (
    r"(?i)[^\t]*?:\s(?!$)|(?:(?!nat\b|natural|crit|fumble)(?:[^\W\d]|\d+['’]?s\b|\d+d\d)\S*\s+)*"
)
_TITLE_OR_ROLL = (
    "has words before its number, so it may be a title or part of a pasted chat. If it is a roll, "
    f"put the number first. {LEAVE_OUT}"
)


class Found(NamedTuple):
    line: int
    face: int
    times: int = 1


class Line(NamedTuple):
    row: Row
    label: str
    found: list[Found]


def in_list(sheet: Sheet) -> list[Line]:
    """Every number is a roll, unless it is part of a date, a bullet or a label."""
    lines = []
    for row in sheet.body:
        cells = [cell for n, cell in enumerate(row.cells) if cell and n not in sheet.filters]
        text = WHEN.sub("", (" " if sheet.spaced else "\t").join(cells)).strip()
        text = re.sub(_BULLET, "", text)
        match = re.match(_LABEL, text)
        label = match[0] if match and has_digit(text[match.end() :]) else ""
        cells = [cell.strip() for cell in text.removeprefix(label).split("\t") if cell.strip()]
        if sum(map(has_digit, cells)) == 1:  # Beside a single roll, other words are remarks.
            cells = [cell for cell in cells if has_digit(cell) or cell == "?"]
        if found := [*_in_cells(sheet, row, cells)]:
            lines.append(Line(row, plain(label), found))
    if not all(line.label for line in lines):
        for line in lines:
            if line.label and len(line.found) == 1:
                sheet.ask(f"{line.row} {_TITLE_OR_ROLL}")
    return lines


def in_columns(sheet: Sheet, columns: set[int]) -> Iterator[Found]:
    chosen = [[x for n, x in enumerate(row.cells) if x and n in columns] for row in sheet.body]
    while chosen and not chosen[-1]:  # Blanks at the foot of a short column are not missing rolls.
        chosen.pop()
    for row, cells in zip(sheet.body, chosen, strict=False):
        if cells == [row.text] and has_digit(row.text) and not is_figure(row.text):
            sheet.ask(f"{row} {_TITLE_OR_ROLL}")
        yield from _in_cells(sheet, row, cells)


def _in_cells(sheet: Sheet, row: Row, cells: list[str]) -> Iterator[Found]:
    for cell in cells or [""]:
        if (found := rolls(cell)) is None:
            raise ValueError(
                f"line {row.line} has {brief(cell)}, which is not one whole number from -1,000 to "
                "1,000. Write what the die showed, in digits, with no bonus or remark, and put "
                "a space between two rolls. If nobody knows the roll, put ? in its place. If the "
                "line is a title, start it with #. For a tally, use the headings Face and Count."
            )
        for missing in re.findall(r"(?<!\w)\?", cell) if found else [cell]:
            sheet.skip(row, "no roll", missing)
        yield from (Found(row.line, x) for x in found)


def tally_down(sheet: Sheet, faces: int, counts: list[int]) -> Iterator[Found]:
    for row in sheet.body:
        if (its_face := face(row.cell(faces))) is not None:
            yield from _counted(sheet, row, ((its_face, row.cell(n)) for n in counts))
        elif row.cell(faces) == "?" or not any(has_digit(row.cell(n)) for n in counts):
            sheet.skip(row, "no face")
        else:
            sheet.ask(f"{row} has a count but no face. Write the face in digits. {LEAVE_OUT}")


def tally_across(sheet: Sheet, faces: dict[int, int]) -> Iterator[Found]:
    """Add up the rows, unless some are labelled as the counts."""
    rows = [row for row in sheet.body if row.line > sheet.rows[0].line]
    labelled = {row.line for row in rows if kind(next(filter(None, row.cells))) == "count"}
    so_far = Counter[int]()
    for place, row in enumerate(rows):
        if labelled and row.line not in labelled:
            sheet.skip(row, "not the row of counts")
            continue
        cells = ((faces[n], cell) for n, cell in enumerate(row.cells) if n in faces)
        found = [*_counted(sheet, row, cells)]
        counts = Counter({x.face: x.times for x in found})
        if place > 1 and counts == so_far and so_far:
            sheet.ask(f"{row} might be a total: it is the sum of the rows above it. {LEAVE_OUT}")
        so_far += counts
        yield from found


def _counted(sheet: Sheet, row: Row, cells: Iterable[tuple[int, str]]) -> Iterator[Found]:
    for its_face, cell in cells:
        if cell in ("", "-"):
            sheet.skip(row, f"no count for {its_face}")
        elif (times := count(cell, sheet.separator)) is not None:
            yield Found(row.line, its_face, times)
        else:
            raise ValueError(
                f"line {row.line} has the count {brief(cell)}. A test needs counts, not shares or "
                "marks: whole numbers in digits, with no separator for thousands."
            )
