"""Read questions that round a number."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Answer, Num, Op, Quantity, is_literal, num, unit_of, variables
from misstep.reading.accuracy import accuracies
from misstep.reading.readers import Proposal, cued_search, reader, sure
from misstep.reading.sketch import sketch
from misstep.reading.stem import Stem, sole_expr
from misstep.tasks import exact
from misstep.tasks.rounding import Accuracy, NameAccuracy, Round

UNROUNDING = (
    r"\bbounds?\b|interval|possible|(?:least|greatest|lowest|highest|m..imum)(?! place)|could|"
    r"\b(?:can|might|cannot|not|original|before)\b|\bwhat (?:is|was) (?:the|my|his|her) number\?"
)
"""What is asked of a number that has already been rounded."""
_OTHER_WORK = (
    r"\b(?:which digit|what digit|how many|how much|says?|thinks?|difference|sum|total|product|"
    r"twice|double|halve|square|cube|root|area|circumference|volume|convert|percentage|fraction|"
    r"standard form|radians?|error|reciprocal|figures? in)\b"
)


@reader
def rounding(stem: Stem) -> Iterator[Proposal]:
    named = list(dict.fromkeys(named.accuracy for named in accuracies(stem)))
    if not named and "estimat" in stem.wording and len(stem.maths) == 1:
        named = [Accuracy(Fraction(1), "figures")]
    if not named:
        return
    told, truncate = sketch(stem), bool(stem.says("truncat"))
    givens = list({given.value: given for given in told.givens}.values())
    shown = [p.answer.expr for p in stem.maths if isinstance(p.answer, Quantity)]
    is_alone = len(givens) == len(named) == 1 and all(is_literal(expr) for expr in shown)
    is_plain = is_alone and not stem.says(f"{UNROUNDING}|{_OTHER_WORK}|estimat|picture|[=<>]")
    is_asked = stem.says("round|truncat") or told.search(
        r"(?:^|\b(?:write|give|is|approximate|express|state) )\W*#,? (?:correct )?to\b|^\W*to\b"
        r"|(?:what is|write) (?:this|it)(?: number)? (?:correct )?to\b"
    )
    for accuracy in named:
        for given in givens[:4]:
            expr, unit = given.expr, given.unit if unit_of(given.unit) else ""
            if isinstance(expr, Op) and expr.op == "%":
                expr, unit = expr.args[0], "%"
            if variables(expr) or exact(expr) is None:
                continue
            task = Round(expr, accuracy, unit, truncate)
            if task.result != task.value or (is_plain and stem.says(r"\bround\b|what is")):
                is_same_unit = accuracy.unit in ("", unit) or unit in ("£", "$")
                yield sure(task, is_plain and is_asked and is_same_unit)
            # "3 million" and "3,000,000" are both answers to the nearest million.
            for name in ("million", "billion"):
                size = 10 ** (6 if name == "million" else 9)
                if unit == name:
                    yield Round(num(given.value * size), accuracy)
                elif not unit and stem.says(name) and task.result != task.value:
                    yield Round(num(given.value / size), accuracy, name)


@reader
def which_accuracy(stem: Stem) -> Iterator[Proposal]:
    """A number is given before and after rounding, and the stem names no accuracy."""
    if stem.says(r"\bround|≈") and not stem.says(r"\bnot\b|n't") and not accuracies(stem):
        match [number.expr for number in stem.numbers]:
            case [Num() as a, Num() as b] if a.value != b.value:
                for number, result in ((a, b), (b, a)):
                    if (task := NameAccuracy(number, result, "nearest" in stem.wording)).solution:
                        yield task


@cued_search
def to_any_place(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """One number is rounded, and only the key says how far."""
    cue = r"≈|\bround(?:ing|ed)?\b|correct to"
    cue += r"|which (?:ten|hundred|thousand|multiple)\b.*(?:near|clos)"
    if not stem.says(cue) or stem.says(f"{UNROUNDING}|{_OTHER_WORK}|picture") or accuracies(stem):
        return
    givens = [given for given in stem.givens if stem.text[given.start].isdigit()]
    givens = [given for given in givens if not stem.lower.endswith("multiple of ", 0, given.start)]
    for power in range(4, -5, -1) if len(givens) == 1 else ():
        places = Accuracy(Fraction(-power), "places")
        accuracy = places if power < 0 else Accuracy(Fraction(10**power))
        task = Round(givens[0].expr, accuracy)
        if task.result not in (0, task.value) and task.result == exact(sole_expr(answer) or num(0)):
            yield sure(task, False)
            return
