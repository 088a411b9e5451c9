"""Calculate with matrices and vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Matrix,
    Point,
    Quantity,
    evaluate,
    lowest_terms,
    num,
    root,
    show,
)
from misstep.maths.views import entries
from misstep.tasks.existence import MISSING, UNDEFINED, verdict_on_existence
from misstep.tasks.task import Slip, Task, Verdict, Worked
from misstep.tasks.terms import has_decimals, total
from misstep.tasks.tidying import closed

MAX_ROWS = 6

Grid: TypeAlias = list[list[Fraction]]
Operation: TypeAlias = Literal[
    "sum", "product", "determinant", "inverse", "transpose", "dot", "cross", "magnitude", "unit"
]


def grid_of(array: Matrix | Point) -> Grid:
    """A vector is one column."""
    if isinstance(array, Point):
        return [[evaluate(entry)] for entry in array.coords]
    values, width = [*map(evaluate, entries(array))], len(array.rows[0])
    if max(width, len(array.rows)) > MAX_ROWS:
        raise MathsError(f"A matrix may have up to {MAX_ROWS} rows and columns.")
    return [values[at : at + width] for at in range(0, len(values), width)]


def size_of(grid: Grid) -> tuple[int, int]:
    return len(grid), len(grid[0])


def transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def entrywise(combine: Callable[..., Fraction], *grids: Grid) -> Grid:
    return [[*map(combine, *rows)] for rows in zip(*grids, strict=True)]


def weighted(weights: Sequence[Fraction], grids: Sequence[Grid]) -> Grid:
    return entrywise(lambda *cells: sum(map(Fraction.__mul__, weights, cells), Fraction(0)), *grids)


def multiplied(left: Grid, right: Grid) -> Grid:
    columns = transposed(right)
    return [[sum(map(Fraction.__mul__, row, c), Fraction(0)) for c in columns] for row in left]


def minor(grid: Grid, row: int, column: int) -> Grid:
    return [r[:column] + r[column + 1 :] for r in grid[:row] + grid[row + 1 :]]


def determinant(grid: Grid) -> Fraction:
    if not grid:
        return Fraction(1)
    cells = ((at, cell) for at, cell in enumerate(grid[0]) if cell)
    return sum(((-1) ** at * n * determinant(minor(grid, 0, at)) for at, n in cells), Fraction(0))


def adjugate(grid: Grid) -> Grid:
    span = range(len(grid))
    return [[(-1) ** (i + j) * determinant(minor(grid, j, i)) for j in span] for i in span]


@dataclass(frozen=True)
class Matrices(Task, kind="matrices"):
    """Do one `operation` on `operands`, which are matrices, written [1, 2; 3, 4], or vectors,
    written (1, 2). A `sum` first multiplies each by its number in `weights`, so A - 2B has 1
    and -2. `unit` asks for the unit vector."""

    operation: Operation
    operands: tuple[Matrix | Point, ...]
    weights: tuple[Fraction, ...] = ()

    @cached_property
    def grids(self) -> list[Grid]:
        count = 2 if self.operation in ("product", "dot", "cross") else 1
        if len(self.operands) != (len(self.weights) if self.operation == "sum" else count):
            raise MathsError("That operation takes another number of operands.")
        if not self.operands:
            raise MathsError("There is nothing to add.")
        return [*map(grid_of, self.operands)]

    @cached_property
    def vectors(self) -> list[list[Fraction]]:
        if not all(len(grid[0]) == 1 and len(grid) == len(self.grids[0]) for grid in self.grids):
            raise MathsError("That needs vectors of one length.")
        return [transposed(grid)[0] for grid in self.grids]

    def written(self, grid: Grid, factor: Fraction | None = None) -> Answer:
        given = [
            e for a in self.operands for e in (a.coords if isinstance(a, Point) else entries(a))
        ]
        write = num if has_decimals(*given) else lowest_terms
        if size_of(grid) == (1, 1):
            return Quantity(write(grid[0][0]))
        if len(grid[0]) == 1:
            last = self.operands[-1]
            return Point(
                tuple(write(row[0]) for row in grid), not isinstance(last, Point) or last.column
            )
        if factor is not None and factor.denominator == 1:
            grid, factor = weighted([factor], [grid]), None
        rows = tuple(tuple(map(write, row)) for row in grid)
        return Matrix(rows, None if factor is None else lowest_terms(factor))

    def giving(
        self, grid: Grid, how: str, variant: str = "", factor: Fraction | None = None
    ) -> Slip:
        answer = self.written(grid, factor)
        return Slip(answer, note=f"{how}: {show(answer)}", variant=variant)

    def solve(self) -> Worked | None:
        first, last = self.grids[0], self.grids[-1]
        match self.operation:
            case "sum" if len({*map(size_of, self.grids)}) == 1:
                return self.giving(weighted(self.weights, self.grids), "Entry by entry")
            case "product" if len(first[0]) == len(last):
                return self.giving(multiplied(first, last), "Each row times each column")
            case "transpose":
                return self.giving(transposed(first), "Rows become columns")
            case "determinant" if len(first) == len(first[0]):
                return Worked(calculation=self.expansion(first))
            case "inverse" if len(first) == len(first[0]):
                if not (size := determinant(first)):
                    return Worked(MISSING, note="The determinant is 0")
                how = f"The adjugate over the determinant, {size}"
                return self.giving(adjugate(first), how, factor=1 / size)
            case "sum" | "product" | "determinant" | "inverse":
                return Worked(UNDEFINED, note="The sizes do not allow it")
        return self._of_vectors()

    def expansion(self, grid: Grid, alternating: bool = True) -> Expr:
        """The determinant as a calculation, along the first row."""
        terms = [num(n) * determinant(minor(grid, 0, at)) for at, n in enumerate(grid[0])]
        return total(-term if at % 2 and alternating else term for at, term in enumerate(terms))

    def _of_vectors(self) -> Worked | None:
        u, v = self.vectors[0], self.vectors[-1]
        if self.operation == "dot":
            return Worked(calculation=total(num(a) * b for a, b in zip(u, v, strict=True)))
        if self.operation == "cross":
            return self.giving(self.crossed(u, v), "By the determinant") if len(u) == 3 else None
        length = root(total(num(a) ** 2 for a in u))
        if self.operation == "magnitude":
            return Worked(closed(length), length)
        return self.over(length, f"Divides by the length, {show(closed(length))}")

    @staticmethod
    def crossed(u: list[Fraction], v: list[Fraction]) -> Grid:
        return [[u[i] * v[j] - u[j] * v[i]] for i, j in ((1, 2), (2, 0), (0, 1))]

    def over(self, length: Expr, how: str, variant: str = "") -> Slip:
        column = not isinstance(first := self.operands[0], Point) or first.column
        answer = Point(tuple(closed(num(a) / length) for a in self.vectors[0]), column)
        return Slip(answer, note=f"{how}: {show(answer)}", variant=variant)

    def check(self, option: Answer) -> Verdict | None:
        verdict = verdict_on_existence(option, self.solution)
        # Some publishers have the student enter 0 where there is no such matrix.
        return None if verdict and isinstance(option, Quantity) else verdict

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.operation}"
