"""Chapter 21: the answers to its exercises, and its homework."""

from fractions import Fraction
from itertools import product
from random import Random

import numpy as np

from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import slack_for

_LOSE = Fraction(251, 495)


def _settled(moves: list[list[float]], state: int) -> float:
    return float(np.linalg.matrix_power(np.array(moves), 500)[0, state])


def _craps_throws() -> float:
    """The sum of the chances that the bet is still open after 0, 1, 2, ... throws."""
    return 1 + sum(2 * n / 36 * (1 - (n + 6) / 36) ** k for n in (3, 4, 5) for k in range(200))


def _knight_moves() -> int:
    steps = [(a, b) for a, b in product(range(-2, 3), repeat=2) if abs(a * b) == 2]
    return sum((8 - abs(a)) * (8 - abs(b)) for a, b in steps)


ANSWERS = {
    "21.1": Answer(
        3,
        lambda: _settled([[5 / 6, 1 / 6], [2 / 6, 4 / 6]], 0),
        {
            "That is the blue die's share.": lambda: 1 / 3,
            "She keeps one die longer than the other.": lambda: 1 / 2,
        },
        chance=True,
    ),
    "21.2": Answer(
        3,
        _craps_throws,
        {"Count the first throw too.": lambda: _craps_throws() - 1},
        units=["throws", "rolls"],
    ),
    "21.3": Answer(
        0,
        lambda: round(9**12 / 5**12),
        {"That would be for a game that starts with 24 each.": lambda: round(1.8**24)},
        units=["times", "x", "as likely"],
    ),
    "21.4": Answer(
        3,
        lambda: _settled([[0.6, 0.3, 0.1], [0.2, 0.6, 0.2], [0, 0.1, 0.9]], 2),
        {
            "That is one day after an equal start. The shares go on changing.": lambda: 0.4,
            "That is the market's share.": lambda: 0.25,
        },
        chance=True,
    ),
    "21.6": Answer(
        3,
        # The house takes its edge from each stake that is laid.
        lambda: (2 * _LOSE - 1) * sum((2 * _LOSE) ** bet for bet in range(6)),
        {
            "That is the mean gain. Give the loss, as a positive number.": lambda: (
                1 - (2 * _LOSE) ** 6
            ),
            "That is the chance of losing everything.": lambda: _LOSE**6,
            "Set the usual gain of one coin against that.": lambda: 63 * _LOSE**6,
        },
        units=["coins"],
    ),
    "21.8": Answer(
        0,
        lambda: _knight_moves() // 2,
        {
            "The squares do not have equal shares. A corner is hard to reach.": lambda: 64,
            "A corner has two legal moves, not one.": _knight_moves,
        },
        units=["moves"],
    ),
}


def reach_goal(purse: int, goal: int, chance: float) -> float:
    """Each coin adds to the chance a fixed multiple of what the coin before it added."""
    gains = [((1 - chance) / chance) ** coin for coin in range(goal)]
    return sum(gains[:purse]) / sum(gains)


FUNCTIONS = {
    "21.9": Function(
        reach_goal,
        [
            (0, 2, 0.25),
            (1, 2, 0.25),
            (1, 2, 0.5),
            (2, 2, 0.75),
            (1, 3, 0.5),
            (2, 5, 0.6),
            (6, 9, 0.4),
        ],
    )
}


def bus_fare(rng: Random) -> Problem:
    percent, purse = rng.randint(46, 49), 2 * rng.randint(3, 25)
    goal = purse + 2 * rng.randint(2, 12)
    ratio = Fraction(100 - percent, percent)

    def reaches(stake: int) -> Fraction:
        return (ratio ** (purse // stake) - 1) / (ratio ** (goal // stake) - 1)

    def bets(chance: Fraction) -> Fraction:
        return (purse - goal * chance) / Fraction(100 - 2 * percent, 100)

    return Problem(
        title="The fare home",
        tools="pencil",
        story=f"You have {purse} coins, and the coach home costs {goal}. You bet one "
        "coin at a time until you have the fare or nothing. Each bet, independently, "
        f"gains its stake with chance {percent}/100, and otherwise loses it.",
        numbers=f"{purse} into {goal} at {percent}/100",
        parts=[
            Part(
                "What is the chance that you get the fare?",
                reaches(1),
                4,
                "((q/p)ᵏ − 1)/((q/p)ᵀ − 1).",
                mistakes={"fair bets": purse / goal},
            ),
            Part(
                "What is the mean number of bets?",
                bets(reaches(1)),
                1,
                "The mean loss, k − TW, over the mean loss on one bet, q − p.",
                slack=slack_for(bets(reaches(1)), bets(round(reaches(1), 4)), places=1),
                mistakes={"fair bets": purse * (goal - purse)},
            ),
            Part(
                "What is your chance if you stake two coins on every bet?",
                reaches(2),
                4,
                "As (a), with the purse and the goal halved.",
                mistakes={"no change": reaches(1)},
            ),
        ],
        in_words="Why is (c) larger than (a)? What would happen with fair bets?",
        model_answer="Larger stakes finish the game with less money staked in all, so the "
        "house's edge takes less. With fair bets the stake makes no difference, and the "
        "chance is the purse over the goal.",
        rubric=[
            "Says that less is exposed to the edge.",
            "Says that fair bets give the same chance for both stakes.",
        ],
    )


def caravan(rng: Random) -> Problem:
    out, back, on, home = rng.randint(2, 9), rng.randint(1, 4), rng.randint(1, 5), rng.randint(2, 9)
    moves = np.array([[10 - out, out, 0], [back, 10 - back - on, on], [home, 0, 10 - home]]) / 10
    weights = [Fraction(back + on, out), Fraction(1), Fraction(on, home)]
    days = rng.randint(3, 4)
    return Problem(
        title="The caravan",
        tools="pencil",
        story="A caravan spends each day at the port, the oasis or the mines. From the "
        f"port it moves to the oasis with chance {out}/10. From the oasis it moves to "
        f"the port with chance {back}/10, and to the mines with chance {on}/10. From the "
        f"mines it moves to the port with chance {home}/10. Otherwise it stays for "
        "another day.",
        numbers=f"{out}, {back}, {on}, {home} in 10; {days} days",
        parts=[
            Part(
                f"It is at the port today. What is the chance that it is there {days} "
                "days from now?",
                np.linalg.matrix_power(moves, days)[0, 0],
                4,
                "Carry the three chances forward, a day at a time.",
                mistakes={"a day too few": np.linalg.matrix_power(moves, days - 1)[0, 0]},
            ),
            Part(
                "In the long run, what share of its days are spent at the port?",
                weights[0] / sum(weights),
                4,
                "Balance the flows in and out of the oasis and of the mines, and normalise.",
                mistakes={"flows balanced in pairs": back / out / (back / out + 1 + on / home)},
            ),
            Part(
                "From a day at the mines, what is the mean number of days until its next "
                "day there? Staying counts as 1.",
                sum(weights) / weights[2],
                2,
                "One over the mines' stationary share.",
                mistakes={"the mean stay": 10 / home},
            ),
        ],
        in_words="Why does (b) not depend on where the caravan starts?",
        model_answer="The port can be reached from every place in exactly one step, so the "
        "chain has a hub. The chances from different starts therefore draw together, to "
        "the one stationary distribution.",
        rubric=[
            "Shows a hub, or that the chain is irreducible.",
            "Concludes that there is one stationary distribution, whatever the start.",
        ],
    )


HOMEWORK = [
    Homework(lesson=41, chapters=[21], draw=bus_fare),
    Homework(lesson=42, chapters=[21], draw=caravan),
]
