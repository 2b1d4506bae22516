"""Telling the totals in a log from the rolls of players with names such as Max or Sum.

A row is suspected for its label, for a figure that fits the rolls, or for standing under a total.
It is skipped only if a second sign confirms that. Otherwise it is in doubt, and the reader asks.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise, takewhile
from math import ceil, floor
from statistics import fmean, multimode

from ._cells import Row
from ._words import NAME_LIKE, NAMES, SETTINGS, SUBTOTAL, TOTAL, is_caption, key

_Facts = dict[tuple[str, int], list[int]]  # the figures that are right for a word and a column
_ALL = -1  # stands for the columns taken together


def find(rows: list[Row], wanted: set[str | int]) -> tuple[set[Row], set[Row]]:
    """Return the totals and settings, and the rows in doubt. ``wanted`` are names asked for."""
    sure, unsure = _by_label(rows)
    # The label of a lone row of numbers may be on the line above it.
    for n, (above, row) in enumerate(pairwise(rows), 1):
        below = n + 1 < len(rows) and rows[n + 1].numbers
        if above.numbers or below or len(row.numbers) < row.size:
            continue
        if is_caption(caption := above.label):
            sure.add(row)
        elif caption in NAMES and len(rows) - n < 10:  # higher up, Max heads his own rolls
            if any(_fits(row, caption, _facts(x, 1)) for x in (rows[:n], {*rows[:n]} - sure)):
                unsure.add(row)
    if _ends_in_sums(rows):
        sure.add(rows[-1])
    # Asking for Max by name makes him a player, but does not make a footer one of his rolls.
    playing = {row.label for row in {*rows} - sure - unsure}
    asked = {x for x in sure | unsure if key(x.cells[x.start]) in wanted and x.label not in playing}
    return sure - asked, unsure - sure - asked


def _by_label(rows: list[Row]) -> tuple[set[Row], set[Row]]:
    """Return the rows that their own labels show to be totals, and those left in doubt."""
    times = Counter(row.label for row in rows)
    once = {row for row in rows if times[row.label] == 1 and row.has_word}
    subtotals = {x for x in times if (m := SUBTOTAL.fullmatch(x)) and (m[1] or m[2]) in times}
    words = subtotals | {*filter(TOTAL.fullmatch, times)}
    settings = {row for row in rows if row.label in SETTINGS and len(row.numbers) == 1}
    stated = settings | {x for x in rows if x.label in words}
    if not stated and times.keys().isdisjoint(NAMES):
        return set(), set()
    aside = stated | {row for row in once if row.label in NAMES}  # not used to check figures
    usual = [row for row in rows if row not in aside]

    # Play ends with the last name that comes again. What follows may all be a footer.
    end = max((row.line for row in {*usual} - once or usual), default=0)
    play = [row for row in usual if row.line <= end]
    regulars = 2 * len({row.label.rstrip("0123456789") for row in play}) <= len(play)
    closing = {x.label: x for x in [*takewhile(lambda x: x.label in NAMES, play[::-1])][::-1]}
    fitting = _fitting(rows, aside, {*closing.values()})

    # Sum may be a player if one of his numbers could be a roll, and is not the sum.
    ceiling = max(20, 2 * max((x for row in usual for x in row.numbers.values()), default=0))
    small = {row for row in stated if 0 < max(row.numbers.values(), default=0) <= ceiling}
    players = {x.label for x in small - fitting if NAME_LIKE.fullmatch(x.label)} - subtotals
    players |= {"dc"} if times["dc"] > 1 else set()  # initials

    digits = Counter(i for row in usual for i, x in enumerate(row.cells) if x[:1].isdigit())
    fewest = min((len(row.numbers) for row in usual), default=0)
    sure, unsure, evident = set[Row](), set[Row](), stated | fitting
    foot = {*takewhile(lambda row: row in once, rows[::-1])}
    for n, row in enumerate(rows):
        follows = n > 0 and rows[n - 1] in sure and rows[n - 1] not in settings
        if row not in aside and row not in fitting and not (follows and row in once):
            continue
        stranger = regulars and row in once and (row.line > usual[-1].line if usual else n > 0)
        if row in stated:  # its label says so
            footer = row.label.startswith("total") and row in once and row.line > end
            footer |= stranger and " " not in row.label
            suspected, confirmed = True, footer or row not in small or row.label not in players
        elif row not in once:  # a player called Max, and perhaps a footer too
            out_of_turn = row is closing.get(row.label) and not _whole_rounds(rows[: n + 1])
            suspected, confirmed = follows or out_of_turn or _set_apart(rows, n), False
        elif row in fitting:  # the only Max, with the right figure
            outside = not (play and play[0].line < row.line < end)
            unlike = stranger or _set_apart(rows, n) or len(row.numbers) < fewest
            beside = not evident.isdisjoint(rows[n - 1 : n] + rows[n + 1 : n + 2])
            suspected, confirmed = outside or follows, beside or (outside and unlike)
        else:  # a new label, or Max with the wrong figure
            suspected, confirmed = follows, follows and regulars and row in foot
        # A word in a column of numbers is no one's name.
        if confirmed or 2 * digits[row.start] > len(usual):
            sure.add(row)
        elif suspected:
            unsure.add(row)
    return sure, unsure


def _fitting(rows: list[Row], aside: set[Row], closing: set[Row]) -> set[Row]:
    """Return the rows with the figure that their label names, for all rolls or those just above."""

    @cache
    def facts(start: int, stop: int, rival: str | None) -> _Facts:
        return _facts(row for row in rows[start:stop] if row not in aside or row.label == rival)

    found, start, stop = set(), 0, 0  # the latest run of rolls is rows[start:stop]
    for n, row in enumerate(rows):
        named = row.label in NAMES
        spans = [(0, len(rows))] if row in aside else [(0, n)] * (named and row in closing)
        spans += [(start, stop)] * (stop < n if named else row in aside)
        noted = named and row.size > len(row.numbers) + 1  # a date beside Max shows that he rolled
        rival = {"max": "min", "min": "max"}.get(row.label)  # who may be a player
        if not noted and any(_fits(row, row.label, facts(*span, rival)) for span in spans):
            found.add(row)
        if row not in aside:
            start, stop = start if stop == n else n, n + 1
    return found


def _facts(rows: Iterable[Row], least: int = 2) -> _Facts:
    """Work out the figures that a footer could give for some rows."""
    columns, facts = defaultdict(list), dict[tuple[str, int], list[int]]()
    for i, x in (item for row in rows for item in row.numbers.items()):
        columns[i].append(x)
        columns[_ALL].append(x)
    for i, values in columns.items():
        total, size, mean = sum(values), len(values), fmean(values)
        facts["total", i] = facts["sum", i] = facts["suma", i] = [total, size]
        facts["mean", i] = facts["media", i] = facts["average", i] = [floor(mean), ceil(mean)]
        facts["count", i], facts["mode", i] = [size], multimode(values)
        if size >= least:  # two equal rolls do not make the second a maximum
            facts["max", i], facts["min", i], facts["n", i] = [max(values)], [min(values)], [size]
    return facts


def _fits(row: Row, label: str, facts: _Facts) -> bool:
    word = label.partition(" ")[0]
    right = [x in facts.get((word, i), ()) for i, x in row.numbers.items()]
    pooled = len(right) == 1 and sum(row.numbers.values()) in facts.get((word, _ALL), ())
    return pooled or (any(right) and all(right))


def _whole_rounds(rows: list[Row]) -> bool:
    """Say whether the players took turns, and all had the same number."""
    turn = [*dict.fromkeys(row.label for row in rows)]
    return [row.label for row in rows] == turn * (len(rows) // len(turn))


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
