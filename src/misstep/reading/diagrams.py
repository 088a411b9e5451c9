"""Read the numbers in a diagram whose rule is to add or to multiply, such as a pyramid."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, permutations
from operator import mul

from misstep.maths import Answer, Expr, Num, Op, Operator, num
from misstep.maths.integers import is_prime
from misstep.reading.readers import Proposal, cued_search, sure
from misstep.reading.stem import Stem, sole_expr
from misstep.tasks import Calculation, exact
from misstep.tasks.notation import digits_of
from misstep.tasks.ratio import Proportion
from misstep.tasks.rounding import TEN

_RULES: dict[tuple[Operator, Operator], str] = {
    ("*", "÷"): r"multipl[yi]|product of|factor tree|grid method|area model",
    ("+", "-"): r"\badd(?:ed|s)?\b|sum of|part[- ]whole|pyramid|number bond|circles",
}


@cued_search
def linked(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Words say little of where each number stands, so the key says which ones are joined."""
    key = exact(expr) if "[picture" in stem.text and (expr := sole_expr(answer)) else None
    if not key or stem.says(r"probabilit|angle\b(?<!rectangle)|\bsays?\b|digit\b"):
        return
    shown = [n for n in stem.numbers[:20] if not stem.text[n.start].isalpha()]
    numbers = [n.expr for n in shown if n.pictured and n.unit in ("", "%")]
    if stem.says("double number line|ratio table|proportion"):
        amounts = [value for n in shown if (value := exact(n.expr)) and value > 0]
        for x, y, at in permutations(amounts) if len(amounts) == 3 else ():
            if y * at == key * x:
                yield sure(Proportion(x, y, at), False)
                return
    for calculation in _joined(stem, numbers) if 2 <= len(numbers) <= 10 else ():
        if exact(calculation) == key:
            yield sure(Calculation(calculation, worded=True), False)
            return


def _joined(stem: Stem, numbers: list[Expr]) -> Iterator[Expr]:
    if stem.says("prime factors"):
        primes = [n for n in numbers if isinstance(n, Num) and is_prime(n.value)]
        for size in range(2, len(primes) + 1):
            yield from (reduce(mul, chosen) for chosen in combinations(primes, size))
    rule = next((rule for rule, cue in _RULES.items() if stem.says(cue)), None)
    if not rule:
        return
    join, undo = rule
    if len(numbers) == 3 and stem.says("pyramid|wall|brick"):
        yield Op(join, tuple(Op("()", (Op(join, tuple(numbers[at : at + 2])),)) for at in (0, 1)))
    yield from (Op(join, pair) for pair in combinations(numbers, 2))
    yield from (Op(undo, pair) for pair in permutations(numbers, 2))
    for a, b in permutations(numbers, 2) if stem.says("long multiplication") else ():
        for digit, power in digits_of(b.value) if isinstance(b, Num) and not b.recurring else ():
            yield a * num(digit * TEN**power)
