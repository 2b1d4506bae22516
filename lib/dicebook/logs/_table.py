"""From a file to rows of cells. Logs of rolls and class rosters both start here."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 5_000_000

_RULE = re.compile(r"[-=:+_|\s]{3,}|sep=.")
_UNSEEN = "[\x01-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
_NOT_TEXT = r"\0|\A\W*(<[?!]|<html|<table|{\\rtf|%PDF)"


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    def __str__(self) -> str:
        return f"line {self.line} ({_short(self.text, 50)!r})"


class Table(NamedTuple):
    rows: list[Row]
    separator: str  # With a space, each row is still one cell.
    lines: list[str]
    comments: list[Row]


def read(path: Path, most_lines: int, comment: str) -> Table:
    """Split a file at its separator. Leave out blank rows, and lines that start as ``comment``."""
    lines = re.split("\r\n|\r|\n", _text(path).rstrip())
    if len(lines) > most_lines:
        raise ValueError(f"it has more than {most_lines:,} lines.")
    lines = [line.strip(" ") for line in lines]
    comments = [Row(n, [line]) for n, line in enumerate(lines, 1) if re.match(comment, line)]
    lines = ["" if re.match(comment, line) or _RULE.fullmatch(line) else line for line in lines]
    separator = _separator(lines)
    if separator == " ":
        rows = [Row(n, [re.sub(r'^"([^"]*)"$', r"\1", x)]) for n, x in enumerate(lines, 1)]
    else:
        rows = list(_split(lines, separator))
    return Table([row for row in rows if any(row.cells)], separator, lines, comments)


def encoding_of(data: bytes) -> str | None:
    """The encoding of a table's file, or None if it is none of the usual ones."""
    from charset_normalizer import from_bytes

    # Judged as prose, a page of digits looks garbled in every encoding. So sample next to none.
    encodings = ["utf_8", "utf_16", "cp1252"]
    decoded = from_bytes(data, steps=1, chunk_size=1, threshold=9, cp_isolation=encodings).best()
    return None if decoded is None else decoded.encoding


def _text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"it has more than {MAX_BYTES // 10**6} MB.")
    encoding = encoding_of(data)
    if not encoding or re.search(_NOT_TEXT, text := data.decode(encoding)):
        raise ValueError("it is not plain text. Save a workbook as CSV (UTF-8).")
    return unicodedata.normalize("NFC", re.sub(r"[^\S\t\r\n]", " ", re.sub(_UNSEEN, "", text)))


def _separator(lines: list[str]) -> str:
    """The mark that is on most lines. Spaces count only beside a digit, on a line with no mark."""
    votes = Counter(dict.fromkeys("\t;,| ", 0))  # A tie goes to the first of these.
    for line in lines:
        bare = re.sub(r'"[^"]*"', "", line)
        marks = [mark for mark in "\t;,|" if mark in bare]
        votes.update(marks or ([" "] if re.search(r"\d | \d", bare) else []))
    return max(votes, key=votes.__getitem__) if votes.total() else " "


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    ended, n = (line + "\n" for line in lines), 1
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            # Two stray quotation marks, such as ditto marks, would swallow whole rows.
            folded = (cell for cell in cells if "\n" in cell)
            if any(x.count(separator) >= x.count("\n") * (len(cells) - 1) for x in folded):
                raise csv.Error
            yield Row(n, [cell.strip() for cell in cells])
            n = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"line {n} has a stray quotation mark, or a cell too long or of several lines."
        ) from None


def preview(rows: Sequence[Row]) -> str:
    """Show how the first rows were split, for a question about them."""
    lines = ["Its first rows were split like this:"]
    for row in rows[:4]:
        cells = [_short(" ".join(cell.split()), 30) for cell in row.cells[:12]]
        lines.append(f"  line {row.line}: {' | '.join(cells)}{' | …' * (len(row.cells) > 12)}")
    return "\n".join(lines)


def _short(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "…"
