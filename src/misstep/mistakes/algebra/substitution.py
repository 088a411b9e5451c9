"""Putting values in place of letters."""

from collections.abc import Callable, Iterator

from misstep.maths import Expr, Num, Op, Var, num, show
from misstep.mistakes import Slip, mistake
from misstep.tasks.substitute import Substitute, filled_in
from misstep.tasks.terms import is_negated, negated


def _everywhere(expr: Expr, change: Callable[[Op], Expr | None]) -> Expr:
    """A habit shows in every place where it can."""
    if not isinstance(expr, Op):
        return expr
    return change(expr) or Op(expr.op, tuple(_everywhere(arg, change) for arg in expr.args))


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
