"""Mistakes in collecting like terms."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import mul

from misstep.maths import show
from misstep.mistakes import Slip, mistake
from misstep.mistakes.topics.algebra._algebra import refuses
from misstep.mistakes.topics.algebra._terms import Term, collected, has_like_terms, row
from misstep.mistakes.topics.algebra.simplifying import Collecting, Simplify, number_behind


def _groups(task: Collecting) -> list[list[Term]]:
    kinds = dict.fromkeys(term.letters for term in task.terms)
    return [[term for term in task.terms if term.letters == kind] for kind in kinds]


def _stage(task: Collecting, variant: str = "") -> str:
    return "expanded" if task.expanded else variant


@mistake(
    "Joins unlike terms into a single term",
    "Only terms with exactly the same letters and powers can be added into one term.",
    prior=0.5,
    variants={"expanded": 0.15, "highest": 0.8, "number": 0.3, "unsimplifiable": 1.7},
    example=("Simplify 4a + 3b + 2a", "6a + 3b", "9ab"),
)
def joins_unlike_terms(task: Collecting) -> Iterator[Slip]:
    terms = collected(task.terms)
    if len(terms) < 2:
        return
    size, joined = sum(term.size for term in terms), reduce(mul, terms)
    if refuses(task.problem):
        is_bare = any(term.letters and term.size == 1 for term in terms)
        yield task.becomes([joined if is_bare else joined.sized(size)], "unsimplifiable")
    yield task.becomes([joined.sized(size)], _stage(task))
    if len(joined.letters) == 1:
        highest = max(terms, key=lambda term: term.degree)
        yield task.becomes([highest.sized(size)], _stage(task, "highest"))
    lettered = [term for term in terms if term.letters]
    if 1 < len(lettered) < len(terms) and not task.expanded:
        together = reduce(mul, lettered).sized(sum(term.size for term in lettered))
        yield task.becomes([together, *(term for term in terms if not term.letters)], "highest")


@mistake(
    "Multiplies terms that should be added",
    "These terms are added or subtracted, so count how many of each letter there are altogether.",
    prior=0.25,
    variants={"repeated": 3, "numbers": 0.7},
    example=("Simplify w + w + w", "3w", "w^3"),
)
def multiplies_terms(task: Collecting) -> Iterator[Slip]:
    if task.expanded or len(task.terms) > 6:
        return
    is_repeated = len(set(task.terms)) == 1 and task.terms[0].size == 1
    groups = _groups(task) if has_like_terms(task.terms) else [list(task.terms)]
    if is_repeated or len(task.terms) == 2 or all(term.size == 1 for term in task.terms):
        yield task.becomes([reduce(mul, group) for group in groups], "repeated" * is_repeated)
    if len(task.terms) == 2 and len(groups[0]) == 2 and has_like_terms(task.terms):
        yield task.becomes([task.terms[0].sized(reduce(mul, task.terms).size)], "numbers")


@mistake(
    "Adds the powers as well when collecting like terms",
    "Collecting changes only the number in front. The letter and its power stay the same.",
    prior=0.4,
    example=("Simplify 4y + 5y", "9y", "9y^2"),
)
def adds_the_powers(task: Collecting) -> Iterator[Slip]:
    if not task.expanded:
        yield task.becomes(
            [reduce(mul, group).sized(sum(term.size for term in group)) for group in _groups(task)]
        )


@mistake(
    "Ignores a minus sign when collecting like terms",
    "Each term takes the sign in front of it. Keep the sign with the term when you move it.",
    prior=0.55,
    variants={"one": 0.6, "kept": 0.7, "expanded": 0.4},
    example=("Simplify 8x + 5y - 3x", "5x + 5y", "11x + 5y"),
)
def ignores_minus(task: Collecting) -> Iterator[Slip]:
    groups = _groups(task)
    mixed = [g for g in groups if len(g) > 1 and any(term.size < 0 for term in g)]
    if len(mixed) > 1 or (mixed and not task.expanded):
        yield task.becomes([abs(term) for term in task.terms], _stage(task))
    for group in mixed:
        size = sum(abs(term.size) for term in group)
        for sign, variant in (1, "one"), (-1, "kept"):
            terms = [[g[0].sized(sign * size)] if g is group else g for g in groups]
            yield task.becomes(
                collected([term for g in terms for term in g]), _stage(task, variant)
            )


@mistake(
    "Gives a collected term the wrong sign",
    "Combine the numbers in the order written, with their signs. A number line will help.",
    prior=0.4,
    variants={"expanded": 0.5},
    example=("Simplify 2x + 5y - 9x", "-7x + 5y", "7x + 5y"),
)
def wrong_sign(task: Collecting) -> Iterator[Slip]:
    terms = collected(task.terms)
    for group in _groups(task):
        if len(group) > 1 and any(term.size < 0 for term in group):
            kind = group[0].letters
            yield task.becomes([-t if t.letters == kind else t for t in terms], _stage(task))


@mistake(
    "Takes the sign after a term as belonging to it",
    "A sign belongs to the term that comes after it, not to the one before.",
    prior=0.3,
    example=("Simplify 8x + 5y - 3x + y", "5x + 6y", "11x - 4y"),
)
def sign_from_behind(task: Collecting) -> Iterator[Slip]:
    terms = list(task.terms)
    if not task.expanded and len(_groups(task)) > 1 and has_like_terms(terms):
        for at in range(2, len(terms)):
            if terms[at].size < 0 < terms[at - 1].size:
                swapped = [-terms[at - 1], -terms[at]]
                yield task.becomes([*terms[: at - 1], *swapped, *terms[at + 1 :]])


@mistake(
    "Counts a letter with no number in front as nothing",
    "A letter on its own means one of that letter.",
    prior=0.35,
    example=("Simplify 6k + k + 2k", "9k", "8k"),
)
def lone_letter_is_zero(task: Collecting) -> Iterator[Slip]:
    counted = {t.letters for t in task.terms if abs(t.size) != 1}
    kept = [t for t in task.terms if not (t.letters and abs(t.size) == 1 and t.letters in counted)]
    if not task.expanded:
        yield task.becomes(kept)


@mistake(
    "Loses the letter when collecting like terms",
    "Collecting tells you how many of the letter there are, so the letter stays in the answer.",
    prior=0.3,
    example=("Simplify 9k - 2k", "7k", "7"),
)
def loses_the_letter(task: Collecting) -> Iterator[Slip]:
    if not task.expanded and len(_groups(task)) == 1:
        yield task.becomes([Term.of(sum(term.size for term in task.terms))])
        if len(task.terms) == 2 and task.terms[1].size == -1:
            yield task.becomes([Term.of(task.terms[0].size)], "taken away")


@mistake(
    "Stops before all the like terms are collected",
    "There are still like terms here. Keep going until each kind of term appears only once.",
    prior=0.2,
    example=("Simplify fully 5k + 4k - 2k", "7k", "9k - 2k"),
)
def stops_collecting(task: Collecting) -> Iterator[Slip]:
    terms = [*collected(task.terms[:-1]), task.terms[-1]]
    if (
        has_like_terms(terms)
        and len(terms) < len(task.terms)
        and not task.expanded
        and task.problem.says("simplif")
    ):
        note = f"The last term, {show(terms[-1].expr())}, is not collected"
        yield Slip(row(terms), note=note)


@mistake(
    "Writes a number as a power, or after its letter, when adding",
    "A power means repeated multiplying, and a number is never written straight after a letter.",
    prior=0.5,
    example=("Simplify, if possible: w + 6", "Does not simplify", "w^6"),
)
def sum_as_power(task: Collecting) -> Iterator[Slip]:
    match sorted(task.terms, key=lambda term: term.degree):
        case [Term(size, ()), term] if size > 1 and term.size == 1:
            yield task.becomes([term**size])
            yield from number_behind(task.problem, term.sized(size))
        case [first, *rest] if first.size == 1 and set(rest) == {first}:
            yield from number_behind(task.problem, first.sized(len(task.terms)))


@mistake(
    "Does not see that an expression can be simplified",
    "This one can be written more simply. Look for terms or factors that can be combined.",
    prior=0.8,
    variants={"uninvited": 0.1},
    example=("Simplify, if possible: w × w", "w^2", "Does not simplify"),
)
def sees_nothing_to_do(task: Simplify) -> Iterator[Slip]:
    if not refuses(task.problem) and task.problem.says("simplif") and "expand" not in task.kind:
        slip = Slip("Does not simplify", note=f"{show(task.expr)} is left as it is")
        yield slip if task.problem.says("if possible") else replace(slip, variant="uninvited")
