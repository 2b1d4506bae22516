"""Signs that a file is not a record of one die's rolls, however its columns are read."""

import re

from ._labels import kind, plain
from ._table import Table, runs_on

_DIE = re.compile(r"\b(?:1(?=d))?(\d{0,3}d\d{1,4}):?$")
_ASIDE = re.compile(r"\b(damage|dmg|weapon|notes?|comments?|remarks?)\b")
_SIDES = {"4", "6", "8", "10", "12", "20", "100"}
_BOT = re.compile(r"(?i)d\d{1,3}\w{0,9} ?[(\[][*~]*\d")
_SHARE = re.compile(r"0?[.,]\d+|\d\d?[.,]\d\d?|[\d.,]+ ?%")


def check(table: Table) -> None:
    """Ask about the first sign found, or note them all if the caller has settled the reading."""
    anyway = f"If the numbers really are rolls, pass {table.options(layout='rolls')}."
    _pasted(table, anyway)
    _not_counted(table, anyway)
    _mixed_dice(table)


def _pasted(table: Table, anyway: str) -> None:
    if any(table.columns[i] for i in table.headed("face", "result", "roll")):
        return
    remedy = "Copy what one die showed, with no bonuses, into a file of its own."
    rows = table.body + [row for row, _ in table.left_out]
    words = sum(not row.numbers and any(map(str.isalpha, row.text)) for row in rows)
    numbers = sum(len(row.numbers) for row in table.body)
    if 5 * sum(bool(_BOT.search(row.text)) for row in rows) >= len(rows) > 1:
        table.doubt("it looks like a dice bot's export, with rolls such as 2d6 (3, 5)", remedy)
    elif table.is_list and words > max(numbers, 3):
        cause = "it looks like a pasted chat, whose numbers may be totals"
        table.doubt(cause, f"{remedy} {anyway}")


def _not_counted(table: Table, anyway: str) -> None:
    """Notice a list of the faces, each there once, that would pass for a very even die."""
    columns = [[x for x in table.columns[i] if x] for i in table.useful]  # 0 may be a share
    faces = [x for column in columns for x in column]
    if (
        len(faces) < 2
        or len({*faces}) < len(faces)
        or (table.has_headings and faces not in columns)
    ):
        return
    gapless = max(faces) - min(faces) < len(faces)
    ordered = sorted(faces) in (faces, faces[::-1])
    shares = sum(bool(_SHARE.fullmatch(x)) for row in table.body for x in row.cells)
    headed = any(kind(x.cells[0]) == "face" for x in table.above + table.body)
    listed = len(faces) >= (3 if headed else 8) or runs_on(sorted(faces), 6)
    remedy = "Give each face with the number of times that it came up."
    if (gapless or ordered) and (2 * shares > len(faces) or table.headed("share")):
        table.doubt("it seems to hold shares of the rolls, and a test needs counts", remedy)
    elif ordered and listed and all(columns):
        cause = "its numbers look like row numbers, or a tally with no counts"
        table.doubt(cause, f"{remedy} {anyway}")


def _mixed_dice(table: Table) -> None:
    # Dice may label the rows, or runs of rows.
    rows = table.body + [row for row, _ in table.left_out if not table.where]
    rows += table.above * (not table.has_headings)
    # A column of damage or notes names dice that were not logged, unless it is the rolls itself.
    aside = {i for i, x in enumerate(table.headings) if _ASIDE.search(plain(x))}
    aside = aside if table.has_headings and not aside & {*table.useful} else set()
    texts = {x for row in rows for i, x in enumerate(row.cells) if i not in aside}
    # "2d6" counts only where it starts a row, or in a column of dice. Elsewhere it is a remark.
    kinds = {x for x in map(_die, texts) if x[:1] == "d"}
    kinds |= {*map(_die, {row.cells[0] for row in rows if 0 not in aside})} - {""}
    remedy, rolls = "Give each die a file.", table.useful
    for i in sorted({*range(min(table.width, 20))} - aside):
        sides = table.useful[1:] and re.fullmatch("(?i)dic?e|sides", str(table.name(i)))
        if not (sides or _die(next((row.cell(i) for row in table.body if row.numbers), ""))):
            continue
        cells = sorted({row.cell(i) for row in table.body if row.numbers})
        dice = {f"d{x}" if sides and x in _SIDES else _die(x): x for x in cells}
        # With a blank, or a sentence such as "Ann rolled d6", where= would miss some rolls.
        if all(dice) and len(dice) > 1 and " " not in "".join(cells):
            kinds |= {*dice}
            rolls = [x for x in rolls if x != i]
            choices = [f"where={ {**table.where, table.name(i): x} }" for x in dice.values()]
            remedy = f"To read one of them, pass {' or '.join(choices[:10])}."
    if len(kinds) > 1:
        layout = "tally" if table.headed("count") else "rolls"
        pooled = table.options(rolls if len(rolls) == 1 < len(table.useful) else [], layout)
        remedy += f" If the rolls are all of one die, pass {pooled}."
        table.doubt(f"it names more than one kind of die ({', '.join(sorted(kinds)[:10])})", remedy)


def _die(cell: str) -> str:
    return match[1] if (match := _DIE.search(cell.lower())) else ""
