"""Counting the faces in the chosen columns, and saying how it was done."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from .._display import brief, plural, wrapped
from .._tables import report
from ._cells import Row
from ._table import Column, Table, listed
from ._words import close_up, number

_LARGEST_FACE = 1000  # a larger number is a year, a date or a total
_SHOWN = 10
_PAIR = re.compile(r"-?\d+,\d+")  # two rolls, or a decimal
_UNCLEAR = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # thousands, or a decimal
_Found = Iterator[tuple[int, int, int]]  # a line, a face on it, and how many times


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
        shown = self.skipped[:_SHOWN]
        lines = [f"Skipped line {n}: {brief(text)} ({why})." for n, text, why in shown]
        if len(self.skipped) > _SHOWN:
            lines.append(f"And {len(self.skipped) - _SHOWN:,} more: see .skipped for them all.")
        return [self.reading, *(lines or ["Nothing was skipped."])]

    def __repr__(self) -> str:
        counts = ", ".join(f"{face}: {count}" for face, count in self.counts.items())
        return wrapped([*self._paragraphs(), f"Counts: {{{counts}}}"])

    def _repr_html_(self) -> str:
        rows = [([str(face), f"{count:,}"], count) for face, count in self.counts.items()]
        return report(self._paragraphs(), "Rolls by face", ["Face", "Count"], rows)


def count(table: Table, layout: str, columns: list[Column], name: str) -> RollLog:
    """Count the faces, once any roll that might be a total has been settled."""
    skipped = [Skipped(row.line, row.text, why) for row, why in table.left_out.items()]
    anyway = f"To count it, pass {table.options(columns, layout)}. To leave it out, "
    for row in [row for row in table.body if row.numbers and row in table.maybe_totals][:_SHOWN]:
        cause = f"line {row.line}, {brief(row.text)}, might be a total and not a roll"
        table.doubt(cause, anyway + "start the line with //.")
    found = [*(_tally if layout == "tally" else _rolls)(table, columns, skipped)]
    others = [face for _, face, _ in found[:-1] if layout == "rolls"]
    if len(others) >= 5 and found[-1][1] == sum(others) > 2 * (top := max(map(abs, others))):
        line, last, _ = found[-1]
        # Only a die such as a d100 shows over 20, and it ends so under once in 10,000 logs.
        if last > 3 * top and (last > 20 or len(others) >= 10) and not table.layout:
            skipped.append(Skipped(line, str(last), "a total: the sum of the rolls above it"))
            found.pop()
        else:
            cause = f"the {last} on line {line} might be a total: it is the sum of the others"
            table.doubt(cause, anyway + "put ? in its place.")
    skipped.sort(key=lambda item: item.line)
    counts, lines = Counter[int](), dict[int, list[int]]()
    for line, face, times in sorted(found, key=lambda item: item[1]):
        counts[face] += times
        lines.setdefault(face, []).append(line)
    if not counts.total():
        first = "".join(f" Line {n} has {brief(text)} ({why})." for n, text, why in skipped[:1])
        raise ValueError(f"it holds no rolls.{first}")
    rolls, cautions = plural(counts.total(), "roll"), tuple(table.cautions)
    reading = " ".join([f"{rolls} from {name}, read {_how(table, layout, columns)}", *cautions])
    return RollLog(dict(+counts), tuple(skipped), reading, _lines=lines, _cautions=cautions)


def _how(table: Table, layout: str, columns: list[Column]) -> str:
    how = f"from {listed(columns)}" if columns else "by taking every number as a roll"
    if layout == "tally":
        how = f"as a tally, with faces in {listed(columns[:1])} and counts in {listed(columns[1:])}"
    how += f", in the rows where {table.where}" * bool(table.where)
    how += ", with its lines taken as columns" * table.turned
    if (read := {*columns}) and (unread := [x for x in table.numeric if x not in read]):
        how += f". Not read: {listed(unread)}"
    if passed := sorted({*table.titles, *table.comments}):
        how += f". Titles or comments: {listed(passed, 'line')}"
    return how + "."


def _rolls(table: Table, columns: list[Column], skipped: list[Skipped]) -> _Found:
    wanted, useful = {x.position for x in columns}, {x.position for x in table.useful}
    rows = dict[Row, list[str]]()
    for row in table.body:
        cells = [x for i, x in enumerate(row.cells) if i in wanted] if wanted else row.rest
        rows[row] = [*filter(None, cells)]
    # Blanks at the foot of a column that is shorter than its neighbour are not missing rolls.
    for row in takewhile(lambda x: not rows[x] and useful & x.numbers.keys(), table.body[::-1]):
        del rows[row]
    # "6,1" is two rolls beside "2, 5". Among single rolls, it has a decimal comma.
    cells = [cell for row in rows for cell in rows[row]]
    pairs = [x for x in cells if number(x) is None and _PAIR.fullmatch(x)]
    lists = any("," in x and len(_several(x, False)) > 1 for x in cells)
    if 2 * len(pairs) > len(cells) and not (lists or table.layout):
        advice = f"If such cells hold two rolls, pass {table.options(columns, 'rolls')}."
        raise ValueError(f"{brief(pairs[0])} may be a decimal or two rolls. {advice}")
    split = bool(lists and pairs) or 2 * len(pairs) > len(cells)
    for row, cells in rows.items():
        if not cells:
            skipped.append(Skipped(row.line, row.text, "no roll in this row"))
        for cell in (part for x in cells for part in _several(x, split)):
            if (face := number(cell)) is not None and abs(face) <= _LARGEST_FACE:
                yield row.line, face, 1
            else:
                why = "not a whole number" if face is None else "too large for a face"
                skipped.append(Skipped(row.line, cell, why))


@lru_cache(maxsize=4096)
def _several(cell: str, split_pairs: bool) -> list[str]:
    """Split a cell such as "14, 3, 20" into its rolls."""
    if _PAIR.fullmatch(cell):
        return cell.split(",") if split_pairs else [cell]
    if number(cell) is not None or re.fullmatch(r"\d+ \d{3}", cell):
        return [cell]
    parts = re.split(r"[,;\s]+", close_up(cell))
    return parts if all(part == "?" or number(part) is not None for part in parts) else [cell]


def _tally(table: Table, columns: list[Column], skipped: list[Skipped]) -> _Found:
    # Only where commas part the cells is 3,246 sure to be thousands rather than a decimal.
    thousands = r"[1-9]\d{0,2}([ '’" + "," * (table.separator == ",") + r"]\d{3}){1,4}"
    for row in table.body:
        face, cell = row.numbers.get(columns[0].position), row.cell(columns[1].position)
        digits = re.sub(r"\D", "", cell) if re.fullmatch(thousands, cell) else cell
        if face is None or abs(face) > _LARGEST_FACE or cell in ("", "-"):
            why = "no count" if cell in ("", "-") else "not a single face"
            skipped.append(Skipped(row.line, row.text, why))
        elif (times := number(digits)) is None or times < 0 or _UNCLEAR.fullmatch(digits):
            raise ValueError(
                f"line {row.line} has the count {brief(cell)}. "
                "A test needs counts, not shares: whole numbers with no separator for thousands."
            )
        else:
            yield row.line, face, times
