"""One test in a condition, and how it is put into words."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from misstep.maths import (
    Answer,
    Quantity,
    Several,
    show,
    variables,
)
from misstep.maths.solving import unknowns
from misstep.tasks.measuring import (
    MEASURES,
)
from misstep.tasks.predicates import PREDICATES

if TYPE_CHECKING:
    PredicateName = str
    MeasureName = str
else:
    PredicateName, MeasureName = Literal[(*PREDICATES,)], Literal[("", *MEASURES)]


@dataclass(frozen=True)
class Clause:
    """One test, such as `multiple` with the argument 6. It is made on the option itself, or on a
    `measure` of it. With `on`, the option is first put in place of the letter there. With
    `box`, such as "4□2" or "3 □ 5", it is the digit or the sign that fills that."""

    test: PredicateName
    args: tuple[Answer, ...] = ()
    negated: bool = False
    measure: MeasureName = ""
    on: Answer | None = None
    box: str = ""

    @property
    def opposite(self) -> Clause:
        return replace(self, negated=not self.negated)

    @property
    def words(self) -> str:
        """What follows "is", where the subject is the option or its measure."""
        words = PREDICATES[self.test].words.format(*map(show, self.args), *"???")
        return "not " * self.negated + (words.removeprefix("equal to ") if self.measure else words)

    def of(self, subject: str) -> str:
        """The sentence that says that `subject` passes."""
        if self.box:
            subject = self.box.replace("□", subject)
        elif self.on is not None and len(show(self.on)) > 1:
            subject = f"{show(self.on)}, with {subject},"
        if self.measure:
            subject = f"the {MEASURES[self.measure][0]} of {subject}"
        return f"{subject} is {self.words}"


def joined(link: str, *sentences: str) -> str:
    """The sentences as one, with a subject that they share said once."""
    subject = "".join(sentences[:1]).partition(" is ")[0] + " "
    return link.join([*sentences[:1], *(each.removeprefix(subject) for each in sentences[1:])])


def letters_in(answer: Answer) -> frozenset[str]:
    if isinstance(answer, Several):
        return frozenset().union(*map(letters_in, answer.items))
    return variables(answer.expr) if isinstance(answer, Quantity) else unknowns(answer)


def limits_a_letter(clause: Clause, option: Answer) -> bool:
    """In "n is odd. Which is even?", the first clause is about n and not about the option 2n."""
    if not isinstance(option, Quantity) or not (letters := variables(option.expr)):
        return False
    if clause.test == "satisfies":
        return any(letters_in(arg) & letters for arg in clause.args)
    return clause.on is not None and bool(letters_in(clause.on) & letters)
