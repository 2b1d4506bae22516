"""Chapter 13: the answers to its exercises, and its homework."""

from fractions import Fraction
from itertools import count
from math import ceil, floor, sqrt
from random import Random

from dicebook import Race, d, markov
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import rolls_needed, slack_to_round_up

# The levels at which the Slayer gains a point of damage, one entry for each point.
_SLAYER_GAINS = [
    *(8, 14, 21, 28) * 2,  # Strength and Dexterity
    *(6, 11, 16, 21, 26),  # magic
    *(11, 21),  # stance
    *(5, 5, 15, 15, 15, 25, 25, 25),  # class bonus
]


def _slayer_change(level: int) -> float:
    """How her hits to kill change on reaching a level."""
    before, after = (
        (8 * (n + 1) + 14) / (16.5 + sum(gain <= n for gain in _SLAYER_GAINS))
        for n in (level - 1, level)
    )
    return after - before


ANSWERS = {
    "13.1": Answer(
        2,
        lambda: (8 * 16 + 14) / (6.5 + 6 + 3 + 3 + 2),
        {
            "The monster has ROLE times (level + 1), plus CON.": lambda: (8 * 15 + 14) / 20.5,
            "Remember the stance.": lambda: (8 * 16 + 14) / (6.5 + 6 + 3 + 2),
        },
        units=["hits", "to kill"],
    ),
    "13.2": Answer(
        2,
        lambda: 8 * 20 / (3 + 2 + 2),
        {
            "That is her limit with the magic weapon.": lambda: 8 * 20 / 11,
            "That is the Slayer's limit without magic.": lambda: 8 * 20 / (18 - 4),
        },
        units=["hits", "to kill"],
    ),
    "13.3": Answer(
        0,
        lambda: min(range(2, 31), key=_slayer_change),
        {"That is the biggest rise.": lambda: max(range(2, 31), key=_slayer_change)},
        units=["level", "st"],
    ),
    "13.4": Answer(
        0,
        lambda: next(n for n in count(1) if Fraction(600 + 3 * n, n) <= Fraction(315, 100)),
        {"The margin is 5% of 3, not 0.05.": lambda: 600 / 0.05},
        units=["copies", "books"],
        bound="at least",
    ),
    "13.6": Answer(
        3,
        lambda: 1 + 1 + 10 / 16 + 1 / 64,
        {
            "That is the ratio H, which ignores the overshoot.": lambda: 10 / 4.5,
            "Three 1s deal only 9, so a fourth hit may be needed.": lambda: 2 + 10 / 16,
        },
        units=["hits", "blows"],
    ),
}


def mean_hits(sides: int, bonus: int, hp: int) -> float:
    return markov.expected_rolls(Race(d(sides) + bonus, target=hp))


FUNCTIONS = {
    "13.8": Function(
        mean_hits,
        [(2, 0, 1), (2, 0, 2), (1, 1, 3), (6, 0, 0), (4, 0, 3), (4, 2, 10), (6, 0, 13), (8, 4, 34)],
    )
}


def treadmill(rng: Random) -> Problem:
    role, con, level = rng.choice([6, 8, 10]), rng.randint(10, 24), rng.randint(3, 20)
    base, tenths = rng.randint(9, 15), rng.randint(4, 8)
    slope = Fraction(tenths, 10)

    def reaches(limit: Fraction) -> Fraction:
        return (9 * limit * base - 10 * con) / (10 * role - 9 * limit * slope)

    exact, carried = reaches(role / slope), reaches(round(role / slope, 2))
    return Problem(
        title="A designer's treadmill",
        tools="pencil",
        story=f"In a new game, a monster of level L has {role}L + {con} hit points. A "
        f"hero of level L deals {base} + 0.{tenths}L on an average hit, with no "
        "rounding. H(L) is the hit points over that mean damage.",
        numbers=f"{role}L + {con}, {base} + 0.{tenths}L; level {level}",
        parts=[
            Part(
                f"Find H({level}).",
                (role * level + con) / (base + slope * level),
                2,
                "Put the level into both lines, and divide.",
                mistakes={"the slopes alone": role / slope},
            ),
            Part(
                "Find the limit of H.",
                role / slope,
                2,
                "The ratio of the slopes.",
                mistakes={"the ratio of the constants": con / base},
            ),
            Part(
                "What is the first whole level at which H is at least 90% of its limit?",
                ceil(exact),
                0,
                "Multiply out the inequality, which is linear in L, and round up.",
                slack=max(slack_to_round_up(exact), abs(ceil(carried) - ceil(exact))),
                mistakes={"rounded down": floor(exact)},
            ),
        ],
        in_words="The game ends at level 30. How much does (b) tell its designer?",
        model_answer="Little. The gap to the limit closes only like 1/L, and (c) lies far "
        "beyond the last level. She should look at H over the levels that are played.",
        rubric=[
            "Compares (c) with the last level.",
            "Concludes that the limit does not describe real play.",
        ],
    )


def hatchet(rng: Random) -> Problem:
    sides, bonus, hp = rng.choice([4, 6, 8, 10, 12]), rng.randint(1, 8), rng.randint(21, 70)
    blow = d(sides) + bonus
    needed = rolls_needed(blow, hp)
    mean, square = (sum(n**power * chance for n, chance in needed) for power in (1, 2))
    return Problem(
        title="What the ratio leaves out",
        tools="code",
        story=f"Every blow of a hatchet hits, and deals d{sides} + {bonus}. A monster "
        f"has {hp} hit points.",
        numbers=f"d{sides} + {bonus}, {hp} hp",
        parts=[
            Part(
                "Find its hit points divided by the mean blow.",
                hp / blow.mean,
                3,
                "The mean blow is (sides + 1)/2 plus the bonus.",
                mistakes={"half the sides for the mean": hp / (sides / 2 + bonus)},
            ),
            Part(
                "Find the true mean number of blows that it takes to kill.",
                mean,
                3,
                "Add P(Sₙ < T) over n = 0, 1, 2, ….",
                mistakes={"(a) rounded up": ceil(hp / blow.mean)},
            ),
            Part(
                "Find the standard deviation of that number.",
                sqrt(square - mean**2),
                3,
                "Differences of the same tails give the distribution, and so the mean square.",
                mistakes={"the variance": square - mean**2},
            ),
        ],
        in_words="A second hatchet has the same mean blow, but a smaller die and a larger "
        "bonus. What would you usually expect of (a) and of (c)?",
        model_answer="(a) is unchanged, since it uses only the mean. (c) is usually smaller, "
        "since the blows vary less, though rounding to whole blows can upset that when "
        "the hit points are close to a whole number of mean blows.",
        rubric=[
            "Says that (a) is the same.",
            "Says that (c) usually falls, as the blows vary less.",
        ],
    )


HOMEWORK = [
    Homework(lesson=26, chapters=[13], draw=treadmill),
    Homework(lesson=27, chapters=[13], draw=hatchet),
]
