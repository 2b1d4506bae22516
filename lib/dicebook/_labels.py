"""What the words in a roll log mean, and when two of them are the same."""

import re
import unicodedata
from functools import lru_cache

from ._cells import number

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


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Return a text's words, without capitals, accents or punctuation."""
    letters = unicodedata.normalize("NFD", text[:60].casefold()).encode("ascii", "ignore")
    return " ".join(re.findall(r"[a-z0-9]+|[#%]", letters.decode()))


@lru_cache(maxsize=4096)
def kind(heading: str) -> str:
    """Return the key of ``_KINDS`` that a heading matches, or an empty string."""
    words = plain(heading)
    return next((name for name, pattern in _KINDS.items() if re.fullmatch(pattern, words)), "")


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text[:200]).casefold().split())


def key(cell: str) -> str | int:
    """Return what ``where=`` compares, so that 20 matches "20.0" and "d4" matches "1D4:"."""
    value = number(cell)
    return re.sub(r"^1(?=d\d)|:$", "", fold(cell)) if value is None else value
