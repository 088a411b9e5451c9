"""Simplify, expand, factorise, complete the square, and read numbers off the result."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from misstep.maths import (
    Expr,
    MathsError,
    Op,
    Relation,
    Var,
    beside,
    lowest_terms,
    parse,
    variables,
    walk,
)
from misstep.reading import Proposal, Stem, reader, sure
from misstep.reading.algebra import Algebra, algebra, is_elementary
from misstep.reading.phrases import worded
from misstep.tasks import Calculation, Formula, formulae_algebra  # noqa: F401
from misstep.tasks.coefficient import Coefficient
from misstep.tasks.rewrite import Form, Rewrite
from misstep.tasks.terms import Term, collected, descending, is_sum, terms_of, total, written

_FORMS: tuple[tuple[str, Form], ...] = (
    (r"(?:expands|simplifies|multiplies out) to|when expanded (?:gives|is)", "any"),
    (r"complet\w+ (?:the )?square|vertex form", "completed_square"),
    (r"(?:single|one) (?:\w+ )?fraction", "single_fraction"),
    (r"simplif|simpl[ey]st|simply|like terms|single (?:power|term)", "simplified"),
    (r"factoris|\bfactor(?:ing|ization)?\b(?! of| is)|(?:product of|into) (?:\w+ )?(?:factors|"
     r"brackets)", "factorised"),
    (r"expan[ds]|distribut|(?:remove|without|clear) (?:the )?brackets|\bfoil\b|"
     r"as a (?:\w+nomial|sum)", "expanded"),
    (r"equivalent|the same as|equal to|identical|another way|rewrit", "any"),
    (r"^(?:[^.]*[.,:] )?(?:multiply|divide|add|subtract|combine|reduce|perform|calculate|square)\b|"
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
_FULLY = r"fully|completely|complete factor|as far as"
_IF_POSSIBLE = r"(?:if|where|when) (?:possible|you can|it can)|\bprime\b|cannot be"


def _subjects(found: Algebra) -> list[Expr]:
    """What could be rewritten: "subtract A from B" is one expression, and so is y in y = A."""
    if len(found.exprs) > 1 and (phrases := worded(found.stem).phrases):
        return [expr for expr in phrases if variables(expr)]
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
    for expr in subjects[:3]:
        if not is_elementary(expr) or variables(expr) & {"?", "i"}:
            continue
        has_roots = any(isinstance(node, Op) and node.op == "root" for _, node in walk(expr))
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
def two_terms(stem: Stem) -> Iterator[Proposal]:
    """One of the products in an expansion, which a picture points to."""
    if "point" in stem.lower and stem.says(r"multipl\w+ the (?:two )?terms"):
        terms = re.findall(r"the ([-+]? ?\d*[a-z]?) in the (?:first|second|left|right)", stem.lower)
        try:
            a, b = (parse(term.replace(" ", "").lstrip("+")) for term in terms)
        except (MathsError, ValueError):
            return
        yield sure(Rewrite(a * b) if variables(a * b) else Calculation(a * b))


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
    if boxes := re.search("[≡=](.*□.*)", stem.lower):
        lefts = [relation.sides[0] for relation in found.relations] + found.exprs
        if lefts and "?" not in variables(lefts[0]) and stem.says("≡|expand|factoris|square"):
            yield from _named_box(stem, lefts[0], boxes[1]) or _boxes(lefts[0], "(" in boxes[1])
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
                yield sure(
                    Coefficient(expr, every[0], every[1][power]),
                    is_plain and (term or stem.says("constant term")),
                )
    elif stem.says(r"factor") and stem.says(r"other|box|missing|second") and len(found.exprs) == 2:
        known, whole = sorted(
            found.exprs, key=lambda expr: max((t.degree for t in terms_of(expr)), default=0)
        )
        other = beside(Var("A"), Var(min(variables(known)))) + Var("B")
        yield Coefficient(whole, beside(known, other), other)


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


def _named_box(stem: Stem, expr: Expr, pattern: str) -> list[Proposal]:
    """In "≡ x^2 ▲ x ●" the shapes are the last coefficients, and the question names one."""
    shapes = [_SHAPES[name] for name in re.findall(_SHAPE, stem.stem.rpartition("equiv")[2])]
    asked = stem.says(r"replaces? the (star|triangle|circle|square)\b")
    every = _every_term(expr) if "(" not in pattern and len(variables(expr)) == 1 else None
    if (
        not asked
        or not every
        or shapes.count(asked[1]) != 1
        or not pattern.strip(" .").endswith("□")
    ):
        return []
    blanks = [*every[1].values()]
    if len(blanks) - len(shapes) not in (0, 1) or len(shapes) != pattern.count("□"):
        return []
    return [sure(Coefficient(expr, every[0], blanks[shapes.index(asked[1]) - len(shapes)]))]


def _boxes(expr: Expr, has_brackets: bool) -> Iterator[Coefficient]:
    """Every box reads the same, so each number that one could stand for is tried."""
    x, a, b, c = Var(min(variables(expr), default="x")), Var("A"), Var("B"), Var("C")
    if written(collected(terms_of(expr))) != expr and (every := _every_term(expr)):
        yield from (Coefficient(expr, every[0], blank) for blank in [*every[1].values()][::-1])
    elif has_brackets:
        for shape in beside(a, (x + b) ** 2) + c, beside(a, beside(b, x) + c):
            yield from (Coefficient(expr, shape, blank) for blank in (b, c, a))
