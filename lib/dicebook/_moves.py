"""A race without its wasted rolls, which is the form that every method works on.

A roll of 0 leaves a race just as it was, so only the other rolls matter. Call them *moves*. A move
either kills or advances the total, so a race to T is over within T moves. The chances of a move
are those of a roll, divided by 1 - p(0): the dragon's twentieths become nineteenths.
"""

import math
import sys
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ._checks import cap, expect
from .race import Race

Floats = NDArray[np.float64]


class Moves:
    """A move advances by ``face`` with chance ``weights[face] / denominator``, or else kills.

    >>> from dicebook import dragon
    >>> moves = Moves(dragon(hp=10, sides=6))
    >>> moves.weights, moves.denominator, moves.share
    ({2: 1, 3: 1, 4: 1, 5: 1}, 5, Fraction(5, 6))

    If the faces have a common factor, they and the target are counted in that ``unit``. A face
    beyond the target is lowered to it, unless the ``overshoot`` matters.
    """

    def __init__(self, race: Race, *, overshoot: bool = False) -> None:
        expect(race, Race, "Expected a Race, such as Race(d(6), target=13)")
        faces, survival = race.die.weights, 1 - race.death
        self.unit = math.gcd(*faces) or 1
        self.target = max(-(-race.target // self.unit), 0)  # divided, and rounded up

        # Of so many equally likely rolls, each face has its weight times ``lives``. For the dragon
        # there are 380, each face has 19, and 361 are moves. Dividing by 19 leaves 1 out of 19.
        rolls = sum(faces.values()) * survival.denominator
        lives = survival.numerator if self.target else 0  # a race already won has no moves
        moving = rolls - faces.get(0, 0) * lives
        self.share = Fraction(moving, rolls)  # the chance that a roll is a move
        common = math.gcd(moving, lives)
        self.denominator = moving // common or 1
        self.weights: dict[int, int] = {}  # in ascending order
        for x, weight in faces.items():
            if x and lives:  # Against 3 hit points, faces 3 to 19 become one face of weight 17.
                face = x // self.unit if overshoot or x < race.target else self.target
                self.weights[face] = self.weights.get(face, 0) + weight * (lives // common)

        if not self.weights:  # with no way to advance, any target is as hopeless as 1
            self.target = min(self.target, 1)
        self.least, self.most = min(self.weights, default=1), max(self.weights, default=1)
        self.alive = sum(self.weights.values())  # the weight of surviving a move
        self.death = (self.denominator - self.alive) / self.denominator  # its chance of killing

    @property
    def foregone(self) -> int | None:
        """The win chance if it is plainly 0 or 1, and otherwise None."""
        if self.target == 0 or self.alive == self.denominator:
            return 1
        return None if self.alive else 0

    @property
    def endings(self) -> int:
        """The most final totals that the race can have."""
        return min(self.most, len(self.weights) * self.target)

    @property
    def exact_digits(self) -> int:
        """The most digits in an exact chance, whose denominator gains a factor at each move."""
        return math.ceil((self.target // self.least + 1) * math.log10(self.denominator))

    def in_rolls(self, moves: float) -> float:
        """Turn a mean number of moves into rolls. Whichever it is, a move takes 1 / share rolls."""
        return moves / float(self.share) if float(self.share) else math.inf

    def follow(self, remedy: str, *, deadly: bool = True) -> Iterator[tuple[float, float]]:
        """Yield for moves 1, 2, ... the chances of winning on that move, and of going on after it.

        This is Chapter 5's ``where = where @ Q``, without the loops. Each row of Q is the one
        above, shifted along, so the product is a convolution. Unless the race is ``deadly``, death
        is left out.
        """
        cap(self.target, 100_000, "The target of a race that is followed roll by roll", remedy)
        cap(self.target**2 * self.most, 3 * 10**11, "The target² × the largest face", remedy)
        total = self.denominator if deadly else self.alive
        chances = np.array([self.weights.get(face, 0) / total for face in range(self.most + 1)])
        where, left = np.ones(1), self.target  # where[i] is the chance of having left - i to go
        while True:
            after = np.convolve(where, chances)
            where, won = after[:left], after[left:]
            yield float(won.sum()), float(where.sum())
            # Keep only the stretch of totals whose chances a float can still hold.
            occupied = (where > 1e-320).nonzero()[0]
            if len(occupied) == 0:
                return
            where, left = where[occupied[0] : occupied[-1] + 1], left - int(occupied[0])


def log(top: int, bottom: int) -> float:
    """Return log(top / bottom) for a chance above 0, keeping its digits near both 0 and 1."""
    if 2 * top > bottom:
        return math.log1p((top - bottom) / bottom)
    return math.log(top / bottom) if flush(top / bottom) else math.log(top) - math.log(bottom)


def flush(chance: float) -> float:
    """Tidy a rounded chance: at most 1, and 0 where a float is too small to have all its digits."""
    return min(chance, 1.0) if chance >= sys.float_info.min else 0.0
