"""One step of eliminating a letter."""

from collections.abc import Iterator
from itertools import product

from misstep.maths import Words
from misstep.mistakes import Slip, mistake
from misstep.tasks.elimination import Elimination


@mistake(
    "Adds some terms and subtracts others when combining equations",
    "Do the same to every pair of terms, with their signs: subtracting a negative number adds.",
    id="simultaneous.mixes_operations",
    prior=0.6,
    variants={"both": 0.8},
    example=("Subtract 2x - y = 1 from 2x + 3y = 13. What do you get?", "4y = 12", "2y = 12"),
)
def mixes_operations(task: Elimination) -> Iterator[Slip]:
    if task.asks in ("sum", "difference"):
        one, other = task.system.rows
        sign = 1 if task.asks == "sum" else -1
        right, wrong = ([a + k * b for a, b in zip(one, other, strict=True)] for k in (sign, -sign))
        kept = [at for at, size in enumerate(right) if size]
        for places in [*([at] for at in kept), kept[-2:], kept[:2]]:
            row = tuple(wrong[at] if at in places else size for at, size in enumerate(right))
            if any(row[:-1]):
                note = "The other operation is used for some of the terms"
                yield Slip(task.written(row), note=note, variant="both" * (len(places) > 1))


@mistake(
    "Multiplies only part of an equation",
    "When you multiply an equation, multiply every term on both sides by the same number.",
    id="next_lines.scales_a_part",
    prior=0.8,
    variants={"one term": 0.9, "crossed": 0.6, "added": 0.6},
    example=(
        "Transform 2x + y = 7 and 3x + 2y = 12 to eliminate x.",
        "6x + 3y = 21, 6x + 4y = 24",
        "6x + 3y = 7, 6x + 4y = 12",
    ),
)
def scales_a_part(task: Elimination) -> Iterator[Slip]:
    if task.asks == "scaled":
        pairs, at = list(zip(task.system.rows, task.scaled, strict=True)), task.at
        left = [(*new[:-1], old[-1]) for old, new in pairs]
        yield Slip(task.written(*left), note="The right-hand sides are not multiplied")
        one = [(*old[:at], new[at], *old[at + 1 :]) for old, new in pairs]
        yield Slip(task.written(*one), None, f"Only {task.letter} is multiplied", "one term")
        if task.by:
            added = tuple(size + task.by * (1 if size > 0 else -1) for size in pairs[0][0])
            yield Slip(task.written(added), None, f"{task.by} is added to each number", "added")
            both = (*one[0][:-1], task.scaled[0][-1])
            yield Slip(task.written(both), None, "One term on the left is missed", "first")
        scales = [new[at] / old[at] for old, new in pairs[::-1]]
        crossed = [(*new[:-1], old[-1] * k) for (old, new), k in zip(pairs, scales, strict=True)]
        yield Slip(
            task.written(*crossed), None, "Each right side has the other's multiplier", "crossed"
        )


@mistake(
    "Confuses when to add equations and when to subtract them",
    "Terms with the same sign cancel when they are subtracted, and opposite ones when added.",
    id="simultaneous.add_or_subtract",
    prior=0.9,
    example=("How do you eliminate y from 3x + y = 9 and x - y = 1?", "Add them", "Subtract them"),
)
def add_or_subtract(task: Elimination) -> Iterator[Slip]:
    if task.asks == "choice":
        for choices in product(("add", "subtract"), repeat=len(task.choices)):
            yield Slip(Words(", ".join(choices)), note=f"The {task.letter} terms double instead")
