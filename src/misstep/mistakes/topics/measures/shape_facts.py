"""Counting symmetries, faces, edges and vertices."""

from collections.abc import Iterator
from dataclasses import dataclass

from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.topics.measures._measures import POLYGONS, polygon_sides

_FEATURES = ("faces", "edges", "vertices")
_BASES = {"triang": 3, "tetra": 3, "pentag": 5, "hexag": 6, "octag": 8, "square|rectang|cub": 4}


@dataclass(frozen=True)
class Symmetry(Checked):
    """A number of lines of symmetry, or an order of rotational symmetry."""

    count: int
    rotational: bool

    @property
    def kind(self) -> str:
        return f"Symmetry.{'order' if self.rotational else 'lines'}"


@dataclass(frozen=True)
class Polyhedron(Checked):
    """A prism or a pyramid whose base has `sides` sides, and the feature to be counted."""

    sides: int
    is_pyramid: bool
    feature: str

    def counts(self, is_pyramid: bool) -> dict[str, int]:
        n = self.sides
        found = (n + 1, 2 * n, n + 1) if is_pyramid else (n + 2, 3 * n, 2 * n)
        return dict(zip(_FEATURES, found, strict=True))


@dataclass(frozen=True)
class Sides(Checked):
    count: int


@reader
def sides(problem: Problem) -> Iterator[Sides]:
    is_asked = problem.says(r"how many (?:sides|angles|vertices)")
    if is_asked and not problem.says(r"\d|prism|pyramid"):
        yield from (Sides(problem, n) for n in polygon_sides(problem) if n == problem.value)


@reader
def symmetry(problem: Problem) -> Iterator[Symmetry]:
    asked = problem.says(r"(?:how many|number of) (?:lines|planes)|(?:what|the) (?:is the )?order")
    key = problem.value
    if asked and key is not None and key in range(13) and problem.says("symmetry"):
        yield Symmetry(problem, int(key), "order" in asked[0])


@reader
def polyhedron(problem: Problem) -> Iterator[Polyhedron]:
    if not (asked := problem.says(r"(?:how many|number of) (faces|edges|vertices|corners)")):
        return
    if problem.says("(?:octa|deca|icosa)hedr"):
        return  # Neither a prism nor a pyramid, though it may share a count with one.
    feature = asked[1].replace("corners", "vertices")
    named = [sides for cue, sides in _BASES.items() if problem.says(cue)]
    for sides in *named, 4, 3, 5, 6:
        task = Polyhedron(problem, sides, bool(problem.says("pyramid|tetra")), feature)
        if task.counts(task.is_pyramid)[feature] == problem.value:
            yield task
            return


@mistake(
    "Counts lines or turns that do not leave the shape the same, or misses some that do",
    "Test each one: fold along the line, or trace the shape and turn it all the way round.",
    prior=0.55,
    variants={"other": 0.5},
    example=("How many lines of symmetry has a rectangle?", "2", "4"),
)
def miscounts_symmetries(task: Symmetry) -> Iterator[Slip]:
    count = task.count
    for wrong, of_lines, of_turns in (
        (0, "Finds no symmetry", "Finds no symmetry"),
        (1, "Counts only one line", "Counts only the starting position"),
        (2, "Counts an upright and a level line", "Counts half turns"),
        (4, "Counts upright, level and diagonal lines", "Counts quarter turns"),
    ):
        note = of_turns if task.rotational else of_lines
        yield Slip(wrong, None, note, "other" * (count > 4), misconception=note)
    if count > 2:
        yield Slip(2 * count, None, "Counts each one twice", "other" * (count <= 4))
    if count > 4 and count % 2 == 0:
        yield Slip(count // 2, None, "Counts every other one")


@mistake(
    "Confuses faces, edges and vertices",
    "Faces are the flat surfaces, edges are where two faces meet, and vertices are the corners.",
    prior=0.7,
    example=("How many edges has a triangular prism?", "9", "6"),
)
def wrong_feature(task: Polyhedron) -> Iterator[Slip]:
    for feature, count in task.counts(task.is_pyramid).items():
        belief = f"Counts the {feature} in place of the {task.feature}"
        yield Slip(count, note=f"Counts {count} {feature}", misconception=belief)


@mistake(
    "Counts only part of a solid",
    "Some of the solid is hidden at the back or underneath. Count those parts too.",
    prior=0.45,
    variants={"hidden": 0.8},
    example=("How many vertices has a cuboid?", "8", "4"),
)
def counts_part(task: Polyhedron) -> Iterator[Slip]:
    where = "round the sides" if task.feature == "faces" else "of the base"
    yield Slip(task.sides, note=f"Counts the {task.feature} {where}")
    hidden = 1 if task.feature == "vertices" else 2 + (task.sides > 3 and not task.is_pyramid)
    seen = task.counts(task.is_pyramid)[task.feature] - hidden
    yield Slip(seen, None, f"Misses {hidden} that cannot be seen", "hidden")


@mistake(
    "Confuses the names of polygons",
    "The start of the name gives the number: pent is 5, hex 6, hept 7, oct 8, non 9 and dec 10.",
    prior=0.5,
    example=("How many sides has a hexagon?", "6", "8"),
)
def wrong_polygon(task: Sides) -> Iterator[Slip]:
    for name, count in POLYGONS.items():
        if count > 4 and abs(count - task.count) <= 2:
            yield Slip(count, note=f"Gives the number for the {name}")
