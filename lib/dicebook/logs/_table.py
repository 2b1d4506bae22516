"""Parting the rows of a log into titles, headings, the body, and what is left out."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, zip_longest
from pathlib import Path

from .._display import brief
from . import _cells, _totals
from ._cells import Row
from ._words import MARKS, fold, is_numeric, key, kind

Name = str | int  # a column's heading, or its position counted from 1


class Column:
    """The cells of a column, and the kind of thing that its heading says they are."""

    __slots__ = ("position", "heading", "kind", "name", "values", "others")

    def __init__(self, position: int) -> None:
        self.position, self.heading, self.kind = position, "", ""
        self.name: Name = position + 1
        self.values: list[int] = []
        self.others: list[str] = []  # the cells that are not whole numbers

    def is_numeric(self) -> bool:
        """A column of "17+3" or "III" has no whole numbers, but must not be overlooked."""
        return bool(self.values) or any(is_numeric(x) or MARKS.fullmatch(x) for x in self.others)

    def is_whole(self) -> bool:
        return len(self.values) > len(self.others)

    def is_distinct(self) -> bool:
        return len({*self.values}) == len(self.values)

    def counts_up(self, least: int = 3) -> bool:
        """Say whether the numbers look like row numbers, or like the faces of a tally."""
        steps = [b - a for a, b in pairwise(self.values)]
        if len(self.values) >= 8:  # too long to be in order by luck, even with gaps and restarts
            return min(steps) > 0 or max(steps) < 0 or steps.count(1) > 0.7 * len(steps)
        steady = {*steps} in ({1}, {-1}) if len(steps) > 1 else runs_on(self.values, 1)
        return steady and len(self.values) >= least


class Table:
    """A file's rows and columns, with what the caller has said about them.

    ``body`` has the rows to count, and ``left_out`` the others with their reasons. Of the
    ``columns``, some are ``numeric``, and those are ``useful`` unless headed Date, Bonus or so on.
    """

    def __init__(
        self, path: Path, wanted: list[Name], layout: str | None, where: Mapping[Name, str]
    ) -> None:
        self.layout, self.where, self.cautions = layout, where, list[str]()
        rows, self.separator, self.comments = _cells.read(path)
        if not any(row.has_figures for row in rows):
            raise ValueError("it holds no rolls.")
        turned = _turned(rows, wanted, layout)
        rows, self.turned, self.spaced = turned or rows, bool(turned), self.separator == " "

        top = _heading_row(rows, self.spaced, {fold(str(name)) for name in [*wanted, *where]})
        start = rows.index(top) + 1 if top else [row.has_figures for row in rows].index(True)
        self.above, self.body = rows[:start], rows[start:]
        self.titles = [row.line for row in self.above if row is not top and not row.has_figures]
        self.left_out = {x: "above the table" for x in self.above if x is not top and x.has_figures}
        self.headings = top.cells if top else []
        self.has_headings = len(self.headings) > 1  # a single word may be a title
        self._make_columns()
        self.chosen = [*dict.fromkeys(map(self._column, wanted))]
        filters = {self._column(name): value for name, value in where.items()}

        totals, self.maybe_totals = _totals.find(self.body, {*map(key, filters.values())})
        self._keep(lambda row: row not in totals, "a total or a remark")
        self._check_rows()
        for column, value in filters.items():
            self._filter(column, value)
        self.is_list = not self.has_headings and self._leave_out_remarks()

        for row in self.body:
            for column, cell in zip(self.columns, row.cells, strict=False):
                if column.position in row.numbers:
                    column.values.append(row.numbers[column.position])
                elif cell:
                    column.others.append(cell)
        self.numeric = [x for x in self.columns if x.is_numeric() and x not in filters]
        self.useful = self.headed("count", "serial", "face", "result", "roll", "")

    def _make_columns(self) -> None:
        """Each column goes by its heading if that picks it out, or else by its position."""
        self.width = max((len(row.cells) for row in self.body), default=0)
        self.columns = [Column(i) for i in range(max(self.width, len(self.headings)))]
        self._under: dict[str, list[Column]] = {}
        for column, text in zip(self.columns, self.headings, strict=False):
            column.heading, column.kind = text, kind(text) if self.has_headings else ""
            self._under.setdefault(fold(text), []).append(column)
        trusted = self.has_headings or self.width == 1
        for column, *twins in self._under.values():
            if 0 < len(column.heading) <= 80 and not twins and trusted:
                column.name = column.heading

    def _column(self, name: Name) -> Column:
        if isinstance(name, int):
            found = self.columns[name - 1 : min(name, self.width)]
        else:
            found = self._under.get(fold(name), [])
        if len(found) != 1:
            problem = "several columns match" if found else "it has no"
            raise ValueError(f"{problem} column={brief(name)}. It has {listed(self.columns)}.")
        return found[0]

    def _keep(self, test: Callable[[Row], object], why_not: str) -> None:
        self.left_out |= {row: why_not for row in self.body if not test(row)}
        self.body = [row for row in self.body if row not in self.left_out]

    def _check_rows(self) -> None:
        """Refuse or leave out the rows that would put numbers under the wrong headings."""
        for row in self.body:
            if self.has_headings and max(row.numbers, default=0) >= len(self.headings):
                raise ValueError(
                    f"line {row.line} has a number beyond the last heading: {brief(row.text)}. "
                    "Add a heading, quote any cell with a separator in it, or start a title with #."
                )
            kinds = [] if row.numbers else [kind(cell) for cell in row.cells[:20] if cell]
            if sum(map(bool, kinds)) > max(1, len(kinds) / 2) and row.cells != self.headings:
                if self.has_headings or "count" in kinds:
                    raise ValueError(f"another table starts at line {row.line}. Give each a file.")
        # Spaces do not show which cell is missing. That is no matter if every column is pooled.
        if self.has_headings and self.spaced and len(self.chosen) < len(self.headings):
            self._keep(lambda row: len(row.cells) >= len(self.headings), "a cell is missing")

    def _filter(self, column: Column, value: str) -> None:
        for i, other in enumerate(self.columns):  # spot row numbers before the filter leaves gaps
            numbers = (row.numbers[i] for row in self.body if i in row.numbers)
            if other.kind == "serial" and runs_on([*numbers], 3):
                other.kind = "label"
        cells = {row: row.cell(column.position) for row in self.body}
        self._keep(cells.get, "no cell for where= to match")
        self.body = [row for row in self.body if key(cells[row]) == key(value)]
        if not self.body:
            present = [*dict.fromkeys(filter(None, cells.values()))]
            raise ValueError(f"{listed([column])} has no {brief(value)}, only {brief(present)}.")

    def _leave_out_remarks(self) -> bool:
        """If the file is mostly lines of bare numbers, leave out lines such as "Evening 2"."""
        labelled = {row for row in self.body if row.cells[0].endswith(":")}
        notes = {x for x in labelled if len(x.numbers) < 2 and 2 * len(labelled) <= len(self.body)}
        bare = {row for row in self.body if row.bare} - notes
        if 2 * sum(len(row.numbers) for row in bare) <= sum(len(row.numbers) for row in self.body):
            return False
        # Between commas a word is one bad cell. Between spaces it may be part of a sentence.
        chosen = {column.position for column in self.chosen}
        places = chosen & {0} if self.spaced else chosen | {min(row.start for row in bare)}
        self._keep(lambda row: row in bare or places & row.numbers.keys(), "not a line of rolls")
        return True

    def headed(self, *kinds: str) -> list[Column]:
        """Return the columns with numbers whose headings are of these kinds."""
        return [column for column in self.numeric if column.kind in kinds]

    def options(self, columns: Sequence[Column] = (), layout: str | None = None) -> str:
        """Write out the arguments for ``read_rolls`` that would give a reading."""
        names, layout = [column.name for column in columns], layout or self.layout
        words = [f"column={names if names[1:] else names[0]!r}"] if names else []
        words += [f'layout="{layout}"'] * bool(layout) + [f"where={self.where}"] * bool(self.where)
        return ", ".join(words)

    def doubt(self, cause: str, remedy: str = "") -> None:
        """Stop and ask. If the caller has said how to read the file, only leave a caution."""
        if not (self.chosen or self.layout):
            raise ValueError(f"{cause}. {remedy}")
        self.cautions.append(f"The file was read as you asked, but {cause}.")


def listed(items: Sequence[Column | int], noun: str = "column") -> str:
    """Name the first few columns or lines, as in "columns 'Ann', 'Bo'"."""
    names = [repr(x.name if isinstance(x, Column) else x) for x in items[:10]]
    return f"{noun}{'s' * (len(items) > 1)} {', '.join(names)}{', ...' * (len(items) > 10)}"


def runs_on(values: list[int], least: int = 4) -> bool:
    """Say whether numbers run 1, 2, 3, 4, as faces or headings do and rolls seldom do."""
    return len(values) >= least and values in ([*range(i, i + len(values))] for i in (0, 1))


def _heading_row(rows: list[Row], spaced: bool, wanted: set[str]) -> Row | None:
    """Pick the row near the top that spans the table and has the most words known as headings."""
    data = [row for row in rows if row.numbers]
    widths = Counter([max(row.numbers) + 1 for row in data] or [1])
    lengths = Counter([len(row.cells) for row in data] or [0])
    width, best, found, above = widths.most_common(1)[0][0], (False, 0), None, 0
    for i, row in enumerate(rows[:20]):
        if row.has_figures and not any(_numbered_headings(row, x) for x in rows[i + 1 : i + 2]):
            above += 1
            continue
        size = len(row.cells)
        known = sum(bool(kind(cell)) or fold(cell) in wanted for cell in row.cells[:1000])
        if spaced:  # any title has a few words, so these must match the rows below
            usual = 2 * lengths[size] > len(data) or not wanted.isdisjoint(map(fold, row.cells))
            fits = size in lengths and (usual if known else len(lengths) == 1)
        else:
            fits = size >= (width if known or width > 1 else max(widths))
        score = (size >= width > 1 or size == max(lengths) > 1, known)
        # Under rows of numbers, a note such as "no roll" must not displace real headings.
        placed = not above or (known > (1 if best[0] else 0) and 2 * above < len(data))
        like_data = any(x.bare and len(x.cells) == size for x in rows[:i])
        if (fits or size == 1) and placed and not like_data and score > best:
            best, found = score, row
    return found


def _numbered_headings(row: Row, below: Row) -> bool:
    """Recognise headings such as "Player, 1, 2, 3" or "Roll, 2025, 2026"."""
    values = [*row.numbers.values()]
    word = bool(values) and kind(row.cells[0]) not in ("", "count")
    fits = below.cells[0] != row.cells[0] and len(below.cells) == len(row.cells)
    return word and fits and (runs_on(values, 2) or all(1900 < x < 2100 for x in values))


def _turned(rows: list[Row], wanted: list[Name], layout: str | None) -> list[Row]:
    """If a table runs across, with faces or row numbers on top, return it with those down."""
    data = [row for row in rows if row.has_figures]
    if len(data) not in (2, 3):
        return []
    top, *kinds = (kind(next(filter(None, row.cells))) for row in data)
    values = [*data[0].numbers.values()]
    labelled = (top in ("result", "roll") and "count" in kinds) or (top == "face" and values[1:])
    faces = runs_on(values) or (len(values) >= 8 and values == sorted({*values}))
    if layout and not wanted and not top:  # with no label to go by, the caller's word decides
        faces = layout == "tally" and len(values) > 2
    even = len(data) == 2 and len(data[0].cells) >= len(data[1].cells)
    if not (labelled or (even and faces and all(isinstance(x, str) or x <= 2 for x in wanted))):
        return []
    columns = zip_longest(*(row.cells for row in data), fillvalue="")
    turned = [Row(data[1].line, [*cells]) for cells in columns if any(cells)]
    start = rows.index(data[0])
    return rows[:start] + turned + [row for row in rows[start:] if not row.has_figures]
