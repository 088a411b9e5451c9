"""The quadratic formula: its parts, and solutions that are written with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from misstep import maths
from misstep.maths import Expr, Num, Op, Var, num, root, show, walk
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.topics.algebra._algebra import equations, filled, key_values
from misstep.mistakes.topics.algebra._balance import neat
from misstep.mistakes.topics.algebra._terms import negated, terms_in
from misstep.mistakes.topics.algebra.coefficients import symbol_asked
from misstep.mistakes.topics.algebra.quadratics import Quadratic, quadratics_in

_A, _B, _C = map(Var, "abc")
_DISCRIMINANT = _B**2 - 4 * _A * _C
_PARTS = {"star": -_B, "triangle": _B**2, "square": 4 * _A * _C, "circle": 2 * _A}


@dataclass(frozen=True)
class FormulaPart(Checked):
    """Some of the numbers in the quadratic formula, each written in terms of a, b and c."""

    equation: Quadratic
    wanted: Sequence[Expr]

    def worked(self, part: Expr, sizes: Sequence[Fraction] = ()) -> Expr:
        e = self.equation
        return maths.substitute(part, dict(zip("abc", sizes or (e.a, e.b, e.c), strict=True)))

    def gives(self, parts: Sequence[Expr], how: str, variant: str = "") -> Iterator[Slip]:
        values = [exact(part) or Fraction(0) for part in parts]
        if len(parts) == 1:
            yield Slip(None, parts[0], how, variant)
        elif values != key_values(self.problem):
            yield Slip(filled(self.problem, *values), None, how, variant)


@reader
def part_of_formula(problem: Problem) -> Iterator[FormulaPart]:
    if problem.style.numbers and problem.says(r"formula|discriminant|a ?x\^2 \+ b"):
        for equation in list(quadratics_in(problem))[:2]:
            if task := _formula_part(problem, equation):
                yield task


def _formula_part(problem: Problem, equation: Quadratic) -> FormulaPart | None:
    asked = problem.says(r"value of ([abc])\b")
    usual = [Var(asked[1])] if asked else [_PARTS.get(symbol_asked(problem) or "", _DISCRIMINANT)]
    singles: list[list[Expr]] = [[part] for part in (*usual, _DISCRIMINANT, *_PARTS.values())]
    for wanted in list[Expr]((_A, _B, _C)), *singles:
        task = FormulaPart(problem, equation, wanted)
        if [exact(task.worked(part)) for part in wanted] == key_values(problem):
            return task
    return None


@mistake(
    "Drops a minus sign in the quadratic formula",
    "Each of a, b and c takes the sign in front of it. Use brackets when you substitute them.",
    prior=0.7,
    variants={"square": 0.75, "and product": 0.4},
    example=("Find the discriminant of 2x^2 + 3x - 4 = 0", "41", "-23"),
)
def loses_a_sign(task: FormulaPart) -> Iterator[Slip]:
    e = task.equation
    unsigned = [task.worked(part, (abs(e.a), abs(e.b), abs(e.c))) for part in task.wanted]
    yield from task.gives(unsigned, "The signs of a, b and c are dropped")
    if len(task.wanted) == 3 and max(e.b, e.c) < 0:
        yield from task.gives([num(e.a), num(-e.b), num(e.c)], "The sign of b is dropped", "square")
    if task.wanted == [-_B]:
        yield from task.gives([num(e.b)], "b is used in place of -b")
    if e.b < 0 and task.wanted[0] in (_B**2, _DISCRIMINANT):
        square = -(num(-e.b) ** 2)
        for c, variant in (e.c, "square"), (abs(e.c), "and product"):
            wrong = square if task.wanted[0] == _B**2 else square - 4 * num(e.a) * c
            yield from task.gives([wrong], "b² is taken as negative", variant)


@mistake(
    "Reads a, b and c before putting the equation in order",
    "Rearrange to ax² + bx + c = 0 first. Then a goes with the square and b with the letter.",
    prior=0.5,
    variants={"swapped": 0.5},
    example=(
        "For the formula, find a, b and c in x^2 + 3x = 7",
        "a = 1, b = 3, c = -7",
        "a = 1, b = 3, c = 7",
    ),
)
def not_rearranged(task: FormulaPart) -> Iterator[Slip]:
    e = task.equation
    written = [term.size for side in (e.left, e.right) for term in terms_in(side) if term.size]
    if len(written) == 3:
        parts = [task.worked(part, written) for part in task.wanted]
        yield from task.gives(parts, "The numbers are taken in the order written")
    parts = [task.worked(part, (e.a, e.c, e.b)) for part in task.wanted]
    yield from task.gives(parts, "b and c are swapped", "swapped")
    if len(task.wanted) == 3:
        bare = [num(0 if abs(size) == 1 else size) for size in (e.a, e.b)]
        yield from task.gives([*bare, num(e.c)], "A letter with no number in front is taken as 0")


@mistake(
    "Misremembers a part of the quadratic formula",
    "The formula is -b, plus or minus the root of b² - 4ac, all divided by 2a.",
    prior=0.5,
    example=("Find the discriminant of 2x^2 + 5x + 1 = 0", "17", "2"),
)
def misremembers(task: FormulaPart) -> Iterator[Slip]:
    versions: dict[Expr, list[Expr]] = {
        _B**2: [2 * _B, 2 * -_B],
        4 * _A * _C: [_A * _C, 4 + _A + _C, -(4 * _A * _C)],
        2 * _A: [_A, 2 + _A, _A**2],
        _DISCRIMINANT: [2 * _B - 4 * _A * _C, _B**2 + 4 * _A * _C, _B**2 - _A * _C],
    }
    for wrong in versions.get(task.wanted[0], ()):
        yield from task.gives([task.worked(wrong)], f"{show(wrong)} is used")


@dataclass(frozen=True)
class FilledFormula(Checked):
    """The key is a pair of solutions with ± and a root in it."""

    expr: Expr


@reader
def with_plus_minus(problem: Problem) -> Iterator[FilledFormula]:
    if problem.expr and "±" in (text := show(problem.expr)) and "√" in text and equations(problem):
        yield FilledFormula(problem, problem.expr)


@mistake(
    "Makes a slip in setting out the solutions of a quadratic",
    "Check each sign, that the square root is taken with ±, and what any bar divides.",
    prior=0.45,
    variants={"first": 1.7},
    example=("Solve x^2 + 6x + 2 = 0", "x = -3 ± √7", "x = 3 ± √7"),
)
def misplaced(task: FilledFormula) -> Iterator[Slip]:
    for place, node in walk(task.expr):
        wrong: list[tuple[Expr, str, str]] = []
        match node:
            case Op("±", (first, second)):
                wrong = [(Op("±", (negated(first), second)), "The first sign is changed", "first")]
            case Op("±", (Op("root", (square, _)) as size,)):
                half = Op("±", (neat(square / 2),))
                wrong = [(size, "The negative root is missed", "first"), (half, "It is halved", "")]
            case Op("/", (Op("±", (first, second)), bottom)):
                wrong = [
                    (Op("±", (first, Op("/", (second, bottom)))), "Only the root is divided", "")
                ]
                if isinstance(bottom, Num) and bottom.value > 2:
                    wrong += [
                        (Op("/", (node.args[0], num(bottom.value / 2))), "It is divided by a", "")
                    ]
            case Op("root", (Op("+" | "-" as op, args), _)):
                wrong = [(root(Op("-" if op == "+" else "+", args)), "4ac has the wrong sign", "")]
        for new, how, variant in wrong:
            yield Slip(maths.replace(task.expr, place, new), None, how, variant)
