"""Mental methods: known facts, round numbers, adding by parts, counting and comparing."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Op, Several, evaluate, num, show
from misstep.mistakes import mistake
from misstep.tasks import Calculation, Slip, exact
from misstep.tasks.calculation import is_tidy
from misstep.tasks.mental_methods import Gap, Partition, line
from misstep.tasks.shortcut import Move, Shortcut, Sign, moves_in


@mistake(
    "Adjusts a known fact by the wrong amount",
    "See how each number differs from the fact that you know, and what that does to the answer.",
    id="mental_methods.adjusts_wrongly",
    prior=0.7,
    variants={"same": 0.5, "backwards": 0.7, "other": 0.8, "ten": 0.8},
    example=("Given that 16 × 35 = 560, work out 17 × 35.", "561"),
)
def adjusts_wrongly(task: Calculation) -> Iterator[Slip]:
    match task.known, task.expr:
        case Op(op, old) as known, Op(same, new) if op == same and task.value and exact(known):
            fact, gap = exact(known) or 0, task.value - (exact(known) or 0)
            changed = [(evaluate(b), evaluate(b - a)) for a, b in zip(old, new, strict=True)]
            yield Slip(None, known, "Copying the known result", "same")
            if is_tidy(task.value / fact) and is_tidy(fact / task.value):
                if 1 / 100 <= abs(scale := fact / task.value) <= 100:
                    yield Slip(None, known * scale, variant="backwards")
                for power in (
                    (Fraction(10), Fraction(1, 10))
                    if is_tidy(scale) and 10**9 % scale.numerator == 0
                    else ()
                ):
                    yield Slip(None, known * (power / scale), variant="ten")
                return
            yield Slip(None, known - gap if gap > 0 else known + -gap, variant="backwards")
            for number, by in changed if op == "*" else ():
                if by:
                    yield Slip(None, Op("+" if by > 0 else "-", (known, num(abs(by)))))
                    lots = num(abs(by) * number)
                    yield Slip(None, Op("+" if by > 0 else "-", (known, lots)), variant="other")


mistake(
    "mental_methods.miscounts_terms",
    "count_up -> a + n*d | a - [n - 1]*d | a - n*d;count_down -> a - n*d | a + [n - 1]*d | a + n*d",
    misconception="Counts the wrong way, or does not count the starting number as the first",
    feedback="List the numbers on a number line. The one that you start on is the first.",
    prior=0.8,
    variants={"3": 0.6},
    example=("Ola counts up in fives from -12. What is the 4th number she says?", "8"),
)


@mistake(
    "Uses a different method from the one that was asked for",
    "This reaches the right total, but look again at which numbers the method splits.",
    id="mental_methods.another_method",
    prior=0.7,
    variants={"first": 0.8},
    example=(
        "Use the same method to find 56 + 38.",
        "56 + 30 = 86, 86 + 8 = 94",
        "50 + 30 = 80, 6 + 8 = 14, 80 + 14 = 94",
    ),
)
def another_method(task: Partition) -> Iterator[Slip]:
    yield Slip(rest=replace(task, splits="second" if task.splits == "both" else "both"))
    large, small = task.parts_of(task.b)
    lines = line(task.a, small), line(task.a + small, large)
    yield Slip(Several(lines), note="Adding the smaller part first", variant="first")


@mistake(
    "Writes ten or more tenths as hundredths",
    "Ten tenths make one whole, so they carry across the decimal point.",
    id="mental_methods.tenths_as_hundredths",
    prior=0.75,
    example=(
        "Use the same method to find 4.6 + 3.7.",
        "4 + 3 = 7, 0.6 + 0.7 = 1.3, 7 + 1.3 = 8.3",
        "4 + 3 = 7, 0.6 + 0.7 = 0.13, 7 + 0.13 = 7.13",
    ),
)
def tenths_as_hundredths(task: Partition) -> Iterator[Slip]:
    (p, q), (r, s) = task.parts_of(task.a), task.parts_of(task.b)
    if task.splits == "both" and max(q, s) < 1 <= q + s:
        wrong = Fraction(q + s, 10)
        note = f"Writing {show(num(q + s))} as {show(num(wrong))}"
        yield Slip(Several((line(p, r), line(q, s, wrong), line(p + r, wrong))), note=note)
        last = line(p + r, q + s, p + r + wrong)
        yield Slip(Several((line(p, r), line(q, s), last)), note=note, variant="last")


@mistake(
    "Ignores a minus sign, or mixes up hotter and colder, when comparing temperatures",
    "Mark both on a number line. The higher is hotter. Count the whole distance between them.",
    prior=0.8,
    id="directed.compares_wrongly",
    example=(
        "Which statement is true of the temperatures 3°C and -8°C?",
        "3°C is 11°C hotter than -8°C",
        "3°C is 5°C colder than -8°C",
    ),
)
def compares_wrongly(task: Gap) -> Iterator[Slip]:
    gap, unsigned = task.high - task.low, abs(abs(task.high) - abs(task.low))
    yield Slip(task.saying(gap, "colder"), note="Taking the higher number as the colder")
    for word in ("hotter", "colder") if unsigned else ():
        yield Slip(task.saying(unsigned, word), note="Finding the gap without the minus sign")


_UNDOES: dict[Sign, Sign] = {"+": "-", "-": "+", "*": "÷", "÷": "*"}


def _trying(task: Shortcut, *moves: Move, variant: str = "") -> Slip:
    said, wanted = task.saying(*moves), task.saying((task.sign, task.size))
    return Slip(said, note=f"Comparing '{said.text}' with '{wanted.text}'", variant=variant)


@mistake(
    "Goes the wrong way in using a round number, or in adjusting afterwards",
    "Put the steps together. Do they make the change that was wanted?",
    id="mental_methods.compensates_wrongly",
    prior=0.85,
    variants={"first": 0.7, "both": 0.6, "added": 0.6, "tens": 0.7},
    example=("Which is a quick way to add 99?", "Add 100 then subtract 1", "Add 100 then add 1"),
)
def compensates_wrongly(task: Shortcut) -> Iterator[Slip]:
    if task.fails:
        return
    moves = moves_in(task.way) or task.usual
    (*early, (sign, size)), turned = moves, [(_UNDOES.get(s, s), n) for s, n in moves]
    yield _trying(task, *early, turned[-1])
    if early:
        yield _trying(task, turned[0], *moves[1:], variant="first")
        yield _trying(task, *turned, variant="both")
    if sign in "*÷" and early:
        yield _trying(task, *early, ("+" if sign == "*" else "-", size), variant="added")
    for scale in (Fraction(1, 10), 10) if size % 10 == 0 and not early else ():
        yield _trying(task, (sign, size * scale), variant="tens")
    for wrong in (size * 10, Fraction(1)) if size < 1 and sign in "+-" else ():
        yield _trying(task, *early, (sign, wrong), variant="decimal")


@mistake(
    "Splits a multiplier or a divisor into parts that add up to it",
    "Steps that are done one after another multiply, so split the number into its factors.",
    id="mental_methods.splits_by_adding",
    prior=0.7,
    example=(
        "Which is a way to multiply by 14?",
        "Multiply by 7 then multiply by 2",
        "Multiply by 10 then multiply by 4",
    ),
)
def splits_by_adding(task: Shortcut) -> Iterator[Slip]:
    ones = task.size % 10 if task.size > 10 else task.size // 2
    if task.sign in "*÷" and ones > 1 and task.size % 1 == 0 and not task.fails:
        yield _trying(task, (task.sign, task.size - ones), (task.sign, Fraction(ones)))


@mistake(
    "Does not recognise another correct method",
    "Try the steps on an easy number. This method does give the right answer.",
    id="mental_methods.rejects_a_method",
    prior=0.6,
    example=(
        "Which is not a way to find 15% of an amount?",
        "Find 10%, then add 5",
        "Find 5%, then multiply by 3",
    ),
)
def rejects_a_method(task: Shortcut) -> Iterator[Slip]:
    sign, size = task.sign, task.size
    for first in map(Fraction, (1, 5, 10, 2, 100, 3, 4, 20) if task.fails else ()):
        if sign in "+-":
            first *= size // first + 1
            yield _trying(task, (sign, first), (_UNDOES[sign], first - size))
        elif first != size and (sign == "%" or first > 1):
            if is_tidy(rest := size / first, 0 if sign != "%" else 1) and rest > 1:
                yield _trying(task, (sign, first), ("÷" if sign == "÷" else "*", rest))
            elif is_tidy(1 / rest, 0):
                yield _trying(task, (sign, first), ("*" if sign == "÷" else "÷", 1 / rest))


mistake(
    "mental_methods.miscounts_step",
    "count_up -> a + [n - 1]*[d - 1] | a + [n - 1];count_down -> a - [n - 1]*[d - 1] | a - [n - 1]",
    misconception="Counts in steps of the wrong size",
    feedback="Make the whole jump each time. The number that you are on is not part of it.",
    prior=0.4,
    example=("Ola counts back in fives from 302. What is the next number she says?", "298"),
)
