"""Read percentages of amounts, changes, interest, and one amount out of another."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations, product
from typing import Literal, TypeAlias

from misstep.maths import CURRENCIES, Quantity, num, unit_of
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.sketch import ODD_ONE_OUT, Sketch, sketch
from misstep.reading.stem import Given, Stem
from misstep.tasks.percentage import OutOf, Percentage

Asks: TypeAlias = Literal["of", "whole", "new", "change", "original"]

_UP = (
    r"\b(?:increas\w*|rises?|rose|risen|raised?|grow\w*|grew|(?:goes|went|gone|marked) up|"
    r"more|gain\w*|mark-?up|tax|vat|tip|commission|interest|invest\w*|"
    r"appreciat\w*|profit|extra|higher|service charge)\b"
)
_DOWN = (
    r"\b(?:decreas\w*|reduc\w*|falls?|fell|fallen|drop\w*|(?:goes|went|gone|marked) down|less|off|"
    r"discount\w*|sale(?!s)|depreciat\w*|los[est]+|cut|lower\w*|shr[iau]nk\w*|cheaper|decay\w*)\b"
)
_ASKING: dict[Asks, str] = {
    "original": r"original|before|\bnormal\b|regular|"
    r"\b(?:was|did)\b.*\b(?:last|ago|at first)|without",
    "change": r"how much (?:\S+ ){0,3}(?:interest|tax|vat|tip|commission|discount)|\bsaved?\b|"
    r"(?<!after )(?<!ing )(?<!with )"
    r"(?:the|total) (?:amount of (?:the )?)?(?:simple |compound |sales )?"
    r"(?:interest|tax|vat|tip|commission|discount|mark-?up|increase|decrease)\b(?! rate)",
    "new": r"\bnew\b|\bnow\b|\bsale price|\btotal (?:cost|price|bill|amount)|\bworth\b|\bvalue\b|"
    r"\bbalance|\bafter\b|\bincluding\b|\bfinal\b|in (?:the|her|his) account|"
    r"discounted|reduced price",
}
_STATED: dict[str, Asks] = {
    r"% of #": "of",
    r"(?:in|de)crease # by %|reduce # by %|# (?:in|de)creased by %|% (?:more|less) than #": "new",
    r"# is % of (?:what|which)(?: number| amount)?": "whole",
    r"(?:if )?% of (?:an? \w+|what number|[□a-z?]) (?:is|=|equals) #[.,?]?"
    r"(?: (?:what is|find|calculate) (?:the (?:number|amount|whole amount)|[a-z]))?": "whole",
}
_BARE = (
    r"^(?:(?:calculate|find|what is|what number is|the value of|how much is)\W+)*(?:{})[ =□?.]*$"
)
_OVERALL: tuple[tuple[Literal["multiplier", "left", "overall"], ...], ...] = (
    ("left", "overall"),
    ("multiplier",),
)
_PERIODS = {"annually": 1, "semi": 2, "quarterly": 4, "monthly": 12}
_NOT_PLAIN = (
    r"\b(?:not|says?|picture|each(?! year)|"
    r"per (?!year|annum)|what percent\w*|which|left|rest|rate\?)"
)


def quantity(given: Given) -> Quantity:
    return Quantity(given.expr, given.unit if unit_of(given.unit) else "")


@reader
def percentages(stem: Stem) -> Iterator[Proposal]:
    if "%" not in stem.lower and "percent" not in stem.wording:
        return
    told = sketch(stem)
    if not told.percentages and len(told.amounts) == 1 and stem.says("multipl"):
        yield Percentage((told.amounts[0].value * 100 - 100,), "overall")
    if not 0 < len(told.percentages) <= 3 or stem.says(ODD_ONE_OUT):
        return
    periods = [g for g in told.amounts if g.unit in ("year", "month", "day", "week", "h")]
    is_repeated = stem.says(
        r"interest|compound|annum|annual|(?:each|per|every|a) (?:year|month|day|week|hour)"
    )
    periods = periods[-1:] if is_repeated else []
    amounts = [g for g in told.amounts if g not in periods and g.value > 0]
    if len(amounts) > 3:
        return
    signs = [_signs(told, given) for given in told.percentages]
    sizes = [given.value * 100 for given in told.percentages]
    if len(amounts) == len(sizes) == 1:
        for pattern, asks in _STATED.items():
            if told.search(_BARE.format(pattern)) and (asks != "new" or len(signs[0]) == 1):
                rate = sizes[0] * (signs[0][0] if asks == "new" else 1)
                yield sure(Percentage((rate,), asks, amounts[0].value, quantity(amounts[0]).unit))
                return
    is_directed = all(len(one) == 1 for one in signs)
    for chosen in product(*signs):
        rates = tuple(sign * size for sign, size in zip(chosen, sizes, strict=True))
        for (times, each, simple), amount in product(list(_repeats(stem, periods)), amounts):
            each_time = tuple(rate / each for rate in rates)
            asked = [asks for asks, cue in _ASKING.items() if told.search(cue, told.asking)][:1]
            is_clear = (
                is_directed and len(amounts) == len(rates) == 1 and _is_plain(stem, told, asked)
            )
            is_clear = is_clear and (not periods or bool(stem.says("simple|compound|depreciat")))
            for asks in asked if is_clear else (*asked, *_ASKING):
                task = Percentage(
                    each_time, asks, amount.value, quantity(amount).unit, times, simple
                )
                is_rest = task.is_single and asks == "new" and rates[0] < 0
                if is_directed or not (is_rest or asks == "change"):
                    yield sure(task, is_clear)
            if is_clear:
                return
        if len(rates) > 1 or stem.says(r"multipl|what percent|overall"):
            for overall in _OVERALL[bool(stem.says("multipl"))]:
                times = periods[0].value if periods else Fraction(1)
                task = Percentage(
                    rates, overall, amounts[0].value if amounts else Fraction(1), times=times
                )
                is_asked = overall == "multiplier" and stem.says(
                    r"(?:what|the) (?:\w+ ){0,2}multiplier"
                )
                is_clear = is_directed and not amounts and len(rates) == 1 and not periods
                yield sure(task, is_asked and is_clear and not stem.says("original|revers|divid"))
    for given, amount in product(told.percentages, amounts if not periods else ()):
        size, unit = given.value * 100, quantity(amount).unit
        yield Percentage((size,), "of", amount.value, unit)
        if size < 100 and not is_directed:
            yield Percentage((size,), "rest", amount.value, unit)
        yield Percentage((size,), "whole", amount.value, unit)


def _signs(told: Sketch, given: Given) -> tuple[int, ...]:
    """Up or down: as its own clause says, or else its sentence, or else the whole stem."""
    before, after = told.around(given)
    clause = " ".join([*re.split(r"%|,| and | then ", before)[-1:], re.split(r",| and ", after)[0]])
    for text in (clause, f"{before} {after}", told.text):
        found = tuple(sign for sign, cue in ((1, _UP), (-1, _DOWN)) if told.search(cue, text))
        if found:
            return found
    return 1, -1


def _is_plain(stem: Stem, told: Sketch, asked: list[Asks]) -> bool:
    """Whether the one amount is surely the original, or else surely the result that is undone."""
    if not asked or not told.is_brief:
        return False
    if stem.says(_NOT_PLAIN) or told.search(r"% of (?!its|the (?:bill|price|cost))"):
        return False
    stated = told.text.replace(told.asking, "")
    is_result = told.search(
        r"\b(?:after|now|includ\w+|sale price|in (?:a|the) %(?: off)? sale|new \w+ is|to #|was #)",
        stated,
    )
    is_change = told.search(
        r"(?:by|saves?|saved|(?:tax|tip|interest|discount) (?:is|of|was)|earn\w*) #"
    )
    return not is_change and bool(is_result) == (asked == ["original"])


def _repeats(stem: Stem, periods: list[Given]) -> Iterator[tuple[Fraction, int, bool]]:
    """How many times the rate applies, in how many instalments, and whether it is simple."""
    if not periods:
        yield Fraction(1), 1, False
        return
    count = periods[0].value
    if periods[0].unit == "month" and not stem.says(r"(?:each|per|every|a) month"):
        count /= 12
    if not stem.says("compound|depreciat"):
        yield from [(count, 1, True)] * bool(stem.says("interest"))
    if not stem.says(r"simple|continuous"):
        named = stem.says(rf"compounded ({'|'.join(_PERIODS)})")
        each = _PERIODS[named[1]] if named else 1
        yield from [(count * each, each, False)] * bool(named or not stem.says(r"compounded \w+ly"))


_SHARE = r"(?:(?:written|expressed) )?as an? (?:percent(?:age)?|fraction)"
_PART_FIRST = (
    rf"#(?: \w+)? {_SHARE} of #|# is what (?:percent(?:age)?|fraction) of #"
    rf"|#(?: \w+)? out of (?:an? (?:total|possible) (?:of )?)?#"
)
_SHADED = r"# equal \w+\W+(?:with |and |of which )?#(?: \w+){0,3}? (?<!not )(?:shaded|coloured)"
_CHANGES = (
    r"percent(?:age)? (?:of )?(?:increase|decrease|change|profit|loss|reduction|discount|error)"
)


@reader
def out_of(stem: Stem) -> Iterator[Proposal]:
    wanted = stem.says(r"(?:what|as an?|the|which|find|his|her) (?:(percent(?:age)?)|fraction)\b")
    told = sketch(stem) if wanted else None
    if not wanted or not told or told.percentages or not 1 <= len(told.amounts) <= 4:
        return
    if stem.says(rf"\bratio\b|probability|\d over \d|{ODD_ONE_OUT}"):
        return
    asks: Literal["percentage", "fraction"] = "percentage" if wanted[1] else "fraction"
    if len(told.amounts) == 1:
        named = told.search(r"(?:fraction|percent(?:age)?) of an? ([a-z]+)")
        if named and (unit := unit_of(named[1])) and unit_of(told.amounts[0].unit):
            is_asked = told.search(f"# {_SHARE} of|^what \\w+ of an? \\w+ is #")
            yield sure(
                OutOf(quantity(told.amounts[0]), Quantity(num(1), unit.symbol), asks), is_asked
            )
        return
    is_all = len(told.amounts) == 2 and told.is_brief
    is_all = is_all and not stem.says(r"\b(?:not|says?|picture|left|rest|more)\b")
    if wanted[1] and stem.says(f"{_CHANGES}|by what percent"):
        moved = told.find(
            r"from (?:\w+ )?#(?: \w+){0,3} to #|(?:buys?|bought)[^.]* #.*(?:sells?|sold)[^.]* #"
        )
        for old, new in [moved] if len(moved) == 2 else permutations(told.amounts[:3], 2):
            yield sure(OutOf(quantity(new), quantity(old), "change"), is_all and len(moved) == 2)
        return
    is_shaded = stem.says(r"of th\w+ \w+ (?:is|has been) (?:shaded|coloured)")
    if is_shaded and len(told.amounts) == 2 and told.search(_SHADED):
        whole, part = told.amounts
        yield sure(OutOf(Quantity(part.expr), Quantity(whole.expr), asks))
        return
    stated = told.find(_PART_FIRST) or told.find(r"(?:percent(?:age)?|fraction) of # is #")[::-1]
    # In a story, what is asked about may be the rest.
    is_direct = told.search(
        rf"{_SHARE}|(?:percent(?:age)?|fraction) of #|percentage (?:score|mark)"
    )
    if stated and is_all and is_direct and not stem.says("wrong|incorrect|lost"):
        yield sure(OutOf(quantity(stated[0]), quantity(stated[1]), asks))
        return
    counts = [
        given
        for given in told.amounts
        if given.value > 0 and (wanted[1] or given.value.denominator == 1)
    ]
    for part, whole in permutations(counts, 2):
        if part.unit != whole.unit and unit_of(part.unit) and unit_of(whole.unit):
            yield OutOf(quantity(part), quantity(whole), asks)
        elif part.value < whole.value:
            yield OutOf(Quantity(part.expr), Quantity(whole.expr), asks)
            yield OutOf(Quantity(num(whole.value - part.value)), Quantity(whole.expr), asks)
    total = Quantity(num(sum((given.value for given in counts), Fraction(0))))
    for part in counts if len({given.unit for given in counts} - {*CURRENCIES}) <= 1 else ():
        yield OutOf(Quantity(part.expr), total, asks)
