"""Find the calculations in a typed answer, such as "p = 1 - (14/20)² = 51%", and work them out.

Every word must be accounted for, so that "not 5" is never taken for 5. The website's answer boxes
take the same steps, in publishing/answers/static/text.js.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from ._grammar import WORDS, calculate, say


class Reading(NamedTuple):
    value: float
    plain: bool = True  # it was written as one ordinary decimal
    comma: bool = False
    largest: float = inf  # the largest number in it, if it is calculated from whole numbers only
    suffix: str = ""  # "%" or "k", if it has either


def _sub(pattern: str, replacement: str | Callable[[re.Match[str]], str], text: str) -> str:
    return re.sub(pattern, replacement, text, flags=re.ASCII)


def _rewrite(text: str, rules: Sequence[Sequence[str]]) -> str:
    for pattern, replacement in rules:
        text = _sub(pattern, replacement, text)
    return text


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", _rewrite(text, WORDS["small_print"])).lower()
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)  # the digits of any script
    for sign, others in WORDS["signs"].items():
        for other in others.split(" "):
            text = text.replace(other, sign)
    return _rewrite(text, WORDS["spellings"])


def _trim(text: str, units: Sequence[str], label: str = "(?!)") -> str:
    """Take off what surrounds the number: 'about 0.4.' and '0.4 months' both leave '0.4'."""
    words = "|".join(WORDS["asides"] + [f"{unit.removesuffix('s')}s?" for unit in units])
    start = rf"""^(?:{label}|[ "'`“”=]|(?:{words})(?![a-z(-])(?:\. |:)?)"""
    end = rf"""(?:[ "'`“”.,?]|(?<![a-z])(?:{words})|{WORDS["precision"]})$"""
    while (trimmed := _sub(f"{start}|{end}", "", text)) != text:
        text = trimmed
    return text


def _meanings(side: str) -> Iterator[str]:
    """Each thing that `side` could mean, with points for decimals and no marks for thousands."""
    repeated = side
    for pattern in WORDS["repeating"]:
        repeated = _sub(pattern, lambda m: m[1] + m[2].replace("\u0307", "") * 17, repeated)
    for text in (side.replace("…", ""), repeated.replace("…", "")):
        for grouped, point in WORDS["customs"]:
            joined = _sub(grouped, lambda number: _sub(r"\D", "", number[0]), text)
            if not re.search("[.,'_]", _sub(point, "", joined)):
                yield _rewrite(_sub(point, r"\g<1>.", joined), WORDS["alone"])


def _reading(text: str, side: str) -> Reading:
    value = calculate(text)
    from_whole_numbers = not re.search(r"\.|^-?\d+(?: ?e[-+]?\d+)? ?[%k]?$", text)
    numbers = [float(digits) for digits in re.findall(r"\d+", text)]
    return Reading(
        value,
        plain=bool(re.fullmatch(r"-?[\d.]+", side)),
        comma="," in side,
        largest=max(numbers, default=0) if from_whole_numbers else inf,
        suffix="%" if "%" in text else "k" if "k" in text else "",
    )


def _readings(side: str) -> list[Reading]:
    for pattern, name in WORDS["faults"]:
        if re.search(pattern, side, flags=re.ASCII):
            raise ValueError(say(name))
    found: dict[float, Reading] = {}
    refusal = None
    for text in _meanings(side):
        try:
            reading = _reading(text, side)
            found.setdefault(reading.value, reading)
        except ValueError as error:
            refusal = refusal or error
    if not found:
        raise refusal or ValueError(say("marks"))
    return list(found.values())


def read(typed: str, units: Sequence[str] = (), bound: str = "") -> list[list[Reading]]:
    """For each side of the = signs, all that it could mean. Or a `ValueError` with the reply.

    >>> [[reading.value for reading in side] for side in read("2,500 people", ["people"])]
    [[2500.0, 2.5]]
    >>> [[reading.value for reading in side] for side in read("p = (1/2)², or 25%.")]
    [[0.25], [0.25]]
    """
    if len(typed) > WORDS["longest"]:
        raise ValueError(say("too_long", WORDS["longest"]))
    text = _sub(WORDS["bounds"][bound], "=", _tidy(typed)) if bound else _tidy(typed)
    sides = []
    while text := _trim(text, units, WORDS["label"]):
        side, text = re.split("=| or(?: |$)|$", text, maxsplit=1)
        sides.append(_readings(_trim(side, units)))
    if not sides:
        raise ValueError(say("empty"))
    return sides
