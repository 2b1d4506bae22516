"""Every form that a message about dice text advises is accepted, and means what it says."""

import operator
import re
import warnings
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dicebook import Die, combat, d, dice
from dicebook.notation import _advice

pytestmark = pytest.mark.filterwarnings("error")


def listed(function, *sides):
    """Return the die of a function of fair dice, from every roll."""
    return Die(function(*roll) for roll in product(*(range(1, n + 1) for n in sides)))


def refusal(text):
    with pytest.raises(ValueError) as error:
        dice(text)
    return str(error.value).split("\n")[0]


def run(code):
    return eval(code, {"Die": Die, "d": d, "dice": dice})


def pool(faces, count, rule, marked, kept=slice(None)):
    """Return the chances of a pool, from every roll, following explosions until 1e-4."""
    one, going = Counter(), {0: 1.0}
    if rule == "ro":
        one.update(b if a in marked else a for a, b in product(faces, faces))
    elif rule == "rr":
        one.update(face for face in faces if face not in marked)
    while "!" in rule and sum(going.values()) > 1e-4:
        before, going = going, Counter()
        for (total, chance), face in product(before.items(), faces):
            (going if face in marked else one)[total + face] += chance / len(faces)
    rolls = Counter({(): 1.0})
    for _ in range(count):
        before, rolls = rolls, Counter()
        for (roll, chance), (face, weight) in product(before.items(), one.items()):
            rolls[tuple(sorted([*roll, face]))] += chance * weight / one.total()
    sums = Counter()
    for roll, chance in rolls.items():
        sums[sum(roll[kept])] += chance
    return sums


def matches(die, chances):
    return all(abs(die.p(x) - chances[x]) < 1e-3 for x in {*die.outcomes, *chances})


@pytest.mark.parametrize("name", ["r", "ro", "rr", "!", "!!"])
@pytest.mark.parametrize(("sides", "faces"), [("3", range(1, 4)), ("F", range(-1, 2))])
def test_each_offer_for_a_disputed_rule_does_what_it_says(name, sides, faces):
    warnings.filterwarnings("ignore", ".*not equal")
    checked = 0
    for sign, n in product(["", "=", "<", ">", "<=", ">="], range(faces[0] - 1, faces[-1] + 2)):
        try:
            dice(f"2d{sides}{name}{sign}{n}")
        except ValueError as error:
            offers = re.findall(r"(?:Write|, or) (\S+[0-9]) to ([^,.]+)", str(error))
        else:
            continue
        for spelling, meaning in offers:
            rule = name if name != "r" else "ro" if "once" in meaning else "rr"
            test = sign + "=" * (meaning == f"include {n}") if sign else "=="
            marked = [face for face in faces if eval(f"{face} {test} {n}")]
            assert matches(dice(f"2d{sides}{spelling}"), pool(faces, 2, rule, marked)), spelling
            checked += 1
    assert checked >= 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d6ro<2", "Write ro<=2 to include 2, or ro1 to leave it out."),
        ("dFro<0", "Write ro<=0 to include 0, or ro<=-1 to leave it out."),
        ("d20r1r20", "Write ro1 to reroll once, or rr1 to reroll always."),
        ("d6ro<7", "whether <7 includes 7. Write <= or >="),
        ("d6ro>0", "whether >0 includes 0. Write <= or >="),
        ("d6rr<6", "whether <6 includes 6. Write <= or >="),
        ("d6r<=6", "about r. Write ro, as in"),
        ("d1r1", "about r. Write ro, as in"),
        ("d6rr1r2", "rr with r. Write only one."),
        ("d6r7", "No face of this die matches r7."),
    ],
)
def test_the_writers_own_face_is_offered_only_if_both_meanings_can_be_rolled(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "text",
    ["2d6=6", "2d6 == 7", "3d4<4", "2d8 ≤ 5", "3d10cs>7", "d20+5<15", "2d6=>9", "2d6<>9"],
)
def test_advice_on_a_comparison_shows_how_to_ask_both_questions(text):
    message = refusal(text)
    assert "compares the sum or counts successes" in message
    chance, sixes = re.search(r"sum, use (\S+), .* sixes, use (.*)\.", message).groups()
    assert run(chance) == listed(operator.add, 6, 6).p(6)
    assert run(sixes) == listed(lambda *roll: roll.count(6), 6, 6)


D6 = range(1, 7)
BEST_THREE = listed(lambda *roll: sum(roll) - min(roll), 6, 6, 6, 6)
TWO_D6, THREE_D6 = listed(operator.add, 6, 6), listed(lambda *roll: sum(roll), 6, 6, 6)
# Each text, with every form in its message. A mean stands for a die too large to list.
EXAMPLES = {
    "": {"2d6+3": listed(lambda a, b: a + b + 3, 6, 6)},
    "2d6+": {"2d6+3": 10},
    "d6+" * 2_000: {"d6+d6+d6": THREE_D6, "3d6": THREE_D6},
    "d6\nd8": {},
    "9" * 19: {},
    **dict.fromkeys(
        ["d66", "d666"],
        {
            "100*d6+10*d6+d6": listed(lambda *roll: int("".join(map(str, roll))), 6, 6, 6),
            "10*d6+d6": listed(lambda a, b: 10 * a + b, 6, 6),
            "d(66)": Die(range(1, 67)),
            "d(666)": Die(range(1, 667)),
        },
    ),
    "d00": {"d%": Die(range(1, 101)), "d100": Die(range(1, 101))},
    "4d6kh3x6": {
        "d6*6": Die(range(6, 37, 6)),
        "d6!": pool(D6, 1, "!", [6]),
        "4d6!!kh3": lambda: pool(D6, 4, "!", [6], slice(1, 4)),
    },
    "d4! 3": {"d6!5": pool(D6, 1, "!", [5]), "d6!+5": 3.5 * 6 / 5 + 5},
    "d20+6/+1": {},
    "d20 adv": {"2d20kh": listed(max, 20, 20), "2d20kl": listed(min, 20, 20)},
    "2d20 keep highest": {"4d6kh3": BEST_THREE, "4d6dl1": BEST_THREE},
    "4d6k>3": {"4d6kh3": BEST_THREE, "4d6dl1": BEST_THREE},
    "2d6 d8": {"8d6+d4": 8 * 3.5 + 2.5, "4d6dl1": BEST_THREE},
    **dict.fromkeys(
        ["d6ro", "d6!>", "d6r1,2", "d6r1-2"],
        {
            "d6ro<=2": pool(D6, 1, "ro", [1, 2]),
            "d6rr1rr2": Die([3, 4, 5, 6]),
            "dFro=-1": pool([-1, 0, 1], 1, "ro", [-1]),
            "d10!>=9": pool(range(1, 11), 1, "!", [9, 10]),
        },
    ),
    "d6r<2": {"d6ro<=2": pool(D6, 1, "ro", [1, 2])},
    "d6ro<7": {
        "d6ro<=2": pool(D6, 1, "ro", [1, 2]),
        "d10!>=9": pool(range(1, 11), 1, "!", [9, 10]),
    },
    **dict.fromkeys(
        ["4d6d1!", "3d6!kh2", "4d6kh3ro1"],
        {
            "4d6ro1kh3": lambda: pool(D6, 4, "ro", [1], slice(1, 4)),
            "4d6!!kh3": lambda: pool(D6, 4, "!", [6], slice(1, 4)),
        },
    ),
    # The dice called dF.1 and dF.2 are those of rpg-dice-roller 5.5.1.
    "dF.1": {"dF": Die([-1, 0, 1]), "Die([-1, 0, 0, 0, 0, 1])": Die({-1: 1, 0: 4, 1: 1})},
    "[level]d6": {},
    "1,000d6": {"1000d6": 3_500},
    **dict.fromkeys(["d6, d8", "1.5*d6"], {"d6/2": Die([0, 1, 1, 2, 2, 3])}),
    "d(6)": {},
    "9 (2d8)": {"2d6": TWO_D6},
    "2d6 [+3]": {"1d8 + 1d6 [fire]": listed(operator.add, 8, 6)},
    "3d": {"3d6": THREE_D6},
    **dict.fromkeys(
        ["2d20+5kh", "4d6 [STR] kh3"],
        {"2d20kh [to hit] + 5": listed(lambda a, b: max(a, b) + 5, 20, 20)},
    ),
    "d20+STR": {},
    "3-18": {"2d6": TWO_D6},
    "1d8/1d10": {"1d6/2": Die([0, 1, 1, 2, 2, 3])},
    "d6*(3/2)": {"1d6*3/2": Die([1, 3, 4, 6, 7, 9]), "3//2*1d6": Die(D6)},
}
# What the messages quote as the thing that is refused.
QUOTED = r"about d66 and d666|Half a d6|dF\.[12]|7 \(2d6\)|1d8/1d10"


@pytest.mark.parametrize("text", EXAMPLES, ids=lambda text: text[:20])
def test_each_example_in_a_message_means_what_it_says(text):
    rest = re.sub(QUOTED, "", refusal(text))
    for form, expected in EXAMPLES[text].items():
        rest, found = re.subn(rf'(?<=[ "]){re.escape(form)}(?=[ ",.])', "", rest)
        die = run(form) if form.endswith(")") else dice(form)
        expected = expected() if callable(expected) else expected
        assert found, form
        if isinstance(expected, Counter):
            assert matches(die, expected), form
        elif isinstance(expected, Die):
            assert die == expected, form
        else:
            assert die.mean == pytest.approx(expected), form
    assert not re.search(r"d[0-9%F(]|(?:k[hl]|d[hl]|r[or]|!)[<>=]*[0-9]", rest), "not checked"


def test_the_examples_reach_every_fixed_message():
    reached = {*map(refusal, [*EXAMPLES, "2d6=6"])}
    assert {*_advice._HINTS.values(), *_advice._LOOKALIKES.values()} <= reached


@pytest.mark.parametrize(
    ("text", "clear", "function", "sides"),
    [
        ("4d8kh3dl1", "4d8kh2", lambda *roll: sum(sorted(roll)[2:]), [8] * 4),
        ("4d8kh1kl1", "4d8kh1", max, [8] * 4),
        ("4d4dl1dl1 - 1", "4d4kh2 - 1", lambda *roll: sum(sorted(roll)[2:]) - 1, [4] * 4),
        ("3d4 KH2 kl", "3d4  dh1dl1", lambda *roll: sorted(roll)[1], [4] * 3),
        ("6x4d6kh3", "6*4d6kh3", lambda *roll: 6 * (sum(roll) - min(roll)), [6] * 4),
        ("4d6kh3 x6", "4d6kh3 *6", lambda *roll: 6 * (sum(roll) - min(roll)), [6] * 4),
        ("2d4X10 [box]", "2d4*10 [box]", lambda a, b: 10 * (a + b), [4, 4]),
        ("d6+3 # axe\nx2", "d6+3 # axe\n*2", lambda a: a + 6, [6]),
        ("2 x 3d4k2d1+[2x1]", "2 * 3d4kh1+[2*1]", lambda *roll: 2 * max(roll) + 2, [4] * 3),
    ],
)
def test_a_warning_gives_the_reading_and_how_to_avoid_it(text, clear, function, sides):
    with pytest.warns(UserWarning) as caught:
        die = dice(text)
    [warning] = caught
    assert die == dice(clear) == listed(function, *sides)
    advice = "Write * to multiply" if "*" in clear else "Keep once"
    assert advice in str(warning.message)
    assert re.search(r'" is read as .*rolls? of a d\d', str(warning.message))
    assert warning.filename == __file__


@pytest.mark.parametrize(("text", "clear"), [("2d6!=6", "2d6!6"), ("2d6 != 6 [a]", "2d6 !6 [a]")])
def test_what_looks_like_not_equal_explodes_with_a_warning(text, clear):
    with pytest.warns(UserWarning, match="not equal") as caught:
        die = dice(text)
    assert die == dice(clear) and matches(die, pool(D6, 2, "!", [6]))
    assert re.search(r"exploding on 6.* Leave out the =\.", str(caught[0].message))


def test_the_warning_about_a_chain_offers_forms_that_give_none():
    with pytest.warns(UserWarning, match="Keep once, as in 4d8kh2, .* as in 5d6dh1dl2"):
        dice("4d8kh3dl1")
    assert dice("4d8kh2") == listed(lambda *roll: sum(sorted(roll)[2:]), *[8] * 4)
    assert dice("5d6dh1dl2") == listed(lambda *roll: sum(sorted(roll)[2:4]), *[6] * 5)


def test_the_warning_about_x_says_how_to_add_several_rolls():
    with pytest.warns(UserWarning, match="repeats the roll") as caught:
        dice("6x4d6kh3")
    six = run(re.search(r"use @, as in (.*)\.", str(caught[0].message))[1])
    assert (six.mean, six.variance) == (6 * Fraction(15869, 1296), 6 * BEST_THREE.variance)


@pytest.mark.parametrize(
    "text", ["5d6dh1dl1", "5d6d1dh2", "2 × d6", "2x3", "2d6 [axe] # box", "d6!!=6", "dF!=-1"]
)
def test_text_with_one_meaning_gives_no_warning(text):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        dice(text)
    assert caught == []


def test_an_attack_warns_once_about_its_damage():
    with pytest.warns(UserWarning, match=r"read as 1 roll of a d6 plus \[3 times 2\]") as caught:
        combat.attack(bonus=5, ac=15, damage="d6+3x2")
    assert [warning.filename for warning in caught] == [__file__]


def test_a_critical_hit_warns_once_about_the_text_as_written():
    with pytest.warns(UserWarning, match="read as 1 roll of a d6 times 10") as caught:
        combat.critical("d6x10")
    assert [warning.filename for warning in caught] == [__file__]
