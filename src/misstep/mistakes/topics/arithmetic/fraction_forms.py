"""One fraction in other forms: simplified, equivalent, mixed or improper."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import gcd, lcm

from misstep.maths import Expr, Op, Quantity, Relation, Several, fraction, lowest_terms, num, show
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, Checked
from misstep.mistakes.topics.arithmetic.fractions import Parts, parts_of

_SIMPLEST = r"simpl(?:est|y|if)|lowest|reduce|cancel"
_UNEQUAL = rf"(?:{NEGATED}).{{0,20}}(?:equivalent|equal|same)"


@dataclass(frozen=True)
class Rewriting(Checked):
    """A fraction, and the same value in the form that the key has."""

    given: Parts
    wanted: Parts

    @property
    def boxed(self) -> bool:
        """Whether only one number of the new form is asked for."""
        return bool(self.problem.says(r"^[\d/ ]+$|complete"))

    def gives(self, wrong: Expr, how: str, variant: str = "") -> Iterator[Slip]:
        """The slip, unless it has no value or happens to be right."""
        if exact(wrong) not in (None, 0, exact(self.given.expr)):
            yield Slip(wrong, None, f"{show(self.given.expr)}, {how}, gives {show(wrong)}", variant)

    def finish(self, slip: Slip) -> Slip | None:
        if len(self.problem.style.numbers) == 2 and isinstance(slip.answer, Expr):
            return replace(slip, answer=self.problem.style.fill(self.given.expr, slip.answer))
        return slip


class Equivalent(Rewriting):
    """Both parts are multiplied, or divided, by one number."""


class Simplify(Equivalent):
    pass


class ToImproper(Rewriting):
    pass


class ToMixed(Rewriting):
    pass


class NotEquivalent(Rewriting):
    """The key is the odd one out, so the distractors are equivalent fractions."""


@reader
def rewriting(problem: Problem) -> Iterator[Rewriting]:
    key, numbers = problem.expr, [number.expr for number in problem.numbers[:8]]
    match problem.answer:
        case Relation((first, key), ("=",)) | Several((Quantity(first), Quantity(key))):
            numbers = [first] if problem.says("equivalent|complete|equal") else []
    wanted = parts_of(key) if key else None
    if not wanted or wanted.bottom == 1 or wanted.top <= 0:
        return
    is_asked = len(numbers) < 4 or problem.says("equivalent|simpl")
    for given in dict.fromkeys(map(parts_of, numbers)) if is_asked else ():
        if not given or given == wanted or given.top <= 0:
            continue
        if exact(given.expr) != exact(wanted.expr):
            if given.bottom > 1 and problem.says(_UNEQUAL):
                yield NotEquivalent(problem, given, wanted)
        elif bool(given.whole) != bool(wanted.whole):
            yield (ToImproper if given.whole else ToMixed)(problem, given, wanted)
        else:
            is_simplest = gcd(wanted.top, wanted.bottom) == 1 and problem.says(_SIMPLEST)
            yield (Simplify if is_simplest else Equivalent)(problem, given, wanted)


@reader
def already_simplest(problem: Problem) -> Iterator[Simplify]:
    is_denied = re.search(r"(?i)can ?not|can't|already|not poss", problem.key)
    if is_denied and problem.says(_SIMPLEST) and len(problem.maths) == len(problem.numbers) == 1:
        given = parts_of(problem.numbers[0].expr)
        if given and given.top > 1 == gcd(given.top, given.bottom) < given.bottom:
            yield Simplify(problem, given, given)


def _factors(common: int) -> list[int]:
    """Those of a common factor that cancel only part of it, the smallest first."""
    return [factor for factor in range(2, min(common, 30)) if common % factor == 0]


@mistake(
    "Stops simplifying too soon",
    "The numerator and denominator still have a common factor, so the fraction can be simplified.",
    prior=0.65,
    variants={"not": 0.55},
    example=("Simplify 24/36 fully.", "2/3", "12/18"),
)
def partly_simplified(task: Simplify) -> Iterator[Slip]:
    top, bottom, whole = task.given.top, task.given.bottom, task.given.whole
    for factor in _factors(gcd(top, bottom))[:4]:
        answer = Parts(top // factor, bottom // factor, whole).expr
        yield Slip(answer, note=f"Divides {top} and {bottom} by {factor} and stops")
    if task.given != task.wanted:
        yield Slip(task.given.expr, None, f"Finds no factor of both {top} and {bottom}", "not")


@mistake(
    "Leaves an answer that is not in the form asked for",
    "The value is right. Now write it in the form that the question asks for.",
    prior=0.6,
    example=("Work out 1/8 + 3/8 in its simplest form.", "1/2", "4/8"),
)
def unfinished_form(task: Calculation) -> Iterator[Slip]:
    problem, value = task.problem, exact(task.expr)
    if value is None or not isinstance(task.expr, Op):
        return
    if problem.says("mixed") and abs(value) > 1:
        yield Slip(lowest_terms(value), task.expr, variant="improper")
    a, b = (parts_of(arg) for arg in (task.expr.args[0], task.expr.args[-1]))
    if a and b and problem.says(r"simplest|lowest|simplify (?:your|fully)|fully simpl|simply"):
        bottom = a.bottom * (b.improper.top if task.expr.op == "÷" else b.bottom)
        bottom //= gcd(a.bottom, b.bottom) if task.expr.op in ("+", "-") else 1
        if bottom > value.denominator and task.expr.op in ("+", "-", "*", "÷"):
            whole = int(value) if a.whole or b.whole else 0
            answer = Parts(int((value - whole) * bottom), bottom, whole).expr
            yield Slip(answer, task.expr, variant="unsimplified")


@mistake(
    "Changes only the numerator or only the denominator",
    "To keep a fraction's value, multiply or divide the top and the bottom by the same number.",
    prior=0.3,
    example=("Which fraction is equivalent to 2/5?", "6/15", "2/15"),
)
def scales_one_part(task: Equivalent) -> Iterator[Slip]:
    old, new = task.given, task.wanted
    yield from task.gives(replace(new, top=old.top).expr, "changing only the bottom", "bottom")
    yield from task.gives(replace(old, top=new.top).expr, "changing only the top", "top")


@mistake(
    "Adds or subtracts the same number on the top and the bottom",
    "Equivalent fractions come from multiplying or dividing both parts, not adding or subtracting.",
    prior=0.3,
    variants={"boxed": 2.2, "bottom": 0.7, "top": 0.7},
    example=("Which fraction is equivalent to 2/5?", "6/15", "12/15"),
)
def adds_to_both(task: Equivalent) -> Iterator[Slip]:
    old, new = task.given, task.wanted
    changes = {new.bottom - old.bottom: "bottom", new.top - old.top: "top"}
    small = (1, 2) if new.top > old.top else (-2, -1, 2)
    for change in (1 - old.top,) if isinstance(task, Simplify) else small:
        changes.setdefault(change, "other")
    for change, variant in changes.items():
        if min(old.top, old.bottom) + change > 0 and not (task.boxed and variant == "other"):
            wrong = Parts(old.top + change, old.bottom + change, old.whole).expr
            how = f"{'adding' if change > 0 else 'subtracting'} {abs(change)} top and bottom"
            yield from task.gives(wrong, how, "boxed" if task.boxed else variant)


@mistake(
    "Scales the numerator and the denominator by different numbers",
    "The top and the bottom must be multiplied or divided by exactly the same number.",
    prior=0.2,
    example=("Simplify 12/18 fully.", "2/3", "2/9"),
)
def scales_unequally(task: Equivalent) -> Iterator[Slip]:
    old, new = task.given, task.wanted
    if new.top > old.top:
        pairs = [
            (old.top, 2 * old.bottom),
            (old.top**2, old.bottom**2),
            (2 * old.top, 3 * old.bottom),
        ]
    else:
        tops, bottoms = ([n // f for f in (2, 3) if n % f == 0] for n in (old.top, old.bottom))
        pairs = [(new.top, b) for b in bottoms] + [(t, new.bottom) for t in tops if t < new.bottom]
    for top, bottom in pairs:
        if bottom > 1:
            yield from task.gives(Parts(top, bottom, old.whole).expr, "scaling the parts unequally")


@mistake(
    "Turns a fraction upside down when rewriting it",
    "The numerator stays on the top and the denominator on the bottom.",
    prior=0.2,
    example=("Simplify 12/18 fully.", "2/3", "3/2"),
)
def upside_down(task: Rewriting) -> Iterator[Slip]:
    if not isinstance(task, NotEquivalent):
        old = task.given if type(task) is Equivalent else task.wanted
        turned = Parts(old.bottom, old.top, old.whole).expr
        yield from task.gives(turned, "swapping top and bottom")


@mistake(
    "Cancels a digit that appears on the top and the bottom",
    "Only common factors cancel. A shared digit is not a factor.",
    prior=0.35,
    example=("Simplify 14/18 fully.", "7/9", "4/8"),
)
def cancels_digits(task: Simplify) -> Iterator[Slip]:
    top, bottom = str(task.given.top), str(task.given.bottom)
    for digit in sorted(set(top) & set(bottom)) if min(len(top), len(bottom)) > 1 else ():
        a, b = (int(part.replace(digit, "", 1)) for part in (top, bottom))
        yield from task.gives(fraction(a, b), f"crossing out each {digit}")


@mistake(
    "Does not recognise an equivalent fraction",
    "This one is equivalent: its top and bottom have been scaled by the same number.",
    prior=0.4,
    example=("Which fraction is not equivalent to 2/5?", "4/7", "4/10"),
)
def is_equivalent(task: NotEquivalent) -> Iterator[Slip]:
    value = Fraction(task.given.improper.top, task.given.bottom)
    for scale in (2, 3, 10, 1, 4, 5):
        answer = fraction(value.numerator * scale, value.denominator * scale)
        if answer != task.given.expr:
            yield Slip(answer, task.given.expr)


@mistake(
    "Gives the scale factor between two fractions, or applies it the wrong way",
    "Find what one part has been multiplied or divided by, then do the same to the other part.",
    prior=0.3,
    variants={"inverse": 0.6, "unfitted": 0.1},
    example=("What goes in the box? 2/7 = □/35", "10", "5"),
)
def misuses_scale_factor(task: Equivalent) -> Iterator[Slip]:
    old, new = task.given, task.wanted
    scale = Fraction(max(old.top, new.top), min(old.top, new.top))
    if scale.denominator == 1 and not old.whole and task.boxed:
        for wrong in (fraction(scale, new.bottom), fraction(new.top, scale)):
            yield from task.gives(wrong, f"writing in the scale factor {scale}")
        if new.top < old.top:
            for wrong in (
                fraction(old.top * scale, new.bottom),
                fraction(new.top, old.bottom * scale),
            ):
                yield from task.gives(wrong, f"multiplying by {scale}", "inverse")


@mistake(
    "Overlooks a common factor when judging whether a fraction is in its simplest form",
    "The top and the bottom of this fraction share a factor, so it can be simplified.",
    prior=0.25,
    example=("Which of these fractions is in its simplest form?", "7/9", "6/9"),
)
def overlooks_factor(problem: Problem) -> Iterator[Slip]:
    key = parts_of(problem.expr) if problem.expr and not problem.numbers else None
    if key and problem.says(r"which.*(?:simplest|lowest terms)") and not problem.says(NEGATED):
        near = product(
            range(max(key.top - 2, 2), key.top + 3), range(key.bottom - 1, key.bottom + 4)
        )
        for top, bottom in near:
            if top < bottom and gcd(top, bottom) > 1:
                yield Slip(
                    fraction(top, bottom), note=f"{gcd(top, bottom)} divides {top} and {bottom}"
                )


@dataclass(frozen=True)
class CommonDenominator(Task):
    a: int
    b: int

    def solve(self) -> int:
        return lcm(self.a, self.b)


@reader
def common_denominator(problem: Problem) -> Iterator[CommonDenominator]:
    if problem.says(r"(?:lowest|least|smallest|best) (?:common |possible )?denominator|\blcd\b"):
        bottoms = [p.bottom for n in problem.numbers if (p := parts_of(n.expr)) and p.bottom > 1]
        if len(bottoms) == 2:
            yield CommonDenominator(problem, *bottoms)


@mistake(
    "Does not find the lowest common multiple of the denominators",
    "List the multiples of each denominator, and take the first number that is in both lists.",
    prior=0.5,
    example=("What is the lowest common denominator of 1/4 and 5/6?", "12", "24"),
)
def not_lowest_multiple(task: CommonDenominator) -> Iterator[Slip]:
    a, b = task.a, task.b
    if gcd(a, b) > 1:
        yield Slip(calculation=num(a) * b)
        yield Slip(gcd(a, b), note=f"A factor of {a} and {b}", variant="factor")
    yield Slip(calculation=num(a) + b, variant="sum")
    if max(a, b) != task.solve():
        yield Slip(max(a, b), note=f"The larger of {a} and {b}", variant="larger")


@mistake(
    "Halves an odd numerator or denominator",
    "Only a whole-number factor of both the top and the bottom can be cancelled.",
    prior=0.2,
    example=("Simplify 9/15 fully.", "3/5", "4/7"),
)
def halves_odd_parts(task: Simplify) -> Iterator[Slip]:
    top, bottom = task.given.top, task.given.bottom
    while top % 2 == bottom % 2 == 0:
        top, bottom = top // 2, bottom // 2
    if not task.given.whole and not task.boxed and min(top, bottom) > 3:
        yield from task.gives(fraction(top // 2, bottom // 2), "halving roughly")
        if task.problem.says("if possible") and top != task.wanted.top:
            halves = fraction(Fraction(top, 2), Fraction(bottom, 2))
            yield Slip(halves, task.given.expr, variant="decimals")
