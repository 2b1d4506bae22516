"""Intervals and tests against the sums that define them, and against published limits."""

import math
from decimal import Decimal, localcontext
from fractions import Fraction
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from races import close

from dicebook import binomial

METHODS = ["clopper-pearson", "wilson", "wald"]
repeatable = settings(max_examples=60, derandomize=True, deadline=None, database=None)
counts = st.integers(1, 60).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))
chances = st.integers(0, 40).map(lambda top: Fraction(top, 40))
levels = st.sampled_from([Fraction(x) for x in ("0.5", "0.9", "0.95", "0.99", "0.999999")])


@pytest.fixture(scope="module")
def scipy():
    return pytest.importorskip("scipy")


def chances_of(n, p):
    p = Fraction(p)
    return [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]


def doubled_tail(k, each):
    return min(2 * sum(each[: k + 1]), 2 * sum(each[k:]), 1)


def at_most(k, n, p):
    """Add up a lower tail to 40 digits, for any n."""
    with localcontext(prec=60):
        p = Decimal(p)
        term = total = (1 - p) ** n
        for j in range(k):
            term *= (n - j) * p / ((j + 1) * (1 - p))
            total += term
    return total


@repeatable
@given(count=counts, confidence=levels)
def test_each_limit_leaves_half_of_alpha_in_a_tail(scipy, count, confidence):
    k, n = count
    low, high = binomial.interval(k, n, confidence=confidence)
    tail = close((1 - confidence) / 2, rel=1e-7)  # a limit near 1 holds few digits of its tail
    assert sum(chances_of(n, low)[k:]) == tail if k > 0 else low == 0
    assert sum(chances_of(n, high)[: k + 1]) == tail if k < n else high == 1


@pytest.mark.parametrize("n", [10**6, 10**8, 10**9])
@pytest.mark.parametrize("k", [1, 30, 999, 1_000])
def test_limits_hold_for_huge_n(scipy, k, n):
    low, high = binomial.interval(k, n)
    assert float(1 - at_most(k - 1, n, low)) == close(0.025, rel=1e-6)
    assert float(at_most(k, n, high)) == close(0.025, rel=1e-6)


def test_a_billion_trials_are_as_good_as_normal(scipy):
    n, z, normal = 10**9, NormalDist().inv_cdf(0.975), NormalDist()
    error = 0.5 / math.sqrt(n)
    assert binomial.interval(n // 2, n) == close((0.5 - z * error, 0.5 + z * error), rel=1e-8)
    assert binomial.p_value(round(n * (0.5 - 2 * error)), n) == close(2 * normal.cdf(-2), rel=1e-3)
    caught = normal.cdf(2 - z) + normal.cdf(-2 - z)
    assert binomial.power(n, 0.5 + 2 * error) == close(caught, rel=1e-3)
    assert [binomial.coverage(n, 0.3, method=m) for m in METHODS] == close([0.95] * 3, rel=1e-4)


@repeatable
@given(count=counts, null=chances)
def test_p_value_doubles_the_smaller_tail(scipy, count, null):
    k, n = count
    assert binomial.p_value(k, n, null=null) == close(doubled_tail(k, chances_of(n, null)))


@repeatable
@given(count=counts, null=chances)
def test_a_one_sided_p_value_is_one_tail(scipy, count, null):
    (k, n), each = count, chances_of(count[1], null)
    assert binomial.p_value(k, n, null=null, alternative="greater") == close(sum(each[k:]))
    assert binomial.p_value(k, n, null=null, alternative="less") == close(sum(each[: k + 1]))


def test_an_unknown_alternative_is_named(scipy):
    with pytest.raises(ValueError, match="alternative must be.*'greater'.*not 'more'"):
        binomial.p_value(1, 8, alternative="more")


@pytest.mark.parametrize("alpha", [Fraction(1, n) for n in (2, 8, 10, 16, 20, 50, 100)], ids=str)
def test_an_interval_excludes_exactly_the_nulls_that_the_test_rejects(scipy, alpha):
    for n in (1, 2, 4, 5, 8, 41):
        lows, highs = binomial.interval(range(n + 1), n, confidence=1 - alpha)
        for k, (low, high) in enumerate(zip(lows, highs, strict=True)):
            for null in (face / 20 for face in range(21)):
                rejected = binomial.p_value(k, n, null=null) <= float(alpha)
                at_a_limit = 0 < null < 1 and min(abs(null - low), abs(null - high)) < 1e-12
                assert at_a_limit or rejected == (not low <= null <= high), (k, n, null)


@repeatable
@given(count=counts, confidence=levels)
def test_wilson_and_wald_limits_are_z_standard_errors_away(count, confidence):
    k, n = count
    rate, z = k / n, NormalDist().inv_cdf(float(1 + confidence) / 2)
    low, high = binomial.interval(k, n, confidence=confidence, method="wilson")
    assert 0 <= low <= rate <= high <= 1 and low < high
    for p in (low, high):
        assert abs(rate - p) == close(z * math.sqrt(p * (1 - p) / n), rel=1e-9)
    half = z * math.sqrt(rate * (1 - rate) / n)
    wald = binomial.interval(k, n, confidence=confidence, method="wald")
    assert wald == pytest.approx((max(rate - half, 0), min(rate + half, 1)), abs=1e-9)


def test_published_wilson_limits():
    newcombe = binomial.interval(81, 263, method="wilson")
    assert newcombe == pytest.approx((0.2553, 0.3662), abs=5e-5)
    low, high = binomial.interval(38, 38, method="wilson")
    assert (round(low, 6), high) == (0.908190, 1)


def test_published_clopper_pearson_limits(scipy):
    assert binomial.interval(15, 148) == pytest.approx((0.0578, 0.1617), abs=5e-5)
    low, high = binomial.interval(0, 18, confidence=0.99)
    assert (low, round(high, 6)) == (0, 0.254985)


@pytest.mark.parametrize("n", [1, 18, 10**9])
def test_no_successes_and_no_failures(scipy, n):
    edge = math.log(0.025) / n
    assert binomial.interval(0, n) == close((0, -math.expm1(edge)))
    assert binomial.interval(n, n) == close((math.exp(edge), 1))


@pytest.mark.parametrize("method", METHODS)
@repeatable
@given(n=st.integers(1, 60), p=chances, confidence=levels)
def test_coverage_adds_up_the_counts_whose_intervals_hold_p(scipy, method, n, p, confidence):
    lows, highs = binomial.interval(range(n + 1), n, confidence=confidence, method=method)
    assume(p in (0, 1) or min(abs(np.append(lows, highs) - float(p))) > 1e-12)  # p is on no limit
    held = sum(x for k, x in enumerate(chances_of(n, p)) if lows[k] <= float(p) <= highs[k])
    assert binomial.coverage(n, p, confidence=confidence, method=method) == close(held)
    assert held >= confidence or method != "clopper-pearson"


@repeatable
@given(n=st.integers(1, 40), p=chances, null=chances)
def test_power_adds_up_the_counts_that_are_rejected(scipy, n, p, null):
    alpha, claimed = Fraction(1, 19), chances_of(n, null)
    rejected = sum(x for k, x in enumerate(chances_of(n, p)) if doubled_tail(k, claimed) <= alpha)
    assert binomial.power(n, p, null=null, alpha=alpha) == close(rejected)


@pytest.mark.parametrize("method", METHODS)
def test_arrays_broadcast_and_do_not_overflow(scipy, method):
    k, n = np.array([[0], [7], [127]], dtype=np.int8), [127, 10**9]
    low, high = binomial.interval(k, n, method=method)
    assert low.shape == high.shape == (3, 2)
    for i, j in np.ndindex(3, 2):
        single = binomial.interval(k[i, 0], n[j], method=method)
        assert single == (low[i, j], high[i, j]) and type(single[0]) is float


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: binomial.interval(9, 8), ValueError, "k cannot exceed n: 9 successes in 8"),
        (lambda: binomial.interval([1, 9], 8), ValueError, "k cannot exceed n: 9 successes in 8"),
        (lambda: binomial.p_value(9, 8), ValueError, "k cannot exceed n: 9 successes in 8"),
        (lambda: binomial.interval(-1, 8), ValueError, "k must be at least 0, not -1"),
        (lambda: binomial.interval(0, 0), ValueError, "n must be at least 1, not 0"),
        (lambda: binomial.power(10**9 + 1, 0.5), ValueError, "at most 1,000,000,000.*normal"),
        (lambda: binomial.interval(range(10**12), 8), ValueError, "50,000 intervals"),
        (lambda: binomial.interval([[1]] * 500, [8] * 500), ValueError, "50,000 intervals"),
        (lambda: binomial.interval(1.5, 8), TypeError, "k must be a whole number.*1.5"),
        (lambda: binomial.interval([1, 2], [3, 4, 5]), ValueError, "shape"),
        (lambda: binomial.interval(1, 8, confidence=95), ValueError, "confidence.*0 and 1.*95"),
        (lambda: binomial.interval(1, 8, method="exact"), ValueError, "wilson.*'exact'"),
        (lambda: binomial.coverage(8, 0.5, method="exact"), ValueError, "wilson.*'exact'"),
        (lambda: binomial.coverage(8, 1.5), ValueError, "p is a chance.*1.5"),
        (lambda: binomial.p_value(1, 8, null=-0.1), ValueError, "null is a chance.*-0.1"),
        (lambda: binomial.power(8, math.nan), ValueError, "p must be a finite number"),
        (lambda: binomial.power(8, 0.5, alpha=0), ValueError, "alpha.*between 0 and 1"),
    ],
)
def test_bad_arguments_name_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("n", range(2, 9))
def test_a_p_value_of_exactly_alpha_is_rejected(scipy, n):
    alpha = Fraction(2, 2**n)  # the p-value of all heads, and of all tails
    assert binomial.power(n, 0.5, alpha=alpha) == close(alpha)
    assert binomial.coverage(n, 0.5, confidence=1 - alpha) == close(1 - alpha)
