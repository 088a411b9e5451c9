"""Putting words into algebra. The key gives the structure, and each mistake misreads part of it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice, pairwise
from operator import mul

from misstep import maths
from misstep.maths import (
    Expr,
    Num,
    Op,
    Quantity,
    Relation,
    Var,
    beside,
    equivalent,
    fraction,
    is_literal,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.maths.solving import same_solutions
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.calculation import MAX_STEPS
from misstep.mistakes.givens import NEGATED
from misstep.mistakes.topics.algebra._algebra import letters, sides_of
from misstep.mistakes.topics.algebra._terms import addends, factors, is_sum, term_of, total
from misstep.mistakes.topics.algebra.simplifying import number_behind

Rewrite = Callable[[Expr], Iterable[Expr]]

_ASKS = (
    r"expression|equation|formula|inequalit|in terms of|algebra|represent|writ|substituting|"
    r"same as|means|how (?:many|much|old|long|far)|what is the (?:total|cost|output|next)|"
    r"which .*(?:shows|gives)"
)
_CLUMSY = re.compile(
    r"\d × \d+[a-z]|(?<![\d./])1[a-z(]|[/^]1(?![\d./])|\b\d+ \+ (?:\w+ \+ )?\d+\b(?![./]| ×)"
)
_NOTATION = r"convention|notation|using algebra|means the same|same as"
_OTHER_WORK = (
    r"graph|axes|\blines? |solutions?\b|one of these|always|multiple of|\bsteps?\b|rearrang|"
    r"simplif|expand|factor|equivalent|formula should|≡|□.*=|\bcurve\b|parabola"
)


@dataclass(frozen=True)
class Writing(Task):
    """An expression or a relation to be written down."""

    answer: Quantity | Relation

    def solve(self) -> Quantity | Relation:
        return self.answer

    def misread(self, usual: Rewrite, **variants: Rewrite) -> Iterator[Slip]:
        for variant, rewrite in {"": usual, **variants}.items():
            yield from self.rewritten(rewrite, variant)

    def rewritten(self, rewrite: Rewrite, variant: str = "") -> Iterator[Slip]:
        """The answer with one part of it rewritten, for each part where that changes it."""
        for at, side in enumerate(sides_of(self.answer)):
            for place, node in islice(walk(side), 3 * MAX_STEPS):
                for new in rewrite(node) if not is_literal(node) else ():
                    wrong = _spaced(maths.replace(side, place, new))
                    if not equivalent(wrong, side) and not _CLUMSY.search(show(wrong)):
                        note = f"{show(node)} is written as {show(_spaced(new))}"
                        yield from self.having({at: wrong}, note, variant)

    def having(self, changed: dict[int, Expr], note: str, variant: str = "") -> Iterator[Slip]:
        sides = tuple(changed.get(at, side) for at, side in enumerate(sides_of(self.answer)))
        if isinstance(self.answer, Quantity):
            yield Slip(sides[0], None, note, variant)
        elif not same_solutions(wrong := replace(self.answer, sides=sides), self.answer):
            yield Slip(wrong, None, note, variant)

    @property
    def guessed(self) -> bool:
        return not self.problem.says(_NOTATION)


def _spaced(expr: Expr) -> Expr:
    """Without brackets that a rewrite has made idle."""
    if not isinstance(expr, Op):
        return expr
    args = tuple(map(_spaced, expr.args))
    if expr.op == "()":
        return args[0]
    return total(addends(Op("+", args))) if expr.op == "+" else Op(expr.op, args)


def _times(a: Expr, b: Expr) -> Expr:
    """A product in the usual order: numbers, then letters, then brackets."""
    a, b = sorted((a, b), key=lambda part: (is_sum(part), bool(variables(part))))
    if isinstance(b, Op) and b.op == "·" and is_literal(b.args[0]):
        if isinstance(a, Num) and isinstance(b.args[0], Num):
            return beside(a.value * b.args[0].value, b.args[1])
        return beside(b.args[0], beside(a, b.args[1]))
    if (term := term_of(a * b)) and variables(a * b):
        return term.expr(decimals="." in show(a * b), stacked="." not in show(a * b))
    return beside(a, b) if variables(b) else a * b


@reader
def in_words(problem: Problem) -> Iterator[Writing]:
    key = problem.answer
    if not isinstance(key, Quantity | Relation) or not letters(*sides_of(key)) - {"?"}:
        return
    is_worked = any(isinstance(side, Op) and variables(side) for side in sides_of(key))
    if not is_worked or not problem.says(_ASKS) or problem.says(f"{NEGATED}|{_OTHER_WORK}"):
        return
    is_pointed = problem.says("represent|used to|model|describe|shows|substitut")
    if is_pointed or not problem.judge.open_ended:
        yield Writing(problem, key)


@mistake(
    "Leaves out the brackets that make an operation apply to a whole expression",
    "When the whole of a result is multiplied or divided, it needs brackets or a long bar.",
    prior=0.75,
    variants={"last": 0.65},
    example=("Write an expression for: add 7 to w, then multiply by 4", "4(w + 7)", "4w + 7"),
)
def no_brackets(task: Writing) -> Iterator[Slip]:
    def opened(node: Expr, at: int) -> Iterator[Expr]:
        if isinstance(node, Op) and node.op in ("·", "*", "/", "÷", "^"):
            for index, arg in enumerate(node.args):
                inner = unbracketed(arg)
                if isinstance(inner, Op) and (is_sum(inner) or node.op == "^") and inner.args[1:]:
                    args = [*node.args[:index], inner.args[at], *node.args[index + 1 :]]
                    part: Expr = Op(node.op, tuple(args))
                    if node.op == "·":
                        is_number = not variables(part)
                        part = inner.args[at] * node.args[1 - index] if is_number else _times(*args)
                    yield Op(inner.op, (inner.args[0], part) if at else (part, inner.args[1]))

    def unstacked(node: Expr) -> Iterator[Expr]:
        match node:
            case Op("/", (Op("+" | "-" as op, (a, b)), by)):
                yield Op(op, (a, b / by))

    yield from task.rewritten(lambda node: opened(node, 0))
    yield from task.rewritten(lambda node: opened(node, 1), "last")
    yield from task.rewritten(unstacked, "last")


@mistake(
    "Does the operations in the wrong order when writing an expression",
    "Follow the operations in the order given. Brackets change which one is done first.",
    prior=0.55,
    variants={"power": 1.2},
    example=("Write an expression for: multiply w by 4, then add 7", "4w + 7", "4(w + 7)"),
)
def needless_brackets(task: Writing) -> Iterator[Slip]:
    def closed(node: Expr) -> Iterator[Expr]:
        match node:
            case Op("+" | "-" as op, (Op("·" | "*" as kind, (a, b)), c)):
                yield Op(kind, (a, Op(op, (b, c))))
            case Op("+" | "-" as op, (Op("/" | "÷" | "^" as kind, (a, b)), c)):
                yield Op(kind, (Op(op, (a, c)), b))
            case Op("+" | "-" as op, (c, Op("·", (a, b)))):
                yield beside(a, Op(op, (c, b)))
                yield _times(Op(op, (c, a)), b)
            case Op("+" | "-" as op, (c, Op("/", (a, b)))):
                yield fraction(Op(op, (c, a)), b)

    def raised(node: Expr) -> Iterator[Expr]:
        match node:
            case Op("·", (a, Op("^", (base, power)))):
                yield beside(a, base) ** power

    yield from task.misread(closed, power=raised)


@mistake(
    "Writes a subtraction or a division the wrong way round",
    "Order matters here. Start with the amount that is being taken from, or being divided.",
    prior=0.7,
    variants={"division": 0.9},
    example=("Write an expression for 6 less than w", "w - 6", "6 - w"),
)
def wrong_way_round(task: Writing) -> Iterator[Slip]:
    def turned(node: Expr, *ops: str) -> Iterator[Expr]:
        if isinstance(node, Op) and node.op in ops:
            yield Op(node.op, node.args[::-1])

    yield from task.misread(
        lambda node: turned(node, "-"), division=lambda node: turned(node, "/", "÷")
    )


@mistake(
    "Uses the inverse of the operation that the words describe",
    "Try the words with a number in place of the letter. Does the amount go up or down?",
    prior=0.4,
    variants={"product": 0.6},
    example=("Write an expression for 6 less than w", "w - 6", "w + 6"),
)
def inverse_operation(task: Writing) -> Iterator[Slip]:
    def inverted(node: Expr) -> Iterator[Expr]:
        match node:
            case Op("+", (a, b)):
                yield a - b
            case Op("-", (a, b)):
                yield a + b
            case Op("/" | "÷" as op, (a, b)):
                yield _times(a, b)
                if op == "÷":
                    yield a * b

    def divided(node: Expr) -> Iterator[Expr]:
        match node:
            case Op("·", (Num() as a, b)):
                yield fraction(b, a)
            case Op("*", (a, b)):
                yield b / a if isinstance(a, Num) and variables(b) else a / b

    yield from task.misread(inverted, product=divided)


@mistake(
    "Confuses adding with multiplying when writing an expression",
    "Things written side by side are multiplied. Adding needs a plus sign.",
    prior=0.4,
    variants={"joined": 0.9, "division": 0.6, "alone": 1.8},
    example=("Write an expression for the cost of w pens at 8 pence each", "8w", "w + 8"),
)
def adding_for_multiplying(task: Writing) -> Iterator[Slip]:
    def added(node: Expr) -> Iterator[Expr]:
        if isinstance(node, Op) and node.op in ("·", "*") and not any(map(is_sum, node.args)):
            a, b = node.args
            yield b + a if isinstance(a, Num) and node.op == "·" else a + b
            if task.problem.says(r"\$|dollar|which (?:expression|equation)"):
                yield a + b

    def joined(node: Expr) -> Iterator[Expr]:
        if isinstance(node, Op) and node.op in ("+", "-") and not any(map(is_sum, node.args)):
            a, b = map(term_of, node.args)
            if a and b and 1 not in (a.size, b.size) and node.op == "+":
                yield (a * b).sized(a.size + b.size).expr(decimals=True)
            yield _times(*node.args)
            if (
                not task.problem.says(r"\d[a-z]\b")
                and r"\(" not in task.problem.key
                and isinstance(task.answer, Relation)
            ):
                yield node.args[0] * node.args[1]

    def taken(node: Expr) -> Iterator[Expr]:
        if isinstance(node, Op) and node.op in ("/", "÷") and not any(map(is_sum, node.args)):
            yield node.args[0] - node.args[1]

    nodes = [n for side in sides_of(task.answer) for _, n in walk(side) if isinstance(n, Op)]
    alone = "alone" * (len(nodes) == 1)
    yield from task.rewritten(added, alone)
    yield from task.rewritten(joined, alone or "joined")
    yield from task.rewritten(taken, "division")


@mistake(
    "Confuses a power with a multiple",
    "A number in front counts how many are added. A power counts how many are multiplied.",
    prior=0.6,
    variants={"multiple": 0.35},
    example=("Write an expression for w multiplied by itself", "w^2", "2w"),
)
def power_for_multiple(task: Writing) -> Iterator[Slip]:
    def lowered(node: Expr) -> Iterator[Expr]:
        match node:
            case Op("·", (a, Op("^", (base, Num() as power)))):
                yield _times(power, beside(a, base))
            case Op("^", (base, Num() as power)):
                yield _times(power, base)

    def raised(node: Expr) -> Iterator[Expr]:
        match node:
            case Op("·", (Num(size) as power, Var() as base)) if size in range(2, 10):
                yield base**power
            case Op("·", (Op("·", (Num(size) as power, a)), Var() as base)) if size in range(2, 10):
                yield beside(a, base**power)

    yield from task.misread(lowered, multiple=raised)


@mistake(
    "Attaches the numbers to the wrong parts of an expression",
    "Ask which number goes with each letter, and which is used only once.",
    prior=0.45,
    variants={"across": 0.6},
    example=("A taxi costs £4 plus £3 a mile. Write the cost of w miles.", "3w + 4", "4w + 3"),
)
def numbers_swapped(task: Writing) -> Iterator[Slip]:
    sides = sides_of(task.answer)
    sites = [(at, p, n) for at, s in enumerate(sides) for p, n in walk(s) if isinstance(n, Num)]
    for first, second in pairwise(sites[:4]):
        changed = dict(enumerate(sides))
        for (at, place, _), (*_, new) in (first, second), (second, first):
            changed[at] = maths.replace(changed[at], place, new)
        if not all(map(equivalent, changed.values(), sides)):
            note = f"{show(first[2])} and {show(second[2])} change places"
            yield from task.having(changed, note, "across" * (first[0] != second[0]))


@mistake(
    "Does not follow the conventions for writing algebra",
    "Leave out times signs, put the number first, and write a repeated letter as a power.",
    prior=0.6,
    example=("Write 'w times 6' using algebraic notation", "6w", "6 × w"),
)
def unconventional(task: Writing) -> Iterator[Slip]:
    def signed(node: Expr) -> Expr:
        match node:
            case Op("^", (Var() as base, Num(power))) if power in (2, 3, 4):
                return reduce(mul, [base] * int(power))
            case Op(op, args):
                return Op("*" if op == "·" else op, tuple(map(signed, args)))
        return node

    key = task.problem.expr
    if key and task.problem.says("convention|notation|using algebra") and signed(key) != key:
        yield Slip(signed(key), None, "The times signs are left in")
        if term := term_of(key):
            yield from number_behind(task.problem, term)


@mistake(
    "Applies a power to the wrong part of a term when writing it out",
    "A power belongs only to the letter just before it, and says how many are multiplied together.",
    prior=0.6,
    example=("Which means the same as 5w^2?", "5 × w × w", "5 × w × 5 × w"),
)
def writes_out_wrongly(task: Writing) -> Iterator[Slip]:
    key = task.problem.expr
    parts = factors(key) if isinstance(key, Op) and key.op == "*" else []
    kinds = list(dict.fromkeys(parts))
    for repeated in (kind for kind in kinds if parts.count(kind) > 1):
        count, others = parts.count(repeated), [kind for kind in kinds if kind != repeated]
        versions = [kinds * count, [maths.num(count), *kinds]]
        versions += [
            [k for kind in kinds for k in [kind] * (count if kind == o else 1)] for o in others
        ]
        for version in versions:
            if not equivalent(wrong := reduce(mul, version), reduce(mul, parts)):
                yield Slip(wrong, None, f"The power {count} is misplaced")


@mistake(
    "Puts the unknown on the wrong side of an equation",
    "Decide which amount is the result. That goes on its own, on one side of the equals sign.",
    prior=0.4,
    example=("A stool has 3 legs. Write a formula for the legs L on s stools.", "L = 3s", "s = 3L"),
)
def unknown_misplaced(task: Writing) -> Iterator[Slip]:
    sides = sides_of(task.answer)
    for at, side in enumerate(sides if len(sides) == 2 else ()):
        other, inside = sides[1 - at], sorted(variables(side))
        if isinstance(side, Op) and isinstance(other, Var | Num) and len(inside) == 1:
            swapped = maths.substitute(side, {inside[0]: other})
            note = f"{inside[0]} and {show(other)} change places"
            yield from task.having({at: swapped, 1 - at: Var(inside[0])}, note)
