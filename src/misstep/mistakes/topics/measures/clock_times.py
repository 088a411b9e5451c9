"""Times of day: the two clocks, counting on and back, and how long something lasts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from misstep.maths import UNITS, Clock, convert, num, show
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.topics.measures._measures import key_amounts, measures, total

DAY = 24 * 60
_WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WORDED = {"half an hour": 30, "quarter of an hour": 15, "an hour and a half": 90, "an hour": 60}


@dataclass(frozen=True)
class Time(Checked):
    """The key is a time of day."""

    key: Clock

    def at(self, minutes: int, note: str, variant: str = "") -> Slip:
        """That many minutes after midnight, on the key's kind of clock."""
        hour, minute = divmod(minutes % DAY, 60)
        if self.key.suffix:
            clock = Clock(hour % 12 or 12, minute, "am" if hour < 12 else "pm")
        else:
            clock = Clock(hour if self.has_24_hours else hour % 12 or 12, minute)
        return Slip(clock, None, note, variant)

    @property
    def has_24_hours(self) -> bool:
        is_said = self.problem.says(r"24.hour|\b(?:0\d|1[3-9]|2[0-3]):\d\d")
        return bool(
            is_said or not 0 < self.key.hour <= 12 or re.search(r"\b0\d ?:", self.problem.key)
        )


@dataclass(frozen=True)
class Later(Time):
    """The time some minutes after another, or before it if they are negative."""

    start: Clock
    lengths: tuple[int, ...]

    @property
    def end(self) -> int:
        return self.start.minutes + sum(self.lengths)


@dataclass(frozen=True)
class Telling(Time):
    """A time to be read from a clock or from words, or moved to the other kind of clock."""


@dataclass(frozen=True)
class Duration(Checked):
    """The time from `start` to `end`, which are in minutes after the first one's midnight."""

    start: int
    end: int

    def lasting(self, hours: int, minutes: int, note: str, variant: str = "") -> Iterator[Slip]:
        key, length = key_amounts(self.problem), hours * 60 + minutes
        if hours < 0 or length <= 0 or length == self.end - self.start:
            return
        if len(key) == 2 and hours:
            yield Slip(self.problem.style.fill(num(hours), num(minutes)), None, note, variant)
        elif len(key) == 2:
            yield Slip(f"{minutes} minutes", None, note, variant)
        else:
            size = convert(length, "min", key[0].unit.symbol if key else "min")
            if (4 * size).denominator == 1:
                yield Slip(size, None, note, variant)


@dataclass(frozen=True)
class Weekday(Checked):
    day: str


def _clocks(problem: Problem) -> list[Clock]:
    clocks = [found.answer for found in problem.maths if isinstance(found.answer, Clock)]
    named = {"midnight": Clock(12, 0, "am"), r"\bnoon|midday": Clock(12, 0, "pm")}
    return clocks[:8] + [clock for word, clock in named.items() if problem.says(word)]


def _lengths(problem: Problem) -> list[int]:
    """The lengths of time in the stem, in minutes."""
    times = [m for m in measures(problem) if m[0].unit.symbol in ("h", "min")]
    lengths = [total(measure, UNITS["min"]) for measure in times]
    worded = [length for words, length in _WORDED.items() if problem.says(words)]
    return [int(length) for length in lengths if length.denominator == 1][:4] or worded[:1]


@reader
def time_of_day(problem: Problem) -> Iterator[Time]:
    if not isinstance(key := problem.answer, Clock) or problem.judge.open_ended:
        return
    clocks, lengths = _clocks(problem), _lengths(problem)
    for chosen in [lengths, *([length] for length in lengths)] if lengths else ():
        for start in clocks:
            for sign in 1, -1:
                task = Later(problem, key, start, tuple(sign * length for length in chosen))
                if (task.end - key.minutes) % (DAY // 2) == 0:
                    yield task
                    return
    if len(clocks) < 2 and not (clocks and lengths):
        yield Telling(problem, key)


@reader
def weekday(problem: Problem) -> Iterator[Weekday]:
    day = problem.key.strip(" .")
    is_counted = day in _WEEK and problem.says(r"(?:what|which) day.*\d|\d.*what day")
    if is_counted and not problem.says(r"picture|table|graph|chart|\|"):
        yield Weekday(problem, day)


@reader
def duration(problem: Problem) -> Iterator[Duration]:
    if not problem.says(r"\d:\d\d|\d ?[ap]\.?m\b"):
        return
    key = key_amounts(problem)
    length = total(key, UNITS["min"]) if key else problem.value
    for start, end in permutations(_clocks(problem), 2):
        is_plain = not (start.suffix or end.suffix) and max(start.hour, end.hour) <= 12
        if length and length == (end.minutes - start.minutes) % (DAY // 2 if is_plain else DAY):
            yield Duration(problem, start.minutes, start.minutes + int(length))
            return


@mistake(
    "Mixes up morning and afternoon",
    "Times from midnight to noon are am, or 00:00 to 11:59. From noon they are pm, or 12:00 on.",
    prior=0.6,
    variants={"same-half": 0.4},
    example=("Write 19:40 using the 12-hour clock.", "7:40 pm", "7:40 am"),
)
def wrong_half_of_day(task: Time) -> Iterator[Slip]:
    is_known = task.problem.says(r"[ap]\.?m\b|noon|night|morning|evening|\d:\d\d|midday")
    if is_known and (task.key.suffix or task.has_24_hours):
        is_idle = isinstance(task, Later) and task.start.minutes // 720 == task.end // 720
        note = "Puts the time in the other half of the day"
        yield task.at(task.key.minutes + DAY // 2, note, "same-half" * is_idle)


@mistake(
    "Changes between the 12-hour and 24-hour clocks with 10 in place of 12",
    "After noon the two clocks differ by 12 hours, so 3 pm is 15:00.",
    prior=0.55,
    variants={"other-half": 0.4},
    example=("Write 19:40 using the 12-hour clock.", "7:40 pm", "9:40 pm"),
)
def ten_for_twelve(task: Telling) -> Iterator[Slip]:
    key = task.key
    if key.minutes >= 13 * 60 and key.suffix and task.has_24_hours:
        if (hour := key.minutes // 60 - 10) <= 12:
            note = "Takes 10 from the hours"
            yield Slip(Clock(hour, key.minute, "pm"), None, note)
            yield Slip(Clock(hour, key.minute, "am"), None, note, "other-half")
    elif key.hour > 12:
        yield task.at(key.minutes - 120, "Adds 10 to the hours")


@mistake(
    "Misreads the minutes to or past the hour",
    "Minutes past come after the hour. Minutes to come before it, so the hour is one less.",
    prior=0.45,
    variants={"hands": 0.6, "as-said": 0.7},
    example=("Write the time twenty to five in figures.", "4:40", "5:20"),
)
def to_and_past(task: Telling) -> Iterator[Slip]:
    hour, minute = divmod(task.key.minutes, 60)
    if task.problem.says(r"\d:\d\d") or not minute:
        return
    if minute > 30:
        yield task.at((hour + 1) * 60 + 60 - minute, "Counts past the hour in place of to it")
    elif minute < 30:
        yield task.at(hour * 60 - minute, "Counts to the hour in place of past it")
    if minute >= 30:
        yield task.at(task.key.minutes + 60, "Uses the hour that is still to come")
    if 60 - minute in (5, 10) and task.problem.says(" to "):
        yield Slip(
            Clock(60 - minute, hour % 12 + 1, task.key.suffix),
            None,
            "Writes the numbers in the order that they are said",
            "as-said",
        )
    if task.problem.says("quarter|half"):
        wrong = {15: 25, 30: 50, 45: 35}.get(minute, minute)
        yield task.at(hour * 60 + wrong, "Takes a part of 100 minutes", "as-said")
    if task.problem.says(r"\[picture|hand") and minute % 5 == 0:
        yield task.at(minute // 5 * 60 + hour % 12 * 5, "Swaps the two hands", "hands")
        yield task.at(hour * 60 + minute // 5, "Reads the minute hand's number", "hands")


@mistake(
    "Counts the wrong way in time",
    "Decide whether the answer is earlier or later than the time that you are given.",
    prior=0.35,
    variants={"back": 1.6},
    example=("A bus came at 9:10 after 25 minutes on the road. When did it leave?", "8:45", "9:35"),
)
def wrong_way(task: Later) -> Iterator[Slip]:
    length = sum(task.lengths)
    note = f"Counts {abs(length)} minutes {'on' if length < 0 else 'back'} from {show(task.start)}"
    yield task.at(task.start.minutes - length, note, "back" * (length < 0))


@mistake(
    "Is an hour out after counting through a whole hour",
    "When the minutes pass 60 or go back past 0, the hour changes too.",
    prior=0.5,
    variants={"extra": 0.55},
    example=("A film starts at 6:50 and lasts 1 hour 25 minutes. When is the end?", "8:15", "7:15"),
)
def loses_an_hour(task: Later) -> Iterator[Slip]:
    hour = 60 if task.end > task.start.minutes else -60
    yield task.at(task.key.minutes - hour, "Counts one hour too few")
    yield task.at(task.key.minutes + hour, "Counts one hour too many", "extra")


@mistake(
    "Works as if an hour had 100 minutes",
    "An hour has 60 minutes, so times cannot be added or subtracted like ordinary numbers.",
    prior=0.45,
    variants={"length": 0.7},
    example=("A lesson starts at 9:50 and lasts 55 minutes. When is the end?", "10:45", "10:05"),
)
def adds_in_hundreds(task: Later) -> Iterator[Slip]:
    length, start = sum(task.lengths), task.start
    sign = 1 if length > 0 else -1
    hours, minutes = divmod(abs(length), 60)
    hour, minute = divmod(start.hour * 100 + start.minute + sign * (hours * 100 + minutes), 100)
    if hour > 0 and task.key.minute != minute < 60:
        note = f"Works {hours}:{minutes:02} and {show(start)} in columns"
        yield Slip(Clock(hour, minute, start.suffix and task.key.suffix), note=note)
    if abs(length) > 100 and task.problem.says(rf"\b{abs(length)} min"):
        note = f"Reads {abs(length)} minutes as hours and minutes"
        yield task.at(task.key.minutes - sign * (abs(length) // 100 * 40), note, "length")


@mistake(
    "Counts only part of the time",
    "Count all the hours and all the minutes, one after another.",
    prior=0.3,
    example=("A film starts at 6:50 and lasts 1 hour 25 minutes. When is the end?", "8:15", "7:50"),
)
def counts_part(task: Later) -> Iterator[Slip]:
    parts, sign = list(map(abs, task.lengths)), 1 if task.lengths[0] > 0 else -1
    if len(parts) == 1:
        parts = [parts[0] % 60] if parts[0] > 60 else []
    for left_out in parts:
        yield task.at(task.key.minutes - sign * left_out, f"Leaves out {left_out} minutes")


@mistake(
    "Subtracts times like ordinary numbers",
    "An hour has 60 minutes. Count on to the next hour, then on to the end.",
    prior=0.65,
    variants={"apart": 0.9},
    example=("How long is it from 9:45 am to 11:10 am?", "1 hour 25 minutes", "1 hour 65 minutes"),
)
def subtracts_in_columns(task: Duration) -> Iterator[Slip]:
    hours, minutes = task.end // 60 - task.start // 60, task.end % 60 - task.start % 60
    if minutes < 0:
        yield from task.lasting(hours - 1, minutes + 100, "Exchanges an hour for 100 minutes")
        yield from task.lasting(
            hours, -minutes, "Takes the smaller minutes from the larger", "apart"
        )
    elif hours and len(key_amounts(task.problem)) < 2:
        yield from task.lasting(0, hours * 100 + minutes, "Counts 100 minutes to the hour")


@mistake(
    "Miscounts the hours between two times",
    "Count on in whole hours from the start, and stop before you pass the end.",
    prior=0.5,
    variants={"fewer": 0.5, "figures": 0.7},
    example=("How long is it from 9:45 am to 11:10 am?", "1 hour 25 minutes", "2 hours 25 minutes"),
)
def miscounts_hours(task: Duration) -> Iterator[Slip]:
    hours, minutes = divmod(task.end - task.start, 60)
    yield from task.lasting(hours + 1, minutes, "Counts one hour too many")
    yield from task.lasting(hours - 1, minutes, "Counts one hour too few", "fewer")
    if task.start // 720 != task.end // 720 and task.end % 720 >= 60:
        gap = divmod(abs(task.start % 720 - task.end % 720), 60)
        yield from task.lasting(*gap, "Subtracts the times as if both were am", "figures")


@mistake(
    "Is a day out in counting through the week",
    "The day that you start on is not counted, and every 7 days bring you back to it.",
    prior=0.6,
    example=("It is Monday. What day will it be in 9 days?", "Wednesday", "Tuesday"),
)
def day_out(task: Weekday) -> Iterator[Slip]:
    for step, way in (-1, "early"), (1, "late"):
        day = _WEEK[(_WEEK.index(task.day) + step) % 7]
        yield Slip(task.problem.key.replace(task.day, day), note=f"Lands a day {way}")
