"""Operations in words, as trees: "3 more than twice x", "subtract 4 from the product of 6 and 7".

A phrase whose operands are all pieces of maths becomes one piece, until no phrase is left.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, reduce
from operator import add, sub
from typing import TypeAlias

from misstep.maths import (
    Expr,
    Found,
    MathsError,
    Num,
    Op,
    Quantity,
    Var,
    beside,
    fraction,
    from_words,
    is_literal,
    num,
    percent,
    root,
    variables,
)
from misstep.reading.stem import MARK, MAX_PIECES, Stem, mark
from misstep.tasks import exact

Rule: TypeAlias = tuple[str, Callable[..., Expr]]


def _times(*factors: Expr) -> Expr:
    return reduce(_product, factors)


def _product(a: Expr, b: Expr) -> Expr:
    if not variables(a) and not variables(b):
        return a * b
    return beside(a, b) if variables(b) else beside(b, a) if is_literal(b) else a * b


def _over(a: Expr, b: Expr) -> Expr:
    return fraction(a, b) if variables(a) or variables(b) else a / b


def _plus(*terms: Expr) -> Expr:
    return reduce(add, terms)


def _of(share: Expr, amount: Expr) -> Expr:
    return beside(share, amount) if variables(amount) else Op("of", (share, amount))


def _gap(a: Expr, b: Expr) -> Expr:
    """Between two numbers, a difference has no sign."""
    x, y = exact(a), exact(b)
    return b - a if x is not None and y is not None and y > x else a - b


def _change(amount: Expr, by: Expr) -> Expr:
    """To increase 40 by 15% is to add 15% of 40."""
    return _of(by, amount) if isinstance(by, Op) and by.op == "%" else by


def _increase(amount: Expr, by: Expr) -> Expr:
    """To increase a whole number by 1/5 is to add a fifth of it."""
    is_share = isinstance(amount, Num) and isinstance(by, Op) and by.op == "/"
    return _of(by, amount) if is_share else _change(amount, by)


def _scaled(size: int) -> Callable[[Expr], Expr]:
    return lambda a: (
        num(value * size) if (value := exact(a)) is not None else _product(a, num(size))
    )


def _rooted(degree: int) -> Callable[[Expr], Expr]:
    return lambda a: root(a, degree)


def _raised(index: int) -> Callable[[Expr], Expr]:
    return lambda a: a**index


_NTHS = "second third fourth fifth sixth seventh eighth ninth tenth"
_IT = r"(?: (?:it|this|that|(?:the|this|that|your|my|her|his) (?:result|answer|total|sum|product)))"
_THEN = r"#[,.;]? (?:and |next |finally |then )*(?:(?:i|you|she|he|they|we) )?(?:then )?"
_DOES = r"(?:^|(?<=you )|(?<=\bi )|(?<=\bwe )|(?<=he )(?<!the )|(?<=\bof )(?=\w+ing)|(?<=\. ))"
"""Where "square" and "cube" are verbs."""
_RAISED = r"(?:rais(?:e|es|ing) )?# (?:is )?(?:raised )?to (?:the )?"
_MORE = "more|greater|higher|warmer|older|longer|taller"
_LESS = "less|fewer|smaller|lower|colder|younger|shorter"
_LIST = r"(?:#, )*#,? and #"
_SIZES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_DEGREES = {"square": 2, "cube": 3, "cubic": 3, "fourth": 4, "fifth": 5}

_TIGHT: list[Rule] = [
    (r"(?:a|the|some) number,? (?:called )?#(?:,(?= ))?", lambda a: a),
    (r"negative #|(?<!# )minus #", lambda a: -a),
    *((rf"# {name}", _scaled(size)) for name, size in _SIZES.items()),
    (r"# percent", percent),
    (r"# squared", lambda a: a**2),
    (r"# cubed", lambda a: a**3),
    (r"# (?:times|multiplied by) itself(?! #)", lambda a: a**2),
    (rf"{_RAISED}(?:(?:power|exponent) (?:of )?#|# ?(?:th|rd|nd)(?: power)?|# power)", pow),
    *(
        (rf"{_RAISED}{sign}{nth}(?: power|(?<=raised to the {nth}))", _raised(n * by))
        for n, nth in enumerate(_NTHS.split(), 2)
        for sign, by in (("", 1), ("negative ", -1))
    ),
    *((rf"(?:the )?{nth} power of #", _raised(n)) for n, nth in enumerate(_NTHS.split(), 2)),
    (r"(?:the )?square of #", lambda a: a**2),
    (r"(?:the )?cube of #", lambda a: a**3),
    *((rf"(?:the )?(?:positive )?{name} root of #", _rooted(n)) for name, n in _DEGREES.items()),
    (r"(?:the )?(?:reciprocal|multiplicative inverse) of #", lambda a: fraction(1, a)),
    (r"(?:the )?(?:opposite|additive inverse) of #", lambda a: -a),
    (r"(?:the )?absolute value of #", lambda a: Op("abs", (a,))),
    (r"(?:(?<!# )doubl(?:es?|ing)|twice) #", lambda a: _product(num(2), a)),
    (r"(?<!# )(?:(?:tripl|trebl)(?:es?|ing)|thrice) #", lambda a: _product(num(3), a)),
    (r"# (?:is )?doubled", lambda a: _product(num(2), a)),
    (r"# (?:is )?(?:tripled|trebled)", lambda a: _product(num(3), a)),
    (r"halv(?:es?|ing) #(?<!# halves #)|# (?:is )?halved", lambda a: _over(a, num(2))),
    (r"half (?:of )?#", lambda a: _of(fraction(1, 2), a)),
    (r"(?<!distribute )(?<!distribute the )# over #", fraction),
]
_PRODUCTS: list[Rule] = [
    (r"# (?:lots of|groups of|sets of|(?:is )?multiplied by|times|x|×) #", _times),
    (r"# (?:(?:is )?divided by|shared (?:equally )?(?:by|between|among)|÷) #", _over),
    (rf"# times (?:{_LESS}) than #", lambda a, b: _over(b, a)),
    (rf"# times (?:(?:{_MORE}) than|as \w+ as) #", _times),
    (r"# of #", _of),
]
_NAMED: list[Rule] = [
    (rf"(?:the )?(?:sum|total) of {_LIST}", _plus),
    (rf"(?:the )?product of {_LIST}", _times),
    (r"(?:the )?difference between # and #", _gap),
    (r"(?:the )?difference of # and #", sub),
    (r"(?:the )?quotient of #,? (?:and|by) #", _over),
    (r"(?:(?:the )?sum of|add) the squares of # and #", lambda a, b: a**2 + b**2),
]
_SUMS: list[Rule] = [
    (r"# (?:plus|add|(?:is )?added to|\+) #", add),
    (r"# (?:minus|subtract|take away|less|-) #", sub),
    (r"# (?:is )?increased by #", lambda a, b: a + _change(a, b)),
    (r"# (?:is )?(?:decreased|reduced|diminished) by #", lambda a, b: a - _change(a, b)),
]
_COMPARISONS: list[Rule] = [
    (rf"(?<!much is )# (?:degrees )?(?:{_MORE}) than #", lambda a, b: b + _change(b, a)),
    (rf"(?<!much is )# (?:degrees )?(?:{_LESS}) than #", lambda a, b: b - _change(b, a)),
    (r"# (?:is )?(?:subtracted|taken away|taken) from #", lambda a, b: b - a),
]
_COMMANDS: list[Rule] = [
    (rf"add(?:s|ed|ing)? (?:together |up )?{_LIST}(?: together)?", _plus),
    (r"add(?:s|ed|ing)? # (?:on ?)?to #", lambda a, b: b + a),
    (r"(?:subtract(?:s|ed|ing)?|tak(?:es?|ing)(?: away)?) # (?:away )?from #", lambda a, b: b - a),
    (r"multipl(?:y|ies|ied|ying) # (?:by|and|with) #(?: together)?", _times),
    (r"(?:divid|shar)(?:e[sd]?|ing) # (?:equally )?(?:by|between|among) #", _over),
    (r"increas(?:e[sd]?|ing) # by #", lambda a, b: a + _increase(a, b)),
    (r"(?:decreas|reduc)(?:e[sd]?|ing) # by #", lambda a, b: a - _increase(a, b)),
    (rf"{_DOES}squar(?:es?|ing) #", lambda a: a**2),
    (rf"{_DOES}cub(?:es?|ing) #", lambda a: a**3),
    (r"(?:(?:i|you|she|he) )?(?:think|thinks|thought|am thinking) of #", lambda a: a),
    (r"start(?:s|ing)? (?:with|at|from|on) #(?=[,.]? (?:and |then )*(?:add|sub|mul|div|count))",
     lambda a: a),
]  # fmt: skip
_STEPS: list[Rule] = [
    (rf"{_THEN}(?:add(?:s|ed)?(?: on)?|plus|counts? (?:on|up|forwards?)) #(?: to{_IT})?", add),
    (rf"{_THEN}(?:subtract(?:s|ed)?|takes? away|minus|less|counts? (?:back|down|backwards?)) #"
     rf"(?: from{_IT})?", sub),
    (rf"{_THEN}(?:multipl(?:y|ie[sd]){_IT}? by|times) #", _times),
    (rf"{_THEN}divide[sd]?{_IT}? by #", _over),
    (rf"{_THEN}double[sd]?{_IT}?", lambda a: _product(num(2), a)),
    (rf"{_THEN}(?:triple|treble)[sd]?{_IT}?", lambda a: _product(num(3), a)),
    (rf"{_THEN}halve[sd]?{_IT}?", lambda a: _over(a, num(2))),
    (rf"{_THEN}square roots?{_IT}", root),
    (rf"{_THEN}squares?{_IT}|#,? (?:all|then) squared", lambda a: a**2),
    (rf"{_THEN}cubes?{_IT}", lambda a: a**3),
]  # fmt: skip

_ORDERS = (
    (_TIGHT, _PRODUCTS, _NAMED, _SUMS, _COMPARISONS, _COMMANDS, _STEPS),
    (_NAMED, _TIGHT, _PRODUCTS, _SUMS, _COMPARISONS, _COMMANDS, _STEPS),
)
"""What binds tightest comes first. "The sum of 2 and 3 times 4" is read both ways."""

_CUE = re.compile(
    r"\b(?:sum|total|product|differen|quotient|add|plus|minus|subtr|tak[ei]|times|multipl|divid|"
    r"shar[ei]|squar|cub[ei]|root|power|twice|doubl|tr[ie][pb]l|hal[fv]|than|over|crease|reduc|less|"
    r"negative|opposite|reciproc|inverse|absolute|count|number|percent|hundred|thousand|[mb]illion)"
    rf"|creas|raised|{MARK} (?:of|x|[-+×÷]|to the|\w+ of) "
)
_SORT = re.compile(
    r"\b(?:the (?:\w+nomial|expression|term|fraction|decimal|integer|(?:mixed |whole )?number)s?"
    rf"|the quantity|the powers|(?<=multiply )(?:each|every) term (?:of|in)) (?={MARK})"
)
"""It comes between a verb and its operand, and adds nothing: "square the binomial x + 1"."""
_LETTER = re.compile(
    r"(?<![\w'’.^/(-])(?:[b-zB-HJ-Z]|[aA](?=[,.?]|$| (?:and|is|by|from|to|plus|minus|times)\b))"
    r"(?![\w'’(-]|\.\w)"
    r"|\b(?:[Aa]n?|[Tt]he|[Ss]ome|[Tt]hat|[Mm]y|[Ii]ts?) (?:certain |same |unknown )?number\b"
    r"(?! (?:of|line|that|which|card|pattern|sequence)\b|,? (?:called )?(?:[b-z]\b|[-\d]))"
)
_PLURAL = re.compile(r"(?<=[Hh]ow many )[a-z]+s(?= (?:are|go|fit|make))")
_TIMES_SIGN = re.compile(r"\d x -?\.?\d")
_TITLE = re.compile(r"^(?:calculate|find|what is|write):? |[.?]$")


class Worded(Stem):
    """A stem in which a lone letter, "a number" (as n) and each phrase is one piece."""

    def __init__(self, stem: Stem, order: int = 0) -> None:
        super().__init__(stem.stem)
        self.built: list[Expr] = []
        """Every phrase that was read, each after those inside it."""
        self.pieces = stem.pieces
        if unknowns := list(self._unknowns())[:MAX_PIECES]:
            self.pieces = tuple(sorted((*stem.pieces, *unknowns), key=lambda piece: piece.start))
        else:
            self.outline = stem.outline
        if _CUE.search(self.outline):
            self.outline = _SORT.sub("", self.outline)
            while any(self._reduce(rules) for rules in _ORDERS[order]):
                pass

    @property
    def phrases(self) -> list[Expr]:
        """The whole phrases, in the order in which they are written."""
        exprs = (expr for found in self.find_exprs("#") for expr in found)
        return [expr for expr in exprs if expr in self.built]

    def _unknowns(self) -> Iterator[Found]:
        found = [(m, Var(m[0] if len(m[0]) == 1 else "n")) for m in _LETTER.finditer(self.text)]
        counted = [(m, size) for m in _PLURAL.finditer(self.text) if (size := _one_of(m[0]))]
        for match, expr in (*found, *counted):
            start, end = match.span()
            is_sign = _TIMES_SIGN.match(self.text, max(start - 2, 0))
            if not is_sign and not any(p.start < end and start < p.end for p in self.pieces):
                yield Found(Quantity(expr), start, end)

    def _reduce(self, rules: list[Rule]) -> bool:
        """Make one piece of the first of these phrases, if there is one."""
        either = _whole_words("|".join(pattern for pattern, _ in rules))
        at = 0
        while match := either.search(self.outline, at):
            at = match.start() + 1
            build = next(b for one, b in rules if _whole_words(one).match(self.outline, at - 1))
            parts = [self.pieces[ord(m) - ord(mark(0))] for m in re.findall(MARK, match[0])]
            amounts = [part.answer for part in parts if isinstance(part.answer, Quantity)]
            if len(amounts) < len(parts):
                continue
            try:
                expr = build(*(amount.expr for amount in amounts))
            except MathsError:
                continue
            unit = next((amount.unit for amount in amounts if amount.unit), "")
            before, after = self.outline[: match.start()], self.outline[match.end() :]
            self.outline = before + mark(len(self.pieces)) + after
            whole = Found(Quantity(expr, unit), parts[0].start, parts[-1].end, parts[0].pictured)
            self.pieces += (whole,)
            self.built.append(expr)
            return True
        return False


@lru_cache(maxsize=64)
def worded(stem: Stem) -> Worded:
    """The likeliest reading of the stem's phrases. The result is shared: do not change it."""
    return Worded(stem)


def wordings(stem: Stem) -> list[Worded]:
    """That reading, and the other one if the words leave the grouping open."""
    first = worded(stem)
    if len(first.built) < 2 or not stem.says(r"(?:sum|total|product|difference|quotient) (?:of|b)"):
        return [first]
    second = Worded(stem, order=1)
    return [first] if second.phrases == first.phrases else [first, second]


def phrase(text: str) -> Expr | None:
    """The one expression that the whole of `text` says, in words or in symbols."""
    read = worded(Stem(text))
    outline = _TITLE.sub("", read.outline)
    pieces = read.marked(outline) if len(outline) == 1 else []
    return pieces[0].expr if pieces and isinstance(pieces[0], Quantity) else None


@cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern.replace('#', MARK)})(?![a-z])")


def _one_of(plural: str) -> Expr | None:
    """The size of each of some "sevens" or "fifths". Tens and hundreds are about place value."""
    singular = re.sub("(?<=x)es$|s$", "", plural).replace("halve", "half")
    if singular in (*_SIZES, "ten", "one"):
        return None
    return from_words(singular) or from_words(f"one {singular}")
