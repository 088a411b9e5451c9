"""How often word problems are read as their authors' calculations, and how often as others.

    python benchmarks/stories.py FILE.jsonl [--held-out] [--most-steps N]

Each line has a `stem`, a `key` and the author's `calculation`: one equation, or a list of steps.
Two calculations are the same if they agree when the stem's amounts are varied. Percentages and
fractions are not varied, since authors write 20% off as 0.2, 0.8 or 1/5. Only averages are printed.
"""

import argparse
import json
import math
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from misstep.core.records import Question
from misstep.engine.reporting import reading_of
from misstep.maths import Expr, MathsError, Num, Op, is_literal, numbers_in, parse, walk
from misstep.tasks import exact

_ARITHMETIC = re.compile(r"[\d.+\-*/() ]+=[-\d. ]+")
_MOST_WAYS = 64


@dataclass(frozen=True)
class Problem:
    """A word problem whose author's working is plain arithmetic that ends at the key."""

    stem: str
    key: str
    steps: tuple[Expr, ...]

    @property
    def is_held_out(self) -> bool:
        """A fifth of any file, which `fit_stories.py --hold-out` leaves alone."""
        return zlib.crc32(self.stem.encode()) % 5 == 0

    @property
    def operations(self) -> int:
        nodes = (node for step in self.steps for _, node in walk(step))
        return sum(isinstance(node, Op) and len(node.args) == 2 for node in nodes)


def load(path: Path) -> list[Problem]:
    """Those of a file's problems that have such a working."""
    problems = []
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        lines = row["calculation"]
        lines = lines.split(";") if isinstance(lines, str) else lines
        if lines and all(map(_ARITHMETIC.fullmatch, lines)):
            try:
                texts = (line.partition("=")[0].replace("/", " ÷ ").lstrip("+") for line in lines)
                steps = tuple(parse(re.sub(r"(?<!\d)\.", "0.", text)) for text in texts)
                key, result = exact(parse(row["key"])), exact(steps[-1])
            except MathsError:
                continue
            if key is not None and result is not None and abs(key - result) < 0.01:
                problems.append(Problem(row["stem"], row["key"], steps))
    return problems


class Varied:
    """A problem with its amounts changed, and what its author's working then comes to."""

    def __init__(self, problem: Problem) -> None:
        numbers = [number.expr for number in numbers_in(problem.stem, words=True)]
        self._amounts = {n.value for n in numbers if isinstance(n, Num) and n.value != 1}
        parts = (part for n in numbers if isinstance(n, Op) for _, part in walk(n))
        self._fixed = {part.value for part in parts if isinstance(part, Num)} | {Fraction(100)}
        self._results: dict[Fraction | None, set[float]] = {}
        for step in problem.steps:
            self.answers = self.values(step, is_authors=True)
            self._results[exact(step)] = self.answers | self._results.get(exact(step), set())

    def agrees(self, calculation: Expr) -> bool:
        return any(map(self.is_answer, self.values(calculation)))

    def is_answer(self, value: float) -> bool:
        return any(math.isclose(value, answer, rel_tol=1e-4) for answer in self.answers)

    def values(self, expr: Expr, is_authors: bool = False) -> set[float]:
        """A number of the author's may be an amount, or an earlier result that equals it."""
        if isinstance(expr, Num):
            value = float(expr.value)
            found = set(self._results.get(expr.value, ())) if is_authors else set()
            if expr.value in self._amounts:
                found.add(value * (1.3 + math.sin(7 * value) / 4))
            return found | {value} if not found or expr.value in self._fixed else found
        if is_literal(expr) or not isinstance(expr, Op) or len(expr.args) != 2:
            inner = isinstance(expr, Op) and expr.op == "()"
            return self.values(expr.args[0], is_authors) if inner else {float(exact(expr) or 0)}
        left, right = (sorted(self.values(arg, is_authors))[:_MOST_WAYS] for arg in expr.args)
        return {_done(expr.op, a, b) for a in left for b in right}


def _done(op: str, a: float, b: float) -> float:
    if op in ("+", "-"):
        return a + b if op == "+" else a - b
    if op in ("÷", "/"):
        return a / b if b else math.inf
    return a * b if op in ("*", "·", "of") else math.inf


def outcomes(problems: Iterable[Problem]) -> list[str]:
    """For each problem, `same`, `another` or `unread`."""
    found = []
    for problem in problems:
        read = reading_of(Question(stem=problem.stem, key=problem.key)).get("calculation")
        is_same = read and Varied(problem).agrees(parse(read))
        found.append("same" if is_same else "another" if read else "unread")
    return found


def shares(problems: Iterable[Problem]) -> dict[str, tuple[float, float, float]]:
    """The percentages read as the `same` calculation and as `another`, with 95% intervals."""
    found = outcomes(problems)
    return {name: _wilson(found.count(name), len(found)) for name in ("same", "another")}


def _wilson(hits: int, total: int, z: float = 1.96) -> tuple[float, float, float]:
    centre = (hits + z * z / 2) / (total + z * z)
    spread = z * math.sqrt(hits * (total - hits) / total + z * z / 4) / (total + z * z)
    return 100 * hits / total, 100 * (centre - spread), 100 * (centre + spread)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--held-out", action="store_true", help="only the held-out fifth")
    parser.add_argument("--most-steps", type=int, default=99)
    args = parser.parse_args()
    problems = [
        problem
        for problem in load(args.file)
        if problem.operations <= args.most_steps and (problem.is_held_out or not args.held_out)
    ]
    if not problems:
        parser.error(f"{args.file} has no problem whose calculation is plain arithmetic.")
    print(f"{len(problems)} problems whose authors' calculations end at their keys")
    labels = {"same": "the author's calculation", "another": "another"}
    for name, (share, low, high) in shares(problems).items():
        print(f"read as {labels[name]}: {share:.1f}% ({low:.1f} to {high:.1f})")


if __name__ == "__main__":
    main()
