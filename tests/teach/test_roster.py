"""Class lists in the shapes that platforms and spreadsheets give them. The people are made up."""

import pytest

from publishing.teach import roster
from publishing.teach.people import Student, join

NAMES = ["Zoë Testwell", "Bo O'Sample"]
SORTED = ["Testwell, Zoë", "O'Sample, Bo"]
EMAILS = ["zt@example.org", "bo@example.org"]
NUMBERS = ["0071", "0094"]
NONE = ["", ""]

EXPORTS = {
    "moodle": (
        '\ufeff"First name","Last name","ID number",Institution,"Email address","Quiz: 1 (Real)"\n'
        "Zoë,Testwell,,,zt@example.org,7.00\nBo,O'Sample,,,bo@example.org,-\n",
        NAMES,
        EMAILS,
    ),
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (55),Current Score\n"
        ",,,,,Manual Posting,\n    Points Possible,,,,,10.00,(read only)\n"
        '"Testwell, Zoë",512,0071,zt,A,7,70\n"O\'Sample, Bo",513,0094,bo,A,,\n'
        '"Student, Test",999,,5f3a9c,A,,\n',
        SORTED,
        NUMBERS,
    ),
    "classroom": (
        "Last Name,First Name,Email Address,Quiz\nDate,,,1 Oct\nPoints,,,10\nClass average,,,7\n"
        "Testwell,Zoë,zt@example.org,7\nO'Sample,Bo,bo@example.org,\n",
        NAMES,
        EMAILS,
    ),
    "excel": (
        "Probability, autumn;;\r\n;;\r\nStudent No.;Surname;Name\r\n"
        '="0071";Testwell;Zoë\r\n;;\r\n0094; O\'Sample ;Bo\r\n165;Total;\r\n',
        NAMES,
        NUMBERS,
    ),
    "a title that says Name": (
        "Name:,Probability\nName,Email,Role\nZoë Testwell,zt@example.org,Student\n"
        "Dr Placeholder,dr@example.org,Teacher\nBo O'Sample,bo@example.org,Student\n",
        NAMES,
        EMAILS,
    ),
    "brightspace": (
        "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n"
        "#0071,Testwell,Zoë,#\n#0094,_,Bo O'Sample,#\n",
        NAMES,
        NUMBERS,
    ),
    "brightspace, by user name": (
        "Username,Last Name,First Name\n#zt,Testwell,Zoë\n#bo,O'Sample,Bo\n",
        NAMES,
        ["#zt", "#bo"],
    ),
    "roles": (
        "Name,SIS User ID,Role\nZoë Testwell,0071,StudentEnrollment\nAl Mock,11,TaEnrollment\n"
        "Bo O'Sample,0094,\nDi Mock,12,Course builder\n",
        NAMES,
        NUMBERS,
    ),
    "ids that are none": (
        "Name,Student ID,Email\nZoë Testwell,NaN,zt@example.org\nBo O'Sample,,no email\n",
        NAMES,
        [EMAILS[0], ""],
    ),
    "addresses under another heading": (
        "Name,Mentor,Contact\nZoë Testwell,dr@example.org,zt@example.org\n"
        "Bo O'Sample,dr@example.org,bo@example.org\n",
        NAMES,
        EMAILS,
    ),
    "a name like a total": (
        "Name,ID\nSum,0071\nPoints,0094\nTotal,2\n",
        ["Sum", "Points"],
        NUMBERS,
    ),
    "list": ("Zoë  Testwell\n\nBo\xa0O'Sample", NAMES, NONE),
    "numbered list": ("1. Zoë Testwell\r2. Bo O'Sample\r", NAMES, NONE),
    "list, last name first": ('"Testwell, Zoë"\nO\'Sample, Bo\n', SORTED, NONE),
    "list with a heading": ("Class list\nName\nTestwell, Zoë\nO'Sample, Bo\n", SORTED, NONE),
}


@pytest.fixture
def read(tmp_path):
    def from_text(text, encoding="utf-8", **options):
        path = tmp_path / "class.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return roster.read(path, **options)

    return from_text


def seen(students):
    return [student.name for student in students], [student.id for student in students]


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_gives_its_students_and_nobody_else(read, export):
    text, *expected = EXPORTS[export]
    assert seen(read(text)[0]) == tuple(expected)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_blackboards_tabs_are_read_in_each_encoding(read, encoding):
    rows = [
        ["Last Name", "First Name", "Username", "Student ID", "Total [Total Pts: 10] |77"],
        ["Testwell", "Zoë", "zt", "0071", ""],
        ["O'Sample", "Bo", "bo", "", "4"],
        ["Placeholder_PreviewUser", "Dr", "dr_previewuser", "", ""],
    ]
    text = "".join("\t".join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)
    assert seen(read(text, encoding)[0]) == (NAMES, ["0071", "bo"])


def test_names_in_other_scripts_are_kept_and_told_apart(read):
    names = ["例 一", "例 二", "Пример Один", "नमूना कम", "नमूना काम"]
    assert seen(read("\n".join(names))[0])[0] == names


def test_every_line_that_is_passed_over_is_named(read):
    _, notes = read(EXPORTS["canvas"][0])
    assert [note.split()[3] for note in notes if note.startswith("Leaving")] == ["2", "3", "6"]


def test_headings_in_another_language_are_shown_and_then_read(read):
    text = "Apellidos,Nombre,Correo\nPuntos,,\nTestwell,Zoë,zt@example.org\n"
    with pytest.raises(ValueError, match="(?s)NAMES=.*Apellidos . Nombre . Correo"):
        read(text)
    with pytest.raises(ValueError, match="line 2 .* has no id"):
        read(text, names="Nombre+Apellidos")
    students, notes = read(text.replace("Puntos,,", ""), names="Nombre+Apellidos")
    assert seen(students) == (NAMES[:1], EMAILS[:1])
    assert notes == ["Read 1 student, from 'Zoë Testwell' to 'Zoë Testwell'"]


def test_options_choose_the_columns(read):
    text = "Called,Clan,Badge,ID\nZoë,Testwell,0071,1\nBo,O'Sample,0094,2\n"
    assert seen(read(text, names="called+Clan", ids="Badge")[0]) == (NAMES, NUMBERS)
    assert seen(read(text, names="Called+Clan", ids="none")[0]) == (NAMES, NONE)
    assert "IDS=none" in read(text, names="Called+Clan")[1][-1]
    with pytest.raises(ValueError, match="0 columns are headed 'Pin'"):
        read(text, names="Called", ids="Pin")
    with pytest.raises(ValueError, match="(?s)0 columns are headed 'Who'.*Called . Clan"):
        read(text, names="Who")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Zoë Testwell\nBo Sample\nTESTWELL, Zoe\n", "line 1 .* line 3 .* same name.* headed ID"),
        ("Name,ID\nA Sample,007\nB Sample,7\n", "line 2 .* line 3 .* same id"),
        ("Title\nName,Student,ID\nA,B,7\n", "not clear .* line 2 .* NAMES="),
        ("First name,Email\nBo,bo@example.org\n", "not clear .* NAMES="),
        ("Called,Clan\nBo,Sample\n", "line 1 .* more than a name"),
        ("Bo Sample,bo@example.org\nAl Sample,al@example.org\n", "line 1 .* put headings"),
        ("Probability 101\nBo Sample\nAl Sample\n", "line 1 .* may be a title"),
        ("Name,Email\nSection 1,\nBo Sample,bo@example.org\n", "line 2 .* has no id"),
        ("Bo Sample,Al Sample\nCy Sample\n", "line 1 .* more than a name"),
        ("Al Sample,5\nName,ID\nBo Sample,7\n", "line 1 .* above the headings"),
        ("Name,ID\nSample, Bo,7\n", "line 2 .* does not fit"),
        ("Name,Email,Note\nSample, Bo,bo@example.org\n", "line 2 .* does not fit"),
        ('Name,ID\n"Bo Sample,7\nAl Sample,8\n', "line 2 .*quotation mark"),
        ('Name,ID,Note\nBo Sample,7,"late\nAl Sample,8,\n', "line 2 .*quotation mark"),
        ('Name,ID,Note\nBo Sample,7,"late\nAl Sample,8\n', "line 2 .*quotation mark"),
        ('Name\n"Bo\nSample"\n', "line 2 .* more than a name"),
        ("Name,ID\n,7\n", "line 2 .* has no name"),
        ("Name,ID\n#REF!,7\n", "line 2 .* has no name"),
        ("Name,ID\nBo Sample,2.02401E+11\n", "line 2 .* rounded"),
        ("Name,ID\n" + "x" * 121 + ",7\n", "more than 120 characters"),
        ("Name,ID\n", "lists no students"),
        ("", "lists no students"),
        (b"PK\3\4\0 and so on", "Save a workbook as CSV"),
        ("<html><table>", "not plain text"),
        pytest.param("Bo Sample\n" * 5001, "5,000 lines", id="long"),
    ],
)
def test_a_doubtful_roster_is_refused_with_its_line_and_a_fix(read, text, reason):
    with pytest.raises(ValueError, match=reason):
        read(text)


def student(name, *ids):
    return Student(name, ids, named=True)


def test_a_student_is_the_same_however_an_export_spells_them():
    assert student("Zoë O’Test-Well").identity == student("O'TEST WELL,  Zoe").identity
    assert student("Bo", "0071").identity == student("Robert", "71.0").identity
    assert student("Bo", "20,071").identity == student("Bo", "20071").identity
    assert student("Bo", "Bo@Example.org").identity == student("Bo", "bo@example.org").identity


def test_file_names_stay_in_their_folder_and_apart():
    names = ["../../key", "C:\\x", "CON", "Bo Sample", "bo sample", "例" * 120, "<a>?*|"]
    files = [student(name, str(n)).sheet_file for n, name in enumerate(names)]
    assert len({file.casefold() for file in files}) == len(names)
    for file in files:
        name = file.removeprefix("hand-out/students/").removesuffix(".html")
        assert name.replace("-", "").isalnum() and len(name.encode()) < 240


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([], ["71"]),
        (["71"], []),
        (["71", "b@x.org"], ["b@x.org"]),
        (["b@x.org"], ["7", "B@x.org"]),
        (["#0071"], ["0071"]),
    ],
)
def test_gaining_or_losing_an_id_leaves_a_student_as_the_set_has_them(before, after):
    earlier = [student("Bo Sample", *before)]
    assert join(earlier, [student("Sample, Bo", *after)]) == (earlier, [])


def test_a_namesake_can_join_but_a_changed_or_reused_id_is_refused():
    bo, other = student("Bo Sample", "71"), student("Bo Sample", "72")
    assert join([bo], [other, bo]) == ([bo, other], ["Adding Bo Sample"])
    with pytest.raises(ValueError, match="with 71, but in the roster with 72"):
        join([bo], [other])
    with pytest.raises(ValueError, match="71 is Bo Sample in this set, but Al Testwell"):
        join([bo], [student("Al Testwell", "71")])
    with pytest.raises(ValueError, match="71 is Bo Sample in this set, but Al Sample"):
        join([bo], [student("Al Sample", "71")])


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("Bo Mockford", ["71"], ["71"]),
        ("Mockford, Bo", ["71", "b@x.org"], ["b@x.org"]),
        ("Cy Mockford", ["880071"], ["880071"]),
    ],
)
def test_a_known_id_takes_its_new_name(name, before, after):
    assert join([student("Bo Sample", *before)], [student(name, *after)]) == (
        [student(name, *before)],
        [f"Bo Sample is now {name} ({before[0]})"],
    )


def test_ids_that_change_places_are_refused_but_a_name_may_become_a_classmates():
    al, bo = student("Al Sample", "880071"), student("Bo Testwell", "880072")
    with pytest.raises(ValueError, match="880072 is Bo Testwell in this set, but Al Sample"):
        join([al, bo], [student(al.name, bo.id), student(bo.name, al.id)])
    assert join([al, bo], [al, student(al.name, bo.id)])[0] == [al, student(al.name, bo.id)]
