"""Mistakes with function notation, composite functions and inverses."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Op, call, fraction, show, variables
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip
from misstep.tasks.function import Function
from misstep.tasks.machine import steps_of
from misstep.tasks.plane import X, rule_with

_COMPOSITE = "f(x) = 3x + 1 and g(x) = x^2. Find f(g(2))."
_INVERSE = "Find the inverse of f(x) = 4x - 3."


@mistake(
    "Composes functions in the wrong order",
    "In f(g(x)) the inner function, g, acts first, and f acts on its result.",
    id="functions.wrong_order",
    prior=0.7,
    example=(_COMPOSITE, "49"),
)
def wrong_order(task: Function) -> Iterator[Outcome]:
    if task.composed:
        f, g, argument = task.composed
        yield task.as_if(call(g, call(f, argument)))


@mistake(
    "Multiplies or adds functions instead of composing them",
    "Composing puts the output of one function into the other.",
    id="functions.combines_for_composite",
    prior=0.55,
    variants={"sum": 0.55},
    example=(_COMPOSITE, "28"),
)
def combines_for_composite(task: Function) -> Iterator[Outcome]:
    if task.composed:
        f, g, argument = task.composed
        yield task.as_if(call(f, argument) * call(g, argument))
        yield task.as_if(call(f, argument) + call(g, argument), variant="sum")


@mistake(
    "Applies a change to the output of a function instead of its input",
    "Replace every x in the rule with the whole of what is in the brackets.",
    id="functions.changes_output",
    prior=0.55,
    variants={"split": 0.7},
    example=("f(x) = x^2 + 3. Find f(x + 2).", "x^2 + 5"),
)
def changes_output(task: Function) -> Iterator[Outcome]:
    match task.outer:
        case (f, Op("+" | "-" as sign, (left, right))) if variables(left):
            yield task.as_if(Op(sign, (call(f, left), right)))
            yield task.as_if(Op(sign, (call(f, left), call(f, right))), variant="split")
        case (f, Op("·", (size, letter))):
            yield task.as_if(size * call(f, letter))
        case (f, Op("neg", (letter,))) if variables(letter):
            yield task.as_if(-call(f, letter))


@mistake(
    "Takes an inverse function to be the reciprocal or the negative",
    "The inverse undoes the function. Write y = f(x), and rearrange to make x the subject.",
    id="functions.inverse_as_reciprocal",
    prior=0.5,
    variants={"negative": 0.5},
    example=(_INVERSE, "1/(4x - 3)"),
)
def inverse_as_reciprocal(task: Function) -> Iterator[Outcome]:
    if task.inverted:
        f, argument = task.inverted
        match task.rules[f]:
            case Op("/", (top, bottom)):
                yield replace(task, rules={f: fraction(bottom, top)}).as_if(
                    call(f, argument), "Turns it upside down"
                )
            case _:
                yield task.as_if(fraction(1, call(f, argument)))
        yield task.as_if(-call(f, argument), variant="negative")


@mistake(
    "Loses a sign when rearranging to find an inverse",
    "Multiply out, and change the sign of each term that crosses over as you collect the x terms.",
    id="functions.inverse_signs",
    prior=0.5,
    example=("Find the inverse of f(x) = (2x + 1)/(x - 3).", "(3x + 1)/(x + 2)"),
)
def inverse_signs(task: Function) -> Iterator[Outcome]:
    if (
        task.inverted
        and task.inverted[1] == X
        and not steps_of(rule := task.rules[task.inverted[0]])
    ):
        a, b, c, d = task.as_fraction(rule)
        for top, bottom, variant in ((-d, a, ""), (d, -a, "top"), (d, a, "both")):
            wrong = fraction(rule_with("x", top, b), rule_with("x", c, bottom))
            yield Slip(
                wrong,
                note=f"Moves a term across unchanged, to reach {show(wrong)}",
                variant=variant,
            )
