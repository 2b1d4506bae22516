"""Deciding which columns of a log are the rolls, or asking if that cannot be decided."""

import re
from collections import Counter
from itertools import pairwise, permutations
from typing import NoReturn

from ._table import Column, Table, listed, runs_on
from ._words import MARKS, kind, plain

MAX_CHOSEN = 1000


def choose(table: Table) -> tuple[str, list[Column]]:
    """Return the one sensible layout, and its columns: [faces, counts], or [] for every number."""
    chosen, layout = table.chosen, table.layout
    if layout == "tally" or (not layout and _is_tally(table)):
        pairs = [chosen] if len(chosen) == 2 else _tallies(table)
        if len(pairs) != 1:
            ways = [table.options(pair, "tally") for pair in pairs[:10]]
            ways = ways or [table.options([column], "rolls") for column in table.useful[:10]]
            advice = " or ".join(ways) or "column=[faces, counts]"
            raise ValueError(f"a tally needs one column of faces and one of counts. Pass {advice}.")
        return "tally", pairs[0]
    if not (chosen or layout) and [*map(kind, table.headings)] == ["count"]:
        raise ValueError("it has counts but no faces. Add a column of faces.")
    faces_in_order = any(column.counts_up() for column in table.headed("face"))
    if chosen and not layout and faces_in_order and len(table.useful) > 1:
        _ask(table, chosen)  # it may be a tally of two dice
    return "rolls", chosen or _rolls(table)


def _is_tally(table: Table) -> bool:
    """Tell a column of counts from a running count of the rolls, which has the same headings."""
    counts = table.headed("count")
    faces = table.headed("face") or table.headed("result", "roll", "serial", "")
    running = all(runs_on(column.values, 3) for column in counts)
    if counts and faces and running == any(column.is_distinct() for column in faces):
        _ask(table, faces)
    return bool(counts) and not (faces and running)


def _tallies(table: Table) -> list[list[Column]]:
    """Return the pairs of columns that could be faces and counts."""
    counts, others = table.headed("count"), table.headed("serial", "result", "roll", "")
    faces = (table.headed("face") or (others if counts else others[:1]))[:9]
    counts = counts or [column for column in table.useful if column not in faces]
    return [[f, c] for f in faces for c in counts if {*table.chosen[:3]} <= {f, c}]


def _rolls(table: Table) -> list[Column]:
    """Set the row numbers aside, and take what is left if it can only be rolls."""
    layout, useful = table.layout, [x for x in table.useful if x.values or not table.is_list]
    every = useful if table.where else []  # the numbers that where= matched are no rolls
    has_numbers = any(column.values for column in useful)
    if not table.has_headings and len(useful) < 2 and (table.is_list or not has_numbers):
        return every
    rolls = _without_row_numbers(table, useful) if useful[1:] else useful
    if len(rolls) == 1:
        # Beside another column, "Rolls" may mean how many.
        named = rolls[0].kind in ("face", "result", "roll")
        clear = not useful[1:] or (named and plain(rolls[0].heading) not in ("rolls", "throws"))
        if layout or (clear and not rolls[0].counts_up(4)):
            return rolls
    elif table.has_headings:
        if layout and rolls and _side_by_side(table, rolls):
            table.doubt(f"{listed(rolls)} were pooled, and might not be one die's rolls")
            return rolls
    elif rolls != useful:
        return rolls
    elif layout or _is_plain_list(table, useful):
        if useful[0].counts_up():
            table.doubt(f"{listed(useful[:1])} might be row numbers")
        return every
    least = 5 if table.has_headings else 3
    _ask(table, [column for column in useful if not column.counts_up(least)] or table.numeric)


def _without_row_numbers(table: Table, columns: list[Column]) -> list[Column]:
    """Drop the columns that count up, if their headings or the caller's ``layout`` allow it."""
    if not table.has_headings:  # fewer than five numbers may be in order by luck
        return columns[1:] if table.layout and columns[0].counts_up(5) else columns
    kept, after_faces = [], False  # to the right of distinct faces, 1, 2, 3 may be their counts
    for column in columns:
        allowed = column.kind in ("serial", "roll", "count") or not column.heading
        allowed &= len(column.values) > 1 or len(table.body) < 3
        counts = runs_on(column.values) or (column.counts_up(1) and not after_faces)
        if not ((allowed and counts) or (table.layout and column.counts_up(5))):
            kept.append(column)
        after_faces |= column.kind == "face" and column.is_distinct() and not table.layout
    return kept


def _side_by_side(table: Table, columns: list[Column]) -> bool:
    """Say whether columns are separate lists, as two players' are, rather than parts of a row."""
    dice = {*re.findall(r"d\d+", " ".join(table.headings).lower())}
    alike = {column.kind for column in columns} in ({""}, {"roll"}) and len(dice) <= 1
    filled = [{x for x in columns if row.cell(x.position)} for row in table.body]
    ragged = filled[0] != filled[-1] and all(a >= b for a, b in pairwise(filled))
    return alike and ragged and not table.spaced


def _is_plain_list(table: Table, columns: list[Column]) -> bool:
    """Say whether lines of several numbers, with no headings, show no sign of being a table."""
    rows = [row.numbers for row in table.body if row.numbers]
    if (
        columns[0].counts_up()
        or (table.spaced and not table.is_list)  # in "March 3 14 9" the 3 may be the day
        or (rows[1:] and runs_on([*rows[0].values()]))  # the first line may be headings
        or any(row.cells[0].endswith(":") and 0 in row.numbers for row in table.body)  # "3: 14"
        or not all(column.values for column in columns)
    ):
        return False
    widths = Counter(map(len, rows))
    width, times = widths.most_common(1)[0]
    if len(rows) == 1 or (max(widths) > 2 and 2 * times <= len(rows)):
        return True  # evenings differ in length
    # A wide grid of rolls has no column that is constant, sorted, or the sum of two others.
    values = [column.values for column in columns]
    steady = any((len(x) > 3 and len({*x}) == 1) or (len(x) > 6 and x == sorted(x)) for x in values)
    adds_up = len(rows) > 2 and any(
        all(row.get(a, 0) + row.get(b, 0) == row.get(c) for row in rows[:20])
        for a, b, c in permutations([*rows[0]][:6], 3)
    )
    return table.is_list and width > 3 and not (steady or adds_up)


def _ask(table: Table, rolls: list[Column]) -> NoReturn:
    """Refuse the file, with the arguments for each way to read it."""
    if not (rolls := [column for column in rolls if column.values] or rolls):
        raise ValueError("it holds no rolls.")
    layout = "rolls" if table.headed("count", "face") else None
    ways = {"that column holds the rolls": [table.options([x], layout) for x in rolls[:10]]}
    if 1 < len(rolls) <= MAX_CHOSEN:
        ways["they all hold rolls"] = [table.options(rolls, layout)]
    if table.useful[1:] and not table.has_headings:
        aside = " but row numbers" * (table.useful[0].counts_up(5) and not table.turned)
        ways[f"all the numbers{aside} are rolls"] = [table.options(layout="rolls")]
    pairs = [x for x in _tallies(table)[:10] if x[0].is_distinct() or x[1].kind == "count"]
    marks = any(MARKS.fullmatch(row.cells[-1]) for row in table.body)
    pairs = [[f, c] for f, c in pairs if f.is_whole() and (marks or c.is_whole())]
    if pairs and not table.layout:
        needed = table.useful[2:] or table.chosen
        ways["it is a tally"] = [table.options(x if needed else [], "tally") for x in pairs]
    advice = "; or\n  ".join(f"{' or '.join(ways[case])}, if {case}" for case in ways)
    if len(ways) == 1:
        raise ValueError(f"its numbers look like row numbers or labels. Pass {advice}.")
    turned = " (its lines are taken as columns)" * table.turned
    raise ValueError(f"it can be read in more than one way{turned}. Pass\n  {advice}")
