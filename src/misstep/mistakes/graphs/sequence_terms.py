"""Mistakes in finding the terms of a sequence, and the position of a term."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Expr, Op, evaluate, num, show, substitute, walk
from misstep.maths import replace as replaced
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip
from misstep.tasks.machine import steps_of, through
from misstep.tasks.plane import X, say
from misstep.tasks.sequence import N, Sequence, plus

_NEXT = "What is the next term of the sequence 41, 34, 27, 20, …?"
_FAR = "Find the 20th term of the sequence 6, 10, 14, 18, …"
_STEPPED = "A sequence starts at 3. Its rule is add 2 then multiply by 4. Give the first 3 terms."
_POSITION = "Which term of the sequence 7, 12, 17, 22, … is 102?"


def _is_worked_along(task: Sequence) -> bool:
    return task.asks == "term" and task.rule is None


def _distant(task: Sequence) -> str:
    """Nobody counts along to such a term, so slips in counting are rarer."""
    return "~distant" * (task.at >= 20)


@mistake(
    "Counts the terms instead of the steps between them",
    "Count the steps from the term that you know: from the 1st term to the 10th there are 9.",
    id="sequences.miscounts_steps",
    prior=0.55,
    variants={"short": 0.95, "next": 0.45},
    example=(_FAR, "86"),
)
def miscounts_steps(task: Sequence) -> Iterator[Outcome]:
    if task.asks == "terms" and task.is_run and task.start > 1:
        yield task.listing((task.term(n + 1) for n in task.places), "Misses out a term", "next")
    elif _is_worked_along(task):
        way = 1 if task.place > task.known[0][0] else -1
        for by, variant in ((way, ""), (-way, "short")):
            place = task.place + by
            if place not in dict(task.known):
                note = f"Takes one step too {'few' if variant else 'many'}, to term {place}"
                own = "Goes one term too far" * task.is_next
                fix = "The next term is just one step on from the last one shown." * task.is_next
                yield Slip(
                    task.term(place),
                    None,
                    note,
                    "next" if task.is_next else variant + _distant(task) * bool(variant),
                    own,
                    fix,
                )


@mistake(
    "Gives the next term instead of the one asked for",
    "Check which term is wanted. It is further on than the next one.",
    id="sequences.gives_next",
    prior=0.48,
    example=(_FAR, "22"),
)
def gives_next(task: Sequence) -> Iterator[Outcome]:
    if _is_worked_along(task) and task.place > (after := task.known[-1][0] + 1):
        yield Slip(task.term(after), None, f"Stops at term {after}", _distant(task))


@mistake(
    "Believes that a term is in proportion to its position",
    "Doubling the position need not double the term. Use the rule of the sequence.",
    id="sequences.scales_a_term",
    prior=0.5,
    variants={"list": 0.7, "curved": 0.3},
    example=(_FAR, "90"),
)
def scales_a_term(task: Sequence) -> Iterator[Outcome]:
    if _is_worked_along(task) and not task.is_next:
        fitting = [
            (n, term) for n, term in task.known if 0 < n < task.place and task.place % n == 0
        ]
        for n, term in fitting[-1:] if len(task.known) > 1 else ():
            yield Slip(calculation=num(term) * (task.place // n), note=f"Scales up term {n}")
        if fitting[1:] and fitting[0][0] == 1:
            yield Slip(None, num(fitting[0][1]) * task.place, "Scales up term 1", "first")
    elif task.asks == "terms" and task.rule and task.start == 1:
        multiples = (task.term(1) * n for n in task.places)
        yield task.listing(multiples, "Scales up term 1", "list" if task.linear else "curved")


@mistake(
    "Continues a sequence in the wrong direction",
    "Check whether the terms go up or down, and which way along the sequence you are moving.",
    id="sequences.wrong_direction",
    prior=0.35,
    variants={"next": 0.5, "once": 0.9},
    example=(
        "The 4th term of a sequence is 50 and the rule is subtract 6. What is the 2nd term?",
        "38",
    ),
)
def wrong_direction(task: Sequence) -> Iterator[Outcome]:
    if (
        _is_worked_along(task)
        and task.linear
        and task.place not in range(task.known[0][0], task.known[-1][0])
    ):
        (n, term), d = task.known[-1], task.linear[0]
        if n + (n - task.place) not in dict(task.known):
            change = (n - task.place) * d
            yield Slip(None, plus(term, change), "Steps the other way", "next" * task.is_next)
        if task.place < n - 1 and len(task.known) == 1:
            yield Slip(None, plus(term, d), "Takes one step forwards", "once")


@mistake(
    "Gives the difference between the terms instead of a term",
    "That is the size of each step. Use it to go on from the last term.",
    id="sequences.gives_difference",
    prior=0.42,
    variants={"rising": 0.4, "signed": 0.6},
    example=(_NEXT, "7"),
)
def gives_difference(task: Sequence) -> Iterator[Outcome]:
    if task.asks == "term" and task.linear and len(task.known) > 1 and not task.is_run:
        yield Slip(abs(task.linear[0]), note="Finds only the size of each step", variant="gap")
    elif task.is_next and task.linear:
        low, high = sorted(term for _, term in task.known[-2:])
        yield Slip(calculation=num(high) - low, variant="rising" * (task.linear[0] > 0))
        if task.linear[0] < 0:
            yield Slip(calculation=num(low) - high, variant="signed")


@mistake(
    "Miscounts the gap between the terms",
    "Subtract one term from the next to find the gap, and check it on another pair.",
    id="sequences.miscounts_gap",
    prior=0.36,
    variants={"under": 0.9},
    example=(_NEXT, "12"),
)
def miscounts_gap(task: Sequence) -> Iterator[Outcome]:
    is_list = task.asks == "terms" and bool(task.known)
    before = dict(task.known).get(task.place - 1) if task.asks == "term" else None
    if task.linear and (is_list or (before is not None and len(task.known) > 1)):
        d, (n, last) = task.linear[0], task.known[-1]
        unit = Fraction(1 if d > 0 else -1, 10 if d.denominator in (2, 5, 10) else d.denominator)
        for gap, variant in ((d + unit, ""), (d - unit, "under")):
            note = f"Takes the gap as {show(num(abs(gap)))}"
            if gap and before is not None:
                yield Slip(None, plus(before, gap), note, variant)
            elif gap:
                yield task.listing((last + (k - n) * gap for k in task.places), note, variant)


@mistake(
    "Mirrors the last term when a sequence crosses zero",
    "Count down to zero first, and then take the rest of the step below it.",
    id="sequences.mirrors_at_zero",
    prior=0.55,
    example=("What is the next term of the sequence 20, 11, 2, …?", "-2"),
)
def mirrors_at_zero(task: Sequence) -> Iterator[Outcome]:
    if task.is_next and task.linear and (last := task.known[-1][1]) * task.term(task.place) < 0:
        yield Slip(-last, note=f"Goes from {say(last)} to {say(-last)}")


@mistake(
    "Treats a sequence as linear when its gaps change",
    "The gaps between these terms are not all the same. Look at how the gaps change.",
    id="sequences.assumes_linear",
    prior=0.6,
    variants={"first": 0.5},
    example=("What is the next term of the sequence 2, 6, 18, 54, …?", "90"),
)
def assumes_linear(task: Sequence) -> Iterator[Outcome]:
    known = dict(task.known)
    if task.asks == "term" and not task.linear and {task.at - 1, task.at + 1} <= known.keys():
        halfway = (num(known[task.place - 1]) + known[task.place + 1]) / 2
        yield Slip(None, halfway, "Goes halfway between its neighbours")
    if (
        task.asks in ("term", "terms")
        and task.is_run
        and not task.linear
        and task.at > task.known[-1][0]
    ):
        n, last = task.known[-1]
        for ((_, a), (_, b)), variant in ((task.known[-2:], ""), (task.known[:2], "first")):
            note = f"Keeps to a gap of {say(b - a)}"
            if task.asks == "terms":
                yield task.listing((last + (k - n) * (b - a) for k in task.places), note, variant)
            else:
                yield Slip(None, plus(last, (task.place - n) * (b - a)), note, variant)


@mistake(
    "Adds the last two terms of a sequence that is not made that way",
    "Test a rule on all the terms that you are given before you use it.",
    id="sequences.assumes_fibonacci",
    prior=0.25,
    example=("What is the next term of the sequence 2, 6, 18, 54, …?", "72"),
)
def assumes_fibonacci(task: Sequence) -> Iterator[Outcome]:
    if task.is_next and not task.linear:
        yield num(task.known[-2][1]) + task.known[-1][1]


@mistake(
    "Reads a term straight from the numbers in the nth term",
    "Put the term's position in place of n, and work out the whole expression.",
    id="sequences.reads_off_rule",
    prior=0.7,
    variants={"constant": 0.9, "position": 0.8},
    example=("Find the first term of the sequence with nth term 6n + 5", "6"),
)
def reads_off_rule(task: Sequence) -> Iterator[Outcome]:
    if task.asks == "term" and task.rule and task.linear and task.at == 1:
        d, c = task.linear
        yield Slip(d, note=f"Takes the {say(d)} in front of n")
        yield Slip(c, note=f"Takes the {say(c)}, as if n were 0", variant="constant")
        yield Slip(1, note="Gives n = 1 itself", variant="position")


@mistake(
    "Numbers the terms from 0",
    "The first term has n = 1.",
    id="sequences.starts_at_zero",
    prior=0.45,
    example=("Write the first three terms of the sequence with nth term 4n + 3", "3, 7, 11"),
)
def starts_at_zero(task: Sequence) -> Iterator[Outcome]:
    if task.rule and task.asks == "terms":
        yield task.listing((task.term(n - 1) for n in task.places), "Starts with n = 0")


@mistake(
    "Misreads the operations in the nth term",
    "A number next to n multiplies it, and a power belongs to n alone and is worked out first.",
    id="sequences.misreads_rule",
    prior=0.4,
    example=("Write the first three terms of the sequence with nth term 3n^2", "9, 36, 81"),
)
def misreads_rule(task: Sequence) -> Iterator[Outcome]:
    for place, node in walk(task.rule) if task.rule and task.asks == "terms" else ():
        match node:
            case Op("·", (size, Op("^", (base, index)))):
                wrong, variant = Op("·", (size, base)) ** index, "power"
            case Op("^", (base, index)):
                wrong, variant = base * index, "index"
            case Op("·", (size, letter)) if letter == N:
                wrong, variant = Op("()", (size + N,)), "adds"
            case _:
                continue
        rule = replaced(task.rule or N, place, wrong)
        yield task.by_rule(rule, f"Reads {show(node)} as {show(wrong)}", variant)


@mistake(
    "Confuses a position-to-term rule with a term-to-term rule",
    "A term-to-term rule acts on the term before. An nth term acts on the position.",
    id="sequences.wrong_sort_of_rule",
    prior=0.4,
    example=(_STEPPED, "12, 16, 20"),
)
def wrong_sort_of_rule(task: Sequence) -> Iterator[Outcome]:
    if task.asks == "terms" and task.step and not task.geometric and task.step != X + 1:
        terms = (evaluate(through([task.step], num(n))) for n in task.places)
        yield task.listing(terms, "Applies the rule to each position")
    elif task.asks == "terms" and task.rule and task.linear:
        d, c = task.linear
        note = f"Starts at {say(d)}, and goes on by {say(c)} each time"
        yield task.listing((d + (n - 1) * c for n in task.places), note, "swapped")
    if task.asks == "terms" and task.rule and task.term(1) != 1:
        stepped = replace(
            task, rule=None, step=substitute(task.rule, {"n": X}), terms=(task.term(1),)
        )
        yield task.listing(map(stepped.term, task.places), "Puts each term back into the rule")


@mistake(
    "Misapplies the term-to-term rule",
    "Do just what the rule says, in its order, to each term to get the next.",
    id="sequences.misapplies_step",
    prior=0.45,
    variants={"adds": 0.8, "sign": 0.7},
    example=(_STEPPED, "3, 14, 58"),
)
def misapplies_step(task: Sequence) -> Iterator[Outcome]:
    if task.asks != "terms" or task.rule:
        return
    wrong: dict[str, Expr] = {}
    if task.geometric:
        r = task.geometric[1]
        wrong = {"divides": X * (1 / r), "adds": X + r, "sign": X * -r}
        if r.numerator == 1:
            wrong |= {"adds": X - 1 / r, "sign": X + 1 / r}
    elif task.linear:
        d = task.linear[0]
        wrong = {"sign": X - d if d > 0 else X + -d}
        if task.step and d > 0:
            wrong["multiplies"] = X * d
    elif task.step and len(steps := steps_of(task.step)) > 1:
        wrong = {"": through(steps[::-1], X), "part": steps[0]}
    for variant, step in wrong.items():
        n, term = task.known[-1]
        other = replace(task, terms=(term,), positions=(n,), step=step, family="")
        yield task.listing(map(other.term, task.places), f"Uses the rule x → {show(step)}", variant)


@mistake(
    "Finds the term at a position instead of the position of a term",
    "The number is a term, so set the nth term equal to it and solve for n.",
    id="sequences.term_for_position",
    prior=0.55,
    example=(_POSITION, "512"),
)
def term_for_position(task: Sequence) -> Iterator[Outcome]:
    if task.asks == "position" and task.linear and task.nth and task.at.denominator == 1:
        yield replace(task, asks="term").by_rule(task.nth, "")


@mistake(
    "Stops at the nth term when a position is wanted",
    "Now set the nth term equal to the number, and solve for n.",
    id="sequences.stops_at_rule",
    prior=0.4,
    example=(_POSITION, "5n + 2"),
)
def stops_at_rule(task: Sequence) -> Iterator[Outcome]:
    if task.asks == "position" and task.rule is None and task.nth:
        yield Slip(task.nth, note="Finds only the nth term")


@mistake(
    "Does not allow for where the sequence starts when finding a position",
    "Write the whole nth term, set it equal to the number, and undo both of its operations.",
    id="sequences.position_from_difference",
    prior=0.5,
    variants={"steps": 0.6, "sign": 0.6, "undivided": 0.6},
    example=(_POSITION, "19"),
)
def position_from_difference(task: Sequence) -> Iterator[Outcome]:
    if task.asks == "position" and task.linear:
        d, c = task.linear
        yield Slip(None, plus(task.at, -c), f"Does not divide by {say(d)}", "undivided")
        yield Slip(calculation=num(task.at) / d, note="Divides by the difference")
        yield Slip(None, plus(task.at, -d - c) / d, "Counts the steps from the first term", "steps")
        yield Slip(None, plus(task.at, c) / d, f"Does not invert the {say(c)}", "sign")
