"""Read "which equation represents this story?", whose key is a calculation."""

import re
from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Answer, Num, Words, read_answer, walk
from misstep.reading.readers import Proposal, Reading, Trust, cued_search
from misstep.reading.stem import Stem
from misstep.reading.stories.story import model_of
from misstep.tasks.number_sentence import NumberSentence, sides_of

BELIEVED = 0.25
"""Lower than for a bare number, since a whole calculation seldom fits by chance."""

_ASKED = r"\b(?:expression|equation|sentence|calculation|method)\b"
_OTHERWISE = r"\b(?:not|cannot|estimate|equivalent|true|same (?:as|value))\b"
_BECAUSE = re.compile(r"[\d,.]+,? because ([^=]+=[^=]+?)\.?")


@cued_search
def number_sentence(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    task = _as_sentence(answer) if isinstance(answer, Words) or stem.says(_ASKED) else None
    if not task or not task.value or task.value < 0 or not (model := model_of(stem)):
        return
    start, end = model.features.telling.asked_at
    if re.search(_OTHERWISE, stem.lower[start:end]):
        return
    sides = (side for side in (task.expr, task.result) if side)
    used = {node.value for side in sides for _, node in walk(side) if isinstance(node, Num)}
    told = {mention.value for mention in model.features.mentions}
    if len(used & told) >= 2:
        best = model.best(*model.search(task.value))
        yield Reading(task, Trust.FITS if best and best[1] >= BELIEVED else Trust.GUESS)


def _as_sentence(answer: Answer) -> NumberSentence | None:
    if not isinstance(answer, Words):
        return NumberSentence(*sides) if (sides := sides_of(answer)) else None
    reason = _BECAUSE.fullmatch(answer.text)
    if not reason and not answer.text.endswith("="):
        return None
    sides = sides_of(read_answer(reason[1] if reason else answer.text[:-1]))
    return sides and replace(NumberSentence(*sides), form="because" if reason else "open")
