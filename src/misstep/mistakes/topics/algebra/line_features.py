"""Reading the gradient and the intercepts of a line from its equation."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Var, lowest_terms, num
from misstep.mistakes import Problem, Slip, Task, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.topics.algebra._algebra import key_values, pair_of
from misstep.mistakes.topics.algebra._terms import like_key, polynomial
from misstep.mistakes.topics.algebra.coordinates import Located
from misstep.mistakes.topics.algebra.straight_lines import (
    Given,
    is_about_lines,
    lines_in,
    related_gradients,
)


@dataclass(frozen=True)
class Feature(Checked):
    """The gradient (`m`), the intercept (`c`), or both, of a line whose equation is given."""

    line: Given
    wanted: str

    def gives(self, m: Fraction, c: Fraction, how: str, variant: str = "") -> Iterator[Slip]:
        values = [{"m": m, "c": c, "0": Fraction(0)}[name] for name in self.wanted]
        if values != key_values(self.problem):
            form = num if "." in self.problem.key else lowest_terms
            yield Slip(self.problem.style.fill(*map(form, values)), None, how, variant)


@dataclass(frozen=True)
class RelatedGradient(Task):
    given: Fraction
    is_perpendicular: bool

    def solve(self) -> Fraction:
        return -1 / self.given if self.is_perpendicular else self.given


@dataclass(frozen=True)
class Crossing(Located):
    """Where a line meets an axis."""

    line: Given


@reader
def feature(problem: Problem) -> Iterator[Task]:
    if not problem.style.numbers or not is_about_lines(problem):
        return
    if (related := related_gradients(problem)) and problem.says("gradient|slope"):
        for m in related[:2]:
            yield RelatedGradient(problem, m, bool(problem.says("perpendicular")))
    elif not related:
        for given in lines_in(problem)[:1]:
            yield from _features(problem, given)


def _features(problem: Problem, given: Given) -> Iterator[Task]:
    has_m = problem.says(r"gradient|slope|of m\b")
    has_c = problem.says(r"intercept|cross|cut|meet|of c\b")
    if pair := pair_of(problem.answer):
        if has_c and 0 in pair and given.m * pair[0] + given.c == pair[1]:
            yield Crossing(problem, pair, given)
        return
    numbers = {"m": given.m, "c": given.c, "0": Fraction(0)}
    for wanted in ["mc", "cm", "m0c", "m"] * bool(has_m) + ["c"] * bool(has_c):
        if [numbers[name] for name in wanted] == key_values(problem):
            yield Feature(problem, given, wanted)
            return


@mistake(
    "Reads the gradient or the intercept without rearranging",
    "Rearrange the equation into y = mx + c before you read off m and c.",
    prior=0.7,
    variants={"undivided": 0.8, "sign": 0.8, "inverted": 0.35},
    example=("What is the gradient of the line 2y = 6x + 8?", "3", "6"),
)
def not_rearranged(task: Feature) -> Iterator[Slip]:
    line, b = task.line, task.line.form.b
    if line.left != Var("y"):
        m, c = line.apparent
        yield from task.gives(m, c, "The numbers are read as they stand")
        yield from task.gives(
            line.m * abs(b), line.c * abs(b), f"Nothing is divided by {abs(b)}", "undivided"
        )
        yield from task.gives(
            -line.m * abs(b), line.c * abs(b), "A sign is lost and nothing is divided", "inverted"
        )
        yield from task.gives(1 / line.m, line.c, "The division is the wrong way round", "inverted")


@mistake(
    "Confuses the gradient with the intercept, or drops a sign",
    "The gradient is what multiplies x, with its sign. The intercept is the other number.",
    prior=0.65,
    variants={"sign": 0.9, "positive": 0.35, "with x": 0.6},
    example=("What is the gradient of the line y = 9 - 4x?", "-4", "9"),
)
def misreads_equation(task: Feature) -> Iterator[Slip]:
    m, c = task.line.m, task.line.c
    yield from task.gives(c, m, "The gradient and the intercept are swapped")
    yield from task.gives(
        -m,
        c,
        "The gradient's sign is changed",
        "sign" if m < 0 or task.line.left != Var("y") else "positive",
    )
    yield from task.gives(m, -c, "The intercept's sign is changed", "sign" if c < 0 else "positive")
    if len(task.wanted) == 1:
        yield from task.gives(-c, -m, "The wrong number is taken, with the wrong sign", "positive")
    if task.wanted == "m" and abs(m) == 1:
        yield Slip(0, None, "With no number in front of x, the gradient is taken as 0")
    if task.wanted == "m":
        yield Slip(
            like_key(polynomial("x", m, 0), task.problem), None, "The x is included", "with x"
        )


@mistake(
    "Uses the wrong rule for the gradient of a parallel or perpendicular line",
    "Parallel lines have equal gradients. For a perpendicular line, use the negative reciprocal.",
    prior=0.7,
    example=("A line has gradient 4. What is the gradient of a perpendicular line?", "-1/4", "1/4"),
)
def wrong_relation(task: RelatedGradient) -> Iterator[Slip]:
    m = task.given
    for wrong, how in (
        (m, "kept"),
        (-m, "negated"),
        (1 / m, "inverted"),
        (-1 / m, "negated and inverted"),
    ):
        yield Slip(lowest_terms(wrong), None, f"The gradient {m} is {how}")


@mistake(
    "Uses the wrong number, or the wrong axis, for where a line crosses an axis",
    "On the y-axis x is 0, and on the x-axis y is 0. Substitute the 0 and solve.",
    prior=0.45,
    variants={"swapped": 1.4},
    example=("Where does y = 2x - 8 cross the x-axis?", "(4, 0)", "(-8, 0)"),
)
def wrong_crossing(task: Crossing) -> Iterator[Slip]:
    line, (x, y) = task.line, task.at
    yield from task.gives(y, x, "The coordinates are swapped", "swapped")
    yield from task.gives(-x, -y, "A sign is lost")
    for value in dict.fromkeys((line.apparent[1], line.m if y else line.c)):
        across, up = (Fraction(0), value) if y else (value, Fraction(0))
        yield from task.gives(across, up, f"{value} is read from the equation")
    yield from task.gives(
        -line.c / line.m if y else 0, 0 if y else line.c, "The other axis is used"
    )
