"""Changing between mixed numbers and improper fractions."""

from collections.abc import Iterator

from misstep.maths import fraction, mixed, num, show
from misstep.mistakes import Slip, exact, mistake
from misstep.mistakes.topics.arithmetic.fraction_forms import ToImproper, ToMixed


@mistake(
    "Leaves out a step in making an improper fraction",
    "Multiply the whole number by the denominator, and then add the numerator.",
    prior=0.45,
    example=("Write 3 2/7 as an improper fraction.", "23/7", "21/7"),
)
def improper_half_done(task: ToImproper) -> Iterator[Slip]:
    whole, top, bottom = task.given.whole, task.given.top, task.given.bottom
    yield from task.gives(fraction(whole * bottom, bottom), f"leaving out the {top}")
    yield from task.gives(fraction(whole + top, bottom), f"adding {whole} and {top}", "adds")


@mistake(
    "Combines the parts of a mixed number in the wrong way",
    "Each whole has as many parts as the denominator. Count those, then add the numerator.",
    prior=0.3,
    variants={"sum": 0.5, "swapped": 1.1, "joined": 1.1, "bottom": 0.6},
    example=("Write 3 2/7 as an improper fraction.", "23/7", "13/7"),
)
def improper_muddled(task: ToImproper) -> Iterator[Slip]:
    w, n, d = task.given.whole, task.given.top, task.given.bottom
    tops = {"swapped": num(w) * n + d, "product": num(w) * n, "sum": num(w) + d + n}
    for variant, top in tops.items():
        yield from task.gives(fraction(exact(top) or 0, d), f"with {show(top)} on top", variant)
    yield from task.gives(fraction(int(f"{w}{n}"), d), "joining the digits", "joined")
    yield from task.gives(fraction(w * d + n, w * d), "scaling the bottom too", "bottom")


@mistake(
    "Puts the results of the division in the wrong places in a mixed number",
    "The quotient is the whole number. The remainder goes over the same denominator as before.",
    prior=0.45,
    variants={"numerator": 0.8, "bottom": 0.5},
    example=("Write 17/5 as a mixed number.", "3 2/5", "2 3/5"),
)
def mixed_muddled(task: ToMixed) -> Iterator[Slip]:
    top, bottom = task.given.top, task.given.bottom
    whole, rest = divmod(top, bottom)
    yield from task.gives(mixed(rest, whole, bottom), "swapping quotient and remainder")
    yield from task.gives(mixed(whole, rest, top), f"with the remainder over {top}", "numerator")
    if rest < whole:
        yield from task.gives(
            mixed(bottom, rest, whole), "swapping the whole and the bottom", "bottom"
        )


@mistake(
    "Miscounts the wholes or the parts left over in an improper fraction",
    "Find how many full groups of the denominator fit in the numerator, and what is left over.",
    prior=0.25,
    variants={"gap": 0.6, "digits": 1.2},
    example=("Write 17/5 as a mixed number.", "3 2/5", "1 7/5"),
)
def mixed_miscounted(task: ToMixed) -> Iterator[Slip]:
    top, bottom = task.given.top, task.given.bottom
    whole, rest = divmod(top, bottom)
    if 10 < top < 100 and top % 10:
        yield from task.gives(mixed(*divmod(top, 10), bottom), "splitting the digits", "digits")
    for wholes in (whole, whole + 1):
        yield from task.gives(
            mixed(wholes, bottom - rest, bottom), "counting to the next whole", "gap"
        )
    yield from task.gives(mixed(whole + 1, rest, bottom), "with one whole too many", "more")
    if whole > 1:
        yield from task.gives(mixed(whole - 1, rest, bottom), "with one whole too few", "fewer")


@mistake(
    "Treats wholes and parts as if they were the same size",
    "Each whole is made of as many parts as the denominator says.",
    prior=0.4,
    example=("What goes in the box? 23/5 = 4 □/5", "3", "19"),
)
def wholes_as_parts(task: ToMixed) -> Iterator[Slip]:
    top, new = task.given.top, task.wanted
    if task.boxed:
        for whole, rest in ((new.whole, top - new.whole), (top - new.top, new.top)):
            yield from task.gives(mixed(whole, rest, new.bottom), f"splitting {top} in two")


@mistake(
    "Leaves a remainder instead of writing it as a fraction",
    "The remainder is still to be shared, so write it over the denominator.",
    prior=0.2,
    example=("Write 17/5 as a mixed number.", "3 2/5", "3 remainder 2"),
)
def leaves_a_remainder(task: ToMixed) -> Iterator[Slip]:
    top, bottom = task.given.top, task.given.bottom
    if not task.boxed and top > bottom:
        numbers = [
            rf"\( {n} \)" if "\\(" in task.problem.key else str(n) for n in divmod(top, bottom)
        ]
        yield Slip(" remainder ".join(numbers), note=f"Divides {top} by {bottom} and stops")
