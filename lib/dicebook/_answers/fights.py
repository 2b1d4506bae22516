"""Answers for Chapters 13 and 14."""

from fractions import Fraction
from itertools import count

from .. import combat
from ..die import Die, d
from .answer import Answer

_DEMAND = Die({0: 3, 1: 4, 2: 2, 6: 1})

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
    ),
    "13.2": Answer(
        2,
        lambda: 8 * 20 / (3 + 2 + 2),
        {
            "That is her limit with the magic weapon.": lambda: 8 * 20 / 11,
            "That is the Slayer's limit without magic.": lambda: 8 * 20 / (18 - 4),
        },
    ),
    "13.3": Answer(
        0,
        lambda: min(range(2, 31), key=_slayer_change),
        {"That is the biggest rise.": lambda: max(range(2, 31), key=_slayer_change)},
    ),
    "13.4": Answer(
        0,
        lambda: next(n for n in count(1) if Fraction(600 + 3 * n, n) <= Fraction(315, 100)),
        {"The margin is 5% of 3, not 0.05.": lambda: 600 / 0.05},
    ),
    "14.1": Answer(
        3,
        lambda: combat.attack(bonus=4, ac=15, damage="1d8+2").mean,
        {
            "A natural 20 rolls the damage dice twice.": lambda: 10 * 6.5 / 20,
            "A critical hit doubles the dice, but not the +2.": lambda: (9 * 6.5 + 13) / 20,
            "Equalling the armour class is a hit.": lambda: (8 * 6.5 + 11) / 20,
        },
    ),
    "14.2": Answer(
        4,
        lambda: combat.attacks_to_kill(d(4), hp=3).mean,
        {
            "The sequences are not equally likely.": lambda: (2 + 14 + 12) / 13,
            "Hit points over mean damage ignores the overshoot.": lambda: 3 / d(4).mean,
        },
    ),
    "14.3": Answer(
        3,
        lambda: combat.attacks_to_kill(d(8) + 4, hp=34).at_most(4),
        {
            "Exactly 34 damage is enough.": lambda: (4 @ (d(8) + 4)).at_least(35),
            "Three hits may do it too.": lambda: combat.attacks_to_kill(d(8) + 4, hp=34).p(4),
        },
    ),
    "14.4": Answer(
        3,
        lambda: combat.attacks_to_kill(_DEMAND, hp=40).at_most(20),
        {"A demand of exactly 40 takes the last dose.": lambda: (20 @ _DEMAND).at_least(41)},
    ),
    "14.5": Answer(
        3,
        # Each round must be as likely to end with Bo's shot as with Ada's.
        lambda: next(b for b in range(1000) if 800 * b == 200 * 1000) / 1000,
        {"With equal skill, whoever shoots first is the favourite.": lambda: 0.2},
    ),
}
