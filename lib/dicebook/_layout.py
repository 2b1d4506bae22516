"""Deciding which columns of a roll log are the rolls, or asking if that cannot be decided."""

import re
from collections import Counter
from itertools import pairwise, permutations
from typing import NoReturn

from ._cells import Row
from ._labels import kind, plain
from ._table import MARKS, Table, runs_on

MAX_CHOSEN = 1000


def choose(table: Table) -> tuple[str, list[int]]:
    """Return the one sensible layout, and its columns: [faces, counts], or [] for all."""
    chosen, layout, useful = table.chosen, table.layout, table.useful
    if layout == "tally":
        return _tally(table)
    if chosen and (layout or not table.has_headings):
        return "rolls", chosen
    if not layout and [*map(kind, table.headings[:2])] == ["count"]:
        raise ValueError("it has counts but no faces. Add a column of faces.")
    if not table.has_headings:
        return "rolls", _without_headings(table)
    counts = [] if layout else table.headed("count")
    if counts:
        # A column headed "Count" or "N" can also be a running count of the rolls.
        running = all(runs_on(table.columns[i], 3) for i in counts)
        faces = table.headed("face") or table.headed("result", "roll", "serial", "")
        repeats = not any(_distinct(table, i) for i in faces)
        if not faces or not (running or repeats):
            return _tally(table)
        if not (running and repeats):
            _ask(table, faces)
    if chosen:
        if len(useful) > 1 and any(_counts_up(table, i) for i in table.headed("face")):
            _ask(table, chosen)
        return "rolls", chosen
    return "rolls", _under_headings(table)


def _under_headings(table: Table) -> list[int]:
    layout, useful = table.layout, table.useful
    # Row numbers are passed over only if their heading allows it and another names the rolls.
    numbering = table.headed("serial", "roll", "count")
    numbering += [i for i in useful if not table.headings[i : i + 1] > [""]]
    numbering = [i for i in numbering if table.columns[i][1:] or len(table.body) < 3]
    # To the right of a column of distinct faces, 1, 2, 3 may be their counts.
    after = min((i for i in table.headed("face") if _distinct(table, i)), default=table.width)
    counters = {i for i in numbering if _counts_up(table, i, 1) and (layout or i < after)}
    counters |= {i for i in useful if layout and _counts_up(table, i, 5)}
    counters |= {i for i in numbering if runs_on(table.columns[i])}
    rolls = [i for i in useful if i not in counters] if len(useful) > 1 else useful
    if len(rolls) == 1:
        named = rolls[0] in table.headed("face", "result", "roll")
        plural = plain(str(table.name(rolls[0]))) in ("rolls", "throws")  # may mean how many
        clear = len(useful) == 1 or (named and not plural)
        if layout or (clear and not _counts_up(table, rolls[0], 4)):
            return rolls
    elif layout and rolls and _side_by_side(table, rolls):
        table.doubt(f"columns {table.names(rolls)} were pooled, and might not be one die's rolls")
        return rolls
    _ask(table, [i for i in useful if not _counts_up(table, i, 5)] or sorted(table.columns))


def _counts_up(table: Table, position: int, least: int = 3) -> bool:
    """Say whether a column looks like row numbers, or like the faces of a tally."""
    values = table.columns[position]
    steps = [b - a for a, b in pairwise(values)]
    if len(values) >= 8:  # too long to be in order by luck, even with gaps and fresh starts
        return min(steps) > 0 or max(steps) < 0 or steps.count(1) > 0.7 * len(steps)
    steady = set(steps) in ({1}, {-1}) if len(values) >= 3 else runs_on(values, 1)
    return steady and len(values) >= least


def _side_by_side(table: Table, columns: list[int]) -> bool:
    """Say whether columns are separate lists, as two players' are, rather than parts of a row."""
    kinds = {table.kinds.get(i, "") for i in columns}
    dice = {*re.findall(r"d\d+", " ".join(table.headings).lower())}
    if kinds not in ({""}, {"roll"}) or len(dice) > 1 or table.spaced:
        return False
    filled = [{i for i in columns if row.cell(i)} for row in table.body]
    return filled[0] != filled[-1] and all(a >= b for a, b in pairwise(filled))


def _whole(table: Table, position: int) -> bool:
    return 2 * len(table.columns[position]) > sum(bool(x.cell(position)) for x in table.body)


def _distinct(table: Table, position: int) -> bool:
    return len({*table.columns[position]}) == len(table.columns[position])


def _tallies(table: Table) -> list[list[int]]:
    """Return the pairs of columns that could be faces and counts."""
    counts = table.headed("count")
    others = table.headed("serial", "result", "roll", "")
    faces = table.headed("face") or (others if counts else others[:1])
    counts = counts or sorted({*table.useful} - {*faces})
    return [[f, c] for f in faces[:9] for c in counts if {*table.chosen[:3]} <= {f, c}]


def _tally(table: Table) -> tuple[str, list[int]]:
    pairs = [table.chosen] if len(table.chosen) == 2 else _tallies(table)
    if len(pairs) != 1:
        ways = [table.options(pair, "tally") for pair in pairs[:10]]
        ways += [table.options([i], "rolls") for i in table.useful[:10] if not pairs]
        raise ValueError(
            "a tally needs one column of faces and one of counts. "
            f"Pass {' or '.join(ways) or 'column=[faces, counts]'}."
        )
    return "tally", pairs[0]


def _without_headings(table: Table) -> list[int]:
    rows = [row for row in table.body if row.numbers]
    numeric = sorted(i for i, values in table.columns.items() if values or not table.is_list)
    every = numeric if table.where else []  # the numbers that where= matched are no rolls
    if len(numeric) <= 1:
        if table.is_list or not rows or not numeric:
            return every
        if table.layout or not _counts_up(table, numeric[0], 4):
            return numeric
        _ask(table, numeric)
    numbered = _counts_up(table, numeric[0])
    if table.layout:
        if _counts_up(table, numeric[0], 5):  # fewer may be in order by luck
            return numeric[1:]
        if numbered:
            table.doubt(f"column {numeric[0] + 1} might be row numbers")
        return every
    # Evenings differ in length, and the columns of a wide grid of rolls show no pattern.
    widths = Counter(len(row.numbers) for row in rows or table.body)
    width, times = widths.most_common(1)[0]
    tabular = len(rows) > 1 and (max(widths) <= 2 or 2 * times > len(rows))
    if tabular and width > 3 and table.is_list:
        tabular = any(_patterned(table, i) for i in numeric) or _adds_up(rows)
    doubtful = (
        (table.spaced and not table.is_list)  # in "March 3 14 9" the 3 may be the day
        or (len(rows) > 1 and runs_on([*rows[0].numbers.values()]))
        or any(row.cells[0].endswith(":") and 0 in row.numbers for row in rows)
        or not all(table.columns[i] for i in numeric)
    )
    if tabular or doubtful or numbered:
        _ask(table, [i for i in numeric if not _counts_up(table, i)] or numeric)
    return every


def _patterned(table: Table, position: int) -> bool:
    values = table.columns[position]
    steady = len(values) >= 4 and len(set(values)) == 1
    return steady or (len(values) >= 7 and values == sorted(values))


def _ask(table: Table, rolls: list[int]) -> NoReturn:
    layout = "rolls" if table.headed("count", "face") else None
    rolls = [i for i in rolls if table.columns.get(i)] or rolls
    if not rolls:
        raise ValueError("it holds no rolls.")
    singly = " or ".join(table.options([i], layout) for i in rolls[:10])
    ways = [f"{singly}, if that column holds the rolls"]
    if 1 < len(rolls) <= MAX_CHOSEN:
        ways.append(f"{table.options(rolls, layout)}, if they all hold rolls")
    if len(table.useful) > 1 and not table.has_headings:
        aside = " but row numbers" * (_counts_up(table, table.useful[0], 5) and not table.turned)
        ways.append(f"{table.options(layout='rolls')}, if all the numbers{aside} are rolls")
    pairs = [x for x in _tallies(table)[:10] if _distinct(table, x[0]) or table.headed("count")]
    marks = any(MARKS.fullmatch(row.cells[-1]) for row in table.body)
    pairs = [[f, c] for f, c in pairs if _whole(table, f) and (marks or _whole(table, c))]
    if pairs and not table.layout:
        tallies = [
            table.options(x if table.useful[2:] or table.chosen else [], "tally") for x in pairs
        ]
        ways.append(f"{' or '.join(tallies)}, if it is a tally")
    if len(ways) == 1:
        raise ValueError(f"its numbers look like row numbers or labels. Pass {ways[0]}.")
    turned = " (its lines are taken as columns)" * table.turned
    raise ValueError(
        f"it can be read in more than one way{turned}. Pass\n  " + "; or\n  ".join(ways)
    )


def _adds_up(rows: list[Row]) -> bool:
    """Say whether one column is the sum of two others, as with roll, bonus and total."""
    return len(rows) > 2 and any(
        all(x.numbers.get(a, 0) + x.numbers.get(b, 0) == x.numbers.get(c) for x in rows[:20])
        for a, b, c in permutations([*rows[0].numbers][:6], 3)
    )
