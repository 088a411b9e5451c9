"""Roots of terms."""

import re
from collections.abc import Iterator

from misstep.maths import Op, variables
from misstep.reading.expressions import expressions
from misstep.reading.readers import Proposal, reader
from misstep.reading.stem import Stem
from misstep.tasks.radicals import Radical, radical_of
from misstep.tasks.terms import ONE


@reader
def radical(stem: Stem) -> Iterator[Proposal]:
    if not re.search(r"[√∛∜]|\^\(\d+/", stem.text):
        return
    for expr in expressions(stem)[:2]:
        if variables(expr) and (found := radical_of(expr)):
            task = Radical(*found)
            is_root = isinstance(expr, Op) and expr.op == "root"
            is_stuck = is_root and task.solution and task.outside == ONE
            wants_power = is_stuck or stem.says(r"(?:rational|fractional) (?:expon|ind)|as a power")
            yield Radical(*found, "power") if wants_power and is_root else task
            if is_root and task.solution and task.needs_bars:
                yield Radical(*found, signed=True)
