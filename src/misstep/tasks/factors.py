"""Factors, multiples and primes."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from operator import mul, or_
from typing import Literal

from misstep.maths import Answer, Expr, MathsError, Num, Quantity, Several, num, show
from misstep.maths.integers import is_prime
from misstep.maths.shapes import bases
from misstep.tasks.calculation import exact
from misstep.tasks.task import Slip, Task, Verdict, Worked

LARGEST = 10**8
MAX_LISTED = 30


@dataclass(frozen=True)
class Factors(Task, kind="factors"):
    """Of whole `numbers`, find the `hcf` or `lcm`; list the `factors` that they share, or count
    them (`how_many`); or list the first `count` `multiples` that they share. Write one number as a
    product of `primes`, or of their `powers`, or list its different `prime_factors`."""

    numbers: tuple[int, ...]
    asks: Literal[
        "hcf", "lcm", "factors", "how_many", "multiples", "primes", "powers", "prime_factors"
    ]
    count: int = 5
    as_primes: bool = False
    """Whether an `hcf` or an `lcm` is left as a product of primes."""

    @property
    def hcf(self) -> int:
        return math.gcd(*self.numbers)

    @property
    def lcm(self) -> int:
        return math.lcm(*self.numbers)

    @property
    def lcm_primes(self) -> list[int]:
        return sorted(reduce(or_, (Counter(primes_of(n)) for n in self.numbers)).elements())

    def solve(self) -> Worked | None:
        if not self.numbers or not all(0 < number <= LARGEST for number in self.numbers):
            return None
        if self.asks in ("hcf", "lcm"):
            each = [f"{n} = {show(product(primes_of(n)))}" for n in self.numbers if n > 1]
            answer = self.hcf if self.asks == "hcf" else self.lcm
            taken = "that they share" if self.asks == "hcf" else "needed to make each of them"
            note = f"{' and '.join(dict.fromkeys(each))}. Multiply the primes {taken}"
            if answer == 1:
                return Worked(1, note="The numbers share no prime factor")
            return Worked(
                answer, product(self.lcm_primes if self.asks == "lcm" else primes_of(answer)), note
            )
        if self.asks == "multiples":
            multiples = (self.lcm * (k + 1) for k in range(min(self.count, MAX_LISTED + 1)))
            return Worked(listed(multiples), note=f"Count up in steps of {self.lcm}")
        if self.asks in ("factors", "how_many"):
            found = factors_of(self.hcf)
            pairs = (f"{n} × {self.hcf // n}" for n in found if n * n <= self.hcf)
            note = " = ".join([str(self.hcf), *pairs])
            return Worked(len(found) if self.asks == "how_many" else listed(found), note=note)
        if len(self.numbers) > 1 or self.hcf == 1:
            return None
        primes = primes_of(self.hcf)
        note = f"Dividing by primes, {self.hcf} = {show(product(primes))}"
        if self.asks == "prime_factors":
            return Worked(listed(sorted(set(primes))), note=note)
        return Worked(product(primes, self.asks == "powers"), note=note)

    def check(self, option: Answer) -> Verdict | None:
        """A product can have the right value, and not be of primes."""
        if self.asks not in ("primes", "powers") or not self.solution:
            return None
        if not isinstance(option, Quantity):
            return Verdict("wrong", "it is not a product")
        if exact(option.expr) != self.hcf:
            return Verdict("wrong", f"it does not make {self.hcf}")
        if not all(isinstance(n, Num) and is_prime(n.value) for n in bases(option.expr)):
            return Verdict("wrong", "it is not a product of primes alone")
        primes = primes_of(self.hcf)
        is_own = ("^" in show(option)) == (self.asks == "powers") or len(set(primes)) == len(primes)
        return Verdict("right", "the product of primes") if is_own else Verdict("unknown")

    def finish(self, slip: Slip) -> Slip | None:
        wrong = slip.calculation or slip.answer
        if not self.as_primes or not isinstance(wrong, Expr | int):
            return slip
        value = int(exact(num(wrong)) or 0)
        is_built = 1 < value <= LARGEST and set(primes_of(value)) <= set(self.lcm_primes)
        return replace(slip, answer=product(primes_of(value), True)) if is_built else None

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"


def primes_of(number: int) -> list[int]:
    """With repeats, least first."""
    found, trial = [], 2
    while trial * trial <= number:
        if number % trial:
            trial += 1
        else:
            found.append(trial)
            number //= trial
    return found + [number] * (number > 1)


def factors_of(number: int) -> list[int]:
    small = [n for n in range(1, math.isqrt(number) + 1) if number % n == 0]
    return sorted({*small, *(number // n for n in small)})


def product(factors: Iterable[int], powers: bool = False) -> Expr:
    counted = Counter(factors).items() if powers else ((factor, 1) for factor in factors)
    each: list[Expr] = [num(n) ** count if count > 1 else num(n) for n, count in counted]
    return reduce(mul, each)


def listed(numbers: Iterable[int]) -> Answer:
    items = tuple(Quantity(num(number)) for number in numbers)
    if not 0 < len(items) <= MAX_LISTED:
        raise MathsError(f"A list has from 1 to {MAX_LISTED} numbers.")
    return Several(items) if len(items) > 1 else items[0]
