"""Answers for Chapters 4 to 8."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from math import ceil, log, log10, sqrt
from statistics import NormalDist

import numpy as np

from .. import binomial, markov, recursion
from ..die import Die, d
from ..race import Race, dragon
from .answer import Answer

_BLOWS = range(2, 20)
_WHELP = Race.from_faces([None, 0, 1, 2], target=3)


def _win(faces: Sequence[int | None], target: int, weights: Sequence[int] | None = None) -> float:
    return float(recursion.win_chance(Race.from_faces(faces, target=target, weights=weights)))


def _needs(die: Die, target: int) -> list[tuple[int, float]]:
    """The distribution of the number of rolls that a fight without death takes."""
    rolls = markov.rolls(Race(die, target=target))
    return [(n, rolls.p(n)) for n in range(1, target)]


def _decay(faces: Sequence[int | None]) -> float:
    """The factor by which one more hit point divides the chance against a large dragon."""
    return _win(faces, 300) / _win(faces, 301)


def _bell_tail(total: Die, edge: float) -> float:
    return 1 - NormalDist(float(total.mean), sqrt(total.variance)).cdf(edge)


def _bell_mixture(edge: float) -> float:
    mean, spread = float(dragon().die.mean), sqrt(dragon().die.variance)
    tails = {n: 1 - NormalDist(n * mean, spread * sqrt(n)).cdf(edge) for n in range(1, 400)}
    return sum(0.05 * 0.95**n * tail for n, tail in tails.items())


def _saved(good: int = 0, bad: int = 0, *, fumble: int = 2, revives: bool = True) -> float:
    if good >= 3 or bad >= 3:
        return float(good >= 3)
    success, failure, one = (
        _saved(good + up, bad + down, fumble=fumble, revives=revives)
        for up, down in [(1, 0), (0, 1), (0, fumble)]
    )
    return (10 * success + 8 * failure + one + (1 if revives else success)) / 20


@cache
def _first_below(chance: float) -> int:
    gap = recursion.log10_win_chance(dragon(hp=1000)) - log10(chance)
    near = 1000 + int(gap / log10(_decay([None, *_BLOWS]))) - 2
    return next(hp for hp in count(near) if recursion.win_chance(dragon(hp=hp)) < chance)


ANSWERS: dict[str, Answer] = {
    "4.1": Answer(
        4,
        lambda: markov.win_chance(dragon(hp=4)),
        {
            "A 20 does not kill you. It leaves the fight as it was.": lambda: _win(
                [None, None, *_BLOWS], 4
            ),
            "You have divided by 20, as if this roll's 20 lost the fight.": lambda: (
                recursion.win_chance(dragon(hp=4)) * 19 / 20
            ),
            "A 2 or a 3 does not lose. The fight goes on.": lambda: 16 / 19,
        },
    ),
    "4.2": Answer(
        4,
        lambda: _win([None, *_BLOWS, 40], 250),
        {
            "The 20 deals 40 here, not 20.": lambda: _win([None, *_BLOWS, 20], 250),
            "That is the old rule, where a 20 deals nothing.": lambda: _win([None, *_BLOWS], 250),
            "A 20 does not kill you.": lambda: _win([None, None, *_BLOWS], 250),
        },
    ),
    "4.3": Answer(
        4,
        lambda: markov.expected_rolls(Race.from_faces([None, 2, 3, 4, 5, 6], target=20)) / 6,
        {
            "That is the chance of reaching 20 safely.": lambda: _win([None, 2, 3, 4, 5, 6], 20),
            "In Pig the top face counts too.": lambda: 1 - _win([None, 2, 3, 4, 5, 0], 20),
            "You stop on exactly 20 as well.": lambda: 1 - _win([None, 2, 3, 4, 5, 6], 21),
        },
    ),
    "4.4": Answer(
        3,
        lambda: _win([5, 2, 0, None], 30, [10, 6, 3, 1]),
        {"An idle day does not end the work.": lambda: _win([5, 2, None], 30, [10, 6, 4])},
    ),
    "4.5": Answer(
        4,
        # At most one 1 may fall before the last of the n safe rolls that the fight needs.
        lambda: sum(p * 0.95**n * (1 + n / 20) for n, p in _needs(dragon().die, 250)),
        {
            "The dragon does not heal when the amulet breaks.": lambda: (
                1 - (1 - recursion.win_chance(dragon())) ** 2
            )
        },
    ),
    "5.1": Answer(
        1,
        # A one-blow fight with these chances: 13 faces in 130 kill you, and 7 win.
        lambda: markov.expected_rolls(
            Race.from_faces([None, 1, 0], target=1, weights=[13, 7, 110])
        ),
        {
            "The identity uses the chance of death, not of winning.": lambda: 0.35 * 10,
            "That is the mean wait for a fatal roll, but a win ends the fight too.": lambda: 10,
        },
    ),
    "5.2": Answer(
        3,
        lambda: markov.expected_rolls(_WHELP, given="win"),
        {
            "That is the mean over all fights.": lambda: markov.expected_rolls(_WHELP),
            "Now divide by the chance of winning.": lambda: (
                markov.expected_rolls(_WHELP, given="win") * markov.win_chance(_WHELP)
            ),
        },
    ),
    "5.3": Answer(
        4,
        _saved,
        {
            "A 1 counts as two failures.": lambda: _saved(fumble=1),
            "A 20 revives her at once.": lambda: _saved(revives=False),
        },
    ),
    "5.4": Answer(
        1,
        # Each round trip is a sound spell and a worn spell, and 2 in 7 of them end in failure.
        lambda: (1 / 0.1 + 1 / 0.7) * 7 / 2,
        {
            "You have left out the repairs.": lambda: 1 / 0.1 + 1 / 0.2,
            "That is the time for a pump that starts worn.": lambda: (10 + 1 / 0.7) * 3.5 - 10,
        },
    ),
    "5.5": Answer(
        3,
        # Before each safe roll there is one chance in 400 of a pair of 1s.
        lambda: recursion.win_chance(Race(dragon().die, target=250, death=0.0025)),
        {
            "Two 1s kill you only when they come in a row.": lambda: ANSWERS["4.5"].value(),
        },
    ),
    "6.1": Answer(
        3,
        lambda: (10 @ Die({0: 19, 1: 1})).p(0),
        {"That ignores the news that you have already lasted 20 rolls.": lambda: 0.95**30},
    ),
    "6.2": Answer(
        4,
        lambda: recursion.win_chance(Race(Die([12]), target=250, death=0.05)),
        {
            "Twenty blows deal only 240.": lambda: 0.95**20,
            "The number of blows must be a whole number.": lambda: 0.95 ** (250 / 12),
        },
    ),
    "6.3": Answer(
        0,
        lambda: next(terms for terms in count() if 0.99**terms <= 1e-6),
        {"A guarantee has to round up.": lambda: int(log(1e-6) / log(0.99))},
    ),
    "6.4": Answer(
        3,
        lambda: recursion.win_chance(Race(d(4), target=100, death=0.02)),
        {"The number of days needed is random, not exactly 40.": lambda: 0.98**40},
    ),
    "6.5": Answer(
        3,
        lambda: sum(p * max(39 - n, 0) / 39 for n, p in _needs(dragon().die, 250)),
        {
            "From 0 to 38 there are 39 possible allowances.": lambda: sum(
                p * max(39 - n, 0) / 38 for n, p in _needs(dragon().die, 250)
            )
        },
    ),
    "7.1": Answer(
        3,
        lambda: _bell_tail(8 @ d(6), 34.5),
        {
            "You have left out the continuity correction.": lambda: _bell_tail(8 @ d(6), 35),
            "The correction went the wrong way: 35 counts.": lambda: _bell_tail(8 @ d(6), 35.5),
            "That is the exact chance. Use the curve.": lambda: (8 @ d(6)).at_least(35),
        },
    ),
    "7.2": Answer(
        4,
        lambda: _bell_mixture(250),
        {"That still has the correction in it.": lambda: _bell_mixture(249.5)},
    ),
    "7.3": Answer(
        3,
        lambda: _bell_tail(20 @ (10 * d(6)), 745),
        {"These bars are ten units wide, not one.": lambda: _bell_tail(20 @ (10 * d(6)), 740.5)},
    ),
    "7.4": Answer(
        4,
        lambda: binomial.p_value(5, 200, null=0.005) / 2,
        {
            "That is the normal estimate. Now find the exact chance.": lambda: _bell_tail(
                200 @ Die({0: 199, 1: 1}), 4.5
            ),
            "Four losses can still be paid.": lambda: binomial.p_value(4, 200, null=0.005) / 2,
        },
    ),
    "8.1": Answer(
        3,
        lambda: recursion.win_chance(dragon(hp=600)),
        {"Count halvings in the extra hit points only.": lambda: 0.26988 * 2 ** (-600 / 135.49)},
    ),
    "8.2": Answer(
        4,
        lambda: _decay([None, 0, 1, 2, 2]),
        {
            "The blank face is rerolled. It is not a second death.": lambda: _decay(
                [None, None, 1, 2, 2]
            ),
            "That is 1/r. The factor r is above 1.": lambda: 1 / _decay([None, 0, 1, 2, 2]),
        },
    ),
    "8.3": Answer(
        0,
        lambda: _first_below(1e-6),
        {
            "Against that dragon your chance is still just too high.": lambda: (
                _first_below(1e-6) - 1
            ),
            "You have left out the constant C.": lambda: ceil(
                log(1e6) / log(_decay([None, *_BLOWS]))
            ),
        },
    ),
    "8.4": Answer(
        3,
        lambda: (sqrt(17) - 1) / 2,
        {"The root 1 would mean that the chance never fades. There is another.": lambda: 1},
    ),
    "8.5": Answer(
        4,
        lambda: log(2) / max(np.roots([float(dragon().die.variance) / 2, 189 / 19, log(0.95)])),
        {
            "You have left out the variance.": lambda: log(2) * (189 / 19) / -log(0.95),
            "That is the true distance. Use the normal formula.": lambda: (
                log(2) / log(_decay([None, *_BLOWS]))
            ),
        },
    ),
}
