"""Look inside a kept set."""

import csv

CLASS = ["Al Sample,11", "Bo Testwell,12", "Cy Placeholder,13"]


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def answers(folder):
    found = {}
    for row in rows(folder / "key.csv"):
        found.setdefault(row["student"], []).append(row["answer"])
    return found
