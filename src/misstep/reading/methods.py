"""Read questions about how a calculation is written or done, and not about its value."""

import re
from collections.abc import Iterator

from misstep.maths import Answer, Relation, is_literal, variables, walk
from misstep.maths.shapes import has_operator
from misstep.reading import Proposal, Stem, reader, sure
from misstep.reading.calculations import stated
from misstep.reading.readers import cued_search
from misstep.reading.stem import sole_expr
from misstep.tasks import Formula, exact
from misstep.tasks import formulae_arithmetic as formulae_arithmetic
from misstep.tasks.calculation import scientific
from misstep.tasks.indices import Indices
from misstep.tasks.method import Method
from misstep.tasks.surds import Between, Surd

_AS_A_POWER = (
    r"(?:as|to) (?:a|one) (?:single )?(?:power|exponent)|using (?:indices|exponents|powers)"
    r"|(?:index|exponent(?:ial)?) (?:form|notation)"
)
_SURD_WORDS = (
    r"(?<=form )#.*|\b(?:rationalise|denominator|expand|brackets|surds?|radicals?|roots?|square|"
    r"[a-z] ?√[a-z]|[a-z] [-+] [a-z]|[a-z]|rational)\b"
)
_FACTS = "check|inverse|fact famil|related fact|(?:also|must be) (?:be )?(?:true|correct)"
_NOT_SAME = r"\bnot\b|cannot|estimat|approx|%"
_SAME = (
    r"(?:which|what) (?:of these )?(?:calculation|expression|method)|equivalent|equal to|"
    r"same (?:as|answer|value|result)|need to do|way (?:to|of)|means?\b|(?:re)?written as"
)


@reader
def powers(stem: Stem) -> Iterator[Proposal]:
    is_asked = stem.says(_AS_A_POWER)
    if not is_asked and "^" not in stem.text:
        return
    base = next((found[0] for found in stem.find_exprs(r"power of #")), None) if is_asked else None
    for found in stated(stem):
        expr = found.expr
        if expr == base or any(scientific(node) for _, node in walk(expr)):
            continue
        task = Indices(expr, base)
        if (
            (is_asked or has_operator(expr, "^"))
            and (base or not is_literal(expr))
            and task.solution
        ):
            is_all = found.is_all(rf"(?:{_AS_A_POWER})(?: of #)?")
            yield sure(task, is_asked and is_all)


@reader
def surds(stem: Stem) -> Iterator[Proposal]:
    if not re.search("[√∛∜]|root", stem.text):
        return
    for found in stated(stem):
        if not has_operator(found.expr, "root") or exact(found.expr) is not None:
            continue
        if stem.says(r"between") and stem.says(r"integers|whole numbers"):
            is_all = found.is_all(
                r"\b(?:between|two|#|consecutive|must|lies?|falls?|pair|located)\b|#"
            )
            yield sure(Between(found.expr), is_all)
        elif (task := Surd(found.expr)).solution:
            is_asked = (not task.is_stuck or stem.says("if possible")) and not stem.says("form √")
            yield sure(
                task,
                is_asked
                and found.is_all(_SURD_WORDS)
                and not stem.says(r"decimal|signif|nearest|calculator|(?:find|of|is) [a-z]\W*$"),
            )


@reader
def method(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(rf"{_SAME}|first|next|brackets|{_FACTS}"):
        return
    sentences = [
        (piece.answer.sides[0], piece.answer.sides[1])
        for piece in stem.maths
        if isinstance(piece.answer, Relation) and piece.answer.signs == ("=",)
    ]
    sentences = [(a, b) for a, b in sentences if not variables(a) and not is_literal(a)]
    found = stated(stem)
    sums = [one for one in found if not is_literal(one.expr)]
    if stem.says(r"\bfirst\b") and len(sums) == 1:
        is_all = sums[0].is_all(r"\b(?:first|part|step|done|be|worked|out|when|calculating)\b")
        yield sure(
            Method(sums[0].expr, "first"), is_all and stem.says("which (?:calculation|part)")
        )
    if stem.says("next (?:line|step)") and len(sums) == 1:
        yield Method(sums[0].expr, "next")
    if stem.says("brackets"):
        targets = [one.expr for one in found if is_literal(one.expr)][:2]
        for expr, target in [*sentences, *((one.expr, t) for one in sums[:1] for t in targets)]:
            is_placing = stem.says(
                r"(?:put|insert|place|add)\w* (?:\w+ ){0,4}brackets|where should"
            )
            yield sure(Method(expr, "brackets", target), is_placing and len(targets) < 2)
    if stem.says(_FACTS) and not stem.says(r"\bnot\b|false|says"):
        for expr in [a for a, _ in sentences] or [one.expr for one in sums]:
            yield from (Method(expr, "inverse"), Method(expr, "fact"))
    elif stem.says(_SAME) and not stem.says(_NOT_SAME):
        for one in sums or found:
            if has_operator(one.expr, "/") or not is_literal(one.expr):
                yield Method(one.expr)


@reader
def inverse(stem: Stem) -> Iterator[Proposal]:
    if stem.says("reciprocal|inverse|opposite"):
        asks = r"wh\w+ (?:(?!the |not )\w+ ){0,3}is|find|write(?: down)?|calculate|state|give"
        names = {
            "reciprocal|multiplicative inverse": "reciprocal",
            "opposite|additive inverse": "opposite",
        }
        for words, name in names.items():
            for (number,) in stem.find_exprs(rf"^(?:{asks})? ?the (?:{words}) of #\W*$"):
                yield sure(Formula(name, {"a": number}), is_literal(number) and exact(number))


@cued_search
def rewritten(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """The options rewrite the stem's calculation, whatever its words."""
    target = sole_expr(answer)
    if not target or is_literal(target) or exact(target) is None or stem.says(_NOT_SAME):
        return
    for found in stated(stem):
        if (
            found.expr != target
            and not is_literal(found.expr)
            and exact(found.expr) == exact(target)
        ):
            yield sure(Method(found.expr), False)
