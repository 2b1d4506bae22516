"""What makes large jobs fast. Each routine is tested against the plain one that it stands in for.

Nothing here is needed to understand a chapter.
"""

from collections.abc import Callable


def first(condition: Callable[[int], bool], last: int) -> int:
    """Return the first k from which a condition holds up to ``last``, or last + 1 if none."""
    low, high = 0, last + 1  # the bisect module cannot count this high in a 32-bit browser
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if condition(middle) else (middle + 1, high)
    return low
