"""Mistakes with function notation, composite functions and inverses."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Op, Relation, call, fraction, is_literal, num, show, variables
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip
from misstep.tasks.curve import Curve
from misstep.tasks.function import Function
from misstep.tasks.machine import steps_of
from misstep.tasks.plane import X, Y, pair, rule_with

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
    "Applies only one function of a composite",
    "Work out the inner function, and then put that result into the outer one.",
    id="functions.one_function",
    prior=0.35,
    variants={"outer": 0.8, "letters": 0.4},
    example=(_COMPOSITE, "4"),
)
def one_function(task: Function) -> Iterator[Outcome]:
    if task.composed:
        f, g, argument = task.composed
        yield task.as_if(call(g, argument), variant="letters" * bool(variables(argument)))
        if not variables(argument):
            yield task.as_if(call(f, argument), variant="outer")


@mistake(
    "Confuses a function's input with its output",
    "The number in the brackets is the input, x. Put it into the rule.",
    id="functions.solves_for_input",
    prior=0.3,
    example=("f(x) = 3x + 1. Find f(7).", "2"),
)
def solves_for_input(task: Function) -> Iterator[Outcome]:
    if task.outer and task.outer[0] in task.rules and is_literal(at := task.outer[1]):
        rule = task.rules[task.outer[0]]
        other = Curve(Relation((Y, rule)), "x", at)
        if other.solution and other.one_answer:
            yield Slip(
                other.solution.answer,
                other.solution.calculation,
                f"Solves {show(rule)} = {show(at)}",
            )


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
    "Combines two functions with the wrong operation, or in the wrong order",
    "Work out each function, and then combine them just as the sign between them says.",
    id="functions.wrong_combination",
    prior=0.4,
    example=("f(x) = 3x + 1 and g(x) = x^2. Find (f - g)(2).", "-3"),
)
def wrong_combination(task: Function) -> Iterator[Outcome]:
    match task.expr:
        case Op(op, (Op("call") as f, Op("call") as g)):
            others = {
                "+": [f - g, f * g],
                "-": [g - f, f + g],
                "/": [g / f, f - g],
                "÷": [g / f, f - g],
            }
            for wrong in others.get(op, [f + g, Op("call", (f.args[0], g))]):
                yield task.as_if(wrong, variant=getattr(wrong, "op", ""))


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


@mistake(
    "Averages a function's values to find its average rate of change",
    "The average rate is the change in the function's value divided by the change in x.",
    id="functions.averages_values",
    prior=0.4,
    example=("Find the average rate of change of f(x) = x^2 on [1, 5].", "13"),
)
def averages_values(task: Function) -> Iterator[Outcome]:
    if task.over:
        first, second = (pair(end)[1] for end in task.chord.points)
        yield (num(first) + second) / 2
