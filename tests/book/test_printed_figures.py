"""What the chapters' own code must print, where a source or another method gives the figure.

nbval holds the code to the stored outputs, and this holds the stored outputs to the outside
figures, so that `make outputs` cannot bless an error.
"""

import json

import pytest

from publishing import ROOT

SHOWN = {
    "03-partitions": [
        *(f"{t} {count} 0." for t, count in enumerate([14, 20, 26, 35, 44, 58, 71], start=7)),
        "13 3647371105/13060694016 0.279263",
        "partitions of 8 to 12: 183",
    ],
    "04-recursion": [
        "9.45 a roll; rolls needed: about 27",
        "0.25034",
        "0.25924",
        "8.88e-11",
        "0.269880432506",
    ],
    "05-markov-chains": ["0.269880432506", "14.602391", "25.334717 (likeliest 25)", "10.635309"],
    "06-geometric-mixture": ["0.269880432506", "1e-06 270"],
    "07-normal-approximation": [
        "(14, 328)",
        ", 418)",
        "normal: 0.2698796",
        "2e-75",
        "7.5503e-12",
        "0.011%",
    ],
    "08-giant-dragons": ["r = 1.00512882515196", "135.49", "C = 0.969624031609", "-2221.7413"],
    "09-luck": [
        "0.05 384 369 323 246 138",
        "0.01 9604 9220 8067 6147 3457",
        "margin 0.15, so 35% to 65%",
        "margin 0.20, so 30% to 70%",
        "0.9404",
        "0.9885",
    ],
    "10-noticing-a-bonus": [
        "+1 0.05 384 663",
        "+2 0.10 96 166",
        "+3 0.15 43 74",
        "the bell 41",
        "0.470 0.470",
    ],
    "11-clopper-pearson": [
        "8 0.1570 0.8430 0.0999 0.9001",
        "18 0.2602 0.7398",
        "0.2782 0.7218 36 0.3292 0.6708 0.2841 0.7159",
        "0.20 29 0.25 19 0.30 14 0.35 11 0.40 8 0.45 7",
        "1 8 9 9 12 2 11 12 13 15 3 14 15 16 18 4 17 17 19 21 5 19 20 22 24",
    ],
    "12-is-my-die-fair": ["270.96", "24.73", "35.49 on 10", "caught: 0.17"],
    "13-fighters": [
        "30 262 39.5 27.5 6.633 9.527",
        "10*ROLE/9",
        "20*ROLE/11",
        "d10 every ten levels: 0.55",
        "d4 every ten levels: 0.25",
        "ratio 4, true mean 4.478",
    ],
    "14-your-own-fight": [
        "14.690219",
        "4.197206",
        "1/2 7/16 1/16",
        "555/1024",
        "15743/16384",
        "65515/65536",
    ],
    "15-counting": [
        "a six in 4: 0.517747 a double six in 24: 0.491404 a double six in 25: 0.505532",
        "9 in 25 ways, 10 in 27",
        "0.665102 0.618667 0.597346",
        "no match 720 720 pair 3600 3600 two pairs 1800 1800 triple 1200 1200",
        "full house 300 300 four alike 150 150 five alike 6 6 all throws 7776 7776",
        "in 12: 0.437816 every face in 13: 0.513858",
        "d20: 6 rolls",
        "d100: 13 rolls",
        "137/228 137/228",
    ],
    "16-which-die": [
        "0, 20/51, 5/17, 10/51, 2/17",
        "95% from 0.0281 to 0.4825",
        "struck out: 0.0032 to 0.5265 Clopper-Pearson: 0.0032 to 0.5265",
        "likelihood ratio 8.543 chance of a curse 0.0794",
        "1000 0.0412 1.0000",
        "in pairs 1/36 1/36 1/36, all three 1/36",
    ],
    "17-waiting": [
        "d6: mean 14.7, variance 38.99",
        "d20: mean 71.954793, variance",
        "d6: mean 14.700000, median 13 d20: mean 71.954793, median 67",
        "61.217385",
        "12.830282",
        "6 6 takes 42, 6 5 takes 36",
        "mean 1.50",
        "in 36 tries: 0.3627",
        "distance 0.0128",
        "Poisson 0.0037",
    ],
    "18-two-dice": [
        "higher 13.825, lower 7.175",
        "by definition: 17689/1600",
        "correlation 0.498127",
        "correlations: -1/5 -1/5 -1/5 -1/5 -1/5",
        "= 0.286489 0.371656",
        "2: 2890 ways she loses 1, he loses 1: 2611 ways she loses 2, he loses 0: 2275 ways",
        "4 against 4: 0.476531 5 against 5: 0.506203 10 against 10: 0.567593",
        "each beats the next: 2/3 2/3 2/3 2/3",
        "mean 49/4, variance 735/16",
    ],
    "19-averages": [
        "Chebyshev: 27778 the bell: 5336",
        "[1, 2, 2, 3, 3, 4] [1, 3, 4, 5, 6, 8] the same as 2d6: True",
        "Markov 0.875 0.777778 Chebyshev 0.116667 0.0291667 Chernoff 0.0132293 1.82731e-08",
        "exact 0.00182302 1.51902e-09 the bell 0.00187522 2.83648e-09",
    ],
    "20-spinners": [
        "d6 2.521626 d20 2.653298",
        "k = 3: t**3/6",
        "simulated 2.72",
        "e^2 - e = 4.670774, simulated 4.67",
        "spinner 0.870715",
    ],
    "21-long-run": [
        "244/495 = 0.492929",
        "557/165",
        "10 into 20: 0.429756, in 99.345 bets 100 into 200: 0.055805",
        "chance 0.429756, in 99.345 bets",
        f"{9**12}/{5**12}",
        "square 10: 0.050000 square 17: 0.027967 square 18: 0.027552 square 19:",
        "by the shares 20.0",
        "[6. 5. 4. 3. 2. 1.] landing on stone 100: 0.285714",
    ],
    "22-when-to-stop": [
        "7/2, 17/4, 14/3, 89/18",
        "347897/7558272 = 0.046029",
        "hold at 20: 8.141795",
        "wins 0.530593 and opens by holding at 21",
    ],
    "published-figures": [
        "1,915 fights",
        "74 of the 80",
        "of the line: 9.211",
        "of the line: 14.328",
        "rules 39.5",
        "misprint 0 0 0 4",
        "differs 0 0 0 0",
    ],
}


@pytest.mark.parametrize(
    "chapter", [pytest.param(name, marks=pytest.mark.chapter(name)) for name in SHOWN]
)
def test_the_chapter_prints_the_known_figures(chapter):
    path = ROOT / "chapters" / f"{chapter}.ipynb"
    words = []
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        for output in cell.get("outputs", []):
            words += "".join(output.get("text") or output["data"]["text/plain"]).split()
    printed = " ".join(words)
    assert [figure for figure in SHOWN[chapter] if figure not in printed] == []
