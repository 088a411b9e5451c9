"""Counting the regions of a Venn diagram."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from misstep.maths import Expr, evaluate, fraction, is_literal, num
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import top_and_bottom
from misstep.mistakes.topics.measures._measures import Worked, added, comes_to_key

_OVERLAP, _OUTSIDE = frozenset({0}), frozenset({3})


@dataclass(frozen=True)
class Venn(Worked):
    """Some of the regions of a Venn diagram, as a count or as a share of them all."""

    regions: tuple[Expr, ...]
    """The overlap, each circle's own part, and the outside."""
    chosen: frozenset[int]

    def counting(self, chosen: frozenset[int]) -> Expr:
        count = added([self.regions[at] for at in sorted(chosen)])
        is_share = top_and_bottom(self.problem.expr)
        return fraction(evaluate(count), evaluate(added(self.regions))) if is_share else count


def _place(clause: str) -> int:
    if re.search("outside|neither", clause):
        return 2
    is_shared = re.search("intersect|overlap|both|middle", clause)
    return 0 if is_shared and not re.search("without|only|not ", clause) else 1


@reader
def venn(problem: Problem) -> Iterator[Venn]:
    if not problem.value or not (picture := problem.says(r"\[picture[^\]]*venn[^\]]*")):
        return
    clauses = [(c, re.findall(r"\b\d{1,9}\b", c)) for c in re.split(r"[,.;]", picture[0])]
    found = sorted((_place(c), n[0]) for c, n in clauses if len(n) == 1 and "venn" not in c)
    if [place for place, _ in found] in ([0, 1, 1], [0, 1, 1, 2]):
        task = Venn(problem, num(0), tuple(num(count) for _, count in found), frozenset())
        for size in range(1, len(found) + 1):
            for chosen in map(frozenset, combinations(range(len(found)), size)):
                if comes_to_key(task.counting(chosen), problem):
                    yield replace(task, expr=task.counting(chosen), chosen=chosen)
                    return


@mistake(
    "Counts the wrong regions of a Venn diagram",
    "The overlap belongs to both circles, and the outside to neither. Shade what you need first.",
    prior=0.55,
    variants={"overlap": 1.3, "outside": 0.8, "rest": 0.6},
    example=(
        "How many swim? [picture: A Venn diagram. 9 only swim, 4 do both, 6 only run]",
        "13",
        "9",
    ),
)
def wrong_regions(task: Venn) -> Iterator[Slip]:
    everything = frozenset(range(len(task.regions)))
    for chosen, note, variant in (
        (task.chosen ^ _OVERLAP, "Gets the overlap wrong", "overlap"),
        (_OVERLAP, "Counts just the overlap", ""),
        (everything - _OUTSIDE, "Counts all that is in the circles", ""),
        (task.chosen ^ (_OUTSIDE & everything), "Gets the outside wrong", "outside"),
        (everything - task.chosen, "Counts the other regions", "rest"),
    ):
        if chosen:
            wrong = task.counting(chosen)
            yield Slip(wrong if is_literal(wrong) else None, wrong, note, variant)
