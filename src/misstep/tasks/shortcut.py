"""A way to do one operation in easier steps, such as "divide by 100, then multiply by 4"."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from misstep.maths import Answer, MathsError, Words, num, show
from misstep.tasks.task import Task, Verdict, Worked

Sign: TypeAlias = Literal["+", "-", "*", "÷", "%"]
Move: TypeAlias = tuple[Sign, Fraction]

_SAID: dict[Sign, tuple[str, str, str]] = {
    "+": ("add ", "+", r"\+|add(?:ing)?(?: on)?"),
    "-": ("subtract ", "-", r"-|subtract(?:ing)?|tak(?:e|ing) (?:away|off)|minus"),
    "*": ("multiply by ", "× ", r"×|(?:multiply(?:ing)?|times)(?: it| that| the \w+)? by"),
    "÷": ("divide by ", "÷ ", r"÷|divid(?:e|ing)(?: it| that| the \w+)? by"),
    "%": ("find ", "find ", r"find(?:ing)?|work out|calculate"),
}
"""Each sign in words, as a symbol, and in any way that is understood."""
_MOVE = re.compile(
    rf"(?:{'|'.join(f'({ways})' for *_, ways in _SAID.values())}) ?"
    r"(\d{1,9}(?:\.\d{1,9})?)(?![\d/^])(%?)|\b(?:(double)|halve)\b"
)
_THEN = re.compile(r",? (?:and )?then |,? and |, ")
_JOINS = re.compile(r"\b(?:and|then|first|it|that|the|your|answer|result|number|you)\b|[ ,.;]")


def moves_in(text: str) -> list[Move]:
    """The steps of a method, or none if it says anything else."""
    moves: list[Move] = []
    for found in _MOVE.finditer(text := " ".join(text.lower().split())):
        sign = next((s for s, said in zip(_SAID, found.groups(), strict=False) if said), None)
        if sign and (sign == "%") != bool(found[7]):
            return []
        moves.append(
            (sign, Fraction(found[6])) if sign else ("*" if found[8] else "÷", Fraction(2))
        )
    return [] if _JOINS.sub("", _MOVE.sub("", text)) or len(moves) > 4 else moves


def manner_of(text: str) -> str:
    """How steps are worded, with no steps: "Adding, then " for "Halving, then adding 3"."""
    then = _THEN.search(text)
    verb = "adding" if re.match(r"\w+ing\b", text) else "add" if text[:1].isalpha() else "+"
    return (verb.capitalize() if text[:1].isupper() else verb) + (then[0] if then else ", then ")


def effect(moves: list[Move]) -> tuple[Fraction, Fraction]:
    """What the steps multiply a number by, and what they then add."""
    times, plus = Fraction(1), Fraction(0)
    for sign, size in moves:
        if sign in "+-":
            plus += size if sign == "+" else -size
        elif sign == "÷" and not size:
            raise MathsError("No number can be divided by zero.")
        else:
            scale = 1 / size if sign == "÷" else size / 100 if sign == "%" else size
            times, plus = times * scale, plus * scale
    return times, plus


@dataclass(frozen=True)
class Shortcut(Task, kind="shortcut"):
    """Choose steps that add, subtract, multiply or divide by `size`, or find that percentage, as
    `sign` says. `way` is one option, in words or signs, or just its manner, such as "Add, then ".
    With `fails`, choose steps that do not."""

    sign: Sign
    size: Fraction
    way: str
    fails: bool = False

    def works(self, moves: list[Move]) -> bool:
        return effect(moves) == effect([(self.sign, self.size)])

    @property
    def usual(self) -> list[Move]:
        """By way of a round number, as 99 is 100 - 1 and 25 is 100 ÷ 4, or else in one step."""
        sign, size = self.sign, self.size
        if sign in "+-":
            gap = -size % (1 if size % 1 else 10)
            if 0 < gap < size / 5:
                return [(sign, size + gap), ("-" if sign == "+" else "+", gap)]
        elif sign != "%" and size in (5, 25, 50, 125, 250, 500):
            power = Fraction(10 ** len(str(size)))
            return [(sign, power), ("÷" if sign == "*" else "*", power / size)]
        elif sign != "%" and size.numerator == 1:
            return [("÷" if sign == "*" else "*", 1 / size)]
        return [(sign, size)]

    def saying(self, *moves: Move) -> Words:
        """Steps, in the manner of `way`."""
        in_signs = not self.way[:1].isalpha()
        then = _THEN.search(self.way)
        steps = (f"{_SAID[sign][in_signs]}{show(num(n))}{'%' * (sign == '%')}" for sign, n in moves)
        text = (then[0] if then else ", then ").join(steps)
        if re.match(r"\w+ing\b", self.way):
            text = re.sub(r"\b(add|subtract|multiply|divid|find)e?\b", r"\1ing", text)
        return Words(text.capitalize() if self.way[:1].isupper() else text)

    def solve(self) -> Worked | None:
        return None

    def check(self, option: Answer) -> Verdict:
        if not isinstance(option, Words) or not (moves := moves_in(option.text)):
            return Verdict("unknown")
        wanted = self.saying((self.sign, self.size)).text
        reason = f"it {'comes' if self.works(moves) else 'does not come'} to the same as: {wanted}"
        return Verdict("right" if self.works(moves) != self.fails else "wrong", reason)

    @property
    def one_answer(self) -> bool:
        return False

    @property
    def context(self) -> str:
        return self.kind + ".not" * self.fails
