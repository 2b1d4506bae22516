"""Who a student is, and how to know them again in a later roster."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from hashlib import sha256
from typing import NamedTuple


def plain(text: str) -> str:
    """The words of `text`, without capitals, accents or punctuation."""
    letters = re.sub("[\u0300-\u036f'’ʼ]", "", unicodedata.normalize("NFKD", text.casefold()))
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    return " ".join(unicodedata.normalize("NFC", spaced).split())


def plain_name(name: str) -> str:
    last, _, first = name.partition(",")
    return plain(f"{first} {last}")


def plain_id(text: str) -> str:
    """A spreadsheet drops a number's leading zeros, and may group it or add a decimal point."""
    if re.fullmatch(r"\d{1,3}([ ,.'’]\d{3})+", text):
        text = re.sub(r"\D", "", text)
    number = re.fullmatch(r"0*(\d+)(?:\.0+)?", text)
    return number[1] if number else text.casefold()


class Student(NamedTuple):
    name: str
    ids: Sequence[str] = ()  # numbers, addresses and user names, with the one that counts first
    named: bool = False  # False for a numbered sheet

    @property
    def id(self) -> str:
        return self.ids[0] if self.ids else ""

    @property
    def identity(self) -> str:
        """With the seed, this chooses the student's numbers."""
        return f"id/{plain_id(self.id)}" if self.id else f"name/{plain_name(self.name)}"

    @property
    def _stem(self) -> str:
        """The digest parts namesakes, and keeps clear of names that Windows reserves."""
        words = plain(self.name)[:40].split()
        return "-".join([*words, sha256(self.identity.encode()).hexdigest()[:8]])

    @property
    def sheet_file(self) -> str:
        return f"hand-out/students/{self._stem}.html"

    @property
    def solutions_file(self) -> str:
        return f"solutions/{self._stem}-solutions.html"


def _alike(one: Student, other: Student) -> bool:
    """Whether the names differ by no more than a surname, a middle name or a slip of the pen."""
    names = plain_name(one.name), plain_name(other.name)
    fewer, more = sorted((name.split() for name in names), key=len)
    nearly = SequenceMatcher(None, *names).ratio() > 0.85
    return fewer[:1] == more[:1] or set(fewer) <= set(more) or nearly


def _same_person(old: Student, new: Student) -> bool:
    """Whether they share an id that is one person's.

    A short number may only count a list's rows, and a number in one column can be someone else's
    in another. So for those the names must be alike too.
    """
    olds, news = ({plain_id(each.lstrip("#")) for each in one.ids} for one in (old, new))
    shared = olds & news
    if old.identity == new.identity:
        return not re.fullmatch(r"\d{1,3}", plain_id(old.id)) or _alike(old, new)
    return bool(shared) and ("@" in "".join(shared) or _alike(old, new))


def _find(student: Student, earlier: Sequence[Student]) -> Student | None:
    for old in earlier:
        if old.identity == student.identity:
            if not _same_person(old, student):
                raise _mixed_up(old, student)
            return old
    return next((old for old in earlier if _same_person(old, student)), None)


def _mixed_up(old: Student, new: Student) -> ValueError:
    return ValueError(
        f"{new.id} is {old.name} in this set, but {new.name} in the roster. If that is one "
        "person, use the set's name for them. Otherwise correct the id."
    )


def _with_address(old: Student, new: Student) -> tuple[str, ...]:
    """A student's ids, with the roster's e-mail address ahead of any that it replaces."""
    addresses = [each for each in new.ids if "@" in each and plain_id(each) != plain_id(old.id)]
    return tuple(dict.fromkeys([old.id, *addresses, *old.ids]))


def _updated(earlier: Sequence[Student], pairs: Sequence[tuple[Student, Student]]) -> list[Student]:
    """The set's students with their present names and addresses, given who is who in the roster."""
    changed = [(old, new) for old, new in pairs if plain_name(old.name) != plain_name(new.name)]
    unchanged = {old.identity for old, _ in pairs} - {old.identity for old, _ in changed}
    vacant = {plain_name(old.name) for old in earlier if old.identity not in unchanged}
    for old, new in changed:
        if plain_name(new.name) in vacant:  # They have not changed their name, but their id.
            raise _mixed_up(old, new)
    unlike = [pair for pair in changed if not _alike(*pair)]
    if len(unlike) > max(1, len(pairs) / 2):  # This is another class, with the same ids.
        raise _mixed_up(*unlike[0])
    names = {old.identity: new.name for old, new in changed}
    ids = {old.identity: _with_address(old, new) for old, new in pairs if old.id}
    return [
        old._replace(name=names.get(old.identity, old.name), ids=ids.get(old.identity, old.ids))
        for old in earlier
    ]


def in_common(earlier: Sequence[Student], roster: Sequence[Student]) -> int:
    """How many of the roster are in the set, by their names. Two classes may use the same ids."""
    names = {plain_name(old.name) for old in earlier}
    by_id = {old.identity: old for old in earlier}
    return sum(
        plain_name(new.name) in names
        or (new.identity in by_id and _alike(by_id[new.identity], new))
        for new in roster
    )


def join(earlier: Sequence[Student], roster: Sequence[Student]) -> tuple[list[Student], list[str]]:
    """Add the roster's newcomers to a set's students, and say what changed.

    Those already in the set keep their first id, so that no numbers change when an export gains or
    loses a column of them.
    """
    found = {student.identity: _find(student, earlier) for student in roster}
    absent = [old for old in earlier if old not in found.values()]
    strangers = [student for student in roster if not found[student.identity]]
    new = []
    for student in strangers:
        name = plain_name(student.name)
        namesakes = [old for old in absent if plain_name(old.name) == name]
        rivals = [other for other in strangers if plain_name(other.name) == name]
        if not namesakes:
            new.append(student)
        elif len(namesakes) == len(rivals) == 1 and not (student.id and namesakes[0].id):
            absent.remove(namesakes[0])
        else:
            raise ValueError(
                f"{student.name} is in this set with {namesakes[0].id or 'no id'}, but in the "
                f"roster with {student.id or 'no id'}, which would change their numbers. Give "
                "them the id that the set has. If these are two people, list both."
            )
    now = _updated(earlier, [(old, each) for each in roster if (old := found[each.identity])])
    renamed = [(old, each) for old, each in zip(earlier, now, strict=True) if old.name != each.name]
    notes = [f"{old.name} is now {each.name} ({old.id})" for old, each in renamed]
    notes += [f"Adding {student.name}" for student in new]
    if absent:
        names = "; ".join([old.name for old in absent[:5]] + ["…"] * (len(absent) > 5))
        notes.append(f"Keeping the sheets of {len(absent)} who are not in this roster: {names}")
    return [*now, *new], notes
