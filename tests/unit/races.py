"""Random races, and slow, plain answers to them that share no code with the package."""

from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Die, Race


def close(expected, rel=1e-12):
    """Compare by relative error alone: pytest's default would accept any two tiny chances."""
    if isinstance(expected, dict):
        return pytest.approx({key: float(x) for key, x in expected.items()}, rel=rel, abs=0)
    if isinstance(expected, list | tuple):
        return pytest.approx([float(x) for x in expected], rel=rel, abs=0)
    return pytest.approx(float(expected), rel=rel, abs=0)


@st.composite
def races(draw, largest=6, farthest=9):
    """Draw a race that may have zero faces, weights, a common factor and any chance of death."""
    factor = draw(st.sampled_from([1, 2, 5]))
    weights = draw(
        st.dictionaries(st.integers(1, largest), st.integers(1, 4), min_size=1, max_size=4)
    )
    weights[0] = draw(st.integers(0, 2))
    die = Die({factor * face: weight for face, weight in weights.items()})
    death = Fraction(draw(st.integers(0, 7)), draw(st.sampled_from([7, 20, 67])))
    return Race(die, draw(st.integers(1, factor * farthest)), death)


def random_races(count, **sizes):
    """Run a test on ``count`` random races, the same ones every time."""
    repeatable = settings(max_examples=count, derandomize=True, deadline=None, database=None)
    return lambda test: repeatable(given(race=races(**sizes))(test))


def enumerate_totals(race):
    """Return the exact chance of each final total, by visiting every winning path."""
    steps = {face: (1 - race.death) * p for face, p in race.die.items()}
    idle, totals = steps.pop(0, 0), Counter()

    def visit(total, chance):
        if total >= race.target:
            totals[total] += chance
            return
        for face, p in steps.items():
            visit(total + face, chance * p / (1 - idle))  # after any number of zeros

    visit(0, Fraction(1))
    return dict(+totals)


def enumerate_lengths(race, rolls):
    """Return the exact chance of each (ending, length), from every sequence of so many rolls."""
    faces = [(None, race.death), *((x, (1 - race.death) * p) for x, p in race.die.items())]
    ends = Counter()
    for length in range(1, rolls + 1):
        for sequence in product(faces, repeat=length):
            *earlier, last = (face for face, _ in sequence)
            if None in earlier or sum(earlier) >= race.target:
                continue
            if last is None or sum(earlier) + last >= race.target:
                chance = Fraction(1)
                for _, p in sequence:
                    chance *= p
                ends["death" if last is None else "win", length] += chance
    return ends


def play_out(race, rolls):
    """Return the chances of a win and of a death at roll 0, 1, ..., zeros and all, as floats."""
    faces = [(face, float((1 - race.death) * p)) for face, p in race.die.items()]
    running, wins, deaths = {0: 1.0}, [0.0], [0.0]
    for _ in range(rolls):
        deaths.append(float(race.death) * sum(running.values()))
        after = Counter()
        for (total, chance), (face, p) in product(running.items(), faces):
            after[min(total + face, race.target)] += chance * p
        wins.append(after.pop(race.target, 0.0))
        running = after
    return wins, deaths


@lru_cache(maxsize=8)  # Each method is held to the same few long races.
def win_chances(race):
    """Return W(0), ..., W(target) to 50 digits, by the backward recursion."""
    with localcontext(prec=50):
        steps = {face: (1 - race.death) * p for face, p in race.die.items()}
        idle = steps.pop(0, 0)
        steps = {face: p / (1 - idle) for face, p in steps.items()}
        steps = {face: Decimal(p.numerator) / p.denominator for face, p in steps.items()}
        chances = [Decimal(1)]
        for left in range(1, race.target + 1):
            chances.append(sum(p * chances[max(left - face, 0)] for face, p in steps.items()))
    return chances
