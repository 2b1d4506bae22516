"""The parts of a dice expression: what each means, and how large it will be.

Every part knows its range and cost before any die is worked out. So a whole expression can be
refused at once, and not after its first hundred terms.
"""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from .. import _pools, _sums
from .._checks import product_cost
from ..die import Die

_NEGLIGIBLE = 1e-12  # an exploding die is followed until going on has less chance than this
_OPERATORS = {
    "+": ("plus", operator.add),
    "-": ("minus", operator.sub),
    "*": ("times", operator.mul),
    "/": ("divided by", operator.floordiv),
}


class Term(NamedTuple):
    """Part of an expression, with bounds on its outcomes and the steps that work it out."""

    words: str
    low: int
    high: int
    outcomes: int
    bits: float  # the size of the total weight
    work: float
    steps: list[tuple[Callable[..., Die], int]]  # in postfix order: a function and its arity
    kind: str = ""  # the last operation, or "()" or "negative"
    fraction: bool = False  # a quotient of plain numbers, such as 3/2, that was rounded

    def bracketed(self, *kinds: str) -> str:
        """Return the words, in brackets if the term is of one of these kinds."""
        return f"[{self.words}]" if self.kind in kinds else self.words

    def afforded(self) -> "Term":
        if max(-self.low, self.high) > 10**18:
            raise ValueError("An outcome could have more than 18 digits. Use smaller numbers.")
        _sums.afford_die(self.outcomes, self.bits, self.work)
        return self

    def die(self) -> Die:
        # A stack, unlike recursion, puts no limit on how deep the brackets go.
        stack: list[Die] = []
        for function, arity in self.steps:
            stack.append(function(*[stack.pop() for _ in range(arity)][::-1]))
        return stack[0]


def given(die: Die) -> Term:
    """Return the term for a die that is already worked out."""
    low, high, count = die.outcomes[0], die.outcomes[-1], len(die.outcomes)
    words = str(low) if count == 1 else "a die"
    return Term(words, low, high, count, _sums.bits(die._weights), 0, [(lambda: die, 0)])


def negative(a: Term) -> Term:
    steps = [*a.steps, (operator.neg, 1)]
    work = a.work + a.outcomes * (1500 + a.bits)
    words = f"minus {a.words}"
    return Term(words, -a.high, -a.low, a.outcomes, a.bits, work, steps, "negative").afforded()


def combined(a: Term, sign: str, b: Term) -> Term:
    name, operation = _OPERATORS[sign]
    corners = _sums.corners((a.low, a.high), (b.low, b.high), operation)
    low, high, bits = min(corners), max(corners), a.bits + b.bits
    outcomes = min(a.outcomes * b.outcomes, high - low + 1)
    work = a.outcomes * b.outcomes * (100 + product_cost(a.bits, b.bits))
    if sign in "+-":
        packed = [(x.high - x.low + 1) * (bits + 16) for x in (a, b)]
        work = min(work, product_cost(*packed) + 500 * (high - low))
    work += a.work + b.work + outcomes * (1500 + bits)
    # Words have no precedence, so brackets show what is worked out first.
    first = ("*", "/") if sign in "+-" else ("negative",)
    words = f"{a.bracketed(*first)} {name} {b.bracketed(*first)}"
    words += " (rounding down)" * (sign == "/")
    steps = [*a.steps, *b.steps, (operation, 2)]
    return Term(words, low, high, outcomes, bits, work, steps, sign).afforded()


@dataclass
class Pool:
    """Several like dice. Each may be rerolled or explode, and then some may be dropped."""

    count: int
    faces: range
    rule: str = ""  # "ro", "rr", "!" or "!!"
    runs: list[range] = field(default_factory=list)  # the faces that the rule applies to
    above: int = 0
    below: int = 0

    @property
    def kept(self) -> int:
        return self.count - self.above - self.below

    def mark(self, faces: range) -> None:
        """Apply the rule to more faces, keeping the runs in order and with no overlaps."""
        runs: list[range] = []
        for run in sorted([*self.runs, faces], key=lambda run: run.start):
            if runs and run.start <= runs[-1].stop:
                runs[-1] = range(runs[-1].start, max(run.stop, runs[-1].stop))
            else:
                runs.append(run)
        self.runs = runs

    @property
    def hits(self) -> int:
        return sum(map(len, self.runs))

    @property
    def depth(self) -> int:
        """How many explosions in a row are followed."""
        if "!" not in self.rule:
            return 0
        return math.ceil(math.log(_NEGLIGIBLE) / math.log(self.hits / len(self.faces)))

    def rule_spelling(self) -> str:
        """Write the rule in a form that has one meaning."""
        rule = "!!" if "!" in self.rule and self.kept < self.count else self.rule
        if rule == "!!" and self.runs == [self.faces[-1:]]:
            return rule
        tests = []
        for run in self.runs:
            if len(run) > 1 and run[0] == self.faces[0]:
                tests.append(f"<={run[-1]}")
            elif len(run) > 1 and run[-1] == self.faces[-1]:
                tests.append(f">={run[0]}")
            else:
                tests += [f"={face}" if face < 0 else str(face) for face in run]
        return "".join(rule + test for test in tests)

    def keep_spelling(self) -> str:
        """Write which dice are kept in a form that has one meaning."""
        if self.above and self.below:
            return f"dh{self.above}dl{self.below}"
        return f"k{'l' if self.above else 'h'}{self.kept}"

    def _one(self) -> Die:
        marked = {face for run in self.runs for face in run}
        sides = len(self.faces)
        if self.rule == "ro":
            return Die._of({x: len(marked) + sides * (x not in marked) for x in self.faces})
        if self.rule == "rr":
            return Die._of({x: 1 for x in self.faces if x not in marked})
        weights = dict.fromkeys(self.faces, 1)
        for depth in range(1, self.depth + 1):
            weights = _sums.combine(dict.fromkeys(marked, 1), weights, operator.add)
            for face in {*self.faces} - marked:
                weights[face] += sides**depth
        return Die._of(weights)

    def _die(self) -> Die:
        if self.kept == self.count:
            return self.count @ self._one()
        return Die._of(_pools.keep(self._one()._weights, self.count, self.above, self.below))

    def _words(self) -> str:
        name = "Fate die" if self.faces[0] < 0 else f"d{len(self.faces)}"
        faces = " or ".join(f"{r[0]} to {r[-1]}" if len(r) > 1 else str(r[0]) for r in self.runs)
        notes = ["showing -1, 0 or 1"] * (self.faces[0] < 0)
        if self.depth:
            notes.append(f"exploding on {faces}, cut off after {self.depth} explosions in a row")
        elif self.rule:
            notes.append(f"rerolling {faces} {'once' if self.rule == 'ro' else 'every time'}")
        if self.above and self.below:
            notes.append(f"dropping the highest {self.above} and the lowest {self.below}")
        elif self.kept < self.count:
            notes.append(f"keeping the {'lowest' if self.above else 'highest'} {self.kept}")
        dice = f"{self.count} roll{'s' * (self.count != 1)} of a {name}"
        return f"{dice} ({'; '.join(notes)})" if notes else dice

    def term(self) -> Term:
        sides, rolls = len(self.faces), self.depth + 1
        low, high = self.faces[0] * (rolls if self.faces[0] < 0 else 1), self.faces[-1] * rolls
        faces, bits = high - low + 1, math.log2(sides) * (rolls + (self.rule == "ro"))
        outcomes, size = self.kept * (high - low) + 1, self.count * bits
        work = 1500.0 * (faces + outcomes)
        work += self.depth * faces * (self.hits + 1) * product_cost(bits)
        if self.kept < self.count:
            work += _pools.keep_cost(faces, high - low, bits, self.count, self.above, self.below)
        elif self.count > 1:
            terms = (
                min(faces, 3 + 6 * len(self.runs) * rolls) if self.hits < 2 or rolls == 1 else faces
            )
            work += outcomes * (terms + 2) * (100 + product_cost(size, bits + 30))
        low, high = self.kept * low, self.kept * high
        return Term(self._words(), low, high, outcomes, size, work, [(self._die, 0)]).afforded()
