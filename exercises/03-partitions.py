"""Chapter 3: the answers to its exercises, and its homework."""

from fractions import Fraction
from math import factorial
from random import Random

from dicebook import Die, Race, d, partitions, recursion
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import slack_for


def _lands_on(die: Die, total: int) -> float:
    return float(recursion.final_total(Race(die, target=total)).get(total, 0))


ANSWERS = {
    "3.1": Answer(
        5,
        lambda: (5 @ Die([1, 10, 100, 1000, 10**4, 10**5])).p(2021),  # a digit counts each face
        {
            "That is one particular order. Any order will do.": lambda: 1 / 6**5,
            "Swapping two equal rolls does not make a new order.": lambda: factorial(5) / 6**5,
        },
        chance=True,
    ),
    "3.2": Answer(
        4,
        lambda: _lands_on(d(4), 3),
        {
            "A total of 2 does not exceed 2, so the game goes on.": lambda: recursion.final_total(
                Race(d(4), target=2)
            )[3],
            # Of the 12 partitions that a game can use, 3 add up to 3; of 13 sequences, 4 do.
            "Partitions are not equally likely. Weight each by its chance.": lambda: 3 / 12,
            "Short sequences of rolls are likelier than long ones. Weight them.": lambda: 4 / 13,
        },
        chance=True,
    ),
    "3.3": Answer(
        0,
        lambda: max(range(1, 40), key=lambda square: _lands_on(2 @ d(6), square)),
        {
            "That is the best square when players move by one d6.": lambda: max(
                range(1, 40), key=lambda square: _lands_on(d(6), square)
            )
        },
        units=["square", "th"],
    ),
    "3.4": Answer(
        2,
        lambda: _lands_on(Die({1: 2, 2: 4, 3: 1, 4: 3}), 100),
        {"That is the chance that a party is split.": lambda: 1 - 1 / 2.5},
        chance=True,
    ),
    "3.5": Answer(
        3,
        lambda: (d(6).variance + d(6).mean ** 2) / d(6).mean,
        {"Big rolls are likelier than small ones to be the last.": lambda: d(6).mean},
        units=["pips"],
    ),
    "3.6": Answer(
        0,
        lambda: (7 @ d(6).map(lambda face: face == 6)).p(3) * 6**7,
        {
            "That places the 6s. The other four rolls can vary too.": lambda: 35,
            "None of the other four rolls may be a 6.": lambda: 35 * 6**4,
            "The three 6s are alike, so their order does not count.": lambda: 210 * 5**4,
        },
        units=["sequences", "ways"],
    ),
}


def lands_on(total: int, faces: list[int]) -> float | Fraction:
    return recursion.final_total(Race(Die(faces), target=total)).get(total, 0)


FUNCTIONS = {
    "3.8": Function(
        lands_on,
        [
            (0, [1, 2]),
            (1, [1, 2]),
            (2, [1, 2]),
            (1, [1, 3]),
            (3, [2]),
            (5, [1, 1, 4]),
            (7, [2, 3]),
            (4, [1, 2, 3, 4, 5, 6]),
            (13, [1, 2, 3, 4, 5, 6]),
        ],
    )
}


def spinner(rng: Random) -> Problem:
    ones, twos, threes = (rng.randint(2, 9) for _ in range(3))
    square = rng.randint(4, 6)
    die = Die({1: ones, 2: twos, 3: threes})
    final = partitions.final_total(Race(die, target=square + 1))
    lands = partitions.final_total(Race(die, target=square))[square]
    p, rounding = {w: float(chance) for w, chance in die.items()}, round(lands, 4) - lands
    unordered = sum(
        p[1] ** (square - 2 * j - 3 * k) * p[2] ** j * p[3] ** k
        for k in range(square // 3 + 1)
        for j in range((square - 3 * k) // 2 + 1)
    )
    return Problem(
        title="The spinner",
        tools="pencil",
        story=f"A board game's spinner has {ones + twos + threes} equal sectors, of which {ones} "
        f"show a one, {twos} show a two and {threes} show a three. You start on square 0 and move "
        f"forward by whatever you spin, until you are beyond square {square}. Then you stop.",
        numbers=f"sectors {ones}, {twos}, {threes}; beyond {square}",
        parts=[
            Part(
                f"List the partitions of {square} into parts of at most 3, with the number of "
                "orderings of each. What is the chance that you ever land on that square?",
                lands,
                4,
                "For each partition, multiply its parts' chances together and by its number of "
                "orderings, and add. Call this u(t), where t is the square to be passed.",
                mistakes={"orderings not counted": unordered},
            ),
            Part(
                f"What is the chance that you stop on square {square + 1}?",
                final[square + 1],
                4,
                "u(t + 1) = p(1) u(t) + p(2) u(t − 1) + p(3) u(t − 2), where p(w) is the chance of "
                "spinning w.",
                slack=slack_for(final[square + 1], final[square + 1] + p[1] * rounding, places=4),
                mistakes={"the limit for a distant square": 1 / die.mean},
            ),
            Part(
                f"What is the chance that you stop on square {square + 2}?",
                final[square + 2],
                4,
                "p(2) u(t) + p(3) u(t − 1). A step from t + 1 does not count, as the game ends "
                "there.",
                slack=slack_for(final[square + 2], final[square + 2] + p[2] * rounding, places=4),
                mistakes={
                    "a step from t + 1 counted": final[square + 2] + p[1] * final[square + 1]
                },
            ),
        ],
        in_words="A friend works out (a) by treating all the ordered ways of reaching the square "
        "as equally likely. What is wrong with that?",
        model_answer="A way's chance is the product of its spins' chances, so it depends on how "
        "many spins it takes and on which they are. Only reorderings of one partition are sure "
        "to be equally likely.",
        rubric=[
            "Says that a way's chance is the product of its spins' chances.",
            "Notes that this differs with the number or the kind of spins.",
        ],
    )


def parcels(rng: Random) -> Problem:
    middle, heavy = rng.randint(2, 3), rng.randint(4, 7)
    ones, middles = rng.randint(1, 8), rng.randint(1, 8)
    die, total = Die({1: ones, middle: middles, heavy: 20 - ones - middles}), rng.randint(7, 12)
    distant, big = 1 / die.mean, die.at_least(3)
    return Problem(
        title="Loading the van",
        tools="pencil, then code",
        story="Parcels arrive one at a time, with independent weights. Each is 1 kg "
        f"with chance {ones}/20, {middle} kg with chance {middles}/20, and otherwise "
        f"{heavy} kg. You keep a running total, from zero.",
        numbers=f"1, {middle}, {heavy} kg; {ones} and {middles} in 20; {total} kg",
        parts=[
            Part(
                "What is the chance that the total is ever exactly 1,000 kg? Treat that "
                "as distant.",
                distant,
                4,
                "One over the mean weight.",
                mistakes={"an unweighted mean": 3 / (1 + middle + heavy)},
            ),
            Part(
                "You stop as soon as the total is 1,000 kg or more. What is the chance "
                "that you stop on 1,002 kg?",
                big * distant,
                4,
                "The last parcel must weigh 3 kg or more, and each such weight has one "
                "total to start from. So multiply (a) by the chance of 3 kg or more.",
                slack=slack_for(big * distant, big * round(distant, 4), places=4),
                mistakes={"going on past 1,000 kg": distant},
            ),
            Part(
                f"What is the chance that the total is ever exactly {total} kg?",
                partitions.final_total(Race(die, target=total))[total],
                4,
                "u(t) is the sum of p(w) u(t − w), from u(0) = 1.",
                mistakes={"the limit for a distant total": distant},
            ),
        ],
        in_words="Suppose that every parcel weighed 2 kg or 4 kg. What would go wrong "
        "with the method of (a)?",
        model_answer="The weights would have a common factor, so the landing chances would "
        "never settle. Odd totals would have chance zero, and distant even ones twice "
        "what the method says.",
        rubric=[
            "Notes the common factor, or that odd totals are never reached.",
            "Says that even totals get twice the chance.",
        ],
    )


HOMEWORK = [
    Homework(lesson=2, chapters=[3], draw=spinner),
    Homework(lesson=12, chapters=[3], draw=parcels),
]
