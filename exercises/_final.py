"""The final exam's problems, on the whole course. Each part carries its own working."""

from fractions import Fraction
from math import exp, log, sqrt
from random import Random
from statistics import NormalDist

from exercises import Part, Problem
from exercises._shared import slack_for, table_slack


def two_quivers(rng: Random) -> Problem:
    tenths, arrows = rng.randint(2, 8), rng.randint(4, 10)
    sharp, blunt = rng.randint(6, 9), rng.randint(1, 5)
    prior, p, q = tenths / 10, sharp / 10, blunt / 10
    within = arrows * (prior * p * (1 - p) + (1 - prior) * q * (1 - q))
    between = prior * (1 - prior) * (arrows * (p - q)) ** 2
    one, other = (x * x * (1 - x) for x in (p, q))
    hit = prior * p + (1 - prior) * q
    return Problem(
        title="Two quivers",
        tools="pencil",
        story=f"An archer takes her good quiver with chance {tenths}/10, and otherwise "
        f"her old one, and shoots {arrows} arrows from it. Given the quiver, they hit "
        f"independently: good ones with chance {sharp}/10, and old ones with chance "
        f"{blunt}/10.",
        numbers=f"{tenths}/10; {arrows} arrows; {sharp} and {blunt} in 10",
        parts=[
            Part(
                "What is the mean number of hits?",
                arrows * hit,
                2,
                "Total expectation, over the two quivers.",
                f"{arrows} × ({prior:g} × {p:g} + {1 - prior:g} × {q:g})",
                mistakes={"equal weights": arrows * (p + q) / 2},
            ),
            Part(
                "What is the variance of the number of hits?",
                within + between,
                3,
                "The mean of the two binomial variances, plus the variance of the two means.",
                f"within {within:.4f}, between {between:.4f}",
                marks=3,
                mistakes={"within alone": within, "one binomial": arrows * hit * (1 - hit)},
            ),
            Part(
                "Her first three arrows go hit, miss, hit. What is the chance that she "
                "has the good quiver?",
                prior * one / (prior * one + (1 - prior) * other),
                3,
                "Bayes' rule, with likelihoods p²(1 − p).",
                f"{prior:g} × {one:.3f} / ({prior:g} × {one:.3f} + {1 - prior:g} × {other:.3f})",
                marks=3,
                mistakes={"the prior left out": one / (one + other)},
            ),
        ],
        in_words="Is the covariance between the first arrow's hitting and the second's "
        "positive, zero or negative? Why?",
        model_answer="Positive. They are independent only given the quiver. A first hit is "
        "evidence for the good quiver, and so makes a second more likely.",
        rubric=["Says positive.", "Gives the shared quiver as the reason."],
    )


def granary(rng: Random) -> Problem:
    sides, farms = rng.choice([4, 6, 8, 10, 12]), rng.randrange(12, 61, 2)
    mean, variance = farms * (sides + 1) / 2, farms * (sides**2 - 1) / 12
    room = round(mean + sqrt(variance) * rng.uniform(1.15, 1.9))
    z = (room - 0.5 - mean) / sqrt(variance)
    bound, carried = variance / (room - mean) ** 2, round(sqrt(variance), 2)
    return Problem(
        title="The granary",
        tools="pencil",
        story=f"Each of {farms} farms sends d{sides} sacks of grain, independently. The "
        f"granary overflows if they send {room} or more. A die with n sides has variance "
        "(n² − 1)/12.",
        numbers=f"{farms}d{sides}, {room} or more",
        parts=[
            Part(
                "What is the standard deviation of the total?",
                sqrt(variance),
                2,
                "Variances of independent rolls add.",
                f"√({farms} × {sides**2 - 1}/12) = √{variance:.2f}",
                mistakes={"deviations added": sqrt(farms * variance)},
            ),
            Part(
                "Estimate the chance of an overflow by the normal curve, with the "
                "continuity correction.",
                NormalDist().cdf(-z),
                3,
                "Standardise the line less a half, and take the upper tail.",
                f"z = ({room - 0.5:g} − {mean:g})/{sqrt(variance):.3f} = {z:.3f}; 1 − Φ(z)",
                marks=3,
                slack=table_slack(z, (room - 0.5 - mean) / carried),
                mistakes={
                    "no continuity correction": NormalDist().cdf((mean - room) / sqrt(variance))
                },
            ),
            Part(
                "What upper bound does Chebyshev's inequality give for that chance? Do "
                "not halve it.",
                bound,
                3,
                "The variance over the square of the distance from the mean.",
                f"{variance:.2f}/{room - mean:g}²",
                marks=3,
                slack=slack_for(bound, (carried / (room - mean)) ** 2, places=3),
                mistakes={"a continuity correction": variance / (room - 0.5 - mean) ** 2},
            ),
        ],
        in_words="The answers to (b) and (c) are far apart. What is each one good for?",
        model_answer="(b) is close to the truth for a sum of many independent rolls, but may "
        "err either way. (c) is certain not to be too low, for any distribution with "
        "that mean and variance.",
        rubric=["Calls (b) an approximation that is usually close.", "Calls (c) a guarantee."],
    )


def lighthouse(rng: Random) -> Problem:
    first, second, days = rng.randint(8, 30), rng.randint(31, 60), rng.randint(5, 25)
    mean = days / first
    return Problem(
        title="The lighthouse",
        tools="pencil",
        story="A lighthouse's lamp lasts for an exponential time with a mean of "
        f"{first} days, and is then replaced at once by another like it. Its foghorn "
        f"lasts for an exponential time with a mean of {second} days. All these times "
        "are independent.",
        numbers=f"means {first} and {second}; {days} days",
        parts=[
            Part(
                "What age, in days, do just half of all lamps reach?",
                first * log(2),
                2,
                "Solve exp(−x/mean) = 1/2.",
                f"{first} × ln 2",
                mistakes={"the mean": first},
            ),
            Part(
                f"What is the chance that exactly two lamps fail in the next {days} days?",
                exp(-mean) * mean**2 / 2,
                4,
                "Exponential gaps give a Poisson count.",
                f"λt = {days}/{first} = {mean:.4f}; exp(−λt) (λt)²/2",
                marks=3,
                mistakes={"two or more": 1 - exp(-mean) * (1 + mean)},
            ),
            Part(
                "What is the mean time, in days, until either the lamp or the foghorn first fails?",
                first * second / (first + second),
                2,
                "The chances of lasting multiply, so the first failure is exponential "
                "with the sum of the rates.",
                f"1/(1/{first} + 1/{second})",
                marks=3,
                mistakes={"half the average life": (first + second) / 4},
            ),
        ],
        in_words="The keeper proposes to replace each lamp at the age of a week, to have "
        "fewer failures. Would it help, in this model?",
        model_answer="No. An exponential life has no memory, so a lamp that is still working "
        "is as good as a new one.",
        rubric=["Says no.", "Appeals to the lack of memory."],
    )


def seeds(rng: Random) -> Problem:
    percent, sown = rng.randrange(55, 86, 5), rng.randrange(120, 401, 10)
    claim = percent / 100
    error = sqrt(claim * (1 - claim) / sown)
    grew = round(sown * (claim - error * rng.uniform(0.9, 2.3)))
    rate = grew / sown
    z = (rate - claim) / error
    own = sqrt(rate * (1 - rate) / sown)
    return Problem(
        title="The seed merchant",
        tools="pencil",
        story="A merchant claims that each of his seeds grows with chance "
        f"{percent}/100. You sow {sown}, which grow independently, and {grew} of them "
        "do. Make no continuity correction.",
        numbers=f"{grew} of {sown}; {percent}/100",
        parts=[
            Part(
                "Find the statistic of the z test of his claim, with its sign.",
                z,
                2,
                "The rate less the claim, over the standard error that the claim implies.",
                f"({rate:.5f} − {claim:g})/{error:.5f}",
                marks=3,
                mistakes={"the observed rate's standard error": (rate - claim) / own},
            ),
            Part(
                "Find the two-sided p-value.",
                2 * NormalDist().cdf(z),
                3,
                "Twice the tail beyond (a).",
                f"2(1 − Φ({-z:.3f}))",
                slack=2 * table_slack(z),
                mistakes={
                    "one tail": NormalDist().cdf(z),
                    "the observed rate's standard error": 2
                    * NormalDist().cdf((rate - claim) / own),
                },
            ),
            Part(
                "Find the upper end of the 95% Wald interval for the chance, with z = 1.96.",
                rate + 1.96 * own,
                3,
                "The rate, plus 1.96 standard errors worked out from the rate.",
                f"{rate:.5f} + 1.96 × {own:.5f}",
                marks=3,
                mistakes={"the claim's standard error": rate + 1.96 * error},
            ),
        ],
        in_words="Say what the number in (b) is the chance of.",
        model_answer="Of a rate at least as far from the claim as yours, in either direction, "
        "if the claim is true. It is not the chance that the claim is true.",
        rubric=["Says a result at least as extreme.", "Says given that the claim is true."],
    )


def tides(rng: Random) -> Problem:
    stirs, eases, rises, abates = (
        rng.randint(1, 6),
        rng.randint(2, 5),
        rng.randint(1, 4),
        rng.randint(3, 9),
    )
    calm, storm = Fraction(eases, stirs), Fraction(rises, abates)
    total = calm + 1 + storm
    return Problem(
        title="Weather at sea",
        tools="pencil",
        story="Each day is calm, breezy or stormy. A calm day is followed by a breezy "
        f"one with chance {stirs}/10. A breezy day is followed by a calm one with chance "
        f"{eases}/10, and by a stormy one with chance {rises}/10. A stormy day is "
        f"followed by a breezy one with chance {abates}/10. Otherwise the weather stays "
        "as it was.",
        numbers=f"{stirs}, {eases}, {rises}, {abates} in 10",
        parts=[
            Part(
                "Today is calm. What is the chance that the day after tomorrow is calm?",
                Fraction((10 - stirs) ** 2 + stirs * eases, 100),
                2,
                "Split by tomorrow's weather.",
                f"({10 - stirs}² + {stirs} × {eases})/100",
                mistakes={"calm throughout": (1 - stirs / 10) ** 2},
            ),
            Part(
                "What share of days are stormy in the long run?",
                storm / total,
                4,
                "The flows between each neighbouring pair of states balance. Normalise.",
                f"calm : breezy : stormy = {calm} : 1 : {storm}, with sum {total}",
                marks=3,
                mistakes={"not normalised": storm},
            ),
            Part(
                "Today is calm. What is the mean number of days until the first storm? "
                "Tomorrow counts as 1.",
                Fraction(10, stirs) + (10 + Fraction(10 * eases, stirs)) / rises,
                2,
                "First-step analysis, with means c from calm and b from breezy.",
                f"c = 10/{stirs} + b, and {eases + rises}b = 10 + {eases}c",
                marks=3,
                mistakes={"no going back to calm": 10 / stirs + 10 / rises},
            ),
        ],
        in_words="One over (b) is also a mean number of days. Between what?",
        model_answer="From a stormy day to the next stormy day, which may be the very next. "
        "It is the mean return time.",
        rubric=["Says that it ends on a stormy day.", "Says that it starts from one."],
    )


def last_offer(rng: Random) -> Problem:
    low, middle, high = (
        rng.randrange(10, 31, 2),
        rng.randrange(56, 69, 2),
        rng.randrange(70, 101, 5),
    )
    rare, common = rng.randint(1, 3), rng.randint(3, 5)
    chances = {low: 10 - rare - common, middle: common, high: rare}
    values, sums = [Fraction(0)], []
    for _ in range(3):
        terms = [(Fraction(n, 10), max(Fraction(x), values[-1])) for x, n in chances.items()]
        values.append(sum((p * x for p, x in terms), Fraction(0)))
        sums.append(" + ".join(f"{float(p):g} × {float(x):g}" for p, x in terms))

    def best_of(buyers: int) -> float:
        all_low, none_high = (chances[low] / 10) ** buyers, (1 - rare / 10) ** buyers
        return low * all_low + middle * (none_high - all_low) + high * (1 - none_high)

    return Problem(
        title="Selling a horse",
        tools="pencil",
        story=f"Buyers come one at a time. Each, independently, offers {high} coins for "
        f"your horse with chance {rare}/10, {middle} with chance {common}/10, and "
        f"otherwise {low}. A buyer who is refused does not return, and you must accept "
        "the last. You want the best mean price.",
        numbers=f"{low}, {middle}, {high}; {common} and {rare} in 10",
        parts=[
            Part(
                "What is your mean price if there is only one buyer?",
                values[1],
                1,
                "The mean offer.",
                sums[0],
                mistakes={"equal weights": (low + middle + high) / 3},
            ),
            Part(
                "What is it if there are two?",
                values[2],
                2,
                "The mean of the larger of the offer and (a).",
                sums[1],
                marks=3,
                mistakes={"the best offer of all": best_of(2)},
            ),
            Part(
                "What is it if there are three?",
                values[3],
                3,
                "The mean of the larger of the offer and (b).",
                sums[2],
                marks=3,
                mistakes={"the best offer of all": best_of(3)},
            ),
        ],
        in_words="Suppose that you need the top price to pay a debt, and that anything "
        "less is useless. What is the best strategy now, and can its mean price be "
        "above (c)?",
        model_answer="Refuse everything but the top offer until the last buyer. Its mean "
        "cannot be above (c), which is the best of all strategies for the mean.",
        rubric=["Accepts only the top offer.", "Says that the mean is no higher than (c)."],
    )
