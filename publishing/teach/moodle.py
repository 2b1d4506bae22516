"""A question bank in Moodle XML: a category for each problem, a Cloze question for each version."""

import re
from collections.abc import Iterable, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from exercises import Part, Problem
from publishing.teach import marking

# Moodle takes no fractions, and in English it reads 0,184 as 184.
HOW = (
    "Type each number with a decimal point, as in 0.25, and with no comma, fraction or % sign. "
    "Round only at the end."
)


def _html(text: str) -> str:
    """Braces would open a blank, and $$ or a backslash would start a formula."""
    return re.sub(r"[&<>{}$\\]", lambda sign: f"&#{ord(sign[0])};", text)


def _paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{line}</p>" for line in lines)


def _blank(part: Part) -> str:
    if isinstance(part.answer, str):
        choices = {"yes": "=yes~no", "no": "yes~=no"}[marking.yes_or_no(part)]
        return f"{{{part.marks}:MULTICHOICE:{choices}}}"
    return f"{{{part.marks}:NUMERICAL:={marking.answer(part)}:{marking.tolerance(part):f}}}"


def _question(problem: Problem) -> str:
    lines = [_html(problem.story)] + [
        f"({letter}) {_html(part.question)} ({part.precision}) {_blank(part)}"
        for letter, part in marking.marked(problem)
    ]
    lines.append(HOW)
    return _paragraphs(lines)


def _feedback(problem: Problem) -> str:
    return _paragraphs(f"({n}) {_html(part.method)}" for n, part in marking.marked(problem))


def _add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def export(name: str, bank: Mapping[int, Sequence[Problem]]) -> bytes:
    quiz = Element("quiz")
    for lesson, versions in bank.items():
        title = f"{lesson}. {versions[0].title}"
        # A single slash would begin a subcategory.
        path = f"$course$/top/Probability with Dice/{name}/{title.replace('/', '//')}"
        _add(SubElement(quiz, "question", type="category"), "category", path)
        for number, problem in enumerate(versions, start=1):
            question = SubElement(quiz, "question", type="cloze")
            _add(question, "name", f"{title}, version {number:02}")
            _add(question, "questiontext", _question(problem), format="html")
            _add(question, "generalfeedback", _feedback(problem), format="html")
    indent(quiz)
    return bytes(tostring(quiz, encoding="UTF-8", xml_declaration=True))
