"""Find a sequence's terms, its rule, or where a number comes in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Literal

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Polynomial,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    evaluate,
    lowest_terms,
    num,
    show,
    substitute,
)
from misstep.tasks import term_rules
from misstep.tasks.calculation import Calculation, exact, is_tidy
from misstep.tasks.machine import Machine, steps_of, through
from misstep.tasks.plane import rule_with, say
from misstep.tasks.solve import Solve
from misstep.tasks.substitute import Substitute, filled_in
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked
from misstep.tasks.terms import coefficients, terms_of
from misstep.tasks.value_predicates import is_sequence

N = Var("n")
MAX_FOLLOWED = 60
"""The most terms that are worked out one from another."""

Family = Literal["", "linear", "geometric", "quadratic", "fibonacci"]


@dataclass(frozen=True)
class Sequence(Task, kind="sequence"):
    """A sequence is fixed by its `rule` in n; by one of its `terms` and the `step` in x that leads
    to the next; or by enough terms, which are linear, geometric, quadratic or Fibonacci. They are
    at `positions` 1, 2, 3 unless others are given. `asks` is for the `term` at position `at`, the
    `terms` from `start` to `at`, the `position` of the number `at`, the `rule`, the `coefficient`
    of n to the power `at`, the common difference or ratio (`step`), or that in `words`."""

    asks: Literal["term", "terms", "position", "rule", "coefficient", "step", "words"]
    at: Fraction = Fraction(1)
    terms: tuple[Fraction, ...] = ()
    positions: tuple[int, ...] = ()
    rule: Expr | None = None
    step: Expr | None = None
    family: Family = ""
    start: int = 1

    @cached_property
    def known(self) -> list[tuple[int, Fraction]]:
        """Each position with its term, in order."""
        places = self.positions or range(1, len(self.terms) + 1)
        if len(set(places)) != len(self.terms) or len(places) != len(self.terms):
            raise MathsError("Each term needs a position of its own.")
        return sorted(zip(places, self.terms, strict=True))

    @cached_property
    def is_run(self) -> bool:
        """Whether the terms that are given come one after another."""
        return len(self.known) > 1 and all(b[0] - a[0] == 1 for a, b in pairwise(self.known))

    @property
    def run(self) -> list[Fraction]:
        """The terms that are given, if three or more come one after another."""
        return [term for _, term in self.known] if self.is_run and len(self.known) > 2 else []

    @property
    def asks_common_step(self) -> bool:
        return self.asks in ("step", "words") and bool(self.linear or self.geometric)

    @property
    def one_answer(self) -> bool:
        return self.asks != "words" or not self.solution or self.asks_common_step

    @cached_property
    def linear(self) -> tuple[Fraction, Fraction] | None:
        """The d and c of dn + c."""
        if self.rule is not None:
            sizes = coefficients(terms, "n", 1) if (terms := terms_of(self.rule)) else None
            return (sizes[0], sizes[1]) if sizes else None
        if self._affine and self._affine[0] == 1:
            d = self._affine[1]
        elif self._may_be("linear", 2):
            (i, a), (j, b) = self.known[:2]
            d = (b - a) / (j - i)
        else:
            return None
        starts = {term - d * place for place, term in self.known}
        return (d, starts.pop()) if len(starts) == 1 else None

    @cached_property
    def geometric(self) -> tuple[Fraction, Fraction] | None:
        """The first term and the common ratio."""
        if self.rule is not None or self.linear or not self.known or not all(self.terms):
            return None
        if self._affine and self._affine[0] and not self._affine[1]:
            r = self._affine[0]
        elif self._may_be("geometric", 2):
            (i, a), (j, b) = min(pairwise(self.known), key=lambda two: two[1][0] - two[0][0])
            r = evaluate(num(b / a) ** Fraction(1, j - i))
        else:
            return None
        firsts = {evaluate(num(term) / num(r) ** (place - 1)) for place, term in self.known}
        return (firsts.pop(), r) if len(firsts) == 1 else None

    @cached_property
    def quadratic(self) -> tuple[Fraction, Fraction, Fraction] | None:
        """The a, b and c of an² + bn + c."""
        if self.linear or self.geometric or not self._may_be("quadratic", 3):
            return None
        (i, p), (j, q), (k, r) = self.known[:3]
        a = ((r - q) / (k - j) - (q - p) / (j - i)) / (k - i)
        b = (q - p) / (j - i) - a * (i + j)
        rests = {term - a * n * n - b * n for n, term in self.known}
        return (a, b, rests.pop()) if len(rests) == 1 else None

    @cached_property
    def is_fibonacci(self) -> bool:
        if self.nth is not None or not self.is_run or not self._may_be("fibonacci", 2):
            return False
        has_enough = self.family or len(self.terms) > 3
        return bool(has_enough) and is_sequence("fibonacci", [term for _, term in self.known])

    @cached_property
    def nth(self) -> Expr | None:
        """The position-to-term rule, if it is known."""
        if self.rule is not None:
            return self.rule
        if self.geometric:
            return self.powers(*self.geometric, N - 1)
        sizes = self.linear or self.quadratic
        return self.sum_of(*sizes) if sizes else None

    def sum_of(self, *sizes: Fraction | int) -> Expr:
        """A polynomial in n, in decimals if the terms are."""
        return rule_with("n", *sizes, decimals=self._has_decimals)

    def powers(self, first: Fraction, base: Fraction, index: Expr) -> Expr:
        write = num if self._has_decimals else lowest_terms
        return write(base) ** index if first == 1 else write(first) * write(base) ** index

    def term(self, place: int) -> Fraction:
        if self.nth is not None:
            return evaluate(substitute(self.nth, {"n": place}))
        first = self.known[0][0] if self.known else 0
        if not self.known or abs(place - first) > MAX_FOLLOWED:
            raise MathsError("That term cannot be reached.")
        if self.is_fibonacci:
            a, b = self.known[0][1], self.known[1][1]
            for _ in range(abs(place - first)):
                a, b = (b, a + b) if place > first else (b - a, a)
            return a
        if self.step is None or len(self.known) > 1:
            raise MathsError("The rule of the sequence is not known.")
        value = self.known[0][1]
        route = Machine(steps_of(self.step), (), True).route if place < first else (self.step,)
        if not route:
            raise MathsError("The step cannot be undone.")
        for _ in range(abs(place - first)):
            value = evaluate(through(route, num(value)))
        return value

    @property
    def place(self) -> int:
        if self.at.denominator > 1:
            raise MathsError("A position is a whole number.")
        return int(self.at)

    @property
    def places(self) -> range:
        if not 0 <= self.place - self.start < MAX_FOLLOWED:
            raise MathsError("There are too many terms to list, or none.")
        return range(self.start, self.place + 1)

    def listing(self, terms: Iterable[Fraction], note: str, variant: str = "") -> Slip:
        write = num if self._has_decimals else lowest_terms
        items = tuple(Quantity(write(term)) for term in terms)
        return Slip(Several(items), note=note, variant=variant)

    def by_rule(self, rule: Expr, note: str, variant: str = "") -> Slip:
        """What is asked, for someone who takes this to be the nth term."""
        if self.asks == "rule":
            return Slip(rule, note=note, variant=variant)
        note = f"{note}, so the nth term is {show(rule)}" if note else f"Use {show(rule)}"
        if self.asks == "coefficient":
            return Slip(Polynomial.of(rule).coefficient("n", self.place), None, note, variant)
        if self.asks == "terms":
            terms = (evaluate(substitute(rule, {"n": n})) for n in self.places)
            return self.listing(terms, note, variant)
        return Slip(None, filled_in(rule, {"n": num(self.place)}), note, variant)

    def by_step(self, size: Fraction, multiplies: bool, note: str, variant: str = "") -> Slip:
        """The answer of someone who takes this for the common difference or ratio."""
        if self.asks != "words":
            return Slip(size, lowest_terms(size) if multiplies else None, note, variant)
        if multiplies:
            is_division = abs(size.numerator) == 1 < size.denominator
            words = f"divide by {say(1 / size)}" if is_division else f"multiply by {say(size)}"
        else:
            words = f"{'subtract' if size < 0 else 'add'} {show(num(abs(size)))}"
        return Slip(Words(words), note=note, variant=variant)

    def solve(self) -> Worked | None:
        done = self._solved()
        return done and Worked(done.answer, done.calculation, done.note)

    def _solved(self) -> Slip | None:
        if self.asks in ("step", "words"):
            if self.linear:
                return self.by_step(self.linear[0], False, "Take any term from the one after it")
            if not self.geometric and self.asks == "words":
                rule = term_rules.fitted(self.run)
                return Slip(Words(rule), note="That leads to every term shown") if rule else None
            note = "Divide any term by the one before it"
            return self.by_step(self.geometric[1], True, note) if self.geometric else None
        if self.asks == "position":
            return self._position()
        if self.is_next and self.linear:
            note = f"The terms change by {say(self.linear[0])} each time"
            return Slip(calculation=plus(self.known[-1][1], self.linear[0]), note=note)
        if self.nth is not None:
            return self.by_rule(self.nth, self._why)
        if self.asks not in ("term", "terms"):
            return None
        how = "Each term is the sum of the two before it" if self.is_fibonacci else "Term by term"
        if self.asks == "terms":
            return self.listing(map(self.term, self.places), how)
        value = self.term(self.place)
        low, high = sorted((self.known[0][0], self.place))
        return Slip(
            value, note=f"{how}: {', '.join(say(self.term(n)) for n in range(low, high + 1))}"
        )

    def _position(self) -> Slip | None:
        if self.linear and self.linear[0]:
            d, c = self.linear
            found = (self.at - c) / d
            note = f"Solve {show(self.sum_of(d, c))} = {say(self.at)}"
            is_term = found.denominator == 1 and found > 0
            return Slip(calculation=plus(self.at, -c) / d, note=note) if is_term else None
        places = [n for n in range(1, MAX_FOLLOWED) if self.term(n) == self.at]
        return (
            Slip(places[0], note=f"Term {places[0]} is {say(self.at)}")
            if len(places) == 1
            else None
        )

    def check(self, option: Answer) -> Verdict | None:
        if self.asks != "words" or not isinstance(option, Words) or not self.solution:
            return None
        terms = self.run or [*map(self.term, (1, 2, 3))]
        if (is_right := term_rules.gives(option.text, terms)) is None:
            return Verdict("unknown")
        why = f"it {'gives' if is_right else 'does not give'} {', '.join(map(say, terms))}"
        return Verdict("right" if is_right else "wrong", why)

    def beside(self, option: Answer, key: Answer) -> Verdict | None:
        """A step's mistakes are written in words only where the key is."""
        if self.asks in ("step", "words") and isinstance(key, Words) != (self.asks == "words"):
            return Verdict("unknown")
        return self.check(option)

    def parts(self) -> Iterator[Part]:
        if self.asks == "position" and self.rule is not None and not self.linear:
            yield Part(Solve(Relation((self.rule, num(self.at))), then=N, asks="positive"))
        if self.asks != "term":
            return
        if self.rule is not None:
            yield Part(Substitute(self.rule, {"n": num(self.at)}))
        elif self.is_next and self.linear:
            yield Part(Calculation(plus(self.known[-1][1], self.linear[0]), False, True))
        elif self.step is not None and self.nth is None:
            (first, value), steps = self.known[0], steps_of(self.step)
            if 0 < abs(self.place - first) <= 3 and steps:
                repeated = steps * abs(self.place - first)
                yield Part(Machine(repeated, (num(value),), self.place < first))

    @property
    def is_next(self) -> bool:
        """Whether it asks for the term just after a run of them."""
        return self.asks == "term" and self.is_run and self.at == self.known[-1][0] + 1

    @property
    def context(self) -> str:
        return f"{self.kind}.{'next' if self.is_next else self.asks}" + ".rule" * bool(self.rule)

    @property
    def _why(self) -> str:
        if self.rule is not None:
            return ""
        if self.linear:
            d, c = map(say, self.linear)
            return f"The difference is {d}, and the term before the first would be {c}"
        if self.geometric:
            return "The first term is {} and the ratio is {}".format(*map(say, self.geometric))
        a = self.quadratic[0] if self.quadratic else 0
        return f"Halve the second difference; take {show(self.sum_of(a, 0, 0))} from each term"

    @cached_property
    def _affine(self) -> list[Fraction] | None:
        terms = terms_of(self.step) if self.step is not None and self.known else ()
        return coefficients(terms, "x", 1) if terms else None

    @cached_property
    def _has_decimals(self) -> bool:
        given = [*self.terms, *filter(None, map(exact, getattr(self.step, "args", ())))]
        is_decimal = all(is_tidy(term, 3) for term in given)
        return is_decimal and any(term.denominator % 5 == 0 for term in given)

    def _may_be(self, family: Family, fixed_by: int) -> bool:
        """With no family named, one more term than fixes it must bear it out."""
        if self.rule is not None or self.step is not None or self.family not in ("", family):
            return False
        return len(self.known) >= fixed_by + (not self.family)


def plus(value: Fraction, change: Fraction) -> Expr:
    """Their sum, as a subtraction if the change is negative."""
    return num(value) - abs(change) if change < 0 else num(value) + change
