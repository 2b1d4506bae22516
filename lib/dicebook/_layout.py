"""Deciding which cells of a roll log are the rolls, or saying why that cannot be decided."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, permutations
from typing import NamedTuple, NoReturn

from ._cells import DATE, Row, Sheet, is_numeric
from ._display import brief

_TOP = 20  # rows in which the headings are looked for

# What a heading says about its column: English, then German, French, Spanish and Italian.
_KINDS = {
    "count": r"(.* )?(counts?|freq\w*|tally|times|occurrences?|observed)( .*)?|(number|no|#) of .*"
    r"|n|anzahl|haufigkeit|effectif|frecuencia|veces|conteggio",
    "label": r"((row|roll) )?(id|index)|unnamed 0|row|line|trial|(date|time|timestamp|day|week"
    r"|month|year|session|episode|game|round|turn|player)( (#|no|id|number))?|level|mod|modifier"
    r"|bonus|dc|ac|datum|runde|fecha|expected|percent|%",
    "serial": r"(\w+ )?(#|no|nr)|(roll|throw|row) (num|number)",
    "face": r"(die )?(faces?|sides?|pips)|augen(zahl)?|seite|cara|faccia",
    "result": r"(\w+ )?(results?|values?|outcomes?)|natural( roll)?|rolled|\d?[dw]\d+"
    r"|ergebnis|resultat|resultado|risultato",
    "roll": r"(\w+ )?(rolls?|throws?)|wurfe?|jet|lancer|tirada|tiro",
}
# Labels that mark the number beside them as something other than a roll.
_SUMMARY = re.compile(
    r"(grand |sub ?)?(totals?|sum|mean|average|avg|median|mode|std ?dev|minimum|maximum"
    r"|highest|lowest|summe|gesamt|mittelwert|somme|moyenne|suma|promedio|totale|media"
    r"|(number|no|#) of)(?P<more> .*)?|(roll )?count|anzahl"
)
_SETTINGS = ("session", "sides", "date", "level", "bonus", "dc")
_LEAD = re.compile(rf"(?s)(?!\d+[ ,;]+\d+[ ,;]).*:|{DATE}|#?\d+[.)]|#\d+|[-*•]")
# Tally marks, or a multiplier such as x3.
_MARKS = re.compile(r"[I/\\]+|(?i:[x×] ?\d+|\d+ ?[x×])")


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFD", text[:60].casefold()).encode("ascii", "ignore")
    return " ".join(re.findall(r"[a-z0-9]+|[#%]", letters.decode()))


@lru_cache(maxsize=4096)
def _kind(heading: str) -> str:
    """Return the key of ``_KINDS`` that a heading matches, or an empty string."""
    words = _plain(heading)
    return next((name for name, pattern in _KINDS.items() if re.fullmatch(pattern, words)), "")


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text[:200]).casefold().split())


class Reading(NamedTuple):
    layout: str
    columns: list[int]  # (face, count) for a tally; empty for every number in the file


class Table:
    """A sheet parted into titles, headings, the body, and rows that are left out."""

    def __init__(self, sheet: Sheet, wanted: Sequence[str | int]) -> None:
        rows = _upright(sheet.rows)
        first = next((i for i, row in enumerate(rows) if any(map(is_numeric, row.cells))), None)
        if first is None:
            raise ValueError("it holds no rolls.")
        self.spaced = sheet.separator == " "
        start = self._find_headings(rows, {_fold(str(name)) for name in wanted})
        self.headings = rows[start].cells if start is not None else []
        self.has_headings = len(self.headings) > 1
        self.kinds = dict(enumerate(map(_kind, self.headings))) if self.has_headings else {}
        first = first if start is None else start + 1
        self.above = rows[:first]
        doubts = {i: any(map(is_numeric, rows[i].cells)) for i in range(first) if i != start}
        self.titles = [rows[i].line for i in doubts if not doubts[i]]
        self.left_out = [(rows[i], "above the table") for i in doubts if doubts[i]]
        self.body = self._without_summaries(rows[first:])
        self._check_rows()
        self.is_list = not self.has_headings and self._leave_out_remarks()
        self.width = max((len(row.cells) for row in self.body), default=0)
        # A column of "17+3" or "3,246" has no whole numbers, but must not be overlooked.
        self.columns: dict[int, list[int]] = {}
        for row in self.body:
            for i, cell in enumerate(row.cells):
                if i in row.numbers:
                    self.columns.setdefault(i, []).append(row.numbers[i])
                elif is_numeric(cell) or _MARKS.fullmatch(cell):
                    self.columns.setdefault(i, [])

    def _find_headings(self, rows: list[Row], wanted: set[str]) -> int | None:
        """Pick the row that spans the table and has the most words known as headings."""
        data = [row for row in rows if row.numbers]
        width = Counter([max(row.numbers) + 1 for row in data] or [1]).most_common(1)[0][0]
        lengths = {len(row.cells) for row in data}
        best, found, above = (False, 0), None, 0
        for i, row in enumerate(rows[:_TOP]):
            if any(map(is_numeric, row.cells)) and not _numbered_headings(row, rows[i + 1 : i + 2]):
                above += 1
                continue
            known = sum(bool(_kind(cell)) or _fold(cell) in wanted for cell in row.cells[:1000])
            fits = len(row.cells) >= width or len(row.cells) == 1
            if self.spaced and len(row.cells) > 1:
                fits = len(row.cells) in lengths and bool(known or len(lengths) == 1)
            score = (len(row.cells) >= width > 1, known)
            # Under rows of numbers, a note such as "no roll" must not displace real headings.
            placed = not above or (known > (1 if best[0] else 0) and 2 * above < len(data))
            if fits and placed and score > best:
                best, found = score, i
        return found

    def _without_summaries(self, rows: list[Row]) -> list[Row]:
        labels = [_plain(next(filter(None, row.cells))) for row in rows]
        times, body, closing = Counter(labels), [], False
        for row, label in zip(rows, labels, strict=True):
            # "Max", or "Crits" under a total, is a summary too. A player's name would come again.
            lone = times[label] == 1 and label[:1].isalpha() and 0 not in row.numbers
            likely = closing or label in ("min", "max", "n")
            closing = bool(_SUMMARY.fullmatch(label)) or (lone and likely)
            setting = label in _SETTINGS and len(row.numbers) == 1
            note = _SUMMARY.fullmatch(_plain(row.cells[-1]))
            noted = note and not note["more"] and [*row.numbers] == [len(row.cells) - 2]
            if closing or setting or noted:
                self.left_out.append((row, "a total or a remark"))
            else:
                body.append(row)
        return body

    def _check_rows(self) -> None:
        """Refuse rows that would put numbers under the wrong headings."""
        for row in self.body:
            if self.has_headings and max(row.numbers, default=0) >= len(self.headings):
                raise ValueError(
                    f"line {row.line} has a number beyond the last heading: {brief(row.text)}. "
                    "Add a heading, quote any cell with a separator in it, or start a title with #."
                )
            if not row.numbers and row.cells != self.headings:
                kinds = [_kind(cell) for cell in row.cells[:_TOP] if cell]
                known = sum(map(bool, kinds))
                if known > max(1, len(kinds) / 2) and (self.has_headings or "count" in kinds):
                    raise ValueError(f"another table starts at line {row.line}. Give each a file.")
        if self.has_headings and self.spaced:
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
        if 2 * sum(size for size, kept in zip(sizes, bare, strict=True) if kept) <= sum(sizes):
            return False
        # Between commas a word is one bad cell. Between spaces it may be part of a sentence.
        sound = [not self.spaced and 0 in row.numbers for row in self.body]
        self._keep([*map(max, bare, sound)], "not a line of rolls")
        return True

    def _keep(self, flags: list[bool], why_not: str) -> None:
        pairs = [*zip(self.body, flags, strict=True)]
        self.left_out += [(row, why_not) for row, kept in pairs if not kept]
        self.body = [row for row, kept in pairs if kept]

    def name(self, position: int) -> str | int:
        """Return what ``column=`` would call a column: its heading, or its place from 1."""
        heading = self.headings[position] if position < len(self.headings) else ""
        if not self.has_headings and len(self.columns) > 1:
            return position + 1
        return heading if heading and self.headings.count(heading) == 1 else position + 1

    def names(self, positions: list[int], form: str = "{}", between: str = ", ") -> str:
        names = [form.format(brief(self.name(i))) for i in positions[:10]]
        return between.join(names + ["..."] * (len(positions) > 10)) or "none"

    def find(self, wanted: Sequence[str | int]) -> list[int]:
        """Return the positions of the columns that the reader named."""
        places: dict[str | int, list[int]] = {}
        for i, heading in enumerate(self.headings):
            places.setdefault(_fold(heading), []).append(i)
        positions = []
        for column in wanted:
            if isinstance(column, int):
                found = [column - 1] * (column <= self.width)
            else:
                found = places.get(_fold(column), [])
            if len(found) != 1:
                raise ValueError(
                    f"{'several columns match' if found else 'it has no'} column={brief(column)}. "
                    f"The columns with numbers are: {self.names(sorted(self.columns))}."
                )
            positions += found
        return [*dict.fromkeys(positions)]

    def _headed(self, *kinds: str) -> list[int]:
        """Return the columns with numbers whose headings are of these kinds."""
        return [i for i in sorted(self.columns) if self.kinds.get(i, "") in kinds]

    def _counts_up(self, position: int, least: int = 3) -> bool:
        """Say whether a column looks like row numbers, or like the faces of a tally."""
        values = self.columns[position]
        steps = [b - a for a, b in pairwise(values)]
        if len(values) >= 8:  # too long to be in order by luck, even with gaps and fresh starts
            return min(steps) > 0 or max(steps) < 0 or steps.count(1) > 0.7 * len(steps)
        steady = set(steps) in ({1}, {-1}) if len(values) >= 3 else _runs_on(values, 1)
        return steady and len(values) >= least

    def choose(self, chosen: list[int], layout: str | None) -> Reading:
        """Return the one sensible reading, given what the reader has asked for."""
        useful = self._headed("count", "serial", "face", "result", "roll", "")
        if layout == "tally":
            return self._tally(chosen, useful)
        if chosen and (layout or not self.has_headings):
            return Reading("rolls", chosen)
        if not layout and [*map(_kind, self.headings[:2])] == ["count"]:
            raise ValueError("it has counts but no faces. Add a column of faces.")
        if not self.has_headings:
            return self._without_headings(layout)
        counts = [] if layout else self._headed("count")
        if counts:
            # A column headed "Count" or "N" can also be a running count of the rolls.
            running = all(_runs_on(self.columns[i], 3) for i in counts)
            faces = self._headed("face") or self._headed("result", "roll", "serial", "")
            repeats = all(len({*self.columns[i]}) < len(self.columns[i]) for i in faces)
            if not faces or not (running or repeats):
                return self._tally(chosen, useful)
            if not (running and repeats):
                self._ask(faces, useful)
        if chosen:
            if len(useful) > 1 and any(map(self._counts_up, self._headed("face"))):
                self._ask(chosen, useful)
            return Reading("rolls", chosen)
        # Row numbers are passed over only if their heading allows it and another names the rolls.
        numbering = self._headed("serial", "roll", "count")
        numbering += [i for i in useful if not self.headings[i : i + 1] > [""]]
        counters = {i for i in (useful if layout else numbering) if self._counts_up(i, 1)}
        rolls = [i for i in useful if i not in counters] if len(useful) > 1 else useful
        if len(rolls) == 1:
            named = rolls[0] in self._headed("face", "result", "roll")
            plural = _plain(str(self.name(rolls[0]))) in ("rolls", "throws")  # may mean how many
            clear = len(useful) == 1 or (named and not plural)
            if layout or (clear and not self._counts_up(rolls[0], 4)):
                return Reading("rolls", rolls)
        likely = [i for i in useful if not self._counts_up(i)]
        self._ask(likely or sorted(self.columns), [] if layout else useful)

    def _tally(self, chosen: list[int], useful: list[int]) -> Reading:
        if len(chosen) == 2:
            return Reading("tally", chosen)
        counts = self._headed("count")
        others = self._headed("serial", "result", "roll", "")
        faces = self._headed("face") or (others if counts else others[:1])
        counts = counts or sorted({*useful} - {*faces})
        pairs = [[f, c] for f in faces[:9] for c in counts if {*chosen[:3]} <= {f, c}]
        if len(pairs) != 1:
            raise ValueError(
                "a tally needs one column of faces and one of counts, and the columns with numbers "
                f'are: {self.names(sorted(self.columns))}. Pass layout="tally", '
                'column=[faces, counts], or layout="rolls" with the column of rolls.'
            )
        return Reading("tally", pairs[0])

    def _without_headings(self, layout: str | None) -> Reading:
        rows = [row for row in self.body if row.numbers]
        numeric = sorted(i for i, values in self.columns.items() if values or not self.is_list)
        if len(numeric) <= 1:
            if self.is_list or not rows:
                return Reading("rolls", [])
            if layout or not self._counts_up(numeric[0], 4):
                return Reading("rolls", numeric)
            self._ask(numeric, [])
        counters = {i for i in numeric if self._counts_up(i)}
        rolls = [i for i in numeric if i not in counters] or numeric
        if layout and numeric[0] in counters:
            if not self._counts_up(numeric[0], 5):  # so few may be in order by luck
                self._ask(rolls, [], every=numeric)
            return Reading("rolls", numeric[1:])
        # Evenings differ in length, and the columns of a wide grid of rolls show no pattern.
        widths = Counter(len(row.numbers) for row in rows or self.body)
        width, times = widths.most_common(1)[0]
        tabular = len(rows) > 1 and (max(widths) <= 2 or 2 * times > len(rows))
        if tabular and width > 3 and self.is_list:
            tabular = any(map(self._patterned, numeric)) or _adds_up(rows)
        doubtful = (
            (self.spaced and not self.is_list)  # in "March 3 14 9" the 3 may be the day
            or (len(rows) > 1 and _runs_on([*rows[0].numbers.values()]))
            or any(row.cells[0].endswith(":") and 0 in row.numbers for row in rows)
            or not all(self.columns[i] for i in numeric)
        )
        if layout or not (tabular or doubtful or numeric[0] in counters):
            return Reading("rolls", [])
        self._ask(rolls, numeric)

    def _patterned(self, position: int) -> bool:
        values = self.columns[position]
        steady = len(values) >= 4 and len(set(values)) == 1
        return steady or (len(values) >= 7 and values == sorted(values))

    def _ask(self, rolls: list[int], pair: list[int], every: Sequence[int] = ()) -> NoReturn:
        form = 'column={}, layout="rolls"' if self._headed("count", "face") else "column={}"
        options = [f"{self.names(rolls, form, ' or ')}, if that column holds the rolls"]
        for group in filter(lambda group: len(group) > 1, (rolls, [*every])):
            options.append(form.format(f"[{self.names(group)}]") + ", if they all hold rolls")
        if len(pair) > 1 and not self.has_headings:
            options.append('layout="rolls", if all the numbers but row numbers are rolls')
        distinct = any(len({*self.columns[i]}) == len(self.columns[i]) for i in pair)
        if len(pair) == 2 and (distinct or self._headed("count")):
            options.append(f'layout="tally", if {self.names(pair, between=" and ")} are a tally')
        elif len(pair) > 2 and distinct:
            options.append('layout="tally", column=[faces, counts], if it is a tally')
        if len(options) == 1:
            raise ValueError(f"its numbers look like row numbers or labels. Pass {options[0]}.")
        raise ValueError("it can be read in more than one way. Pass\n  " + "; or\n  ".join(options))


def has_lead(row: Row) -> bool:
    """Say whether a row starts with a date, a bullet or a label such as "Monday:"."""
    return len(row.cells) > 1 and bool(_LEAD.fullmatch(row.cells[0]))


def _is_bare(row: Row) -> bool:
    """Say whether a row is only numbers, or attempts at them, after any date or label."""
    cells = row.cells[has_lead(row) :]
    return all(x in ("", "?") or (is_numeric(x) and not _MARKS.fullmatch(x)) for x in cells)


def _runs_on(values: list[int], least: int = 4) -> bool:
    """Say whether numbers run 1, 2, 3, 4, as faces or headings do and rolls seldom do."""
    return len(values) >= least and values in ([*range(i, i + len(values))] for i in (0, 1))


def _adds_up(rows: list[Row]) -> bool:
    """Say whether one column is the sum of two others, as with roll, bonus and total."""
    return len(rows) > 2 and any(
        all(x.numbers.get(a, 0) + x.numbers.get(b, 0) == x.numbers.get(c) for x in rows[:_TOP])
        for a, b, c in permutations([*rows[0].numbers][:6], 3)
    )


def _numbered_headings(row: Row, below: list[Row]) -> bool:
    """Recognise headings such as "Player, 1, 2, 3" or "Roll, 2025, 2026"."""
    values = [*row.numbers.values()]
    word = bool(values) and _kind(row.cells[0]) not in ("", "count")
    fits = any(x.cells[0] != row.cells[0] and len(x.cells) == len(row.cells) for x in below)
    return word and fits and (_runs_on(values, 2) or all(1900 < x < 2100 for x in values))


def _upright(rows: list[Row]) -> list[Row]:
    """Turn a table that runs across, with faces or row numbers on top, into columns."""
    at = [i for i, row in enumerate(rows) if any(map(is_numeric, row.cells))]
    if not 2 <= len(at) <= 3:
        return rows
    data = [rows[i] for i in at]
    top, *kinds = (_kind(next(filter(None, row.cells))) for row in data)
    labelled = (top in ("result", "roll") and "count" in kinds) or (
        top == "face" and len(data[0].numbers) > 1
    )
    even = len(data) == 2 and len(data[0].cells) >= len(data[1].cells)
    if not (labelled or (even and _runs_on([*data[0].numbers.values()]))):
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
