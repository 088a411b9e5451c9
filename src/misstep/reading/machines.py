"""Read function machines: in a row of arrows, in a picture's alt text, or in words."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from misstep.maths import Answer, Expr, MathsError, Op, Relation, Var, Words, parse, root, show
from misstep.reading.algebra import algebra
from misstep.reading.plane import wanted
from misstep.reading.readers import Proposal, reader, search, sure
from misstep.reading.stem import Stem, compiled
from misstep.tasks.express import Express
from misstep.tasks.machine import BOX, Assemble, Machine, through
from misstep.tasks.plane import X
from misstep.tasks.solve import Solve

_SIZE = r"(?: ?\(?(-?\d+(?:\.\d+)?(?:/\d+)?[a-z]?\b)\)?)"
_WITH_A_NUMBER: dict[str, Callable[[Expr], Expr]] = {
    r"subtract(?:ed|s)? (?:it )?from": lambda n: n - X,
    r"\+|add(?:s|ing)?(?: on)?|plus|(?:increases?|goes up) by": lambda n: X + n,
    r"(?<![\w)])-|subtract(?:s|ing)?|takes? away|minus|(?:decreases?|goes down) by": lambda n: (
        X - n
    ),
    r"×|\bx|\*|(?:multipl\w+|times)(?: it| the \w+(?: \w+)?)? by|times": lambda n: X * n,
    r"÷|divid\w+(?: it| the \w+(?: \w+)?)? by": lambda n: Op("÷", (X, n)),
}
_ALONE: dict[str, Expr] = {
    r"square root\w*|√": root(X),
    r"cube root\w*": root(X, 3),
    r"squar(?:ed|ing)|(?<!\ba )squares?(?=$| (?:it|the|and|then)\b|,)": X**2,
    r"cub(?:ed?|es|ing)\b": X**3,
    r"doubl\w+": X * 2,
    r"tr[ei][bp]l\w+": X * 3,
    r"halv\w+": Op("÷", (X, parse("2"))),
}
_STEP = re.compile(
    "|".join([*(f"(?:{p}){_SIZE}" for p in _WITH_A_NUMBER), *(f"({p})" for p in _ALONE)])
)

_TERM = r"(?:\d+(?:\.\d+)?(?:/\d+)?[a-z]?|[a-z])(?:\^\d)?(?![\w'])"
_VALUE = rf"(-?{_TERM}(?: [-+] {_TERM})*)"
_IS = (
    r"(?: (?:of|to|from) (?:a|the|this) (?:\w+ )?machine(?= is| was))?"
    r'(?:"?(?: written)? above it and| (?:value |number |box )?(?:is|of|was|=|contain\w+|shows)'
    r'|:|(?= (?:\d|[b-z]\b|a,))) "?'
)
_GIVEN = {
    False: rf"input{_IS}{_VALUE}|"
    rf"{_VALUE} (?:(?:as|is) the input|is (?:put|entered|input|fed)|goes in)|"
    rf"(?:puts?|inputs?|enters?) (?:the numbers? )?{_VALUE}(?: and {_VALUE})?(?= in|[.,])",
    True: rf"output{_IS}{_VALUE}|{_VALUE} (?:(?:as|is) the output|comes out)|gets? {_VALUE} out",
}
_ASKED = {False: r"output|comes? out", True: r"input|went in|put in|start"}
_OUTPUT = re.compile(r"→[^→]*(?<![a-z])[a-z]\b[^→]*$")
_COUNTS = r"\d+[ -](?:rectangles|boxes|parts|steps?|arrows|circles|operations)"


def steps_in(text: str) -> tuple[Expr, ...]:
    """The operations that some words or signs name, in order, each as a rule in x."""
    steps: list[Expr] = []
    makers, alone = list(_WITH_A_NUMBER.values()), list(_ALONE.values())
    for found in _STEP.finditer(text):
        index = (found.lastindex or 1) - 1
        with suppress(MathsError):
            is_alone = index >= len(makers)
            steps.append(
                alone[index - len(makers)] if is_alone else makers[index](parse(found[index + 1]))
            )
    return tuple(steps)


def is_only_steps(text: str) -> bool:
    """Whether its steps use all of its numbers."""
    return not re.search(r"\d", _STEP.sub("", compiled(_COUNTS).sub("", text)))


def step_named(text: str) -> Expr | None:
    """The operation that the words name, if they say nothing else."""
    return next(iter(steps_in(text)), None) if _STEP.fullmatch(text) else None


def ends_in(text: str) -> tuple[dict[bool, tuple[Expr, ...]], str]:
    """The inputs (under False) and the outputs (under True) that are given, and the other words."""
    ends = {}
    for backwards, pattern in _GIVEN.items():
        if found := compiled(rf"(?<![\w/.])(?:{pattern})").search(text):
            ends[backwards] = tuple(parse(value) for value in found.groups() if value)
            text = text.replace(found[0], " ")
    return ends, text


@reader
def machine(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"machine|\b(?:in|out)put\b") or stem.says(r"\bf\(x\) ="):
        return
    ends, text = ends_in(stem.wording)
    # A row of arrows may stop at its last operation.
    text = re.sub(rf"(→ ?[-+×÷]{_SIZE})(?![^→]*→)", r"\1 →", text) if text.count("→") > 1 else text
    if len(cells := text.split("→")) > 2:
        first = compiled(rf"(?<![\w/.]){_VALUE} ?$").search(cells[0])
        last = compiled(rf" ?{_VALUE}").match(cells[-1])
        ends |= {side: (parse(end[1]),) for side, end in ((False, first), (True, last)) if end}
        outside = (
            cells[0][: first.start() if first else None] + cells[-1][last.end() if last else 0 :]
        )
        parts, is_whole = (
            [cell.strip(" ()[]") for cell in cells[1:-1]],
            not re.search(r"\d", compiled(_COUNTS).sub("", outside)),
        )
    else:
        quoted = re.findall(r'(?<!\w)" ?([^"]{1,18}?) ?"(?!\w)', text)
        parts = quoted if any(map(steps_in, quoted)) else [text]
        is_whole = is_only_steps(text)
    steps = tuple(step for part in parts for step in steps_in(part))
    if steps and stem.says(r"inverse|\^\(?-1"):
        yield from (Machine(steps, (Var(letter),), backwards=True) for letter in "xy")
        is_whole = False
    if steps and len(ends) == 2:
        yield Express(through(steps, ends[False][0]), "=", ends[True][0])
    elif steps and not ends:
        if stem.says("same as|equal"):
            yield Solve(Relation((through(steps, X), X)), then=X)
        # The key shows which of the other pieces goes in or comes out.
        spare = {expr for (expr,) in stem.find_exprs("#") if show(expr) in _STEP.sub("", text)}
        for expr in sorted(spare, key=show)[:4]:
            yield from (Machine(steps, (expr,), backwards) for backwards in (False, True))
    elif steps and len(ends) == 1:
        ((backwards, given),) = ends.items()
        is_asked = wanted(stem, _ASKED) is backwards and not stem.says(r"\bf\(")
        is_plain = not re.search(
            r"\b(?:not|who|says|again|twice|second|same|missing)\b", stem.question
        )
        yield sure(
            Machine(steps, given, backwards),
            is_asked and is_plain and is_whole and all(map(is_only_steps, parts)),
        )


@search
def assembling(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Which machine gives an expression? The key lends only its layout."""
    if not isinstance(answer, Words) or not stem.says("machine|flow ?(?:chart|diagram)|operations"):
        return
    found, text = algebra(stem), answer.text
    rules = found.exprs + [r.sides[1] for r in found.relations if isinstance(r.sides[0], Var)]
    boxes = list(BOX.finditer(_OUTPUT.sub("", text.lower())))
    if len(rules) == 1 < len(boxes):
        between = text[boxes[0].end() : boxes[1].start()]
        layout = text[: boxes[0].start()], between, text[boxes[-1].end() :]
        is_worded, is_tight = boxes[0][1][0].isalpha(), bool(re.search(r"[-+]\d", text))
        yield sure(Assemble(rules[0], is_worded, is_tight, *layout), False)
