"""Options that look like the key, among which a condition picks those that it proves wrong."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, islice, product
from typing import Literal

from misstep.engine.contradicting import is_unlisted
from misstep.engine.erring import Attempt
from misstep.engine.judging import Judge
from misstep.engine.likenesses import likenesses
from misstep.engine.problem import Problem
from misstep.engine.vocabulary import relatives
from misstep.engine.wording import cased_like, edited, outside_commands
from misstep.maths import (
    Answer,
    Clock,
    Expr,
    MathsError,
    Num,
    Op,
    Polynomial,
    Quantity,
    Relation,
    Var,
    Words,
    fraction,
    is_literal,
    lowest_terms,
    magnitude,
    num,
    plain,
    read_answer,
    show,
    unit_of,
    variables,
)
from misstep.maths.shapes import unsigned
from misstep.reading.descriptions import CHOICES
from misstep.tasks import Verdict, exact
from misstep.tasks.clause import joined
from misstep.tasks.measuring import size_of, unit_in
from misstep.tasks.select import Select
from misstep.tasks.sorts import EVENTS, ROLLING, SORTS

MOST = 160
"""The most variations of the key that are tested."""

_STEPS = tuple(map(Fraction, ("10", "5", "1", "0.1", "0.01", "0.001")))
_UNITS = ("cm", "m", "mm", "km", "cm^2", "m^2", "cm^3", "m^3", "l", "ml", "kg", "g")
_SAID_OF_NUMBERS: tuple[str, ...] = ("prime", "odd", "even", "a square number", "a cube number")
_SAID_OF_NUMBERS += (*(f"a multiple of {k}" for k in (3, 4, 5, 7, 9)), "composite")
_INDEX = re.compile(r"(?<=\^)\d|(?<=\^\{)\d|(?<=[a-z])(?<![a-z\\][a-z])(?![a-z^²³(])")


@lru_cache(maxsize=256)
def proved_wrong(judge: Judge) -> list[tuple[Answer, str]]:
    """Each variation that fails the condition, and the proof. The most like the key come first."""
    problem, task = judge.understanding.problem, judge.condition
    found: dict[Answer, Verdict] = {}
    for text in _statements(problem) if judge.tests_claims and not task else ():
        found[Words(text)] = judge.verdict(text)
    if task:
        for answer in _listed(judge) or islice(_variations(problem, task), MOST):
            if answer not in found and not _is_the_question(task, answer):
                found[answer] = task.beside(answer, problem.answer)
    return [(answer, each.reason) for answer, each in found.items() if each.status == "wrong"]


def instances(judge: Judge, attempts: list[Attempt]) -> Iterator[Attempt]:
    """For each mistake that uses another condition, a wrong option that meets that one."""
    key, used = judge.understanding.problem.answer, set[Answer]()
    for attempt in attempts:
        if not isinstance(instead := attempt.slip.rest, Select):
            yield attempt
            continue
        instead = replace(instead, partial=False)
        fitting = (e for e in proved_wrong(judge) if instead.beside(e[0], key).status == "right")
        fresh = (
            entry for entry in fitting if entry[0] not in used and not _ties(instead, entry[0], key)
        )
        if entry := next(fresh, None):
            answer, proof = entry
            used.add(answer)
            seen = instead.passed(answer, key)
            note = joined(", but ", seen, proof) if seen and seen != proof else proof
            yield Attempt(attempt.made, replace(attempt.slip, answer=answer, rest=None, note=note))


def _listed(judge: Judge) -> tuple[Answer, ...]:
    """The options, where the stem ends with them."""
    found = re.search(CHOICES, judge.asked.text)
    listed = judge.asked.pieces(*found.span()) if found else ()
    return listed if judge.understanding.problem.answer in listed else ()


def _is_the_question(task: Select, option: Answer) -> bool:
    """Nobody asks whether 2/3 is equivalent to 2/3."""
    return any(c.test == "equivalent" and show(c.args[0]) == show(option) for c in task.clauses)


def _ties(task: Select, option: Answer, key: Answer) -> bool:
    return bool(task.by) and task.beside(key, option).status == "right"


def _variations(problem: Problem, task: Select) -> Iterator[Answer]:
    key = problem.answer
    with suppress(MathsError, ArithmeticError):
        yield from likenesses(problem, task)
    with suppress(MathsError, ArithmeticError):
        if isinstance(key, Clock):
            yield from _times(key, task)
        elif isinstance(key, Quantity) and is_literal(key.expr) and problem.literal is not None:
            yield from (replace(key, expr=e) for e in _numbers(problem, problem.literal, task))
        elif isinstance(key, Quantity) and "π" in show(key) and not key.unit:
            yield from map(read_answer, ("π/2", "π/4", "π/3", "3π/2", "π", "π/6", "2π/3", "2π"))
        elif named := _non_examples(problem, task):
            yield from map(Words, named)
        elif re.fullmatch("[A-Z]", problem.key):
            yield from map(Words, "FNSRPZGJAEHMT")
        elif units := _units(problem):
            yield from map(Words, units)
        else:
            texts = [*relatives(problem), *_edits(problem)] if len(problem.key) < 120 else []
            for text in texts:
                answer = read_answer(text, problem.stem)
                yield Words(text) if isinstance(answer, Words) else answer
            yield from _shifted(key)
            yield from _from_the_stem(problem)


def _statements(problem: Problem) -> list[str]:
    """A statement about a number, with each of the things that students say of numbers."""
    subject, verb, _ = plain(problem.key).partition(" is ")
    return [f"{subject} is {said}" for said in _SAID_OF_NUMBERS] if verb else []


def _non_examples(problem: Problem, task: Select) -> list[str]:
    """Where the key names a thing or an event, others, with its article and its capital."""
    key, clause = plain(problem.key), next(iter(task.clauses), None)
    if clause and clause.test == "chance":
        verb = ROLLING.match(key)
        return [(verb[0] if verb else "") + event for event in EVENTS.split(", ")]
    if not (clause and clause.test == "sort" and (sort := SORTS.get(show(clause.args[0])))):
        return []
    names = sort.non_examples.split(", ")
    if not re.match(r"(?i)an? |the ", key):
        names = [re.sub(r"^(?:an?|the) ", "", name) for name in names]
    return [name[0].upper() + name[1:] if key[0].isupper() else name for name in names]


def _units(problem: Problem) -> list[str]:
    """Other units, as symbols or as names, as the key is."""
    name = plain(problem.key)
    if not isinstance(problem.answer, Words) or not (own := unit_of(name) or unit_of(name.lower())):
        return []
    if name == own.symbol:
        return [symbol.replace("^2", "²").replace("^3", "³") for symbol in _UNITS]
    return [cased_like(name, unit.plural) for unit in map(unit_of, _UNITS) if unit]


def _times(key: Clock, task: Select) -> Iterator[Clock]:
    edges = [arg.minutes for c in task.clauses for arg in c.args if isinstance(arg, Clock)]
    for gap, edge in product((10, -10, 15, -15, 30, -30, 60, -60), edges or [key.minutes]):
        hour, minute = divmod((edge + gap) % 1440, 60)
        suffix: Literal["am", "pm"] = "pm" if hour >= 12 else "am"
        yield Clock((hour - 1) % 12 + 1, minute, suffix) if key.suffix else Clock(hour, minute)


def _landmarks(problem: Problem, task: Select) -> list[Fraction]:
    """The numbers that the condition turns on."""
    found = [exact(number.expr) for number in problem.numbers[:8] if not number.unit]
    for clause in task.clauses:
        with suppress(MathsError):
            sizes = [Fraction(size_of(arg, unit_in(problem.answer))) for arg in clause.args]
            found += sizes
            if clause.test == "rounds":
                found += [sizes[0] + sizes[1] * Fraction(k, 10) for k in (5, 6, -6, 8, -8)]
    return list(dict.fromkeys(value for value in found if value is not None))


def _numbers(problem: Problem, key: Fraction, task: Select) -> Iterator[Expr]:
    marks, written = _landmarks(problem, task), unsigned(problem.expr or num(key))
    if isinstance(written, Op) and written.op == "/" and key > 0:
        yield from _fractions(written, marks)
        return
    places = written.places if isinstance(written, Num) else 0
    is_percent = isinstance(written, Op) and written.op == "%"
    step = Fraction(1, 100 if is_percent else 10**places)
    is_round = key and not places and all(v / step % 5 == 0 for v in (key, *marks))
    is_measured = unit_in(problem.answer) or is_percent or task.best
    if is_round and is_measured and not any(c.test == "multiple" for c in task.clauses):
        step = max(5 * step, Fraction(10) ** (magnitude(key) - 1))
    values = [key + sign * k * step for k in range(1, 13) for sign in (-1, 1)]
    values += [mark + k * step for mark in marks for k in (0, -1, 1, -2, 2)]
    values += [mark * k for mark in marks for k in (2, 3, Fraction(1, 2), Fraction(1, 3))]
    values += [key * k for k in (10, Fraction(1, 10), 2, Fraction(1, 2), 100, Fraction(1, 100))]
    values += [key + k * step for k in (20, -20, 30, -30, 50, -50, 100, -100)]
    values += [Fraction(n) for n in range(13)] + [
        Fraction(n**p) for n in range(4, 13) for p in (2, 3)
    ]
    if unit_in(problem.answer) == "°":
        values += [
            Fraction(90),
            Fraction(180),
            Fraction(270),
            *(turn + k * key for turn in (180, 360) for k in (1, -1)),
        ]
    figures = show(written).partition(".")
    for a, b in combinations(range(len(digits := "".join(figures[::2]))), 2):
        if digits.isdigit() and len(digits) < 8 and (a or digits[b] != "0" or places):
            swapped = digits[:a] + digits[b] + digits[a + 1 : b] + digits[a] + digits[b + 1 :]
            values.append(Fraction(int(swapped), 10**places) * (1 if key > 0 else -1))
    fits = [v for v in values if (v * 10**places * (100 if is_percent else 1)).denominator == 1]
    is_signed = key < 0 or any(mark < 0 for mark in marks) or problem.says(r"[=<>≤≥]|negative")
    fits = [v for v in fits if v > 0 or is_signed] + [-key] * bool(is_signed)
    # With more places, or fewer, a decimal tests what a student knows of its size.
    if places or any(clause.test in ("integer", "whole") for clause in task.clauses):
        fits += [key + step * Fraction(k, 10) for k in (-1, 1, 5, -5, -15)] + [key / 10]
    for value in sorted(dict.fromkeys(fits), key=lambda value: abs(value - key)):
        yield num(value) if value / step % 1 and not is_percent else problem.style.number(value)


def _fractions(key: Op, marks: list[Fraction]) -> Iterator[Expr]:
    top, bottom = (int(exact(part) or 1) for part in key.args)
    pairs = [(m.numerator + k, m.denominator + k) for m in marks if m % 1 for k in (1, 2)]
    shifts = sorted(product(range(-3, 4), repeat=2), key=lambda pair: abs(pair[0]) + abs(pair[1]))
    pairs += [(bottom, top), *((top + a, bottom + b) for a, b in shifts)]
    pairs += [(top * 2, bottom * 2), (top * 3, bottom * 3), (1, bottom), (1, bottom * 2)]
    yield from (fraction(a, b) for a, b in pairs if a > 0 and b > 1 and a != b)
    yield from (lowest_terms(mark) for mark in marks if mark % 1)


def _from_the_stem(problem: Problem) -> Iterator[Answer]:
    """The stem's own numbers in the key's place, which a student takes to matter."""
    key, given = problem.answer, [number.expr for number in problem.numbers[:4]]
    if isinstance(key, Relation) and isinstance(key.sides[0], Var) and is_literal(key.sides[-1]):
        for letter, value in product("xy", filter(None, map(exact, given))):
            for other in (-value, 1 / value, -1 / value):
                yield Relation((Var(letter), lowest_terms(other)))
    elif (isinstance(key, Quantity) and not variables(key.expr)) or is_unlisted(plain(problem.key)):
        yield from map(Quantity, given or map(num, range(2, 13)))


def _shifted(key: Answer) -> Iterator[Answer]:
    """A rule such as y = 5x, moved or turned, and then the standard functions."""
    if isinstance(key, Relation) and key.signs == ("=",) and variables(rule := key.sides[-1]):
        x = Var(min(variables(rule)))
        with suppress(MathsError):
            line, letter = Polynomial.of(rule), Polynomial.of(x)
            level = Polynomial.of(line.constant or 3)
            for other in (
                line + 1,
                line - 2,
                -line,
                level - letter,
                *[level] * (line.degree < 2),
                line + 5,
                line * letter,
            ):
                yield Relation((key.sides[0], other.to_expr()))
        for standard in (x**2, x**3, x + 1, Op("sin", (x,)), num(2) ** x, num(1) / x):
            yield Relation((key.sides[0], standard))


def _other_constants(problem: Problem) -> Iterator[str]:
    """An equation with its constant term negated or left out, or taken to the other side."""
    key = problem.key
    if site := re.search(r"([-+])\s*(\d+)\s*(?==\s*0\b(?!\.))", key):
        yield edited(key, {site: f"{'-' if site[1] == '+' else '+'}{site[2]}"})
        yield edited(key, {site: ""})
    elif (site := re.search(r"=\s*-(\d+)(?=[\s\\)$]*$)", key)) and "^" in key:
        yield edited(key, {site: f"-{site[1]}=0"})


def _edits(problem: Problem) -> Iterator[str]:
    """The key with its numbers swapped, negated or moved a little, or with another index."""
    numbers = [
        value for number in problem.style.numbers[:6] if (value := exact(number)) is not None
    ]
    given = [value for n in problem.numbers[:4] if (value := exact(n.expr)) is not None]

    def changed(changes: dict[int, Fraction]) -> str:
        old = problem.style.numbers
        new = (
            problem.style.number(changes[at]) if at in changes else n for at, n in enumerate(old)
        )
        text = re.sub(r"(?<== )-\(-([\d./]+)\)", r"(\1)", problem.style.fill(*new))
        return re.sub(r"\((\d+)\)(?=[a-z])", r"\1", re.sub(r"\+ ?-", "- ", text))

    if len(numbers) == len(problem.style.numbers):
        places = range(len(numbers))
        yield from _other_constants(problem)
        for a, b in combinations(places, 2):
            if not isinstance(problem.answer, Relation) or (numbers[a] and numbers[b]):
                yield changed({a: numbers[b], b: numbers[a]})
        step = next((size for size in _STEPS if all(n % size == 0 for n in numbers)), Fraction(1))
        is_signed = problem.says(r"[=<>≤≥]|-\d|negative|quadrant") or min(numbers, default=0) < 0
        for at in places if is_signed else ():
            yield changed({at: -numbers[at]})
        if is_signed and len(numbers) == 2:
            yield changed({at: -numbers[at] for at in places})
        for by, at in product((1, -1, 2, -2, 3, -3, 5, 9, 10), reversed(places)):
            if is_signed or numbers[at] + by * step > 0:
                yield changed({at: numbers[at] + by * step})
        for (a, b), moved in product(combinations(places, 2), (step, -step)):
            yield changed({a: numbers[a] + moved, b: numbers[b] - moved})
        for at, value in product(places, given):
            yield changed({at: value})
        for value in given if len(numbers) == 2 else ():
            yield changed({0: numbers[0] + 1, 1: value})
    for site in (
        outside_commands(_INDEX, problem.key)[:4] if not isinstance(problem.answer, Words) else ()
    ):
        if not re.match(r" ?=", problem.key[site.end() :]):
            others = (str(int(site[0]) + 1), str(int(site[0]) - 1)) if site[0] else ("^2", "^3")
            yield from (edited(problem.key, {site: other}) for other in others)
