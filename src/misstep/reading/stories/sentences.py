"""Read "which equation represents this story?", whose key is a calculation.

The calculation is the story's own. The key says only what it should come to, and how the options
are laid out: their form, their brackets, and the order of the terms of a sum or a product.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Answer, Expr, Op, Operator, Var, Words, num, show, unbracketed, variables
from misstep.reading.readers import Proposal, Reading, Trust, cued_search, refiner, sure
from misstep.reading.stem import Stem
from misstep.reading.stories.plans import Plan, indices
from misstep.reading.stories.quantities import Mention
from misstep.reading.stories.story import is_outvoted, model_of
from misstep.reading.stories.writing import written
from misstep.tasks import Task, exact
from misstep.tasks.number_sentence import (
    INVERSE,
    EqualRatios,
    Form,
    NumberSentence,
    calculation_in,
    equations_in,
    numbers_of,
    sought_in,
)
from misstep.tasks.ratio import Proportion

BELIEVED = 0.02
"""Far lower than for a bare number, since a whole calculation seldom agrees by chance."""
MOST = 4

_ASKED = r"\b(?:expression|equation|sentence|calculation|method|strategy|way)s?\b"
_SETS_UP = r"\b(?:which|what|write|choose|set up) (?:\w+ ){0,3}(?:proportion|equation)s?\b"
_OTHERWISE = r"\b(?:not|cannot|estimate|equivalent|true|same (?:as|value))\b"


@dataclass(frozen=True)
class _Layout:
    order: list[Fraction]
    groups_what_is_taken: bool
    brackets_every_step: bool

    def of(self, plan: Plan, mentions: tuple[Mention, ...]) -> Expr:
        op, direct, inverse = plan
        if op == "#" or any(p[0] == "#" and mentions[p[1]].origin == "half" for p in direct):
            return written(plan, mentions)

        def place(entry: tuple[Operator, Plan]) -> int:
            values = [mentions[at].value for at in indices(entry[1])]
            return max((self.order.index(v) for v in values if v in self.order), default=99)

        if self.groups_what_is_taken and inverse[1:]:
            inverse = ((op, inverse, ()),)
        plus: Operator = "+" if op == "+" else "*"
        signed = sorted(((plus, part) for part in direct), key=place)
        signed[1:] = sorted([*signed[1:], *((INVERSE[plus], p) for p in inverse)], key=place)
        parts = [self.of(part, mentions) for _, part in signed]
        for at, (_, part) in enumerate(signed):
            if part[0] == "+" or (part[0] == "*" and (self.brackets_every_step or op == "*")):
                parts[at] = Op("()", (parts[at],))
        expr = parts[0]
        for (sign, _), term in zip(signed[1:], parts[1:], strict=True):
            expr = Op(sign, (expr, term))
        return expr


@cued_search
def number_sentence(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    if not (isinstance(answer, Words) or stem.says(_ASKED)) or not (model := model_of(stem)):
        return
    mentions = model.features.mentions
    given = {mention.value for mention in mentions}
    offered = calculation_in(answer, given)
    if not offered or not (value := exact(offered)) or value < 0:
        return
    if re.search(_OTHERWISE, stem.lower[slice(*model.features.telling.asked_at)]):
        return
    text, equations = show(answer), equations_in(answer)
    is_grouped = re.search(r"- \([^()×÷]*\+|÷ \([^()+-]*×", show(offered))
    is_bracketed = bool(equations[1:] or re.search(r"\([^()+-]+\)", text))
    layout = _Layout(numbers_of(offered), bool(is_grouped), is_bracketed)
    unknown = min(
        (name for pair in equations for side in pair for name in variables(side)), default=""
    )
    form = _form(answer, given)
    # The key spells its calculation out, so the story must not favour another of the same numbers.
    own, _ = model.unprompted_chances(value)
    numbers = Counter(numbers_of(offered))
    rivals = (c.plan for c, chance in model.unprompted[:20] if chance > 4 * own)
    is_rivalled = any(Counter(numbers_of(layout.of(plan, mentions))) == numbers for plan in rivals)
    for candidate, chance in model.ranked(*model.search(value))[:MOST]:
        if not candidate.ending:
            task = NumberSentence(
                layout.of(candidate.plan, mentions), form, unknown, bool(equations[1:])
            )
            is_believed = chance >= BELIEVED and not (is_rivalled or is_outvoted(stem, value))
            yield Reading(task, Trust.FITS if is_believed else Trust.GUESS)


@refiner
def as_proportion(stem: Stem, task: Task) -> Iterator[Proposal]:
    match task:
        case Proportion(x, y, Fraction() as at, False, 1, "value") if stem.says(_SETS_UP):
            for letter in re.findall(r"(?<![\w'])(?<!\d )[b-z]\b", stem.question)[-1:] or "xn":
                yield sure(EqualRatios((num(x), num(y), num(at), Var(letter))), False)


def _form(answer: Answer, given: set[Fraction]) -> Form:
    equations = equations_in(answer)
    if isinstance(answer, Words) or not equations:
        return "because" if equations else "open" if isinstance(answer, Words) else "expression"
    left, right = equations[-1]
    if not equations[1:] and (sought_in(left, right, given) or sought_in(right, left, given)):
        return "undone"
    return "equation" if numbers_of(unbracketed(left))[1:] else "reversed"
