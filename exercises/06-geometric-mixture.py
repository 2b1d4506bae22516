"""Chapter 6: the answers to its exercises, and its homework."""

from fractions import Fraction
from itertools import count
from math import log
from random import Random

from dicebook import Die, Race, d, dragon, recursion
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import rolls_needed, slack_for

ANSWERS = {
    "6.1": Answer(
        3,
        lambda: (10 @ Die({0: 19, 1: 1})).p(0),
        {"That ignores the news that you have already lasted 20 rolls.": lambda: 0.95**30},
        chance=True,
    ),
    "6.2": Answer(
        4,
        lambda: recursion.win_chance(Race(Die([12]), target=250, death=0.05)),
        {
            "Twenty blows deal only 240.": lambda: 0.95**20,
            "The number of blows must be a whole number.": lambda: 0.95 ** (250 / 12),
        },
        chance=True,
    ),
    "6.3": Answer(
        0,
        lambda: next(terms for terms in count() if 0.99**terms <= 1e-6),
        {"A guarantee has to round up.": lambda: int(log(1e-6) / log(0.99))},
        units=["terms"],
        bound="at least",
    ),
    "6.4": Answer(
        3,
        lambda: recursion.win_chance(Race(d(4), target=100, death=0.02)),
        {"The number of days needed is random, not exactly 40.": lambda: 0.98**40},
        chance=True,
    ),
    "6.5": Answer(
        3,
        lambda: sum(p * max(39 - n, 0) / 39 for n, p in rolls_needed(dragon().die, 250)),
        {
            "From 0 to 38 there are 39 possible allowances.": lambda: sum(
                p * max(39 - n, 0) / 38 for n, p in rolls_needed(dragon().die, 250)
            )
        },
        chance=True,
    ),
    "6.6": Answer(
        4,
        lambda: 5**3 / 6**4,
        {
            "That is the chance of at least three. The fourth roll must be fatal.": lambda: (
                (5 / 6) ** 3
            ),
            "That makes the third roll the fatal one.": lambda: 5**2 / 6**3,
        },
        chance=True,
    ),
}


def mixed_chance(allowances: list[float], sides: int, target: int) -> float:
    return sum(p * float((n @ d(sides)).at_least(target)) for n, p in enumerate(allowances))


FUNCTIONS = {
    "6.8": Function(
        mixed_chance,
        [
            ([0, 1], 2, 1),
            ([0, 1], 2, 2),
            ([1], 6, 1),
            ([0.5, 0.5], 4, 2),
            ([0.25, 0.25, 0.5], 2, 3),
            ([0.1, 0.2, 0.3, 0.4], 6, 7),
            ([0, 0, 0, 0.5, 0.5], 8, 20),
        ],
    )
}


def diver(rng: Random) -> Problem:
    risk, dives, pearls = rng.randint(8, 40), rng.randint(5, 20), rng.randint(3, 8)
    tenths = rng.randint(2, 8)
    spared, find = 1 - Fraction(1, risk), Fraction(tenths, 10)
    one_more = spared * find / (1 - spared * (1 - find))
    return Problem(
        title="The pearl diver",
        tools="pencil",
        story=f"Each morning, with chance 1/{risk}, storms end the season before the "
        "diver can go out. Otherwise she dives once, and finds one pearl with chance "
        f"{tenths}/10. Everything is independent.",
        numbers=f"1/{risk}, {tenths}/10; {dives} dives, {pearls} pearls",
        parts=[
            Part(
                f"What is the chance that she makes at least {dives} dives?",
                spared**dives,
                4,
                "The geometric tail, (1 − p)ⁿ.",
                mistakes={"a morning too few": spared ** (dives - 1)},
            ),
            Part(
                "What is the mean number of pearls in a season?",
                (risk - 1) * find,
                2,
                "The mean allowance, (1 − p)/p, times the chance of a pearl.",
                mistakes={"the stormy day counted": risk * find},
            ),
            Part(
                f"What is the chance that she finds at least {pearls} pearls?",
                one_more**pearls,
                4,
                "With q = 1 − p and f the chance of a pearl, the next pearl comes before "
                "the storms with chance qf/(1 − q(1 − f)). Raise that to the number of pearls. "
                "Summing the mixture gives the same.",
                mistakes={"> for ≥": one_more ** (pearls + 1)},
            ),
        ],
        in_words="The season has already lasted for a month. How many more dives should "
        "she expect, compared with the day that it opened?",
        model_answer="Just as many. The geometric allowance has no memory, since each "
        "morning's risk is independent of the mornings before.",
        rubric=["Says the same number.", "Gives independence, or lack of memory, as the reason."],
    )


def lantern(rng: Random) -> Problem:
    most, sides, bonus = rng.randint(3, 8), rng.choice([4, 6, 8, 10, 12]), rng.randint(1, 4)
    blow = d(sides) + bonus
    hp = rng.randint(int(blow.mean) + 2, int((most - 1) * blow.mean))
    totals = [n @ blow for n in range(1, most + 1)]
    wins = [total.at_least(hp) for total in totals]
    win, last = sum(wins, Fraction(0)) / most, wins[-1] / most
    return Problem(
        title="While the lantern lasts",
        tools="code",
        story="Your lantern will last for a number of blows that is equally likely to "
        f"be anything from 1 to {most}, independently of their damage. Each deals "
        f"d{sides} + {bonus}. You win if they deal at least {hp} before the light fails.",
        numbers=f"1 to {most} blows of d{sides} + {bonus}; {hp} hp",
        parts=[
            Part(
                "If you strike every blow that the lantern allows, what is your mean total damage?",
                d(most).mean * blow.mean,
                2,
                "The mean number of blows times the mean blow.",
                mistakes={"half the most blows": most / 2 * blow.mean},
            ),
            Part(
                "What is your chance of winning?",
                win,
                4,
                "Average P(Sₙ ≥ T) over the lantern's values of n.",
                mistakes={"> for ≥": sum(total.at_least(hp + 1) for total in totals) / most},
            ),
            Part(
                "Given that you win, what is the chance that the lantern was good for "
                f"all {most} blows?",
                last / win,
                4,
                "The last term of that average, divided by the whole.",
                slack=slack_for(last / win, last / round(win, 4), places=4),
                mistakes={"the unconditional chance": 1 / most},
            ),
        ],
        in_words="The mixture asks only about the total after the last blow. What if some "
        "blows could heal the monster?",
        model_answer="The total could then reach the target and fall back below it. Ending "
        "below the line would no longer show that it was never crossed, so the mixture "
        "would give too small a chance.",
        rubric=[
            "Says that the total may cross the line and come back.",
            "Says that the mixture would miss those wins.",
        ],
    )


HOMEWORK = [
    Homework(lesson=15, chapters=[6], draw=diver),
    Homework(lesson=16, chapters=[6], draw=lantern),
]
