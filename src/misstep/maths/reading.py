"""Read an option as an answer."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from misstep.maths.answers import (
    Answer,
    Clock,
    Empty,
    Interval,
    Labelled,
    Point,
    Quantity,
    Relation,
    Several,
    Words,
)
from misstep.maths.expressions import TooComplexError
from misstep.maths.latex import DOT
from misstep.maths.markup import pieces
from misstep.maths.parser import Parser
from misstep.maths.symbols import symbols_in
from misstep.maths.text import DECIMAL, plain
from misstep.maths.tokens import tokenize, unit_letters
from misstep.maths.tree import INFINITY, Expr, MathsError, is_literal, num
from misstep.maths.units import UNIT, unit_of
from misstep.maths.words import NUMBER_WORDS, from_words

MAX_ANSWER = 1000
"""The most characters of plain text in an option that is read as maths."""


CLOCK = re.compile(
    r"(?<![\d:.])([01]?\d|2[0-4])(?:(?::|\.(?=\d\d ?[ap]\.?m))([0-5]\d))?(?![\d:])"
    r"(?: ?([ap])\.?m\b\.?| (o'clock))?",
    re.IGNORECASE,
)
_TIMES = re.compile(
    r"\b(?:time|clock|[ap]\.?m|arriv\w+|depart\w*|leaves?|starts?|finish\w*|ends?|"
    r"minutes|hours?|these times|morning|afternoon|evening|midday|noon|when|past|quarter to|"
    r"lasts?|how long)\b",
    re.IGNORECASE,
)
_ACCURACY = re.compile(
    r" ?\((?:to )?\d ?(?:d\.? ?p|s\.? ?f|decimal places?|sig\w*\.? fig\w*)\.?\)$"
    r"| to \d [ds]\.?[pf]$"
)
_SEPARATOR = re.compile(r"[(\[⟨{]|[)\]⟩}]|(?P<link>,?\s(?P<word>or|and|∪|&)\s|[,;]\s|\n)")
_STATEMENT = re.compile(r"[^=<>≤≥]*[\w)] ?[=<>≤≥] ?[^=<>≤≥,]*[\w)]")
_SET_BUILDER = re.compile(r"\{ ?[a-z](?: ∈ \w)? ?[:|] ?(.*?)(?:, [a-z] ∈ ℝ)? ?\}|[a-z] ∈ (.*)")
_SPAN = re.compile(
    r"(?is)\binterval|domain|\brange of (?!the (?:data|num))"
    # The solutions of an inequality in both x and y are points.
    r"|\A(?!(?=.*(?<![a-z])x(?![a-z])).*(?<![a-z])y(?![a-z])).*inequalit"
)
_LOCATION = re.compile(r"(?i)\bpoints?\b|coordinate|ordered pair|vert(?:ex|ices)|intercept")
_FEATURES = (
    "cent(?:re|er)|radius|domain|range|vertex|vertices|focus|foci|directrix|amplitude|period|"
    "midline|quotient|remainder|degree"
)
_LABEL = re.compile(
    r"(?:^|,? and |[,;.]?\s)(?:([A-Z][a-z]+(?: [A-Za-z][a-z]+)?|[a-z]{4,}|[QR]): ?"
    rf"|((?i:{_FEATURES}))(?: =| is| at)? ?(?=[-\d(\[√π]|[a-z] [=<>≤≥]))"
)
DECIMAL_COMMA = re.compile(r"(\d+)(,|\{,\})(\d+)")
_TWO_WORDS = re.compile(r"(?!.*(?:[(^]|infinity))[A-Z][a-z]{3,}\s[A-Za-z]{3}")
_MEASURE = re.compile(r"(?:\w = )?-?(?:[\d.]+(?:/\d+)?(?: ?[A-Za-z/]+)?(?:\^[23])?[ :]?)++")
_FACTORIALS = re.compile(r"(?i)!|factorial|ways|arrang|permut|order|× 2 × 1")
_PLURAL = re.compile(
    r"(?i)(?:number|value|solution|root|angle|factor|term|integer|zero|coordinate|age|side)s\b"
    r"|comma|\^2.*=|respectively|\beach\b"
)
_NOUN = re.compile(r"(.*\d|[a-z -]+?) ([a-z]{3,}(?: [a-z]{2,}){0,2})(\^[23])?")
_NOT_NOUN = re.compile(
    r"\b(?:dozen|plus|minus|and|or|not|than|is|are|only|more|less)\b|^(?:squared|cubed|times )"
)
_SHORTHAND = [
    (re.compile(r"(?<=[\dπ] )(lb|oz|ft|in|yd)\.(?=[ ^]|$)"), r"\1"),
    (re.compile(r"^< ([^<>]+,[^<>]+) >$"), r"⟨\1⟩"),
    (re.compile(r"(?i)^(?:(-) ?|positive |\+)?infinity$"), r"\1∞"),
    (re.compile(r"(?i)^negative infinity$"), "-∞"),
    (re.compile(r"(?<=\d) ?: ?(?=\d)"), ":"),
    (re.compile(r"^(-?[\d.]+)e(?: \+ | (-) )?(\d+)$"), r"\1 × 10^(\2\3)"),
    (re.compile(r"^(£[\d.]+)p$"), r"\1"),
    (re.compile(r"^(\d+) ?h ?(\d\d)$"), r"\1 h \2 min"),
]
_FRACTION = re.compile(r"-?[0-9]{1,30}/[0-9]{1,30}")


def parse(text: str) -> Expr:
    """The expression that is the whole of `text`, less any unit. Raises MathsError."""
    parser = _parser(plain(text).rstrip(".= "), "", "", algebra=True)
    expr = parser.quantity().expr
    if parser.at < parser.length:
        raise MathsError(f"Cannot read {text[:60]!r} from {parser.peek().text!r} on.")
    return expr


def _parser(text: str, context: str, units: str, algebra: bool) -> Parser:
    symbols = symbols_in(text, context)
    return Parser(tokenize(text, units, algebra, symbols), symbols.counting)


def has_decimal_comma(text: str, stem: str) -> bool:
    """Whether 3,5 is three and a half: it is no list, and no thousands are marked."""
    if "," not in text or len(found := DECIMAL_COMMA.findall(text)) != 1 or text.count(",") > 1:
        return False
    whole, comma, part = found[0]
    if (whole != "0" and len(part) == 3) or re.search(r"[(\[⟨{<]", plain(text)):
        return False
    is_plain = comma != "," or part[0] == "0" != part or re.search(r"[%€]|\d ?[a-z]+\W*$", text)
    is_alone = re.fullmatch(r"\W*(?:[a-z] ?= ?-?)?[\d,]+\W*", text)
    return bool(is_plain or (is_alone and not _PLURAL.search(stem)))


@lru_cache(maxsize=16384)
def read_answer(text: str, stem: str = "") -> Answer:
    """What an option says. Anything that is not maths comes back as Words.

    The stem settles what an option alone cannot: whether 5m is a length, and 10:30 a time.
    """
    if has_decimal_comma(text, stem):
        text = DECIMAL_COMMA.sub(r"\1.\3", text)
    flat = plain(text)
    if DECIMAL.fullmatch(flat) or _FRACTION.fullmatch(flat):
        return Quantity(num(flat))
    if len(flat) > MAX_ANSWER or _is_prose(flat):
        return Words(flat)
    body = _ACCURACY.sub("", flat.strip('"').removesuffix("."))
    kinds = [s.kind for s, _, _ in pieces(text) if s.text.strip()]
    if len(kinds) > 1 and "prose" not in kinds and re.fullmatch(r"[\d. ]+", body):
        body = body.replace(" ", ", ")  # numbers that only their delimiters keep apart
    spans = [plain(text[a:b]) for s, a, b in pieces(text) if s.text.strip() and kinds[1:]]
    if spans and "prose" not in kinds and all(map(_STATEMENT.fullmatch, spans)):
        body = "\n".join(spans)
    elif "\n" in body and "}" not in body:
        body = body.removeprefix("{")  # the brace that holds a system together
    context = plain(stem)
    if context and body.endswith("!") and body[:-1].isdecimal() and not _FACTORIALS.search(context):
        body = body[:-1]  # an exclamation
    return _read(body, context, kinds == ["maths"]) or _labelled(body, context) or Words(flat)


def _is_prose(text: str) -> bool:
    """Whether it opens with two words of which no reading could make anything."""
    return bool(_TWO_WORDS.match(text)) and ":" not in text and not NUMBER_WORDS.search(text)


def _labelled(text: str, context: str) -> Answer | None:
    """Parts that are named, as in "Centre: (1, 3), Radius: 2"."""
    before, *rest = _LABEL.split(text)
    if ":" not in text and len(rest) < 6:
        return None
    parts = []
    for label, bare_label, value in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        label = label or bare_label
        if before or not (answer := _read(value, label if _SPAN.search(label) else "", False)):
            return None
        parts.append(Labelled(label, answer))
    return Several(tuple(parts)) if len(parts) > 1 else next(iter(parts), None)


def _split(text: str) -> tuple[list[str], set[str]]:
    """The items of a list, and the words that join them. Brackets keep an item together."""
    parts, words, depth, done = [], set(), 0, 0
    for match in _SEPARATOR.finditer(text):
        if not match["link"]:
            depth += 1 if match[0] in "([⟨{" else -1
        elif depth <= 0:
            parts.append(text[done : match.start()].strip())
            words.add(match["word"] or "")
            done = match.end()
    return [part for part in (*parts, text[done:].strip()) if part and part != "…"], words - {""}


def as_interval(answer: Answer) -> Answer:
    """(2, 5) is read as a point until something shows it to be an interval."""
    match answer:
        case Point((low, high), False):
            return Interval(low, high)
    return answer


def _read(text: str, context: str, algebra: bool) -> Answer | None:
    if builder := _SET_BUILDER.fullmatch(text):
        text, context = builder[1] or builder[2] or "", context if builder[1] else "interval"
    parts, joiners = _split(text)
    # What has a comma outside its brackets is a list, unless it is a number in words.
    is_list = len(parts) > 1 and ", " in text and text[0].isdigit()
    if not is_list and (single := _single(text, context, algebra)):
        is_span = isinstance(single, Point) and _SPAN.search(context)
        return as_interval(single) if is_span and not _LOCATION.search(context) else single
    if braced := re.fullmatch(r"\{([^{}]*)\}", text):
        parts, joiners = _split(braced[1])
    if len(parts) < 2:
        return None
    items = [_single(part, context, False) or _label(part) for part in parts]
    # A list may open with a name: "ellipse, a = 2, b = 1".
    if parts and parts[0].isalpha() and all(isinstance(item, Relation) for item in items[1:]):
        items[0] = items[0] or (Words(parts[0]) if len(parts) > 2 else None)
    read = tuple(item for item in items if item)
    if len(read) < 2 or len(read) < len(items):
        return None
    joiner: Literal[",", "and", "or"] = ","
    if "∪" in joiners:
        read = tuple(map(as_interval, read))
    if joiners:
        joiner = "or" if joiners & {"or", "∪"} else "and"
    return Several(read, "+" if joiner != "or" and _is_measure(read) else joiner)


def _label(text: str) -> Words | None:
    return Words(text) if re.fullmatch("[A-Z]{1,4}", text) else None


def _single(text: str, context: str, algebra: bool) -> Answer | None:
    if (match := CLOCK.fullmatch(text)) and (clock := clock_of(match, context)):
        return clock
    if DECIMAL.fullmatch(text):
        return Quantity(num(text))
    if text in ("∅", "{}", "{ }"):
        return Empty()
    if text == "ℝ":
        return Interval(-INFINITY, INFINITY)
    if text[:1] == "{" and re.fullmatch(r"\{[^{}]*\}", text):
        text = text[1:-1].strip()
    if spelled := from_words(text):
        return Quantity(spelled)
    if _label(text) or (len(text) > 1 and UNIT.fullmatch(text) and not _is_power(text, context)):
        return None
    if "…" in text:
        text = re.sub(r"(?<=\d\.)(\d+)…", _recurring, text)
    for pattern, standard in _SHORTHAND:
        if pattern.search(text):
            text = pattern.sub(standard, text)
    is_measure = _MEASURE.fullmatch(text)
    parser = _parser(text, context, unit_letters(context) if is_measure else "", algebra)
    items: list[Answer] = []
    try:
        while parser.at < parser.length and (item := parser.attempt(parser.statement)):
            items.append(item)
    except TooComplexError:
        return None
    if items and parser.at == parser.length:
        if len(items) == 1:
            return items[0]
        if _is_measure(tuple(items)):
            return Several(tuple(items), "+")
        return Several(tuple(items)) if all(isinstance(i, Relation) for i in items) else None
    return _counted(text, context)


def _is_power(text: str, context: str) -> bool:
    """Whether m^3 is the cube of one of the stem's letters, and not a unit."""
    return text[1] == "^" and bool(context) and text[0] not in unit_letters(context)


def _counted(text: str, context: str) -> Quantity | None:
    """A number with a noun, as in "12 apples", or in words with a unit."""
    if not (match := _NOUN.fullmatch(text.lower())) or _NOT_NOUN.search(match[2]):
        return None
    unit = unit_of(match[2])
    count = _single(match[1], context, False) if unit or match[1][-1].isdigit() else None
    if not isinstance(count, Quantity) or count.unit or not is_literal(count.expr):
        return None
    return Quantity(count.expr, unit.symbol if unit else match[2] + (match[3] or ""))


def _recurring(match: re.Match[str]) -> str:
    """0.333… and 0.2727… recur; 1.899… has just been cut short."""
    repeat = re.fullmatch(r"(\d{0,9}?)(?:(\d)\2{2,}|(?!(\d)\3)(\d{2,6}?)\4+)", match[1])
    if not repeat:
        return match[1]
    cycle = repeat[2] or repeat[4]
    return repeat[1] + cycle[0] + DOT + (cycle[1:] + DOT if cycle[1:] else "")


def _is_measure(items: tuple[Answer, ...]) -> bool:
    units = [unit_of(item.unit) if isinstance(item, Quantity) else None for item in items]
    return all(
        big and small and big.dimension == small.dimension and big.size > small.size
        for big, small in pairwise(units)
    )


def clock_of(match: re.Match[str], context: str) -> Clock | None:
    hour, minute, half, oclock = match.groups()
    if half:
        return Clock(int(hour), int(minute or 0), "am" if half in "aA" else "pm")
    padded = minute and (minute[0] == "0" or (len(hour) == 2 and hour[0] == "0"))
    timely = minute and _TIMES.search(context) and "ratio " not in context.lower()
    return Clock(int(hour), int(minute or 0)) if oclock or padded or timely else None
