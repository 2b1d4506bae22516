"""A Canvas quiz in QTI, made by text2qti: for each part, a group that draws one version.

Canvas draws single questions, and a numerical question has one blank. So a student's parts come
from different versions, and each carries its own story and the parts that lead up to it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import ROUND_DOWN, Decimal

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from exercises import Part, Problem
from publishing.teach import marking

PLACES = 4  # Canvas rounds whatever a student types to this many.


def _markdown(text: str) -> str:
    """Spell out whatever Markdown or text2qti's LaTeX might act on, such as a leading "1."."""
    signs = r"[^\w ,.()]|_|^\d|\.(?=\.)"
    return re.sub(signs, lambda sign: f"&#{ord(sign[0])};", " ".join(text.split()))


def _reply(part: Part) -> tuple[str, str]:
    """How to answer, and what is right, in text2qti's notation."""
    if isinstance(part.answer, str):
        choices = {"yes": "*a) yes\nb) no", "no": "a) yes\n*b) no"}
        return "Choose yes or no.", choices[marking.yes_or_no(part)]
    scale = 10 ** max(0, part.places - PLACES)
    right = Decimal(marking.answer(part)) * scale
    within = (marking.tolerance(part) * scale).quantize(Decimal(10) ** -PLACES, ROUND_DOWN)
    how = f"Type one number, with no fraction or % sign ({part.precision})."
    if scale > 1:
        how = f"Type {scale:,} times your answer ({PLACES} decimal places)."
    return how, f"= [{right - within:f}, {right + within:f}]"


def _question(problem: Problem, place: int) -> str:
    *before, (letter, part) = marking.marked(problem)[: place + 1]
    how, right = _reply(part)
    lines = [_markdown(problem.story)]
    if before:
        lines.append("*For context only, the earlier parts with these numbers are:*")
        lines += [_markdown(f"({each}) {earlier.question}") for each, earlier in before]
    lines += [f"**{_markdown(f'Answer ({letter}): {part.question}')}**", _markdown(how)]
    return "1.  " + "\n\n    ".join(lines) + f"\n{right}"


def _groups(lesson: int, versions: Sequence[Problem]) -> Iterator[str]:
    title = " ".join(versions[0].title.split())
    for place, (letter, part) in enumerate(marking.marked(versions[0])):
        yield f"GROUP\npick: 1\npoints per question: {part.marks}"
        # Versions can differ only in a later part, and text2qti refuses a repeat.
        questions = dict.fromkeys(_question(problem, place) for problem in versions)
        for number, question in enumerate(questions, start=1):
            yield f"Title: {lesson}({letter}). {title}, version {number:02}\n{question}"
        yield "END_GROUP"


def export(name: str, bank: Mapping[int, Sequence[Problem]]) -> bytes:
    lines = [
        f"Quiz title: Probability with Dice, {name}",
        "Quiz description: Each question has its own numbers, even where the story is the same, "
        "so read it afresh. Write chances as decimals, and round only at the end.",
        "Show correct answers: false",
    ]
    for lesson, versions in bank.items():
        lines += _groups(lesson, versions)
    quiz = Quiz("\n".join(lines) + "\n", config=Config())
    # text2qti counts every version, though a student gets one.
    quiz.points_possible = sum(part.marks for each in bank.values() for part in each[0].parts)
    return bytes(QTI(quiz).zip_bytes())
