"""Run every comparison, check that the answers agree, and print Markdown tables."""

import argparse
import math
import os
import pickle
import platform
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from operator import eq
from pathlib import Path
from statistics import median
from typing import Any

_TRIALS = 1_000_000
_SIDES = ("ours", "peers")


def twelve_digits(ours: float, theirs: float) -> bool:
    return math.isclose(ours, theirs, rel_tol=1e-12)


def all_agree(ours: list[float], theirs: list[float]) -> bool:
    return len(ours) == len(theirs) and all(map(twelve_digits, ours, theirs))


def within_noise(ours: float, theirs: float) -> bool:
    return abs(ours - theirs) < 4 * math.sqrt(2 * theirs * (1 - theirs) / _TRIALS)


@dataclass(frozen=True)
class Case:
    """One row: a function that both ``ours`` and ``peers`` define, and the size to call it with."""

    function: str
    size: int
    title: str
    peer: str
    target: int
    agree: Callable[[Any, Any], bool] = eq

    def label(self, scale: int = 1) -> str:
        return self.title.format(self.size * scale)


CASES = [
    Case("exact_dragon", 250, "Dragon, exact, {:,} hit points", "icepool", 40),
    Case("exact_dragon", 2_500, "Dragon, exact, {:,} hit points", "icepool", 100),
    Case("final_total", 10_000, "Final total of a d6 past {:,}, exact", "icepool", 200),
    Case("sum_of_d6", 1_000, "{}d6, exact", "sympy", 200),
    Case("keep_highest", 100, "{}d20, keep highest 10", "icepool", 15),
    Case("attacks_to_kill", 500, "Attacks to kill {:,} hit points", "icepool", 100, all_agree),
    Case("float_dragon", 25_000, "Dragon, float, {:,} hit points", "scipy", 15, twelve_digits),
    Case("simulated_fights", _TRIALS, "{:,} simulated fights", "`randint`", 40, within_noise),
]


def python(*arguments: str) -> bytes:
    """Run a fresh interpreter on one thread: idle BLAS threads spin, which counts as CPU time."""
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    command, root = [sys.executable, *arguments], Path(__file__).parents[1]
    return subprocess.check_output(command, cwd=root, env=environment)


def measure(side: str, case: Case, mode: str, scale: int = 1) -> tuple[float, Any]:
    """Return the CPU seconds or the peak bytes and, if the mode asks for it, the answer."""
    arguments = side, case.function, str(case.size * scale), mode
    cost, answer = pickle.loads(python("-m", "benchmarks.measure", *arguments))
    return cost, answer


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells: str, text: int) -> None:
    print()
    row(*cells)
    print("|" + "---|" * text + "--:|" * (len(cells) - text))


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def amount(memory: float) -> str:
    return f"{math.ceil(memory / 1e3)} kB" if memory < 1e6 else f"{memory / 1e6:.3g} MB"


def compare(case: Case, runs: int) -> tuple[float, float]:
    """Print one comparison, and return our time and memory."""
    # The sides take turns, so that a busy spell on the machine falls on both.
    pairs = [[measure(side, case, "answer") for side in _SIDES] for _ in range(runs)]
    if not all(case.agree(ours, theirs) for (_, ours), (_, theirs) in pairs):
        sys.exit(f"The answers differ: {case.label()}")
    times = [median(pair[side][0] for pair in pairs) for side in (0, 1)]
    peaks = [measure(side, case, "memory")[0] for side in _SIDES]
    ratio = math.floor(times[1] / times[0])
    target = f"{case.target}×" + ("" if ratio >= case.target else ", missed")
    row(case.label(), case.peer, *map(duration, times), f"{ratio}×", target, *map(amount, peaks))
    return times[0], peaks[0]


def grow(case: Case, seconds: float, memory: float, runs: int) -> None:
    """Print how our time and memory grow at ten times the size."""
    after = median(measure("ours", case, "time", 10)[0] for _ in range(runs))
    peak, _ = measure("ours", case, "memory", 10)
    slower, larger = f"{after / seconds:.1f}×", f"{peak / memory:.1f}×"
    row(case.label(10), duration(after), slower, amount(peak), larger)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    names = sorted({case.function for case in CASES})
    parser.add_argument("--only", choices=names, help="run one kind of work")
    parser.add_argument("--runs", type=int, default=5, help="processes for each median (5)")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error(f"--runs must be at least 1, not {options.runs}")
    cases = [case for case in CASES if options.only in (None, case.function)]

    libraries = ", ".join(f"{x} {version(x)}" for x in ("numpy", "scipy", "sympy", "icepool"))
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    print(f"{system}, {libraries}.")
    heading("Work", "Peer", "Ours", "Theirs", "Ratio", "Target", "Our peak", "Their peak", text=2)
    costs = [compare(case, options.runs) for case in cases]
    heading("Ten times the size", "Time", "Growth", "Peak", "Growth", text=1)
    for case, (seconds, memory) in zip(cases, costs, strict=True):
        grow(case, seconds, memory, options.runs)
    set_up = "import dicebook; dicebook.dice('2d2kh1')"  # the first text builds the grammar
    code = f"from time import process_time as t; a = t(); {set_up}; print(t() - a)"
    importing = median(float(python("-c", code)) for _ in range(options.runs))
    took = duration(importing)
    print(f"\n`import dicebook` and building its grammar take {took}, against a target of 300 ms.")


if __name__ == "__main__":
    main()
