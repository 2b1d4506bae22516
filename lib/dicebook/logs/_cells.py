"""Cutting a file into rows of cells."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from ._words import DATE, close_up, is_caption, is_numeric, number, plain

MAX_BYTES, MAX_LINES, MAX_SEPARATORS = 5_000_000, 250_000, 1_000_000

# A hash also starts the heading "#", the row number "#3" and a spreadsheet's "#N/A".
_COMMENT = re.compile(r'\s*(?:"?#(?!\d|[A-Z/0]+[!?]|N/A|"? *[,;\t|] *"?\w)|//)')
_RULE = re.compile(r"[-=:+_|\s]{3,}")
# Plain numbers, wrapped in brackets or followed by a full stop or a comment.
_WRAPPED = re.compile(r" *+\[?([-\d?,;\t ]++)(?:\],?|\.|(?<= )#\D.*)? *")
_LEAD = re.compile(rf"(?s)(?!\d+[ ,;]+\d+[ ,;]).*:|{DATE}|#?\d+[.)]|#\d+|[-*•]")


class Row:
    """The cells of one line, and what can be told from them alone."""

    def __init__(self, line: int, cells: list[str]) -> None:
        self.line, self.cells = line, cells
        self.text, self.size = " ".join(filter(None, cells)), sum(map(bool, cells))
        self.numbers = {i: x for i, cell in enumerate(cells) if (x := number(cell)) is not None}
        self.has_figures = any(map(is_numeric, cells))
        # A row is bare if it has no words after any date, bullet or label such as "Monday:".
        self.rest = cells[1:] if len(cells) > 1 and _LEAD.fullmatch(cells[0]) else cells
        self.bare = all(cell in ("", "?") or is_numeric(cell) for cell in self.rest)
        # The label comes first, unless it follows the number, as in "11, average".
        trailing = [*self.numbers] == [len(cells) - 2] and is_caption(cells[-1])
        self.start = len(cells) - 1 if trailing else cells.index(next(filter(None, cells)))
        self.label = plain(cells[self.start])
        self.has_word = self.label[:1].isalpha() and self.start not in self.numbers

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


def read(path: Path) -> tuple[list[Row], str, list[int]]:
    """Return the rows, the separator (" " for any white space), and the lines with comments."""
    lines = _text(path).split("\n")
    comments = [n for n, line in enumerate(lines, 1) if _COMMENT.match(line)]
    if declared := re.fullmatch(r"sep=([,;\t|])", lines[0]):
        lines[0] = ""
    lines = ["" if _COMMENT.match(line) or _RULE.fullmatch(line) else line for line in lines]
    lines = [match[1] if (match := _WRAPPED.fullmatch(line)) else line for line in lines]
    separator = declared[1] if declared else _separator(lines)
    split = enumerate(map(_words, lines), 1) if separator == " " else _fields(lines, separator)
    rows = []
    for n, cells in split:
        while cells and not cells[-1]:
            cells.pop()
        rows += [Row(n, cells)] if cells else []
    return rows, separator, comments


def encoding_of(data: bytes) -> str | None:
    """The encoding of a table's file, or None if it is none of the usual ones."""
    from charset_normalizer import from_bytes

    # Judged as prose, a page of digits looks garbled in every encoding. So sample next to none.
    encodings = ["utf_8", "utf_16", "cp1252"]
    decoded = from_bytes(data, steps=1, chunk_size=1, threshold=9, cp_isolation=encodings).best()
    return None if decoded is None else decoded.encoding


def decode(data: bytes) -> str | None:
    encoding = encoding_of(data)
    return data.decode(encoding).removeprefix("\ufeff") if encoding else None


def _text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    too_large = ValueError(
        f"it has more than {MAX_BYTES // 10**6} MB, {MAX_LINES:,} lines or {MAX_SEPARATORS:,} "
        "separators. Count the faces another way, and give the counts to fairness.assess."
    )
    if len(data) > MAX_BYTES:
        raise too_large
    decoded = decode(data)
    if decoded is None or "\0" in (text := re.sub("\r\n?", "\n", decoded)):
        raise ValueError("it is not plain text. From a spreadsheet, save it as CSV (UTF-8).")
    if text.count("\n") > MAX_LINES or sum(map(text.count, ",;|\t ")) > MAX_SEPARATORS:
        raise too_large
    # Pasted text brings invisible marks, fixed spaces and every kind of dash.
    text = re.sub("[\u00ad\u200b-\u200f\u2060\ufeff\x1a]", "", text)
    return re.sub("[\u2010-\u2015\u2212]", "-", re.sub(r"[^\S\t\n]", " ", text))


def _separator(lines: list[str]) -> str:
    """Return the first separator found on most of the lines that have a digit and several cells."""
    lines = [re.sub(r'"[^"]*"', "1", line).strip(" ") for line in lines]
    data = [line for line in lines if re.search(r"\d", line) and re.search(r"[\s,;|]", line)]
    # A spreadsheet with decimal commas saves a single column as 14,0 and 3,0.
    marks = "\t;|," if re.search(r",(?!0+\b)|(?<!\d),", "\n".join(lines)) else "\t;|"
    return next((x for x in marks if 2 * sum(x in line for line in data) > len(data)), " ")


def _part_label(text: str) -> list[str]:
    """Part "Monday: 14" into a label, which keeps its colon, and the rest."""
    label, _, rest = text.partition(": ")
    return [label.strip() + ":", rest.strip()] if rest.strip() and ": " not in rest else [text]


def _words(line: str) -> list[str]:
    *label, rest = _part_label(line.strip().replace(":\t", ": "))
    # In a table lined up with spaces, a single space belongs to a name or heading.
    aligned = "  " in rest and any(map(str.isalpha, rest))
    cell = r'"[^"]*"|\S+(?: \S+)*' if aligned else r'"[^"]*"|\d+,0+\b(?!,)|[^\s,;]+'
    return label + [word.strip('" ') for word in re.findall(cell, close_up(rest))]


def _fields(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    ended, n = (line.rstrip(" ") + "\n" for line in lines), 1
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            # Two stray quotes, such as ditto marks, would swallow the rows between them.
            inside = [y for x in cells if "\n" in x for y in x.split("\n") if separator in y]
            if any(number(x.strip()) is not None for row in inside for x in row.split(separator)):
                raise csv.Error("a quoted cell runs over rows of numbers")
            cells = [cell.strip() for cell in cells]
            if cells and number((labelled := _part_label(cells[0]))[-1]) is not None:
                cells[:1] = labelled
            yield n, cells
            n = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {n} has a stray quote or an overlong cell ({error}).") from None
