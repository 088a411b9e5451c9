"""Matrices and vectors."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod
from operator import mul

from misstep.maths import num, root, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.matrices import (
    Grid,
    Matrices,
    adjugate,
    determinant,
    entrywise,
    multiplied,
    size_of,
    transposed,
    weighted,
)
from misstep.tasks.terms import total
from misstep.tasks.tidying import closed


def _fits(task: Matrices) -> bool:
    return len({*map(size_of, task.grids)}) == 1


@mistake(
    "Adds in place of subtracting, or subtracts the wrong way round",
    "Subtract each entry of the second from the matching entry of the first, keeping their signs.",
    id="matrices.wrong_operation",
    prior=0.75,
    variants={"reversed": 0.9, "subtracts": 0.6},
    example=("Work out (5; 1) - (2; 4)", "(7; 5)"),
)
def wrong_operation(task: Matrices) -> Iterator[Slip]:
    if task.operation == "sum" and task.weights[1:] and _fits(task):
        *firsts, last = task.weights
        how, variant = ("Adds instead", "") if last < 0 else ("Subtracts instead", "subtracts")
        yield task.giving(weighted([*firsts, -last], task.grids), how, variant)
        if last < 0:
            opposite = [-weight for weight in task.weights]
            yield task.giving(weighted(opposite, task.grids), "Subtracts the other way", "reversed")


@mistake(
    "Does not multiply every entry by the scalar",
    "A number in front multiplies every entry.",
    id="matrices.partial_scalar",
    prior=0.7,
    variants={"added": 0.6, "lost": 0.8},
    example=("Work out 3(2; 5)", "(6; 5)"),
)
def partial_scalar(task: Matrices) -> Iterator[Slip]:
    if task.operation == "sum" and _fits(task) and any(abs(k) != 1 for k in task.weights):
        right = weighted(task.weights, task.grids)
        unscaled = weighted([k / (abs(k) or 1) for k in task.weights], task.grids)
        yield task.giving(right[:1] + unscaled[1:], "Multiplies only the top row")
        if task.weights[1:]:
            yield task.giving(unscaled, "Ignores the numbers in front", "lost")
        else:
            added = entrywise(lambda entry: entry + task.weights[0], task.grids[0])
            yield task.giving(added, "Adds the number to each entry", "added")


@mistake(
    "Loses a minus sign or a position among the entries",
    "Work on matching entries one at a time, with their signs, and keep each in its own place.",
    id="matrices.entry_slip",
    prior=0.5,
    variants={"swapped": 0.8},
    example=("Work out (5; -1) + (2; 4)", "(7; 5)"),
)
def entry_slip(task: Matrices) -> Iterator[Slip]:
    if task.operation == "sum" and _fits(task):
        unsigned = [entrywise(abs, grid) for grid in task.grids]
        yield task.giving(weighted(task.weights, unsigned), "Ignores the entries' signs")
        right = weighted(task.weights, task.grids)
        moved = transposed(right) if len(right) == len(right[0]) else right[::-1]
        yield task.giving(moved, "Writes the results in each other's places", "swapped")


@mistake(
    "Multiplies matrices entry by entry, or in the wrong order",
    "Each entry is a row of the first matrix times a column of the second, added up.",
    id="matrices.wrong_product",
    prior=0.8,
    variants={"reversed": 0.85, "rows": 0.6},
    example=("Calculate [1, 2; 3, 4][2, 0; 1, 5]", "[2, 0; 3, 20]"),
)
def wrong_product(task: Matrices) -> Iterator[Slip]:
    if task.operation == "product":
        a, b = task.grids
        if _fits(task):
            yield task.giving(entrywise(mul, a, b), "Multiplies matching entries")
        ways = {
            "reversed": (b, a, "Multiplies in the other order"),
            "rows": (a, transposed(b), "Multiplies rows by rows"),
        }
        for variant, (left, right, how) in ways.items():
            if len(left[0]) == len(right):
                yield task.giving(multiplied(left, right), how, variant)


def _is_square(grid: Grid) -> bool:
    return len(grid) == len(grid[0])


@mistake(
    "Gets the signs of a determinant wrong",
    "For [a, b; c, d] it is ad - bc. In a larger one the signs alternate along the row.",
    id="matrices.determinant_signs",
    prior=0.8,
    variants={"reversed": 0.85, "diagonal": 0.5, "rows": 0.5},
    example=("Find the determinant of [3, 2; 4, 5]", "23"),
)
def determinant_signs(task: Matrices) -> Iterator[Slip]:
    if task.operation == "determinant" and _is_square(grid := task.grids[0]):
        yield Slip(calculation=task.expansion(grid, alternating=False))
        yield Slip(
            -determinant(grid), note="Subtracts the products the other way", variant="reversed"
        )
        diagonal = prod((row[at] for at, row in enumerate(grid)), start=Fraction(1))
        yield Slip(diagonal, note="Multiplies the leading diagonal only", variant="diagonal")
        if len(grid) == 2:
            (a, b), (c, d) = grid
            yield Slip(calculation=num(a) * b - num(c) * d, variant="rows")


@mistake(
    "Leaves out a step in inverting a matrix",
    "For [a, b; c, d], swap a and d, change the signs of b and c, and divide by ad - bc.",
    id="matrices.inverse_steps",
    prior=0.65,
    variants={"signs": 0.95, "swap": 0.95, "negated": 0.8},
    example=("Find the inverse of the matrix [3, 1; 4, 2]", "[2, -1; -4, 3]"),
)
def inverse_steps(task: Matrices) -> Iterator[Slip]:
    if task.operation == "inverse" and _is_square(grid := task.grids[0]):
        right, size = adjugate(grid), determinant(grid)
        yield task.giving(right, "Does not divide by the determinant")
        scale = 1 / size if size else None
        unsigned = [[n * (-1) ** (i + j) for j, n in enumerate(row)] for i, row in enumerate(right)]
        yield task.giving(unsigned, "Changes no signs", "signs", scale)
        if scale:
            yield task.giving(right, "Gets the determinant's sign wrong", "negated", -scale)
        if len(grid) == 2:
            (a, b), (c, d) = grid
            yield task.giving([[a, -b], [-c, d]], "Does not swap a and d", "swap", scale)


@mistake(
    "Mixes up the ways to multiply vectors",
    "A dot product adds the products of matching components. A cross product pairs unlike "
    "ones, in order.",
    id="matrices.vector_product",
    prior=0.65,
    example=("Find the dot product of the vectors (2, 3) and (4, -1).", "11"),
)
def vector_product(task: Matrices) -> Iterator[Slip]:
    if task.operation in ("dot", "cross"):
        u, v = task.vectors
        products = [num(a) * b for a, b in zip(u, v, strict=True)]
        yield task.giving(entrywise(mul, *task.grids), "Multiplies matching components", "vector")
        if task.operation == "dot":
            yield Slip(calculation=total([*products[:-1], -products[-1]]))
            crossed = total(num(a) * b for a, b in zip(u, v[::-1], strict=True))
            yield Slip(calculation=crossed, variant="crossed")
            yield Slip(calculation=total(map(num, u + v)), variant="added")
        else:
            x, y, z = task.crossed(u, v)
            yield task.giving(task.crossed(v, u), "Takes them in the other order")
            yield task.giving([x, [-y[0]], z], "Keeps the sign of the middle minor", "middle")


@mistake(
    "Finds a vector's length without Pythagoras' theorem in full",
    "Square each component, add the squares, and take the square root.",
    id="matrices.vector_length",
    prior=0.7,
    variants={"sum": 0.9, "unsquared": 0.5, "difference": 0.6},
    example=("Find the magnitude of the vector (6, 8).", "100"),
)
def vector_length(task: Matrices) -> Iterator[Slip]:
    if task.operation in ("magnitude", "unit"):
        sizes = sorted(map(abs, task.vectors[0]), reverse=True)
        squares, added = [num(n) ** 2 for n in sizes], total(map(num, sizes))
        lengths = {"": total(squares), "sum": added, "unsquared": root(added)}
        lengths["difference"] = root(total([*squares[:-1], -squares[-1]]))
        for variant, length in lengths.items():
            if task.operation == "unit":
                yield task.over(length, f"Divides by {show(length)}", variant)
            else:
                yield Slip(closed(length), length, variant=variant)
