"""The laws of indices, for powers of numbers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import prod
from operator import mul

from misstep.maths import (
    Expr,
    Num,
    Op,
    Operand,
    Operator,
    equivalent,
    evaluate,
    is_literal,
    lowest_terms,
    num,
    show,
    unbracketed,
    walk,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import scientific
from misstep.mistakes.givens import said
from misstep.mistakes.topics.arithmetic.calculations import stated
from misstep.mistakes.topics.arithmetic.index_notation import AsPower, as_power
from misstep.mistakes.topics.arithmetic.precedence import chain

Laws = Mapping[Operator, Operator]
"""For each operation on powers, what is done to their indices."""
_LAWS: Laws = {"*": "+", "÷": "-", "^": "*", "root": "÷"}


@dataclass(frozen=True)
class IndexLaws(Task):
    """Powers of one base that are multiplied, divided or raised again."""

    expr: Expr
    base: Expr

    def solve(self) -> Expr:
        return self.expr

    def index(self, laws: Laws = _LAWS, lone: int = 1) -> Expr | None:
        """The calculation that gives the index, when a base on its own counts as `lone`."""

        def of(expr: Expr) -> Expr | None:
            match unbracketed(expr):
                case node if node == self.base:
                    return num(lone)
                case Op("^", (inner, index)) if unbracketed(inner) == self.base:
                    return index
                case Op("^" | "root" as op, (inner, index)) if a := of(inner):
                    return Op(laws[op], (a, index))
                case Op("*" | "·" | "÷" | "/" as op, (left, right)):
                    a, b = of(left), of(right)
                    return Op(laws["*" if op in "*·" else "÷"], (a, b)) if a and b else None
            return None

        return of(self.expr)

    def gives(
        self, index: Expr | None, base: Operand | None = None, variant: str = ""
    ) -> Iterator[Slip]:
        value = exact(index) if index else None
        if index is None or value is None or abs(value) > 1000 or value.denominator > 6:
            return
        power = num(self.base if base is None else base) ** lowest_terms(value)
        note = "" if base is None else f"The base becomes {said(base)}. "
        note += f"The index is {show(index)}" + f" = {value}" * (not is_literal(index))
        if as_power(self.problem.expr):
            if not equivalent(power, self.expr):
                yield Slip(power, None, note, variant)
        elif (
            (size := exact(power))
            and size != self.problem.value
            and max(size.as_integer_ratio()) < 10**6
        ):
            yield Slip(None, power, note, variant)


@dataclass(frozen=True)
class UnlikePowers(Task):
    """Powers that the usual laws do not cover: they are added, or their bases differ."""

    expr: Expr
    base: Expr
    index: Fraction
    powers: tuple[tuple[Expr, Fraction], ...]

    def solve(self) -> Expr:
        return self.expr


@dataclass(frozen=True)
class SeveralBases(Task):
    """A product in which the powers of each base are collected."""

    expr: Expr
    indices: tuple[tuple[Expr, tuple[Fraction, ...]], ...]

    def solve(self) -> Expr:
        return self.expr


def _by_base(product: Expr) -> dict[Expr, tuple[Fraction, ...]]:
    terms, signs = chain(product, through_brackets=True)
    bases: dict[Expr, tuple[Fraction, ...]] = {}
    for term in terms if set(signs) == {"*"} else ():
        base, index = as_power(term) or (term, Fraction(1))
        bases[base] = (*bases.get(base, ()), index)
    return bases if all(isinstance(base, Num) for base in bases) else {}


@reader
def powers(problem: Problem) -> Iterator[Task]:
    key = as_power(problem.expr)
    if not key and ("^" not in problem.text or problem.value is None):
        return
    for reading in stated(problem):
        expr = reading.expr
        found = [power for _, node in walk(expr) if (power := as_power(node))]
        if found and not as_power(expr) and (task := IndexLaws(problem, expr, found[0][0])).index():
            yield task
        elif key and len(found) > 1 and isinstance(expr, Op) and expr.op in ("+", "*", "÷", "/"):
            yield UnlikePowers(problem, expr, *key, tuple(found[:4]))
        elif key and (expr != problem.expr or reading.origin == "worded") and not scientific(expr):
            yield AsPower(problem, expr, *key)


@reader
def several_bases(problem: Problem) -> Iterator[SeveralBases]:
    key = _by_base(problem.expr) if problem.expr and "^" in problem.text else {}
    for reading in stated(problem) if len(key) > 1 else ():
        if (bases := _by_base(reading.expr)).keys() == key.keys() and bases != key:
            yield SeveralBases(problem, reading.expr, tuple(bases.items()))


@mistake(
    "Multiplies the indices when multiplying powers",
    "Write the powers out in full and count the factors. When you multiply, the indices add.",
    prior=0.8,
    example=("Write 7^3 × 7^5 as one power.", "7^8", "7^15"),
)
def multiplies_indices(task: IndexLaws) -> Iterator[Slip]:
    yield from task.gives(task.index({**_LAWS, "*": "*"}))


@mistake(
    "Divides the indices when dividing powers",
    "Write the powers out in full and cancel. When you divide, the indices are subtracted.",
    prior=0.8,
    variants={"both": 0.5},
    example=("Write 7^12 ÷ 7^3 as one power.", "7^9", "7^4"),
)
def divides_indices(task: IndexLaws) -> Iterator[Slip]:
    yield from task.gives(task.index({**_LAWS, "÷": "÷"}))
    if task.index({**_LAWS, "÷": "÷"}) != task.index():
        others: list[Laws] = [{"*": "*"}, {"^": "+"}]
        for wrong in others:
            if task.index({**_LAWS, **wrong}) != task.index():
                yield from task.gives(task.index({**_LAWS, **wrong, "÷": "÷"}), variant="both")


@mistake(
    "Combines the indices wrongly in a power or a root of a power",
    "For a power of a power, multiply the indices. For a root of a power, divide the index.",
    prior=0.7,
    variants={"raises": 0.6, "root": 0.6},
    example=("Write (7^3)^5 as one power.", "7^15", "7^8"),
)
def power_of_power(task: IndexLaws) -> Iterator[Slip]:
    yield from task.gives(task.index({**_LAWS, "^": "+"}))
    yield from task.gives(task.index({**_LAWS, "^": "^"}), variant="raises")
    for law in ("-", "*", "root"):
        yield from task.gives(task.index({**_LAWS, "root": law}), variant="root")


@mistake(
    "Swaps the laws for multiplying and dividing powers",
    "Add the indices when you multiply powers, and subtract them when you divide.",
    prior=0.4,
    variants={"subtracts": 0.5, "multiplies": 0.5},
    example=("Write 7^12 ÷ 7^3 as one power.", "7^9", "7^15"),
)
def swaps_laws(task: IndexLaws) -> Iterator[Slip]:
    yield from task.gives(task.index({**_LAWS, "÷": "+"}))
    yield from task.gives(task.index({**_LAWS, "*": "-"}), variant="subtracts")
    yield from task.gives(task.index({**_LAWS, "÷": "*"}), variant="multiplies")


@mistake(
    "Works on the bases as well as the indices",
    "The base is the number that is repeated, and it stays the same. Only the index changes.",
    prior=0.5,
    variants={"adds": 0.5, "and-indices": 0.85},
    example=("Write 7^3 × 7^5 as one power.", "7^8", "49^8"),
)
def changes_base(task: IndexLaws) -> Iterator[Slip]:
    base = exact(task.base) or Fraction(0)
    match unbracketed(task.expr):
        case Op("*" | "·"):
            count = len(chain(task.expr)[0])
            yield from task.gives(task.index(), base**count)
            yield from task.gives(task.index({**_LAWS, "*": "*"}), base**count, "and-indices")
            yield from task.gives(task.index(), base * count, "adds")
        case Op("÷" | "/", (Op("^", (_, index)), divisor)) if divisor == task.base:
            yield from task.gives(index, 1)
            yield from task.gives(index / base, variant="index")
            yield from task.gives(index / base, 1, "and-indices")
        case Op("÷" | "/"):
            yield from task.gives(task.index(), 1)
            yield from task.gives(task.index({**_LAWS, "÷": "÷"}), 1, "and-indices")
        case Op("^", (Op(_, (Op("^", (_, inner)),)), outer)) if scale := exact(outer):
            yield from task.gives(inner, base * scale, "scales")


@mistake(
    "Counts a number with no index as a power of zero",
    "A number with no index written is that number to the power 1.",
    prior=0.6,
    example=("Write 7^3 × 7 as one power.", "7^4", "7^3"),
)
def lone_base(task: IndexLaws) -> Iterator[Slip]:
    yield from task.gives(task.index(lone=0))


@mistake(
    "Loses a minus sign when combining indices",
    "The laws of indices work with negatives too. Keep each sign, and subtract in the order given.",
    prior=0.55,
    example=("Write 7^3 ÷ 7^8 as one power.", "7^-5", "7^5"),
)
def loses_sign(task: IndexLaws) -> Iterator[Slip]:
    match task.index():
        case Op(op, (left, right)) as index if (a := exact(left)) and (b := exact(right)):
            if min(a, b) < 0:
                yield from task.gives(Op(op, (num(abs(a)), num(abs(b)))), variant="unsigned")
            if min(a, b, exact(index) or 0) < 0:
                yield from task.gives(right - left if op == "-" else -index)


@mistake(
    "Uses the laws of indices where they do not apply",
    "Indices are added only when powers of the same base are multiplied. Write these out to check.",
    prior=0.5,
    variants={"unusual": 0.5},
    example=("Write 2^4 × 7^4 as one power.", "14^4", "14^8"),
)
def misapplies_laws(task: UnlikePowers) -> Iterator[Slip]:
    bases, indices = [exact(base) or 0 for base, _ in task.powers], [i for _, i in task.powers]
    is_quotient = isinstance(task.expr, Op) and task.expr.op in "÷/"
    is_sum = isinstance(task.expr, Op) and task.expr.op == "+"
    joined = indices[0] - indices[1] if is_quotient else sum(indices, Fraction())
    ways = [(task.base, joined, "")]
    if not is_quotient:
        total = num(sum(bases))
        ways += [(total, indices[0], "" if is_sum else "unusual"), (total, joined, "unusual")]
        ways += [] if is_sum else [(task.base, Fraction(prod(indices)), "")]
    for base, index, variant in ways:
        if not equivalent(wrong := base ** lowest_terms(index), task.expr):
            yield Slip(wrong, None, f"Takes {show(task.expr)} to be {show(wrong)}", variant)


@mistake(
    "Collects powers of several bases wrongly",
    "Deal with each base separately. Keep the base as it is, and add its indices.",
    prior=0.55,
    example=("Simplify 2^3 × 5^2 × 2^4 × 5^3", "2^7 × 5^5", "2^12 × 5^6"),
)
def collects_wrongly(task: SeveralBases) -> Iterator[Slip]:
    def joined(powers: Iterable[tuple[Operand, Operand]]) -> Expr:
        return reduce(mul, (num(base) if n == 1 else num(base) ** n for base, n in powers))

    groups = [(evaluate(base), ns) for base, ns in task.indices]
    ways = {
        "indices": joined((base, prod(ns)) for base, ns in groups),
        "bases": joined((base ** len(ns), sum(ns)) for base, ns in groups),
        "merged": joined([(prod(base for base, _ in groups), sum(sum(ns) for _, ns in groups))]),
    }
    for variant, wrong in ways.items():
        if not equivalent(wrong, task.expr):
            yield Slip(wrong, None, f"Takes {show(task.expr)} to be {show(wrong)}", variant)
