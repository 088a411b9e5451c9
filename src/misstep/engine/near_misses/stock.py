"""Stock options: the rest of a family, a rival term, a denial, and whatever fails the condition."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from misstep.engine import families, siblings, vocabulary
from misstep.engine.contradicting import has_no_value, is_unknowable
from misstep.engine.instances import proved_wrong
from misstep.engine.judging import Judge
from misstep.engine.problem import Problem
from misstep.engine.wording import DENIES
from misstep.maths import Quantity, plain, show
from misstep.mistakes.rules import Subject, near_miss
from misstep.tasks import Slip

_FILLERS = 8

# Each is offered only where the stem invites it.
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
    ("say", "Impossible to say", r"\[picture|^which is (?:the )?\w+er\b.* or "),
    ("factor", "Cannot be factored", r"\bfactor (?:completely|the)"),
    ("none", "None of these", "which"),
)


@dataclass(frozen=True)
class Judged(Subject):
    """A question, with what is known of its right answers."""

    judge: Judge


@near_miss(0.05, blind=False)
def denial(problem: Problem) -> Iterator[Slip]:
    if re.search(DENIES, problem.key):
        return
    invited = "-invited" * bool(problem.says("if possible"))
    for variant, text, cue in _DENIALS:
        if problem.says(cue):
            yield Slip(text, variant=variant + invited)


@near_miss(0.2)
def given_instead(problem: Problem) -> Iterator[Slip]:
    """Where the key says that there is no answer, or that nobody can tell, any number is wrong."""
    if has_no_value(key := plain(problem.key)):
        yield from (Slip(value, variant="trivial") for value in (0, 1))
    if has_no_value(key) or is_unknowable(key):
        for number in problem.numbers[:6]:
            yield Slip(show(Quantity(number.expr, number.unit)))


@near_miss(0.8, blind=False)
def label(problem: Problem) -> Iterator[Slip]:
    """The key points at one of several like things: letters, times, days or a chart's labels."""
    return (Slip(text, variant=how) for text, how in siblings.labels(problem).items())


@near_miss(0.95, blind=False)
def family(problem: Problem) -> Iterator[Slip]:
    """The key is one of a few verdicts, such as "Only Ann" or "sometimes true"."""
    return (Slip(text, variant=name) for text, name in families.family(problem).items())


@near_miss(0.5, blind=False)
def rival_term(problem: Problem) -> Iterator[Slip]:
    is_short = set(families.family(problem).values()) <= {"class"}
    if is_short or re.search("because|(?i:reflect|rotat|enlarg)", problem.key):
        yield from (Slip(text, variant=how) for text, how in vocabulary.swaps(problem).items())


@near_miss(0.15, blind=False)
def fails_the_condition(question: Judged) -> Iterator[Slip]:
    return (Slip(answer) for answer, _ in proved_wrong(question.judge)[:_FILLERS])
