"""Choosing the expression or the equation that a story calls for."""

from collections.abc import Iterator
from dataclasses import replace

from misstep import maths
from misstep.maths import Expr, Op, Operator, Place, is_literal, parse, show, unbracketed, walk
from misstep.mistakes import mistake
from misstep.tasks import Slip, exact
from misstep.tasks.number_sentence import INVERSE, EqualRatios, NumberSentence

_KIN: dict[Operator, Operator] = {"+": "*", "*": "+", "·": "+", "-": "÷", "÷": "-", "/": "-"}
"""Operations that both put together, or both take apart."""
_VERBS = {"+": "adds", "-": "subtracts", "*": "multiplies", "÷": "divides"}
_NETS = "Ed has 6 nets of 9 balls and loses 4. Which expression gives how many are left?"


def _using(task: NumberSentence, signs: dict[Place, Operator], variant: str) -> Slip:
    wrong = task.expr
    for place, _ in reversed(task.steps):
        if isinstance(node := dict(walk(wrong))[place], Op):
            (a, b), sign = node.args, signs.get(place, node.op)
            is_turned = (task.stepwise or len(task.steps) == 1) and sign in "-÷"
            if is_turned and 0 < (exact(a) or 0) < (exact(b) or 0):
                a, b = b, a
            wrong = maths.replace(wrong, place, Op(sign, (a, b)))
    verbs = " and ".join(dict.fromkeys(_VERBS[sign] for sign in signs.values()))
    wrong = wrong if task.stepwise else parse(_in_a_line(wrong))
    return Slip(None, wrong, f"{verbs.capitalize()} instead", variant)


def _in_a_line(expr: Expr) -> str:
    """With no brackets but its own, since only a sign has been changed."""
    if not isinstance(expr, Op) or is_literal(expr) or expr.op not in (*_VERBS, "()"):
        return show(expr)
    parts = map(_in_a_line, expr.args)
    return f"({next(parts)})" if expr.op == "()" else f" {expr.op} ".join(parts)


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
            yield _using(task, {place: INVERSE[sign]}, "inverse")
            yield _using(task, {place: _KIN[sign]}, "kin")
            yield _using(task, {place: _KIN[INVERSE[sign]]}, "remote")


@mistake(
    "Uses the wrong operation for one part of a story",
    "Take the story one part at a time, and match each part with a sign in the calculation.",
    id="story_sentences.misreads_one_action",
    prior=0.6,
    variants={"inner": 0.9, "kin": 0.5, "remote": 0.3, "both": 0.45, "added": 0.9},
    example=(_NETS, "6 × 9 - 4", "6 + 9 - 4"),
)
def misreads_one_action(task: NumberSentence) -> Iterator[Slip]:
    if len(task.steps) < 2:
        return
    (last, outer), *inner = task.steps
    yield _using(task, {last: INVERSE[outer.op]}, "inverse")
    if outer.op in "*÷":
        yield _using(task, {last: _KIN[outer.op]}, "kin")
        yield _using(task, {last: _KIN[INVERSE[outer.op]]}, "remote")
    # A product is mistaken for a sum, but any other step for its inverse.
    usual = {at: _KIN[node.op] if node.op in "*·" else INVERSE[node.op] for at, node in inner}
    yield from (_using(task, {at: sign}, "inner") for at, sign in usual.items())
    yield _using(task, usual | {last: INVERSE[outer.op]}, "both")
    if not any(node.op in "-÷" for _, node in task.steps):
        yield _using(task, {at: "+" for at, _ in task.steps}, "added")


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
    if any(isinstance(node, Op) and node.op == "()" for _, node in walk(task.expr)):
        bare = parse(_in_a_line(task.expr).replace("(", "").replace(")", ""))
        yield Slip(None, bare, "Leaves out the brackets")
    for place, node in task.steps:
        match node.op, unbracketed(node.args[0]):
            case "+" | "-", Op("*" | "-" as inner, (a, b)):
                last = Op("()", (Op(node.op, (b, node.args[1])),))
                wrong = maths.replace(task.expr, place, Op(inner, (a, last)))
                yield Slip(None, wrong, f"Does {show(last)} first", "added")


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
    match task.steps:
        case [(_, Op("-" | "÷" as op, (a, b)))]:
            yield Op(op, (b, a))


@mistake(
    "Calculates with the two known numbers in the way that the story reads",
    "One of these numbers is the result of what happened, so this calculation does not undo it.",
    id="story_sentences.combines_the_known",
    prior=0.7,
    example=(
        "Jo has 9 pins, gets more, and then has 23. Which equation finds p, how many she gets?",
        "9 + p = 23",
        "23 + 9 = p",
    ),
)
def combines_the_known(task: NumberSentence) -> Iterator[Slip]:
    match task.steps:
        case [(_, Op(sign))] if task.form == "undone":
            wrong = _using(task, {(): INVERSE[sign]}, "")
            if done := replace(task, form="equation").finish(wrong):
                yield done


@mistake(
    "Does not put matching quantities in matching places in a proportion",
    "Both ratios must compare the same two things, in the same order.",
    id="story_sentences.mismatches_terms",
    prior=0.7,
    example=("4 caps cost $18. Which proportion gives c, the cost of 9 caps?", "4/18 = 9/c",
             "4/18 = c/9"),
)  # fmt: skip
def mismatches_terms(task: EqualRatios) -> Iterator[Slip]:
    a, b, c, d = task.terms
    for terms in (a, b, d, c), (c, b, a, d), (a, d, c, b), (b, a, c, d):
        if done := EqualRatios(terms).solution:
            yield Slip(done.answer, note=f"Swaps two terms. {done.note}")
