"""Finding a term of a sequence, or its position, from other terms or from a rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from misstep.maths import Expr, num, show
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics.algebra._algebra import expressions, figure, filled, key_values
from misstep.mistakes.topics.algebra._runs import (
    CUE,
    Run,
    extended,
    family_of,
    positions,
    runs,
    stated_runs,
)


@dataclass(frozen=True)
class LinearTerm(Task):
    """The term at `wanted`, in a linear sequence that has `value` at `known`."""

    known: int
    value: Fraction
    step: Fraction
    wanted: int
    run: Run

    def solve(self) -> Expr:
        return self.after(self.wanted - self.known)

    def after(self, steps: int, step: Fraction | None = None) -> Expr:
        step = self.step if step is None else step
        size = figure(abs(step), self.problem)
        change = size if abs(steps) == 1 else abs(steps) * size
        start = figure(self.value, self.problem)
        return start + change if steps * step > 0 else start - change

    @property
    def is_next(self) -> bool:
        return abs(self.wanted - self.known) == 1

    def parts(self) -> Iterator[Calculation]:
        if min(self.value, self.problem.value or 0) < 0 or self.step.denominator > 1:
            yield Calculation(self.problem, self.solve(), "sequence")

    @property
    def kind(self) -> str:
        return "LinearTerm" + ".next" * self.is_next


@dataclass(frozen=True)
class NextTerms(Task):
    """What follows in a sequence, whose differences may change."""

    values: Sequence[Fraction]
    family: str
    following: Sequence[Fraction]

    def solve(self) -> str:
        return filled(self.problem, *self.following)

    def continued(self, family: str, how: str, variant: str = "") -> Iterator[Slip]:
        wrong = extended(self.values, family, len(self.following))
        if wrong != self.following and all(v.denominator <= 100 for v in wrong):
            terms = ", ".join(show(figure(v, self.problem)) for v in (*self.values[-2:], *wrong))
            yield Slip(filled(self.problem, *wrong), None, f"{how}: {terms}", variant)

    @property
    def kind(self) -> str:
        return f"NextTerms.{self.family}"


def _linear_terms(problem: Problem) -> Iterator[LinearTerm]:
    sizes = [value for n in problem.numbers[:8] if n.unit != "th" and (value := exact(n.expr))]
    for run in [*runs(problem)[:4], *stated_runs(problem)]:
        steps = [run.step] if len(run.terms) > 1 else [s * sign for s in sizes for sign in (1, -1)]
        last = max(run.terms)
        nearby = (
            [last + 1, *range(last, -1, -1)[:12]]
            if len(run.terms) > 1 or "□" in problem.text or problem.says("star")
            else []
        )
        for wanted in [*positions(problem), *nearby]:
            known = min(run.terms, key=lambda at: (abs(at - wanted), at))
            for step in steps if wanted not in run.terms else ():
                if step and run.terms[known] + (wanted - known) * step == problem.value:
                    yield LinearTerm(problem, known, run.terms[known], step, wanted, run)


@reader
def from_terms(problem: Problem) -> Iterator[Task]:
    if not problem.says(CUE + "|missing|□"):
        return
    wanted = key_values(problem)
    if not 0 < len(wanted) <= 3 or (len(wanted) == 1 and problem.value is None):
        return
    for run in runs(problem)[:3]:
        values = run.values
        if len(values) == 2 and problem.says("triang"):
            values = [2 * values[0] - values[1] + 1, *values]
        family = "Fibonacci" if problem.says("fibonacci") else family_of(values)
        if family and run.is_unbroken and (family != "linear" or len(wanted) > 1):
            for skipped in [0, *(at - len(values) - 1 for at in positions(problem))]:
                if 0 <= skipped < 12:
                    ahead = extended(values, family, skipped + len(wanted))
                    yield NextTerms(problem, [*values, *ahead[:skipped]], family, ahead[skipped:])
    if len(wanted) == 1 and problem.says(CUE) and not expressions(problem):
        yield from islice(_linear_terms(problem), 1)


@mistake(
    "Counts one step too many or too few along a sequence",
    "Count the gaps between the terms. From the 1st term to the 10th there are only 9 steps.",
    prior=0.6,
    variants={"fewer": 0.6, "next": 0.5},
    example=("A sequence starts 4, 7, 10. What is the 20th term?", "61", "64"),
)
def miscounts_steps(task: LinearTerm) -> Iterator[Slip]:
    steps = task.wanted - task.known
    way = 1 if steps > 0 else -1
    yield Slip(calculation=task.after(steps + way), variant="next" * task.is_next)
    if not task.is_next:
        yield Slip(calculation=task.after(steps - way), variant="fewer")


@mistake(
    "Moves the wrong way along a sequence",
    "Check whether the terms go up or down, and whether you are moving forwards or backwards.",
    prior=0.3,
    variants={"backwards": 2, "one step": 0.7},
    example=("What is the next term? 50, 43, 36, …", "29", "43"),
)
def wrong_way(task: LinearTerm) -> Iterator[Slip]:
    steps = task.wanted - task.known
    if steps < 0 or task.step < 0:
        yield Slip(calculation=task.after(-steps), variant="backwards" * (steps < 0))
    if steps < -1:
        yield Slip(calculation=task.after(1), variant="one step")


@mistake(
    "Gives the next term, or the difference, instead of the term that is asked for",
    "Check which term the question asks for, and keep going until you reach it.",
    prior=0.45,
    variants={"difference": 0.8},
    example=("A sequence starts 4, 7, 10. What is the 20th term?", "61", "13"),
)
def stops_short(task: LinearTerm) -> Iterator[Slip]:
    if task.is_next:
        yield Slip(abs(task.step), None, "The gap between the terms is given", "difference")
    else:
        yield Slip(calculation=task.after(1 if task.wanted > task.known else -1))


@mistake(
    "Treats a linear sequence as proportional to its position",
    "Scaling up works only for a times table. Start from a known term and add the differences.",
    prior=0.45,
    variants={"difference": 1, "first": 0.6},
    example=("A sequence starts 4, 7, 10, 13, 16. What is the 10th term?", "31", "32"),
)
def scales_up(task: LinearTerm) -> Iterator[Slip]:
    if task.wanted < task.known + 2 or task.step < 0:
        return
    terms = task.run.terms
    for at in {max((at for at in terms if task.wanted % at == 0), default=1), 1} & terms.keys():
        yield Slip(calculation=num(terms[at]) * (task.wanted // at), variant="first" * (at == 1))
    yield Slip(calculation=num(task.step) * task.wanted, variant="difference")


@mistake(
    "Miscounts the difference between the terms",
    "Subtract one term from the next to find the difference, and check it with another pair.",
    prior=0.3,
    variants={"gaps": 1.6},
    example=("What is the next term? 8, 15, 22, …", "29", "30"),
)
def wrong_difference(task: LinearTerm) -> Iterator[Slip]:
    terms, steps = task.run.terms, task.wanted - task.known
    if (task.run.is_unbroken or len(terms) > 2) and task.is_next:
        unit = Fraction(1, task.step.denominator)
        unit = Fraction(1, 10) if 10 % task.step.denominator == 0 and unit < 1 else unit
        for step in task.step + unit, task.step - unit:
            yield Slip(calculation=task.after(steps, step))
    elif len(terms) == 2 and (gaps := max(terms) - min(terms)) > 1:
        for count in gaps + 1, gaps - 1, 1:
            if (step := task.step * gaps / count).denominator <= 2:
                yield Slip(calculation=task.after(steps, step), variant="gaps")


@mistake(
    "Continues a sequence by the wrong kind of rule",
    "Test your rule on every pair of terms, not just on the last two.",
    prior=0.3,
    variants={"linear": 2.6, "quadratic": 0.9, "Fibonacci": 0.8, "geometric": 0.5},
    example=("What is the next term? 3, 6, 12, 24, …", "48", "36"),
)
def wrong_family(task: NextTerms) -> Iterator[Slip]:
    yield from task.continued("linear", "The last difference is repeated", "linear")
    yield from task.continued("Fibonacci", "The last two terms are added", "Fibonacci")
    if task.values[-2] and (task.values[-1] / task.values[-2]).denominator == 1:
        yield from task.continued("geometric", "The last multiplier is repeated", "geometric")
    if len(task.values) > 2:
        yield from task.continued("quadratic", "The differences grow steadily", "quadratic")


@mistake(
    "Uses the wrong difference for the next term",
    "Write down all the differences and see how they change before you add the next one.",
    prior=0.3,
    variants={"nearly": 1},
    example=("What is the next term? 3, 6, 12, 24, …", "48", "27"),
)
def first_difference(task: NextTerms) -> Iterator[Slip]:
    first, second, *_ = task.values
    last = task.values[-1]
    if len(task.following) > 1:
        ahead = [last + (second - first) * n for n in range(1, len(task.following) + 1)]
        yield Slip(filled(task.problem, *ahead), None, "The first difference is repeated")
    else:
        yield Slip(calculation=num(last) + (second - first))
        if task.family == "quadratic":
            for slip in 1, -1:
                yield Slip(
                    calculation=num(last) + (task.following[0] - last + slip), variant="nearly"
                )
        elif task.family == "geometric" and (ratio := second / first).denominator == 1:
            yield Slip(calculation=num(last) + ratio)


@mistake(
    "Follows a pattern in the digits instead of the rule of the sequence",
    "Keep adding or subtracting the same difference, even when you cross zero or a whole ten.",
    prior=0.45,
    variants={"first term": 0.4},
    example=("What is the next term? 26, 16, 6, …", "-4", "-6"),
)
def follows_the_digits(task: LinearTerm) -> Iterator[Slip]:
    right = task.value + task.step
    if task.wanted != task.known + 1:
        return
    if right < 0 < task.value:
        yield Slip(-task.value, None, f"{task.value} is mirrored in zero")
    elif task.step > 0 and len(task.run.terms) > 2:
        yield Slip(calculation=num(task.value) + task.run.values[0], variant="first term")


@mistake(
    "Stops one term early, or goes one too far",
    "Number the terms as you write them, and stop at the one that is asked for.",
    prior=0.45,
    variants={"far": 0.7},
    example=("A sequence starts 3, 6, 12. What is the 6th term?", "96", "48"),
)
def wrong_term(task: NextTerms) -> Iterator[Slip]:
    if positions(task.problem) and len(task.following) == 1:
        yield Slip(task.values[-1], None, "The term before is given")
        yield Slip(extended(task.values, task.family, 2)[1], None, "The term after is given", "far")
