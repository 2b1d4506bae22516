"""Reading a record of real rolls, in the shapes that people keep.

All that a test of fairness needs is how often each face came up. A wrong count gives a wrong
verdict that looks just like a right one, so the reader never guesses: it says how it read the
file, lists what it left out, and asks when two readings are possible.
"""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

from . import _cells, _layout, _report
from ._checks import whole
from ._display import brief

__all__ = ["RollLog", "Skipped", "read_rolls"]

_LARGEST_FACE = 1000  # a larger number is a year, a date or a total
_MAX_CHOSEN = 1000
_SHOWN = 10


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

    def _paragraphs(self) -> list[str]:
        lines = [
            f"Skipped line {n}: {brief(text)} ({why})." for n, text, why in self.skipped[:_SHOWN]
        ]
        if len(self.skipped) > _SHOWN:
            lines.append(f"And {len(self.skipped) - _SHOWN:,} more: see .skipped for them all.")
        return [self.reading, *(lines or ["Nothing was skipped."])]

    def __repr__(self) -> str:
        counts = ", ".join(f"{face}: {count}" for face, count in self.counts.items())
        return _report.text([*self._paragraphs(), f"Counts: {{{counts}}}"])

    def _repr_html_(self) -> str:
        rows = [([str(face), f"{count:,}"], count) for face, count in self.counts.items()]
        return _report.page(self._paragraphs(), "Rolls by face", ["Face", "Count"], rows)


def read_rolls(
    path: str | os.PathLike[str],
    *,
    column: str | int | Sequence[str | int] | None = None,
    layout: Literal["rolls", "tally"] | None = None,
) -> RollLog:
    """Count the faces in a text or CSV file of rolls.

    The file may have one roll a line, several a line, a table with a column of rolls, or a tally
    of faces and counts. Cells may be parted by commas, semicolons, tabs, bars or spaces. Titles,
    blank rows and lines that start with # are passed over. "Nat20", "20.0" and "20" are all 20.
    Totals, and cells such as "?", "3.5" or "1-5", are skipped and listed.

    Where two readings are possible, a ValueError names them. Then choose with ``column``, which
    is a heading, a position counted from 1, or a list of these, and with ``layout``, which is
    "rolls" or "tally". A tally's columns are given as ``[faces, counts]``.

    The limits are 5 MB, 250,000 lines, a million separators, and faces from -1,000 to 1,000.

    >>> import pathlib, tempfile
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
    if listed[_MAX_CHOSEN:]:
        raise ValueError(f'column takes at most {_MAX_CHOSEN:,} columns. Try layout="rolls".')
    wanted = [x if isinstance(x, str) else whole(x, "a column's position", least=1) for x in listed]
    file = Path(path).expanduser()
    try:
        return _read(file, wanted, layout)
    except ValueError as error:
        raise ValueError(f"Cannot read {file.name}: {error}") from None


def _read(file: Path, wanted: list[str | int], layout: str | None) -> RollLog:
    sheet = _cells.read(file)
    table = _layout.Table(sheet, wanted)
    layout, columns = table.choose(table.find(wanted), layout)
    skipped = [Skipped(row.line, row.text, why) for row, why in table.left_out]
    if layout == "tally":
        counts = _tally(table.body, columns, sheet.separator, skipped)
        faces, times = (table.names([i]) for i in columns)
        how = f"as a tally, with faces in column {faces} and counts in column {times}"
    else:
        counts = _rolls(table.body, set(columns), skipped)
        how = f"from {_named(table, columns)}" if columns else "by taking every number as a roll"
    skipped.sort(key=lambda item: item.line)
    if not counts.total():
        first = "".join(f" Line {n} has {brief(text)} ({why})." for n, text, why in skipped[:1])
        raise ValueError(f"it holds no rolls.{first}")
    reading = f"{_report.plural(counts.total(), 'roll')} from {file.name}, read {how}."
    if columns and (unread := sorted({*table.columns} - {*columns})):
        reading += f" Not read: {_named(table, unread)}."
    if passed := sorted({*table.titles, *sheet.comments}):
        lines = ", ".join(map(str, passed[:_SHOWN])) + ", ..." * (len(passed) > _SHOWN)
        reading += f" Titles or comments: line{'s' * (len(passed) > 1)} {lines}."
    if len(kinds := _dice_named(table)) > 1:
        mixed = f"names more than one kind of die ({', '.join(kinds[:_SHOWN])})"
        if not wanted:
            raise ValueError(f"it {mixed}. Give each a file, or pass column= to pool them.")
        reading += f" The file {mixed}, and their rolls are pooled."
    return RollLog(dict(sorted((+counts).items())), tuple(skipped), reading)


def _named(table: _layout.Table, columns: list[int]) -> str:
    return f"column{'s' * (len(columns) > 1)} {table.names(columns)}"


def _dice_named(table: _layout.Table) -> list[str]:
    """Return the different dice, such as d6 and d20, that label rows or runs of rows."""
    rows = table.body + [row for row, _ in table.left_out] + table.above * (not table.has_headings)
    cells = {cell.lower().rstrip(":") for row in rows for cell in row.cells}
    return sorted({match[1] for x in cells if (match := re.search(r"\b1?(d\d{1,4})$", x))})


def _rolls(rows: list[_cells.Row], columns: set[int], skipped: list[Skipped]) -> Counter[int]:
    counts: Counter[int] = Counter()
    last = None
    for row in rows:
        if columns:
            cells = [cell for i, cell in enumerate(row.cells) if i in columns]
        else:
            cells = row.cells[_layout.has_lead(row) :]
        if not any(cells):
            skipped.append(Skipped(row.line, row.text, "no roll in this row"))
        for cell in chain.from_iterable(map(_cells.several, filter(None, cells))):
            face = _cells.number(cell)
            if face is None or abs(face) > _LARGEST_FACE:
                why = "not a whole number" if face is None else "too large for a face"
                skipped.append(Skipped(row.line, cell, why))
            else:
                counts[face] += 1
                last = row.line, face
    if last and counts.total() > 5:
        others = counts - Counter([last[1]])
        if last[1] == sum(others.elements()) > 3 * max(map(abs, others)):
            skipped.append(Skipped(last[0], str(last[1]), "the sum of the rolls above it"))
            return others
    return counts


def _tally(
    rows: list[_cells.Row], columns: list[int], separator: str, skipped: list[Skipped]
) -> Counter[int]:
    counts: Counter[int] = Counter()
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
                "Write it as a whole number, with no separator for thousands."
            )
        counts[face] += count
    return counts
