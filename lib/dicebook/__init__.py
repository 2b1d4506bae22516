"""Exact dice, races to a target and binomial inference, for the book Probability with Dice.

>>> from dicebook import d
>>> (2 @ d(6)).p(7)
Fraction(1, 6)
"""

from .die import Die, d
from .logs import read_rolls
from .notation import dice
from .race import Race, dragon

__all__ = ["Die", "Race", "d", "dice", "dragon", "read_rolls"]
