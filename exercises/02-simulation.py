"""Chapter 2: the answers to its exercises, and its homework."""

from fractions import Fraction
from math import ceil, exp, floor, sqrt
from random import Random
from statistics import pstdev

from dicebook import Die, Race, d, markov
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import slack_for, slack_to_round_up

ANSWERS = {
    "2.1": Answer(
        3,
        lambda: sqrt((2500 @ Die({0: 4, 1: 1})).variance) / 2500,
        {
            "That is two standard errors. One was asked for.": lambda: 2 * sqrt(0.16 / 2500),
            "That is the spread of one game, not of an average of many.": lambda: sqrt(0.16),
        },
    ),
    "2.2": Answer(
        1,
        lambda: markov.expected_rolls(Race(d(6), target=13)),
        {
            "A total of 12 does not exceed 12, so the game goes on.": lambda: markov.expected_rolls(
                Race(d(6), target=12)
            ),
            "Dividing the target by the mean roll ignores the overshoot.": lambda: 13 / 3.5,
        },
        units=["rolls", "throws", "per game"],
    ),
    "2.4": Answer(
        0,
        lambda: next(n for n in range(1, 10**5) if 4 * Fraction(1, 4 * n) <= Fraction(2, 100) ** 2),
        {"That makes one standard error 2 points. Two must fit.": lambda: 0.25 / 0.02**2},
        units=["respondents", "people", "persons", "voters"],
        bound="at least",
    ),
    "2.5": Answer(
        3,
        lambda: exp(-(10**8) * (12 @ d(6)).at_most(12)),
        {
            "The thirteenth roll ends the game whatever it shows.": lambda: exp(-(10**8) / 6**13),
            "That is the chance of seeing at least one.": lambda: 1 - exp(-(10**8) / 6**12),
        },
        chance=True,
    ),
    "2.6": Answer(
        0,
        lambda: 1500 * 4**2,
        {
            "The error goes like one over the square root of the games.": lambda: 1500 * 4,
            "That is how many more. Give the number in all.": lambda: 1500 * 15,
        },
        units=["games"],
    ),
}


def error_of_mean(scores: list[int]) -> float:
    return float(pstdev(scores) / len(scores) ** 0.5)


FUNCTIONS = {
    "2.8": Function(
        error_of_mean,
        [
            ([1, 0, 0],),
            ([3, 3],),
            ([1, 0, 0, 0],),
            ([1, -1, 0, 1, 1],),
            ([2, 4, 9],),
            ([13, 15, 13, 14, 18, 16, 13, 14],),
        ],
    )
}


def flail(rng: Random) -> Problem:
    small, large = sorted(rng.sample([4, 6, 8, 10, 12], 2))
    bonus, need = rng.randint(1, 4), rng.randint(6, 15)
    hp = small + large + bonus - rng.randint(2, 5)
    trials = rng.choice([400, 900, 1600, 2500])
    hit, damage = d(20).at_least(need), d(small) + d(large) + bonus
    kill = hit * damage.at_least(hp)
    error, carried = sqrt(kill * (1 - kill) / trials), round(kill, 4)
    return Problem(
        title="The flail",
        tools="pencil",
        story=f"You attack by rolling a d20, and hit on {need} or more. A hit deals "
        f"d{small} + d{large} + {bonus} damage, and a miss deals none. There are no critical hits. "
        f"The ogre in front of you has {hp} hit points left.",
        numbers=f"hit on {need}, d{small} + d{large} + {bonus}, {hp} hp, {trials:,} trials",
        parts=[
            Part(
                "What is the mean damage of one attack, counting misses?",
                hit * damage.mean,
                3,
                "The chance of a hit times the sum of the two dice's means and the bonus.",
                mistakes={"> for ≥": d(20).at_least(need + 1) * damage.mean},
            ),
            Part(
                "What is the chance that one attack kills the ogre?",
                kill,
                4,
                "The chance of a hit times the share of pairs of faces that deal at least the "
                "ogre's hit points.",
                mistakes={
                    "> for ≥": hit * damage.at_least(hp + 1),
                    "a hit taken for granted": kill / hit,
                },
            ),
            Part(
                f"A friend estimates that chance by simulating {trials:,} attacks. What is the "
                "standard error of her estimate?",
                error,
                4,
                "√(p(1 − p)/n), with p from (b).",
                slack=slack_for(error, sqrt(carried * (1 - carried) / trials), places=4),
                mistakes={"1 − p left out": sqrt(kill / trials)},
            ),
        ],
        in_words="She doubles the number of attacks, hoping to halve the standard error. "
        "Will it work?",
        model_answer="No. The standard error falls like 1/√n, so doubling divides it by about 1.4. "
        "Halving it takes four times the attacks.",
        rubric=[
            "Says no, because the error falls like 1/√n.",
            "Says that it takes four times the attacks.",
        ],
    )


def close_race(rng: Random) -> Problem:
    games, percent = rng.choice([500, 800, 1000, 2000]), rng.choice([1, 2, 3])
    first = rng.randint(games * 30 // 100, games * 40 // 100)
    second = first - rng.randint(5, games // 10)
    share, lead = Fraction(first, games), Fraction(first - second, games)
    blue, error = share - lead, sqrt(share * (1 - share) / games)
    lead_error = sqrt((share + blue - lead**2) / games)
    unbiased = sqrt(games / (games - 1))  # many books divide a sample's variance by n − 1
    enough = 4 * share * (1 - share) * Fraction(100, percent) ** 2
    return Problem(
        title="Who is the favourite?",
        tools="pencil",
        story=f"You simulate {games:,} independent games for four players, each game "
        f"with one winner. Red wins {first} and Blue wins {second}. Use the observed "
        "shares in place of the true chances.",
        numbers=f"{first} and {second} of {games:,}; margin 0.0{percent}",
        parts=[
            Part(
                "What is the standard error of Red's share?",
                error,
                4,
                "√(p(1 − p)/n).",
                slack=slack_for(error, error * unbiased, places=4),
                mistakes={"p taken as 1/2": sqrt(0.25 / games)},
            ),
            Part(
                "What is the standard error of Red's lead, which is her share minus Blue's?",
                lead_error,
                4,
                "Score each game +1, −1 or 0. The variance is the sum of the two shares "
                "less the square of the lead. Divide by n and take the root.",
                slack=slack_for(lead_error, lead_error * unbiased, places=4),
                mistakes={
                    "variances added": sqrt((share * (1 - share) + blue * (1 - blue)) / games)
                },
            ),
            Part(
                "Working from her unrounded share, what is the fewest games that would "
                f"bring two standard errors of Red's share down to 0.0{percent} or less?",
                ceil(enough),
                0,
                "4p(1 − p)/m², rounded up.",
                slack=slack_to_round_up(enough),
                mistakes={"rounded down": floor(enough)},
            ),
        ],
        in_words="Why can you not get (b) by adding the variances of the two shares?",
        model_answer="Variances add for independent variables, and these are not: a game that "
        "Red wins is one that Blue does not. When one share is high the other tends to "
        "be low, so the lead varies more than the sum would say.",
        rubric=[
            "Says that the shares are dependent, as they come from the same games.",
            "Says that this makes the lead vary more.",
        ],
    )


HOMEWORK = [
    Homework(lesson=1, chapters=[1, 2], draw=flail),
    Homework(lesson=11, chapters=[2], draw=close_race),
]
