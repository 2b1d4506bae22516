"""The limits of binomial and fairness."""

from collections.abc import Mapping

from .moves import Floats

MAX_TALLY = 10**9


def exact_intervals(trials: Floats) -> None:
    if float((200_000 + 10_000 * trials ** (1 / 3)).sum()) > 15e9:
        raise ValueError(
            f"Finding {trials.size:,} Clopper-Pearson intervals would take too long. "
            'Ask for fewer in each call, or use method="wilson".'
        )


def fairness(weights: Mapping[int, int]) -> None:
    if len(weights) > 1000 or min(weights.values()) * 10**100 < sum(weights.values()):
        raise ValueError(
            "The test takes a die of at most 1,000 faces, none with a chance below 1e-100. "
            "Group the faces with die.map, and the counts to match."
        )
