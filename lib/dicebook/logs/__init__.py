"""Reading a record of real rolls, in the shapes that people keep.

All that a test of fairness needs is how often each face came up. A wrong count gives a wrong
verdict that looks just like a right one, so the reader never guesses: it says how it read the
file, lists what it left out, and asks when two readings are possible.
"""

import os
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any, Literal

from .._checks import whole
from .._display import brief
from . import _doubts
from ._layout import MAX_CHOSEN, choose
from ._result import RollLog, Skipped, count
from ._table import Name, Table

__all__ = ["RollLog", "Skipped", "read_rolls"]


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
        table = Table(file, wanted, layout, filters)  # cut it into cells, and set the totals aside
        _doubts.check(table)  # is it a log of one die at all?
        return count(table, *choose(table), file.name)  # choose the columns, and count their faces
    except ValueError as error:
        raise ValueError(f"Cannot read {file.name}: {error}") from None


def _column(given: object) -> Name:
    return str(given) if isinstance(given, str) else whole(given, "a column's position", least=1)


def _value(given: object) -> str:
    if not isinstance(given, str | Integral):
        raise TypeError(f"where takes one text or whole number for a column, not {brief(given)}")
    return str(given)
