"""Every chapter, run to its end on values other than the book's own."""

import re
from itertools import count

import pytest
from figure_faults import faults
from running import CHAPTERS, cells, run_all

D20_TALLY = [12, 9, 14, 7, 10, 11, 8, 13, 6, 10, 9, 12, 15, 7, 10, 8, 11, 9, 5, 24]

# For each chapter a small setting, a large one and at least one odd one. Some are followed by
# text that the run must print, worked out by hand or published.
SETTINGS = {
    1: [
        ("SWORD, AXE = d(1), d(2)", " 2 left: sword 0 = 0\n         axe   1/2 = 0.5"),
        (
            "SWORD, AXE = 10 @ d(10), d(100)",
            "100 left: sword 1/10000000000 = 1e-10\n         axe   1/100 = 0.01",
        ),
        ("SWORD, AXE = 2 * d(4), d(8) - 1", " 8 left: sword 1/4 = 0.25\n         axe   0 = 0\n"),
    ],
    2: [
        ("TARGET, GAMES, SEED = 1, 10_000, 0", "no clear lead"),  # one roll: all six tie
        "TARGET, GAMES = 100, 200_000",
        "TARGET, GAMES, SEED = 7, 10_001, 10**9",
    ],
    3: [("TARGET = 1", "1/6  0.166667"), ("TARGET = 50", "1 True"), ("TARGET = 4", "343/1296")],
    4: [
        ("HP = 1", "0.947368421053"),  # 18/19
        ("HP = 7000", "no wins"),
        ("HP = 130", "0.49863"),
    ],
    5: [
        ("HP = 1", "win  1.052632"),  # the wait for anything but a 20 is 20/19
        "HP = 1000",
        "HP = 10",
        "HP = 30",
    ],
    6: [
        ("race = dragon(hp=1, sides=4)", "0.666666666667"),
        "race = dragon(hp=500, sides=100)",
        "race = dragon(hp=2500, sides=4)",
        ("race = dragon(hp=2000)", "3.49258982834e-05"),  # by the recursion, in fractions
    ],
    7: [
        "race = dragon(hp=1, sides=4)",
        "race = dragon(hp=1500, sides=20)",
        "race = dragon(hp=20, sides=100)",
        ("race = dragon(hp=250, sides=6)", "off by 60.6"),
    ],
    8: [
        ("HP = 1", "the package: -0.0235"),  # log10(18/19)
        "HP = 10**12",
        ("HP = 250", "W = 2.70 x 10^-1"),
    ],
    9: [
        ("ATTACKS, HITS, CHANCE = 1, 0, 0.95", "0 hits or fewer: 0.0500"),
        "ATTACKS, HITS, CHANCE = 1000, 80, 0.05",
        ("ATTACKS, HITS, CHANCE = 30, 30, 1 / 3", "30 hits or fewer: 1.00"),
    ],
    10: [
        ("HITS, ATTACKS = 1, 1", "1  1\n"),
        ("HITS, ATTACKS = 1000, 1000", "1.87e-301  1.87e-301"),  # 2 / 2**1000
        ("HITS, ATTACKS = 0, 7", "0.0156  0.0156"),  # 2 / 2**7
    ],
    11: [
        ("HITS, ATTACKS = 0, 1", "beta form:   0 to 0.975"),
        "HITS, ATTACKS = 5500, 10_000",
        ("HITS, ATTACKS = 18, 18", "beta form:   0.8147 to 1\n"),  # 0.025 ** (1/18)
        ("HITS, ATTACKS = 1, 10_000", "beta form:   2.532e-06 to"),  # 1 - 0.975 ** (1/10000)
    ],
    12: [
        ("tally, MY_DIE = [3, 0], d(2)", "3.0\n"),
        "tally, MY_DIE = np.array([9_900, 10_050] * 50), d(100)",
        f"tally, MY_DIE = np.array({D20_TALLY}), 2 @ d(6)",
        ("MY_FILE, MY_DIE = 'mine.csv', d(6)", "12 rolls from mine.csv"),
    ],
    13: [
        "STRENGTH, DEXTERITY, WEAPON, ROLE, CON = 8, 8, d(1), 1, 30",
        "STRENGTH, DEXTERITY, WEAPON, ROLE, CON = 30, 30, d(100), 20, 30",
        ("WEAPON = d(8)", "1          30           14.5           11.5"),
    ],
    14: [
        ("HP, ARMOUR, BONUS, DAMAGE = 1, 1, 20, '10d10'", "mean rounds 1.05"),  # 20/19
        "HP, ARMOUR, DAMAGE = 1000, 19, 'd4'",
        ("DAMAGE = '2d6+3 # greatsword'", "mean rounds 8.18"),
        ("DAMAGE = 'd4-2'", "mean damage 0.75"),
        # The higher of two d6 averages 161/36. Fifteen faces hit, and one of them rolls it twice.
        ("DAMAGE = '2d6kh1+3'; me['damage'] = DAMAGE", "damage per attack 5.83"),
    ],
}

REFUSED = {
    1: {"SWORD = '2d6'": "SWORD must be a die", "AXE = d(101)": "from 0 to 100"},
    2: {"TARGET = 0": "from 1 to 100", "GAMES = 1e5": "plain digits", "SEED = -1": "SEED"},
    3: {"TARGET = 51": "from 1 to 50"},
    4: {"HP = 10_001": "from 1 to 10000", "HP = 2,500": "plain digits", "HP = '30'": "plain"},
    5: {"HP = 0": "from 1 to 1000", "HP = 1001": "from 1 to 1000", "HP = 2.5": "whole number"},
    6: {"race = dragon(hp=2501)": "from 1 to 2500", "race = dragon(sides=3)": "from 4 to 100"},
    7: {"race = dragon(hp=0)": "from 1 to 2500", "race = dragon(sides=101)": "from 4 to 100"},
    8: {"HP = 10**13": "HP must be"},
    9: {"HITS = 42": "from 0 to 41", "CHANCE = 50": "from 0.05 to 0.95", "ATTACKS = 0": "ATTACKS"},
    10: {"HITS, ATTACKS = 41, 25": "HITS must be a whole number from 0 to 25"},
    11: {"HITS = -1": "from 0 to 8", "ATTACKS = 10_001": "from 1 to 10000"},
    12: {
        "tally = np.array([5])": "faces",
        "tally = np.array([0, 0])": "rolls",
        "tally = np.array([0.4, 0.6])": "Each count must be a whole number",
        "MY_FILE = 'lost.csv'": "no file called lost.csv",
        "tally = {1: 7, 2: 9}": "must be a list",
        "MY_DIE = 20": "MY_DIE must be a die",
    },
    13: {"WEAPON = 'd8'": "WEAPON must be a die", "ROLE = 0": "ROLE", "STRENGTH = 3": "STRENGTH"},
    14: {
        "DAMAGE = '2d6+'": "cannot be read",
        "DAMAGE = 'd4-4'": "Average damage",
        "HP = 1001": "from 1 to 1000",
        "foe['roll'] = 'd20+5'": "roll in `foe` must roll from 1 to 20",
        "del me['roll']": "entries in `me` must be hp, ac, bonus, damage, roll",
    },
}


def cases(table):
    return [
        pytest.param(chapter, case, id=f"{chapter}-{place}")
        for chapter, several in table.items()
        for place, case in enumerate(several, start=1)
    ]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_has_one_cell_of_settings_with_its_instructions(chapter):
    every = cells(chapter)
    [place] = [n for n, cell in enumerate(every) if "parameters" in cell.metadata.get("tags", [])]
    assert re.fullmatch(r"\*\*Settings\.\*\* .* from .*Run All.*", every[place - 1].source)
    assert len(SETTINGS[chapter]) >= 3 and REFUSED[chapter]


@pytest.mark.parametrize(("chapter", "case"), cases(SETTINGS))
def test_a_chapter_runs_on_other_settings(chapter, case, tmp_path, request):
    settings, expected = (case, "") if isinstance(case, str) else case
    (tmp_path / "mine.csv").write_text("Roll\n" + "3\n6\n1\n4\n" * 3)
    keep, numbers, found = request.config.getoption("--figures"), count(1), set()

    def look(figure):
        # Chapter 11's text says that Wald's coverage drops off the bottom of its panel.
        for ax in (ax for ax in figure.axes if ax.get_ylabel() != "coverage"):
            found.update(f"{ax.get_xlabel()}: {fault}" for fault in faults(ax))
        if keep:
            folder = request.config.invocation_params.dir / keep
            folder.mkdir(parents=True, exist_ok=True)
            figure.savefig(folder / f"{request.node.callspec.id}-{next(numbers):02}.png", dpi=80)

    run = run_all(chapter, settings, folder=tmp_path, look=look)
    print(run.text)
    assert expected in run.text
    assert not re.search(r"\b(nan|inf)\b", run.text)
    assert found == set()
    for cell in cells(chapter, "solution"):
        if cell.cell_type == "code":
            [stored] = cell.outputs
            assert run.texts[cell.id] == stored.data["text/plain"] + "\n"


@pytest.mark.parametrize(("chapter", "settings"), cases(REFUSED))
def test_a_setting_out_of_range_gets_a_plain_message(chapter, settings, tmp_path):
    with pytest.raises(ValueError, match=REFUSED[chapter][settings]) as refusal:
        run_all(chapter, settings, folder=tmp_path)
    # IPython shows this in place of a traceback.
    assert refusal.value._render_traceback_() == [str(refusal.value)]
