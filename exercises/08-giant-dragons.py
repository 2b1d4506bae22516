"""Chapter 8: the answers to its exercises, and its homework."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from math import ceil, log, log10, sqrt
from random import Random

import numpy as np

from dicebook import (
    Race,
    dragon,
    recursion,
)
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import (
    BLOWS,
    slack_for,
    win_chance,
)


def _decay(faces: Sequence[int | None]) -> float:
    """The factor by which one more hit point divides the chance against a large dragon."""
    return win_chance(faces, 300) / win_chance(faces, 301)


@cache
def _first_below(chance: float) -> int:
    gap = recursion.log10_win_chance(dragon(hp=1000)) - log10(chance)
    near = 1000 + int(gap / log10(_decay([None, *BLOWS]))) - 2
    return next(hp for hp in count(near) if recursion.win_chance(dragon(hp=hp)) < chance)


ANSWERS = {
    "8.1": Answer(
        3,
        lambda: recursion.win_chance(dragon(hp=600)),
        {"Count halvings in the extra hit points only.": lambda: 0.26988 * 2 ** (-600 / 135.49)},
        chance=True,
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
        units=["factor"],
    ),
    "8.3": Answer(
        0,
        lambda: _first_below(1e-6),
        {
            "Against that dragon your chance is still just too high.": lambda: (
                _first_below(1e-6) - 1
            ),
            "You have left out the constant C.": lambda: ceil(
                log(1e6) / log(_decay([None, *BLOWS]))
            ),
        },
        units=["hit points", "hp", "points", "dragon"],
        bound="at least",
    ),
    "8.4": Answer(
        3,
        lambda: (sqrt(17) - 1) / 2,
        {"The root 1 would mean that the chance never fades. There is another.": lambda: 1},
        units=["factor"],
    ),
    "8.5": Answer(
        4,
        lambda: log(2) / max(np.roots([float(dragon().die.variance) / 2, 189 / 19, log(0.95)])),
        {
            "You have left out the variance.": lambda: log(2) * (189 / 19) / -log(0.95),
            "That is the true distance. Use the normal formula.": lambda: (
                log(2) / log(_decay([None, *BLOWS]))
            ),
        },
        units=["hit points", "hp", "points"],
    ),
    "8.6": Answer(
        4,
        lambda: 2**3 / 3**4,
        {
            "The x on top moves every term along by one place.": lambda: 2**4 / 3**5,
            "Dividing the bottom by 3 leaves a third on top too.": lambda: (2 / 3) ** 3,
        },
    ),
}


def factor(blows: list[int], deaths: int) -> float:
    powers = np.bincount(blows).astype(float)
    powers[0] = -len(blows) - deaths
    return float(min(abs(np.roots(powers[::-1]))))


FUNCTIONS = {
    "8.8": Function(
        factor,
        [
            ([1], 1),
            ([2], 1),
            ([1], 5),
            ([1], 1000),
            ([1, 2], 1),
            ([1, 2], 4),
            ([1, 2, 2], 1),
            ([2, 3, 4, 5, 6], 1),
            (list(range(2, 20)), 1),
        ],
    )
}


def colossus(rng: Random) -> Problem:
    death, one, two = rng.randint(1, 8), rng.randint(10, 45), rng.randint(10, 45)
    a, b = one / (death + one + two), two / (death + one + two)
    root = (sqrt(a * a + 4 * b) - a) / (2 * b)
    race = Race.from_faces([None, 1, 2], target=200, weights=[death, one, two])
    halving, constant = log(2) / log(root), recursion.win_chance(race) * root**200
    carried = round(root, 5)
    constants = [  # with r as (a) gives it
        constant * (carried / root) ** 100,  # from W(100)
        (1 + b * carried) / (carried * (a + 2 * b * carried)),  # from the generating function
    ]
    return Problem(
        title="The colossus",
        tools="pencil, then code",
        story=f"Each roll kills you with chance {death}/100, deals 1 damage with chance "
        f"{one}/100, deals 2 with chance {two}/100, and otherwise does nothing. Your "
        "chance W(T) against T hit points approaches C/rᵀ as T grows.",
        numbers=f"{death}, {one}, {two} in 100",
        parts=[
            Part(
                "Find r.",
                root,
                5,
                "Reroll the blanks, so that 1 and 2 have chances a and b. Then r is the "
                "positive root of ar + br² = 1.",
                mistakes={"1/r": 1 / root},
            ),
            Part(
                "Against a large colossus, how many more hit points halve your chance?",
                halving,
                2,
                "log 2 / log r.",
                slack=slack_for(halving, log(2) / log(carried), places=2),
                mistakes={
                    "every blow taken as average": -log(2) * (a + 2 * b) / (a + b) / log(a + b)
                },
            ),
            Part(
                "Find C.",
                constant,
                4,
                "W(T) rᵀ from the recursion, for a T of 50 or more, with r unrounded. "
                "Chapter 8's formula gives the same.",
                slack=slack_for(constant, *constants, places=4),
                mistakes={"C taken as 1": 1},
            ),
        ],
        in_words="The equation for r has a second root. Why does it not matter against a "
        "large colossus?",
        model_answer="It lies further from the origin. Its term in W(T) is a constant over "
        "that root to the power T, which fades faster than the term for r.",
        rubric=["Says that it is larger in size.", "Says that its term fades faster."],
    )


def never_twice(rng: Random) -> Problem:
    percent, attacks = rng.randint(50, 90), rng.randint(5, 40)
    hit, miss = percent / 100, 1 - percent / 100
    clean = [1.0, 1.0]
    for _ in range(attacks - 1):
        clean.append(hit * clean[-1] + miss * hit * clean[-2])
    root = (sqrt(hit * hit + 4 * miss * hit) - hit) / (2 * miss * hit)
    return Problem(
        title="Never twice running",
        tools="pencil, then code",
        story=f"Each attack hits with chance {percent}/100, independently. Let u(n) be "
        "the chance that n attacks never miss twice running, so that u(0) = u(1) = 1. "
        "Its generating function is G(x) = u(0) + u(1)x + u(2)x² + ….",
        numbers=f"{percent}/100; {attacks} attacks",
        parts=[
            Part(
                f"Use a recursion to find u({attacks}).",
                clean[attacks],
                5,
                "Begin with a hit, or with a miss and a hit: u(n) = p u(n − 1) + qp u(n "
                "− 2), where q = 1 − p.",
                mistakes={"a step too few": clean[attacks - 1]},
            ),
            Part(
                "Find G(1).",
                (1 + miss) / miss**2,
                2,
                "G(x) = (1 + qx)/(1 − px − qpx²), which is (1 + q)/q² at 1.",
                mistakes={"u(0) left out": (1 + miss) / miss**2 - 1},
            ),
            Part(
                "What number does u(n)/u(n + 1) approach?",
                root,
                4,
                "The positive root of the denominator.",
                mistakes={"the ratio upside down": 1 / root},
            ),
        ],
        in_words="G(1) is the mean of something. Of what, and why?",
        model_answer="Of the number of attacks up to and including the miss that first makes "
        "two running. That number is more than n with chance u(n), and adding those "
        "tails gives its mean.",
        rubric=["Names the wait for two misses running.", "Uses the tail-sum formula."],
    )


HOMEWORK = [
    Homework(lesson=18, chapters=[8], draw=colossus),
    Homework(lesson=19, chapters=[8], draw=never_twice),
]
