"""Derivatives, integrals and limits."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import (
    EULER,
    INFINITY,
    Expr,
    Op,
    num,
    show,
    unbracketed,
    variables,
)
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.calculus import Derivative, Integral, Limit
from misstep.tasks.derivatives import Differentiate, Piece, derivative, outer_slope
from misstep.tasks.existence import MISSING
from misstep.tasks.terms import addends, total
from misstep.tasks.tidying import closed, tidy, using


def _with(
    task: Derivative, rule: Callable[[Op, Differentiate], Expr | None], how: str, variant: str = ""
) -> Slip:
    return task.giving(task.by(rule), how, variant)


def _index(node: Op) -> Expr | None:
    """The n of u^n, where it is a number."""
    if node.op in ("^", "root") and not variables(node.args[1]):
        return node.args[1] if node.op == "^" else 1 / node.args[1]
    return None


@mistake(
    "Leaves out the derivative of the inside in the chain rule",
    "Differentiate the outside, then multiply by the derivative of what is inside.",
    id="calculus.no_chain",
    prior=0.85,
    variants={"inside": 0.45},
    example=("Differentiate (3x + 1)^4", "4(3x + 1)^3"),
)
def no_chain(task: Derivative) -> Iterator[Slip]:
    def outside(node: Op, _: Differentiate) -> Expr | None:
        found = outer_slope(node, task.letter)
        return found[0] if found else None

    def inside(node: Op, of: Differentiate) -> Expr | None:
        found = outer_slope(node, task.letter)
        return node * of(found[1]) if found and isinstance(found[1], Op) else None

    yield _with(task, outside, "Differentiates the outside only")
    yield _with(task, inside, "Multiplies by the inner derivative but leaves the outside", "inside")


@mistake(
    "Does only half of the power rule",
    "Multiply by the old power, and then take one off the power.",
    id="calculus.power_rule",
    prior=0.65,
    variants={"unscaled": 0.9, "raised": 0.5},
    example=("Differentiate 5x^3", "15x^3"),
)
def power_rule(task: Derivative) -> Iterator[Slip]:
    ways: dict[str, tuple[str, Callable[[Expr, Expr], Expr]]] = {
        "": ("Keeps the power", lambda u, n: n * u**n),
        "unscaled": ("Does not multiply by the power", lambda u, n: u ** (n - 1)),
        "raised": ("Raises the power", lambda u, n: n * u ** (n + 1)),
    }
    for variant, (how, way) in ways.items():

        def rule(node: Op, of: Differentiate, way: Callable[..., Expr] = way) -> Expr | None:
            index = _index(node)
            return None if index is None else way(node.args[0], index) * of(node.args[0])

        yield _with(task, rule, how, variant)


@mistake(
    "Keeps a constant term when differentiating",
    "A constant does not change, so its derivative is 0.",
    id="calculus.keeps_constant",
    prior=0.55,
    example=("Differentiate x^2 + 7", "2x + 7"),
)
def keeps_constant(task: Derivative) -> Iterator[Slip]:
    kept = [part for part in addends(task.expr) if task.letter not in variables(part)]
    yield task.giving(tidy(total([task.by(None), *kept])), "Leaves the constant in")


@mistake(
    "Differentiates a product or quotient one factor at a time",
    "(uv)' is u'v + uv', and (u/v)' is (u'v - uv')/v².",
    id="calculus.product_rule",
    prior=0.8,
    variants={"sign": 0.85, "half": 0.55, "other": 0.5},
    example=("Differentiate x^2 sin(x)", "2x cos(x)"),
)
def product_rule(task: Derivative) -> Iterator[Slip]:
    def ways(u: Expr, v: Expr, du: Expr, dv: Expr, is_product: bool) -> dict[str, Expr]:
        if is_product:
            return {"": du * dv, "sign": du * v - u * dv, "half": du * v, "other": u * dv}
        turned, added = (u * dv - du * v) / v**2, (du * v + u * dv) / v**2
        return {"": du / dv, "sign": turned, "half": (du * v - u * dv) / v, "other": added}

    said = {"": "Differentiates each part alone", "sign": "Gets the subtraction wrong"}
    for variant in "", "sign", "half", "other":

        def rule(node: Op, of: Differentiate, variant: str = variant) -> Expr | None:
            if node.op in "*·/÷" and all(task.letter in variables(arg) for arg in node.args):
                u, v = node.args
                return ways(u, v, of(u), of(v), node.op in "*·")[variant]
            return None

        yield _with(task, rule, said.get(variant, "Uses part of the rule"), variant)


@mistake(
    "Misremembers the derivative of a standard function",
    "sin gives cos, cos gives -sin, ln x gives 1/x, e^x gives itself, and a^x gives a^x ln a.",
    id="calculus.standard_derivative",
    prior=0.7,
    variants={"second": 0.6},
    example=("Differentiate 4cos(x)", "4sin(x)"),
)
def standard_derivative(task: Derivative) -> Iterator[Slip]:
    def wrongs(node: Op) -> list[Expr]:
        found, (first, *_, last) = outer_slope(node, task.letter), node.args * 2
        if not found or _index(node) is not None:
            return []
        if node.op == "^":
            return [last * first ** (last - 1), node / last if first == EULER else node]
        if node.op in ("ln", "log"):
            return [1 / (first if node.op == "log" else node), node / first]
        return [-found[0], node]

    for at, variant in enumerate(("", "second")):

        def rule(node: Op, of: Differentiate, at: int = at) -> Expr | None:
            found = outer_slope(node, task.letter)
            return wrongs(node)[at] * of(found[1]) if found and wrongs(node) else None

        yield _with(task, rule, "Uses a wrong standard derivative", variant)


@mistake(
    "Differentiates the wrong number of times, or integrates",
    "Check how many times the question asks you to differentiate before putting any number in.",
    id="calculus.wrong_order",
    prior=0.6,
    variants={"extra": 0.5},
    example=("If f(x) = x^3 + x, find f'(2).", "10"),
)
def wrong_order(task: Derivative) -> Iterator[Slip]:
    if task.order > 1 or task.at is not None:
        fewer = replace(task, order=task.order - 1).by(None) if task.order > 1 else task.expr
        how = "Stops one derivative short" if task.order > 1 else "Does not differentiate"
        yield task.giving(fewer, how)
    yield task.giving(tidy(derivative(task.by(None), task.letter)), "Differentiates again", "extra")


def _termwise(task: Integral, wrong: Callable[[Piece], Expr], how: str, variant: str = "") -> Slip:
    return task.giving(total(map(wrong, task.pieces)), how, variant)


@mistake(
    "Does not divide by the new power or the inner derivative when integrating",
    "Differentiate your answer to check it. Any extra factor that appears must be divided out.",
    id="calculus.no_division",
    prior=0.8,
    variants={"multiplies": 0.7, "old": 0.7},
    example=("Integrate 6x^2", "6x^3 + C"),
)
def no_division(task: Integral) -> Iterator[Slip]:
    def by_old_power(piece: Piece) -> Expr:
        index = piece.powers[0][1] if len(piece.powers) == 1 else Fraction(1)
        return piece.scale * piece.core * ((index + 1) / index if index not in (-1, 1) else 1)

    yield _termwise(task, lambda p: p.size * p.core, "Integrates without dividing")
    yield _termwise(
        task,
        lambda p: p.size**2 / p.scale * p.core,
        "Multiplies in place of dividing",
        "multiplies",
    )
    yield _termwise(task, by_old_power, "Divides by the old power", "old")


@mistake(
    "Differentiates in place of integrating, or leaves a term as it is",
    "Integrating undoes differentiating: the power goes up by one, and a constant k becomes kx.",
    id="calculus.differentiates",
    prior=0.65,
    variants={"constant": 0.8, "unchanged": 0.6},
    example=("Integrate 6x^2", "12x + C"),
)
def differentiates(task: Integral) -> Iterator[Slip]:
    yield task.giving(derivative(task.expr, task.letter), "Differentiates")
    yield _termwise(
        task, lambda p: p.scale * p.core * bool(p.powers), "Drops the constant", "constant"
    )
    yield task.giving(task.expr, "Leaves the integrand as it is", "unchanged")


@mistake(
    "Gets the sign wrong in an integral",
    "sin integrates to -cos and cos to sin, and integration by parts subtracts. "
    "Differentiate to check.",
    id="calculus.integral_sign",
    prior=0.7,
    example=("Integrate 2sin(x)", "2cos(x) + C"),
)
def integral_sign(task: Integral) -> Iterator[Slip]:
    def flipped(piece: Piece) -> Expr:
        first, *rest = addends(unbracketed(piece.core))
        if rest and len(piece.powers) == 2:
            return piece.scale * total([first, *(-part for part in rest)])
        return piece.scale * piece.core * (-1 if using(piece.term, "sin", "cos") else 1)

    yield _termwise(task, flipped, "Takes the other sign")


@mistake(
    "Misuses the limits of a definite integral",
    "Take the value at the upper limit minus the value at the lower, and for an average "
    "divide by the width.",
    id="calculus.limits",
    prior=0.6,
    variants={"added": 0.7, "reversed": 0.6, "undivided": 1.3},
    example=("Evaluate ∫_1^3 2x dx", "9"),
)
def limits(task: Integral) -> Iterator[Slip]:
    if task.limits:
        low, high = task.ends(task.primitive)
        how = f"Integrates to get {show(task.primitive)}"
        yield task.valued(high, f"{how}, and uses the upper limit only")
        yield task.valued(high + low, f"{how}, and adds", "added")
        yield task.valued(low - high, f"{how}, and subtracts the other way", "reversed")
        if task.mean:
            yield replace(task, mean=False).valued(
                high - low, f"{how}, and does not divide", "undivided"
            )


@mistake(
    "Reads 0/0 or ∞/∞ as a value, or as having no limit",
    "That form settles nothing. Simplify, or compare the leading terms, and then take the limit.",
    id="calculus.indeterminate",
    prior=0.65,
    variants={"one": 0.75, "infinite": 0.7, "missing": 0.95},
    example=("Find lim_(x → 3) (x^2 - 9)/(x - 3)", "0"),
)
def indeterminate(task: Limit) -> Iterator[Slip]:
    if not task.is_direct:
        form = "∞/∞" if task.is_far else "the division by 0"
        yield Slip(num(0), note=f"Takes {form} to give 0")
        yield Slip(num(1), note=f"Takes {form} to give 1", variant="one")
        yield Slip(INFINITY, note=f"Takes {form} to give ∞", variant="infinite")
        yield Slip(MISSING, note=f"Takes {form} to mean that there is no limit", variant="missing")


@mistake(
    "Takes a limit from the wrong terms, or at the wrong number",
    "Near a number, put that number in after cancelling. Far out, only the highest powers matter.",
    id="calculus.wrong_terms",
    prior=0.55,
    variants={"inverted": 0.9, "point": 0.7, "negative": 0.6},
    example=("Find lim_(x → ∞) (6x + 1)/(2x + 5)", "1/5"),
)
def wrong_terms(task: Limit) -> Iterator[Slip]:
    yield Slip(rest=replace(task, to=num(0)), note="Uses the constant terms")
    if not task.is_far:
        yield Slip(task.to, note=f"Gives the number that {task.letter} tends to", variant="point")
        yield Slip(
            rest=replace(task, to=closed(-task.to)), note="Puts in the negative", variant="negative"
        )
    if isinstance(bar := unbracketed(task.expr), Op) and bar.op == "/":
        upturned = replace(task, expr=Op("/", bar.args[::-1]))
        yield Slip(rest=upturned, note="Divides upside down", variant="inverted")
