"""Score the pooled candidates, and choose the set to offer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from misstep.choosing import sets
from misstep.choosing.blend import blended, chance, is_own, trust
from misstep.choosing.features import Evidence, Option, Rates, describe, rates_of
from misstep.choosing.shapes import is_absurd, shape_of
from misstep.choosing.weights import Weights
from misstep.core.records import Distractor
from misstep.engine import Analysis

WORKED = 0.03
"""What an option with working is worth over a guess that a teacher is just as likely to offer."""


def rank(
    analysis: Analysis,
    options: Sequence[Option],
    lists: Mapping[str, Sequence[Distractor]],
    evidence: Evidence,
    weights: Weights,
    n: int,
    runners_up: int = 0,
) -> list[Distractor]:
    """The best set of `n` options, and then the runners-up. `lists` comes from `suggested`."""
    rates = rates_of(analysis, options, evidence)
    rows = describe(analysis, options, rates, evidence)
    odds = weights.network(rows)
    doubt = 1.0
    if lists:
        odds = blended(analysis, options, rows, odds, lists, weights.blend)
        trusts = (trust(reply, analysis) for name, reply in lists.items() if name.startswith("llm"))
        doubt -= max(trusts, default=0)
    best = sorted(zip(odds, options, strict=True), key=lambda entry: -entry[0])
    waiting = [(chance(z), _accounts(o, rates)) for z, o in best[: n + max(runners_up, sets.SPARE)]]
    if len(waiting) > n and n <= sets.LARGEST:
        problem = analysis.problem
        choice = choices(problem.key, problem.stem, [(c, a[0]) for c, a in waiting], n, doubt)
        row = sets.best_set(*choice, weights.prices)
        chosen = sets.subsets(min(len(waiting), n + sets.SPARE), n)[row, 1:] - 1
        waiting = [waiting[at] for at in dict.fromkeys([*chosen, *range(len(waiting))])]
    return list(_varied(waiting[: n + runners_up]))


def choices(
    key: str, stem: str, likeliest: Sequence[tuple[float, Distractor]], n: int, doubt: float = 1.0
) -> tuple[sets.Table, sets.Table]:
    """The worth and the traits of each set that could be made from the likeliest options.

    Traits, absurd sizes and repeated values are the engine's own bias. Where a good model's set has
    them, so does the teacher's, and so they count only as far as there is `doubt` of the model.
    """
    few = likeliest[: n + sets.SPARE]
    chances = [chance + WORKED * bool(option.working) for chance, option in few]
    right, shapes = shape_of(key, stem), [shape_of(option.text, stem) for _, option in few]
    # Where the form is what is asked for, several options may well have the key's value.
    values = [None if shape.sample == right.sample else shape.sample for shape in shapes]
    # Where the odd one out is asked for, all the others have one value.
    if any("overlooks_not" in option.source for _, option in few):
        values = [None] * len(few)
    likenesses: list[tuple[Sequence[object], float]] = [
        ([option.misconception for _, option in few], sets.SAME_MISCONCEPTION),
        (values, sets.SAME_VALUE**doubt),
        ([is_absurd(shape, right, stem) or None for shape in shapes], sets.BOTH_ABSURD**doubt),
    ]
    return sets.worths(chances, likenesses, n), doubt * sets.traits(right, shapes, n)


def _accounts(option: Option, rates: dict[str, Rates]) -> list[Distractor]:
    """The ways to explain an option, best first: a mistake that was run beats any other."""

    def merit(d: Distractor) -> tuple[bool, bool, bool, float]:
        rate = rates[d.source].nearby if d.source in rates else d.score or 0
        if d.working and d.source.startswith("analogy:"):
            rate += 1
        return bool(d.working), bool(d.misconception or d.feedback), not is_own(d), rate

    ordered = sorted(option, key=merit, reverse=True)
    if run := [d for d in ordered if d.working and is_own(d)]:
        return run
    models = sorted({d.source.removeprefix("llm:") for d in option if d.source.startswith("llm:")})
    if len(models) > 1 and ordered[0].source.startswith("llm:"):
        return [ordered[0].model_copy(update={"source": f"llm:{' + '.join(models)}"})]
    return ordered[:1]


def _varied(options: Iterable[tuple[float, list[Distractor]]]) -> Iterator[Distractor]:
    """Each under its best explanation whose misconception has not been used, if it has one."""
    used: set[str] = set()
    for score, accounts in options:
        account = next((d for d in accounts if d.misconception not in used), accounts[0])
        used |= {account.misconception} - {""}
        yield account.model_copy(update={"score": round(score, 4)})
