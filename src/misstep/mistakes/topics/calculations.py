"""Find the calculation that a stem shows."""

from collections.abc import Iterator

from misstep.maths import Quantity, is_literal, variables
from misstep.mistakes import Calculation, Problem, reader


@reader
def shown(problem: Problem) -> Iterator[Calculation]:
    for found in problem.maths:
        match found.answer:
            case Quantity(expr) if not is_literal(expr) and not variables(expr):
                yield Calculation(problem, expr)
