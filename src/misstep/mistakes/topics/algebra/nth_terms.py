"""Position-to-term and term-to-term rules: finding them, and using them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from misstep.maths import Expr, Var, num, show, variables
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics.algebra._algebra import algebraic_key, expressions, filled, key_values
from misstep.mistakes.topics.algebra._balance import Line
from misstep.mistakes.topics.algebra._runs import CUE, family_of, positions, runs
from misstep.mistakes.topics.algebra._terms import coefficients, like_key, polynomial, row
from misstep.mistakes.topics.algebra.coefficients import ASKS_FOR_PART, part_of
from misstep.mistakes.topics.algebra.equations import Equation
from misstep.mistakes.topics.algebra.function_machines import Machine, chains, through
from misstep.mistakes.topics.algebra.substitution import Substitution, misreadings

_ANY_SEQUENCE = r"^(?!.*\[picture).*\b(?:of|for) an? (?:\w+ ){0,2}sequence"
"""Unless it gives two numbers, such a stem has many rules that fit."""


@dataclass(frozen=True)
class NthTerm(Task):
    """The rule an^2 + bn + c is to be found. `a` is 0 for a linear sequence."""

    letter: str
    a: Fraction
    b: Fraction
    c: Fraction

    def solve(self) -> Expr:
        return row(polynomial(self.letter, self.a, self.b, self.c))

    def term(self, n: int) -> Fraction:
        return (self.a * n + self.b) * n + self.c

    def gives(self, sizes: Sequence[Fraction | int], how: str, variant: str = "") -> Iterator[Slip]:
        if not (terms := polynomial(self.letter, *sizes)):
            return
        rule = row(terms) if self.b < 0 < terms[0].size else like_key(terms, self.problem)
        if [*sizes] != [self.a, self.b, self.c][-len(sizes) :] and any(sizes[:-1]):
            yield Slip(rule, None, f"{how}, giving {show(rule)}", variant)

    @property
    def kind(self) -> str:
        return "NthTerm" + ".quadratic" * bool(self.a)


@dataclass(frozen=True)
class TermsOfRule(Task):
    """The terms at some positions, from a position-to-term rule."""

    rule: Expr
    places: Sequence[int]

    def at(self, n: int | Fraction) -> Substitution:
        return Substitution(self.problem, self.rule, dict.fromkeys(variables(self.rule), num(n)))

    def solve(self) -> str | None:
        return self.listing([self.at(n).solve() for n in self.places])

    def listing(self, terms: Sequence[Expr]) -> str | None:
        values = [value for term in terms if (value := exact(term)) is not None]
        return filled(self.problem, *values) if len(values) == len(self.places) else None

    def gives(self, terms: Sequence[Expr], how: str, variant: str = "") -> Iterator[Slip]:
        if len(terms) == 1:
            yield Slip(None, terms[0], how, variant)
        elif text := self.listing(terms):
            yield Slip(text, None, f"{how}: {', '.join(map(show, terms))}", variant)

    def parts(self) -> Iterator[Task]:
        if len(self.places) == 1:
            yield self.at(self.places[0])


@dataclass(frozen=True)
class Position(Task):
    """Where `value` comes in the sequence with this rule."""

    rule: NthTerm
    value: Fraction

    def solve(self) -> Fraction:
        return (self.value - self.rule.c) / self.rule.b

    def parts(self) -> Iterator[Equation]:
        yield Equation(self.problem, Line(self.rule.solve(), num(self.value), self.rule.letter))


def _fitted(problem: Problem, letter: str) -> Iterator[NthTerm]:
    for run in runs(problem)[:3]:
        first = min(run.terms)
        if run.step:
            yield NthTerm(
                problem, letter, Fraction(0), run.step, run.terms[first] - first * run.step
            )
        elif run.is_unbroken and family_of(run.values) in ("quadratic", "geometric", "Fibonacci"):
            u, v, w = run.values[:3]
            a = (u - 2 * v + w) / 2
            yield NthTerm(problem, letter, a, v - u - 3 * a, 2 * u - v + 2 * a)


@reader
def rule_of_sequence(problem: Problem) -> Iterator[Task]:
    if not problem.says(r"sequence|pattern|n ?th[ -]term|position"):
        return
    if key := algebraic_key(problem):
        letter = min(variables(key))
        is_open = problem.says(_ANY_SEQUENCE) and sum(n.unit != "th" for n in problem.numbers) < 2
        if not (is_open or expressions(problem)) and (sizes := coefficients(key, letter, 2)):
            yield NthTerm(problem, letter, *sizes)
        yield from _fitted(problem, letter)
    elif problem.says(ASKS_FOR_PART) and problem.says("n ?th|rule"):
        for rule in _fitted(problem, "n"):
            yield from part_of(problem, rule, rule.solve())
    if problem.value is not None and problem.says(
        "position|which term|what term|term number|which pattern"
    ):
        stated = (coefficients(expr, "n", 1) for expr in expressions(problem))
        rules = [NthTerm(problem, "n", Fraction(0), *sizes) for sizes in stated if sizes]
        for rule in rules or [rule for rule in _fitted(problem, "n") if not rule.a]:
            for number in problem.numbers[-3:]:
                yield Position(problem, rule, exact(number.expr) or Fraction(0))


@reader
def terms_of_rule(problem: Problem) -> Iterator[Task]:
    if not problem.says(CUE) or algebraic_key(problem):
        return
    if not 0 < (count := len(key_values(problem))) <= 6:
        return
    rules = [expr for expr in expressions(problem) if len(variables(expr)) == 1][:2]
    if not rules and problem.says("position"):
        rules = [through(Var("n"), chain) for chain in chains(problem)][:1]
    for rule in rules:
        for places in [[at] for at in positions(problem)] if count == 1 else [range(1, count + 1)]:
            yield TermsOfRule(problem, rule, places)
    if count == 1 and not rules and problem.says("term.to.term|rule"):
        yield from _by_term_to_term(problem)


def _by_term_to_term(problem: Problem) -> Iterator[Machine]:
    places = positions(problem)
    steps = abs(places[0] - places[1]) if len(places) > 1 else 1
    starts = dict.fromkeys(n.expr for n in problem.numbers[:8] if n.unit != "th")
    for chain in chains(problem) if steps <= 5 else ():
        if len(chain) == 1 and chain[0][0] in ("+", "-"):
            continue  # A linear sequence has mistakes of its own.
        for start, backwards in product(starts, (False, True)):
            task = Machine(problem, start, chain, backwards, steps)
            if exact(task.solve()) == problem.value:
                yield task
                return


@mistake(
    "Writes the term-to-term rule as the nth term",
    "Adding the same amount each time makes it a multiple of n. The difference goes in front of n.",
    prior=0.6,
    example=("Find the nth term of the sequence 7, 11, 15, 19", "4n + 3", "n + 4"),
)
def term_to_term(task: NthTerm) -> Iterator[Slip]:
    if not task.a:
        yield from task.gives([1, task.b], "The difference is added to the position")


@mistake(
    "Uses the first term as the number that is added in the nth term",
    "The number on the end is the term that would come before the first one. Test with n = 1.",
    prior=0.55,
    variants={"second": 0.4},
    example=("Find the nth term of the sequence 7, 11, 15, 19", "4n + 3", "4n + 7"),
)
def first_term_as_constant(task: NthTerm) -> Iterator[Slip]:
    yield from task.gives([task.a, task.b, task.term(1)], "The first term is put on the end")
    if task.b < 0 and not task.a:
        yield from task.gives(
            [task.b, task.term(2)], "The first term is adjusted the wrong way", "second"
        )


@mistake(
    "Swaps the roles of the numbers in the nth term",
    "The difference between the terms is the number that multiplies n.",
    prior=0.4,
    variants={"first": 0.8},
    example=("Find the nth term of the sequence 7, 11, 15, 19", "4n + 3", "3n + 4"),
)
def swaps_numbers(task: NthTerm) -> Iterator[Slip]:
    if not task.a:
        yield from task.gives([task.c, task.b], "The two numbers change places")
        yield from task.gives([task.term(1), task.b], "The first term multiplies n", "first")


@mistake(
    "Does not adjust the nth term to fit the first term",
    "Compare your rule's terms with the sequence, then add or subtract to make them match.",
    prior=0.4,
    variants={"sign": 0.8, "middle": 0.8},
    example=("Find the nth term of the sequence 7, 11, 15, 19", "4n + 3", "4n"),
)
def no_adjustment(task: NthTerm) -> Iterator[Slip]:
    a, b, c = task.a, task.b, task.c
    yield from task.gives([a, b, 0], "Nothing is added on")
    yield from task.gives([a, b, -c], "The adjustment is made the wrong way", "sign")
    if a and b:
        yield from task.gives([a, 0, b + c], "Only the first term is matched", "middle")
        yield from task.gives([a, -b, -c], "The sequence is subtracted from the squares", "sign")


@mistake(
    "Uses a positive difference for a decreasing sequence",
    "The terms go down, so the number in front of n is negative.",
    prior=0.5,
    variants={"kept": 0.8, "first": 0.5},
    example=("Find the nth term of the sequence 20, 17, 14, 11", "-3n + 23", "3n + 17"),
)
def ignores_decrease(task: NthTerm) -> Iterator[Slip]:
    if task.b < 0 and not task.a:
        how = "The difference is taken as positive"
        yield from task.gives([-task.b, task.term(2)], how)
        yield from task.gives([-task.b, task.c], how, "kept")
        yield from task.gives([-task.b, task.term(1)], how, "first")


@mistake(
    "Does not halve the second difference of a quadratic sequence",
    "The number in front of n squared is half of the second difference.",
    prior=0.55,
    variants={"refitted": 0.6, "first difference": 0.5},
    example=("Find the nth term of the sequence 4, 7, 12, 19", "n^2 + 3", "2n^2 + 3"),
)
def second_difference(task: NthTerm) -> Iterator[Slip]:
    if a := task.a:
        how = f"The second difference, {2 * a}, is not halved"
        yield from task.gives([2 * a, task.b, task.c], how)
        yield from task.gives([2 * a, task.b, task.c - a], how, "refitted")
        step = task.term(2) - task.term(1)
        how = "The first difference is used throughout"
        yield from task.gives([0, step, task.term(1) - step], how, "first difference")
        yield from task.gives(
            [a, step, task.c], "The first difference multiplies n", "first difference"
        )


@mistake(
    "Starts a sequence from the wrong position",
    "For the first term put n = 1, for the second put n = 2, and so on.",
    prior=0.45,
    variants={"later": 0.22},
    example=("Write the first three terms of the sequence 4n + 1", "5, 9, 13", "1, 5, 9"),
)
def wrong_position(task: TermsOfRule) -> Iterator[Slip]:
    for shift, variant in (-1, "later" * (task.places[0] > 1)), (1, "later"):
        terms = [task.at(n + shift).solve() for n in task.places]
        yield from task.gives(terms, f"Starting from n = {task.places[0] + shift}", variant)


@mistake(
    "Reads the first term or the step straight from the numbers of the rule",
    "Substitute the position for n and work out the whole of the rule.",
    prior=0.5,
    variants={"position": 0.5},
    example=("What is the first term of the sequence 4n + 9?", "13", "4"),
)
def reads_off(task: TermsOfRule) -> Iterator[Slip]:
    if not (sizes := coefficients(task.rule, min(variables(task.rule)), 1)):
        return
    b, c = sizes
    if task.places[0] == 1:
        how = f"{b} is taken as the first term"
        yield from task.gives([num(b + c * (n - 1)) for n in task.places], how)
    if list(task.places) == [1]:
        yield Slip(1, None, "The position is given instead of the term", "position")


@mistake(
    "Uses a position-to-term rule as a term-to-term rule",
    "Put the position into the rule each time, not the term before.",
    prior=0.4,
    example=("Write the first three terms of the sequence 2n + 1", "3, 5, 7", "3, 7, 15"),
)
def feeds_back(task: TermsOfRule) -> Iterator[Slip]:
    terms = [task.at(1).solve()]
    for _ in task.places[1:]:
        terms.append(task.at(exact(terms[-1]) or 0).solve())
    if len(terms) > 1:
        yield from task.gives(terms, "Each term is put back into the rule")


@mistake(
    "Misreads the rule of a sequence in every term",
    "A number in front of n multiplies it, and a power applies to n alone, before anything else.",
    prior=0.4,
    example=("Write the first three terms of the sequence 3n^2", "3, 12, 27", "9, 36, 81"),
)
def misreads_rule(task: TermsOfRule) -> Iterator[Slip]:
    for rule in misreadings(task.rule) if len(task.places) > 1 else ():
        terms = [task.at(n).worked(rule) for n in task.places]
        yield from task.gives(terms, f"The rule is taken as {show(rule)}")


@mistake(
    "Finds the term at a position instead of the position of a term",
    "The number is a term, so set the rule equal to it and solve for n.",
    prior=0.55,
    example=("Which term of the sequence 4n + 1 is 33?", "8", "133"),
)
def term_for_position(task: Position) -> Iterator[Expr]:
    yield num(task.rule.b) * task.value + task.rule.c
