"""Find the calculation in a stem: in symbols, in words or set out in columns."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import permutations
from operator import add, mul, sub, truediv

from misstep.maths import (
    Expr,
    Num,
    Op,
    Operator,
    Quantity,
    Relation,
    Var,
    evaluate,
    fraction,
    from_words,
    is_literal,
    num,
    root,
    unbracketed,
    variables,
    walk,
)
from misstep.mistakes import Calculation, Problem, Slip, exact, reader
from misstep.mistakes.calculation import scientific
from misstep.mistakes.rules import last_resort

MAX_PIECES = 40
"""The most numbers and expressions in a stem that are combined by the words between them."""

# Each piece of maths is replaced by one private-use character, which `#` matches in a phrase.
_FIRST = 0xE000
_PIECE = "[\ue000-\uf8ff]"
_THEN = r"[,.]? (?:and )?(?:then )?"
_IT = r"(?: it| this| that| the (?:result|answer|total)| your answer)?"
_PLACES = {"ten": 10, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_DEGREES = {"square": 2, "cube": 3, "cubic": 3, "fourth": 4, "fifth": 5}

_PHRASES: list[tuple[str, Callable[..., Expr]]] = [
    (r"(?:negative|(?<!# )minus) #", lambda a: -a),
    *(
        (rf"# {name}s?", lambda a, size=size: num(evaluate(a) * size))
        for name, size in _PLACES.items()
    ),
    (r"# over #", fraction),
    (r"# squared|square of #", lambda a: a**2),
    (r"# cubed|cube of #", lambda a: a**3),
    (r"# (?:raised )?to (?:the )?(?:power (?:of )?)#|# to the #(?:th|rd|nd)", lambda a, b: a**b),
    *(
        (rf"{name} root of #", lambda a, degree=degree: root(a, degree))
        for name, degree in _DEGREES.items()
    ),
    (r"(?:double|twice) #", lambda a: 2 * a),
    (r"(?:triple|treble) #", lambda a: 3 * a),
    (r"halve #", lambda a: a / 2),
    (r"opposite of #", lambda a: -a),
    (r"(?:sum|total) of #, #,? and #|add (?:together )?#, #,? and #", lambda a, b, c: a + b + c),
    (r"(?:sum|total) of # and #|add (?:together )?# (?:and|to|onto) #", add),
    (r"product of #, #,? and #", lambda a, b, c: a * b * c),
    (r"product of # and #|multiply # (?:by|and|with) #", mul),
    (r"difference (?:between|of) # and #", lambda a, b: _difference(a, b)),
    (r"quotient of # and #|divide # by #|share # (?:equally )?(?:by|between) #", truediv),
    (r"(?:subtract|take|take away) # (?:away )?from #", lambda a, b: b - a),
    (r"how many times (?:does|will|can) # (?:go|fit) into #|divide # into #", lambda a, b: b / a),
    (r"how many (?:lots of |groups of )?# ?'?s? (?:are|go|fit|make) (?:there )?(?:in |into )?#",
     lambda a, b: b / a),
    (r"how (?:much|many) (?:more|greater|bigger|larger) is # than #", sub),
    (r"how (?:much|many) (?:less|fewer|smaller) is # than #", lambda a, b: b - a),
    (r"(?:add(?:ed)? to|from) # to (?:make|get|give|reach) #", lambda a, b: _difference(a, b)),
    (r"start(?:ing|s)? (?:at|from|on) #,? (?:and |then )?count (?:on|up|forwards?) #", add),
    (r"start(?:ing|s)? (?:at|from|on) #,? (?:and |then )?count (?:back|down|backwards?) #", sub),
    (r"increase # by #", lambda a, b: a + _change(a, b)),
    (r"(?:decrease|reduce) # by #", lambda a, b: a - _change(a, b)),
    (r"# of #", lambda a, b: b / 2 if a == fraction(1, 2) else Op("of", (a, b))),
    (r"dividend (?:=|is|of)? ?#(?:,| and)? (?:the |a )?divisor (?:=|is|of)? ?#", truediv),
    (r"# times (?:smaller|less) than #", lambda a, b: b / a),
    (r"# times (?:(?:bigger|larger|greater|more) than|as \w+ as) #", lambda a, b: b * a),
    (r"# (?:times|(?:is )?multiplied by|lots of|groups of|x|×) #", mul),
    (r"# (?:(?:is )?divided by|shared (?:by|between)|÷) #", truediv),
    (r"# (?:degrees )?(?:more|greater|bigger|larger|higher|warmer) than #", lambda a, b: b + a),
    (r"# (?:degrees )?(?:less|fewer|smaller|lower|colder) than #", lambda a, b: b - a),
    (r"# (?:is )?(?:subtracted|taken away|taken) from #", lambda a, b: b - a),
    (r"# (?:plus|add|(?:is )?added to|increased by|\+) #", add),
    (r"# (?:minus|subtract|take away|decreased by|-) #", sub),
    (rf"#{_THEN}add (?:on )?#", add),
    (rf"#{_THEN}(?:subtract|take away) #", sub),
    (rf"#{_THEN}multiply{_IT} by #", mul),
    (rf"#{_THEN}divide{_IT} by #", truediv),
]  # fmt: skip
_PATTERNS = [
    (re.compile(rf"(?<![a-z])(?:{phrase.replace('#', _PIECE)})(?![a-z])"), build)
    for phrase, build in _PHRASES
]
_ROW = r"(?:[\d.][| ]*)++"
_COLUMNS = re.compile(rf"(?m)^[| ]*({_ROW})\n((?:[| +]*{_ROW}\n){{0,3}})[| ]*([-+×])[| ]*({_ROW})$")
"""The first row, any middle rows, the sign and the last row of a calculation in columns."""
_TYPED_DIVISION = re.compile(r"(?<=[\d)]) / (?=[-−]?[\d(])")
_CUES: dict[Operator, str] = {
    "+": r"\b(?:sum|add|total|altogether|overall)",
    "-": r"subtract|differen|how (?:many|much|far)",
    "*": r"product|multipl|times|each|every",
    "÷": r"divid|quotient|each|equal",
}
_BUS_STOP = re.compile(r"(\d+) ?(?:longdiv ?\{?|⟌) ?((?:[\d.] ?)*\d)")
_COUNTED = re.compile(r"(?<=[Hh]ow many )[a-z]+s(?= (?:are|go|fit|make))")
_INSTRUCTION = re.compile(
    r"(?:\b(?:work out|calculate|evaluate|compute|find|what(?:'s| is)|the|value of|answer to|"
    r"following|this|calculation|expression|simplify|solve|equals?|without (?:using )?a calculator|"
    r"sum|difference|product|quotient|add|subtract|multiply|divide|(?:give|write|leave) your|"
    r"answer|as an? (?:fraction|decimal|mixed number)|in (?:its )?simplest form)\b|[\s.,:?=□])*+"
)
# Some people take a difference to have a sign, and a quotient to be whole.
_DEBATABLE = r"differen|opposite|quotient|how m|into|crease|reduce|times \w+ than|x"


@dataclass(frozen=True)
class Stated:
    """Arithmetic that the stem gives. `only` means that the stem asks for nothing else."""

    expr: Expr
    origin: str
    only: bool = False


@dataclass(frozen=True)
class Shown(Calculation):
    """A calculation that is the question itself."""

    def finish(self, slip: Slip) -> Slip | None:
        """Drops a result that would have to be rounded, unless the key is rounded too."""
        if self.in_lowest_terms and isinstance(slip.answer, Op) and is_literal(slip.answer):
            return self.as_mixed_number(slip)
        if (
            slip.answer is not None
            or slip.calculation is None
            or exact(self.expr) != self.problem.value
        ):
            return slip
        value = exact(slip.calculation)
        answer = self.written(value) if value is not None and value != self.problem.value else None
        return replace(slip, answer=answer) if answer and exact(answer) == value else None


@lru_cache(maxsize=64)
def stated(problem: Problem) -> list[Stated]:
    """Every calculation and lone number in the stem, the longest readings first."""
    if _TYPED_DIVISION.search(problem.stem) and not re.search("/|over|frac", problem.key):
        typed = Problem(_TYPED_DIVISION.sub(" ÷ ", problem.stem), problem.key)
        return [replace(reading, only=False) for reading in stated(typed)]
    text, pieces = _with_placeholders(problem)
    written = len(pieces)

    def combine(match: re.Match[str], build: Callable[..., Expr]) -> str:
        pieces.append(build(*(pieces[ord(c) - _FIRST] for c in re.findall(_PIECE, match[0]))))
        return chr(_FIRST + len(pieces) - 1)

    while found := next(((m, b) for p, b in _PATTERNS if (m := p.search(text))), None):
        match, build = found
        before = text[: match.start()].removesuffix("the ")
        text = before + combine(match, build) + text[match.end() :]
    before, *after = re.split(_PIECE, text)
    only = len(after) == 1 and bool(_INSTRUCTION.fullmatch(f"{before} {after[0]}"))
    readings = [
        Stated(expr, "shown" if index < written else "worded", only and len(pieces) == 1)
        for index, expr in enumerate(pieces)
    ]
    if (
        only
        and len(pieces) == written + 1
        and not problem.says(_DEBATABLE)
        and not any(n.unit for n in problem.numbers)
    ):
        readings[-1] = Stated(pieces[-1], "worded", only=True)
    return [*_in_columns(problem.text), *reversed(readings)]


@reader
def shown(problem: Problem) -> Iterator[Calculation]:
    if problem.value is None or not (key := problem.expr):
        return
    if not is_literal(key) and not scientific(key):
        return
    used: set[Expr] = set()
    for reading in stated(problem):
        expr = reading.expr
        match unbracketed(expr):
            case Op("/", (top, bottom)) if is_literal(expr) and _is_division(problem, top, bottom):
                expr = top / bottom
            case Op("neg", (Op("/", (top, bottom)),)) if _is_division(problem, top, bottom):
                expr = -top / bottom
            case Op("*", (Op("*" | "÷" as op, (first, size)), power)):
                if scientific(first) and scientific(size * power):
                    expr = Op(op, (first, size * power))
        if isinstance(key, Num):
            expr = _with_divisions(expr)
        is_surd = exact(expr) is None and not (isinstance(key, Num) and key.places)
        if not is_literal(expr) and not scientific(expr) and not is_surd and expr not in used:
            if exact(expr) == problem.value:
                used.update(node for _, node in walk(expr))
            # A quotient may be given without its remainder.
            is_cut = problem.says("quotient") and int(exact(expr) or 0) == problem.value
            certain = reading.only and _is_unambiguous(expr) and not problem.style.unit
            yield Shown(problem, expr, reading.origin, certain and not is_cut)


@last_resort
def with_negatives(problem: Problem) -> Iterator[Calculation]:
    """Two of the stem's numbers, one of them negative, that a story or a diagram combines."""
    if problem.value is None or len(problem.numbers) > 6 or not problem.says(r"-\d"):
        return
    if all(isinstance(f.answer, Quantity) and is_literal(f.answer.expr) for f in problem.maths):
        numbers = dict.fromkeys(number.expr for number in problem.numbers if number.unit != "th")
        pairs = [(a, b) for a, b in permutations(numbers, 2) if min(map(evaluate, (a, b))) < 0]
        signs = [sign for sign, cue in _CUES.items() if problem.says(cue)]
        guesses = (Op(sign, pair) for sign in signs for pair in pairs)
        if expr := next((guess for guess in guesses if exact(guess) == problem.value), None):
            yield Calculation(problem, expr, "searched")


def _with_placeholders(problem: Problem) -> tuple[str, list[Expr]]:
    spans: list[tuple[int, int, Expr]] = []
    for found in problem.maths[:MAX_PIECES]:
        match found.answer:
            case Quantity(expr) | Relation((expr, Var()) | (Var(), expr), ("=",)):
                if not variables(expr):
                    spans.append((found.start, found.end, expr))
    spans += [
        (number.start, number.end, number.expr)
        for number in problem.numbers[:MAX_PIECES]
        if problem.text[number.start].isalpha()
    ]
    if (match := _COUNTED.search(problem.text)) and (size := _one_of(match[0])):
        spans.append((*match.span(), size))
    text, pieces, at = "", list[Expr](), 0
    for start, end, expr in sorted(spans, key=lambda span: span[:2]):
        if start >= at:
            text += _prose(problem.text[at:start]) + chr(_FIRST + len(pieces))
            pieces.append(expr)
            at = end
    return text + _prose(problem.text[at:]), pieces


def _one_of(plural: str) -> Expr | None:
    """The size of each of some "sevens" or "fifths". Tens and hundreds are about place value."""
    singular = re.sub("(?<=x)es$|s$", "", plural).replace("halve", "half")
    if singular in (*_PLACES, "one"):
        return None
    return from_words(singular) or from_words(f"one {singular}")


def _prose(text: str) -> str:
    return re.sub(rf"\s+|{_PIECE}", " ", text.lower())


def _difference(a: Expr, b: Expr) -> Expr:
    return b - a if (exact(b) or 0) > (exact(a) or 0) else a - b


def _change(amount: Expr, by: Expr) -> Expr:
    """To increase 40 by 1/5 is to add a fifth of 40."""
    is_share = isinstance(by, Op) and by.op == "/" and isinstance(amount, Num)
    return Op("of", (by, amount)) if is_share else by


def _in_columns(text: str) -> Iterator[Stated]:
    if "\n" in text and (match := _COLUMNS.search(text)):
        first, middle, sign, last = match.groups()
        rows = [re.sub(r"[| +]", "", row) for row in (first, *middle.splitlines(), last)]
        if all(re.fullmatch(r"\d{0,30}\.?\d{1,30}", row) for row in rows):
            yield Stated(reduce({"+": add, "-": sub, "×": mul}[sign], map(num, rows)), "shown")
    if match := _BUS_STOP.search(text):
        yield Stated(num(match[2].replace(" ", "")) / num(match[1]), "shown")


def _is_division(problem: Problem, top: Expr, bottom: Expr) -> bool:
    """Whether a lone fraction is a division to do, and not a number to write another way."""
    is_plain = all(isinstance(part, Num) and not part.places for part in (top, bottom))
    is_whole = problem.value is not None and problem.value.denominator == 1
    return (is_whole or not is_plain or bool(problem.says("quotient|divide"))) and bottom != num(1)


def _with_divisions(expr: Expr) -> Expr:
    """In 24/6 + 5 the bar is a division to do, not a fraction to add."""
    match expr:
        case Op("/", (Num(top, 0), Num(bottom, 0))) if 1 < bottom < top and top % bottom == 0:
            return Op("÷", expr.args)
        case Op(op, args) if op != "^":
            return Op(op, tuple(map(_with_divisions, args)))
    return expr


def _is_unambiguous(expr: Expr) -> bool:
    """People disagree over 6 ÷ 2(1 + 2), 8/1/2 and 50 + 10%."""
    for _, node in walk(expr):
        match node:
            case Op("÷" | "/", (_, Op("·" | "*"))) | Op("/", (Op("/"), _)):
                return False
            case Op("+" | "-", (_, Op("%"))):
                return False
    return exact(expr) is not None
