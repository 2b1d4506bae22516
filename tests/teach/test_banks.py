"""Read each bank back as its platform would, and answer its questions from their wording."""

import io
import re
import zipfile
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from publishing.teach import canvas, homework, moodle

BLANK = r"\{(\d+):([A-Z]+):([^}]*)\}"


def bank_of(*lessons):
    return homework.bank(homework.assign(students=1, seed=3, lessons=lessons))


def paragraphs(html):
    return [each.text for each in BeautifulSoup(html, "html.parser").select("p")]


def read_moodle(bank):
    """The text of each question, under the path of its category."""
    categories = {}
    for question in ElementTree.fromstring(moodle.export("week 1", bank)):
        if question.get("type") == "category":
            path = re.findall("(?:[^/]|//)+", question.findtext("category/text"))
            texts = categories[tuple(name.replace("//", "/") for name in path)] = []
        else:
            assert question.get("type") == "cloze" and question.findtext("name/text")
            texts.append(question.findtext("questiontext[@format='html']/text"))
    return categories


def read_canvas(bank):
    """Each group's points and questions. A question is its text, and its range or right word."""
    with zipfile.ZipFile(io.BytesIO(canvas.export("week 1", bank))) as package:
        listed = ElementTree.fromstring(package.read("imsmanifest.xml"))
        file = listed.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
        quiz = ElementTree.fromstring(package.read(file))
        about = ElementTree.fromstring(package.read(f"{file.split('/')[0]}/assessment_meta.xml"))
    points = [int(each.text) for each in quiz.iterfind(".//{*}points_per_item")]
    assert float(about.findtext("{*}points_possible")) == sum(points)
    for group in quiz.iterfind(".//{*}section/{*}section"):
        assert group.findtext(".//{*}selection_number") == "1"
        questions = []
        for item in group.iterfind("{*}item"):
            if item.findtext(".//{*}fieldentry") == "numerical_question":
                right = [float(item.findtext(f".//{{*}}var{end}")) for end in ("gte", "lte")]
            else:
                ident = item.findtext(".//{*}varequal")
                [right] = paragraphs(item.findtext(f".//*[@ident='{ident}']//{{*}}mattext"))
            text = item.findtext("{*}presentation/{*}material/{*}mattext")
            questions.append((paragraphs(text), right))
        yield int(group.findtext(".//{*}points_per_item")), questions


def canvas_accepts(question, reply):
    """Type `reply` as the question says to. Canvas rounds it to four places."""
    words, right = question
    if isinstance(right, str):
        return reply == right
    scale = re.match(r"Type (\d+) times", words[-1])
    return right[0] <= round(float(reply) * (int(scale[1]) if scale else 1), 4) <= right[1]


def test_a_moodle_question_is_one_version_with_a_blank_for_each_marked_part(crates):
    bank = bank_of(1)
    [(path, texts)] = read_moodle(bank).items()
    assert path == ("$course$", "top", "Probability with Dice", "week 1", "1. Crates <& kegs> 1/2")
    assert len(set(texts)) == 30
    for text, version in zip(texts, bank[1], strict=True):
        story, *parts, _ = paragraphs(text)
        assert story == version.story
        assert [part[:3] for part in parts] == ["(a)", "(c)", "(d)", "(e)"]
        n = int(story.split()[2])
        assert re.findall(BLANK, text) == [
            ("3", "NUMERICAL", f"={n / 7:.3f}:0.0006"),
            ("1", "MULTICHOICE", "yes~=no" if n % 2 else "=yes~no"),
            ("2", "NUMERICAL", f"=-{2 * n}:0"),
            ("2", "NUMERICAL", f"={1 / n:.5f}:0.000006"),
        ]


def test_moodle_asks_for_a_decimal_point_and_gives_the_method_only_as_feedback(crates):
    quiz = ElementTree.fromstring(moodle.export("week 1", bank_of(1)))
    question = quiz.find("question[@type='cloze']")
    asked, feedback = (question.findtext(f"{x}/text") for x in ("questiontext", "generalfeedback"))
    assert "decimal point" in asked and "METHOD" not in asked
    assert paragraphs(feedback) == [f"({letter}) METHOD" for letter in "acde"]


def test_each_part_in_canvas_is_typed_and_can_be_answered_from_its_own_story(crates):
    bank = bank_of(1)
    points, groups = zip(*read_canvas(bank), strict=True)
    assert points == (3, 1, 2, 2)
    for version, a, c, d, e in zip(bank[1], *groups, strict=True):
        assert {words[0] for words, _ in (a, c, d, e)} == {version.story}
        assert d[0][2:-1] == ["(a) What is n/7?", "(c) Is n even?", "Answer (d): What is −2n?"]
        n = int(version.story.split()[2])
        assert c[1] == ["yes", "no"][n % 2]
        for question, exact, places in [(a, n / 7, 3), (d, -2 * n, 0), (e, 1 / n, 5)]:
            near = [round(exact, places) + step / 10**places for step in (-1, 0, 1)]
            assert [canvas_accepts(question, x) for x in near] == [False, True, False]
            assert canvas_accepts(question, exact)


@pytest.mark.parametrize("lesson", homework.LESSONS, ids="problem {}".format)
def test_each_of_the_books_problems_comes_back_from_both_banks(lesson, monkeypatch):
    monkeypatch.setattr(homework, "BANK_VERSIONS", 3)
    bank = bank_of(lesson)
    [texts], groups = read_moodle(bank).values(), list(read_canvas(bank))
    for version, cloze in zip(bank[lesson], texts, strict=True):
        assert paragraphs(cloze)[0] == version.story
        marked = [part for part in version.parts if part.marks]
        for part, blank, group in zip(marked, re.findall(BLANK, cloze), groups, strict=True):
            in_moodle = re.search("=([^:~]+)", blank[2])[1]
            assert in_moodle.replace("-", "−") == part.shown
            assert int(blank[0]) == group[0] == part.marks
            words = [version.story, *(each.question for each in marked[: marked.index(part) + 1])]
            asked = [q for q in group[1] if all(each in " ".join(q[0]) for each in words)]
            assert asked and all(canvas_accepts(question, in_moodle) for question in asked)
