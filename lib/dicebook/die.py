"""A die: whole-number outcomes, each with an exact chance.

A die keeps a whole-number weight for each outcome, and the chance of an outcome is its weight
over the total. Dice in an expression are rolled independently, so the weight of a pair of
outcomes is the product of their weights.
"""

import math
import numbers
import operator
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice

from . import _display, _sums
from ._checks import Number, afford, as_typed, fraction_cost, whole

__all__ = ["Die", "d"]

_LARGEST = 10**18


class Die:
    """An immutable distribution over whole numbers.

    Give a list of faces, or a mapping from outcome to weight. A weight may be an int, a
    Fraction or a float, and a float means what was typed: 0.05 is 1/20.

    >>> from dicebook import Die, d
    >>> Die([2, 2, 3]).p(2)
    Fraction(2, 3)
    >>> Die({0: 0.55, 5: 0.45}) == Die({0: 11, 5: 9})
    True

    The operators ``+ - * //`` combine independent rolls, or a roll and an integer. So
    ``2 * d(6)`` is one roll doubled, while ``2 @ d(6)`` is the sum of two rolls.

    >>> 2 * d(6)
    Die([2, 4, 6, 8, 10, 12])
    >>> (2 @ d(6) + 3).at_least(14)
    Fraction(1, 12)
    """

    _weights: dict[int, int]  # ascending, positive and in lowest terms
    _total: int

    # Makes a NumPy integer on the left of an operator hand over to the die.
    __array_ufunc__ = None

    def __init__(self, faces: "Iterable[int] | Mapping[int, Number] | Die") -> None:
        self._store(faces._weights if isinstance(faces, Die) else _read_weights(faces))

    def _store(self, weights: Mapping[int, int]) -> None:
        outcomes = sorted(outcome for outcome, weight in weights.items() if weight)
        if not outcomes:
            raise ValueError("A die needs at least one face with a weight above 0")
        _check_range(outcomes[0], outcomes[-1])
        common = math.gcd(*weights.values())
        reduced = {x: weights[x] // common if common > 1 else weights[x] for x in outcomes}
        vars(self).update(_weights=reduced, _total=sum(reduced.values()))

    @staticmethod
    def _of(weights: Mapping[int, int]) -> "Die":
        """Make a die from Python integers that need no checking."""
        die = Die.__new__(Die)
        die._store(weights)
        return die

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A Die cannot be changed: make a new one")

    @cached_property
    def outcomes(self) -> tuple[int, ...]:
        """The possible outcomes, in ascending order."""
        return tuple(self._weights)

    @cached_property
    def _below(self) -> list[int]:
        return [0, *accumulate(self._weights.values())]

    def _chance(self, weight: int) -> Fraction:
        return _display.fraction(weight, self._total)

    def items(self) -> list[tuple[int, Fraction]]:
        """Return the (outcome, chance) pairs, in ascending order.

        >>> from dicebook import Die
        >>> Die([2, 2, 3]).items()
        [(2, Fraction(2, 3)), (3, Fraction(1, 3))]
        """
        count, size = len(self._weights), self._total.bit_length()
        afford(
            f"Listing all {count:,} exact chances",
            "Ask for those that you need, with p, at_least or at_most.",
            work=count * fraction_cost(size),
        )
        return [(outcome, self._chance(weight)) for outcome, weight in self._weights.items()]

    def p(self, outcome: int) -> Fraction:
        """Return the chance of exactly this outcome."""
        return self._chance(self._weights.get(whole(outcome, "outcome"), 0))

    def at_most(self, outcome: Number) -> Fraction:
        """Return the chance of this outcome or a lower one."""
        return self._chance(self._below[bisect_right(self.outcomes, as_typed(outcome, "outcome"))])

    def at_least(self, outcome: Number) -> Fraction:
        """Return the chance of this outcome or a higher one."""
        below = self._below[bisect_left(self.outcomes, as_typed(outcome, "outcome"))]
        return self._chance(self._total - below)

    @cached_property
    def mean(self) -> Fraction:
        """The average outcome."""
        return self._chance(sum(x * weight for x, weight in self._weights.items()))

    @cached_property
    def variance(self) -> Fraction:
        """The average squared distance from the mean."""
        first, second = (sum(x**k * weight for x, weight in self._weights.items()) for k in (1, 2))
        return _display.fraction(second * self._total - first**2, self._total**2)

    def map(self, function: Callable[[int], int]) -> "Die":
        """Return the die that shows ``function(outcome)`` in place of each outcome.

        >>> from dicebook import d
        >>> (d(4) - 2).map(lambda damage: max(damage, 0))
        Die({0: 2, 1: 1, 2: 1})
        """
        weights: Counter[int] = Counter()
        for outcome, weight in self._weights.items():
            weights[whole(function(outcome), "an outcome")] += weight
        return Die._of(weights)

    def _combine(self, other: object, operation: Callable[[int, int], int]) -> "Die":
        a, b = self._weights, _as_die(other)._weights
        corners = _sums.corners((min(a), max(a)), (min(b), max(b)), operation)
        _check_range(*corners)
        reach = max(corners) - min(corners) + 1
        size = _sums.bits(a) + _sums.bits(b)
        _sums.afford_die(min(len(a) * len(b), reach), size, _sums.combine_cost(a, b))
        return Die._of(_sums.combine(a, b, operation))

    def __add__(self, other: "Die | int") -> "Die":
        a, b = self._weights, _as_die(other)._weights
        _check_range(min(a) + min(b), max(a) + max(b))
        return Die._of(_sums.add(a, b))

    def __mul__(self, other: "Die | int") -> "Die":
        return self._combine(other, operator.mul)

    def __floordiv__(self, other: "Die | int") -> "Die":
        if 0 in _as_die(other)._weights:
            raise ValueError("Cannot divide by 0, or by a die that can show 0")
        return self._combine(other, operator.floordiv)

    def __neg__(self) -> "Die":
        return Die._of({-outcome: weight for outcome, weight in self._weights.items()})

    def __sub__(self, other: "Die | int") -> "Die":
        return self + -_as_die(other)

    def __radd__(self, other: int) -> "Die":
        return self + other

    def __rmul__(self, other: int) -> "Die":
        return self * other

    def __rsub__(self, other: int) -> "Die":
        return -self + other

    def __rfloordiv__(self, other: int) -> "Die":
        return _as_die(other) // self

    def __rmatmul__(self, count: int) -> "Die":
        count = whole(count, "the number of dice", least=0)
        _check_range(count * self.outcomes[0], count * self.outcomes[-1])
        return Die._of(_sums.power(self._weights, count))

    def __eq__(self, other: object) -> bool:
        return self._weights == other._weights if isinstance(other, Die) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._weights.items()))

    def __repr__(self) -> str:
        count, low, high = len(self.outcomes), self.outcomes[0], self.outcomes[-1]
        if self._total == count == high and low == 1:
            return f"d({count})"
        if count > _display.MAX_ROWS or not _display.is_short(self._total, 20):
            mean = _display.decimal(self.mean)
            return f"<Die with {count:,} outcomes from {low} to {high}, mean {mean}>"
        return f"Die({list(self.outcomes) if self._total == count else self._weights})"

    def _caption(self) -> str:
        """Return the plain text that heads the table."""
        spread = math.sqrt(self.variance)
        return f"Mean {_display.decimal(self.mean)}, standard deviation {spread:.4g}"

    def _repr_html_(self) -> str:
        outcomes, below, total = self.outcomes, self._below, self._total
        ranges = [(x, x) for x in outcomes]
        if len(outcomes) > _display.MAX_ROWS:
            # Each thin tail gets one row, which leaves the other rows for the shape.
            first = outcomes[bisect_right(below, total // 10_000) - 1]
            last = outcomes[bisect_left(below, total - total // 10_000) - 1]
            ranges = [(outcomes[0], first - 1), *_display.groups(first, last)]
            ranges.append((last + 1, outcomes[-1]))
        exact = _display.is_short(total, 9)
        rows = []
        for low, high in ranges:
            weight = below[bisect_right(outcomes, high)] - below[bisect_left(outcomes, low)]
            if weight:
                cells = [str(self._chance(weight))] if exact else []
                share = weight / total if weight == total else min(weight / total, 1 - 1e-9)
                rows.append(([_display.span(low, high), *cells, _display.percent(share)], share))
        headings = ["Outcome", "Exactly", "Chance"] if exact else ["Outcome", "Chance"]
        return _display.bar_table(self._caption(), headings, rows)


def d(sides: int) -> Die:
    """Return a fair die numbered from 1 to ``sides``.

    >>> from dicebook import d
    >>> d(20).at_least(11), d(6).mean
    (Fraction(1, 2), Fraction(7, 2))
    """
    sides = whole(sides, "sides", least=1, most=_sums.MAX_OUTCOMES)
    return Die._of(dict.fromkeys(range(1, sides + 1), 1))


def _check_range(*outcomes: int) -> None:
    for outcome in outcomes:
        whole(outcome, "an outcome", -_LARGEST, _LARGEST)


def _as_die(value: object) -> Die:
    if isinstance(value, Die):
        return value
    if not isinstance(value, numbers.Integral):
        raise TypeError(
            f"A die combines with dice and whole numbers, not with {_display.brief(value)}. "
            "To halve it, rounding down, use die // 2; for any other rule, use die.map."
        )
    return Die._of({int(value): 1})


def _read_weights(faces: Iterable[int] | Mapping[int, Number]) -> dict[int, int]:
    if isinstance(faces, str | bytes):
        raise TypeError(
            f"Die takes faces, not text. For notation, use dice({_display.brief(faces)})"
        )
    if not isinstance(faces, Iterable):
        raise TypeError(
            f"Die takes a list of faces or a dict of weights, not {_display.brief(faces)}. "
            "For a fair die, use d(sides)."
        )
    listed = [whole(face, "a face") for face in islice(faces, _sums.MAX_OUTCOMES + 1)]
    _sums.afford_die(len(listed), 0)
    if not isinstance(faces, Mapping):
        return Counter(listed)
    weights, scale = [], 1
    for given in faces.values():
        weight = given if type(given) is int else as_typed(given, "a weight")
        if weight < 0:
            raise ValueError(f"A weight cannot be negative, but one is {_display.brief(given)}")
        if scale % weight.denominator:
            scale = math.lcm(scale, weight.denominator)
            _sums.afford_die(len(listed), scale.bit_length())
        weights.append(weight)
    scaled = [weight.numerator * (scale // weight.denominator) for weight in weights]
    _sums.afford_die(len(listed), sum(scaled).bit_length())
    return dict(zip(listed, scaled, strict=True))
