"""Phrases that state a condition on a solution, a term or a statement."""

import re
from fractions import Fraction
from functools import partial

from misstep.maths.answers import Answer, Point, Quantity, Relation, Several, Words
from misstep.maths.clauses import ITEM, Phrase, Test, Wording, phrase, quantity_of
from misstep.maths.integers import is_whole
from misstep.maths.parser import RELATIONS
from misstep.maths.reading import read_answer
from misstep.maths.solving import assignments, compare, holds, relations, roots, unknowns
from misstep.maths.tree import Expr, MathsError, Num, Op, num, walk
from misstep.maths.units import unit_of
from misstep.maths.values import Value, close, equivalent, value_of

PHRASES: list[Phrase] = []
_phrase = partial(phrase, table=PHRASES)
_Match = re.Match[str]


@_phrase(rf"{ITEM} (?:is |as )?(?:an?|the) (?:solution|root)|(?:solution|root) (?:of |is )?{ITEM}")
def _solved_by(match: _Match, stem: Wording) -> Test:
    (value,) = stem.values(match[0])

    def passes(answer: Answer) -> bool:
        if len(letters := unknowns(answer)) != 1 or assignments(stem.key):
            raise MathsError("The answer is not a statement about one letter.")
        return holds(statement_of(answer), dict.fromkeys(letters, value))

    return passes


@_phrase(
    rf"(?:\bno|exactly {ITEM}|only {ITEM}|has {ITEM})(?: real| distinct)* (?:solution|root)s?\b"
)
def _solution_count(match: _Match, stem: Wording) -> Test:
    (count,) = stem.values(match[0]) or [Fraction(0)]

    def passes(answer: Answer) -> bool:
        left, right = statement_of(answer).sides[:2]
        letter = min(unknowns(answer), default="x")
        return not equivalent(left, right) and len(set(roots(left - right, letter))) == count

    return passes


@_phrase(r"\b(?:terms?|in|belongs? to|part of|members? of)\b[^.?]{0,200}\bsequence")
def _nth_term(_: _Match, stem: Wording) -> Test:
    rule = stem.rule_in("n")

    def is_term(value: Value) -> bool:
        try:
            return any(n >= 1 and is_whole(n) for n in roots(rule - Fraction(value), "n"))
        except MathsError:
            return any(close(value_of(rule, {"n": Fraction(n)}), value) for n in range(1, 60))

    return stem.on_values(is_term)


@_phrase(rf"{ITEM} (?:is )?equals?(?: to)? (?:{ITEM}|zero)")
def _worded_equation(match: _Match, stem: Wording) -> Test:
    left, right, *_ = *(quantity_of(answer).expr for answer in stem.answers(match[0])), num(0)
    return satisfies(Relation((left, right)), stem)


@_phrase(
    r"(?<!or )(?:equivalent(?: \w+)? (?:to|of|for)|equals?(?: to)?"
    r"|same(?! (?:fact )?family)(?: \w+)? as"
    r"|(?:simplif|cancel|reduc)\w+(?: down)? to|(?:answer|value|result) of|gives|makes"
    rf"|(?:will|would|not) (?:give|make))(?: the \w+)?:? {ITEM}"
)
def _equal(match: _Match, stem: Wording) -> Test:
    (target,) = stem.answers(match[0])

    def passes(answer: Answer) -> bool:
        if isinstance(answer, Words):
            raise MathsError("The answer has no value.")
        if stem.env and isinstance(answer, Quantity) and isinstance(target, Quantity):
            return close(stem.value(answer), stem.value(target))
        return stem.same(target, answer)

    return passes


@_phrase(
    r"(?:fact|same) family|related (?:\w+ )?facts?|inverse (?:operation|calculation)|\bcheck\b"
)
def _related_fact(_: _Match, stem: Wording) -> Test:
    return fact_family(stem)


def fact_family(stem: Wording) -> Test:
    """The test that an answer is a true statement about the key's own numbers."""

    def numbers(answer: Answer) -> set[Expr]:
        return {
            n for side in statement_of(answer).sides for _, n in walk(side) if isinstance(n, Num)
        }

    return lambda answer: numbers(answer) == numbers(stem.key) and holds(statement_of(answer), {})


@_phrase(r"(?:are|pairs? of) (?:equivalent|equal)\b(?! to)|(?:forms?|in) (?:a )?proportion")
def _equal_pair(_: _Match, stem: Wording) -> Test:
    def passes(answer: Answer) -> bool:
        if not isinstance(answer, Several):
            raise MathsError("The answer is not a pair.")
        return all(stem.same(answer.items[0], item) for item in answer.items[1:])

    return passes


def statement_of(answer: Answer) -> Relation:
    if not isinstance(answer, Relation):
        raise MathsError("The answer is not a statement.")
    return answer


def named(answer: Answer, letters: list[str]) -> dict[str, Value]:
    """The values that an answer gives to `letters`."""
    if len(letters) == 1 and not isinstance(answer, Point):
        return {letters[0]: value_of(quantity_of(answer).expr)}
    if values := assignments(answer):
        return values
    exprs: list[Expr] = list(answer.coords) if isinstance(answer, Point) else []
    if isinstance(answer, Several):
        exprs = [quantity_of(item).expr for item in answer.items]
    return dict(zip(letters, map(value_of, exprs), strict=False))


def satisfies(relation: Relation, stem: Wording) -> Test:
    """The test that an answer, put into one of the stem's relations, makes it true."""
    letters = sorted(unknowns(relation))
    if isinstance(stem.key, Point):
        letters = ["x", "y"] if set(letters) <= {"x", "y"} else letters
    elif len(letters) > 1:
        letters = [letter for letter in letters if letter not in stem.env]
    if not letters:
        raise MathsError("The relation has no unknown.")

    def passes(answer: Answer) -> bool:
        return holds(relation, stem.env | named(answer, letters))

    return stem.on_items(passes) if len(letters) == 1 else passes


def is_true(stem: Wording) -> Test:
    """The test that an answer which is itself a statement, or the sign in one, is true."""

    def passes(answer: Answer) -> bool:
        if isinstance(answer, Words) and answer.text in RELATIONS:
            gap = re.search(rf"({ITEM}) ?□ ?({ITEM})", stem.text)
            sides = stem.values(gap[0]) if gap else stem.values(stem.text)
            if len(sides) != 2:
                raise MathsError("The stem has no two values to compare.")
            return compare(sides[0], answer.text, sides[1])
        if not (statements := relations(answer)):
            raise MathsError("The answer is not a statement.")
        return all(_is_true(statement, stem) for statement in statements)

    return passes


def completes(stem: Wording) -> Test:
    """The test that a sign, put in the stem's one box, makes a true statement."""
    gap = re.search(r"[-\d(][^a-zA-Z?:\n□]{0,80}□[^a-zA-Z?\n□]{0,80}[\d)%]", stem.plain)

    def passes(answer: Answer) -> bool:
        if not (gap and isinstance(answer, Words) and answer.text in (*"+-×÷", *RELATIONS)):
            raise MathsError("The answer is no sign for a box.")
        return holds(statement_of(read_answer(gap[0].replace("□", f" {answer.text} "))), {})

    return passes


def _is_true(statement: Relation, stem: Wording) -> bool:
    if unknowns(statement) - set(stem.env):
        if not set(statement.signs) <= set("=≡") or not any(
            isinstance(s, Op) for s in statement.sides
        ):
            raise MathsError("The statement depends on its letters.")
        return all(equivalent(statement.sides[0], side) for side in statement.sides[1:])
    if len(set(statement.units) - {""}) > 1:
        sizes = [unit.size if (unit := unit_of(name)) else 1 for name in statement.units]
        sides = tuple(side * size for side, size in zip(statement.sides, sizes, strict=True))
        statement = Relation(sides, statement.signs)
    # Two roots give one letter two values, and the statement must hold for each.
    return all(holds(statement, stem.env | own) for own in ({}, *map(assignments, stem.maths)))
