"""Seeded random logs. For a longer run, set the number of logs in DICEBOOK_FUZZ."""

import os
import random
from collections import Counter

from dicebook import read_rolls

RUNS = int(os.environ.get("DICEBOOK_FUZZ", 1200))

CELLS = [
    *["1", "2", "3", "4", "14", "20", "0", "-1", "2026", "9" * 30, "Nat 20", "12.0", "3,5", "٣"],
    *["17+3", "17 +3", "1.4e1", "x3", "III", "?", "", "", "1:", "1.", "²", "2026-05-01", "19:30"],
    *["Roll", "Result", "Face", "Count", "N", "#", "Total", "Max", "Session", "d6", "Zoë", "Ann:"],
    *['"', '"4, 5"', "sep=;", "---", "[", "]", "\u00a0", "\u200b", "\x0c", "\r", "<b>"],
]
SEPARATORS = [",", ";", "\t", "|", " ", ", ", "  "]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def nonsense(rng):
    if rng.random() < 0.1:
        return rng.randbytes(rng.randrange(30))
    cells, between = rng.sample(CELLS, 5) + CELLS[: rng.randrange(6)], rng.choice(SEPARATORS)
    width = rng.randint(1, 5)
    rows = [rng.choices(cells, k=rng.choice([width, width, rng.randrange(6)])) for _ in range(9)]
    text = "\n".join(between.join(row) for row in rows[: rng.randint(1, 9)])
    return text.encode(rng.choice(ENCODINGS), "replace")


def test_any_bytes_give_counts_or_a_value_error(tmp_path):
    rng, file, answered = random.Random(1), tmp_path / "log.csv", 0
    for _ in range(RUNS):
        file.write_bytes(data := nonsense(rng))
        column = rng.choice([None, None, None, 1, 2, "Roll", [1, 2], ["Face", "Count"], []])
        layout = rng.choice([None, None, "rolls", "tally"])
        where = rng.choice([None, None, None, {1: "d6"}, {2: 1}])
        try:
            log = read_rolls(file, column=column, layout=layout, where=where)
        except ValueError as error:
            # A stray ValueError from Python itself would not be a sentence of ours.
            assert str(error).split("\n")[0].endswith("."), data
        else:
            answered += 1
            assert min(log.counts.values()) > 0, data
            assert "log.csv" in repr(log) and "<b>" not in log._repr_html_(), data
    assert answered > RUNS / 10


def table(rng):
    """Return a log with headings, the rolls in it, and the lines that hold no readable roll."""
    others = {
        "#": lambda n: n,
        "Date": lambda n: f"{n % 28 + 1}/5/2026",
        "Round": lambda n: n // 3 + 1,
        "Player": lambda n: rng.choice(["Zoë", "Ann", "Mary Jane", "Max"]),
        "Bonus": lambda n: rng.choice(["+3", "0", "-1"]),
        "Notes": lambda n: rng.choice(["", "", "crit!", "2nd try", '"oops, 1 short"']),
    }
    target = rng.choice(["Roll", "Result", "d20", "Natural roll", "Throw"])
    headings = [target, *rng.sample(list(others), rng.randint(1, 4))]
    rng.shuffle(headings)
    rows = [*rng.choice([[], [["Blue die"], []], [["Table", "4"]]]), headings]
    rolls, bad = [], set()
    for n in range(1, rng.randint(5, 25)):
        roll = rng.randint(1, 20)
        if rng.random() < 0.1:
            cell = rng.choice(["?", "cocked"])
            bad.add(len(rows) + 1)
        else:
            cell = rng.choice(["{}", "{}", "{}.0", "Nat{}", " {} ", "{} crit!"]).format(roll)
            rolls.append(roll)
        rows.append([cell if name == target else others[name](n) for name in headings])
    between = rng.choice(",;\t|")
    return "\r\n".join(between.join(map(str, row)) for row in rows), rolls, bad


def test_random_tables_are_never_misread(tmp_path):
    rng, file, refused = random.Random(2), tmp_path / "log.csv", 0
    for _ in range(RUNS // 3):
        text, rolls, bad = table(rng)
        file.write_bytes(text.encode(rng.choice(ENCODINGS)))
        try:
            log = read_rolls(file)
        except ValueError:
            refused += 1
        else:
            assert log.counts == Counter(rolls), text
            assert bad <= {item.line for item in log.skipped}, text
    assert refused < RUNS // 60
