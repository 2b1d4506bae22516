"""Write student copies, slides and homework to _build/teach, replacing what is there."""

import argparse

from publishing import ROOT, contents
from publishing.teach import homework


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m publishing.teach", description=__doc__)
    parser.add_argument(
        "--students",
        type=int,
        default=30,
        help=f"how many homework sheets, up to {homework.MOST_STUDENTS} (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", type=int, default=1, help="chooses the sheets' numbers (default: %(default)s)"
    )
    parser.add_argument(
        "--lessons", nargs="+", help="whose problems to set: 3, or 1,2, or 5-8 (default: all)"
    )
    options = parser.parse_args()
    try:
        book, chosen = contents.read(), " ".join(options.lessons or [])
        lessons = homework.in_book(book.numbers, homework.read_lessons(chosen) if chosen else None)
        assignment = homework.assign(students=options.students, seed=options.seed, lessons=lessons)
    except ValueError as refusal:
        parser.error(str(refusal))

    # nbconvert is slow to import, and a refusal should not wait for it.
    from publishing.teach import kit

    for page in book.dropped:
        print(f"Leaving out {page.name}, which is not in _toc.yml")
    folder = ROOT / "_build" / "teach"
    kit.build(book, assignment, folder)
    print(f"Open {folder / 'index.html'}")


if __name__ == "__main__":
    main()
