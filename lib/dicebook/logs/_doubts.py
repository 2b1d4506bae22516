"""Signs that a file is not a record of one die's rolls, however its columns are read."""

import re

from ._table import Table, runs_on
from ._words import kind, plain

_ASIDE = re.compile(r"\b(damage|dmg|weapon|notes?|comments?|remarks?)\b")
_BOT = re.compile(r"(?i)d\d{1,3}\w{0,9} ?[(\[][*~]*\d")
_SHARE = re.compile(r"0?[.,]\d+|\d\d?[.,]\d\d?|[\d.,]+ ?%")
_SIDES = {"4", "6", "8", "10", "12", "20", "100"}


def check(table: Table) -> None:
    """Ask about the first sign found, or note them all if the caller has settled the reading."""
    anyway = f" If the numbers really are rolls, pass {table.options(layout='rolls')}."
    if not any(column.values for column in table.headed("face", "result", "roll")):
        rows = [*table.body, *table.left_out]
        remedy = "Copy what one die showed, with no bonuses, into a file of its own."
        words = sum(not row.numbers and any(map(str.isalpha, row.text)) for row in rows)
        if 5 * sum(bool(_BOT.search(row.text)) for row in rows) >= len(rows) > 1:
            table.doubt("it looks like a dice bot's export, with rolls such as 2d6 (3, 5)", remedy)
        elif table.is_list and words > max(3, sum(len(row.numbers) for row in table.body)):
            table.doubt("it looks like a pasted chat, whose numbers may be totals", remedy + anyway)
    _faces_only(table, anyway)
    _mixed_dice(table)


def _faces_only(table: Table, anyway: str) -> None:
    """Notice a list of the faces, each there once, that would pass for a very even die."""
    columns = [[x for x in column.values if x] for column in table.useful]  # 0 may be a share
    faces = [x for column in columns for x in column]
    if not 1 < len(faces) == len({*faces}) or (table.has_headings and faces not in columns):
        return
    gapless, ordered = max(faces) - min(faces) < len(faces), sorted(faces) in (faces, faces[::-1])
    shares = sum(bool(_SHARE.fullmatch(x)) for row in table.body for x in row.cells)
    least = 3 if any(kind(row.cells[0]) == "face" for row in table.above + table.body) else 8
    remedy = "Give each face with the number of times that it came up."
    if (gapless or ordered) and (2 * shares > len(faces) or table.headed("share")):
        table.doubt("it seems to hold shares of the rolls, and a test needs counts", remedy)
    elif ordered and all(columns) and (len(faces) >= least or runs_on(sorted(faces), 6)):
        table.doubt("its numbers look like row numbers, or a tally with no counts", remedy + anyway)


def _mixed_dice(table: Table) -> None:
    """Notice different dice, which may label the rows or runs of rows."""
    rows = table.body + ([] if table.where else [*table.left_out])
    rows += [] if table.has_headings else table.above
    # A column of damage or notes names dice that were not logged, unless it is the rolls itself.
    aside = {x for x in table.columns if table.has_headings and _ASIDE.search(plain(x.heading))}
    ignored = {column.position for column in aside} if aside.isdisjoint(table.useful) else set()
    named = {(i == 0, x) for row in rows for i, x in enumerate(row.cells) if i not in ignored}
    # "2d6" counts only where it starts a row, or in a column of dice. Elsewhere it is a remark.
    dice = {die for first, cell in named if (die := _die(cell)) and (first or die[0] == "d")}
    remedy, rolls = "Give each die a file.", table.useful
    for column in (x for x in table.columns[:20] if x.position not in ignored):
        sides = table.useful[1:] and re.fullmatch("(?i)dic?e|sides", str(column.name))
        cells = sorted({row.cell(column.position) for row in table.body if row.numbers})
        found = {f"d{x}" if sides and x in _SIDES else _die(x): x for x in cells}
        # With a blank, or a sentence such as "Ann rolled d6", where= would miss some rolls.
        if all(found) and len(found) > 1 and " " not in "".join(cells):
            dice, rolls = dice | {*found}, [x for x in rolls if x is not column]
            choices = [f"where={ {**table.where, column.name: x} }" for x in found.values()]
            remedy = f"To read one of them, pass {' or '.join(choices[:10])}."
    if len(dice) > 1:
        layout = "tally" if table.headed("count") else "rolls"
        pooled = table.options(rolls if len(rolls) == 1 < len(table.useful) else [], layout)
        remedy += f" If the rolls are all of one die, pass {pooled}."
        table.doubt(f"it names more than one kind of die ({', '.join(sorted(dice)[:10])})", remedy)


def _die(cell: str) -> str:
    match = re.search(r"\b(?:1(?=d))?(\d{0,3}d\d{1,4}):?$", cell.lower())
    return match[1] if match else ""
