"""Which of a question's listed options its answer names: by letter, by place or by its text."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from misstep.core.errors import InputError
from misstep.formats.lines import Line
from misstep.formats.option_order import named_letters
from misstep.maths import option_key

_LABEL = re.compile(r"(option|choice|answer)?[ _]?\(?([a-z]|\d\d?)(?:\.0)?[.):]?", re.I)
_LABELLED = re.compile(r"\(?([A-Za-z])[.):]\s*(\S.*)", re.S)
_CAPITAL, _SMALL, _TEXT = "its letter", "its letter, in lower case", "its text"
_FROM_ONE, _FROM_ZERO = "its place, counted from 1", "its place, counted from 0"


@dataclass
class Choices:
    """A question's options, and an answer whose meaning may take the whole file to settle."""

    options: list[Line]
    """In their places, so an unfilled one has no text."""
    answer: str
    where: str
    first: str = ""
    """The number of the first option, if the file numbers them."""

    def __post_init__(self) -> None:
        labelled = [
            _LABELLED.fullmatch(option["text"]) for option in self.options if option["text"]
        ]
        found = [match for match in labelled if match]
        if "".join(m[1] for m in found).lower() == ascii_lowercase[: max(2, len(labelled))]:
            for option, match in zip(self.options, found, strict=False):
                option["text"] = match[2]

    @cached_property
    def readings(self) -> dict[str, int]:
        """The option that the answer names, in each way of naming one that fits."""
        texts = [option["text"] for option in self.options]
        places: dict[str, int] = {}
        if label := _LABEL.fullmatch(self.answer):
            if label[2].isalpha():
                way = _CAPITAL if label[2].isupper() else _SMALL
                places[way] = ascii_lowercase.index(label[2].lower())
            else:
                ways = {"1": [_FROM_ONE], "0": [_FROM_ZERO]}.get(
                    self.first, [_FROM_ONE, _FROM_ZERO]
                )
                places = {way: int(label[2]) - (way == _FROM_ONE) for way in ways}
        if self.answer in texts:
            places[_TEXT] = texts.index(self.answer)
        elif (both := _LABELLED.fullmatch(self.answer)) and both[2] in texts:
            places[_TEXT] = texts.index(both[2])
        elif _CAPITAL not in places:
            keys = list(map(option_key, texts))
            if option_key(self.answer) in keys:
                places[_TEXT] = keys.index(option_key(self.answer))
        return {way: at for way, at in places.items() if 0 <= at < len(texts) and texts[at]}


class Custom:
    """How a file's answers name their options."""

    def __init__(self, questions: Iterable[Choices], lettered: bool = False) -> None:
        self._lettered = lettered
        answered = [choices for choices in questions if choices.answer]
        self._fits = Counter(way for choices in answered for way in choices.readings)
        self._most = max(self._fits.values(), default=0)
        self._rows = len(answered)

    def settle(self, choices: Choices) -> Line:
        """The key and the distractors."""
        if not choices.answer:
            # Any of the options may be the right one, so none can be called a distractor.
            return {"key": "", "distractors": []}
        key, options = self._place(choices), choices.options
        if self._lettered or any(named_letters(option["text"]) for option in options):
            options = [
                o | {"letter": name}
                for o, name in zip(options, ascii_lowercase.upper(), strict=False)
            ]
        wrong = [option for at, option in enumerate(options) if at != key and option["text"]]
        return {"key": options[key]["text"], "distractors": wrong}

    def _place(self, choices: Choices) -> int:
        # Any small number fits as a place, so it is one only where most of the file's answers are.
        readings = {
            way: place
            for way, place in choices.readings.items()
            if way not in (_FROM_ONE, _FROM_ZERO) or self._is_usual(way)
        }
        readings = {w: at for w, at in readings.items() if self._fits[w] == self._most} or readings
        if _CAPITAL in readings:
            return readings[_CAPITAL]
        if len(places := set(readings.values())) == 1:
            return places.pop()
        answer = f"in {choices.where}, {choices.answer[:40]!r}"
        if not readings:
            raise InputError(f"{answer} is not the letter of a filled option, nor the text of one")
        meanings = " or ".join(
            f"{choices.options[at]['text'][:40]!r} (by {way})" for way, at in readings.items()
        )
        raise InputError(f"{answer} could name {meanings}. Give the option's capital letter")

    def _is_usual(self, way: str) -> bool:
        return self._fits[way] == self._most and 2 * self._fits[way] >= self._rows + (
            self._rows > 2
        )
