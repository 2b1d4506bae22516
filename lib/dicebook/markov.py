"""The race as a Markov chain, which also tells how long it lasts (Chapter 5).

The transient states are the totals short of the target. Q holds the chances of passing between
them, and b the chances of winning on the next roll. The fundamental matrix V = (I - Q)^-1 counts
the mean number of rolls made from each state. So the win chances are w = V b, and the mean
numbers of rolls are m = V 1.

A large race is handed to the engine, which solves the same equations without storing Q.
"""

import math
from fractions import Fraction
from typing import Literal

import numpy as np

from . import _tables
from ._checks import whole
from ._display import brief
from ._engine import chain
from ._engine.moves import Floats, flush, is_small
from .race import Race, _checked, _reduced

__all__ = ["Rolls", "expected_rolls", "rolls", "win_chance"]

_Ending = Literal["win", "death"] | None


def _transitions(race: Race) -> tuple[Floats, Floats]:
    Q, b = np.zeros((race.target, race.target)), np.zeros(race.target)
    for damage, chance in race._p().items():  # the rest of the chance leads to Dead
        for total in range(race.target):
            if total + damage < race.target:
                Q[total, total + damage] += float(chance)
            else:
                b[total] += float(chance)
    return Q, b


def win_chance(race: Race) -> float:
    """Return the chance that the chain is absorbed in the state Won.

    >>> from dicebook import dragon, markov
    >>> round(markov.win_chance(dragon()), 12)
    0.269880432506
    """
    race = _reduced(race)  # if every face is even, say, the odd totals need no states
    if race.death == 0 or not is_small(race, "markov"):
        return chain.win_chance(race)
    Q, b = _transitions(race)
    w = np.linalg.solve(np.eye(race.target) - Q, b)
    return float(w[0])


def expected_rolls(race: Race, *, given: _Ending = None) -> float:
    """Return the mean number of rolls: overall, or ``given`` a "win" or a "death".

    Every roll counts, including a 0 and the roll that kills. A race that never ends gives ``inf``.

    >>> from dicebook import dragon, markov
    >>> [round(markov.expected_rolls(dragon(), given=end), 4) for end in (None, "win", "death")]
    [14.6024, 25.3347, 10.6353]
    """
    _check_possible(race, given)
    if not is_small(race, "markov"):
        return _in_rolls(chain.expected_moves(race, given), race._share())
    Q, b = _transitions(race)
    V = np.linalg.inv(np.eye(race.target) - Q)
    w, m = V @ b, V @ np.ones(race.target)
    if given is None:
        return float(m[0])
    # P(death) = p* m is the same as 1 - w, but keeps its digits when death is rare.
    ending = w if given == "win" else float(race.death) * m
    return float(V[0] @ ending / ending[0])


def rolls(race: Race, *, given: _Ending = None) -> "Rolls":
    """Return the distribution of the number of rolls: overall, or ``given`` a "win" or a "death".

    >>> from dicebook import Race, d, markov
    >>> length = markov.rolls(Race(d(4), target=3))
    >>> [round(length.p(n), 12) for n in (1, 2, 3, 4)]
    [0.5, 0.4375, 0.0625, 0.0]
    """
    _check_possible(race, given)
    ends = _watch(race, given) if is_small(race, "markov") else chain.ends(race, given)
    return Rolls(ends / ends.sum(), race._share())


def _watch(race: Race, given: _Ending) -> Floats:
    """Follow the crowd, and return the chance of this ending at move 0, 1, 2, ...

    A *move* is any roll but a harmless 0. With the loops taken out of Q, every step brings the
    end nearer, so the crowd is soon gone altogether. ``Rolls`` puts the zeros back.
    """
    (Q, b), share = _transitions(race), float(race._share())
    np.fill_diagonal(Q, 0)
    Q, b, death = Q / share, b / share, float(race.death) / share
    where = np.zeros(race.target)
    where[0] = 1  # everyone starts with no damage dealt
    wins, deaths = [0.0], [0.0]
    while where.sum() > 0:
        wins.append(float(where @ b))
        deaths.append(where.sum() * death)
        where = where @ Q
    return np.array({"win": wins, "death": deaths, None: np.add(wins, deaths)}[given])


class Rolls:
    """How many rolls a race lasts, as returned by ``rolls``. Its chances are floats.

    A die that can show 0 may go on for any number of rolls. No tail is cut off or folded into
    a last bin: each chance is worked out when it is asked for.

    >>> from dicebook import Die, Race, markov
    >>> wait = markov.rolls(Race(Die({0: 999_999, 1: 1}), target=1))
    >>> wait.mean, round(wait.at_least(1_000_000), 4)
    (1000000.0, 0.3679)
    """

    def __init__(self, ends: Floats, share: Fraction) -> None:
        # The race ends at move k with chance ends[k], and ``share`` of all rolls are moves.
        self._ends, self._share = np.append(ends, 0), share
        self._over, self._running = chain.tails(self._ends)  # over by move k, or still running

    @property
    def mean(self) -> float:
        """The average number of rolls, or ``inf`` if the race never ends."""
        return _in_rolls(float(self._running.sum()), self._share)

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
        return flush(chain.average(chances, whole(n, "n", most=10**30), self._share))

    __repr__, _repr_html_ = _tables.rolls_text, _tables.rolls_table


def _in_rolls(moves: float, share: Fraction) -> float:
    """Turn a mean number of moves into rolls. The mean wait for each move is 1 / share."""
    return moves / float(share) if float(share) else math.inf if moves else 0.0


def _check_possible(race: Race, given: _Ending) -> None:
    started = _checked(race).target > 0
    if given not in (None, "win", "death"):
        raise ValueError(f'given must be "win", "death" or None, not {brief(given)}')
    if given == "win" and started and (race.death == 1 or race.die.outcomes == (0,)):
        raise ValueError("This race can never be won, so there is no length given a win")
    if given == "death" and not (started and race.death > 0):
        raise ValueError("This race can never end in death, so there is no length given death")
