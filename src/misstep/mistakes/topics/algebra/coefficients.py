"""Questions that ask for only some numbers of a result: those under a star, or behind a letter."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from misstep.maths import Answer, Expr, Op, Point, Quantity, Relation, show, unbracketed, variables
from misstep.maths.shapes import is_expanded, is_simplified
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.topics.algebra._algebra import (
    algebraic_key,
    expressions,
    filled,
    items_of,
    key_values,
    with_plus,
)
from misstep.mistakes.topics.algebra._terms import (
    ONE,
    Term,
    Terms,
    addends,
    coefficients,
    collected,
    common_factor,
    factor_pairs,
    factors,
    is_sum,
    polynomial,
    product,
    row,
    term_of,
    terms_in,
)
from misstep.mistakes.topics.algebra.completing_squares import quadratics
from misstep.mistakes.topics.algebra.factorising import factorised
from misstep.mistakes.topics.algebra.simplifying import Simplify

Label = tuple[Hashable, ...]
"""Where a number stands in a result."""

ASKS_FOR_PART = (
    r"□|replace|\bstar\b|covered|missing|hidden|coefficient|constant|\bbox\b|≡|in the form|"
    r"values? of [a-z]\b|\bterm in\b"
)
_SYMBOLS = {
    "star": r"\\(?:big)?star|[★☆⭐]",
    "triangle": r"\\(?:black|big)?triangle\w*|\\Delta|[▲△]",
    "circle": r"\\bigcirc|\\bullet|[●○◯]",
    "square": r"\\(?:black)?square|\\Box|[■□]",
}


def numbers_of(answer: Answer | Expr, at: Label = ()) -> dict[Label, Fraction]:
    """Each signed number of a result, by where it stands."""
    match answer:
        case Quantity(expr) | Relation((_, expr)):
            return numbers_of(expr, at)
        case Point(coords):
            return {
                (*at, n): value for n, c in enumerate(coords) if (value := exact(c)) is not None
            }
    if isinstance(answer, Expr):
        found = {k: v for part in addends(unbracketed(answer)) for k, v in _in_term(part, at)}
        return found | {label: Fraction(0) for label in _gaps(answer, at) if label not in found}
    items = items_of(answer)
    each = (numbers_of(item, (*at, n)) for n, item in enumerate(items) if len(items) > 1)
    return {label: value for numbers in each for label, value in numbers.items()}


def _gaps(expr: Expr, at: Label) -> Iterator[Label]:
    """Where the lower terms of a quadratic or a cubic stand, even if they have vanished."""
    terms = terms_in(expr) if is_expanded(expr) else ()
    if len(terms) > 1 and len(names := variables(expr)) == 1 and terms[0].degree in (2, 3):
        for power in range(int(terms[0].degree)):
            yield *at, Term.of(1, dict.fromkeys(names, power)).letters


def _in_term(part: Expr, at: Label) -> Iterator[tuple[Label, Fraction]]:
    if term := term_of(part):
        yield (*at, term.letters), term.size
        yield from (((*at, "index", name), n) for name, n in term.letters)
    elif isinstance(part, Op) and part.op == "/":
        for index, arg in enumerate(part.args):
            yield from numbers_of(arg, (*at, "/", index)).items()
    else:
        outside, brackets = ONE, []
        for factor in dict.fromkeys(factors(part)):
            outside *= term_of(factor) or ONE
            brackets += [factor] * is_sum(factor)
        yield (*at, "outside"), outside.size
        for index, bracket in enumerate(brackets):
            yield from numbers_of(bracket, (*at, "bracket", index)).items()


@dataclass(frozen=True)
class Part(Checked):
    """The key's numbers are those at `labels` in the result of another task."""

    whole: Task
    labels: tuple[Label, ...]
    signs: tuple[int, ...]
    """-1 where the question has already printed a minus sign in front of the number."""
    is_one_term: bool

    def parts(self) -> Iterator[Task]:
        yield self.whole

    def finish(self, slip: Slip) -> Slip | None:
        if not isinstance(slip.answer, Expr | Answer):
            return None
        numbers = numbers_of(slip.answer)
        if self.is_one_term:
            numbers |= self._lone_term(slip.answer)
        values = [
            s * numbers.get(at, Fraction(0)) for at, s in zip(self.labels, self.signs, strict=True)
        ]
        if values == key_values(self.problem) or not numbers.keys() >= set(self.labels):
            return None
        text = filled(self.problem, *values)
        if re.search(r"[=(] ?\+", self.problem.key) or self.problem.key.startswith("+"):
            text = text.replace("+-", "-")
        elif len(values) == 1 and values[0] > 0 and self.problem.says(r"[\w)] ?□|□ [a-z]\b"):
            text = with_plus(text)
        text = re.sub(r"\s*\((?:or just|no )[^)]*\)\s*$", "", text)
        result = show(slip.answer)
        note = slip.note if result in slip.note else f"{slip.note}, giving {result}"
        return replace(slip, answer=text, calculation=None, note=note.removeprefix(", giving "))

    def _lone_term(self, answer: Expr | Answer) -> dict[Label, Fraction]:
        """A single term's coefficient is read off whatever its powers have become."""
        term = term_of(answer) if isinstance(answer, Expr) else None
        return {self.labels[0]: term.size} if term and "index" not in self.labels[0] else {}

    @property
    def kind(self) -> str:
        return f"Part.{self.whole.kind}"


def part_of(problem: Problem, whole: Task, result: Expr | Answer) -> Iterator[Part]:
    """The reading in which the key's numbers are numbers of `result`, if they all are."""
    wanted = key_values(problem)
    is_worded = len(wanted) > 1 and problem.value is None and not re.search("=|and|,", problem.key)
    if not 0 < len(wanted) <= 4 or is_worded or algebraic_key(problem):
        return
    numbers = numbers_of(result)
    order = sorted(numbers, key=lambda label: "index" in label and not problem.says(r"\^\(?[□a-z]"))
    if len(wanted) == 1 and (place := _place_from_end(problem)) is not None:
        plain = [label for label in order if "index" not in label]
        order = [*plain[::-1][place : place + 1], *order]
    labels, signs = list[Label](), list[int]()
    for value in wanted:
        ways = [1, -1] if problem.says(r"- [□a-z]") else [1]
        free = (
            (at, s) for s in ways for at in order if at not in labels and s * numbers[at] == value
        )
        if not (found := next(free, None)):
            return
        labels.append(found[0])
        signs.append(found[1])
    is_one_term = isinstance(result, Expr) and bool(term_of(result))
    yield Part(problem, whole, tuple(labels), tuple(signs), is_one_term)


def symbol_asked(problem: Problem) -> str | None:
    asked = problem.says(rf"(?:replaces?|by|under|behind|of) the (?:\w+ )?({'|'.join(_SYMBOLS)})")
    return asked[1] if asked else None


def _place_from_end(problem: Problem) -> int | None:
    """How many symbols come after the one that is asked about."""
    found = {name: re.search(pattern, problem.stem) for name, pattern in _SYMBOLS.items()}
    starts = {name: match.start() for name, match in found.items() if match}
    asked = symbol_asked(problem)
    return sum(start > starts[asked] for start in starts.values()) if asked in starts else None


def factorisation(expr: Expr) -> Expr | None:
    """With its common factor taken out, and a quadratic in two brackets if it will go."""
    terms = collected(terms_in(expr))
    k, letter = common_factor(terms), min(variables(expr))
    inside = [term / k for term in terms]
    a, b, c = coefficients(row(inside), letter, 2) or [Fraction(0)] * 3
    for m, n in factor_pairs(a):
        for small, large in factor_pairs(c):
            for p in small, -small, large, -large:
                if n * (c / p) + m * p == b:
                    return product(k, polynomial(letter, n, p), polynomial(letter, m, c / p))
    return product(k, inside) if k != ONE else None


def _results(problem: Problem) -> Iterator[tuple[Task, Expr]]:
    if problem.says(r"complet\w+ the square|[□a-z] ?\)\^2"):
        for square in quadratics(problem):
            yield square, square.solve()
    for expr in expressions(problem)[:2]:
        terms = sorted(collected(terms_in(expr)), key=lambda term: -term.degree)
        if not terms or len(variables(expr)) > 3:
            continue
        if (
            len(terms) < len(terms_in(expr))
            or not is_expanded(expr)
            or (len(terms) == 1 and row(terms) != expr)
        ):
            yield Simplify(Problem("", show(row(terms))), expr), row(terms)
        elif len(terms) > 1 and problem.says(r"factor|[≡=] \S*\("):
            result = factorisation(expr)
            if result and (task := factorised(Problem("", show(result)), expr, result)):
                yield task, result


@reader
def part_of_expression(problem: Problem) -> Iterator[Part]:
    cue = r"expand|simplif|multipl|factor|≡|in the form|complet|coefficient"
    if (
        problem.style.numbers
        and expressions(problem)
        and all(map(problem.says, (cue, ASKS_FOR_PART)))
    ):
        for task, result in _results(problem):
            yield from part_of(problem, task, result)


@dataclass(frozen=True)
class Naming(Checked):
    """The key is the coefficient of one of these terms."""

    terms: Terms


@reader
def naming(problem: Problem) -> Iterator[Naming]:
    if problem.value is not None and problem.says("coefficient|constant|common difference"):
        for expr in expressions(problem)[:1]:
            sizes = [term.size for term in terms_in(expr)]
            if problem.value in sizes and is_expanded(expr) and is_simplified(expr):
                yield Naming(problem, terms_in(expr))


@mistake(
    "Picks the wrong number, or drops its sign, when naming part of an expression",
    "Tell the number that multiplies the letter from the one that stands alone, and keep its sign.",
    prior=0.6,
    variants={"letter": 0.6},
    example=("What is the coefficient of w in 9 - 4w?", "-4", "9"),
)
def wrong_part(task: Naming) -> Iterator[Slip]:
    for term in task.terms[:4]:
        if term.size != task.problem.value:
            yield Slip(term.size, None, f"The number in {show(term.expr())} is given")
        elif term.size < 0:
            yield Slip(-term.size, None, "The minus sign is dropped")
        if term.size == task.problem.value and term.letters and task.problem.says("coefficient"):
            yield Slip(term.expr(), None, "The letter is included", "letter")
