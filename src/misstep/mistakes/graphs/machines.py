"""Mistakes with function machines, and with anything else that is undone step by step."""

from collections.abc import Iterator

from misstep.maths import Expr, Num, Op, num, replace, root, show, variables, walk
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks.machine import Assemble, Machine, inverse
from misstep.tasks.plane import X

_BACK = "The output of the function machine ? → × 4 → + 6 → 30 is shown. What is the input?"
_FORTH = "Work out the output of the machine 7 → + 3 → × 5 → ?"


def _with(route: tuple[Expr, ...], at: int, step: Expr) -> tuple[Expr, ...]:
    return (*route[:at], step, *route[at + 1 :])


@mistake(
    "Does the operations themselves when their inverses are needed",
    "You are going from the output back to the input, so use the opposite of each operation.",
    id="machines.does_not_invert",
    prior=0.6,
    variants={"reversed": 0.8},
    example=(_BACK, "126"),
)
def does_not_invert(task: Machine) -> Iterator[Outcome]:
    if task.backwards:
        if not any(map(variables, task.given)) or task.given != (X,):
            yield task.by(task.steps, "Goes forwards from the output")
        if len(task.steps) > 1:
            yield task.by(task.steps[::-1], "Goes backwards with the same operations", "reversed")


@mistake(
    "Undoes the operations in their original order",
    "The last thing that was done has to be undone first.",
    id="machines.undoes_in_order",
    prior=0.6,
    example=(_BACK, "1.5"),
)
def undoes_in_order(task: Machine) -> Iterator[Outcome]:
    if task.backwards and len(task.steps) > 1:
        yield task.by(task.route[::-1], "Undoes the first step first")


@mistake(
    "Inverts only some of the operations when working backwards",
    "Every operation has to be replaced by its opposite on the way back.",
    id="machines.inverts_some",
    prior=0.36,
    variants={"scaling": 0.6},
    example=(_BACK, "9"),
)
def inverts_some(task: Machine) -> Iterator[Outcome]:
    for at, step in enumerate(task.steps[::-1] if task.backwards and len(task.steps) > 1 else ()):
        variant = "" if isinstance(step, Op) and step.op in ("+", "-") else "scaling"
        yield task.by(_with(task.route, at, step), f"Does not invert {show(step)}", variant)


@mistake(
    "Works backwards through a machine when its output is wanted",
    "You are given the input, so do each operation just as it is written.",
    id="machines.goes_backwards",
    prior=0.42,
    example=("Work out the output of the machine 35 → + 3 → × 5 → ?", "4"),
)
def goes_backwards(task: Machine) -> Iterator[Outcome]:
    if not task.backwards:
        yield task.by(map(inverse, task.steps[::-1]), "Undoes each step")


@mistake(
    "Does a machine's operations in the wrong order",
    "Follow the arrows. Each operation acts on the whole result of the one before it.",
    id="machines.wrong_order",
    prior=0.55,
    example=(_FORTH, "38"),
)
def wrong_order(task: Machine) -> Iterator[Outcome]:
    if not task.backwards and len(task.steps) > 1:
        yield task.by(task.steps[::-1], "Starts with the last step")


@mistake(
    "Leaves out one of the operations",
    "There is more than one step here. Check that you have dealt with each of them.",
    id="machines.misses_a_step",
    prior=0.35,
    example=(_FORTH, "10"),
)
def misses_a_step(task: Machine) -> Iterator[Outcome]:
    if len(task.route) > 1:
        yield task.by(task.route[:-1], "Stops one step early")

    if len(task.route) > 3 and task.route[: len(task.route) // 2] * 2 == task.route:
        yield task.by(task.route[: len(task.route) // 2], "Uses the rule only once", "once")


@mistake(
    "Confuses powers and roots with multiplying and dividing",
    "Squaring multiplies a number by itself, and a square root undoes that. Neither uses a 2.",
    id="machines.power_as_multiple",
    prior=0.62,
    variants={"opposite": 0.8, "adds": 0.55},
    example=("A function machine squares the input. The input is 14. What is the output?", "28"),
)
def power_as_multiple(task: Machine) -> Iterator[Outcome]:
    for at, step in enumerate(task.route):
        if isinstance(step, Op) and step.op in ("^", "root") and step.args[1] == num(2):
            double, half = X * 2, Op("÷", (X, num(2)))
            like, unlike = (double, half) if step.op == "^" else (half, double)
            others = {"": like, "opposite": unlike, "adds": X + 2 if step.op == "^" else X - 2}
            for variant, wrong in others.items():
                note = f"Uses {show(wrong)} for {show(step if step.op == '^' else root(X))}"
                yield task.by(_with(task.route, at, wrong), note, variant)


@mistake(
    "Undoes an operation with one that is not its inverse",
    "Adding and subtracting undo each other, and so do multiplying and dividing.",
    id="machines.wrong_inverse",
    prior=0.42,
    example=("The function machine ? → - 6 → 12 has the output shown. What is the input?", "72"),
)
def wrong_inverse(task: Machine) -> Iterator[Outcome]:
    match task.route:
        case (Op(op, (first, size)),) if task.backwards and first == X:
            others = {
                "+": [X * size],
                "-": [X * size, Op("÷", (X, size))],
                "*": [X + size],
                "/": [X - size],
            }
            for wrong in others.get(op, ()):
                yield task.by([wrong], f"Undoes {show(task.steps[0])} with {show(wrong)}")


@mistake(
    "Builds a machine with the wrong operations, or with them in the wrong order",
    "Start at the letter and ask what happens to it first. Try a number to check your machine.",
    id="machines.boxes_swapped",
    prior=0.8,
    variants={"numbers": 0.5, "inverse": 0.65, "opposite": 0.4},
    example=("Which function machine gives 5(w + 2)?", "w → + 2 → × 5", "w → × 5 → + 2"),
)
def boxes_swapped(task: Assemble) -> Iterator[Outcome]:
    yield task.by(task.steps[::-1], "Starts with the last operation")
    sizes = [(at, n) for step in task.steps for at, n in walk(step) if isinstance(n, Num)]
    if len(sizes) == len(task.steps) == 2:
        (here, a), (there, b) = sizes
        swapped = replace(task.steps[0], here, b), replace(task.steps[1], there, a)
        yield task.by(swapped, f"Swaps the {show(a)} and the {show(b)}", "numbers")
    yield task.by([*map(inverse, task.steps[::-1])], "Undoes each operation", "inverse")
    yield task.by([*map(inverse, task.steps)], "Uses the opposite operations", "opposite")
