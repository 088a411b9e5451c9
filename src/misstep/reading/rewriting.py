"""Simplify, expand, factorise, complete the square, and read numbers off the result."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import product
from string import ascii_uppercase

from misstep.maths import (
    Expr,
    MathsError,
    Op,
    Relation,
    Var,
    beside,
    fraction,
    lowest_terms,
    parse,
    show,
    substitute,
    unbracketed,
    variables,
    walk,
)
from misstep.maths.shapes import has_operator
from misstep.maths.solving import unknowns
from misstep.reading import Proposal, Stem, reader, sure
from misstep.reading.algebra import Algebra, algebra, is_elementary
from misstep.reading.forms import FOR_ITS_ROOTS, FOR_ITS_VERTEX
from misstep.reading.phrases import worded
from misstep.tasks import Calculation, Formula, formulae_algebra  # noqa: F401
from misstep.tasks.balance import neat
from misstep.tasks.coefficient import Coefficient
from misstep.tasks.common_term import CommonTerm
from misstep.tasks.rewrite import Form, Rewrite
from misstep.tasks.term_factors import single_fraction
from misstep.tasks.terms import (
    ONE,
    Term,
    addends,
    collected,
    common_factor,
    descending,
    factors,
    is_sum,
    length,
    term_of,
    terms_of,
    total,
)

_FORMS: tuple[tuple[str, Form], ...] = (
    (r"(?:expands|simplifies|multiplies out) to|when expanded (?:gives|is)", "any"),
    (rf"complet\w+ (?:the )?square|vertex form|{FOR_ITS_VERTEX}", "completed_square"),
    (FOR_ITS_ROOTS, "factorised"),
    (r"(?:single|one) (?:\w+ )?fraction", "single_fraction"),
    (r"simplif|simpl[ey]st|simply|like terms|single (?:power|term)", "simplified"),
    (r"factoris|\bfactor(?:ing|ization)?\b(?! of| is)|(?:product of|into) (?:\w+ )?(?:factors|"
     r"brackets)", "factorised"),
    (r"expan[ds]|distribut|(?:remove|without|clear) (?:the )?brackets|\bfoil\b|"
     r"as a (?:\w+nomial|sum)", "expanded"),
    (r"equivalent|the same as|equal to|identical|another way|rewrit", "any"),
    (r"^(?:[^.]*[.,:] )?(?:multiply|divide|add|subtract|combine|reduce|perform|calculate|square)\b|"
     r"^(?:raise|cube)\b|what do you get|"
     r"(?:find|what is) the (?:product|sum|difference|quotient|answer|result)", "simplified"),
)  # fmt: skip
_SHAPES = {
    "bigstar": "star",
    "star": "star",
    "triangle": "triangle",
    "Delta": "triangle",
    "bigcirc": "circle",
    "square": "square",
}
_SHAPE = rf"\\({'|'.join(_SHAPES)})(?![a-z])"
BOX = Var("?")
_FULLY = r"fully|completely|complete factor|as far as"
_IF_POSSIBLE = r"(?:if|where|when) (?:possible|you can|it can)|\bprime\b|cannot be"


def _subjects(found: Algebra) -> list[Expr]:
    """What could be rewritten: "subtract A from B" is one expression, and so is y in y = A."""
    if found.exprs and (phrases := worded(found.stem).phrases):
        lettered = [expr for expr in phrases if variables(expr)]
        if len(found.exprs) > 1 or (lettered and not found.relations):
            return lettered
    sides = [r.sides[-1] for r in found.relations if set(r.signs) <= {"=", "≡"}]
    return found.exprs + sides


@reader
def rewrite(stem: Stem) -> Iterator[Proposal]:
    if not (found := algebra(stem)) or found.values or stem.says("convention"):
        return
    form = next((form for words, form in _FORMS if stem.says(words)), None)
    if stem.says(r"in the form") and any(map(_is_square_form, found.exprs)):
        form = "completed_square"
    if form == "factorised" and stem.says(_FULLY):
        form = "fully_factorised"
    elif form == "factorised" and stem.says("hcf|common factor"):
        form = "common_factor"
    subjects = _subjects(found)
    if form == "completed_square":
        subjects = [expr for expr in subjects if not _is_square_form(expr)]
    if not form and (found.relations or len(subjects) > 1):
        return
    is_one = len(subjects) == 1 and not stem.says(
        r"solv|\bequation|values? of|terms? (?:of|in|that)|\bif (?!poss)|"
        r"what (?:number|term)|be added"
    )
    is_plain = (
        is_one and found.is_plain("hcf") and (not found.relations or form == "completed_square")
    )
    # "Square x + 5" may want no more than (x + 5)^2.
    is_plain &= len(found.exprs) != 1 or found.exprs == subjects or bool(found.relations)
    for expr in subjects[:3]:
        if not is_elementary(expr) or variables(expr) & {"?", "i"}:
            continue
        has_roots = has_operator(expr, "root")
        task = Rewrite(expr, form or "any", bool(stem.says(_IF_POSSIBLE)))
        yield sure(task, is_plain and not has_roots and (form or len(stem.outline) < 12))
        if task.form == "any" and (square := Rewrite(expr, "completed_square")).solution:
            yield square


def _is_square_form(expr: Expr) -> bool:
    squares = (n for _, n in walk(expr) if isinstance(n, Op) and n.op == "^" and is_sum(n.args[0]))
    return len(variables(expr)) > 2 and any(squares)


@reader
def missing_square(stem: Stem) -> Iterator[Proposal]:
    if "square" in stem.lower and stem.says(r"complet\w+ the square|perfect square"):
        found = algebra(stem)
        for expr in [*found.exprs, *(relation.sides[0] for relation in found.relations)][:2]:
            sizes = {term.letters: term.size for term in terms_of(expr)}
            for letter in variables(expr):
                if sizes.get(((letter, 2),)) == 1 and (b := sizes.get(((letter, 1),))):
                    yield Formula("completing_term", {"b": lowest_terms(b)})


@reader
def common_term(stem: Stem) -> Iterator[Proposal]:
    said = stem.says(r"\b(hcf|lcm|lcd)\b|(?:lowest|least) common denominator")
    if not said or not (found := algebra(stem)).exprs or found.relations:
        return
    exprs = [expr for (expr,) in stem.find_exprs("#")]
    parts = [part for expr in exprs for part in addends(unbracketed(expr))]
    if said[1] not in ("hcf", "lcm"):
        parts = [
            bar.args[1]
            for part in parts
            for _, bar in walk(part)
            if isinstance(bar, Op) and bar.op == "/"
        ]
    is_asked = stem.says(rf"(?:what is|find|calculate) the {said[0]} of") and len(exprs) > 1
    task = CommonTerm(tuple(parts), "hcf" if said[1] == "hcf" else "lcm")
    yield sure(task, is_asked and not stem.says(r"\bnot\b|who|says|factoris"))


@reader
def two_terms(stem: Stem) -> Iterator[Proposal]:
    """One of the products in an expansion, which a picture points to."""
    if "[picture" not in stem.text or not stem.says(r"multipl\w+ the (?:two )?terms|grid"):
        return
    named = re.findall(r"the ([-+]? ?\d*[a-z]?(?:\^\d)?) (?:in|inside|outside) the", stem.lower)
    if len(named) == 2:
        with suppress(MathsError):
            yield sure(_product(*(parse(term.replace(" ", "").lstrip("+")) for term in named)))
        return
    for expr in algebra(stem).exprs[:1]:
        rows = [addends(unbracketed(factor)) for factor in factors(expr)]
        yield from (_product(a, b) for a, b in product(*rows)) if len(rows) == 2 else ()


def _product(a: Expr, b: Expr) -> Rewrite | Calculation:
    return Rewrite(a * b) if variables(a * b) else Calculation(a * b)


def _every_term(expr: Expr) -> tuple[Expr, dict[Expr, Var]] | None:
    """A pattern with a new letter in front of each kind of term that the expression could have."""
    terms = descending(collected(terms_of(expr)))
    if not terms or terms[0].degree not in range(1, 7):
        return None
    letters = variables(expr)
    names = (Var(name) for name in ascii_uppercase if name not in letters)
    if len(letters) == 1:
        terms = [Term.of(1, {min(letters): n}) for n in range(int(terms[0].degree), -1, -1)]
    powers = [term.sized(1).expr() for term in terms]
    blanks = dict(zip(powers, names, strict=False))
    return total(beside(blank, power) for power, blank in blanks.items()), blanks


@reader
def coefficient(stem: Stem) -> Iterator[Proposal]:
    if not (found := algebra(stem)) or found.values:
        return
    if "□" in stem.text:
        # A box that holds a sign is often set apart from the rest of its line.
        closed = (
            algebra(Stem(re.sub(r"([\d)]|\b[b-z]) +□", r"\1□", stem.text)))
            if "≡" in stem.text
            else found
        )
        if boxed := [relation for relation in closed.relations if "?" in unknowns(relation)]:
            yield from _boxes(stem, boxed[0], len(closed.relations) == 1)
            return
    for expr, pattern in _identities(found):
        blanks = variables(pattern) - variables(expr)
        asked = [e for e in found.exprs if variables(e) <= blanks]
        asked += [
            Var(name)
            for name in [found.letter_after("(?:value of|find|what is) @", blanks)]
            if name
        ]
        for asks in asked or map(Var, sorted(blanks)):
            yield sure(
                Coefficient(expr, pattern, asks),
                len(asked) == 1 and found.is_plain("constant", "true"),
            )
    if stem.says("coefficient of|constant term") and found.exprs:
        expr = max(found.exprs, key=lambda expr: len(terms_of(expr)))
        if every := _every_term(expr):
            term = re.search(r"coefficient of (?:the )?([a-z](?:\^\d)?)(?!\w)", stem.text)
            power = parse(term[1] if term else "1")
            if power in every[1]:
                is_plain = len(found.exprs) < 3 and found.is_plain("coefficient", "constant")
                is_plain = is_plain and not stem.says(r"\b(?:drop|remov|ignor|omit|without|leav)")
                yield sure(
                    Coefficient(expr, every[0], every[1][power]),
                    is_plain and (term or stem.says("constant term")),
                )
    elif len(found.exprs) == 2 and stem.says(r"factor|area|product"):
        known, whole = sorted(found.exprs, key=length)
        with suppress(MathsError):
            yield from _filled(whole, beside(known, BOX))


def _identities(found: Algebra) -> Iterator[tuple[Expr, Expr]]:
    """An expression, and the pattern that it is said to fit."""
    pairs = [r.sides for r in found.relations if r.signs in (("≡",), ("=",))]
    if not found.stem.says(
        r"≡|form\b|for all|constants|integers|equivalent|identi|written as|value of"
    ):
        return
    pairs += [(a, b) for a in found.exprs for b in found.exprs if a != b]
    for expr, pattern in [*pairs, *(pair[::-1] for pair in pairs)]:
        if (
            variables(expr) < variables(pattern)
            and variables(expr)
            and is_elementary(expr, pattern)
        ):
            is_identity = Relation((expr, pattern)) not in found.relations or found.stem.says(
                "all|const|≡|integers|replace"
            )
            if is_identity or len(variables(pattern) - variables(expr)) > 1 or not is_sum(pattern):
                yield expr, pattern


def _filled(whole: Expr, boxed: Expr) -> Iterator[Rewrite | Coefficient]:
    """What has to stand in the box, where that is a factor, a numerator or a term."""
    zero, one = (substitute(boxed, {"?": size}) for size in (0, 1))
    if BOX in addends(boxed) or -BOX in addends(boxed):
        yield Rewrite(whole - neat(zero) if BOX in addends(boxed) else neat(zero) - whole, "any")
    elif (top := term_of(whole)) and (bottom := term_of(one)):
        scale = ONE / common_factor([top, ONE]) / common_factor([bottom, ONE])
        yield Rewrite(fraction((top * scale).expr(), (bottom * scale).expr()), "any")
    elif is_sum(rest := single_fraction(whole / one)) and (every := _every_term(rest)):
        yield Coefficient(whole, substitute(boxed, {"?": every[0]}), every[0])


def _boxes(stem: Stem, relation: Relation, is_alone: bool) -> Iterator[Proposal]:
    """A box stands for a whole factor or term, or else for a number and the sign before it."""
    expr, boxed = sorted(relation.sides[-2:], key=lambda side: "?" in variables(side))
    if "?" in variables(expr) or not variables(expr) or not is_elementary(expr, boxed):
        return
    if (text := show(boxed)).count("□") == 1:
        with suppress(MathsError):
            # Where a number fills it, a slip in rewriting would leave letters in the option.
            filled = _filled(expr, boxed)
            yield from (t for t in filled if not isinstance(t, Rewrite) or variables(t.result))
    names = [name for name in "jkquvwz" if name not in text][: text.count("□")]
    text = re.sub(r"□(?=[\w(])", "□ × ", re.sub(r"(?<=[\w)]) ?□", " + □", text))
    pattern = parse(reduce(lambda text, name: text.replace("□", name, 1), names, text))
    shapes = [_SHAPES[name] for name in re.findall(_SHAPE, stem.stem)][-len(names) :]
    asked = stem.says(r"replaces? the (star|triangle|circle|square)\b")
    is_named = asked and len(shapes) == len(names) and shapes.count(asked[1]) == 1
    is_sure = relation.signs == ("≡",) and is_alone
    for name in [names[shapes.index(asked[1])]] if asked and is_named else names:
        yield sure(Coefficient(expr, pattern, Var(name)), is_named and is_sure)
