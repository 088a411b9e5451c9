"""Read tokens as expressions, relations, ratios and points.

From loosest to tightest: + and -; ×, ÷ and "of"; a sign; the fraction bar; side by side; powers.
Every rule takes as much as it can and leaves the rest, so the parser can be run along a sentence.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar, cast

from misstep.maths.answers import Answer, Point, Quantity, Ratio, Relation
from misstep.maths.latex import DOT
from misstep.maths.tokens import FUNCTIONS, Token
from misstep.maths.tree import (
    Expr,
    MathsError,
    Num,
    Op,
    Operator,
    Var,
    beside,
    is_literal,
    num,
    root,
    walk,
)
from misstep.maths.units import CURRENCIES, unit_of

MAX_TOKENS = 200
"""In one expression or relation."""
MAX_NESTING = 20

RELATIONS = ("=", "<", ">", "≤", "≥", "≠", "≈", "≡")
_ROOTS = {"√": 2, "∛": 3, "∜": 4}
_NAMES = {"π": "pi", "□": "?"}
_END = Token("word", "", 0, 0, False)
T = TypeVar("T")


class TooComplexError(MathsError):
    """The text is past the limits on length or nesting."""


class Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.length = len(tokens)
        # Padded, so that looking past the end needs no test.
        self.tokens = tokens + [_END] * 8
        self.at = 0
        self.first = 0
        self.depth = 0
        self.units: list[str] = []

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.at + ahead]

    def take(self, *signs: str) -> str:
        """Consume the next token if it is one of `signs`."""
        token = self.tokens[self.at]
        if token.text not in signs or token.kind != "sign":
            return ""
        self.at += 1
        return token.text

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            raise MathsError(f"Expected {sign!r}.")

    def attempt(self, rule: Callable[[], T], *signs: str) -> T | None:
        """Read one of `signs`, if any are given, and then `rule`; or else consume nothing."""
        at, depth, units = self.at, self.depth, len(self.units)
        if signs and not self.take(*signs):
            return None
        try:
            return rule()
        except TooComplexError:
            raise
        except MathsError:
            self.at, self.depth = at, depth
            del self.units[units:]
            return None

    def statement(self) -> Answer:
        """The longest point, ratio, relation or quantity that starts here."""
        self.first, self.depth = self.at, 0
        if point := self.attempt(self.point, "("):
            return point
        parts, signs = [self.quantity()], list[str]()
        while not self.peek().spaced and not self.peek(1).spaced:
            if not (part := self.attempt(self.quantity, ":")):
                break
            parts.append(part)
        is_ratio = len(parts) > 1
        while not is_ratio:
            sign = self.peek().text
            if not (part := self.attempt(self.side, *RELATIONS)):
                break
            parts.append(part)
            signs.append(sign)
        exprs, units = tuple(p.expr for p in parts), tuple(p.unit for p in parts)
        units = units if any(units) else ()
        if is_ratio:
            return Ratio(exprs, units)
        return Relation(exprs, tuple(signs), units) if signs else parts[0]

    def side(self) -> Quantity:
        side = self.quantity()
        if self.peek().text == ":" and self.peek(1).kind == "number" and not self.peek(1).spaced:
            raise MathsError("A ratio is no side of a relation.")
        return side

    def point(self) -> Point:
        coords, column = [self.sum()], False
        while separator := self.take(",", ";"):
            coords.append(self.sum())
            column = separator == ";"
        self.expect(")")
        if len(coords) not in (2, 3):
            raise MathsError("A point has two or three coordinates.")
        return Point(tuple(coords), column)

    def quantity(self) -> Quantity:
        self.units = []
        expr = self.sum()
        unit = self.units[0] if self.units else ""
        if len(self.units) > 1:
            ops = {node.op for _, node in walk(expr) if isinstance(node, Op)}
            if not ops & {"+", "-"}:
                power = unit_of(f"{unit}^{len(self.units)}")
                unit = power.symbol if power and not ops & {"÷"} else ""
        return Quantity(expr, unit)

    def sum(self) -> Expr:
        return self.chain(self.term, {"+": "+", "-": "-", "±": "±"})

    def term(self) -> Expr:
        return self.chain(self.signed, {"×": "*", "÷": "÷", "of": "of"})

    def chain(self, rule: Callable[[], Expr], operators: dict[str, Operator]) -> Expr:
        left = rule()
        while (sign := self.peek().text) in operators:
            # "3 of 12" counts things, where "3/4 of 12" and "0.3 of 12" multiply.
            if sign == "of" and not (
                isinstance(left, Op) or (isinstance(left, Num) and left.places)
            ):
                break
            if (right := self.attempt(rule, sign)) is None:
                break
            left = Op(operators[sign], (left, right))
        return left

    def signed(self) -> Expr:
        sign = self.take("-", "+", "±")
        if not sign:
            return self.quotient()
        inner = self.nested(self.signed)
        return inner if sign == "+" else Op("neg" if sign == "-" else "±", (inner,))

    def quotient(self) -> Expr:
        left = self.product()
        while (right := self.attempt(self.denominator, "/")) is not None:
            left = Op("/", (_bare(left), _bare(right)))
        return self.measured(left)

    def denominator(self) -> Expr:
        return -self.product() if self.take("-") else self.product(fractions=False)

    def product(self, fractions: bool = True) -> Expr:
        if self.peek().text in CURRENCIES and self.peek().text:
            self.note_unit(self.peek().text)
            self.at += 1
            if self.take("-"):
                return -self.nested(self.product)
        left = (self.vulgar() if fractions else None) or self.power()
        if self.take("%"):
            return Op("%", (left,))
        while self.adjoins(left) and (right := self.attempt(self.power)) is not None:
            left = beside(_bare_fraction(left), _bare_fraction(right))
        return left

    def adjoins(self, left: Expr) -> bool:
        token = self.peek()
        if token.kind == "number":
            return not token.spaced and self.tokens[self.at - 1].kind != "number"
        if token.kind != "letter" and token.text not in ("(", "[", *_ROOTS, *FUNCTIONS):
            return False
        if not token.spaced:
            return True
        if token.text in "([":
            return self.tokens[self.at - 1].text == ")" or isinstance(left, Num)
        # "2 x + 1" is a product, but "7 r 2" and "5 □ 3" are not.
        is_letter = token.text.islower() and self.peek(1).kind != "number"
        return is_literal(left) and (is_letter or token.kind == "sign")

    def vulgar(self) -> Expr | None:
        """A fraction of whole numbers or a mixed number, so that 1/2x is half of x."""
        for length in (4, 3):
            if self.tokens[self.at + length - 2].text != "/":
                continue
            *whole, top, _, bottom = self.tokens[self.at : self.at + length]
            if self.peek(length).text == "^" or (whole and not top.spaced):
                continue
            texts = [token.text for token in (*whole, top, bottom)]
            if all(text.isdecimal() or text == "□" for text in texts):
                self.advance(length)
                parts = tuple(Var("?") if text == "□" else num(text) for text in texts)
                return Op("mixed" if whole else "/", parts)
        return None

    def measured(self, expr: Expr) -> Expr:
        if self.peek().kind == "unit" and (unit := unit_of(self.peek().text)):
            self.note_unit(unit.symbol)
            self.at += 1
        return expr

    def note_unit(self, symbol: str) -> None:
        if self.units and self.units[0] != symbol:
            raise MathsError("One expression has one unit.")
        self.units.append(symbol)

    def power(self) -> Expr:
        base = self.atom()
        exponent = self.attempt(lambda: self.nested(self.exponent), "^")
        return base if exponent is None else base ** _bare(exponent)

    def exponent(self) -> Expr:
        return -self.power() if self.take("-") else self.power()

    def atom(self) -> Expr:
        token = self.peek()
        self.advance(1)
        if token.kind == "number":
            return _number(token.text)
        if token.kind == "letter":
            return Var(_NAMES.get(token.text, token.text))
        if closer := {"(": ")", "[": "]", "|": "|"}.get(token.text):
            if closer == "|" and self.peek().spaced and self.peek().text != "-":
                raise MathsError("A table's rule is no modulus sign.")
            inner = self.nested(self.sum)
            self.expect(closer)
            return Op("abs" if closer == "|" else "()", (inner,))
        if token.text in _ROOTS:
            degree = num(_ROOTS[token.text])
            if self.take("["):
                degree = self.nested(self.sum)
                self.expect("]")
            return root(
                _bare(self.nested(self.exponent if self.peek().text == "-" else self.atom)), degree
            )
        if token.text in FUNCTIONS:
            angle = self.nested(self.atom)
            self.at += self.peek().text == "°"
            self.units = [unit for unit in self.units if unit != "°"]
            return Op(cast(Operator, token.text), (_bare(angle),))
        raise MathsError(f"Expected a number or a letter, not {token.text or 'the end'!r}.")

    def advance(self, count: int) -> None:
        self.at += count
        if self.at - self.first > MAX_TOKENS:
            raise TooComplexError(f"An expression may have up to {MAX_TOKENS} symbols.")

    def nested(self, rule: Callable[[], Expr]) -> Expr:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise TooComplexError(f"An expression may be nested up to {MAX_NESTING} deep.")
        inner = rule()
        self.depth -= 1
        return inner


def _bare(expr: Expr) -> Expr:
    """Without the one pair of brackets that linear text needs and stacked writing does not."""
    return expr.args[0] if isinstance(expr, Op) and expr.op == "()" else expr


def _bare_fraction(expr: Expr) -> Expr:
    inner = _bare(expr)
    return inner if isinstance(inner, Op) and inner.op == "/" else expr


def _number(text: str) -> Expr:
    written = cast(Num, num(text.replace(DOT, "")))
    if DOT not in text:
        return written
    period = len(text[text.index(DOT) - 1 :].replace(DOT, ""))
    repeated = written.value * 10**written.places % 10**period
    tail = repeated / Fraction(10**written.places * (10**period - 1))
    return Num(written.value + tail, written.places, period)
