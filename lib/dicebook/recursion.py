"""The recursion: after one roll, a race is the same race with a nearer target (Chapter 4).

Let p(w) be the chance that a roll deals w and leaves you alive, and W(T) the chance of winning
with T still to go. Then W(T) = 1 for T <= 0, and otherwise, splitting by the first roll,

    W(T) = (sum over w > 0 of p(w) W(T - w)) / (1 - p(0)).

This module's own code answers a *small* race: up to 100 hit points, and a die that mostly deals
damage. Any other, like the book's dragon, goes to ``_engine``, which you need not read. It gives
the same answers in far fewer steps, and deals with odd cases such as a die that always shows 0.
"""

import math
from collections import defaultdict
from fractions import Fraction

from ._display import displayable  # the same Fraction, but printable however long it is
from ._engine import doubling
from ._engine.moves import is_small
from .race import Race

__all__ = ["final_total", "log10_win_chance", "win_chance"]


def _win_chances(race: Race) -> list[Fraction]:
    """Return W(0), W(1), ..., W(target), working upward from the weakest dragon."""
    p = race._chances()  # p[w] is p(w)
    idle = p.pop(0, Fraction(0))  # take out p(0), if there is a face that deals nothing
    chance = [Fraction(1)]  # chance[t] is W(t); W(0) = 1
    for left in range(1, race.target + 1):  # the target is the dragon's hit points
        chance.append(sum(p[w] * chance[max(left - w, 0)] for w in p) / (1 - idle))
    return chance


def win_chance(race: Race, *, exact: bool = False) -> float | Fraction:
    """Return the chance of reaching the target alive: a float, or a Fraction if ``exact``.

    >>> from dicebook import dragon, recursion
    >>> recursion.win_chance(dragon(hp=3), exact=True)
    Fraction(341, 361)
    >>> round(recursion.win_chance(dragon()), 12)
    0.269880432506
    """
    small = is_small(race, "recursion")
    W = _win_chances(race)[race.target] if small else doubling.win_chance(race, exact)
    return displayable(W) if exact else float(W)


def _final_totals(race: Race) -> dict[int, Fraction]:
    """Run the same step forward, as Chapter 3 does, counting the damage dealt so far."""
    p = race._chances()
    idle = p.pop(0, Fraction(0))
    u = defaultdict(Fraction, {0: Fraction(1)})  # the chance of ever standing on a total; 0 if new
    for total in range(race.target):
        for w in p:
            u[total + w] += u[total] * p[w] / (1 - idle)  # dividing rerolls the wasted faces
    return {total: u[total] for total in sorted(u) if total >= race.target and u[total] > 0}


def final_total(race: Race, *, exact: bool = False) -> dict[int, float | Fraction]:
    """Return the chance of winning with each final total. They add up to the win chance.

    A total whose chance is 0, or too small for a float, is left out.

    >>> from dicebook import Race, d, recursion
    >>> recursion.final_total(Race(d(2), target=2), exact=True)  # faces 1 and 2, with no death
    {2: Fraction(3, 4), 3: Fraction(1, 4)}
    """
    ends = _final_totals(race) if is_small(race, "recursion") else doubling.final_total(race, exact)
    return {t: displayable(chance) if exact else float(chance) for t, chance in ends.items()}


def log10_win_chance(race: Race) -> float:
    """Return the base-10 logarithm of the win chance, even one far too small for a float.

    It is ``-inf`` if the race cannot be won.

    >>> from dicebook import dragon, recursion
    >>> round(recursion.log10_win_chance(dragon(hp=10**6)), 8)
    -2221.74128956
    """
    # This is for giant dragons, so it is always left to the engine.
    return doubling.natural_log_win_chance(race) / math.log(10)
