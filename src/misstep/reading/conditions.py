"""Read the condition that a stem sets, where more than one answer may meet it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from misstep.maths import (
    Answer,
    MathsError,
    Quantity,
    Relation,
    is_literal,
    variables,
)
from misstep.maths.polynomial import Polynomial
from misstep.maths.solving import assignments, unknowns
from misstep.reading.asking import Asking, asking
from misstep.reading.descriptions import FIRST_PAST, NEGATION, PLAIN, Description
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks.clause import Clause, letters_in
from misstep.tasks.select import Select

MAX_TEXT = 500
"""The most characters in an outline whose condition is read."""

BOX = re.compile(r"[-\d(√£$][^a-zA-Z?:\n□]{0,80}□[^a-zA-Z?\n□]{0,80}[\d)%]|□[\d.,]+\d|\d{1,20}□")
"""A numeral or a number sentence with a box inside it."""
_ESTIMATE = (
    r"\bestimat(?:es?|ing|ion)\b|\bapproximate|\brough(?:ly)?\b"
    r"|\babout (?:how|what)[^.]*\?|\b(?:sensible|reasonable)\b"
    r"|\b(?:about|around|closest to|likely to be)[^\w#]*$|\b(?:realistic|typical)\b"
    r"|^[^#]*closest to the [^#]*$"
)
_METHOD = (
    r"\bround|significant|nearest|front[- ]end|(?:over|under)[- ]?estimate|mean|decimal pl|model"
    r"|predict|best fit|sample"
)
_TRUTH = r"\b(?:true|correct(?:ly)?|right|false|incorrect|wrong|untrue|identity)\b"


@reader
def condition(stem: Stem) -> Iterator[Proposal]:
    asked = asking(stem)
    statements = [p for p in asked.pieces() if isinstance(p, Relation) and not assignments(p)]
    may_have_two = not all(map(_has_one_solution, statements)) or (
        len(statements) == 1 and len(unknowns(statements[0])) > 1 and bool(asked.says("values"))
    )
    is_loose = asked.wants_a_fit or asked.describes or may_have_two
    is_loose = is_loose or bool(asked.says(FIRST_PAST))
    if len(asked.text) > MAX_TEXT or not asked.is_english:
        return
    if task := _estimate(asked) or _in_a_box(asked) or _statement(asked):
        yield task
    elif is_loose and (found := Description(asked).select() or last_question(asked)):
        task, is_plain = found
        is_choice = asked.admits_several or bool(asked.says(r"\bwhich\b"))
        solves = all(c.test == "satisfies" for c in task.clauses) and not task.best
        worded = (c.args[0] for c in task.clauses if c.test == "satisfies")
        if {"satisfies", "equivalent"} <= {clause.test for clause in task.clauses}:
            return  # The equations say what the letters are, and are no condition on the option.
        if is_choice or may_have_two or not solves or not all(map(_has_one_solution, worded)):
            is_odd = any(
                isinstance(a, Relation)
                for c in task.clauses
                for a in c.args
                if c.test == "equivalent"
            )
            yield sure(task, is_plain and is_choice and not (task.best or is_odd))


def last_question(asked: Asking) -> tuple[Select, bool] | None:
    """The condition in the question itself, which must hold whatever the story before it adds."""
    found = re.search(r"(?<=[.\d#] )(?:\w+ )?(?:which|who)\b[^.?]*\?", asked.text)
    has_letters = any(map(letters_in, asked.pieces()))
    if not found or has_letters or not (read := Description(asked, found.start()).select()):
        return None
    task = read[0]
    return None if task.best or task.negated else (replace(task, partial=True), False)


def _has_one_solution(statement: Answer) -> bool:
    if not isinstance(statement, Relation):
        return True
    with suppress(MathsError):
        degree = Polynomial.of(statement.sides[0] - statement.sides[1]).degree
        return statement.signs == ("=",) and degree <= 1
    return False


def _estimate(asked: Asking) -> Select | None:
    """An estimate by no stated method is right if it is about as good as the key."""
    if not asked.says(_ESTIMATE) or asked.says(f"{_METHOD}|closest to #") or asked.has_picture:
        return None
    match asked.pieces():
        case ():
            return Select(best="guess")
        case (Quantity(expr) as target,) if not is_literal(expr) and not variables(expr):
            return Select(best="estimate", target=target)
    return None if asked.admits_several else Select(best="estimate")


def _in_a_box(asked: Asking) -> Select | None:
    """The option is a digit of a numeral, or the sign between two numbers."""
    text = re.sub(r"(?<=[\d,]) ?_(?![a-z({])|(?<=\d)[?*](?=\d(?!.*\d[?*]\d))", "□", asked.stem.text)
    gap = BOX.search(text)
    if not gap or text.count("□") > 1 or asked.says(r"est\b|least"):
        return None
    frame = gap[0].strip()
    if re.search(r"[\d)%] ?□ ?[-\d(√£$]", frame) and not asked.says("digit|number"):
        return Select(((Clause("true", box=frame),),), negated=bool(NEGATION.search(asked.text)))
    if not re.search(r"[\d.,]□|□[\d.,]", frame):
        return None
    if re.search("[<>=≤≥]", frame):
        return Select(((Clause("true", box=frame),),))
    said = re.sub(r"[.?] +Wh(?:at|ich) (?!.*(?:not|n't))[^\d]*$", "", text[gap.end() :])
    found = Description(asking(Stem(f"Which is {said}"))).select()
    needs = found[0].needs if found else ()
    return Select(tuple(tuple(replace(c, box=frame) for c in g) for g in needs)) if needs else None


def _statement(asked: Asking) -> Select | None:
    """Where the options are statements and nothing else is asked, any true one is right."""
    given = tuple(p for p in asked.pieces() if isinstance(p, Relation) and assignments(p))
    if not (asked.says(r"\bwhich\b") and asked.says(_TRUTH)) or asked.has_picture:
        return None
    is_comparing = bool(asked.says(r"\bcompar"))
    rest = re.sub(
        rf"{_TRUTH}|#|\b(?:sum|calculation|comparison|fact|pairs|not|every)s?\b", "", asked.text
    )
    if (len(given) < len(asked.pieces()) or PLAIN.sub("", rest)) and not is_comparing:
        return None
    needs = ((Clause("true", negated=bool(NEGATION.search(asked.text))),),)
    return Select(needs, given=given, partial=len(given) < len(asked.pieces()))
