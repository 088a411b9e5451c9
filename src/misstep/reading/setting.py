"""What two people are discussing, and the questions that can be put to the readers about it."""

import re
from contextlib import suppress
from functools import cached_property, lru_cache

from misstep.maths import MathsError, show
from misstep.reading.accounting import leaves_unread
from misstep.reading.readers import Reading, Trust, readers
from misstep.reading.speakers import NAME
from misstep.reading.stem import MARK, Stem
from misstep.reading.word_classes import OPERATE
from misstep.tasks import Task

_LEAD_IN = re.compile(
    rf"{NAME} and {NAME} (?:(?:want|need|have|try) to |(?:are|were|have been)(?: both| each)? )"
    r"(?:(?:discussing|testing|\w+ing (?:about|at|over|on)|trying to|asked(?: to)?|given) )?"
    r"(?:how to |(?:\w+ )?(?:ways|methods) (?:to|of|for) )?(?:the answer to )?"
    r"| ?\b(?:mentally|in their heads|without (?:using )?a calculator)\b"
)
_SOUGHT = re.compile(
    r"(?:(?:looking |searching )?for|(?:giv|find|nam|choos|pick)\w*(?: the name of)?"
    rf"|{NAME} and {NAME} (?:want|need)) (an? [^.?]*(?:\.\d[^.?]*)*)\.?"
)


class Setting(Stem):
    """The words that both claims share, less the naming of those who make them."""

    def __init__(self, text: str) -> None:
        super().__init__(_LEAD_IN.sub("", text).strip())
        self.given = [piece.answer for piece in self.maths]
        named = re.fullmatch(rf"(?:rounding |th\w+ \w+:? )?{MARK}(?: and {MARK})?\W*", self.outline)
        self.subject = " and ".join(show(p.answer) for p in self.pieces[:2]) if named else "it"
        self.has_letters = bool(re.search(r"(?<![a-z'])(?!a [a-z]{2})[a-z](?![a-z])", self.lower))
        self.has_picture = "[picture" in self.text
        self.is_topic = not (self.numbers or self.has_letters or self.has_picture)
        """Whether it gives nothing that a claim could depend on, as "negative numbers" does not."""

    @cached_property
    def task(self) -> Task | None:
        """What they have been set, as in "factorising ..." or "the output of this machine"."""
        verb, _, rest = self.text.partition(" ")
        base, orders = verb.removesuffix("ing"), {*OPERATE, "find", "work", "evaluate", "list"}
        order = next((v for v in (verb, base, f"{base}e") if v in orders), "")
        if order or verb[:1].isupper():
            return sure_task(f"{order or verb} {rest}")
        return sure_task(f"What is {self.text}?")

    @cached_property
    def sought(self) -> str:
        """What they are each to give an example of, as in "a fraction between ..."."""
        found = _SOUGHT.fullmatch(self.text)
        return found[1] if found else ""

    def asked(self, question: str) -> Task | None:
        """A question that names what it is about needs no more from the setting."""
        named = f" {re.escape(self.subject)}[ ?]"
        is_whole = re.search(r"\d" if self.is_topic else named, question)
        task = None if is_whole else sure_task(f"{self.text}\n{question}".strip())
        # A reader that takes the same task from any question has not read this one.
        is_deaf = task and task == sure_task(f"{self.text}\nWhat is the thing?")
        if is_deaf and f"{question[len('What is ') : -1].lower()} " not in self.lower:
            return None
        return task or (sure_task(question) if is_whole or self.is_topic else None)


NO_SETTING = Setting("")


@lru_cache(maxsize=64)
def sure_task(question: str) -> Task | None:
    """What the built-in readers are sure that a question asks."""
    stem, registry = Stem(question), readers()
    for name, read in registry.readers.items():
        if read.__module__.startswith("misstep.") and not name.startswith("claims."):
            with suppress(MathsError, ArithmeticError):
                for found in read(stem):
                    if isinstance(found, Reading) and found.trust == Trust.SURE:
                        refiners = registry.refiners.values()
                        is_whole = not any(any(True for _ in r(stem, found.task)) for r in refiners)
                        if (
                            found.task.solution
                            and is_whole
                            and not leaves_unread(stem, found, read)
                        ):
                            return found.task
    return None
