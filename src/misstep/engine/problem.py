"""A stem together with its key, for the few things that may see both."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from misstep import tasks
from misstep.maths import Answer, Expr, Style, Words, is_literal
from misstep.mistakes.rules import Subject
from misstep.reading import Stem, sole_expr
from misstep.reading.stem import compiled


class Problem(Stem, Subject):
    """What near misses see, and users' own rules and readers if they ask for it."""

    def __init__(self, stem: str, key: str) -> None:
        super().__init__(stem)
        self.key = key
        self.style = Style.of(key, stem)
        self.answer: Answer = self.style.answer

    def says(self, pattern: str) -> re.Match[str] | None:
        """Search the stem's own words, in lower case, for a regular expression."""
        return compiled(pattern).search(self.lower)

    @cached_property
    def expr(self) -> Expr | None:
        """The key as one number or expression, less any unit, `x =` or words around it."""
        if isinstance(self.answer, Words) and len(self.style.numbers) == 1:
            return self.style.numbers[0]
        return sole_expr(self.answer)

    @cached_property
    def value(self) -> Fraction | None:
        """The key's value, if it is one rational number."""
        return tasks.exact(self.expr) if self.expr else None

    @cached_property
    def literal(self) -> Fraction | None:
        """The key's value, if it is one number with nothing left to work out."""
        return self.value if self.expr and is_literal(self.expr) else None


@dataclass(frozen=True)
class Task(tasks.Task):
    """A user's quick kind of task, which keeps its question at hand and so is not stored."""

    problem: Problem = field(repr=False)
