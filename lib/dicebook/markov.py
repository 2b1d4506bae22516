"""The race as a Markov chain, which also tells how long it lasts (Chapter 5).

A race is a fight like the dragon's, and its target is the hit points. The transient states are the
totals short of the target. Q holds the chances of passing between them, and b those of winning on
the next roll. The fundamental matrix V = (I - Q)^-1 counts the mean number of rolls made from each
state. So the win chances are W = V b, and the mean lengths are V 1.

The chapter stores Q and inverts a matrix, which takes target³ steps. This module does neither.

- A total never falls, so each equation of (I - Q) x = c mentions only later states. They are
  solved one at a time, from the last state back to the first, and that gives x = V c.
- Rolls of 0, the chain's loops, are left out. The other rolls are called *moves*, and a length is
  found in moves and then turned into rolls. So a die that nearly always shows 0 takes no longer.
  Below, Q, b and V are for moves: this V is the chapter's times the chance that a roll is a move.
"""

from typing import Literal

import numpy as np

from ._checks import cap
from ._display import brief
from ._moves import Floats, Moves, flush
from ._rolls import Rolls
from .race import Race

__all__ = ["Rolls", "expected_rolls", "rolls", "win_chance"]

_Ending = Literal["win", "death"] | None
_USE_RECURSION = "Use recursion.win_chance or, if faces exceed 1,000, normal.win_chance."
_MEAN_BY_HAND = (
    "The mean is (1 - recursion.win_chance(race)) / race.death or, without death, close to "
    "race.target / race.die.mean. Given a win, scale up a nearer target's mean. Given death, it is "
    "close to 1 / race.death if a win is unlikely, or to half the deathless mean if it is likely."
)


def _times_V(c: Floats, moves: Moves) -> Floats:
    """Return x = V c, by solving x = c + Q x from the last state back to the first."""
    faces = np.array(list(moves.weights), dtype=int)
    chances = np.array([weight / moves.denominator for weight in moves.weights.values()])
    # Q has no column for a total that wins, so x is padded with a 0 for each of those.
    x = np.zeros(moves.target + moves.most)
    for total in reversed(range(moves.target)):
        x[total] = c[total] + (chances * x[total + faces]).sum()
    return x[: moves.target]


def _win_chances(moves: Moves) -> Floats:
    """Return W = V b, the chance of winning from each state."""
    b, enough = np.zeros(moves.target), 0
    for needed in range(moves.most, 0, -1):
        enough += moves.weights.get(needed, 0)  # the weight of the faces that deal at least this
        b[moves.target - needed] = enough / moves.denominator
    return _times_V(b, moves)


def win_chance(race: Race) -> float:
    """Return the chance that the chain is absorbed in the state Won.

    >>> from dicebook import dragon, markov
    >>> round(markov.win_chance(dragon()), 12)
    0.269880432506
    """
    moves = Moves(race)  # the same race, with the rolls of 0 left out
    if moves.foregone is not None:
        return float(moves.foregone)
    _check_size(moves, _USE_RECURSION)
    return flush(float(_win_chances(moves)[0]))


def expected_rolls(race: Race, *, given: _Ending = None) -> float:
    """Return the mean number of rolls: overall, or ``given`` a "win" or a "death".

    Every roll counts, including a 0 and the roll that kills. A race that never ends gives ``inf``.

    >>> from dicebook import dragon, markov
    >>> [round(markov.expected_rolls(dragon(), given=end), 4) for end in (None, "win", "death")]
    [14.6024, 25.3347, 10.6353]
    """
    moves = Moves(race)
    _check_possible(moves, given)
    if moves.target == 0:
        return 0.0
    _check_size(moves, _MEAN_BY_HAND)
    if given == "win":
        W = _win_chances(moves)
        _check_not_too_rare(W[0])
        return moves.in_rolls(float(_times_V(W, moves)[0] / W[0]))
    length = _times_V(np.ones(moves.target), moves)
    if given == "death":
        # The same formula, with 1 - W for W. From every state, 1 - W is the length times the risk
        # of each roll (Exercise 5.7). The risk cancels, so no digits are lost when death is rare.
        return moves.in_rolls(float(_times_V(length, moves)[0] / length[0]))
    return moves.in_rolls(float(length[0]))


def rolls(race: Race, *, given: _Ending = None) -> Rolls:
    """Return the distribution of the number of rolls: overall, or ``given`` a "win" or a "death".

    >>> from dicebook import Race, d, markov
    >>> length = markov.rolls(Race(d(4), target=3))
    >>> [round(length.p(n), 12) for n in (1, 2, 3, 4)]
    [0.5, 0.4375, 0.0625, 0.0]
    """
    moves = Moves(race)
    _check_possible(moves, given)
    if moves.target == 0:
        return Rolls(np.ones(1), moves)
    remedy = f"Use markov.expected_rolls for the mean. If that is refused: {_MEAN_BY_HAND}"
    won, going = np.array(list(moves.follow(remedy))).T  # at moves 1, 2, ...
    at_risk = np.append(1, going[:-1])  # the chance of making each of those moves
    if given == "win":
        _check_not_too_rare(won.sum())
        ends = won
    elif given == "death":
        ends = at_risk  # times the risk, which is the same at every move
    else:
        ends = won + at_risk * moves.death
    return Rolls(np.append(0, ends / ends.sum()), moves)  # rescaled to add up to 1


def _check_size(moves: Moves, remedy: str) -> None:
    cap(moves.target, 200_000, "The number of states in a chain", remedy)
    cap(moves.target * len(moves.weights), 10**9, "The states × the faces", remedy)


def _check_possible(moves: Moves, given: _Ending) -> None:
    if given not in (None, "win", "death"):
        raise ValueError(f'given must be "win", "death" or None, not {brief(given)}')
    if given == "win" and moves.foregone == 0:
        raise ValueError("This race can never be won, so there is no length given a win")
    if given == "death" and (moves.foregone == 1 or moves.share == 0):
        raise ValueError("This race can never end in death, so there is no length given death")


def _check_not_too_rare(win: float) -> None:
    if win < 1e-290:
        raise ValueError(
            "A win has a chance below 1e-290, which is too small for floats to give its length. "
            "Find the length of a win for a nearer target, and scale it up."
        )
