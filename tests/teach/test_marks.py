"""Whatever a teacher has typed into a set is still there after the next run."""

import csv
import io
import json
import re

import pytest
from kept import CLASS, answers, files, rows


def mark(key, separator=",", encoding="utf-8-sig", point=".", note="très bien"):
    """Sort the key, add a title, columns and a total, and save it as a spreadsheet would."""
    table = [["Week 1"], ["given", *rows(key)[0], "Note", "marks"]]
    for row in reversed(rows(key)):
        cells = (cell.replace(".", point) for cell in row.values())
        table.append([f"1{point}5", *cells, f'{note};\n"see me", Al', "=A3"])
    table += [[], ["27"]]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(table)
    key.write_bytes(text.getvalue().encode(encoding))
    return table


def read(key, separator=",", encoding="utf-8-sig"):
    text = io.StringIO(key.read_bytes().decode(encoding), newline="")
    return list(csv.reader(text, delimiter=separator))


@pytest.mark.parametrize(
    ("separator", "encoding", "point", "note"),
    [
        (",", "utf-8-sig", ".", "très bien"),
        (",", "utf-8", ".", "很好"),
        (";", "cp1252", ",", "très bien"),
        (";", "cp1251", ",", "хорошо"),
        ("\t", "utf-16", ".", "très bien"),
    ],
)
def test_a_late_joiner_is_added_below_the_marks(
    crates, run, sets, separator, encoding, point, note
):
    run("--lessons=1", roster=CLASS)
    key = sets / "problem-1/key.csv"
    typed, saved = mark(key, separator, encoding, point, note), key.read_bytes()
    run("--lessons=1", roster=CLASS)
    assert key.read_bytes() == saved
    run("--lessons=1", roster=[*CLASS, "Di Mock,10"])
    after = read(key, separator, encoding)
    assert after[:-6] == typed
    key.unlink()
    run("--set=problem-1")
    fresh = [[cell.replace(".", point) for cell in row] for row in read(key)[-6:]]
    assert after[-6:] == [["", *row, "", ""] for row in fresh] and fresh[0][1] == "Di Mock"


def test_a_new_surname_keeps_its_numbers_and_its_marks(crates, run, sets):
    run("--lessons=1", roster=CLASS)
    folder = sets / "problem-1"
    typed = mark(folder / "key.csv")
    printed = run("--lessons=1", roster=["Al Mockford,11", *CLASS[1:]])
    assert "Al Sample is now Al Mockford (11)" in printed
    renamed = [[cell.replace("Al Sample", "Al Mockford") for cell in row] for row in typed]
    assert read(folder / "key.csv") == renamed
    assert [name for name, held in files(sets).items() if b"Al Sample" in held] == []
    assert len(files(folder / "hand-out")) == len(files(folder / "solutions")) == 3


def test_ids_that_a_spreadsheet_has_spoilt_add_no_rows(crates, run, sets):
    roster = ["Al Sample,202400000011", "Bo Testwell,0012"]
    run("--lessons=1", roster=roster)
    key = sets / "problem-1/key.csv"
    saved = key.read_bytes().replace(b"202400000011", b"2.024E+11").replace(b'"0012"', b"12")
    key.write_bytes(saved.replace(b"Bo Testwell", b"B? T?stwell"))
    before = files(sets)
    run("--lessons=1", roster=roster)
    assert files(sets) == before


def test_namesakes_with_rounded_ids_keep_their_rows(crates, run, sets):
    run("--lessons=1", roster=["Al Sample,202400000011", "Al Sample,202400000012"])
    key = sets / "problem-1/key.csv"
    key.write_bytes(saved := re.sub(rb"2024\d{8}", b"2.024E+11", key.read_bytes()))
    run("--lessons=1", roster=["Al Mockford,202400000011", "Al Sample,202400000012"])
    assert key.read_bytes() == saved


def test_letters_that_a_spreadsheet_has_lost_add_no_rows(crates, run, sets):
    roster = ["Łukasz Przykład,", "Ayşe Örnek,"]
    run("--lessons=1", roster=roster)
    key = sets / "problem-1/key.csv"
    key.write_bytes(saved := key.read_text("utf-8-sig").encode("cp1252", errors="replace"))
    run("--lessons=1", roster=roster)
    assert key.read_bytes() == saved


def test_excels_note_of_the_separator_is_kept(crates, run, sets):
    run("--lessons=1", roster=CLASS)
    key = sets / "problem-1/key.csv"
    mark(key, ";", "utf-8")
    key.write_bytes(b"sep=;\r\n" + key.read_bytes())
    run("--lessons=1", roster=[*CLASS, "Di Mock,10"])
    assert key.read_bytes().startswith(b"sep=;\r\n") and b"Di Mock" in key.read_bytes()


def test_another_class_with_the_same_ids_does_not_inherit_the_marks(crates, run, sets):
    run("--lessons=1", roster=[f"{name} Sample,100{n}" for n, name in enumerate("ABCD")])
    before, others = files(sets / "problem-1"), ["Bo Testwell,1000", "Cy Placeholder,1001"]
    assert "in the roster" in run("--set=problem-1", roster=others, refused=True)
    assert "another class" in run("--lessons=1", roster=others)
    assert files(sets / "problem-1") == before


def test_a_new_address_reaches_the_mail_merge(crates, run, sets, tmp_path):
    for address in ("old@example.org", "new@example.org"):
        (tmp_path / "mail.csv").write_text(f"Name,Student number,Email\nAl Sample,8801,{address}")
        run("--lessons=1", f"--roster={tmp_path / 'mail.csv'}")
        assert [row["email"] for row in rows(sets / "problem-1/files.csv")] == [address]


def test_a_key_that_has_lost_its_headings_stops_the_run(crates, run, sets):
    run("--lessons=1", roster=CLASS)
    (sets / "problem-1/key.csv").write_text("marks typed in")
    before = files(sets)
    assert "Put them back" in run("--lessons=1", roster=[*CLASS, "Di Mock,10"], refused=True)
    assert files(sets) == before


def test_an_edited_page_is_set_aside_and_a_teachers_own_file_is_left(crates, run, sets):
    run("--lessons=1", roster=CLASS)
    folder = sets / "problem-1"
    (folder / "sheets.html").write_text("Due on Friday")
    (folder / "hand-out/notes.html").write_text("Mine")
    assert "replaced-1" in run("--lessons=1", roster=[*CLASS, "Di Mock,10"])
    assert files(folder / "replaced-1") == {"sheets.html": b"Due on Friday"}
    assert (folder / "hand-out/notes.html").read_text() == "Mine"


def test_marks_in_the_kits_folder_are_not_erased(crates, run, sets, tmp_path):
    run("--lessons=1")
    copy = tmp_path / "teach/homework/key.csv"
    copy.parent.mkdir(parents=True)
    copy.write_bytes((sets / "problem-1/key.csv").read_bytes())
    run("--lessons=1")
    mark(copy)
    assert "may have your marks" in run("--lessons=1", refused=True)


@pytest.mark.parametrize(
    ("lessons", "exam", "checks"),
    [
        ([33, 34, 35, 36], "", ["29f78227d254ead8", "bd26ec45a9fc56bb"]),
        ([201, 202, 203, 204, 205, 206], "final", ["7877721e7fbfd6fc", "df9c82ce2a5b3789"]),
    ],
)
def test_a_set_of_format_1_takes_a_late_joiner(run, sets, lessons, exam, checks):
    """The digests are of the answers that the release which wrote format 1 gave."""
    known = {"Al Sample": "880011", "Bo Testwell": "880012"}
    students = [{"name": name, "ids": [id_], "named": True} for name, id_ in known.items()]
    fields = {"format": 1, "seed": 830275194, "lessons": lessons, "exam": exam}
    folder = sets / "old"
    (folder / "hand-out").mkdir(parents=True)
    (folder / "set.json").write_text(json.dumps({**fields, "students": students, "checks": checks}))
    (folder / "hand-out/sheets.html").write_text("Al Sample, Bo Testwell")
    (folder / "key.csv").write_text("student,id,answer,given\nAl Sample,880011,93.3,2\n")
    run("--set=old", roster=["Di Mock,880010"])
    assert json.loads((folder / "set.json").read_bytes())["checks"][:2] == checks
    assert list(answers(folder)) == [*known, "Di Mock"]
    assert rows(folder / "key.csv")[0]["given"] == "2"
    assert not (folder / "hand-out/sheets.html").exists()
    assert files(folder / "replaced-1") == {"hand-out/sheets.html": b"Al Sample, Bo Testwell"}
