"""Whether a question plainly has one answer, from how it asks and from what it gives."""

import re
from collections import Counter
from itertools import permutations

from misstep.engine.problem import Problem
from misstep.maths import (
    Clock,
    Empty,
    Interval,
    Point,
    Quantity,
    Relation,
    Several,
    Words,
    plain,
    show,
    variables,
)
from misstep.maths.solving import unknowns
from misstep.reading.asking import Asking
from misstep.reading.stem import is_plain_number
from misstep.tasks import exact

_EXTREME = re.compile(
    r"\b(?:(?P<most>greatest|(?:high|long|heavi|tall|warm|hott|fast|lat)est|(?<!at )most|more"
    r"|greater)"
    r"|(?:low|short|light|cold|slow|few|cheap|earli)est|(?<!at )least|smaller|better)\b(?! than)"
)
_MODE = re.compile(r"\bmod(?:e|al)\b|\bmost (?:often|common|frequent)")
_FIGURES = re.compile(r"-?\d+(?:\.\d+)?")
_COEFFICIENT = re.compile(r"(?<!\^)[2-9]")
_LISTED = re.compile(r"\b[a-z]+(?=,)|(?:(?<=, )|(?<= and ))(?!and )[a-z]+")
_SOME_ANGLE = r"(?:\ban|\bone|#)(?: of \w+)? angles? (?:of|in|is|measur)"
_WHICH_ANGLE = re.compile(r"base|apex|vertex|top|equal|obtuse|right|=|°.*°|\b(?:9\d|1[0-7]\d)\b")
"""What settles whether an isosceles triangle's known angle is one of its pair."""
_FIXES_SIDE = (
    r"perimeter|area|hypot|pythag|\bangle\b|similar|congruent|equal|ratio|base|times|twice|legs?\b"
    r"|est\b|least|m..imum|regular|equilateral"
)
_UNKNOWNS = (
    (2, r"\btwo (?:\w+ ){0,3}(?:numbers|integers)\b"),
    (2, r"\brectang(?!\w* (?:prism|box)).*\b(?:area|perimeter)"),
    (3, r"\bthree (?:\w+ ){0,3}(?:numbers|integers)\b"),
)
"""How many numbers it takes to fix each."""
_RELATES = (
    r"twice|times|double|half|square\b|possible|m..imum|consecutive|equal|same|prime|scale|enlarg"
    r"|(?:greatest|least) (?:area|perimeter|product|sum)"
    r"|similar|divid|cut|shaded|(?:mean|average).*(?:total|sum)|(?:total|sum).*(?:mean|average)"
)
"""What fixes an unknown with no number of its own."""
_MANY_FORMS = (
    r"parame?t\w*i[sz]e(?!.*\b(?:setting|using))|(?:sigma|summation) notation"
    r"|restrict (?:its|the) domain to|\b(?:equation|coordinates) of (?:one|#) \w+ of"
    r"|\bvector (?:that is )?(?:perpendicular|normal|orthogonal) to"
    r"|^(?!.*\b[a-z]{0,2}(?:abcd|pqrs))(?=.*parallelogram).*\bfourth\b"
)
_FACTUAL = (
    r"probability|chance|gon\b|angle|square|rhombus|kite|trapez|cub[eo]|prism|pyramid|circle|line"
    r"|coin|dice?\b|card|week|year|day|hour|clock|turn|function|graph|number|shape"
    r"|picture|diagram|shown|axis"
)
"""What numbers can be known about with none given."""
_NEEDS_FEW = rf"{_FACTUAL}|\bways|arrang|choos|each other|half|twice|doubl|dozen|month|min|perc"
"""What gives a result from fewer numbers than a story's arithmetic needs."""
_A_CASE = r"which (?:of these )?(?:\w+ )?(?:situation|scenario|change|sampling|survey)"
"""Its key is one case of many, and stays right when its details change."""
_ANY_MEMBER = (
    r"\b(?:which|what) (?!fraction|percent|proportion)\w+ (?:is|was|lies|belongs) "
    r"(?:(?:above|below|\w+ than) the (?:mean|median|average)|(?:in|to) [^.?]{0,40}[∩∪])"
    r"|\bwho (?:\w+ ){1,2}(?:than|beat)\b|\bwho beat\b"
)


def has_one_answer(problem: Problem, asked: Asking, has_a_reading: bool) -> bool:
    """The wording must ask for a determinate result, and the facts must not leave it open."""
    if _is_every_solution(problem, asked):
        return True
    if leaves_it_open(problem, asked) or _gives_too_little(problem, asked):
        return False
    if asked.for_one:
        return has_a_reading or not _is_out_of_reach(problem, asked)
    if asked.admits_several or not asked.which or not asked.is_english:
        return False
    if isinstance(problem.answer, Words) and asked.is_pointed:
        return True
    # What is shown or listed is chosen from, and the author has made just one of them fit.
    return asked.has_picture or _is_listed(problem, asked)


def leaves_it_open(problem: Problem, asked: Asking) -> bool:
    """Whether it says that several answers would do, or its facts allow several."""
    if _is_every_solution(problem, asked):
        return False
    is_said = asked.admits_several and not (asked.has_picture and _is_label(problem))
    is_bounded = asked.describes and len(set(asked.pieces())) < 2
    is_bounded = is_bounded or (
        any(ask.is_relational for ask in asked.asks[-1:]) and isinstance(problem.answer, Point)
    )
    is_said = is_said or any(a.is_met_by_many and problem.literal for a in asked.asks[-1:])
    return is_said or is_bounded or is_unfixed(problem, asked)


def is_unfixed(problem: Problem, asked: Asking) -> bool:
    """Whether its facts allow several answers, however it is worded."""
    if asked.has_picture:
        return False
    if isinstance(problem.answer, Words) and not asked.pieces() and re.match(_A_CASE, asked.which):
        return True
    if asked.says(r"\ba (?:reasonable|sensible|good) estimate") and problem.literal is None:
        return isinstance(problem.answer, Quantity)
    if problem.says(r"≡.*mod\b") or (problem.says("of one face") and len(set(asked.pieces())) > 2):
        return not asked.singles_out
    match asked.pieces():
        # An expression, unlike an equation, fixes none of its letters.
        case (Quantity(expr),) if len(variables(expr)) > 1 and problem.literal is not None:
            return bool(asked.says(r"(?:what is|find|value of) [a-w][.?]"))
    # A sum may start from any index, and an integral may be in any variable.
    if (asked.says(_MANY_FORMS) and problem.literal is None) or re.match(
        "[∑Σ∫]", plain(problem.key)
    ):
        return True
    return bool(asked.says(_ANY_MEMBER)) or _is_tied(problem, asked) or _is_loose(problem, asked)


def _is_every_solution(problem: Problem, asked: Asking) -> bool:
    """However many things meet a condition, the set of them is one answer."""
    key = problem.answer
    if re.fullmatch(r"[IV]+(?:,? (?:and )?[IV]+)*(?: only)?", plain(problem.key)):
        return "ii." in problem.lower
    first = key.items[0] if isinstance(key, Several) else key
    is_set = isinstance(first, Interval | Empty) or getattr(key, "joiner", "") == "or"
    is_set = is_set or (isinstance(first, Relation) and "=" not in first.signs)
    is_plural = asked.says(r"interval|numbers|values|domain|range|\bset\b|\bfind [a-z] s")
    return (
        is_set
        and bool(is_plural)
        and not any(ask.locates and ask.noun in ("domain", "range") for ask in asked.asks)
        and not asked.says(r"could|might|\b(?:an|which) interval\b|an inequ|restrict\b")
    )


def _is_label(problem: Problem) -> bool:
    return bool(
        re.fullmatch(r"(?:[A-Z][a-z]+ )?[A-Z]|(?:Only )?[A-Z][a-z]+ \d", plain(problem.key))
    )


def _is_listed(problem: Problem, asked: Asking) -> bool:
    if isinstance(problem.answer, Words):
        name = re.escape(problem.answer.text.lower().rstrip(".").removeprefix("only "))
        is_named = bool(re.search(rf"\b{name}\b", problem.lower))
        return is_named and (_is_label(problem) or bool(_EXTREME.search(asked.which)))
    is_among = len(asked.pieces()) > 1 and problem.answer in asked.pieces()
    return is_among and bool(_EXTREME.search(asked.which))


def _gives_too_little(problem: Problem, asked: Asking) -> bool:
    """Whether the key says more than the stem could fix, and so is only an example."""
    key, pieces = problem.answer, asked.pieces()
    if asked.has_picture or asked.says(r"\b(?:first|all|list|factors|prime|formula|convert)\b"):
        return False
    if isinstance(key, Words):
        is_by_property = asked.says(r"\b(?:ha(?:s|ve)|with|measures?|contains?)\b[^.?]*\W*$")
        return bool(asked.which and is_by_property) and not asked.says("called|name|only|exactly")
    is_number = is_plain_number(key)
    if not (problem.numbers and pieces) and not asked.says(r"\b[b-z]\b(?!-)"):
        is_fact = not asked.which or (is_number and asked.says(r"\bis the\b"))
        if isinstance(key, Clock):
            is_fact = asked.says("quarter|half|noon|midnight|midday")
        elif len(asked.text) > 60 and re.search(r"\d", problem.key):
            is_fact = is_fact and asked.says(_FACTUAL)
        has_coefficient = isinstance(key, Relation) and _COEFFICIENT.search(show(key))
        return bool(has_coefficient or not is_fact or _EXTREME.search(asked.which))
    if asked.which and len(problem.numbers) == 1 and asked.says(r"(?:equals?|to|of) #\?"):
        # Whatever has that value is right, and the key's value could not be worked out.
        return problem.value is None and all(map(is_plain_number, pieces))
    if len(pieces) == 1 and asked.says(r"\b(?:some|several|a few|probability)\b.*\bhow many\b"):
        return True
    is_bound = any(isinstance(p, Relation) and set(p.signs) & set("<>≤≥") for p in pieces)
    if is_bound and is_number and not asked.says(r"how many|est\b|least|m..imum|\bif\b|where|for"):
        return True
    is_split = isinstance(key, Several) and key.joiner != "+" and len(problem.maths) == 1
    is_lone = ("□" in problem.text and "□" not in show(key)) or all(map(is_plain_number, pieces))
    return is_split and is_lone and len(problem.numbers) <= 2 and not asked.says("root|consecutive")


def _is_out_of_reach(problem: Problem, asked: Asking) -> bool:
    """Whether a number is asked of a lone formula, or of one or two that do not lead to it."""
    pieces = asked.pieces()
    if asked.singles_out or problem.literal is None or not asked.says(r"[.] \w"):
        return False
    if len(pieces) == 1 and isinstance(pieces[0], Relation) and len(unknowns(pieces[0])) > 2:
        return bool(asked.says(r"(?:what is|find|value of) [a-w][.?]"))
    given = [value for number in problem.numbers if (value := exact(number.expr))]
    if len(given) > 2 or asked.says(_NEEDS_FEW) or not all(map(is_plain_number, pieces)):
        return False
    steps = (step for a, b in permutations(given, 2) for step in (a + b, a - b, a * b, a / b))
    sizes = (abs(value) * 10**k / 10**6 for value in (*given, *steps) for k in range(13))
    return abs(problem.literal) not in sizes


def _is_loose(problem: Problem, asked: Asking) -> bool:
    """Numbers or a shape with more freedom than what is given takes away."""
    if isinstance(problem.answer, Words):
        return False
    for freedom, cue in _UNKNOWNS:
        if asked.says(cue) and 0 < len(asked.pieces()) < freedom and problem.literal is not None:
            return all(map(is_plain_number, asked.pieces())) and not asked.says(_RELATES)
    if not asked.says("triangle"):
        return False
    if asked.says("isosceles"):
        is_either = asked.says(_SOME_ANGLE) and not _WHICH_ANGLE.search(problem.lower)
        two_sides = asked.says(r"(?<!equal )\bsides (?:\w+ ){0,2}# and #")
        if is_either or (two_sides and len(asked.pieces()) == 2):
            return True
    third = asked.says(r"\b(?:third|remaining|missing|other) side\b")
    return bool(third) and not asked.says(_FIXES_SIDE) and "°" not in problem.lower


def _is_tied(problem: Problem, asked: Asking) -> bool:
    """Whether the key ties for first place, or is one of two modes."""
    key = problem.answer
    is_label = isinstance(key, Words) and key.text.lower() in asked.text
    extreme = _EXTREME.search(asked.text) if is_label else None
    if not (extreme or _MODE.search(asked.text)):
        return is_label and bool(asked.says(r"\b(?:than|over|under|above|below|at \w+st) #"))
    counts = Counter((_LISTED if isinstance(key, Words) else _FIGURES).findall(problem.lower))
    modes = {item for item, count in counts.items() if count == max([2, *counts.values()])}
    if not extreme and show(key.expr if isinstance(key, Quantity) else key).lower() in modes:
        return len(modes) > 1
    values = [float(number) for number in _FIGURES.findall(problem.lower)]
    first = min if extreme and not extreme["most"] else max
    is_single = is_label or isinstance(key, Quantity)
    return is_single and len(values) > 2 and values.count(first(values)) > 1
