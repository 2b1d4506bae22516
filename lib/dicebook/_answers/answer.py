"""One entry of the answer key."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

Computed = Callable[[], float | Fraction]


class Answer(NamedTuple):
    places: int  # the decimal places that the exercise asks for; 0 for a whole number
    value: Computed
    mistakes: Mapping[str, Computed]  # what to tell a reader who arrives at each wrong value

    @property
    def slack(self) -> float:
        """A hair over half a unit, so that a value ending in 5 may be rounded either way."""
        return 0.500001 * 0.1**self.places if self.places else 1e-6
