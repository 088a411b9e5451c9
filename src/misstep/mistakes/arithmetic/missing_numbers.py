"""Filling the box in a number sentence."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, Num, Op, fraction, is_literal, num, show, unbracketed
from misstep.maths.shapes import operator
from misstep.mistakes import mistake
from misstep.tasks import Slip, exact
from misstep.tasks.missing import BOX, Missing


def _one_step(task: Missing) -> tuple[Op, Expr] | None:
    """The operation that the box is in, and the other number of it."""
    match task.left, task.place:
        case Op("+" | "-" | "*" | "·" | "÷" | "of") as step, (at,) if not task.is_frame:
            return step, unbracketed(step.args[1 - at])
    return None


def _larger_first(a: Expr, b: Expr) -> tuple[Expr, Expr]:
    return (b, a) if 0 < (exact(a) or 0) < (exact(b) or 0) else (a, b)


@mistake(
    "Repeats the operation in the question instead of undoing it",
    "Put your answer in the box and check it. You need the inverse operation.",
    id="missing_numbers.same_operation",
    prior=0.75,
    variants={"reversed": 0.65},
    example=("What is the missing number? □ - 14 = 30", "16"),
)
def same_operation(task: Missing) -> Iterator[Slip]:
    if (found := _one_step(task)) and (task.place == (0,) or found[0].op not in "-÷"):
        step, other = found
        if operator(task.right) == step.op:
            return
        sign = "*" if step.op == "·" else step.op
        yield Slip(None, Op(sign, (other, task.right) if sign == "of" else (task.right, other)))
        if sign in "-÷":
            yield Slip(None, Op(sign, (other, task.right)), variant="reversed")


@mistake(
    "Undoes a subtraction or a division as if the box came first",
    "The box is what is taken away, or divided by. Put your answer in and check it.",
    id="missing_numbers.box_comes_second",
    prior=0.7,
    variants={"reversed": 0.9},
    example=("What is the missing number? 50 - □ = 18", "68"),
)
def box_comes_second(task: Missing) -> Iterator[Slip]:
    if (found := _one_step(task)) and task.place == (1,) and found[0].op in "-÷":
        step, other = found
        yield Slip(None, task.right + other if step.op == "-" else task.right * other)
        yield Slip(None, Op(step.op, (task.right, other)), variant="reversed")


@mistake(
    "Adds or subtracts to undo a multiplication or a division",
    "Multiplying and dividing undo each other. Put your answer in the box and check it.",
    id="missing_numbers.undoes_additively",
    prior=0.45,
    variants={"adds": 0.75},
    example=("What is the missing number? □ × 6 = 42", "36"),
)
def undoes_additively(task: Missing) -> Iterator[Slip]:
    if (found := _one_step(task)) and found[0].op in ("*", "·", "÷"):
        larger, smaller = _larger_first(task.right, found[1])
        yield Slip(None, larger - smaller)
        yield Slip(None, larger + smaller, variant="adds")


@mistake(
    "Reads the equals sign as 'write the answer next'",
    "The equals sign says that both sides have the same value. Work out each whole side.",
    id="missing_numbers.answer_comes_next",
    prior=0.7,
    example=("What is the missing number? 9 + 6 = □ + 4", "15"),
)
def answer_comes_next(task: Missing) -> Iterator[Expr]:
    if not is_literal(task.right) and not task.is_frame:
        yield task.right


@mistake(
    "Balances an equation by changing a number the wrong way",
    "See how the other number has changed, and ask what would keep the result the same.",
    id="missing_numbers.compensates_wrong_way",
    prior=0.75,
    variants={"adds": 0.7},
    example=("What is the missing number? 38 + 25 = 40 + □", "27"),
)
def compensates_wrong_way(task: Missing) -> Iterator[Slip]:
    match _one_step(task), task.right:
        case (Op(op), new), Op(same, args) if op == same:
            old, moved = args[1 - task.place[0]], args[task.place[0]]
            if op in "+-":
                yield Slip(None, moved + (new - old) if op == "+" else moved - (new - old))
            else:
                yield Slip(None, moved * (new / old) if op != "÷" else moved / (new / old))
                gap = new - old if op == "÷" else old - new
                yield Slip(None, moved + gap, variant="adds")


@mistake(
    "Makes up for a changed factor with the change alone",
    "The change is a number of groups. Multiply it by the size of one group.",
    id="missing_numbers.change_not_multiplied",
    prior=0.75,
    variants={"group": 0.7},
    example=("What is the missing number? 7 × 18 = 7 × 20 - □", "2"),
)
def change_not_multiplied(task: Missing) -> Iterator[Slip]:
    match task.left, task.right:
        case Op("+" | "-", (Op("*", new), box)), Op("*", old) if box == BOX:
            for at in (at for at in (0, 1) if new[at] == old[at]):
                larger, smaller = _larger_first(new[1 - at], old[1 - at])
                yield Slip(None, larger - smaller)
                yield Slip(new[at], note="Makes up just one group", variant="group")


@mistake(
    "Leaves the wholes in the fraction part of a mixed number",
    "The whole number is already written in front. The box holds only the parts left over.",
    id="missing_numbers.keeps_wholes_in_fraction",
    prior=0.6,
    variants={"all": 0.8},
    example=("2 1/2 + 3/4 = 3 □/4. What goes in the box?", "5"),
)
def keeps_wholes_in_fraction(task: Missing) -> Iterator[Slip]:
    match task.left, exact(task.undoing):
        case Op("mixed", (Num(whole), top, Num(bottom))), parts if top == BOX and parts is not None:
            if not is_literal(task.right):
                yield Slip(None, num(parts) + bottom, "Keeping one whole as parts")
                yield Slip(None, num(whole) * bottom + parts, "Counting every part", "all")


@mistake(
    "Has the sign of the missing number wrong, or has its fraction upside down",
    "Divide the result by the number that you know, in that order, and then settle the sign.",
    id="missing_numbers.misplaces_fraction",
    prior=0.75,
    example=("What goes in the box? (-10) × □ = 4", "-4/10", "10/4"),
)
def misplaces_fraction(task: Missing) -> Iterator[Slip]:
    match task.undoing:
        case Op("÷", (top, bottom)) if (a := exact(top)) and (b := exact(bottom)):
            if min(a, b) < 0 and a.denominator == b.denominator == 1 < (a / b).denominator:
                for x, y, sign in ((b, a, 1), (b, a, -1), (a, b, -1)):
                    wrong = fraction(abs(x) * sign * (1 if a * b > 0 else -1), abs(y))
                    yield Slip(wrong, note=f"{show(task.undoing)} taken as {show(wrong)}")


@mistake(
    "Confuses a power with a multiplication when working backwards",
    "An index counts repeated factors. Try your answer in the box, multiplying it out in full.",
    id="missing_numbers.undoes_power_wrongly",
    prior=0.8,
    variants={"same": 0.5},
    example=("What goes in the box? □^2 = 36", "18"),
)
def undoes_power_wrongly(task: Missing) -> Iterator[Slip]:
    match task.left:
        case Op("^" | "root" as op, parts) if len(task.place) == 1 and is_literal(task.right):
            other = parts[1 - task.place[0]]
            yield Slip(None, task.right / other if op == "^" else task.right * other)
            if task.place == (0,):
                yield Slip(None, Op(op, (task.right, other)), variant="same")


@mistake(
    "Miscounts how far the digits have moved, or which way",
    "Follow one digit from its first column to its last. Each place is a factor of ten.",
    id="missing_numbers.miscounts_places",
    prior=0.7,
    variants={"more": 0.8, "two": 0.6},
    example=("What is the missing number? 0.62 × □ = 620", "100"),
)
def miscounts_places(task: Missing) -> Iterator[Slip]:
    ways: dict[str, Fraction] = {}
    if right := task.power_of_ten:
        ten = Fraction(10) if right > 1 else Fraction(1, 10)
        ways = {"": right / ten, "more": right * ten, "two": right / ten**2, "back": 1 / right}
    elif "10^" in show(task.left) and task.solution and (right := exact(task.undoing)):
        ways = {"": right / 10, "more": right * 10}
        if "10^□" in show(task.left):
            ways = {"": right - 1, "more": right + 1, "back": -right}
    for variant, wrong in ways.items():
        note = f"Takes {show(task.filled(wrong))} to be {show(task.right)}"
        yield from [Slip(wrong, note=note, variant=variant)] * (wrong != 1)
