"""Speed, density and pressure."""

import re
from collections.abc import Iterator

from misstep.maths import Expr, convert, evaluate, num, unit_of
from misstep.reading import plainness
from misstep.reading.measurements import (
    IN_WORDS,
    UNITS,
    Measurement,
    asked_units,
    requests,
)
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.reading.units import amounts_in, grouped
from misstep.tasks import Formula, formulae_shapes  # noqa: F401
from misstep.tasks.formula import RESULT

_CUE = re.compile(
    r"speed|velocity|densit|pressure|how fast|mph|kph|/[hs]\b|per (?:hour|sec|min)|/c?m\^[23]"
)
# The dimensions of what is divided and what it is divided by, and how each of the three is asked.
_RATES = {
    "speed": (
        "length",
        "time",
        r"how far|distance|how many (?:kilo|mile|met|f)",
        r"how long|time|how many (?:hour|min|sec)",
        r"speed|how fast|velocity",
    ),
    "density": ("mass", "length^3", r"mass|weigh", r"volume", r"density"),
    "pressure": ("force", "length^2", r"force", r"area", r"pressure"),
}
_TOPIC = (
    r"average|speed|veloc|dens|press|mass|volume|force|area|far|fast|dist|time|take|"
    rf"travel|cover|per|journey|{UNITS}"
)
_FURTHER = re.compile(
    r"\bthen\b|return|back|each|every|\bthan\b|twice|half(?! an)|stop|rest|apart|"
    r"toward|opposite|remain|"
    r"\bleft\b|accelerat|graph|current|wind|\btwo [a-z]+s\b(?<!hours)|what time|"
    r"round trip|faster|slower"
)


def _joined(group: list[Measurement]) -> tuple[Expr, str]:
    """One measure, such as 1 hour 15 minutes, in its smallest unit."""
    if len(group) == 1:
        return group[0].expr, group[0].unit
    unit = group[-1].unit
    return num(sum(convert(evaluate(m.expr), m.unit, unit) for m in group)), unit


@reader
def compound_measure(stem: Stem) -> Iterator[Proposal]:
    """Any one of a rate and the two amounts that make it, from the other two."""
    if not _CUE.search(stem.wording) or len(groups := grouped(stem, amounts_in(stem))) != 2:
        return
    request = next(requests(stem), "")
    is_plain = plainness.is_plain(stem, _TOPIC, rf"{IN_WORDS}|half an hour")
    for name, (top, bottom, *cues) in _RATES.items():
        letters = {top: "a", bottom: "t", f"{top}/{bottom}": RESULT}
        given = {letters.get(group[0].dimension, ""): _joined(group) for group in groups}
        if "" in given or len(given) < 2:
            continue
        at, (dimension, letter) = next(
            (i, p) for i, p in enumerate(letters.items()) if p[1] not in given
        )
        wanted = [u for u in asked_units(stem) if (k := unit_of(u)) and k.dimension == dimension]
        units = {letter: unit for letter, (_, unit) in given.items()}
        own = _units_of(letter, units)
        task = Formula(
            name,
            {letter: expr for letter, (expr, _) in given.items()},
            find="" if letter == RESULT else letter,
            unit=wanted[0] if wanted else own,
            units=tuple(units.items()),
        )
        if task.expr == task.unconverted():
            task = Formula(name, task.values, find=task.find, unit=task.unit)
        is_asked = any(re.search(cues[at], r) for r in (request, stem.question[-80:]))
        yield sure(task, is_asked and is_plain and not _FURTHER.search(stem.wording))


def _units_of(letter: str, given: dict[str, str]) -> str:
    """The unit that the answer naturally has. Kilometres and miles go with hours."""
    if letter == RESULT:
        per = "h" if given["a"] in ("km", "mi") and given["t"] == "min" else given["t"]
        known = unit_of(f"{given['a']}/{per}")
        return known.symbol if known else ""
    parts = given[RESULT].replace("mph", "mi/h").replace("Pa", "N/m^2").split("/")
    return parts[letter == "t"]
