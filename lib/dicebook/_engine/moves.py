"""A race reduced to its moves, the form that the derivations share.

A roll of 0 changes nothing, so only the other rolls matter: call them *moves*. A move either
kills or advances the total. If the faces have a common factor, the total is counted in that
unit. Each move advances by at least 1, so a race to T ends within T moves.
"""

import math
import sys
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ..race import Race, _checked
from . import limits, sums

Floats = NDArray[np.float64]

NEGLIGIBLE = 1e-305  # just above the range where floats lose digits and arithmetic turns slow


class Moves:
    """A move advances by ``face`` with chance ``weights[face] / total``, and otherwise kills.

    Unless the ``overshoot`` matters, every face is lowered to the target at most. A race that is
    won at once, or never, has no ``weights``. It lasts exactly ``target`` moves, which is 0 or 1.
    """

    def __init__(self, race: Race, *, overshoot: bool = False) -> None:
        faces, (dies, rolls) = _checked(race).die.weights, race.death.as_integer_ratio()
        ways, lives = sum(faces.values()), rolls - dies if race.target > 0 else 0
        limits.race(len(faces), ways.bit_length(), rolls.bit_length())
        self.unit = unit = math.gcd(*faces) or 1
        target, total = max(-(-race.target // unit), 0), ways * rolls - faces.get(0, 0) * lives
        self.share = Fraction(total, ways * rolls)  # of rolls that are moves
        common = math.gcd(total, lives) or 1
        self.total, scale = total // common or 1, lives // common
        self.weights: dict[int, int] = {}  # in ascending order
        for x, weight in faces.items():
            if x and lives:
                face = x // unit if overshoot or x < race.target else target
                self.weights[face] = self.weights.get(face, 0) + weight * scale
        self.target = target if self.weights else min(target, 1)
        self.edges = sums.difference(self.weights)  # how each face's weight differs from the last
        self.least, self.most = min(self.weights, default=1), max(self.weights, default=1)
        self.endings = min(self.most, len(self.weights) * target)  # a bound on the final totals
        self.alive = sum(self.weights.values())
        self.hazard = -log(self.alive, self.total)  # P(surviving k moves) = exp(-hazard k)
        # The win chance, if it is plainly 0 or 1.
        self.foregone = 1 if target == 0 or self.alive == self.total else None if self.alive else 0


def is_small(race: Race, method: str) -> bool:
    """Say whether a method's plain routine will be quick, and in no danger of underflow."""
    die = _checked(race).die
    return (
        0 < race.target <= limits.SMALL[method]
        and len(die.outcomes) <= 100
        and die.outcomes[-1] <= 10**6
        and sum(die.weights.values()) * race.death.denominator < 2**32
        and (1 - race.death) * die.at_least(1) >= 0.5
    )


def log(top: int, bottom: int) -> float:
    """Return log(top / bottom) for a chance, keeping its digits near both 0 and 1."""
    if 2 * top > bottom:
        return math.log1p((top - bottom) / bottom)
    if top / bottom > NEGLIGIBLE:
        return math.log(top / bottom)
    return math.log(top) - math.log(bottom) if top else -math.inf


def flush(chance: float) -> float:
    """Round down to 0 below the smallest float that still has all its digits."""
    return chance if chance >= sys.float_info.min else 0.0
