"""Reading arguments as they were meant, and saying what to write when they make no sense."""

import math
import numbers
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partialmethod
from itertools import islice
from typing import Any, NoReturn, TypeVar

import numpy as np

from ._display import brief
from ._engine import limits

Number = int | float | Fraction
_T = TypeVar("_T")


def expect(value: object, kind: Any, rule: str, remedy: str = "") -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{rule}, not {brief(value)}{remedy and '. '}{remedy}")


def whole(
    value: object, name: str, least: float = -math.inf, most: float = math.inf, remedy: str = ""
) -> int:
    """Return a Python integer, which unlike NumPy's cannot overflow."""
    if not isinstance(value, (int, numbers.Integral)):
        raise TypeError(f"{name} must be a whole number (an int), not {brief(value)}")
    if (number := int(value)) < least:
        raise ValueError(f"{name} must be at least {least:,}, not {brief(number)}")
    if number > most:
        raise ValueError(f"{name} must be at most {most:,}, not {brief(number)}{remedy}")
    return number


def as_typed(value: Any, name: str) -> Fraction:
    """Return the fraction that a number was typed as: 0.05 is 1/20, and 1/3 is a third."""
    if type(value) is Fraction:
        return value
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    expect(value, numbers.Real, f"{name} must be an int, a float or a Fraction")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value}")
    decimal = Fraction(str(value))
    simple = decimal.limit_denominator(10**6)
    return simple if float(simple) == float(decimal) else decimal


def chance(value: object, name: str) -> Fraction:
    """Return a probability as the fraction that was meant."""
    fraction = as_typed(value, name)
    if not 0 <= fraction.numerator <= fraction.denominator:
        raise ValueError(f"{name} is a chance and must be between 0 and 1, not {brief(value)}")
    return fraction


def between_0_and_1(value: object, name: str) -> float:
    """Return a confidence, significance level or tolerance, which can be neither 0 nor 1."""
    fraction = as_typed(value, name)
    if not (0 < fraction < 1 and 0 < float(fraction) < 1):
        raise ValueError(f"{name} must be strictly between 0 and 1, not {brief(value)}")
    return float(fraction)


def alpha(confidence: Number) -> float:
    between_0_and_1(confidence, "confidence")
    return float(1 - as_typed(confidence, "confidence"))


def choose(options: Mapping[str, _T], choice: str, name: str) -> _T:
    if choice not in list(options):
        raise ValueError(f"{name} must be {' or '.join(map(repr, options))}, not {brief(choice)}")
    return options[choice]


def trials(count: int, name: str = "n", least: int = 1) -> int:
    remedy = ". For so many, use a normal curve with standard error sqrt(p (1 - p) / n)."
    return whole(count, name, least, limits.MAX_TRIALS, remedy)


def hits(k: Any, n: Any) -> tuple[Any, Any]:
    """Return counts of hits and of trials as arrays of floats, which cannot overflow."""
    for counts, name, least in [(k, "k", 0), (n, "n", 1)]:
        limits.intervals(len(counts) if isinstance(counts, Sequence) else 0)  # a range may be vast
        limits.intervals(np.size(counts))
        for count in np.ravel(counts).tolist():
            trials(count, name, least)
    k, n = np.broadcast_arrays(np.asarray(k, float), np.asarray(n, float))
    limits.intervals(k.size)
    if (wrong := k > n).any():
        seen = f"{k[wrong][0]:.0f} successes in {n[wrong][0]:.0f} trials"
        raise ValueError(f"k cannot exceed n: {seen} is impossible")
    return k, n


def operand(value: Any) -> int:
    remedy = "To halve it, rounding down, use die // 2; for any other rule, use die.map."
    if isinstance(value, Sequence):
        remedy = 'Write text as dice("2d6"), and a list of dice as combine(max, *dice).'
    expect(value, numbers.Integral, "A die combines with dice and whole numbers", remedy)
    return int(value)


def listed(faces: Iterable[_T]) -> list[_T]:
    found = list(islice(faces, limits.MAX_OUTCOMES + 1))  # there may be no end to them
    limits.extent(0, 0, len(found))
    return found


def weights(faces: Iterable[int] | Mapping[int, Number]) -> Mapping[int, int]:
    """Return a whole weight above 0 for each outcome of a list of faces, or a dict of weights."""
    if isinstance(faces, str | bytes):
        raise TypeError(f"Die takes faces, not text. For notation, use dice({brief(faces)})")
    rule = "Die takes a list of faces or a dict of weights"
    expect(faces, dict | Iterable, rule, "For a fair die, use d(sides).")
    outcomes = [x if type(x) is int else whole(x, "a face") for x in listed(faces)]
    if isinstance(faces, dict | Mapping):
        found: dict[int, Any] = dict(zip(outcomes, faces.values(), strict=True))
    else:
        found = Counter(outcomes)
    if {*map(type, found.values())} != {int}:
        exact, scale = {x: as_typed(weight, "a weight") for x, weight in found.items()}, 1
        for denominator in {weight.denominator for weight in exact.values()}:
            scale = math.lcm(scale, denominator)
            limits.die(len(exact), scale.bit_length())
        found = {x: w.numerator * (scale // w.denominator) for x, w in exact.items()}
    if (least := min(found.values(), default=0)) < 0:
        face = min(found, key=lambda x: found[x])
        raise ValueError(f"A weight cannot be negative, but that of {brief(face)} is")
    if least == 0 and not (found := {x: weight for x, weight in found.items() if weight}):
        raise ValueError("A die needs at least one face with a weight above 0")
    limits.extent(min(found), max(found), len(found))
    limits.die(len(found), max(found.values()).bit_length())
    return found


def not_a_roll(other: object) -> None:
    """Refuse ``die == 6``, which Python would call false whatever the die."""
    if isinstance(other, numbers.Real):
        raise TypeError(
            "A die is not a single roll, so == and != cannot compare it with a number. For the "
            f"chance, write die.p({brief(other)}). For a die that shows 1 on that roll and 0 on "
            f"any other, write die.map(lambda roll: roll == {brief(other)})."
        )


class NotANumber:
    """What to tell someone who divides or compares a die as if it were a single roll."""

    __array_ufunc__ = None  # makes a NumPy integer on the left of an operator hand over to the die

    def __truediv__(self, other: object) -> NoReturn:
        raise TypeError(
            "A die's outcomes are whole numbers, so divide with // to round down, as in d(6) // 2. "
            "To round up, write (d(6) + 1) // 2."
        )

    def _compare(self, method: str, shift: int, other: object) -> NoReturn:
        ask = f"(first - second).{method}({shift})"
        if isinstance(other, numbers.Real):
            ask = f"die.{method}({brief(other + shift if other % 1 == 0 else other)})"
        raise TypeError(
            f"A die is not a single roll, so this comparison is neither true nor false. For its "
            f"chance, write {ask}. For the higher or lower of two rolls, write "
            "combine(max, first, second) or combine(min, first, second), from dicebook."
        )

    __rtruediv__ = __truediv__
    __ge__, __gt__ = partialmethod(_compare, "at_least", 0), partialmethod(_compare, "at_least", 1)
    __le__, __lt__ = partialmethod(_compare, "at_most", 0), partialmethod(_compare, "at_most", -1)
