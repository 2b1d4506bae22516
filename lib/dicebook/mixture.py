"""The race as a geometric mixture: death is a separate coin.

The number N of rolls before the coin kills is geometric, P(N = n) = p (1 - p)^n, and it is
independent of the sum S(n) of n rolls of the truncated die. The race is won if S(N) reaches the
target T, so the win chance is the sum over n of P(S(n) >= T) P(N = n).

Rolls of 0 are left out of both the coin and the die. That gives the same answer, in at most T
terms however rare death or damage may be.
"""

import math

from ._checks import proper
from ._moves import USE_RECURSION, Moves, flush
from .race import Race

__all__ = ["win_chance"]


def win_chance(race: Race, *, tolerance: float = 1e-12) -> float:
    """Return the win chance, stopping the sum once its relative error is below ``tolerance``.

    >>> from dicebook import dragon, mixture
    >>> round(mixture.win_chance(dragon()), 10)
    0.2698804325
    >>> f"{mixture.win_chance(dragon(hp=5000)):.4e}"
    '7.5503e-12'
    """
    tolerance = proper(tolerance, "tolerance")
    moves = Moves.of(race).clipped()
    if moves.foregone is not None:
        return float(moves.foregone)
    hazard = moves.hazard
    death, reached, total, estimate = -math.expm1(-hazard), 0.0, 0.0, 0.0
    walk = moves.walk(moves.chances, USE_RECURSION, hazard=hazard)
    for n, (just_reached, short) in enumerate(walk, 1):
        reached += just_reached
        total += reached * death * math.exp(-hazard * n)
        # In every later term P(S >= T) lies between ``reached`` and ``reached + short``.
        later = math.exp(-hazard * (n + 1))
        estimate = total + reached * later
        if short * later <= tolerance * estimate:
            break
    return flush(min(estimate, 1.0))
