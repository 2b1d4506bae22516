"""The key in the package is the one that exercises/ works out, and it tells answers apart."""

from types import SimpleNamespace

import pytest

import exercises
from dicebook.exercises import check
from publishing import ROOT
from publishing.answers import answer_key

STALE = "The answer key is out of date. Run `make key`."

each_answer = pytest.mark.parametrize(
    ("number", "answer"),
    [
        pytest.param(number, answer, id=f"{name}-{number}")
        for name, file in exercises.files().items()
        for number, answer in getattr(file, "ANSWERS", {}).items()
    ],
)


def test_each_file_is_named_after_a_notebook():
    assert set(exercises.files()) <= {path.stem for path in ROOT.glob("chapters/*.ipynb")}


def test_the_key_holds_just_the_exercises_that_are_answered():
    assert answer_key.read().keys() == exercises.answers().keys(), STALE


@each_answer
def test_the_key_is_up_to_date(number, answer):
    stored = answer_key.read().get(number)
    assert answer_key.entry(answer, stored) == stored, STALE


def test_the_key_of_functions_is_up_to_date():
    stored = answer_key.read(answer_key.FUNCTIONS)
    assert stored.keys() == exercises.functions().keys(), STALE
    for number, exercise in exercises.functions().items():
        fresh = answer_key.function_entry(exercise)
        fresh["cases"] = [
            [given, pytest.approx(right, rel=1e-8)] for given, right in fresh["cases"]
        ]
        assert stored[number] == fresh, STALE


@each_answer
def test_rounded_answers_pass_and_each_mistake_gets_its_own_message(number, answer):
    right = float(answer.value())
    assert check(number, f"{right:.{answer.places}f}").correct
    assert not check(number, right + 10**-answer.places).correct
    assert check(number, f"{answer.bound} {right * answer.scale:.12f}").correct
    assert answer.mistakes
    for message, mistake in answer.mistakes.items():
        verdict = check(number, f"{float(mistake()):.{answer.places}f}")
        assert not verdict.correct and verdict.message.startswith(f"Not quite. {message}")


def test_another_computers_last_digits_leave_the_key_alone_but_a_change_does_not():
    def entry(value, stored=None, places=2, message="Half."):
        answer = exercises.Answer(places, lambda: value, {message: lambda: 0.5})
        return answer_key.entry(answer, stored)

    below, above = 0.123456785 - 1e-15, 0.123456785 + 1e-15
    stored = entry(below)
    assert entry(above) != stored
    assert entry(above, stored) == stored
    assert entry(below + 1e-6, stored) != stored
    assert entry(below, stored, places=3) != stored
    assert entry(below, stored, message="A half.") != stored


@pytest.mark.parametrize("gather", [exercises.answers, exercises.lessons])
def test_a_copied_file_that_keeps_its_numbers_is_refused(gather, monkeypatch):
    def file():
        answers = {"1.1": exercises.Answer(0, lambda: 1, {})}
        return SimpleNamespace(ANSWERS=answers, HOMEWORK=[exercises.Homework(1, [1], print)])

    monkeypatch.setattr(exercises, "files", lambda: {"01-old": file(), "02-new": file()})
    with pytest.raises(ValueError, match="twice. Renumber it in 02-new.py"):
        gather()
