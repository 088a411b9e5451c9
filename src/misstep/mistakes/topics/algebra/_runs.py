"""Reading the terms and the positions that a question about a sequence gives."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from misstep.mistakes import Problem, exact
from misstep.mistakes.givens import ORDINALS
from misstep.mistakes.topics.algebra._algebra import Pair

CUE = r"sequence|pattern|\bterms?\b|next|…|progression|series"

_NAMES = {name: at for at, name in enumerate((*ORDINALS, "tenth", "eleventh", "twelfth"), 1)}
_NAMES |= {"twentieth": 20, "fiftieth": 50, "hundredth": 100}
_POSITION = re.compile(
    rf"\b(\d{{1,6}}) ?(?:st|nd|rd|th)\b|\b({'|'.join(_NAMES)})\b"
    r"(?! (?:\d|two|three|four|five|six|few|one|arrow|box|step|diff))"
    r"|(?:pattern|term|figure|position)(?: number)? (\d{1,6})\b"
)


@dataclass(frozen=True)
class Run:
    """The known terms of a sequence, by position."""

    terms: dict[int, Fraction]

    @property
    def values(self) -> list[Fraction]:
        return list(self.terms.values())

    @property
    def step(self) -> Fraction | None:
        """The common difference, if the sequence is linear."""
        steps = {(b - a) / (n - m) for (m, a), (n, b) in pairwise(self.terms.items())}
        return steps.pop() if len(steps) == 1 else None

    @property
    def is_unbroken(self) -> bool:
        return max(self.terms) - min(self.terms) == len(self.terms) - 1


@lru_cache(maxsize=16)
def runs(problem: Problem) -> list[Run]:
    """Each list of numbers in the stem, with its blanks counted."""
    found: list[dict[int, Fraction]] = []
    end = 0
    for number in problem.numbers[:40]:
        if (value := exact(number.expr)) is None or number.unit == "th":
            continue
        gap = problem.text[end : number.start]
        if found and re.fullmatch(r"[\s,|;□?_…]{1,30}(?:and )?| and ", gap):
            blanks = len(re.findall(r"□|\?|_+|…|\| (?=\|)", gap))
            found[-1][max(found[-1]) + 1 + blanks] = value
        else:
            before = re.search(r"(?:(?:□|_+)[\s,|]*)*$", gap[-30:])
            found.append({1 + len(re.findall("□|_+", before[0] if before else "")): value})
        end = number.end
    counted = re.findall(r"\b(\d{1,6}) ([a-z]{3,}?)s?\b", problem.lower)
    for noun in dict.fromkeys(noun for _, noun in counted[:20]):
        sizes = [Fraction(size) for size, word in counted if word == noun]
        if len(sizes := list(dict.fromkeys(sizes))) > 2 and noun not in ("term", "pattern"):
            found.append(dict(enumerate(sizes[:6], 1)))
    return sorted((Run(terms) for terms in found if len(terms) > 1), key=lambda r: -len(r.terms))


def stem_values(problem: Problem) -> list[Fraction]:
    return [value for number in problem.numbers[:20] if (value := exact(number.expr)) is not None]


def tables(values: Sequence[Fraction]) -> Iterator[list[Pair]]:
    """The ways of reading numbers as inputs and outputs: in two rows, or in pairs."""
    if len(values) >= 6 and len(values) % 2 == 0:
        half = len(values) // 2
        yield list(zip(values[:half], values[half:], strict=True))
        yield list(zip(values[::2], values[1::2], strict=True))


def _position(match: re.Match[str]) -> int:
    return _NAMES[match[2]] if match[2] else int(match[1] or match[3])


def positions(problem: Problem) -> list[int]:
    """The positions that the stem names."""
    return list(dict.fromkeys(map(_position, _POSITION.finditer(problem.lower))))[:6]


def extended(values: Sequence[Fraction], family: str, count: int) -> list[Fraction]:
    """The next terms, by the rule of one family of sequences."""
    terms = list(values)
    for _ in range(count):
        a, b = terms[-2:]
        if family == "quadratic":
            terms.append(3 * (b - a) + terms[-3])
        elif family == "geometric":
            terms.append(b * b / a)
        elif family == "Fibonacci":
            terms.append(a + b)
        else:
            terms.append(2 * b - a)
    return terms[len(values) :]


def family_of(values: Sequence[Fraction]) -> str | None:
    for family, seeds in ("linear", 2), ("geometric", 2), ("Fibonacci", 2), ("quadratic", 3):
        if len(values) < 3 or (family == "geometric" and not all(values)):
            continue
        if extended(values[:seeds], family, len(values) - seeds) == list(values[seeds:]):
            return family
    return None


def stated_runs(problem: Problem) -> Iterator[Run]:
    """Terms that are told in words: the 3rd term is 8."""
    told = {}
    for number in problem.numbers[:12]:
        before = problem.lower[max(number.start - 45, 0) : number.start]
        last = [*_POSITION.finditer(before)][-1:]
        if (value := exact(number.expr)) is None or number.unit == "th":
            continue
        if re.search(r"(?:start|begin)\w* (?:at|with|from|on) (?:the number )?$", before):
            told[1] = value
        elif last and re.fullmatch(
            r"(?:(?!rule|diff)\D)* (?:is|=|of|has) ", before[last[0].end() :]
        ):
            told[_position(last[0])] = value
    if told:
        yield Run(dict(sorted(told.items())))
