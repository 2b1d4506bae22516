"""Work out the answers in exercises/, and store them in the package: `make key`.

The stored key is all that the notebooks' `check` and the site's answer boxes know of the answers.
It covers dropped chapters too, since a reader may still have their notebooks.
"""

import inspect
import json
from pathlib import Path
from typing import Any

import exercises
from dicebook.exercises._grammar import say
from publishing import ROOT

PATH = ROOT / "lib" / "dicebook" / "exercises" / "answer_key.json"
FUNCTIONS = PATH.with_name("function_key.json")  # for the exercises that ask for a function

Entry = dict[str, Any]

# Digits kept beyond those that the exercise asks for. Computers may disagree about the last.
_SPARE_PLACES = 6


def read(path: Path = PATH) -> dict[str, Entry]:
    return dict(json.loads(path.read_text(encoding="utf-8")))


def entry(answer: exercises.Answer, stored: Entry | None = None) -> Entry:
    """One line of the key. A number in `stored` stays if only its last digit would change."""
    digits = answer.places + _SPARE_PLACES
    known = [value for value, _ in (stored or {}).get("replies", [])]

    def settled(compute: exercises.Computed) -> float:
        value = float(compute())
        same = (old for old in known if abs(old - value) < 5 * 10**-digits)
        return next(same, round(value, digits))

    return {
        "places": answer.places,
        # A hair over half a unit, so that a value ending in 5 may be rounded either way.
        "slack": float(f"0.500001e-{answer.places}") if answer.places else 1e-6,
        "chance": answer.chance,
        "units": list(answer.units),
        "scale": answer.scale,
        "bound": answer.bound,
        "replies": [
            [settled(answer.value), say("right")],
            *([settled(wrong), f"Not quite. {why}"] for why, wrong in answer.mistakes.items()),
        ],
    }


def _size(value: Any) -> float:
    """Short lists and small numbers come first, since they are the easiest to work by hand."""
    return sum(1 + _size(part) for part in value) if isinstance(value, list | tuple) else abs(value)


def function_entry(exercise: exercises.Function) -> Entry:
    cases = [
        [list(arguments), float(f"{float(exercise.solve(*arguments)):.9g}")]
        for arguments in sorted(exercise.inputs, key=_size)
    ]
    parameters = list(inspect.signature(exercise.solve).parameters)
    return {"name": exercise.solve.__name__, "parameters": parameters, "cases": cases}


def blank_function(number: str) -> str:
    """The cell in which a reader begins the exercise."""
    key = read(FUNCTIONS)[number]
    start = f"def {key['name']}({', '.join(key['parameters'])}):"
    return f'{start}\n    return ...\n\n\ncheck("{number}", {key["name"]})'


def _write(path: Path, key: dict[str, Entry]) -> None:
    lines = [f'"{number}": {json.dumps(line, allow_nan=False)}' for number, line in key.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")
    print(f"Wrote {len(lines)} answers to {path.relative_to(ROOT)}")


def main() -> None:
    try:
        stored = read()
    except (FileNotFoundError, json.JSONDecodeError):  # as after a merge conflict
        stored = {}
    _write(PATH, {n: entry(answer, stored.get(n)) for n, answer in exercises.answers().items()})
    _write(FUNCTIONS, {n: function_entry(asked) for n, asked in exercises.functions().items()})


if __name__ == "__main__":
    main()
