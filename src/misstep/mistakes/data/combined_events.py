"""The rules of probability, counting, and the normal distribution."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Num, Op, fraction, num, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Formula, Slip
from misstep.tasks.chance import Normal

_LATER = {"2": 0.75, "3": 0.55}
_EVENTS = "A and B are independent, with P(A) = 0.3 and P(B) = 0.6."
_SHOTS = "A shot scores with probability 0.4. Find the probability of exactly 2 scores in 5 shots."
_HEIGHTS = "Heights have a mean of 160 and a standard deviation of 8."

mistake(
    "combined_events.adds_for_and",
    "both -> p + q; neither -> (1 - p) + (1 - q); every_time -> p*n; never -> (1 - p)*n;"
    "two_branches -> p + q + r + u",
    misconception="Adds probabilities that should be multiplied",
    feedback="For one event and another as well, multiply. The result is less likely than either.",
    prior=0.68,
    example=(f"{_EVENTS} Find P(A and B).", "0.9"),
)
mistake(
    "combined_events.multiplies_for_or",
    "either_exclusive, either_independent, either, exactly_one -> p*q; two_branches -> p*q*r*u;"
    "conditional -> b*q; at_least_once -> p^n",
    misconception="Multiplies as if the question asked for all the events to happen",
    feedback="Multiplying gives the probability that they all happen, which is not what is asked.",
    prior=0.62,
    example=(f"{_EVENTS} Find P(A or B).", "0.18"),
)
mistake(
    "combined_events.wrong_overlap",
    "either_independent -> p + q | p + q - 2*p*q; either -> p + q | p + q + b | p + q - 2*b;"
    "exactly_one -> p + q | p + q - p*q | p*(1 - q); at_least_once -> p*n;"
    "either_exclusive -> p + q - p*q; two_sets -> a + b - c | a + b + e | a + b + c + e",
    misconception="Does not allow correctly for the events happening together",
    feedback=(
        "Adding counts any overlap twice. Decide whether there is one, and how often it counts."
    ),
    prior=0.72,
    variants={"2": 0.6, "3": 0.55},
    example=(f"{_EVENTS} Find P(A or B).", "0.9"),
)
mistake(
    "combined_events.misses_the_complement",
    "complement -> p; complement_of_two -> p + q | 1 - p | 1 - q; both -> 1 - p*q;"
    "complement_of_three -> p + q + r | 1 - (p + q) | 1 - (q + r); neither -> 1 - "
    "p*q | p*q | 1 - (p + q);"
    "at_least_once -> (1 - p)^n | 1 - p^n; never -> 1 - p^n | p^n; expected_count -> (1 - p)*n;"
    "either_independent -> (1 - p)*(1 - q); either_exclusive -> 1 - (p + q); either "
    "-> 1 - (p + q - b)",
    misconception="Mixes up an event and its opposite",
    feedback="An event and its opposite add up to 1. Check which of them is asked for.",
    prior=0.5,
    variants=_LATER,
    example=(
        "The probability of rain is 0.35. What is the probability that it does not rain?",
        "0.35",
    ),
)
mistake(
    "combined_events.one_event",
    "both -> p | q; every_time -> p; never -> 1 - p; conditional -> b | q ÷ b | b ÷ "
    "s; relative_frequency -> f/(n - f) | n/f | (n - f)/n;"
    "binomial -> k/n; two_branches -> p*q | r*u",
    misconception="Does not use all the events, or uses them in the wrong places",
    feedback="Write down exactly which event is asked about, and what is already known.",
    prior=0.42,
    variants={"2": 0.9, "3": 1.4},
    example=(f"{_EVENTS} Find P(A and B).", "0.3"),
)


@mistake(
    "Treats the numbers in a probability as if they could be combined separately",
    "A probability is one number. Work with the whole fraction or decimal.",
    id="combined_events.digit_by_digit",
    prior=0.5,
    variants={"second": 0.9},
    example=("The probability of a win is 3/8. What is the probability of not winning?", "3/5"),
)
def digit_by_digit(task: Formula) -> Iterator[Slip]:
    match task.name, task.values.get("p"), task.values.get("q"):
        case "both", Op("/", (a, b)), Op("/", (c, d)):
            yield Slip(None, fraction(a + c, b + d), "Adds the tops and the bottoms")
            yield Slip(None, fraction(a * c, b + d), "Adds the denominators", "second")
        case "complement", Op("/", (a, b)), _:
            yield Slip(None, fraction(a, b - a), "Compares the two parts")
            yield Slip(None, b - a, "Gives only the number of other outcomes", "second")
        case "complement", Num(value, 2) as p, _:
            yield Slip(None, num("1.1") - p, "Makes both digits up to 10")
            if value < Fraction(1, 10):
                yield Slip(None, 1 - num(value * 10), f"Reads {show(p)} as tenths", "second")
        case "expected_count", Op("/", (a, b)), _ if not task.find:
            yield Slip(None, task.values["n"] / b, "Counts only one of the outcomes")
            yield Slip(None, task.values["n"] * fraction(a, b - a), "Compares the parts", "second")


mistake(
    "combined_events.wrong_binomial",
    "binomial -> p^k*(1 - p)^[n - k] | C(n, k)*p^k | C(n, k)*p^[n - k]*(1 - p)^k",
    misconception="Leaves out or swaps part of the binomial formula",
    feedback="Multiply the number of orders, the chance of the successes and that of the failures.",
    prior=0.72,
    variants={"2": 0.7, "3": 0.8},
    example=(_SHOTS, "0.3456", "0.03456"),
)
mistake(
    "combined_events.wrong_expectation",
    "expected_count -> n ÷ 2 | n ÷ p; binomial_deviation -> n*p*(1 - p) | n*p | sqrt(n*p)",
    misconception="Uses the wrong formula for repeated trials",
    feedback="In n trials the expected number is np, and its standard deviation is √(np(1 - p)).",
    prior=0.5,
    variants=_LATER,
    example=(
        "A seed grows with probability 0.8. How many of 50 do you expect to grow?",
        "40",
        "25",
    ),
)
mistake(
    "combined_events.adds_choices",
    "two_choices -> a + b | b | 2*a*b; three_choices -> a + b + c | a*b + c | a*b;"
    "four_choices -> a + b + c + e | a*b + c*e | a*b*c; repeated_choice -> n*k | k^n | P(n, k);"
    "arrangements -> n^2 | n*(n + 1) ÷ 2 | n^n; permutations, combinations -> n*k",
    misconception="Does not multiply the right numbers of choices",
    feedback="Count the choices at each stage, and multiply them all together.",
    prior=0.65,
    variants=_LATER,
    example=("With 4 hats and 7 scarves, how many different outfits are possible?", "28", "11"),
)
mistake(
    "combined_events.wrong_ordering",
    "combinations -> P(n, k) | n^k | P(n, k) ÷ k; permutations -> C(n, k) | n^k | factorial(n);"
    "arrangements -> n | factorial(n - 1)",
    misconception="Is wrong about whether order matters, or whether a choice can be repeated",
    feedback=(
        "Ask whether swapping two choices makes a new result, and whether one can be used twice."
    ),
    prior=0.75,
    variants=_LATER,
    example=("How many committees of 3 can be formed from 9 people?", "504"),
)
mistake(
    "normal.wrong_z_score",
    "z_score -> (m - x) ÷ sd | x - m | (x - m) ÷ sd^2; standard_error -> sd ÷ n | sd | sd^2 ÷ n",
    misconception="Misremembers how to scale by the standard deviation",
    feedback="A z-score is (value - mean) ÷ σ, and the standard error of a mean is σ ÷ √n.",
    prior=0.72,
    variants=_LATER,
    example=(f"{_HEIGHTS} Find the z-score of 148.", "1.5"),
)


@mistake(
    "Takes the wrong part of the normal curve",
    "Sketch the curve, mark each standard deviation from the mean, and shade the part asked for.",
    id="normal.wrong_region",
    prior=0.6,
    variants={"further": 0.8},
    example=(f"{_HEIGHTS} By the empirical rule, what percent are above 176?", "2.5%", "95%"),
)
def wrong_region(task: Normal) -> Iterator[Slip]:
    low, high, mean = task.low, task.high, Fraction(0)
    z = max(abs(low or mean), abs(high or mean))
    others: list[tuple[Fraction | None, Fraction | None, str, str]] = [
        (-z, z, f"all that is within {float(z):.3g} deviations of the mean", "")
    ]
    if low is None or high is None:
        others += [
            (high, low, "the other side", "side"),
            (mean, z, "the part from the mean", "half"),
        ]
    else:
        others += [
            (mean, z, "one side of the mean only", "half"),
            (None, high, "all below", "half"),
        ]
    for step, word in () if task.table else ((-1, "few"), (1, "many")):
        a, b = (end and end + step * (1 if end > 0 else -1) for end in (low, high))
        others.append((a, b, f"one deviation too {word}", "further"))
    for a, b, part, variant in others:
        if other := Normal(a, b, task.table).solution:
            yield Slip(other.answer, note=f"Takes {part}", variant=variant)
