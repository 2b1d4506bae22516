"""The answer key, one module for each part of the book.

Answers are computed when they are asked for, and where possible by a different route from the
worked solution, so that each checks the other.
"""

from . import dragon, fights, luck, totals
from .answer import Answer

__all__ = ["ANSWERS", "Answer"]

ANSWERS = totals.ANSWERS | dragon.ANSWERS | luck.ANSWERS | fights.ANSWERS
