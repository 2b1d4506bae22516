"""How long races last, against every sequence of rolls and against closed forms."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from races import close, enumerate_lengths, enumerate_totals, play_out, random_races

from dicebook import Die, Race, d, dragon, markov, recursion


def endings(race):
    """Return the chance of each condition that can be met."""
    win = sum(enumerate_totals(race).values())
    return {given: p for given, p in {None: 1, "win": win, "death": 1 - win}.items() if p}


@random_races(30, largest=20, farthest=60)
def test_chances_and_means_match_the_chapters_fundamental_matrix(race):
    Q, b = np.zeros((race.target, race.target)), np.zeros(race.target)
    for total, (damage, chance) in product(range(race.target), race.die.items()):
        if total + damage < race.target:
            Q[total, total + damage] += (1 - race.death) * chance
        else:
            b[total] += (1 - race.death) * chance
    V = np.linalg.inv(np.eye(race.target) - Q)
    W = V @ b
    assert markov.win_chance(race) == close(W[0])
    assert markov.expected_rolls(race) == close(V[0].sum())
    if race.death < 1:
        assert markov.expected_rolls(race, given="win") == close(V[0] @ W / W[0])
    if race.death > 0:
        assert markov.expected_rolls(race, given="death") == close(V[0] @ (1 - W) / (1 - W[0]))


@random_races(25, farthest=6)
def test_short_lengths_match_every_sequence_of_rolls(race):
    ends = enumerate_lengths(race, 4)
    for given, chance in endings(race).items():
        length = markov.rolls(race, given=given)
        counted = [given] if given else ["win", "death"]
        expected = [sum(ends[end, n] for end in counted) / Fraction(chance) for n in range(5)]
        assert [length.p(n) for n in range(5)] == close(expected)
        assert length.at_most(4) == close(sum(expected))
        assert length.at_least(5) == close(1 - sum(expected))


@random_races(30, farthest=12)
def test_means_and_tails_match_playing_the_race_out(race):
    wins, deaths = play_out(race, 500)
    both = [win + death for win, death in zip(wins, deaths, strict=True)]
    for given, ends in {None: both, "win": wins, "death": deaths}.items():
        if total := sum(ends):
            length = markov.rolls(race, given=given)
            mean = sum(n * chance for n, chance in enumerate(ends)) / total
            assert markov.expected_rolls(race, given=given) == close(mean)
            assert length.mean == close(mean)
            for n in (1, 7, 20, 60):
                assert length.p(n) == close(ends[n] / total)
                assert length.at_most(n) == close(sum(ends[: n + 1]) / total)
                assert length.at_least(n) == close(sum(ends[n:]) / total)


def test_widely_spaced_faces_match_playing_the_race_out():
    race = Race(Die({1: 5, 7: 2, 300: 1}), 910, 0.05)
    wins, deaths = play_out(race, 30)
    length = markov.rolls(race)
    assert [length.p(n) for n in range(31)] == close([*map(sum, zip(wins, deaths, strict=True))])


@pytest.mark.parametrize("race", [dragon(), dragon(5_000), Race(d(6), 3_000, 1e-9)], ids=range(3))
def test_death_is_risked_once_per_roll(race):
    death = -math.expm1(recursion.log10_win_chance(race) * math.log(10))
    assert markov.expected_rolls(race) == close(death / race.death)
    assert markov.rolls(race).mean == close(death / race.death)


@pytest.mark.parametrize("given", ["win", "death"])
@pytest.mark.parametrize(
    "race", [dragon(5_000), dragon(5_000, 6), Race(d(6), 3_000, 1e-30)], ids=range(3)
)
def test_both_means_agree_even_given_a_very_rare_ending(race, given):
    assert markov.expected_rolls(race, given=given) == close(markov.rolls(race, given=given).mean)


def test_length_given_a_win_of_one_in_1e238():
    # Given a win, the zeros between moves are geometric: each roll is a survived zero w.p. 1/4.
    race = Race(Die([0, 1]), 500, 0.5)
    assert markov.win_chance(race) == close(3.0**-500)
    assert markov.expected_rolls(race, given="win") == close(500 * 4 / 3)
    assert markov.rolls(race, given="win").mean == close(500 * 4 / 3)


@pytest.mark.parametrize("death", [0.9, 1 - Fraction(1, 10**30)], ids="ab")
@pytest.mark.parametrize("target", [1, 5, 7, 40])
def test_length_given_a_win_when_death_is_nearly_certain(death, target):
    race = Race(d(6), target, death)
    ways, chances = {0: Fraction(1)}, []
    while ways:
        after = {}
        for total, chance in ways.items():
            for face in range(1, 7):
                key = min(total + face, target)
                after[key] = after.get(key, 0) + chance * (1 - race.death) / 6
        chances.append(after.pop(target, 0))
        ways = after
    mean = sum(n * chance for n, chance in enumerate(chances, 1)) / sum(chances)
    assert markov.expected_rolls(race, given="win") == close(mean)
    assert markov.rolls(race, given="win").mean == close(mean)


@pytest.mark.parametrize("n", [200, 700, 1_000, 1_500, 4_000])
def test_negative_binomial_tails_keep_their_digits(n):
    length = markov.rolls(Race(Die({0: 4, 1: 1}), 200))
    short = Fraction(sum(math.comb(n, k) * 4 ** (n - k) for k in range(200)), 5**n)
    assert length.p(n) == close(Fraction(math.comb(n - 1, 199) * 4 ** (n - 200), 5**n))
    assert length.at_most(n) == close(1 - short)
    assert length.at_least(n + 1) == close(short)


def test_a_very_long_wait_is_not_cut_off():
    wait = markov.rolls(Race(Die({0: 10**15 - 1, 1: 1}), 1))
    assert wait.mean == close(1e15)
    assert wait.at_least(50 * 10**15 + 1) == close(math.exp(-50))
    assert (wait.at_most(10**30), wait.at_least(10**30), wait.p(10**30)) == (1, 0, 0)


def test_no_race_has_a_negative_length():
    length = markov.rolls(dragon())
    assert (length.p(-1), length.at_most(-1), length.at_least(-1)) == (0, 0, 1)
    with pytest.raises(TypeError, match="n must be a whole number"):
        length.p(2.5)


@pytest.mark.parametrize(
    ("race", "given", "rolls"),
    [
        (Race(d(6), 0, 1), None, 0),
        (Race(d(6), -3), "win", 0),
        (Race(d(6), 5, 1), None, 1),
        (Race(d(6), 5, 1), "death", 1),
        (Race(Die([3]), 10), None, 4),
        (Race(Die([3]), 10, 0.5), "win", 4),
    ],
)
def test_races_of_fixed_length(race, given, rolls):
    length = markov.rolls(race, given=given)
    assert markov.expected_rolls(race, given=given) == close(rolls)
    assert (length.mean, length.p(rolls), length.at_most(rolls)) == (rolls, 1, 1)
    assert (length.at_most(rolls - 1), length.at_least(rolls + 1)) == (0, 0)


def test_a_die_of_zeros_waits_for_death():
    race = Race(Die([0]), 5, 0.25)
    assert markov.expected_rolls(race) == markov.expected_rolls(race, given="death") == 4
    assert markov.rolls(race).p(3) == close(0.75**2 * 0.25)


def test_a_race_that_never_ends():
    race = Race(Die([0]), 5)
    length = markov.rolls(race)
    assert markov.expected_rolls(race) == length.mean == math.inf
    assert (length.p(9), length.at_most(10**20), length.at_least(10**20)) == (0, 0, 1)
    assert (repr(length), length._repr_html_()) == ("<Rolls: never ends>", None)


@pytest.mark.parametrize("function", [markov.rolls, markov.expected_rolls])
@pytest.mark.parametrize(
    ("race", "given", "cause"),
    [
        (Race(d(6), 5, 1), "win", "never be won"),
        (Race(Die([0]), 5), "win", "never be won"),
        (Race(d(6), 5), "death", "never end in death"),
        (Race(d(6), 0, 0.5), "death", "never end in death"),
        (Race(d(6), 7, 1 - Fraction(1, 10**400)), "win", "too small for floats"),
        (Race(Die([0, 1]), 700, 0.5), "win", "too small for floats.*nearer target"),
        (dragon(), "loss", "given must be.*'loss'"),
    ],
)
def test_impossible_conditions(function, race, given, cause):
    with pytest.raises(ValueError, match=cause):
        function(race, given=given)


def test_table_shows_each_length():
    table = markov.rolls(Race(d(4), 3))._repr_html_()
    assert "Mean 1.5625 rolls" in table
    assert all(text in table for text in ("50.00%", "43.75%", "93.75%", "6.25%"))


def test_table_of_a_long_race_stays_short():
    table = markov.rolls(Race(Die({0: 10**9, 1: 1}), 20))._repr_html_()
    assert 10 < table.count("<tr>") < 45
    assert "or fewer" in table and "or more" in table
