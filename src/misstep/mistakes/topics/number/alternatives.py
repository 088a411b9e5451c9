"""Choosing between things that the stem sets side by side: offers, scores, numbers or labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from misstep.maths import Relation, num, plain, same_option, substitute
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.wording import edited

_MATHS = r"\\\((?:(?!\\\)).){1,80}\\\)"
_AMOUNT = rf"(?:{_MATHS}|[-£$€]?\d(?:[\d.,/]*\d)?[p%]?)"
_PHRASE = rf"{_AMOUNT}(?: (?:of|out of|×|÷|\+|-) {_AMOUNT})?"
_COMPARED = (
    r"\b(?:which|who)\b[^.?]*\b(?:(?:larg|bigg|great|small|cheap|fast|high|low)(?:er|est)|better"
    r"|best|more|most|less|least)\b"
)
_LEVEL = re.compile(r"(?i)(?:they|both|neither)\b.*\b(?:same|equal)\W*")


@dataclass(frozen=True)
class Alternatives(Checked):
    """The things that are compared, as the stem writes them."""

    items: tuple[str, ...]


@dataclass(frozen=True)
class EachOfTwo(Alternatives):
    """Two things, each of which has some property or lacks it."""


@dataclass(frozen=True)
class TwoBlanks(Checked):
    """The key fills two blanks, as in "K = 5, L = 3"."""

    first: re.Match[str]
    second: re.Match[str]

    def fits(self, *values: str) -> bool:
        """Whether the stem's equation holds for these too, as it does if the blanks commute."""
        letters = re.findall(r"\b([A-Z]) ?=", self.problem.key)
        equations = [f.answer for f in self.problem.maths if isinstance(f.answer, Relation)]
        if not letters or not equations:
            return False
        filled = {letter: num(value) for letter, value in zip(letters, values, strict=True)}
        sides = [[exact(substitute(side, filled)) for side in e.sides] for e in equations]
        return all(None not in each and len(set(each)) == 1 for each in sides)


def _like_the_key(problem: Problem) -> tuple[str, ...]:
    """The stem's phrases that differ from the key only in their amounts."""
    between = re.split(_AMOUNT, problem.key.strip(" ."))
    if not 2 < len(between) < 5 or not re.search("[a-z]{2}", "".join(between)):
        return ()
    outline = _AMOUNT.join(r"\s*".join(map(re.escape, re.split(r"\s+", part))) for part in between)
    return tuple(re.findall(outline, problem.stem, re.IGNORECASE)[:6])


@reader
def alternatives(problem: Problem) -> Iterator[Alternatives]:
    is_compared = problem.says(_COMPARED)
    if not is_compared and not problem.says(r"which of (?:these|the(?: following)?) two\b"):
        return
    link = "or" if is_compared and not problem.says("these two") else "(?:or|and)"
    pairs = re.findall(rf"({_PHRASE}),?\s+{link}\s+({_PHRASE})", problem.stem)
    for items in _like_the_key(problem), *pairs[-1:]:
        is_one = len(items) > 1 and any(same_option(item, problem.key) for item in items)
        if is_compared and (is_one or (items and _LEVEL.fullmatch(problem.key))):
            yield Alternatives(problem, items)
            return
        if len(items) == 2 and (is_one or re.match("Both|Neither", problem.key)):
            yield EachOfTwo(problem, items)
            return


@reader
def two_blanks(problem: Problem) -> Iterator[TwoBlanks]:
    if problem.key.count("=") == 2 == len(re.findall(r"\b[A-Z] ?=", problem.key)):
        values = list(re.finditer(r"(?<==)[ \d.]*\d", problem.key))
    elif re.fullmatch(r"(?:\w+ \w: .*\n?){2}", plain(problem.key)):
        values = list(re.finditer(_MATHS, problem.key))
    else:
        return
    is_fraction = problem.says(r"/[a-z]\b|\b[a-z]/")
    if len(values) == 2 and not same_option(values[0][0], values[1][0]) and not is_fraction:
        yield TwoBlanks(problem, *values)


@mistake(
    "Judges the choices by how they look, without working each one out",
    "Work out every one of them, in the same form, before you choose.",
    prior=0.9,
    example=(
        "Which is the best buy: 4 figs for 60p or 6 figs for 84p?",
        "6 figs for 84p",
        "4 figs for 60p",
    ),
)
def picks_another(task: Alternatives) -> Iterator[Slip]:
    for item in task.items:
        yield Slip(item, note=f"Picks {plain(item)}")


@mistake(
    "Misjudges one of two things that have to be tested separately",
    "Test each of the two on its own. One, both or neither of them may fit.",
    prior=0.9,
    example=("Which of these two numbers is prime? 29 and 39", "29", "Both"),
)
def misjudges_one(task: EachOfTwo) -> Iterator[Slip]:
    for verdict in "Both", "Neither":
        if not task.problem.key.startswith(verdict):
            yield Slip(verdict, note=f"Decides that {verdict.lower()} will do")


@mistake(
    "Takes amounts that look alike to be equal",
    "They are not all equal. Work out each one in the same form, and compare the results.",
    prior=0.5,
    example=("Which is larger: 3/8 or 0.38?", "0.38", "They are the same"),
)
def sees_no_difference(problem: Problem) -> Iterator[Slip]:
    is_labelled = re.fullmatch(r"[A-Z][a-z]+ [A-D]", problem.key) and problem.says(_COMPARED)
    is_listed = any(type(task) is Alternatives for task in alternatives(problem))
    if (is_labelled or is_listed) and not _LEVEL.fullmatch(problem.key):
        yield Slip("They are the same", note="Finds no difference between them")


@mistake(
    "Puts an answer in the place that belongs to the other one",
    "There are two things to find. Work out each one separately, and check which goes where.",
    prior=0.5,
    variants={"swapped": 1.6},
    example=("4/9 = A ÷ B. Find A and B.", "A = 4, B = 9", "A = 9, B = 4"),
)
def fills_the_wrong_blank(task: TwoBlanks) -> Iterator[Slip]:
    first, second = task.first, task.second
    for a, b in (second, first), (first, first), (second, second):
        if not task.fits(a[0], b[0]):
            text = edited(task.problem.key, {first: a[0], second: b[0]})
            note = f"Uses {plain(a[0]).strip()} for both" if a is b else "Swaps them"
            yield Slip(text, None, note, "swapped" * (a is not b))
