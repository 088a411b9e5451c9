"""Say what a number or a point stands for in a linear, exponential or quadratic model."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias, get_args

from misstep.maths import Answer, Expr, Op, Words, num, show, substitute, variables
from misstep.tasks.calculation import exact
from misstep.tasks.task import Slip, Task, Verdict, Worked
from misstep.tasks.terms import coefficients, factors, terms_of
from misstep.tasks.tidying import linear

Role: TypeAlias = Literal[
    "start", "rate", "factor", "period", "zero", "peak", "peak_at", "after_one", "input", "run"
]

_EACH = r"\b(?:each|per|every|rate|hourly|daily|weekly|monthly|yearly|annual\w*|additional)\b"
_START = (
    r"\b(?:initial\w*|start\w*|fixed|flat|one.time|base|original\w*|begin\w*|began|first|before|"
    r"0|zero|no|new|surface|launched|thrown|purchased?|bought|opened)\b|\bin \d{4}$"
)
_BEST = r"m..imum|greatest|highest|lowest|least|peak|largest"
_CUES: dict[Role, str] = {
    "start": rf"^(?!.*(?:each|per|every) (?:additional )?@).*(?:{_START})",
    "rate": f"{_EACH}|speed",
    "factor": f"{_EACH}|factor|multipl",
    "period": r"takes?|every|to (?:double|triple|halve)|half.life",
    "zero": r"\b(?:0|zero|ground|empty|no|lands?|runs? out|breaks? even|paid off|water)\b",
    "peak": _BEST,
    "peak_at": _BEST,
}
_WHY: dict[Role, str] = {
    "start": "is the value when x = 0",
    "rate": "is added once for each 1 in x",
    "factor": "multiplies once for each 1 in the exponent",
    "period": "is how far x goes before the exponent is 1",
    "zero": "is the x that makes it 0",
    "peak": "is the value at the vertex",
    "peak_at": "is the x of the vertex",
}


@dataclass(frozen=True)
class Meaning(Task, kind="meaning"):
    """Say what `number` stands for in `rule`, which is mx + c, a × b^x or a quadratic, or else what
    its `part` does. `output` is what the rule gives, such as "cost", and `unit` is what x counts,
    such as "hour"."""

    rule: Expr
    number: Fraction
    output: str
    unit: str
    part: Literal["", "start", "rate", "zero"] = ""

    def _at(self, x: Fraction | int) -> Fraction | None:
        return exact(substitute(self.rule, {"x": x}))

    @cached_property
    def roles(self) -> dict[Role, Fraction]:
        if variables(self.rule) != {"x"} or (start := self._at(0)) is None:
            return {}
        if (terms := terms_of(self.rule)) and (sizes := coefficients(terms, "x", 2)):
            if not sizes[0]:
                return {"start": start, "rate": sizes[1]}
            x = -sizes[1] / sizes[0] / 2
            return {"start": start, "peak_at": x, "peak": start + x * sizes[1] / 2}
        match [part for part in factors(self.rule) if variables(part)]:
            case [Op("^", (base, index))] if (b := exact(base)) and (line := linear(index, "x")):
                if b > 0 and (pace := exact(line[0])) and line[1] == num(0):
                    return {"start": start, "factor": b, "period": 1 / pace}
        return {}

    @cached_property
    def role(self) -> Role | None:
        if self.part:
            return self.part if self.part in self.roles or self.part == "zero" else None
        sizes = self.roles.items()
        found = [role for role, size in sizes if abs(size) == abs(self.number) and self.number]
        return found[0] if len(found) == 1 else None

    @cached_property
    def falls(self) -> bool:
        """Whether it goes down in the end."""
        if "peak" in self.roles:
            return (self._at(self.roles["peak_at"] + 1) or 0) < self.roles["peak"]
        return self.roles.get("rate", 0) < 0 or self.roles.get("factor", 1) < 1

    def as_a(self, role: Role, note: str, variant: str = "") -> Slip:
        output, unit = f"the {self.output}", self.unit
        best = "greatest" if self.falls else "least"
        words = {
            "start": f"{output} at the start, after 0 {unit}s",
            "rate": f"the {'decrease' if self.falls else 'increase'} in {output} for each {unit}",
            "factor": f"what {output} is multiplied by each time",
            "period": f"the number of {unit}s it takes for {output} to change by its factor",
            "zero": f"the number of {unit}s at which {output} is 0",
            "peak": f"the {best} value of {output}",
            "peak_at": f"the number of {unit}s at which {output} is {best}",
            "after_one": f"{output} after exactly 1 {unit}",
            "input": f"the total number of {unit}s",
            "run": f"the number of {unit}s it takes for {output} to change by 1",
        }
        return Slip(Words(words[role]), None, note, variant)

    def changing(self, falls: bool, size: Fraction, sign: str = "%") -> Words:
        way = "decreases" if falls else "increases"
        return Words(f"the {self.output} {way} by {show(num(size))}{sign} each {self.unit}")

    @property
    def percent(self) -> Fraction | None:
        """The change in one unit, where the factor is asked about and acts once in each."""
        is_plain = self.role == "factor" and self.roles["period"] == 1 and abs(self.number) < 2
        return abs(self.roles["factor"] - 1) * 100 if is_plain else None

    def solve(self) -> Worked | None:
        if not self.role or not self.roles:
            return None
        note = f"In {show(self.rule)}, it {_WHY[self.role]}"
        words = self.percent and self.changing(self.falls, self.percent)
        return Worked(words or self.as_a(self.role, "").answer, note=note)

    def check(self, option: Answer) -> Verdict | None:
        """Its own wordings are judged. Another is wrong only if it plainly has another role."""
        if not self.role or not self.solution or not isinstance(option, Words):
            return Verdict("unknown")
        text, wrong = option.text.lower().strip(". "), Verdict("wrong", self.solution.note)
        for role in get_args(Role):
            if Words(text) == self.as_a(role, "").answer:
                return Verdict("right") if self._also(role) else wrong
        changed = re.search(r"(?:(de)|in)creases by ([\d.]+) ?(%|percent)?", text)
        if changed and self.percent:
            said = (bool(changed[1]), changed[2].rstrip("."), bool(changed[3]))
            is_right = said == (self.falls, show(num(self.percent)), True)
            return Verdict("right") if is_right else wrong
        if re.search(_CUES[self.role].replace("@", re.escape(self.unit)), text):
            return Verdict("right")
        is_rate = re.search(
            rf"(?:(?:de|in)crease|change).* (?:each|per) {re.escape(self.unit)}", text
        )
        is_start = re.search(r"\b(?:initial|starting|original)\b", text)
        return wrong if (is_rate if self.role == "start" else is_start) else Verdict("unknown")

    def _also(self, role: Role) -> bool:
        """Whether the number happens to have that role as well as its own."""
        if role == self.role or self.role not in self.roles:
            return role == self.role or (role == "peak_at" and self.roles.get("peak") == 0)
        size = abs(self.roles[self.role])
        sizes: dict[Role, Fraction | None] = {**self.roles, "after_one": self._at(1)}
        sizes["zero"] = size if self._at(size) == 0 else None
        sizes["run"] = 1 / rate if (rate := self.roles.get("rate")) else None
        return sizes.get(role) in (size, -size)

    @property
    def one_answer(self) -> bool:
        return False
