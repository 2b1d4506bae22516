"""A race: add up rolls of a die until the total reaches a target, unless death comes first.

Each roll first kills with a fixed chance. A roll that does not kill adds one outcome of the
*truncated die*, the die given no death. The race is won once the total is at least the target.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from ._checks import Number, chance, whole
from ._display import brief, displayable, is_short
from ._sums import MAX_OUTCOMES, afford_die
from .die import Die

__all__ = ["Race", "dragon"]

_FARTHEST = 10**18


@dataclass(frozen=True, init=False, repr=False)
class Race:
    """Roll ``die`` until the total is at least ``target``; each roll kills with chance ``death``.

    A total that must *exceed* 12 has a target of 13. A target of 0 or less is won at once.

    >>> from dicebook import Race, d
    >>> Race(d(6), target=13)
    Race(d(6), target=13)
    >>> Race(d(6), target=13, death=0.05).death
    Fraction(1, 20)
    """

    die: Die
    """The truncated die, which is what a roll adds, given that it does not kill."""
    target: int
    """The total to reach or pass."""
    death: Fraction
    """The chance that any one roll kills."""

    def __init__(self, die: Die, target: int, death: Number = 0) -> None:
        if not isinstance(die, Die):
            raise TypeError(f'die must be a Die, such as d(6) or dice("2d6"), not {brief(die)}')
        if die.outcomes[0] < 0:
            raise ValueError(
                f"A race cannot have negative faces, but this die can show {die.outcomes[0]}. "
                "To count them as 0, use die.map(lambda face: max(face, 0))."
            )
        target = whole(target, "target", least=-_FARTHEST, most=_FARTHEST)
        vars(self).update(die=die, target=target, death=displayable(chance(death, "death")))

    @classmethod
    def from_faces(
        cls, faces: Iterable[int | None], target: int, *, weights: Iterable[Number] | None = None
    ) -> "Race":
        """Make a race from the faces of one die, where ``None`` marks a death face.

        >>> from dicebook import Race
        >>> Race.from_faces([None, 2, 3, 0], target=10)
        Race(Die([0, 2, 3]), target=10, death=Fraction(1, 4))
        >>> Race.from_faces([None, 5], target=10, weights=[0.1, 0.9]).death
        Fraction(1, 10)
        """
        if isinstance(faces, Mapping) or (
            weights is not None and any(isinstance(x, Mapping | Set) for x in (faces, weights))
        ):
            raise TypeError("Give faces as a list, and weights= as a second list in the same order")
        faces = list(islice(faces, MAX_OUTCOMES + 1))
        afford_die(len(faces), 0)
        given = [1] * len(faces) if weights is None else list(islice(weights, MAX_OUTCOMES + 1))
        if len(given) != len(faces):
            raise ValueError(f"There are {len(faces)} faces but {len(given)} weights")
        # Numbering the faces lets Die check the weights and bring them to whole numbers.
        living: dict[int, int] = defaultdict(int)
        numbered = Die(dict(enumerate(given)))
        for index, weight in numbered._weights.items():
            if faces[index] is not None:
                living[whole(faces[index], "a face")] += weight
        death = 1 - Fraction(sum(living.values()), numbered._total)
        # When every face kills, the truncated die is never rolled, so any die will do.
        return cls(Die._of(living or {0: 1}), target, death)

    def __repr__(self) -> str:
        death = repr(self.death) if is_short(self.death, 20) else f"<{brief(self.death)}>"
        return f"Race({self.die!r}, target={self.target}{f', death={death}' if self.death else ''})"


def dragon(hp: int = 250, sides: int = 20) -> Race:
    """Return the dragon fight: a 1 kills you, the top face deals nothing, the rest deal damage.

    >>> from dicebook import dragon
    >>> dragon(hp=10, sides=6)
    Race(Die([0, 2, 3, 4, 5]), target=10, death=Fraction(1, 6))
    """
    if whole(sides, "sides", most=MAX_OUTCOMES) < 2:
        raise ValueError(
            "A dragon's die needs at least 2 sides, one that kills and one that deals nothing, "
            f"not {brief(sides)}"
        )
    die = Die._of(dict.fromkeys([0, *range(2, sides)], 1))
    return Race(die, whole(hp, "hp"), Fraction(1, int(sides)))
