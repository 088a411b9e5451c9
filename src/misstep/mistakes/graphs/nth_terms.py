"""Mistakes in finding the rule of a sequence. A wrong rule also gives a wrong distant term."""

from collections.abc import Iterator

from misstep.maths import Words, num
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip, term_rules
from misstep.tasks.plane import say
from misstep.tasks.sequence import N, Sequence

_LINEAR = "Find the nth term of the sequence 9, 13, 17, 21, …"
_GEOMETRIC = "Find the nth term of the sequence 5, 15, 45, 135, …"
_QUADRATIC = "Find the nth term of the quadratic sequence 6, 15, 28, 45, 66, …"


def _needs_a_rule(task: Sequence) -> bool:
    is_far = task.asks == "term" and task.is_run and task.at > task.known[-1][0] + 3
    return task.rule is None and (task.asks in ("rule", "coefficient") or is_far)


@mistake(
    "Uses a term of the sequence as the constant in the nth term",
    "The constant is the term that would come before the first. Check your rule with n = 1.",
    id="nth_terms.first_term_as_constant",
    prior=0.55,
    variants={"forward": 0.6, "quadratic": 0.7},
    example=(_LINEAR, "4n + 9"),
)
def first_term_as_constant(task: Sequence) -> Iterator[Outcome]:
    if _needs_a_rule(task) and (sizes := task.linear or task.quadratic):
        rule, variant = task.sum_of(*sizes[:-1], task.term(1)), "" if task.linear else "quadratic"
        yield task.by_rule(rule, f"Adds on the first term, {say(task.term(1))}", variant)
    if _needs_a_rule(task) and task.linear:
        rule = task.sum_of(task.linear[0], task.term(2))
        yield task.by_rule(rule, "Steps forward from the first term, not back", "forward")


@mistake(
    "Writes the term-to-term rule as the nth term",
    "Adding the same amount each time means multiplying the position by that amount.",
    id="nth_terms.term_to_term",
    prior=0.5,
    variants={"far": 0.3},
    example=(_LINEAR, "n + 4"),
)
def term_to_term(task: Sequence) -> Iterator[Outcome]:
    if _needs_a_rule(task) and task.linear:
        d = task.linear[0]
        yield task.by_rule(
            task.sum_of(1, d), f"Adds the difference, {say(d)}, to n", "far" * (task.asks == "term")
        )


@mistake(
    "Stops at the leading term of the nth term",
    "Compare your rule's terms with the sequence, and add what is needed to make them match.",
    id="nth_terms.no_constant",
    prior=0.45,
    example=(_LINEAR, "4n"),
)
def no_constant(task: Sequence) -> Iterator[Outcome]:
    if _needs_a_rule(task) and (sizes := task.linear or task.quadratic):
        rule = task.sum_of(sizes[0], *[0] * (len(sizes) - 1))
        yield task.by_rule(rule, "Uses only the differences")


@mistake(
    "Swaps the roles of the numbers in the nth term",
    "The difference between the terms is what multiplies n.",
    id="nth_terms.swaps_numbers",
    prior=0.4,
    variants={"constant": 1.05},
    example=(_LINEAR, "9n + 4"),
)
def swaps_numbers(task: Sequence) -> Iterator[Outcome]:
    if _needs_a_rule(task) and task.linear and task.asks != "term":
        d, c = task.linear
        yield task.by_rule(task.sum_of(task.term(1), d), "Multiplies n by the first term")
        yield task.by_rule(task.sum_of(c, d), "Multiplies n by the constant", "constant")


@mistake(
    "Takes the difference of a decreasing sequence as positive",
    "These terms go down, so the number in front of n is negative.",
    id="nth_terms.positive_difference",
    prior=0.6,
    variants={"first": 0.7},
    example=("Find the nth term of the sequence 30, 26, 22, 18, …", "4n + 26"),
)
def positive_difference(task: Sequence) -> Iterator[Outcome]:
    if _needs_a_rule(task) and task.linear and (d := task.linear[0]) < 0:
        note = f"Takes the difference as {say(-d)}"
        yield task.by_rule(task.sum_of(-d, task.term(1) + d), note)
        yield task.by_rule(task.sum_of(-d, task.term(1)), note, "first")


@mistake(
    "Adjusts the nth term in the wrong direction",
    "Take your rule's terms from the sequence, in that order, to see what must be added.",
    id="nth_terms.adjusts_backwards",
    prior=0.32,
    variants={"quadratic": 1.5},
    example=(_LINEAR, "4n - 5"),
)
def adjusts_backwards(task: Sequence) -> Iterator[Outcome]:
    if _needs_a_rule(task) and (sizes := task.linear or task.quadratic):
        rule = task.sum_of(sizes[0], *(-size for size in sizes[1:]))
        note = "Subtracts the sequence from the leading term"
        yield task.by_rule(rule, note, "" if task.linear else "quadratic")


@mistake(
    "Does not halve the second difference",
    "The number in front of n² is half of the second difference.",
    id="nth_terms.whole_second_difference",
    prior=0.55,
    example=(_QUADRATIC, "4n^2 + 3n + 1"),
)
def whole_second_difference(task: Sequence) -> Iterator[Outcome]:
    if _needs_a_rule(task) and task.quadratic:
        a, b, c = task.quadratic
        note = f"Multiplies n² by the second difference, {say(2 * a)}"
        yield task.by_rule(task.sum_of(2 * a, b, c), note)
        sizes = (2 * a, b - 3 * a, c + 2 * a) if b else (2 * a, b, c - a)
        yield task.by_rule(task.sum_of(*sizes), f"{note}, and fits the start", "fitted")


@mistake(
    "Writes a linear nth term for a sequence whose gaps change",
    "The gaps change, so the rule has more than a multiple of n. Check it on every term.",
    id="nth_terms.linear_from_first_gap",
    prior=0.45,
    variants={"second": 0.6},
    example=(_QUADRATIC, "9n - 3"),
)
def linear_from_first_gap(task: Sequence) -> Iterator[Outcome]:
    if task.asks == "rule" and task.is_run and (task.quadratic or task.geometric):
        first, gap = task.term(1), task.term(2) - task.term(1)
        yield task.by_rule(task.sum_of(gap, first - gap), f"Keeps to the first gap, {say(gap)}")
        if task.quadratic:
            rule = task.sum_of(2 * task.quadratic[0], task.quadratic[2])
            yield task.by_rule(rule, "Multiplies n by the second difference", "second")


@mistake(
    "Takes the rest of a quadratic nth term straight from the sequence",
    "Subtract the n² part from each term first, and then find the nth term of what is left.",
    id="nth_terms.skips_the_remainder",
    prior=0.5,
    variants={"constant": 0.7, "swapped": 0.6},
    example=(_QUADRATIC, "2n^2 + 3n + 4"),
)
def skips_the_remainder(task: Sequence) -> Iterator[Outcome]:
    if _needs_a_rule(task) and task.quadratic:
        a, b, c = task.quadratic
        yield task.by_rule(task.sum_of(a, b, b + c), "Uses the first remainder as the constant")
        yield task.by_rule(task.sum_of(a, 0, b + c), "Adds only the first remainder", "constant")
        if b:
            yield task.by_rule(task.sum_of(a, c, b), "Swaps the remainder's numbers", "swapped")


@mistake(
    "Raises the common ratio to the power n instead of n - 1",
    "The first term has not been multiplied by the ratio at all, so the index is n - 1.",
    id="nth_terms.index_n",
    prior=0.6,
    example=(_GEOMETRIC, "5 × 3^n"),
)
def index_n(task: Sequence) -> Iterator[Outcome]:
    if _needs_a_rule(task) and task.geometric:
        yield task.by_rule(task.powers(*task.geometric, N), "Multiplies by the ratio n times")


@mistake(
    "Misplaces the first term and the ratio in a geometric nth term",
    "The nth term is the first term times the ratio to the power n - 1. Only the ratio is raised.",
    id="nth_terms.misplaces_ratio",
    prior=0.45,
    variants={"both": 0.8, "linear": 0.7},
    example=(_GEOMETRIC, "3 × 5^(n - 1)"),
)
def misplaces_ratio(task: Sequence) -> Iterator[Outcome]:
    if _needs_a_rule(task) and task.geometric:
        a, r = task.geometric
        if a != 1:
            yield task.by_rule(task.powers(r, a, N - 1), "Raises the first term instead")
        if task.asks != "term":
            yield task.by_rule(task.powers(r / r, a * r, N - 1), "Raises their product", "both")

        yield task.by_rule(task.sum_of(r, a - r), "Adds the ratio each time", "linear")


@mistake(
    "Compares neighbouring terms the wrong way round",
    "Start from the later term: subtract the earlier one from it, or divide it by the earlier one.",
    id="nth_terms.step_backwards",
    prior=0.6,
    example=("Find the common difference of the sequence 19, 12, 5, -2, …", "7"),
)
def step_backwards(task: Sequence) -> Iterator[Outcome]:
    if task.asks_common_step and task.is_run:
        a, b = task.term(1), task.term(2)
        if task.linear:
            yield task.by_step(a - b, False, f"Works out {say(a)} - {say(b)}".replace("- -", "+ "))
            return
        yield task.by_step(a / b, True, f"Divides {say(a)} by {say(b)}")
        if a * b < 0:
            yield task.by_step(-b / a, True, "Leaves out the change of sign", "sign")


@mistake(
    "Confuses a common difference with a common ratio",
    "Check your rule on every pair of terms: is the same number added, or multiplied?",
    id="nth_terms.difference_for_ratio",
    prior=0.5,
    example=("Find the common ratio of the sequence 4, 12, 36, 108, …", "8"),
)
def difference_for_ratio(task: Sequence) -> Iterator[Outcome]:
    if task.asks_common_step and task.is_run:
        a, b = task.term(1), task.term(2)
        if not task.linear:
            yield task.by_step(b - a, False, f"Takes {say(a)} from {say(b)}")
        elif a and b and (b / a).denominator in (1, 2):
            yield task.by_step(b / a, True, f"Divides {say(b)} by {say(a)}")


@mistake(
    "Gives the first term for the step between terms",
    "The first term is where the sequence starts. Look at how each term leads to the next.",
    id="nth_terms.first_term_for_step",
    prior=0.35,
    example=("Find the common ratio of the sequence 4, 12, 36, 108, …", "4"),
)
def first_term_for_step(task: Sequence) -> Iterator[Outcome]:
    if task.asks_common_step and task.is_run and task.term(1):
        yield task.by_step(task.term(1), not task.linear, "Reads off the first term")


@mistake(
    "Shares the gap between two terms among the wrong number of steps",
    "From the 2nd term to the 6th there are 4 steps: subtract the positions.",
    id="nth_terms.miscounts_gaps",
    prior=0.55,
    variants={"between": 0.9, "whole": 0.8},
    example=(
        "The 2nd term of an arithmetic sequence is 7 and the 6th term is 27. Find the 8th term.",
        "35",
    ),
)
def miscounts_gaps(task: Sequence) -> Iterator[Outcome]:
    if task.linear and len(task.known) == 2 and not task.is_run:
        (i, a), (j, b) = task.known
        for steps, variant in (j - i + 1, ""), (j - i - 1, "between"), (1, "whole"):
            d, note = (b - a) / steps, f"Takes {say(b - a)} as {steps} step" + "s" * (steps > 1)
            start, term = (j, b) if task.at > j else (i, a)
            if task.asks in ("step", "words"):
                yield task.by_step(d, False, note, variant)
            elif task.asks == "term" and (variant != "whole" or task.at > j):
                yield Slip(None, num(term) + num(task.place - start) * d, note, variant)
        if task.asks == "term" and i < task.at < j:
            yield Slip((a + b) / 2, note="Goes halfway between them", variant="between")


@mistake(
    "Tests a term-to-term rule on only the first two terms",
    "Many rules lead from the first term to the second. Yours must work for every term.",
    id="term_to_term.fits_first_pair",
    prior=0.8,
    variants={"doubles": 0.8, "squares": 0.7, "trebles": 0.5},
    example=(
        "What is the term-to-term rule of 3, 11, 35, 107, …?",
        "Multiply by 3 and add 2",
        "Double and add 5",
    ),
)
def fits_first_pair(task: Sequence) -> Iterator[Outcome]:
    if task.asks == "words" and task.run and not task.asks_common_step:
        a, b = task.run[:2]
        for variant, scale in {"": 1, "doubles": 2, "squares": None, "trebles": 3}.items():
            rule = term_rules.leading(a, b, scale)
            yield Slip(Words(rule), None, f"That takes {say(a)} to {say(b)}", variant)
