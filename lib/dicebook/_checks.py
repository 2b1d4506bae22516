"""Reading arguments, and refusing work that is too large before it starts.

Exact arithmetic has no single size that decides its cost, so each routine adds up the
operations it is about to do and calls ``afford``. Costs are in nominal nanoseconds. They are
counted and never timed, so every machine accepts and refuses the same problems.
"""

import math
import numbers
from fractions import Fraction

from ._display import brief

Number = int | float | Fraction

MAX_WORK = 15e9
MAX_BYTES = 1e9


def whole(value: object, name: str, least: int | None = None, most: int | None = None) -> int:
    """Return a Python integer, which unlike NumPy's cannot overflow."""
    if not isinstance(value, (int, numbers.Integral)):
        raise TypeError(f"{name} must be a whole number (an int), not {brief(value)}")
    number = int(value)
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least:,}, not {brief(number)}")
    if most is not None and number > most:
        raise ValueError(f"{name} must be at most {most:,}, not {brief(number)}")
    return number


def as_typed(value: object, name: str) -> Fraction:
    """Return the fraction that a number was typed as: 0.05 is 1/20, and 1/3 is a third."""
    if type(value) is Fraction:
        return value
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be an int, a float or a Fraction, not {brief(value)}")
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


def proper(value: object, name: str) -> float:
    """Return a confidence, significance level or tolerance, which can be neither 0 nor 1."""
    fraction = as_typed(value, name)
    if not (0 < fraction < 1 and 0 < float(fraction) < 1):
        raise ValueError(f"{name} must be strictly between 0 and 1, not {brief(value)}")
    return float(fraction)


def product_cost(bits: float, other_bits: float = 0) -> float:
    """Return the cost of multiplying two integers and adding the result to a third."""
    short, long = sorted((bits / 30 + 1, other_bits / 30 + 1))
    # Python multiplies 30 bits at a time, and turns to Karatsuba's method at 70 such digits.
    return 100 + 2 * long * (1 + min(short, 70 * math.pow(short / 70, 0.585)))


def fraction_cost(bits: float) -> float:
    """Return the cost of reducing a fraction to its lowest terms."""
    return 2000 + 10 * bits + 2 * (bits / 30) ** 2


def afford(what: str, remedy: str, work: float = 0, memory: float = 0) -> None:
    """Refuse a job that would need too much work, or too many bytes of memory."""
    if work > MAX_WORK or memory > MAX_BYTES:
        need = "take too long" if work > MAX_WORK else "need too much memory"
        raise ValueError(f"{what} would {need}. {remedy}")
