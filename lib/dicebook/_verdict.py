"""The words in which the fairness test gives its result."""

import math

from ._display import brief, plural
from ._moves import Floats
from .die import Die
from .logs import RollLog

LEVEL = 0.05


def finding(statistic: float, p_value: float, slack: float, how: str, freedom: int) -> str:
    strays = "A true die strays this far from the expected counts"
    often = f"{strays} about 1 time in {float(f'{1 / p_value:.2g}'):,.0f}"
    p = f"p = {p_value:.{2 if how == 'simulation' and p_value >= 0.1 else 3}f}"
    if p_value > 0.2:
        words = "No evidence of bias. A true die often strays this far from the expected counts."
    elif p_value > LEVEL:
        words = f"No clear evidence of bias. {often}."
    elif p_value >= 0.001:
        words = f"Some evidence of bias. {often}, so test it again with fresh rolls."
    else:
        words, p = f"Strong evidence of bias. {strays} less than 1 time in 1,000.", "p < 0.001"
    method = {
        "exact": f"and {p}, by an exact test.",
        "curve": f"on {freedom} degrees of freedom, {p}.",
        "simulation": f"and {p}, by simulation because expected counts are small.",
    }[how]
    if p_value <= max(1000 * slack, 1e-300):
        method += " The p-value is too small to work out, so .p_value is an upper bound."
    return f"{words} Chi-square is {statistic:,.2f} {method}"


def another_die(faces: tuple[int, ...], observed: list[int], chances: Floats) -> list[str]:
    """Suggest a smaller die, if several top faces are missing and luck cannot explain it."""
    last = max(i for i, seen in enumerate(observed) if seen)
    if len(observed[last + 1 :]) < 2 or chances[: last + 1].sum() ** sum(observed) >= 0.001:
        return []
    highest = faces[last]
    example = f", such as a d{highest}" if highest in (4, 6, 8, 10, 12, 20) else ""
    return [
        f"No roll is above {highest}, though this die goes up to {faces[-1]}. "
        f"These may be the rolls of another die{example}."
    ]


def reach(n: int, face: int, chance: float, detectable: float | None, p_value: float) -> str:
    start = f"With {plural(n, 'roll')}, the test would"
    end = " No number of rolls can show that a die is exactly fair." if p_value > LEVEL else ""
    if detectable is None:
        return f"{start} miss even a die that always showed {face}.{end}"
    # Enough decimal places to give the gap between the two chances to two figures.
    places = max(0, 1 - math.floor(math.log10(100 * max(detectable - chance, 1e-9))))
    return (
        f"{start} catch a die that showed {face} on about {detectable:.{places}%} of rolls, "
        f"instead of {chance:.{places}%}, four times in five. "
        f"A smaller bias could well be missed.{end}"
    )


def cautions(log: object) -> list[str]:
    if isinstance(log, RollLog) and log.skipped:
        return [f"This leaves out {plural(len(log.skipped), 'skipped item')}."]
    return []


def impossible(rolled: list[int], die: Die, lines: dict[int, list[int]]) -> ValueError:
    """Name the rolls that the die cannot show, and what may have caused them."""
    strangers = [face for face in rolled if face not in die.weights]
    words = [f"The rolls include {brief(strangers)}, which this die cannot show."]
    if strangers == [0]:
        words.append("If 0 stands for the top face, renumber it.")
    else:
        words.append("Check the die, and that the rolls have no bonus added.")
    top = die.outcomes[-1] if die.outcomes[-1] < 10 else 6
    if all(10 < x < 100 and 0 < x % 10 <= top and x // 10 <= top for x in rolled):
        words.append(
            f"They may be two dice written together, with {rolled[-1]} for "
            f"{rolled[-1] // 10} and {rolled[-1] % 10}. If so, put a space between the digits, "
            "and test the rolls against one such die."
        )
    if found := sorted({(line, face) for face in strangers for line in lines.get(face, [])}):
        places = ", ".join(f"{face} on line {line}" for line, face in found[:10])
        words.append(
            f"The log has {places}{', and more' * (len(found) > 10)}. To leave out a slip of the "
            "pen, put ? in its place and read the file again."
        )
    return ValueError(" ".join(words))
