"""The normal approximation to the geometric mixture.

The win chance is the sum over n of P(S(n) >= T) P(N = n), where N is the number of rolls before
death and S(n) the sum of n rolls of the truncated die. If that die has mean m and standard
deviation s, then P(S(n) >= T) is close to Phi(z), with z = (n m - T + 1/2) / (s sqrt(n)). The
half is the continuity correction, so a factor common to the faces is divided out first.

The approximation is good when a win takes many rolls and the die is not very skewed.
"""

import math

from ._checks import afford, proper
from ._moves import LAST_EXPONENT, Moves, flush, log
from .race import Race

__all__ = ["win_chance"]


def win_chance(race: Race, *, tolerance: float = 1e-12) -> float:
    """Return the approximate win chance.

    ``tolerance`` bounds the relative error made by cutting the sum short. It says nothing about
    the error of the bell curve itself, which is usually far larger.

    >>> from dicebook import dragon, normal
    >>> round(normal.win_chance(dragon()), 8)
    0.26987968
    """
    tolerance = proper(tolerance, "tolerance")
    moves = Moves.of(race)
    if moves.foregone is not None:
        return float(moves.foregone)
    hazard, death = -log(*(1 - race.death).as_integer_ratio()), float(race.death)
    if len(race.die.outcomes) == 1:
        return flush(math.exp(-hazard * moves.target))
    # Whole numbers spare reducing the mean and variance, which is slow if the weights are long.
    weights, total = race.die._weights.items(), race.die._total
    ones, squares = (sum((x // moves.unit) ** k * weight for x, weight in weights) for k in (1, 2))
    mean, goal = ones / total, moves.target - 0.5
    spread = math.sqrt((squares * total - ones**2) / total**2)
    if mean < 1e-100 or spread < 1e-100:
        raise ValueError("This die is too lopsided for a bell curve. Use recursion.win_chance.")

    def rolls_at(z: float) -> float:
        """Solve for n, a quadratic in its square root, in the form that does not cancel."""
        root = math.sqrt((z * spread) ** 2 + 4 * mean * goal) + abs(z) * spread
        return (root / (2 * mean) if z > 0 else 2 * goal / root) ** 2

    # A normal tail beyond z is below exp(-z^2 / 2) / 2. Terms before ``first`` are dropped: they
    # are negligible beside the even chance that anyone has who survives goal / mean rolls.
    digits = math.log(4) - math.log(tolerance)
    dropped = min(digits + hazard * (goal / mean + 1), LAST_EXPONENT)
    first = max(math.floor(rolls_at(-math.sqrt(2 * dropped))), 1)
    # From ``last`` on, Phi is taken as 1 and the geometric terms are added in one go.
    last = math.ceil(min(rolls_at(math.sqrt(2 * digits)), LAST_EXPONENT / (hazard or 1e-300)))
    last = max(last, first)
    remedy = "Use recursion.win_chance or, if faces exceed 10,000, simulation.win_chance."
    afford(f"A sum of {last - first:.3g} terms", remedy, work=600 * (last - first))
    terms = (
        math.erfc((goal - n * mean) / (spread * math.sqrt(2 * n))) / 2 * math.exp(-hazard * n)
        for n in range(first, last)
    )
    chance = death * math.fsum(terms) + math.exp(-hazard * last)
    return flush(min(chance, 1.0))
