"""The machinery of conditions: a stem with its maths lifted out, and a table of phrases."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from misstep.maths.answers import Answer, Clock, Quantity, Relation, Several
from misstep.maths.reading import find_maths, numbers_in
from misstep.maths.sameness import Sameness
from misstep.maths.solving import assignments
from misstep.maths.text import plain
from misstep.maths.tree import Expr, MathsError, Var
from misstep.maths.units import unit_of
from misstep.maths.values import Value, value_of, variables

Test: TypeAlias = Callable[[Answer], bool]
"""Raises MathsError for an answer of a kind that it does not apply to."""

ITEM = r"#\d+"
"""Stands for one piece of maths in a Wording's text."""
ITEMS = (
    rf"(?:both |either )?{ITEM}(?:(?:,| and|, and| or|, or| nor)(?: of| by| also| the)? {ITEM})*"
)

MAX_ITEMS = 40
"""The most pieces of maths in a stem whose condition is read."""
PICTURE = re.compile(r"\[picture: [^\]]*\]?")
"""A picture's alt text, as `plain` writes it."""


class Wording:
    """A stem in lower case without its pictures, and with `#0`, `#1`, ... for its maths."""

    def __init__(self, stem: str, key: Answer) -> None:
        self.key = key
        self.same = Sameness(stem)
        self.plain = flat = plain(stem)
        spans = {(f.start, f.end): f.answer for f in find_maths(stem) if not f.pictured}
        for number in numbers_in(stem, words=True):
            is_idle = re.match(r" of (?:the|its)", flat[number.end : number.end + 9]) or re.search(
                r"(?:nearest|[Ww]hich|the|these|[Gg]ive|odd) $",
                flat[max(number.start - 8, 0) : number.start],
            )
            if flat[number.start].isalpha() and not number.pictured and not is_idle:
                spans[number.start, number.end] = Quantity(number.expr)
        self.maths: list[Answer] = []
        parts, done = [], 0
        for (start, end), answer in sorted(spans.items()):
            if start >= done:
                parts += [flat[done:start].replace("#", ""), f"#{len(self.maths)}"]
                self.maths.append(answer)
                done = end
        text = "".join(parts) + flat[done:].replace("#", "")
        self.has_picture = "[picture: " in text
        self.text = re.sub(r"\s+", " ", PICTURE.sub(" ", text)).lower().strip()
        self.env: dict[str, Value] = {}
        for answer in self.maths:
            self.env |= assignments(answer)

    def answers(self, phrase: str) -> list[Answer]:
        return [self.maths[int(index)] for index in re.findall(r"#(\d+)", phrase)]

    def values(self, phrase: str) -> list[Value]:
        return [self.value(answer) for answer in self.answers(phrase)]

    def value(self, answer: Answer) -> Value:
        """What it is worth, in the key's unit if both have one."""
        if isinstance(answer, Clock):
            return Fraction(answer.minutes)
        quantity = quantity_of(answer)
        own = unit_of(quantity.unit)
        target = unit_of(self.key.unit) if isinstance(self.key, Quantity) else None
        if own and target and own.dimension == target.dimension:
            return value_of(quantity.expr * (own.size / target.size), self.env)
        return value_of(quantity.expr, self.env)

    def rule_in(self, letter: str) -> Expr:
        """The first expression, or right-hand side, that has this letter and no other."""
        for answer in self.maths:
            match answer:
                case Quantity(rule) | Relation((*_, rule)) if variables(rule) == {letter}:
                    return rule
        raise MathsError(f"The stem gives no rule in {letter}.")

    def on_values(self, test: Callable[[Value], bool]) -> Test:
        return self.on_items(lambda answer: test(self.value(answer)))

    def on_expressions(self, test: Callable[[Expr], bool]) -> Test:
        return self.on_items(lambda answer: test(quantity_of(answer).expr))

    def on_items(self, test: Test) -> Test:
        """A test of one item, which a list passes if all its items do."""

        def passes(answer: Answer) -> bool:
            if not isinstance(answer, Several):
                if isinstance(self.key, Several):
                    raise MathsError("The question asks for several values.")
                return test(answer)
            return all(map(test, answer.items))

        return passes


def quantity_of(answer: Answer) -> Quantity:
    """The 4 of `4` or of `x = 4`."""
    match answer:
        case Quantity():
            return answer
        case Relation((Var(), expr), ("=",), units):
            return Quantity(expr, units[-1] if units else "")
    raise MathsError("The answer is not a quantity.")


Reader: TypeAlias = Callable[[re.Match[str], Wording], Test]
"""Turns a phrase into its test. Raises MathsError if the phrase means something else here."""


@dataclass(frozen=True, slots=True)
class Phrase:
    pattern: re.Pattern[str]
    read: Reader


def phrase(pattern: str, table: list[Phrase]) -> Callable[[Reader], Reader]:
    """Add a reader to `table`. Where two phrases overlap, the earlier one has the words."""

    def add(read: Reader) -> Reader:
        table.append(Phrase(re.compile(pattern), read))
        return read

    return add
