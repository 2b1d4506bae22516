"""Reading arguments as they were meant, and saying what to write when they make no sense."""

import math
import numbers
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partialmethod
from itertools import islice
from typing import Any, NoReturn, TypeVar

from ._display import brief

Number = int | float | Fraction
_T = TypeVar("_T")

MAX_OUTCOMES = 1_000_000  # of one die
SMALLER_DICE = (
    "Use fewer or smaller dice, or gather like dice into one group. For a large sum, a normal "
    "curve is very close: the means of the dice add, and so do their variances. For anything "
    "else, simulate with NumPy."
)


def cap(size: int, most: int, what: str, remedy: str) -> None:
    """Refuse a job that is too large, and say what to do instead."""
    if size > most:
        found = f"{size:,}" if size < 10**20 else brief(size)
        raise ValueError(f"{what} can be at most {most:,}, but here it is {found}. {remedy}")


def digits(number: int) -> int:
    """Count the digits of a positive number, which may be too long for ``str``."""
    return math.floor(math.log10(number)) + 1


def die_size(outcomes: int, length: int) -> None:
    """Refuse a die with too many outcomes, or too many digits in its total weight."""
    cap(outcomes, MAX_OUTCOMES, "The number of outcomes to work out", SMALLER_DICE)
    cap(length, 10_000, "The number of digits in a die's weights", SMALLER_DICE)
    cap(outcomes * length, 5 * 10**8, "A die's outcomes × the digits in its weights", SMALLER_DICE)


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


def choose(options: Mapping[str, _T], choice: str, name: str) -> _T:
    if choice not in list(options):
        raise ValueError(f"{name} must be {' or '.join(map(repr, options))}, not {brief(choice)}")
    return options[choice]


def operand(value: Any) -> int:
    remedy = "To halve it, rounding down, use die // 2; for any other rule, use die.map."
    if isinstance(value, Sequence):
        remedy = 'Write text as dice("2d6"), and a list of dice as combine(max, *dice).'
    expect(value, numbers.Integral, "A die combines with dice and whole numbers", remedy)
    return int(value)


def listed(faces: Iterable[_T]) -> list[_T]:
    found = list(islice(faces, MAX_OUTCOMES + 1))  # there may be no end to them
    if len(found) > MAX_OUTCOMES:
        raise ValueError(f"A die can have at most {MAX_OUTCOMES:,} faces. {SMALLER_DICE}")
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
            die_size(len(exact), digits(scale))
        found = {x: w.numerator * (scale // w.denominator) for x, w in exact.items()}
    if (least := min(found.values(), default=0)) < 0:
        face = min(found, key=lambda x: found[x])
        raise ValueError(f"A weight cannot be negative, but that of {brief(face)} is")
    if least == 0 and not (found := {x: weight for x, weight in found.items() if weight}):
        raise ValueError("A die needs at least one face with a weight above 0")
    if max(-min(found), max(found)) > 10**18:
        raise ValueError("An outcome can have at most 18 digits. Use smaller numbers.")
    die_size(len(found), digits(sum(found.values())))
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
