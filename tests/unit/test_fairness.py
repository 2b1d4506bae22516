"""The test of fairness, against published statistics, SciPy, enumeration and simulation."""

import math
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest

from dicebook import Die, d, fairness, read_rolls

WELDON = dict(enumerate([185, 1149, 3265, 5475, 6114, 5194, 3067, 1331, 403, 105, 18]))
WOLF = dict(enumerate([3246, 3449, 2897, 2841, 3635, 3932], 1))
LABBY = dict(enumerate([53222, 52118, 52465, 52338, 52244, 53285], 1))
FIVES_AND_SIXES = (12 @ Die({0: 2, 1: 1})).map(lambda k: min(k, 10))


@pytest.fixture
def stats():
    return pytest.importorskip("scipy.stats")


@pytest.mark.parametrize(
    ("counts", "die", "statistic", "freedom"),
    [(WELDON, FIVES_AND_SIXES, 35.49, 10), (WOLF, d(6), 270.96, 5), (LABBY, d(6), 24.73, 5)],
    ids=["Weldon", "Wolf", "Labby"],
)
def test_published_experiments(stats, counts, die, statistic, freedom):
    result = fairness.assess(counts, die)
    assert result.statistic == pytest.approx(statistic, abs=0.005)
    assert result.p_value == pytest.approx(stats.chi2.sf(statistic, freedom), rel=0.01, abs=0)
    assert result.verdict.startswith("Strong evidence of bias.")
    assert f"{statistic} on {freedom} degrees of freedom" in result.verdict


@pytest.mark.parametrize(
    ("die", "n"), [(d(6), 120), (d(6), 240), (d(20), 400), (2 @ d(6), 500), (d(4) - 3, 10**9)]
)
def test_agrees_with_scipy(stats, die, n):
    chances = np.array([float(p) for _, p in die.items()])
    seen = np.random.default_rng(5).multinomial(n, chances)
    result = fairness.assess(dict(zip(die.outcomes, seen, strict=True)), die)
    assert (result.statistic, result.p_value) == pytest.approx(
        tuple(stats.chisquare(seen, n * chances))
    )


def test_faces_never_seen_are_counted():
    # Each face is due twice: three are 2 over and three are 2 under.
    result = fairness.assess({1: 4, 2: 4, 3: 4}, d(6))
    assert result.statistic == pytest.approx(6 * 2**2 / 2)
    assert result == fairness.assess({1: 4, 2: 4, 3: 4, 6: 0, 7: 0}, d(6))


def pearson(counts, die):
    n = counts.total()
    return sum((counts[x] - n * p) ** 2 / (n * p) for x, p in die.items())


def every_tally(chances, n):
    """Yield each possible tally of n rolls, with its chance."""
    for rolls in combinations_with_replacement(chances, n):
        counts = Counter(rolls)
        terms = (chances[x] ** k / math.factorial(k) for x, k in counts.items())
        yield counts, math.factorial(n) * math.prod(terms)


def exact_p_value(counts, die):
    seen = pearson(counts, die)
    tallies = every_tally(dict(die.items()), counts.total())
    return float(sum(chance for tally, chance in tallies if pearson(tally, die) >= seen))


@pytest.mark.parametrize(
    ("rolls", "die"),
    [([1, 1, 1, 1, 2, 3], d(6)), ([1, 2, 3, 4], d(6)), ([2, 2, 4, 8, 8, 5], 2 @ d(4))],
)
def test_monte_carlo_agrees_with_enumeration(rolls, die):
    exact = exact_p_value(Counter(rolls), die)
    result = fairness.assess(Counter(rolls), die)
    assert "by simulation" in result.verdict
    assert result.statistic == pytest.approx(float(pearson(Counter(rolls), die)))
    assert result.p_value == pytest.approx(exact, abs=4 * math.sqrt(exact * (1 - exact) / 50_000))


@pytest.mark.parametrize(
    ("rolls", "die"),
    [
        ([3], d(4)),
        ([1, 2, 3, 4], d(4)),
        ([1] * 9 + [2] * 5 + [3] * 3 + [4] * 3, d(4)),
        ([1] * 7 + [2], d(2)),
        ([2, 2, 4, 6, 6, 6, 5], 2 @ d(3)),
        ([0, 0, 1], Die({0: 0.99, 1: 0.01})),
        ([0] * 9 + [1] * 8 + [2] * 13, Die({0: 1, 1: 2, 2: 1})),
    ],
)
def test_few_faces_get_the_exact_p_value(rolls, die):
    result = fairness.assess(Counter(rolls), die)
    assert "by an exact test" in result.verdict
    assert result.p_value == pytest.approx(exact_p_value(Counter(rolls), die))


@pytest.mark.parametrize(("heads", "tails"), [(27, 14), (2, 98), (500_000, 502_000)])
def test_a_coin_gets_the_binomial_test(stats, heads, tails):
    result = fairness.assess({0: heads, 1: tails}, Die([0, 1]))
    exact = stats.binomtest(heads, heads + tails).pvalue
    assert result.p_value == pytest.approx(exact, rel=1e-6, abs=0)


def test_leaving_out_far_tallies_does_not_change_the_p_value(stats):
    n, seen = 900, np.array([330, 290, 280])  # too many rolls for every tally to be listed
    a, b = np.indices((n + 1, n + 1)).reshape(2, -1)
    tallies = np.stack([a, b, n - a - b], axis=1)[a + b <= n]
    far = tallies[(tallies**2).sum(axis=1) >= (seen**2).sum()]
    exact = stats.multinomial.pmf(far, n, [1 / 3] * 3).sum()
    assert fairness.assess(dict(enumerate(seen, 1)), d(3)).p_value == pytest.approx(exact)


@pytest.mark.parametrize(
    ("seen", "bounded"),
    [((400, 250, 250), False), ((600, 150, 150), True), ((900, 0, 0), True), ((300, 9, 9), False)],
)
def test_a_tiny_p_value_is_right_or_a_stated_bound(stats, seen, bounded):
    n = sum(seen)
    a, b = np.indices((n + 1, n + 1)).reshape(2, -1)
    tallies = np.stack([a, b, n - a - b], axis=1)[a + b <= n]
    far = tallies[(tallies**2).sum(axis=1) >= sum(x * x for x in seen)]
    exact = stats.multinomial.pmf(far, n, [1 / 3] * 3).sum()
    result = fairness.assess(dict(enumerate(seen, 1)), d(3))
    assert ("upper bound" in result.verdict) == bounded
    if bounded:
        assert exact < result.p_value < 1e-8
    else:
        assert result.p_value == pytest.approx(exact, rel=1e-3, abs=0)


@pytest.mark.parametrize("sides", [2, 6])
def test_a_p_value_too_small_for_a_float_is_a_stated_bound(stats, sides):
    result = fairness.assess({1: 5000}, d(sides))
    assert result.p_value == 1e-300
    assert "upper bound" in result.verdict


@pytest.mark.parametrize(
    ("die", "n"),
    [(d(2), 16), (d(2), 21), (d(2), 41), (d(3), 18), (d(4), 26), (Die({0: 3, 1: 1}), 20)],
)
def test_false_alarms_are_at_most_five_percent_where_the_curve_gives_more(stats, die, n):
    chances = Counter()
    example = {}
    for counts, chance in every_tally(dict(die.items()), n):
        chances[score := pearson(counts, die)] += chance
        example[score] = counts
    curve = stats.chi2.isf(0.05, len(die.outcomes) - 1)
    assert sum(p for score, p in chances.items() if score > curve) > 0.05
    alarms = sum(
        p
        for score, p in chances.items()
        if not fairness.assess(example[score], die).verdict.startswith("No ")
    )
    assert 0.01 < alarms <= 0.05


def test_simulation_starts_below_five_expected(stats):
    assert "by simulation" in fairness.assess({1: 15, 2: 14}, d(6)).verdict
    assert "5 degrees of freedom" in fairness.assess({1: 15, 2: 15}, d(6)).verdict


def test_a_simulated_p_value_is_never_zero():
    assert fairness.assess({6: 25}, d(6)).p_value == 1 / 50_001


def test_the_seed_fixes_the_result():
    counts = {1: 5, 2: 1, 4: 3}
    first, again, other = (fairness.assess(counts, d(6), seed=seed) for seed in (7, 7, 8))
    assert first == again
    assert first.p_value != other.p_value
    assert first.p_value == pytest.approx(other.p_value, abs=0.01)


@pytest.mark.parametrize(("sides", "n"), [(20, 100), (6, 60), (20, 2000)])
def test_the_stated_bias_is_caught_four_times_in_five(stats, sides, n):
    top = fairness.assess(dict.fromkeys(range(1, sides + 1), n // sides), d(sides)).detectable
    loaded = [(1 - top) / (sides - 1)] * (sides - 1) + [top]
    runs = np.random.default_rng(9).multinomial(n, loaded, size=20_000)
    assert (stats.chisquare(runs, axis=1).pvalue <= 0.05).mean() == pytest.approx(0.8, abs=0.02)


def test_few_rolls_are_not_given_the_power_of_the_large_sample_formula(stats):
    # The noncentral chi-square distribution promises 14.9%.
    result = fairness.assess(dict.fromkeys(range(1, 21), 5), d(20))
    assert result.detectable == pytest.approx(0.164, abs=0.003)
    assert "showed 20 on about 16% of rolls, instead of 5%" in result.verdict


def test_the_power_of_the_exact_test_by_enumeration():
    die, n = d(3), 12
    top = Fraction(fairness.assess({1: 4, 2: 4, 3: 4}, die).detectable)
    fair = [(pearson(counts, die), p) for counts, p in every_tally(dict(die.items()), n)]
    rejected = {x for x, _ in fair if sum(p for y, p in fair if y >= x) <= 0.05}
    loaded = every_tally({1: (1 - top) / 2, 2: (1 - top) / 2, 3: top}, n)
    power = sum(p for counts, p in loaded if pearson(counts, die) in rejected)
    assert float(power) == pytest.approx(0.8, abs=0.02)


def test_too_few_rolls_to_catch_anything():
    result = fairness.assess({6: 2}, d(6))  # any double is as striking, and has chance 1/6
    assert result.detectable is None
    assert "would miss even a die that always showed 6" in result.verdict


@pytest.mark.parametrize(
    ("heads", "finding"),
    [
        (4, "No evidence of bias."),  # p = 1
        (7, "No clear evidence of bias."),  # p = 18/256
        (8, "Some evidence of bias."),  # p = 2/256
    ],
)
def test_the_verdict_never_calls_a_die_fair(heads, finding):
    verdict = fairness.assess({1: heads, 2: 8 - heads}, d(2)).verdict
    caution = "No number of rolls can show that a die is exactly fair."
    assert verdict.startswith(finding)
    assert (caution in verdict) == finding.startswith("No")
    assert not re.search("fair|prove|unbiased", verdict.replace(caution, ""))


def test_a_log_is_assessed_with_a_note_of_what_it_skipped(tmp_path):
    file = tmp_path / "a&b.csv"
    file.write_text("Who,<i>Roll\nAnn,1\nAnn,1\nAnn,<script>\nAnn,4\n")
    result = fairness.assess(read_rolls(file), d(4))
    assert result.statistic == pytest.approx(float(pearson(Counter([1, 1, 4]), d(4))))
    assert "leaves out 1 skipped item." in result.verdict
    assert not re.search("<i>|<script>|a&b", result._repr_html_())


def test_a_smaller_die_is_suggested_only_when_luck_cannot_explain_it(stats):
    d6_log = dict.fromkeys(range(1, 7), 5)
    assert "another die, such as a d6" in fairness.assess(d6_log, d(20)).verdict
    for counts, die in [(d6_log, d(6)), ({2: 1, 6: 2}, d(20)), (d6_log | {20: 1}, d(20))]:
        assert "another die" not in fairness.assess(counts, die).verdict


def test_two_dice_written_together_are_suggested(tmp_path):
    file = tmp_path / "pairs.txt"
    file.write_text("42 16 55 23 64\n")
    with pytest.raises(ValueError, match="two dice written together, with 64 for 6 and 4"):
        fairness.assess(read_rolls(file), d(6))
    file.write_text("4 2 1 6 5 5 2 3 6 4\n")
    assert fairness.assess(read_rolls(file), d(6)).statistic == pytest.approx(0.8)
    with pytest.raises(ValueError, match=r"bonus added\.$"):
        fairness.assess({9: 1, 23: 1}, d(20))


def test_the_displays_hold_the_verdict_and_every_face():
    result = fairness.assess({4: 15}, d(4))
    page = result._repr_html_()
    assert repr(result).split() == result.verdict.split()
    assert "p &lt; 0.001" in page
    assert re.findall(r'<th scope="row"[^>]*>(\d)</th><td[^>]*>(\d+)<', page) == [
        ("1", "0"),
        ("2", "0"),
        ("3", "0"),
        ("4", "15"),
    ]


@pytest.mark.parametrize(
    ("counts", "die", "error", "words"),
    [
        ({3: 2, 7: 1, 23: 1}, d(6), ValueError, r"\[7, 23\], which this die cannot show"),
        ({0: 2, 3: 1}, d(10), ValueError, "If 0 stands for the top face"),
        ({3: 1}, 2 * d(4), ValueError, "cannot show"),
        ({}, d(6), ValueError, "at least 1"),
        ({1: -1, 2: 5}, d(6), ValueError, "at least 0"),
        ({1: 10**9, 2: 1}, d(6), ValueError, "at most 1,000,000,000"),
        ({1: 10**5000}, d(6), ValueError, "at most 1,000,000,000"),
        ({1: 5}, d(1), ValueError, "one face"),
        ({1: 5}, d(1001), ValueError, "at most 1,000 faces"),
        ({1: 5}, Die({1: 10**101, 2: 1}), ValueError, "below 1e-100"),
        ({1: 2.5}, d(6), TypeError, "whole number"),
        ({"1": 2}, d(6), TypeError, "whole number"),
        ([3, 4, 4], d(6), TypeError, "collections.Counter"),
        ({1: 5}, "d6", TypeError, "must be a Die"),
    ],
)
def test_refusals(counts, die, error, words):
    with pytest.raises(error, match=words):
        fairness.assess(counts, die)
