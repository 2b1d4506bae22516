"""What one cell says: the number in it, or the kind of column that it heads."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

DATE = r"\d{1,4}(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d{1,4}"
MARKS = re.compile(r"[I/\\]+|(?i:[x×] ?\d+|\d+ ?[x×])")  # tally marks, or a multiplier: x3
_WHOLE = r"""(?i)['="]{0,2}(?:nat(?:ural)?[ .-]?)?([-+]?\d{1,15})(?:[.,]0+)?(?:!{1,3}|[":])?"""
_FIGURE = rf"(?i)(?!{DATE})\(?-?(?:nat)?\d++(?:(?:[-+=,;.'’ ]++|: )(?:nat)?\d++)*+[)?*]?"
# What a heading says about its column: English, then German, French, Spanish and Italian.
_KINDS = {
    "count": r"(.* )?(counts?|freq\w*|tally|times|occurrences?|observed)( .*)?|(number|no|#) of .*"
    r"|n|anzahl|haufigkeit|effectif|frecuencia|veces|conteggio",
    "label": r"((row|roll) )?(id|index)|unnamed 0|row|line|trial|(date|time|timestamp|day|week"
    r"|month|year|session|episode|game|round|turn|player)( (#|no|id|number))?|level|mod|modifier"
    r"|bonus|dc|ac|datum|runde|fecha|expected",
    "share": r"percent(age)?|%|share|proportion|probability",
    "serial": r"(\w+ )?(#|no|nr)|(roll|throw|row) (num|number)|obs|observation",
    "face": r"(die )?(faces?|sides?|pips)|augen(zahl)?|seite|cara|faccia",
    "result": r"(\w+ )?(results?|values?|outcomes?)|natural( roll)?|rolled|\d?[dw]\d+"
    r"|ergebnis|resultat|resultado|risultato",
    "roll": r"(\w+ )?(rolls?|throws?)|wurfe?|jet|lancer|tirada|tiro",
}
# Labels that mark the number beside them as something other than a roll.
TOTAL = re.compile(
    r"(grand |sub ?)?(totals?|sum|mean|average|avg|median|mode|std ?dev|minimum|maximum"
    r"|highest|lowest|summe|gesamt|mittelwert|somme|moyenne|suma|promedio|totale|media"
    r"|(number|no|#) of|(max|min) (roll|result|value))(?P<more> .*)?|(roll )?count|anzahl|crits"
    r"|fumbles|nat(ural)? ?(1|20)s|variance|standard deviation"
)
SUBTOTAL = re.compile(r"(.+) (?:total|average|count)|(?:total|average|mean) (.+)")  # with a name
SETTINGS = ("session", "sides", "date", "level", "bonus", "dc")
# Some of those could also be names.
NAME_LIKE = re.compile(
    r"total|sum|suma|count|mean|media|mode"
    r"|(total|sum|mean|average) (?!roll|throw|result|value|score|of ).*"
)
NAMES = ("max", "min", "n")  # and these are names unless their figures say otherwise


@lru_cache(maxsize=4096)
def number(cell: str) -> int | None:
    """Read 14, 14.0, 14,0, 1.4e+01 or Nat14. Anything else, such as 3.5 or 14+3, gives None."""
    if re.fullmatch(r"(?i)-?\d(\.\d{1,20})?e\+?0?\d", cell):  # as numpy.savetxt writes
        return int(value) if (value := Fraction(cell)).denominator == 1 else None
    return int(match[1]) if (match := re.fullmatch(_WHOLE, cell)) else None


@lru_cache(maxsize=4096)
def is_numeric(cell: str) -> bool:
    """Say whether a cell could be meant as a roll or count: 14, but also 17+3 or 3,246."""
    return number(cell) is not None or bool(re.fullmatch(_FIGURE, close_up(cell)))


def close_up(text: str) -> str:
    """Close up "Nat 20", and "17 +3" so that the bonus is not a roll. "1 -1" is Fudge dice."""
    text = re.sub(r"(?i)\bnat(?:ural)? (?=\d)", "Nat", text)
    return re.sub(r"(?<![-+\d])((?:[2-9]|\d\d++)(?= [-+]\d)|1(?= \+[2-9])) ", r"\1", text)


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Return a text's words, without capitals, accents or punctuation."""
    letters = unicodedata.normalize("NFD", text[:60].casefold()).encode("ascii", "ignore")
    return " ".join(re.findall(r"[a-z0-9]+|[#%]", letters.decode()))


@lru_cache(maxsize=4096)
def kind(heading: str) -> str:
    """Return the key of ``_KINDS`` that a heading matches, or an empty string."""
    return next((x for x, pattern in _KINDS.items() if re.fullmatch(pattern, plain(heading))), "")


def is_caption(text: str) -> bool:
    """Say whether a text is a word such as Total, with nothing after it."""
    return bool((match := TOTAL.fullmatch(plain(text))) and not match["more"])


def fold(name: str) -> str:
    """Return what ``column=`` compares, which ignores capitals and spacing."""
    return " ".join(unicodedata.normalize("NFC", name[:200]).casefold().split())


def key(cell: str) -> str | int:
    """Return what ``where=`` compares, so that 20 matches "20.0" and "d4" matches "1D4:"."""
    return re.sub(r"^1(?=d\d)|:$", "", fold(cell)) if (value := number(cell)) is None else value
