"""Telling the time, and counting through it."""

from collections.abc import Iterator

from misstep.maths import Clock, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.times import HALF_DAY, Duration, TimeOfDay, lasting

_FILM = "A film starts at 10:40 am and lasts 1 hour 35 minutes. What time does it end?"
_TRIP = "A bus leaves at 9:45 am and arrives at 1:10 pm. How many minutes is the journey?"


@mistake(
    "Mixes up morning and afternoon",
    "Times from midnight to noon are am, or 00:00 to 11:59. Those after noon are pm.",
    id="clock_times.wrong_half_of_day",
    prior=0.62,
    variants={"same-half": 0.25},
    example=(_FILM, "12:15 am"),
)
def wrong_half_of_day(task: TimeOfDay) -> Iterator[Slip]:
    if task.form != "face":
        is_idle = bool(task.lengths) and task.start.minutes // HALF_DAY == task.end // HALF_DAY
        yield task.at(
            task.end + HALF_DAY, "Puts the time in the other half of the day", "same-half" * is_idle
        )


@mistake(
    "Changes between the 12-hour and 24-hour clocks with 10 in place of 12",
    "Afternoon times on the 24-hour clock are 12 hours more than on the 12-hour clock.",
    id="clock_times.ten_for_twelve",
    prior=0.6,
    variants={"other-half": 0.5},
    example=("Write 17:25 using the 12-hour clock.", "7:25 pm"),
)
def ten_for_twelve(task: TimeOfDay) -> Iterator[Slip]:
    hour, minute = divmod(task.end, 60)
    if task.lengths or hour <= 12:
        return
    if task.form == "24":
        yield task.at(task.end - 120, "Adds 10 to the hours")
    elif hour % 10 and not task.start.suffix:
        yield Slip(Clock(hour % 10, minute, "pm"), note="Drops the tens digit of the hours")
        yield Slip(
            Clock(hour % 10, minute, "am"), None, "Drops the tens digit of the hours", "other-half"
        )


@mistake(
    "Writes the numbers of a time in the order in which they are said",
    "In words the minutes come first. On a digital clock the hour comes first.",
    id="clock_times.as_said",
    prior=0.6,
    example=("Write twenty to nine in the evening using the 24-hour clock.", "20:09"),
)
def as_said(task: TimeOfDay) -> Iterator[Slip]:
    hour, minute = divmod(task.end, 60)
    said, named = min(minute, 60 - minute), (hour + (minute > 30)) % 12 or 12
    if task.worded and task.form == "24" and not task.lengths and said in (5, 10, 20):
        yield task.at(60 * said + named, f"Writes the {said} and then the {named}")


@mistake(
    'Mixes up "to" and "past", or the hours that they count from',
    '"Past" counts on from the hour that has gone. "To" counts back from the hour to come.',
    id="clock_times.to_and_past",
    prior=0.55,
    variants={"hour": 0.9, "both": 0.6},
    example=("Write the time twenty to five in figures.", "4:40", "5:20"),
)
def to_and_past(task: TimeOfDay) -> Iterator[Slip]:
    minute = task.end % 60
    if (task.worded or task.in_words) and minute and not task.lengths:
        past, hour = (minute - 60, 60) if minute > 30 else (minute, -60)
        yield task.at(task.end - 2 * past, 'Swaps "to" and "past"')
        out = -hour if task.in_words or minute <= 30 else hour
        yield task.at(task.end + out, "Takes the hour on the other side", "hour")
        yield task.at(task.end - 2 * past - hour, "Counts the minutes from the other hour", "both")


@mistake(
    "Works with times as if an hour had 100 minutes",
    "An hour has 60 minutes, so half of one has 30 and a quarter has 15.",
    id="clock_times.adds_in_hundreds",
    prior=0.4,
    example=("A lesson starts at 9:50 and lasts 55 minutes. When does it end?", "10:05"),
)
def adds_in_hundreds(task: TimeOfDay) -> Iterator[Slip]:
    length, minute = sum(task.lengths), task.start.minute
    if length > 0 and minute + length % 60 >= 100:
        yield task.at(task.end - 40, "Carries an hour for 100 minutes")
    elif task.worded and not length and minute in (15, 30):
        wrong = minute * 100 // 60
        yield task.at(task.end - minute + wrong, f"Takes that part of an hour as {wrong} minutes")


@mistake(
    "Counts the wrong way in time",
    "Decide whether the answer is earlier or later than the time that you are given.",
    id="clock_times.wrong_way",
    prior=0.3,
    variants={"back": 1.8},
    example=(_FILM, "9:05 am"),
)
def wrong_way(task: TimeOfDay) -> Iterator[Slip]:
    if length := sum(task.lengths):
        note = f"Counts {lasting(length)} {'on' if length < 0 else 'back'} from {show(task.start)}"
        yield task.at(task.start.minutes - length, note, "back" * (length < 0))


@mistake(
    "Is an hour out after counting on or back",
    "Count to the next o'clock first, and change the hour each time that you pass one.",
    id="clock_times.loses_an_hour",
    prior=0.55,
    variants={"extra": 0.6},
    example=(_FILM, "11:15 am"),
)
def loses_an_hour(task: TimeOfDay) -> Iterator[Slip]:
    if length := sum(task.lengths):
        hour = 60 if length > 0 else -60
        if task.end - hour != task.start.minutes:
            yield task.at(task.end - hour, "Counts one hour too few")
        yield task.at(task.end + hour, "Counts one hour too many", "extra")


@mistake(
    "Counts only part of the time",
    "Count through all of the hours and all of the minutes.",
    id="clock_times.counts_part",
    prior=0.35,
    example=(_FILM, "11:40 am"),
)
def counts_part(task: TimeOfDay) -> Iterator[Slip]:
    parts = list(task.lengths)
    if len(parts) == 1:
        parts = [parts[0] - int(parts[0] / 60) * 60] if abs(parts[0]) > 60 else []
    for left_out in filter(None, parts):
        yield task.at(task.end - left_out, f"Leaves out {lasting(left_out)}")


@mistake(
    "Subtracts times like ordinary numbers",
    "An hour has 60 minutes. Count on to the next o'clock, and then on to the end.",
    id="clock_times.subtracts_in_columns",
    prior=0.65,
    variants={"apart": 0.9},
    example=(_TRIP, "245 minutes"),
)
def subtracts_in_columns(task: Duration) -> Iterator[Slip]:
    hours, minutes = divmod(task.minutes, 60)
    if (short := task.start.minute - task.end.minute) > 0:
        yield Slip(task.minutes + 40, note="Exchanges an hour for 100 minutes")
        note = "Takes the smaller number of minutes from the larger"
        yield Slip((hours + 1) * 60 + short, note=note, variant="apart")
    elif hours:
        yield Slip(hours * 100 + minutes, note="Counts 100 minutes to the hour", variant="hundred")


@mistake(
    "Miscounts the hours between two times",
    "Count the whole hours on from the start time, without going past the end.",
    id="clock_times.miscounts_hours",
    prior=0.55,
    variants={"fewer": 0.6, "figures": 0.7},
    example=(_TRIP, "265 minutes"),
)
def miscounts_hours(task: Duration) -> Iterator[Slip]:
    yield Slip(task.minutes + 60, note="Counts one hour too many")
    if task.minutes > 60:
        yield Slip(task.minutes - 60, note="Counts one hour too few", variant="fewer")
    if task.end.hour < task.start.hour <= 12 and task.minutes < HALF_DAY:
        note = "Takes the smaller time on the clock from the larger"
        yield Slip(HALF_DAY - task.minutes, note=note, variant="figures")
