"""Statements in the prose, read from the page and worked out afresh without dicebook."""

import re
from collections import Counter
from functools import cache
from itertools import product
from math import comb, sqrt
from statistics import NormalDist

import nbformat
import numpy as np
import pytest
from running import run_all
from scipy.special import betainc

from publishing import ROOT


def said(page, pattern):
    """The numbers that stand where `pattern` has a #. The words around them must be there too."""
    [path] = ROOT.glob(f"chapters/{page}.*")
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        text = "\n".join(cell.source for cell in nbformat.reads(text, as_version=4).cells)
    found = re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), text)
    assert found, f"{path.name} no longer says: {pattern}"
    return [float(number) for number in found.groups()]


def binomial(n, p):
    return [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]


@pytest.mark.chapter("05-markov-chains")
def test_the_patients_chain_needs_its_absorbing_state():
    said(
        "05-markov-chains",
        r"until one month she dies.*in a chain that nobody leaves.*has no inverse",
    )
    immortal = np.array([[0.9, 0.1, 0], [0.5, 0.3, 0.2], [0.2, 0.4, 0.4]])
    assert np.linalg.matrix_rank(np.eye(3) - immortal) == 2
    mortal = immortal - np.diag([0, 0, 0.1])
    months = sum(np.linalg.matrix_power(mortal, n) for n in range(10_000))
    assert months == pytest.approx(np.linalg.inv(np.eye(3) - mortal))


@pytest.mark.chapter("07-normal-approximation")
def test_the_rolls_that_the_second_twin_needs():
    needs = Counter()
    for rolls in product([9, 19], repeat=7):
        chance = 0.9 ** rolls.count(9) * 0.1 ** rolls.count(19)
        needs[next(n for n in range(8) if sum(rolls[:n]) >= 55)] += 100 * chance
    claim = r"needs five rolls #% of the time.* #% of the time .* needs seven"
    assert said("07-normal-approximation", claim) == [round(needs[5], 1), round(needs[7], 1)]


@pytest.mark.chapter("09-luck")
def test_how_many_equal_hospitals_stray_from_their_bands():
    said("09-luck", r"Six or more stray in over a third of all years.*It takes about ten")
    # The true chance of straying is not quite 0.05, and depends on the hospital's size.
    strays = [1.0]
    for n in range(20, 1020, 10):
        outside = sum(
            chance
            for k, chance in enumerate(binomial(n, 0.1))
            if abs(k - 0.1 * n) > 1.96 * sqrt(0.09 * n)
        )
        strays = np.convolve(strays, [1 - outside, outside])
    assert sum(strays[6:]) > 1 / 3
    assert sum(strays[10:]) < 0.05 < sum(strays[9:])


@pytest.mark.chapter("10-noticing-a-bonus")
def test_a_stricter_line_keeps_the_promise_for_a_player_who_peeks():
    def outcry(line):
        quiet = {0: 1}  # how many sequences have this many hits, and have raised no alarm
        for n in range(1, 201):
            tails = np.cumsum(binomial(n, 0.5))
            quiet = {
                k: quiet.get(k, 0) + quiet.get(k - 1, 0)
                for k in range(n + 1)
                if 2 * tails[min(k, n - k)] > line
            }
        return 1 - sum(quiet.values()) / 2**200

    page = "10-noticing-a-bonus"
    assert said(page, r"The chance is #, far above") == [round(outcry(0.05), 2)]
    line, alarms = said(page, r"p-value of # or less, her 200 looks .* with chance #")
    assert alarms == round(outcry(line), 2) <= 0.05


@pytest.mark.chapter("teaching-guide")
def test_the_guide_says_how_often_the_exact_test_catches_a_plus_one():
    said("teaching-guide", r"asks for 28, .* one in seventeen of the \+1s")
    assert round(1 / sum(binomial(41, 0.55)[28:])) == 17


@cache
def totals(count, sides):
    chances = [1.0]
    for _ in range(count):
        chances = np.convolve(chances, [0] + [1 / sides] * sides)
    return chances


def attacks(count, sides, plus, need):
    """The mean number of attacks for every target up to 150, by looking at the first attack."""
    deals = Counter()
    for faces, dice in [(20 - need, count), (1, 2 * count)]:
        for total, chance in enumerate(totals(dice, sides)):
            if chance:
                deals[total + plus] += faces * chance / 20
    means = [0.0]
    for hp in range(1, 151):
        later = sum(chance * means[max(hp - dealt, 0)] for dealt, chance in deals.items())
        means.append((1 + later) / sum(deals.values()))
    return means


def rule_of_thumb(count, sides, plus, need, hp):
    dice = count * (sides + 1) / 2
    return (hp + (dice + plus) / 2) / ((21 - need) / 20 * (dice + plus) + dice / 20)


@pytest.mark.parametrize("weapon", [(1, 4, 0), (1, 6, 2), (1, 8, 3), (1, 12, 0), (2, 6, 3)])
@pytest.mark.chapter("table-reference")
def test_the_odds_pages_rules_hold_where_it_says_they_do(weapon):
    said("table-reference", r"five hits or more.*need from 3 to 20.*within about 10%")
    count, sides, plus = weapon
    hit = count * (sides + 1) / 2 + plus
    for need in range(3, 21):
        plain, accurate = attacks(*weapon, need), attacks(*weapon, need - 1)
        sharp = attacks(count, sides, plus + 1, need)
        chosen = accurate if hit > 21 - need else sharp
        for hp in range(int(5 * hit + 0.5), 151):
            assert rule_of_thumb(*weapon, need, hp) == pytest.approx(plain[hp], rel=0.1)
            assert chosen[hp] < 1.02 * min(accurate[hp], sharp[hp])


@pytest.mark.chapter("03-partitions")
def test_overshoots_may_tie():
    said("03-partitions", "never commoner than a smaller one, though the two may tie")
    landing = [1.0]
    for total in range(1, 2000):
        landing.append(sum(landing[total - face] for face in range(5, 13) if face <= total) / 8)
    over = [sum(landing[2000 + k - face] for face in range(5, 13) if face > k) for k in range(12)]
    assert over[:5] == pytest.approx([over[0]] * 5) and over[4:] == sorted(over[4:], reverse=True)


@pytest.mark.chapter("07-normal-approximation")
def test_the_continuity_correction_goes_halfway_to_the_next_total():
    said("07-normal-approximation", "halfway between the last possible total that you want and")
    exact = (np.polynomial.Polynomial([0, 1, 0, 1, 0, 1]) ** 20).coef[60] / 3**20
    bell = NormalDist(60, sqrt(20 * 8 / 3))
    assert bell.cdf(61) - bell.cdf(59) == pytest.approx(exact, rel=0.01)


@pytest.mark.chapter("10-noticing-a-bonus")
def test_the_z_tests_false_alarms_can_exceed_its_level():
    n, percent = said("10-noticing-a-bonus", "In # attacks the z test raises #%")
    chances = enumerate(binomial(int(n), 0.5))
    alarms = sum(chance for k, chance in chances if abs(k - n / 2) > 1.96 * sqrt(n / 4))
    assert 5 < round(100 * alarms, 2) == percent


@pytest.mark.chapter("16-which-die")
def test_the_cursed_dies_lucky_night_is_in_the_figure_and_is_ordinary_luck(tmp_path):
    hits, n = map(int, said("16-which-die", "Seven of the cursed .* with # hits in #"))
    assert sum(binomial(n, 1 / 4)[hits:]) > 0.05
    lines = []
    chapter = ROOT / "chapters/16-which-die.ipynb"
    run_all(chapter, folder=tmp_path, look=lambda figure: lines.extend(figure.axes[0].lines))
    start = [line.get_label() for line in lines].index("cursed dice")
    ends = [line.get_ydata()[-1] for line in lines[start : start + 8]]
    assert [end for end in ends if end < 20] == [pytest.approx(0.5**hits * 1.5 ** (n - hits))]


@pytest.mark.chapter("published-figures")
def test_the_appendix_compares_lengths_that_are_too_few_and_counts_its_near_misses():
    notebook = nbformat.read(ROOT / "chapters/published-figures.ipynb", as_version=4)
    outputs = (each for cell in notebook.cells for each in cell.get("outputs", []))
    tables = "\n".join(each.get("data", {}).get("text/markdown", "") for each in outputs)
    rows = re.findall(r"for a gap of (\S+) \| (\d+) \| (\d+) \| (\w*)", tables)
    for gap, _, ours, _ in rows:
        low, lengths = 0.5 - float(gap), (int(ours), int(ours) + 1)
        too_few, enough = (1 - betainc(n * low + 1, n * (1 - low), 0.5) for n in lengths)
        assert too_few > 0.025 >= enough
    assert [printed for _, printed, _, verdict in rows if verdict == "right"] == ["13", "10"]
    said("published-figures", "Five differ from ours by one in the last digit")
    assert tables.count("**last digit**") == 5
