"""Factors, multiples and primes."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from math import isqrt
from operator import add, or_

from misstep.maths import Expr, num
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.calculation import terms_of
from misstep.tasks.factors import Factors, factors_of, listed, primes_of, product

_PRODUCTS = ("primes", "powers")


def _sum(numbers: list[int] | tuple[int, ...]) -> Expr:
    return reduce(add, map(num, numbers))


@mistake(
    "Mixes up factors and multiples",
    "A factor divides into a number. A multiple is in that number's times table.",
    id="common_factors.factor_for_multiple",
    prior=0.7,
    variants={"lowest": 0.5},
    example=("What is the highest common factor of 12 and 20?", "60"),
)
def factor_for_multiple(task: Factors) -> Iterator[Slip]:
    if task.asks in ("hcf", "lcm"):
        other = Factors(task.numbers, "lcm" if task.asks == "hcf" else "hcf")
        name = "lowest common multiple" if task.asks == "hcf" else "highest common factor"
        if done := other.solution:
            yield Slip(done.answer, done.calculation, f"Finds the {name}")
        if task.asks == "lcm" and task.hcf > 1:
            yield Slip(primes_of(task.hcf)[0], note="Finds a low common factor", variant="lowest")
    elif task.asks == "factors":
        multiples = (task.lcm * k for k in range(1, max(len(factors_of(task.hcf)), 3) + 1))
        yield Slip(listed(multiples), note=f"Lists multiples of {task.lcm}")
    elif task.asks in ("multiples", "prime_factors"):
        name = "Lists factors of" if task.asks == "multiples" else "Lists every factor of"
        feedback = "A prime factor has no factors but 1 and itself." * (task.asks != "multiples")
        wrong = "Lists factors that are not prime" * (task.asks != "multiples")
        yield Slip(listed(factors_of(task.lcm)), None, f"{name} {task.lcm}", "", wrong, feedback)


@mistake(
    "Finds a common factor or multiple, but not the one asked for",
    "List all of the common factors, or the first few common multiples, before you choose.",
    id="common_factors.not_the_extreme",
    prior=0.65,
    variants={"smallest": 0.8, "one": 0.25, "other": 0.35, "second": 0.6},
    example=("What is the highest common factor of 24 and 36?", "6"),
)
def not_the_extreme(task: Factors) -> Iterator[Slip]:
    if task.asks == "hcf":
        common = factors_of(task.hcf)[:-1]
        for factor in common[:3] + common[3:][-2:]:
            variant = "one" if factor == 1 else "smallest" if factor == common[1] else "other"
            note = f"{factor} is a common factor, but not the highest"
            yield Slip(factor, note=note, variant=variant * (factor == 1 or factor != common[-1]))
    elif task.asks == "lcm":
        yield Slip(None, product(task.numbers), "Multiplies the numbers")
        yield Slip(None, num(task.lcm) * 2, "Passes over the first common multiple", "second")


@mistake(
    "Adds the numbers instead of looking at their factors or multiples",
    "List the factors or the multiples of each number, and look for those in every list.",
    id="common_factors.combines_the_numbers",
    prior=0.33,
    variants={"hcf": 0.5, "primes": 0.8, "gap": 0.8},
    example=("Find the lowest common multiple of 6 and 8.", "14"),
)
def combines_the_numbers(task: Factors) -> Iterator[Slip]:
    if task.asks in ("hcf", "lcm") and len(task.numbers) > 1:
        yield Slip(calculation=_sum(task.numbers), variant=task.asks)
        if task.asks == "hcf" and len(task.numbers) == 2:
            gap = num(max(task.numbers)) - min(task.numbers)
            yield Slip(None, gap, "", "gap", "Takes the difference for the highest common factor")
        if task.asks == "hcf" and len(shared := primes_of(task.hcf)) > 1:
            yield Slip(None, _sum(shared), "Adds the shared primes", "primes")


@mistake(
    "Multiplies the wrong prime factors together",
    "The HCF uses each prime as often as it is shared. The LCM uses those and all the others too.",
    id="common_factors.wrong_primes",
    prior=0.2,
    example=("Find the LCM of 20 and 70.", "14"),
)
def wrong_primes(task: Factors) -> Iterator[Slip]:
    if task.asks in ("hcf", "lcm") and task.hcf > 1:
        shared = Counter(primes_of(task.hcf))
        every = reduce(or_, (Counter(primes_of(number)) for number in task.numbers))
        if unshared := sorted((every - shared).elements()):
            yield Slip(None, product(unshared), "Uses the primes that are not shared")
        once = sorted(shared if task.asks == "hcf" else every)
        if once[1:]:
            yield Slip(None, product(once), "Uses each prime only once", "once")


@mistake(
    "Miscounts a number's factors",
    "Find the factors in pairs, starting with 1 and the number itself, and count each one once.",
    id="factors.incomplete_list",
    prior=0.6,
    variants={"one": 0.6, "itself": 0.5, "pair": 0.6, "twice": 0.9, "half": 0.85},
    example=("List all the factors of 12.", "2, 3, 4, 6"),
)
def incomplete_list(task: Factors) -> Iterator[Slip]:
    found, number = factors_of(task.hcf), task.hcf
    if task.asks in ("factors", "how_many"):
        half = (len(found) - 1) // 2
        ways = {
            "": (found[1:-1], f"Leaves out 1 and {number}"),
            "one": (found[1:], "Leaves out 1"),
            "itself": (found[:-1], f"Leaves out {number}"),
            "half": (found[: half + 1], "Takes one factor from each pair"),
        }
        if half > 1:
            pair = {found[half], number // found[half]}
            ways["pair"] = [n for n in found if n not in pair], "Misses the last pair"
        if isqrt(number) ** 2 == number and task.asks == "how_many":
            ways["twice"] = [*found, isqrt(number)], f"Counts {isqrt(number)} twice"
        for variant, (factors, note) in ways.items():
            if factors:
                answer = len(factors) if task.asks == "how_many" else listed(factors)
                yield Slip(answer, note=note, variant=variant)


@mistake(
    "Starts a list of multiples in the wrong place",
    "The first multiple of a number is the number itself: it is 1 times the number.",
    id="factors.misplaced_multiples",
    prior=0.72,
    variants={"one": 0.7},
    example=("List the first three multiples of 6.", "12, 18, 24"),
)
def misplaced_multiples(task: Factors) -> Iterator[Slip]:
    if task.asks == "multiples":
        right = [task.lcm * k for k in range(1, task.count + 2)]
        yield Slip(listed(right[1:]), note=f"Starts after {task.lcm}")
        yield Slip(listed([1, *right[:-2]]), note="Starts at 1", variant="one")


@mistake(
    "Stops before every factor is prime",
    "Keep splitting each factor until only primes are left. 1 is not a prime.",
    id="factors.leaves_a_composite",
    prior=0.65,
    variants={"one": 0.6, "last": 0.7},
    example=("Write 60 as a product of prime factors.", "4 × 3 × 5"),
)
def leaves_a_composite(task: Factors) -> Iterator[Slip]:
    primes, powers = primes_of(task.hcf), task.asks == "powers"
    if task.asks in _PRODUCTS and len(primes) > 2:
        first, last = primes[0] * primes[1], primes[-2] * primes[-1]
        yield Slip(product([first, *primes[2:]], powers), note=f"Does not split {first}")
        yield Slip(product([*primes[:-2], last], powers), None, f"Does not split {last}", "last")
    if task.asks in _PRODUCTS:
        yield Slip(product([1, *primes], powers), note="Counts 1 as a prime", variant="one")
    elif task.asks == "prime_factors":
        yield Slip(listed([1, *sorted(set(primes))]), note="Counts 1 as a prime")


@mistake(
    "Loses count of a repeated prime factor",
    "Multiply your factors together, to check that they make the number.",
    id="factors.miscounts_primes",
    prior=0.5,
    variants={"swapped": 0.9, "extra": 0.4},
    example=("Write 60 as a product of prime factors.", "2 × 3 × 5"),
)
def miscounts_primes(task: Factors) -> Iterator[Slip]:
    primes, powers = primes_of(task.hcf), task.asks == "powers"
    if task.asks in _PRODUCTS and len(primes) > 1:
        counts = Counter(primes)
        if len(counts) > 1:
            yield Slip(product(counts), note="Writes each prime once")
        yield Slip(product(primes[1:], powers), None, f"Loses a {primes[0]}", "extra")
        yield Slip(
            product([primes[0], *primes], powers), None, f"Has an extra {primes[0]}", "extra"
        )
        swapped = Counter(dict(zip(counts, reversed(counts.values()), strict=True)))
        note = "Gives each prime the power of another"
        yield Slip(product(swapped.elements(), powers), note=note, variant="swapped")


@mistake(
    "Adds the prime factors instead of multiplying them",
    "A product is a multiplication, so put × between the primes.",
    id="factors.not_a_product",
    prior=0.55,
    example=("Write 30 as a product of prime factors.", "2 + 3 + 5"),
)
def not_a_product(task: Factors) -> Iterator[Slip]:
    if task.asks in _PRODUCTS:
        factors = terms_of(product(primes_of(task.hcf), task.asks == "powers"), "*")
        yield Slip(reduce(add, factors), note="Puts + between the primes")
