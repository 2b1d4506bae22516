"""The normal approximation to the geometric mixture (Chapter 7).

The win chance is the sum over n of P(S_n >= T) P(N = n), where N is the number of rolls before
death and S_n the sum of n rolls of the truncated die. If that die has mean mu and standard
deviation sigma, P(S_n >= T) is close to the bell's area beyond (T - 1/2 - n mu) / (sigma sqrt(n)).
The half is the continuity correction, so a factor common to the faces is divided out first.

The chapter adds up the terms between two limits. Here the limits are solved for from the tolerance,
and the terms beyond the upper one, where the rolls are surely enough, are added in one go.

The approximation is good when a win takes many rolls and the die is not very skewed.
"""

from math import ceil, erfc, exp, floor, fsum, log, sqrt

from . import _moves
from ._checks import between_0_and_1, cap
from .race import Race

__all__ = ["win_chance"]

_LAST_EXPONENT = 746  # exp(-746) is 0 as a float


def win_chance(race: Race, *, tolerance: float = 1e-12) -> float:
    """Return the approximate win chance.

    ``tolerance`` bounds the relative error made by cutting the sum short. It says nothing about
    the error of the bell curve itself, which is usually far larger.

    >>> from dicebook import dragon, normal
    >>> round(normal.win_chance(dragon()), 8)
    0.26987968
    """
    tolerance = between_0_and_1(tolerance, "tolerance")
    moves = _moves.Moves(race)
    if moves.foregone is not None:
        return float(moves.foregone)
    race = Race(race.die // moves.unit, moves.target, race.death)
    # exp(-hazard n) is (1 - death)^n, in a form that keeps its digits when death is tiny.
    hazard = -_moves.log(*(1 - race.death).as_integer_ratio())
    if len(race.die.outcomes) == 1:
        return _moves.flush(exp(-hazard * race.target))
    goal, mu, sigma = race.target - 0.5, float(race.die.mean), sqrt(race.die.variance)
    if min(mu, sigma) < 1e-100:
        raise ValueError("This die is too lopsided for a bell curve. Use recursion.win_chance.")

    def enough(n: int) -> float:
        return erfc((goal - n * mu) / (sigma * sqrt(n)) / sqrt(2)) / 2

    def rolls_at(z: float) -> float:
        """Solve n mu - goal = z sigma sqrt(n), a quadratic, in the form that does not cancel."""
        root = sqrt((z * sigma) ** 2 + 4 * mu * goal) + abs(z) * sigma
        return (root / (2 * mu) if z > 0 else 2 * goal / root) ** 2

    # A normal tail beyond z is below exp(-z^2 / 2) / 2. Terms before ``first`` are dropped: they
    # are negligible beside the even chance that anyone has who survives goal / mu rolls.
    digits = log(4) - log(tolerance)
    dropped = min(digits + hazard * (goal / mu + 1), _LAST_EXPONENT)
    first = max(floor(rolls_at(-sqrt(2 * dropped))), 1)
    # From ``last`` on, the rolls are surely enough, and the geometric terms are added in one go.
    last = min(rolls_at(sqrt(2 * digits)), _LAST_EXPONENT / (hazard or 1e-300))
    last = max(ceil(last), first)
    remedy = "Use recursion.win_chance or, if faces exceed 1,000, simulation.win_chance."
    cap(last - first, 10_000_000, "The number of terms in the sum", remedy)
    chance = float(race.death) * fsum(exp(-hazard * n) * enough(n) for n in range(first, last))
    return _moves.flush(chance + exp(-hazard * last))
