"""One amount as a fraction or a percentage of another, and percentage change."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations

from misstep.maths import (
    Expr,
    Num,
    Op,
    decimal_places,
    evaluate,
    fraction,
    is_literal,
    lowest_terms,
    num,
    percent,
    round_to,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import (
    Given,
    as_the_key_is,
    givens,
    in_unit,
    is_percent,
    said,
    shown_calculations,
    top_and_bottom,
)

_ASKED = (
    r"what (?:\w+ )?(?:fraction|per ?cent|part|proportion|decimal)|as a (?:fraction|per)|shaded"
    r"|(?:fraction|percent(?:age)?) of|□ ?%"
)
_CHANGE = r"increas|decreas|change|profit|loss|discount|rise|rose|f[ae]ll|drop|reduc|mark|error|sav"


@dataclass(frozen=True)
class Comparison(Task):
    """Its slips are fractions of a whole, and `finish` writes them as the key is written."""

    @property
    def in_percent(self) -> bool:
        asks = self.problem.says(r"per ?cent|%") and not top_and_bottom(self.problem.expr)
        return is_percent(self.problem.expr) or bool(asks)

    @property
    def scale(self) -> int:
        """100 if the key is a percentage without its sign."""
        return 100 if self.in_percent and not is_percent(self.problem.expr) else 1

    def shown(self, share: Fraction) -> Fraction:
        """As the key would give it, which may be rounded to a whole percentage."""
        whole = round_to(share, Fraction(1, 100))
        is_rounded = self.in_percent and self.problem.says("nearest|about|approx")
        if is_rounded and whole * self.scale == self.problem.value:
            share = whole
        return share * self.scale

    def finish(self, slip: Slip) -> Slip | None:
        if slip.calculation is None or (value := exact(slip.calculation)) is None or value <= 0:
            return None
        if self.problem.expr and not is_literal(self.problem.expr):
            return as_the_key_is(self._set_out(slip), self.problem)
        if self.in_percent:
            return replace(slip, calculation=slip.calculation * 100) if self.scale > 1 else slip
        if isinstance(self.problem.expr, Num) and decimal_places(value) is None:
            return None
        match slip.calculation, top_and_bottom(self.problem.expr):
            case Op("/", (top, bottom)), (int(a), int(b)) if self.is_uncancelled(a, b):
                return replace(slip, answer=fraction(evaluate(top), evaluate(bottom)))
        return slip

    def _set_out(self, slip: Slip) -> Slip:
        """As a fraction times 100, if the slip is a division of two amounts."""
        match slip.calculation:
            case Op("/" | "÷", (top, bottom)) if bottom != num(100) and self.scale > 1:
                return replace(slip, calculation=fraction(evaluate(top), evaluate(bottom)) * 100)
        return replace(slip, calculation=None)

    def is_uncancelled(self, top: int, bottom: int) -> bool:
        return Fraction(top, bottom).denominator != bottom


@dataclass(frozen=True)
class PartOfWhole(Comparison):
    part: Fraction
    whole: Fraction
    unconverted: Expr | None = None
    """The fraction as the stem's numbers stand, if they are in different units."""

    def solve(self) -> Fraction:
        return self.shown(self.part / self.whole)

    def is_uncancelled(self, top: int, bottom: int) -> bool:
        return bottom == self.whole and not self.problem.says("simpl|lowest")

    @property
    def kind(self) -> str:
        return "PartOfWhole.percent" if self.in_percent else "PartOfWhole"


@dataclass(frozen=True)
class Change(Comparison):
    """The change from one amount to another, as a share of the first."""

    old: Fraction
    new: Fraction

    @property
    def size(self) -> Expr:
        return num(max(self.old, self.new)) - min(self.old, self.new)

    def solve(self) -> Fraction:
        return self.shown(evaluate(self.size) / self.old)


def _pairs(problem: Problem) -> Iterator[tuple[Given, Given]]:
    stated = [given for given in givens(problem) if given.value > 0 and given.unit != "%"]
    return permutations(stated[:6], 2)


@reader
def part_of_whole(problem: Problem) -> Iterator[Task]:
    if not problem.value or not (is_percent(problem.expr) or problem.says(_ASKED)):
        return
    if problem.says(r"\bratio\b|probab|\d over \d") or shown_calculations(problem):
        return
    tasks = [task for task in _parts(problem) if _is_key(task)]
    if not tasks and problem.says("shaded|colou?red") and (written := top_and_bottom(problem.expr)):
        tasks = [PartOfWhole(problem, Fraction(written[0]), Fraction(written[1]))]
    yield from tasks[:1]


def _is_key(task: PartOfWhole) -> bool:
    key, value = task.problem.value, task.solve()
    return value == key or (task.in_percent and exact(task.problem.style.number(value)) == key)


def _parts(problem: Problem) -> Iterator[PartOfWhole]:
    for a, b in _pairs(problem):
        small, large = in_unit(a, b.unit), in_unit(b, a.unit)
        if small != a:
            part, whole = (small, b) if small.value > a.value else (a, large)
            yield PartOfWhole(problem, part.value, whole.value, fraction(a.expr, b.expr))
        elif b.value > 1:
            yield PartOfWhole(problem, a.value, b.value)
    counts = [g.value for g in givens(problem) if g.value > 0 and g.value.denominator == 1]
    for count in counts if len(counts) > 1 else ():
        yield PartOfWhole(problem, count, sum(counts, Fraction(0)))
    for a, b in _pairs(problem) if not problem.says(_CHANGE) else ():
        if a.value < b.value:
            yield PartOfWhole(problem, b.value - a.value, b.value)
    if len(counts) > 2:
        yield PartOfWhole(problem, 2 * max(counts) - sum(counts), max(counts))


@reader
def change(problem: Problem) -> Iterator[Change]:
    if problem.value and problem.says(r"per ?cent|%") and problem.says(_CHANGE):
        for old, new in _pairs(problem):
            yield Change(problem, old.value, new.value)


@mistake(
    "Compares a part with the other part instead of with the whole",
    "The bottom of the fraction is the whole, which includes the part that you are counting.",
    prior=0.65,
    variants={"inverted": 0.35, "percent": 0.2},
    example=("A bag has 3 red and 5 blue beads. What fraction are red?", "3/8", "3/5"),
)
def part_to_part(task: PartOfWhole) -> Iterator[Slip]:
    rest = task.whole - task.part
    if rest > 0 and not task.unconverted:
        percent_variant = "percent" * task.in_percent
        yield Slip(calculation=fraction(task.part, rest), variant=percent_variant)
        if not task.in_percent:
            yield Slip(calculation=fraction(rest, task.part), variant="inverted")


@mistake(
    "Counts the other part",
    "That is the share for the rest. Check which part the question asks about.",
    prior=0.5,
    example=("A bag has 3 red and 5 blue beads. What fraction are red?", "3/8", "5/8"),
)
def other_part(task: PartOfWhole) -> Iterator[Slip]:
    if not task.unconverted:
        yield Slip(calculation=fraction(num(task.whole) - task.part, task.whole))


@mistake(
    "Divides the whole by the part",
    "The part goes on top and the whole goes underneath.",
    prior=0.25,
    example=("What percent of 20 is 8?", "40%", "250%"),
)
def whole_over_part(task: PartOfWhole) -> Iterator[Slip]:
    yield Slip(calculation=fraction(task.whole, task.part))
    if task.in_percent:
        yield Slip(calculation=num(task.whole) / task.part / 100, variant="unscaled")


@mistake(
    "Counts the two parts wrongly",
    "Count the parts that you want for the top, and all of the equal parts for the bottom.",
    prior=0.1,
    variants={"count": 2.5},
    example=("A bag has 3 red and 5 blue beads. What fraction are red?", "3/8", "1/3"),
)
def miscounts(task: PartOfWhole) -> Iterator[Slip]:
    if task.unconverted:
        return
    yield Slip(calculation=fraction(task.part, num(task.whole) + task.part), variant="added")
    if not task.in_percent:
        yield Slip(None, num(task.part), "Counts the parts and stops", "count")
        yield Slip(calculation=fraction(1, task.part), variant="one-over-part")
        yield Slip(calculation=fraction(1, task.whole), variant="one-part")


@mistake(
    "Counts parts that are not all the same size",
    "A fraction counts equal parts. Split the whole shape into parts as small as the smallest.",
    prior=0.7,
    example=(
        "A bar is halved, then one half is halved again and shaded. What fraction?",
        "1/4",
        "1/3",
    ),
)
def counts_unequal_parts(problem: Problem) -> Iterator[Slip]:
    if not problem.says(r"(?:split|divided|halved|cut)\b.*(?:again|further)"):
        return
    match problem.expr:
        case Op("/", (Num(top), Num(bottom))) if top == 1 and bottom in (4, 8, 16):
            pieces = int(bottom).bit_length()
            yield Slip(fraction(1, pieces), note=f"Counts {pieces} pieces")
        case Op("*", (Op("/", (_, Num(large))), Op("/", (_, Num(small))) as share)):
            counted = fraction(small, large + small - 1)
            note = f"Counts {said(large + small - 1)} pieces"
            yield Slip(counted * share, None, note, "times")
            yield Slip(counted / small, None, note, "divided")


@mistake(
    "Finds a share from only one of the two numbers, or divides the wrong way round",
    "Divide the things that are shared by the number of people who share them.",
    prior=0.6,
    example=("7 people share 2 pies. What fraction of a pie does each get?", "2/7", "1/7"),
)
def shares_wrongly(task: PartOfWhole) -> Iterator[Slip]:
    if task.problem.says(r"\bshar"):
        yield Slip(None, fraction(1, task.whole), "Shares just one", "one")
        yield Slip(None, fraction(1, task.part), f"Shares one between {said(task.part)}", "part")
        yield Slip(None, fraction(task.whole, task.part), "", "inverted")


@mistake(
    "Compares amounts without putting them in the same units",
    "Write both amounts in the same unit before you compare them.",
    prior=0.6,
    example=("Write 20 minutes as a fraction of 2 hours.", "1/6", "10"),
)
def mixes_units(task: PartOfWhole) -> Iterator[Slip]:
    if task.unconverted:
        yield Slip(calculation=task.unconverted)
        yield Slip(calculation=1 / task.unconverted, variant="inverted")
        for variant, whole in ("small", task.whole / 10), ("large", task.whole * 10):
            yield Slip(None, fraction(task.part, whole), "Converts by the wrong factor", variant)


@mistake(
    "Gives a number from the question as the percentage",
    "A percentage is out of 100. Scale the whole to 100, and scale the part in the same way.",
    prior=0.45,
    variants={"change": 1.5, "difference": 0.6, "decimal": 0.6, "joined": 0.5, "point": 0.3},
    example=("What is 9 out of 20 as a percentage?", "45%", "9%"),
)
def not_out_of_100(task: Comparison) -> Iterator[Slip]:
    if not task.in_percent:
        return
    if isinstance(task, Change):
        yield Slip(None, task.size / 100, "Takes the change itself as the percentage", "change")
    elif isinstance(task, PartOfWhole):
        yield Slip(None, percent(task.part), f"Takes {said(task.part)} as out of 100")
        if task.part < 10 and task.part.denominator == task.whole.denominator == 1:
            for variant, join in ("joined", ""), ("point", "."):
                digits = f"{task.part}{join}{str(task.whole).rstrip('0')}"
                yield Slip(None, percent(num(digits)), "Puts the numbers side by side", variant)
        rest = num(task.whole) - task.part
        yield Slip(None, rest / 100, "Takes the difference as the percentage", "difference")
        yield Slip(None, num(task.part) / task.whole / 100, "Does not multiply by 100", "decimal")


@mistake(
    "Scales the part by the wrong factor to reach a percentage",
    "Find what the whole must be multiplied by to make 100, and multiply the part by the same.",
    prior=0.17,
    example=("What is 9 out of 20 as a percentage?", "45%", "36%"),
)
def wrong_scale(task: PartOfWhole) -> Iterator[Slip]:
    if task.in_percent and not task.unconverted and task.whole <= 50:
        for factor, variant in (2, "two"), (4, "four"), (5, "five"), (10, "ten"):
            if task.part * factor < 100:
                yield Slip(calculation=num(task.part) * factor / 100, variant=variant)
        if task.part * task.whole < 100:
            yield Slip(calculation=num(task.part) * task.whole / 100, variant="whole")


@mistake(
    "Does not simplify the fraction",
    "Divide the top and the bottom by their highest common factor.",
    prior=0.4,
    example=("Write 6 as a fraction of 20 in its simplest form.", "3/10", "6/20"),
)
def not_simplified(task: PartOfWhole) -> Iterator[Slip]:
    written = fraction(task.part, task.whole)
    if task.problem.says("simpl|lowest") and written != lowest_terms(task.part / task.whole):
        yield Slip(written, written, "Leaves the fraction as it is")


@mistake(
    "Compares a change with the new amount instead of the original",
    "A percentage change is always a share of the amount that you started with.",
    prior=0.7,
    example=("A price rises from £40 to £50. Find the percentage increase.", "25%", "20%"),
)
def divides_by_new(task: Change) -> Iterator[Expr]:
    yield task.size / task.new


@mistake(
    "Compares the two amounts instead of finding the change",
    "Find the change first. Then write it as a percentage of the original amount.",
    prior=0.5,
    variants={"inverted": 0.4},
    example=("A price rises from £40 to £50. Find the percentage increase.", "25%", "125%"),
)
def new_over_old(task: Change) -> Iterator[Slip]:
    yield Slip(calculation=num(task.new) / task.old)
    yield Slip(calculation=num(task.old) / task.new, variant="inverted")
