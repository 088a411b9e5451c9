"""Say what a number stands for in a linear or exponential model."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from misstep.maths import Answer, Expr, Words, show, variables
from misstep.tasks.calculation import exact
from misstep.tasks.machine import through
from misstep.tasks.plane import X, figure
from misstep.tasks.task import Slip, Task, Verdict, Worked
from misstep.tasks.terms import coefficients, factors, terms_of

Role: TypeAlias = Literal["start", "rate", "factor", "after_one", "input", "run"]

_START = re.compile(
    r"\b(?:initial\w*|start\w*|fixed|flat|one.time|base|original\w*|begin\w*|first)\b|\b(?:0|zero)\b"
)
_RATE = re.compile(r"\b(?:each|per|every|rate|hourly|daily|weekly|monthly|yearly|annual\w*)\b")


@dataclass(frozen=True)
class Meaning(Task, kind="meaning"):
    """Say what `number` stands for in `rule`, which is mx + c or a × b^x. `output` is what the rule
    gives, such as "cost", and `unit` is what x counts, such as "hour"."""

    rule: Expr
    number: Fraction
    output: str
    unit: str

    @cached_property
    def roles(self) -> dict[Role, Fraction]:
        if variables(self.rule) != {"x"}:
            return {}
        if (terms := terms_of(self.rule)) and (sizes := coefficients(terms, "x", 1)):
            return {"rate": sizes[0], "start": sizes[1]}
        powers = [part for part in factors(self.rule) if variables(part)]
        start, one = (exact(through([self.rule], figure(x))) for x in (0, 1))
        is_power = len(powers) == 1 and getattr(powers[0], "args", ())[1:] == (X,)
        if is_power and getattr(powers[0], "op", "") == "^" and start and one:
            return {"start": start, "factor": one / start}
        return {}

    @cached_property
    def role(self) -> Role | None:
        found = [role for role, size in self.roles.items() if abs(size) == abs(self.number)]
        return found[0] if len(found) == 1 else None

    def as_a(self, role: Role, note: str, variant: str = "") -> Slip:
        output, unit = f"the {self.output}", self.unit
        falls = self.roles.get("rate", 0) < 0 or self.roles.get("factor", 1) < 1
        words = {
            "start": f"{output} at the start, after 0 {unit}s",
            "rate": f"the {'decrease' if falls else 'increase'} in {output} for each {unit}",
            "factor": f"what {output} is multiplied by for each {unit}",
            "after_one": f"{output} after exactly 1 {unit}",
            "input": f"the total number of {unit}s",
            "run": f"the number of {unit}s it takes for {output} to change by 1",
        }
        return Slip(Words(words[role]), None, note, variant)

    def solve(self) -> Worked | None:
        if not self.role:
            return None
        why = "is its value when x = 0" if self.role == "start" else "acts once for each 1 in x"
        done = self.as_a(self.role, f"In {show(self.rule)}, {show(figure(self.number))} {why}")
        return Worked(done.answer, note=done.note)

    def check(self, option: Answer) -> Verdict | None:
        """Its own wordings are judged. Another is at best recognised as right."""
        if not self.role or not isinstance(option, Words):
            return Verdict("unknown")
        text = option.text.lower().strip(". ")
        for role in ("start", "rate", "factor", "after_one", "input", "run"):
            if Words(text) == self.as_a(role, "").answer:
                return self._verdict_on(role)
        is_rate = bool(_RATE.search(text))
        is_start = not is_rate and bool(_START.search(text) or re.search(r"\bin \d{4}$", text))
        return Verdict("right" if (is_start if self.role == "start" else is_rate) else "unknown")

    def _verdict_on(self, role: Role) -> Verdict:
        size = abs(self.number)
        also = {
            "after_one": exact(through([self.rule], figure(1))) in (size, -size),
            "run": size == 1,
        }
        if role == self.role or also.get(role):
            return Verdict("right")
        return Verdict("wrong", self.solution.note if self.solution else "")

    @property
    def one_answer(self) -> bool:
        return False
