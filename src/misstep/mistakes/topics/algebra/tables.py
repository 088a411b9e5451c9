"""Tables of inputs and outputs: finding the rule, or an output that is missing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import num, variables
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.topics.algebra._algebra import Pair, algebraic_key, expressions, points
from misstep.mistakes.topics.algebra._runs import stem_values, tables
from misstep.mistakes.topics.algebra._terms import coefficients, polynomial, row


@dataclass(frozen=True)
class MissingOutput(Task):
    """The output for `given`, where the known pairs lie on a straight line."""

    pairs: Sequence[Pair]
    given: Fraction

    def solve(self) -> Fraction | None:
        (a, b), (c, d) = self.pairs[:2]
        m = (d - b) / (c - a)
        fits = m and all(y == b + m * (x - a) for x, y in self.pairs)
        return b + m * (self.given - a) if fits else None


@reader
def missing_output(problem: Problem) -> Iterator[MissingOutput]:
    if problem.value is None or not problem.says("table|input|output") or expressions(problem):
        return
    values = stem_values(problem)
    half = len(values) // 2
    for at in dict.fromkeys((len(values) - 1, half)) if half > 2 else ():
        for pairs in tables(values[:at] + values[at + 1 :]):
            yield MissingOutput(problem, pairs, values[at])


@mistake(
    "Continues a table from its outputs, or from one pair, without using the rule",
    "Find the rule that turns every input into its output, then use it on the new input.",
    prior=0.55,
    variants={"pair": 0.7},
    example=("Inputs 1, 2, 3 give outputs 4, 8, 12. What is the output for 7?", "28", "16"),
)
def ignores_the_rule(task: MissingOutput) -> Iterator[Slip]:
    (_, before), (x, y) = task.pairs[-2:]
    yield Slip(None, num(y) + (y - before), "The outputs are continued")
    for a, b in task.pairs[0], task.pairs[-1]:
        yield Slip(None, num(task.given) + (b - a), f"Only {a} and {b} are tried", "pair")
    if x and (y / x).denominator == 1:
        yield Slip(None, num(task.given) * (y / x), f"Only {x} and {y} are tried", "pair")


@dataclass(frozen=True)
class TableRule(Checked):
    """A rule in one letter that turns each input of a table into its output."""

    letter: str
    pairs: Sequence[Pair]

    def gives(
        self, m: Fraction | int, c: Fraction | int, how: str, variant: str = ""
    ) -> Iterator[Slip]:
        if m and m.denominator == 1 and any(m * x + c != y for x, y in self.pairs):
            yield Slip(row(polynomial(self.letter, m, c)), None, how, variant)


@reader
def table_rule(problem: Problem) -> Iterator[TableRule]:
    if not (key := algebraic_key(problem)) or points(problem):
        return
    letter = min(variables(key))
    for pairs in tables(stem_values(problem)):
        sizes = coefficients(key, letter, 1)
        if sizes and all(sizes[0] * x + sizes[1] == y for x, y in pairs):
            yield TableRule(problem, letter, pairs)


@mistake(
    "Finds a rule from only one row or one column of a table",
    "The rule must turn every input into its output. Test it on all of the pairs.",
    prior=0.6,
    variants={"outputs": 0.7},
    example=("Inputs 1, 2, 3 give outputs 4, 8, 12. Find the rule.", "y = 4x", "y = x + 3"),
)
def fits_part_of_table(task: TableRule) -> Iterator[Slip]:
    (x, y), (_, after) = task.pairs[:2]
    yield from task.gives(1, y - x, f"Only {x} and {y} are tried")
    yield from task.gives(1, after - y, "The step between the outputs is added", "outputs")
    if x:
        yield from task.gives(y / x, 0, f"Only {x} and {y} are tried")
