"""Roots of terms, and exponential growth and decay."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import fraction, root
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.radicals import Radical
from misstep.tasks.terms import ONE, Term


@mistake(
    "Takes a factor outside a root without taking its root",
    "What comes outside is the root of the factor: √(9x²) gives 3x, not 9x or 3x².",
    id="exponents.unrooted_factor",
    prior=0.7,
    variants={"letters": 0.9, "swapped": 0.5},
    example=("Simplify √(18x^3)", "3x√(2x)", "9x√(2x)"),
)
def unrooted_factor(task: Radical) -> Iterator[Slip]:
    if task.form == "simplified":
        outside, inside, whole = task.outside, task.inside, task.outside**task.degree
        yield task.giving(outside.sized(whole.size), inside, "Does not take the number's root")
        yield task.giving(whole.sized(outside.size), inside, "Keeps the exponents", "letters")
        if inside != ONE:
            yield task.giving(inside, outside, "Swaps the inside and the outside", "swapped")


@mistake(
    "Treats a number and an exponent alike under a root",
    "Take the root of the number, but divide each exponent by the degree of the root.",
    id="exponents.root_of_exponent",
    prior=0.6,
    variants={"subtracted": 0.9, "dropped": 0.7},
    example=("Simplify √(16x^6)", "4x^3", "8x^3"),
)
def root_of_exponent(task: Radical) -> Iterator[Slip]:
    term, degree, outside = task.term, task.degree, task.outside
    if task.form == "simplified" and task.inside == ONE:
        if term.size > 1:
            yield task.giving(outside.sized(term.size / degree), ONE, f"Divides it all by {degree}")
        less = Term.of(outside.size, {x: n - degree for x, n in term.letters})
        yield task.giving(less, ONE, f"Takes {degree} from each exponent", "subtracted")
    elif task.form == "simplified" and outside != ONE:
        yield task.giving(outside, ONE, "Drops what is left under the root", "dropped")


@mistake(
    "Mixes up the power and the root in a fractional exponent",
    "In x^(m/n) the top is the power and the bottom is the root.",
    id="exponents.fractional_exponent",
    prior=0.7,
    variants={"multiplied": 0.8, "negative": 0.6},
    example=("Write ∛(x^2) with a rational exponent.", "x^(2/3)", "x^(3/2)"),
)
def fractional_exponent(task: Radical) -> Iterator[Slip]:
    degree, power = Fraction(task.degree), task.term.degree
    scales = {
        "": (degree / power**2, "Swaps the power and the root"),
        "multiplied": (degree, "Multiplies the power by the root's degree"),
        "negative": (-1 / degree, "Takes a root for a negative power"),
    }
    is_lone_power = len(task.term.letters) == 1 == task.term.size
    for variant, (scale, how) in scales.items():
        if task.form == "power" and (variant or is_lone_power):
            yield Slip(task.powered(scale), note=how, variant=variant)
        elif is_lone_power and task.outside == ONE:
            index = Fraction(power * scale)
            wrong = Term.of(1, dict.fromkeys(task.term.powers, abs(index.numerator))).expr()
            wrong = root(wrong, index.denominator) if index.denominator > 1 else wrong
            yield Slip(wrong if index > 0 else fraction(1, wrong), note=how, variant=variant)


_CELLS = "80 cells double every 3 hours. How many are there after 15 hours?"

mistake(
    "exponents.growth_factor",
    "repeated_growth -> a*(1/b)^(t ÷ p); continuous_growth -> a*(1 + r)^t;"
    "compounded -> a*(1 + r)^(n*t) | a*(1 + r)^t; doubling_time -> log(2) ÷ r | 2 ÷ r",
    misconception="Uses the wrong factor for growth or decay",
    feedback="Find what the amount is multiplied by in one period, and how many periods there are.",
    prior=0.6,
    example=(_CELLS, "2560", "5/2"),
)
mistake(
    "exponents.growth_steps",
    "repeated_growth -> a*b^(t ÷ p - 1) | a*b; compounded -> a*(1 + r/n)^t;"
    "continuous_growth -> a*exp(r)",
    misconception="Miscounts how many times the factor is applied",
    feedback="The exponent is the number of periods: the time divided by the length of one period.",
    prior=0.7,
    variants={"2": 0.6},
    example=(_CELLS, "2560", "1280"),
)
mistake(
    "exponents.growth_shape",
    "repeated_growth -> a*b*(t ÷ p); compounded, continuous_growth -> a*(1 + r*t);"
    "doubling_time -> 1 ÷ r",
    misconception="Takes exponential change to be linear",
    feedback="The starting amount is multiplied by the factor once for every period.",
    prior=0.6,
    example=(_CELLS, "2560", "800"),
)
