"""Guesses beside a key that only says where the answer lies, such as "between 40 and 50"."""

import re
from collections.abc import Iterator

from misstep.engine.problem import Problem
from misstep.engine.symmetries import CONTAINS
from misstep.maths.regions import region_of
from misstep.mistakes.rules import near_miss
from misstep.tasks import Slip, exact

_BAND = re.compile(r"(?i)between \W*\d")
_SEVERAL = r"\bnot\b|n't\b|never|solution|\broots\b|prime|multiple|factor|graph|[=<>≤≥]"
"""Signs that the question is not about where one value lies."""


@near_miss(0.65, blind=False)
def next_band(problem: Problem) -> Iterator[Slip]:
    """Bands of the same width that do not overlap the key's, and so cannot hold the answer."""
    is_class = problem.says(CONTAINS) and region_of(problem.answer)
    if not is_class and (not _BAND.search(problem.key) or problem.says(_SEVERAL)):
        return
    ends = [exact(end) for end in problem.style.numbers]
    if len(ends) != 2 or ends[0] is None or ends[1] is None or ends[0] >= ends[1]:
        return
    low, width = ends[0], ends[1] - ends[0]

    def band(steps: int) -> str:
        ends = (low + steps * width, low + (steps + 1) * width)
        return problem.style.fill(*map(problem.style.number, ends))

    for variant, steps in ("below", -1), ("above", 1):
        if low + steps * width > 0 or low <= 0:
            yield Slip(band(steps), variant=variant)
    yield Slip(band(-2 if low > 2 * width else 2), variant="further")
