"""Choosing by the wrong test. Each mistake yields the condition that the student uses instead, and
the engine finds an option like the key that meets that one and fails the right one."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import (
    Var,
)
from misstep.mistakes.choices import rivals
from misstep.mistakes.rules import Example, mistake
from misstep.tasks import Slip
from misstep.tasks.select import Select


def _misjudged(task: Select, instead: rivals.Instead) -> Iterator[Slip]:
    """The condition with one of its clauses replaced."""
    for at, group in enumerate(task.needs):
        for place, clause in enumerate(group):
            for other in instead(clause):
                changed = (*group[:place], other, *group[place + 1 :])
                needs = (*task.needs[:at], changed, *task.needs[at + 1 :])
                yield Slip(rest=replace(task, needs=needs), variant=clause.test)


def _confusion(
    name: str,
    instead: rivals.Instead,
    misconception: str,
    feedback: str,
    prior: float,
    example: Example,
) -> None:
    @mistake(misconception, feedback, id=f"conditions.{name}", prior=prior, example=example)
    def run(task: Select) -> Iterator[Slip]:
        return _misjudged(task, instead)


_confusion(
    "factor_for_multiple",
    rivals.taken_as(multiple="factor", factor="multiple"),
    "Mixes up factors and multiples",
    "A factor divides into a number. A multiple is in that number's times table.",
    0.6,
    ("Which of these is a multiple of 8?", "24", "4"),
)
_confusion(
    "by_last_digit",
    rivals.by_last_digit,
    "Takes a number that ends in a digit to be a multiple of that digit",
    "The last digit can mislead you. Divide, and look for a remainder.",
    0.4,
    ("Which of these is a multiple of 7?", "35", "37"),
)
_confusion(
    "by_a_factor",
    rivals.by_a_factor,
    "Tests divisibility with only one factor of the divisor",
    "Dividing by a smaller factor is not enough. Divide by the number itself.",
    0.35,
    ("Which number is divisible by 9?", "54", "51"),
)
_confusion(
    "odd_for_prime",
    lambda clause: 2 * [*rivals.taken_as(prime="odd")(clause)],
    "Believes that odd numbers and prime numbers are the same",
    "A prime has exactly two factors. Try dividing by 3, 5 and 7. The number 1 is not prime.",
    0.55,
    ("Which of these numbers is prime?", "23", "21"),
)
_confusion(
    "double_for_square",
    lambda c: [*rivals.taken_for("square", "even")(c), *rivals.taken_for("cube", "multiple", 3)(c)],
    "Multiplies by the power, in place of multiplying a number by itself",
    "A square is a number times itself. A cube is a number times itself, and times itself again.",
    0.45,
    ("Which of these is a square number?", "49", "48"),
)
_confusion(
    "other_kind",
    rivals.taken_as(
        square="cube triangular",
        cube="square",
        triangular="square",
        composite="prime",
        odd="even",
        even="odd",
        acute="obtuse reflex",
        obtuse="acute reflex",
        reflex="obtuse acute",
        rational="irrational",
        irrational="rational",
        improper="proper",
        proper="improper",
        recurring="terminating",
        terminating="recurring",
        parallel="perpendicular",
        perpendicular="parallel",
        power="multiple",
    ),
    "Mixes up two related terms",
    "Check what the word in the question means, and test your answer against that.",
    0.45,
    ("Which of these angles is obtuse?", "105°", "85°"),
)
_confusion(
    "boundary",
    rivals.at_the_boundary,
    "Counts the boundary value, which is left out",
    "The value at the boundary does not count here. It has to be strictly beyond it.",
    0.55,
    ("Which value of p satisfies p > 11?", "13", "11"),
)
_confusion(
    "other_way",
    rivals.the_other_way,
    "Reads the comparison the wrong way round",
    "Check which has to be the larger, then test your answer.",
    0.45,
    ("Ivy says 9 is less than 4. Raj says 6 is even. Who is right?", "Both Ivy and Raj"),
)
_confusion(
    "ignores_sign",
    rivals.without_its_sign,
    "Compares negative numbers by their digits, ignoring the sign",
    "Mark the numbers on a number line. Further to the left means smaller.",
    0.55,
    ("Which number is less than -6?", "-8", "-5"),
)
_confusion(
    "wrong_sign",
    rivals.in_its_letters(lambda letters: {letters[-1]: -Var(letters[-1])} if letters else {}),
    "Makes a sign error when testing a value",
    "Substitute the value with its sign, and work out both sides.",
    0.4,
    ("Which is a solution of x^2 - 2x - 15 = 0?", "5", "3"),
)
_confusion(
    "swaps_coordinates",
    rivals.swapped,
    "Puts each value in place of the other letter",
    "Match each value to its own letter. In a point, x comes first and y second.",
    0.55,
    ("Which point lies on the line y = 2x + 3?", "(1, 5)", "(5, 1)"),
)
_confusion(
    "rounds_one_way",
    rivals.rounded_one_way,
    "Always rounds the same way, whatever the next digit is",
    "Look at the next digit: 5 or more rounds up, and 4 or less rounds down.",
    0.55,
    ("Which number rounds to 80 to the nearest ten?", "77", "74"),
)
_confusion(
    "next_column",
    rivals.next_column,
    "Mixes up the columns of a number",
    "Name each column, working outwards from the ones.",
    0.55,
    ("Which number has a 6 in the tens place?", "462", "642"),
)
_confusion(
    "same_intercept",
    rivals.same_intercept,
    "Compares the lines' intercepts in place of their gradients",
    "Only the gradient decides a line's direction. It is the number that multiplies x.",
    0.45,
    ("Which line is parallel to y = 5x + 2?", "y = 5x + 3", "y = 6x + 2"),
)
_confusion(
    "half_turned",
    rivals.half_turned,
    "Takes the negative or the reciprocal of the gradient, where that is not the rule",
    "Parallel lines have equal gradients. Perpendicular gradients multiply to make -1.",
    0.45,
    ("Which line is parallel to y = 5x + 2?", "y = 5x - 3", "y = -5x - 3"),
)
_confusion(
    "reversed_ratio",
    rivals.reversed_ratio,
    "Reads a ratio in the wrong order",
    "The parts of a ratio have to stay in the same order.",
    0.45,
    ("Which ratio is equivalent to 2 : 7?", "4 : 14", "14 : 4"),
)
_confusion(
    "multiple_of_the_step",
    rivals.multiple_of_the_step,
    "Believes that the terms of a sequence are the multiples of its step",
    "The sequence does not start from 0. Take away the first term, then divide by the step.",
    0.5,
    ("Which number is in the sequence 2, 7, 12, 17, ...?", "47", "45"),
)
_confusion(
    "other_measure",
    rivals.other_measure,
    "Tests a different quantity from the one that is named",
    "Check which quantity the question names, and work that one out for your answer.",
    0.45,
    ("Which line has a gradient of 3?", "y = 3x + 7", "y = 7x + 3"),
)
_confusion(
    "any_front_number",
    lambda clause: 3 * [*rivals.taken_as(standard="scaled")(clause)],
    "Believes that any number times a power of 10 is in standard form",
    "The first number has to be at least 1, and less than 10.",
    0.7,
    ("Which of these is in standard form?", "3.2 × 10^5", "32 × 10^4"),
)
_confusion(
    "any_common",
    rivals.any_common,
    "Takes any common factor for the highest, or any common multiple for the lowest",
    "List the factors or multiples of both numbers. Is there a better one that they share?",
    0.6,
    ("Which pair has a highest common factor of 4?", "8 and 12", "8 and 16"),
)
_confusion(
    "without_the_carry",
    rivals.without_the_carry,
    "Makes every column add up to ten, forgetting the carry",
    "The ones make ten, and that is carried. So the tens need only make nine.",
    0.6,
    ("Which pair adds up to 100?", "42 and 58", "42 and 68"),
)
_confusion(
    "misjudges_count",
    rivals.other_count,
    "Misjudges how many solutions an equation has",
    "Get the square on its own. It has two roots if positive, one if zero, and none if negative.",
    0.45,
    ("Which equation has no real solutions?", "x^2 + 9 = 0", "x^2 - 9 = 0"),
)
_confusion(
    "other_dimension",
    rivals.other_dimension,
    "Mixes up the units of length, area and volume",
    "A length is in plain units, an area in square units and a volume in cubic units.",
    0.55,
    ("Which unit could be used for the area of a lawn?", "m^2", "cm"),
)
_confusion(
    "roots_as_written",
    rivals.roots_as_written,
    "Gives the number in a bracket the same sign as the root",
    "A bracket such as (x + 3) is zero when x = -3. Put each root into your equation.",
    0.6,
    ("Which curve passes through (-5, 0)?", "y = (x + 5)(x - 2)", "y = (x - 5)(x + 2)"),
)


@mistake(
    "Checks only part of the condition",
    "Your answer has to pass every test in the question. Try each one in turn.",
    id="conditions.meets_only_part",
    prior=0.6,
    example=("Which number is a multiple of both 4 and 5?", "40", "36"),
)
def meets_only_part(task: Select) -> Iterator[Slip]:
    for at, group in enumerate(task.needs if len(task.needs) > 1 and not task.negated else ()):
        if group[0].test not in ("integer", "whole", "natural", "positive"):
            yield Slip(rest=replace(task, needs=task.needs[:at] + task.needs[at + 1 :]))


@mistake(
    "Picks one that has the property, when asked for one that does not",
    "You are asked for the one that does not fit. Test each option, and keep the one that fails.",
    id="conditions.overlooks_not",
    prior=0.6,
    example=("Which of these is not a factor of 18?", "4", "6"),
)
def overlooks_not(task: Select) -> Iterator[Slip]:
    if task.negated or (task.clauses and all(clause.negated for clause in task.clauses)):
        for variant in ("", "again", "thrice"):
            yield Slip(rest=replace(task, negated=not task.negated), variant=variant)
