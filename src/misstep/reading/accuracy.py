"""The one grammar for accuracy: "to the nearest", decimal places and significant figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from misstep.maths import UNIT, Op, Quantity, evaluate, from_words, num, place_value, unit_of
from misstep.reading.readers import Proposal, refiner, sure
from misstep.reading.stem import Stem
from misstep.tasks import Task, exact
from misstep.tasks.rounding import Accuracy, Round, Rounded

_COUNT = r"\d{1,2}|zero|no|one|two|three|four|five|six|first|second|third|fourth|a(?= )"
_PLACE = r"(?:one |(?:ten|hundred)[ -])?(?:ten|hundred|thousand|million|billion)(?:th)?s?\b"
_GRAMMAR = re.compile(
    rf"(?<![\d.a-z])(?P<count>{_COUNT})(?P<nth>st|nd|rd|th)?[ -]?"
    r"(?P<counts>decimal places|decimal digits?|decimals\b|significant figures|places\b)"
    r"|(?:nearest"
    r"|round\w*(?: \S+){0,3} to(?: the)?(?= [a-z]+(?:[ -](?!decimal)[a-z]+)?(?: place|[.?]|$))"
    r"|to the(?= [a-z -]+ place\b)) "
    rf"(?:(?P<sign>[£$€])?(?P<size>\d{{0,15}}\.?\d{{1,15}}(?:/\d{{1,6}})?)(?P<th>th)?"
    rf"|(?P<name>{_PLACE}|whole(?: number)?|integer|(?:unit|one)s?\b"
    r"|half|quarter|five|twenty|fifty))?"
    rf"(?: ?(?:of an? )?(?P<unit>%|percent|dime|{UNIT.pattern}))?"
    r"|(?P<front>(?:greatest|highest) place|leading digit|front[ -]end)"
)
_CUE = re.compile(r"nearest|round|decimal|significant|place|leading|front")
_ORDINALS = {"no": 0, "a": 1, "first": 1, "second": 2, "third": 3, "fourth": 4}
_REQUEST = re.compile(
    r"\b(?:round|give|giving|write|find|calculate|what|how|answers?|solve|approximate|express|"
    r"estimate|convert|state|use a calculator|truncate)\b|^\W*(?:correct |rounded |accurate )?to\b"
)
_ALREADY = re.compile(
    r"(?:(?:was|were|been|are|being) (?:\w+ )?(?:rounded|given|measured|recorded)|measured|π|\bpi)"
    r"[^,.?]{0,30}$"
)
_SENTENCE_END = re.compile(r"[.?!] ")


@dataclass(frozen=True, slots=True)
class Named:
    """An accuracy at `stem.wording[start:end]`."""

    accuracy: Accuracy
    start: int
    end: int
    asked: bool
    """Whether it is asked of the answer, and is not that of a number given."""


@lru_cache(maxsize=64)
def accuracies(stem: Stem) -> tuple[Named, ...]:
    """Each accuracy that the stem names."""
    wording, found = stem.wording, []
    for match in _GRAMMAR.finditer(wording) if _CUE.search(wording) else ():
        if accuracy := _accuracy(match, wording):
            lead = _SENTENCE_END.split(wording[: match.start()])[-1]
            rest = _SENTENCE_END.split(wording[match.start() :] + " ")[0]
            asked = bool(_REQUEST.search(lead + rest)) and not _ALREADY.search(lead)
            found.append(Named(accuracy, match.start(), match.end(), asked))
    return tuple(found[:6])


def _accuracy(match: re.Match[str], wording: str) -> Accuracy | None:
    if match["front"]:
        return Accuracy(Fraction(1), "figures")
    if count := match["count"]:
        is_position = match["nth"] or count.endswith(("st", "nd", "rd", "th"))
        if is_position and not wording[: match.start()].endswith("to the "):
            return None
        if match["counts"] == "places" and "round" not in wording:
            return None
        size = evaluate(from_words(count) or num(_ORDINALS.get(count, count)))
        return Accuracy(size, "figures" if match["counts"].startswith("sig") else "places")
    return _nearest(match)


def _nearest(match: re.Match[str]) -> Accuracy | None:
    name, unit = match["name"], match["sign"] or match["unit"] or ""
    size: Fraction | None = Fraction(1) if unit else None
    if match["size"]:
        size = exact(num(match["size"]))
        size = 1 / size if size and match["th"] else size
    elif name:
        size = place_value(name) or exact(from_words(name) or from_words(f"a {name}") or num(0))
    if not size:
        return None
    if unit == "dime":
        return Accuracy(Fraction(10), unit="¢")
    known = unit_of(unit)
    if known and known.dimension == "number":
        return Accuracy(size * known.size)
    return Accuracy(size, unit=known.symbol if known else "%" if unit else "")


@refiner
def rounds(stem: Stem, task: Task) -> Iterator[Proposal]:
    """Any task, with its answer rounded as the stem asks."""
    asked = list(dict.fromkeys(named.accuracy for named in accuracies(stem) if named.asked))
    if not asked or isinstance(task, Round | Rounded) or not task.one_answer or not task.solution:
        return
    if stem.says(r"\bbounds?\b|error interval|by rounding|round\w* (?:each|both|all|every)"):
        return
    answer = task.solution.answer
    has_unit = isinstance(answer, Quantity) or (isinstance(answer, Op) and answer.op == "%")
    wants_percent = not has_unit and stem.says(r"what percent|as a percent|the percent")
    for accuracy in asked:
        for to in dict.fromkeys([replace(accuracy, unit="%")] * bool(wants_percent) + [accuracy]):
            if (rounded := Rounded(task, to)).solution:
                yield sure(rounded, len(asked) == 1)
