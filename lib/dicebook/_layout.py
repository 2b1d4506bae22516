"""Deciding which cells of a roll log are the rolls, or saying why that cannot be decided."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import compress, pairwise, permutations
from typing import NoReturn

from ._cells import DATE, Row, Sheet, is_numeric, number
from ._display import brief

MAX_CHOSEN = 1000
_TOP = 20  # rows in which the headings are looked for

# What a heading says about its column: English, then German, French, Spanish and Italian.
_KINDS = {
    "count": r"(.* )?(counts?|freq\w*|tally|times|occurrences?|observed)( .*)?|(number|no|#) of .*"
    r"|n|anzahl|haufigkeit|effectif|frecuencia|veces|conteggio",
    "label": r"((row|roll) )?(id|index)|unnamed 0|row|line|trial|(date|time|timestamp|day|week"
    r"|month|year|session|episode|game|round|turn|player)( (#|no|id|number))?|level|mod|modifier"
    r"|bonus|dc|ac|datum|runde|fecha|expected",
    "share": r"percent(age)?|%|share|proportion|probability",
    "serial": r"(\w+ )?(#|no|nr)|(roll|throw|row) (num|number)|obs|observation",
    "face": r"(die )?(faces?|sides?|pips)|augen(zahl)?|seite|cara|faccia",
    "result": r"(\w+ )?(results?|values?|outcomes?)|natural( roll)?|rolled|\d?[dw]\d+"
    r"|ergebnis|resultat|resultado|risultato",
    "roll": r"(\w+ )?(rolls?|throws?)|wurfe?|jet|lancer|tirada|tiro",
}
# Labels that mark the number beside them as something other than a roll.
_SUMMARY = re.compile(
    r"(grand |sub ?)?(totals?|sum|mean|average|avg|median|mode|std ?dev|minimum|maximum"
    r"|highest|lowest|summe|gesamt|mittelwert|somme|moyenne|suma|promedio|totale|media"
    r"|(number|no|#) of|(max|min) (roll|result|value))(?P<more> .*)?|(roll )?count|anzahl|crits"
    r"|fumbles|nat(ural)? ?(1|20)s|variance|standard deviation"
)
_SETTINGS = ("session", "sides", "date", "level", "bonus", "dc")
# Such labels that could as well be a player's name.
_NAME_LIKE = re.compile(r"suma|media|mode|dc|(mean|average|sum) (?!roll|result|value|score|of ).*")
_FIGURES: dict[str, Callable[[list[int]], int]] = {"max": max, "min": min, "n": len}
_LEAD = re.compile(rf"(?s)(?!\d+[ ,;]+\d+[ ,;]).*:|{DATE}|#?\d+[.)]|#\d+|[-*•]")
# Tally marks, or a multiplier such as x3.
_MARKS = re.compile(r"[I/\\]+|(?i:[x×] ?\d+|\d+ ?[x×])")


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFD", text[:60].casefold()).encode("ascii", "ignore")
    return " ".join(re.findall(r"[a-z0-9]+|[#%]", letters.decode()))


@lru_cache(maxsize=4096)
def kind(heading: str) -> str:
    """Return the key of ``_KINDS`` that a heading matches, or an empty string."""
    words = _plain(heading)
    return next((name for name, pattern in _KINDS.items() if re.fullmatch(pattern, words)), "")


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text[:200]).casefold().split())


def _key(cell: str) -> str | int:
    """Return what ``where=`` compares, so that 20 matches "20.0" and "d4" matches "1D4:"."""
    value = number(cell)
    return re.sub(r"^1(?=d\d)|:$", "", _fold(cell)) if value is None else value


Column = str | int  # a heading, or a position counted from 1


class Table:
    """A sheet parted into titles, headings, the body, and rows that are left out."""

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
        start = self._find_headings(rows, {_fold(str(name)) for name in [*wanted, *where]})
        self.headings = rows[start].cells if start is not None else []
        self.has_headings = len(self.headings) > 1
        self.kinds = dict(enumerate(map(kind, self.headings))) if self.has_headings else {}
        self._places: dict[str, list[int]] = {}
        for i, heading in enumerate(self.headings):
            self._places.setdefault(_fold(heading), []).append(i)
        first = first if start is None else start + 1
        self.above, self.body = rows[:first], rows[first:]
        figures = {i: any(map(is_numeric, rows[i].cells)) for i in range(first) if i != start}
        self.titles = [rows[i].line for i in figures if not figures[i]]
        self.left_out = [(rows[i], "above the table") for i in figures if figures[i]]
        self.width = max((len(row.cells) for row in self.body), default=0)
        self.chosen = [*dict.fromkeys(map(self._find, wanted))]
        filters = {self._find(column): value for column, value in where.items()}
        sure, unsure = _totals(self.body, {*map(_key, filters.values())})
        self._keep([i not in sure for i in range(len(self.body))], "a total or a remark")
        self._check_rows()
        for i in [i for i, x in self.kinds.items() if x == "serial" and filters]:
            if runs_on([row.numbers[i] for row in self.body if i in row.numbers], 3):
                self.kinds[i] = "label"  # known for row numbers now, before where= leaves gaps
        for position, value in filters.items():
            self._filter(position, value)
        self.is_list = not self.has_headings and self._leave_out_remarks()
        kept = {row.line for row in self.body if row.numbers}
        self.maybe_totals = [row for row in unsure if row.line in kept]
        # A column of "17+3" or "3,246" has no whole numbers, but must not be overlooked.
        self.columns: dict[int, list[int]] = {}
        for row in self.body:
            for i, cell in enumerate(row.cells):
                if i in filters:
                    continue
                if i in row.numbers:
                    self.columns.setdefault(i, []).append(row.numbers[i])
                elif is_numeric(cell) or _MARKS.fullmatch(cell):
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
        width = Counter([max(row.numbers) + 1 for row in data] or [1]).most_common(1)[0][0]
        lengths = {len(row.cells) for row in data} or {0}
        best, found, above = (False, 0), None, 0
        for i, row in enumerate(rows[:_TOP]):
            if any(map(is_numeric, row.cells)) and not _numbered_headings(row, rows[i + 1 : i + 2]):
                above += 1
                continue
            known = sum(bool(kind(cell)) or _fold(cell) in wanted for cell in row.cells[:1000])
            fits = len(row.cells) >= width or len(row.cells) == 1
            if self.spaced and len(row.cells) > 1:
                fits = len(row.cells) in lengths and bool(known or len(lengths) == 1)
            score = (len(row.cells) >= width > 1 or len(row.cells) == max(lengths) > 1, known)
            # Under rows of numbers, a note such as "no roll" must not displace real headings.
            placed = not above or (known > (1 if best[0] else 0) and 2 * above < len(data))
            like_data = any(_is_bare(x) and len(x.cells) == len(row.cells) for x in rows[:i])
            if fits and placed and not like_data and score > best:
                best, found = score, i
        return found

    def _filter(self, position: int, value: str) -> None:
        self._keep([bool(row.cell(position)) for row in self.body], "no cell for where= to match")
        present = [*dict.fromkeys(row.cell(position) for row in self.body)]
        matching = {cell for cell in present if _key(cell) == _key(value)}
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
        pairs = [*zip(self.body, flags, strict=True)]
        self.left_out += [(row, why_not) for row, kept in pairs if not kept]
        self.body = [row for row, kept in pairs if kept]

    def name(self, position: int) -> Column:
        """Return what ``column=`` would call a column: its heading, or its place from 1."""
        heading = self.headings[position] if position < len(self.headings) else ""
        usable = 0 < len(heading) <= 80 and (self.has_headings or self.width == 1)
        return heading if usable and len(self._places[_fold(heading)]) == 1 else position + 1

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
            found = self._places.get(_fold(column), [])
        if len(found) != 1:
            raise ValueError(
                f"{'several columns match' if found else 'it has no'} column={brief(column)}. "
                f"Its columns are: {self.names([*range(self.width)])}."
            )
        return found[0]

    def headed(self, *kinds: str) -> list[int]:
        """Return the columns with numbers whose headings are of these kinds."""
        return [i for i in sorted(self.columns) if self.kinds.get(i, "") in kinds]

    def _counts_up(self, position: int, least: int = 3) -> bool:
        """Say whether a column looks like row numbers, or like the faces of a tally."""
        values = self.columns[position]
        steps = [b - a for a, b in pairwise(values)]
        if len(values) >= 8:  # too long to be in order by luck, even with gaps and fresh starts
            return min(steps) > 0 or max(steps) < 0 or steps.count(1) > 0.7 * len(steps)
        steady = set(steps) in ({1}, {-1}) if len(values) >= 3 else runs_on(values, 1)
        return steady and len(values) >= least

    def choose(self) -> tuple[str, list[int]]:
        """Return the one sensible layout, and its columns: [faces, counts], or [] for all."""
        chosen, layout, useful = self.chosen, self.layout, self.useful
        if layout == "tally":
            return self._tally()
        if chosen and (layout or not self.has_headings):
            return "rolls", chosen
        if not layout and [*map(kind, self.headings[:2])] == ["count"]:
            raise ValueError("it has counts but no faces. Add a column of faces.")
        if not self.has_headings:
            return "rolls", self._without_headings()
        counts = [] if layout else self.headed("count")
        if counts:
            # A column headed "Count" or "N" can also be a running count of the rolls.
            running = all(runs_on(self.columns[i], 3) for i in counts)
            faces = self.headed("face") or self.headed("result", "roll", "serial", "")
            repeats = not any(map(self._distinct, faces))
            if not faces or not (running or repeats):
                return self._tally()
            if not (running and repeats):
                self._ask(faces)
        if chosen:
            if len(useful) > 1 and any(map(self._counts_up, self.headed("face"))):
                self._ask(chosen)
            return "rolls", chosen
        # Row numbers are passed over only if their heading allows it and another names the rolls.
        numbering = self.headed("serial", "roll", "count")
        numbering += [i for i in useful if not self.headings[i : i + 1] > [""]]
        # To the right of a column of distinct faces, 1, 2, 3 may be their counts.
        after = min(filter(self._distinct, self.headed("face")), default=self.width)
        counters = {i for i in numbering if self._counts_up(i, 1) and (layout or i < after)}
        counters |= {i for i in useful if layout and self._counts_up(i, 5)}
        counters |= {i for i in numbering if runs_on(self.columns[i])}
        rolls = [i for i in useful if i not in counters] if len(useful) > 1 else useful
        if len(rolls) == 1:
            named = rolls[0] in self.headed("face", "result", "roll")
            plural = _plain(str(self.name(rolls[0]))) in ("rolls", "throws")  # may mean how many
            clear = len(useful) == 1 or (named and not plural)
            if layout or (clear and not self._counts_up(rolls[0], 4)):
                return "rolls", rolls
        self._ask([i for i in useful if not self._counts_up(i, 5)] or sorted(self.columns))

    def _whole(self, position: int) -> bool:
        return 2 * len(self.columns[position]) > sum(bool(x.cell(position)) for x in self.body)

    def _distinct(self, position: int) -> bool:
        return len({*self.columns[position]}) == len(self.columns[position])

    def _tallies(self) -> list[list[int]]:
        """Return the pairs of columns that could be faces and counts."""
        counts = self.headed("count")
        others = self.headed("serial", "result", "roll", "")
        faces = self.headed("face") or (others if counts else others[:1])
        counts = counts or sorted({*self.useful} - {*faces})
        return [[f, c] for f in faces[:9] for c in counts if {*self.chosen[:3]} <= {f, c}]

    def _tally(self) -> tuple[str, list[int]]:
        pairs = [self.chosen] if len(self.chosen) == 2 else self._tallies()
        if len(pairs) != 1:
            ways = [self.options(pair, "tally") for pair in pairs[:10]]
            ways += [self.options([i], "rolls") for i in self.useful[:10] if not pairs]
            raise ValueError(
                "a tally needs one column of faces and one of counts. "
                f"Pass {' or '.join(ways) or 'column=[faces, counts]'}."
            )
        return "tally", pairs[0]

    def _without_headings(self) -> list[int]:
        rows = [row for row in self.body if row.numbers]
        numeric = sorted(i for i, values in self.columns.items() if values or not self.is_list)
        every = numeric if self.where else []  # the numbers that where= matched are no rolls
        if len(numeric) <= 1:
            if self.is_list or not rows or not numeric:
                return every
            if self.layout or not self._counts_up(numeric[0], 4):
                return numeric
            self._ask(numeric)
        numbered = self._counts_up(numeric[0])
        if self.layout:
            if self._counts_up(numeric[0], 5):  # fewer may be in order by luck
                return numeric[1:]
            if numbered:
                self.doubt(f"column {numeric[0] + 1} might be row numbers")
            return every
        # Evenings differ in length, and the columns of a wide grid of rolls show no pattern.
        widths = Counter(len(row.numbers) for row in rows or self.body)
        width, times = widths.most_common(1)[0]
        tabular = len(rows) > 1 and (max(widths) <= 2 or 2 * times > len(rows))
        if tabular and width > 3 and self.is_list:
            tabular = any(map(self._patterned, numeric)) or _adds_up(rows)
        doubtful = (
            (self.spaced and not self.is_list)  # in "March 3 14 9" the 3 may be the day
            or (len(rows) > 1 and runs_on([*rows[0].numbers.values()]))
            or any(row.cells[0].endswith(":") and 0 in row.numbers for row in rows)
            or not all(self.columns[i] for i in numeric)
        )
        if tabular or doubtful or numbered:
            self._ask([i for i in numeric if not self._counts_up(i)] or numeric)
        return every

    def _patterned(self, position: int) -> bool:
        values = self.columns[position]
        steady = len(values) >= 4 and len(set(values)) == 1
        return steady or (len(values) >= 7 and values == sorted(values))

    def _ask(self, rolls: list[int]) -> NoReturn:
        layout = "rolls" if self.headed("count", "face") else None
        rolls = [i for i in rolls if self.columns.get(i)] or rolls
        if not rolls:
            raise ValueError("it holds no rolls.")
        singly = " or ".join(self.options([i], layout) for i in rolls[:10])
        ways = [f"{singly}, if that column holds the rolls"]
        if 1 < len(rolls) <= MAX_CHOSEN:
            ways.append(f"{self.options(rolls, layout)}, if they all hold rolls")
        if len(self.useful) > 1 and not self.has_headings:
            aside = " but row numbers" * (self._counts_up(self.useful[0], 5) and not self.turned)
            ways.append(f"{self.options(layout='rolls')}, if all the numbers{aside} are rolls")
        pairs = [x for x in self._tallies()[:10] if self._distinct(x[0]) or self.headed("count")]
        marks = any(_MARKS.fullmatch(row.cells[-1]) for row in self.body)
        pairs = [[f, c] for f, c in pairs if self._whole(f) and (marks or self._whole(c))]
        if pairs and not self.layout:
            tallies = [
                self.options(x if self.useful[2:] or self.chosen else [], "tally") for x in pairs
            ]
            ways.append(f"{' or '.join(tallies)}, if it is a tally")
        if len(ways) == 1:
            raise ValueError(f"its numbers look like row numbers or labels. Pass {ways[0]}.")
        turned = " (its lines are taken as columns)" * self.turned
        raise ValueError(
            f"it can be read in more than one way{turned}. Pass\n  " + "; or\n  ".join(ways)
        )


def _totals(rows: list[Row], players: set[str | int]) -> tuple[set[int], list[Row]]:
    """Return the places of totals and settings, and the rows that might be a total or a player.

    A label such as Max or Mean Joe is no proof in a column of names. Max must have the right
    figure even to be doubted, and it takes another total beside it to settle the matter.
    """
    places = [_label_place(row) for row in rows]
    cells = [row.cells[i] for row, i in zip(rows, places, strict=True)]
    labels = ["" if players and _key(cell) in players else _plain(cell) for cell in cells]
    times = Counter(labels)
    once = {n for n, x in enumerate(labels) if times[x] == 1 and x[:1].isalpha()}
    once -= {n for n in once if places[n] in rows[n].numbers}  # Nat20
    stated = {n for n, x in enumerate(labels) if _SUMMARY.fullmatch(x)}
    stated |= {n for n, x in enumerate(labels) if x in _SETTINGS and len(rows[n].numbers) == 1}
    figures = {n for n in once if labels[n] in _FIGURES}
    usual = {n: row for n, row in enumerate(rows) if n not in stated and n not in figures}
    suspects = stated | {n for n in figures if _fits(rows[n], labels[n], [*usual.values()])}
    digits = Counter(i for x in usual.values() for i, y in enumerate(x.cells) if y[:1].isdigit())
    # Rows past the last name that comes again may all be a footer.
    first, last = min(usual, default=0), max(usual.keys() - once or usual, default=0)
    sure, unsure = set[int](), []
    for n, label in enumerate(labels):
        after_total = n - 1 in sure and labels[n - 1] not in _SETTINGS
        follows = after_total and (n in once or (n == last and label in _FIGURES))
        outside = n in once and not first < n < last
        if 2 * digits[places[n]] > len(usual):  # not a column of names
            certain = follows or n in stated or n in figures
        elif n in once and n in suspects and {n - 1, n + 1} & suspects:
            certain = True
        else:
            footer = outside and " " not in label  # a closing Suma is a sum, but Mean Joe is Joe
            certain = n in stated and (footer or not _NAME_LIKE.fullmatch(label))
        if certain:
            sure.add(n)
        elif follows or n in stated or (outside and n in suspects):
            unsure.append(rows[n])
    return sure, unsure


def _label_place(row: Row) -> int:
    """Find a row's label, which comes first unless it follows the number, as in "11, average"."""
    note = _SUMMARY.fullmatch(_plain(row.cells[-1]))
    if note and not note["more"] and [*row.numbers] == [len(row.cells) - 2]:
        return len(row.cells) - 1
    return row.cells.index(next(filter(None, row.cells)))


def _fits(row: Row, label: str, others: list[Row]) -> bool:
    """Say whether a row labelled Max, Min or N has just those figures for the other rows."""
    columns = {i: [x.numbers[i] for x in others if i in x.numbers] for i in [*row.numbers][:_TOP]}
    return all(x[1:] and row.numbers[i] == _FIGURES[label](x) for i, x in columns.items())


def has_lead(row: Row) -> bool:
    """Say whether a row starts with a date, a bullet or a label such as "Monday:"."""
    return len(row.cells) > 1 and bool(_LEAD.fullmatch(row.cells[0]))


def _is_bare(row: Row) -> bool:
    """Say whether a row is only numbers, or attempts at them, after any date or label."""
    cells = row.cells[has_lead(row) :]
    return all(x in ("", "?") or (is_numeric(x) and not _MARKS.fullmatch(x)) for x in cells)


def runs_on(values: list[int], least: int = 4) -> bool:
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
    word = bool(values) and kind(row.cells[0]) not in ("", "count")
    fits = any(x.cells[0] != row.cells[0] and len(x.cells) == len(row.cells) for x in below)
    return word and fits and (runs_on(values, 2) or all(1900 < x < 2100 for x in values))


def _upright(rows: list[Row], wanted: list[Column], layout: str | None) -> list[Row]:
    """Turn a table that runs across, with faces or row numbers on top, into columns."""
    at = [i for i, row in enumerate(rows) if any(map(is_numeric, row.cells))]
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
