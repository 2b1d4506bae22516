"""Chapter 1: the answers to its exercises, and its homework."""

from fractions import Fraction
from math import sqrt
from random import Random

from dicebook import Die, Race, d, markov
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import slack_for

ANSWERS = {
    "1.1": Answer(
        3,
        lambda: (2 @ d(6)).at_least(8),
        {
            "A total of exactly 7 is not more than 7.": lambda: (2 @ d(6)).at_least(7),
            "The eleven totals are not equally likely. Count pairs.": lambda: 5 / 11,
        },
        chance=True,
    ),
    "1.2": Answer(
        3,
        lambda: Fraction(sum(max(a, b) >= 15 for a in range(1, 21) for b in range(1, 21)), 400),
        {
            "Adding the chances counts twice the rolls where both dice hit.": lambda: 2 * 6 / 20,
            "That is the chance that both dice hit. One is enough.": lambda: (6 / 20) ** 2,
            "A roll of exactly 15 also hits.": lambda: 1 - (15 / 20) ** 2,
        },
        chance=True,
    ),
    "1.3": Answer(
        4,
        lambda: (9 @ d(4) - 6 @ d(6)).at_least(1),
        {"You have counted ties as wins.": lambda: (9 @ d(4) - 6 @ d(6)).at_least(0)},
        chance=True,
    ),
    "1.4": Answer(
        3,
        lambda: Fraction(1 * 90, 1 * 90 + 99 * 5),
        {
            "That is the chance of a positive given illness. Turn it round.": lambda: 0.9,
            "That is the chance of being ill and positive. Now condition.": lambda: 0.01 * 0.9,
        },
        chance=True,
    ),
    "1.5": Answer(
        2,
        lambda: markov.expected_rolls(Race(Die({0: 5, 1: 1}), target=1)),
        {"Count the roll that shows the 6 as well.": lambda: (5 / 6) / (1 / 6)},
        units=["rolls", "throws", "turns", "tries"],
    ),
    "1.6": Answer(
        2,
        lambda: (3 * d(4) + 1).variance,
        {
            "Tripling every departure multiplies the variance by nine.": lambda: 3 * 1.25,
            "Adding 1 moves the mean too, and changes no departure.": lambda: 9 * 1.25 + 1,
            "That is the variance of X. What is that of 3X + 1?": lambda: d(4).variance,
        },
    ),
}


def beats(first: list[int], second: list[int]) -> Fraction:
    return (Die(first) - Die(second)).at_least(1)


FUNCTIONS = {
    "1.8": Function(
        beats,
        [
            ([2], [1]),
            ([1], [1]),
            ([1], [2]),
            ([1, 2], [1, 2]),
            ([1, 1, 4], [2]),
            ([3, 1], [2, 2, 1]),
            ([4, 4, 4, 4, 0, 0], [3] * 6),
            ([1, 2, 3, 4, 5, 6], [1, 2, 3, 4]),
        ],
    )
}


def screen(rng: Random) -> Problem:
    small, large = sorted(rng.sample([4, 6, 8, 10], 2))
    bonus, tenths = rng.randint(1, 4), rng.randint(1, 9)
    total = rng.randint(bonus + 1, min(small + large, 12 + bonus))
    pair, axe, prior = d(small) + d(large), d(12) + bonus, Fraction(tenths, 10)
    knives = prior * pair.p(total)
    heard = knives + (1 - prior) * axe.p(total)
    return Problem(
        title="Behind the screen",
        tools="pencil",
        story=f"A friend has a pair of knives that deal d{small} + d{large} between "
        f"them, and an axe that deals d12 + {bonus}. She chooses the knives with chance "
        f"{tenths}/10, and otherwise the axe. Then she rolls the damage behind a screen.",
        numbers=f"d{small} + d{large} in {tenths}/10, d12 + {bonus}; total {total}",
        parts=[
            Part(
                "What is her mean damage?",
                prior * pair.mean + (1 - prior) * axe.mean,
                2,
                "Weight the two weapons' means by their chances.",
                mistakes={"equal weights": (pair.mean + axe.mean) / 2},
            ),
            Part(
                f"What is the chance that she deals exactly {total}?",
                heard,
                4,
                "Count the pairs of faces for the knives, take 1/12 for the axe, and "
                "weight as in (a).",
                mistakes={"equally likely totals": prior / (small + large - 1) + (1 - prior) / 12},
            ),
            Part(
                f"She announces {total}. What is the chance that she used the knives?",
                knives / heard,
                3,
                "The knives' term in (b), divided by the whole of (b).",
                slack=slack_for(knives / heard, knives / round(heard, 4), places=3),
                mistakes={
                    "the prior": prior,
                    "the prior left out": pair.p(total) / (pair.p(total) + axe.p(total)),
                },
            ),
        ],
        in_words="Is her choice of weapon independent of the damage? How could you tell "
        "from (c) and the numbers in the question?",
        model_answer="No. If they were independent, no total would move the chance of the "
        "knives from its prior. If (c) differs from the prior, that settles it. If not, "
        "a total that only one weapon can deal does.",
        rubric=[
            "Says that they are not independent.",
            "Compares a conditional chance with the prior.",
        ],
    )


def odd_die(rng: Random) -> Problem:
    faces, times = sorted([0, *rng.choices(range(1, 13), k=5)]), rng.randint(3, 9)
    die, listed = Die(faces), ", ".join(map(str, faces))
    square, spread = die.variance + die.mean**2, sqrt((times + times**2) * die.variance)
    return Problem(
        title="A home-made die",
        tools="pencil",
        story=f"The six faces of a fair die are painted {listed}. You roll it {times} "
        "times and add. Your rival then rolls it once more, and multiplies that one "
        f"roll by {times}.",
        numbers=f"{listed}; {times} times",
        parts=[
            Part(
                "What is the mean of one roll?",
                die.mean,
                3,
                "The sum of the faces over 6.",
                mistakes={"the 0 left out": sum(faces) / 5},
            ),
            Part(
                "What is the variance of one roll?",
                die.variance,
                3,
                "The mean square, less the square of (a).",
                slack=slack_for(die.variance, square - round(die.mean, 3) ** 2, places=3),
                mistakes={"divided by 5": die.variance * 6 / 5},
            ),
            Part(
                "What is the standard deviation of your score minus your rival's?",
                spread,
                2,
                "With n rolls, the variances are n and n² times (b). They add, even for "
                "a difference.",
                slack=slack_for(
                    spread, sqrt((times + times**2) * round(die.variance, 3)), places=2
                ),
                mistakes={"variances subtracted": sqrt((times**2 - times) * die.variance)},
            ),
        ],
        in_words="The two scores have the same mean. Which would you choose if only the "
        "highest possible score would do, and why?",
        model_answer="The rival's. It needs one top face where the sum needs a top face on "
        "every roll. Separate rolls partly cancel, so the sum has less spread, and "
        "spread helps when only an extreme will do.",
        rubric=[
            "Chooses the single roll, multiplied.",
            "Gives its larger spread, or its larger chance of the top score, as the reason.",
        ],
    )


HOMEWORK = [
    Homework(lesson=9, chapters=[1], draw=screen),
    Homework(lesson=10, chapters=[1], draw=odd_die),
]
