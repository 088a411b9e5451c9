"""Stock options: a denial that there is an answer, and the other labels of a diagram."""

import re
from collections.abc import Iterator

from misstep.engine.problem import Problem
from misstep.engine.wording import DENIES, edited
from misstep.maths import Quantity, judge, plain, show
from misstep.mistakes.rules import near_miss
from misstep.tasks import Slip

# Each is wrong whenever the key gives an answer, and is offered only where the stem invites it.
_DENIALS = (
    (
        "information",
        "Not enough information",
        r"\[picture|angle|area|perimeter|length|volume|line|ratio|next term",
    ),
    ("simplify", "Does not simplify", r"(?<!be )simplif.*[a-z]\b|single fraction"),
    ("simplified", "Cannot be simplified", r"(?<!be )simplif"),
    ("factorise", "Does not factorise", r"factoris"),
    ("factorised", "Cannot be factorised", r"factoris"),
    ("say", "Impossible to say", r"\[picture"),
    ("factor", "Cannot be factored", r"\bfactor (?:completely|the)"),
    ("none", "None of these", r"which|what"),
)


@near_miss(0.05, blind=False)
def denial(problem: Problem) -> Iterator[Slip]:
    if re.search(DENIES, problem.key):
        return
    invited = "-invited" * bool(problem.says("if possible"))
    # Where several answers fit the words alone, it is true that they do not say enough.
    worded = judge(problem.stem, problem.key)
    is_loose = (worded.open_ended or worded.vague) and not problem.says(r"\[picture")
    for variant, text, cue in _DENIALS:
        if problem.says(cue) and not (variant == "information" and is_loose):
            yield Slip(text, variant=variant + invited)


@near_miss(0.2)
def given_instead(problem: Problem) -> Iterator[Slip]:
    """Where the key says that nobody can tell, any number from the stem is wrong."""
    if re.search(
        r"(?i)enough info|more info|(?:impossible|cannot|can't) (?:to )?(?:say|tell)", problem.key
    ):
        for number in problem.numbers[:6]:
            yield Slip(show(Quantity(number.expr, number.unit)))


@near_miss(0.8, blind=False)
def label(problem: Problem) -> Iterator[Slip]:
    """The key points at one of several things that the stem labels with letters."""
    named = re.fullmatch(r"(?:[A-Z][a-z]+ )?([A-E])", plain(problem.key))
    is_itself = problem.says(r"roman|\bletters?\b") and not problem.says(r"\[picture")
    if not named or is_itself or not (site := re.search(rf"\b{named[1]}\b", problem.key)):
        return
    shown = set(re.findall(r"\b[A-E]\b", problem.text))
    letters = shown if "B" in shown else set("ABCD")
    for letter in sorted(letters - {named[1]}):
        yield Slip(
            edited(problem.key, {site: letter}), variant="shown" if "B" in shown else "usual"
        )
