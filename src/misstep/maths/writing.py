"""Write trees and answers as plain text or LaTeX, with just the brackets that they need."""

import re
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths.answers import (
    Answer,
    Clock,
    Empty,
    Interval,
    Labelled,
    Matrix,
    Point,
    Quantity,
    Ratio,
    Relation,
    Several,
    Words,
)
from misstep.maths.latex import DOT, GREEK
from misstep.maths.symbols import FUNCTION
from misstep.maths.tree import CIRCULAR, CONSTANTS, Expr, Num, Op, Var
from misstep.maths.units import CURRENCIES, unit_of

_SUM, _TERM, _SIGNED, _FRACTION, _PRODUCT, _POWER, _ATOM = range(7)
_COMMANDS = {
    "±": r"\pm",
    "≤": r"\leq",
    "≥": r"\geq",
    "≠": r"\neq",
    "≈": r"\approx",
    "≡": r"\equiv",
    "×": r"\times",
    "÷": r"\div",
    "□": r"\square",
    "∞": r"\infty",
    "∪": r"\cup",
    "∅": r"\emptyset",
    "⟨": r"\langle ",
    "⟩": r"\rangle",
} | {letter: "\\" + name for name, letter in GREEK.items()}
_NAMES = CONSTANTS | {"?": "□"}
_NAMED = re.compile(FUNCTION)
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


@dataclass(frozen=True, slots=True)
class Notation:
    """The choices that differ between publishers. The defaults are those of `plain`."""

    latex: bool = False
    bar: str = "/"
    r"""`/`, ` over `, or a command such as `\frac`."""
    whole: str = " "
    """Between the parts of a mixed number."""
    minus: str = "-"
    times: str = "×"
    space: str = " "
    """Round +, - and =."""
    gap: str = ""
    """Between a coefficient and its letter."""
    thousands: str = ""
    comma: str = ", "
    colon: str = ":"
    superscripts: bool = False
    bare_powers: bool = False
    """10^-3 and not 10^(-3)."""
    spelled_units: bool = False
    unit_gap: str = " "
    point: str = "."
    """The decimal mark."""
    ellipsis: str = ""
    """What ends a recurring decimal that is written out, and not dotted."""
    infinity: str = "∞"
    brackets: str = "()"
    """Round coordinates: `()` or `⟨⟩`."""
    matrix: str = "bmatrix"
    bare_arguments: bool = False
    """sin x and not sin(x)."""
    bare_degrees: bool = False
    """sin 30 and not sin 30°."""
    raised_inverses: bool = False
    """sin^-1 and not arcsin."""
    sign_on_top: bool = False
    """A negative fraction has its sign in its numerator."""
    typed: bool = False
    """sqrt(2) and pi, and not √2 and π."""
    choices: str = ""
    """`binom`, `(` for C(5, 2), or empty for 5C2."""

    def write(self, thing: Expr | Answer) -> str:
        match thing:
            case Num():  # First, as it is by far the commonest.
                return self.digits(thing)
            case Quantity(expr, unit):
                return self.measure(expr, unit)
            case Ratio(parts, units):
                return self.colon.join(map(self.measure, parts, units or [""] * len(parts)))
            case Relation(sides, signs, units):
                first, *rest = map(self.measure, sides, units or [""] * len(sides))
                return first + "".join(self.sign(s) + r for s, r in zip(signs, rest, strict=False))
            case Point(coords, True) if self.latex:
                rows = r" \\ ".join(map(self.write, coords))
                return rf"\left(\begin{{array}}{{c}}{rows}\end{{array}}\right)"
            case Point(coords, True):
                return f"({'; '.join(map(self.write, coords))})"
            case Point(coords):
                left, right = map(self.symbol, self.brackets)
                return left + self.comma.join(map(self.write, coords)) + right
            case Interval(low, high, (first, last)):
                return "(["[first] + self.write(low) + self.comma + self.write(high) + ")]"[last]
            case Empty():
                return self.symbol("∅")
            case Matrix():
                return self.grid(thing)
            case Labelled(label, answer):
                return self.words(f"{label}: ") + self.write(answer)
            case Several(items, "or") if all(isinstance(item, Interval) for item in items):
                return f" {self.symbol('∪')} ".join(map(self.write, items))
            case Clock(hour, minute, suffix):
                return (
                    f"{hour}:{minute:02}{self.words(f' {suffix}')}"
                    if suffix
                    else f"{hour:02}:{minute:02}"
                )
            case Several(items, joiner):
                link = {",": ", ", "+": " "}.get(joiner) or self.words(f" {joiner} ")
                return link.join(map(self.write, items))
            case Words(text):
                return self.words(text)
        return self.ranked(thing)[0]

    def words(self, text: str) -> str:
        return rf"\text{{{text}}}" if self.latex else text

    def symbol(self, symbol: str) -> str:
        return _COMMANDS.get(symbol, symbol) if self.latex else symbol

    def grid(self, matrix: Matrix) -> str:
        along, down = (" & ", r" \\ ") if self.latex else (", ", "; ")
        rows = down.join(along.join(map(self.write, row)) for row in matrix.rows)
        factor = "" if matrix.factor is None else self.at_least(_SIGNED, matrix.factor)
        if self.latex:
            return rf"{factor}\begin{{{self.matrix}}} {rows} \end{{{self.matrix}}}"
        return f"{factor} × [{rows}]" if factor else f"[{rows}]"

    def sign(self, sign: str) -> str:
        if self.latex and sign in _COMMANDS:
            return f" {_COMMANDS[sign]} "
        return self.space + (self.minus if sign == "-" else sign) + self.space

    def measure(self, expr: Expr, unit: str) -> str:
        if not unit:
            return self.write(expr)
        text = self.at_least(_TERM, expr)
        if unit[0] == "°" and text.endswith("}") and "^" in text:
            text = self.bracketed(text)
        if unit in CURRENCIES:
            sign = self.minus if text.startswith(self.minus) else ""
            return sign + ("\\$" if self.latex and unit == "$" else unit) + text.removeprefix(sign)
        if self.spelled_units and (known := unit_of(unit)):
            return text + self.words(f" {known.singular if text == '1' else known.plural}")
        if unit[0] == "°":
            scale = unit[1:] and rf" \mathrm{{{unit[1:]}}}"
            return text + (r"^{\circ}" + scale if self.latex else unit)
        if self.latex:
            name = re.sub(
                r"[^\^/\d]+", lambda m: rf"\mathrm{{{'~' * (not m.start())}{m[0]}}}", unit
            )
            return f"{text} " + re.sub(r"\^(\d)", r"^{\1}", name)
        if self.superscripts:
            unit = unit.replace("^", "").translate(_SUPERSCRIPTS)
        elif unit in ("day", "week", "month", "year", "cup") and text != "1":
            unit += "s"
        return text + ("" if unit in "p¢" else self.unit_gap) + unit

    def digits(self, number: Num) -> str:
        top, bottom = number.value.as_integer_ratio()
        if not number.places and not self.thousands:
            return str(top // bottom)
        scaled = top * 10**number.places // bottom
        whole, part = divmod(scaled, 10**number.places)
        text = f"{whole:,}".replace(",", self.thousands)
        if not number.places:
            return text
        places = list(str(part).zfill(number.places))
        if number.recurring and self.ellipsis:
            cycle = places[-number.recurring :] * (1 + 4 // (number.recurring + 1))
            return text + self.point + "".join(places + cycle) + self.ellipsis
        for index in {-number.recurring, -1} if number.recurring else ():
            places[index] = rf"\dot{{{places[index]}}}" if self.latex else places[index] + DOT
        return text + self.point + "".join(places)

    def at_least(self, rank: int, expr: Expr, leading: bool = True) -> str:
        """In brackets if it binds looser than `rank`, or has a sign that would meet another."""
        text, own = self.ranked(expr)
        clashes = not leading and text.startswith((self.minus, "±", r"\pm"))
        return self.bracketed(text) if own < rank or clashes else text

    def bracketed(self, text: str) -> str:
        return rf"\left({text}\right)" if "frac{" in text else f"({text})"

    def ranked(self, expr: Expr) -> tuple[str, int]:
        """The text, and how tightly it holds together."""
        if isinstance(expr, Num):
            return self.digits(expr), _ATOM
        if isinstance(expr, Var):
            return self.letter(expr.name), _ATOM
        a, b = expr.args[0], expr.args[-1]
        match expr.op:
            case "neg" if self.sign_on_top and isinstance(a, Op) and a.op == "/":
                return self.fraction(-a.args[0], a.args[1]), _SIGNED
            case "neg":
                inner = self.at_least(_SIGNED, a, leading=False)
                return self.minus + inner, _SIGNED
            case "±" if len(expr.args) == 1:
                return (r"\pm " if self.latex else "±") + self.at_least(_FRACTION, a), _SIGNED
            case "+" | "-" | "±":
                right = self.at_least(_SUM if expr.op == "+" else _TERM, b, leading=False)
                return self.write(a) + self.sign(expr.op) + right, _SUM
            case "*" | "÷" | "of":
                return self.term(expr.op, a, b), _TERM
            case "·":
                return self.product(a, b)
            case "/":
                return self.fraction(a, b), _PRODUCT if self.bar[0] == "\\" else _FRACTION
            case "mixed":
                text = self.at_least(_ATOM, a) + self.whole + self.fraction(expr.args[1], b)
                if _is_whole(*expr.args):
                    return text, _PRODUCT if self.bar[0] == "\\" else _FRACTION
                return self.ranked(a + Op("/", expr.args[1:]))
            case "%":
                is_vulgar = isinstance(a, Op) and a.op in ("mixed", "/") and _is_whole(*a.args)
                amount = self.at_least(_FRACTION if is_vulgar else _ATOM, a)
                return amount + (self.gap + r"\%" if self.latex else "%"), _FRACTION
            case "^":
                if isinstance(a, Op) and a.op in CIRCULAR and isinstance(b, Num):
                    return self.function(a, self.raised(b)), _POWER
                return self.at_least(_ATOM, a) + self.raised(b), _POWER
            case "root":
                return self.root(a, self.write(b)), _POWER
            case "()":
                return self.bracketed(self.write(a)), _ATOM
            case "abs":
                return f"|{self.write(a)}|", _ATOM
            case "°":
                return self.at_least(_ATOM, a) + (r"^{\circ}" if self.latex else "°"), _FRACTION
            case "!":
                return self.at_least(_ATOM, a) + "!", _POWER
            case "C" | "P":
                return self.count(expr.op, a, b), _POWER
            case "call":
                return self.write(a) + self.bracketed(self.write(b)), _POWER
        return self.function(expr), _POWER

    def letter(self, name: str) -> str:
        name = _NAMES.get(name, name)
        if name == "∞" and self.infinity != name:
            return self.infinity
        if name == "π" and self.typed:
            return "pi"
        if len(name) == 1:
            return self.symbol(name)
        name = name.replace("^-1", self.raised(-Num(Fraction(1))))
        if not self.latex:
            return name
        return self.symbol(name[0]) + re.sub(r"_\(?([^)']+)\)?", r"_{\1}", name[1:])

    def function(self, expr: Op, raised: str = "") -> str:
        name, (argument, *base) = str(expr.op), expr.args
        match argument:
            case Op("°", (Num(size) as angle,)) if self.bare_degrees and size >= 7:
                argument = angle
        # LaTeX has no command for the last three inverses.
        if name.startswith("arc") and (self.raised_inverses or name[3:] in CIRCULAR[3:]):
            name, raised = name[3:], self.raised(-Num(Fraction(1)))
        if base:
            name += (
                f"_{{{self.write(base[0])}}}" if self.latex else "_" + self.tight(_ATOM, base[0])
            )
        name, text = "\\" * self.latex + name + raised, self.write(argument)
        if isinstance(argument, Op) and argument.op == "abs":
            return name + text
        if self.bare_arguments and re.fullmatch(r"[\d.]*(?:\\?[^\W\d]+)?(?:°|\^.\\circ.)?", text):
            return f"{name} {text}"
        return name + self.bracketed(text)

    def count(self, sign: str, total: Expr, taken: Expr) -> str:
        n, r = self.write(total), self.write(taken)
        if self.choices == "binom" and sign == "C" and self.latex:
            return rf"\binom{{{n}}}{{{r}}}"
        if self.choices == "(" or not (n + r).isdecimal():
            return f"{sign}({n}{self.comma}{r})"
        return f"{{}}^{{{n}}}{sign}_{{{r}}}" if self.latex else n + sign + r

    def term(self, op: str, a: Expr, b: Expr) -> str:
        sign = {"*": self.times, "of": self.words(" of ").strip()}.get(op, op)
        sign = _COMMANDS.get(sign, sign) if self.latex else sign
        is_product = op == "*" and isinstance(b, Op) and b.op == "*" and "÷" not in show(b)
        right = self.at_least(_TERM if is_product else _SIGNED, b, leading=False)
        return f"{self.at_least(_TERM, a)} {sign} {right}"

    def product(self, a: Expr, b: Expr) -> tuple[str, int]:
        if isinstance(a, Op) and a.op == "neg":
            return self.ranked(-Op("·", (a.args[0], b)))
        left, right = self.at_least(_PRODUCT, a), self.at_least(_PRODUCT, b)
        if (
            re.match(r"\d|\\.?frac|\{\}", right)
            or (right[0] == "|" and not isinstance(a, Num))
            or re.fullmatch("[A-Z]{2}", left[-1] + right[0])
        ):
            return self.term("*", a, b), _TERM
        if re.search(rf"(?:{FUNCTION})\S* \S+$", left) and not _NAMED.match(right.lstrip("\\")):
            return self.term("*", a, b), _TERM  # It would run into a bare argument.
        ends_in_command = re.search(r"\\[a-z]+$", left) or (
            _NAMED.match(right) and (left[-1].isalpha() or " " in left)
        )
        gap = "" if right.startswith(("(", r"\left")) else " " if ends_in_command else self.gap
        return left + gap + right, _PRODUCT

    def fraction(self, top: Expr, bottom: Expr) -> str:
        if self.bar[0] == "\\":
            return f"{self.bar}{{{self.write(top)}}}{{{self.write(bottom)}}}"
        return self.tight(_PRODUCT, top) + self.bar + self.tight(_POWER, bottom)

    def tight(self, rank: int, expr: Expr) -> str:
        return self.at_least(rank, expr).replace(" + ", "+").replace(" - ", "-")

    def raised(self, exponent: Expr) -> str:
        text = self.write(exponent)
        if self.latex:
            return f"^{{{text}}}"
        if self.superscripts and re.fullmatch(r"-?\d+", text):
            return text.translate(_SUPERSCRIPTS)
        if self.bare_powers and re.fullmatch(r"-\d+", text):
            return f"^{text}"
        return "^" + self.tight(_ATOM, exponent)

    def root(self, radicand: Expr, degree: str) -> str:
        if self.latex:
            return rf"\sqrt{'' if degree == '2' else f'[{degree}]'}{{{self.write(radicand)}}}"
        if self.typed and degree == "2":
            return f"sqrt({self.write(radicand)})"
        sign = {"2": "√", "3": "∛", "4": "∜"}.get(degree, f"√[{degree}]")
        return sign + self.tight(_ATOM, radicand)


def _is_whole(*parts: Expr) -> bool:
    return all((isinstance(part, Num) and not part.places) or part == Var("?") for part in parts)


PLAIN = Notation()
LATEX = Notation(latex=True, bar=r"\frac", whole="")


def show(thing: Expr | Answer, latex: bool = False) -> str:
    """As plain text, or as LaTeX without delimiters."""
    return (LATEX if latex else PLAIN).write(thing)
