"""Chapter 4: the answers to its exercises, and its homework."""

from bisect import bisect
from fractions import Fraction
from functools import cache
from random import Random

from dicebook import Race, dragon, markov, recursion
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import BLOWS, win_chance, win_with_amulet

ANSWERS = {
    "4.1": Answer(
        4,
        lambda: markov.win_chance(dragon(hp=4)),
        {
            "A 20 does not kill you. It leaves the fight as it was.": lambda: win_chance(
                [None, None, *BLOWS], 4
            ),
            "You have divided by 20, as if this roll's 20 lost the fight.": lambda: (
                recursion.win_chance(dragon(hp=4)) * 19 / 20
            ),
            "A 2 or a 3 does not lose. The fight goes on.": lambda: 16 / 19,
        },
        chance=True,
    ),
    "4.2": Answer(
        4,
        lambda: win_chance([None, *BLOWS, 40], 250),
        {
            "The 20 deals 40 here, not 20.": lambda: win_chance([None, *BLOWS, 20], 250),
            "That is the old rule, where a 20 deals nothing.": lambda: win_chance(
                [None, *BLOWS], 250
            ),
            "A 20 does not kill you.": lambda: win_chance([None, None, *BLOWS], 250),
        },
        chance=True,
    ),
    "4.3": Answer(
        4,
        lambda: markov.expected_rolls(Race.from_faces([None, 2, 3, 4, 5, 6], target=20)) / 6,
        {
            "That is the chance of reaching 20 safely.": lambda: win_chance(
                [None, 2, 3, 4, 5, 6], 20
            ),
            "In Pig the top face counts too.": lambda: 1 - win_chance([None, 2, 3, 4, 5, 0], 20),
            "You stop on exactly 20 as well.": lambda: 1 - win_chance([None, 2, 3, 4, 5, 6], 21),
        },
        chance=True,
    ),
    "4.4": Answer(
        3,
        lambda: win_chance([5, 2, 0, None], 30, [10, 6, 3, 1]),
        {"An idle day does not end the work.": lambda: win_chance([5, 2, None], 30, [10, 6, 4])},
        chance=True,
    ),
    "4.5": Answer(
        4,
        win_with_amulet,
        {
            "The dragon does not heal when the amulet breaks.": lambda: (
                1 - (1 - recursion.win_chance(dragon())) ** 2
            )
        },
        chance=True,
    ),
    "4.6": Answer(
        4,
        lambda: (2 + 3 / 4) / 4,
        {
            "A blank is not a defeat. It leaves the fight as it was.": lambda: (2 + 3 / 6) / 6,
            "Two faces are blank, and both are rerolled.": lambda: (2 + 3 / 5) / 5,
            "That is the chance against one hit point.": lambda: 3 / 4,
        },
        chance=True,
    ),
}


def beat_dragon(hp: int, sides: int) -> float | Fraction:
    return recursion.win_chance(dragon(hp=hp, sides=sides))


FUNCTIONS = {
    "4.8": Function(
        beat_dragon, [(1, 3), (0, 6), (1, 4), (3, 2), (3, 4), (5, 6), (3, 20), (17, 8), (20, 20)]
    )
}


@cache  # a class meets the same few wyverns again and again
def _beaten(race: Race) -> float | Fraction:
    return recursion.win_chance(race, exact=True)


def wyvern(rng: Random) -> Problem:
    sides, glance = rng.choice([10, 12, 20]), rng.randint(2, 4)
    weak, hp = glance + rng.randint(2, 3), rng.randint(30, 120)
    faces = [None, *[0] * (glance - 1), *range(glance + 1, sides + 1)]
    glancing = {2: "A 2", 3: "A 2 or 3", 4: "A 2, 3 or 4"}[glance]

    def win(hit_points: int) -> float | Fraction:
        return _beaten(Race.from_faces(faces, target=hit_points))

    # Count the hit points from 1 up that leave you the favourite. None does beyond 200.
    fair = bisect(range(1, 200), False, key=lambda points: win(points) <= Fraction(1, 2))
    return Problem(
        title="The wyvern",
        tools="pencil, then code",
        story=f"You fight a wyvern by rolling a d{sides} again and again. A 1 kills you. "
        f"{glancing} glances off its hide and does nothing. A roll from {glance + 1} to {sides} "
        "deals that much damage.",
        numbers=f"d{sides}, wounds from {glance + 1}; {weak} hp and {hp} hp",
        parts=[
            Part(
                f"By hand: what is your chance of beating a wyvern with {weak} hit points?",
                win(weak),
                4,
                "Leave out the glancing faces, so that k faces remain, death among them. A wyvern "
                "that any wound kills is beaten with chance (k − 1)/k. Split by the first roll.",
                mistakes={"> for ≥": win(weak + 1)},
            ),
            Part(
                f"What is your chance against {hp} hit points?",
                win(hp),
                4,
                "W(T) is the sum of W(T − w) over the wounding faces w, divided by k, and "
                "W(T) = 1 for T ≤ 0. Fill a list upward.",
                mistakes={"> for ≥": win(hp + 1)},
            ),
            Part(
                "What is the most hit points against which your chance is above one half?",
                fair,
                0,
                "The last T in the same list with W(T) > 1/2.",
                mistakes={"the first below a half": fair + 1},
            ),
        ],
        in_words="Your table decides to reroll every glancing blow at once. How do your answers "
        "change?",
        model_answer="Not at all. A glancing blow leaves the state as it was, so it puts W(T) on "
        "both sides of the equation, and solving for W(T) is the same as rerolling it.",
        rubric=[
            "Says that they do not change.",
            "Says that a glancing blow leaves the state as it was.",
        ],
    )


def enraged(rng: Random) -> Problem:
    sides, rage, hp = rng.choice([10, 12, 20]), rng.randint(6, 25), rng.randint(30, 70)

    def chances(line: int) -> list[float]:
        win = [1.0]
        for left in range(1, hp + 1):
            wounds = range(3 if left <= line else 2, sides + 1)
            win.append(sum(win[max(left - w, 0)] for w in wounds) / sides)
        return win

    win, calmly = chances(rage), chances(0)
    calm = Race.from_faces([None, *range(2, sides + 1)], target=hp - rage)
    return Problem(
        title="The enraged bear",
        tools="code",
        story=f"You fight a bear with {hp} hit points by rolling a d{sides} again and "
        "again. A 1 kills you, and every other face deals its own number. But whenever "
        f"you roll against a bear with {rage} hit points or fewer, it is enraged, and a "
        "2 kills you as well, dealing nothing.",
        numbers=f"d{sides}, {hp} hp, enraged at {rage}",
        parts=[
            Part(
                f"What is your chance of winning once the bear has exactly {rage} hit points?",
                win[rage],
                4,
                "W(T) is the sum of W(T − w) for w from 3 up, over the number of sides, "
                "with W(T) = 1 for T ≤ 0.",
                mistakes={"a 2 still wounds": calmly[rage]},
            ),
            Part(
                "What is your chance of winning from the start?",
                win[hp],
                4,
                "Carry on with the same list, adding the term for w = 2 above the line of rage.",
                mistakes={"< for ≤": chances(rage - 1)[hp]},
            ),
            Part(
                "What is the chance that you die while the bear still has more than "
                f"{rage} hit points?",
                1 - recursion.win_chance(calm),
                4,
                "One minus your chance against a calm bear that has only the hit points "
                "above the line.",
                mistakes={"≥ for >": 1 - calmly[hp - rage + 1]},
            ),
        ],
        in_words="Suppose instead that the bear were enraged by any two rolls running of "
        "8 or more. Would its hit points still do as the state?",
        model_answer="No. The future would also depend on whether the last roll was 8 or "
        "more, and on whether the bear is already enraged. The state must hold those "
        "too.",
        rubric=[
            "Says no, because the past now matters beyond the hit points.",
            "Names what must be added to the state.",
        ],
    )


HOMEWORK = [
    Homework(lesson=3, chapters=[4], draw=wyvern),
    Homework(lesson=13, chapters=[4], draw=enraged),
]
