"""Read questions about the factors and multiples of whole numbers."""

from collections.abc import Iterator

from misstep.maths import Answer, Num, Quantity
from misstep.maths.shapes import operator
from misstep.reading.readers import Proposal, cued_search, reader, sure
from misstep.reading.stem import Stem, sole_expr
from misstep.tasks import exact
from misstep.tasks.factors import LARGEST, Factors
from misstep.tasks.notation import over

_TOGETHER = (
    r"same (?:time|day|number)|(?:together|coincide) again|again.{0,20}together|next.{0,30}(?:both|"
    r"together)|together.{0,40}(?:next|again)|\b(?:least|fewest)\b|common denominator|\blcd\b"
)
_SPLIT = r"\b(?:greatest|longest|most|maximum)\b"
_OTHER_WORK = (
    r"\b(?:not|says?|sum|difference|add\w*|odd|even|square|between|than|another|other|missing|"
    r"second|pairs?|picture|hcf is|lcm is|which of these numbers)\b|□|[=+×÷]"
)


@reader
def factors(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(rf"hcf|lcm|factor|multiples|prime|divisors|{_TOGETHER}|{_SPLIT}"):
        return
    if stem.says(r"common denominator|\blcd\b"):
        bottoms = {bottom for number in stem.numbers for _, bottom in over(number.expr)}
        if 1 < len(bottoms) <= 4 and max(bottoms) <= LARGEST:
            is_least = stem.says(r"^what is the (?:lowest|least) common denominator")
            yield sure(Factors(tuple(sorted(bottoms)), "lcm"), is_least)
    pieces = stem.maths if len(stem.maths) > 1 else stem.pieces
    amounts = [p.answer for p in pieces if not p.pictured and isinstance(p.answer, Quantity)]
    whole = [a.expr.value for a in amounts if isinstance(a.expr, Num) and not a.expr.places]
    numbers = tuple(dict.fromkeys(int(value) for value in whole if 0 < value <= LARGEST))
    if not 0 < len(numbers) <= 4:
        return
    is_all = len(numbers) == len(stem.pieces) and not stem.says(_OTHER_WORK)
    if len(numbers) > 1:
        listed = r"of (?:the numbers )?#(?:,? (?:and )?#)+(?! is #)"
        is_clear = is_all and not (stem.says("hcf") and stem.says("lcm"))
        if stem.says(f"hcf|{_SPLIT}"):
            yield sure(Factors(numbers, "hcf"), is_clear and any(stem.find(f"hcf\\W* {listed}")))
        if stem.says(f"lcm|{_TOGETHER}"):
            yield sure(Factors(numbers, "lcm"), is_clear and any(stem.find(f"lcm\\W* {listed}")))
    if first := next(stem.find_exprs(r"first # (?:common |positive )?multiples"), None):
        count = int(first[0].value) if isinstance(first[0], Num) else 0
        others = tuple(n for n in numbers if n != count) or numbers
        yield sure(Factors(others, "multiples", count), is_all and len(numbers) == 2)
    elif stem.says(r"prime"):
        is_product = stem.says(
            r"product of (?:its )?prime|prime factor(?:i[sz]ation| decomposition)"
        )
        has_powers = stem.says(r"index|indices|exponent|power")
        for number in numbers if len(numbers) <= 2 else ():
            is_clear = bool(is_all and is_product and len(numbers) == 1)
            yield sure(Factors((number,), "powers"), is_clear)
            yield sure(Factors((number,), "primes"), is_clear and not has_powers)
            yield Factors((number,), "prime_factors")
    elif stem.says(r"how many (?:common |different |positive )?(?:factors|divisors)"):
        yield sure(Factors(numbers, "how_many"), is_all and len(numbers) == 1)
    elif stem.says(r"(?:factors|divisors) of"):
        is_whole_list = stem.says(r"(?:list|all|complete list of)(?: of)?(?: the)? factors of")
        yield sure(Factors(numbers, "factors"), is_all and is_whole_list and len(numbers) == 1)


@cued_search
def of_products(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """The numbers are given as products of primes, and the options may be too."""
    shown = (sole_expr(piece.answer) for piece in stem.maths)
    values = [exact(expr) or 0 for expr in shown if expr and operator(expr) in ("*", "^")]
    if 1 < len(values) <= 4 and all(0 < v <= LARGEST and v.denominator == 1 for v in values):
        as_primes = not isinstance(sole_expr(answer), Num)
        for asks in ("hcf", "lcm"):
            if stem.says(asks):
                yield sure(Factors(tuple(map(int, values)), asks, as_primes=as_primes), False)
