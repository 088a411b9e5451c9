"""House style: turn what a task or a mistake gives into an option like the key, and its working."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from misstep.engine.parts import like_key, listed_like_key
from misstep.engine.problem import Problem
from misstep.engine.reshaping import opened, reshaped
from misstep.engine.wording import cased_like, count_like, rule_like, with_ordinals
from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Polynomial,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    approximate,
    convert,
    decimal,
    equivalent,
    is_literal,
    lowest_terms,
    mixed_number,
    num,
    plain,
    round_to,
    show,
    substitute,
    unit_of,
    variables,
    walk,
)
from misstep.maths import replace as replace_at
from misstep.maths.solving import unknowns
from misstep.reading import sole_expr
from misstep.tasks import Slip, Worked, exact
from misstep.tasks.calculation import fraction_forms, is_tidy, raw_fraction, scientific
from misstep.tasks.missing import BOX
from misstep.tasks.surds import Surd

MAX_OPTION = 400
"""The most characters in an option that the engine offers."""

_WORKING = (
    r"\b(?:calculat\w+|work out|expression|method|number sentence|(?:you|be) (?:find|found))s?\b"
)
LEAST_ROUNDED = 20
"""The least whole key that is taken for an endless value, rounded."""
_COINS = {"p": "£", "¢": "$"}
_SHORT_ACCURACY = re.compile(r"\D*\d+( ?)[ds](\.?)[pf](\.?)")
_ACCURACY = re.compile(r" (?:(d)ecimal (p)laces?|(s)ignificant (f)igures?)")
_US_METRIC = re.compile(r"(?i)(?<!dia)(?<!peri)(?<!para)(?:me|li)ters?\b")
_DIGITS = re.compile(r"(?<!\^)\d+")
_TOKEN = re.compile(r"(?<![\\A-Za-z])[A-Za-z]+|\d+(?:\.\d+)?")


class Presenter:
    """Writes answers as one question's key is written."""

    def __init__(self, problem: Problem, reshapes: bool = True) -> None:
        """`reshapes` is false where the key only stands in for one that is yet to be written."""
        self._problem, self._style, self._reshapes = problem, problem.style, reshapes

    def option(self, worked: Worked, right: Worked | None = None) -> str:
        """The answer as an option, or nothing if it leads nowhere. `right` is what the key says."""
        try:
            if right and self._reshapes and isinstance(worked.answer, Op | Relation):
                own = opened(worked.answer, right.answer, self._problem.answer)
                worked = replace(worked, answer=own)
            answer = self._answer(worked)
            if self.wants_calculation and answer is worked.calculation and isinstance(answer, Op):
                answer = self._like_the_keys(answer, right.calculation if right else None)
            if isinstance(answer, Words) and right and isinstance(right.answer, Words):
                answer = self._in_the_keys_words(answer.text, right.answer.text)
            if isinstance(answer, Quantity) and right and self._leaves_out(answer.unit, right):
                answer = answer.expr
            if isinstance(answer, Expr) and (unit := worked.unit or (right and right.unit)):
                answer = self._in_coins(self._measured(answer, unit), unit)
            if isinstance(answer, Expr) and (frame := self._frame):
                sides = (substitute(side, {BOX.name: answer}) for side in frame.sides)
                answer = replace(frame, sides=tuple(sides))
            text = answer if isinstance(answer, str) else self._style.write(answer)
        except (MathsError, ArithmeticError):
            return ""
        if self._problem.says("bearing") and re.fullmatch(r"\d{3}°", plain(self._problem.key)):
            text = _in_three_figures(text)
        if _US_METRIC.search(self._problem.key):
            text = re.sub(r"(?<=me|li|Me|Li)tre", "ter", text)
        if short := _SHORT_ACCURACY.fullmatch(self._problem.key):
            text = _ACCURACY.sub(rf"{short[1]}\1\3{short[2]}\2\4{short[3]}", text)
        if self._has_ordinal:
            text = with_ordinals(text)
        return text if len(text) <= MAX_OPTION else ""

    @cached_property
    def _frame(self) -> Relation | None:
        """Beside a key that is an equation: the stem's with its box, or else the key's with one."""
        match self._problem.answer:
            case Relation((working, result), ("=",), ()) as key if not unknowns(key):
                shown = (piece.answer for piece in self._problem.maths)
                boxed = (r for r in shown if isinstance(r, Relation) and unknowns(r) == {BOX.name})
                own = Relation((working, BOX)) if is_literal(result) else None
                return next(boxed, own) if self._reshapes else None
        return None

    def _leaves_out(self, unit: str, right: Worked) -> bool:
        """Whether the right answer has this unit, and the key is its bare number."""
        is_bare = self._problem.literal is not None and not self._style.unit
        return self._reshapes and is_bare and unit == getattr(right.answer, "unit", None)

    @cached_property
    def _has_ordinal(self) -> bool:
        return bool(re.search(r"(?<![-./\d])\d+(?:st|nd|rd|th)\b", self._problem.key))

    def _like_the_keys(self, wrong: Op, right: Expr | None) -> Expr:
        """With as much worked out as the key has, or else as the key with one number changed."""
        key = self._problem.expr
        if not isinstance(key, Op) or not isinstance(right, Op) or right == key:
            return wrong
        match key.op, wrong:
            case "*", Op("/", (Op("*", (a, b)), Op("*", (c, d)))) if fraction_forms(key):
                return Op("/", (a, c)) * Op("/", (b, d))
        if all(map(is_literal, key.args)) and not all(map(is_literal, right.args)):
            return Op(wrong.op, tuple(num(exact(arg) or arg) for arg in wrong.args))
        pairs = zip(walk(right), walk(wrong), strict=False)
        changes = [
            (old, new) for (_, old), (_, new) in pairs if old != new and not isinstance(old, Op)
        ]
        places = [place for place, node in walk(key) if len(changes) == 1 and node == changes[0][0]]
        like = replace_at(key, places[0], changes[0][1]) if len(places) == 1 else wrong
        return like if equivalent(like, wrong) else wrong

    def differs_in_unit(self, unit: str) -> bool:
        """Whether the key is in another unit of the same sort, such as m or cm² for cm."""
        ours, theirs = unit_of(unit), unit_of(self._style.unit)
        if not ours or not theirs or ours == theirs:
            return False
        return ours.dimension.partition("^")[0] == theirs.dimension.partition("^")[0]

    def _measured(self, expr: Expr, unit: str) -> Expr | Answer:
        """A number of units, in the key's unit or pair of units where it converts to those."""
        key, value = self._problem.answer, exact(expr)
        if not self._reshapes:
            return Quantity(expr, unit)
        with suppress(MathsError):
            match key:
                case Several((Quantity(_, big), Quantity(_, small)), "+") if value is not None:
                    whole, rest = divmod(convert(value, unit, small), convert(1, big, small))
                    parts = (Quantity(num(whole), big), Quantity(num(rest), small))
                    return Several(parts, "+") if whole and rest else parts[not whole]
            if value is not None and unit != self._style.unit:
                return self._style.number(convert(value, unit, self._style.unit))
        return Quantity(expr, unit) if self.differs_in_unit(unit) else expr

    def _in_coins(self, answer: Expr | Answer, unit: str) -> Expr | Answer:
        """Beside a key of 45p go 8p and £4.80, and not 230.4p."""
        coin, size = self._style.unit, exact(answer) if isinstance(answer, Expr) else None
        if coin not in _COINS or unit not in (coin, _COINS[coin]) or size is None or size < 1:
            return answer
        if size >= 100 > (self._problem.value or 0):
            return Quantity(decimal(size / 100, 2), _COINS[coin])
        return num(round_to(size)) if (self._problem.value or 0) % 1 == 0 else answer

    def working(self, worked: Worked, option: str = "") -> str:
        """The note, the calculation and what that comes to, and then the option if that differs."""
        if worked.calculation is None:
            # A note that ends in an equation would seem to end at its answer.
            is_equation = "=" in worked.note.rpartition(":")[2]
            return _ending_at(option, worked.note) if is_equation else worked.note
        answer = self._answer(worked)
        result = answer if isinstance(answer, Expr) else sole_expr(answer)
        is_converted = isinstance(answer, Quantity) and _is_far(answer.expr, worked.calculation)
        if result is None or self.wants_calculation or is_converted:
            result = self._result(worked.calculation)
        line = show(worked.calculation)
        if line != (end := show(result)):
            line += f" {'=' if equivalent(worked.calculation, result) else '≈'} {end}"
        line = line if self.wants_calculation or end in plain(option) else _ending_at(option, line)
        if not worked.note:
            return line
        return f"{worked.note}{'' if worked.note.endswith(' then') else ':'} {line}"

    def forms(self, slip: Slip, right: Worked | None = None) -> Iterator[Slip]:
        """The slip's fraction as it first comes out, which shows how it arose, and cancelled."""
        is_fraction = slip.answer is None and not self.wants_calculation and self._takes_fractions
        if is_fraction and not self._cancels(right):
            raw = raw_fraction(slip.calculation)
            if raw and slip.calculation and raw != self._result(slip.calculation):
                # Nobody leaves 6/3 as it is, though many leave 5/5.
                if is_tidy(exact(raw), 0) and exact(raw) != 1:
                    yield replace(slip, answer=raw, variant=f"{slip.variant}~raw")
                else:
                    yield replace(slip, answer=raw)
                    slip = replace(slip, variant=f"{slip.variant}~cancelled")
        yield slip

    def _cancels(self, right: Worked | None) -> bool:
        """Whether the key's working was cancelled. It must not be the only option that is."""
        raw = raw_fraction(right.calculation) if right else None
        if raw is None or any(piece.answer == Quantity(raw) for piece in self._problem.maths):
            return False
        value, key = exact(raw), self._problem.expr
        is_reducible = value is not None and raw not in (lowest_terms(value), mixed_number(value))
        return is_reducible and key != raw

    @cached_property
    def _takes_fractions(self) -> bool:
        key = self._problem.expr
        return bool(key and fraction_forms(key)) or bool(
            self._is_bare_integer and self._problem.says(r"\d/\d")
        )

    @cached_property
    def _is_bare_integer(self) -> bool:
        key = self._problem.literal
        return key is not None and plain(self._problem.key).strip(". ") == str(key.numerator)

    @cached_property
    def wants_calculation(self) -> bool:
        """Whether the options are calculations, and not what they come to."""
        key = self._problem.expr
        if key is None or is_literal(key) or scientific(key) or variables(key):
            return False
        return bool(
            self._problem.says(_WORKING)
            and self._problem.says(r"\b(?:which|what|how (?:(?:\w+ )?you|c[ao])|you could)")
            and any(
                isinstance(n, Op) and n.op in ("+", "-", "*", "÷", "/", "·") for _, n in walk(key)
            )
        )

    def _answer(self, worked: Worked) -> Expr | Answer | str:
        answer, calculation = worked.answer, worked.calculation
        is_share = isinstance(answer, Op) and answer.op == "%"
        if self.wants_calculation and (is_share or isinstance(answer, Fraction | int | Num | None)):
            if calculation is None or is_literal(calculation):
                raise MathsError("The option has to be a calculation.")
            return calculation
        if isinstance(answer, Fraction | int):
            said = self._problem.says("how many") and count_like(self._problem.key, answer)
            return said or self._number(Fraction(answer), calculation)
        if self._reshapes and answer is not None and not isinstance(answer, str):
            key, number = self._problem.answer, self._style.number
            return listed_like_key(reshaped(like_key(answer, key, number), key, number), key)
        if answer is not None:
            return answer
        if calculation is None:
            raise MathsError("There is neither an answer nor a calculation.")
        return self._result(calculation)

    def _result(self, calculation: Expr) -> Expr:
        if (value := exact(calculation)) is not None:
            return self._number(value, calculation)
        keeps_pi = _has_pi(self._problem.expr) or self._problem.says(r"terms of (?:π|pi)")
        if variables(calculation) or (_has_pi(calculation) and keeps_pi and _is_plain(calculation)):
            return Polynomial.of(calculation).to_expr(decimals="." in show(calculation))
        if self._keeps_roots:
            with suppress(MathsError):
                return Surd(calculation).simplest
        size, key = approximate(calculation), self._problem.literal
        is_rounded = key is not None and key % 1 == 0 and abs(key) >= LEAST_ROUNDED <= abs(size)
        return self._style.number(round_to(size) if is_rounded else size)

    @cached_property
    def _keeps_roots(self) -> bool:
        key = self._problem.expr
        has_root = key is not None and any(
            isinstance(n, Op) and n.op == "root" for _, n in walk(key)
        )
        return has_root or bool(not self._reshapes and self._problem.says("exact|surd|radical"))

    def _number(self, value: Fraction, calculation: Expr | None) -> Expr:
        """In the key's form, or in that of the working if the key is a bare integer."""
        if " over " in self._problem.key:
            return mixed_number(value)
        if self._is_bare_integer and calculation and value.denominator > 1:
            forms = fraction_forms(calculation)
            if forms:
                return mixed_number(value) if "mixed" in forms else lowest_terms(value)
        return self._style.number(value)

    def _in_the_keys_words(self, wrong: str, right: str) -> str | Words:
        """The key, changed just as the task's own right words change into its wrong ones."""
        wrong, right = (rule_like(self._problem.key, each) for each in (wrong, right))
        ours, theirs = _TOKEN.findall(right.lower()), _TOKEN.findall(wrong.lower())
        if len(ours) != len(theirs) or _TOKEN.sub("", right) != _TOKEN.sub("", wrong):
            return Words(self._cased(wrong))
        pairs = list(zip(ours, theirs, strict=True))
        # A word that is repeated changes one use at a time.
        changes = {
            word: iter([b for a, b in pairs if a == word]) for word, new in pairs if word != new
        }
        in_key = _TOKEN.findall(self._problem.key.lower())
        if not all(in_key.count(old) == ours.count(old) for old in changes):
            return Words(self._cased(wrong))
        return _TOKEN.sub(
            lambda token: cased_like(
                token[0], next(changes.get(token[0].lower(), iter(())), token[0])
            ),
            self._problem.key,
        )

    def _cased(self, text: str) -> str:
        return text[:1].upper() + text[1:] if self._problem.key[:1].isupper() else text


def value_of(worked: Worked) -> Expr | None:
    """The number or expression that it comes to, before any styling, if it is one."""
    match worked.answer:
        case None:
            return worked.calculation
        case Fraction() | int():
            return num(worked.answer)
        case Num() | Var() | Op():
            return worked.answer
        case Quantity(expr, ""):
            return expr
    return None


def _in_three_figures(bearing: str) -> str:
    is_short = re.fullmatch(r"\d\d?°", plain(bearing))
    return re.sub(r"\d+", lambda size: size[0].zfill(3), bearing, count=1) if is_short else bearing


def _ending_at(option: str, working: str) -> str:
    """The working, and then the option if that has a number which the working does not reach."""
    offered = plain(option)
    is_reached = set(_DIGITS.findall(offered)) <= set(_DIGITS.findall(working))
    return working if is_reached else f"{working}, giving {offered}"


def _is_far(answer: Expr, calculation: Expr) -> bool:
    """Whether no rounding could have made the one from the other."""
    ours, theirs = exact(answer), exact(calculation)
    return bool(ours and theirs and not 0.5 < ours / theirs <= 2)


def _has_pi(expr: Expr | None) -> bool:
    return expr is not None and any(node == Var("pi") for _, node in walk(expr))


def _is_plain(expr: Expr) -> bool:
    """Whether π only multiplies it, so that it can be left in."""
    with suppress(MathsError):
        return all(power >= 0 for term in Polynomial.of(expr).terms for _, power in term)
    return False
