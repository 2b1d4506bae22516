"""Measure one call in this process, and pickle the result to standard output.

Usage: python -m benchmarks.measure ours|peers FUNCTION SIZE answer|time|memory
"""

import gc
import importlib
import pickle
import sys
import time
import tracemalloc
from fractions import Fraction
from typing import Any


def plain(answer: Any, size: int) -> Any:
    """Turn any library's distribution into a dict of fractions, once the clock has stopped."""
    if hasattr(answer, "all_coeffs"):  # sympy's polynomial, whose constant term is a sum of 1s
        ways, rolls = reversed(answer.all_coeffs()), 6**size
        return {total: Fraction(int(way), rolls) for total, way in enumerate(ways, size)}
    if hasattr(answer, "probability"):  # icepool's die
        return {outcome: answer.probability(outcome) for outcome in answer}
    if hasattr(answer, "items"):
        return {outcome: Fraction(chance) for outcome, chance in answer.items()}
    return Fraction(answer) if isinstance(answer, Fraction) else answer


def main(side: str, name: str, size: str, mode: str) -> None:
    module = importlib.import_module(f"benchmarks.{side}")
    # Or each side would pay for the collector's visits to whatever its imports left behind.
    gc.freeze()
    if mode == "memory":
        tracemalloc.start()
    start = time.process_time()
    answer = getattr(module, name)(int(size))
    seconds = time.process_time() - start or 1 / 64  # Windows counts CPU time in ticks this long
    cost = tracemalloc.get_traced_memory()[1] if mode == "memory" else seconds
    pickle.dump((cost, plain(answer, int(size)) if mode == "answer" else None), sys.stdout.buffer)


if __name__ == "__main__":
    main(*sys.argv[1:])
