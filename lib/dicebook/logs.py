"""Reading a record of real rolls, in the shapes that people keep.

All that a test of fairness needs is how often each face came up. A wrong count gives a wrong
verdict that looks just like a right one, so the reader never guesses: it says how it read the
file, lists what it left out, and asks when two readings are possible.
"""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import Any, Literal, NamedTuple

from . import _cells, _doubts
from ._checks import whole
from ._display import brief, plural, wrapped
from ._layout import MAX_CHOSEN, choose
from ._table import Column, Table, has_lead
from ._tables import report

__all__ = ["RollLog", "Skipped", "read_rolls"]

_LARGEST_FACE = 1000  # a larger number is a year, a date or a total
_SHOWN = 10

_Found = list[tuple[int, int, int]]  # a line, a face on it, and how many times


class Skipped(NamedTuple):
    """A cell or row that was not counted."""

    line: int
    """Its line in the file, counted from 1."""
    text: str
    """What it held."""
    reason: str
    """Why it was not counted."""


@dataclass(frozen=True, repr=False)
class RollLog:
    """What ``read_rolls`` found.

    ``counts`` maps each face to how often it came up, in ascending order. ``skipped`` holds
    everything in the table that was not counted. ``reading`` says in words how the file was read.
    """

    counts: dict[int, int]
    skipped: tuple[Skipped, ...]
    reading: str
    # For fairness.assess: the lines that have each face, and doubts that were overruled.
    _lines: dict[int, list[int]] = field(default_factory=dict, compare=False, kw_only=True)
    _cautions: tuple[str, ...] = field(default=(), compare=False, kw_only=True)

    def _paragraphs(self) -> list[str]:
        lines = [
            f"Skipped line {n}: {brief(text)} ({why})." for n, text, why in self.skipped[:_SHOWN]
        ]
        if len(self.skipped) > _SHOWN:
            lines.append(f"And {len(self.skipped) - _SHOWN:,} more: see .skipped for them all.")
        return [self.reading, *(lines or ["Nothing was skipped."])]

    def __repr__(self) -> str:
        counts = ", ".join(f"{face}: {count}" for face, count in self.counts.items())
        return wrapped([*self._paragraphs(), f"Counts: {{{counts}}}"])

    def _repr_html_(self) -> str:
        rows = [([str(face), f"{count:,}"], count) for face, count in self.counts.items()]
        return report(self._paragraphs(), "Rolls by face", ["Face", "Count"], rows)


def read_rolls(
    path: str | os.PathLike[str],
    *,
    column: str | int | Sequence[str | int] | None = None,
    layout: Literal["rolls", "tally"] | None = None,
    where: Mapping[Any, str | int] | None = None,
) -> RollLog:
    """Count the faces in a text or CSV file of rolls.

    The file may have one roll a line, several a line, a table with a column of rolls, or a tally
    of faces and counts. Cells may be parted by commas, semicolons, tabs, bars or spaces. Titles,
    blank rows and lines that start with # are passed over. "Nat20", "20.0" and "20" are all 20.
    Totals, and cells such as "?", "3.5" or "1-5", are skipped and listed.

    Where two readings are possible, a ValueError names them. Then choose with ``column``, which
    is a heading, a position counted from 1, or a list of these, and with ``layout``, which is
    "rolls" or "tally". A tally's columns are given as ``[faces, counts]``. To read only some rows,
    give ``where``, such as ``{"die": "d4"}``: each key is a column, and its value is what that
    column must hold.

    The limits are 5 MB, 250,000 lines, a million separators, and faces from -1,000 to 1,000.

    >>> import pathlib, tempfile
    >>> from dicebook import read_rolls
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "green.csv")
    ...     _ = file.write_text("Roll,Result\\n1,14\\n2,Nat20\\n3,cocked\\n4,14\\n")
    ...     read_rolls(file)
    3 rolls from green.csv, read from column 'Result'. Not read: column 'Roll'.
    Skipped line 4: 'cocked' (not a whole number).
    Counts: {14: 2, 20: 1}
    """
    if layout not in (None, "rolls", "tally"):
        raise ValueError(f'layout must be "rolls" or "tally", not {brief(layout)}')
    listed = column if isinstance(column, list | tuple | range) else [column] * (column is not None)
    if listed[MAX_CHOSEN:]:
        raise ValueError(f'column takes at most {MAX_CHOSEN:,} columns. Try layout="rolls".')
    if where is not None and not isinstance(where, Mapping):
        raise TypeError(f'where must be a dict, such as {{"die": "d4"}}, not {brief(where)}')
    filters = {_column(key): _value(value) for key, value in (where or {}).items()}
    wanted = [*map(_column, listed)]
    file = Path(path).expanduser()
    try:
        sheet = _cells.read(file)
        return _count(Table(sheet, wanted, layout, filters), sheet, file.name)
    except ValueError as error:
        raise ValueError(f"Cannot read {file.name}: {error}") from None


def _column(given: object) -> Column:
    return str(given) if isinstance(given, str) else whole(given, "a column's position", least=1)


def _value(given: object) -> str:
    if not isinstance(given, str | Integral):
        raise TypeError(f"where takes one text or whole number for a column, not {brief(given)}")
    return str(given)


def _count(table: Table, sheet: _cells.Sheet, name: str) -> RollLog:
    _doubts.check(table)
    layout, columns = choose(table)
    anyway = f"To count it, pass {table.options(columns, layout)}. To leave it out, "
    for row in table.maybe_totals[:_SHOWN]:
        cause = f"line {row.line}, {brief(row.text)}, might be a total and not a roll"
        table.doubt(cause, anyway + "start the line with //.")
    skipped = [Skipped(row.line, row.text, why) for row, why in table.left_out]
    if layout == "tally":
        found = _tally(table.body, columns, sheet.separator, skipped)
        faces, times = (table.names([i]) for i in columns)
        how = f"as a tally, with faces in column {faces} and counts in column {times}"
    else:
        found = _rolls(table, columns, skipped)
        how = f"from {_named(table, columns)}" if columns else "by taking every number as a roll"
        others = [face for _, face, _ in found[:-1]]
        if len(others) >= 5 and found[-1][1] == sum(others) > 2 * (top := max(map(abs, others))):
            line, face, _ = found[-1]
            # Only a die such as a d100 shows over 20, and it ends so under once in 10,000 logs.
            if face > 3 * top and (face > 20 or len(others) >= 10) and not table.layout:
                skipped.append(Skipped(line, str(face), "a total: the sum of the rolls above it"))
                found.pop()
            else:
                cause = f"the {face} on line {line} might be a total: it is the sum of the others"
                table.doubt(cause, anyway + "put ? in its place.")
    skipped.sort(key=lambda item: item.line)
    counts, lines = Counter[int](), dict[int, list[int]]()
    for line, face, count in found:
        counts[face] += count
        lines.setdefault(face, []).append(line)
    if not counts.total():
        first = "".join(f" Line {n} has {brief(text)} ({why})." for n, text, why in skipped[:1])
        raise ValueError(f"it holds no rolls.{first}")
    how += f", in the rows where {table.where}" * bool(table.where)
    how += ", with its lines taken as columns" * table.turned
    reading = [f"{plural(counts.total(), 'roll')} from {name}, read {how}."]
    if columns and (unread := sorted({*table.columns} - {*columns})):
        reading.append(f"Not read: {_named(table, unread)}.")
    if passed := sorted({*table.titles, *sheet.comments}):
        numbers = ", ".join(map(str, passed[:_SHOWN])) + ", ..." * (len(passed) > _SHOWN)
        reading.append(f"Titles or comments: line{'s' * (len(passed) > 1)} {numbers}.")
    return RollLog(
        dict(sorted((+counts).items())),
        tuple(skipped),
        " ".join(reading + table.cautions),
        _lines=lines,
        _cautions=tuple(table.cautions),
    )


def _named(table: Table, columns: list[int]) -> str:
    return f"column{'s' * (len(columns) > 1)} {table.names(columns)}"


def _rolls(table: Table, columns: list[int], skipped: list[Skipped]) -> _Found:
    wanted, rows = {*columns}, []
    for row in table.body:
        if wanted:
            rows.append((row, [x for i, x in enumerate(row.cells) if x and i in wanted]))
        else:
            rows.append((row, [*filter(None, row.cells[has_lead(row) :])]))
    # Blanks at the foot of a column that is shorter than its neighbour are not missing rolls.
    while rows and not rows[-1][1] and rows[-1][0].numbers.keys() & table.useful:
        rows.pop()
    commas = _commas_part_rolls(table, columns, [x for _, cells in rows for x in cells])
    found = []
    for row, cells in rows:
        if not cells:
            skipped.append(Skipped(row.line, row.text, "no roll in this row"))
        for cell in (part for x in cells for part in _cells.several(x, commas)):
            face = _cells.number(cell)
            if face is None or abs(face) > _LARGEST_FACE:
                why = "not a whole number" if face is None else "too large for a face"
                skipped.append(Skipped(row.line, cell, why))
            else:
                found.append((row.line, face, 1))
    return found


def _commas_part_rolls(table: Table, columns: list[int], cells: list[str]) -> bool:
    """Say whether "6,1" is two rolls, as it is beside "2, 5", or has a decimal comma."""
    unsure = [x for x in cells if "," in x and _cells.number(x) is None]
    lists = sum(len(_cells.several(x, False)) > 1 for x in unsure)
    pairs = [x for x in unsure if _cells.several(x, False) != _cells.several(x, True)]
    if 2 * (lists + len(pairs)) <= len(cells):
        return bool(lists and pairs)
    if not lists and not table.layout:
        raise ValueError(
            f"{brief(pairs[0])} may be a decimal or two rolls. "
            f"If such cells hold two rolls, pass {table.options(columns, 'rolls')}."
        )
    return True


def _tally(
    rows: list[_cells.Row], columns: list[int], separator: str, skipped: list[Skipped]
) -> _Found:
    found = []
    # Only where commas part the cells is 3,246 sure to be thousands rather than a decimal.
    thousands = r"[1-9]\d{0,2}([ '’" + "," * (separator == ",") + r"]\d{3}){1,4}"
    for row in rows:
        face, cell = row.numbers.get(columns[0]), row.cell(columns[1])
        if face is None or abs(face) > _LARGEST_FACE or cell in ("", "-"):
            why = "no count" if cell in ("", "-") else "not a single face"
            skipped.append(Skipped(row.line, row.text, why))
            continue
        count = _cells.number(re.sub(r"\D", "", cell) if re.fullmatch(thousands, cell) else cell)
        unsure = re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell) and not re.fullmatch(thousands, cell)
        if count is None or count < 0 or unsure:
            raise ValueError(
                f"line {row.line} has the count {brief(cell)}. "
                "A test needs counts, not shares: whole numbers with no separator for thousands."
            )
        found.append((row.line, face, count))
    return found
