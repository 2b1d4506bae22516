"""Chapter 15: the answers to its exercises, and its homework."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb, exp, perm
from random import Random

import scipy

from dicebook import d
from exercises import Answer, Function, Homework, Part, Problem


def _three_pairs() -> Fraction:
    throws = product(range(6), repeat=6)
    return Fraction(sum(set(Counter(throw).values()) == {2} for throw in throws), 6**6)


def _deranged() -> Fraction:
    draws = permutations(range(6))
    return Fraction(sum(all(a != b for a, b in enumerate(draw)) for draw in draws), 720)


ANSWERS = {
    "15.1": Answer(
        3,
        lambda: Fraction(sum(len(set(t)) == 4 for t in product(range(8), repeat=4)), 8**4),
        {
            "That is the chance of a repeat.": lambda: 1 - 1680 / 8**4,
            "You have counted sets on top, but ordered lists below.": lambda: comb(8, 4) / 8**4,
            "Each die must differ from all before it, not only the last.": lambda: (7 / 8) ** 3,
        },
        chance=True,
    ),
    "15.2": Answer(
        0,
        lambda: (3 @ d(6)).p(9) * 216,
        {
            "That is the count for 10.": lambda: (3 @ d(6)).p(10) * 216,
            "That counts the hands. Most can be thrown in several orders.": lambda: 6,
            "A hand with a repeated face has fewer than six orders.": lambda: 6 * 6,
        },
        units=["throws", "ways"],
        scale=1 / 216,
    ),
    "15.3": Answer(
        4,
        lambda: scipy.stats.binom.sf(2, 18, 1 / 6),
        {
            "That is for exactly three. More will do as well.": lambda: scipy.stats.binom.pmf(
                3, 18, 1 / 6
            ),
            "Exactly three sixes is a success.": lambda: scipy.stats.binom.sf(3, 18, 1 / 6),
            "That is the first wager. Give the one with 18 dice.": lambda: 1 - (5 / 6) ** 6,
        },
        chance=True,
    ),
    "15.4": Answer(
        4,
        _three_pairs,
        {
            "Choosing the faces one by one builds each throw six times.": lambda: (
                6 * _three_pairs()
            ),
            "You have chosen the faces, but not which dice show them.": lambda: comb(6, 3) / 6**6,
        },
        chance=True,
    ),
    "15.5": Answer(
        3,
        lambda: scipy.stats.hypergeom.cdf(1, 50, 5, 10),
        {
            "That is the binomial, but she does not put lamps back.": lambda: scipy.stats.binom.cdf(
                1, 10, 0.1
            ),
            "One faulty lamp is allowed.": lambda: scipy.stats.hypergeom.pmf(0, 50, 5, 10),
            "She also accepts a sample with no faulty lamp.": lambda: scipy.stats.hypergeom.pmf(
                1, 50, 5, 10
            ),
        },
        chance=True,
    ),
    "15.6": Answer(
        4,
        _deranged,
        {
            "The draws are not independent: a die that is taken is gone.": lambda: (5 / 6) ** 6,
            "That is the limit, 1/e. Give the chance for just six players.": lambda: exp(-1),
            "That is the chance that somebody gets their own.": lambda: 1 - _deranged(),
        },
        chance=True,
    ),
    "15.8": Answer(
        0,
        lambda: comb(10, 5),
        {
            "That counts different orders as different results.": lambda: 6**5,
            "Six faces need only five bars between them.": lambda: comb(11, 5),
        },
        units=["results", "ways"],
    ),
}


def all_wanted(sides: int, wanted: int, rolls: int) -> Fraction:
    """By the first roll, which either shows a wanted face or changes nothing."""
    if not wanted or not rolls:
        return Fraction(wanted == 0)
    found = Fraction(wanted, sides)
    return found * all_wanted(sides, wanted - 1, rolls - 1) + (1 - found) * all_wanted(
        sides, wanted, rolls - 1
    )


FUNCTIONS = {
    "15.9": Function(
        all_wanted, [(2, 1, 1), (2, 2, 1), (2, 2, 2), (3, 2, 2), (6, 1, 4), (6, 3, 5), (4, 4, 7)]
    )
}


def handful(rng: Random) -> Problem:
    colours = [rng.randint(4, 12), rng.randint(3, 10), rng.randint(2, 8)]
    taken, wanted, total = rng.randint(5, 7), rng.randint(1, 3), sum(colours)
    # Each way to leave out some colours, with its sign and the dice that are left.
    terms = [((-1) ** j, total - sum(out)) for j in range(3) for out in combinations(colours, j)]
    red, blue, white = colours
    share = red / total
    return Problem(
        title="A handful of dice",
        tools="pencil",
        story=f"A bag holds {red} red dice, {blue} blue and {white} white. You take out "
        f"{taken} at random, without replacement.",
        numbers=f"{red}, {blue}, {white}; take {taken}; {wanted} red",
        parts=[
            Part(
                f"What is the chance that the number of red ones is exactly {wanted}?",
                Fraction(comb(red, wanted) * comb(total - red, taken - wanted), comb(total, taken)),
                4,
                "Choose the red ones, choose the rest from the other colours, and divide "
                "by all the handfuls.",
                mistakes={
                    "with replacement": comb(taken, wanted)
                    * share**wanted
                    * (1 - share) ** (taken - wanted)
                },
            ),
            Part(
                "What is the chance that you get all three colours?",
                Fraction(sum(sign * comb(left, taken) for sign, left in terms), comb(total, taken)),
                4,
                "From all the handfuls, take those that lack each colour, and put back "
                "those that lack two.",
                mistakes={
                    "nothing put back": 1
                    - sum(comb(total - out, taken) for out in colours) / comb(total, taken)
                },
            ),
            Part(
                "What would (b) be if you put each die back before drawing the next?",
                Fraction(sum(sign * left**taken for sign, left in terms), total**taken),
                4,
                "The same sum, with powers in place of the binomial coefficients.",
                mistakes={
                    "nothing put back": 1 - sum((1 - out / total) ** taken for out in colours)
                },
            ),
        ],
        in_words="A friend counts the handfuls in (b) by choosing one die of each colour, "
        "and then any others to make up the number. What is wrong?",
        model_answer="It builds a handful several times, once for each way of naming which "
        "die was the first of its colour. The number of times varies between handfuls, "
        "so no single division mends it.",
        rubric=["Says that it overcounts.", "Shows how one handful is built in more than one way."],
    )


def dial(rng: Random) -> Problem:
    symbols, length, wanted = rng.randint(12, 90), rng.randint(5, 10), rng.randint(2, 3)
    codes = symbols**length
    holding = sum((-1) ** j * comb(wanted, j) * (symbols - j) ** length for j in range(wanted + 1))
    repeats = 1 - Fraction(perm(symbols, length), codes)
    return Problem(
        title="The combination lock",
        tools="pencil",
        story=f"A lock's code is a list of {length} numbers. Each is chosen "
        f"independently, and is equally likely to be anything from 1 to {symbols}.",
        numbers=f"{length} from {symbols}; 1 to {wanted}",
        parts=[
            Part(
                "What is the chance that some number is used more than once?",
                repeats,
                4,
                "One minus n(n − 1)⋯(n − k + 1)/nᵏ.",
                mistakes={"independent pairs": 1 - (1 - 1 / symbols) ** comb(length, 2)},
            ),
            Part(
                "What is the chance that one number is used exactly twice, and all the "
                "others in the code once?",
                Fraction(comb(length, 2) * perm(symbols, length - 1), codes),
                4,
                "Choose the two places. Then fill the pair and the other k − 2 places "
                "with different numbers.",
                mistakes={"any repeat": repeats},
            ),
            Part(
                f"What is the chance that the code includes each of the lowest {wanted} numbers?",
                Fraction(holding, codes),
                6,
                "Inclusion-exclusion on the wanted numbers that are missing.",
                mistakes={"independent numbers": (1 - (1 - 1 / symbols) ** length) ** wanted},
            ),
        ],
        in_words="A friend estimates (a) as the number of pairs of places, times the "
        "chance that one pair matches. Is that too high or too low, and why?",
        model_answer="Too high. The pairs' events are not mutually exclusive, so a code with "
        "several matching pairs is counted several times. It is the union bound.",
        rubric=["Says too high.", "Says that the events overlap."],
    )


HOMEWORK = [
    Homework(lesson=29, chapters=[15], draw=handful),
    Homework(lesson=30, chapters=[15], draw=dial),
]
