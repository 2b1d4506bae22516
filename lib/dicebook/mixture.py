"""The race as a geometric mixture: death is a separate coin (Chapter 6).

If the coin kills with chance ``death``, the number N of safe rolls before it does is geometric:
P(N = n) = death (1 - death)^n. It is independent of the sum S_n of n rolls of the truncated die.
The race is won if S_N reaches the target T, so the win chance is the sum of P(N = n) P(S_n >= T).

Rolls of 0 are left out of both the coin and the die. That gives the same answer, in at most T
terms however rare death or damage may be.
"""

import math

from ._checks import between_0_and_1
from ._engine.chain import Chain
from ._engine.limits import USE_RECURSION
from ._engine.moves import Moves, flush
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
    hazard = moves.hazard  # exp(-hazard n) is (1 - death)^n, even when death is tiny
    death, enough, total, estimate = -math.expm1(-hazard), 0.0, 0.0, 0.0
    for n, (just_reached, short) in enumerate(Chain(moves, tilt=False).walk(USE_RECURSION), 1):
        enough += just_reached  # P(S_n >= T)
        allowance = death * math.exp(-hazard * n)  # P(N = n)
        total += allowance * enough
        # In every later term, P(S >= T) lies between ``enough`` and ``enough + short``.
        later = math.exp(-hazard * (n + 1))  # P(N > n)
        estimate = total + later * enough
        if later * short <= tolerance * estimate:
            break
    return flush(min(estimate, 1.0))
