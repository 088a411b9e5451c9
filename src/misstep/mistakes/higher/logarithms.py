"""The meaning of a logarithm, and its laws."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from operator import mul

from misstep.maths import Expr, Op, apply, fraction, num, root, show, unbracketed, variables
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip, exact
from misstep.tasks.exact_value import Exact
from misstep.tasks.logarithms import LogForm, base_of, joined, like, log_terms, split, summed
from misstep.tasks.terms import total
from misstep.tasks.tidying import swapped, tidy, using


def _known_logs(task: Exact) -> Iterator[tuple[Op, Expr, Expr, Fraction]]:
    """Each logarithm that has a rational value, with its number, its base and that value."""
    for log in using(task.expr, "log", "ln")[:2] if task.form == "simplest" else ():
        if (value := exact(log)) is not None:
            yield log, unbracketed(log.args[0]), base_of(log), value


def _taking(task: Exact, log: Op, wrong: Expr, variant: str = "") -> Slip:
    return Slip(None, swapped(task.expr, log, wrong), variant=variant)


@mistake(
    "Divides the number by the base to find a logarithm",
    "A logarithm is an exponent. Ask what power of the base gives the number.",
    id="logarithms.divides_by_base",
    prior=0.7,
    example=("Evaluate log_2(64)", "32"),
)
def divides_by_base(task: Exact) -> Iterator[Slip]:
    for log, number, base, _ in _known_logs(task):
        yield _taking(task, log, number / base)


@mistake(
    "Swaps the base and the number of a logarithm",
    "The small number is the base. Find the power of the base that gives the other number.",
    id="logarithms.swaps_base",
    prior=0.6,
    example=("Evaluate log_3(81)", "1/4"),
)
def swaps_base(task: Exact) -> Iterator[Slip]:
    for log, number, base, value in _known_logs(task):
        if value:
            yield _taking(task, log, apply("log", base, number))


@mistake(
    "Gets the sign of a logarithm wrong",
    "With a base above 1, numbers below 1 have negative logarithms and those above 1 "
    "positive ones.",
    id="logarithms.wrong_sign",
    prior=0.6,
    variants={"positive": 0.5},
    example=("Evaluate log_5(1/25)", "2"),
)
def wrong_sign(task: Exact) -> Iterator[Slip]:
    for log, _, _, value in _known_logs(task):
        yield _taking(task, log, -log, "positive" * (value > 0))


@mistake(
    "Gives the base, the number or a root in place of the exponent",
    "A logarithm is the exponent to which the base is raised, not the base or the result.",
    id="logarithms.not_the_exponent",
    prior=0.4,
    variants={"base": 0.8, "number": 0.6, "product": 0.6},
    example=("Evaluate log_2(64)", "8"),
)
def not_the_exponent(task: Exact) -> Iterator[Slip]:
    for log, number, base, _ in _known_logs(task):
        if exact(base) and exact(root(number, base)):
            yield _taking(task, log, root(number, base))
        yield _taking(task, log, base, "base")
        yield _taking(task, log, number, "number")
        yield _taking(task, log, number * base, "product")


@mistake(
    "Misremembers the change of base formula",
    "The logarithm of y to base b is ln y divided by ln b: the base goes underneath.",
    id="logarithms.change_of_base",
    prior=0.7,
    variants={"inside": 0.8, "ignored": 0.6},
    example=("Evaluate log_3(20) to 2 decimal places.", "0.37"),
)
def change_of_base(task: Exact) -> Iterator[Slip]:
    for log in using(task.expr, "log")[:1]:
        if log.args[1:] and not variables(log) and exact(log) is None:
            number, base = log.args
            yield _taking(task, log, fraction(apply("ln", base), apply("ln", number)))
            yield _taking(task, log, apply("ln", fraction(number, base)), "inside")
            yield _taking(task, log, apply("log", number), "ignored")


@mistake(
    "Adds or subtracts the numbers when combining logarithms",
    "Adding logarithms multiplies their numbers, and subtracting divides them.",
    id="logarithms.adds_arguments",
    prior=0.75,
    example=("Write ln 5 + ln x as a single logarithm.", "ln(x + 5)"),
)
def adds_arguments(task: Exact) -> Iterator[Slip]:
    if (found := log_terms(task.expr)) and found[1][1:]:
        parts = [u ** abs(k) if k > 0 else -(u**-k) for k, u in found[1]]
        yield Slip(None, like(found[0], tidy(total(parts))))


@mistake(
    "Multiplies by a logarithm's coefficient instead of raising to its power",
    "The number in front of a logarithm becomes an exponent inside it: k log x = log(x^k).",
    id="logarithms.coefficient_multiplies",
    prior=0.7,
    variants={"whole": 0.6},
    example=("Write 2 log x + log 5 as a single logarithm.", "log(10x)"),
)
def coefficient_multiplies(task: Exact) -> Iterator[Slip]:
    found = log_terms(task.expr)
    if found and task.form != "expanded" and any(abs(k) != 1 for k, _ in found[1]):
        log, terms = found
        yield Slip(None, like(log, joined([(k / abs(k), abs(k) * u) for k, u in terms])))
        most = max(abs(k) for k, _ in terms)
        whole = joined([(k / abs(k) * most, u) for k, u in terms])
        said = "Raises every number to the one coefficient, giving"
        yield Slip(None, like(log, whole), said, "whole")


@mistake(
    "Mixes up the product and quotient laws of logarithms",
    "A product goes with a sum of logarithms, and a quotient with a difference.",
    id="logarithms.swaps_laws",
    prior=0.6,
    example=("Expand log(x/y)", "log(x) + log(y)"),
)
def swaps_laws(task: Exact) -> Iterator[Slip]:
    if found := log_terms(task.expr):
        log, terms = found
        if task.form == "expanded":
            terms = [part for k, u in terms for part in split(u, k)]
        if terms[1:]:
            wrong = [*terms[:-1], (-terms[-1][0], terms[-1][1])]
            yield Slip(None, summed(log, wrong))


@mistake(
    "Multiplies or divides logarithms in place of adding or subtracting them",
    "log(ab) is log a + log b, and log(a/b) is log a - log b. The logarithms are not multiplied.",
    id="logarithms.multiplies_logs",
    prior=0.55,
    example=("Expand ln(xy)", "ln(x)ln(y)"),
)
def multiplies_logs(task: Exact) -> Iterator[Slip]:
    if found := log_terms(task.expr):
        log, terms = found
        if task.form == "expanded":
            terms = [part for k, u in terms for part in split(u, k)]
        top, bottom = ([abs(k) * like(log, u) for k, u in terms if k * s > 0] for s in (1, -1))
        if top and terms[1:]:
            wrong: Expr = reduce(mul, top)
            wrong = tidy(fraction(wrong, reduce(mul, bottom)) if bottom else wrong)
            yield Slip(wrong, note=f"Takes {show(task.expr)} as {show(wrong)}")


@mistake(
    "Misplaces an exponent when expanding a logarithm",
    "An exponent comes to the front of the logarithm of its own base only: log(x^k) = k log x.",
    id="logarithms.misplaces_exponent",
    prior=0.55,
    variants={"lost": 0.7},
    example=("Expand log(x^3y)", "3log(x) + 3log(y)"),
)
def misplaces_exponent(task: Exact) -> Iterator[Slip]:
    if task.form == "expanded" and (found := log_terms(task.expr)):
        terms = [part for k, u in found[1] for part in split(u, k)]
        most = max(abs(k) for k, _ in terms)
        for size, variant in (most, ""), (Fraction(1), "lost"):
            yield Slip(
                None, summed(found[0], [(k / abs(k) * size, u) for k, u in terms]), "", variant
            )


@mistake(
    "Puts the base, the exponent and the power in each other's places",
    "b^x = y says the same as log_b(y) = x: the base stays the base, and the logarithm is "
    "the exponent.",
    id="logarithms.misplaces_parts",
    prior=0.75,
    variants={"base": 0.9, "turned": 0.7, "moved": 0.5},
    example=("Write 4^3 = 64 in logarithmic form.", "log_4(3) = 64"),
)
def misplaces_parts(task: LogForm) -> Iterator[Slip]:
    b, x, y = task.base, task.exponent, task.power
    orders = {"": (b, y, x), "base": (x, b, y), "turned": (y, x, b), "moved": (x, y, b)}
    for variant, (base, exponent, power) in orders.items():
        if base != num(1):
            note = f"Takes {show(base)} as the base and {show(exponent)} as the exponent"
            yield Slip(task.stating(base, exponent, power), note=note, variant=variant)
