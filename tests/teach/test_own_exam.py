"""An exam from the teacher's own file, starting from the example in docs/homework.md."""

import re

import pytest
from kept import CLASS, answers, files, rows

from publishing import ROOT

EXAMPLE = re.search("```python\n(.*?)```", (ROOT / "docs/homework.md").read_text("utf-8"), re.S)[1]
PROOF = """
def proof(rng):
    return Problem("A proof", "pencil", "X is never negative.", "", [], "Prove Markov.", "MODEL")
"""


@pytest.fixture
def exam(tmp_path):
    def write(source):
        (tmp_path / "june.py").write_text(source, encoding="utf-8")
        return f"--exam={tmp_path / 'june.py'}"

    return write


def test_the_example_is_set_and_takes_a_late_joiner_without_its_file(run, sets, exam, tmp_path):
    assert "specimen" not in run(exam(EXAMPLE), roster=CLASS)
    before = files(sets / "june/hand-out")
    (tmp_path / "june.py").unlink()
    run("--set=june", roster=[*CLASS, "Di Mock,10"])
    assert before.items() < files(sets / "june/hand-out").items()
    for row in rows(sets / "june/files.csv"):
        paper = (sets / "june" / row["sheet"]).read_text("utf-8")
        arrows, percent = map(
            int, re.search(r"(\d+) arrows hits with chance (\d+)", paper).groups()
        )
        expected = f"{1 - (1 - percent / 100) ** arrows:.3f}"
        assert answers(sets / "june")[row["student"]] == [expected, "in words"]
        assert "Specimen" not in paper and expected not in paper


def test_mended_wording_keeps_the_set_and_a_resit_is_a_new_paper(run, sets, exam):
    run(exam(EXAMPLE), "--students=20")
    key = answers(sets / "june")
    run(exam(EXAMPLE.replace("Where did", "At which step did")), "--students=20")
    run(exam(EXAMPLE), "--students=20", "--set=resit")
    assert b"At which step" in (sets / "june/sheets.html").read_bytes()
    assert answers(sets / "june") == key != answers(sets / "resit")


def test_changed_marks_reach_the_key_or_a_new_one_beside_an_edited_key(run, sets, exam):
    key, new_key = sets / "june/key.csv", sets / "june/new-key.csv"
    run(exam(EXAMPLE), roster=CLASS)
    run(exam(EXAMPLE.replace("marks=3", "marks=5")), roster=CLASS)
    assert [row["marks"] for row in rows(key)] == ["5", "1"] * 3

    key.write_bytes(key.read_bytes() + b"Marked on Monday")
    run("--set=june", roster=[*CLASS, "Di Mock,10"])
    assert not new_key.exists()
    typed = key.read_bytes()
    assert "new-key.csv" in run(exam(EXAMPLE.replace("marks=3", "marks=4")), roster=CLASS)
    run("--set=june")
    assert key.read_bytes() == typed
    assert [row["marks"] for row in rows(new_key)] == ["4", "1"] * 4


def test_a_problem_may_be_the_same_for_all_but_a_resit_may_not_repeat_it(run, sets, exam):
    option = exam(f"{EXAMPLE}{PROOF}PROBLEMS = [proof]")
    run(option, "--students=3")
    assert list(answers(sets / "june").values()) == [["in words"]] * 3
    assert "would repeat" in run(option, "--students=3", "--set=resit", refused=True)


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ("PROBLEMS = [archer]", "", "as in PROBLEMS ="),
        ("def archer(rng):", "def archer(rng)", "line 4"),
        ("percent / 100", "percent / 0", "june.py, line 6: division by zero"),
        ("return Problem", "Problem", "must return a Problem"),
        ("rng.randint(10, 40)", "__import__('random').random()", "from the Random it is given"),
        ('"One minus the', 'f"With {p}, one minus the', "same title, methods"),
        ("1 - (1 - p) ** arrows", "'often'", "a number, yes or no"),
        ("1 - (1 - p) ** arrows", "0", "no version that can be marked"),
        ("1 - (1 - p) ** arrows", "p > 0.2", "not True or False"),
        ('["Names the product."]', '"Names the product."', "a rubric is a list"),
        ('story=f"', 'story="', "{arrows} would be printed as it is"),
    ],
)
def test_a_slip_in_the_file_is_named_and_no_set_is_made(run, sets, exam, right, wrong, reason):
    assert reason in run(exam(EXAMPLE.replace(right, wrong)), refused=True)
    assert files(sets) == {}
