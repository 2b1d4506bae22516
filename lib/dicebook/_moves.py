"""A race reduced to its moves, the form that the derivations share.

A roll of 0 changes nothing, so only the other rolls matter: call them *moves*. A move either
kills or advances the total. If the faces have a common factor, the total is counted in that
unit. Each move advances by at least 1, so a race to T ends within T moves.
"""

import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ._checks import afford, fraction_cost, product_cost
from ._display import brief
from .race import Race

Floats = NDArray[np.float64]

NEGLIGIBLE = 1e-305  # just above the range where floats lose digits and arithmetic turns slow
LAST_EXPONENT = 746  # exp(-746) is 0 as a float
_PIECE = 4096
# The recursion reaches any target if no face is above 10,000.
USE_RECURSION = "Use recursion.win_chance or, if faces exceed 10,000, normal.win_chance."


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


@dataclass(frozen=True)
class Moves:
    """A move advances by ``face`` with chance ``weights[face] / total``, and otherwise kills."""

    weights: dict[int, int]
    total: int
    target: int
    unit: int
    share: Fraction  # of rolls that are moves

    @classmethod
    def of(cls, race: Race) -> "Moves":
        """Reduce a race. If nothing can ever happen in it, its share of moves is 0."""
        if not isinstance(race, Race):
            raise TypeError(f"Expected a Race, such as Race(d(6), target=13), not {brief(race)}")
        faces, (dies, rolls) = race.die._weights, race.death.as_integer_ratio()
        bits, more = race.die._total.bit_length(), rolls.bit_length()
        afford(
            "A race whose chances have this many digits",
            "Round the chance of death, or the die's weights, to fewer digits.",
            work=len(faces) * product_cost(bits, more) + 2 * fraction_cost(bits + more),
            memory=len(faces) * (bits + more) / 2,
        )
        unit, everything = math.gcd(*faces) or 1, race.die._total * rolls
        total = everything - faces.get(0, 0) * (rolls - dies)
        common = math.gcd(total, rolls - dies) or 1
        scale = (rolls - dies) // common
        weights = {x // unit: weight * scale for x, weight in faces.items() if x and scale}
        target = max(-(-race.target // unit), 0)
        return cls(weights, total // common or 1, target, unit, Fraction(total, everything))

    def clipped(self) -> "Moves":
        """Lower every face to the target at most, which changes nothing but the overshoot."""
        if max(self.weights, default=0) <= self.target:
            return self
        weights = {x: weight for x, weight in self.weights.items() if x < self.target}
        weights[self.target] = self.alive - sum(weights.values())
        return replace(self, weights=weights)

    @cached_property
    def alive(self) -> int:
        """The weight of the moves that do not kill."""
        return sum(self.weights.values())

    @cached_property
    def edges(self) -> dict[int, int] | None:
        """How each weight differs from the one before, if that is a far shorter list.

        A fair die of any size has two edges: up at its first face, and down after its last.
        """
        weights, edges = self.weights, {}
        if max(weights) > 10 * len(weights):
            return None
        before = 0
        for face in range(1, max(weights) + 2):
            if (weight := weights.get(face, 0)) != before:
                edges[face], before = weight - before, weight
                if 2 * len(edges) > len(weights):
                    return None
        return edges

    @property
    def hazard(self) -> float:
        """The h for which k moves are survived with chance exp(-h k)."""
        return -log(self.alive, self.total)

    @property
    def foregone(self) -> int | None:
        """The win chance if it is plainly 0 or 1, and otherwise None."""
        if self.target == 0 or self.alive == self.total:
            return 1
        return None if self.weights else 0

    @cached_property
    def faces(self) -> NDArray[np.int64]:
        """The distances that a move can advance, in ascending order."""
        return np.array(list(self.weights), dtype=np.int64)

    @cached_property
    def chances(self) -> Floats:
        """The chance of each face, given no death."""
        alive = self.alive
        return np.array([weight / alive for weight in self.weights.values()])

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
        faces = self.faces
        least, spread = int(faces[0]), int(faces[-1] - faces[0])
        dense = self._afford_walk(chances, hazard, remedy)
        kernel = np.zeros(spread + 1)
        kernel[faces - least] = chances
        low, totals, short, count = 0, np.ones(1), 1.0, 0
        while hazard * count < LAST_EXPONENT:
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

    def _afford_walk(self, chances: Floats, hazard: float, remedy: str) -> bool:
        """Refuse a walk that is too long. Otherwise say whether dense convolution is cheaper."""
        faces = self.faces.astype(float)
        mean, square, spread = chances @ faces, chances @ faces**2, faces[-1] - faces[0]
        # P(short after k moves) <= exp(-(k mean - target)^2 / (2 k square)): solve for k.
        slack = math.sqrt(2 * LAST_EXPONENT * square)
        count = ((slack + math.sqrt(slack**2 + 4 * mean * self.target)) / (2 * mean)) ** 2
        count = min(count, self.target / faces[0], LAST_EXPONENT / (hazard or 1e-300)) + 1
        # Hoeffding's inequality bounds the range of totals whose chances matter.
        width = min(self.target, spread * min(count, math.sqrt(2 * LAST_EXPONENT * count))) + 1
        dense, sparse = width * (10 + spread / 4), len(faces) * (2000 + width)
        afford(
            f"Following a race to {self.target * self.unit:,} roll by roll",
            remedy,
            work=count * (20_000 + 3 * (width + spread) + min(dense, sparse)),
            memory=40 * (width + spread),
        )
        return bool(dense < sparse)
