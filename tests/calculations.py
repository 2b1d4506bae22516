"""Random calculations as a reader might type them, each with the value of the tree behind it."""

import math
from fractions import Fraction
from random import Random

# How tightly a text holds together. It needs brackets only within something tighter.
SUM, PRODUCT, POWER, ATOM = range(4)
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def leaf(rng):
    n = rng.randint(1, 12)
    k = rng.randint(0, n)
    return rng.choice(
        [
            *[(str(n), Fraction(n), ATOM)] * 4,
            (f"0.{n}", Fraction(f"0.{n}"), ATOM),
            (f"{n}%", Fraction(n, 100), POWER),
            (f"{k % 7}!", Fraction(math.factorial(k % 7)), POWER),
            (f"C({n},{k})", Fraction(math.comb(n, k)), ATOM),
            (f"{n}C{k}", Fraction(math.comb(n, k)), POWER),
            (f"{n}P{k}", Fraction(math.perm(n, k)), POWER),
            ("e", math.e, ATOM),
            (rng.choice(["pi", "π"]), math.pi, ATOM),
        ]
    )


def tree(rng, depth, within=SUM):
    text, value, tightness = branch(rng, depth - 1) if depth else leaf(rng)
    return (f"({text})" if tightness < within else text), value


def branch(rng, depth):
    kind = rng.choice("+-*/b^f")
    if kind in "+-":
        (left, a), (right, b) = tree(rng, depth), tree(rng, depth, PRODUCT)
        sign = rng.choice(["+", " + "] if kind == "+" else ["-", " - ", "−", " – "])
        return left + sign + right, a + b if kind == "+" else a - b, SUM
    if kind in "*/":
        (left, a), (right, b) = tree(rng, depth, PRODUCT), tree(rng, depth, POWER)
        if kind == "/" and abs(b) > 1e-3:
            right = f"({right})" if right.endswith("%") else right  # 1/2% is disputed
            return left + rng.choice(["/", " ÷ "]) + right, a / b, PRODUCT
        return left + rng.choice(["*", " × ", " x ", "⋅"]) + right, a * b, PRODUCT
    if kind == "b":  # side by side
        (left, a), (right, b) = tree(rng, depth), tree(rng, depth)
        return f"({left})({right})", a * b, PRODUCT
    text, a = tree(rng, depth, ATOM)
    if kind == "^":
        n = rng.choice([-2, -1, 2, 3]) if abs(a) > 1e-3 else 2
        return text + rng.choice([f"^{n}", f"**({n})", str(n).translate(RAISED)]), a**n, POWER
    if a > 1e-3:
        name, function = rng.choice([("sqrt", math.sqrt), ("√", math.sqrt), ("ln", math.log)])
        return f"{name}({text})", function(a), ATOM
    return (f"exp({text})", math.exp(a), ATOM) if a > -50 else (f"-{text}", -a, SUM)


def calculations(count):
    rng = Random(1)
    made = (tree(rng, rng.randint(1, 3)) for _ in range(count))
    return [(text, float(value)) for text, value in made]
