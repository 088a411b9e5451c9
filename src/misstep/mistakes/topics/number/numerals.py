"""Numbers in words, in figures and in Roman numerals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from misstep.maths import UNITS, Num, decimal_places, fraction, from_words, num, plain, to_words
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import (
    TEN,
    Checked,
    column_name,
    givens,
    said,
    top_and_bottom,
)
from misstep.mistakes.wording import cased_like

_LETTERS = {"M": 1000, "D": 500, "C": 100, "L": 50, "X": 10, "V": 5, "I": 1}
_PAIRS = {"CM": 900, "CD": 400, "XC": 90, "XL": 40, "IX": 9, "IV": 4}
_ROMAN = re.compile(r"\b[MDCLXVI]{1,15}\b")


@dataclass(frozen=True)
class Numeral(Checked):
    """One number, to be turned from words into figures or from figures into words."""

    value: Fraction
    into_words: bool

    def slip(self, value: Fraction | int, note: str, variant: str = "") -> Slip:
        answer = self._spelled(Fraction(value)) if self.into_words else num(value)
        return Slip(answer, note=note, variant=variant)

    def _spelled(self, value: Fraction) -> str:
        key = self.problem.key
        text = self.problem.style.write(num(value))
        if key.lower().rstrip(".s").endswith("th"):
            places = decimal_places(value) or 0
            whole, part = divmod(value * 10**places, 10**places)
            name = column_name(-places).replace(" ", "-").removesuffix("s" * (part == 1))
            words = [to_words(whole, True), f"{to_words(part, True)} {name}"]
            text = cased_like(key, " and ".join(words[not whole : 1 + bool(part)]))
        return re.sub(r"(sand|lion) (?!and)", r"\1, ", text) if "," in key else text

    @property
    def kind(self) -> str:
        return "Numeral.words" if self.into_words else "Numeral.figures"


@dataclass(frozen=True)
class Roman(Checked):
    value: int
    into_roman: bool

    def slip(self, numeral: str, value: int, note: str, variant: str = "") -> Slip:
        text = self.problem.key.replace(roman(self.value), numeral)
        return Slip(text if self.into_roman else value, note=note, variant=variant)


def roman(value: int, subtractive: bool = True) -> str:
    numeral = ""
    sizes = _LETTERS | _PAIRS if subtractive else _LETTERS
    for letters, size in sorted(sizes.items(), key=lambda row: -row[1]):
        count, value = divmod(value, size)
        numeral += letters * count
    return numeral


def _roman_value(numeral: str) -> int:
    return sum((_LETTERS | _PAIRS)[part] for part in re.findall(f"{'|'.join(_PAIRS)}|.", numeral))


@reader
def numeral(problem: Problem) -> Iterator[Numeral]:
    key = problem.value
    if not key or not 0 < key < 10**12 or decimal_places(key) is None:
        return
    if key <= 12 and key.denominator == 1:
        return
    into_words = from_words(plain(problem.key).rstrip(".")) is not None
    for given in givens(problem):
        in_words = problem.lower[given.start].isalpha()
        if given.unit in ("thousand", "million", "billion"):
            given, in_words = replace(given, value=given.value * UNITS[given.unit].size), True
        in_figures = given.expr if into_words else problem.expr
        if given.value == key and in_words != into_words and isinstance(in_figures, Num):
            yield Numeral(problem, key, into_words)


@reader
def roman_numeral(problem: Problem) -> Iterator[Roman]:
    if not problem.says("roman|numeral") and not re.search(r"\b[MDCLXVI]{3}", problem.text):
        return
    values = {given.value for given in givens(problem)}
    for into_roman, text in (True, plain(problem.key)), (False, problem.text):
        for numeral_ in _ROMAN.findall(text)[:4]:
            value = _roman_value(numeral_)
            if roman(value) == numeral_ and value in (values if into_roman else {problem.value}):
                yield Roman(problem, value, into_roman)


def _figures(value: Fraction) -> tuple[str, str]:
    whole, _, part = said(value).partition(".")
    return whole, part


@mistake(
    "Loses or adds a zero that holds a place",
    "Put the number in a place value chart. Each empty column has exactly one zero.",
    prior=0.55,
    variants={"more": 0.55, "none": 0.35},
    example=("Write six thousand and forty in figures.", "6040", "640"),
)
def miscounts_zeros(task: Numeral) -> Iterator[Slip]:
    text = said(task.value)
    for run in list(re.finditer(r"(?<=.)0+", text))[:3]:
        before, after = text[: run.start()], text[run.end() :]
        if len(before + after) > 1 or len(run[0]) > 1:
            yield task.slip(Fraction(before + run[0][1:] + after), "Has a zero too few", "fewer")
        yield task.slip(Fraction(before + run[0] + "0" + after), "Has a zero too many", "more")
    if task.value.denominator == 1 and text.count("0") > 1:
        yield task.slip(int(text.replace("0", "")), "Leaves out every zero", "none")


@mistake(
    "Puts a digit in the wrong column",
    "Read the number in groups of three digits: millions, then thousands, then the rest.",
    prior=0.5,
    variants={"right": 0.7, "no-point": 0.4},
    example=("Write six thousand and forty in figures.", "6040", "6400"),
)
def moves_a_digit(task: Numeral) -> Iterator[Slip]:
    text = said(task.value)
    for run in list(re.finditer(r"(?<=.)[1-9]+", text))[:3]:
        before, after = text[: run.start()], text[run.end() :]
        if before.endswith("0"):
            moved = Fraction(before[:-1] + run[0] + "0" + after)
            yield task.slip(moved, f"Puts the {run[0]} one column too far left", "left")
        if after.startswith("0"):
            moved = Fraction(before + "0" + run[0] + after[1:])
            yield task.slip(moved, f"Puts the {run[0]} one column too far right", "right")
    whole, part = _figures(task.value)
    if part:
        yield task.slip(Fraction(f"{whole}.0{part}"), "Starts the decimal a column late", "late")
        yield task.slip(int(whole + part), "Ignores the decimal point", "no-point")
        if whole == "0" and (size := int(part) * TEN ** len(part)) < 10**6:
            yield task.slip(size, f"Reads {column_name(-len(part))} without the -ths", "mirrored")
        if part[0] != "0" and len(part) > 1:
            early = int(whole) + task.value % 1 * 10
            yield task.slip(early, "Starts the decimal a column early", "early")


@mistake(
    "Writes each part of a number in full, one after another",
    "The parts share the same columns: the later parts take the place of the zeros.",
    prior=0.4,
    example=("Write three hundred and seven in figures.", "307", "3007"),
)
def writes_as_heard(task: Numeral) -> Iterator[Slip]:
    if task.value.denominator > 1 or task.into_words:
        return
    for variant, size in ("", 10**6), ("", 1000), ("hundreds", 100):
        head, tail = divmod(int(task.value), size)
        if head and tail:
            note = f"Writes {head * size} and then {tail}"
            yield task.slip(int(f"{head * size}{tail}"), note, variant)
            yield task.slip(int(f"{head}{tail}"), f"Writes {head} and then {tail}", "closed")


@mistake(
    "Mixes up teens and tens",
    "Listen to the ending: thirteen is 13, but thirty is 30.",
    prior=0.2,
    example=("Write four hundred and sixteen in figures.", "416", "460"),
)
def teens_for_tens(task: Numeral) -> Iterator[Slip]:
    for size in (1, 1000) if task.value.denominator == 1 else ():
        pair = int(task.value) // size % 100
        other = pair % 10 * 10 if 12 < pair < 20 else 10 + pair // 10 if pair % 10 == 0 else 0
        if other > 12:
            yield task.slip(task.value + (other - pair) * size, f"Takes {pair} for {other}")


@mistake(
    "Ignores the order of Roman numerals",
    "A smaller numeral in front of a larger one is subtracted. After a larger one it is added.",
    prior=0.6,
    example=("What number is the Roman numeral XLIV?", "44", "66"),
)
def roman_order(task: Roman) -> Iterator[Slip]:
    right = roman(task.value)
    added = sum(_LETTERS[letter] for letter in right)
    yield task.slip(roman(task.value, False), added, "Never subtracts", "never")
    for small, large in product("IVX", "LCDM") if task.into_roman else ():
        if _LETTERS[large] - _LETTERS[small] == task.value:
            yield task.slip(small + large, 0, f"Takes {small} from {large} in one go", "shortcut")
    for pair in _PAIRS:
        for old in pair, pair[::-1]:
            swapped = right.replace(old, old[::-1], 1)
            if (value := _roman_value(swapped)) != task.value:
                yield task.slip(swapped, value, f"Takes {old} for {old[::-1]}", "swapped")


@mistake(
    "Mixes up the values of Roman numerals",
    "I is 1, V is 5, X is 10, L is 50, C is 100, D is 500 and M is 1000.",
    prior=0.2,
    example=("Write 62 in Roman numerals.", "LXII", "CXII"),
)
def roman_letters(task: Roman) -> Iterator[Slip]:
    right = roman(task.value)
    for old, new in "LC", "CL", "DL", "LD", "DM", "CM", "VX", "XV":
        swapped = right.replace(old, new)
        if (value := _roman_value(swapped)) != task.value:
            yield task.slip(swapped, value, f"Mixes up {old} and {new}")
    if task.into_roman:
        digits = "".join(roman(int(digit)) or "O" for digit in str(task.value))
        yield task.slip(digits, 0, "Writes each digit as a numeral", "digits")


@mistake(
    "Misreads a fraction when saying it",
    "Say the top as a counting number, then name the size of the parts from the bottom.",
    prior=0.4,
    example=("How do you say 2/7?", "Two sevenths", "Two sevens"),
)
def misreads_fraction(problem: Problem) -> Iterator[Slip]:
    written = top_and_bottom(problem.expr) if problem.key[:1].isalpha() else None
    if written and max(written) < 100 and any(g.expr == problem.expr for g in givens(problem)):
        top, bottom = written
        readings = {"point": to_words(num(f"{top}.{bottom}"))}
        readings["plain"] = f"{to_words(top)} {to_words(bottom)}s".replace("xs", "xes")
        if top > 1:
            readings["inverted"] = to_words(fraction(bottom, top))
        for variant, text in readings.items():
            yield Slip(
                cased_like(problem.key, text), None, f"Reads {top}/{bottom} as {text}", variant
            )
