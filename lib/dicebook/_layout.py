"""Deciding which cells of a roll log are the rolls, or saying why that cannot be decided."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, permutations
from typing import NamedTuple, NoReturn

from ._cells import Row, Sheet
from ._display import brief

MAX_COLUMNS = 1_000

# What a heading says about its column: English, then German, French, Spanish and Italian.
_KINDS = {
    "count": r".*\b(counts?|freq\w*|tally|times|occurrences?|observed)\b.*|(number|no|#) of .*|n"
    r"|anzahl|haufigkeit|effectif|frecuencia|veces|conteggio",
    "label": r"(\w+ ?)?(#|no|nr|id|index)|(roll|throw|row) (num|number)|unnamed 0|row|line|trial"
    r"|date|time|timestamp|day|week|month|year|session|episode|game|round|turn|player|level"
    r"|sides|mod|modifier|bonus|dc|ac|datum|runde|fecha|data|expected|percent|%",
    "face": r"(die )?(faces?|sides?|pips)|augen(zahl)?|seite|cara|faccia",
    "result": r"(\w+ )?(results?|values?|outcomes?)|natural( roll)?|rolled|\d?[dw]\d+"
    r"|ergebnis|resultat|resultado|risultato",
    "roll": r"(\w+ )?(rolls?|throws?)|wurfe?|jet|lancer|tirada|tiro",
    "summary": r"(grand |sub)?totals?( \w+)?|sum|mean|average|avg|median|mode|std ?dev"
    r"|summe|gesamt|mittelwert|somme|moyenne|suma|promedio|totale|media",
}


@lru_cache(maxsize=4096)
def kind(heading: str) -> str:
    """Return the key of ``_KINDS`` that a heading matches, or an empty string."""
    plain = unicodedata.normalize("NFD", heading[:60].casefold()).encode("ascii", "ignore")
    words = " ".join(re.findall(r"[a-z0-9]+|[#%]", plain.decode()))
    return next((name for name, pattern in _KINDS.items() if re.fullmatch(pattern, words)), "")


class Reading(NamedTuple):
    layout: str
    columns: list[int]  # (face, count) for a tally; empty for every number in the file


class Table:
    """A sheet parted into titles, headings, summary rows and the body."""

    def __init__(self, sheet: Sheet, wanted: Sequence[str | int]) -> None:
        rows = _upright(sheet.rows)
        if not any(row.numbers for row in rows) and not any(_has_digit(row) for row in rows):
            raise ValueError("it holds no rolls.")
        self.spaced = sheet.separator == " "
        start = self._find_headings(rows, {_fold(str(name)) for name in wanted})
        self.headings = rows[start].cells if start is not None else []
        first = next(i for i, row in enumerate(rows) if row.numbers or _has_digit(row))
        if start is not None:
            first = start + 1
        elif numbered := [i for i, row in enumerate(rows[:20]) if row.numbers]:
            first = numbered[0]
        # Text that starts with a digit may be a mistyped roll, so it is never taken as a title.
        above = [row for i, row in enumerate(rows[:first]) if i != start]
        doubtful = [row for row in above if row.numbers or re.match(r"\d+\W*$", row.cells[0])]
        self.titles = [row.line for row in above if row not in doubtful[:50]]
        self.left_out = [(row, "above the table") for row in doubtful]
        self.body = self._without_summaries(rows[first:])
        self.columns: dict[int, list[int]] = defaultdict(list)
        for row in self.body:
            for position, value in row.numbers.items():
                self.columns[position].append(value)

    def _find_headings(self, rows: list[Row], wanted: set[str]) -> int | None:
        data = [row for row in rows if row.numbers]
        usual = Counter(max(row.numbers) + 1 for row in data).most_common(1)
        width = usual[0][0] if usual else 1
        lengths = {len(row.cells) for row in data}
        best, found, above = (False, False), None, 0
        for i, row in enumerate(rows[:20]):
            if row.numbers and not _numbered_headings(row, i, rows):
                above += 1
                continue
            known = any(kind(cell) or _fold(cell) in wanted for cell in row.cells)
            fits = len(row.cells) >= width or len(row.cells) == 1
            if self.spaced and len(row.cells) > 1:
                fits = len(row.cells) in lengths and (known or len(lengths) == 1)
            score = (len(row.cells) >= width > 1, known)
            in_place = not above or (known and 2 * above < len(data))
            if fits and in_place and (known or score[0]) and (found is None or score > best):
                best, found = score, i
        return found

    def _without_summaries(self, rows: list[Row]) -> list[Row]:
        labels = [_fold(next(filter(None, row.cells))).rstrip(":") for row in rows]
        summaries = {label for label in set(labels) if kind(label) in ("summary", "count")}
        if summaries or {"min", "max"} <= {*labels}:
            # Max is also a name, and a player rolls more than once.
            summaries |= {x for x in ("min", "max", "minimum", "maximum") if labels.count(x) == 1}
        body = []
        for label, row in zip(labels, rows, strict=True):
            if not row.numbers and len(self.headings) > 1 and row.cells != self.headings:
                if sum(kind(cell) not in ("", "summary") for cell in row.cells[:99]) > 1:
                    raise ValueError(f"another table starts at line {row.line}. Give each a file.")
            if label in summaries:
                self.left_out.append((row, "a summary row"))
            else:
                body.append(row)
        return body

    @property
    def has_headings(self) -> bool:
        return len(self.headings) > 1

    def name(self, position: int) -> str | int:
        """Return what ``column=`` would call a column: its heading, or its place from 1."""
        heading = self.headings[position] if position < len(self.headings) else ""
        if not self.has_headings and len(self.columns) > 1:
            return position + 1
        return heading if heading and self.headings.count(heading) == 1 else position + 1

    def find(self, column: str | int) -> int:
        """Return the position of the column that the reader named."""
        if isinstance(column, int):
            found = [column - 1] if any(len(row.cells) >= column for row in self.body) else []
        else:
            found = [i for i, heading in enumerate(self.headings) if heading == column]
            found = found or [i for i, h in enumerate(self.headings) if _fold(h) == _fold(column)]
        if len(found) != 1:
            raise ValueError(
                f"{'several columns match' if found else 'it has no'} column={brief(column)}. "
                f"The columns with numbers are: {self._names(sorted(self.columns))}."
            )
        return found[0]

    def _names(self, positions: list[int], form: str = "{}", between: str = ", ") -> str:
        names = [form.format(brief(self.name(i))) for i in positions[:8]]
        return between.join(names + ["..."] * (len(positions) > 8)) or "none"

    def _kind(self, position: int) -> str:
        named = self.has_headings and position < len(self.headings)
        return kind(self.headings[position]) if named else ""

    def _counts_up(self, position: int, least: int = 3) -> bool:
        """Say whether a column looks like row numbers, or like the faces of a tally."""
        values = self.columns.get(position, [])
        steps = [b - a for a, b in pairwise(values)]
        if len(values) >= 8:  # too long to be in order by luck, even with gaps and fresh starts
            return min(steps) > 0 or max(steps) < 0 or steps.count(1) > 0.7 * len(steps)
        return len(values) >= least and set(steps) in ({1}, {-1})

    def choose(self, chosen: list[int], layout: str | None) -> Reading:
        """Return the one sensible reading, given what the reader has asked for."""
        numeric = sorted(self.columns)
        useful = [i for i in numeric if self._kind(i) != "label"]
        counts = [i for i in useful if self._kind(i) == "count"]
        if layout == "tally":
            return self._tally(chosen, useful, counts)
        if chosen and layout:
            return Reading("rolls", chosen)
        if not self.has_headings and not chosen:
            return self._without_headings(numeric, layout)
        faces = [i for i in useful if i not in counts]
        if counts and faces and not layout:
            # A column headed "Count" or "N" can also be a running count of the rolls.
            if not any(map(self._counts_up, counts)):
                return self._tally(chosen, useful, counts)
            repeats = all(len(set(self.columns[i])) < len(self.columns[i]) for i in faces)
            if not (repeats or chosen and not {*chosen} & {*counts}):
                self._ask(faces, useful)
        elif counts and not layout:
            raise ValueError("it has counts but no faces. Add a column of faces.")
        if chosen:
            tallied = [i for i in useful if self._kind(i) == "face" and self._counts_up(i)]
            if tallied and len(useful) > 1:
                self._ask(chosen, [tallied[0], next(i for i in chosen + useful if i != tallied[0])])
            return Reading("rolls", chosen)
        counters = [i for i in faces if self._counts_up(i, 5 if len(faces) == 1 else 3)]
        rolls = [i for i in faces if i not in counters]
        if len(rolls) == 1:
            named = self._kind(rolls[0]) in ("face", "result", "roll")
            numbering = all(
                self._kind(i) == "roll" or not self.headings[i : i + 1] > [""] for i in counters
            )
            if layout or not counters or (named and numbering):
                return Reading("rolls", rolls)
        if not numeric:
            return Reading("rolls", self._wordy_columns())
        self._ask(rolls or numeric, [] if layout else useful)

    def _wordy_columns(self) -> list[int]:
        """Find the rolls when no cell holds a single number, as in "14, 3, 20" under Rolls."""
        named = [i for i in range(len(self.headings)) if self._kind(i) in ("result", "roll")]
        if len(named) != 1:
            raise ValueError("no column holds whole numbers. Name the rolls' column with column=.")
        return named

    def _tally(self, chosen: list[int], useful: list[int], counts: list[int]) -> Reading:
        if len(chosen) == 2:
            return Reading("tally", chosen)
        faces = [i for i in useful if self._kind(i) == "face"]
        faces = faces or [i for i in useful if i not in counts][: None if counts else 1]
        counts = counts or [i for i in useful if i not in faces]
        pairs = [[f, c] for f in faces[:9] for c in counts if {*chosen} <= {f, c}]
        if len(pairs) != 1:
            raise ValueError(
                "a tally needs one column of faces and one of counts, and the columns with numbers "
                f'are: {self._names(useful)}. Pass layout="tally", column=[faces, counts], '
                'or layout="rolls" with the column of rolls.'
            )
        return Reading("tally", pairs[0])

    def _without_headings(self, numeric: list[int], layout: str | None) -> Reading:
        if self.headings and kind(self.headings[0]) == "count" and not layout:
            raise ValueError("it has counts but no faces. Add a column of faces.")
        rows = [row for row in self.body if row.numbers]
        bare = [row for row in rows if is_bare(row)]
        if 2 * len(bare) > len(rows):  # the other lines are remarks, such as "Session 2"
            rows = bare
            numeric = sorted({i for row in rows for i in row.numbers})
        elif len(numeric) == 1 and not (self._counts_up(numeric[0], 5) and not layout):
            return Reading("rolls", numeric)
        if not rows or (len(numeric) == 1 and rows is bare):
            return Reading("rolls", [])
        counters = [i for i in numeric if len(rows) > 2 and self._counts_up(i)]
        if layout and self._counts_up(numeric[0], 5) and len(numeric) > 1:
            return Reading("rolls", numeric[1:])
        widths = Counter(len(row.numbers) for row in rows)
        width, times = widths.most_common(1)[0]
        tabular = len(rows) > 1 and (max(widths) <= 2 or 2 * times > len(rows))
        if tabular and width > 3 and rows is bare:
            tabular = any(self._patterned(i) for i in numeric) or _adds_up(rows)
        # In "March 3 14 9" the 3 may be the day.
        wordy = self.spaced and rows is not bare and not all(map(is_bare, rows))
        across = len(rows) > 1 and _runs_on([*rows[0].numbers.values()])
        if layout or not (tabular or wordy or across or numeric[0] in counters):
            return Reading("rolls", [])
        self._ask([i for i in numeric if i not in counters] or numeric, numeric)

    def _patterned(self, position: int) -> bool:
        values = self.columns[position]
        steady = len(values) >= 4 and len(set(values)) == 1
        return steady or (len(values) >= 7 and values == sorted(values))

    def _ask(self, rolls: list[int], pair: list[int]) -> NoReturn:
        form = 'column={}, layout="rolls"' if self.has_headings and len(pair) == 2 else "column={}"
        options = [f"{self._names(rolls, form, ' or ')}, if that column holds the rolls"]
        if not self.has_headings:
            options.append('layout="rolls", if all the numbers but row numbers are rolls')
        elif len(rolls) > 1:
            options.append(f"column=[{self._names(rolls)}], if they all hold rolls of one die")
        if len(pair) == 2:
            options.append(f'layout="tally", if {self._names(pair, between=" and ")} are a tally')
        elif len(pair) > 2 and self._counts_up(pair[0]):
            options.append('layout="tally", column=[faces, counts], if it is a tally')
        raise ValueError("it can be read in more than one way. Pass\n  " + "; or\n  ".join(options))


def is_bare(row: Row) -> bool:
    """Say whether a row is only numbers, perhaps after a date or a label such as "Monday:"."""
    rest = [cell for i, cell in enumerate(row.cells) if i not in row.numbers and cell not in "?"]
    return not rest or rest == row.cells[:1] and bool(_LEAD.fullmatch(rest[0]))


_LEAD = re.compile(r"(?s).*:|\d+[-/.]\d+[-/.]\d+|#?\d+[.)]|#\d+|[-*•]")


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _has_digit(row: Row) -> bool:
    return any(cell[:1].isdigit() for cell in row.cells)


def _runs_on(values: list[int], least: int = 4) -> bool:
    """Say whether numbers run 1, 2, 3, 4, as faces or headings do and rolls seldom do."""
    return (
        len(values) >= least
        and values[0] in (0, 1)
        and all(b == a + 1 for a, b in pairwise(values))
    )


def _adds_up(rows: list[Row]) -> bool:
    """Say whether one column is the sum of two others, as with roll, bonus and total."""
    return len(rows) > 2 and any(
        all(row.numbers.get(a, 0) + row.numbers.get(b, 0) == row.numbers.get(c) for row in rows)
        for a, b, c in permutations([*rows[0].numbers][:6], 3)
    )


def _numbered_headings(row: Row, index: int, rows: list[Row]) -> bool:
    """Recognise headings such as "Player, 1, 2, 3" or "Roll, 2025, 2026" at the top."""
    values = [*row.numbers.values()]
    word = 0 not in row.numbers and kind(row.cells[0]) not in ("", "summary", "count")
    once = index + 1 < len(rows) and rows[index + 1].cells[0] != row.cells[0]
    fits = once and len(rows[index + 1].cells) == len(row.cells) and bool(rows[index + 1].numbers)
    return word and fits and (_runs_on(values, 2) or all(1900 < x < 2100 for x in values))


def _upright(rows: list[Row]) -> list[Row]:
    """Turn a table that runs across, with faces or row numbers on top, into columns."""
    data = [row for row in rows if row.numbers]
    if not 2 <= len(data) <= 3 or len({len(row.cells) for row in data[:2]}) > 1:
        return rows
    top = data[0]
    labelled = 0 not in top.numbers and kind(top.cells[0]) in ("face", "result", "roll")
    counted = any(kind(row.cells[0]) == "count" for row in data[1:])
    if not ((labelled and counted) or (len(data) == 2 and _runs_on([*top.numbers.values()]))):
        return rows
    turned = [
        Row(
            data[1].line,
            [row.cells[i] if i < len(row.cells) else "" for row in data],
            {j: row.numbers[i] for j, row in enumerate(data) if i in row.numbers},
        )
        for i in range(max(len(row.cells) for row in data))
    ]
    rest = [row for row in rows if not row.numbers]
    above = [row for row in rest if row.line < top.line]
    return above + [row for row in turned if any(row.cells)] + rest[len(above) :]
