"""Lists of factors and multiples, and products of primes."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import mul

from misstep.maths import Expr, Num, Op, Quantity, Relation, Several, is_literal, num, show
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import (
    WHICH_IS_NOT,
    Checked,
    shown_calculations,
    whole_numbers,
)

MAX_FACTORISED = 10**6
"""The largest number whose factors are looked for."""


def factors_of(number: int) -> list[int]:
    low = [n for n in range(1, math.isqrt(number) + 1) if number % n == 0]
    return sorted({*low, *(number // n for n in low)})


def primes_of(number: int) -> list[int]:
    """Its prime factors, with repeats."""
    primes = []
    for n in range(2, math.isqrt(number) + 1):
        while number % n == 0:
            primes.append(n)
            number //= n
    return primes + [number] * (number > 1)


def small_numbers(problem: Problem) -> list[int]:
    """The stem's whole numbers. A product such as 2^3 × 5 counts as one."""
    sides = [
        side for f in problem.maths if isinstance(f.answer, Relation) for side in f.answer.sides
    ]
    products = [exact(e) for e in sides + shown_calculations(problem) if not is_literal(e)]
    numbers = [int(n) for n in products if n and n.denominator == 1] or whole_numbers(problem)
    return list(dict.fromkeys(n for n in numbers if 1 < n <= MAX_FACTORISED))


def listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


@dataclass(frozen=True)
class FactorCount(Task):
    number: int

    def solve(self) -> int:
        return len(factors_of(self.number))


@dataclass(frozen=True)
class Listing(Checked):
    """The key lists the factors, common factors, prime factors or first multiples of a number."""

    of: tuple[int, ...]
    items: tuple[int, ...]
    what: str

    def slip(self, items: Sequence[int], note: str, variant: str = "") -> Iterator[Slip]:
        if 1 < len(items) <= 16:
            joiner = self.problem.answer.joiner if isinstance(self.problem.answer, Several) else ","
            each = tuple(Quantity(num(item)) for item in items)
            yield Slip(Several(each, joiner if len(items) == 2 else ","), None, note, variant)


@dataclass(frozen=True)
class Product(Checked):
    """The key is a number as a product of primes."""

    number: int
    in_powers: bool

    def written(self, factors: Sequence[int]) -> Expr:
        return product_of(factors, self.in_powers)


def product_of(factors: Sequence[int], in_powers: bool) -> Expr:
    counts = Counter(factors).items() if in_powers else [(n, 1) for n in factors]
    return reduce(mul, (num(n) ** count if count > 1 else num(n) for n, count in counts))


@reader
def factorised(problem: Problem) -> Iterator[Task]:
    if not problem.says("factor|multiple|prime") or not (numbers := small_numbers(problem)):
        return
    if problem.says(WHICH_IS_NOT):
        return
    if problem.says("how many|number of") and problem.says("factors"):
        yield from (FactorCount(problem, number) for number in numbers)
    match problem.answer:
        case Quantity(Op("*" | "·" | "^") as product) if problem.says("prime"):
            value = exact(product)
            is_given = value in numbers + whole_numbers(problem) or problem.says("tree")
            if value and is_given and 1 < value <= MAX_FACTORISED:
                yield Product(problem, int(value), "^" in show(product))
    items = [int(n.value) for n in problem.style.numbers if isinstance(n, Num) and not n.places]
    if len(items) < 2 or isinstance(problem.answer, Quantity):
        return
    if len(items) == 2 and math.prod(items) in numbers and problem.says("pair"):
        yield Listing(problem, (math.prod(items),), tuple(items), "pair")
        return
    for of in [(number,) for number in numbers] + list(combinations(numbers[:3], 2)):
        size, step = math.gcd(*of), math.lcm(*of)
        lists = {
            "factors": factors_of(size),
            "primes": sorted(set(primes_of(size))),
            "multiples": [step * n for n in range(1, len(items) + 1)],
        }
        for what, right in lists.items():
            if sorted(items) == right:
                yield Listing(problem, of, tuple(right), what)
                return


@mistake(
    "Miscounts a number's factors",
    "List the factors in pairs, starting with 1 and the number itself. Count each factor once.",
    prior=0.45,
    example=("How many factors does 18 have?", "6", "4"),
)
def miscounts_factors(task: FactorCount) -> Iterator[Slip]:
    factors = factors_of(task.number)
    lists = {"ends": factors[1:-1], "one": factors[1:], "pairs": factors[: (len(factors) + 1) // 2]}
    lists["primes"] = sorted(set(primes_of(task.number)))
    if len(factors) % 2:
        lists["twice"] = sorted([*factors, math.isqrt(task.number)])
    for variant, counted in lists.items():
        if counted:
            yield Slip(len(counted), note=f"Counts {listed(counted)}", variant=variant)


@mistake(
    "Lists the wrong kind of number",
    "Factors divide into a number, and prime factors are prime. Multiples are its times table.",
    prior=0.5,
    example=("List all the factors of 10.", "1, 2, 5, 10", "10, 20, 30, 40"),
)
def lists_another_kind(task: Listing) -> Iterator[Slip]:
    number = min(task.of)
    if task.what == "pair":
        a, b = task.items
        tens, ones = divmod(number, 10)
        parts = (10 * tens, ones) if tens and ones else (a, number - a)
        yield from task.slip(parts, f"Finds a pair that adds to {number}", "sum")
        if 0 < tens < 10 and ones:
            yield from task.slip((tens, ones), f"Uses the digits of {number}", "digits")
        yield from task.slip((number, 2 * number), f"Lists multiples of {number}", "multiples")
        for other in [n for n in factors_of(number)[1:-1] if n not in (a, b)][-2:]:
            yield from task.slip(sorted((a, other)), "Pairs any two factors", "unpaired")
        return
    if task.what != "factors" or len(task.of) > 1:
        yield from task.slip(factors_of(number), f"Lists the factors of {number}", "factors")
    if task.what != "multiples":
        multiples = [number * n for n in range(1, min(len(task.items), 5) + 1)]
        yield from task.slip(multiples, f"Lists multiples of {number}", "multiples")
    if task.what == "primes":
        yield from task.slip([1, *task.items], "Counts 1 as a prime", "one")


@mistake(
    "Starts or ends a list of factors or multiples in the wrong place",
    "A number is its own largest factor and its own first multiple, and 1 is always a factor.",
    prior=0.55,
    variants={"one": 0.5, "itself": 0.4, "from-one": 0.4},
    example=("List all the factors of 12.", "1, 2, 3, 4, 6, 12", "2, 3, 4, 6"),
)
def incomplete_list(task: Listing) -> Iterator[Slip]:
    items = list(task.items)
    if task.what == "multiples" and task.problem.says("first"):
        yield from task.slip([*items[1:], items[-1] + items[0]], "Starts at the second", "late")
        yield from task.slip([1, *items[:-1]], "Starts at 1", "from-one")
    elif task.what == "factors" and task.problem.says(r"\ball\b|the (?:common )?factors|complete"):
        yield from task.slip(items[1:-1], f"Leaves out 1 and {items[-1]}", "ends")
        yield from task.slip(items[1:], "Leaves out 1", "one")
        yield from task.slip(items[:-1], f"Leaves out {items[-1]}", "itself")
        middle = items[(len(items) - 1) // 2 : len(items) // 2 + 1]
        kept = [item for item in items if item not in middle]
        yield from task.slip(kept, f"Misses {listed(middle)}", "pair")


@mistake(
    "Stops before every factor is prime",
    "Keep splitting until every number in the product is prime. Remember that 1 is not prime.",
    prior=0.45,
    variants={"one": 0.6, "last": 0.8},
    example=("Write 60 as a product of prime factors.", "2 × 2 × 3 × 5", "4 × 3 × 5"),
)
def leaves_a_composite(task: Product) -> Iterator[Slip]:
    primes = primes_of(task.number)
    if len(primes) > 2:
        splits = {"first": [primes[0] * primes[1], *primes[2:]]}
        splits["last"] = [*primes[:-2], primes[-2] * primes[-1]]
        low = max(n for n in factors_of(task.number) if n * n <= task.number)
        splits["pair"] = [low, task.number // low]
        for variant, factors in splits.items():
            composite = next(n for n in factors if n not in primes)
            yield Slip(task.written(factors), None, f"Does not split {composite}", variant)
    yield Slip(task.written([1, *primes]), note="Counts 1 as a prime", variant="one")


@mistake(
    "Loses count of a repeated prime factor",
    "Multiply your primes together to check that they give the number that you started with.",
    prior=0.35,
    example=("Write 60 as a product of prime factors.", "2 × 2 × 3 × 5", "2 × 3 × 5"),
)
def miscounts_primes(task: Product) -> Iterator[Slip]:
    primes = primes_of(task.number)
    counts = Counter(primes)
    if len(counts) > 1:
        yield Slip(task.written(list(counts)), note="Writes each prime once", variant="once")
    if task.in_powers and len(set(counts.values())) > 1:
        moved = Counter(dict(zip(counts, reversed(counts.values()), strict=True)))
        yield Slip(task.written(sorted(moved.elements())), None, "Mixes up the powers", "powers")
    elif len(primes) > len(counts):
        yield Slip(task.written([primes[0], *primes]), None, f"Has an extra {primes[0]}", "extra")


@mistake(
    "Adds or lists the prime factors instead of multiplying them",
    "A product is a multiplication, so join the primes with times signs.",
    prior=0.25,
    example=("Write 30 as a product of prime factors.", "2 × 3 × 5", "2 + 3 + 5"),
)
def not_a_product(task: Product) -> Iterator[Slip]:
    first, *rest = map(num, primes_of(task.number))
    yield Slip(sum(rest, first), note="Adds the primes", variant="sum")
    yield Slip(Several(tuple(map(Quantity, (first, *rest)))), None, "Lists the primes", "list")
