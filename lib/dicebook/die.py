"""A die: whole-number outcomes, each with an exact chance (Chapter 1).

The chance of an outcome is its whole-number weight over the total weight. Dice are rolled
independently, so the weight of a pair of outcomes is the product of their weights.

The chapter adds dice by trying every pair of outcomes, and so does this module, until the dice are
large. The two short cuts that then take over, which make 1000d6 quick, are in ``_sums``.
"""

from __future__ import annotations

import math
import operator
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice, product
from types import MappingProxyType

from . import _checks, _sums, _tables
from ._checks import MAX_OUTCOMES, Number, as_typed, cap, die_size, digits, whole
from ._display import decimal, displayable, fraction, is_short

__all__ = ["Die", "combine", "d"]


class Die(_checks.NotANumber):
    """An immutable distribution over whole numbers.

    Give a list of faces, or a mapping from outcome to weight. A weight may be an int, a
    Fraction or a float, and a float means what was typed: 0.05 is 1/20.

    The operators ``+ - * //`` combine independent rolls, or a roll and an integer. So
    ``2 * d(6)`` is one roll doubled, while ``2 @ d(6)`` is the sum of two rolls.

    >>> from dicebook import Die, d
    >>> Die({0: 0.55, 5: 0.45}), 2 * d(6), (2 @ d(6) + 3).at_least(14)
    (Die({0: 11, 5: 9}), Die([2, 4, 6, 8, 10, 12]), Fraction(1, 12))
    """

    _weights: dict[int, int]
    _total: int

    def __init__(self, faces: Iterable[int] | Mapping[int, Number] | Die) -> None:
        given = faces.weights if isinstance(faces, Die) else _checks.weights(faces)
        common = math.gcd(*given.values())
        weights = {x: given[x] // common if common > 1 else given[x] for x in sorted(given)}
        vars(self).update(_weights=weights, _total=sum(weights.values()))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A Die cannot be changed: make a new one")

    @property
    def weights(self) -> Mapping[int, int]:
        """A read-only mapping from each outcome, in ascending order, to its whole-number weight.

        The weights are in lowest terms.
        """
        return MappingProxyType(self._weights)

    @cached_property
    def outcomes(self) -> tuple[int, ...]:
        """The possible outcomes, in ascending order."""
        return tuple(self._weights)

    @cached_property
    def _below(self) -> list[int]:
        return [0, *accumulate(self._weights.values())]

    def items(self) -> list[tuple[int, Fraction]]:
        """Return the (outcome, chance) pairs, in ascending order."""
        size, remedy = len(self._weights) * digits(self._total), "Use p, at_least or at_most."
        cap(size, 10**8, "To list every chance, the outcomes × the digits in a weight", remedy)
        return [(x, self.p(x)) for x in self.outcomes]

    def p(self, outcome: int) -> Fraction:
        """Return the chance of exactly this outcome."""
        return fraction(self._weights.get(whole(outcome, "outcome"), 0), self._total)

    def at_most(self, outcome: Number) -> Fraction:
        """Return the chance of this outcome or a lower one."""
        place = bisect_right(self.outcomes, as_typed(outcome, "outcome"))
        return fraction(self._below[place], self._total)

    def at_least(self, outcome: Number) -> Fraction:
        """Return the chance of this outcome or a higher one."""
        place = bisect_left(self.outcomes, as_typed(outcome, "outcome"))
        return fraction(self._total - self._below[place], self._total)

    @cached_property
    def mean(self) -> Fraction:
        """The average outcome."""
        return fraction(sum(x * weight for x, weight in self._weights.items()), self._total)

    @cached_property
    def variance(self) -> Fraction:
        """The average squared distance from the mean."""
        squares = sum(x**2 * weight for x, weight in self._weights.items())
        return displayable(Fraction(squares, self._total) - self.mean**2)

    def map(self, function: Callable[[int], int | Die]) -> Die:
        """Return the die that shows ``function(outcome)``, or a roll of it if that is a die.

        >>> from dicebook import d
        >>> fire = 8 @ d(6)  # a save of 13 or more halves it
        >>> float(d(20).map(lambda save: fire if save < 13 else fire // 2).mean)
        22.3
        """
        return _by_cases((function(x), weight) for x, weight in self._weights.items())

    def given(self, condition: Callable[[int], object]) -> Die:
        """Return this die, given that its outcome meets a condition.

        >>> from dicebook import d
        >>> (2 @ d(4)).given(lambda total: total % 2 == 0)
        Die({2: 1, 4: 3, 6: 3, 8: 1})
        """
        _checks.expect(condition, Callable, "given takes a function, such as lambda x: x >= 4")
        weights = {x: weight for x, weight in self._weights.items() if condition(x)}
        if not weights:
            raise ValueError("No outcome of this die meets the condition")
        return Die(weights)

    def _pair(self, operation: Callable[[int, int], int], other: Die | int) -> Die:
        first, second = self.weights, _as_die(other).weights
        die_size(len(first) * len(second), digits(self._total * sum(second.values())))
        weights: dict[int, int] = defaultdict(int)
        for x, weight_of_x in first.items():
            for y, weight_of_y in second.items():
                weights[operation(x, y)] += weight_of_x * weight_of_y
        return Die(weights)

    def __add__(self, other: Die | int) -> Die:
        first, second = self.weights, _as_die(other).weights
        _sums.check_sum(first, second)
        return Die(_sums.add(first, second))

    def __mul__(self, other: Die | int) -> Die:
        return self._pair(operator.mul, other)

    __radd__, __rmul__ = __add__, __mul__

    def __floordiv__(self, other: Die | int) -> Die:
        if 0 in _as_die(other).weights:
            raise ValueError("Cannot divide by 0, or by a die that can show 0")
        return self._pair(operator.floordiv, other)

    def __rfloordiv__(self, other: int) -> Die:
        return _as_die(other) // self

    def __neg__(self) -> Die:
        return self * -1

    def __sub__(self, other: Die | int) -> Die:
        return self + -_as_die(other)

    def __rsub__(self, other: int) -> Die:
        return -self + other

    def __rmatmul__(self, count: int) -> Die:
        return Die(_sums.power(self.weights, whole(count, "the number of dice", least=0)))

    def __eq__(self, other: object) -> bool:
        _checks.not_a_roll(other)
        return self._weights == other._weights if isinstance(other, Die) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._total, *islice(self._weights.items(), 10)))

    def __repr__(self) -> str:
        count, low, high = len(self.outcomes), self.outcomes[0], self.outcomes[-1]
        if self._total == count == high and low == 1:
            return f"d({count})"
        if count > _tables.MAX_ROWS or not is_short(self._total, 20):
            return f"<Die with {count:,} outcomes from {low} to {high}, mean {decimal(self.mean)}>"
        return f"Die({list(self.outcomes) if self._total == count else self._weights})"

    def _caption(self) -> str:
        return f"Mean {decimal(self.mean)}, standard deviation {math.sqrt(self.variance):.4g}"

    def _repr_html_(self) -> str:
        return _tables.die_table(self._caption(), self._weights)


def d(sides: int) -> Die:
    """Return a fair die numbered from 1 to ``sides``.

    >>> from dicebook import d
    >>> d(20).at_least(11), d(6).mean
    (Fraction(1, 2), Fraction(7, 2))
    """
    return Die(range(1, whole(sides, "sides", least=1, most=MAX_OUTCOMES) + 1))


def combine(function: Callable[..., int | Die], *dice: Die | int) -> Die:
    """Roll each die once, and return the die of ``function(first roll, second roll, ...)``.

    >>> from dicebook import combine, d
    >>> combine(max, d(8), d(6)).at_least(6)
    Fraction(23, 48)
    """
    _checks.expect(function, Callable, "combine takes a function first, as in combine(max, a, b)")
    weights = [_as_die(die).weights for die in dice]
    count = math.prod(map(len, weights))
    remedy = "Combine the dice two at a time if the rule allows, or simulate with NumPy."
    cap(count, 2_000_000, "The number of rolls to try", remedy)
    length = sum(digits(sum(each.values())) for each in weights)
    cap(count * length, 5 * 10**8, "The rolls to try × the digits in their weights", remedy)
    rolls, ways = product(*weights), product(*(each.values() for each in weights))
    return _by_cases((function(*roll), math.prod(w)) for roll, w in zip(rolls, ways, strict=True))


def _by_cases(cases: Iterable[tuple[int | Die, int]]) -> Die:
    """The law of total probability: each case shares its weight among its own outcomes."""
    ways: dict[int | Die, int] = defaultdict(int)
    scale, held = 1, 0  # every die's total divides the scale, so that the shares stay whole
    for result, weight in cases:
        if not isinstance(result, Die):
            result = whole(result, "an outcome")
        elif result not in ways:
            scale, held = math.lcm(scale, result._total), held + len(result.outcomes)
            die_size(held, digits(scale))
        ways[result] += weight
    weights = defaultdict(int, {x: w * scale for x, w in ways.items() if not isinstance(x, Die)})
    for die in (result for result in ways if isinstance(result, Die)):
        share = ways[die] * (scale // die._total)
        for x, weight in die.weights.items():
            weights[x] += share * weight
    return Die(weights)


def _as_die(value: Die | int) -> Die:
    return value if isinstance(value, Die) else Die([_checks.operand(value)])
