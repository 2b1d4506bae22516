"""The parts of a dice expression: what each means, and how large it will be.

Every part knows its range and cost before any die is worked out. So a whole expression can be
refused at once, and not after its first hundred terms.
"""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from .._engine import limits, pools
from ..die import Die

_NEGLIGIBLE = 1e-12  # an exploding die is followed until going on has less chance than this
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_WORDS = {"+": "plus {}", "-": "minus {}", "*": "times {}", "/": "divided by {} (rounding down)"}


class Term(NamedTuple):
    """Part of an expression: a first die, and then what is added to it, taken away, and so on."""

    words: str
    size: limits.Size
    first: Callable[[], Die]
    then: tuple[tuple[str, "Term"], ...] = ()
    kind: str = ""  # the last operation, or "()" or "negative"
    fraction: bool = False  # a quotient of plain numbers, such as 3/2, that was rounded

    def die(self) -> Die:
        die = self.first()
        for sign, term in self.then:
            die = _OPERATIONS[sign](die, term.die())
        return die


def given(die: Die) -> Term:
    """Return the term for a die that is already worked out."""
    words = str(die.outcomes[0]) if len(die.outcomes) == 1 else "a die"
    return Term(words, limits.size_of(die.weights), lambda: die)


def combined(a: Term, sign: str, b: Term) -> Term:
    # Words have no precedence, so brackets show what is worked out first.
    sooner = ("*", "/") if sign in "+-" else ("negative",)
    left, right = (f"[{x.words}]" if x.kind in sooner else x.words for x in (a, b))
    size = limits.paired(a.size, _OPERATIONS[sign], b.size)
    return Term(f"{left} {_WORDS[sign].format(right)}", size, a.first, (*a.then, (sign, b)), sign)


@dataclass
class Pool:
    """Several like dice. Each may be rerolled or explode, and then some may be dropped."""

    count: int
    faces: range
    rule: str = ""  # "ro", "rr", "!" or "!!"
    runs: list[range] = field(default_factory=list)  # the faces that the rule applies to
    above: int = 0  # how many of the highest dice are dropped
    below: int = 0

    @property
    def kept(self) -> int:
        return self.count - self.above - self.below

    def mark(self, new: range) -> None:
        """Apply the rule to more faces, joining them to any runs that they touch."""
        apart = [run for run in self.runs if run.stop < new.start or new.stop < run.start]
        touching = [new, *(run for run in self.runs if run not in apart)]
        joined = range(min(run.start for run in touching), max(run.stop for run in touching))
        self.runs = sorted([*apart, joined], key=lambda run: run.start)

    def term(self) -> Term:
        sides, hits = len(self.faces), sum(map(len, self.runs))
        depth = math.ceil(math.log(_NEGLIGIBLE) / math.log(hits / sides)) if "!" in self.rule else 0
        rolls = depth + 1  # the most that one die adds up
        low, high = min(self.faces[0] * rolls, 1), self.faces[-1] * rolls
        bits = math.log2(sides) * (rolls + (self.rule == "ro"))
        one = limits.rerolled(low, high, bits, passes=depth * (hits + 1))
        # A run of equal weights adds only a few terms to the recurrence for a sum.
        few = 3 + 6 * len(self.runs) * rolls if hits < 2 or rolls == 1 else one.outcomes
        if self.kept < self.count:
            size = limits.kept(one, self.count, self.above, self.below)
        else:
            size = limits.repeated(one, self.count, terms=min(few, one.outcomes))
        return Term(self._words(depth), size, lambda: self._die(depth))

    def _die(self, depth: int) -> Die:
        plain = one = Die(self.faces)
        marked = {face for run in self.runs for face in run}

        def if_marked(roll: Die) -> Die:
            return plain.map(lambda face: roll if face in marked else face)

        if self.rule == "ro":
            one = if_marked(plain)
        elif self.rule == "rr":
            one = plain.given(lambda face: face not in marked)
        for _ in range(depth):
            one = if_marked(Die(marked) + one)
        if self.kept == self.count:
            return self.count @ one
        return Die(pools.keep(one.weights, self.count, self.above, self.below))

    def _words(self, depth: int) -> str:
        name = "Fate die" if self.faces[0] < 0 else f"d{len(self.faces)}"
        faces = " or ".join(f"{r[0]} to {r[-1]}" if len(r) > 1 else str(r[0]) for r in self.runs)
        notes = ["showing -1, 0 or 1"] if self.faces[0] < 0 else []
        if depth:
            notes.append(f"exploding on {faces}, cut off after {depth} explosions in a row")
        elif self.rule:
            notes.append(f"rerolling {faces} {'once' if self.rule == 'ro' else 'every time'}")
        if self.above and self.below:
            notes.append(f"dropping the highest {self.above} and the lowest {self.below}")
        elif self.kept < self.count:
            notes.append(f"keeping the {'lowest' if self.above else 'highest'} {self.kept}")
        dice = f"{self.count} roll{'s' * (self.count != 1)} of a {name}"
        return f"{dice} ({'; '.join(notes)})" if notes else dice
