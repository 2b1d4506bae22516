"""Every form that a message about dice text advises is accepted, and means what it says."""

import math
import operator
import re
from collections import Counter
from itertools import product

import pytest

from dicebook import Die, d, dice
from dicebook.notation import _advice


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
    checked = 0
    for sign, n in product(["", "=", "<", ">", "<=", ">="], range(faces[0] - 1, faces[-1] + 2)):
        if "!" in name and sign == "=":
            continue  # its message has fixed examples, which are checked below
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
TIMES = {
    "6*4d6kh3": BEST_THREE.map(lambda total: 6 * total),
    '6 @ dice("4d6kh3")': sum([BEST_THREE] * 5, BEST_THREE),
}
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
    "6 × 4d6kh3": TIMES,
    "4d8kh3dl1": {
        # The drop takes the lowest of the three that are kept, or the one that is already out.
        "4d8kh2": listed(lambda *roll: sum(sorted(roll)[1:][1:]), *[8] * 4),
        "4d8kh3": listed(lambda *roll: sum(sorted(roll)[1:]), *[8] * 4),
        "5d6dh1dl2": listed(lambda *roll: sum(sorted(roll)[2:4]), *[6] * 5),
    },
    "2d6!=6": {"2d6!6": pool(D6, 2, "!", [6]), "dF!<=-1": pool([-1, 0, 1], 1, "!", [-1])},
    "d20 [adv]": {"2d20kh": listed(max, 20, 20), "2d20kl": listed(min, 20, 20)},
    "4d6 [drop lowest]": {"4d6kh3": BEST_THREE, "4d6dl1": BEST_THREE},
    "2d6 # reroll 1s": {"2d6ro1": pool(D6, 2, "ro", [1]), "2d6rr1": pool(D6, 2, "rr", [1])},
    "d6 [exploding]": {"d6!": pool(D6, 1, "!", [6])},
    "d6 [crit]": {
        "4d6+3": listed(lambda *roll: sum(roll) + 3, *[6] * 4),
        "(2d6+3)*2": listed(lambda a, b: 2 * (a + b + 3), 6, 6),
        "2d6+3": 10,
    },
    "8d6 [half]": {
        "(2d6+3)/2": listed(lambda a, b: math.floor((a + b + 3) / 2), 6, 6),
        "(2d6+3+1)/2": listed(lambda a, b: math.ceil((a + b + 3) / 2), 6, 6),
        "2d6+3": 10,
    },
    "d20 [plus STR]": {"2d6+3": 10},
    "2d6 [GWF]": {},
    "4d6kh3x6": {
        **TIMES,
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
    "9 (2d8)": {
        "3d4+3": listed(lambda *rolls: sum(roll + 1 for roll in rolls), 4, 4, 4),
        "3*(1d4+1)": listed(lambda roll: 3 * (roll + 1), 4),
        "2d6": TWO_D6,
    },
    "d8 and d6": {"1d10 fire + 1d4 cold": listed(operator.add, 10, 4)},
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
QUOTED = r"about d66 and d666|Half a d6|dF\.[12]|7 \(2d6\)|1d8/1d10|4d8kh3dl1|1-dice\S+"


@pytest.mark.parametrize("text", EXAMPLES, ids=lambda text: text[:20])
def test_each_example_in_a_message_means_what_it_says(text):
    rest = re.sub(QUOTED, "", refusal(text))
    for form, expected in EXAMPLES[text].items():
        rest, found = re.subn(rf'(?<=[ "]){re.escape(form)}(?=[ ",.])', "", rest)
        die = run(form) if re.search(r"[a-z]\(", form) else dice(form)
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
    assert all(any(advice in message for message in reached) for advice in _advice.RULE_WORDS)


def test_advice_on_not_equal_gives_its_chance():
    chance = re.search(r"is not 6, use (\S+)", refusal("2d6!=6"))[1]
    assert run(chance) == listed(lambda a, b: int(a + b != 6), 6, 6).p(1)
