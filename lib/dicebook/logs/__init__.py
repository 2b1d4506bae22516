"""Reading a record of real rolls, in the shapes that people keep.

All that a test of fairness needs is how often each face came up. A wrong count gives a wrong
verdict that looks just like a right one, so the reader never guesses: it says how it read the
file, lists what it left out, and asks when two readings are possible.
"""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any, Literal

from .._checks import whole
from .._display import brief, first_few, plural
from . import _table
from ._result import RollLog, Skipped
from ._shape import Shape
from ._sheet import MAX_COLUMNS, Name, Sheet

__all__ = ["RollLog", "Skipped", "read_rolls"]

MAX_LINES = 250_000
# A hash also starts the heading "#", the row number "#3" and a spreadsheet's "#N/A".
_COMMENT = r'"?(//|#(?![\d",;\t|]|N/A|[A-Z/0]+[!?]))'


def read_rolls(
    path: str | os.PathLike[str],
    *,
    column: str | int | Sequence[str | int] | None = None,
    layout: Literal["rolls", "tally"] | None = None,
    where: Mapping[Any, str | int] | None = None,
) -> RollLog:
    """Count the faces in a text or CSV file of rolls.

    The file may be a list of rolls, a table with a column of them, or a tally of faces and counts.
    Titles, blank rows and lines that start with # are passed over. "20", "Nat20" and "20 crit!"
    are all 20. Totals, and cells with no digit such as "?", are skipped and listed. Any other
    cell, such as "3.5" or "17+3", stops the reading at its line.

    Where two readings are possible, a ValueError names them. Then choose with ``column``, which
    is a heading, a position counted from 1, or a list of these, and with ``layout``, which is
    "rolls" or "tally". A tally's columns are given as ``[faces, counts]``. To read only some rows,
    give ``where``, such as ``{"die": "d4"}``: each key is a column, and its value is what that
    column must hold.

    The limits are 5 MB, 250,000 lines, 1,000 headings, and faces from -1,000 to 1,000.

    >>> import pathlib, tempfile
    >>> from dicebook import read_rolls
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "green.csv")
    ...     _ = file.write_text("Roll,Result\\n1,14\\n2,Nat20\\n3,cocked\\n4,14\\n")
    ...     read_rolls(file)
    3 rolls from green.csv, read from column 'Result'. Not read: column 'Roll'.
    Skipped line 4: 'cocked' (no roll).
    Counts: {14: 2, 20: 1}
    """
    if layout not in (None, "rolls", "tally"):
        raise ValueError(f'layout must be "rolls" or "tally", not {brief(layout)}')
    given = column if isinstance(column, list | tuple | range) else [column] * (column is not None)
    if given[MAX_COLUMNS:]:
        raise ValueError(f'column takes at most {MAX_COLUMNS:,} columns. Try layout="rolls".')
    if where is not None and not isinstance(where, Mapping):
        raise TypeError(f'where must be a dict, such as {{"die": "d4"}}, not {brief(where)}')
    filters = {_column(key): _value(value) for key, value in (where or {}).items()}
    names, file = [*map(_column, given)], Path(path).expanduser()
    try:
        return _read(file, names, layout, filters)
    except ValueError as error:
        raise ValueError(f"Cannot read {file.name}: {error}") from None


def _read(file: Path, names: list[Name], layout: str | None, where: dict[Name, str]) -> RollLog:
    table = _table.read(file, MAX_LINES, _COMMENT)
    sheet = Sheet(table, names, where)
    found, how = Shape(sheet, [*dict.fromkeys(map(sheet.position, names))], layout).read()

    counts, lines = Counter[int](), dict[int, list[int]]()
    for line, face, times in sorted(found, key=lambda item: item.face):
        counts[face] += times
        lines.setdefault(face, []).append(line)
    if not counts.total():
        sheet.ask("it holds no rolls.")

    how += f". Only the rows where {where}" if where else ""
    if passed := sorted(row.line for row in sheet.titles + table.comments):
        how += f". Titles or comments: {first_few('line', passed)}"
    reading = f"{plural(counts.total(), 'roll')} from {file.name}, read {how}."
    skipped = tuple(sorted(sheet.skipped, key=lambda item: item.line))
    return RollLog(dict(+counts), skipped, reading, _lines=lines)


def _column(given: object) -> Name:
    return str(given) if isinstance(given, str) else whole(given, "a column's position", least=1)


def _value(given: object) -> str:
    if not isinstance(given, str | Integral):
        raise TypeError(f"where takes one text or whole number for a column, not {brief(given)}")
    return str(given)
