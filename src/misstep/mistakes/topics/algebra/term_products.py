"""Mistakes in multiplying and dividing terms, and in the laws of indices with letters."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from operator import add, mul, sub, truediv

from misstep import maths
from misstep.maths import Expr, Op, Var, num, show, walk
from misstep.mistakes import Slip, exact, mistake
from misstep.mistakes.topics.algebra._terms import Term, collected, factors, terms_in
from misstep.mistakes.topics.algebra.simplifying import Simplify, TermStep, number_behind

Law = Callable[[Fraction, Fraction], Fraction]


def _by_law(task: TermStep, law: Law, size: Fraction | None = None) -> Term:
    """The result when `law` combines the indices of each letter that is met twice."""
    a, b = task.a.powers, task.b.powers
    if task.op == "^":
        powers = {x: law(n, task.b.size) for x, n in a.items()}
    else:
        powers = task.result.powers | {x: law(a[x], b[x]) for x in a.keys() & b.keys()}
    return Term.of(task.result.size if size is None else size, powers)


def _wrong_size(task: TermStep) -> Fraction | None:
    """What the numbers in front come to when they are treated as the indices are."""
    a, b = task.a.size, task.b.size
    if task.op == "^":
        return a * b if abs(a) != 1 else None
    if 1 in (abs(a), abs(b)) and task.a.letters:
        return None
    return a + b if task.op == "*" else a - b


def _offer(task: TermStep, term: Term, variant: str = "") -> Iterator[Slip]:
    """Teachers choose numbers for which the wrong index that they have in mind comes out whole."""
    finest = max((n.denominator for n in task.result.powers.values()), default=1)
    if all(n.denominator <= finest and abs(n) < 200 for n in term.powers.values()):
        yield task.becomes([term], variant if task.alone else "within")


_WITHIN = {"within": 0.5}


@mistake(
    "Multiplies or divides the indices when multiplying or dividing powers",
    "When you multiply powers of a letter, add the indices. When you divide, subtract them.",
    prior=0.65,
    variants={"numbers too": 0.6, **_WITHIN},
    example=("Simplify y^5 × y^3", "y^8", "y^15"),
)
def operates_on_indices(task: TermStep) -> Iterator[Slip]:
    if task.op != "^" and task.a.powers.keys() & task.b.powers.keys():
        law = mul if task.op == "*" else truediv
        yield from _offer(task, _by_law(task, law))
        if size := _wrong_size(task):
            yield from _offer(task, _by_law(task, law, size), "numbers too")


@mistake(
    "Treats the numbers in front of the letters like indices",
    "The laws of indices are for the powers only. Work with the numbers in front as usual.",
    prior=0.6,
    variants=_WITHIN,
    example=("Simplify 3y^2 × 5y^4", "15y^6", "8y^6"),
)
def numbers_like_indices(task: TermStep) -> Iterator[Slip]:
    if size := _wrong_size(task):
        yield from _offer(task, task.result.sized(size))


@mistake(
    "Confuses the index laws for multiplying and for dividing",
    "Multiplying powers adds the indices. Dividing takes the second index from the first.",
    prior=0.4,
    variants={"reversed": 0.5, "product": 0.4, **_WITHIN},
    example=("Simplify y^9 ÷ y^4", "y^5", "y^13"),
)
def swaps_laws(task: TermStep) -> Iterator[Slip]:
    if task.op == "÷":
        yield from _offer(task, _by_law(task, add))
        yield from _offer(task, _by_law(task, lambda m, n: n - m), "reversed")
        yield from _offer(task, _by_law(task, mul), "product")
    elif task.op == "*" and task.a.degree != task.b.degree:
        yield from _offer(task, _by_law(task, sub), "product")


@mistake(
    "Uses the wrong law for a power of a power",
    "To raise a power to another power, multiply the indices.",
    prior=0.65,
    variants={"raised": 0.5, "number kept": 0.6, "number multiplied": 0.6, **_WITHIN},
    example=("Simplify (y^5)^3", "y^15", "y^8"),
)
def power_of_power(task: TermStep) -> Iterator[Slip]:
    if task.op == "^" and any(n != 1 for n in task.a.powers.values()):
        yield from _offer(task, _by_law(task, add))
        yield from _offer(task, _by_law(task, add, task.a.size), "number kept")
        yield from _offer(task, _by_law(task, add, _wrong_size(task)), "number multiplied")
        if task.b.size in range(2, 6):
            yield from _offer(task, _by_law(task, lambda m, n: m ** int(n)), "raised")


@mistake(
    "Applies a power to only part of a term",
    "A power outside a bracket applies to everything inside: the number and each letter.",
    prior=0.65,
    variants={"number": 0.5, "last letter": 0.6, **_WITHIN},
    example=("Simplify (5y^3)^2", "25y^6", "5y^6"),
)
def power_of_part(task: TermStep) -> Iterator[Slip]:
    if task.op == "^":
        yield from _offer(task, task.result.sized(task.a.size))
        yield from _offer(task, task.a.sized(task.result.size), "number")
        if len(task.a.letters) > 1:
            last = dict(task.result.letters[-1:])
            yield from _offer(task, Term.of(task.a.size, task.a.powers | last), "last letter")


@mistake(
    "Adds terms that should be multiplied",
    "These terms are multiplied. Multiply the numbers, and use a power for a repeated letter.",
    prior=0.45,
    variants={"sum": 0.7, "counted": 1.2, **_WITHIN},
    example=("Simplify w × w × w × w", "w^4", "4w"),
)
def adds_for_multiply(task: TermStep) -> Iterator[Slip]:
    if task.op != "*" or not task.alone:
        return
    terms = [task.a, task.b]
    result = task.result
    if result.degree > 1 and len(result.letters) == 1 and result.size == 1:
        yield task.becomes([Term.of(result.degree, {result.letters[0][0]: 1})], "counted")
        if len(factors(task.node)) == 2:
            yield task.becomes([task.a.sized(2)])
    elif len(summed := collected(terms)) < 2 or result.degree < 3:
        yield task.becomes(summed, "sum" * (len(summed) > 1))
        if task.b.size < 0 and len(summed) > 1:
            yield task.becomes([task.a, -task.b], "sum")


@mistake(
    "Takes a letter with no index to have an index of zero",
    "A letter on its own has an index of 1, which counts when you add or subtract indices.",
    prior=0.45,
    variants=_WITHIN,
    example=("Simplify y^6 ÷ y", "y^5", "y^6"),
)
def lone_letter(task: TermStep) -> Iterator[Slip]:
    if task.op != "^":
        right = add if task.op == "*" else sub
        yield from _offer(task, _by_law(task, lambda m, n: m if n == 1 else right(m * (m != 1), n)))


@mistake(
    "Gets the sign wrong when multiplying or dividing terms",
    "Two signs that are the same give a positive. Two that are different give a negative.",
    prior=0.7,
    variants={"added": 0.6, **_WITHIN},
    example=("Simplify -3y × -5y", "15y^2", "-15y^2"),
)
def wrong_sign(task: TermStep) -> Iterator[Slip]:
    if task.a.size < 0 or (task.b.size < 0 and task.op != "^"):
        yield from _offer(task, -task.result)
        if size := _wrong_size(task):
            yield from _offer(task, task.result.sized(-size), "added")


@mistake(
    "Ignores the sign of a negative index",
    "Keep the minus sign on the index when you add, subtract or multiply the indices.",
    prior=0.6,
    variants=_WITHIN,
    example=("Simplify y^7 × y^(-2)", "y^5", "y^9"),
)
def ignores_negative_index(task: TermStep) -> Iterator[Slip]:
    laws: dict[str, Law] = {"*": add, "÷": sub, "^": mul}
    yield from _offer(task, _by_law(task, lambda m, n: laws[task.op](abs(m), abs(n))))
    unsigned = {x: abs(n) for x, n in task.result.letters}
    yield from _offer(task, Term.of(task.result.size, unsigned), "result")


@mistake(
    "Keeps or loses the wrong letters when multiplying or dividing terms",
    "Deal with each letter in turn: count how many times it is multiplied and divided.",
    prior=0.3,
    variants={"squared": 0.5, "lost": 0.8, **_WITHIN},
    example=("Simplify 12ab ÷ 3b", "4a", "4ab"),
)
def wrong_letters(task: TermStep) -> Iterator[Slip]:
    result = task.result
    if task.op == "÷" and task.b.letters:
        yield from _offer(task, task.a.sized(result.size))
    if task.op == "÷" and result.letters and result.size != 1:
        yield from _offer(task, Term.of(result.size), "lost")
    elif task.op == "*" and task.a.letters and task.b.letters:
        yield from _offer(task, Term.of(result.size, dict.fromkeys(result.powers, 1)))
        if result.degree == len(result.letters):
            yield from _offer(task, result * Term(Fraction(1), result.letters[-1:]), "squared")


@mistake(
    "Writes the numbers side by side instead of multiplying them",
    "Letters are written side by side to multiply them, but numbers must be worked out.",
    prior=0.2,
    example=("Simplify 3p × 7q", "21pq", "37pq"),
)
def numbers_side_by_side(task: TermStep) -> Iterator[Slip]:
    if task.op == "*" and {task.a.size, task.b.size} <= set(range(2, 10)) and task.alone:
        yield task.becomes([task.result.sized(10 * task.a.size + task.b.size)])


@mistake(
    "Writes a multiplier as a power or after its letter",
    "To multiply a letter by a number, write the number in front of the letter.",
    prior=0.6,
    example=("Simplify w × 6", "6w", "w^6"),
)
def multiplier_as_power(task: TermStep) -> Iterator[Slip]:
    number, letter = sorted((task.a, task.b), key=lambda term: term.degree)
    is_plain = not number.letters and letter.size == letter.degree == 1
    if task.op == "*" and task.alone and is_plain and number.size in range(2, 20):
        yield task.becomes([letter**number.size])
        yield from number_behind(task.problem, task.result)


@mistake(
    "Divides terms the wrong way round, or multiplies them",
    "The term that is being divided goes on top, and the term you divide by goes underneath.",
    prior=0.15,
    variants={"fraction": 4},
    example=("Simplify w ÷ 6", "w/6", "6/w"),
)
def divides_wrongly(task: TermStep) -> Iterator[Slip]:
    if task.op == "÷" and task.alone:
        variant = "fraction" * ("/" in show(task.problem.answer))
        yield task.becomes([task.a * task.b], variant)
        if variant:
            yield task.becomes([task.b / task.a], variant)


@mistake(
    "Reads a negative or fractional index as a multiplier or a sign",
    "A negative index means one over the power. A fractional index means a root.",
    prior=0.6,
    variants={"zero": 1.3},
    example=("Which is equivalent to w^(-4)?", "1/w^4", "-4w"),
)
def misreads_index(task: Simplify) -> Iterator[Slip]:
    def misread(base: Var, index: Expr, n: Fraction) -> list[Expr]:
        if n == 0:
            return [num(0), base]
        if n < 0:
            return [index * base, -(base ** num(-n))]
        return [index * base, base ** num(-1 / n)] if n.denominator > 1 else []

    if len(terms_in(task.expr)) != 1 or show(task.expr).count("^") != 1:
        return
    for place, node in walk(task.expr):
        match node:
            case Op("^", (Var() as base, index)) if (n := exact(index)) is not None:
                for wrong in misread(base, index, n):
                    note = f"{show(node)} is taken as {show(wrong)}"
                    yield Slip(None, maths.replace(task.expr, place, wrong), note, "zero" * (not n))
