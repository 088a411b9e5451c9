"""Times of day, in figures or in words, and the lengths of time between them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import Literal

from misstep.maths import Answer, Clock, evaluate, show
from misstep.reading import plainness
from misstep.reading.measurements import IN_WORDS, SPELLED, asked_units, value_in
from misstep.reading.readers import Proposal, guess, last_resort, reader, sure
from misstep.reading.stem import Stem
from misstep.reading.units import amounts_in, grouped
from misstep.tasks.times import DAY, HALF_DAY, Duration, TimeOfDay

MAX_TIMES = 12

_CUE = re.compile(
    r"\d[:.]\d\d|\d ?[ap]\.?m|noon|midnight|midday|past|(?:quarter|minutes) to|clock|digital|"
    r"\btime\b.*(?:five|ten|twenty) to |(?:five|ten|twenty) to .*(?:figures|\btime\b)"
)
_HOUR = rf"\d\d?|{SPELLED}"
_TIME = re.compile(
    rf"(?<![\w:.£$])(?:(?P<count>quarter|half|{_HOUR})(?: minutes?)? (?P<way>past|to) "
    rf"(?P<near>{_HOUR}|midnight|noon|midday)\b(?![:.]\d| ?[a-z]*(?:min|hour|-))|"
    r"(?P<named>(?:12 )?(?:midnight|noon|midday))|"
    rf"(?P<hour>{_HOUR})(?:(?::|\.(?=\d\d ?[ap]\.?m))(?P<minute>[0-5]\d)|"
    r"(?= ?[ap]\.?m\b| o'clock)))"
    r"(?![\d:])(?: o'clock)?(?: ?(?P<half>[ap])\.?m\b| (?:in the|at) (?P<when>morning|"
    r"afternoon|evening|night))?"
)
_WHEN = re.compile(r"(?:what|which) (?:time|clock)|\bwhen\b|the time (?:that|at|he|she|it)")
_HOW_LONG = re.compile(
    r"how (?:long|much time|many (?:hours|minutes))|duration|elapsed|(?:amount|length) of time"
)
_BACK = r"(?:hours?|minutes?) (?:before|earlier|ago)\b"
_BEGAN = r"\b(?:start|beg[iau]n|leave|set off|depart|go in)"
_ENDED = r"\b(?:finish|end|arriv|reach|land|done|over|ready|g[eo]t)"


_TOPIC = (
    r"time|when|hour|minute|journey|trip|take|last|spen|work|start|beg|finish|end|arriv|"
    r"flight|cross|film|lesson|match|leave|reach|ago|before|after|later|earlier|pass|elapse|clock"
)
_READ = rf"{_TIME.pattern}|{IN_WORDS}|(?:half|quarters?(?: of)?) an hour"


def _whole(text: str) -> int:
    return {"quarter": 15, "half": 30}.get(text) or int(evaluate(value_in(text)))


def _clock(match: re.Match[str]) -> Clock | None:
    named = match["named"] or match["near"] or ""
    half = match["half"] or {"morning": "a", None: ""}.get(match["when"], "p")
    if "mid" in named or "noon" in named:
        hour, half = 12, "a" if "night" in named else "p"
    else:
        hour = _whole(match["hour"] or named)
        half = "a" if match["when"] == "night" and (hour == 12 or hour < 5) else half
    minute = _whole(match["minute"] or match["count"] or "0")
    if hour > (12 if half or match["way"] else 24) or minute > 59:
        return None
    if match["way"] == "to":
        half = {"a": "p", "p": "a"}.get(half, "") if hour == 12 and not match["half"] else half
        hour, minute = hour - 1 or 12, 60 - minute
    return Clock(hour, minute, "am" if half == "a" else "pm" if half else "")


def _times(stem: Stem) -> list[tuple[re.Match[str], Clock]]:
    found = ((match, clock) for match in _TIME.finditer(stem.wording) if (clock := _clock(match)))
    return [
        (m, c) for m, c in found if m["way"] != "to" or not m["count"].isdigit() or "min" in m[0]
    ]


@last_resort
def between_two_times(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Where a timetable has more than two, the key may be the gap between the wrong ones."""
    if re.search(r"\d (?:h|min)", show(answer)) and _CUE.search(stem.wording):
        times = [clock for _, clock in _times(stem)[:MAX_TIMES]]
        for task in (Duration(*ends) for ends in combinations(times, 2)):
            yield sure(task, False) if len(times) == 2 else guess(task)


@reader
def clock_times(stem: Stem) -> Iterator[Proposal]:
    if not _CUE.search(stem.wording) or stem.says(r"\bratio|\[picture.*graph"):
        return
    if not 0 < len(found := _times(stem)) <= 2:
        return
    amounts = [
        a for a in amounts_in(stem) if not any(m.start() <= a.start < m.end() for m, _ in found)
    ]
    amounts = [
        a
        for a in amounts
        if not re.match(r"(?:12|24)[ -]hour (?:c|t|f|n)", stem.wording[a.start :])
    ]
    lengths = [
        sum((a.size for a in group), Fraction(0)) / 60
        for group in grouped(stem, amounts)
        if group[0].dimension == "time"
    ]
    is_plain = plainness.is_plain(stem, _TOPIC, _READ) and all(
        a.dimension == "time" for a in amounts
    )
    is_plain = is_plain and not stem.says(
        r"\b(?:each|every|twice|slow|fast|zone|late|ahead|behind)\b|\||\[picture"
    )
    if len(found) == 2:
        (_, first), (_, second) = found
        is_after = not re.search(
            rf"{_ENDED}(?!.*{_BEGAN})|\bnow\b|\buntil\b", stem.wording[: found[0][0].start()]
        )
        is_alike = bool(first.suffix) == bool(second.suffix)
        is_sure = is_plain and is_after and is_alike and not lengths and not stem.says("day\\b")
        if _HOW_LONG.search(stem.question) or stem.says("between"):
            unit: Literal["min", "h"] = "h" if asked_units(stem) == ("h",) else "min"
            yield sure(Duration(first, second, unit), is_sure and _HOW_LONG.search(stem.question))
            yield from [Duration(second, first, unit)] * (not is_sure)
    elif all(length.denominator == 1 and length < 7 * DAY for length in lengths):
        yield from _from_one_time(stem, *found[0], tuple(map(int, lengths)), is_plain)


def _from_one_time(
    stem: Stem, match: re.Match[str], start: Clock, lengths: tuple[int, ...], is_plain: bool
) -> Iterator[Proposal]:
    is_24 = not start.suffix and (start.hour > 12 or match[0][0] == "0")
    form: Literal["24", "12", "face"] = "12" if start.suffix else "24" if is_24 else "face"
    if clocks := re.findall(r"\b(12|24)[ -]?h(?:ou)?r", stem.wording):
        other = "24" if start.suffix else "12"
        form = "24" if (other if other in clocks else clocks[0]) == "24" else "12"
        is_plain = is_plain and bool(start.suffix or is_24)
    if not lengths:
        task = TimeOfDay(start, (), form, bool(match["way"]))
        if clocks or match["way"]:
            yield sure(task, is_plain and clocks)
            yield from [replace(task, form="24")] * bool(not clocks and match["when"])
        elif stem.says(r"words|\bsay\b|\bread\b|same|another way"):
            yield replace(task, form="face", in_words=True)
        return
    asked = _WHEN.search(stem.question)
    request = stem.question[asked.start() :].partition("?")[0] if asked else ""
    lead = re.split(r"[.?] ", stem.wording[: match.start()])[-1]
    is_back = bool(stem.says(_BACK) or (re.search(_BEGAN, request) and not re.search(_BEGAN, lead)))
    is_on = bool(stem.says(r"\blater\b|(?:hours?|minutes?) after\b") or re.search(_ENDED, request))
    is_sure = is_plain and bool(asked) and is_back != is_on and sum(lengths) < HALF_DAY
    for sign in (-1, 1) if is_back else (1, -1):
        yield sure(TimeOfDay(start, tuple(sign * length for length in lengths), form), is_sure)
        if is_sure:
            return
