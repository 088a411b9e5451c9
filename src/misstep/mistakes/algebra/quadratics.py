"""Solving quadratic equations: from brackets, by square roots, and by the formula."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import (
    Op,
    Relation,
    evaluate,
    fraction,
    lowest_terms,
    num,
    show,
    variables,
)
from misstep.mistakes import Slip, mistake
from misstep.tasks import exact, formulae_algebra  # noqa: F401
from misstep.tasks.moves import Quadratic
from misstep.tasks.next_line import NextLine, named
from misstep.tasks.solution_sets import around
from misstep.tasks.terms import (
    coefficients,
    collected,
    descending,
    factors,
    negated,
    terms_of,
    written,
)


@mistake(
    "Gives the solutions of a quadratic the wrong signs",
    "Set each bracket equal to zero and solve it. Put your answers back in to check their signs.",
    id="quadratics.signs_unchanged",
    prior=0.8,
    variants={"one": 0.55},
    example=("Solve x^2 + 2x - 15 = 0", "x = 5 or x = -3"),
)
def signs_unchanged(step: Quadratic) -> Iterator[Slip]:
    if roots := step.rational:
        how = f"The signs are copied from {show(step.factors.expr)}"
        how = "The number in the bracket is moved with its own sign" if step.is_square else how
        yield step.gives([-root for root in roots], how)
        if len(roots) == 2 and step.b and step.c and not step.is_square:
            how = f"One sign is copied from {show(step.factors.expr)}"
            yield step.gives([-roots[0], roots[1]], how, "one")
            yield step.gives([roots[0], -roots[1]], how, "one")


@mistake(
    "Finds only one of the two solutions",
    "This has two solutions. Take both signs of a square root, and set every factor to zero.",
    id="quadratics.one_solution",
    prior=0.8,
    variants={"brackets": 0.3, "negative": 0.35},
    example=("Solve x^2 = 49", "x = 7"),
)
def one_solution(step: Quadratic) -> Iterator[Slip]:
    if len(step.roots) == 2:
        low, high = step.roots
        if not step.c:
            yield step.gives([-step.b / step.a], f"Both sides are divided by {step.line.letter}")
        else:
            variant = "brackets" * (bool(step.b) and not step.is_square)
            yield step.gives([high], f"The solution {show(low)} is missed", variant)
            yield step.gives([low], f"The solution {show(high)} is missed", variant or "negative")


@mistake(
    "Halves, or does nothing, instead of taking a square root",
    "To undo squaring, take the square root.",
    id="quadratics.no_square_root",
    prior=0.38,
    variants={"nothing": 0.7, "undivided": 0.9},
    example=("Solve x^2 = 36", "x = -18 or x = 18"),
)
def no_square_root(step: Quadratic) -> Iterator[Slip]:
    centre, square = -step.b / step.a / 2, step.discriminant / step.a**2 / 4
    if square > 0 and (not step.b or step.is_square):
        size = show(lowest_terms(square))
        yield step.gives([centre - square / 2, centre + square / 2], f"{size} is halved")
        yield step.gives([centre - square, centre + square], f"{size} is not rooted", "nothing")
        if step.a > 1:
            slip = step.gives(around(centre, square * step.a), f"{step.a} is ignored", "undivided")
            yield replace(
                slip,
                misconception="Takes the square root without dividing by the coefficient",
                feedback="Get the square on its own before you take the square root.",
            )


@mistake(
    "Gives a solution with both signs where that does not apply",
    "Both signs work only when a square equals a number. Factorise, and solve each factor.",
    id="quadratics.needless_plus_minus",
    prior=0.45,
    example=("Solve x^2 - 9x = 0", "x = -3 or x = 3"),
)
def needless_plus_minus(step: Quadratic) -> Iterator[Slip]:
    if step.b and (not step.c or len(step.roots) == 1):
        root = max(step.rational, key=abs)
        yield step.gives([-root, root], f"{show(lowest_terms(root))} is given both signs")
        if not step.c:
            how = f"It is solved as {step.line.letter}^2 = {show(lowest_terms(abs(root)))}"
            yield replace(
                step.gives(around(step.c, abs(root)), how, "rooted"),
                misconception="Takes a square root where a common factor should be taken out",
                feedback="Both terms have the letter in them. Factorise, and solve each factor.",
            )


@mistake(
    "Solves each bracket when their product is not zero",
    "Only a product of zero tells you about its factors. Expand, and get zero on one side first.",
    id="quadratics.not_equal_to_zero",
    prior=0.65,
    variants={"ignored": 0.85},
    example=("Solve (x - 1)(x + 2) = 10", "x = 8 or x = 11"),
)
def not_equal_to_zero(step: Quadratic) -> Iterator[Slip]:
    if step.is_in_brackets and not step.is_square and (size := exact(step.line.right)):
        rows = [coefficients(terms_of(f), step.line.letter, 1) for f in factors(step.line.left)]
        if len(lines := [row for row in rows if row and row[0]]) == len(rows) == 2:
            for end, variant in (size, ""), (0, "ignored"):
                how = f"Each factor is set equal to {show(num(end))}"
                yield step.gives([(end - c) / m for m, c in lines], how, variant)


@mistake(
    "Does not divide by the number in front of the letter in a bracket",
    "Solve each bracket as an equation: move the number across, and then divide.",
    id="quadratics.ignores_coefficient",
    prior=0.6,
    variants={"upside down": 0.7},
    example=("Solve (2x - 3)(x + 4) = 0", "x = -4 or x = 3"),
)
def ignores_coefficient(step: Quadratic) -> Iterator[Slip]:
    if any(root.denominator > 1 for root in step.rational) and step.b:
        brackets = show(step.factors.expr)
        tops = [root * root.denominator for root in step.rational]
        yield step.gives(tops, f"Only the last numbers of {brackets} are used")
        turned = [1 / root if root.denominator > 1 else root for root in step.rational]
        yield step.gives(turned, f"In {brackets}, the division is reversed", "upside down")


@mistake(
    "Does not get zero on one side of a quadratic by doing the same to both sides",
    "Take every term on one side away from both sides, so that each of them changes sign.",
    id="next_lines.gathers_wrongly",
    prior=0.75,
    variants={"dropped": 0.6, "one": 0.7},
    example=(
        "What is the first step to solve x^2 + 3x = 10?",
        "x^2 + 3x - 10 = 0",
        "x^2 + 3x + 10 = 0",
    ),
)
def gathers_wrongly(task: NextLine) -> Iterator[Slip]:
    if task.asks == "gathered":
        sides = map(terms_of, task.relation.sides)
        kept, moved = sorted(sides, key=lambda side: -max((t.degree for t in side), default=0))
        for variant, terms, note in (
            ("", moved, "Terms are moved with their own signs"),
            ("one", [*(-term for term in moved[:1]), *moved[1:]], "One term changes its sign"),
            ("dropped", (), "The other side is replaced by 0"),
        ):
            left = written(descending(collected([*kept, *terms])))
            yield Slip(Relation((left, num(0))), None, note, variant)


@mistake(
    "Takes the square root of a negative number",
    "No real number has a negative square.",
    id="quadratics.roots_a_negative",
    prior=0.7,
    variants={"one": 0.8},
    example=("Solve x^2 + 25 = 0", "No real solutions", "x = -5 or x = 5"),
)
def roots_a_negative(step: Quadratic) -> Iterator[Slip]:
    if step.discriminant < 0:
        roots = around(-step.b / step.a / 2, -step.discriminant / step.a**2 / 4)
        how = "The minus sign under the root is ignored"
        yield step.gives(roots, how)
        yield from (step.gives([root], how, "one") for root in roots if not step.b)


@mistake(
    "Misremembers a part of the quadratic formula",
    "The solutions are (-b ± √(b² - 4ac))/(2a). Put a, b and c in with their signs.",
    id="quadratic_formula.misplaced",
    prior=0.7,
    variants={"plus": 0.75, "a": 0.6, "part": 0.55},
    example=("Solve x^2 + 6x + 2 = 0", "x = -3 ± √7", "x = 3 ± √7"),
)
def misplaced(step: Quadratic) -> Iterator[Slip]:
    a, b, c, square = step.a, step.b, step.c, step.discriminant
    if b and square > 0 and not step.rational:
        centre, under = -b / a / 2, 4 * a * a
        yield step.gives(around(-centre, square / under), "b is used in place of -b")
        if b * b + 4 * a * c > 0:
            yield step.gives(around(centre, (b * b + 4 * a * c) / under), "4ac is added", "plus")
        yield step.gives(around(-b / a, square / a / a), "It is divided by a, and not 2a", "a")
        yield step.gives(around(centre, square), "The root is not divided by 2a", "part")


@mistake(
    "Sets the quadratic formula out wrongly",
    "All of -b ± √(b² - 4ac) is divided by 2a. Put a, b and c in with their signs.",
    id="quadratic_formula.set_out",
    prior=0.75,
    variants={"bar": 0.9, "both": 0.7, "a": 0.6},
    example=(
        "Substitute into the quadratic formula to solve 3x^2 - 7x + 1 = 0",
        "(7 ± √((-7)^2 - 4(3)(1)))/(2(3))",
        "(-7 ± √((-7)^2 - 4(3)(1)))/(2(3))",
    ),
)
def set_out(task: NextLine) -> Iterator[Slip]:
    if task.asks == "formula":
        b = task.sizes["b"]
        yield Slip(task.formula(b), note="b is used in place of -b")
        yield Slip(task.formula(negated(b), under="a"), None, "It is divided by a", "a")
        for front, variant in (negated(b), "bar"), (b, "both"):
            match task.formula(front):
                case Op("/", (Op("±", (_, root)), under)):
                    wrong = Op("±", (front, fraction(root, under)))
                    yield Slip(
                        wrong, None, f"It starts with {show(front)}, outside the fraction", variant
                    )


@mistake(
    "Reads a, b and c from a quadratic as it stands",
    "Rearrange to ax² + bx + c = 0 first, and take each number with the sign in front of it.",
    id="quadratic_formula.misreads_sizes",
    prior=0.75,
    variants={"signs": 0.9, "nothing": 0.6, "swapped": 0.4},
    example=(
        "To use the quadratic formula on 2x^2 - 5x = 4, find a, b and c.",
        "a = 2, b = -5, c = -4",
        "a = 2, b = -5, c = 4",
    ),
)
def misreads_sizes(task: NextLine) -> Iterator[Slip]:
    if task.asks != "sizes" or not task.solution:
        return
    a, b, c = map(evaluate, task.sizes.values())
    left, right = task.relation.sides
    for variant, sizes, note in (
        (
            "",
            coefficients(terms_of(left + right), min(variables(left - right)), 2),
            "Terms move with their own signs",
        ),
        (
            "left",
            coefficients(terms_of(left), min(variables(left - right)), 2),
            "Only the left side is read",
        ),
        ("order", [term.size for term in terms_of(left)], "They are taken in the order written"),
        ("signs", [abs(a), abs(b), abs(c)], "The minus signs are left out"),
        ("signs", [a, abs(b), c], "The sign of b is left out"),
        ("nothing", [a * (a != 1), b * (abs(b) != 1), c], "A letter alone is counted as 0"),
        ("swapped", [a, c, b], "b and c change places"),
    ):
        if sizes and len(sizes) == 3:
            yield Slip(named(*map(lowest_terms, sizes)), None, note, variant)


@mistake(
    "Takes only the positive square root",
    "A positive number has two square roots, so the next line needs ±.",
    id="next_lines.one_root",
    prior=0.8,
    example=("Which line follows from (x + 1)^2 = 64?", "x + 1 = ±8", "x + 1 = 8"),
)
def one_root(task: NextLine) -> Iterator[Slip]:
    if task.asks == "line" and task.move.undoing.action == "^":
        yield Slip(task.move.done.neat().relation, note="The negative root is left out")


mistake(
    "quadratic_formula.loses_a_sign",
    "discriminant -> b^2 + 4*a*c | -(b^2) - 4*a*c | 4*a*c - b^2; quadratic_minus_b -> b;"
    "quadratic_b_squared -> -(b^2); quadratic_4ac -> -(4*a*c)",
    misconception="Gets a sign wrong in the quadratic formula",
    feedback="Put a, b and c in brackets with their signs, and then follow the formula's own.",
    prior=0.75,
    variants={"2": 0.5, "3": 0.5},
    example=("Find the discriminant of 2x^2 + 3x - 4 = 0", "-23"),
)
mistake(
    "quadratic_formula.misremembers",
    "discriminant -> 2*b - 4*a*c | b - 4*a*c | b^2 - a*c; quadratic_minus_b -> -c | c;"
    "quadratic_b_squared -> 2*b | -(2*b) | c^2; quadratic_4ac -> a*c | 4 + a + c;"
    "quadratic_2a -> a | 2 + a | a^2",
    misconception="Misremembers a part of the quadratic formula",
    feedback="The solutions of ax² + bx + c = 0 are (-b ± √(b² - 4ac))/(2a).",
    prior=0.7,
    variants={"2": 0.85, "3": 0.7},
    example=("Find the discriminant of 2x^2 + 5x + 1 = 0", "2"),
)
mistake(
    "completing_squares.wrong_term",
    "completing_term -> b ÷ 2 | b^2 | -((b ÷ 2)^2) | b^2 ÷ 2",
    misconception="Does not halve and then square the middle coefficient",
    feedback="The number that completes the square is the square of half the middle coefficient.",
    prior=0.7,
    variants={"2": 0.95, "3": 0.6, "4": 0.55},
    example=("What is added to x^2 + 12x to make a perfect square?", "36", "6"),
)
