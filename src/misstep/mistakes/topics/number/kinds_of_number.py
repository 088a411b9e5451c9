"""Which of these is a multiple, a factor, a prime, a square? The mistakes supply the others."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from misstep.maths import Several, evaluate, num
from misstep.maths.integers import is_power, is_prime
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, ORDINALS, Checked, givens
from misstep.mistakes.topics.number.factors import MAX_FACTORISED, factors_of, small_numbers

_KINDS = re.compile(
    r"\b(?:(multiple|factor|divisor)s? of|(divisible|divided \w+) by|(prime|composite|odd|even)\b"
    r"(?! factori[sz])|(square|cube|triang)\w*(?= (?:and a \w+ )?(?:number|integer))"
    r"|perfect (square|cube))"
)
MAX_SEARCHED = 2000
"""The most whole numbers that are tested one by one."""

_SYNONYMS = {"divisor": "factor", "divisible": "multiple", "divided": "multiple"}
_ONE_MORE = re.compile(r",? (?:both |and |or |of |by )*")


@dataclass(frozen=True, slots=True)
class Property:
    name: str
    of: tuple[int, ...]
    negated: bool

    @property
    def described(self) -> str:
        if self.of:
            return f"a {self.name} of {self.of[0]}"
        return {"triang": "triangular", "cube": "a cube"}.get(self.name, self.name)

    def holds(self, number: int) -> bool:
        """Whether the number has the property, with any "not" set aside."""
        match self.name:
            case "multiple":
                return all(number % n == 0 for n in self.of)
            case "factor":
                return all(n % number == 0 for n in self.of)
            case "prime" | "composite":
                return number > 1 and is_prime(number) == (self.name == "prime")
            case "odd" | "even":
                return number % 2 == (self.name == "odd")
            case "square" | "cube":
                return is_power(number, 2 if self.name == "square" else 3)
        return is_power(8 * number + 1, 2)


@dataclass(frozen=True)
class Membership(Checked):
    """The key has some properties. If it is a list, `key` is its last number."""

    key: int
    properties: tuple[Property, ...]

    def wanted(self, *names: str) -> Iterator[Property]:
        return (p for p in self.properties if p.name in names and not p.negated)

    def offer(self, numbers: Iterable[int], note: str, variant: str, most: int = 1) -> list[Slip]:
        """The first of these numbers that fail the question's test. `note` has a {} for each."""
        within = self.problem.says(r"between (\d{1,6}) and (\d{1,6})\b")
        low, high = map(int, within.groups()) if within else (0, MAX_FACTORISED)
        wrong = (
            number
            for number in islice(numbers, 200)
            if low < number < high and any(p.holds(number) == p.negated for p in self.properties)
        )
        return [Slip(self._with(n), None, note.format(n), variant) for n in islice(wrong, most)]

    def _with(self, number: int) -> str:
        others = self.problem.style.numbers[:-1]
        if self.problem.key.startswith("None of"):
            return rf"\( {number} \)" if "\\(" in self.problem.stem else str(number)
        if not others:
            return self.problem.style.write(num(number))
        return self.problem.style.fill(*sorted([*others, num(number)], key=evaluate))

    def nearby(self) -> Iterator[int]:
        """Whole numbers, nearest to the key first."""
        return (n for gap in range(1, 60) for n in (self.key + gap, self.key - gap) if n > 1)


@dataclass(frozen=True)
class InTurn(Task):
    """One of the numbers with a property: the fifth, the next, or how many lie in a range."""

    test: Property
    after: int
    position: int = 1
    before: int = 0
    """If it is set, the members between `after` and this are counted."""

    def members(self, test: Callable[[int], bool]) -> Iterator[int]:
        return filter(test, range(self.after + 1, self.before or self.after + MAX_SEARCHED))

    def found(self, test: Callable[[int], bool], position: int) -> int | None:
        if self.before:
            return len(list(self.members(test)))
        return next(islice(self.members(test), position - 1, None), None)

    def solve(self) -> int | None:
        return self.found(self.test.holds, self.position)


@reader
def membership(problem: Problem) -> Iterator[Task]:
    values = [exact(n) for n in problem.style.numbers] if problem.value is None else [problem.value]
    keys = [int(v) for v in values if v and v.denominator == 1 and 0 < v <= MAX_FACTORISED]
    is_none = problem.key.startswith("None of")
    if not (keys or is_none) or len(keys) < len(values) or not (properties := _properties(problem)):
        return
    if is_none:
        if not givens(problem):
            yield Membership(problem, 8 if properties[0].name == "cube" else 9, properties)
        return
    is_drawn = problem.says("picture") and not problem.says(r"intersection|overlap|middle")
    if is_drawn or problem.says(
        r"\bsum\b|product|(?:est|least) common|prime factors of|every|sequence|counter|digits"
        r"|two multiples|^[^=]*×|how (?:can|do)"
    ):
        return
    tasks = _in_turn(problem, properties[0]) if len(properties) == 1 else ()
    in_turn = [task for task in tasks if task.solve() == problem.value]
    yield from in_turn[:1]
    passes = all(p.holds(key) != p.negated for p in properties for key in keys)
    is_list = isinstance(problem.answer, Several) and not problem.says(r"\ball\b|first|pair")
    if passes and not in_turn and not problem.says("how many") and (problem.value or is_list):
        yield Membership(problem, keys[-1], properties)


def _properties(problem: Problem) -> tuple[Property, ...]:
    properties = []
    done = 0
    for match in islice(_KINDS.finditer(problem.lower), 4):
        word = next(group for group in match.groups() if group).split()[0]
        name = _SYNONYMS.get(word, word)
        of = _numbers_after(problem, match.end()) if name in ("multiple", "factor") else ()
        if name == "factor" and not of and problem.says(r"\b[a-z] ?= ?\d.*×"):
            of = tuple(small_numbers(problem)[:1])
        negated = re.search(NEGATED, problem.lower[done : match.start()]) is not None
        done = match.end()
        if of or name not in ("multiple", "factor"):
            properties.append(Property(name, of, negated))
    return tuple(properties)


def _in_turn(problem: Problem, test: Property) -> Iterator[InTurn]:
    numbers = [n for n in small_numbers(problem) if n not in test.of and n < MAX_SEARCHED]
    if test.negated or test.name == "factor":
        return
    if nth := problem.says(rf"\b(?:(\d\d?)(?:st|nd|rd|th)|({'|'.join(ORDINALS)}))\b"):
        yield InTurn(problem, test, 0, int(nth[1] or ORDINALS.index(nth[2]) + 1) or 1)
    if problem.says(r"next|after|first|smallest|lowest"):
        yield InTurn(problem, test, max(numbers, default=0))
    if 0 < len(numbers) <= 2 and problem.says("how many"):
        yield InTurn(problem, test, numbers[0] if numbers[1:] else 0, before=numbers[-1])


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
        factors = factors_of(math.gcd(*wanted.of))[:0:-1]
        yield from task.offer(factors, f"{{}} is a factor of {wanted.of[0]}", "factor", 2)


@mistake(
    "Checks only part of what the number has to be",
    "The number has to pass every test in the question. Try each one in turn.",
    prior=0.5,
    example=("Which of these is a common multiple of 4 and 6?", "24", "28"),
)
def passes_one_test(task: Membership) -> Iterator[Slip]:
    wanted = [p for p in task.properties if not p.negated]
    tests = [p for p in wanted if not p.of] + [replace(p, of=(n,)) for p in wanted for n in p.of]
    if len(tests) > 1 or len(task.properties) > 1:
        for test in tests:
            pool = factors_of(test.of[0])[::-1] if test.name == "factor" else list(task.nearby())
            name = test.described
            yield from task.offer(filter(test.holds, pool), f"{{}} is {name}", "")
            small = range(2 * sum(test.of) or 2, 100) if test.name != "factor" else pool[::-1][1:]
            yield from task.offer(filter(test.holds, small), f"{{}} is {name}", "small")


@mistake(
    "Judges divisibility by a number's look",
    "A last digit or a smaller factor can mislead you. Divide, and look for a remainder.",
    prior=0.35,
    variants={"start": 0.4},
    example=("Which of these is a multiple of 6?", "42", "46"),
)
def looks_divisible(task: Membership) -> Iterator[Slip]:
    for wanted in task.wanted("multiple"):
        for n in wanted.of:
            ending = (m for m in task.nearby() if m % 10 == n % 10)
            yield from task.offer(ending, f"{{}} ends in {str(n)[-1]}", "ending")
            starting = range(10 * n + 1, 10 * n + 10)
            yield from task.offer(starting, f"{{}} starts with {n}", "start")
            for factor in factors_of(n)[1:-1][-2:]:
                partly = (m for m in task.nearby() if m % factor == 0)
                yield from task.offer(partly, f"{{}} divides by {factor}", "partly")
        if len(wanted.of) == 2:
            yield from task.offer([sum(wanted.of)], "{} is the sum of the numbers", "sum")
    for wanted in task.wanted("factor"):
        number = min(wanted.of)
        related = (m for m in range(4, min(number, MAX_SEARCHED)) if math.gcd(m, number) > 1)
        yield from task.offer(related, f"{{}} shares a factor with {number}", "related", 3)
        yield from task.offer([number % 10], f"{number} ends in {{}}", "digit")


@mistake(
    "Takes a number to be prime without testing it",
    "A prime has exactly two factors. Try dividing by 2, 3, 5 and 7. The number 1 is not prime.",
    prior=0.45,
    variants={"five": 0.5, "far": 0.5, "nine": 0.5},
    example=("Which of these is a prime number?", "23", "21"),
)
def odd_for_prime(task: Membership) -> Iterator[Slip]:
    for wanted in task.wanted("factor") if any(task.wanted("prime")) else ():
        yield from task.offer([1], "{} divides only by itself", "one")
        factors = factors_of(wanted.of[0])[1:-1]
        is_largest = task.problem.says("largest|greatest|highest")
        yield from task.offer(factors[:: -1 if is_largest else 1], "{} is a factor", "factor", 3)
    if any(task.wanted("prime")) and not any(task.wanted("factor")):
        odd = [n for n in task.nearby() if n % 2 and not is_prime(n)]
        yield from task.offer((n for n in odd if n % 5), "{} is odd", "", 3)
        yield from task.offer((n for n in odd if n % 5 == 0), "{} is odd", "five")
        yield from task.offer([1], "{} divides only by itself", "one" if task.key < 30 else "far")
        yield from task.offer([9], "{} is odd", "nine")


@mistake(
    "Mixes up squares, cubes and multiples",
    "A square is a number times itself. A cube is a number times itself, and times itself again.",
    prior=0.4,
    variants={"power": 1.7, "multiple": 0.4, "digit": 0.5, "far": 0.6},
    example=("Which of these is a cube number?", "27", "9"),
)
def not_a_power(task: Membership) -> Iterator[Slip]:
    for wanted in task.wanted("square", "cube"):
        power = 2 if wanted.name == "square" else 3
        base = round(task.key ** (1 / power))
        others = sorted((n ** (5 - power) for n in range(2, 13)), key=lambda n: abs(n - task.key))
        other = "a cube" if power == 2 else "a square"
        yield from task.offer([base ** (5 - power), *others], f"{{}} is {other}", "other")
        yield from task.offer([*others[:3], 10 ** (5 - power)], f"{{}} is {other}", "far", 4)
        yield from task.offer([3 * power], f"{{}} is 3 × {power}", "three")
        yield from task.offer([power], "{} is the power", "power")
        yield from task.offer([base * power], f"{{}} is {base} × {power}", "times")
        multiples = (n for n in task.nearby() if n % power == 0)
        yield from task.offer(multiples, f"{{}} is a multiple of {power}", "multiple")
        yield from task.offer([11 * power, 10 * power], f"{{}} has a {power} in it", "digit")


@mistake(
    "Stops at the wrong number when looking for the largest below a limit",
    "List them in order until you pass the limit. You want the last one before it.",
    prior=0.6,
    example=("What is the largest square number less than 60?", "49", "64"),
)
def misses_the_limit(task: Membership) -> Iterator[Slip]:
    if limit := task.problem.says(r"(?:larg|great|bigg)est.*(?:less than|below|under) (\d{1,6})\b"):
        for test in task.wanted("square", "cube", "prime", "multiple"):
            above = range(int(limit[1]), int(limit[1]) + MAX_SEARCHED)
            below = range(task.key - 1, 0, -1)[:MAX_SEARCHED]
            for variant, numbers in ("above", above), ("below", below):
                for number in islice(filter(test.holds, numbers), 1):
                    yield Slip(number, None, f"Stops at {number}", variant)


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
        name = test.described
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


@mistake(
    "Loses count in a list of special numbers",
    "Write the list out from its start, testing each number, and count along it.",
    prior=0.4,
    example=("What is the 6th multiple of 7?", "42", "49"),
)
def loses_count(task: InTurn) -> Iterator[Slip]:
    for variant, gap in ("over", 1), ("under", -1):
        if task.before:
            yield Slip((task.solve() or 0) + gap, None, f"Is one {variant} in counting", variant)
        elif task.position + gap and (found := task.found(task.test.holds, task.position + gap)):
            yield Slip(found, note=f"Is one {variant} in counting along the list", variant=variant)


@mistake(
    "Lists the wrong kind of number",
    "Check what the name means, and test each number in your list against it.",
    prior=0.4,
    example=("What is the next prime number after 31?", "37", "33"),
)
def lists_others(task: InTurn) -> Iterator[Slip]:
    tests = {"prime": ("odd",), "square": ("even", "cube"), "cube": ("square",)}
    others = [Property(name, (), False) for name in tests.get(task.test.name, ())]
    others += [Property("multiple", (3,), False)] * (task.test.name == "cube")
    for other in others:
        if found := task.found(other.holds, task.position):
            yield Slip(
                found, note=f"Takes each number that is {other.described}", variant=other.name
            )
    if task.after and not task.before and task.test.name in ("square", "cube"):
        yield Slip(None, num(task.after) + (2 if task.test.name == "square" else 3), "", "power")
        below = next(filter(task.test.holds, range(max(task.after - 1, 1), 0, -1)))
        yield Slip(None, num(task.after) + 1, "", "next")
        yield Slip(below, None, f"Goes down from {task.after}, not up", "below")
    if task.test.of and task.position > 1:
        yield Slip(calculation=num(task.test.of[0]) + task.position, variant="added")
