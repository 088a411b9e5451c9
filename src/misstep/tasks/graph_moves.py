"""Translate, reflect or stretch a graph, and give its new equation or describe the change."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from misstep import maths
from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Op,
    Point,
    Words,
    beside,
    call,
    lowest_terms,
    show,
    substitute,
    walk,
)
from misstep.tasks.machine import tidied
from misstep.tasks.plane import X, pair, point, say
from misstep.tasks.segment import in_words, movement_in
from misstep.tasks.task import Slip, Task, Verdict, Worked
from misstep.tasks.terms import is_sum, negated, terms_of

MAX_MOVES = 5
_WAYS = {"x": "horizontal", "y": "vertical"}
_VECTOR = re.compile(r"[\[(](-?\d+)[;,] ?(-?\d+)[\])]")
_OTHER_MOVES = re.compile(r"reflect|stretch|compress|shrink|enlarge|rotat|dilat")


@dataclass(frozen=True)
class GraphMove:
    """Along an axis: a shift `by` that much, or a stretch by that factor. A stretch of -1 along x
    is a reflection in the y-axis."""

    how: Literal["shift", "stretch"]
    axis: Literal["x", "y"]
    by: Fraction


@dataclass(frozen=True)
class MoveGraph(Task, kind="move_graph"):
    """Make the `moves`, in turn, on the graph of y = `rule`. Give its new equation, where the
    point `follow` on it goes, or the moves in `words`, where a translation may be a `vector`."""

    moves: tuple[GraphMove, ...]
    asks: Literal["equation", "point", "words", "vector"] = "equation"
    rule: Expr = call("f", X)  # noqa: RUF009
    follow: Point | None = None

    def by(self, moves: Iterable[GraphMove], note: str, variant: str = "") -> Slip:
        """What is asked, if these were the moves."""
        made = tuple(moves)
        if not 0 < len(made) <= MAX_MOVES or not all(move.by for move in made):
            raise MathsError(f"A graph is given from 1 to {MAX_MOVES} moves, and none is by 0.")
        words = described(made, self.asks == "vector")
        if self.asks in ("words", "vector"):
            return Slip(Words(words), None, note, variant)
        note = f"{note}: {words}"
        if self.asks == "equation":
            rule = self.rule
            for move in made:
                rule = _moved(rule, move)
            return Slip(rule, None, note, variant)
        if self.follow is None:
            raise MathsError("There is no point to follow.")
        place = dict(zip("xy", pair(self.follow), strict=True))
        for move in made:
            at = place[move.axis]
            place[move.axis] = at + move.by if move.how == "shift" else at * move.by
        return Slip(point(place["x"], place["y"]), None, note, variant)

    def solve(self) -> Worked:
        note = "A change outside the function acts on y; one inside acts on x, the opposite way"
        done = self.by(self.moves, note)
        return Worked(done.answer, note=done.note)

    def check(self, option: Answer) -> Verdict | None:
        if self.asks not in ("words", "vector") or not isinstance(option, Words):
            return None
        text = option.text.lower()
        said = _moves_in(text)
        is_translation = all(move.how == "shift" for move in self.moves)
        if said is None or not (is_translation or len(self.moves) == 1):
            is_own = text == described(self.moves, self.asks == "vector")
            return Verdict("right" if is_own else "unknown")
        is_right = _effect(said) == _effect(self.moves)
        # Another move can do the same to a particular graph, but not to every f.
        is_general = isinstance(self.rule, Op) and self.rule.op == "call"
        if not is_right and not is_general:
            other = MoveGraph(tuple(said), rule=self.rule).solve().answer
            own = MoveGraph(self.moves, rule=self.rule).solve().answer
            is_right = (
                isinstance(other, Expr) and isinstance(own, Expr) and maths.equivalent(other, own)
            )
        return Verdict("right" if is_right else "wrong", f"the move is a {described(self.moves)}")

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.asks}"


def described(moves: tuple[GraphMove, ...], as_vector: bool = False) -> str:
    if all(move.how == "shift" for move in moves):
        _, x, _, y = _effect(moves)
        return (
            f"translation by vector [{say(x)}; {say(y)}]"
            if as_vector
            else f"translation {in_words(x, y)}"
        )
    return ", then ".join(
        described((move,))
        if move.how == "shift"
        else f"reflection in the {'y' if move.axis == 'x' else 'x'}-axis"
        if move.by == -1
        else f"{_WAYS[move.axis]} stretch by scale factor {say(move.by)}"
        for move in moves
    )


def _effect(moves: Iterable[GraphMove]) -> tuple[Fraction, ...]:
    """The a, b, c and d with which (x, y) goes to (ax + b, cy + d)."""
    maps = {axis: (Fraction(1), Fraction(0)) for axis in "xy"}
    for move in moves:
        a, b = maps[move.axis]
        maps[move.axis] = (a, b + move.by) if move.how == "shift" else (a * move.by, b * move.by)
    return (*maps["x"], *maps["y"])


def _moves_in(text: str) -> list[GraphMove] | None:
    """An option's one translation, reflection or stretch."""
    others = _OTHER_MOVES.findall(text)
    if not others:
        vector = _VECTOR.search(text)
        sizes = (Fraction(vector[1]), Fraction(vector[2])) if vector else movement_in(text)
        if not sizes or not any(sizes):
            return None
        shifts = GraphMove("shift", "x", sizes[0]), GraphMove("shift", "y", sizes[1])
        return [move for move in shifts if move.by]
    numbers = re.findall(r"-?\d+(?:[./][1-9]\d*)?", text)
    if others == ["reflect"] and not numbers and (axis := re.search(r"\b([xy])\W+axis", text)):
        return [GraphMove("stretch", "y" if axis[1] == "x" else "x", Fraction(-1))]
    way = re.search(
        r"(horizontal|\bx\W+(?:axis|direction))|vertical|\by\W+(?:axis|direction)", text
    )
    if others == ["stretch"] and way and len(numbers) == 1 and Fraction(numbers[0]):
        return [GraphMove("stretch", "x" if way[1] else "y", Fraction(numbers[0]))]
    return None


def _moved(rule: Expr, move: GraphMove) -> Expr:
    size = lowest_terms(abs(move.by))
    if move.axis == "y" and move.how == "shift":
        moved = rule + size if move.by > 0 else rule - size
        return tidied(moved) if _is_expanded(rule) else moved
    if move.axis == "y":
        scaled = rule if abs(move.by) == 1 else beside(size, rule)
        scaled = scaled if move.by > 0 else negated(scaled)
        return tidied(scaled) if _is_expanded(rule) else scaled
    inner: Expr
    if move.how == "shift":
        inner = X - size if move.by > 0 else X + size
    else:
        inner = X if abs(move.by) == 1 else beside(lowest_terms(1 / abs(move.by)), X)
        inner = inner if move.by > 0 else -inner
    return substitute(rule, {"x": inner})


def _is_expanded(rule: Expr) -> bool:
    """Whether it is a polynomial with no brackets."""
    inner = (arg for _, n in walk(rule) if isinstance(n, Op) and n.op not in "+-" for arg in n.args)
    return bool(terms_of(rule)) and not any(map(is_sum, inner)) and "(" not in show(rule)
