"""Choosing the expression or the equation that a story calls for."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from string import ascii_letters

from misstep.maths import (
    Expr,
    Num,
    Op,
    Operator,
    Place,
    Relation,
    Var,
    beside,
    fraction,
    is_literal,
    replace,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.maths.solving import same_solutions
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, Checked, givens, shown_calculations
from misstep.mistakes.topics.arithmetic.missing_numbers import solution
from misstep.mistakes.topics.arithmetic.number_sentences import INVERSE, Sentence, as_sentence
from misstep.mistakes.topics.stories.stories import ROUGHLY

_ASKED = r"\b(?:expression|equation|sentence|calculation|method)\b"
KIN: dict[Operator, Operator] = {"+": "*", "*": "+", "-": "÷", "÷": "-"}
"""Operations that both put together, or both take apart."""
_VERBS = {"+": "adds", "-": "subtracts", "*": "multiplies", "÷": "divides"}


@dataclass(frozen=True)
class Model(Sentence):
    """A number sentence for a story, in which the choice is among the four operations."""

    def using(self, signs: dict[Place, Operator], variant: str) -> Iterator[Slip]:
        """The sentence with other signs. If it has a result, that is worked out afresh."""
        wrong = self.expr
        for place, sign in signs.items():
            node = dict(walk(wrong))[place]
            if isinstance(node, Op):
                a, b = node.args
                is_turned = len(self.steps()) == 1 and sign in "-÷" and node.op in "+*"
                if is_turned and 0 < (exact(a) or 0) < (exact(b) or 0):
                    a, b = b, a
                wrong = replace(wrong, place, self._joined(sign, a, b))
        how = "which " + " and ".join(dict.fromkeys(_VERBS[sign] for sign in signs.values()))
        is_true = not self.result or variables(wrong - self.result) or self.worked_out(wrong)
        if is_true:
            yield from islice(self.gives(wrong, how, variant), 1)

    def _joined(self, sign: Operator, a: Expr, b: Expr) -> Expr:
        """A number stands beside a letter, unless the key writes signs for such things."""
        letter, number = (a, b) if isinstance(a, Var) else (b, a)
        is_term = isinstance(letter, Var) and letter.name != "?" and isinstance(number, Num)
        if sign == "*" and is_term and not {"*", "÷"} & {node.op for _, node in self.steps()}:
            return beside(number, letter)
        return Op(sign, (a, b))


@reader
def model(problem: Problem) -> Iterator[Model]:
    if not problem.says(_ASKED) or not (found := as_sentence(problem, "?" + ascii_letters)):
        return
    if shown_calculations(problem) or problem.says(f"{NEGATED}|{ROUGHLY}|=|true"):
        return
    task = Model(problem, *found)
    signs = [node.op for _, node in task.steps()]
    stated = {given.expr for given in givens(problem)}
    used = {node for side in found[:2] if side for _, node in walk(side) if isinstance(node, Num)}
    is_plain = 0 < len(signs) < 4 and set(signs) <= _VERBS.keys() and not is_literal(task.expr)
    if is_plain and len(used & stated) >= 2:
        yield task


@mistake(
    "Picks the operation from a word in the story, not from what happens in it",
    "Picture the story. Are amounts joined, taken away, put in equal groups or shared out?",
    prior=0.8,
    variants={"remote": 0.65},
    example=("Ed has 6 nets of 9 balls. Which expression gives the total?", "6 × 9", "6 + 9"),
)
def misreads_the_action(task: Model) -> Iterator[Slip]:
    match task.steps():
        case [(place, Op(sign))]:
            yield from task.using({place: INVERSE[sign]}, "inverse")
            yield from task.using({place: KIN[sign]}, "kin")
            yield from task.using({place: KIN[INVERSE[sign]]}, "remote")


@mistake(
    "Uses the wrong operation for one part of a story",
    "Take the story one part at a time, and match each part with a sign in the calculation.",
    prior=0.6,
    variants={"inner-inverse": 0.65, "inner-kin": 0.75, "kin": 0.4, "both": 0.4, "added": 0.5},
    example=(
        "Ed has 6 nets of 9 balls and loses 4. Which expression gives how many are left?",
        "6 × 9 - 4",
        "6 + 9 - 4",
    ),
)
def misreads_one_action(task: Model) -> Iterator[Slip]:
    if len(steps := task.steps()) < 2:
        return
    (last, outer), *inner = steps
    yield from task.using({last: INVERSE[outer.op]}, "inverse")
    yield from task.using({last: KIN[outer.op]}, "kin")
    # A product is mistaken for a sum, but any other step for its inverse.
    usual = {at: KIN[node.op] if node.op == "*" else INVERSE[node.op] for at, node in inner}
    yield from task.using(usual, "inner-kin" if inner[0][1].op == "*" else "inner-inverse")
    yield from task.using(usual | {last: INVERSE[outer.op]}, "both")
    if all(node.op == "*" for _, node in inner) and outer.op == "+":
        yield from task.using(usual | {last: "*"}, "exchanged" if inner[1:] else "both")
    else:
        yield from task.gives(_added(task.expr), "which adds every number", "added")


@mistake(
    "Calculates with the two known numbers in the way that the story reads",
    "One of these numbers is the result of what happened, so this calculation does not undo it.",
    prior=0.45,
    example=(
        "Jo has 9 pins, gets more, and then has 23. Which equation finds p, how many she gets?",
        "9 + p = 23",
        "9 + 23 = p",
    ),
)
def combines_the_known(task: Model) -> Iterator[Slip]:
    match task.expr, task.result:
        case (
            Op(sign, (Var() as unknown, Num() as known) | (Num() as known, Var() as unknown)),
            Num() as end,
        ):
            wrong = Op(sign if sign in "+*" else INVERSE[sign], (known, end))
            if exact(wrong) != solution(task.expr, end):
                note = f"Combines {show(known)} and {show(end)} to get {show(unknown)}"
                yield Slip(task.equation(wrong, unknown), None, note)


@dataclass(frozen=True)
class SetUp(Checked):
    """The proportion a/b = c/d that suits a story."""

    terms: tuple[Expr, ...]


@reader
def set_up(problem: Problem) -> Iterator[SetUp]:
    match problem.answer:
        case Relation((Op("/", left), Op("/", right)), ("=",)) if not problem.says(NEGATED):
            terms = (*left, *right)
            kinds = sorted(type(term).__name__ for term in terms)
            if kinds == ["Num", "Num", "Num", "Var"] and problem.says("proportion|equation"):
                yield SetUp(problem, terms)


@mistake(
    "Does not keep matching amounts in matching places in a proportion",
    "Label each number. Both fractions must compare the same two things in the same order.",
    prior=0.7,
    variants={"first": 0.6, "across": 0.6},
    example=(
        "4 caps cost $18. Which proportion finds the cost, c, of 9?",
        "4/18 = 9/c",
        "4/18 = c/9",
    ),
)
def mismatches_terms(task: SetUp) -> Iterator[Slip]:
    a, b, c, d = task.terms
    right = Relation((fraction(a, b), fraction(c, d)))
    orders = {"second": (a, b, d, c), "first": (b, a, c, d), "across": (a, d, c, b)}
    for variant, (p, q, r, s) in (*orders.items(), ("across", (c, b, a, d))):
        if not same_solutions(wrong := Relation((fraction(p, q), fraction(r, s))), right):
            yield Slip(wrong, None, "Two of the amounts change places", variant)


def _added(expr: Expr) -> Expr:
    first, *others = _numbers(expr)
    return sum(others, first)


def _numbers(expr: Expr) -> list[Expr]:
    expr = unbracketed(expr)
    if isinstance(expr, Op) and not is_literal(expr):
        return [number for arg in expr.args for number in _numbers(arg)]
    return [expr]
