"""Expanding one bracket, or several."""

from collections.abc import Iterator
from functools import reduce

from misstep.maths import Expr, Op, beside, show, variables
from misstep.mistakes import Slip, mistake
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.term_steps import Bracket, Brackets, steps_in
from misstep.tasks.terms import (
    ONE,
    Term,
    addends,
    collected,
    is_negated,
    is_sum,
    negated,
    times,
    total,
    written,
)


def _right(step: Bracket) -> list[Term]:
    return times([step.outside], step.inside)


def loosened(expr: Expr) -> Expr:
    """With every bracket's multiplier applied to its first term alone."""
    parts = []
    for part in addends(expr):
        steps = [step for step, _ in steps_in(part) if isinstance(step, Bracket)]
        for step in steps[:1] if steps and steps[0].expr == part else ():
            part = written([_right(step)[0], *step.inside[1:]])
        parts += addends(part)
    return total(parts)


@mistake(
    "Multiplies only the first term in the bracket",
    "What is outside the bracket, with its sign, multiplies every term inside.",
    id="brackets.first_term_only",
    prior=0.75,
    variants={"sign kept": 0.4, "negative": 0.45},
    example=("Expand 7(2x + 3)", "14x + 3"),
)
def first_term_only(step: Bracket) -> Iterator[Slip]:
    first, rest = _right(step)[0], step.inside[1:]
    if abs(step.outside) != ONE:
        yield step.gives([first, *rest], "negative" * (step.outside.size < 0))
        if step.outside.size < 0:
            yield step.gives([first, *(-term for term in rest)], "sign kept")


@mistake(
    "Multiplies only the last term in the bracket",
    "What is outside the bracket, with its sign, multiplies every term inside.",
    id="brackets.last_term_only",
    prior=0.36,
    example=("Expand 7(x + 3)", "x + 21"),
)
def last_term_only(step: Bracket) -> Iterator[Slip]:
    yield step.gives([*step.inside[:-1], _right(step)[-1]])


@mistake(
    "Multiplies only the first term in each bracket",
    "What is outside a bracket, with its sign, multiplies every term inside.",
    id="brackets.first_terms_only",
    prior=0.5,
    example=("Expand and simplify 3(x + 2) + 4(x + 5)", "7x + 7"),
)
def first_terms_only(task: Rewrite) -> Iterator[Slip]:
    opened = [part for part in addends(task.expr) if loosened(part) != part]
    if len(opened) > 1 and not task.factorising:
        wrong = loosened(task.expr)
        yield Slip(rest=Rewrite(wrong), note="Only the first terms are multiplied")


@mistake(
    "Adds the number outside a bracket instead of multiplying by it",
    "A number next to a bracket multiplies each term inside.",
    id="brackets.adds_the_outside",
    prior=0.3,
    variants={"all": 1.3, "letter": 0.6},
    example=("Expand 7(2x + 3)", "14x + 10"),
)
def adds_the_outside(step: Bracket) -> Iterator[Slip]:
    right, k, last = _right(step), step.outside.size, step.inside[-1]
    if abs(k) > 1 and len(right) == 2:
        added = [r.sized(k + t.size) for r, t in zip(right, step.inside, strict=True)]
        for at, term in enumerate(step.inside):
            if k > 0 and (term.size > 1 or not term.letters):
                wrong = [added[0], right[1]] if at == 0 else [right[0], added[1]]
                yield step.gives(wrong, "letter" * bool(term.letters))
        if all(abs(term.size) > 1 for term in step.inside) and all(t.size for t in added):
            yield step.gives(added, "all" if min(k, last.size) > 0 else "signed")


@mistake(
    "Does not apply a minus sign to every term in the bracket",
    "The minus sign in front of the bracket changes the sign of every term inside.",
    id="brackets.minus_not_shared",
    prior=0.85,
    variants={"none": 0.8, "first": 0.78},
    example=("Expand -4(x - 6)", "-4x - 24"),
)
def minus_not_shared(step: Bracket) -> Iterator[Slip]:
    first, *rest = _right(step)
    if step.outside.size < 0:
        flipped = [-term for term in rest]
        yield step.gives([first, *flipped])
        yield step.gives([-first, *flipped], "none")
        yield step.gives([-first, *rest], "first")


@mistake(
    "Loses the minus sign of a term inside the bracket",
    "Each term in the bracket keeps its sign when it is multiplied by something positive.",
    id="brackets.drops_inner_minus",
    prior=0.18,
    example=("Expand 4(x - 6)", "4x + 24"),
)
def drops_inner_minus(step: Bracket) -> Iterator[Slip]:
    if step.outside.size > 0:
        yield step.gives([*map(abs, _right(step))])


@mistake(
    "Adds a letter to itself instead of multiplying",
    "A letter times itself is its square, which is not the same as two of it.",
    id="brackets.doubles_the_letter",
    prior=0.5,
    variants={"both": 1.3, "unchanged": 0.7},
    example=("Expand y(y + 6)", "2y + 6y"),
)
def doubles_the_letter(step: Bracket) -> Iterator[Slip]:
    outside, (first, *rest), right = step.outside, step.inside, _right(step)
    if outside.letters and outside.letters == first.letters and outside.degree == 1:
        doubled = first.sized(first.size + outside.size)
        yield step.gives([doubled, *right[1:]])
        yield step.gives([doubled, *times([Term(outside.size)], rest)], "both")
        yield step.gives([first.sized(right[0].size), *right[1:]], "unchanged")


@mistake(
    "Multiplies the indices when expanding a bracket",
    "To multiply powers of the same letter, add their indices.",
    id="brackets.multiplies_indices",
    prior=0.6,
    example=("Expand y^2(y^3 + 4)", "y^6 + 4y^2"),
)
def multiplies_indices(step: Bracket) -> Iterator[Slip]:
    own = step.outside.powers
    if max(term.degree for term in (step.outside, *step.inside)) > 1:
        yield step.gives(
            [
                Term.of(
                    right.size, right.powers | {x: n * own[x] for x, n in term.letters if x in own}
                )
                for term, right in zip(step.inside, _right(step), strict=True)
            ]
        )


@mistake(
    "Multiplies a term by the number outside the bracket but not by the letter",
    "The whole term outside, number and letter, multiplies each term inside.",
    id="brackets.leaves_out_the_letter",
    prior=0.55,
    example=("Expand 3y(y + 6)", "3y^2 + 18"),
)
def leaves_out_the_letter(step: Bracket) -> Iterator[Slip]:
    if step.outside.letters and step.outside.size != 1:
        *first, last = _right(step)
        yield step.gives([*first, step.inside[-1].sized(last.size)])


@mistake(
    "Adds or subtracts the number before a bracket before multiplying",
    "The bracket is multiplied by the number next to it before anything is added or subtracted.",
    id="brackets.works_left_to_right",
    prior=0.6,
    variants={"bare": 0.7},
    example=("Expand and simplify 7 - 2(x + 4)", "5x + 20"),
)
def works_left_to_right(task: Rewrite) -> Iterator[Slip]:
    first, *rest = addends(task.expr)
    if rest and not variables(first) and not task.factorising:
        match negated(rest[0]) if is_negated(rest[0]) else rest[0]:
            case Op("·", (k, bracket)) if is_sum(bracket) and not variables(k):
                front = first - k if is_negated(rest[0]) else first + k
                wrong = total([beside(front, bracket), *rest[1:]])
                yield Slip(rest=Rewrite(wrong), note=f"It is read as {show(wrong)}")
            case Op("()") as bracket if is_sum(bracket):
                wrong = total([beside(first, bracket), *rest[1:]])
                yield Slip(None, None, f"It is read as {show(wrong)}", "bare", rest=Rewrite(wrong))


def _four(step: Brackets) -> list[Term]:
    """First, outer, inner and last, if the first two brackets have two terms each."""
    return times(*step.rows[:2]) if len(step.rows[0]) == len(step.rows[1]) == 2 else []


@mistake(
    "Multiplies only the first terms and the last terms of the brackets",
    "Every term in one bracket multiplies every term in the other, which gives middle terms too.",
    id="brackets.firsts_and_lasts",
    prior=0.5,
    variants={"power": 1.7, "sign kept": 1.5},
    example=("Expand (x + 6)^2", "x^2 + 36"),
)
def firsts_and_lasts(step: Brackets) -> Iterator[Slip]:
    if all(len(row) == 2 for row in step.rows):
        first, last = (
            reduce(Term.__mul__, end, step.outside) for end in zip(*step.rows, strict=True)
        )
        is_power = len(set(step.rows)) == 1
        yield step.gives([first, last], "power" * is_power)
        if is_power and step.rows[0][1].size < 0 and len(step.rows) % 2 == 0:
            yield step.gives([first, -last], "sign kept")


@mistake(
    "Adds the last terms of the brackets instead of multiplying them",
    "All four pairs of terms are multiplied, and that includes the two at the end.",
    id="brackets.adds_last_terms",
    prior=0.36,
    example=("Expand and simplify (x + 6)(x + 3)", "x^2 + 9x + 9"),
)
def adds_last_terms(step: Brackets) -> Iterator[Slip]:
    if four := _four(step):
        yield step.starting([*four[:3], four[3].sized(step.rows[0][1].size + step.rows[1][1].size)])


@mistake(
    "Gets the sign wrong when multiplying the last terms of the brackets",
    "Two negatives multiply to a positive, and a negative times a positive is negative.",
    id="brackets.sign_of_last",
    prior=0.58,
    example=("Expand and simplify (x - 6)(x - 3)", "x^2 - 9x - 18"),
)
def sign_of_last(step: Brackets) -> Iterator[Slip]:
    if any(row[-1].size < 0 for row in step.rows[:2]):
        *first, last = times(*step.rows[:2])
        yield step.starting([*first, -last])


@mistake(
    "Gets a sign wrong in the middle terms when expanding brackets",
    "Multiply each term together with the sign in front of it.",
    id="brackets.sign_of_middle",
    prior=0.46,
    variants={"one": 0.65, "both": 0.6, "with last": 0.6},
    example=("Expand and simplify (x - 6)(x + 2)", "x^2 + 4x - 12"),
)
def sign_of_middle(step: Brackets) -> Iterator[Slip]:
    first, *middle, last = times(*step.rows[:2])
    if any(term.size < 0 for term in middle):
        if len(middle) == 2:
            yield step.starting([first, *(-term for term in middle), last])
            yield step.starting([first, *(-term for term in middle), -last], "both")
        for at, term in enumerate(middle):
            if term.size < 0:
                flipped = [first, *middle[:at], -term, *middle[at + 1 :]]
                yield step.starting([*flipped, last], "one")
                if len(middle) == 2:
                    yield step.starting([*flipped, -last], "with last")


@mistake(
    "Misses one of the products when expanding brackets",
    "Every term in one bracket multiplies every term in the other. Count the products.",
    id="brackets.misses_a_product",
    prior=0.2,
    variants={"square": 2.7},
    example=("Expand (x + 6)^2", "x^2 + 6x + 36"),
)
def misses_a_product(step: Brackets) -> Iterator[Slip]:
    terms = times(*step.rows[:2])
    for at in range(1, min(len(terms) - 1, 5)):
        yield step.starting(terms[:at] + terms[at + 1 :], "square" * (step.rows[0] == step.rows[1]))


@mistake(
    "Does not multiply the numbers in front of the first terms",
    "Multiply the numbers in front of the letters, as well as the letters.",
    id="brackets.adds_first_terms",
    prior=0.26,
    variants={"square": 1.5},
    example=("Expand (2x + 1)(3x + 4)", "5x^2 + 11x + 4"),
)
def adds_first_terms(step: Brackets) -> Iterator[Slip]:
    (a, *_), (b, *_) = step.rows[:2]
    if (four := _four(step)) and a.size > 1 < b.size:
        yield step.starting([four[0].sized(a.size + b.size), *four[1:]])
        if a == b:
            yield step.starting([four[0].sized(a.size), *four[1:]], "square")
            yield step.starting([four[0].sized(a.size), four[3]], "ends")


@mistake(
    "Adds the brackets instead of multiplying them",
    "Brackets side by side are multiplied, and a squared bracket is multiplied by itself.",
    id="brackets.adds_the_brackets",
    prior=0.3,
    example=("Expand (x + 5)^2", "2x + 10"),
)
def adds_the_brackets(step: Brackets) -> Iterator[Slip]:
    if len(step.rows) == 2:
        yield step.starting(collected(step.rows[0] + step.rows[1]))


@mistake(
    "Multiplies every bracket by the number in front",
    "The number in front is used just once. Expand the brackets first, and then multiply by it.",
    id="brackets.outside_twice",
    prior=0.55,
    example=("Expand 3(x + 1)^2", "9x^2 + 18x + 9"),
)
def outside_twice(step: Brackets) -> Iterator[Slip]:
    if abs(step.outside) != ONE and len(step.rows) == 2:
        yield step.gives(beside(*(written(times([step.outside], row)) for row in step.rows)))
