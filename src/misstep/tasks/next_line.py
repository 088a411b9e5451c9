"""One step of solving, and not the solution."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Op,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    branches,
    equivalent,
    fraction,
    lowest_terms,
    num,
    root,
    show,
    variables,
)
from misstep.maths.solving import assignments, same_solutions
from misstep.tasks.balance import INVERSE, working
from misstep.tasks.calculation import exact
from misstep.tasks.moves import Move
from misstep.tasks.patterns import filled, template
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.solve import Solve
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked
from misstep.tasks.terms import addends, factors, is_sum, negated, written

Asks: TypeAlias = Literal[
    "line", "operation", "symbol", "formula", "sizes", "gathered", "factorised", "completed_square"
]
_SENTENCES = {
    "+": "Add {} to both sides",
    "-": "Subtract {} from both sides",
    "*": "Multiply both sides by {}",
    "÷": "Divide both sides by {}",
    "^": "Square both sides",
    "root": "Square root both sides",
}


@dataclass(frozen=True)
class NextLine(Task, kind="next_line"):
    """For `relation`, on the way to the letter `unknown`, `asks` is a `line` that follows from it,
    the first `operation` to do to both sides, or that as a `symbol` such as `÷ 3`. Of a quadratic,
    `formula` is the quadratic formula with its numbers put in, and `sizes` is its a, b and c. With
    0 on the right, its left is `gathered`, `factorised` or a `completed_square`."""

    relation: Relation
    asks: Asks = "line"
    unknown: str = ""

    @cached_property
    def sizes(self) -> dict[str, Expr]:
        """A quadratic's a, b and c."""
        if not (found := Solve(self.relation).quadratic):
            raise MathsError("The equation is not a quadratic.")
        return {"a": lowest_terms(found.a), "b": lowest_terms(found.b), "c": lowest_terms(found.c)}

    @cached_property
    def rewrite(self) -> Rewrite | None:
        """What is done to a quadratic's left side, once its right side is 0."""
        if self.asks not in ("gathered", "factorised", "completed_square"):
            return None
        if not (found := Solve(self.relation).quadratic) or self.relation.signs != ("=",):
            raise MathsError("The equation is not a quadratic.")
        return Rewrite(written(found.terms), "simplified" if self.asks == "gathered" else self.asks)

    def formula(self, front: Expr, inside: str = "b^2 - 4*a*c", under: str = "2*a") -> Expr:
        """`front` ± a root, over a denominator, with products written as 4(2)(7)."""
        root_, bottom = (
            _in_brackets(filled(template(part), self.sizes)) for part in (inside, under)
        )
        return fraction(Op("±", (front, root(root_))), bottom)

    @cached_property
    def move(self) -> Move:
        line = Solve(self.relation, self.unknown).line
        if not line or not (moves := working(line)[0]):
            raise MathsError("There is no step to take.")
        return Move(*moves[0], alone=len(moves) == 1)

    def doing(self, operation: str, by: Expr | None = None) -> Words:
        size = show(by or self.move.undoing.by)
        if self.asks == "symbol":
            return Words(f"{operation.replace('*', '×')} {size}")
        return Words(_SENTENCES[operation].format(size))

    @cached_property
    def rivals(self) -> list[tuple[str, Words]]:
        """Operations that do not undo what was last done to the letter, each with its sort."""
        action = self.move.undoing.action
        if action not in ("^", "root"):
            others = (operation for operation in "+-*÷" if operation != INVERSE[action])
            return [("other kind" * (other != action), self.doing(other)) for other in others]
        # What is under a root or a power cannot be reached until that has been undone.
        inner = (u for _, u in working(self.move.line)[0][1:] if u.action in ("+", "-", "*", "÷"))
        early = [("early", self.doing(INVERSE[undoing.action], undoing.by)) for undoing in inner]
        return [
            ("", self.doing(action)),
            ("other kind", self.doing("÷" if action == "^" else "*")),
            *early,
        ]

    def solve(self) -> Worked | None:
        if self.rewrite:
            return Worked(Relation((self.rewrite.result, num(0))), note="Get 0 on one side")
        if self.asks == "sizes":
            return Worked(named(*self.sizes.values()), note="Compare it with ax² + bx + c = 0")
        if self.asks == "formula":
            found = self.formula(negated(self.sizes["b"]))
            return Worked(found, note="Put a, b and c into (-b ± √(b² - 4ac))/(2a)")
        action, done = self.move.undoing.action, self.move.done.neat()
        if action == "^" and self.move.undoing.by == num(2):
            done = replace(done, right=Op("±", (done.right,)))
        if self.asks == "line":
            return Worked(done.relation, note="Do the same to both sides")
        is_power = action in ("^", "root")
        if action not in INVERSE or (
            is_power and not (self.asks == "operation" and self.move.undoing.by == num(2))
        ):
            return None
        return Worked(self.doing(INVERSE[action]), note=f"That leaves {show(done.relation)}")

    def check(self, option: Answer) -> Verdict | None:
        if not self.solution:
            return None
        right = self.solution.answer
        if self.asks == "sizes":
            said_sizes, a, b, c = assignments(option), *map(exact, self.sizes.values())
            if said_sizes.keys() != {*"abc"} or not a:
                return Verdict("unknown")
            is_same = said_sizes["a"] and all(
                said_sizes[x] * a == said_sizes["a"] * (size or 0)
                for x, size in (("b", b), ("c", c))
            )
            return Verdict(
                "right" if is_same else "wrong", f"it has {show(named(*self.sizes.values()))}"
            )
        if isinstance(right, Op):
            theirs = (
                branches(option.expr)
                if isinstance(option, Quantity)
                else branches(option.sides[-1])
                if isinstance(option, Relation)
                else ()
            )
            is_same = len(theirs) == 2 and all(map(equivalent, theirs, branches(right)))
            return Verdict("right", "it gives the solutions") if is_same else None
        if isinstance(right, Relation):
            if not isinstance(option, Relation):
                return Verdict("unknown")
            if same_solutions(option, right) or same_solutions(option, self.relation):
                return Verdict("right", "it follows from what is given")
            return Verdict("wrong", f"it does not say the same as {show(right)}")
        said = _operation(show(option), isinstance(option, Quantity))
        by = self.move.undoing.by
        if self.move.undoing.action in "*÷" and (size := exact(by)):
            same = 2 if self.move.undoing.action == "*" else 3
            if said == (same, [show(lowest_terms(abs(1 / size)))]) and size > 0:
                return Verdict("right", "it undoes the last thing done to the letter")
        if isinstance(right, Words) and said == _operation(right.text, False):
            is_symbol = not re.search("[a-z]{3}", show(option))
            if is_symbol == (self.asks == "symbol"):
                return Verdict("right", "it undoes the last thing done to the letter")
        elif any(said == _operation(words.text, False) for _, words in self.rivals):
            return Verdict("wrong", "it does not undo the last thing done to the letter")
        return Verdict("unknown")

    def beside(self, option: Answer, key: Answer) -> Verdict | None:
        """Many lines follow from a quadratic, and the mistakes are those of the key's sort."""
        if isinstance(key, Relation) and (self.rewrite or self.asks == "line"):
            is_new = Solve(self.relation, self.unknown).quadratic and _sort(key) != _sort(
                self.relation
            )
            if self.asks != (_sort(key) if is_new else "line"):
                return Verdict("unknown")
        return self.check(option)

    @property
    def one_answer(self) -> bool:
        return self.asks == "formula"

    def parts(self) -> Iterator[Part]:
        if self.asks == "line":
            yield Part(self.move, self._tidied)
        elif self.rewrite and self.asks != "gathered":
            yield Part(self.rewrite, _equal_to_zero)

    def _tidied(self, slip: Slip) -> Slip | None:
        if not isinstance(slip.answer, Relation):
            return None
        (left, right), (sign,) = slip.answer.sides, slip.answer.signs
        if not variables(right) and exact(right) is None:
            return None
        line = replace(self.move.line, left=left, right=right, sign=sign).neat()
        is_turned = self.move.line.left != self.relation.sides[0] and not isinstance(line.left, Var)
        return replace(slip, answer=(line.turned() if is_turned else line).relation)

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"


def _operation(text: str, is_number: bool) -> tuple[int, list[str]]:
    """Which operation an option names, and with what. A bare number is added."""
    names = (r"^\+|\badd", r"^-|subtract|take", "^×|multipl", "^÷|divid", "root", "squar")
    at = next((at for at, name in enumerate(names) if re.search(name, text.lower())), -1)
    return max(at, 0) if is_number else at, re.findall(r"\d[\d./]*[a-z]?\b|\b[b-z]\b", text)


def _in_brackets(expr: Expr) -> Expr:
    if not isinstance(expr, Op):
        return expr
    args = tuple(map(_in_brackets, expr.args))
    return Op("·", (args[0], Op("()", args[1:]))) if expr.op == "*" else Op(expr.op, args)


def named(*sizes: Expr) -> Several:
    """As a quadratic's a, b and c."""
    return Several(tuple(Relation((Var(x), size)) for x, size in zip("abc", sizes, strict=True)))


def _equal_to_zero(slip: Slip) -> Slip | None:
    return (
        replace(slip, answer=Relation((slip.answer, num(0))))
        if isinstance(slip.answer, Op)
        else None
    )


def _sort(line: Relation) -> Asks:
    brackets = [[f for f in factors(part) if is_sum(f)] for part in addends(line.sides[0])]
    if (
        len(brackets[0]) == 2
        and len(set(brackets[0])) == 1
        and line.sides[1] == num(0)
        and brackets[1:]
    ):
        return "completed_square"
    if line.sides[1] != num(0):
        return "line"
    return "factorised" if len(brackets) == 1 and brackets[0] else "gathered"
