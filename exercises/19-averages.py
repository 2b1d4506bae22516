"""Chapter 19: the answers to its exercises, and its homework."""

from fractions import Fraction
from itertools import combinations_with_replacement, count
from math import ceil, exp, floor, sqrt
from random import Random

import scipy

from dicebook import Die, d
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import slack_to_round_up


def _sicherman() -> int:
    """Try each low die. The other's faces are forced one by one, by the least total unmade."""
    for rest in combinations_with_replacement(range(2, 6), 5):
        low, high = [1, *rest], list[int]()
        unmade = sorted(a + b for a in range(1, 7) for b in range(1, 7))
        while unmade and all(unmade[0] - 1 + w in unmade for w in low):
            high.append(unmade[0] - 1)
            for face in low:
                if face + high[-1] in unmade:
                    unmade.remove(face + high[-1])
        if Die(low) + Die(high) == 2 @ d(6):
            return max(high)
    raise AssertionError("No such dice were found.")


ANSWERS = {
    "19.1": Answer(
        2,
        lambda: 1 - Fraction(4, 10) ** 2,
        {
            "That bounds the chance of a blow outside the range.": lambda: 0.16,
            "The inequality has the variance and the square of the margin.": lambda: 0.6,
            "The variance is 16, not 4.": lambda: 0.96,
        },
        chance=True,
        bound="at least",
    ),
    "19.2": Answer(
        2,
        lambda: Die({10_000: 4, 160_000: 1}).at_least(160_000),
        {"That would need the other households to have nothing.": lambda: 1 / 4},
        chance=True,
        bound="at most",
    ),
    "19.3": Answer(
        0,
        lambda: next(n for n in count(1) if Fraction(50**2, 4 * n) <= Fraction(1, 10)),
        {
            "That is the bell's estimate, not a guarantee.": lambda: ceil((1.645 / 0.04) ** 2),
            "One game's variance is at most 1/4.": lambda: 25_000,
            "That takes the variance as 1/2, or the chance as 0.05.": lambda: 12_500,
        },
        units=["games"],
        bound="at least",
    ),
    "19.4": Answer(
        0,
        _sicherman,
        {
            "Those would be ordinary dice. Deal the factors unevenly.": lambda: 6,
            "That is the top of the lower die.": lambda: 4,
        },
    ),
    "19.5": Answer(
        4,
        lambda: min(((1 + x / 100) / 2) ** 20 / (x / 100) ** 15 for x in range(100, 1000)),
        {
            "That is the exact chance. Give the bound.": lambda: scipy.stats.binom.sf(14, 20, 0.5),
            "That is Chebyshev's bound.": lambda: 5 / 25,
            "That is a true bound, but another x does better.": lambda: 1.5**20 / 2**15,
        },
        chance=True,
        bound="at most",
    ),
    "19.7": Answer(
        0,
        lambda: round(sum(min(2**k, 2**20) / 2**k for k in range(1, 100))),
        {"Games of more than 20 tosses still pay all that the bank has.": lambda: 20},
        units=["coins"],
    ),
}


def tail_bound(faces: list[int], dice: int, total: int, theta: float) -> float:
    return sum(float(p) * exp(theta * (t - total)) for t, p in (dice @ Die(faces)).items())


FUNCTIONS = {
    "19.9": Function(
        tail_bound,
        [
            ([0], 1, 1, 1),
            ([0, 1], 1, 0, 1),
            ([0, 1], 2, 2, 1),
            ([1, 1, 4], 2, 7, 0.5),
            ([0, 1], 20, 15, 1),
            ([1, 2, 3, 4, 5, 6], 10, 50, 0.5),
        ],
    )
}


def three_bounds(rng: Random) -> Problem:
    seats, tenths = rng.randrange(40, 201, 2), rng.randint(2, 5)
    p = tenths / 10
    mean, variance = seats * p, seats * p * (1 - p)
    line = round(mean + sqrt(variance) * rng.uniform(2, 3.5))
    x = line * (1 - p) / ((seats - line) * p)
    return Problem(
        title="Three promises",
        tools="pencil",
        story=f"Each of {seats} computers, independently, calls a server with chance "
        f"{tenths}/10. The server fails if {line} or more call. You want upper bounds on "
        "the chance of that.",
        numbers=f"{line} of {seats} at {tenths}/10",
        parts=[
            Part(
                "What does Markov's inequality give?",
                mean / line,
                3,
                "np/t.",
                mistakes={"> for ≥": mean / (line + 1)},
            ),
            Part(
                "What does Chebyshev's inequality give? Do not halve it.",
                variance / (line - mean) ** 2,
                4,
                "np(1 − p)/(t − np)².",
                mistakes={"the deviation for the variance": sqrt(variance) / (line - mean) ** 2},
            ),
            Part(
                "What is the best Chernoff bound?",
                (1 - p + p * x) ** seats / x**line,
                4,
                "(1 − p + px)ⁿ/xᵗ, which is least at x = t(1 − p)/((n − t)p).",
                mistakes={
                    "x = t/np, which is not the best": (1 - p + line / seats) ** seats
                    * (mean / line) ** line
                },
            ),
        ],
        in_words="Which of the three still holds if the computers may influence one "
        "another in any way, and why?",
        model_answer="Only Markov's. It needs just the mean, and means add regardless. The "
        "variance in (b) and the product of generating functions in (c) both used "
        "independence.",
        rubric=["Names Markov's alone.", "Says where the others use independence."],
    )


def dinner(rng: Random) -> Problem:
    none, one, letters = rng.randint(5, 9), rng.randint(1, 4), rng.randint(3, 7)
    margin = rng.randint(2, 15)
    reply = Die({0: none, 1: one, 2: 20 - none - one})
    total = letters @ reply
    enough = 10 * reply.variance * Fraction(100, margin) ** 2
    return Problem(
        title="Replies to an invitation",
        tools="pencil",
        story=f"Each invitation, independently, brings no guest with chance {none}/20, "
        f"one with chance {one}/20, and otherwise two. Let G(x) be the probability "
        f"generating function of the number of guests from {letters} invitations.",
        numbers=f"{none} and {one} in 20; {letters} invitations; {margin}/100",
        parts=[
            Part(
                "Find G(2).",
                sum(p * 2**guests for guests, p in total.items()),
                2,
                "One invitation's polynomial at 2, to the power of the number of invitations.",
                mistakes={
                    "multiplied for raised": letters
                    * sum(p * 2**guests for guests, p in reply.items())
                },
            ),
            Part(
                "What is the chance that the number of guests is even, counting zero as "
                "even? Consider G(−1).",
                sum(p for guests, p in total.items() if guests % 2 == 0),
                4,
                "G(−1) is the chance of even less that of odd, so take (1 + G(−1))/2.",
                mistakes={"G(−1) itself": (1 - one / 10) ** letters},
            ),
            Part(
                "You want the average guests per invitation to miss its mean by "
                f"{margin}/100 or more with a chance of at most 1/10. What is the fewest "
                "invitations for which Chebyshev's inequality promises that?",
                ceil(enough),
                0,
                "10σ²/m², rounded up, where σ² is one invitation's variance.",
                slack=slack_to_round_up(enough),
                mistakes={"rounded down": floor(enough)},
            ),
        ],
        in_words="Would you really need as many as (c)? What would give a better "
        "estimate, and what would you give up?",
        model_answer="No, since Chebyshev's bound must cover every distribution with that "
        "variance. The central limit theorem gives a much smaller number, but as an "
        "approximation and not a guarantee.",
        rubric=["Says no, and offers the bell.", "Says that the guarantee is lost."],
    )


HOMEWORK = [
    Homework(lesson=37, chapters=[19], draw=three_bounds),
    Homework(lesson=38, chapters=[19], draw=dinner),
]
