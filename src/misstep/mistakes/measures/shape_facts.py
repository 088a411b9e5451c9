"""Counting a shape's sides, faces, edges, vertices and symmetries."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.shape_facts import ShapeFact


@mistake(
    "Counts lines or turns that do not leave the shape the same, or misses some that do",
    "Test each one: fold along the line, or turn a tracing, and see whether the shape fits.",
    id="shape_facts.miscounts_symmetries",
    prior=0.55,
    variants={"other": 0.5},
    example=("How many lines of symmetry does a rhombus have?", "4"),
)
def miscounts_symmetries(task: ShapeFact) -> Iterator[Slip]:
    if task.asks not in ("lines", "order"):
        return
    count = task.counts[task.asks]
    yield Slip(task.sides, note="Counts one for each side")
    yield Slip(0, note="Finds none", variant="other" * (count > 4))
    if task.asks == "order":
        yield Slip(count - 1, note="Does not count the full turn")
        yield Slip(1, note="Counts only the full turn", variant="other" * (count > 4))
    else:
        yield Slip(1, note="Counts just one line", variant="other" * (count > 4))
        yield Slip(2, note="Counts one line across and one down")
    if count > 2:
        yield Slip(2 * count, note="Counts each one twice", variant="other" * (count <= 4))
    if count > 4 and count % 2 == 0:
        yield Slip(count // 2, note="Counts every other one")


@mistake(
    "Confuses faces, edges and vertices",
    "Faces are the flat surfaces, edges are where two faces meet, and vertices are the corners.",
    id="shape_facts.wrong_feature",
    prior=0.7,
    example=("How many edges does a pentagonal prism have?", "10"),
)
def wrong_feature(task: ShapeFact) -> Iterator[Slip]:
    for feature, count in task.counts.items() if "faces" in task.counts else ():
        belief = f"Counts the {feature} in place of the {task.asks}"
        yield Slip(count, note=f"Counts {count} {feature}", misconception=belief)


@mistake(
    "Counts only part of a solid",
    "Count the ends and the parts that are hidden from view as well.",
    id="shape_facts.counts_part",
    prior=0.5,
    variants={"hidden": 0.8},
    example=("How many faces does a pentagonal prism have?", "5"),
)
def counts_part(task: ShapeFact) -> Iterator[Slip]:
    if "faces" in task.counts:
        part = "those round the side" if task.asks == "faces" else "those of one base"
        yield Slip(task.sides, note=f"Counts only {part}")
        hidden = 3 if task.asks == "edges" else 1
        yield Slip(task.counts[task.asks] - hidden, None, f"Misses {hidden} at the back", "hidden")


@mistake(
    "Confuses the names of shapes",
    "Sketch the shape first, and check it against its name.",
    id="shape_facts.wrong_polygon",
    prior=0.45,
    variants={"solid": 0.7},
    example=("How many sides does a heptagon have?", "6"),
)
def wrong_polygon(task: ShapeFact) -> Iterator[Slip]:
    if "faces" in task.counts:
        other = replace(task, shape="prism" if task.shape == "pyramid" else "pyramid")
        yield Slip(other.counts[task.asks], note=f"Counts for a {other.shape}", variant="solid")
    elif task.asks not in ("lines", "order"):
        for sides in (task.sides + 1, task.sides - 1, task.sides + 2, task.sides - 2):
            yield from [Slip(sides, note=f"Thinks of the polygon with {sides} sides")] * (sides > 2)
