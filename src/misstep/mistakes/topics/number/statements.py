"""Keys that are sentences about numbers: a comparison, a reason, an effect or an instruction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from misstep.maths import Expr, Op, Words, evaluate, is_literal, num, plain, show
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import (
    WHICH_IS_NOT,
    Checked,
    said,
    shown_calculations,
)
from misstep.mistakes.topics.arithmetic.calculations import stated
from misstep.mistakes.wording import cased_like, edited

_COMPARATIVES = {"hotter": "colder", "warmer": "colder", "higher": "lower", "more": "less"}
_COMPARATIVES |= {"greater": "less", "bigger": "smaller", "larger": "smaller"}
_COMPARATIVES |= {less: more for more, less in reversed(_COMPARATIVES.items())}
_COMPARATIVE = re.compile(rf"\b(?:{'|'.join(_COMPARATIVES)})(?=\s+than)")
_REASON = re.compile(r"(?is)(?>.*?\b((?:in)?correct)\b).*\bbecause\b.*?\b(?:is|are)( not|)\b.+")
_INSTRUCTIONS = {
    "+": "Increase {} by {}",
    "-": "Decrease {} by {}",
    "*": "Find the product of {} and {}",
    "÷": "Divide {} by {}",
}
_OUTCOMES = (
    ("An overestimate", "An underestimate", "Exactly right"),
    ("Positive", "Negative", "Zero"),
    ("Odd", "Even", "Could be odd or even"),
    ("Always odd", "Always even", "Sometimes odd and sometimes even"),
    ("Always positive", "Always negative", "Sometimes positive and sometimes negative"),
    ("It is doubled", "It is halved", "It stays the same"),
    ("It doubles", "It halves", "It stays the same"),
    ("It increases", "It decreases", "It stays the same"),
    ("It gets bigger", "It gets smaller", "It stays the same"),
)
"""Two opposite outcomes, and the one between them."""


@dataclass(frozen=True)
class Difference(Checked):
    """The key says that one number is so much more, or less, than another."""

    first: Expr
    second: Expr


@dataclass(frozen=True)
class Reason(Checked):
    """The key is a verdict with its reason: "... is correct because ... is commutative"."""

    verdict: re.Match[str]


@dataclass(frozen=True)
class Instruction(Checked):
    """The key puts the stem's calculation into words."""

    given: Op


@dataclass(frozen=True)
class Outcome(Checked):
    """The key says which way something turns out, and `others` are the remaining ways."""

    others: tuple[str, ...]


@dataclass(frozen=True)
class Roles(Checked):
    """The key compares two named things."""

    first: re.Match[str]
    second: re.Match[str]


@reader
def statement(problem: Problem) -> Iterator[Checked]:
    if not isinstance(problem.answer, Words) or problem.says(WHICH_IS_NOT):
        return
    key, numbers = problem.key, problem.style.numbers
    if len(numbers) == 3 and _COMPARATIVE.search(key):
        first, gap, second = numbers
        if exact(gap) == abs(evaluate(first - second)):
            yield Difference(problem, first, second)
    if not numbers and (verdict := _REASON.fullmatch(key)):
        yield Reason(problem, verdict)
    for given in shown_calculations(problem)[:1] if len(numbers) == 2 else ():
        is_step = isinstance(given, Op) and all(map(is_literal, given.args))
        worded = (r.expr for r in stated(Problem(key, "")) if r.origin == "worded")
        if isinstance(given, Op) and is_step and given in worded:
            yield Instruction(problem, given)
    for family in () if problem.says("correlat|scatter|how many") else _OUTCOMES:
        others = [text for text in family if text.lower() != key.strip(" .").lower()]
        if len(others) == 2:
            yield Outcome(problem, tuple(others))
            break
    if than := re.fullmatch(rf"(?i)({'|'.join(_COMPARATIVES)}) than( the [a-z ]+)\.?", key):
        yield Outcome(
            problem, (f"{_COMPARATIVES[than[1].lower()]} than{than[2]}", f"The same as{than[2]}")
        )
    named = re.fullmatch(
        r"(?s).*\b(?:many|much) (\w+) as (\w+)\W*|.*\b(?:more|fewer) (\w+) than (\w+)\W*"
        r"|([A-Z]\w*) [^.]*\b(?:than|as) ([A-Z]\w*)\W*",
        key,
    )
    names = [name for name in named.groups() if name] if named else []
    if names and set(map(str.lower, names)) <= set(re.findall(r"\w+", problem.lower)):
        sites = [list(re.finditer(rf"\b{name}\b", key))[-1] for name in names]
        yield Roles(problem, *sites)


@mistake(
    "Ignores a minus sign when comparing two numbers",
    "Mark both numbers on a number line. See which is higher, then count the steps between them.",
    prior=0.85,
    example=("Compare -4 and 9.", "9 is 13 more than -4", "9 is 5 more than -4"),
)
def misstates_difference(task: Difference) -> Iterator[Slip]:
    a, b = evaluate(task.first), evaluate(task.second)
    gaps = {"": abs(a - b)} | ({"gap": abs(a + b)} if min(a, b) < 0 != a + b else {})
    for variant, gap in gaps.items():
        text = task.problem.style.fill(task.first, num(gap), task.second)
        if variant:
            yield Slip(text, None, f"Takes the gap to be {said(gap)}", variant)
        if word := _COMPARATIVE.search(text):
            note = f"Takes {said(min(a, b))} to be {said(gap)} above {said(max(a, b))}"
            yield Slip(
                edited(text, {word: _COMPARATIVES[word[0]]}), None, note, f"{variant}-turned"
            )


@mistake(
    "Gives a wrong reason, or draws the wrong conclusion from a right one",
    "Check both halves: is the reason true, and does the conclusion follow from it?",
    prior=0.9,
    example=(
        "Lu says that 3 + 8 and 8 + 3 are equal. Is she correct?",
        "Lu is correct because addition is commutative",
        "Lu is incorrect because addition is not commutative",
    ),
)
def misreasons(task: Reason) -> Iterator[Slip]:
    match, key = task.verdict, task.problem.key
    verdicts = match[1], cased_like(match[1], "correct" if len(match[1]) > 7 else "incorrect")
    lead, middle, rest = (
        key[: match.start(1)],
        key[match.end(1) : match.start(2)],
        key[match.end(2) :],
    )
    denied = "" if match[2] else " not"
    for verdict, denial, note in (
        (verdicts[1], denied, "Has the reason wrong, and so the conclusion too"),
        (verdicts[0], denied, "Has the reason the wrong way round"),
        (verdicts[1], match[2], "Draws the wrong conclusion"),
    ):
        yield Slip(lead + verdict + middle + denial + rest, note=note)


@mistake(
    "Links an operation with the wrong words",
    "Write each sentence as a calculation, and compare it with the one in the question.",
    prior=0.7,
    example=("Which question is answered by 72 - 9?", "Decrease 72 by 9", "Increase 72 by 9"),
)
def wrong_words(task: Instruction) -> Iterator[Slip]:
    key, (a, b) = task.problem.key, task.given.args
    numbers = [rf"\( {show(n, latex=True)} \)" if "\\(" in key else show(n) for n in (a, b)]
    for op in ("+", "-", "*", "÷"):
        if exact(other := Op(op, (a, b))) != exact(task.given):
            text = _INSTRUCTIONS[op].format(*numbers) + "." * (key[-1] in ".?")
            yield Slip(text, note=f"That is {show(other)}")


@mistake(
    "Predicts the wrong outcome without trying an example",
    "Try it with some easy numbers, and see which way it turns out.",
    prior=0.8,
    variants={"unsure": 0.6},
    example=("m is negative. What is m × m?", "Positive", "Zero"),
)
def wrong_outcome(task: Outcome) -> Iterator[Slip]:
    for other in task.others:
        yield Slip(cased_like(task.problem.key, other.lower()), note=f"Expects: {other.lower()}")
    if not re.match("Could|Sometimes", task.problem.key):
        yield Slip("Not enough information", None, "Tries no example", "unsure")


@mistake(
    "Compares two things the wrong way round",
    "Decide which of the two is the larger, and check that the sentence says so.",
    prior=0.8,
    example=(
        "Cats and dogs are in the ratio 1:2. Which is true?",
        "There are twice as many dogs as cats",
        "There are twice as many cats as dogs",
    ),
)
def swaps_the_roles(task: Roles) -> Iterator[Slip]:
    first, second, key = task.first, task.second, task.problem.key
    if not re.search(
        r"same|equal|(?<!times )(?<!twice )(?<!half )\bas \w+ (?:\w+ )?as\b", plain(key)
    ):
        text = edited(key, {first: second[0], second: first[0]})
        yield Slip(text, note=f"Swaps {first[0]} and {second[0]}")
