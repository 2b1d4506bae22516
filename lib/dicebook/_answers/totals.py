"""Answers for Chapters 1 to 3."""

from fractions import Fraction
from math import exp, factorial, sqrt

from .. import markov, recursion
from ..die import Die, d
from ..race import Race
from .answer import Answer


def _lands_on(die: Die, total: int) -> float:
    return float(recursion.final_total(Race(die, target=total)).get(total, 0))


ANSWERS = {
    "1.1": Answer(
        3,
        lambda: (2 @ d(6)).at_least(8),
        {
            "A total of exactly 7 is not more than 7.": lambda: (2 @ d(6)).at_least(7),
            "The eleven totals are not equally likely. Count pairs.": lambda: 5 / 11,
        },
    ),
    "1.2": Answer(
        3,
        lambda: Fraction(sum(max(a, b) >= 15 for a in range(1, 21) for b in range(1, 21)), 400),
        {
            "Adding the chances counts twice the rolls where both dice hit.": lambda: 2 * 6 / 20,
            "That is the chance that both dice hit. One is enough.": lambda: (6 / 20) ** 2,
            "A roll of exactly 15 also hits.": lambda: 1 - (15 / 20) ** 2,
        },
    ),
    "1.3": Answer(
        4,
        lambda: (9 @ d(4) - 6 @ d(6)).at_least(1),
        {"You have counted ties as wins.": lambda: (9 @ d(4) - 6 @ d(6)).at_least(0)},
    ),
    "1.4": Answer(
        3,
        lambda: Fraction(1 * 90, 1 * 90 + 99 * 5),
        {
            "That is the chance of a positive given illness. Turn it round.": lambda: 0.9,
            "That is the chance of being ill and positive. Now condition.": lambda: 0.01 * 0.9,
        },
    ),
    "1.5": Answer(
        2,
        lambda: markov.expected_rolls(Race(Die({0: 5, 1: 1}), target=1)),
        {"Count the roll that shows the 6 as well.": lambda: (5 / 6) / (1 / 6)},
    ),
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
    ),
    "2.4": Answer(
        0,
        lambda: next(n for n in range(1, 10**5) if 4 * Fraction(1, 4 * n) <= Fraction(2, 100) ** 2),
        {"That makes one standard error 2 points. Two must fit.": lambda: 0.25 / 0.02**2},
    ),
    "2.5": Answer(
        3,
        lambda: exp(-(10**8) * (12 @ d(6)).at_most(12)),
        {
            "The thirteenth roll ends the game whatever it shows.": lambda: exp(-(10**8) / 6**13),
            "That is the chance of seeing at least one.": lambda: 1 - exp(-(10**8) / 6**12),
        },
    ),
    "3.1": Answer(
        5,
        lambda: (5 @ Die([1, 10, 100, 1000, 10**4, 10**5])).p(2021),  # a digit counts each face
        {
            "That is one particular order. Any order will do.": lambda: 1 / 6**5,
            "Swapping two equal rolls does not make a new order.": lambda: factorial(5) / 6**5,
        },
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
    ),
    "3.3": Answer(
        0,
        lambda: max(range(1, 40), key=lambda square: _lands_on(2 @ d(6), square)),
        {
            "That is the best square when players move by one d6.": lambda: max(
                range(1, 40), key=lambda square: _lands_on(d(6), square)
            )
        },
    ),
    "3.4": Answer(
        2,
        lambda: _lands_on(Die({1: 2, 2: 4, 3: 1, 4: 3}), 100),
        {"That is the chance that a party is split.": lambda: 1 - 1 / 2.5},
    ),
    "3.5": Answer(
        3,
        lambda: (d(6).variance + d(6).mean ** 2) / d(6).mean,
        {"Big rolls are likelier than small ones to be the last.": lambda: d(6).mean},
    ),
}
