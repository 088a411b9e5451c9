"""Flatten LaTeX to linear text. Nothing is expanded or executed, and any input is accepted."""

import re
import unicodedata

from misstep.maths.symbols import FUNCTIONS
from misstep.maths.units import unit_of

OPEN, CLOSE = "\x01", "\x02"
"""Stand in for the delimiters of maths."""
MINUS = "−"
"""A minus that is known to be no hyphen."""
DOT = "\u0307"
"""Follows the first and the last digit that recur."""

_MAX_DEPTH = 40
# A fraction's brackets and a power's end depend on what touches them, so they are settled last.
_FRACTION, _END, _AFTER = "\x03", "\x04", "\x05"
_GAP = "\x06"
"""Beside a function's name: a space if a letter or a digit would touch it."""

GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθκλμνξπρστφχψω"
}

_TOKEN = re.compile(rf"\\[A-Za-z]+|\\[^{CLOSE}]|[A-Za-z]+|\*\*|\s+|.", re.DOTALL)
_MARKUP = re.compile(rf"[\\{{{OPEN}]")
_INERT = frozenset("0123456789.,+=()/<>xy")
_SYMBOLS = GREEK | {
    name: symbol
    for symbol, names in {
        "×": "times cdot ast",
        "÷": "div",
        "±": "pm mp",
        "≤": "le leq leqslant",
        "≥": "ge geq geqslant",
        "<": "lt",
        ">": "gt",
        "≠": "ne neq",
        "≈": "approx",
        "≡": "equiv",
        "°": "degree textdegree",
        "∘": "circ",
        "…": "ldots dots cdots",
        "□": "square Box bigstar star triangle Delta bigcirc blacksquare bullet nabla diamond "
        "blacktriangle heartsuit clubsuit spadesuit diamondsuit",
        " → ": "rightarrow Rightarrow to longrightarrow mapsto implies",
        " ∪ ": "cup",
        " ∩ ": "cap",
        "∞": "infty",
        "∠": "angle",
        "ε": "varepsilon",
        "φ": "varphi",
        "∅": "emptyset varnothing",
        " ∈ ": "in",
        "⟨": "langle",
        "⟩": "rangle",
        "{": "lbrace",
        "}": "rbrace",
        "£": "pounds textsterling",
        "€": "euro",
        "'": "prime",
        ":": "colon",
        "|": "vert lvert rvert mid",
        "/": "over",
        " ": "quad qquad space ; : , enspace thinspace",
        "\n": "\\ newline cr n",
        "": "left right big Big bigg Bigg displaystyle textstyle hline ! ( ) [ ] bf rm it large "
        "Large huge Huge small mathbf boldsymbol mathit mathsf bm hat vec overrightarrow",
    }.items()
    for name in names.split()
}
_OPERATORS = {"int": "∫", "sum": "∑", "lim": "lim"}
NUMBER_SETS = dict(zip("RZNQC", "ℝℤℕℚℂ", strict=True))
_TEXT = {"text", "textbf", "textit", "textrm", "textnormal", "mbox", "emph"}
_UNSEEN = {"color": 1, "textcolor": 1, "hspace": 1, "vspace": 1, "phantom": 1, "cline": 1}
_UNSEEN |= {"multicolumn": 2}
_FUNCTION = re.compile(f"{_GAP}([^{_GAP}]*){_GAP}")
_ATOM = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|[^\W\d_]|[□∞]")
_PRODUCT = re.compile(rf"{MINUS}?(?:[\w.□√^]|\([^()]*\))+")


def flatten(text: str) -> str:
    """`text`, whose maths lies between OPEN and CLOSE, with its LaTeX written out."""
    if not _MARKUP.search(text):
        return text
    return _Flattener(text).run(maths=False, depth=0)


class _Flattener:
    def __init__(self, text: str) -> None:
        self.tokens = _TOKEN.findall(text)[::-1]
        self.environments: list[str] = []

    def run(self, maths: bool, depth: int, until: str = "") -> str:
        out = []
        previous = ""
        opened = False
        while self.tokens:
            token = self.tokens.pop()
            if token == until:
                break
            if token in _INERT or (not maths and (token.isalpha() or token == " ")):
                out.append(previous := token)
                continue
            if token == CLOSE and until and not opened:  # a brace was left open
                self.tokens.append(token)
                break
            if token in (OPEN, CLOSE):
                maths = opened = token == OPEN
            elif token.isspace():
                out.append(token if not maths else " " * (previous == ","))
            elif (
                maths and token in FUNCTIONS and (token != "sec" or self.peek() in ("(", r"\left"))
            ):
                out.append(self.function(token, depth + 1))
            elif maths and previous.isspace() and _is_word(token):
                out.append(f" {token} ")
            elif token == r"\begin" and depth < _MAX_DEPTH:
                is_bracketed = "".join(out[-4:]).rstrip().endswith(("(", "["))
                out.append(self.environment(maths, depth + 1, is_bracketed))
            else:
                out.append(self.write(token, maths, depth))
            previous = token
        return _settle("".join(out))

    def write(self, token: str, maths: bool, depth: int) -> str:
        if depth > _MAX_DEPTH:
            return token
        if token[0] == "\\" and len(token) > 1:
            return self.command(token[1:], maths, depth + 1)
        if token == "{":
            inside = self.run(maths, depth + 1, "}")
            return inside if maths else f"{{{inside}}}"
        if token == "**" and maths:
            token = "^"
        if token == "^" and self.peek().startswith(("{", "\\")):
            return _raised(self.argument(depth + 1))
        if token == "_" and self.peek() == "{":
            return "_" + _grouped(self.argument(depth + 1)) + _AFTER
        if token == "&" and self.environments:
            return "" if self.environments[-1].startswith(("align", "eqn")) else " | "
        if maths:
            return {"-": MINUS, "~": " ", "}": "", "*": "×", "\\": ""}.get(token, token)
        return token

    def peek(self) -> str:
        return next((token for token in reversed(self.tokens) if not token.isspace()), "")

    def take(self) -> str:
        while self.tokens and self.tokens[-1].isspace():
            self.tokens.pop()
        return self.tokens.pop() if self.tokens and self.tokens[-1] != CLOSE else ""

    def argument(self, depth: int, maths: bool = True) -> str:
        token = self.take()
        if token == "{":
            return self.run(maths, depth, "}")
        if token.isalpha():
            self.tokens += reversed(token[1:])
            return token[0]
        return _settle(self.write(token, maths, depth)) if token else ""

    def command(self, name: str, maths: bool, depth: int) -> str:
        if name == "triangle" and re.fullmatch("[A-Z]+", self.peek()):
            return "triangle "
        if name in _SYMBOLS:
            return _SYMBOLS[name]
        if name in FUNCTIONS or name in _OPERATORS:
            return self.function(_OPERATORS.get(name, name), depth)
        if name in _UNSEEN:
            for _ in range(_UNSEEN[name]):
                self.argument(depth)
            return ""
        if name in _TEXT:
            words = self.argument(depth, maths=False).replace("~", " ")
            return f" {words}" if maths and words[:1].isalpha() else words
        match name:
            case "frac" | "dfrac" | "tfrac" | "cfrac" | "sfrac":
                top, bottom = (self.argument(depth).strip().replace("?", "□") for _ in range(2))
                top, bottom = top or "□", bottom or "□"
                top = top if _PRODUCT.fullmatch(top) else _grouped(top)
                return f"{_FRACTION}{top}/{_grouped(bottom)}{_END}"
            case "binom" | "dbinom" | "tbinom":  # at school level, a column vector
                return f"({self.argument(depth).strip()}; {self.argument(depth).strip()})"
            case "sqrt":
                degree = "2"
                if self.peek() == "[":
                    self.take()
                    degree = self.run(True, depth, "]")
                sign = {"2": "√", "3": "∛", "4": "∜"}.get(degree, f"√[{degree}]")
                return sign + _grouped(self.argument(depth).replace("?", "□")) + _AFTER
            case "mathrm" | "operatorname":
                letters = self.argument(depth)
                if name == "operatorname" and letters in FUNCTIONS:
                    return self.function(letters, depth)
                is_unit = unit_of(letters) and (len(letters) > 1 or letters in "mglNJ")
                return (
                    f" {letters.strip()} "
                    if letters in ("and", "or")
                    else (f" {letters.strip()}" if is_unit else letters)
                )
            case "mathbb":
                letter = self.argument(depth)
                return NUMBER_SETS.get(letter, letter)
            case "dot" | "overline" | "bar":
                digits = self.argument(depth)
                if not digits.isdecimal():
                    return digits
                return digits[0] + DOT + (digits[1:] + DOT if digits[1:] else "")
            case "boxed" | "fbox" | "underline":
                return self.argument(depth, maths).strip(" ?") or "□"
        if re.match("n[A-Z]", name):  # a line break that was escaped twice
            return "\n" + name[1:]
        return f" {name} " if name.isalpha() else name

    def function(self, name: str, depth: int) -> str:
        """The name with its base and power, which must not run into the argument."""
        if self.peek() == r"\limits":
            self.take()
        while depth < _MAX_DEPTH and self.peek() in ("_", "^", "**"):
            mark = self.take().replace("**", "^")
            script = self.argument(depth + 1)
            if script == MINUS or (script == "1" and self.tokens[-1:] == ["0"]):
                script += self.take()  # meant as one, though the braces were left out
            name += mark + _grouped(script)
        return _GAP + name + _GAP

    def environment(self, maths: bool, depth: int, is_bracketed: bool) -> str:
        name = self.argument(depth).strip()
        if name in ("array", "tabular") and self.peek() == "{":
            self.argument(depth)
        self.environments.append(name)
        body = self.run(maths or name != "tabular", depth, r"\end")
        self.environments.pop()
        self.argument(depth)
        rows = "\n".join(row.strip() for row in body.split("\n") if row.strip(" |"))
        if name == "tabular":
            return f"\n{rows}\n"
        if not is_bracketed and name not in ("pmatrix", "bmatrix", "vmatrix"):
            return rows
        entries = re.sub(r" +\| +", ", ", rows).replace("\n", "; ")
        if is_bracketed:
            return entries
        return "det " * (name == "vmatrix") + (f"[{entries}]" if " | " in rows else f"({entries})")


def _is_word(token: str) -> bool:
    """In maths, a run of letters that its author meant as a word."""
    is_unit = len(token) > 1 and unit_of(token) is not None
    return token.isalpha() and (len(token) > 3 or token in ("or", "of", "and") or is_unit)


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _ATOM.fullmatch(text) or re.fullmatch(r"\([^()]*\)", text) else f"({text})"


def _raised(text: str) -> str:
    text = "°" if text in ("o", "∘") else text
    if text.strip() in ("°", "'", "st", "nd", "rd", "th", ""):
        return text.lstrip()
    return "^" + _grouped(text.replace("?", "□")) + _AFTER


def _settle(text: str) -> str:
    def bracket(match: re.Match[str]) -> str:
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        if re.match(r"[\d□]", before) and re.fullmatch(r"[\d□]+/[\d□]+", match[1]):
            return f" {match[1]}"
        touches = re.match(rf"[\w)/{_END}{_AFTER}{_GAP}]", before) or re.match(
            rf"[\w(√∛^/□{_FRACTION}{_GAP}]", after
        )
        return f"({match[1]})" if touches else match[1]

    if _FRACTION in text:
        text = re.sub(f"{_FRACTION}([^{_END}]*){_END}", bracket, text)
    if _AFTER in text:
        text = re.sub(rf"{_AFTER}(?=\d)", "×", text).replace(_AFTER, "")
    if _GAP in text:
        text = _FUNCTION.sub(_spaced, text).replace(_GAP, "")
    return text


def _spaced(name: re.Match[str]) -> str:
    before = name.string[name.start() - 1 : name.start()]
    after = name.string[name.end() : name.end() + 1]
    bounded = name[1].startswith(tuple(_OPERATORS.values()))
    return (
        " " * (before.isalpha() or before == "°")
        + name[1]
        + " " * (after.isalnum() or after == _GAP or bounded)
    )
