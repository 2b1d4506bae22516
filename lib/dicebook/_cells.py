"""Cutting a roll log into rows of cells, and reading the number in a cell."""

import csv
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 5_000_000
MAX_LINES = 250_000
MAX_SEPARATORS = 1_000_000

_NUMBER = re.compile(
    r"""(?i)['="]{0,2}(?:nat(?:ural)?[ .-]?)?([-+]?\d{1,15})(?:[.,]0+)?(?:!{1,3}|[":])?"""
)
DATE = r"\d{1,4}(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d{1,4}"
_NUMERIC = re.compile(
    rf"(?i)(?!{DATE})\(?-?(?:nat)?\d++(?:(?:[-+=,;.'’ ]++|: )(?:nat)?\d++)*+[)?*]?"
)
_PLAIN = re.compile(r" *+\[?([-\d?,;\t ]++)(?:\],?|\.|(?<= )#\D.*)? *")
_RULE = re.compile(r"[-=:+_|\s]{3,}")
# A hash also starts the heading "#", the row number "#3" and a spreadsheet's "#N/A".
_COMMENT = re.compile(r'"?#(?!\d|[A-Z/0]+[!?]|N/A|"? *[,;\t|] *"?\w)|//')


class Row(NamedTuple):
    line: int
    cells: list[str]  # without the empty ones at the end
    numbers: dict[int, int]  # by position, for the cells that hold one

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


class Sheet(NamedTuple):
    rows: list[Row]
    separator: str  # a space stands for any run of white space
    comments: list[int]


@lru_cache(maxsize=4096)
def number(cell: str) -> int | None:
    """Read 14, 14.0, 14,0, 1.4e+01 or Nat14. Anything else, such as 3.5 or 14+3, gives None."""
    if re.fullmatch(r"(?i)-?\d(\.\d{1,20})?e\+?0?\d", cell):  # as numpy.savetxt writes
        return int(value) if (value := Fraction(cell)).denominator == 1 else None
    match = _NUMBER.fullmatch(cell)
    return int(match[1]) if match else None


@lru_cache(maxsize=4096)
def is_numeric(cell: str) -> bool:
    """Say whether a cell could be meant as a roll or count: 14, but also 17+3 or 3,246."""
    return number(cell) is not None or bool(_NUMERIC.fullmatch(_join(cell)))


@lru_cache(maxsize=4096)
def several(cell: str, commas: bool) -> Sequence[str]:
    """Split a cell such as "14, 3, 20". One bare comma, as in "3,5", splits only if ``commas``."""
    if commas and re.fullmatch(r"-?\d+,\d+", cell):
        return cell.split(",")
    if number(cell) is not None or re.fullmatch(r"-?\d+,\d+|\d+ \d{3}", cell):
        return [cell]
    parts = re.split(r"[,;\s]+", _join(cell))
    return parts if all(part == "?" or number(part) is not None for part in parts) else [cell]


def read(path: Path) -> Sheet:
    """Return the rows of a file that are neither blank nor comments."""
    lines = _lines(path)
    declared = re.fullmatch(r"sep=([,;\t|])", lines[0])
    comments = [n for n, line in enumerate(lines, 1) if _COMMENT.match(line.lstrip())]
    for n in [1, *comments] if declared else comments:
        lines[n - 1] = ""
    lines = ["" if _RULE.fullmatch(line) else _trim(line) for line in lines]
    separator = declared[1] if declared else _separator(lines)
    split = enumerate(map(_words, lines), 1) if separator == " " else _fields(lines, separator)
    rows = []
    for line, cells in split:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            numbers = {i: x for i, cell in enumerate(cells) if (x := number(cell)) is not None}
            rows.append(Row(line, cells, numbers))
    return Sheet(rows, separator, comments)


def _lines(path: Path) -> list[str]:
    from charset_normalizer import from_bytes

    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    remedy = "Count the faces another way, and give the counts to fairness.assess."
    if len(data) > MAX_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB. {remedy}")
    # Judged as prose, a page of digits looks garbled in every encoding. So sample next to none.
    encodings = ["utf_8", "utf_16", "cp1252"]
    decoded = from_bytes(data, steps=1, chunk_size=1, threshold=9, cp_isolation=encodings).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise ValueError("it is not plain text. From a spreadsheet, save it as CSV (UTF-8).")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES or sum(map(text.count, ",;|\t ")) > MAX_SEPARATORS:
        raise ValueError(
            f"it has more than {MAX_LINES:,} lines or {MAX_SEPARATORS:,} separators. {remedy}"
        )
    # Pasted text brings fixed spaces, invisible marks and every kind of dash.
    text = re.sub("[\u00ad\u200b-\u200f\u2060\ufeff\x1a]", "", text)
    text = re.sub("[\u2010-\u2015\u2212]", "-", re.sub(r"[^\S\t\n]", " ", text))
    return text.split("\n")


def _trim(line: str) -> str:
    """Take the brackets, full stop or closing comment from a line of plain numbers."""
    match = _PLAIN.fullmatch(line)
    return match[1] if match else line


def _separator(lines: list[str]) -> str:
    bare = [re.sub(r'"[^"]*"', "1", x) if '"' in x else x for x in lines]
    # A line of one cell, as at the foot of the longest column, fits any separator.
    digit, gap = re.compile(r"\d"), re.compile(r"[\s,;|]")
    data = [x for line in bare if digit.search(line) and gap.search(x := line.strip(" "))]
    # A spreadsheet with decimal commas saves a single column as 14,0 and 3,0.
    decimal_commas = not any(re.search(r",(?!0+\b)|(?<!\d),", line) for line in bare)
    for separator in "\t;|" if decimal_commas else "\t;|,":
        if 2 * sum(separator in line for line in data) > len(data):
            return separator
    return " "


def _join(text: str) -> str:
    """Close up "Nat 20", and "17 +3" so that the bonus is not a roll. "1 -1" is Fudge dice."""
    text = re.sub(r"(?i)\bnat(?:ural)? (?=\d)", "Nat", text)
    return re.sub(r"(?<![-+\d])((?:[2-9]|\d\d++)(?= [-+]\d)|1(?= \+[2-9])) ", r"\1", text)


def _label(text: str) -> list[str]:
    """Part "Monday: 14" into a label and the rest. The label keeps its colon."""
    label, _, rest = text.partition(": ")
    if not rest.strip() or ": " in rest:
        return [text]
    return [label.strip() + ":", rest.strip()]


def _words(line: str) -> list[str]:
    *label, rest = _label(line.strip().replace(":\t", ": "))
    # In a table lined up with spaces, a single space belongs to a name or heading.
    aligned = "  " in rest and any(map(str.isalpha, rest))
    words = re.findall(
        r'"[^"]*"|\S+(?: \S+)*' if aligned else r'"[^"]*"|\d+,0+\b(?!,)|[^\s,;]+',
        _join(rest),
    )
    return label + [word.strip('" ') for word in words]


def _swallows_rows(cells: list[str], separator: str) -> bool:
    inside = [x for cell in cells if "\n" in cell for x in cell.split("\n")]
    pieces = [piece for x in inside if separator in x for piece in x.split(separator)]
    return any(number(piece.strip()) is not None for piece in pieces)


def _fields(lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(
        (line.rstrip(" ") + "\n" for line in lines),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    rows, line = [], 1
    try:
        for cells in reader:
            # Two stray quotes, such as ditto marks, would swallow the rows between them.
            if reader.line_num > line and _swallows_rows(cells, separator):
                raise csv.Error("a quoted cell runs over rows of numbers")
            cells = [cell.strip() for cell in cells]
            if (
                cells
                and ": " in cells[0]
                and number((labelled := _label(cells[0]))[-1]) is not None
            ):
                cells[:1] = labelled
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line} has a stray quote or an overlong cell ({error}).") from None
    return rows
