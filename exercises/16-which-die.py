"""Chapter 16: the answers to its exercises, and its homework."""

from fractions import Fraction
from itertools import product
from random import Random

from dicebook import d, dice
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import slack_for


def _sixes_running(count: int) -> Fraction:
    return sum((d(sides).p(6) ** count for sides in (4, 6, 8, 12, 20)), Fraction(0)) / 5


def _ill(positives: int) -> Fraction:
    ill, well = Fraction(90, 100) ** positives, 99 * Fraction(5, 100) ** positives
    return ill / (ill + well)


ANSWERS = {
    "16.1": Answer(
        2,
        lambda: d(4).p(3) / (d(4).p(3) + d(12).p(3)),
        {
            "Both dice can roll a 3, but one does it more readily.": lambda: 1 / 2,
            "That is the chance of a 3 given the d4, or of the d12 given a 3.": lambda: 1 / 4,
            "Those are the odds. Turn them into a chance.": lambda: 3,
        },
        chance=True,
    ),
    "16.2": Answer(
        3,
        lambda: _sixes_running(2) / _sixes_running(1),
        {
            "That uses the prior. The first roll has changed it.": lambda: _sixes_running(1),
            "The d6 is the likeliest die, but the others are still possible.": lambda: 1 / 6,
            "That is the chance of two sixes, before either is seen.": lambda: _sixes_running(2),
        },
        chance=True,
    ),
    "16.4": Answer(
        3,
        lambda: _ill(2),
        {
            "That is the chance after one positive result.": lambda: _ill(1),
            "You have left out the prior.": lambda: 324 / 325,
            "Those are the odds. Turn them into a chance.": lambda: 324 / 99,
            "A chance of 1 in 100 is odds of 1 to 99.": lambda: 324 / 424,
        },
        chance=True,
    ),
    "16.5": Answer(
        3,
        lambda: Fraction(1, 3) / (Fraction(1, 3) + Fraction(4, 15)),
        {
            "He is surer to lift the third when the die is under the second.": lambda: 1 / 2,
            "That is for a host with no preference.": lambda: 2 / 3,
            "That is the chance for the first cup.": lambda: 4 / 9,
        },
        chance=True,
    ),
    "16.6": Answer(
        3,
        lambda: Fraction(0 + 1, 8 + 2),
        {
            "That is the peak of the posterior. You need its mean.": lambda: 0,
            "That is for one hit in eight. Here there were none.": lambda: 2 / 10,
        },
        chance=True,
    ),
    "16.7": Answer(
        2,
        lambda: dice("5d20kh1").mean,
        {
            "The estimate is the highest roll, which is often less than 20.": lambda: 20,
            "The estimate is the highest roll, not the average one.": lambda: d(20).mean,
        },
        units=["sides"],
    ),
}


def chance_of_first(first: list[int], second: list[int], rolls: list[int]) -> Fraction:
    def likelihood(faces: list[int]) -> Fraction:
        records = list(product(faces, repeat=len(rolls)))
        return Fraction(records.count(tuple(rolls)), len(records))

    return likelihood(first) / (likelihood(first) + likelihood(second))


FUNCTIONS = {
    "16.9": Function(
        chance_of_first,
        [
            ([1], [2], []),
            ([1], [2], [1]),
            ([1], [2], [2]),
            ([1], [1, 2], [1]),
            ([1, 1, 2], [1, 2], [1]),
            ([1, 1, 2], [1, 2], [1, 2, 1]),
            ([1, 2, 3, 4], [1, 2, 3, 4, 5, 6], [3, 1, 4, 4]),
        ],
    )
}


def sharpers_bag(rng: Random) -> Problem:
    stock = [rng.randint(10, 40), rng.randint(2, 6), rng.randint(1, 4)]
    rolls, sixes = rng.randint(6, 12), rng.randint(2, 5)
    chances = [Fraction(1, 6), Fraction(1, 3), Fraction(1, 2)]
    likely = [p**sixes * (1 - p) ** (rolls - sixes) for p in chances]
    products = [dice * likelihood for dice, likelihood in zip(stock, likely, strict=True)]
    again = sum(weight * p for weight, p in zip(products, chances, strict=True))
    return Problem(
        title="The sharper's bag",
        tools="pencil",
        story=f"A bag holds three kinds of d6 that look alike. There are {stock[0]} "
        f"fair ones, {stock[1]} shaved to show a six with chance 1/3, and {stock[2]} "
        "weighted to show it with chance 1/2. You take one at random and roll it "
        f"{rolls} times. It shows {sixes} sixes.",
        numbers=f"{stock[0]}, {stock[1]}, {stock[2]}; {sixes} of {rolls}",
        parts=[
            Part(
                "What is the likelihood ratio for weighted against fair?",
                likely[2] / likely[0],
                3,
                "3 for each six, times 3/5 for each other roll.",
                mistakes={"upside down": likely[0] / likely[2]},
            ),
            Part(
                "What is the chance that your die is fair?",
                products[0] / sum(products),
                4,
                "Multiply each kind's number by pᵏ(1 − p)ⁿ⁻ᵏ, and normalise.",
                mistakes={"the prior left out": likely[0] / sum(likely)},
            ),
            Part(
                "What is the chance that its next roll is a six?",
                again / sum(products),
                4,
                "Average the three chances of a six over the posterior.",
                mistakes={
                    "the prior for the posterior": (stock[0] / 6 + stock[1] / 3 + stock[2] / 2)
                    / sum(stock)
                },
            ),
        ],
        in_words="Dice have no memory. So why is (c) not the same as the chance of a six "
        "on the first roll?",
        model_answer="The rolls are independent only given the kind of die. The kind is "
        "unknown, so the earlier rolls are evidence about it, and through it about the "
        "next roll.",
        rubric=[
            "Says that the independence is conditional on the die.",
            "Says that the rolls change what you believe about the die.",
        ],
    )


def two_alarms(rng: Random) -> Problem:
    rare, catches, false = rng.randrange(50, 501, 50), rng.randint(80, 98), rng.randint(2, 9)
    sees, imagines = rng.randrange(60, 91, 5), rng.randrange(10, 31, 5)
    odds = Fraction(1, rare - 1) * Fraction(catches, false)
    both, only = odds * Fraction(sees, imagines), odds * Fraction(100 - sees, 100 - imagines)

    def carried(ratio: Fraction) -> Fraction:
        """The chance after the dog's evidence, from (a) as it was rounded."""
        thief = round(odds / (1 + odds), 4)
        return thief * ratio / (thief * ratio + 1 - thief)

    return Problem(
        title="The bell and the dog",
        tools="pencil",
        story=f"A thief comes on one night in {rare}. The alarm bell rings on "
        f"{catches}% of those nights, and on {false}% of the others. The dog barks on "
        f"{sees}% of the nights with a thief, and on {imagines}% of the others. Given "
        "whether a thief has come, the two are independent. Tonight the bell rings.",
        numbers=f"1 in {rare}; bell {catches}, {false}; dog {sees}, {imagines}",
        parts=[
            Part(
                "What is the chance that a thief has come?",
                odds / (1 + odds),
                4,
                "Multiply the prior odds by the ratio of the bell's two rates, and turn "
                "odds x into x/(1 + x).",
                mistakes={
                    "the odds": odds,
                    "the prior chance for the odds": catches / (catches + rare * false),
                },
            ),
            Part(
                "What is it if the dog barks too?",
                both / (1 + both),
                4,
                "Multiply the odds again, by the ratio of the dog's two rates.",
                slack=slack_for(both / (1 + both), carried(both / odds), places=4),
                mistakes={"the odds": both},
            ),
            Part(
                "What is it if the dog stays quiet?",
                only / (1 + only),
                4,
                "Multiply instead by the ratio of the dog's two chances of silence.",
                slack=slack_for(only / (1 + only), carried(only / odds), places=4),
                mistakes={"the odds": only, "the silence ignored": odds / (1 + odds)},
            ),
        ],
        in_words="Suppose instead that the bell always sets the dog barking. What is the "
        "right answer to (b) then, and which assumption has failed?",
        model_answer="It is just (a). Once the bell has rung, the dog barks whether or not "
        "there is a thief, so its likelihood ratio is 1. The two are not conditionally "
        "independent.",
        rubric=["Says that it equals (a).", "Names conditional independence."],
    )


HOMEWORK = [
    Homework(lesson=31, chapters=[16], draw=sharpers_bag),
    Homework(lesson=32, chapters=[16], draw=two_alarms),
]
