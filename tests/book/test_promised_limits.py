"""Limits that the docs promise. These are too slow for unit tests, or need to read the docs."""

import math
import re
from fractions import Fraction
from pathlib import Path

import pytest

from dicebook import Race, d, dice, recursion
from dicebook.notation import _advice


def test_the_recursion_takes_faces_of_1_000_to_any_target():
    # The mean number of rolls is 10^15 / 500.5, and they hardly vary.
    race = Race(d(1_000), 10**15, 1e-12)
    assert recursion.win_chance(race) == pytest.approx(math.exp(-1e3 / 500.5), rel=1e-9)


def test_ten_thousand_dice():
    total = 10_000 @ d(6)
    assert (total.mean, total.p(10_001)) == (35_000, Fraction(10_000, 6**10_000))


def test_an_exact_race_to_100_000():
    # From far away, a d6 overshoots by j with a chance that is all but (6 - j) / 21.
    totals = recursion.final_total(Race(d(6), 100_000), exact=True)
    assert [float(chance) for chance in totals.values()] == [(6 - j) / 21 for j in range(6)]


def test_the_doc_lists_every_word_that_a_remark_cannot_hold():
    doc = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")
    words = re.search(r"```text\n(.*?)\n```", doc, re.DOTALL)[1].replace("\n", " ").split(", ")
    assert words == ", ".join(_advice.RULE_WORDS.values()).split(", ")
    for word in words:
        with pytest.raises(ValueError, match="may name a rule"):
            dice(f"d6 [{word.replace('*', 'ed')}]")
