"""Write a distractor in the key's own style, so that the key does not stand out."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache

from misstep.maths import numbers
from misstep.maths.answers import (
    Answer,
    Clock,
    Interval,
    Labelled,
    Point,
    Quantity,
    Ratio,
    Relation,
    Several,
    Words,
    is_name,
)
from misstep.maths.markup import is_latex, pieces
from misstep.maths.notation import notation_of, without_latex
from misstep.maths.reading import DECIMAL_COMMA, MAX_ANSWER, has_decimal_comma, read_answer
from misstep.maths.slots import agreeing, find_slots
from misstep.maths.solving import unknowns
from misstep.maths.text import plain
from misstep.maths.tree import (
    Expr,
    MathsError,
    Num,
    Op,
    Var,
    decimal_places,
    is_literal,
    num,
    percent,
    walk,
)
from misstep.maths.units import CURRENCIES, unit_of
from misstep.maths.values import variables
from misstep.maths.words import from_words, to_words
from misstep.maths.writing import Notation, show

_NEGATIVE = re.compile(r"(?:□ = )?-")
_SIGNED_TERM = re.compile(r"≡.*\w□|multipl\w+ the (?:two )?terms")
"""The answer is a term from the middle of an expression, so it is written with its sign."""
_VARYING = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?|\\[lg]eq?(?![a-z]) ?|[-+<>≤≥]")
_SUBJECT = re.compile(r"[^=]{1,40}= ?")
_BRACES = re.compile(
    r"((?:\\left)?\\?\{ ?(?:[a-z][^:|<>=]{0,20}?(?::|\||\\mid) ?)?).*?( ?(?:\\right)?\\?\})"
)


class Style:
    """How one key is written."""

    def __init__(self, key: str, stem: str = "") -> None:
        self.answer = read_answer(key, stem)
        comma = DECIMAL_COMMA.search(key) if has_decimal_comma(key, stem) else None
        key = DECIMAL_COMMA.sub(r"\1.\3", key) if comma else key
        self._key = key = key.strip()[:MAX_ANSWER]
        spans = [(s.text, start, end) for s, start, end in pieces(key) if s.kind == "maths"]
        self._spans = [(start, end) for _, start, end in spans]
        self._open = self._close = ""
        if spans:
            inside, start, end = spans[0]
            mark = (end - start - len(inside)) // 2
            self._open = key[start : start + mark] + inside[: -len(inside.lstrip()) or None]
            self._close = inside[len(inside.rstrip()) :] + key[end - mark : end]
        self._stop = "." if re.search(r"(?<![.m])\.$", key) else ""
        self._signed = plain(key).startswith("+") or bool(
            _NEGATIVE.match(plain(key)) and _SIGNED_TERM.search(plain(stem))
        )
        self._slots = find_slots(key, self._spans)
        self._subject, self._quantity = _subject_and_quantity(self.answer)
        self._spelled = from_words(re.sub(r"\.$", "", plain(key))) is not None
        self._notation = notation_of(key, stem, bool(spans) or is_latex(key), self.unit)
        if comma:
            self._notation = replace(self._notation, point=comma[2], thousands="")
        self._model = self._quantity.expr if self._quantity else next(iter(self.numbers), num(0))
        self._fractions = _prefers_fractions(self.answer, self._model, stem)
        self._shape = _shape(self.answer) if tuple(_leaves(self.answer)) == self.numbers else None

    @staticmethod
    @lru_cache(maxsize=2048)
    def of(key: str, stem: str = "") -> Style:
        """The style of `key`. The stem decides what the key leaves open."""
        return Style(key, stem)

    @property
    def unit(self) -> str:
        return self._quantity.unit if self._quantity else ""

    @cached_property
    def numbers(self) -> tuple[Expr, ...]:
        """The numbers written in the key, in order; `fill` replaces them."""
        return tuple(expr for _, _, expr in self._slots)

    def number(self, value: Fraction | float) -> Expr:
        """`value` in the form of the key's number."""
        model = self._model
        while isinstance(model, Op) and model.op in ("neg", "()"):
            model = model.args[0]
        exact = numbers.round_figures(value, 12) if isinstance(value, float) else Fraction(value)
        if isinstance(value, float) and exact != numbers.round_figures(value, 9):
            exact = _rounded(exact, model)
        match model:
            case Op("*", (Num(), Op("^", (Num(base), _)))) if base == 10:
                return numbers.standard_form(exact)
            case Op("%", (Op(),)):
                return percent(numbers.mixed_number(exact * 100))
            case Op("%", (amount,)):
                return percent(_decimal(exact * 100, amount))
            case Op("mixed"):
                return numbers.mixed_number(exact)
        places = model.places if isinstance(model, Num) else 0
        if self.unit and self.unit in CURRENCIES:
            return numbers.decimal(exact, 2 if places or exact.denominator > 1 else 0)
        return numbers.lowest_terms(exact) if self._fractions else _decimal(exact, model)

    def write(self, thing: Expr | Answer) -> str:
        """`thing` as its tree stands, dressed like the key."""
        if isinstance(thing, Num | Var | Op):
            thing = Quantity(thing)
        match thing:
            case Words(text):
                return text
            case Quantity():
                return self._write_quantity(thing)
            case Clock() if isinstance(self.answer, Clock):
                return self._write_clock(thing)
        subject, quantity = _subject_and_quantity(thing)
        if subject and quantity and subject == self._subject:
            return self._write_quantity(quantity)
        leaves = _leaves(thing)
        if leaves and (self._lays_out(thing, leaves) or _shape(thing) == self._shape):
            return self.fill(*leaves)
        if isinstance(thing, Several) and (system := self._write_system(thing)):
            return system
        rows = re.fullmatch(r"(.*\\begin\{array\}\{\w\}).*(\\end\{array\}.*)", self._key, re.DOTALL)
        if isinstance(thing, Several) and thing.joiner == "," and rows:
            return rows[1] + r" \\ ".join(map(self._notation.write, thing.items)) + rows[2]
        if isinstance(thing, Several | Relation) and plain(self._key).startswith("{"):
            inside = self._key.removeprefix(self._open).removesuffix(self._close)
            if braces := _BRACES.fullmatch(inside):
                if isinstance(thing, Several) and isinstance(thing.items[0], Quantity):
                    thing = Several(thing.items)
                is_union = (
                    isinstance(thing, Several)
                    and thing.joiner == "or"
                    and all(isinstance(i, Relation) and i.signs != ("=",) for i in thing.items)
                )
                items = thing.items if isinstance(thing, Several) and is_union else (thing,)
                sets = (braces[1] + self._notation.write(item) + braces[2] for item in items)
                return self._wrap((r" \cup " if self._notation.latex else " ∪ ").join(sets))
        if isinstance(thing, Several) and all(isinstance(i, Relation) for i in thing.items):
            link = re.search(r"; |\n", self._key)
            if link and thing.joiner == ",":
                return link[0].join(map(self._write_parts, thing.items)) + self._stop
        return self._write_parts(thing) + self._stop

    def _write_system(self, thing: Several) -> str:
        """The key's own lines, where only their numbers and signs differ."""
        lines = self.answer.items if isinstance(self.answer, Several) else ()
        if not all(isinstance(line, Relation) and len(unknowns(line)) > 1 for line in lines):
            return ""
        old, new = (" ".join(map(show, items)) for items in (lines, thing.items))
        is_alike = _VARYING.sub("#", old) == _VARYING.sub("#", new)
        if not is_alike or len(_VARYING.findall(self._key)) != len(_VARYING.findall(old)):
            return ""
        changes = zip(_VARYING.findall(old), _VARYING.findall(new), strict=True)
        signs = {"≤": r"\leq ", "≥": r"\geq "} if self._notation.latex else {}
        written = (None if a == b else signs.get(b, b) for a, b in changes)
        return _VARYING.sub(lambda site: next(written) or site[0], self._key)

    def _lays_out(self, thing: Answer, leaves: list[Expr]) -> bool:
        """Whether it is a list of the key's own numbers, or of shares like the key's £8 : £12."""
        if not isinstance(thing, Several) or not all(type(i) is Quantity for i in thing.items):
            return False
        if len({item.unit for item in thing.items if isinstance(item, Quantity)}) > 1:
            return False
        if isinstance(self.answer, Ratio):
            return len(leaves) == len(self.numbers)
        is_list = isinstance(self.answer, Words) or tuple(_leaves(self.answer)) == self.numbers
        is_list = is_list and not isinstance(self.answer, Point)
        return is_list and Counter(leaves) == Counter(self.numbers)

    def _write_parts(self, thing: Answer) -> str:
        """Words stay outside the delimiters, and so do commas if the key's do."""
        match thing:
            case Words(text):
                return text
            case Labelled(label, answer):
                mark = re.search(rf"{re.escape(label)}( ?= ?| is | at | (?![:=]))", self._key)
                return f"{label}{mark[1] if mark else ': '}{self._write_parts(answer)}"
            case Several(items, joiner) if not isinstance(items[0], Interval) and (
                joiner != "," or len(self._spans) > 1 or isinstance(items[0], Labelled | Words)
            ):
                link = {"+": " ", ",": ", "}.get(joiner, f" {joiner} ")
                return link.join(map(self._write_parts, items))
        return self._wrap(self._notation.write(thing))

    def fill(self, *exprs: Expr) -> str:
        """The key's own text with these in place of its first numbers."""
        text = self._key
        for (start, end, notation, currency), expr in reversed(
            [*zip(self._gaps, exprs, strict=False)]
        ):
            old, written = text[start:end], notation.write(expr)
            if currency:
                sign = notation.minus if written.startswith(notation.minus) else ""
                written = sign + currency + written.removeprefix(sign)
            if old.endswith(" percent"):
                written = written.replace("%", " percent")
            before, after = text[:start], text[end:]
            if before.endswith("+") and written.startswith(notation.minus):
                before = before[:-1]
            elif self._signed and old.lstrip().startswith(notation.minus):
                written = "+" * (not written.startswith(notation.minus)) + written
            text = before + written + agreeing(after, old, written)
        return text

    @cached_property
    def _gaps(self) -> list[tuple[int, int, Notation, str]]:
        """Where each of the key's numbers stands, in what notation, and after what currency."""
        gaps = []
        for start, end, _ in self._slots:
            in_prose = self._spans and not any(a < start < b for a, b in self._spans)
            notation = without_latex(self._notation) if in_prose else self._notation
            currency = re.search(r"(?:\\?\$|[£€¥₹]) ?", self._key[start:end])
            gaps.append((start, end, notation, currency[0] if currency else ""))
        return gaps

    def _write_quantity(self, quantity: Quantity) -> str:
        expr, unit = quantity.expr, quantity.unit or self.unit
        if self._spelled and not unit:
            with suppress(MathsError):
                return self._write_words(expr)
        is_worded = isinstance(self.answer, Words) and len(self._slots) == 1
        is_number = self._quantity and self.numbers[:1] == (self._quantity.expr,)
        if unit == self.unit and (is_worded or is_number) and not (unit and variables(expr)):
            return self.fill(expr)
        notation = self._notation
        lead = ""
        if self._subject and (match := _SUBJECT.match(self._key.removeprefix(self._open))):
            is_whole = len(self._spans) < 2 and "\\)" not in match[0] and "\\begin" not in match[0]
            lead = match[0] if is_whole else notation.write(self._subject) + notation.sign("=")
        if self._signed and not re.search(r"^-| [-+] ", show(expr)):
            lead = "+"
        known = unit_of(unit)
        if unit and unit not in CURRENCIES and (notation.spelled_units or not known):
            name = unit if not known else known.singular if expr == num(1) else known.plural
            if re.search(r"[mlt]eter|liter", self._key):
                name = name.replace("tre", "ter")
            return f"{self._wrap(lead + notation.write(expr))} {name}{self._stop}"
        return self._wrap(lead + notation.measure(expr, unit)) + self._stop

    def _write_words(self, expr: Expr) -> str:
        words = to_words(expr, american="hundred " in self._key and " and " not in self._key)
        if re.search(r"(?:thousand|illion),", self._key):
            words = re.sub(r"(thousand|illion) (?!and\b|point)", r"\1, ", words)
        return (words.capitalize() if self._key[0].isupper() else words) + self._stop

    def _write_clock(self, clock: Clock) -> str:
        half = re.search(r"(?<![A-Za-z])[ap](?=\.? ?m\b)", self._key, re.IGNORECASE)
        time = re.search(r"(\d{1,2})( ?[:.] ?)\d\d", self._key)
        if not time or bool(half) != bool(clock.suffix):
            return self._wrap(self._notation.write(clock))
        text = self._key
        if half:
            letter = clock.suffix[0].upper() if half[0].isupper() else clock.suffix[0]
            text = text[: half.start()] + letter + text[half.end() :]
        width = 2 if time[1][0] == "0" or (not half and int(time[1]) > 12) else 1
        digits = f"{clock.hour:0{width}}{time[2]}{clock.minute:02}"
        return text[: time.start()] + digits + text[time.end() :]

    def _wrap(self, text: str) -> str:
        return self._open + text + self._close


def _subject_and_quantity(answer: Answer) -> tuple[Expr | None, Quantity | None]:
    match answer:
        case Quantity():
            return None, answer
        case Relation((subject, value), ("=",), units) if is_name(subject):
            return subject, Quantity(value, units[-1] if units else "")
    return None, None


def _leaves(answer: Answer) -> list[Expr]:
    """Its parts that are single numbers."""
    match answer:
        case Several(items):
            return [leaf for item in items for leaf in _leaves(item)]
        case Quantity(expr):
            return [expr] if is_literal(expr) else []
        case Ratio(parts) | Point(parts) | Relation(parts):
            return [part for part in parts if is_literal(part)]
    return []


def _shape(answer: Answer) -> object:
    """What is left of it when its single numbers are taken out."""
    match answer:
        case Several(items, joiner):
            return [_shape(item) for item in items], joiner == "or"
        case Quantity(expr, unit):
            return is_literal(expr) or expr, unit
        case Ratio(parts) | Point(parts) | Relation(parts):
            signs = answer.signs if isinstance(answer, Relation) else type(answer)
            return [is_literal(part) or part for part in parts], signs
    return answer


def _prefers_fractions(answer: Answer, model: Expr, stem: str) -> bool:
    if isinstance(answer, Words):
        text = answer.text
    else:
        text = show(answer)
        if any(isinstance(node, Op) and node.op in ("/", "mixed") for _, node in walk(model)):
            return True
    if re.search(r"\d\.\d", text):
        return False
    flat = plain(stem)
    return bool(
        re.search(r"[\d)]/[\d(]", text)
        or (re.search(r"\d/\d", flat) and not re.search(r"\d\.\d|decimal", flat))
    )


def _rounded(value: Fraction, model: Expr) -> Fraction:
    """To the key's places (two if it has none), keeping at least two figures."""
    places = model.places if isinstance(model, Num) and model.places else 2
    return numbers.round_to(value, Fraction(10) ** min(-places, numbers.magnitude(value) - 1))


def _decimal(value: Fraction, model: Expr) -> Expr:
    if isinstance(model, Num) and model.recurring and (dotted := numbers.recurring(value)):
        return dotted
    if decimal_places(value) is None:
        value = _rounded(value, model)
    # A key such as 4.40 is padded on purpose, and would stand out alone.
    if isinstance(model, Num) and not model.recurring and model != num(model.value):
        return numbers.decimal(value, max(model.places, decimal_places(value) or 0))
    return num(value)
