"""What to say about dice text that is refused or doubtful."""

import re

from .._display import brief

# A form that dice tools disagree about, one choice of what it means, and its place in the text.
Doubt = tuple[str, str, int | None]

SAY = {
    "advantage": "Write 2d20kh for advantage, and 2d20kl for disadvantage.",
    "several faces": "For several faces, write d6ro<=2, d6rr1rr2 or d10!>=9.",
    "range": "A range does not say which dice to roll. For 2-12, write 2d6.",
    "bare d": "Write 8d6+d4 to add a die, or 4d6dl1 to drop the lowest.",
    "x explodes": "Dice tools disagree about x. Write * to multiply, as in d6*6, or ! to explode, "
    "as in d6! or 4d6!!kh3.",
    "x repeats": "Here x multiplies, but in some tools it repeats the roll. For the sum of "
    'several rolls, use @, as in 6 @ dice("4d6kh3").',
    "not equal": 'Here != names a face that explodes. It does not mean "not equal".',
    "chain": "Here each keep or drop chooses from the dice that are left, but in some tools each "
    "chooses from all the dice.",
    "not a remark": "A label or comment is ignored, but this one looks like part of the roll. "
    "Add it to the roll, as in 1d8 + 1d6 [fire], or leave it out.",
    "slash": "This looks like a choice, as in 1d8/1d10, or a fraction. Give one roll at a time. "
    "To halve it, write 1d6/2. To divide here and round down, write //.",
    "rounding": "Dice tools disagree on when a fraction is rounded. Write 1d6*3/2 to round last, "
    "or 3//2*1d6 to round first.",
    "critical": "It is not clear how a critical hit doubles these dice. Give critical= as well. "
    "To roll each group of dice twice, that is critical=combat.critical(damage).",
}
# Text that the grammar would accept, though its writer may well mean something else. In each
# pattern, the group marks the place.
_LOOKALIKES = {
    r"([0-9]{19})": "A number can have at most 18 digits.",
    r"[0-9a-z%!] *\n\s*([0-9dw])": "Give one roll at a time, or join the lines with +.",
    r"[dw] *(66)(?![0-9])": "Dice tools disagree about d66. Write 10*d6+d6 for tens and units, "
    "or use d(66) for a die with that many sides.",
    r"[dw] *(666)(?![0-9])": "Dice tools disagree about d666. Write 100*d6+10*d6+d6 for three "
    "digits, or use d(666) for a die with that many sides.",
    r"[dw] *(00)(?![0-9])": "For percentile dice, write d% or d100.",
    r"[0-9%fhkl!](x)(?: *[-+<>=L]|o|\s*\Z)": SAY["x explodes"],
    r"!( +)[0-9]": "Write d6!5 with no space to explode on a 5, or d6!+5 to add 5.",
    r"(?<!/)(/) *(?:\+|1[0-9] *- *20(?![0-9]))": "This looks like a list of attacks or a "
    "critical range. Give one roll at a time, or write // to divide.",
}
# What to say about a syntax error. In each pattern, § marks the place.
_HINTS = {
    r"^[\sL]*§[\sL]*\Z": 'There are no dice here. Write them as in "2d6+3".',
    r"§(?:dis)?adv|§dis\b": SAY["advantage"],
    r"§(?:keep|drop)|- *§[lh]\b|[0-9][kd]§[<>≤≥=]": "Keep and drop take a number of dice. "
    "Write 4d6kh3 to keep the highest 3, or 4d6dl1 to drop the lowest.",
    r"[0-9%f] *r[or]? *§": "Say which faces to reroll, as in d6ro1, d6rr<=2 or dFro=-1.",
    r"! *§[<>≤≥=](?!=? *-?[0-9])": "Say which faces explode, as in d6!5 or d10!>=9.",
    r"(?:r[or]?|!) *[0-9]+ *§, *[0-9]+(?![0-9dw])": SAY["several faces"],
    r"[dw] *f§\.?[0-9]": "Write dF for the usual Fate die, which some tools call dF.2. "
    "For their dF.1, with four blank faces, use Die([-1, 0, 0, 0, 0, 1]).",
    r"(?:^|[-+*x/(\[])\s*L[L\s]*§": "Expected a number here. A label has no value, so it goes "
    "after the dice or number that it describes.",
    r"(?<![a-z])[dw] *§(?!\()": "Say how many sides the die has, as in 3d6.",
    r"§\Z": 'The text ends too soon. Expected dice or a number, as in "2d6+3", or a ")".',
    r"[0-9](?:§[,.']| §)[0-9]{3}(?![0-9])": "Write a number with no separators, as in 1000d6.",
    r"§[,;]": "Give one roll at a time, in whole numbers.",
    r"§(?:\.[0-9]|[¼-¾⅐-⅞])": "Only whole numbers can be used. Write d6/2 for half a roll, "
    "or d6*3/2 for 1.5 times.",
    r"\) *§[dw]|[dw] *§\(": "The number of dice, and of sides, must be a plain number.",
    r"§[(0-9]": 'Expected + - * or / here. From a stat block\'s "7 (2d6)", give only "2d6".',
    r"§\[[^\[\]]*\]": SAY["not a remark"],
    r"(?:\)|[-+*/] *[0-9]+) *§(?:!|k[hl0-9]|d[hl]|r[or0-9])": "An option goes straight after "
    "its dice, as in 2d20kh+5.",
    r"L\s*§[dkrw!]": "A label goes after the dice and their options, as in 4d6kh3 [Strength].",
    r"[-+*/]\s*§[a-z@]": "Expected dice or a number here. Replace a name with its value.",
}


class Refusal(ValueError):
    """Takes a message, and the place in the text that it is about."""

    def pointing_at(self, text: str) -> str:
        """Return the message, then the nearby text with a ^ under the place."""
        message, place = self.args
        start = max(place - 40, 0)
        line = re.sub(r"\s", " ", text[start : place + 30])
        return f"{message}\n  {line}\n  {' ' * (place - start)}^"


def refuse_lookalikes(text: str, plain: str) -> None:
    """Refuse text that could be parsed, but would probably be misread."""
    asks = re.search(r"(?i)\b(?:(?:dis)?adv(?:antage)?|dis)\b", text)  # even in a remark
    if asks and not re.search(r"k|d *[hl]", plain):
        raise Refusal(SAY["advantage"], asks.start())
    for pattern, message in _LOOKALIKES.items():
        if match := re.search(pattern, plain):
            raise Refusal(message, match.start(1))
    for match in re.finditer(r"[dw] *([0-9]+)[dhklor!<=>0-9]*+(x)([0-9]+)", plain):
        if int(match[3]) <= int(match[1]):  # d6x6 may name a face, but d6x10 cannot
            raise Refusal(SAY["x explodes"], match.start(2))
    for match in re.finditer(r"(?:r[or]?|!) *([0-9]+)(-)([0-9]++)(?![dw])", plain):
        if int(match[1]) < int(match[3]):  # d6ro1-2 may name a range, but d6ro2-1 cannot
            subtract = f"To subtract {match[3]}, put spaces around the minus."
            raise Refusal(f"{SAY['several faces']} {subtract}", match.start(2))
    match = re.fullmatch(r"[\sL]*([0-9]+) *(-) *([0-9]+)[\sL]*", plain)
    if match and int(match[1]) < int(match[3]):
        raise Refusal(SAY["range"], match.start(2))


def disputed(offers: dict[str, list[Doubt]]) -> Refusal:
    """Offer clear spellings, each with the choices that it makes."""
    spellings = ", or ".join(
        f"{spelling} to {' and '.join(dict.fromkeys(choice for _, choice, _ in doubts))}"
        for spelling, doubts in offers.items()
    )
    form, _, place = next(iter(offers.values()))[0]
    return Refusal(f"Dice tools disagree about {form}. Write {spellings}.", place)


def syntax_error(text: str, plain: str, place: int) -> Refusal:
    """Guess what the writer meant at the place where the parser stopped."""
    # The parser may have taken the start of a word, such as the d of "drop", for notation.
    while place and re.fullmatch("[a-z]{2}", plain[place - 1 : place + 1]):
        place -= 1
    plain = plain.replace("§", "?")
    marked = f"{plain[:place]}§{plain[place:]}".rstrip()
    for pattern, hint in _HINTS.items():
        if re.search(pattern, marked):
            return Refusal(hint, place)
    if re.search("§(?:cs|[<>≤≥=])", marked):
        return Refusal(_comparison(marked), place)
    word = re.findall(r"(?s)[^\W\d]+|.", text[place:])[0]
    hint = "help(dice) lists the forms that are read. A label goes in [square brackets]."
    return Refusal(f"Did not expect {brief(word)} here. {hint}", place)


def _comparison(marked: str) -> str:
    """Say how to ask what text such as 3d6>=4 may be asking, with its own numbers if it can."""
    marked = marked.replace("=>", ">=").replace("=<", "<=").replace("≥", ">=").replace("≤", "<=")
    sign = re.findall("§(?:cs *)?([<>]=?|=|)", marked)[0] or ">="
    own = re.fullmatch(r"\s*([1-9]\d?)?[dw]([1-9]\d{0,2}) *§(?:cs *)?[<>=]?=? *(\d+)", marked)
    count, sides, n = map(int, own.groups("1")) if own else (3, 6, 4)
    say = "" if own else ", say,"
    words, chance, test = {
        "=": ("exactly", f"p({n})", "=="),
        ">=": ("at least", f"at_least({n})", ">="),
        ">": ("more than", f"at_least({n + 1})", ">"),
        "<=": ("at most", f"at_most({n})", "<="),
        "<": ("less than", f"at_most({n - 1})", "<"),
    }[sign]
    return (
        "Dice tools disagree on whether this compares the sum or counts successes, so give the "
        f"roll without its result or target. The chance that {count}d{sides}{say} "
        f'totals {words} {n} is dice("{count}d{sides}").{chance}. The number of dice that show '
        f"{words} {n} is {count} @ d({sides}).map(lambda face: int(face {test} {n}))."
    )
