"""Pick the statement, the list or the situation that agrees with what is given."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from operator import eq, gt, lt
from typing import Literal, TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Relation,
    Var,
    Words,
    evaluate,
    lowest_terms,
    num,
    numbers_in,
    read_answer,
    show,
    substitute,
    to_words,
    unbracketed,
    variables,
    walk,
)
from misstep.tasks.calculation import exact, is_tidy
from misstep.tasks.number_sentence import solved
from misstep.tasks.task import Slip, Task, Verdict

Filling: TypeAlias = dict[str, str | Fraction]
"""What is in each gap: a name or a number."""

MAX_TRIES = 400
_GAP = re.compile(r"\{([a-zA-Z])\}")
_NUMBER = r"\d++(?:[./]\d++)?+|[a-z]++(?:[ -](?:hundred|thousand|ten)(?:th)?\b|-[a-z]++)*+"
_ARTICLE = re.compile(r"\ban? (\d)(?= in )")
_SIGNS = {"=": (eq, "is not"), "<": (lt, "is not less than"), ">": (gt, "is not greater than")}
_TRIED = tuple(map(Fraction, range(2, 100)))


@dataclass(frozen=True)
class Wording:
    """A `text` with gaps such as {n}, which is true if what is in them passes the `tests`. The gap
    for a capital letter takes a name, and that for a small letter a number."""

    text: str
    tests: tuple[Relation, ...]

    @cached_property
    def gaps(self) -> list[str]:
        return list(dict.fromkeys(_GAP.findall(self.text)))


@dataclass(frozen=True)
class Statements(Task, kind="statements"):
    """Pick a statement that is true or, with `negated`, one that is false. It is in one of the
    `wordings`, of which the first is like the answer's. `names` has the value of each name.
    `rows` are pairs of x and y: the tests must pass in every row or, where the statements are
    `about` a `digit`, in one. Numbers are `spelled` out or in figures."""

    wordings: tuple[Wording, ...]
    about: Literal["digit", "place", "amounts", "rule", "situation", "numbers"]
    names: dict[str, Expr] = field(default_factory=dict)
    rows: tuple[tuple[Expr, Expr], ...] = ()
    negated: bool = False
    spelled: bool = False

    def solve(self) -> None:
        return None

    @property
    def one_answer(self) -> bool:
        return False

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.about}"

    def check(self, option: Answer) -> Verdict:
        text = show(option).rstrip(".")
        for wording in self.wordings:
            with suppress(MathsError, ArithmeticError):
                if (filling := self._read(wording, text)) is not None:
                    fault = self.fault(wording.tests, filling)
                    if bool(fault) == self.negated:
                        return Verdict("right", f"also {'false' if fault else 'true'}")
                    return Verdict("wrong", fault or "it is true")
        return Verdict("unknown")

    def finish(self, slip: Slip) -> Slip | None:
        verdict = self.check(slip.answer) if isinstance(slip.answer, Answer) else None
        if not verdict or verdict.status != "wrong":
            return None
        return replace(slip, note=", but ".join(filter(None, (slip.note, verdict.reason))))

    def fault(self, tests: tuple[Relation, ...], filling: Filling) -> str:
        """Why the tests are not passed, or nothing if they are."""
        faults = [self._fault(tests, self._values(filling) | row) for row in self._rows]
        if self.about != "digit":
            return next(filter(None, faults), "")
        digit = next(value for value in [*filling.values(), 0] if not isinstance(value, str))
        worth = (f"{show(num(evaluate(x * y)))}" for x, y in self.rows if exact(x) == digit)
        own = " or ".join(worth)
        return "" if "" in faults else f"the {digit} is worth {own}" if own else "it is not so"

    def fillings(self, wording: Wording, most: int = 3) -> list[Filling]:
        """Some ways to fill its gaps that pass its tests in one row, if not in all."""
        found: list[Filling] = []
        for row in self._rows:
            for filling in islice(self._filled(wording, {}, row), MAX_TRIES):
                with suppress(MathsError, ArithmeticError):
                    is_new = filling is not None and filling not in found
                    if is_new and not self._fault(wording.tests, self._values(filling or {}) | row):
                        found.append(filling or {})
                if len(found) >= most:
                    return found
        return found

    def said(self, wording: Wording, filling: Filling, note: str = "", variant: str = "") -> Slip:
        def written(gap: re.Match[str]) -> str:
            value = filling.get(gap[1], "")
            if isinstance(value, str):
                return value
            number = lowest_terms(value) if self.about == "place" else num(value)
            return to_words(number) if self.spelled else show(number)

        text = _ARTICLE.sub(
            lambda found: "a" + "n" * (found[1] == "8") + f" {found[1]}",
            _GAP.sub(written, wording.text),
        )
        text = text[:1].upper() + text[1:] if re.match(r"{?[A-Z]", self.wordings[0].text) else text
        answer = read_answer(text)
        return Slip(Words(text) if isinstance(answer, Words) else answer, None, note, variant)

    @cached_property
    def _rows(self) -> list[dict[str, Expr]]:
        return [{"x": x, "y": y} for x, y in self.rows] or [{}]

    def _values(self, filling: Filling) -> dict[str, Expr]:
        return {gap: self.names[v] if isinstance(v, str) else num(v) for gap, v in filling.items()}

    def _fault(self, tests: tuple[Relation, ...], values: dict[str, Expr]) -> str:
        for test in tests:
            if len(test.sides) != 2 or test.signs[0] not in _SIGNS:
                raise MathsError("A test compares two sides.")
            (left, right), (holds, fails) = test.sides, _SIGNS[test.signs[0]]
            left, right = substitute(left, values), substitute(right, values)
            if not holds(evaluate(left), evaluate(right)):
                return f"{show(unbracketed(left))} {fails} {show(unbracketed(right))}"
        return ""

    def _filled(
        self, wording: Wording, so_far: Filling, row: dict[str, Expr]
    ) -> Iterator[Filling | None]:
        """A gap that a test settles is worked out, and others are tried. None is a dead end."""
        if not (empty := [gap for gap in wording.gaps if gap not in so_far]):
            yield so_far
            return
        values = self._values(so_far) | row
        # Where one number is made from another, the other is tried.
        made = {side.name for test in wording.tests if isinstance(side := test.sides[0], Var)}
        gap = min(empty, key=lambda gap: (gap.islower(), gap in made, gap))
        tried: list[str | Fraction] = [n for n in self.names if n not in so_far.values()]
        tried = tried if gap.isupper() else list(_TRIED[: 5 if len(wording.gaps) > 2 else None])
        for test in (t for t in wording.tests if t.signs == ("=",) and gap.islower()):
            for side, other in test.sides[:2], test.sides[::-1][:2]:
                side, other = substitute(side, values), substitute(other, values)
                unknowns = [(at, n.name) for at, n in walk(side) if isinstance(n, Var)]
                if len(unknowns) == 1 and unknowns[0][1] in empty and not variables(other):
                    value = exact(solved(side, unknowns[0][0], other) or num(0))
                    gap, tried = unknowns[0][1], [value] if value and self._suits(value) else []
        if not tried:
            yield None
        for each in tried if gap.isupper() == any(isinstance(t, str) for t in tried) else ():
            yield from self._filled(wording, so_far | {gap: each}, row)

    def _suits(self, value: Fraction) -> bool:
        """Whether it is as neat as the numbers that are given."""
        given = [*self.names.values(), *(n for row in self.rows for n in row)]
        given += [side for test in self.wordings[0].tests for side in test.sides]
        has_parts = "." in "".join(map(show, given)) or self.about in ("place", "rule")
        return value > 0 and is_tidy(value, 3 * has_parts) and (value != 1 or self.about == "digit")

    def _read(self, wording: Wording, text: str) -> Filling | None:
        parts = _GAP.split(wording.text.rstrip(".").replace(" an ", " a "))
        text = text.replace(" an ", " a ")
        names = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True))) or "(?!)"
        pattern = "".join(
            f"({names if part.isupper() else _NUMBER})" if at % 2 else re.escape(part)
            for at, part in enumerate(parts)
        )
        if len(parts) > 25 or not (match := re.fullmatch(pattern, text, re.IGNORECASE)):
            return None
        filling: Filling = {}
        for gap, said in zip(parts[1::2], match.groups(), strict=True):
            named = (name for name in self.names if name.lower() == said.lower())
            value = next(named, None) if gap.isupper() else number_in(said)
            if value is None or filling.setdefault(gap, value) != value:
                return None
        return filling


def number_in(text: str) -> Fraction | None:
    found = numbers_in(text, words=True)
    return exact(found[0].expr) if len(found) == 1 else None
