"""Chapter 18: the answers to its exercises, and its homework."""

import statistics
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt
from random import Random

from dicebook import Die, d, dice
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import slack_for


def _shared_blessing() -> float:
    rolls = list(product(range(1, 7), range(1, 7), range(1, 5)))
    return statistics.correlation([a + c for a, _, c in rolls], [b + c for _, b, c in rolls])


@cache
def _clash(attack: int, defence: int) -> Die:
    """The number of comparisons that the attacker wins."""
    return Die(
        sum(map(int.__gt__, sorted(throw[:attack])[::-1], sorted(throw[attack:])[::-1]))
        for throw in product(range(6), repeat=attack + defence)
    )


@cache
def _conquers(attackers: int, defenders: int) -> float:
    if not attackers or not defenders:
        return not defenders
    at_stake = min(attackers, defenders, 2)
    return sum(
        float(chance) * _conquers(attackers - at_stake + won, defenders - won)
        for won, chance in _clash(min(attackers, 3), min(defenders, 2)).items()
    )


def _enough() -> int:
    return min(armies for armies in range(40) if _conquers(armies, 10) >= 0.9)


ANSWERS = {
    "18.1": Answer(
        3,
        lambda: ((2 @ d(4)).variance - dice("2d4kh1").variance - dice("2d4kl1").variance) / 2,
        {
            "The dice are independent, but the higher and the lower are not.": lambda: 0,
            "That is the mean product. Take away the product of the means.": lambda: 25 / 4,
            "That is the correlation.": lambda: Fraction(25, 64) / dice("2d4kh1").variance,
        },
    ),
    "18.2": Answer(
        2,
        _shared_blessing,
        {
            "That is the covariance. Divide by the standard deviations.": lambda: 5 / 4,
            "Divide by the standard deviations of the totals, d4 and all.": lambda: 15 / 35,
            "Divide by the standard deviations, not the variances.": lambda: 5 / 4 / (25 / 6) ** 2,
        },
    ),
    "18.4": Answer(
        1,
        # A quarter of each variance is shared by all, and the rest averages away.
        lambda: sqrt(400 / 4 + 400 * 3 / 4 / 100),
        {
            "That would be right for independent companies.": lambda: 20 / sqrt(100),
            "That is the variance. Take its square root.": lambda: 103,
            "Each pair's covariance counts twice.": lambda: sqrt(40_000 + 4950 * 100) / 100,
        },
        units=["percentage points", "points", "pp"],
        scale=0.01,
    ),
    "18.5": Answer(
        3,
        lambda: (Die([5, 1]) - Die([4, 4, 0])).at_least(1),
        {
            "That is the chance that the first beats the last.": lambda: 1 / 3,
            "A 1 wins too, when it meets a 0.": lambda: 1 / 2,
        },
        chance=True,
    ),
    "18.6": Answer(
        2,
        lambda: Fraction(35, 12) + Fraction(49, 4),
        {
            "That is the part within the cases. Add the variance of their means.": lambda: 35 / 12,
            "That is the part between the cases. Add their mean variance.": lambda: 49 / 4,
            "The variance of a hit counts only half the time.": lambda: 35 / 6 + 49 / 4,
        },
    ),
    "18.7": Answer(
        0,
        _enough,
        {
            "That falls just short.": lambda: _enough() - 1,
            "One fewer will do. Do not count the army that stays at home.": lambda: _enough() + 1,
        },
        units=["armies", "attackers"],
        bound="at least",
    ),
}


def correlation(xs: list[int], ys: list[int]) -> float:
    return statistics.correlation(xs, ys)


FUNCTIONS = {
    "18.9": Function(
        correlation,
        [
            ([0, 1], [0, 1]),
            ([0, 1], [3, 0]),
            ([0, 1, 2], [1, 0, 1]),
            ([0, 0, 0, 1], [0, 0, 1, 1]),
            ([1, 2, 2, 2], [1, 1, 1, 2]),
            ([1, 2, 3, 4, 5, 6], [1, 4, 9, 16, 25, 36]),
        ],
    )
}


def ledger(rng: Random) -> Problem:
    dry, wet = ([rng.randint(1, 9) for _ in range(3)] for _ in range(2))
    days = [(x, y) for x, row in enumerate([dry, wet]) for y, n in enumerate(row) for _ in range(n)]
    xs, ys = Die(x for x, _ in days), Die(y for _, y in days)
    covariance = Die(x * y for x, y in days).mean - xs.mean * ys.mean
    spreads = sqrt(xs.variance * ys.variance)
    return Problem(
        title="The ferryman's ledger",
        tools="pencil",
        story=f"A ferryman's ledger covers {len(days)} days. Among the dry days, he was "
        f"late 0, 1 and 2 times on {dry[0]}, {dry[1]} and {dry[2]} of them. Among the "
        f"wet days, those counts are {wet[0]}, {wet[1]} and {wet[2]}. Choose one of all "
        "the days at random. Let X be 1 if it was wet and 0 if not, and let Y be the "
        "number of times that he was late.",
        numbers=f"dry {dry[0]}, {dry[1]}, {dry[2]}; wet {wet[0]}, {wet[1]}, {wet[2]}",
        parts=[
            Part(
                "Find the mean of Y given that X = 1.",
                Fraction(wet[1] + 2 * wet[2], sum(wet)),
                3,
                "Rescale the wet days' counts, and take their mean.",
                mistakes={"the unconditional mean": ys.mean},
            ),
            Part(
                "Find the covariance of X and Y.",
                covariance,
                4,
                "E[XY] − E[X] E[Y].",
                mistakes={"divided by n − 1": covariance * len(days) / (len(days) - 1)},
            ),
            Part(
                "Find their correlation.",
                covariance / spreads,
                3,
                "(b) over the two standard deviations, from the margins.",
                slack=slack_for(covariance / spreads, round(covariance, 4) / spreads, places=3),
                mistakes={"variances for deviations": covariance / spreads**2},
            ),
        ],
        in_words="Another ferryman's covariance is exactly zero. Must his lateness be "
        "independent of the weather? Explain.",
        model_answer="No. It shows only that his mean is the same on wet days as on dry. He "
        "might be late exactly once on every dry day, and 0 or 2 times equally often on "
        "wet ones.",
        rubric=[
            "Says no.",
            "Gives an example, or says that equal means allow different distributions.",
        ],
    )


def swarm(rng: Random) -> Problem:
    count, extra = rng.choice([4, 6, 8, 10, 12]), rng.randint(1, 8)
    sides, bonus = rng.choice([4, 6, 8, 10, 12]), rng.randint(1, 8)
    wasps, sting = d(count) + extra, d(sides) + bonus
    within, between = wasps.mean * sting.variance, wasps.variance * sting.mean**2
    return Problem(
        title="The swarm",
        tools="pencil",
        story=f"A spell summons X wasps, where X is d{count} + {extra}. Each deals its "
        f"own independent d{sides} + {bonus}, and Y is their total damage. A die with n "
        "sides has variance (n² − 1)/12.",
        numbers=f"d{count} + {extra} wasps of d{sides} + {bonus}",
        parts=[
            Part(
                "Find the mean of Y.",
                wasps.mean * sting.mean,
                2,
                "E[Y | X] = μX, where μ is one wasp's mean.",
                mistakes={"the bonus added once": wasps.mean * (sting.mean - bonus) + bonus},
            ),
            Part(
                "Find the variance of Y.",
                within + between,
                2,
                "Within and between: σ² E[X] + μ² Var(X).",
                mistakes={"within alone": within, "between alone": between},
            ),
            Part(
                "Find the covariance of X and Y.",
                sting.mean * wasps.variance,
                3,
                "By cases E[XY] = μ E[X²], so the covariance is μ Var(X).",
                mistakes={"μ left out": wasps.variance},
            ),
        ],
        in_words="A friend gives the variance as the mean number of wasps times one "
        "wasp's variance. What has she left out?",
        model_answer="The variance between the cases. The number of wasps is random too, and "
        "it moves the mean of the total. Hers is only the mean variance within the "
        "cases.",
        rubric=[
            "Says that the number of wasps varies.",
            "Identifies the variance of the conditional mean.",
        ],
    )


HOMEWORK = [
    Homework(lesson=35, chapters=[18], draw=ledger),
    Homework(lesson=36, chapters=[18], draw=swarm),
]
