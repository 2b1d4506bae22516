"""Simulation against exact answers, and its seeds, memory and progress."""

import math
import re
import tracemalloc

import numpy as np
import pytest
from races import close, enumerate_totals, random_races, win_chances

from dicebook import Die, Race, d, dragon, simulation


def plausible(share, chance, trials):
    """Allow five standard errors, and a few trials more for a chance near 0 or 1."""
    return abs(share - chance) <= 5 * math.sqrt(chance * (1 - chance) / trials) + 3 / trials


def play_side_by_side(race, games, seed):
    """Chapter 2's routine, with death as one more face. Return the totals of the games won."""
    rng, p = np.random.default_rng(seed), {x: (1 - race.death) * p for x, p in race.die.items()}
    idle, dead = p.pop(0, 0), 10**6
    chances = [float(chance / (1 - idle)) for chance in (*p.values(), race.death)]
    totals = np.zeros(games, dtype=int)
    while (playing := totals < race.target).any():
        totals[playing] += rng.choice([*p, dead], size=playing.sum(), p=chances)
    return totals[totals < dead].tolist()


@random_races(30, largest=12, farthest=60)
def test_the_games_are_those_that_the_chapters_routine_plays(race):
    won = play_side_by_side(race, 500, seed=7)
    assert simulation.final_total(race, 500, seed=7) == {x: won.count(x) / 500 for x in set(won)}


@random_races(30)
def test_shares_are_within_noise_of_brute_force(race):
    totals, shares = enumerate_totals(race), simulation.final_total(race, 20_000, seed=1)
    assert list(shares) == sorted(shares) and set(shares) <= set(totals)
    assert all(plausible(shares.get(total, 0), p, 20_000) for total, p in totals.items())
    assert simulation.win_chance(race, 20_000, seed=1).value == close(sum(shares.values()))


@pytest.mark.parametrize(
    "race",
    [Race(Die({1: 10**30, 2: 2 * 10**30 + 1}), 5, 0.123456789), Race(Die([1, 10**18]), 3, 0.5)],
    ids=["huge weights", "huge faces"],
)
def test_huge_numbers(race):
    totals, shares = enumerate_totals(race), simulation.final_total(race, 50_000, seed=2)
    assert set(shares) == set(totals)
    assert all(plausible(shares[total], p, 50_000) for total, p in totals.items())


@pytest.mark.parametrize("target", [*range(124, 129), *range(250, 257)])
def test_totals_do_not_overflow_their_integers(target):
    race = Race(Die([1, 2]), target, 0.005)
    shares = simulation.final_total(race, 2_000, seed=4)
    assert list(shares) == [target, target + 1]
    assert plausible(sum(shares.values()), float(win_chances(race)[-1]), 2_000)


def test_rare_damage_costs_no_time():
    assert simulation.final_total(Race(Die({0: 10**15, 1: 1}), 5), 100, seed=0) == {5: 1}


def test_the_seed_decides_the_result():
    first, again, other = (simulation.final_total(dragon(), 5_000, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("trials", [1, 2**15 - 1, 2**15, 2**15 + 1, 100_000])
def test_every_trial_is_played_once(trials):
    assert simulation.win_chance(Race(d(6), 13), trials, seed=0).wins == trials


def test_intervals_cover_the_truth_about_95_times_in_100():
    intervals = [simulation.win_chance(dragon(1), 500, seed).interval for seed in range(400)]
    assert plausible(sum(low < 18 / 19 < high for low, high in intervals) / 400, 0.95, 400)


def test_an_estimate_reports_its_uncertainty():
    estimate = simulation.Estimate(wins=81, trials=263)
    assert estimate.standard_error == close(math.sqrt(81 * 182 / 263**3))
    assert estimate.interval == pytest.approx((0.2553, 0.3662), abs=5e-5)  # Newcombe, 1998


def test_no_wins_still_leave_room_for_doubt():
    low, high = simulation.win_chance(dragon(25_000), 1_000, seed=0).interval
    assert (low, high) == close((0, 1.959964**2 / (1_000 + 1.959964**2)), rel=1e-6)


@pytest.mark.parametrize("trials", [1, 20, 999, 10**9])
def test_an_estimate_never_shows_certainty(trials):
    reach = 1.959964**2 / (trials + 1.959964**2)  # Wilson's upper limit for no successes
    for wins, limits in [(0, (0, reach)), (trials, (1 - reach, 1))]:
        shown = repr(simulation.Estimate(wins, trials))
        low, high = map(float, re.search(r"95% interval (\S+) to (\S+),", shown).groups())
        assert "standard error" not in shown and ("no losses" if wins else "no wins") in shown
        assert 1.96 * simulation.Estimate(wins, trials).standard_error == close(reach, rel=1e-3)
        assert low < high and (low, high) == pytest.approx(limits, abs=reach / 5)


@pytest.mark.parametrize("trials", [2, 999, 1_000, 10**9])
def test_one_win_or_one_loss_shows_a_standard_error_above_zero(trials):
    for wins in (1, trials - 1):
        assert float(re.search(r"error (\S+),", repr(simulation.Estimate(wins, trials)))[1]) > 0


@pytest.mark.parametrize("function", [simulation.win_chance, simulation.final_total])
def test_memory_does_not_grow_with_trials(function):
    def peak(trials):
        tracemalloc.start()
        try:
            function(Race(d(6), 13), trials, seed=0)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1_000_000) < 1.2 * peak(100_000) < 5e6


def test_only_a_long_run_shows_progress(monkeypatch, capsys):
    quiet = simulation.win_chance(dragon(), 100_000, seed=3)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(simulation, "_LONG_RUN", 1_000_000)
    assert simulation.win_chance(dragon(), 100_000, seed=3) == quiet
    shown = "".join(f"\rSimulating: {percent}%" for percent in (0, 32, 65, 98, 100))
    assert capsys.readouterr() == ("", shown + "\n")


@pytest.mark.parametrize("function", [simulation.win_chance, simulation.final_total])
@pytest.mark.parametrize(
    ("trials", "seed", "error", "cause"),
    [
        (0, 1, ValueError, "trials must be at least 1"),
        (1e6, 1, TypeError, "trials must be a whole number"),
        (10, -1, ValueError, "seed must be at least 0"),
        (10, None, TypeError, "seed must be a whole number"),
    ],
)
def test_bad_arguments_name_the_cause(function, trials, seed, error, cause):
    with pytest.raises(error, match=cause):
        function(dragon(), trials, seed)
