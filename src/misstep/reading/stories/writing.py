"""Write a plan as the task of a story, with its steps in the order that a student takes them."""

from functools import reduce
from operator import add, mul
from typing import Any, cast

from misstep.maths import Expr, Op, is_literal, num
from misstep.reading.stories.features import Candidate, Features
from misstep.reading.stories.plans import Plan, indices
from misstep.reading.stories.quantities import Mention
from misstep.tasks import exact
from misstep.tasks.story import Amount, Story


def as_story(features: Features, candidate: Candidate, unit: str = "") -> Story:
    mentions = features.mentions
    expr = written(candidate.plan, mentions)
    if candidate.size:
        expr /= written(candidate.size, mentions)
    used = candidate.used
    told = used.union(features.spare(used))
    amounts = tuple(
        Amount(m.expr, m.unit or features.nouns[at], _role(m), at in used)
        for at, m in enumerate(mentions)
        if at in told
    )
    return Story(expr, amounts, cast(Any, candidate.ending), unit)


def written(plan: Plan, mentions: tuple[Mention, ...]) -> Expr:
    op, direct, inverse = plan
    if op == "#":
        n = mentions[direct].expr
        return {"": n, "rest": 1 - n, "both": 1 + n, "self": n + 1, "gaps": n - 1}[inverse]
    direct, inverse = (sorted(side, key=lambda p: indices(p)[-1]) for side in (direct, inverse))
    if op == "+":
        total = reduce(add, (written(part, mentions) for part in direct))
        return total - reduce(add, (written(p, mentions) for p in inverse)) if inverse else total
    return _product(direct, inverse, mentions)


def _product(factors: list[Plan], divisors: list[Plan], mentions: tuple[Mention, ...]) -> Expr:
    def is_half(part: Plan) -> bool:
        told = mentions[part[1]] if part[0] == "#" and not part[2] else None
        return told is not None and told.value * 2 == 1 and told.origin != "figures"

    match [part for part in factors if part[0] == "#" and part[2] in ("rest", "both")]:
        case [(_, at, form) as change] if len(factors) == 2 and not divisors:
            # An amount with a part of it added or taken off.
            base = next((part for part in factors if part != change), change)
            if is_literal(whole := written(base, mentions)):
                part = _product([base, ("#", at, "")], [], mentions)
                return whole - part if form == "rest" else whole + part
    halves = [part for part in factors if is_half(part)][: len(factors) - 1]
    tops = [written(part, mentions) for part in factors if part not in halves] or [num(1)]
    tops += [num(2) for part in divisors if is_half(part)]
    bottoms = [written(part, mentions) for part in divisors if not is_half(part)]
    bottoms += [num(2) for part in factors if part in halves]
    if len(tops) == 2 and len(bottoms) == 1 and _finds_one_first(factors, divisors):
        unit_rate = tops[0] / bottoms[0]
        if ((exact(unit_rate) or 0) * 100).denominator == 1 and (exact(unit_rate) or 0) >= 1:
            return unit_rate * tops[1]
    return reduce(lambda a, b: Op("÷", (a, b)), bottoms, reduce(mul, tops))


def _finds_one_first(factors: list[Plan], divisors: list[Plan]) -> bool:
    """Whether the division is told before the multiplication."""
    return bool(divisors) and indices(divisors[0])[-1] < indices(factors[-1])[-1]


def _role(mention: Mention) -> Any:
    is_factor = mention.origin in ("factor", "dozen", "decade")
    return "stated" if mention.is_stated else "conversion" if is_factor else "implied"
