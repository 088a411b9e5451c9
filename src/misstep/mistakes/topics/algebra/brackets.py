"""Mistakes in multiplying out brackets."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product

from misstep.maths import Expr, Num, Op, beside, show
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.topics.algebra._algebra import expressions, with_plus
from misstep.mistakes.topics.algebra._terms import (
    ONE,
    Term,
    Terms,
    collected,
    factors,
    is_sum,
    term_of,
    terms_in,
    times,
)
from misstep.mistakes.topics.algebra.simplifying import Bracket, Brackets, Simplify, TermStep


def _added(a: Term, b: Term) -> Term:
    """The product of two terms with the sizes of their numbers added and the sign right."""
    size = abs(a.size) + abs(b.size)
    return (a * b).sized(size if a.size * b.size > 0 else -size)


def _within(task: Bracket) -> str:
    return "within" * (not task.alone)


@mistake(
    "Multiplies only the first term in the bracket",
    "The term outside multiplies every term inside the bracket, not just the first.",
    prior=0.75,
    variants={"within": 0.55, "signed": 0.4},
    example=("Expand 7(2x + 3)", "14x + 21", "14x + 3"),
)
def first_term_only(task: Bracket) -> Iterator[Slip]:
    first, *rest = task.inside
    if abs(task.outside) != ONE:
        yield task.becomes([task.outside * first, *rest], _within(task))
        if task.outside.size < 0:
            yield task.becomes([task.outside * first, *(-term for term in rest)], "signed")


@mistake(
    "Multiplies only the last term in the bracket",
    "The term outside multiplies every term inside the bracket, including the first.",
    prior=0.33,
    variants={"within": 0.3},
    example=("Expand 7(x + 3)", "7x + 21", "x + 21"),
)
def last_term_only(task: Bracket) -> Iterator[Slip]:
    *rest, last = task.inside
    if abs(task.outside) != ONE:
        yield task.becomes([*rest, task.outside * last], _within(task))


@mistake(
    "Adds the number outside a bracket instead of multiplying by it",
    "A number next to a bracket multiplies what is inside. It is not added on.",
    prior=0.35,
    variants={"both": 0.8, "first": 0.5, "within": 0.3},
    example=("Expand 7(2x + 3)", "14x + 21", "14x + 10"),
)
def adds_the_outside(task: Bracket) -> Iterator[Slip]:
    k = task.outside
    if k.size.denominator > 1 or abs(k.size) == 1 or len(task.inside) != 2:
        return
    a, b = task.inside
    second = (k * b).sized(k.size + b.size)
    yield task.becomes([k * a, second], _within(task))
    if task.alone:
        yield task.becomes([_added(k, a), second], "both")
        yield task.becomes([_added(k, a), k * b], "first")
        yield task.becomes([k * a, _added(k, b)], "first")
        if b.size < 0 < k.size + b.size:
            yield task.becomes([k * a, -second], "first")


@mistake(
    "Does not apply a minus sign to every term in the bracket",
    "A negative outside a bracket changes the sign of every term inside it.",
    prior=0.8,
    variants={"first": 0.5, "both": 0.55},
    example=("Expand -4(x - 6)", "-4x + 24", "-4x - 24"),
)
def minus_not_shared(task: Bracket) -> Iterator[Slip]:
    first, *rest = times([task.outside], task.inside)
    if task.outside.size < 0:
        yield task.becomes([first, *(-term for term in rest)])
        yield task.becomes([-first, *(-term for term in rest)], "both")
        if task.alone:
            yield task.becomes([-first, *rest], "first")


@mistake(
    "Loses the minus sign of a term inside the bracket",
    "Each term keeps the sign in front of it. A positive times a negative is negative.",
    prior=0.25,
    example=("Expand 4(x - 6)", "4x - 24", "4x + 24"),
)
def drops_inner_minus(task: Bracket) -> Iterator[Slip]:
    if task.outside.size > 0:
        yield task.becomes([abs(term) for term in times([task.outside], task.inside)])


@mistake(
    "Doubles a letter when multiplying it by itself",
    "A letter times itself is that letter squared. Doubling it would be adding it to itself.",
    prior=0.45,
    variants={"first only": 0.7, "lost": 0.7},
    example=("Expand y(y + 6)", "y^2 + 6y", "2y + 6y"),
)
def doubles_the_letter(task: Bracket) -> Iterator[Slip]:
    k, (first, *rest) = task.outside, task.inside
    if k.letters and k.letters == first.letters:
        doubled = first.sized(k.size + first.size)
        yield task.becomes([doubled, *times([k], rest)])
        yield task.becomes([doubled, *rest], "first only")
        if abs(k.size * first.size) > 1:
            yield task.becomes([first.sized(k.size * first.size), *times([k], rest)], "lost")


@mistake(
    "Multiplies a term by the number outside the bracket but not by the letter",
    "Both the number and the letter outside multiply every term in the bracket.",
    prior=0.5,
    example=("Expand 3y(y + 6)", "3y^2 + 18y", "3y^2 + 18"),
)
def leaves_out_the_letter(task: Bracket) -> Iterator[Slip]:
    k, (first, *rest) = task.outside, task.inside
    if k.letters and abs(k.size) != 1:
        yield task.becomes([k * first, *times([Term.of(k.size)], rest)])


@mistake(
    "Joins unlike terms together after expanding",
    "Terms with different letters cannot be added into one term. Leave them as a sum.",
    prior=0.12,
    example=("Expand 7(2x + 3)", "14x + 21", "35x"),
)
def joins_afterwards(task: Bracket) -> Iterator[Slip]:
    terms = times([task.outside], task.inside)
    if task.alone:
        highest = max(terms, key=lambda term: term.degree)
        yield task.becomes([highest.sized(sum(term.size for term in terms))])


def _grid(task: Brackets) -> list[Term]:
    """The products of the first two brackets: first, outer, inner, last."""
    return times(*task.brackets[:2])


def _then(task: Brackets, grid: Terms, variant: str = "") -> Slip:
    """The rest of the multiplying is done correctly."""
    return task.becomes(reduce(times, [[task.outside], *task.brackets[2:]], list(grid)), variant)


@mistake(
    "Multiplies only the first terms and the last terms of the brackets",
    "Every term in one bracket multiplies every term in the other. A grid helps you find them all.",
    prior=0.55,
    variants={"power": 1.5, "sign": 0.9},
    example=("Expand (x + 6)^2", "x^2 + 12x + 36", "x^2 + 36"),
)
def firsts_and_lasts(task: Brackets) -> Iterator[Slip]:
    first, last = (reduce(Term.__mul__, (b[at] for b in task.brackets)) for at in (0, -1))
    is_power = all(bracket == task.brackets[0] for bracket in task.brackets)
    yield task.becomes(times([task.outside], [first, last]), "power" * is_power)
    if is_power and task.brackets[0][-1].size < 0:
        yield task.becomes(times([task.outside], [first, -last]), "sign")


@mistake(
    "Adds the last terms of the brackets instead of multiplying them",
    "The last terms are multiplied, like every other pair of terms.",
    prior=0.45,
    variants={"swapped": 0.5, "no middle": 0.5},
    example=("Expand and simplify (x + 6)(x + 3)", "x^2 + 9x + 18", "x^2 + 9x + 9"),
)
def adds_last_terms(task: Brackets) -> Iterator[Slip]:
    first, *middle, last = _grid(task)
    p, q = (bracket[-1] for bracket in task.brackets[:2])
    if p.letters == q.letters:
        added = last.sized(p.size + q.size)
        yield _then(task, [first, *middle, added])
        if p == q:
            yield _then(task, [first, added], "no middle")
        elif len(together := collected(middle)) == 1 and first.size == 1:
            yield _then(task, [first, together[0].sized(last.size), added], "swapped")


@mistake(
    "Gets the sign wrong when multiplying the last terms of the brackets",
    "Two negatives multiply to a positive. A negative and a positive multiply to a negative.",
    prior=0.55,
    example=("Expand and simplify (x - 6)(x - 3)", "x^2 - 9x + 18", "x^2 - 9x - 18"),
)
def sign_of_last(task: Brackets) -> Iterator[Slip]:
    *rest, last = _grid(task)
    if any(bracket[-1].size < 0 for bracket in task.brackets[:2]):
        yield _then(task, [*rest, -last])


@mistake(
    "Gets a sign wrong in the middle terms when expanding brackets",
    "Keep each term's sign with it as you multiply, and again as you collect the middle terms.",
    prior=0.4,
    variants={"one": 0.6, "all": 1},
    example=("Expand and simplify (x - 6)(x + 2)", "x^2 - 4x - 12", "x^2 + 4x - 12"),
)
def sign_of_middle(task: Brackets) -> Iterator[Slip]:
    first, *middle, last = grid = _grid(task)
    if len(middle) == 2 and any(term.size < 0 for term in grid):
        outer, inner = middle
        yield _then(task, [first, -outer, -inner, last])
        yield _then(task, [first, -outer, inner, last], "one")
        yield _then(task, [first, outer, -inner, last], "one")
        yield _then(task, [abs(term) for term in grid], "all")


@mistake(
    "Misses one of the products when expanding brackets",
    "Two terms times two terms gives four products. Check that you have all of them.",
    prior=0.1,
    variants={"square": 2.5},
    example=("Expand (x + 6)^2", "x^2 + 12x + 36", "x^2 + 6x + 36"),
)
def misses_a_product(task: Brackets) -> Iterator[Slip]:
    grid = _grid(task)
    for at in (1, 2) if len(grid) == 4 else ():
        yield _then(task, grid[:at] + grid[at + 1 :], "square" * (grid[1] == grid[2]))


@mistake(
    "Adds the first terms of the brackets instead of multiplying them",
    "Multiply the numbers in the first terms. A letter times itself is that letter squared.",
    prior=0.22,
    variants={"brackets": 1.1},
    example=("Expand (2x + 1)(3x + 4)", "6x^2 + 11x + 4", "5x^2 + 11x + 4"),
)
def adds_first_terms(task: Brackets) -> Iterator[Slip]:
    first, *rest = _grid(task)
    a, b = (bracket[0] for bracket in task.brackets[:2])
    if a.letters == b.letters and len(task.brackets) == 2:
        yield _then(task, [(a if first.size == 1 else first).sized(a.size + b.size), *rest])
        yield _then(task, collected([*task.brackets[0], *task.brackets[1]]), "brackets")


@mistake(
    "Ignores the numbers in front of the letters when expanding brackets",
    "The number in front of a letter is part of its term, so it is multiplied too.",
    prior=0.25,
    example=("Expand (3x + 1)^2", "9x^2 + 6x + 1", "3x^2 + 6x + 1"),
)
def ignores_coefficient(task: Brackets) -> Iterator[Slip]:
    first, *rest = _grid(task)
    (a, *p), (b, *q) = task.brackets[:2]
    if a == b:
        yield _then(task, [first.sized(a.size), *rest])
    yield _then(task, [first, *times([a.sized(1), *p], [b.sized(1), *q])[1:]], "middle")


@mistake(
    "Misreads the sign of a term in one of the brackets",
    "Each term takes the sign in front of it into every product that it is part of.",
    prior=0.2,
    variants={"negatives": 1.8},
    example=("Expand and simplify (x - 6)(x - 2)", "x^2 - 8x + 12", "x^2 - 4x - 12"),
)
def misreads_a_sign(task: Brackets) -> Iterator[Slip]:
    first, second = task.brackets[:2]
    both = "negatives" * (max(first[-1].size, second[-1].size) < 0)
    for a, b in (first, second), (second, first):
        if a[-1].size < 0:
            yield _then(task, times([*a[:-1], -a[-1]], b), both)


@dataclass(frozen=True)
class OneProduct(Simplify):
    """One cell of the grid for two brackets, which the stem points at."""

    a: Term
    b: Term

    def parts(self) -> Iterator[TermStep]:
        yield TermStep(self.problem, self.expr, (), "*", self.a, self.b)

    def finish(self, slip: Slip) -> Slip | None:
        """As a term of an expansion it is written with its sign."""
        done = super().finish(slip)
        if done and isinstance(done.answer, Expr) and show(self.problem.answer).startswith("-"):
            text = self.problem.style.write(done.answer)
            if term_of(done.answer) and not show(done.answer).startswith("-"):
                return replace(done, answer=with_plus(text), calculation=None)
        return done


@reader
def one_product(problem: Problem) -> Iterator[OneProduct]:
    if not problem.expr or not problem.says("arrow|grid|two terms|indicated"):
        return
    key = term_of(problem.expr)
    for expr in expressions(problem):
        if key and len(brackets := factors(expr)) == 2:
            for a, b in product(*map(terms_in, brackets)):
                if a * b == key:
                    yield OneProduct(problem, a.expr() * b.expr(), a, b)
                    return


@mistake(
    "Multiplies every bracket by the number in front",
    "The number in front is just one factor. Expand the brackets first, then multiply once.",
    prior=0.5,
    example=("Expand 3(x + 1)^2", "3x^2 + 6x + 3", "9x^2 + 18x + 9"),
)
def outside_twice(task: Brackets) -> Iterator[Slip]:
    yield _then(task, times([task.outside], _grid(task)))


@mistake(
    "Adds or subtracts the number before a bracket before multiplying",
    "Multiply out the bracket first. Only then add or subtract the other terms.",
    prior=0.5,
    example=("Expand and simplify 7 - 2(x + 4)", "-2x - 1", "5x + 20"),
)
def works_left_to_right(task: Simplify) -> Iterator[Slip]:
    match task.expr:
        case Op("+" | "-" as op, (Num() as first, Op("·", (Num() as second, bracket)))):
            if is_sum(bracket):
                yield Slip(calculation=beside(Op(op, (first, second)), bracket))
