"""Find the calculation in a stem: in symbols, in words or set out in columns."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from operator import add, mul, sub
from typing import Literal

from misstep.maths import (
    CURRENCIES,
    Expr,
    Num,
    Op,
    Quantity,
    Relation,
    Var,
    evaluate,
    is_literal,
    num,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.reading import Proposal, Stem, reader, sure
from misstep.reading.phrases import Worded, wordings
from misstep.reading.place_value import ORDINAL, position
from misstep.reading.stem import MARK, compiled
from misstep.tasks import Calculation, exact
from misstep.tasks.calculation import fraction_forms, is_tidy, scientific
from misstep.tasks.surds import Surd

_ROW = r"(?:[\d.□][| ]*)++"
COLUMNS = re.compile(rf"(?m)^[| ]*({_ROW})\n((?:[| +]*{_ROW}\n){{0,3}})[| ]*([-+×])[| ]*({_ROW})")
"""The first row, any middle rows, the sign and the last row of a calculation in columns."""
_BUS_STOP = re.compile(r"(\d{1,9}) ?(?:longdiv ?\{?|⟌) ?((?:\d ?){1,12}(?:\.\d{1,9})?)")
_IDLE = (
    r"calculate[sd]?|calculation|find|what|which|is|does|do|are|it|its|the|an?|this|these|of|to|in|"
    r"as|and|if|your|you|value|answer|result|following|below|shown|here|expression|problem|number|"
    r"equals?|equivalent|same|correct|way|simplif\w+|solve|complete|give|write|written|leave|"
    r"express|without|using|use|calculator|mentally|method|long|short|column|multiplication|"
    r"division|addition|subtraction|sum|difference|product|quotient|add|subtract|multiply|divide|"
    r"fractions?|decimals?|mixed|numbers|improper|integers?|whole|simplest|standard|ordinary|form|"
    r"possible|fully|exact|exactly|please|can|much|perform|indicated|operations?|order|belongs?|"
    r"goes|should|go|replaces?|box|star|missing|blank|question|mark|fill|would|get|typed?|into|"
    r"must|be|need|exercises?|or|giving|leaving|given|that|now|then|hence|fact|know|information"
    r"|so|total|where|necessary|reduce|show|working"
)
_ASIDES = (
    r"(?:(?:round\w*|correct)(?: \w+){0,2} )?to (?:the nearest (?:#|\w+)(?: number)?"
    r"|# (?:decimal places|significant figures))|^(?:q(?:uestion)? ?)?#[.)] (?=.*#)"
    r"|\[picture: a [\w ]*calculator\]"
).replace("#", MARK)
_SHARING = (
    r"how many times (?:does|will|can) # (?:go|fit) into #|divide # into #"
    r"|how many (?:lots of |groups of )?# ?'?s? (?:are|go|fit|make) (?:there )?(?:in |into )?#"
)
_QUESTIONS: tuple[tuple[str, Callable[[Expr, Expr], Expr]], ...] = (
    (_SHARING, lambda a, b: b / a),
    (r"how (?:much|many) (?:more|greater) is # than #", sub),
    (r"how (?:much|many) (?:less|fewer|smaller) is # than #", lambda a, b: b - a),
    (r"by how much (?:is # (?:more|greater) than|does # exceed) #", sub),
    (r"by how much is # (?:less|smaller) than #", lambda a, b: b - a),
    (r"how (?:much|many) (?:more|greater) than # is #", lambda a, b: b - a),
    (r"how (?:much|many) (?:less|fewer|smaller) than # is #", sub),
    (r"multiply # by to (?:make|get|give) #", lambda a, b: b / a),
    (r"divide # by to (?:make|get|give) #", lambda a, b: a / b),
    (r"(?:subtracted|taken) from # to (?:make|get|give|leave) #", sub),
    (r"(?:add(?:ed)? to|go from|count on from) # to (?:make|get|give|reach) #", lambda a, b: b - a),
    (
        r"dividend (?:=|is|of)? ?#(?:,| and)? (?:the |a )?divisor (?:=|is|of)? ?#",
        lambda a, b: a / b,
    ),
)
_NAMED = rf"\b(?:the )?({ORDINAL}) (?:(square|cube) number|multiple of (\d{{1,6}}))\b"
_DEBATABLE = r"difference (?:of|is)|increas|decreas|reduce|times \w+ than|reciprocal"
_WANTS_NO_VALUE = (
    r"(?:which|what) (?:of these )?(?:calculation|expression|method|number sentence)"
    r"|\b(?:first|next) (?:step|line)|\bfirst\?"
)


@dataclass(frozen=True)
class Stated:
    """Arithmetic that the stem gives. `rest` is the outline of all its other words and pieces."""

    expr: Expr
    worded: bool
    rest: str
    known: Expr | None = None
    currency: str = ""

    def is_all(self, also: str = "(?!)") -> bool:
        """Whether the stem does no more than ask for it, in the usual words or those of `also`."""
        rest = compiled(also.replace("#", MARK)).sub(" ", compiled(_ASIDES).sub(" ", self.rest))
        return bool(compiled(rf"(?:\b(?:{_IDLE})\b|[\s.,:;?=□≡…_—()])*+").fullmatch(rest))


@lru_cache(maxsize=64)
def stated(stem: Stem) -> list[Stated]:
    """Each whole calculation without letters in it, and each lone number."""
    if not stem.pieces:
        return []
    found = list(_set_out(stem))
    readings = wordings(stem)
    for read in readings:
        doubt = "either" * (len(readings) > 1)
        found += (replace(s, rest=s.rest + doubt) for s in _stated(read))
    return found


def _stated(read: Worded) -> Iterator[Stated]:
    outline = read.outline
    for pattern, build in _QUESTIONS if read.says("how m|to|into|dividend") else ():
        for match in compiled(pattern.replace("#", MARK)).finditer(outline):
            exprs = [p.expr for p in read.marked(match[0]) if isinstance(p, Quantity)]
            if len(exprs) == 2 and not variables(expr := build(*exprs)):
                yield Stated(expr, True, outline.replace(match[0], " "))
    marks = dict(zip(compiled(MARK).findall(outline), read.marked(outline), strict=True))
    known = None
    for mark, piece in marks.items():
        match piece:
            case Relation((Op() as fact, result), ("=",)) if exact(fact) == (exact(result) or ""):
                known, outline = fact, outline.replace(mark, " ")
    for mark, piece in marks.items():
        match piece:
            case Quantity(expr) | Relation((expr, Var()) | (Var(), expr), ("=" | "≡",)):
                if not variables(expr):
                    unit = getattr(piece, "unit", "") or "".join(getattr(piece, "units", ()))
                    currency = unit if unit in CURRENCIES and "÷" not in show(expr) else ""
                    is_named = isinstance(piece, Relation) and Var("?") not in piece.sides
                    rest = outline.replace(mark, " unit " if unit != currency or is_named else " ")
                    yield Stated(_regrouped(expr), expr in read.built, rest, known, currency)


def _set_out(stem: Stem) -> Iterator[Stated]:
    if "\n" in stem.text and (match := COLUMNS.search(stem.text)):
        first, middle, sign, last = match.groups()
        rows = [re.sub(r"[| +]", "", row) for row in (first, *middle.splitlines(), last)]
        if all(re.fullmatch(r"\d{0,30}\.?\d{1,30}", row) for row in rows):
            expr = reduce({"+": add, "-": sub, "×": mul}[sign], map(num, rows))
            yield Stated(expr, False, Stem(stem.text.replace(match[0], " ")).outline)
    if match := _BUS_STOP.search(stem.text):
        expr = num(match[2].replace(" ", "")) / num(match[1])
        yield Stated(expr, False, Stem(stem.text.replace(match[0], " ")).outline)


def _regrouped(expr: Expr) -> Expr:
    """2 × 10^3 ÷ 4 × 10^5 is two numbers in standard form, and 24/6 + 5 starts with a division."""
    match expr:
        case Op("*", (Op("*" | "÷" as op, (first, size)), power)):
            if scientific(first) and scientific(size * power):
                return Op(op, (first, size * power))
    tops = [n.args for _, n in walk(expr) if isinstance(n, Op) and n.op == "/" and is_literal(n)]
    if tops and all(is_tidy(exact(a / b), 0) and exact(a / b) not in (-1, 0, 1) for a, b in tops):
        return _with_divisions(expr) if not is_literal(expr) else expr
    return expr


def _with_divisions(expr: Expr) -> Expr:
    if not isinstance(expr, Op) or expr.op == "^":
        return expr
    op = "÷" if expr.op == "/" and is_literal(expr) else expr.op
    return Op(op, tuple(map(_with_divisions, expr.args)))


def is_plain(expr: Expr) -> bool:
    """People disagree over 6 ÷ 2(1 + 2), 8/1/2 and 50 + 10%."""
    for _, node in walk(expr):
        match node:
            case Op("÷", (_, Op("·"))) | Op("/", (Op("/"), Num())) | Op("^", (_, Op("^"))):
                return False
            case Op("+" | "-", (Num(size), Op("%"))) if size >= 1:
                return False
    return True


def _form(
    stem: Stem, expr: Expr
) -> Literal["", "decimal", "fraction", "simplest", "mixed", "standard"]:
    """Only what the numbers of the calculation would not lead to anyway."""
    if stem.says(r"mixed (?:number|fraction)"):
        return "mixed"
    if stem.says("simplest|simplify") and fraction_forms(expr) and "." not in show(expr):
        return "simplest"
    if stem.says(r"as an? (?:\w+ )?fraction"):
        return "fraction"
    if stem.says(r"as an? (?:decimal|ordinary number)"):
        return "decimal"
    if any(scientific(node) for _, node in walk(expr)) and stem.says("standard form"):
        return "standard"
    is_repeating = not is_tidy(exact(expr), 6) or stem.says(r"\^\(?-")
    return "fraction" if is_repeating and not fraction_forms(expr) and "." not in show(expr) else ""


@reader
def shown(stem: Stem) -> Iterator[Proposal]:
    for found in stated(stem):
        expr = _in_decimals(stem, found.expr) if found.worded else found.expr
        match unbracketed(expr):
            case Op("/", (top, bottom)) if is_literal(expr) and _is_division(stem, expr):
                expr = top / bottom
            case Op("neg", (Op("/", (top, bottom)),)) if _is_division(stem, expr):
                expr = -top / bottom
        if is_literal(expr) or scientific(expr) or stem.says(_WANTS_NO_VALUE + "(?!.*value)"):
            continue
        if stem.says("simplif|expand|rationalise") and exact(expr) is None and Surd(expr).solution:
            continue
        task = Calculation(expr, True, found.worded, _form(stem, expr), found.known, found.currency)
        is_rounded = stem.says("decimal places|significant|nearest") and not stem.says(
            "°|sin|cos|tan"
        )
        is_settled = task.value is not None or is_rounded or "/0" in show(expr).replace(" ÷ ", "/")
        # Some people take a difference to have a sign, and a quotient to be whole.
        is_debatable = (found.worded and stem.says(_DEBATABLE)) or (
            stem.says("quotient") and not is_tidy(task.value, 0) and not stem.says(r"\d[./]\d")
        )
        # A calculation has no units, so it would add the 75 of 75p to the 2.50 of £2.50.
        is_debatable = is_debatable or len({given.unit for given in stem.givens} - {"", "%"}) > 1
        is_turned = stem.says("difference between") and not _is_larger_first(stem)
        yield sure(
            task,
            not is_turned and is_settled and is_plain(expr) and found.is_all() and not is_debatable,
        )


def _in_decimals(stem: Stem, expr: Expr) -> Expr:
    """Beside a decimal, "one tenth" is 0.1, and "half of" is a division by 2."""
    match expr:
        case Op("of", (Op("/", (Num(top), bottom)), Num(_, places) as amount)) if places:
            return amount / bottom if top == 1 else expr
        case Op("+" | "-" as op, (Num(_, places) as start, Op("/") as part)) if places:
            return Op(op, (start, num(evaluate(part)))) if show(part).endswith("0") else expr
        case Op("+" | "-" | "*" | "÷" as op, parts) if stem.says(r"\bdecimal\b(?! places)"):
            if all(re.fullmatch(r"\d+/10+", show(part)) for part in parts):
                return Op(op, tuple(num(evaluate(part)) for part in parts))
    return expr


def _is_larger_first(stem: Stem) -> bool:
    return len(stem.givens) == 2 and stem.givens[0].value >= stem.givens[1].value


def _is_division(stem: Stem, number: Expr) -> bool:
    """Whether a lone fraction is a division to do, and not a number to write another way."""
    is_odd = bool(re.search(r"\.|/\(-|/0$|^0/", show(number))) or is_tidy(exact(number), 0)
    return is_literal(number) and (is_odd or bool(stem.says("quotient|divide")))


@reader
def named(stem: Stem) -> Iterator[Proposal]:
    """The fifth square number is 5^2, and the third multiple of 8 is 3 × 8."""

    def written(found: re.Match[str]) -> str:
        count = position(found[1])
        return f"{count}^{2 + (found[2] == 'cube')}" if found[2] else f"{count} × {found[3]}"

    if stem.says(_NAMED) and not stem.says("than|after|before|between"):
        yield from shown(Stem(compiled(_NAMED).sub(written, stem.wording)))


@reader
def pounds_and_pence(stem: Stem) -> Iterator[Proposal]:
    """£4 - 65p, where the coins have to be converted first."""
    if sorted(given.unit for given in stem.givens) in (["p", "£"], ["$", "¢"]):
        large, small = sorted(stem.givens, key=lambda given: given.unit in "p¢")
        for join, cue in ((add, r"\+|\badd|\bsum|total"), (sub, r"-|subtract|take|differ")):
            if stem.says(cue) and len(stem.text) < 60:
                yield Calculation(join(large.expr, small.expr / 100), False, True, unit=large.unit)
