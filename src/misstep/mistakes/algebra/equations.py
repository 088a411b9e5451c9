"""Mistakes in solving that belong to no one line."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from misstep.maths import Expr, Num, Op, Relation, Var, num, show, substitute, walk
from misstep.mistakes import Slip, mistake
from misstep.tasks import exact
from misstep.tasks import solution_sets as sets
from misstep.tasks.balance import INVERSE, Line, neat, working
from misstep.tasks.next_line import NextLine
from misstep.tasks.solve import Solve
from misstep.tasks.system import Parameter
from misstep.tasks.terms import negated, terms_of


def _instead(task: Solve, wrong: Line, note: str, variant: str = "") -> Iterator[Slip]:
    if slip := task.continuing(wrong.relation, Slip(note=note, variant=variant)):
        yield slip


@mistake(
    "Uses no inverse operations at all",
    "To work backwards, replace every operation with its inverse.",
    id="undoing.never_inverts",
    prior=0.28,
    variants={"forwards": 1.1},
    example=("Solve 2x + 3 = 11", "x = 25"),
)
def never_inverts(task: Solve) -> Iterator[Slip]:
    moves = [undoing for _, undoing in task.moves]
    if len(moves) > 1 and all(move.action in INVERSE for move in moves):
        line = task.moves[0][0]
        for order, variant in [(moves, ""), (moves[::-1], "forwards")] * (not line.has(line.right)):
            right = reduce(lambda side, move: move.applied(side), order, line.right)
            end = replace(line, left=Var(line.letter), right=right)
            yield from _instead(task, end, f"It is taken as {show(end.relation)}", variant)


@mistake(
    "Loses or gains a minus sign in working out the solution",
    "Work out the sign of your answer separately, and put the answer back in to check it.",
    id="equations.wrong_sign",
    prior=0.3,
    variants={"lost": 1.9, "untidy": 2.9},
    example=("Solve 4x = -20", "x = 5"),
)
def wrong_sign(task: Solve) -> Iterator[Slip]:
    if not task.line or task.is_formula or task.quadratic:
        return
    end = working(task.line)[1]
    nodes = (node for side in task.relation.sides for _, node in walk(side))
    has_minus = any(isinstance(node, Op) and node.op in ("-", "neg") for node in nodes)
    if end.left == Var(task.letter) and (value := exact(end.right)) and (has_minus or value < 0):
        note = f"{show(end.relation)} is written with the other sign"
        is_untidy = not task.moves or task.moves[0][1].action == "tidy"
        variant = "untidy" if is_untidy else "lost" * (value < 0)
        yield from _instead(task, replace(end, right=num(-value)), note, variant)


def _last_division(task: Solve) -> tuple[Line, Expr, Expr] | None:
    """Where all that is left to do is to divide two numbers: the line, and those numbers."""
    if not task.line or task.is_formula or any(move.action != "tidy" for _, move in task.moves):
        return None
    line = task.line if task.line.has(task.line.left) else task.line.turned()
    match line.right:
        case Op("/", (top, bottom)) if not line.has(line.right):
            return replace(line, left=Var(line.letter)), top, bottom
        case Op("neg", (Op("/", (top, bottom)),)) if not line.has(line.right):
            return replace(line, left=Var(line.letter)), -top, bottom
    return None


@mistake(
    "Misreads the fraction bar that gives the solution",
    "A fraction bar means that the top number is divided by the bottom one.",
    id="equations.misreads_the_bar",
    prior=0.52,
    variants={"upside down": 0.98},
    example=("Solve x = 12/(-4)", "x = 8"),
)
def misreads_the_bar(task: Solve) -> Iterator[Slip]:
    if task.solution and (found := _last_division(task)):
        line, top, bottom = found
        for wrong, variant in (top + bottom, ""), (bottom / top, "upside down"):
            note = f"{show(line.right)} is worked out as {show(wrong)}"
            yield from _instead(task, replace(line, right=wrong), note, variant)


@mistake(
    "Finds only some of the solutions",
    "Take both signs of an even root, and set every factor to zero, the letter's own included.",
    id="equations.loses_a_solution",
    prior=0.7,
    example=("Solve x^4 = 16", "x = 2"),
)
def loses_a_solution(task: Solve) -> Iterator[Slip]:
    if task.is_equation and not task.quadratic and len(roots := task.roots or []) > 1:
        ways = {
            "negative": [root for root in roots if sets.value(root) >= 0],
            "zero": [root for root in roots if sets.value(root)],
        }
        for lost, kept in ways.items():
            if kept and (done := task.from_roots(kept, f"Any solution that is {lost} is missed")):
                yield Slip(done.answer, done.calculation, done.note)


@mistake(
    "Swaps the letters instead of rearranging",
    "Changing the subject needs inverse operations. The letters cannot just change places.",
    id="rearranging.swaps_the_letters",
    prior=0.3,
    example=("Make x the subject of y = 4x + 7", "x = 4y + 7"),
)
def swaps_the_letters(task: Solve) -> Iterator[Slip]:
    if task.is_formula and task.line and task.is_equation:
        line = task.line if task.line.has(task.line.right) else task.line.turned()
        if isinstance(line.left, Var) and task.then is None:
            swapped = substitute(line.right, {line.letter: line.left})
            swapped = swapped if "^" in show(swapped) else neat(swapped)
            note = f"{line.letter} and {line.left.name} change places"
            yield Slip(Relation((Var(line.letter), swapped)), note=note)


@mistake(
    "Writes the steps of a rearrangement in a row, with no brackets",
    "The last step acts on the whole side, so that needs brackets or a long fraction bar.",
    id="rearranging.no_brackets",
    prior=0.3,
    example=("Make x the subject of y = 4x + 7", "x = y - 7 ÷ 4"),
)
def no_brackets(task: Solve) -> Iterator[Slip]:
    match task.solution and task.is_formula and task.solution.answer:
        case Relation((letter, Op("/", (Op("+" | "-" as sign, (a, b)), Num() as by))), ("=",)):
            wrong = Relation((letter, Op(sign, (a, Op("÷", (b, by))))))
            yield Slip(wrong, note=f"Only {show(b)} is divided by {show(by)}")


@mistake(
    "Gives the value of the letter, and not of what is asked for",
    "You have solved the equation. Now use that value to find what the question asks for.",
    id="equations.stops_at_the_letter",
    prior=0.75,
    example=("If 3x + 2 = 14, what is the value of 6x?", "4"),
)
def stops_at_the_letter(task: Solve) -> Iterator[Slip]:
    if task.then is not None and not isinstance(task.then, Var) and not task.is_formula:
        yield Slip(rest=replace(task, then=Var(task.letter)), note=f"Only {task.letter} is found")


@mistake(
    "Misjudges how many solutions there are",
    "Simplify it and solve it. If the letters cancel, what is left is always true or never true.",
    id="counting_solutions.misjudges_count",
    prior=0.75,
    variants={"number": 0.7, "endless": 0.6},
    example=("Solve 2(x + 3) = 2x + 5", "Infinitely many solutions"),
)
def misjudges_count(task: Solve) -> Iterator[Slip]:
    if not task.solution or task.is_formula or not task.is_equation:
        return
    if task.asks == "count":
        reasons = (
            "The sides are taken never to meet",
            "It is taken to be linear",
            "It is taken to be any quadratic",
        )
        yield from (Slip(count, note=why) for count, why in enumerate(reasons))
        yield Slip(sets.ENDLESS, note="The sides are taken to be the same", variant="endless")
        return
    if task.roots or task.quadratic:
        return
    left, right = (sum(t.size for t in terms_of(s) if not t.letters) for s in task.relation.sides)
    note = f"The letters cancel, leaving {show(num(left))} = {show(num(right))}"
    yield Slip(sets.NONE if task.roots is None else sets.ENDLESS, note=note)
    for value in dict.fromkeys((0, right - left, right)):
        if done := task.from_roots([num(value)], f"{note}, which is read as a solution"):
            yield Slip(done.answer, done.calculation, done.note, "number")


@mistake(
    "Matches the wrong numbers, or drops a sign, when choosing the constant",
    "Compare like with like: the letter's coefficients on each side, with their signs.",
    id="counting_solutions.wrong_match",
    prior=0.5,
    variants={"copied": 0.6},
    example=("For what value of k does kx + 3 = 5x + 1 have no solution?", "k = -5"),
)
def wrong_match(task: Parameter) -> Iterator[Slip]:
    roots = task.roots
    if roots:
        wrong = sets.listed(task.letter, sets.in_order(map(negated, roots)))
        yield Slip(wrong, note="The sign is changed")
    sides = (side for equation in task.equations for side in equation.sides)
    numbers = dict.fromkeys(
        num(abs(t.size)) for s in sides for t in terms_of(s) if abs(t.size) != 1
    )
    for number in list(numbers)[:4] if len(roots) == 1 else ():
        note = f"{task.letter} is made equal to the {show(number)}"
        yield Slip(sets.listed(task.letter, [number]), note=note, variant="copied")


@mistake(
    "Chooses an operation that does not undo the one in the question",
    "Find the last thing that is done to the letter, and do its opposite to both sides.",
    id="inverse_steps.wrong_operation",
    prior=0.85,
    variants={"other kind": 0.7},
    example=(
        "What is the first step to solve 6x = 42?",
        "Divide both sides by 6",
        "Multiply both sides by 6",
    ),
)
def wrong_operation(task: NextLine) -> Iterator[Slip]:
    for variant, words in task.rivals if task.asks in ("operation", "symbol") else ():
        note = f"{words.text} does not undo the last thing done in {show(task.move.line.left)}"
        yield Slip(words, note=note, variant=variant)
