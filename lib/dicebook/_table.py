"""Parting a roll log into titles, headings, the body, and rows that are left out."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress, islice
from operator import not_

from . import _totals
from ._cells import DATE, Row, Sheet, is_numeric
from ._display import brief
from ._labels import fold, key, kind

_TOP = 20  # rows in which the headings are looked for
_LEAD = re.compile(rf"(?s)(?!\d+[ ,;]+\d+[ ,;]).*:|{DATE}|#?\d+[.)]|#\d+|[-*•]")
# Tally marks, or a multiplier such as x3.
MARKS = re.compile(r"[I/\\]+|(?i:[x×] ?\d+|\d+ ?[x×])")

Column = str | int  # a heading, or a position counted from 1


class Table:
    """A sheet's rows and columns, with what the caller has said about them."""

    def __init__(
        self, sheet: Sheet, wanted: list[Column], layout: str | None, where: Mapping[Column, str]
    ) -> None:
        self.layout, self.where, self.cautions = layout, where, list[str]()
        self.told = bool(wanted or layout)
        rows = _upright(sheet.rows, wanted, layout)
        self.turned = rows is not sheet.rows
        first = next((i for i, row in enumerate(rows) if any(map(is_numeric, row.cells))), None)
        if first is None:
            raise ValueError("it holds no rolls.")
        self.spaced = sheet.separator == " "
        start = self._find_headings(rows, {fold(str(name)) for name in [*wanted, *where]})
        self.headings = rows[start].cells if start is not None else []
        self.has_headings = len(self.headings) > 1
        self.kinds = dict(enumerate(map(kind, self.headings))) if self.has_headings else {}
        self._places: dict[str, list[int]] = {}
        for i, heading in enumerate(self.headings):
            self._places.setdefault(fold(heading), []).append(i)
        first = first if start is None else start + 1
        self.above, self.body = rows[:first], rows[first:]
        figures = {i: any(map(is_numeric, rows[i].cells)) for i in range(first) if i != start}
        self.titles = [rows[i].line for i in figures if not figures[i]]
        self.left_out = [(rows[i], "above the table") for i in figures if figures[i]]
        self.width = max((len(row.cells) for row in self.body), default=0)
        self.chosen = [*dict.fromkeys(map(self._find, wanted))]
        filters = {self._find(column): value for column, value in where.items()}
        sure, unsure = _totals.find(self.body, {*map(key, filters.values())})
        self._keep([i not in sure for i in range(len(self.body))], "a total or a remark")
        self._check_rows()
        for i in [i for i, x in self.kinds.items() if x == "serial" and filters]:
            if runs_on([row.numbers[i] for row in self.body if i in row.numbers], 3):
                self.kinds[i] = "label"  # known for row numbers now, before where= leaves gaps
        for position, value in filters.items():
            self._filter(position, value)
        self.is_list = not self.has_headings and self._leave_out_remarks()
        kept = {row.line for row in self.body if unsure and row.numbers}
        self.maybe_totals = [row for row in unsure if row.line in kept]
        # A column of "17+3" or "3,246" has no whole numbers, but must not be overlooked.
        self.columns: dict[int, list[int]] = {}
        for row in self.body:
            for i, cell in enumerate(row.cells):
                if i in filters:
                    continue
                if i in row.numbers:
                    self.columns.setdefault(i, []).append(row.numbers[i])
                elif is_numeric(cell) or MARKS.fullmatch(cell):
                    self.columns.setdefault(i, [])
        self.useful = self.headed("count", "serial", "face", "result", "roll", "")

    def doubt(self, cause: str, remedy: str = "") -> None:
        """Stop and ask. If the caller has said how to read the file, only leave a caution."""
        if not self.told:
            raise ValueError(f"{cause}. {remedy}")
        self.cautions.append(f"The file was read as you asked, but {cause}.")

    def _find_headings(self, rows: list[Row], wanted: set[str]) -> int | None:
        """Pick the row that spans the table and has the most words known as headings."""
        data = [row for row in rows if row.numbers]
        widths = Counter([max(row.numbers) + 1 for row in data] or [1])
        width = widths.most_common(1)[0][0]
        lengths = Counter([len(row.cells) for row in data] or [0])
        best, found, above = (False, 0), None, 0
        for i, row in enumerate(rows[:_TOP]):
            if any(map(is_numeric, row.cells)) and not _numbered_headings(row, rows[i + 1 : i + 2]):
                above += 1
                continue
            known = sum(bool(kind(cell)) or fold(cell) in wanted for cell in row.cells[:1000])
            size = len(row.cells)
            if self.spaced:  # any title has a few words, so these must match the rows below
                usual = 2 * lengths[size] > len(data) or not wanted.isdisjoint(map(fold, row.cells))
                fits = size in lengths and (usual if known else len(lengths) == 1)
            else:
                fits = size >= (width if known or width > 1 else max(widths))
            score = (size >= width > 1 or size == max(lengths) > 1, known)
            # Under rows of numbers, a note such as "no roll" must not displace real headings.
            placed = not above or (known > (1 if best[0] else 0) and 2 * above < len(data))
            like_data = any(_is_bare(x) and len(x.cells) == size for x in rows[:i])
            if (fits or size == 1) and placed and not like_data and score > best:
                best, found = score, i
        return found

    def _filter(self, position: int, value: str) -> None:
        self._keep([bool(row.cell(position)) for row in self.body], "no cell for where= to match")
        present = [*dict.fromkeys(row.cell(position) for row in self.body)]
        matching = {cell for cell in present if key(cell) == key(value)}
        if not matching:
            column = self.names([position])
            raise ValueError(f"column {column} has no {brief(value)}, only {brief(present)}.")
        self.body = [row for row in self.body if row.cell(position) in matching]

    def _check_rows(self) -> None:
        """Refuse rows that would put numbers under the wrong headings."""
        for row in self.body:
            if self.has_headings and max(row.numbers, default=0) >= len(self.headings):
                raise ValueError(
                    f"line {row.line} has a number beyond the last heading: {brief(row.text)}. "
                    "Add a heading, quote any cell with a separator in it, or start a title with #."
                )
            if not row.numbers and row.cells != self.headings:
                kinds = [kind(cell) for cell in row.cells[:_TOP] if cell]
                known = sum(map(bool, kinds))
                if known > max(1, len(kinds) / 2) and (self.has_headings or "count" in kinds):
                    raise ValueError(f"another table starts at line {row.line}. Give each a file.")
        # Spaces do not show which cell is missing. That is no matter if every column is pooled.
        if self.has_headings and self.spaced and len(self.chosen) < len(self.headings):
            self._keep([len(x.cells) >= len(self.headings) for x in self.body], "a cell is missing")

    def _leave_out_remarks(self) -> bool:
        """If the file is mostly lines of bare numbers, leave out lines such as "Evening 2"."""
        labelled = [row.cells[0].endswith(":") for row in self.body]
        usual = 2 * sum(labelled) > len(labelled)
        bare = [
            _is_bare(row) and (usual or not label or len(row.numbers) > 1)
            for row, label in zip(self.body, labelled, strict=True)
        ]
        sizes = [len(row.numbers) for row in self.body]
        if 2 * sum(compress(sizes, bare)) <= sum(sizes):
            return False
        # Between commas a word is one bad cell. Between spaces it may be part of a sentence.
        start = min(min(row.numbers) for row in compress(self.body, bare) if row.numbers)
        margin = not any(row.cells[0] for row in compress(self.body, bare))
        places = {*self.chosen} & {0} if self.spaced else {start * margin, *self.chosen}
        sound = [not places.isdisjoint(row.numbers) for row in self.body]
        self._keep([*map(max, bare, sound)], "not a line of rolls")
        return True

    def _keep(self, flags: list[bool], why_not: str) -> None:
        self.left_out += [(row, why_not) for row in compress(self.body, map(not_, flags))]
        self.body = [*compress(self.body, flags)]

    def name(self, position: int) -> Column:
        """Return what ``column=`` would call a column: its heading, or its place from 1."""
        heading = self.headings[position] if position < len(self.headings) else ""
        usable = 0 < len(heading) <= 80 and (self.has_headings or self.width == 1)
        return heading if usable and len(self._places[fold(heading)]) == 1 else position + 1

    def names(self, positions: list[int]) -> str:
        names = [repr(self.name(i)) for i in positions[:10]]
        return ", ".join(names + ["..."] * (len(positions) > 10))

    def options(self, columns: Sequence[int] = (), layout: str | None = None) -> str:
        """Write out the arguments for ``read_rolls`` that would give a reading."""
        names, layout = [*map(self.name, columns)], layout or self.layout
        words = [f"column={names if names[1:] else names[0]!r}"] if names else []
        words += [f'layout="{layout}"'] * bool(layout)
        return ", ".join(words + [f"where={self.where}"] * bool(self.where))

    def _find(self, column: Column) -> int:
        """Return the position of a column that the caller named."""
        if isinstance(column, int):
            found = [column - 1] * (column <= self.width)
        else:
            found = self._places.get(fold(column), [])
        if len(found) != 1:
            raise ValueError(
                f"{'several columns match' if found else 'it has no'} column={brief(column)}. "
                f"Its columns are: {self.names([*range(self.width)])}."
            )
        return found[0]

    def headed(self, *kinds: str) -> list[int]:
        """Return the columns with numbers whose headings are of these kinds."""
        return [i for i in sorted(self.columns) if self.kinds.get(i, "") in kinds]


def has_lead(row: Row) -> bool:
    """Say whether a row starts with a date, a bullet or a label such as "Monday:"."""
    return len(row.cells) > 1 and bool(_LEAD.fullmatch(row.cells[0]))


def _is_bare(row: Row) -> bool:
    """Say whether a row is only numbers, or attempts at them, after any date or label."""
    cells = row.cells[has_lead(row) :]
    return all(x in ("", "?") or (is_numeric(x) and not MARKS.fullmatch(x)) for x in cells)


def runs_on(values: list[int], least: int = 4) -> bool:
    """Say whether numbers run 1, 2, 3, 4, as faces or headings do and rolls seldom do."""
    return len(values) >= least and values in ([*range(i, i + len(values))] for i in (0, 1))


def _numbered_headings(row: Row, below: list[Row]) -> bool:
    """Recognise headings such as "Player, 1, 2, 3" or "Roll, 2025, 2026"."""
    values = [*row.numbers.values()]
    word = bool(values) and kind(row.cells[0]) not in ("", "count")
    fits = any(x.cells[0] != row.cells[0] and len(x.cells) == len(row.cells) for x in below)
    return word and fits and (runs_on(values, 2) or all(1900 < x < 2100 for x in values))


def _upright(rows: list[Row], wanted: list[Column], layout: str | None) -> list[Row]:
    """Turn a table that runs across, with faces or row numbers on top, into columns."""
    at = [*islice((i for i, row in enumerate(rows) if any(map(is_numeric, row.cells))), 4)]
    if not 2 <= len(at) <= 3:
        return rows
    data = [rows[i] for i in at]
    top, *kinds = (kind(next(filter(None, row.cells))) for row in data)
    labelled = (top in ("result", "roll") and "count" in kinds) or (
        top == "face" and len(data[0].numbers) > 1
    )
    even = len(data) == 2 and len(data[0].cells) >= len(data[1].cells)
    values = [*data[0].numbers.values()]
    faces = runs_on(values) or (len(values) >= 8 and values == sorted({*values}))
    if layout and not wanted and not top:  # with no label to go by, the caller's word decides
        faces = layout == "tally" and len(values) > 2
    third = any(isinstance(x, int) and x > 2 for x in wanted)
    if not (labelled or (even and faces and not third)):
        return rows
    turned = [
        Row(
            data[1].line,
            [row.cell(i) for row in data],
            {j: row.numbers[i] for j, row in enumerate(data) if i in row.numbers},
        )
        for i in range(max(len(row.cells) for row in data))
    ]
    below = [row for i, row in enumerate(rows) if i > at[0] and i not in at]
    return rows[: at[0]] + [row for row in turned if any(row.cells)] + below
