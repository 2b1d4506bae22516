"""Compare an answer with its line of the key, and give only a reason that is true of it.

The website's answer boxes take the same steps, in publishing/answers/static/reply.js.
"""

from decimal import ROUND_HALF_UP, Context, Decimal
from math import floor, inf, isfinite
from typing import TypedDict

from ._grammar import say
from ._text import Reading


class Key(TypedDict):
    """The fields are explained in exercises/__init__.py."""

    places: int
    slack: float
    chance: bool
    units: list[str]
    scale: float
    bound: str
    replies: list[tuple[float, str]]  # the right answer, and then each likely mistake


def _has_places(value: float, places: int) -> bool:
    """Whether `value` ends within so many decimal places."""
    return abs(value - round(value, places)) < 1e-12 * max(abs(value), 1)


def _claims_to_be_exact(given: Reading, places: int) -> bool:
    """5/12 does. 417/1000 is a rounded decimal, and 41,669/99,999 may come from a simulation."""
    return bool(given.largest < 10 ** (places + 1)) and not _has_places(given.value, places + 1)


def _agrees(given: Reading, value: float, key: Key) -> bool:
    slack = key["slack"]
    if _claims_to_be_exact(given, key["places"]):
        slack /= 10_000
    elif key["places"] and _has_places(value, key["places"]):
        slack /= 10  # there is nothing to round, so 0.0077 is not 0.008
    return abs(given.value - value) <= slack


def _is_close(given: float, right: float, places: int) -> bool:
    """Whether rounding too soon, or too much, could account for the gap."""
    gap = abs(given - right)
    shortened = any(abs(given - floor(right * 10**n + 0.5) / 10**n) < 1e-9 for n in range(places))
    slightly_off = gap <= max(2 / 10**places, abs(right) / 500)
    return gap <= 0.5 / 10**places or (gap <= abs(right) / 20 and (shortened or slightly_off))


def _reason(given: Reading, key: Key) -> str:
    value, right, places = given.value, key["replies"][0][0], key["places"]
    if given.suffix == "%" and _is_close(value * 100, right, places):
        return "drop_percent"
    if not given.suffix and 0 < right < 1 and _is_close(value / 100, right, places):
        return "add_percent"
    if key["chance"] and not 0 <= value <= 1:
        return "negative" if value < 0 else "above_one"
    if not places:
        return "wrong" if _has_places(value, 0) else "whole"
    if not _is_close(value, right, places):
        return "wrong"
    if given.largest < inf:
        return "near_fraction"
    return "near_exact" if abs(value - right) <= key["slack"] else "rounding"


def _shown(value: float) -> str:
    """Eight digits, as JavaScript writes them. Rounding to twelve first hides a float's error."""
    short = Context(8, ROUND_HALF_UP).normalize(Decimal(f"{value or 0:.12g}"))
    return f"{short:f}" if -7 < short.adjusted() < 21 else f"{short:e}"


def _settle(readings: list[Reading], key: Key) -> tuple[Reading, str]:
    """The reading that is nearest in size to the answer, and the words for it."""
    right, options = key["replies"][0][0], []
    if readings[0].comma and not key["places"]:  # in a whole number, it groups thousands if it can
        readings = readings[:1]
    for given in readings:
        if key["scale"] == 1 or not given.suffix:
            options.append((given, _shown(given.value)))
        if key["scale"] != 1:
            value = given.value / key["scale"]
            if not isfinite(value):
                raise ValueError(say("size"))
            scaled = given._replace(value=value, plain=False)
            options.append((scaled, f"{_shown(value)} {key['units'][0]}"))

    def distance(option: tuple[Reading, str]) -> float:
        return abs(option[0].value - right) / (abs(option[0].value) + abs(right) or 1)

    return min(options, key=distance)


def mark(sides: list[list[Reading]], key: Key) -> tuple[bool, str]:
    """Whether the last side is right, and the reply. A `ValueError` if the sides are unequal."""
    *working, (given, shown) = (_settle(readings, key) for readings in sides)
    for step, step_shown in working:
        if abs(step.value - given.value) > 0.999999 / 10 ** key["places"]:
            raise ValueError(say("unequal", f"{step_shown} and {shown}"))
    known = (reply for value, reply in key["replies"] if _agrees(given, value, key))
    reply = next(known, None) or say(_reason(given, key), key["places"])
    if working or len(sides[0]) > 1 or not given.plain:
        reply = f"{reply} {say('read_as', shown)}"
    return _agrees(given, key["replies"][0][0], key), reply
