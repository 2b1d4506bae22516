"""How numbers and distributions are shown, however many digits they have."""

import html
import math
import reprlib
from collections.abc import Iterable, Sequence
from fractions import Fraction

MAX_ROWS = 40

# Everything takes the colour of the surrounding text, so it reads in light and dark themes.
_CELL = "padding:0.1em 0.6em;text-align:right;white-space:nowrap"
_BAR = "display:block;height:0.8em;background:currentColor;opacity:0.55"


def decimal(value: Fraction | int, digits: int = 6) -> str:
    """Write a number to a few significant digits, even one too small or large for a float."""
    if value == 0:
        return "0"
    exponent = math.floor(math.log10(abs(value.numerator)) - math.log10(value.denominator))
    if abs(exponent) < 300:
        return f"{float(value):.{digits}g}"
    top, bottom = value.numerator * 10 ** max(-exponent, 0), 10 ** max(exponent, 0)
    mantissa, carry = f"{top / (value.denominator * bottom):.{digits - 1}e}".split("e")
    return f"{mantissa}e{exponent + int(carry):+}"


def is_short(value: Fraction | int, digits: int) -> bool:
    """Say whether numerator and denominator each have at most so many digits."""
    return bool(max(abs(value.numerator), value.denominator) < 10**digits)


def brief(value: object) -> str:
    """Quote a value in a message, cut short if it is long."""
    if isinstance(value, int | Fraction):
        return str(value) if is_short(value, 20) else f"about {decimal(value)}"
    return reprlib.repr(value)


class LongFraction(Fraction):
    """A Fraction with more digits than Python will print, which shows a summary instead."""

    __slots__ = ()

    def __repr__(self) -> str:
        digits = math.floor(math.log10(self.denominator)) + 1
        return f"<Fraction of about {decimal(self, 12)}, with a {digits:,}-digit denominator>"

    __str__ = __repr__


def displayable(value: Fraction) -> Fraction:
    """Return the same number, in a form that a notebook can always display."""
    return LongFraction(value) if value.denominator.bit_length() > 14_000 else value


def fraction(numerator: int, denominator: int) -> Fraction:
    """Return an exact result that a notebook can always display."""
    return displayable(Fraction(numerator, denominator))


def percent(chance: float) -> str:
    """Write a chance as a percentage, without rounding a small one to nothing."""
    return "<0.01%" if chance < 0.00005 else ">99.99%" if 0.99995 < chance < 1 else f"{chance:.2%}"


def bar_table(
    caption: str, headings: Sequence[str], rows: Iterable[tuple[Sequence[str], float]]
) -> str:
    """Return an HTML table. Each row is its cells' text and the chance that its bar shows."""
    rows, caption = list(rows), html.escape(caption)
    if "$" in caption or "\\" in caption:  # a reader's own words are not to be typeset as maths
        caption = f'<span class="tex2jax_ignore mathjax_ignore">{caption}</span>'
    longest = max(chance for _, chance in rows) or 1
    head = "".join(f'<th scope="col" style="{_CELL}">{html.escape(h)}</th>' for h in headings)
    body = "".join(
        f'<tr><th scope="row" style="{_CELL}">{html.escape(label)}</th>'
        + "".join(f'<td style="{_CELL}">{html.escape(cell)}</td>' for cell in cells)
        + f'<td style="{_CELL};width:7em;vertical-align:middle">'
        + f'<span style="{_BAR};width:{6 * chance / longest:.2f}em"></span></td></tr>\n'
        for (label, *cells), chance in rows
    )
    return (
        '<div class="dicebook-table"><table style="width:auto">'
        f'<caption style="caption-side:top;text-align:left;color:inherit">{caption}'
        f"</caption>\n<thead><tr>{head}<td></td></tr></thead>\n<tbody>{body}</tbody></table></div>"
    )


def groups(first: int, last: int) -> list[tuple[int, int]]:
    """Cut first..last into few enough ranges of equal width to make a table."""
    width = 1 if last - first < MAX_ROWS else (last - first) // 20 + 1
    return [(low, min(low + width - 1, last)) for low in range(first, last + 1, width)]


def span(low: int, high: int) -> str:
    """Label a range of outcomes."""
    return str(low) if low == high else f"{low} to {high}"
