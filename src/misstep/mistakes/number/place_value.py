"""The value of a digit, and numbers in words, in expanded form and in Roman numerals."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, Words, decimal_places, magnitude, num, show, to_words
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.notation import (
    ROMAN,
    Digits,
    WriteAs,
    columns_of,
    digits_of,
    from_roman,
    place_words,
    roman,
    total,
)
from misstep.tasks.place_value import Digit, column_name

_VALUES = ("value", "fraction", "named", "place")
_IN_COLUMNS = ("figures", "words", "place_words", "expanded", "products")


def _taken_as(task: Digit, column: int, variant: str = "") -> Slip:
    note = f"Takes the {task.at(task.column)} to be in the {column_name(column)} column"
    return Slip(task.worth(column), note=note, variant=variant)


@mistake(
    "Miscounts the place value columns",
    "Start at the ones column, just before the decimal point, and name each column in turn.",
    id="place_value.wrong_column",
    prior=0.75,
    variants={"left": 0.9, "two": 0.5, "two-out": 0.25},
    example=("What is the value of the 7 in 27,315?", "700"),
)
def wrong_column(task: Digit) -> Iterator[Slip]:
    if task.asks in _VALUES:
        inward = -1 if task.column > 0 else 1
        for variant, move in {"": inward, "left": -inward, "two": 2 * inward}.items():
            yield _taken_as(task, task.column + move, variant)
        yield _taken_as(task, task.column - 2 * inward, "two-out")
    elif task.asks == "how_many":
        for variant, move in {"": 1, "left": -1, "two": 2}.items():
            yield Slip(None, task.number / Fraction(10) ** (task.column + move), variant=variant)


@mistake(
    "Gives a digit's face value instead of its place value",
    "A digit's value depends on its column. Multiply the digit by what that column is worth.",
    id="place_value.face_value",
    prior=0.55,
    example=("What is the value of the 7 in 27,315?", "7"),
)
def face_value(task: Digit) -> Iterator[Slip]:
    if task.asks in ("value", "fraction", "how_many"):
        digit = task.at(task.column)
        yield Slip(digit, note=f"Gives just the digit {digit} of {show(task.number)}")


@mistake(
    "Mixes up the columns on the two sides of the decimal point",
    "Columns after the point end in -ths, and start at tenths. Tens and hundreds come before it.",
    id="place_value.mirrored_column",
    prior=0.5,
    variants={"tens": 0.6},
    example=("What is the value of the 6 in 4.263?", "6 hundredths", "6 hundreds"),
)
def mirrored_column(task: Digit) -> Iterator[Slip]:
    if task.asks in _VALUES and task.number.places:
        yield _taken_as(task, -task.column)
        if task.column < -1:
            yield _taken_as(task, -task.column - 1, "tens")
    elif task.asks == "digit" and -task.column in task.written:
        yield Slip(task.at(-task.column), note=f"Reads the {column_name(-task.column)} column")


@mistake(
    "Picks the digit from the wrong place",
    "Name each column in turn, starting from the ones, until you reach the one that you need.",
    id="place_value.wrong_digit",
    prior=0.65,
    variants={"far": 0.5},
    example=("Which digit is in the hundreds place of 58,346?", "4"),
)
def wrong_digit(task: Digit) -> Iterator[Slip]:
    for column in task.written if task.asks in ("digit", "figure") else ():
        note, is_far = f"Reads the {column_name(column)} column", abs(column - task.column) > 1
        slip = Slip(task.at(column), note=note, variant="far" * is_far)
        if task.asks == "figure":
            nth = magnitude(task.number.value) + 1 - task.column
            feedback = "Significant figures are counted from the first digit that is not zero."
            slip = Slip(
                task.at(column),
                None,
                note,
                slip.variant * (column not in (-nth, task.written.stop - nth)),
                "",
                feedback,
            )
        yield slip


@mistake(
    "Counts the wrong digits",
    "Decimal places are the digits after the point. Significant figures start at the first digit "
    "that is not zero, and include every digit after it.",
    id="digits.counts_wrong_digits",
    prior=0.5,
    example=("How many significant figures does 0.0407 have?", "4"),
)
def counts_wrong_digits(task: Digit) -> Iterator[Slip]:
    if task.asks in ("figures", "places"):
        counts = {
            "every digit": len(task.written),
            "up to the last digit that is not 0": len(
                show(task.number).replace(".", "").strip("0")
            ),
            "the digits after the point": task.number.places,
            "the digits that are not 0": len(digits_of(task.number.value)),
            "the digits before the point": task.written.stop * (task.number.value > 1),
            "from the first digit that is not 0": magnitude(task.number.value)
            + 1
            + task.number.places,
        }
        yield from (Slip(count, note=f"Counts {what}") for what, count in counts.items() if count)


def _columns(task: WriteAs) -> Digits:
    """What the number has in each column, where writing it out or putting it together is asked."""
    is_read = task.form == "decimal" and task.given == "words"
    if not (task.form in _IN_COLUMNS or is_read) or task.given == "roman" or not task.value:
        return []
    if task.source == "standard" or task.says_a_fraction or decimal_places(task.value) is None:
        return []
    return (task.source == "sum" and columns_of(task.expr)) or digits_of(task.value)


def _written(task: WriteAs, value: Fraction, how: str, variant: str = "") -> Slip:
    value = value if task.value > 0 else -value
    # The presenter spells a whole number as the key does, with or without "and".
    answer = num(value) if task.form == "words" and value.denominator == 1 else task.write(value)
    return Slip(answer, note=f"{how}, which makes {show(num(value))}", variant=variant)


@mistake(
    "Ignores the zeros that hold empty places",
    "A column with nothing in it needs a zero, which keeps the other digits in their places.",
    id="place_value.closes_the_gaps",
    prior=0.6,
    variants={"more": 0.7, "all": 0.7, "end": 0.6},
    example=("Which number is 4,000 + 30 + 2?", "4,032", "432"),
)
def closes_the_gaps(task: WriteAs) -> Iterator[Slip]:
    digits = sorted(_columns(task), key=lambda digit: -digit[1])
    used = {power for _, power in digits}
    gaps = [p for p in range(min({0, *used}), max({-1, *used}) + 1) if p not in used]
    if not digits or any(count > 9 for count, _ in digits):
        return
    for gap in gaps[:6]:
        name = f"the empty {column_name(gap)} column"
        for variant, sign, done in ("", -1, "Leaves out"), ("more", 1, "Writes two zeros for"):
            moved = [(n, p + sign * ((p > gap >= 0) - (p < gap < 0))) for n, p in digits]
            variant = "end" if gap < min(used) else variant
            yield _written(task, total(moved), f"{done} {name}", variant)
    if len(gaps) > 1:
        closed = [
            (n, p - sum(0 <= g < p for g in gaps) + sum(p < g < 0 for g in gaps)) for n, p in digits
        ]
        yield _written(task, total(closed), "Leaves out every empty column", "all")


@mistake(
    "Gives a digit the value of a neighbouring column",
    "Put the number in a place value chart, and check which column each digit is in.",
    id="place_value.shifts_a_digit",
    prior=0.56,
    variants={"right": 0.85, "after": 0.9, "all-up": 0.4},
    example=("Write 5,307 in expanded form.", "5,000 + 30 + 7"),
)
def shifts_a_digit(task: WriteAs) -> Iterator[Slip]:
    digits = _columns(task)
    used = {power for _, power in digits}
    for index, (count, power) in enumerate(digits):
        for variant, moved in ("left", power + 1), ("right", power - 1):
            if moved not in used and (moved >= 0) == (power >= 0):
                how = f"Puts the {count} in the {column_name(moved)} column"
                changed = [*digits[:index], (count, moved), *digits[index + 1 :]]
                yield _written(
                    task, total(changed), how, variant if index or not digits[1:] else "all-up"
                )
                if variant == "left" and index + 1 < len(digits) and index:
                    changed = [*digits[:index], *((n, p + 1) for n, p in digits[index:])]
                    yield _written(task, total(changed), f"{how}, and the rest after it", "after")
    if digits and min(used) < 0:
        shrunk = [(n, p - (p < 0)) for n, p in digits]
        yield _written(task, total(shrunk), "Starts the decimal part one column late", "right")
        yield _written(
            task, total(digits) / Fraction(10) ** min(used), "Ignores the point", "all-up"
        )
    elif len(digits) > 1:
        yield _written(task, total(digits) * 10, "Starts one column too far left", "all-up")


@mistake(
    "Writes the parts of a number side by side",
    "Work out what each part is worth, and add them up, so that each digit goes in its own column.",
    id="place_value.strings_parts_together",
    prior=0.6,
    variants={"in-full": 0.65, "added": 0.4},
    example=("What number is 3 hundreds, 14 tens and 2 ones?", "3142"),
)
def strings_parts_together(task: WriteAs) -> Iterator[Slip]:
    digits = _columns(task) if task.form == "figures" and task.value > 0 else []
    if len(digits) > 1 and task.value.denominator == 1:
        if task.source == "sum":
            counts = [str(count) for count, _ in digits]
            yield Slip(int("".join(counts)), note=f"Writes {', '.join(counts)} in a row")
            columns = {power: count for count, power in digits}
            every = [str(columns.get(power, 0)) for power in range(max(columns), -1, -1)]
            yield Slip(int("".join(every)), note=f"Writes {', '.join(every)} in a row")
            last = total([(count % 10, power) for count, power in digits])
            yield Slip(last, note="Keeps only the last digit in each column", variant="last")
            added: Expr = sum((num(count) for count in counts[1:]), num(counts[0]))
            yield Slip(None, added, "Ignores the columns", "added")
        first = total([d for d in digits if d[1] // 3 == digits[0][1] // 3 > 0] or digits[:1])
        if (rest := task.value - first) > 0:
            note = f"Writes {first} in full, and then {rest}"
            yield Slip(int(f"{first}{rest}"), note=note, variant="in-full")


@mistake(
    "Misnames the digits after the decimal point",
    "The last digit's column gives the name: one place is tenths, and two is hundredths.",
    id="numerals.misnames_the_fraction",
    prior=0.7,
    variants={"more": 0.9, "two": 0.4},
    example=(
        "Name the decimal 2.47.",
        "two and forty-seven hundredths",
        "two and forty-seven tenths",
    ),
)
def misnames_the_fraction(task: WriteAs) -> Iterator[Slip]:
    places = decimal_places(task.value) or 0
    for variant, wrong in {"": places - 1, "more": places + 1, "two": places - 2}.items():
        if task.form == "place_words" and places and wrong > 0:
            note = f"Takes the last digit to be in the {column_name(-wrong)} column"
            yield Slip(Words(place_words(task.value, wrong)), note=note, variant=variant)
    if task.form == "words" and places > 1 and task.value > 0:
        whole, part = show(num(task.value)).split(".")
        said = Words(f"{to_words(int(whole))} point {to_words(int(part))}")
        feedback = "After the point, say the digits one at a time."
        yield Slip(said, note=f"Reads {part} as a whole number", feedback=feedback)


@mistake(
    "Ignores the order of Roman numerals",
    "A smaller letter before a greater one is taken away, and after it is added: IV is 4, VI is 6.",
    id="numerals.roman_order",
    prior=0.65,
    variants={"swapped": 0.8},
    example=("What number is the Roman numeral XLIV?", "66"),
)
def roman_order(task: WriteAs) -> Iterator[Slip]:
    if "roman" not in (task.given, task.form):
        return
    right = roman(task.value)
    if task.form == "roman":
        yield Slip(Words(roman(task.value, subtracting=False)), note="Only ever adds letters")
    else:
        yield Slip(sum(ROMAN[letter] for letter in right), note=f"Adds every letter of {right}")
    for at in range(len(right) - 1):
        swapped = right[:at] + right[at : at + 2][::-1] + right[at + 2 :]
        if (value := from_roman(swapped)) < 4000 and roman(value) == swapped:
            answer = Words(swapped) if task.form == "roman" else value
            yield Slip(
                answer, note=f"Takes {right} and {swapped} to be the same", variant="swapped"
            )


@mistake(
    "Mixes up the values of Roman numerals",
    "I is 1, V is 5, X is 10, L is 50, C is 100, D is 500 and M is 1000.",
    id="numerals.roman_letters",
    prior=0.4,
    example=("Write 62 in Roman numerals.", "CXII"),
)
def roman_letters(task: WriteAs) -> Iterator[Slip]:
    right = roman(task.value) if "roman" in (task.given, task.form) else ""
    for letter, other in ("LC", "LD", "DL", "CL", "MD", "DM", "VX", "XV"):
        if letter in right and (letter in "LD" or other not in right):
            wrong = right.replace(letter, other)
            answer = Words(wrong) if task.form == "roman" else from_roman(wrong)
            yield Slip(answer, note=f"Mixes up {letter} and {other}")
