"""Telling the totals in a roll log from the rolls of players with names such as Max or Sum."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache
from itertools import takewhile
from statistics import fmean, multimode

from ._cells import Row
from ._labels import key, plain

# Labels that mark the number beside them as something other than a roll.
_SUMMARY = re.compile(
    r"(grand |sub ?)?(totals?|sum|mean|average|avg|median|mode|std ?dev|minimum|maximum"
    r"|highest|lowest|summe|gesamt|mittelwert|somme|moyenne|suma|promedio|totale|media"
    r"|(number|no|#) of|(max|min) (roll|result|value))(?P<more> .*)?|(roll )?count|anzahl|crits"
    r"|fumbles|nat(ural)? ?(1|20)s|variance|standard deviation"
)
_SETTINGS = ("session", "sides", "date", "level", "bonus", "dc")
_SUBTOTAL = re.compile(r"(.+) (?:total|average|count)|(?:total|average|mean) (.+)")  # with a name
# In a column of names, these are taken for totals only if their numbers bear it out.
_NAME_LIKE = re.compile(
    r"total|sum|suma|count|mean|media|mode"
    r"|(total|sum|mean|average) (?!roll|throw|result|value|score|of ).*"
)
_NAMES = ("max", "min", "n")  # and these are players unless their numbers say otherwise
# The first words of those labels, and what may stand beside them for a list of rolls.
_FIGURES: dict[str, Callable[[list[int]], Collection[int]]] = {
    "max": lambda x: [max(x)],
    "min": lambda x: [min(x)],
    "mode": multimode,
    **dict.fromkeys(["n", "count"], lambda x: [len(x)]),
    **dict.fromkeys(["total", "sum", "suma"], lambda x: [sum(x), len(x)]),
    **dict.fromkeys(
        ["mean", "media", "average"], lambda x: [math.floor(fmean(x)), math.ceil(fmean(x))]
    ),
}
_ALL = -1  # stands for the columns taken together


def find(rows: list[Row], players: set[str | int]) -> tuple[set[int], list[Row]]:
    """Return the places of totals and settings, and the rows that might be a total or a roll.

    ``players`` are the labels that the caller has asked for, as ``key`` gives them.
    """
    places = [*map(_label_place, rows)]
    labels = [plain(row.cells[i]) for row, i in zip(rows, places, strict=True)]
    sure, unsure = _by_label(rows, places, labels)
    for n in _captioned(rows, labels):
        (sure if _is_note(labels[n - 1]) else unsure).add(n)
    if _ends_in_sums(rows):
        sure.add(len(rows) - 1)
    # Asking for Max by name makes him a player, but does not make a footer one of his rolls.
    asked = {n for n in sure | unsure if key(rows[n].cells[places[n]]) in players}
    playing = {x for n, x in enumerate(labels) if asked and n not in sure and n not in unsure}
    asked = {n for n in asked if labels[n] not in playing}
    return sure - asked, [rows[n] for n in sorted(unsure - sure - asked)]


def _by_label(rows: list[Row], places: list[int], labels: list[str]) -> tuple[set[int], set[int]]:
    """Return the places of the rows whose labels make them totals, and of those in doubt."""
    times = Counter(labels)
    words = {x for x in times if _SUMMARY.fullmatch(x)}
    subtotals = {x for x in times if (m := _SUBTOTAL.fullmatch(x)) and (m[1] or m[2]) in times}
    words |= subtotals
    if not words and times.keys().isdisjoint(_SETTINGS + _NAMES):
        return set(), set()
    once = {n for n, x in enumerate(labels) if times[x] == 1 and x[:1].isalpha()}
    once -= {n for n in once if places[n] in rows[n].numbers}  # Nat20
    stated = {n for n, x in enumerate(labels) if x in words}
    stated |= {n for n, x in enumerate(labels) if x in _SETTINGS and len(rows[n].numbers) == 1}
    aside = stated | {n for n in once if labels[n] in _NAMES}
    usual = [n for n in range(len(rows)) if n not in aside]
    # Rows past the last name that comes again may all be a footer.
    first, last = min(usual, default=0), max({*usual} - once or usual, default=0)
    # So may the last rows of players called Max and Min, if no one else rolls after them.
    tail = takewhile(lambda n: labels[n] in _NAMES, range(last, -1, -1))
    closing = {*{labels[n]: n for n in sorted(tail)}.values()}
    agreeing = _agreeing(rows, labels, aside, closing)
    # A label is belied if one of its numbers is small enough for a roll, and is not its figure.
    ceiling = max(20, 2 * max((x for n in usual for x in rows[n].numbers.values()), default=0))
    small = {n for n in stated if 0 < max(rows[n].numbers.values(), default=0) <= ceiling}
    belied = {labels[n] for n in small - agreeing if _NAME_LIKE.fullmatch(labels[n])} - subtotals
    belied |= {"dc"} if times["dc"] > 1 else set()  # or a player's initials
    suspects = stated | agreeing
    digits = Counter(i for n in usual for i, x in enumerate(rows[n].cells) if x[:1].isdigit())
    # If the same few players roll again and again, a name seen only at the foot is not one.
    names = [labels[n].rstrip("0123456789") for n in usual if n <= last]
    regulars = 2 * len({*names}) <= len(names)
    foot = max({*range(len(rows))} - once, default=0)
    fewest = min((len(rows[n].numbers) for n in usual), default=0)
    sure, unsure = set[int](), set[int]()
    for n, label in enumerate(labels):
        follows = n - 1 in sure and labels[n - 1] not in _SETTINGS
        if n not in aside and n not in agreeing and not (follows and n in once):
            continue
        outside = not first < n < last
        newcomer = regulars and n > max(usual[-1:], default=0)
        if 2 * digits[places[n]] > len(usual):  # not a column of names
            certain, possible = True, True
        elif n in stated:
            footer = label.startswith("total") or (newcomer and " " not in label)
            certain = n not in small or label not in belied or (footer and n in once and n > last)
            possible = True
        elif n not in once:  # a player called Max, and perhaps a footer too
            in_turn = _whole_rounds(labels[: n + 1]) if n in closing else True
            certain, possible = False, follows or not in_turn or _set_apart(rows, n)
        elif n in agreeing:  # the only Max, with the right figure
            unlike = newcomer or _set_apart(rows, n) or len(rows[n].numbers) < fewest
            certain = bool({n - 1, n + 1} & suspects) or (outside and unlike)
            possible = outside or follows
        else:  # a new label under a total, or a Max with the wrong figure
            certain, possible = follows and regulars and n > foot, follows
        if possible or certain:
            (sure if certain else unsure).add(n)
    return sure, unsure


def _agreeing(rows: list[Row], labels: list[str], aside: set[int], closing: set[int]) -> set[int]:
    """Find the rows with the figure that their label names, for all rolls or those just above."""

    @cache
    def figures(word: str, start: int, stop: int) -> dict[int, Collection[int]]:
        columns = defaultdict(list)
        for n in range(start, stop):
            if n in aside and {word, labels[n]} != {"max", "min"}:  # one may be a player
                continue
            for i, x in rows[n].numbers.items():
                columns[i].append(x)
                columns[_ALL].append(x)
        return {i: _FIGURES[word](x) for i, x in columns.items() if x[1:] or word not in _NAMES}

    def agrees(row: Row, due: dict[int, Collection[int]]) -> bool:
        pooled = len(row.numbers) == 1 and sum(row.numbers.values()) in due.get(_ALL, ())
        return pooled or all(x in due.get(i, ()) for i, x in row.numbers.items())

    found, start, stop = set(), 0, 0
    for n, (row, label) in enumerate(zip(rows, labels, strict=True)):
        if n in aside or (label in _NAMES and (n in closing or stop < n)):
            word = label.partition(" ")[0]
            spans = [(0, len(rows) if n in aside else n)] * (n in aside or n in closing)
            spans += [(start, stop)] * (label not in _NAMES or stop < n)
            # A date or a note beside Max shows that he rolled.
            noted = label in _NAMES and sum(map(bool, row.cells)) > len(row.numbers) + 1
            if word in _FIGURES and row.numbers and not noted:
                found |= {n for span in spans if agrees(row, figures(word, *span))}
        if n not in aside:
            start, stop = start if stop == n else n, n + 1
    return found


def _captioned(rows: list[Row], labels: list[str]) -> Iterator[int]:
    """Yield the lone rows of numbers under a word such as Total, or under Max if they fit it."""
    for n, word in enumerate(labels[:-1], 1):
        if rows[n - 1].numbers or not (_is_note(word) or word in _NAMES):
            continue
        figures = [*rows[n].numbers.values()]
        bare = 0 < len(figures) == sum(map(bool, rows[n].cells))
        if bare and not any(row.numbers for row in rows[n + 1 : n + 2]):
            if word not in _NAMES:
                yield n
            elif len(rows) - n < 10:  # Max and Min may head a player's rolls, so only at the foot
                above = [x for row in rows[:n] for x in row.numbers.values()]
                if above and figures == _FIGURES[word](above):
                    yield n


def _whole_rounds(names: list[str]) -> bool:
    """Say whether the players took turns, and all had the same number."""
    turn = [*dict.fromkeys(names)]
    return names == turn * (len(names) // len(turn))


def _set_apart(rows: list[Row], n: int) -> bool:
    """Say whether there is more space above a row than between the first two."""
    return n > 1 and rows[n].line - rows[n - 1].line > rows[1].line - rows[0].line


def _ends_in_sums(rows: list[Row]) -> bool:
    """Say whether the last row adds up the columns, and is unlike a row of rolls besides."""
    if len(rows) < 6 or not (sums := rows[-1].numbers):
        return False
    *above, last = rows
    labelled = (row.cells[0] and row.numbers.get(0, n) == n for n, row in enumerate(above, 1))
    unlike = (not last.cells[0] and all(labelled)) or _set_apart(rows, len(above))
    columns = ((x, [row.numbers.get(i, 0) for row in above]) for i, x in sums.items())
    return (len(sums) > 1 or unlike) and all(x == sum(y) > max(map(abs, y)) + 1 for x, y in columns)


def _label_place(row: Row) -> int:
    """Find a row's label, which comes first unless it follows the number, as in "11, average"."""
    if _is_note(row.cells[-1]) and [*row.numbers] == [len(row.cells) - 2]:
        return len(row.cells) - 1
    return 0 if row.cells[0] else row.cells.index(next(filter(None, row.cells)))


@lru_cache(maxsize=4096)
def _is_note(cell: str) -> bool:
    return bool((match := _SUMMARY.fullmatch(plain(cell))) and not match["more"])
