"""Adding and subtracting when fractions, decimals and percentages are mixed."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, Num, Op, evaluate, num, show, walk
from misstep.mistakes import Slip, Step, mistake
from misstep.mistakes.givens import is_percent, said, top_and_bottom
from misstep.mistakes.topics.number.forms import form_of


def _misreadings(number: Expr, other: Expr) -> dict[str, Fraction]:
    """What a number might be taken for when it is changed to the form of the other."""
    value = evaluate(number)
    if written := top_and_bottom(number):
        top, bottom = written
        digits = {"joined": f"0.{top}{bottom}", "denominator": f"0.{bottom}"}
        return {name: Fraction(text) for name, text in digits.items()}
    if is_percent(number):
        return {"unmoved": value * 100} if isinstance(other, Num) and other.places else {}
    if not isinstance(number, Num):
        return {}
    if number.places == 1:
        return {"tenths": value / 10} | ({"unmoved": value / 100} if is_percent(other) else {})
    return {"tenths": value / 10, "hundredths": value * 10} if number.places else {}


@mistake(
    "Converts a number wrongly before adding or subtracting",
    "First write both numbers in the same form: 1/4, 0.25 and 25% are all the same amount.",
    prior=0.6,
    variants={"unmoved": 0.6, "denominator": 0.7},
    example=("0.4 + 13% =", "53%", "17%"),
)
def misconverts_first(step: Step) -> Iterator[Slip]:
    left, right = step.left, step.right
    is_written = {left, right} <= {node for _, node in walk(step.whole.expr)}
    if (
        step.op not in ("+", "-")
        or not step.drilled
        or form_of(left) == form_of(right)
        or not is_written
    ):
        return
    if not any(is_percent(n) or (isinstance(n, Num) and n.places) for n in (left, right)):
        return
    for number, other in (left, right), (right, left):
        for variant, value in _misreadings(number, other).items():
            pair = (num(value), other) if number is left else (other, num(value))
            note = f"Takes {show(number)} to be {said(value)}"
            if evaluate(wrong := Op(step.op, pair)) < 10 or not is_percent(step.problem.expr):
                yield Slip(None, wrong, note, variant)
