"""Read tokens as relations, ratios, points, intervals and matrices, made of expressions."""

from misstep.maths.answers import Answer, Interval, Matrix, Point, Quantity, Ratio, Relation
from misstep.maths.expressions import RELATIONS, ExpressionParser
from misstep.maths.tokens import Token
from misstep.maths.tree import (
    INFINITY,
    Expr,
    MathsError,
    degrees,
    unbracketed,
)

MAX_COORDINATES = 6


class Parser(ExpressionParser):
    def __init__(self, tokens: list[Token], counting: bool = False) -> None:
        super().__init__(tokens, counting)
        self.has_commas = any(token.text in (",", ";") for token in tokens)

    def statement(self) -> Answer:
        """The longest point, ratio, relation or quantity that starts here."""
        self.first, self.depth = self.at, 0
        if self.opens_array() and (array := self.attempt(self.array)):
            return array
        parts, signs = [self.quantity()], list[str]()
        if (
            self.has_commas
            and self.peek().text in ("[", "×")
            and (scaled := self.attempt(self.scaled))
        ):
            return Matrix(scaled.rows, unbracketed(parts[0].expr))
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
        scaled = self.attempt(self.scaled) if self.peek().text in ("[", "×") else None
        if scaled:
            raise MathsError("A matrix is no side of a relation.")
        if self.peek().text == ":" and self.peek(1).kind == "number" and not self.peek(1).spaced:
            raise MathsError("A ratio is no side of a relation.")
        return side

    def opens_array(self) -> bool:
        return self.has_commas and self.peek().text in ("(", "[", "⟨")

    def array(self) -> Point | Interval | Matrix:
        """Entries in brackets, with commas along a row and semicolons between rows."""
        opener = self.take("(", "[", "⟨")
        rows = [[self.entry()]]
        while separator := self.take(",", ";"):
            rows += [[]] * (separator == ";")
            rows[-1].append(self.entry())
        brackets = opener + self.take(")", "]", "⟩")
        entries = tuple(entry for row in rows for entry in row)
        if len(rows) == 1 and len(entries) == 2 and brackets in ("()", "(]", "[)", "[]"):
            low, high = entries
            if brackets != "()" or {INFINITY, -INFINITY} & {low, high}:
                return Interval(low, high, (brackets[0] == "[", brackets[1] == "]"))
        if brackets not in ("()", "[]", "⟨⟩") or len({*map(len, rows)}) > 1 or len(entries) < 2:
            raise MathsError("That is no point, interval or matrix.")
        if len(rows[0]) > 1 and (len(rows) > 1 or opener == "["):
            return Matrix(tuple(map(tuple, rows)))
        if len(entries) > MAX_COORDINATES or (self.counting and len(rows) == 2):
            raise MathsError(f"A point has up to {MAX_COORDINATES} coordinates.")
        return Point(entries, len(rows) > 1)

    def entry(self) -> Expr:
        """The 60° of (2, 60°) stays an angle."""
        self.units = []
        expr = self.sum()
        return degrees(expr) if self.units == ["°"] else expr

    def scaled(self) -> Matrix:
        self.take("×")
        if not isinstance(matrix := self.array(), Matrix):
            raise MathsError("Expected a matrix.")
        return matrix
