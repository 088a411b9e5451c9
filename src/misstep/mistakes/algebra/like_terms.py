"""Collecting like terms."""

import re
from collections.abc import Iterator
from functools import reduce

from misstep.maths import Var, show
from misstep.mistakes import Slip, mistake
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.term_steps import UNFINISHED, Collecting
from misstep.tasks.terms import Term, collected, has_like_terms, length


def _groups(step: Collecting) -> Iterator[tuple[list[Term], list[Term]]]:
    """Each set of like terms, with the other terms."""
    for letters in dict.fromkeys(term.letters for term in step.terms):
        like = [term for term in step.terms if term.letters == letters]
        if len(like) > 1:
            yield like, [term for term in step.terms if term.letters != letters]


def _with(step: Collecting, like: list[Term], wrong: Term, variant: str = "") -> Slip:
    """One set of like terms comes to `wrong`, and the others are collected correctly."""
    at = step.terms.index(like[0])
    others = [term for term in step.terms[at:] if term.letters != like[0].letters]
    return step.gives(collected([*step.terms[:at], wrong, *others]), variant)


def _sum(like: list[Term]) -> Term:
    return like[0].sized(sum(term.size for term in like))


@mistake(
    "Joins unlike terms into a single term",
    "Only terms with exactly the same letters and powers can be added. The rest stay apart.",
    id="like_terms.joins_unlike_terms",
    prior=0.5,
    variants={"same letter": 0.5, "expanded": 0.25},
    example=("Simplify 4a + 3b + 2a", "9ab"),
)
def joins_unlike_terms(step: Collecting) -> Iterator[Slip]:
    terms = collected(step.terms)
    if len(terms) == 2 and (size := terms[0].size + terms[1].size):
        yield step.gives((terms[0] * terms[1]).sized(size), "expanded" * step.expanded)
        if terms[0].powers.keys() == terms[1].powers.keys() and not step.expanded:
            yield step.gives(max(terms, key=lambda t: t.degree).sized(size), "same letter")


@mistake(
    "Multiplies terms that should be added",
    "These terms are added, so count how many of the letter there are. A power means multiplying.",
    id="like_terms.multiplies_terms",
    prior=0.2,
    variants={"repeated": 3.5},
    example=("Simplify w + w + w", "w^3"),
)
def multiplies_terms(step: Collecting) -> Iterator[Slip]:
    is_repeated = len(set(step.terms)) == 1
    if not step.expanded and (len(step.terms) == 2 or is_repeated):
        yield step.gives(reduce(Term.__mul__, step.terms), "repeated" * is_repeated)


@mistake(
    "Adds the powers as well when collecting like terms",
    "Adding like terms changes only the number in front. The letters and powers stay as they are.",
    id="like_terms.adds_the_powers",
    prior=0.4,
    example=("Simplify 4y + 5y", "9y^2"),
)
def adds_the_powers(step: Collecting) -> Iterator[Slip]:
    pairs = [like for like, _ in _groups(step) if len(like) == 2 and not step.expanded]
    if raised := {a.letters: a * b for a, b in pairs if a.letters and b.size > 0}:
        yield step.gives([raised.get(t.letters, t).sized(t.size) for t in collected(step.terms)])


@mistake(
    "Ignores a minus sign when collecting like terms",
    "Each term keeps the sign in front of it. Take the negative terms away.",
    id="like_terms.ignores_minus",
    prior=0.55,
    variants={"expanded": 0.7, "all": 0.8, "signed": 0.8},
    example=("Simplify 8x + 5y - 3x", "11x + 5y"),
)
def ignores_minus(step: Collecting) -> Iterator[Slip]:
    mixed = [like for like, _ in _groups(step) if any(term.size < 0 for term in like)]
    for like in mixed:
        yield _with(step, like, _sum([*map(abs, like)]), "expanded" * step.expanded)
    if len(mixed) > 1 and not step.expanded:
        sizes = collected(map(abs, step.terms))
        falling = {term.letters for term in collected(step.terms) if term.size < 0}
        yield step.gives(sizes, "all")
        yield step.gives([-term if term.letters in falling else term for term in sizes], "signed")


@mistake(
    "Gives a collected term the wrong sign or size",
    "Start at the first number in front, and move up or down a number line for each of the others.",
    id="like_terms.wrong_sign",
    prior=0.4,
    variants={"sizes added": 0.7, "sizes subtracted": 0.8, "positive": 0.4},
    example=("Simplify 2x - 9x", "7x"),
)
def wrong_sign(step: Collecting) -> Iterator[Slip]:
    for like, _ in _groups(step):
        signs, right = {term.size < 0 for term in like}, _sum(like)
        if len(signs) == 2:
            yield _with(step, like, -right, "positive" * (right.size > 0))
            if len(like) == 2 and right.size <= 0:
                yield _with(step, like, -_sum([*map(abs, like)]), "sizes added")
        elif signs == {True} and len(like) == 2:
            gap = right.sized(-abs(like[0].size - like[1].size))
            yield _with(step, like, gap, "sizes subtracted")


@mistake(
    "Takes the sign after a term as belonging to it",
    "A term's sign is the one in front of it, and moves with it.",
    id="like_terms.sign_from_behind",
    prior=0.3,
    example=("Simplify 8x + 5y - 3x + y", "11x - 4y"),
)
def sign_from_behind(step: Collecting) -> Iterator[Slip]:
    terms = step.terms
    if len(terms) > 2 and has_like_terms(terms) and not step.expanded and len(collected(terms)) > 1:
        signs = [1, *(1 if t.size > 0 else -1 for t in terms[2:]), 1]
        yield step.gives([t.sized(abs(t.size) * s) for t, s in zip(terms, signs, strict=True)])


@mistake(
    "Counts a letter with no number in front as nothing",
    "A letter on its own means one of it.",
    id="like_terms.lone_letter_is_zero",
    prior=0.35,
    example=("Simplify 6k + k + 2k", "8k"),
)
def lone_letter_is_zero(step: Collecting) -> Iterator[Slip]:
    for like, _ in _groups(step):
        counted = [term for term in like if abs(term.size) != 1]
        if like[0].letters and counted and not step.expanded:
            yield _with(step, like, _sum(counted))


@mistake(
    "Loses the letter when collecting like terms",
    "Subtracting changes how many of the letter there are. The letter itself stays.",
    id="like_terms.loses_the_letter",
    prior=0.2,
    variants={"alone": 3},
    example=("Simplify 9k - 2k", "7"),
)
def loses_the_letter(step: Collecting) -> Iterator[Slip]:
    for like, _ in _groups(step):
        if like[0].letters and like[-1].size < 0 and not step.expanded:
            yield _with(step, like, Term(_sum(like).size), "alone" * (len(step.terms) == 2))
            if len(like) == 2 and like[1].size == -1:
                yield _with(step, like, Term(like[0].size), "alone")


@mistake(
    "Stops before all the like terms are collected",
    "Keep going until each kind of term appears just once.",
    id="like_terms.stops_collecting",
    prior=0.42,
    example=("Simplify fully 5k + 4k - 2k", "9k - 2k"),
)
def stops_collecting(step: Collecting) -> Iterator[Slip]:
    for like, others in _groups(step):
        if len(like) > 2 and not others and not step.expanded:
            yield step.gives([_sum(like[:-1]), like[-1]], UNFINISHED)


@mistake(
    "Writes a number as a power when adding it",
    "A power means repeated multiplying. A number that is added stays a separate term.",
    id="like_terms.sum_as_power",
    prior=0.45,
    example=("Simplify, if possible: w + 6", "w^6"),
)
def sum_as_power(step: Collecting) -> Iterator[Slip]:
    match sorted(step.terms, key=lambda term: term.degree):
        case [Term(size, ()), Term(one, ((letter, 1),))] if one == 1 < size and not step.expanded:
            yield step.gives(Var(letter) ** size)


@mistake(
    "Writes the number after the letter",
    "A number that multiplies a letter goes in front of it. One that is added keeps its plus sign.",
    id="like_terms.number_behind",
    prior=0.45,
    example=("Simplify, if possible: w + 6", "w6"),
)
def number_behind(task: Rewrite) -> Iterator[Slip]:
    given = show(task.expr)
    if task.form != "simplified":
        return
    if found := re.fullmatch(r"([a-z]) [+×] ([2-9])", given):
        yield Slip(found[1] + found[2], note=f"{given} is run together")
    elif re.fullmatch(r"([a-z])(?: \+ \1)+", given):
        yield Slip(f"{given[0]}{given.count(given[0])}", note="The count goes after the letter")


@mistake(
    "Does not see that an expression can be simplified",
    "Look for like terms to collect, products to work out and common factors to cancel.",
    id="like_terms.sees_nothing_to_do",
    prior=0.9,
    variants={"unprompted": 0.15},
    example=("Simplify, if possible: w × w", "Does not simplify"),
)
def sees_nothing_to_do(task: Rewrite) -> Iterator[Slip]:
    if task.form == "simplified" and (task.if_possible or length(task.expr) < 6):
        note = f"{show(task.expr)} is left as it is"
        yield Slip(task.stuck, note=note, variant="unprompted" * (not task.if_possible))
