"""Highest common factors and lowest common multiples."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations
from operator import add, mul

from misstep.maths import Clock, is_literal, num, show
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import value_of
from misstep.mistakes.givens import Checked, givens, top_and_bottom, whole_numbers
from misstep.mistakes.topics.number.factors import (
    MAX_FACTORISED,
    factors_of,
    listed,
    primes_of,
    product_of,
    small_numbers,
)

_EXTREME = (
    r"lcm|hcf|gc[fd]|(?:high|great|larg|bigg|long|low|small|few|short)est|(?<!at )least|maxim|minim"
    r"|the most|next|again|first"
)


@dataclass(frozen=True)
class Common(Task):
    """The highest common factor, or the lowest common multiple."""

    numbers: tuple[int, ...]
    multiple: bool

    def solve(self) -> int:
        return (math.lcm if self.multiple else math.gcd)(*self.numbers)

    def finish(self, slip: Slip) -> Slip | None:
        """If the key is a product of primes, so is the slip."""
        key = self.problem.expr
        if key is None or is_literal(key):
            return slip
        if not isinstance(slip.answer, int) or not 1 < slip.answer <= MAX_FACTORISED:
            return None
        in_powers = "^" in show(key) + self.problem.text
        return replace(slip, answer=product_of(primes_of(slip.answer), in_powers))

    @property
    def kind(self) -> str:
        return "Common.multiple" if self.multiple else "Common.factor"


@dataclass(frozen=True)
class Together(Checked):
    """The key is the next time at which events that recur every so many minutes coincide."""

    gaps: tuple[int, ...]
    start: Clock

    def parts(self) -> Iterator[Common]:
        yield Common(Problem("", "1"), self.gaps, True)

    def finish(self, slip: Slip) -> Slip | None:
        wait = value_of(slip) or 0
        hour, minute = divmod(self.start.minutes + int(wait), 60)
        if hour > 23:
            return None
        clock = Clock(hour, minute)
        if self.start.suffix:
            clock = Clock((hour - 1) % 12 + 1, minute, "am" if hour < 12 else "pm")
        done = slip.note or f"Works out {show(num(slip.calculation or 0))}"
        return replace(
            slip, answer=clock, calculation=None, note=f"{done}, and waits {wait} minutes"
        )


@dataclass(frozen=True)
class PairWith(Checked):
    """The key is a pair of numbers whose highest common factor, or lowest multiple, is given."""

    target: int
    multiple: bool


@dataclass(frozen=True)
class FromPrimes(Checked):
    """The key is the number whose prime factors fill one circle of a Venn diagram."""

    primes: tuple[int, ...]


@reader
def common(problem: Problem) -> Iterator[Common]:
    multiple = r"\blcm|common (?:multiple|denominator)|multiple of"
    factor = r"\b(?:hcf|gcf|gcd)|common (?:factor|divisor)|factor of"
    again = r"same (?:time|day|number)|together|again|least|fewest|smallest|both"
    most = r"greatest|largest|longest|biggest|maximum|most|identical"
    if not problem.value or not problem.says(_EXTREME):
        return
    numbers = [n for n in small_numbers(problem) if n != 2 or not problem.says(r"\btwo\b")]
    sizes = (2, 3) if problem.says("venn") else (3, 2)
    groups = [group for size in sizes for group in combinations(numbers[:4], size)]
    is_telling = problem.value not in (1, *numbers) and not problem.says("picture")
    for is_multiple, named, hinted in (True, multiple, again), (False, factor, most):
        if problem.says(named) or (is_telling and problem.says(hinted)):
            tasks = [Common(problem, group, is_multiple) for group in groups]
            yield from [task for task in tasks if task.solve() == problem.value][:1]


@reader
def next_together(problem: Problem) -> Iterator[Together]:
    if not isinstance(problem.answer, Clock) or not problem.says("every"):
        return
    if starts := [found.answer for found in problem.maths if isinstance(found.answer, Clock)]:
        gaps = tuple(
            int(g.value) for g in givens(problem) if g.unit == "min" and g.value in range(2, 600)
        )
        if len(gaps) > 1 and starts[0].minutes + math.lcm(*gaps) == problem.answer.minutes:
            yield Together(problem, gaps, starts[0])


@reader
def cancelling(problem: Problem) -> Iterator[Common]:
    """What to divide by, to simplify a fraction in one step."""
    if problem.says(r"simpl|lowest terms") and problem.says(r"divid.* by\b"):
        for given in givens(problem):
            written = top_and_bottom(given.expr)
            if written and 1 < min(written) < max(written) <= MAX_FACTORISED:
                yield Common(problem, written, False)


@reader
def venn_product(problem: Problem) -> Iterator[FromPrimes]:
    key = problem.value
    if problem.says("venn") and problem.says("prime") and not problem.says(_EXTREME):
        primes = primes_of(int(key)) if key and key.denominator == 1 and 4 <= key < 10**4 else []
        if len(primes) > 1 and set(primes) <= set(whole_numbers(problem)):
            yield FromPrimes(problem, tuple(primes))


@reader
def pair_with(problem: Problem) -> Iterator[PairWith]:
    is_pair = len(problem.style.numbers) == 2
    if is_pair and (kind := problem.says(r"(lcm|common mul)|[hg]cf|common fac")):
        a, b = (int(exact(number) or 0) for number in problem.style.numbers)
        target = (math.lcm if kind[1] else math.gcd)(a, b)
        if problem.says(_EXTREME) and whole_numbers(problem)[-1:] == [target]:
            yield PairWith(problem, target, bool(kind[1]))


@mistake(
    "Mixes up factors and multiples",
    "A factor divides into a number. A multiple is in that number's times table.",
    prior=0.7,
    variants={"lowest": 0.5},
    example=("What is the highest common factor of 12 and 20?", "4", "60"),
)
def factor_for_multiple(task: Common) -> Iterator[Slip]:
    name = "highest common factor" if task.multiple else "lowest common multiple"
    other = Common(task.problem, task.numbers, not task.multiple)
    yield Slip(other.solve(), note=f"Finds the {name} of {listed(task.numbers)}")
    if task.multiple:
        lowest = min(primes_of(math.gcd(*task.numbers)), default=1)
        yield Slip(lowest, note="Finds a low common factor", variant="lowest")


@mistake(
    "Finds a common factor or multiple, but not the one asked for",
    "That works for each number. But is it the highest such factor, or the lowest such multiple?",
    prior=0.65,
    variants={"smallest": 0.5, "one": 0.25, "other": 0.3, "second": 0.55},
    example=("What is the highest common factor of 24 and 36?", "12", "6"),
)
def not_the_extreme(task: Common) -> Iterator[Slip]:
    right = task.solve()
    if task.multiple:
        yield Slip(calculation=reduce(mul, map(num, task.numbers)), variant="product")
        yield Slip(2 * right, note="Finds the second common multiple", variant="second")
        return
    *lower, _ = factors_of(right)
    ranked = {"next": lower[-1:], "smallest": lower[1:2], "one": lower[:1], "other": lower[-3:-1]}
    for variant, factors in ranked.items():
        for factor in factors:
            yield Slip(factor, note=f"Stops at the common factor {factor}", variant=variant)


@mistake(
    "Finds a factor or multiple of only one of the numbers",
    "A common factor or multiple has to work for every one of the numbers. Test each of them.",
    prior=0.17,
    variants={"larger": 0.5, "above": 0.7, "short": 0.6},
    example=("Find the lowest common multiple of 6 and 8.", "24", "16"),
)
def not_common(task: Common) -> Iterator[Slip]:
    low, high = min(task.numbers), max(task.numbers)
    if task.multiple:
        tried = {"itself": high, "double": 2 * high, "short": task.solve() - high}
        tried |= {"half": task.solve() // 2}
        tried = {k: n for k, n in tried.items() if n > 0 and any(n % m == 0 for m in task.numbers)}
    else:
        tried = {"itself": low, "half": factors_of(low)[-2], "larger": factors_of(high)[-2]}
        above = [n for n in factors_of(low) + factors_of(high) if n > task.solve()]
        tried |= {"above": min(above)}
    for variant, number in tried.items():
        missed = [n for n in task.numbers if (number % n if task.multiple else n % number)]
        if missed:
            yield Slip(number, note=f"Does not test {number} with {missed[0]}", variant=variant)


@mistake(
    "Combines the numbers instead of looking at their factors or multiples",
    "List the factors or multiples of each number, and look for those in every list.",
    prior=0.25,
    variants={"product": 0.6},
    example=("Find the lowest common multiple of 6 and 8.", "24", "14"),
)
def combines_the_numbers(task: Common) -> Iterator[Slip]:
    numbers = [num(number) for number in sorted(task.numbers)]
    yield Slip(calculation=sum(numbers[1:], numbers[0]), variant="sum")
    if not task.multiple:
        yield Slip(calculation=numbers[-1] - numbers[0], variant="difference")
        yield Slip(calculation=reduce(mul, numbers), variant="product")


@mistake(
    "Accepts a pair whose common factor or multiple is not the highest or lowest",
    "Work out the highest common factor, or lowest common multiple, of each pair in turn.",
    prior=0.4,
    example=("Which pair has a highest common factor of 4?", "8 and 12", "8 and 16"),
)
def wrong_pair(task: PairWith) -> Iterator[Slip]:
    n = task.target
    low = primes_of(n)[0] if 1 < n <= MAX_FACTORISED else 1
    pairs = {"multiples": (2 * n, 4 * n), "factors": (low, n // low), "half": (n // low, n)}
    pairs |= {"itself": (n, 2 * n), "nested": (low, max(n // low**2, 1) * low)}
    for variant, (a, b) in pairs.items():
        if a != b and (found := (math.lcm if task.multiple else math.gcd)(a, b)) != n:
            note = f"Takes it to be {n} for {a} and {b}, not {found}"
            yield Slip(task.problem.style.fill(num(a), num(b)), None, note, variant)


@mistake(
    "Multiplies the wrong prime factors together",
    "The shared primes give the highest common factor. All the primes give the lowest multiple.",
    prior=0.15,
    variants={"venn": 4.5, "once-venn": 3, "sum-venn": 2},
    example=("Use a Venn diagram to find the LCM of 20 and 70.", "140", "14"),
)
def wrong_primes(task: Common) -> Iterator[Slip]:
    if len(task.numbers) != 2 or (shared := math.gcd(*task.numbers)) == 1:
        return
    venn = "venn" * bool(task.problem.says("venn|prime factor"))
    primes = primes_of(task.solve()) if task.solve() <= MAX_FACTORISED else []
    if venn or task.multiple:
        unshared = math.lcm(*task.numbers) // shared
        yield Slip(unshared, None, "Multiplies only the primes that are not shared", venn)
    if venn and len(primes) > 1:
        yield Slip(math.prod(set(primes)), None, "Uses each prime only once", "once-venn")
        yield Slip(None, reduce(add, map(num, primes)), "Adds the primes", "sum-venn")


@mistake(
    "Combines the wrong primes from a Venn diagram, or adds them",
    "Multiply every prime in that number's circle, including those in the overlap.",
    prior=0.6,
    example=("A Venn diagram shows the prime factors of n: 7, then 2 and 3. Find n.", "42", "12"),
)
def misreads_venn(task: FromPrimes) -> Iterator[Slip]:
    primes = [num(prime) for prime in task.primes]
    yield Slip(None, reduce(add, primes), "Adds the primes", "sum")
    yield Slip(primes[-1], None, f"Uses only the {task.primes[-1]}", "alone")
    yield Slip(None, reduce(mul, primes, primes[0]), "Uses a prime too many", "extra")
