"""A race reduced to its moves, the form that the derivations share.

A roll of 0 changes nothing, so only the other rolls matter: call them *moves*. A move either
kills or advances the total. If the faces have a common factor, the total is counted in that
unit. Each move advances by at least 1, so a race to T ends within T moves.
"""

import math
import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..race import Race, _checked
from . import limits, sums

Floats = NDArray[np.float64]

NEGLIGIBLE = 1e-305  # just above the range where floats lose digits and arithmetic turns slow
_PIECE = 4096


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
    ratio = top / bottom
    if ratio > NEGLIGIBLE:
        return math.log(ratio)
    return math.log(top) - math.log(bottom) if top else -math.inf


def flush(chance: float) -> float:
    """Round down to 0 below the smallest float that still has all its digits."""
    return chance if chance >= sys.float_info.min else 0.0


def convolve(a: Floats, b: Floats) -> Floats:
    """Convolve in pieces too short for BLAS to use threads, which crawl on a busy machine."""
    if min(len(a), len(b)) <= _PIECE:
        return np.convolve(a, b)
    result = np.zeros(len(a) + len(b) - 1)
    for start in range(0, len(b), _PIECE):
        piece = np.convolve(a, b[start : start + _PIECE])
        result[start : start + len(piece)] += piece
    return result


class Moves:
    """A move advances by ``face`` with chance ``weights[face] / total``, and otherwise kills.

    Unless the ``overshoot`` matters, every face is lowered to the target at most.
    """

    def __init__(self, race: Race, *, overshoot: bool = False) -> None:
        faces, (dies, rolls) = _checked(race).die.weights, race.death.as_integer_ratio()
        ways, lives = sum(faces.values()), rolls - dies
        limits.race(len(faces), ways.bit_length(), rolls.bit_length())
        self.unit = unit = math.gcd(*faces) or 1
        self.target = target = max(-(-race.target // unit), 0)
        total = ways * rolls - faces.get(0, 0) * lives
        self.share = Fraction(total, ways * rolls)  # of rolls that are moves
        common = math.gcd(total, lives) or 1
        self.total, scale = total // common or 1, lives // common
        self.weights: dict[int, int] = {}
        for x, weight in faces.items():
            if x and lives:
                face = x // unit if overshoot else min(x // unit, target)
                self.weights[face] = self.weights.get(face, 0) + weight * scale
        self.alive = sum(self.weights.values())
        self.least, self.most = min(self.weights, default=1), max(self.weights, default=1)
        self.endings = min(self.most, len(self.weights) * target)  # a bound on the final totals
        self.hazard = -log(self.alive, self.total)  # P(surviving k moves) = exp(-hazard k)
        # The win chance, if it is plainly 0 or 1.
        self.foregone = 1 if target == 0 or self.alive == self.total else None if self.alive else 0

    @cached_property
    def faces(self) -> NDArray[np.int64]:
        return np.array(list(self.weights), dtype=np.int64)  # in ascending order

    @cached_property
    def chances(self) -> Floats:
        return np.array([weight / self.alive for weight in self.weights.values()])  # given no death

    @cached_property
    def edges(self) -> list[tuple[int, int]]:
        """Each face whose weight differs from the one before, and by how much."""
        return list(sums.difference(self.weights).items())

    def tilted(self) -> tuple[float, Floats]:
        """Return the rate t at which the chances a(w) exp(t w) add up to 1, and those chances.

        They make a race without death, in which every path to a total n is exp(t n) times as
        likely as in the real one. Its chances do not underflow, however distant the target.
        """
        alive, hazard, faces, chances = self.alive, self.hazard, self.faces, self.chances
        logs = np.array([log(weight, alive) for weight in self.weights.values()])
        # Newton's method on a convex function, from above: it falls until rounding stops it.
        rate = min(hazard / (chances @ faces), ((hazard - logs) / faces).min())
        while True:
            tilted = np.exp(logs + rate * faces - hazard)
            mass = tilted.sum()
            excess = math.log(mass)
            if rate * faces[-1] < 600:  # this form keeps its digits when death is rare
                excess = math.log1p(chances @ np.expm1(rate * faces)) - hazard
            better = rate - excess * mass / (tilted @ faces)
            if not better < rate:
                return float(better), tilted / mass
            rate = better

    def walk(
        self, chances: Floats, remedy: str, *, rate: float = 0, hazard: float = 0
    ) -> Iterator[tuple[float, float]]:
        """Yield, move by move, the chances of first reaching the target and of being short.

        Nothing dies in this walk. An overshoot of j is counted exp(-rate j) times, and the walk
        stops once it is surely over, or surviving it at ``hazard`` has become impossible.
        """
        faces, least, spread = self.faces, self.least, self.most - self.least
        *_, dense = limits.walk(self, chances, hazard, remedy)
        kernel = np.zeros(spread + 1)
        kernel[faces - least] = chances
        low, totals, short, count = 0, np.ones(1), 1.0, 0
        while hazard * count < limits.LAST_EXPONENT:
            if dense:
                after = convolve(totals, kernel)
            else:
                after = np.zeros(len(totals) + spread)
                for face, chance in zip(faces - least, chances, strict=True):
                    after[face : face + len(totals)] += chance * totals
            after *= short / after.sum()  # or the rounding of the chances would compound
            low, count = low + least, count + 1
            cut = min(max(self.target - low, 0), len(after))
            totals, beyond = after[:cut], after[cut:]
            if len(beyond):
                short = float(totals.sum())
                if rate:
                    overshoots = np.arange(len(beyond), dtype=float) + max(low - self.target, 0)
                    beyond *= np.exp(-rate * overshoots)
            yield float(beyond.sum()), short
            matters = totals > NEGLIGIBLE
            if not matters.any():
                return
            first = int(matters.argmax())
            low, totals = low + first, totals[first : cut - int(matters[::-1].argmax())]
