"""Chapter 22: the answers to its exercises, and its homework."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil, floor
from random import Random

import numpy as np

from dicebook import Die, d
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import slack_for


def _best_of_all_rules(die: Die, rolls: int) -> Fraction:
    """Try every list of lowest faces to keep, one for each roll but the last."""

    def worth(lowest: tuple[int, ...]) -> Fraction:
        if not lowest:
            return die.mean
        later = worth(lowest[1:])
        return sum((p * (x if x >= lowest[0] else later) for x, p in die.items()), Fraction(0))

    return max(map(worth, product(die.outcomes, repeat=rolls - 1)))


def _five_alike(*, switch: bool) -> float:
    """A chain on the size of the group that is kept."""
    moves = np.zeros((6, 6))
    for kept in range(6):
        for new in product(range(6), repeat=5 - kept):
            counts = Counter([0] * kept + list(new))
            moves[kept, max(counts.values()) if switch or not kept else counts[0]] += 6 ** (
                kept - 5
            )
    return float(np.linalg.matrix_power(moves, 3)[0, 5])


def _fair_start() -> int:
    """Value iteration one roll at a time, on win[mine, theirs, mine + turn total]."""
    scores = np.arange(100)
    win = np.ones((100, 100, 106))
    start, before = np.full((100, 100), 0.5), np.zeros((100, 100))
    while abs(start - before).max() > 1e-4:
        roll = (1 - start.T[:, :, None] + sum(win[:, :, w : w + 100] for w in range(2, 7))) / 6
        win[:, :, :100] = np.maximum(roll, 1 - start)
        start, before = roll[scores, :, scores], start
    return int(abs(start[0] - 0.5).argmin())


_OFFER = Die({200: 5, 220: 3, 260: 2})

ANSWERS = {
    "22.1": Answer(
        2,
        lambda: _best_of_all_rules(d(8), 2),
        {
            "That is one roll, with no choice.": lambda: 4.5,
            "You cannot see both rolls and then pick the higher.": lambda: 372 / 64,
        },
        units=["coins"],
    ),
    "22.2": Answer(
        2,
        # Keeping `least` or more pays the mean of those faces, less a geometric count of rerolls.
        lambda: max(
            Fraction(least + 6, 2) - Fraction(least - 1, 7 - least) for least in range(1, 7)
        ),
        {
            "The first roll is free.": lambda: 3,
            "That is the mean face that you keep. Take off the cost of the rerolls.": lambda: 5,
        },
        units=["coins"],
    ),
    "22.3": Answer(
        3,
        lambda: Fraction(
            sum(
                (6 in (a, b, c)) - ((a if a >= 5 else b if b >= 4 else c) == 6)
                for a, b, c in product(range(1, 7), repeat=3)
            ),
            216,
        ),
        {
            "That is your own chance. Take away hers.": lambda: 91 / 216,
            "That is her chance. Take it from yours.": lambda: 1 / 3,
        },
        chance=True,
    ),
    "22.4": Answer(
        2,
        lambda: _best_of_all_rules(_OFFER, 3),
        {
            "That is for two offers.": lambda: _best_of_all_rules(_OFFER, 2),
            "As the first offer, 220 is worth less than waiting.": lambda: 231.5,
            "You cannot go back to an offer that you refused.": lambda: 237.02,
        },
        units=["thousand"],
        scale=1000,
    ),
    "22.6": Answer(
        4,
        lambda: _five_alike(switch=True),
        {
            "The rerolled dice may make a larger group on another face.": lambda: _five_alike(
                switch=False
            ),
            "That is for one face, named in advance.": lambda: (1 - (5 / 6) ** 3) ** 5,
        },
        chance=True,
    ),
    "22.7": Answer(
        0,
        _fair_start,
        {"That is a whole turn's worth. The first player is only half a turn ahead.": lambda: 8},
        units=["points"],
    ),
}


def game_value(faces: list[int], rolls: int) -> Fraction:
    return _best_of_all_rules(Die(faces), rolls)


FUNCTIONS = {
    "22.9": Function(
        game_value,
        [([1], 1), ([-1], 1), ([0, 1], 2), ([-2, 1], 2), ([1, 1, 4], 3), ([1, 2, 3, 4, 5, 6], 4)],
    )
}


def toll(rng: Random) -> Problem:
    sides, fee, rolls = rng.randint(12, 60), rng.randint(1, 4), rng.randint(3, 6)

    def step(onward: Fraction) -> Fraction:
        """The mean of the larger of a spin and the value of going on."""
        refused = floor(onward)
        return (refused * onward + sum(range(refused + 1, sides + 1))) / sides

    values = [Fraction(sides + 1, 2)]
    for _ in range(rolls - 1):
        values.append(step(values[-1] - fee))
    carried = round(values[1], 3)
    for _ in range(rolls - 2):
        carried = step(carried - fee)
    return Problem(
        title="The wheel at the fair",
        tools="pencil",
        story="A wheel is equally likely to stop on any whole number from 1 to "
        f"{sides}, and you win that many coins. The first spin is free. You may give up "
        f"any result and spin again, for a fee of {fee} each time, up to {rolls} spins "
        "in all. You play for the best mean of winnings less fees.",
        numbers=f"1 to {sides}, fee {fee}, {rolls} spins",
        parts=[
            Part(
                "What would the game be worth with at most 2 spins?",
                values[1],
                3,
                "The mean of max(X, v − fee), where v is the mean of one spin.",
                mistakes={"the fee left out": step(values[0])},
            ),
            Part(
                f"What is it worth with {rolls}?",
                values[-1],
                3,
                "Repeat that step, with each value as the next v.",
                slack=slack_for(values[-1], carried, places=3),
                mistakes={"a spin too few": values[-2]},
            ),
            Part(
                "What is the lowest first spin for which stopping is at least as good as going on?",
                ceil(values[-2] - fee),
                0,
                "The value with one spin fewer, less the fee, rounded up.",
                mistakes={"rounded down": floor(values[-2] - fee)},
            ),
        ],
        in_words="After paying a fee, a player refuses a result because it would not "
        "cover that fee. What is wrong with his reasoning?",
        model_answer="That fee is gone whichever he chooses, so it cannot favour either "
        "choice. He should compare the result only with the value of the spins that are "
        "left, less the next fee.",
        rubric=[
            "Says that a past fee is the same under both choices.",
            "States the right comparison.",
        ],
    )


def hog(rng: Random) -> Problem:
    sides, bust = rng.randint(8, 20), rng.randint(2, 4)
    faces = range(bust + 1, sides + 1)
    stop = ceil(Fraction(sum(faces), bust))
    start = rng.randrange(max(stop - bust - 1, 1))  # so that one roll may not be enough

    def turn(hold: int) -> tuple[float, float]:
        """The mean score, and the chance of going bust."""
        score = {t: float(t) for t in range(hold, hold + sides)}
        safe = dict.fromkeys(score, 1.0)
        for t in reversed(range(start, hold)):
            score[t] = sum(score[t + w] for w in faces) / sides
            safe[t] = sum(safe[t + w] for w in faces) / sides
        return score[start], 1 - safe[start]

    (score, goes_bust), (early_score, early_bust) = turn(stop), turn(stop - 1)
    return Problem(
        title="A bigger pig",
        tools="pencil, then code",
        story=f"A turn of Pig is played with a fair die numbered 1 to {sides}. Any roll "
        f"of {bust} or less is bust, and scores nothing for the turn. Other rolls add to "
        f"the turn total, which is now {start}.",
        numbers=f"d{sides}, bust on 1 to {bust}; at {start}",
        parts=[
            Part(
                "What is the lowest total at which one more roll would not raise your mean score?",
                stop,
                0,
                "The sum of the safe faces over the number of bust faces, rounded up.",
                mistakes={"the last total worth a roll": stop - 1},
            ),
            Part(
                "If you hold as soon as you have that many, what is your mean score for this turn?",
                score,
                3,
                "Work backward. A total that you hold is worth itself, and any other the "
                "mean of what follows, with 0 for a bust.",
                mistakes={"holding a point sooner": early_score},
            ),
            Part(
                "What is the chance that you go bust on the way?",
                goes_bust,
                4,
                "The same recursion, with 1 for a total that you hold, gives the chance "
                "of not going bust.",
                mistakes={"holding a point sooner": early_bust},
            ),
        ],
        in_words="Describe a position, in a race to a winning score, in which you should "
        "roll on beyond (a), and say why.",
        model_answer="When the opponent is about to win and you are far behind. Points banked "
        "are then worth almost nothing. The aim is the chance of winning, and a long "
        "shot has more of that than a good mean has.",
        rubric=["Gives a suitable position.", "Tells the chance of winning from the mean score."],
    )


HOMEWORK = [
    Homework(lesson=43, chapters=[22], draw=toll),
    Homework(lesson=44, chapters=[22], draw=hog),
]
