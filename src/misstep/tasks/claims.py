"""Claims to be judged: who is right, which sign fits, and how often a statement holds."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice, pairwise, product
from typing import Literal

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Polynomial,
    Quantity,
    Relation,
    Sameness,
    Several,
    Words,
    num,
    provably_differ,
    show,
    variables,
)
from misstep.maths.solving import compare, holds, roots, unknowns
from misstep.maths.values import value_of
from misstep.tasks.calculation import Calculation, exact
from misstep.tasks.measuring import size_of
from misstep.tasks.predicates import is_true
from misstep.tasks.select import UNKNOWN
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked, is_calculation

_SAME = Sameness("")
_TRIED = [Fraction(n) for n in (1, 2, 3, 0, -1, -3, 10, -10, 1000, -1000)] + [Fraction(1, 2)]
_MOST_CASES = 400


@dataclass(frozen=True)
class Claim:
    """`name` claims that `says` is an answer to `task`. With `by_value`, any form will do."""

    name: str
    task: Task
    says: Answer
    by_value: bool = False

    @cached_property
    def verdict(self) -> Verdict:
        """On the claim. The reason is what the right answer is, or why this one fails."""
        with suppress(MathsError, ArithmeticError):
            if not self.by_value and (checked := self.task.check(self.says)):
                return checked
            right = _answer_of(self.task.solution) if self.task.one_answer else None
            if right and _SAME(right, self.says):
                return Verdict("right", f"the answer is {show(right)}")
            if right and provably_differ(right, self.says, _SAME) and not self._may_mean(right):
                return Verdict("wrong", f"the answer is {show(right)}, not {show(self.says)}")
        return UNKNOWN

    def _may_mean(self, right: Answer) -> bool:
        """Whether it may be that answer in words or in pence, a step to it, or it cut short."""
        match right, self.says:
            case Quantity(expr), Quantity(Num(value, places)) if not variables(expr):
                size = Fraction(value_of(expr))
                return _brief(size).endswith("…") and abs(size - value) * 10**places < 1
            case Quantity(own), Quantity(expr):
                return show(expr).endswith("p") and not variables(own)
            case Relation() | Several(), Quantity(expr):
                return bool(variables(expr))
        return Words in (type(right), type(self.says))


@dataclass(frozen=True)
class Claims(Task, kind="claims"):
    """Say which of two claims hold: "Only Ann", "Only Bo", "Both Ann and Bo" or "Neither".
    Where only one can be settled, a verdict that misjudges that one is still wrong."""

    claims: tuple[Claim, Claim]

    @cached_property
    def names(self) -> tuple[str, str]:
        return self.claims[0].name, self.claims[1].name

    @cached_property
    def settled(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.verdict.status != "unknown"]

    @cached_property
    def right(self) -> set[str]:
        if self.names[0] == self.names[1] or len(self.settled) < 2:
            raise MathsError("A claim cannot be settled.")
        return {claim.name for claim in self.claims if claim.verdict.status == "right"}

    def solve(self) -> Worked:
        return Worked(self.verdict_on(self.right), note="; ".join(map(_reasoned, self.claims)))

    def verdict_on(self, accepted: set[str]) -> Words:
        if len(accepted) == 1:
            return Words(f"Only {min(accepted)}")
        return Words("Both {} and {}".format(*self.names) if accepted else "Neither is correct")

    def check(self, option: Answer) -> Verdict:
        accepted = accepted_by(show(option), self.names)
        if accepted is None or self.names[0] == self.names[1]:
            return UNKNOWN
        misjudged = [
            c for c in self.settled if (c.name in accepted) != (c.verdict.status == "right")
        ]
        if not misjudged:
            return Verdict("right", "the right verdict") if self.solution else UNKNOWN
        return Verdict("wrong", "; ".join(map(_reasoned, misjudged)))

    def parts(self) -> Iterator[Part]:
        first, second = (claim.task for claim in self.claims)
        for task in [first, second][: 1 + (first != second)] if self.solution else ():
            yield Part(task, partial(self._judged_after, task))

    def _judged_after(self, task: Task, slip: Slip) -> Slip | None:
        """The verdict of a student who makes this slip wherever the task comes up."""
        accepted, reached = set(self.right), _answer_of(slip)
        own = [claim for claim in self.claims if claim.task == task]
        for claim in own:
            if reached is None and slip.rest is not None:
                agrees = (slip.rest.check(claim.says) or UNKNOWN).status == "right"
            else:
                agrees = reached is not None and _SAME(reached, claim.says)
            accepted = accepted | {claim.name} if agrees else accepted - {claim.name}
        if accepted == self.right or (reached is None and not accepted - self.right):
            return None
        done = _done(slip)
        if reached is None:
            done = f"Tests {show(own[0].says)} against the wrong condition"
        elif show(reached) not in done:
            done += f" gives {show(reached)}"
        agreed = sorted(accepted - self.right)
        turn = f"agrees with {agreed[0]}" if agreed else f"disagrees with {own[0].name}"
        verdict, variant = self.verdict_on(accepted), "accepts" if agreed else "rejects"
        note = f"{done}, and so {turn}"
        return replace(
            slip, answer=verdict, calculation=None, rest=None, note=note, variant=variant
        )


@dataclass(frozen=True)
class Statement(Task, kind="statement"):
    """Judge an equation or inequality: whether it is `true`, `how_often` it is true as its letters
    range over all numbers, or which `sign` of <, > and = belongs between its two sides."""

    relation: Relation
    asks: Literal["true", "how_often", "sign"] = "true"

    def solve(self) -> Worked:
        relation = self.relation
        if self.asks == "how_often":
            return self._how_often()
        if self.asks == "true" and unknowns(relation):
            return Worked(Words(str(is_true(relation))), note="The two sides are compared")
        if len(relation.sides) != 2:
            raise MathsError("There are not two sides.")
        units = relation.units or ("", "")
        a, b = (
            size_of(Quantity(*each), units[0]) for each in zip(relation.sides, units, strict=True)
        )
        sign = next(sign for sign in "<>=" if compare(a, sign, b))
        answer = sign if self.asks == "sign" else str(is_true(relation))
        return Worked(Words(answer), note=f"{_brief(a)} {sign} {_brief(b)}")

    def _how_often(self) -> Worked:
        relation, cases = self.relation, dict[bool, str]()
        letters = sorted(unknowns(relation))
        gap, edges = relation.sides[0] - relation.sides[1], None
        with suppress(MathsError):
            if len(letters) == len(relation.signs) == 1 and Polynomial.of(gap).degree > 0:
                found = roots(gap, letters[0])
                edges = [x for x in found if isinstance(x, Fraction)]
                edges = edges if edges == found else None
        # Truth changes only where the sides meet, so those points and the gaps between settle it.
        near = [x + step for x in edges or () for step in (0, -1, 1)]
        tried = [*_TRIED, *near, *((a + b) / 2 for a, b in pairwise(edges or ()))]
        for values in islice(product(tried, repeat=len(letters)), _MOST_CASES):
            with suppress(MathsError):
                at = dict(zip(letters, values, strict=True))
                given = ", ".join(f"{name} = {show(num(value))}" for name, value in at.items())
                cases.setdefault(holds(relation, at), given)
        if len(cases) == 2:
            note = f"It holds for {cases[True]}, and fails for {cases[False]}"
            return Worked(Words("Sometimes true"), note=note)
        if relation.signs in (("=",), ("≡",)) and True in cases and is_true(relation):
            return Worked(Words("Always true"), note="The two sides are equivalent")
        rest = Polynomial.of(gap)
        if (rest.degree > 0 and edges is None) or len(relation.signs) > 1:
            raise MathsError("No case settles it.")
        note = f"The left side less the right is always {show(rest.to_expr())}"
        note += ", which never changes sign" * (rest.degree > 0)
        return Worked(Words("Always true" if True in cases else "Never true"), note=note)

    def check(self, option: Answer) -> Verdict:
        if not self.solution or not isinstance(right := self.solution.answer, Words):
            return UNKNOWN
        text, note = " ".join(show(option).lower().split()).strip(". "), self.solution.note
        if self.asks == "sign":
            if text not in tuple("<>=≤≥≠"):
                return UNKNOWN
            fits = compare(Fraction("<=>".index(right.text)), text, Fraction(1))
        elif said := re.fullmatch(r"(always|sometimes|never)(?: true)?|(true|false)", text):
            if bool(said[1]) != (self.asks == "how_often"):
                return UNKNOWN
            fits = right.text.lower().startswith(said[1] or said[2])
        else:
            return UNKNOWN
        return Verdict("right", note) if fits else Verdict("wrong", note[:1].lower() + note[1:])

    def parts(self) -> Iterator[Part]:
        for at, side in enumerate(self.relation.sides if self.asks != "how_often" else ()):
            if is_calculation(side) and exact(side) is not None:
                yield Part(Calculation(side), partial(self._with_side, at))

    def _with_side(self, at: int, slip: Slip) -> Slip | None:
        if not isinstance(reached := _answer_of(slip), Quantity):
            return None
        sides = (*self.relation.sides[:at], reached.expr, *self.relation.sides[at + 1 :])
        done = _done(slip)
        rest = replace(self, relation=replace(self.relation, sides=sides))
        return replace(slip, answer=None, calculation=None, note=done, rest=rest)


def _brief(value: Fraction | float) -> str:
    is_short = isinstance(value, Fraction) and 10**8 % value.denominator == 0
    return show(num(Fraction(value))) if is_short else f"{float(value):.4g}…"


def _done(slip: Slip) -> str:
    return ": ".join(filter(None, (slip.note, show(slip.calculation) if slip.calculation else "")))


def _reasoned(claim: Claim) -> str:
    if claim.verdict.status == "right":
        return f"{claim.name} is right"
    return f"{claim.name} is wrong, since {claim.verdict.reason}"


def _answer_of(worked: Worked | None) -> Answer | None:
    """What a solution or a slip comes to."""
    if worked is None:
        return None
    answer = worked.calculation if worked.answer is None else worked.answer
    if isinstance(answer, Fraction | int | Expr):
        with suppress(MathsError):
            if (
                worked
                and worked.answer is None
                and isinstance(v := value_of(num(answer)), Fraction)
            ):
                return Quantity(num(v), worked.unit)
        return Quantity(num(answer), worked.unit)
    return Words(answer) if isinstance(answer, str) else answer


def accepted_by(verdict: str, names: tuple[str, str]) -> set[str] | None:
    """Those whom a verdict such as "Only Ann" or "Both are wrong" accepts. None if it is none."""
    text = " ".join(verdict.lower().split()).rstrip(".")
    rejects = bool(re.search(r"\b(?:incorrect|wrong|false)$", text))
    text = re.sub(r"(?: (?:is|are))?(?: (?:in)?correct| right| wrong| true| false)$", "", text)
    first, second = (name.lower() for name in names)
    if re.match(r"neither\b|no ?one$|nobody$", text):
        named = set()
    elif re.match(r"(?:they are )?both\b", text) or text in (f"{first} and {second}",):
        if re.search(r"\b(?:the same|equal|not|wrong|incorrect|false)", text):
            return None
        named = set(names)
    else:
        one = re.sub(r"^(?:only|just) | only$", "", text)
        if not (named := {name for name in names if name.lower() == one}):
            return None
    return set(names) - named if rejects else named
