"""What each job will cost, so that one too large is refused before it starts.

Work is in nominal nanoseconds and memory in bytes. Both are counted and never measured, so every
machine accepts the same jobs. A function named after a job raises ValueError if it is too large.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .chain import Chain
    from .moves import Floats, Moves

MAX_WORK, MAX_BYTES = 15e9, 1e9
MAX_OUTCOMES = 1_000_000
LARGEST = 10**18  # an outcome, a target or hit points, on either side of 0
MAX_TRIALS, MAX_TALLY, MAX_LENGTH = 10**12, 10**9, 10**30  # the last two count rolls
MAX_TEXT, MAX_NESTING = 4000, 100  # characters of dice text, and brackets inside brackets
LAST_EXPONENT = 746  # exp(-746) is 0 as a float
SPARSE = 8  # convolving by one entry at a time is about this many times slower
# The farthest target for which each method runs its chapter's plain routine.
SMALL = {"simulation": 300, "partitions": 20, "recursion": 100, "markov": 300}

_SMALLER_DICE = (
    "Use fewer or smaller dice, or gather like dice into one group. For a large sum, a normal "
    "curve is very close: the means of the dice add, and so do their variances. For anything "
    "else, simulate with NumPy."
)
USE_RECURSION = "Use recursion.win_chance or, if faces exceed 10,000, normal.win_chance."
MEAN_BY_HAND = (
    "The mean is (1 - recursion.win_chance(race)) / race.death or, without death, close to "
    "race.target / race.die.mean. Given a win, scale up a nearer target's mean. Given death, it is "
    "close to 1 / race.death if a win is unlikely, or to half the deathless mean if it is likely."
)


def _afford(what: str, remedy: str, work: float = 0, memory: float = 0) -> None:
    if work > MAX_WORK or memory > MAX_BYTES:
        need = "take too long" if work > MAX_WORK else "need too much memory"
        raise ValueError(f"{what} would {need}. {remedy}")


def _cap(count: int, most: int, what: str, remedy: str) -> None:
    if count > most:
        raise ValueError(f"This could need over {most:,} {what}, which is the limit. {remedy}")


def _product(bits: float, other_bits: float = 0) -> float:
    """The work of multiplying two integers and adding the result to a third."""
    short, long = min(bits, other_bits) / 30 + 1, max(bits, other_bits) / 30 + 1
    # Python multiplies 30 bits at a time, and turns to Karatsuba's method at 70 such digits.
    return 100 + 2 * long * (1 + (short if short < 70 else 70 * math.pow(short / 70, 0.585)))


def _fraction(bits: float) -> float:
    """The work of reducing a fraction to its lowest terms."""
    return 2000 + 10 * bits + 2 * (bits / 30) ** 2


class Size(NamedTuple):
    """Bounds on a die that may not be worked out yet. Operators and dice text both go by these."""

    low: int
    high: int
    step: int  # outcomes lie a multiple of this apart
    outcomes: int
    bits: float  # in the total weight
    work: float = 0


def size_of(weights: Mapping[int, int]) -> Size:
    low, bits = min(weights), math.log2(sum(weights.values()))
    return Size(low, max(weights), math.gcd(*(x - low for x in weights)), len(weights), bits)


def extent(low: int, high: int, count: int) -> None:
    if max(-low, high) > LARGEST:
        raise ValueError(
            f"An outcome could have more than 18 digits. It must be at least {-LARGEST:,} and at "
            f"most {LARGEST:,}. Use smaller numbers."
        )
    _cap(count, MAX_OUTCOMES, "outcomes in one die", _SMALLER_DICE)


def die(count: int, bits: float = 0, work: float = 0) -> None:
    work = max(work, min(count + 8, 200) * _fraction(bits))  # showing it takes a page of fractions
    _afford("Working out this die exactly", _SMALLER_DICE, work, count * (300 + bits / 2))


def listing(count: int, bits: float) -> None:
    remedy = "Ask for those that you need, with p, at_least or at_most."
    _afford(f"Listing all {count:,} exact chances", remedy, count * _fraction(bits))


def combining(dice: list[Size]) -> None:
    remedy = "Combine the dice two at a time if the rule allows, or simulate with NumPy."
    rolls, bits = math.prod(a.outcomes for a in dice), sum(a.bits for a in dice)
    work = min(rolls, LARGEST) * (1000 + sum(_product(bits, a.bits) for a in dice))
    _afford("Trying every roll of these dice", remedy, work)


def _sized(low: int, high: int, step: int, count: int, bits: float, work: float) -> Size:
    count = min(count, (high - low) // (step or 1) + 1)
    extent(low, high, count)
    die(count, bits, work)
    return Size(low, high, step, count, bits, work + count * (1500 + bits))


def pairs(a: Size, b: Size) -> float:
    """The work of trying every pair of outcomes."""
    return a.outcomes * b.outcomes * (100 + _product(a.bits, b.bits))


def packing(a: Size, b: Size) -> float:
    """The work of adding two dice as long numbers."""
    length = (a.high - a.low + b.high - b.low) // (math.gcd(a.step, b.step) or 1) + 2
    return 20_000 + length * (3000 + 30 * (a.bits + b.bits) + (a.bits + b.bits) ** 2 / 500)


def paired(a: Size, operation: Callable[[int, int], int], b: Size) -> Size:
    """Two dice joined by + - * or //."""
    ends, step, work = [b.low, b.high], math.gcd(a.step, b.step), pairs(a, b)
    if operation is operator.floordiv:  # a quotient is largest where the divisor is nearest 0
        ends, step = [y for y in (*ends, -1, 1) if y and b.low <= y <= b.high], 1
    elif operation is operator.mul:
        step = math.gcd(a.step * b.low, b.step * a.low, a.step * b.step)
    else:
        work = min(work, packing(a, b))
    corners = [operation(x, y) for x in (a.low, a.high) for y in ends]
    count, bits = a.outcomes * b.outcomes, a.bits + b.bits
    return _sized(min(corners), max(corners), step, count, bits, a.work + b.work + work)


def mixed(a: Size, b: Size) -> None:
    die(a.outcomes + b.outcomes, a.bits + b.bits, a.work + b.work)


def rerolled(low: int, high: int, bits: float, passes: int) -> Size:
    """One die of a pool, found by so many passes over its outcomes."""
    return _sized(low, high, 1, LARGEST, bits, passes * (high - low + 1) * _product(bits))


def power(a: Size, n: int, terms: int) -> float:
    """The work of adding n rolls by a recurrence with so many terms, or inf if it is too much."""
    length = n * (a.high - a.low) // (a.step or 1) + 1
    work = length * (terms + 2) * (100 + _product(n * a.bits, a.bits + 30))
    return work if n > 1 and length <= MAX_OUTCOMES and work <= MAX_WORK else math.inf


def repeated(a: Size, n: int, terms: int) -> Size:
    """The sum of n rolls, by the recurrence or else one die at a time."""
    count, work = n * (a.high - a.low) // (a.step or 1) + 1, power(a, n, terms)
    if work == math.inf:
        # The ways to choose n faces may be fewer. Choosing 20 is already over the limit.
        count = min(count, math.comb(n + a.outcomes - 1, min(n, a.outcomes - 1, 20)))
        work = max(n - 1, 0) * count * a.outcomes * (100 + _product(n * a.bits, a.bits))
    return _sized(n * a.low, n * a.high, a.step, count, n * a.bits, a.work + work)


def kept(a: Size, n: int, above: int, below: int) -> Size:
    """The sum of n rolls, less the ``above`` highest and the ``below`` lowest."""
    keep, placed, bits = n - above - below, n - max(above, below), n * a.bits
    length, part = (keep - 1) * (a.high - a.low) / 2 + 1, placed * a.bits
    choosing = 3000 + 5 * _product(*[placed * math.log2(n) / 3] * 2)
    placing = placed / 2 * (choosing + length / 3 * _product(part, part / 3))
    closing = 10_000 + _product(bits, bits) + length * _product(bits, part)
    work = a.work + a.outcomes * placed * (placing + closing)
    return _sized(keep * a.low, keep * a.high, a.step, LARGEST, bits, work)


def race(faces: int, bits: int, death_bits: int) -> None:
    work = faces * _product(bits, death_bits) + 2 * _fraction(bits + death_bits)
    remedy = "Round the chance of death, or the die's weights, to fewer digits."
    _afford("A race with this many digits", remedy, work, faces * (bits + death_bits) / 2)


def _bits(moves: Moves, target: int) -> float:
    """A bound on the length of an exact chance in a race to this target."""
    return (target // moves.least + 1) * math.log2(moves.total)


def _forward(moves: Moves, steps: int, bits: float) -> float:
    """The work of so many steps of the recursion, in whole numbers of so many bits."""
    terms = steps * (min(len(moves.edges), len(moves.weights)) + 4) + len(moves.weights)
    return terms * _product(bits, moves.total.bit_length())


def exact(moves: Moves, target: int, results: int) -> bool:
    """The exact recursion. Say if doubling is better than going step by step."""
    bits, most = _bits(moves, target), moves.most
    # Each level's numbers are half as long as the last's, but there are just as many.
    handling = (target // most).bit_length() * (20_000 + 70 * most**2)
    doubling = most**2 * _product(bits / 2, bits / 2) + 2 * _forward(moves, most, bits) + handling
    stepping, doubling = _forward(moves, target, bits), doubling if target > 2 * most else math.inf
    _afford(
        f"An exact answer for a target of {target * moves.unit:,}",
        "Leave out exact=True to get floats, or use recursion.log10_win_chance for a chance too "
        "small for a float. If faces exceed 10,000, use the simulation module.",
        work=min(stepping, doubling) + results * _fraction(bits),
        memory=moves.endings * (300 + bits / 2),
    )
    return doubling < stepping


def rounded(moves: Moves, bits: int, *, floats: bool = True) -> bool:
    """The recursion in whole numbers of so many bits, or in floats. Say if floats are better."""
    target, most, work = moves.target, moves.most, 2 * _forward(moves, moves.target, bits)
    doubling = most * (2000 + 3 * min(most, target) + most * (target // most).bit_length())
    what = f"The recursion to {target * moves.unit:,}"
    remedy = "With faces this large, use normal.win_chance or the simulation module."
    if not floats:
        remedy = "Floats cannot stand in, since one roll has a chance below 1e-300. Round it up."
    elif work >= max(4e6, doubling):  # otherwise prefer to get every digit right
        _afford(what, remedy, doubling, 300 * most)
        return True
    _afford(what, remedy, work, moves.endings * (300 + bits / 4))
    return False


def partitions(moves: Moves) -> None:
    remedy = "Use recursion.final_total(race, exact=True), or leave out exact=True for floats."
    if (target := moves.target) > 5000:
        raise ValueError(f"For listing partitions, the limit is a target of 5,000. {remedy}")
    counts, bits = [1] + [0] * target, _bits(moves, target)
    for face in (face for face in moves.weights if face < target):
        for total in range(face, target):
            counts[total] += counts[total - face]
        _cap(sum(counts), 5_000_000, "partitions", remedy)
    last_rolls = sum(min(face, target) for face in moves.weights)
    endings, each = min(last_rolls, moves.most), 200 + _product(bits, moves.total.bit_length())
    work = (4 * sum(counts) + last_rolls) * each + endings * _fraction(bits)
    _afford("Listing these partitions", remedy, work, endings * (400 + bits / 2))


def chain(moves: Moves, remedy: str) -> None:
    work = moves.target * max(7500, 4000 + 12 * len(moves.weights))
    _afford(f"Solving a chain with {moves.target + 2:,} states", remedy, work)


def walk(chain: Chain, remedy: str) -> tuple[int, float]:
    """Following a race move by move. Return a bound on the moves that matter, and the work."""
    moves, faces, hazard = chain.moves, chain.faces * 1.0, 0 if chain.rate else chain.moves.hazard
    mean, square, spread = chain.chances @ faces, chain.chances @ faces**2, moves.most - moves.least
    # P(short after k moves) <= exp(-(k mean - target)^2 / (2 k square)): solve for k.
    slack = math.sqrt(2 * LAST_EXPONENT * square)
    count = ((slack + math.sqrt(slack**2 + 4 * mean * moves.target)) / (2 * mean)) ** 2
    count = min(count, moves.target / moves.least, LAST_EXPONENT / (hazard or 1e-300)) + 1
    # Hoeffding's inequality bounds the range of totals whose chances matter.
    width = min(moves.target, spread * min(count, math.sqrt(2 * LAST_EXPONENT * count))) + 1
    convolving = min(width * (10 + spread / 4), len(faces) * (2000 + width))
    work = count * (20_000 + 3 * (width + spread) + convolving)
    what = f"Following a race to {moves.target * moves.unit:,} roll by roll"
    _afford(what, remedy, work, 40 * (width + spread))
    return int(count), work


def duel(*sides: Chain) -> None:
    remedy = (
        "In so long a fight, the fighter who needs fewer attacks (the other's hp / attack.mean) "
        "nearly always wins. If that is close, compare normal curves for the attacks each needs."
    )
    hits, work = zip(*(walk(side, remedy) for side in sides), strict=True)
    _afford("Working out this duel", remedy, sum(work) + sum(hits) * (10_000 + 10 * hits[0]))


def normal(terms: int) -> None:
    remedy = "Use recursion.win_chance or, if faces exceed 10,000, simulation.win_chance."
    _afford(f"A sum of {terms:.3g} terms", remedy, 600 * terms)


def tally(moves: Moves, trials: int) -> None:
    memory = 200 * min(moves.endings, trials)
    _afford("Counting every final total", "Use simulation.win_chance.", memory=memory)


def simulation(moves: Moves) -> int:
    """Return about how many moves a race lasts."""
    distance = sum(min(face, moves.target) * weight for face, weight in moves.weights.items())
    length = moves.target * moves.alive // distance + 1 if distance else 1
    if moves.alive < moves.total:
        length = min(length, moves.total // (moves.total - moves.alive))
    _cap(length, 1_000_000, "rolls in each simulated race", USE_RECURSION)
    return length


def intervals(count: int) -> None:
    _cap(count, 200_000, "intervals in one call", "Use several calls.")


def exact_intervals(trials: Floats) -> None:
    work = float((200_000 + 10_000 * trials ** (1 / 3)).sum())
    remedy = 'Ask for fewer in each call, or use method="wilson".'
    _afford(f"Finding {trials.size:,} Clopper-Pearson intervals", remedy, work)


def fairness(weights: Mapping[int, int]) -> None:
    if len(weights) > 1000 or min(weights.values()) * 10**100 < sum(weights.values()):
        raise ValueError(
            "The test takes a die of at most 1,000 faces, none with a chance below 1e-100. "
            "Group the faces with die.map, and the counts to match."
        )
