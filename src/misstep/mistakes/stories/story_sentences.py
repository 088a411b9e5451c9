"""Choosing the expression or the equation that a story calls for."""

from collections.abc import Iterator
from functools import reduce
from operator import add

from misstep.maths import (
    Expr,
    Num,
    Op,
    Operator,
    Place,
    Relation,
    Var,
    is_literal,
    replace,
    show,
    unbracketed,
    walk,
)
from misstep.mistakes import mistake
from misstep.tasks import Slip, exact
from misstep.tasks.number_sentence import NumberSentence

_INVERSE: dict[Operator, Operator] = {"+": "-", "-": "+", "*": "÷", "·": "÷", "÷": "*"}
_KIN: dict[Operator, Operator] = {"+": "*", "*": "+", "·": "+", "-": "÷", "÷": "-"}
"""Operations that both put together, or both take apart."""
_VERBS = {"+": "adds", "-": "subtracts", "*": "multiplies", "÷": "divides"}


def _using(task: NumberSentence, signs: dict[Place, Operator], variant: str) -> Slip:
    wrong = task.expr
    for place, sign in signs.items():
        if isinstance(node := dict(walk(wrong))[place], Op):
            a, b = node.args
            is_turned = len(task.steps) == 1 and sign in "-÷" and node.op in "+*"
            if is_turned and 0 < (exact(a) or 0) < (exact(b) or 0):
                a, b = b, a
            wrong = replace(wrong, place, Op(sign, (a, b)))
    verbs = " and ".join(dict.fromkeys(_VERBS[sign] for sign in signs.values()))
    return Slip(None, wrong, f"{verbs.capitalize()} instead", variant)


@mistake(
    "Picks the operation from a word in the story, not from what happens in it",
    "Picture the story. Are amounts joined, taken away, put in equal groups or shared out?",
    id="story_sentences.misreads_the_action",
    prior=0.8,
    variants={"remote": 0.65},
    example=("Ed has 6 nets of 9 balls. Which expression gives the total?", "6 × 9", "6 + 9"),
)
def misreads_the_action(task: NumberSentence) -> Iterator[Slip]:
    match task.steps:
        case [(place, Op(sign))]:
            yield _using(task, {place: _INVERSE[sign]}, "inverse")
            yield _using(task, {place: _KIN[sign]}, "kin")
            yield _using(task, {place: _KIN[_INVERSE[sign]]}, "remote")


@mistake(
    "Uses the wrong operation for one part of a story",
    "Take the story one part at a time, and match each part with a sign in the calculation.",
    id="story_sentences.misreads_one_action",
    prior=0.6,
    variants={"inner": 0.75, "kin": 0.5, "remote": 0.3, "both": 0.4, "added": 0.9},
    example=(
        "Ed has 6 nets of 9 balls and loses 4. Which expression gives how many are left?",
        "6 × 9 - 4",
        "6 + 9 - 4",
    ),
)
def misreads_one_action(task: NumberSentence) -> Iterator[Slip]:
    if len(task.steps) < 2:
        return
    (last, outer), *inner = task.steps
    yield _using(task, {last: _INVERSE[outer.op]}, "inverse")
    yield _using(task, {last: _KIN[outer.op]}, "kin")
    yield _using(task, {last: _KIN[_INVERSE[outer.op]]}, "remote")
    # A product is mistaken for a sum, but any other step for its inverse.
    usual = {at: _KIN[node.op] if node.op in "*·" else _INVERSE[node.op] for at, node in inner}
    yield _using(task, usual, "inner")
    yield _using(task, usual | {last: _INVERSE[outer.op]}, "both")
    if not any(node.op in "-÷" for _, node in task.steps):
        yield Slip(None, reduce(add, _numbers(task.expr)), "Adds every number", "added")


@mistake(
    "Does not use brackets to keep together what the story keeps together",
    "Which step of the story has to be done first? Check that the calculation does it first.",
    id="story_sentences.misplaces_brackets",
    prior=0.45,
    variants={"added": 0.6},
    example=(
        "Mo has 40 stamps. He gives 6 to Al and 9 to Di. Which expression gives how many are left?",
        "40 - (6 + 9)",
        "40 - 6 + 9",
    ),
)
def misplaces_brackets(task: NumberSentence) -> Iterator[Slip]:
    match task.expr:
        case Op("-" | "*" as outer, (a, Op("()", (Op("+" | "-" as inner, (b, c)),)))):
            yield Slip(None, Op(inner, (Op(outer, (a, b)), c)), "Leaves out the brackets")
        case Op("*" | "÷" as outer, (Op("()", (Op("+" | "-" as inner, (a, b)),)), c)):
            yield Slip(None, Op(inner, (a, Op(outer, (b, c)))), "Leaves out the brackets")
        case Op("+" | "-" as outer, (Op("*" | "-" as inner, (a, b)), c)):
            yield Slip(None, Op(inner, (a, Op(outer, (b, c)))), "Groups the last two", "added")


@mistake(
    "Writes a subtraction or a division the wrong way round",
    "Order matters here. Start with the amount that is shared out or taken from.",
    id="story_sentences.reverses_the_order",
    prior=0.4,
    example=(
        "Six cubs share 42 badges equally. Which expression gives how many each gets?",
        "42 ÷ 6",
        "6 ÷ 42",
    ),
)
def reverses_the_order(task: NumberSentence) -> Iterator[Expr]:
    match task.expr:
        case Op("-" | "÷" as op, (a, b)):
            yield Op(op, (b, a))


@mistake(
    "Calculates with the two known numbers in the way that the story reads",
    "One of these numbers is the result of what happened, so this calculation does not undo it.",
    id="story_sentences.combines_the_known",
    prior=0.45,
    example=(
        "Jo has 9 pins, gets more, and then has 23. Which equation finds p, how many she gets?",
        "9 + p = 23",
        "9 + 23 = p",
    ),
)
def combines_the_known(task: NumberSentence) -> Iterator[Slip]:
    match task.expr, task.result:
        case (
            Op(sign, (Var() as unknown, Num() as known) | (Num() as known, Var() as unknown)),
            Num() as end,
        ) if sign in _INVERSE:
            wrong = Op("+" if sign in "+-" else "*", (known, end))
            note = f"Combines {show(known)} and {show(end)} to get {show(unknown)}"
            yield Slip(Relation((wrong, unknown)), None, note)


def _numbers(expr: Expr) -> list[Expr]:
    expr = unbracketed(expr)
    if isinstance(expr, Op) and not is_literal(expr):
        return [number for arg in expr.args for number in _numbers(arg)]
    return [expr]
