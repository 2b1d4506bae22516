"""The length of a race, held as the chance ``ends[k]`` of ending at move k.

To follow a race with many rolls of 0, the engine counts only the others, called moves. They are a
``share`` of all rolls, so the number of moves in n rolls is binomial.
"""

from fractions import Fraction

import numpy as np

from . import _tables
from ._checks import whole
from ._engine import chain, limits
from ._engine.moves import Floats, flush


class Rolls:
    """How many rolls a race lasts, as returned by ``markov.rolls``. Its chances are floats.

    If the die can show 0, the race may go on for any number of rolls. No tail is cut off or
    folded into a last bin.

    >>> from dicebook import Die, Race, markov
    >>> wait = markov.rolls(Race(Die({0: 999_999, 1: 1}), target=1))
    >>> wait.mean, round(wait.at_least(1_000_000), 4)
    (1000000.0, 0.3679)
    """

    def __init__(self, ends: Floats, share: Fraction = Fraction(1)) -> None:
        self._ends, self._share = np.append(ends, 0), share
        self._over, self._running = chain.tails(self._ends)  # P(moves <= k) and P(moves > k)

    @property
    def mean(self) -> float:
        """The average number of rolls, or ``inf`` if the race never ends."""
        return chain.in_rolls(float(self._running.sum()), self._share)  # the sum of P(moves > k)

    def p(self, n: int) -> float:
        """Return the chance of lasting exactly n rolls."""
        if whole(n, "n") <= 0:
            return float(self._ends[0]) if n == 0 else 0.0
        # After k moves in the first n - 1 rolls, roll n must be a move, and end the race.
        return flush(float(self._share) * self._after(int(n) - 1, self._ends[1:]))

    def at_most(self, n: int) -> float:
        """Return the chance of being over within n rolls."""
        return self._after(int(n), self._over) if whole(n, "n") >= 0 else 0.0

    def at_least(self, n: int) -> float:
        """Return the chance of lasting n rolls or more."""
        return self._after(int(n) - 1, self._running) if whole(n, "n") > 0 else 1.0

    def _after(self, n: int, chances: Floats) -> float:
        """Total probability: add up chances[k] times P(exactly k of n rolls are moves)."""
        return flush(chain.average(chances, whole(n, "n", most=limits.MAX_LENGTH), self._share))

    def __repr__(self) -> str:
        return f"<Rolls: mean {self.mean:.6g}>" if self._share else "<Rolls: never ends>"

    _repr_html_ = _tables.rolls_table
