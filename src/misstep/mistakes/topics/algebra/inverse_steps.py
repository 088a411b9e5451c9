"""Naming the operation that solves an equation or reverses a machine."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import NEGATED, Checked
from misstep.mistakes.topics.algebra._algebra import expressions
from misstep.mistakes.wording import cased_like, edited

# Each row holds one way of writing add, subtract, multiply and divide.
_ROWS = (("+", "-", "×", "÷"), ("add", "subtract", "multiply", "divide"))
_LINKS = ("to", "from")
_SYMBOL = re.compile(
    r"(?:^|(?<=[({}\\\n,$])|(?<=then))\s*(\+|-|×|÷|\\times|\\div)(?=\s*[\d(a-z\\])"
)
_STEP = re.compile(r"([-+×÷]|\\times|\\div) ?\d+")
_BOX = re.compile(rf"(?:(?<=arrow)|(?<=→))\s*{_STEP.pattern}(?! ?[a-z(\d])")
_SENTENCE = re.compile(
    r"(?i)\b(?P<verb>add|subtract) (?P<by>\S.{0,24}?) (?:to|from) (?P<sides>both sides|each side)|"
    r"\b(?P<scale>multiply|divide) (?P<of>both sides|each side)[\w ]{0,20} "
    r"by (?P<factor>.{1,24}?)(?=\.?$|,| and| then)"
)


@dataclass(frozen=True)
class Operations(Checked):
    sites: tuple[re.Match[str], ...]

    def index(self, site: re.Match[str]) -> int:
        if site.re is _SENTENCE:
            return _ROWS[1].index((site["verb"] or site["scale"]).lower())
        return _ROWS[0].index({r"\times": "×", r"\div": "÷"}.get(site[1], site[1]))

    def swapped(self, site: re.Match[str], mask: int) -> str:
        """With the inverse operation for a mask of 1, or one of the other kind for 2 and 3."""
        index = self.index(site) ^ mask
        if site.re is _SYMBOL:
            latex = {"×": r"\times ", "÷": r"\div "} if "\\" in self.problem.key else {}
            return site[0].replace(site[1], latex.get(_ROWS[0][index], _ROWS[0][index]))
        by, sides = site["by"] or site["factor"], site["sides"] or site["of"]
        rest = f"{by} {_LINKS[index]} {sides}" if index < 2 else f"{sides} by {by}"
        return cased_like(site[0], f"{_ROWS[1][index]} {rest}")


@reader
def operations(problem: Problem) -> Iterator[Operations]:
    if not problem.says("equation|machine|solv|inverse") or problem.says(NEGATED):
        return
    # A key such as -4 is an operation only where the stem says so.
    is_operation = problem.says("operation|steps|inverse|both sides") or (
        problem.says("machine.*replace") and expressions(problem)
    )
    wants_number = problem.says("(?:what is|find) the (?:value|answer|output|input)")
    sites = tuple(_SENTENCE.finditer(problem.key))
    if not sites and is_operation and not wants_number:
        sites = tuple(_SYMBOL.finditer(problem.key))
    if 0 < len(sites) <= 2:
        yield Operations(problem, sites)


@mistake(
    "Chooses an operation that does not undo the one in the question",
    "Adding and subtracting undo each other, and so do multiplying and dividing.",
    prior=0.85,
    variants={"other kind": 0.8, "one": 0.5},
    example=(
        "What is the first step to solve 6x = 42?",
        "Divide both sides by 6",
        "Multiply both sides by 6",
    ),
)
def wrong_operation(task: Operations) -> Iterator[Slip]:
    key, sites = task.problem.key, task.sites
    for mask in (1, 2, 3) if len(sites) == 1 else (1,):
        text = edited(key, {site: task.swapped(site, mask) for site in sites})
        how = "The operation is repeated" if mask == 1 else "The wrong kind of operation is used"
        yield Slip(text, None, how, "other kind" * (mask > 1))
    for site in sites if len(sites) == 2 else ():
        yield Slip(
            edited(key, {site: task.swapped(site, 1)}), None, "One step is not inverted", "one"
        )


def _order_matters(first: re.Match[str], second: re.Match[str]) -> bool:
    """Whether one step adds or subtracts, and the other multiplies or divides."""
    return (first[1] in ("+", "-")) != (second[1] in ("+", "-"))


@mistake(
    "Undoes two operations in the order in which they were done",
    "Undo the last operation first.",
    prior=0.8,
    example=("Give the steps that solve the equation 2x + 9 = 15", "-9, ÷ 2", "÷ 2, -9"),
)
def wrong_order(task: Operations) -> Iterator[Slip]:
    steps = list(_STEP.finditer(task.problem.key))
    if len(task.sites) == len(steps) == 2 and _order_matters(*steps):
        a, b = steps
        yield Slip(edited(task.problem.key, {a: b[0], b: a[0]}), None, "The steps are swapped")


@dataclass(frozen=True)
class Boxes(Checked):
    """The key sets out one function machine, or two, each with two boxes."""

    steps: tuple[re.Match[str], ...]


@reader
def boxes(problem: Problem) -> Iterator[Boxes]:
    if problem.says("machine") and not problem.says(NEGATED):
        steps = tuple(_BOX.finditer(problem.key))
        if len(steps) in (2, 4):
            yield Boxes(problem, steps)


@mistake(
    "Puts the boxes of a function machine in the wrong order",
    "Ask what happens to the letter first. Brackets come first, and otherwise multiplying does.",
    prior=0.8,
    example=("Which function machine gives 5(w + 1)?", "w → +1 → × 5", "w → × 5 → +1"),
)
def boxes_swapped(task: Boxes) -> Iterator[Slip]:
    pairs = zip(task.steps[::2], task.steps[1::2], strict=True)
    swaps = [{a: b[0], b: a[0]} for a, b in pairs if _order_matters(a, b)]
    if len(swaps) == 2:
        swaps.append(swaps[0] | swaps[1])
    for swap in swaps:
        yield Slip(edited(task.problem.key, swap), None, "The boxes change places")
