"""Exact dice, races to a target and binomial inference, for the book Probability with Dice.

Each module is read after its chapter: die (1), simulation (2), partitions (3), race and recursion
(4), markov (5), mixture (6), normal (7), binomial (10, 11), fairness and logs (12), notation and
combat (14). A name that starts with _ is private: it is there to be read, but may change.

>>> from dicebook import d
>>> (2 @ d(6)).p(7)
Fraction(1, 6)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .die import Die, combine, d
from .logs import read_rolls
from .notation import dice
from .race import Race, dragon

__all__ = ["Die", "Race", "combine", "d", "dice", "dragon", "read_rolls"]

# These are imported when they are first used, which keeps `import dicebook` quick.
_MODULES = (
    "binomial combat exercises fairness markov mixture normal partitions plots recursion settings "
    "simulation sliders"
).split()

if TYPE_CHECKING:
    from . import binomial, combat, exercises, fairness, markov, mixture, normal  # noqa: F401, I001
    from . import partitions, plots, recursion, settings, simulation, sliders  # noqa: F401
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f".{name}", __name__)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})
