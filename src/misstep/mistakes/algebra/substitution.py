"""Putting values in place of letters."""

from collections.abc import Callable, Iterator

from misstep.maths import Expr, Num, Op, Var, beside, num, replace, show, unbracketed, variables
from misstep.mistakes import Slip, mistake
from misstep.tasks import exact
from misstep.tasks.substitute import Substitute, filled_in
from misstep.tasks.terms import addends, is_negated, is_sum, negated, total


def _read_as(task: Substitute, wrong: Expr, variant: str = "") -> Slip:
    rest = Substitute(wrong, task.values)
    return Slip(rest=rest, note=f"{show(task.expr)} is taken as {show(wrong)}", variant=variant)


def _everywhere(expr: Expr, change: Callable[[Op], Expr | None]) -> Expr:
    """A habit shows in every place where it can."""
    if not isinstance(expr, Op):
        return expr
    return change(expr) or Op(expr.op, tuple(_everywhere(arg, change) for arg in expr.args))


def _habit(
    task: Substitute, change: Callable[[Op], Expr | None], variant: str = ""
) -> Iterator[Slip]:
    if (wrong := _everywhere(task.expr, change)) != task.expr:
        yield _read_as(task, wrong, variant)


def _over(part: Expr, bottom: Expr) -> Expr:
    return -(negated(part) / bottom) if is_negated(part) else part / bottom


@mistake(
    "Writes a value beside its coefficient instead of multiplying",
    "A number or letter next to a letter multiplies it. Put a times sign in when you substitute.",
    id="substitution.digits_side_by_side",
    prior=0.45,
    variants={"negative": 0.7},
    example=("Find the value of 4p + 1 when p = 3", "44"),
)
def digits_side_by_side(task: Substitute) -> Iterator[Slip]:
    def joined(node: Op) -> Expr | None:
        match node:
            case Op("·", (front, Op("^", (letter, index)))):
                return (base := joined(Op("·", (front, letter)))) and base**index
        if node.op != "·" or not isinstance(node.args[1], Var):
            return None
        match [filled_in(_everywhere(arg, joined), task.values) for arg in node.args]:
            case [Num(a, 0), Num(b, 0)] if b < 100:
                return num(f"{a}{b}")
            case [Num(a, 0), Op("neg", (Num(b, 0),))] if b < 100:
                return -num(f"{a}{b}")
        return None

    if (wrong := _everywhere(task.expr, joined)) != task.expr:
        is_negative = any(map(is_negated, task.values.values()))
        calculation = filled_in(wrong, task.values)
        note = "The digits are written side by side"
        yield Slip(None, calculation, note, "negative" * is_negative)


@mistake(
    "Adds a value to its coefficient instead of multiplying",
    "A number or letter next to a letter multiplies it.",
    id="substitution.adds_coefficient",
    prior=0.36,
    example=("Find the value of 4p + 1 when p = 3", "8"),
)
def adds_coefficient(task: Substitute) -> Iterator[Slip]:
    def added(node: Op) -> Expr | None:
        return _everywhere(node.args[0], added) + node.args[1] if node.op == "·" else None

    yield from _habit(task, added)


@mistake(
    "Multiplies by the coefficient before applying the power",
    "The power belongs to the letter alone. Work it out first, and then multiply.",
    id="substitution.power_of_coefficient",
    prior=0.7,
    example=("Find the value of 2p^2 when p = 5", "100"),
)
def power_of_coefficient(task: Substitute) -> Iterator[Slip]:
    def raised(node: Op) -> Expr | None:
        match node:
            case Op("·", (front, Op("^", (Var() as letter, index)))):
                return beside(front, letter) ** index
        return None

    yield from _habit(task, raised)


@mistake(
    "Multiplies a value by its index",
    "An index says how many times the value is multiplied by itself.",
    id="substitution.index_as_multiplier",
    prior=0.58,
    example=("Find the value of p^2 + 1 when p = 5", "11"),
)
def index_as_multiplier(task: Substitute) -> Iterator[Slip]:
    yield from _habit(task, lambda n: Op("*", n.args) if n.op == "^" and variables(n) else None)


@mistake(
    "Raises a negative value to a power without brackets",
    "Put a negative value in brackets. An even power of it is positive.",
    id="substitution.negative_squared",
    prior=0.75,
    example=("Find the value of p^2 + 3 when p = -4", "-13"),
)
def negative_squared(task: Substitute) -> Iterator[Slip]:
    def unbracketed_power(node: Op) -> Expr | None:
        match node:
            case Op("^", (Var(name), index)) if is_negated(value := task.values.get(name, index)):
                return -(negated(value) ** index)
        return None

    if (wrong := _everywhere(task.expr, unbracketed_power)) != task.expr:
        yield Slip(None, filled_in(wrong, task.values), "The power is applied before the sign")


@mistake(
    "Leaves off the minus sign of a value when substituting",
    "Substitute the value with its sign, in brackets. Subtracting a negative number adds.",
    id="substitution.drops_the_minus",
    prior=0.6,
    example=("Find the value of 20 - 3p when p = -4", "8"),
)
def drops_the_minus(task: Substitute) -> Iterator[Slip]:
    for name, value in task.values.items():
        if is_negated(value):
            rest = Substitute(task.expr, task.values | {name: negated(value)})
            yield Slip(rest=rest, note=f"{name} is taken as {show(negated(value))}")


@mistake(
    "Swaps the values of two letters",
    "Check which value belongs to which letter before you substitute.",
    id="substitution.swaps_values",
    prior=0.27,
    example=("Find the value of 5p - q when p = 3 and q = 2", "7"),
)
def swaps_values(task: Substitute) -> Iterator[Slip]:
    if len(used := sorted(task.values.keys() & variables(task.expr))) == 2:
        swapped = dict(zip(used, (task.values[name] for name in used[::-1]), strict=True))
        yield Slip(rest=Substitute(task.expr, swapped), note=f"{used[0]} and {used[1]} are swapped")


@mistake(
    "Multiplies only the first term in a bracket when substituting",
    "Work out the bracket first, and then multiply all of it.",
    id="substitution.ignores_bracket",
    prior=0.42,
    example=("Find the value of 4(p + 2) when p = 3", "14"),
)
def ignores_bracket(task: Substitute) -> Iterator[Slip]:
    for place, node in task.sites.get("·", ()):
        if is_sum(node.args[1]):
            first, *rest = addends(unbracketed(node.args[1]))
            wrong = total([node.args[0] * first, *rest])
            yield _read_as(task, replace(task.expr, place, wrong))


@mistake(
    "Misreads what a fraction bar does",
    "A fraction bar means that the whole top is divided by the bottom.",
    id="substitution.misreads_bar",
    prior=0.35,
    variants={"times": 0.9, "minus": 0.8, "last": 1.7, "first": 1.3},
    example=("Find the value of p/4 when p = 20", "0.2"),
)
def misreads_bar(task: Substitute) -> Iterator[Slip]:
    match unbracketed(task.expr):
        case Op("/", (top, bottom)) if is_sum(top):
            *first, last = addends(unbracketed(top))
            yield _read_as(task, total([*first, _over(last, bottom)]), "last")
            yield _read_as(task, total([_over(total(first), bottom), last]), "first")
        case Op("/", (top, bottom)) if exact(task.filled):
            yield _read_as(task, bottom / top)
            yield _read_as(task, top * bottom, "times")
            yield _read_as(task, top - bottom, "minus")
