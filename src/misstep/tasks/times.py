"""Times of day: write one, count on from one, or find how long it is between two."""

from dataclasses import dataclass, replace
from typing import Literal

from misstep.maths import Answer, Clock, Words, convert, show, to_words
from misstep.maths.paraphrases import paraphrases
from misstep.tasks.task import Slip, Task, Verdict, Worked

DAY = 24 * 60
HALF_DAY = DAY // 2


def lasting(minutes: int) -> str:
    """Such as `1 h 25 min`."""
    hours, rest = divmod(abs(minutes), 60)
    return " ".join([f"{hours} h"] * bool(hours) + [f"{rest} min"] * bool(rest or not hours))


def spoken(minutes: int) -> str:
    """Such as `twenty to five`."""
    hour, minute = divmod(minutes, 60)
    count, named = min(minute, 60 - minute), to_words((hour + (minute > 30)) % 12 or 12)
    said = {15: "quarter", 30: "half"}.get(count) or to_words(count) + " minutes" * bool(count % 5)
    return f"{said} {'to' if minute > 30 else 'past'} {named}" if minute else f"{named} o'clock"


@dataclass(frozen=True)
class TimeOfDay(Task, kind="time_of_day"):
    """The time after each of `lengths` in turn from `start`. They are in minutes, and negative to
    go back. `form` is the answer's: a `24`-hour clock, `12` with am or pm, or a bare clock `face`,
    which may be `in_words`. With no lengths, the time is only written in that form. It may be
    `worded`, as "ten to six"."""

    start: Clock
    lengths: tuple[int, ...] = ()
    form: Literal["24", "12", "face"] = "12"
    worded: bool = False
    in_words: bool = False

    @property
    def end(self) -> int:
        """In minutes since midnight."""
        return (self.start.minutes + sum(self.lengths)) % DAY

    def clock(self, minutes: int) -> Clock:
        hour, minute = divmod(minutes % DAY, 60)
        if self.form == "24":
            return Clock(hour, minute)
        suffix: Literal["am", "pm"] = "am" if hour < 12 else "pm"
        return Clock(hour % 12 or 12, minute, suffix if self.form == "12" else "")

    def at(self, minutes: int, note: str, variant: str = "") -> Slip:
        answer = Words(spoken(minutes)) if self.in_words else self.clock(minutes)
        return Slip(answer, note=note, variant=variant)

    def solve(self) -> Worked:
        end, total = self.clock(self.end), sum(self.lengths)
        link = f"{lasting(total)} {'after' if total > 0 else 'before'} " if total else ""
        start = spoken(self.start.minutes) if self.worded else show(self.start)
        answer = Words(spoken(self.end)) if self.in_words else end
        return Worked(answer, note=f"{link}{start} is {show(answer)}")

    def check(self, option: Answer) -> Verdict | None:
        """A time with no am or pm may be on either clock."""
        if isinstance(option, Words) and self.in_words:
            option = next(iter(paraphrases(option.text, "", False)), option)
        if not isinstance(option, Clock):
            return None
        gap = (option.minutes - self.end) % DAY
        is_other_clock = bool(option.suffix) != (self.form == "12")
        if gap == 0 and is_other_clock and not self.lengths and self.form != "face":
            return Verdict("unknown")
        if gap == 0 or (gap == HALF_DAY and self.form == "face"):
            return Verdict("right", "the same time of day")
        if gap == HALF_DAY and self.form == "12" and not option.suffix and option.hour <= 12:
            return Verdict("unknown")
        return Verdict("wrong", f"the time is {show(self.clock(self.end))}")

    def beside(self, option: Answer, key: Answer) -> Verdict | None:
        is_unlike = self.in_words and not isinstance(key, Words)
        return Verdict("unknown") if is_unlike else self.check(option)

    @property
    def context(self) -> str:
        return self.kind + ".later" * bool(self.lengths)


@dataclass(frozen=True)
class Duration(Task, kind="duration"):
    """How long it is from `start` to `end`. A time with no am or pm is the first that fits."""

    start: Clock
    end: Clock
    unit: Literal["min", "h"] = "min"

    @property
    def minutes(self) -> int:
        is_face = all(not c.suffix and 1 <= c.hour <= 12 for c in (self.start, self.end))
        return (self.end.minutes - self.start.minutes) % (HALF_DAY if is_face else DAY)

    def solve(self) -> Worked:
        note = f"From {show(self.start)} to {show(self.end)} is {lasting(self.minutes)}"
        return Worked(convert(self.minutes, "min", self.unit), note=note, unit=self.unit)

    def finish(self, slip: Slip) -> Slip:
        """Its mistakes count in minutes."""
        if isinstance(slip.answer, int):
            return replace(slip, answer=convert(slip.answer, "min", self.unit))
        return slip
