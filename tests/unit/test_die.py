"""Dice, against listing every roll, against icepool and against published answers."""

import copy
import math
import operator
import pickle
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Die, _sums, combine, d
from dicebook.notation._keep import keep

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)
weights = st.dictionaries(st.integers(-6, 9), st.integers(1, 5), min_size=1, max_size=4)
OPERATORS = [operator.add, operator.sub, operator.mul, operator.floordiv]


def every_roll(function, *dice):
    """Return the (outcome, chance) pairs of a function of dice, each a dict of weights."""
    ways = Counter()
    for roll in product(*(die.items() for die in dice)):
        ways[function(*(face for face, _ in roll))] += math.prod(weight for _, weight in roll)
    return sorted((outcome, Fraction(n, ways.total())) for outcome, n in ways.items())


def rows(die):
    """Return the text of each row of a die's table."""
    body = die._repr_html_().split("<tbody>")[1]
    return [re.findall(r">([^<>]+)</t[hd]>", row) for row in body.split("</tr>")[:-1]]


@seeded
@given(weights, weights, st.sampled_from(OPERATORS))
def test_arithmetic_matches_every_roll(a, b, operation):
    if operation is operator.floordiv:
        b = {face or 1: weight for face, weight in b.items()}
    assert operation(Die(a), Die(b)).items() == every_roll(operation, a, b)
    n = max(b)
    assert operation(Die(a), n).items() == every_roll(operation, a, {n: 1})
    assert operation(n, Die(b)).items() == every_roll(operation, {n: 1}, b)


@seeded
@given(weights, st.integers(0, 5), st.sampled_from([1, 3, 10**9]))
def test_a_sum_of_rolls_matches_every_roll(faces, n, stretch):
    faces = {face * stretch + face % 2: weight for face, weight in faces.items()}
    assert (n @ Die(faces)).items() == every_roll(lambda *roll: sum(roll), *[faces] * n)


@seeded
@given(weights, st.integers(-8, 11))
def test_chances_and_moments_match_their_definitions(faces, x):
    die, chances = Die(faces), dict(every_roll(int, faces))
    mean = sum(face * p for face, p in chances.items())
    assert die.p(x) == chances.get(x, 0)
    assert die.at_most(x) == die.at_most(x + 0.5) == sum(chances[k] for k in chances if k <= x)
    assert die.at_least(x) == die.at_least(x - 0.5) == sum(chances[k] for k in chances if k >= x)
    assert die.mean == mean
    assert die.variance == sum((face - mean) ** 2 * p for face, p in chances.items())
    assert (-die).map(abs).items() == every_roll(abs, faces)


@seeded
@given(weights, st.integers(1, 5), st.data())
def test_keeping_matches_sorting_every_roll(faces, n, data):
    above = data.draw(st.integers(0, n - 1))
    below = data.draw(st.integers(0, n - 1 - above))
    kept = Die(keep(dict(sorted(faces.items())), n, above, below))
    assert kept.items() == every_roll(lambda *r: sum(sorted(r)[below : n - above]), *[faces] * n)


runs = st.lists(st.tuples(st.integers(0, 4), st.integers(1, 15)), min_size=1, max_size=4)


def from_runs(runs, step=1):
    """Make weights with runs of equal values, which the fast sums take a short cut through."""
    listed = [1] + [weight for weight, length in runs for _ in range(length)]
    return {step * (face - 7): weight for face, weight in enumerate(listed) if weight}


@seeded
@given(runs, st.integers(2, 7), st.integers(1, 3))
def test_the_power_recurrence_matches_adding_one_die_at_a_time(runs, n, step):
    faces, plain = from_runs(runs, step), Die([0])
    for _ in range(n):
        plain = combine(operator.add, plain, Die(faces))
    assert n @ Die(faces) == plain


@seeded
@given(runs, runs, st.integers(1, 3), st.sampled_from([1, 255, 2**64 - 1]))
def test_adding_as_long_integers_matches_adding_pairs(first, second, step, scale):
    a = {face: scale * weight for face, weight in from_runs(first, step).items()}
    b = from_runs([(1, 30), *second], step)
    assert Die(_sums._add_as_long_numbers(a, b)) == combine(operator.add, Die(a), Die(b))


@pytest.mark.parametrize("n", [2, 3, 5])
def test_many_rolls_of_a_ragged_die_match_adding_one_at_a_time(n):
    plain = die = Die({face: face**3 % 11 + 1 for face in range(-20, 200, 3)})
    for _ in range(n - 1):
        plain = combine(operator.add, plain, die)
    assert n @ die == sum([die] * n) == plain


@seeded
@given(weights, weights, st.integers(1, 25))
def test_sums_match_icepool(a, b, n):
    icepool = pytest.importorskip("icepool")
    assert n @ Die(a) - 3 @ Die(b) == Die(dict((n @ icepool.Die(a) - 3 @ icepool.Die(b)).items()))


def test_a_thousand_dice_match_inclusion_and_exclusion():
    total = 1000 @ d(6)
    for x in (1000, 1001, 2345, 3500, 5999):
        terms = range((x - 1000) // 6 + 1)
        ways = sum((-1) ** k * math.comb(1000, k) * math.comb(x - 6 * k - 1, 999) for k in terms)
        assert total.p(x) == Fraction(ways, 6**1000)
    assert (total.mean, total.variance) == (3500, Fraction(35_000, 12))


def test_two_dice_with_very_many_sides():
    assert (2 @ d(20_000)).p(20_001) == Fraction(1, 20_000)


def test_published_answers():
    assert (9 @ d(4) - 6 @ d(6)).at_least(1) == Fraction(48679795, 84934656)  # Project Euler 205
    dealt = [(n @ (d(8) + 4)).at_least(34) for n in (4, 5, 6)]  # the "rpg mechanics" blog
    assert dealt == [Fraction(555, 1024), Fraction(15743, 16384), Fraction(65515, 65536)]


def test_death_saves():
    # RPG Stack Exchange 76958. The state is 10 times the successes, plus the failures.
    save = Die({2: 1, 1: 8, 10: 10, 30: 1})
    state = d(1) - 1
    for _ in range(5):
        after = Counter()
        for (now, p), (step, q) in product(state.items(), save.items()):
            after[now if now >= 30 or now % 10 >= 3 else now + step] += p * q
        state = Die(after)
    assert state.at_least(30) == Fraction(4761, 8000)


@seeded
@given(weights, st.integers(2, 6))
def test_weights_are_whole_ascending_in_lowest_terms_and_read_only(faces, scale):
    die, common = Die({x: scale * w for x, w in faces.items()}), math.gcd(*faces.values())
    assert list(die.weights.items()) == [(x, faces[x] // common) for x in sorted(faces)]
    with pytest.raises(TypeError):
        die.weights[0] = 1
    assert pickle.loads(pickle.dumps(die)) == Die(die.weights) == die


@seeded
@given(weights, weights, weights, st.integers(-6, 9))
def test_a_map_to_dice_matches_rolling_every_die_and_using_one(first, low, high, cut):
    def choose(x, a, b):
        return x if x == cut else a if x < cut else b

    mapped = Die(first).map(lambda x: choose(x, Die(low), Die(high)))
    assert mapped.items() == every_roll(choose, first, low, high)
    assert combine(choose, Die(first), Die(low), Die(high)) == mapped
    assert combine(lambda x, a: choose(x, a, Die(high)), Die(first), Die(low)) == mapped


@seeded
@given(weights, st.data())
def test_conditioning_rescales_the_chances_that_are_left(faces, data):
    event = data.draw(st.sets(st.sampled_from(sorted(faces)), min_size=1))
    total = sum(faces[x] for x in event)
    expected = [(x, Fraction(faces[x], total)) for x in sorted(event)]
    assert Die(faces).given(lambda x: x in event).items() == expected


def test_what_players_ask_takes_one_line():
    assert combine(max, d(8), d(6)).at_most(5) == Fraction(5, 8) * Fraction(5, 6)
    assert combine(max, d(6), 3) == Die([3, 3, 3, 4, 5, 6])
    fire = 8 @ d(6)  # half of its totals are odd, so halving loses a quarter of a point
    saved = d(20).map(lambda save: fire if save < 13 else fire // 2)
    assert saved.mean == Fraction(12 * 28 + 8 * 14 - 2, 20) == Fraction("22.3")
    rerolled = (2 @ d(6)).map(lambda total: 2 @ d(6) if total < 7 else total)
    assert rerolled.p(2) == Fraction(15, 36) * Fraction(1, 36)


def test_a_risk_roll_has_the_published_odds():
    def defenders_lost(*rolls):
        return sum(map(operator.gt, sorted(rolls[:3])[::-1], sorted(rolls[3:])[::-1]))

    # Osborne, "Markov chains for the RISK board game revisited", Mathematics Magazine, 2003.
    assert combine(defenders_lost, *[d(6)] * 5) == Die({0: 2275, 1: 2611, 2: 2890})


@pytest.mark.parametrize("compare", [operator.lt, operator.le, operator.gt, operator.ge])
@pytest.mark.parametrize(("left", "right"), [(d(20), 11), (11, d(20)), (d(8), d(6)), (d(6), 2.5)])
def test_the_advice_on_a_comparison_gives_its_chance(compare, left, right):
    with pytest.raises(TypeError, match=r"combine\(max, first, second\)") as error:
        compare(left, right)
    code = re.search(r"write (.*?)\. For", str(error.value))[1]
    names = {"die": left if isinstance(left, Die) else right, "first": left, "second": right}
    sides = [side.weights if isinstance(side, Die) else {side: 1} for side in (left, right)]
    assert eval(code, names) == dict(every_roll(compare, *sides))[True]


def test_equal_dice_are_equal_however_they_were_made():
    same = [
        Die([2, 3, 2]),
        Die({3: 5, 2: 10, 9: 0}),
        Die({2: 2 / 3, 3: 1 / 3}),
        Die({2: 0.1, 3: Fraction(1, 20)}),
        Die(np.array([2, 2, 3])),
        Die(Die(x for x in (2, 2, 3))),
        pickle.loads(pickle.dumps(Die([2, 2, 3]))),
        copy.deepcopy(Die([2, 2, 3])),
    ]
    assert len(set(same)) == 1
    assert same[0] != Die([2, 3]) and Die([3]) != "3"
    assert sum([d(6), d(6)]) == 2 @ d(6) != 2 * d(6)


def test_numpy_integers_do_not_overflow():
    big = np.int32(2_000_000_000)
    assert (big + Die([big])).outcomes == (4_000_000_000,)
    assert (np.int32(40) @ d(np.int32(6))).p(np.int32(40)) == Fraction(1, 6**40)
    assert Die({1: big, 2: big, 3: np.int32(1)}).p(3) == Fraction(1, 4_000_000_001)


def test_a_die_cannot_be_changed():
    faces = {1: 1, 2: 1}
    die = Die(faces)
    faces[3] = 1
    with pytest.raises(AttributeError, match="cannot be changed"):
        die.mean = 3
    assert die == d(2)


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Die([]), ValueError, "at least one face"),
        (lambda: Die({1: 0}), ValueError, "weight above 0"),
        (lambda: Die({1: -1, 2: 3}), ValueError, "cannot be negative"),
        (lambda: Die({1: math.nan}), ValueError, "finite"),
        (lambda: Die({1: "2"}), TypeError, "a weight"),
        (lambda: Die([1.5]), TypeError, "whole number.*1.5"),
        (lambda: Die("2d6"), TypeError, r"use dice\('2d6'\)"),
        (lambda: Die(6), TypeError, r"d\(sides\)"),
        (lambda: d(0), ValueError, "at least 1"),
        (lambda: -1 @ d(6), ValueError, "number of dice"),
        (lambda: d(6) / 2, TypeError, r"d\(6\) // 2"),
        (lambda: 12 / d(6), TypeError, "divide with //"),
        (lambda: max(d(6), d(8)), TypeError, r"combine\(max, first, second\)"),
        (lambda: combine(d(6), d(8)), TypeError, "takes a function first"),
        (lambda: combine(max, "d6", d(8)), TypeError, r"dice\("),
        (lambda: combine(max, [d(6), d(8)]), TypeError, r"\*"),
        (lambda: combine(operator.truediv, d(6), d(8)), TypeError, "whole number"),
        (lambda: d(6).map(lambda face: 1 if face < 6 else 1.0), TypeError, "whole number"),
        (lambda: d(6).given(lambda face: face > 6), ValueError, "No outcome"),
        (lambda: d(6).given(6), TypeError, "lambda"),
        (lambda: d(6) * 1.5, TypeError, "die // 2"),
        (lambda: d(6) // (d(3) - 2), ValueError, "can show 0"),
        (lambda: d(6).map(lambda face: face / 2), TypeError, "whole number"),
    ],
)
def test_mistakes_are_named(make, error, message):
    with pytest.raises(error, match=message):
        make()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: d(10**9), "1,000,000"),
        (lambda: 10**9 @ d(6), "normal curve"),
        (lambda: 10**5000 @ Die([0, 1]), "at most 1,000,000, but here it is about 1.0"),
        (lambda: 100_000 @ d(6), "normal curve"),
        (lambda: Die({0: 1, 1: 10**10_000}), "digits .* at most 10,000"),
        (lambda: 2000 @ d(6) + 2000 @ d(8), "pairs of outcomes"),
        (lambda: 400 @ Die({x: x**3 % 11 + 1 for x in range(200)}), "pairs of outcomes"),
        (
            lambda: Die(dict.fromkeys(range(20_000), 1) | {0: 10**5000}).items(),
            "p, at_least or at_most",
        ),
        (lambda: 5000 @ Die([0, 1, 10**6, 10**12]), "normal curve"),
        (lambda: d(20_000) * d(20_000), "normal curve"),
        (lambda: d(20_000) // d(20_000), "normal curve"),
        (lambda: d(2000) * 2000 + d(2000), "normal curve"),
        (lambda: combine(max, *[d(6)] * 20), "two at a time"),
        (lambda: d(20).map(lambda n: Die({0: 1, n: 2**10_000 + 2 * n})), "normal curve"),
        (lambda: d(6) * 10**18, "at most 18 digits"),
        (lambda: 10**5000 @ Die([-1]), "at most 18 digits"),
    ],
)
def test_oversized_work_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@seeded
@given(weights)
def test_a_small_die_is_shown_as_the_code_that_makes_it(faces):
    assert eval(repr(Die(faces))) == Die(faces)


def test_the_table_of_a_small_die_is_exact():
    assert rows(Die([2, 2, 3])) == [["2", "2/3", "66.67%"], ["3", "1/3", "33.33%"]]


@pytest.mark.parametrize(
    "die", [d(41), d(1000), 100 @ d(6), d(60) * d(60), Die({x: 10**x for x in range(50)})]
)
def test_the_table_of_a_large_die_is_short_and_leaves_nothing_out(die):
    shown = []
    for label, *_, percent in rows(die):
        low, *_, high = map(int, label.split(" to ") * 2)
        shown += [x for x in die.outcomes if low <= x <= high]
        chance = die.at_most(high) - die.at_most(low - 1)
        assert float(percent.strip("&lgt;%")) == pytest.approx(100 * float(chance), abs=0.01)
    assert tuple(shown) == die.outcomes
    assert len(rows(die)) <= 42


def test_a_chance_too_long_to_print_is_summarised_but_stays_exact():
    die = Die({0: 1, 1: 10**5000 - 1})
    assert die.p(0) == Fraction(1, 10**5000)
    assert "1.00000000000e-5000" in str(die.p(0))
    assert all(len(repr(x)) < 200 for x in (die, die.mean, die.variance, die.items()))
    assert rows(die) == [["0", "&lt;0.01%"], ["1", "&gt;99.99%"]]


@pytest.mark.parametrize("test", [lambda: d(6) == 6, lambda: 6 != d(6), lambda: d(6) in (5, 6.0)])
def test_a_die_is_not_silently_unequal_to_a_roll(test):
    with pytest.raises(TypeError, match=r"not a single roll.*die\.p\([56]\)"):
        d(20).map(lambda _: test())
