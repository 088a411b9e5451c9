"""Read questions that ask for a number in another form."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from operator import add

from misstep.maths import (
    Expr,
    Num,
    Op,
    Quantity,
    Relation,
    evaluate,
    fraction,
    from_words,
    is_literal,
    num,
    percent,
    place_value,
    show,
)
from misstep.maths.shapes import operator
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.sketch import ODD_ONE_OUT
from misstep.reading.stem import Stem, compiled
from misstep.tasks import exact
from misstep.tasks.calculation import scientific
from misstep.tasks.notation import Notation, WriteAs, columns_of, from_roman, roman


def _as(name: str) -> str:
    return (
        rf"\b(?:as|to|into|in|using|which|what|the) (?:an? |its |of these )?"
        r"(?:equivalent |simplified )?"
        rf"(?:{name})s?\b(?! (?:of|place|point|increase|decrease))|\b(?:{name}) (?:form|equivalent)"
    )


_ASKED: dict[Notation, str] = {
    "mixed": r"mixed (?:number|fraction|numeral)",
    "improper": r"improper|top[- ]heavy",
    "simplest": r"simplest|simplif|as simply as|\bcancel|\breduce\b",
    "percentage": _as("percent(?:age)?") + "|□ ?%",
    "decimal": _as("(?:recurring |repeating )?decimal"),
    "fraction": _as("fraction"),
    "standard_form": r"standard (?:form|notation)",
    "figures": r"ordinary|\b(?:in|using|as) (?:figures|digits|numerals|an? (?:\w+ )?number)"
    r"|standard (?:form|notation)|decimal notation|what number|which number",
    "words": r"\bin words|word form|name the (?:decimal|number)|"
    r"(?:you|we|is|be) (?:say|said|read)\b",
    "expanded": r"expanded|partition",
    "roman": r"roman",
}
_ALIKE: dict[Notation, tuple[Notation, ...]] = {
    "words": ("words", "place_words"),
    "expanded": ("expanded", "products"),
}
_SAME_VALUE = (
    r"can be (?:expressed|written) as|"
    r"equivalent|equal to|same (?:as|value)|another way|represent|with (?:a )?denominator|"
    r"^\W*\S+ = ?[□?]?$"
)
_OTHER_WORK = (
    r"\b(?:not|cannot|says?|more|less|greater|than|between|nearest to|closest|of an?|left|"
    r"rest|remain\w*|reciprocal|half|halve|double|twice|square\w*|cube\w*|root|ratio|probability|"
    r"multiplier|increase\w*|decrease\w*|digit|how many|power|numerator|denominator|step|first|"
    r"picture|opposite|inverse|could|whole|sum of|product of)\b|\d [mb]illion|of \d"
)
_COMMAND = (
    r"\b(?:convert|write|written|rewrite|express\w*|change|turn|simplify|reduce|name the|"
    r"what is|number is)\b"
)
_COLUMN = (
    r"(?:(?:ten|hundred)[ -])?(?:thousand|million)(?:th)?s?|(?:hundred|ten)(?:th)?s?|ones?|units?"
)
_COUNTED = re.compile(
    rf"\b(\d{{1,4}}|[a-z]+) (?:counters? )?(?:in (?:the )?)?"
    rf"({_COLUMN}|flats?|rods?|longs?|(?:small )?cubes?)\b"
)
_PARTS = re.compile(r" ((?:ten|hundred|thousand)ths?)\b")
_BLOCKS = {"flat": 100, "rod": 10, "long": 10, "cube": 1, "small cube": 1}
_ROMAN = re.compile(r"\b[MDCLXVI]{2,15}\b")


@reader
def another_form(stem: Stem) -> Iterator[Proposal]:
    if not 0 < len(stem.pieces) <= 4 or stem.says(ODD_ONE_OUT):
        return
    asked = [form for form, cue in _ASKED.items() if compiled(cue).search(stem.question)]
    is_open = bool(stem.says(_SAME_VALUE))
    numbers = list(_numbers(stem)) if asked or is_open else []
    for expr, is_spelled in numbers:
        forms = _forms(asked, expr, is_spelled) if asked else []
        is_named = bool(forms)
        forms = forms or (_any_form(expr, is_spelled) if is_open else [])
        is_alone = len({exact(number) for number, _ in numbers}) == 1 == len(stem.pieces)
        is_clear = is_alone and len(forms) == 1 and is_named and not stem.says(_OTHER_WORK)
        is_clear = (
            is_clear and not _has_unit(stem) and bool(stem.says(_COMMAND) or len(stem.text) < 40)
        )
        for form in forms:
            for index, alike in enumerate(_ALIKE.get(form, (form,))):
                if alike == "place_words" and not _is_decimal(expr):
                    continue
                in_words = is_spelled and (alike == "fraction" or not _is_common_fraction(expr))
                task = WriteAs(expr, alike, "words" if in_words else "figures")
                if task.solution and (
                    task.solution.answer != expr or is_spelled or form == "simplest"
                ):
                    is_usual = index == bool(form == "words" and _names_the_place(stem, expr))
                    yield sure(task, is_clear and is_usual)


@reader
def with_dots(stem: Stem) -> Iterator[Proposal]:
    """A recurring decimal is dotted or written out, and is wanted in the other way."""
    numbers = [expr for expr, _ in _numbers(stem)] if len(stem.pieces) == 1 else []
    for number in numbers if not stem.says(r"fraction|round|\bnot\b") else ():
        if isinstance(number, Num) and number.recurring:
            yield WriteAs(number, "decimal")


def _is_common_fraction(expr: Expr) -> bool:
    """Three eighths is converted as 3/8 is, but three hundredths is a matter of place value."""
    return isinstance(expr, Op) and expr.op == "/" and not show(expr).rstrip("0").endswith("/1")


def _names_the_place(stem: Stem, expr: Expr) -> bool:
    """In the US, 3.4 is "three and four tenths"."""
    return _is_decimal(expr) and bool(stem.says(r"name the|word form"))


def _is_decimal(expr: Expr) -> bool:
    return not operator(expr) and evaluate(expr).denominator > 1


def _has_unit(stem: Stem) -> bool:
    return any(isinstance(p.answer, Quantity) and p.answer.unit for p in stem.pieces)


def _forms(asked: list[Notation], expr: Expr, is_spelled: bool) -> list[Notation]:
    """Those that are asked for, less any that only names what the number is already."""
    kind = "standard" if scientific(expr) else operator(expr)
    own: dict[str, tuple[Notation, ...]] = {
        "/": ("improper", "fraction", "figures"),
        "mixed": ("mixed", "figures"),
        "%": ("percentage", "simplest", "figures"),
        "standard": ("standard_form",),
        "": ("decimal", "figures"),
    }
    if is_spelled:
        own = {"/": (), "mixed": (), "": ()}
    forms = [form for form in asked if form not in own.get(kind, ("standard_form", "expanded"))]
    if kind == "standard" and "standard_form" in asked:
        return [
            "figures"
            if WriteAs(expr, "standard_form").write(evaluate(expr)) == expr
            else "standard_form"
        ]
    if kind == "%" and {"simplest", "fraction"} <= set(asked):
        forms.append("simplest")
    if is_spelled and "figures" in forms and "standard_form" in forms:
        return ["figures", "standard_form"]
    for special, general in _WITHIN:
        if special in forms and general in forms:
            forms.remove(general)
    return forms


_WITHIN: tuple[tuple[Notation, Notation], ...] = (
    ("mixed", "fraction"),
    ("improper", "fraction"),
    ("simplest", "fraction"),
    ("mixed", "simplest"),
    ("improper", "simplest"),
    ("decimal", "figures"),
)


def _any_form(expr: Expr, is_spelled: bool) -> list[Notation]:
    if is_spelled or columns_of(expr)[1:] or scientific(expr):
        return ["figures", "expanded"]
    forms: list[Notation] = ["decimal", "percentage"]
    if operator(expr) == "/":
        return [*forms, "mixed" if evaluate(expr) > 1 else "equivalent", "equivalent"]
    return [*forms, "improper" if operator(expr) == "mixed" else "fraction", "expanded"]


def _numbers(stem: Stem) -> Iterator[tuple[Expr, bool]]:
    """Each number that might be rewritten, and whether it is in words."""
    for top, bottom in stem.find_exprs("# over #"):
        yield fraction(top, bottom), False
    for dollars, cents in stem.find("# (?:dollars|pounds) and # (?:cents|pence)"):
        if isinstance(dollars, Quantity) and isinstance(cents, Quantity):
            yield num(evaluate(dollars.expr) + evaluate(cents.expr) / 100), True
    for piece in stem.pieces:
        after, exprs = stem.lower[piece.end :], []
        match piece.answer:
            case Quantity(Num(count, 0), "") if named := _PARTS.match(after):
                yield fraction(count, 1 / (place_value(named[1]) or Fraction(1))), True
            case Quantity(expr):
                exprs = [percent(expr) if after.startswith((" percent", " per cent")) else expr]
            case Relation(sides, signs) if set(signs) == {"="} and "□" in show(sides[-1]):
                exprs = list(sides[:-1])
        for expr in exprs:
            if isinstance(expr, Num) and after.startswith(("…", "...", " recurring", " repeating")):
                expr = _recurring(expr)
            is_number = is_literal(expr) or scientific(expr) or columns_of(expr)[1:]
            if is_number and exact(expr) is not None:
                yield expr, stem.text[piece.start].isalpha()


def _recurring(number: Num) -> Num:
    """0.2777… as 0.27 with a dot on the 7."""
    digits = show(number).partition(".")[2]
    found = re.fullmatch(r"(\d*?)(\d+?)\2+", digits) or re.fullmatch(r"()(\d+)", digits)
    if not found or number.recurring:
        return number
    start, period = len(found[1]), len(found[2])
    head = Fraction(int(number.value * 10**start), 10**start)
    return Num(head + Fraction(int(found[2]), (10**period - 1) * 10**start), start + period, period)


@reader
def counted_in_columns(stem: Stem) -> Iterator[Proposal]:
    """3 hundreds, 14 tens and 2 ones."""
    if not stem.says(r"\b(?:tens|ones|units|tenths|hundreds|hundredths|thousands|rods)\b"):
        return
    terms = []
    for count, name in _COUNTED.findall(stem.wording):
        number = num(count) if count.isdigit() else from_words(count)
        size = place_value(name) or _BLOCKS.get(name.removesuffix("s"))
        if number is not None and size and (name.endswith("s") or count in ("1", "one")):
            terms.append(number * Fraction(size))
    if len(terms) > 1 and columns_of(expr := reduce(add, terms)):
        is_all = len(terms) == len(stem.numbers) and not stem.says(
            r"\b(?:not|says?|more|less|take|picture|how many)\b|[-×÷=□]"
        )
        yield sure(WriteAs(expr, "figures"), is_all and stem.says(r"(?:what|which|the) number"))


@reader
def roman_numerals(stem: Stem) -> Iterator[Proposal]:
    numerals = _ROMAN.findall(stem.text) if stem.says("roman|numeral|as a number") else []
    for numeral in numerals[:3]:
        if 0 < (value := from_roman(numeral)) < 4000 and roman(value) == numeral:
            is_clear = len(numerals) == 1 and not stem.numbers and not stem.says(_OTHER_WORK)
            yield sure(WriteAs(num(value), "figures", "roman"), is_clear)
