import pytest

from exercises import Homework, Part, Problem
from publishing.teach import __main__ as command
from publishing.teach import homework, kit


def _crates(rng):
    """Every kind of part, in words full of signs that mean something to one format or another."""
    n = rng.randint(101, 9000)
    return Problem(
        "Crates <& kegs> 1/2",
        "pencil",
        f"1. Take {n} crates {{1:SA:=x}} at $2 or $3, *each* _one_ ~ #4 <b>, `a` [b](c) \\(d\\)...",
        f"{n} crates",
        [
            Part("What is n/7?", n / 7, 3, "METHOD", f"{n} ÷ 7", marks=3),
            Part("Optional: what is n/3?", n / 3, 1, "METHOD", marks=0),
            Part("Is n even?", "no" if n % 2 else "yes", 0, "METHOD", marks=1),
            Part("What is −2n?", -2 * n, 0, "METHOD"),
            Part("What is 1/n?", 1 / n, 5, "METHOD"),
        ],
        "Why?",
        "MODEL",
        ["POINT one", "POINT two"],
    )


@pytest.fixture
def crates(monkeypatch):
    """Make problem 1, and the whole of the midterm, a problem that a test can work by eye."""
    monkeypatch.setitem(homework.LESSONS, 1, Homework(1, [1], _crates))
    exam = [Homework(901, [1], _crates), Homework(902, [1], _crates)]
    monkeypatch.setitem(homework.EXAMS, "midterm", exam)


@pytest.fixture
def sets(tmp_path):
    return tmp_path / "sets"


@pytest.fixture
def run(tmp_path, sets, monkeypatch, capsys):
    """Run the command, but without the slow notebooks and slides, and return what it printed."""
    monkeypatch.setattr(kit, "build", lambda *_: None)
    monkeypatch.setattr(homework, "BANK_VERSIONS", 2)

    def main(*options, roster=None, headings="Name,ID", refused=False):
        if roster:
            (tmp_path / "class.csv").write_text("\n".join([headings, *roster]), encoding="utf-8")
            options = (*options, f"--roster={tmp_path / 'class.csv'}")
        try:
            command.main([f"--sets={sets}", *options], tmp_path / "teach")
        except SystemExit as stop:
            assert refused and stop.code == 2, capsys.readouterr().err
        else:
            assert not refused
        return "".join(capsys.readouterr())

    return main
