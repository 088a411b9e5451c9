"""The laws of indices for powers of a number, and writing a number as a power."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import (
    Expr,
    Op,
    Operand,
    Operator,
    equivalent,
    fraction,
    is_literal,
    lowest_terms,
    num,
    root,
    show,
    unbracketed,
    walk,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import scientific
from misstep.mistakes.topics.calculations import stated
from misstep.mistakes.topics.precedence import chain

Laws = Mapping[Operator, Operator]
"""For each operation on powers, what is done to their indices."""
_LAWS: Laws = {"*": "+", "÷": "-", "^": "*"}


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
                case Op("^", (inner, index)) if a := of(inner):
                    return Op(laws["^"], (a, index))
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
        note = "" if base is None else f"The base becomes {show(num(base))}. "
        note += f"The index is {show(index)}" + f" = {value}" * (not is_literal(index))
        if _as_power(self.problem.expr):
            if not equivalent(power, self.expr):
                yield Slip(power, None, note, variant)
        elif abs(value) <= 12 and exact(power) not in (None, self.problem.value):
            yield Slip(None, power, note, variant)


@dataclass(frozen=True)
class AsPower(Task):
    """A number, a root or a repeated product, to be written as a power."""

    expr: Expr
    base: Expr
    index: Fraction

    def solve(self) -> Expr:
        return self.expr

    def gives(self, wrong: Expr, how: str, variant: str = "") -> Iterator[Slip]:
        if not equivalent(wrong, self.expr):
            yield Slip(wrong, None, f"{show(self.expr)}, {how}, gives {show(wrong)}", variant)


def _as_power(expr: Expr | None) -> tuple[Expr, Fraction] | None:
    match expr:
        case Op("^", (base, index)) if is_literal(base) and (value := exact(index)) is not None:
            return unbracketed(base), value
    return None


@dataclass(frozen=True)
class Meaning(Task):
    """A negative or fractional index, to be written with a fraction bar or a root sign."""

    base: Expr
    index: Fraction

    def solve(self) -> Expr:
        return self.base ** lowest_terms(self.index)


@reader
def meaning(problem: Problem) -> Iterator[Meaning]:
    key = problem.expr
    if (
        isinstance(key, Op)
        and key.op in ("/", "root", "^")
        and not is_literal(key)
        and not _as_power(key)
    ):
        for reading in stated(problem) if "^" in problem.text else ():
            if (power := _as_power(reading.expr)) and (power[1] < 0 or power[1].denominator > 1):
                yield Meaning(problem, *power)


@reader
def powers(problem: Problem) -> Iterator[Task]:
    key = _as_power(problem.expr)
    if not key and ("^" not in problem.text or problem.value is None):
        return
    for reading in stated(problem):
        expr = reading.expr
        bases = [power[0] for _, node in walk(expr) if (power := _as_power(node))]
        if bases and not _as_power(expr) and (task := IndexLaws(problem, expr, bases[0])).index():
            yield task
        elif key and expr != problem.expr and not scientific(expr):
            yield AsPower(problem, expr, *key)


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
        for wrong in ({"*": "*"}, {"^": "+"}):
            if task.index({**_LAWS, **wrong}) != task.index():
                yield from task.gives(task.index({**_LAWS, **wrong, "÷": "÷"}), variant="both")


@mistake(
    "Combines the indices wrongly in a power of a power",
    "The outer index says how many copies of the inner power there are, so the indices multiply.",
    prior=0.7,
    variants={"raises": 0.6},
    example=("Write (7^3)^5 as one power.", "7^15", "7^8"),
)
def power_of_power(task: IndexLaws) -> Iterator[Slip]:
    yield from task.gives(task.index({**_LAWS, "^": "+"}))
    yield from task.gives(task.index({**_LAWS, "^": "^"}), variant="raises")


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
    "Swaps the base and the index, or writes a product for a power",
    "The base is the number that is repeated. The index, written small, counts how many there are.",
    prior=0.55,
    example=("Write 6 × 6 × 6 × 6 as a power.", "6^4", "4^6"),
)
def misplaces_index(task: AsPower) -> Iterator[Slip]:
    if task.index.denominator == 1 and task.index > 1:
        yield from task.gives(num(task.index) ** task.base, "swapping base and index")
        if not is_literal(task.expr) and len(chain(task.expr)[0]) > 1:
            yield from task.gives(task.base * task.index, "counting the factors", "product")


@mistake(
    "Miscounts the factors in a power",
    "The index counts every copy of the base, not the multiplication signs between them.",
    prior=0.3,
    example=("Write 6 × 6 × 6 × 6 as a power.", "6^4", "6^3"),
)
def miscounts_index(task: AsPower) -> Iterator[Slip]:
    if task.index.denominator == 1:
        onwards = 1 if task.index > 0 else -1
        yield from task.gives(task.base ** (task.index - onwards), "one factor short", "fewer")
        yield from task.gives(task.base ** (task.index + onwards), "one factor over", "more")


@mistake(
    "Finds an index by dividing by the base",
    "The index is how many times the base is multiplied by itself, not how many times it fits.",
    prior=0.5,
    example=("Write 81 as a power of 3.", "3^4", "3^27"),
)
def divides_by_base(task: AsPower) -> Iterator[Slip]:
    value, base = exact(task.expr), exact(task.base)
    if value and base and is_literal(task.expr) and task.index:
        times = value / base if task.index > 0 else -1 / value / base
        if times.denominator == 1 and abs(times) <= 1000:
            yield from task.gives(task.base**times, f"dividing by {show(task.base)}")


@mistake(
    "Changes the base of a power without scaling its index",
    "Write the old base as a power of the new one, and then multiply the two indices.",
    prior=0.5,
    example=("Write 9^4 as a power of 3.", "3^8", "3^6"),
)
def new_base(task: AsPower) -> Iterator[Slip]:
    if (old := _as_power(task.expr)) and (ratio := exact(old[0] / task.base)):
        yield from task.gives(task.base ** old[1], "keeping the index", "same")
        yield from task.gives(task.base ** (old[1] + task.index / old[1]), "adding the indices")
        yield from task.gives(task.base ** (old[1] * ratio), "scaling like the base", "ratio")


@mistake(
    "Confuses negative and fractional indices",
    "A negative index means 'one over'. A fractional index means a root, given by its denominator.",
    prior=0.55,
    variants={"both": 0.6, "negated": 0.8},
    example=("Write 1/32 as a power of 2.", "2^-5", "2^(1/5)"),
)
def wrong_kind_of_index(task: AsPower) -> Iterator[Slip]:
    if task.index < 0 or task.index.denominator > 1:
        index = task.index
        yield from task.gives(task.base ** lowest_terms(-index), "with the wrong sign", "sign")
        yield from task.gives(task.base ** lowest_terms(1 / index), "turning the index over")
        both = task.base ** lowest_terms(-1 / index)
        yield from task.gives(both, "mixing up roots and reciprocals", "both")
        if index < 0:
            negated = -(task.base ** lowest_terms(-index))
            yield from task.gives(negated, "with the minus in front", "negated")


@mistake(
    "Misreads what a negative or fractional index means",
    "A minus in the index means 'one over'. Its denominator is a root and its numerator a power.",
    prior=0.5,
    example=("Which is the same as 6^-4?", "1/6^4", "-6^4"),
)
def misreads_index(task: Meaning) -> Iterator[Slip]:
    base, top, bottom = task.base, abs(task.index.numerator), task.index.denominator
    power = base**top if top > 1 else base
    if bottom == 1:
        ways = {"negates": -power, "both": -fraction(1, power), "root": root(base, top)}
        ways["product"] = fraction(1, base * top)
    else:
        ways = {"divides": fraction(power, bottom), "inverts": fraction(1, base**bottom)}
        ways["swaps"] = root(base**bottom, top) if top > 1 else base**bottom
        if task.index < 0:
            ways["negates"] = -root(power, bottom)
    for variant, wrong in ways.items():
        if top * bottom > 1 and not equivalent(wrong, task.solve()):
            yield Slip(wrong, None, f"Reads {show(task.solve())} as {show(wrong)}", variant)
