"""Read tokens as expressions.

From loosest to tightest: + and -; ×, ÷ and "of"; a sign; the fraction bar; side by side; powers.
Every rule takes as much as it can and leaves the rest, so the parser can be run along a sentence.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar, cast

from misstep.maths.answers import Quantity
from misstep.maths.latex import DOT
from misstep.maths.symbols import FUNCTIONS
from misstep.maths.tokens import EULER_SIGN, IMAGINARY_SIGN, Token
from misstep.maths.tree import (
    INVERSES,
    PI,
    Expr,
    MathsError,
    Num,
    Op,
    Operator,
    Var,
    beside,
    call,
    degrees,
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
_NAMES = {"π": "pi", "□": "?", "∞": "infinity", EULER_SIGN: "euler", IMAGINARY_SIGN: "imaginary"}
_STARTS_A_FACTOR = {"(", "[", "C", "P", *_ROOTS, *FUNCTIONS}
_ENDS_A_NUMBER = {"", "+", "-", "×", "÷", ")", ",", ":", *RELATIONS}
_END = Token("word", "", 0, 0, False)
T = TypeVar("T")


class TooComplexError(MathsError):
    """The text is past the limits on length or nesting."""


class ExpressionParser:
    def __init__(self, tokens: list[Token], counting: bool = False) -> None:
        """With `counting`, a column of two numbers is a binomial coefficient."""
        self.counting = counting
        self.in_function = self.in_modulus = False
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
        at = self.at
        if signs and not self.take(*signs):
            return None
        depth, units = self.depth, len(self.units)
        try:
            return rule()
        except TooComplexError:
            raise
        except MathsError:
            self.at, self.depth = at, depth
            del self.units[units:]
            return None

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
        token, after = self.tokens[self.at], self.tokens[self.at + 1]
        if token.kind == "number" and after.text in _ENDS_A_NUMBER:  # by far the commonest case
            return self.atom()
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
        is_sign = token.kind == "sign"
        if token.text == "|":  # It opens a modulus unless one is open already.
            return not token.spaced and not self.in_modulus
        if not (
            token.text in _STARTS_A_FACTOR if is_sign else token.kind in ("letter", "function")
        ):
            return False
        if not token.spaced or token.text in FUNCTIONS:
            return True
        last = self.tokens[self.at - 1]
        is_algebraic = last.kind == "letter" or self.tokens[self.at - 2].text == "^"
        if token.text in "([":
            # 2p (p + 1) is a product, but neither "x^2 (x > 0)" nor "3x (2 marks)" parses as one.
            is_term = is_algebraic and isinstance(left, Op)
            return last.text == ")" or isinstance(left, Num) or is_term
        # "2 x + 1" and "x^2 y^3" are products, but "7 r 2" and "5 □ 3" are not.
        is_letter = token.text.islower() and self.peek(1).kind != "number"
        if is_letter and self.peek(1).text == "^" and (is_algebraic or last.text == ")"):
            return True
        is_coefficient = is_literal(left) or last.text == "π"
        return is_coefficient and (is_letter or token.kind == "sign")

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
            self.at += 1
            if self.in_function and unit.symbol == "°":
                return degrees(expr)
            self.note_unit(unit.symbol)
        return expr

    def note_unit(self, symbol: str) -> None:
        if self.units and self.units[0] != symbol:
            raise MathsError("One expression has one unit.")
        self.units.append(symbol)

    def power(self) -> Expr:
        base = self.atom()
        if self.peek().text in ("!", "C", "P") and not self.peek().spaced:
            base = self.counted(base)
        exponent = self.attempt(lambda: self.nested(self.exponent), "^")
        return base if exponent is None else base ** _bare(exponent)

    def counted(self, total: Expr) -> Expr:
        """5!, 5C2 or 5P2."""
        if self.take("!"):
            return Op("!", (total,))
        if self.peek(1).kind == "number" and (sign := self.take("C", "P")):
            return Op(cast(Operator, sign), (total, self.atom()))
        return total

    def exponent(self) -> Expr:
        return -self.power() if self.take("-") else self.power()

    def atom(self) -> Expr:
        token = self.peek()
        self.advance(1)
        if token.kind == "number":
            return _number(token.text)
        if token.kind == "letter":
            return Var(_NAMES.get(token.text, token.text))
        if token.kind == "function":
            return self.nested(lambda: self.application(token.text))
        if token.text == "(" and self.peek(1).text == "∘":
            return self.nested(self.composition)
        if closer := {"(": ")", "[": "]", "|": "|"}.get(token.text):
            if closer == "|" and self.peek().spaced and self.peek().text != "-":
                raise MathsError("A table's rule is no modulus sign.")
            outside, self.in_modulus = self.in_modulus, closer == "|"
            try:
                inner = self.nested(self.sum)
            finally:
                self.in_modulus = outside
            if self.counting and self.take(";"):
                taken = self.nested(self.sum)
                self.expect(closer)
                return Op("C", (inner, taken))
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
        if token.kind == "sign" and token.text in FUNCTIONS:
            return self.nested(lambda: self.named(FUNCTIONS[token.text]))
        if token.kind == "sign" and token.text in ("C", "P"):
            self.expect("(")
            total = self.nested(self.sum)
            self.expect(",")
            taken = self.nested(self.sum)
            self.expect(")")
            return Op(cast(Operator, token.text), (total, taken))
        raise MathsError(f"Expected a number or a letter, not {token.text or 'the end'!r}.")

    def named(self, function: Operator) -> Expr:
        """What follows the name in sin^2 x, tan^-1(x), log_2 8 or log2(8)."""
        base = None
        if function == "log":
            is_base = self.peek().kind == "number" and self.peek(1).text == "("
            if self.take("_") or (is_base and not self.peek().spaced):
                base = _bare(self.atom())
        exponent = _bare(self.exponent()) if self.take("^") else None
        if exponent == num(-1) and function in INVERSES:
            function, exponent = INVERSES[function], None
        outside, self.in_function = self.in_function, True
        try:
            argument = self.argument()
        finally:
            self.in_function = outside
        if function in INVERSES and all(node != PI for _, node in walk(argument)):
            argument = _in_degrees(argument)
        value = Op(function, (argument,) if base is None else (argument, base))
        return value if exponent is None else value**exponent

    def argument(self) -> Expr:
        """In brackets, or else the product up to the next space or function, as in sin 2x."""
        if self.peek().text in ("(", "[", "|"):
            return self.measured(_bare(self.atom()))
        argument = self.vulgar() or self.power()
        while self.peek().kind == "letter" and not self.peek().spaced:
            argument = beside(argument, self.power())
        return self.measured(argument) if self.peek().text == "°" else argument

    def application(self, name: str) -> Expr:
        """What follows the letter in f(2), f^-1(x) or fg(x)."""
        if self.take("^"):
            if _bare(self.atom()) != num(-1):
                raise MathsError("Only the inverse of a function is read.")
            name += "^-1"
        self.take("∘")
        if self.peek().text != "(" and self.peek().kind != "function":
            raise MathsError("Expected the function's argument.")
        return call(name, _bare(self.atom()))

    def composition(self) -> Expr:
        """What follows the first bracket in (f ∘ g)(x)."""
        names = []
        while self.peek().kind == "function":
            names.append(self.peek().text)
            self.advance(1)
            self.take("∘")
        self.expect(")")
        value = _bare(self.atom())
        for name in reversed(names):
            value = call(name, value)
        return value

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


def _in_degrees(angle: Expr) -> Expr:
    """The numbers of sin 40 and cos(90 - x) are meant in degrees, and those of sin(x + 2) not."""
    nodes = [node for _, node in walk(angle)]
    if all(isinstance(n, Num) or (isinstance(n, Op) and n.op in ("+", "-", "neg")) for n in nodes):
        is_past_a_turn = any(isinstance(node, Num) and node.value >= 7 for node in nodes)
        return degrees(angle) if is_past_a_turn else angle
    match angle:
        case Op("+" | "-" as op, parts):
            is_round = (isinstance(p, Num) and p.value and not p.value % 15 for p in parts)
            return Op(
                op, tuple(degrees(p) if r else p for p, r in zip(parts, is_round, strict=True))
            )
    return angle


def _number(text: str) -> Expr:
    written = cast(Num, num(text.replace(DOT, "")))
    if DOT not in text:
        return written
    period = len(text[text.index(DOT) - 1 :].replace(DOT, ""))
    repeated = written.value * 10**written.places % 10**period
    tail = repeated / Fraction(10**written.places * (10**period - 1))
    return Num(written.value + tail, written.places, period)
