"""The race as a geometric mixture: death is a separate coin (Chapter 6).

If the coin kills with chance ``death``, the number N of safe rolls before it does is geometric:
P(N = n) = death (1 - death)^n. It is independent of the sum S_n of n rolls of the truncated die.
The race is won if S_N reaches the target T, so the win chance is the sum of P(N = n) P(S_n >= T).

Unlike the chapter, this module leaves rolls of 0 out of both the coin and the die. That gives the
same answer, in at most T terms however rare death or damage may be. It also drops each total once
it reaches the target, and adds all the remaining terms at once when they can no longer differ much.
"""

import math

from ._checks import between_0_and_1
from ._moves import Moves, flush, log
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
    tolerance = between_0_and_1(tolerance, "tolerance")
    moves = Moves(race)  # the race without its rolls of 0
    if moves.foregone is not None:
        return float(moves.foregone)
    # exp(-hazard n) is (1 - death)^n, even if death is tiny.
    hazard = -log(moves.alive, moves.denominator)
    sums = moves.follow("Use recursion.win_chance or normal.win_chance.", deadly=False)
    enough = total = estimate = 0.0
    for n, (just_reached, short) in enumerate(sums, start=1):
        enough += just_reached  # P(S_n >= T)
        allowance = moves.death * math.exp(-hazard * n)  # P(N = n)
        total += allowance * enough
        # In every later term, P(S >= T) lies between ``enough`` and ``enough + short``.
        later = math.exp(-hazard * (n + 1))  # P(N > n)
        estimate = total + later * enough
        if later * short <= tolerance * estimate:
            break
    return flush(estimate)
