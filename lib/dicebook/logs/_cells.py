"""What one cell says: its rolls, its face or its count, or what kind of column it heads."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

LARGEST_FACE = 1000

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?"
PERIOD = "session|day|evening|week|episode|game|round|turn|trial|group|table|player"
# The digits in these say when or who, and are no rolls. A time alone might be "face:count".
WHEN = re.compile(
    r"(?i)\b(?:\d{1,4}([-/.])\d\d?\1\d{1,4}(?:T[\d:.+Z-]+|\b)"
    rf"|(?:{_DAY}[ -]{_MONTH}|{_MONTH} {_DAY})(?:,? \d{{4}}|-\d+)?|(?:{PERIOD}) #?\d+\b)"
    rf"(?:,?\s{_TIME})?|\b{_TIME}(?=\s)"
)
_NATURAL = r"(?:nat(?:ural)?|crit(?:ical)?|fumble)"
_NUMBER = r"[-+]?\d{1,15}(?:[.,]\d{1,20})?(?:e\+\d\d)?"  # with the exponent that NumPy writes
# With 0 for the number, these are no rolls: d20, 3rd, 15+, <5, .5, 3 times.
_NO_ROLL = re.compile(
    r"[^\W\d_]0|0[^\W\d_]|0 ?[%+]|[<>≤≥×]|[.,#/]0|0's|\b(?:x|times|rolls|sided)\b"
)
_NAMES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()
_HEADINGS = {
    "count": r"counts?( of .*)?|freq(uency)?|tally|times|occurrences|observed"
    r"|number of (rolls|times)",
    "face": r"face|side",
    "roll": r"(\w+ )?(roll|throw|result|value|outcome)|natural|\d?d\d+",
    "other": rf"{PERIOD}|date|time(stamp)?|(\w+ )?name|student|id|level|bonus|modifier|dc|ac|damage"
    r"|weapon|notes?|comments?|expected|percent",
}


def plain(text: str) -> str:
    """A text's words and numbers, without capitals or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def key(text: str) -> str:
    """What column= and where= compare, so that 20 matches "20.0" and "d4" matches "1D4:"."""
    return re.sub(r"^1(?=d\d)|:$|(?<=\d)\.0+$", "", " ".join(text.casefold().split()))


@lru_cache(maxsize=4096)
def kind(heading: str) -> str:
    """The key of ``_HEADINGS`` that a heading matches, or else an empty string."""
    words = plain(heading)
    return next((name for name, form in _HEADINGS.items() if re.fullmatch(form, words)), "")


def has_digit(text: str) -> bool:
    return bool(re.search(r"\d", text))


@lru_cache(maxsize=4096)
def is_figure(cell: str) -> bool:
    """Whether a cell starts with a number, whole or not, that is no date, label, die or share."""
    number = rf"(?i)\W*+(?:{_NATURAL}\W*)?\d++(?!['’]?s\b|d\d|:|[\d.,]* ?%)"
    return bool(re.match(number, WHEN.sub("", cell[:200])))


@lru_cache(maxsize=4096)
def roll(cell: str) -> int | None:
    """The one whole number in a cell, whatever remark is beside it: 20, 20.0, Nat20, 20 crit!"""
    text = re.sub(rf"{_NATURAL}[.-]?", " ", re.sub("[\u2010-\u2015\u2212]", "-", cell.lower()))
    match = re.fullmatch(rf"(\D*?)({_NUMBER})(\D*)", text)
    if not match or _NO_ROLL.search(f"{match[1]}0{match[3]}"):
        return None
    value = Decimal(match[2].replace(",", "."))
    return int(value) if value == int(value) else None


@lru_cache(maxsize=4096)
def rolls(cell: str) -> list[int] | None:
    """The roll in a cell, or the several in "14, 3, ?, 20". None if it holds something else."""
    if not has_digit(cell):  # To drop "crit" or "twenty" would bias the test.
        return None if re.match(rf"{_NATURAL}\b", plain(cell)) or plain(cell) in _NAMES else []
    parts = [cell]
    if roll(cell) is None and ":" not in cell:
        # 6,1 may be a decimal, so a lone comma needs a space to part two rolls.
        closed_up = re.sub(rf"(?i)({_NATURAL}) +(?=\d)", r"\1", cell)
        parts = re.split("[,; ]+" if cell.count(",") > 1 else "[,;]? +|;", closed_up)
    numbers = [roll(part) for part in parts if part not in ("", "?")]
    found = [number for number in numbers if number is not None]
    # 17 +3 has a bonus, but 0 +1 -1 is Fate dice.
    largest = 1 if re.search(r"\d +[-+−–]\d", cell) else LARGEST_FACE
    return found if len(found) == len(numbers) and max(map(abs, found)) <= largest else None


@lru_cache(maxsize=4096)
def face(cell: str) -> int | None:
    """The face that a tally names: 6, 6s, Face 6, Six or Sixes."""
    text = re.sub(r"^(?:face|side|number of) |(?:['’]?s|(?<=x)es)?:?$", "", cell.lower())
    if text in _NAMES:
        return _NAMES.index(text)
    number = roll(text) if is_figure(text) else None
    return number if number is not None and abs(number) <= LARGEST_FACE else None


def count(cell: str, separator: str) -> int | None:
    """A tally's count. Only where commas part the cells is 3,000 sure not to be a decimal."""
    marks = " '’," if separator == "," else " '’"
    if re.fullmatch(rf"[1-9]\d?\d?([{marks}]\d\d\d)+", cell):
        cell = re.sub(r"\D", "", cell)
    number = None if re.fullmatch(r"[1-9]\d*[.,]\d\d\d", cell) else roll(cell)
    return number if number is not None and number >= 0 else None


def counts_up(numbers: Sequence[int | None], least: int) -> bool:
    """Whether numbers run 1, 2, 3 or 0, 1, 2, as faces and row numbers do, and rolls seldom do."""
    size = len(numbers)
    return size >= least and list(numbers) in ([*range(size)], [*range(1, size + 1)])
