"""The notation for recurring decimals: which digits the dots stand over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from misstep.maths import Num, show
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked, givens

_WRITTEN_OUT = re.compile(r"(\d+)\.(\d{3,12}) ?(?=…|\.\.\.|\\[lc]?dots)")
_DOT = "\u0307"


@dataclass(frozen=True)
class Dots(Checked):
    """A recurring decimal, to be written with dots or, if there is a `written_out` key, without."""

    number: Num
    written_out: re.Match[str] | None

    def slip(self, start: int, end: int, variant: str) -> Slip:
        """The answer of a student who repeats the places from `start` to `end`."""
        whole, _, digits = show(self.number).replace(_DOT, "").partition(".")
        block = digits[start:end]
        note = f"Repeats the {block}"
        if site := self.written_out:
            tail = (digits[:start] + block * 12)[: len(site[2])]
            key = self.problem.key
            return Slip(key[: site.start(2)] + tail + key[site.end(2) :], None, note, variant)
        dotted = [rf"\dot{{{d}}}" if at in (start, end - 1) else d for at, d in enumerate(digits)]
        text = rf"\( {whole}.{''.join(dotted)} \)"
        return Slip(text, None, f"Puts dots over the {block}", variant)


@reader
def dots(problem: Problem) -> Iterator[Dots]:
    number = problem.expr
    if site := _WRITTEN_OUT.search(problem.key):
        number = next((given.expr for given in givens(problem)), None)
    if not isinstance(number, Num) or not number.recurring or number.places >= 6:
        return
    if site or _WRITTEN_OUT.search(problem.text):
        yield Dots(problem, number, site)


@mistake(
    "Mixes up which digits of a decimal recur",
    "Dots mark the first and last digits of the block that repeats. The digits before it do not.",
    prior=0.6,
    example=("Write 0.2777... with dot notation.", r"\( 0.2\dot{7} \)", r"\( 0.\dot{2}\dot{7} \)"),
)
def repeats_other_digits(task: Dots) -> Iterator[Slip]:
    places = task.number.places
    blocks = {"all": (0, places), "last": (places - 1, places), "first": (0, 1)}
    blocks |= {"last-two": (places - 2, places)} if places > 2 else {}
    for variant, (start, end) in blocks.items():
        if (end - start, end) != (task.number.recurring, places):
            yield task.slip(start, end, variant)
