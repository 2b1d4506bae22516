"""How numbers and words are shown, however many digits they have."""

import math
import numbers
import re
import reprlib
import textwrap
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context
from fractions import Fraction
from typing import TypeVar, cast

_T = TypeVar("_T")
_LONG = 10**1000


def decimal(value: Fraction | int, digits: int = 6) -> str:
    """Write a number to a few significant digits, even one too small or large for a float."""
    if value == 0:
        return "0"
    exponent = math.floor(math.log10(abs(value.numerator)) - math.log10(value.denominator))
    if abs(exponent) < 300:
        return f"{float(value):.{digits}g}"
    # Only the leading bits matter. Dividing by a vast power of ten would take seconds.
    top, bottom = value.numerator, value.denominator
    up, down = (max(x.bit_length() - 100, 0) for x in (top, bottom))
    wide = Context(Emin=MIN_EMIN, Emax=MAX_EMAX)
    near = wide.multiply(wide.divide(top >> up, bottom >> down), wide.power(2, up - down))
    return f"{near:.{digits - 1}e}"


def is_short(value: Fraction | int, digits: int) -> bool:
    """Say whether numerator and denominator each have at most so many digits."""
    return bool(max(abs(value.numerator), value.denominator) < 10**digits)


def brief(value: object) -> str:
    """Quote a value in a message, cut short if it is long."""
    if isinstance(value, int | Fraction):
        return str(value) if is_short(value, 20) else f"about {decimal(value)}"
    return reprlib.repr(value)


def first_few(noun: str, items: Sequence[object]) -> str:
    """Name the first few of some things, as in "columns 'Ann', 'Bo'"."""
    names = ", ".join(map(repr, items[:10]))
    return f"{noun}{'s' * (len(items) > 1)} {names}{', ...' * (len(items) > 10)}"


class LongFraction(Fraction):
    """A Fraction that shows a summary if it has more digits than Python will print.

    Arithmetic on a Fraction gives a plain one, so each operator is wrapped below.
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return self._or_summary(repr)

    def __str__(self) -> str:
        return self._or_summary(str)

    def _or_summary(self, write: Callable[[Fraction], str]) -> str:
        try:
            return write(Fraction(self))
        except ValueError:
            name = "numerator" if abs(self) >= 1 else "denominator"
            longer = abs(getattr(self, name))
            power = round(math.log10(longer))
            digits = power + (longer >= 10**power)
            return f"<Fraction of about {decimal(self, 12)}, with a {digits:,}-digit {name}>"

    def __format__(self, spec: str) -> str:
        with suppress(ValueError, TypeError):  # too many digits, or any format before Python 3.12
            return format(Fraction(self), spec)
        if not (match := re.fullmatch(r"(.*?)(?:\.([0-9]+))?([eEfFgG%])", spec)):
            return format(str(self), spec)
        layout, places, kind = match.groups("6")
        # A few digits more than are shown, and a last 1 for any remainder, round as all would.
        zeros = max(self.denominator.bit_length() - self.numerator.bit_length(), 0) // 3
        shift = zeros + int(places) + 5
        digits, remainder = divmod(self.numerator * 10**shift, self.denominator)
        near = Context(MAX_PREC).scaleb(10 * digits + (remainder > 0), -shift - 1)
        return format(near, f"{layout}.{places}{kind}")


def displayable(value: _T) -> _T | Fraction:
    """Return the same value, as a LongFraction if a little arithmetic could make it unprintable."""
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) >= _LONG:
        return LongFraction(value)
    return value


def _staying_displayable(operation: Callable[..., object]) -> Callable[..., object]:
    def method(*operands: object, **options: object) -> object:
        result = operation(*operands, **options)
        return tuple(map(displayable, result)) if isinstance(result, tuple) else displayable(result)

    return method


_OPERATORS = "add radd sub rsub mul rmul truediv rtruediv mod rmod divmod rdivmod pow neg pos abs"
for _name in [*(f"__{name}__" for name in _OPERATORS.split()), "__round__", "limit_denominator"]:
    setattr(LongFraction, _name, _staying_displayable(getattr(Fraction, _name)))


def fraction(numerator: int, denominator: int) -> Fraction:
    """Return an exact result that a notebook can always display."""
    return displayable(Fraction(numerator, denominator))


@numbers.Rational.register
@dataclass
class _LowestTerms:
    """A Fraction made from a Rational takes its word that there is no common factor."""

    numerator: int
    denominator: int


def over_power(numerator: int, base: int, power: int) -> Fraction:
    """Return ``fraction(numerator, base**power)``, without the slow gcd of two long numbers.

    Any common factor divides a power of the base, and nearly always a small one.
    """
    denominator, common = base**power, 1
    while (larger := math.gcd(numerator, min(base, denominator))) > common:
        common, base = larger, base * base
    lowest = _LowestTerms(numerator // common, denominator // common)
    return displayable(Fraction(cast(Fraction, lowest)))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def wrapped(paragraphs: Iterable[str]) -> str:
    return "\n".join(textwrap.fill(paragraph, 80) for paragraph in paragraphs)
