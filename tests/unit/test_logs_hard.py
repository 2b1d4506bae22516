"""Logs that invite a wrong guess. Each is read rightly, or gets a question whose advice works."""

import ast
import random
import re
from collections import Counter

import pytest

from dicebook import d, fairness, read_rolls

TABLE = "Player,Roll / Ann,12 / Bo,4 / Ann,19 / Bo,8"
ROLLS = [12, 4, 19, 8]


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        file = tmp_path / "log.csv"
        file.write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
        return read_rolls(file, **options)

    return read


def advice(message):
    """Return each set of arguments that a message offers."""
    word = r"(?:column|layout|where)=(?:\[.*?\]|\{.*?\}|'.*?'|\"\w+\"|\d+)"
    calls = [
        ast.parse(f"f({x})", mode="eval") for x in re.findall(rf"{word}(?:, {word})*", message)
    ]
    return [{x.arg: ast.literal_eval(x.value) for x in call.body.keywords} for call in calls]


def question(read, text, cause, **options):
    with pytest.raises(ValueError, match=cause) as error:
        read(text, **options)
    return advice(str(error.value))


@pytest.mark.parametrize("name", ["Max", "Min", "N"])
@pytest.mark.parametrize("place", range(5))
@pytest.mark.parametrize("form", ["Player,Roll", "{}: {}", "{} {}", "{}\t{}"])
def test_a_player_named_like_a_statistic_is_counted(read, name, place, form):
    players = [*zip(["Ann", "Bo", "Cy", "Di"], ROLLS, strict=True)]
    players.insert(place, (name, 9))
    rows = [(form if "{" in form else "{},{}").format(*player) for player in players]
    log = read(" / ".join([form] * ("{" not in form) + rows))
    assert (log.counts, log.skipped) == (Counter([*ROLLS, 9]), ())


@pytest.mark.parametrize(
    "footer",
    [
        "Max,19 / Min,4",
        "Max,19 / Average,11",
        "Total,43 / N,4 / Max,19",
        "Max roll,19",
        "Average score,11",
        "Suma,43",
        "Max,19",
        "Mean,11",
        "Total,43 / Misses,2",
        "Total crits,1",
        "Ann Total,31 / Bo Total,12",
        "Average Ann,16 / Average Bo,6",
    ],
)
@pytest.mark.parametrize("options", [{}, {"column": "Roll"}, {"layout": "rolls"}])
def test_a_footer_of_statistics_is_skipped_and_listed(read, footer, options):
    log = read(f"{TABLE} / {footer}", **options)
    assert log.counts == Counter(ROLLS)
    assert [item.text for item in log.skipped] == footer.replace(",", " ").split(" / ")


def test_a_subtotal_does_not_end_the_table(read):
    log = read(f"{TABLE} / Total,43 / Ann,5 / Cy,6 / Di,7 / Total,18")
    assert log.counts == Counter([*ROLLS, 5, 6, 7])


@pytest.mark.parametrize(
    ("more", "line", "doubted", "others"),
    [
        ("Cy,1 / Di,2 / Ed,3 / Ann,5 / Max,19", 10, 19, [1, 2, 3, 5]),
        ("Max,3 / Max,19", 7, 19, [3]),
        ("Max,3 / Ann,5 / Max,19 / Average,9", 8, 19, [3, 5]),
        ("Max,3 / Ann,5 / Min,3 / Max,19", 9, 19, [3, 5]),
        ("Sum,7 / Ann,3", 6, 7, [3]),
        ("Total cover,7 / Ann,3", 6, 7, [3]),
        ("Mean Joe,7", 6, 7, []),
        ("Max,19 / Cy,3", 6, 19, [3]),
        ("Mean Joe,7 / Ann,3", 6, 7, [3]),
        ("Suma,7 / Ann,3", 6, 7, [3]),
        ("Total,43 / Cy,7 / Ann,3", 7, 7, [3]),
        ("Max,3 / Total,46 / Max,19", 8, 19, [3]),
    ],
)
def test_a_total_or_a_player_is_a_question_with_two_answers(read, more, line, doubted, others):
    rows = f"{TABLE} / {more}".split(" / ")
    [options] = question(read, " / ".join(rows), f"line {line},.*might be a total.*with //")
    assert read(" / ".join(rows), **options).counts == Counter([*ROLLS, doubted, *others])
    rows[line - 1] = "//" + rows[line - 1]
    assert read(" / ".join(rows)).counts == Counter(ROLLS + others)


@pytest.mark.parametrize("name", ["Sum", "Total", "Mean", "Count"])
def test_a_regular_player_named_like_a_total_is_not_dropped(read, name):
    text = TABLE.replace("Bo", name) + " / Grand total,43"
    [options] = question(read, text, "line 3,.*might be a total")
    assert read(text, **options).counts == Counter(ROLLS)


def test_max_rolls_the_highest_in_his_turn(read):
    text = "Player,Roll / Ann,19 / Max,4 / Ann,12 / Max,19"
    assert read(text).counts == {4: 1, 12: 1, 19: 2}
    question(read, text.replace("12 / ", "12 / , / "), "line 6,.*might be a total")
    dated = "Who,Date,Roll / Max,2026-05-01,4 / Ann,2026-05-01,19 / Max,2026-05-08,19"
    assert read(dated).counts == {4: 1, 19: 2}


def test_where_does_not_make_a_footer_a_players_roll(read):
    text = TABLE.replace("Bo", "Max") + " / Total,43 / Max,19"
    question(read, text, "line 7,.*might be a total", where={"Player": "Max"})


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Who,Roll / Ann,12 / Bo,4 / Ann,19 / Bo,8 / Ann,6 / Bo,2 / ,51", {"layout": "rolls"}),
        ("No,Roll / 1,12 / 2,4 / 3,19 / 4,8 / 5,6 / 6,2 / ,51", {"layout": "rolls"}),
        ("12 / 4 / 19 / 8 / 6 / 2 /  / 51", {}),
        ("Roll / 12 / 4 / 19 / 8 / 6 / 2 / Average / 9", {}),
        ("Ann,Bo / 12,4 / 19,8 / 6,2 / Total,Total / 37,14", {"column": [1, 2]}),
        ("Ann,Bo / 12,4 / 19,8 / 6, / 2, / ?,? / 39,12", {"column": [1, 2]}),
        ("Ann: 12 4 / Bo: 19 8 6 2 / Max: 19", {}),
        ("Who,Roll / Ann,12 / Bo,4 / Sum,16 / Ann,19 / Bo,8 / Sum,27 / Ann,6 / Bo,2 / Sum,8", {}),
    ],
)
def test_a_total_is_known_by_its_place_and_figure(read, text, options):
    assert read(text, **options).counts == Counter([*ROLLS, 6, 2])


def test_a_bare_sum_is_skipped_only_if_luck_cannot_explain_it(read):
    assert read("5 / 6 / 5 / 6 / 5 / 27").counts == {5: 3, 6: 2}
    question(read, "12 / 4 / 19 / 8 / 6 / 49", "49 on line 6 might be a total")
    question(read, "12 / 4 / 19 / Max / 19", "line 5,.*might be a total")
    question(read, "12 / 4 / 19 / Total / 35 /  / Max / 19", "line 8,.*might be a total")


def test_a_last_roll_that_equals_the_sum(read):
    text = "3 / 1 / 4 / 2 / 2 / 5 / 17"
    assert question(read, text, "17 on line 7 might be a total.*put \\?") == [{"layout": "rolls"}]
    assert read(text.replace("17", "?")).counts == Counter([3, 1, 4, 2, 2, 5])
    for options in ({"layout": "rolls"}, {"column": 1}):
        log = read(text, **options)
        assert (log.counts, log.skipped) == (Counter([3, 1, 4, 2, 2, 5, 17]), ())
        assert "might be a total" in log.reading


def test_layout_wins_even_over_a_sum_too_large_for_luck(read):
    text = "6 / 5 / " * 10 + "110"
    assert read(text).counts == {5: 10, 6: 10}
    assert read(text, layout="rolls").counts == {5: 10, 6: 10, 110: 1}


def test_a_grid_whose_first_row_counts_up(read):
    text = "1,2,3,4 / 5,1,1,3"
    readings = [read(text, **x).counts for x in question(read, text, "more than one way")]
    everything = Counter([1, 2, 3, 4, 5, 1, 1, 3])
    assert readings == [Counter([5, 1, 1, 3]), everything, {1: 5, 2: 1, 3: 1, 4: 3}]
    assert read(text, layout="rolls").counts == everything
    assert read(text, column=[1, 2, 3, 4]).counts == everything


@pytest.mark.parametrize(
    "text",
    [
        "k,P(k),10%,90% / 1,0.2,0.1,0.3 / 2,0.3,0.2,0.4 / 3,0.5,0.4,0.6",
        "Face,Red / 3,20% / 1,50% / 2,30%",
        "Face,Percent / 1,20 / 2,50 / 3,30",
        "Face;Frequency / 1;0,25 / 2;0,75 / 3;0",
        "1,0.25 / 2,0.25 / 3,0.5",
        "1,2,3,4 / 0.1,0.2,0.3,0.4",
        "Die,1,2,3,4 / red,0.1,0.2,0.3,0.4 / blue,0.25,0.25,0.25,0.25",
    ],
)
def test_shares_are_refused(read, text):
    assert question(read, text, "shares of the rolls, and a test needs counts") == []


@pytest.mark.parametrize(
    "text", ["Face,Count / 1,3 / 2,4", "Face,Count,Share / 1,3,0.43 / 2,4,0.57"]
)
def test_a_small_tally_is_neither_shares_nor_bare_faces(read, text):
    assert read(text).counts == {1: 3, 2: 4}


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("Side / 1 / 2 / 3 / 4", range(1, 5)),
        ("Face,Count / 2, / 3, / 4,", range(2, 5)),
        ("Face,1,2,3,4", range(1, 5)),
        ("Face / 1 / 4 / 9 / 20", [1, 4, 9, 20]),
        ("8 7 6 5 4 3 2 1", range(1, 9)),
    ],
)
def test_faces_with_no_counts_are_a_question(read, text, faces):
    [options] = question(read, text, "a tally with no counts")
    assert read(text, **options).counts == Counter(faces)


@pytest.mark.parametrize(
    "text",
    [
        "die,result,obs / d6,5,1 / d6,2,2 / d8,7,3 / d6,5,4",
        "Die;Roll / D6;5 / 1d6;2 / d8;7 / d6;5",
        "Dice,Roll / 2d3,5 / 2d3,2 / 3d3,7 / 2d3,5",
        "Sides,Roll / 6,5 / 6,2 / 8,7 / 6,5",
        "Ann,d6,5 / Bo,d6,2 / Bo,d8,7 / Bo,d6,5",
        "d6: 5 2 5 / d8: 7",
        "Die,Face,Count / d6,2,1 / d6,5,2 / d8,7,1",
    ],
)
def test_mixed_dice_are_read_one_at_a_time(read, text):
    choices, pooled = question(read, text, "more than one kind of die"), {2: 1, 5: 2, 7: 1}
    assert [read(text, **options).counts for options in choices] == [{2: 1, 5: 2}, {7: 1}, pooled]


@pytest.mark.parametrize(
    "text",
    [
        "Roll,Damage / 12,2d6 / 4,1d8 / 19,2d6 / 8,1d8",
        "Roll,Notes / 12,hit for 1d8 / 4, / 19,bless d4 / 8,",
        "Roll,Spell / 12,Fireball 8d6 / 4,Bolt 1d10 / 19, / 8,",
    ],
)
def test_dice_in_remarks_are_not_mixed_dice(read, text):
    assert read(text).counts == Counter(ROLLS)


def test_naming_the_column_pools_mixed_dice_with_a_caution(read):
    log = read("Die,Roll / d6,5 / d8,7", column="Roll")
    assert log.counts == {5: 1, 7: 1}
    assert "more than one kind of die (d6, d8)" in log.reading


def test_where_takes_the_rows_that_match_every_entry(read):
    text = "Session,Player,Roll / 1,Ann,3 / 1,Max,9 / 2.0,Max,6 / 2,Ann,5 / 2,,4"
    assert read(text, where={"player": " MAX"}).counts == {6: 1, 9: 1}
    assert read(text, where={"Session": 2, 2: "Max"}).counts == {6: 1}
    assert [item.line for item in read(text, where={"Player": "Ann"}).skipped] == [6]
    assert read(text, where={}) == read(text)


def test_where_wins_over_a_label_that_means_a_total(read):
    assert read(f"{TABLE} / Total,43", where={"Player": "Total"}).counts == {43: 1}


def test_advice_keeps_the_where_already_given(read):
    text = "Who,Nat,Sum / Ann,3,5 / Bo,9,11 / Ann,17,19"
    choices = question(read, text, "more than one way", where={"Who": "Ann"})
    assert read(text, **choices[0]).counts == {3: 1, 17: 1}


@pytest.mark.parametrize(
    ("where", "error", "words"),
    [
        ({"Who": "Ann"}, ValueError, "no column='Who'.*'Player', 'Roll'"),
        ({"Player": "Cy"}, ValueError, r"'Player' has no 'Cy', only \['Ann', 'Bo'\]"),
        ({"Player": ["Ann", "Bo"]}, TypeError, "one text or whole number"),
        ("Ann", TypeError, "must be a dict"),
    ],
)
def test_bad_where(read, where, error, words):
    with pytest.raises(error, match=words):
        read(TABLE, where=where)


@pytest.mark.parametrize("between", [",", ";", "\t"])
@pytest.mark.parametrize("foot", ["4, / 2, / 5,", "4 / 2 / 5"])
def test_columns_of_different_lengths(read, between, foot):
    text = f"Red,Blue / 1,2 / 6,3 / {foot}".replace(",", between)
    for column, rolls in {"Red": [1, 6, 4, 2, 5], "Blue": [2, 3]}.items():
        log = read(text, column=column)
        assert (log.counts, log.skipped) == (Counter(rolls), ())
    assert read(text, layout="rolls").counts == Counter([1, 2, 6, 3, 4, 2, 5])


@pytest.mark.parametrize(
    "text",
    ["d20,d6 / 12,4 / 19 / 8", "Red d20,Red d6 / 12,4 / 19 / 8", "Hit,Harm / 2, / 19,4 / 7,"],
)
def test_layout_does_not_pool_columns_of_different_things(read, text):
    question(read, text, "more than one way", layout="rolls")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Ann Bo / 12 4 / 19 / 8", {"column": ["Ann", "Bo"]}),
        ("My rolls / 12 4 / 19 / 8", {"layout": "rolls"}),
        ("Friday, at home / 12 / 4 / 19, ?, 8", {"layout": "rolls"}),
        ("Red rolls,Blue rolls / 12,4 / 19 / 8", {"layout": "rolls"}),
    ],
)
def test_short_lines_under_a_title_or_headings_are_counted(read, text, options):
    assert read(text, **options).counts == Counter(ROLLS)


def test_a_column_with_a_single_1_is_not_row_numbers(read):
    question(read, "Red rolls,Blue rolls / 5,1 / 6, / 3,", "more than one way")


def test_counts_in_order_are_not_taken_for_row_numbers(read):
    counts = dict(zip([3, 8, 1, 5, 2, 7, 4, 6], [20, 17, 15, 14, 12, 9, 8, 5], strict=True))
    text = "Face,No. / " + " / ".join(f"{face},{count}" for face, count in counts.items())
    assert read(text, **question(read, text, "if it is a tally")[-1]).counts == counts
    assert read("Face,No. / 12,1 / 4,2 / 19,3 / 8,4").counts == Counter(ROLLS)


def test_a_gap_is_still_reported(read):
    assert read("Red,Blue / 1,2 / 6, / 4,3", column="Blue").skipped[0].line == 3
    assert read("Round,Roll / 1,4 / 2,6 / 3,").skipped[0].line == 4


def test_two_rolls_in_a_cell(read):
    rolls = Counter([4, 1, 2, 6, 5, 5])
    assert read('Day,Rolls / Fri,"4, 1" / Sat,"2,6" / Sun,"5,5"').counts == rolls
    assert read('"Day","Rolls" / "Fri","4, 1" / "Sat","2,6" / "Sun","5,5"').counts == rolls
    text = "Day;Rolls / Fri;4,1 / Sat;2,6 / Sun;5,5"
    [options] = question(read, text, "'4,1' may be a decimal or two rolls")
    assert read(text, **options).counts == rolls


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7700000000000002, cy, 3d8 (1, 7, 4) / 7700000000000001, di, 1d8 (6)", "bot's export"),
        ("Cy: / 14 / PERCEPTION (2) / Di: / 21 / ATHLETICS (5) / Cy: / 8 / Fire", "pasted chat"),
    ],
)
def test_exports_and_chats_are_refused_by_name(read, text, cause):
    question(read, text, cause)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Who,Natural / Cy,12 / Di,4 / Cy,23 / Di,19 / Cy,8", 4),
        ("12 / 4 / 19 / 8 / 23", 5),
        ("23 / 12 / 4 / 19 / 8", 1),
        ("12 4 23 19 / 8", 1),
        ("[12, 4, 23, 19, 8]", 1),
        ("Cy: 12 / Di: 23 / Cy: 4 / Di: 19 / Cy: 8", 2),
        ('Day,Rolls / Fri,"12, 4" / Sat,"19, 23, 8"', 3),
        ("Face,Count / 4,1 / 8,1 / 12,1 / 19,1 / 23,1", 6),
    ],
)
def test_a_typo_is_found_by_line_and_can_be_left_out(read, text, line):
    with pytest.raises(ValueError, match=rf"23 on line {line}\. .*put \? in its place"):
        fairness.assess(read(text), d(20))
    log = read(text.replace("23", "?"))
    assert log.counts == Counter(ROLLS)


def test_any_advice_on_a_random_table_gives_a_reading(read):
    rng, followed = random.Random(3), 0
    names = ["Roll", "Result", "Face", "Count", "Red", "Total", "#", "Round"]
    for _ in range(300):
        width, height = rng.randint(1, 4), rng.randint(2, 8)
        columns = [
            rng.choice([range(1, height + 1), rng.choices(range(1, 7), k=height)])
            for _ in range(width)
        ]
        rows = [rng.sample(names, width)] * rng.randrange(2) + [*zip(*columns, strict=True)]
        text = " / ".join(",".join(map(str, row)) for row in rows)
        try:
            read(text)
        except ValueError as error:
            for options in advice(str(error)):
                assert read(text, **options).counts, (text, options)
                followed += 1
    assert followed > 300
