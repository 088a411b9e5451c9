"""Which of these is a multiple, a factor, a prime, a square? The mistakes supply the others."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.topics._givens import NEGATED, Checked, givens
from misstep.mistakes.topics.factors import MAX_FACTORISED, factors_of, primes_of

_KINDS = re.compile(
    r"\b(?:(multiple|factor|divisor)s? of|(divisible|divided \w+) by|(prime|composite|odd|even)\b"
    r"(?! factori)|(square|cube|triang)\w*(?= (?:and a \w+ )?(?:number|integer))|perfect (square|cube))"
)
_SYNONYMS = {"divisor": "factor", "divisible": "multiple", "divided": "multiple"}
_ONE_MORE = re.compile(r",? (?:both |and |or |of |by )*")


@dataclass(frozen=True, slots=True)
class Property:
    name: str
    of: tuple[int, ...]
    negated: bool

    def holds(self, number: int) -> bool:
        """Whether the number has the property, with any "not" set aside."""
        match self.name:
            case "multiple":
                return all(number % n == 0 for n in self.of)
            case "factor":
                return all(n % number == 0 for n in self.of)
            case "prime" | "composite":
                return number > 1 and (len(primes_of(number)) == 1) == (self.name == "prime")
            case "odd" | "even":
                return number % 2 == (self.name == "odd")
            case "square":
                return math.isqrt(number) ** 2 == number
            case "cube":
                return round(number ** (1 / 3)) ** 3 == number
        return math.isqrt(8 * number + 1) ** 2 == 8 * number + 1


@dataclass(frozen=True)
class Membership(Checked):
    key: int
    properties: tuple[Property, ...]

    def wanted(self, *names: str) -> Iterator[Property]:
        return (p for p in self.properties if p.name in names and not p.negated)

    def offer(self, numbers: Iterable[int], note: str, variant: str, most: int = 1) -> list[Slip]:
        """The first of these numbers that fail the question's test. `note` has a {} for each."""
        wrong = (
            number
            for number in islice(numbers, 200)
            if 0 < number <= MAX_FACTORISED
            and any(p.holds(number) == p.negated for p in self.properties)
        )
        return [Slip(n, note=note.format(n), variant=variant) for n in islice(wrong, most)]

    def nearby(self) -> Iterator[int]:
        """Whole numbers, nearest to the key first."""
        return (n for gap in range(1, 60) for n in (self.key + gap, self.key - gap) if n > 1)


@reader
def membership(problem: Problem) -> Iterator[Membership]:
    key = problem.value
    if not key or key.denominator > 1 or not 0 < key <= MAX_FACTORISED:
        return
    if problem.says(r"how many|\bsum\b|product|(?:est|least) common|picture|sequence|counter"):
        return
    properties = []
    done = 0
    for match in islice(_KINDS.finditer(problem.lower), 4):
        word = next(group for group in match.groups() if group).split()[0]
        name = _SYNONYMS.get(word, word)
        of = _numbers_after(problem, match.end()) if name in ("multiple", "factor") else ()
        negated = re.search(NEGATED, problem.lower[done : match.start()]) is not None
        done = match.end()
        if of or name not in ("multiple", "factor"):
            properties.append(Property(name, of, negated))
    if properties and all(p.holds(int(key)) != p.negated for p in properties):
        yield Membership(problem, int(key), tuple(properties))


def _numbers_after(problem: Problem, at: int) -> tuple[int, ...]:
    found = []
    for given in givens(problem):
        follows = given.start > at and _ONE_MORE.fullmatch(problem.lower, at, given.start)
        if follows and given.value.denominator == 1 and 0 < given.value <= MAX_FACTORISED:
            found.append(int(given.value))
            at = given.end
    return tuple(found)


@mistake(
    "Mixes up factors and multiples",
    "A factor divides into a number. A multiple is in that number's times table.",
    prior=0.6,
    example=("Which of these is a factor of 18?", "6", "36"),
)
def factor_for_multiple(task: Membership) -> Iterator[Slip]:
    for wanted in task.wanted("factor"):
        step = math.lcm(*wanted.of)
        note = f"{{}} is a multiple of {wanted.of[0]}"
        yield from task.offer([step, 2 * step], note, "multiple")
    for wanted in task.wanted("multiple"):
        factors = factors_of(math.gcd(*wanted.of))[::-1]
        yield from task.offer(factors, f"{{}} is a factor of {wanted.of[0]}", "factor", 2)


@mistake(
    "Checks only part of what the number has to be",
    "The number has to pass every test in the question. Try each one in turn.",
    prior=0.5,
    example=("Which of these is a common multiple of 4 and 6?", "24", "28"),
)
def passes_one_test(task: Membership) -> Iterator[Slip]:
    tests = [
        Property(p.name, of, False)
        for p in task.properties
        if not p.negated
        for of in [(n,) for n in p.of] or [()]
    ]
    if len(tests) > 1 or len(task.properties) > 1:
        for test in tests:
            pool = factors_of(test.of[0])[::-1] if test.name == "factor" else task.nearby()
            name = f"a {test.name} of {test.of[0]}" if test.of else _described(test.name)
            yield from task.offer(filter(test.holds, pool), f"{{}} is {name}", "", 2)


def _described(name: str) -> str:
    return {"triang": "triangular", "cube": "a cube"}.get(name, name)


@mistake(
    "Judges divisibility by a number's look",
    "A last digit or a smaller factor can mislead you. Divide, and see whether there is a remainder.",
    prior=0.35,
    example=("Which of these is a multiple of 6?", "42", "46"),
)
def looks_divisible(task: Membership) -> Iterator[Slip]:
    for wanted in task.wanted("multiple"):
        for n in wanted.of:
            ending = (m for m in task.nearby() if str(m).endswith(str(n)[-1]))
            yield from task.offer(ending, f"{{}} ends in {str(n)[-1]}", "ending")
            for factor in factors_of(n)[1:-1][-2:]:
                partly = (m for m in task.nearby() if m % factor == 0)
                yield from task.offer(partly, f"{{}} divides by {factor}", "partly")
        if len(wanted.of) == 2:
            yield from task.offer([sum(wanted.of)], "{} is the sum of the numbers", "sum")
    for wanted in task.wanted("factor"):
        number = min(wanted.of)
        related = (m for m in range(4, number) if math.gcd(m, number) > 1)
        yield from task.offer(related, f"{{}} shares a factor with {number}", "related", 3)
        yield from task.offer([number % 10], f"{number} ends in {{}}", "digit")


@mistake(
    "Takes odd numbers to be prime",
    "A prime has exactly two factors. Try dividing by 3, 5 and 7, and remember that 1 is not prime.",
    prior=0.5,
    example=("Which of these is a prime number?", "23", "21"),
)
def odd_for_prime(task: Membership) -> Iterator[Slip]:
    if any(task.wanted("prime")):
        odd = [n for n in task.nearby() if n % 2 and len(primes_of(n)) > 1]
        yield from task.offer((n for n in odd if n % 5), "{} is odd", "", 3)
        yield from task.offer((n for n in odd if n % 5 == 0), "{} is odd", "five")
        yield from task.offer([1], "{} divides only by itself", "one" if task.key < 30 else "far")
        yield from task.offer([9], "{} is odd", "nine")


@mistake(
    "Mixes up squares, cubes and multiples",
    "A square is a number times itself. A cube is a number times itself, and times itself again.",
    prior=0.4,
    example=("Which of these is a cube number?", "27", "9"),
)
def not_a_power(task: Membership) -> Iterator[Slip]:
    for wanted in task.wanted("square", "cube"):
        power = 2 if wanted.name == "square" else 3
        base = round(task.key ** (1 / power))
        others = sorted((n ** (5 - power) for n in range(2, 13)), key=lambda n: abs(n - task.key))
        other = "a cube" if power == 2 else "a square"
        yield from task.offer([base ** (5 - power), *others], f"{{}} is {other}", "other", 3)
        yield from task.offer([power], "{} is the power", "power")
        yield from task.offer([base * power], f"{{}} is {base} × {power}", "times")
        multiples = (n for n in task.nearby() if n % power == 0)
        yield from task.offer(multiples, f"{{}} is a multiple of {power}", "multiple")
        yield from task.offer([11 * power, 10 * power], f"{{}} has a {power} in it", "digit")


@mistake(
    "Does not recognise a less obvious example",
    "Test each number against the definition. Some numbers fit it even though they do not look it.",
    prior=0.45,
    example=("Which of these is not a factor of 20?", "8", "20"),
)
def overlooks_a_member(task: Membership) -> Iterator[Slip]:
    for test in task.properties:
        if test.name == "composite" and not test.negated:
            test = Property("prime", (), True)
        if not test.negated:
            continue
        name = f"a {test.name} of {test.of[0]}" if test.of else _described(test.name)
        note = f"Does not see that {{}} is {name}"
        if test.name == "factor":
            factors = factors_of(math.gcd(*test.of))
            yield from task.offer(factors[-1:], note, "itself")
            yield from task.offer([1], note, "one")
            yield from task.offer(factors[-2:0:-1], note, "", 4)
        else:
            edge = {"prime": 2, "multiple": math.lcm(*test.of)}.get(test.name, 1)
            yield from task.offer(filter(test.holds, [edge]), note, "itself")
            yield from task.offer(filter(test.holds, task.nearby()), note, "", 3)
