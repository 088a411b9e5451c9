"""Questions whose key says in words what to do: "Subtract 9 from 45, then divide by 4"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from misstep.maths import Operator
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import NEGATED, Checked
from misstep.mistakes.topics.arithmetic.number_sentences import INVERSE, VERBS
from misstep.mistakes.topics.stories.story_sentences import KIN
from misstep.mistakes.wording import cased_like, edited

_SO_FAR = "th(?:e|at|is) (?:sum|difference|product|quotient|result|total|answer)"
_AMOUNT = rf"\$?\d+(?:[,./]\d+)*|{_SO_FAR}"
_STEP = re.compile(
    rf"(?i)\b(add|subtract|multiply|divide)(?: ({_AMOUNT}))?"
    rf"(?: (?:and|to|from|by|times) ({_AMOUNT}))?"
)
_OPERAND = r"\d+(?:\.\d+)?|an? number(?: [b-z]\b)?|\b[b-z]\b"
_ORDERED = re.compile(
    rf"quotient of ({_OPERAND}) and ({_OPERAND})"
    rf"|({_OPERAND}) (?:less than|(?:divided|decreased) by|minus|subtracted from) ({_OPERAND})"
)
_SIGNS = {verb: sign for sign, verb in VERBS.items()}
_PHRASES = {
    "+": ("add {a} and {b}", "add {b}", "add {b} to {a}"),
    "-": ("subtract {b} from {a}", "subtract {b}", "subtract {b} from {a}"),
    "*": ("multiply {a} by {b}", "multiply by {b}", "multiply {a} by {b}"),
    "÷": ("divide {a} by {b}", "divide by {b}", "divide {a} by {b}"),
}
"""For two numbers, for one number, and for a number and the result so far."""


@dataclass(frozen=True)
class Instruction:
    """One step, which does `sign` to `a` with `b`. `a` is empty if it is left unsaid."""

    site: re.Match[str]
    sign: Operator
    a: str
    b: str

    @property
    def is_distinct(self) -> bool:
        """Whether every other operation on its numbers comes to something else."""
        return self.b not in ("", "0", "1") and not {self.a, self.b} <= {"2", "4"}

    def saying(self, sign: Operator) -> str:
        a, b = self.a, self.b
        form = 1 if not a else 2 if a[0].isalpha() else 0
        if form == 0 and self.sign in "+*" and sign in "-÷":
            b, a = sorted((a, b), key=lambda text: (len(text), text))
        return cased_like(self.site[1], _PHRASES[sign][form].format(a=a, b=b))


@dataclass(frozen=True)
class Method(Checked):
    steps: tuple[Instruction, ...]

    def using(self, signs: dict[Instruction, Operator], variant: str) -> Slip:
        changes = {step.site: step.saying(sign) for step, sign in signs.items()}
        note = "; ".join(f"'{new}' for '{site[0]}'" for site, new in changes.items())
        return Slip(edited(self.problem.key, changes), None, f"Chooses {note}", variant)


def _instruction(site: re.Match[str]) -> Instruction:
    sign = _SIGNS[site[1].lower()]
    a, b = (site[2] or "", site[3]) if site[3] else ("", site[2] or "")
    is_turned = site[3] and re.search(" (?:from|to) ", site[0])
    return Instruction(site, sign, *((b, a) if is_turned else (a, b)))


@reader
def method(problem: Problem) -> Iterator[Method]:
    steps = tuple(map(_instruction, _STEP.finditer(problem.key)))
    has_figures = any(re.search(r"\d", step.a) for step in steps)
    is_clear = all(step.is_distinct for step in steps) and not problem.says(NEGATED)
    if len(steps) <= 3 and has_figures and is_clear:
        yield Method(problem, steps)


@mistake(
    "Describes a method with the wrong operation",
    "Act the method out with the story's numbers. Does each step match what happens?",
    prior=0.7,
    variants={"kin": 0.9, "remote": 0.75, "both": 0.7, "within": 0.35},
    example=("How can you find the legs on 9 ants with 6 each?", "Multiply 9 by 6", "Add 9 and 6"),
)
def describes_wrongly(task: Method) -> Iterator[Slip]:
    is_single = len(task.steps) == 1
    for step in task.steps:
        yield task.using({step: INVERSE[step.sign]}, "inverse")
        yield task.using({step: KIN[step.sign]}, "kin" if is_single else "within")
    if is_single:
        yield task.using({step: KIN[INVERSE[step.sign]] for step in task.steps}, "remote")
    else:
        yield task.using({step: INVERSE[step.sign] for step in task.steps}, "both")


@mistake(
    "Reads a subtraction or a division the wrong way round",
    "Order matters here. Write these words in symbols, and compare them with the question.",
    prior=0.6,
    example=("Which phrase means w - 8?", "8 less than w", "w less than 8"),
)
def words_reversed(problem: Problem) -> Iterator[Slip]:
    site = _ORDERED.search(problem.key)
    if site and problem.says("phrase|words|statement|describ|means") and not problem.says(NEGATED):
        first, second = (group for group in range(1, 5) if site[group])
        (a, b), (c, d), key = site.span(first), site.span(second), problem.key
        if problem.maths and site[first] != site[second]:
            swapped = key[:a] + key[c:d] + key[b:c] + key[a:b] + key[d:]
            yield Slip(swapped, note=f"{site[first]} and {site[second]} change places")
