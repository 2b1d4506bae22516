"""The recursion: after one roll, a race is the same race with a nearer target (Chapter 4).

Let p(w) be the chance that a roll deals w and leaves you alive, and W(T) the chance of winning
with T still to go. Then W(T) = 1 for T <= 0, and otherwise, splitting by the first roll,

    W(T) = (sum over w > 0 of p(w) W(T - w)) / (1 - p(0)).

The chapter works upward from W(1). This module reads the same equation from the top: picture a
crowd that sets out against the whole dragon. Those who have dealt some total roll again, and a
share p(w) / (1 - p(0)) of them move on to that total plus w. Once every total short of the target
has been emptied, the crowd that is left is W(T), sorted by final total. Three things make it fast.

- **Whole numbers.** The crowd is counted in whole numbers over one denominator, so no fraction is
  reduced until the end. For an answer in floats, only their leading digits are kept.
- **A running sum.** Neighbouring totals receive nearly the same arrivals, so only the change from
  one to the next is recorded. The dragon's eighteen equal faces then cost two additions.
- **Doubling.** A long race is two races of nearly half the length, one after the other, and a few
  rolls more. The two halves are alike, so only one is worked out, and it is halved in its turn.
"""

import math
from collections import defaultdict
from fractions import Fraction
from itertools import pairwise

from ._checks import cap, digits
from ._display import over_power
from ._moves import Moves, flush, log
from ._sums import difference, twice
from .race import Race

__all__ = ["final_total", "log10_win_chance", "win_chance"]

_Crowd = dict[int, int]  # how many stand on each total


def win_chance(race: Race, *, exact: bool = False) -> float | Fraction:
    """Return the chance of reaching the target alive: a float, or a Fraction if ``exact``.

    >>> from dicebook import dragon, recursion
    >>> recursion.win_chance(dragon(hp=3), exact=True)
    Fraction(341, 361)
    >>> round(recursion.win_chance(dragon()), 12)
    0.269880432506
    """
    moves = Moves(race)  # the same race, with the rolls of 0 left out
    if moves.foregone is not None:
        return Fraction(moves.foregone) if exact else float(moves.foregone)
    winners, power = _winners(moves, exact)
    return _chance(sum(winners.values()), power, moves, exact)


def final_total(race: Race, *, exact: bool = False) -> dict[int, float | Fraction]:
    """Return the chance of winning with each final total. They add up to the win chance.

    A total whose chance is 0, or too small for a float, is left out.

    >>> from dicebook import Race, d, recursion
    >>> recursion.final_total(Race(d(2), target=2), exact=True)  # faces 1 and 2, with no death
    {2: Fraction(3, 4), 3: Fraction(1, 4)}
    """
    moves = Moves(race, overshoot=True)
    # One total may be 2^1022 times rarer than another, and still be large enough for a float.
    winners, power = _winners(moves, exact, spare_bits=1022)
    chances = {over: _chance(count, power, moves, exact) for over, count in winners.items()}
    return {moves.unit * (moves.target + over): p for over, p in chances.items() if p}


def log10_win_chance(race: Race) -> float:
    """Return the base-10 logarithm of the win chance, even one far too small for a float.

    It is ``-inf`` if the race cannot be won.

    >>> from dicebook import dragon, recursion
    >>> round(recursion.log10_win_chance(dragon(hp=10**6)), 8)
    -2221.74128956
    """
    moves = Moves(race)
    if moves.foregone is not None:
        return 0.0 if moves.foregone else -math.inf
    winners, power = _winners(moves, exact=False)
    count = sum(winners.values())
    bits = count.bit_length()  # the chance is count / 2^bits, halved power - bits times more
    return log(count, 1 << bits) / math.log(10) - (power - bits) * math.log10(2)


def _winners(moves: Moves, exact: bool, spare_bits: int = 0) -> tuple[_Crowd, int]:
    """Return how many win with each overshoot, and the power that gives the size of the crowd.

    The crowd that set out is ``moves.denominator ** power`` if ``exact``, or else ``2 ** power``.
    The overshoots are the true ones only if ``moves`` was asked to keep them.
    """
    _check_size(moves, exact)
    # A float needs 53 bits, and each of up to 50 doublings can spoil one more. The rest is a
    # margin for a lopsided die, on which a tiny part of the crowd may become the part that matters.
    bits = 160 + 5 * moves.denominator.bit_length() + spare_bits

    def race_to(target: int) -> tuple[_Crowd, int]:
        if target <= 3 * moves.most:  # too near to be worth halving
            crowd, power, left = {0: 1}, 0, target
        else:
            # The first half may overshoot by the largest face less 1, and the second must still
            # fit. After both, a fighter has dealt 2 * half, plus two overshoots that add up like
            # two rolls of a die. From here on, totals are counted from 2 * half.
            half = (target - moves.most + 1) // 2
            overshoots, power = race_to(half)
            crowd, power, left = twice(overshoots), 2 * power, target - 2 * half
        if exact:  # enlarge the crowd, so that it divides evenly at every move still to come
            extra_power = math.ceil(left / moves.least)
            scale = moves.denominator**extra_power
            crowd = {total: count * scale for total, count in crowd.items()}
        else:  # double it or halve it, until its largest count has just so many bits
            size = max(crowd.values()).bit_length()
            extra_power = bits - size
            crowd = {total: (count << bits) >> size for total, count in crowd.items()}
        return _advance(crowd, left, moves), power + extra_power

    return race_to(moves.target)


def _advance(crowd: _Crowd, target: int, moves: Moves) -> _Crowd:
    """Let everyone short of the target roll until they reach it or die. Count them by overshoot."""
    change = defaultdict(int, difference(crowd))  # how many more stand on a total than on the last
    edges = difference(moves.weights).items()  # for a big dragon, +1 at face 2 and -1 at 20
    here = 0
    for total in range(target):
        here += change.pop(total, 0)
        # So many roll each face of weight 1. The weights fall short of the denominator, and the
        # rest die. If the answer is to be a float, // may round down, by too little to matter.
        if share := here // moves.denominator:
            for face, edge in edges:
                change[total + face] += share * edge
    winners: _Crowd = {}  # carry the running sum on, through the totals that win
    for total, next_change in pairwise(sorted({target, *change})):
        here += change[total]
        if here:  # and the count stays the same until the next change
            winners.update(dict.fromkeys(range(total - target, next_change - target), here))
    return winners


def _chance(count: int, power: int, moves: Moves, exact: bool) -> float | Fraction:
    """Divide a count by the size of the crowd."""
    if exact:
        return over_power(count, moves.denominator, power)
    too_small = power - count.bit_length() > 1100  # and 2^power may be too long to write down
    return 0.0 if too_small else flush(count / (1 << power))


def _check_size(moves: Moves, exact: bool) -> None:
    remedy = "Use markov.win_chance, normal.win_chance or the simulation module."
    cap(min(moves.most, moves.target), 1000, "The smaller of the target and largest face", remedy)
    length = digits(moves.denominator)
    cap(length, 1000, "The number of digits in the chances of one roll", remedy)
    cap(length * moves.endings, 50_000, "The final totals × the digits in a roll's chances", remedy)
    if exact:
        remedy = "Leave out exact=True, or for a tiny chance use recursion.log10_win_chance."
        length = moves.exact_digits
        cap(length, 200_000, "The number of digits in an exact answer", remedy)
        cap(length * moves.endings, 2_000_000, "The final totals × their exact digits", remedy)
