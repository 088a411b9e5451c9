"""The numbers that a story states or implies, each with the words around it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise

from misstep.maths import CURRENCIES, Expr, Num, Op, decimal, num, percent, unit_of
from misstep.reading.stem import LARGEST, Stem, is_percent
from misstep.tasks import exact

MAX_NUMBERS = 20
"""The most numbers in a story, which leaves room for a price list."""
MAX_LENGTH = 1500

_IMPLIED: dict[str, tuple[Fraction | int, str]] = {
    "twice": (2, r"twice|doubl\w+"),
    "thrice": (3, r"thrice|tripl\w+"),
    "fourfold": (4, r"quadrupl\w+"),
    "half": (Fraction(1, 2), r"hal(?:f|ve[sd]?|fway)"),
    "dozen": (12, r"dozens?"),
    "both": (
        2,
        r"both|round.trip|and back|each way|pairs?|couples?|twins?|every other|"
        r"perimeter|rectang\w+",
    ),
    "shared": (2, r"(?:evenly|equally) (?:with|between)(?! \d)|each of them|they each|bicycles?"),
    "four": (4, r"square(?= (?!f[eo]|inch|met|cent|unit|yard|mile))|legs|tires|wheels|quarterly"),
    "weekdays": (5, r"weekdays?|monday (?:to|through) friday|(?:school|work) ?(?:week|days)"),
    "weekend": (2, r"weekends?|saturdays? and sundays?"),
    "decade": (10, r"decades?"),
    "percent": (100, r"(?:what|the) percent(?:age)?"),
}
_IMPLYING = re.compile(
    rf"\b(?:{'|'.join(f'(?P<{name}>{words})' for name, (_, words) in _IMPLIED.items())})\b"
)
_CALENDAR = {("year", "week"): 52, ("year", "day"): 365, ("month", "week"): 4, ("month", "day"): 30}
_PERIODS = {"daily": "day", "night": "day", "annual": "year", "weekly": "week", "hourly": "hour"}
_PERIODS |= {"monthly": "month", "yearly": "year", "annually": "year", "everyday": "day"}
_COINS = {"quarter": 25, "dime": 10, "nickel": 5, "penn": 1}
_COIN = re.compile(rf"\b(?:{'|'.join(_COINS)})(?:s|y|ies)?\b")
_SMALL_CHANGE = {"¢": "$", "p": "£"}
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)[.?!](?!\d)|[\n•]")
_CLAUSE_END = re.compile(r"[,;](?!\d)| (?=(?:and|but|then|while|if) )")
_ASKING = re.compile(r"\b(?:how|what|which|find|calculate|work out|determine)\b")
_WHAT_IS = re.compile(
    r"^(?:what (?:is|was|will be)|find|work out|calculate) the (total |combined )?"
    r"(?:(number of \w+)|amount(?: of)?|cost|price|weight|mass|length|distance)"
)
_WORD = re.compile(r"[a-z]+|\d[\d,.]*\d|\d|[$£%]")
_ENDING = re.compile(r"(?<=...)(?:(?<=[hxo])es|(?<!s)s)$")
_LABEL = re.compile(
    r"\b(?:room|grade|class|day|week|team|store|level|game|round|lap|table|route|bus|gate|plan)s? "
    r"(?:\d+(?:,| and|, and) )*$"
)
_BILL = re.compile(r"[ -]?(?:dollar )?(?:bill|note|coin)s?\b")
_CLOCK = re.compile(r":\d\d|\d:| ?[ap]\.?m\b")


@dataclass(frozen=True, slots=True)
class Mention:
    """A number that a calculation may use."""

    expr: Expr
    value: Fraction
    unit: str = ""
    origin: str = "figures"
    """`figures`, `words`, `factor` between two units, or the name of what implies it."""
    start: int = -1
    end: int = -1

    @property
    def is_stated(self) -> bool:
        return self.origin in ("figures", "words")


@dataclass(frozen=True, slots=True)
class Setting:
    """The words around a number, in the singular. Those before and after are in its clause."""

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    sentence: tuple[str, ...] = ()
    sentence_at: int = -1
    clause_at: int = -1


class Telling:
    """A story, taken apart."""

    def __init__(self, stem: Stem) -> None:
        self.stem, self.lower = stem, stem.lower
        ends = [match.end() for match in _SENTENCE_END.finditer(stem.text)]
        self._sentences = sorted({0, *ends, len(self.lower)})
        breaks = (match.end() for match in _CLAUSE_END.finditer(self.lower))
        self._clauses = sorted({*self._sentences, *breaks})

    @cached_property
    def asked_at(self) -> tuple[int, int]:
        """From the word that asks to the end of its sentence, or else the last sentence."""
        asking = [match.start() for match in _ASKING.finditer(self.lower)]
        start, end = _around(self._sentences, asking[-1] if asking else len(self.lower) - 2)
        return next((at for at in asking if at >= start), start), end

    @cached_property
    def question(self) -> tuple[str, ...]:
        """With "what is the number of" as "how many", which is how most authors ask."""
        return words(_WHAT_IS.sub(_as_how_many, self.lower[slice(*self.asked_at)]))

    @cached_property
    def mentions(self) -> tuple[Mention, ...]:
        """In the order told, and then the factors between its units."""
        stated = self._in_one_currency(self._with_bills_counted(self._stated()))
        told = sorted([*stated, *self._implied(stated)], key=lambda mention: mention.start)
        # "An 8-ounce cup" has already said how many ounces make a cup.
        sizes = (size for size in self.factors if f" {size}-" not in self.lower)
        factors = (Mention(num(size), Fraction(size), origin="factor") for size in sizes)
        return (*told[:MAX_NUMBERS], *factors)

    @cached_property
    def settings(self) -> tuple[Setting, ...]:
        return tuple(self._setting(m) if m.start >= 0 else Setting() for m in self.mentions)

    @cached_property
    def factors(self) -> dict[int, tuple[str, str]]:
        """How many of one unit that is named make another, with the two units."""
        names = {_PERIODS.get(word, word) for word in re.findall(r"[a-z]{2,}", self.lower)}
        names -= {"in", "second", "us", "ms"}
        names |= {part for number in self.stem.numbers for part in number.unit.split("/")}
        units = {u.symbol: u for name in names if (u := unit_of(name))}
        found = {}
        for (big, a), (small, b) in ((a, b) for a in sorted(units.items()) for b in units.items()):
            if (big, small) in _CALENDAR:
                found[_CALENDAR[big, small]] = (big, small)
            elif a.dimension == b.dimension and a.size > b.size and a.size % b.size == 0:
                is_near = a.size / b.size <= 5280 and a.size / b.size != 168
                if is_near and big not in CURRENCIES:
                    found.setdefault(int(a.size / b.size), (big, small))
        return dict(sorted(found.items())[:4])

    @cached_property
    def currency(self) -> str:
        """The unit that all its money is put in, where it has more than one."""
        units = {number.unit for number in self.stem.numbers}
        has_coins = _COIN.search(self.lower) and self.stem.says("dime|nickel|coin|money|change")
        small = next((unit for unit in _SMALL_CHANGE if unit in units), "¢" if has_coins else "")
        if not small or (has_coins and {*_COINS, "pennie", "coin"} & set(self.question[:4])):
            return ""
        if {"cent", "pence"} & set(self.question):
            return small
        is_mixed = _SMALL_CHANGE[small] in units or {"dollar", "pound"} & set(self.question)
        return _SMALL_CHANGE[small] if is_mixed or has_coins else ""

    @cached_property
    def all_words(self) -> tuple[str, ...]:
        return words(self.lower)

    def prose(self, skipped: set[int]) -> tuple[str, ...]:
        """The words of its sentences, but for those that start at the places skipped."""
        spans = (span for span in pairwise(self._sentences) if span[0] not in skipped)
        return words(" ".join(self.lower[start:end] for start, end in spans))

    def between(self, first: Mention, second: Mention) -> tuple[str, ...]:
        return words(self.lower[first.end : second.start])

    def names(self, told: tuple[str, ...], symbol: str) -> bool:
        """Whether any of the words is that unit."""
        units = (unit_of(_PERIODS.get(word, word)) for word in told if len(word) > 2)
        return any(unit and unit.symbol == symbol for unit in units)

    def asks_in(self, symbol: str) -> bool:
        return self.names(self.question, symbol)

    def _stated(self) -> Iterator[Mention]:
        for number in self.stem.numbers:
            expr, value, start = number.expr, exact(number.expr), number.start
            if not value or number.unit == "th" or max(value.as_integer_ratio()) > LARGEST:
                continue
            if isinstance(expr, Op) and value < 0:
                expr, value = expr.args[0], -value
            after = self.lower[number.end : number.end + 9]
            if after.startswith((" percent", " per cent")) and not is_percent(expr):
                expr, value = percent(expr), value / 100
            unit = "%" if is_percent(expr) else number.unit
            if _CLOCK.match(after) or self.lower[start - 1 : start + 1] == ":0":
                unit = "clock"
            label = _LABEL.search(self.lower, max(start - 30, 0), start)
            if label and self.stem.text[label.start()].isupper() and not unit:
                continue
            origin = "words" if self.lower[start].isalpha() else "figures"
            yield Mention(expr, value, unit, origin, start, number.end)

    def _with_bills_counted(self, stated: Iterator[Mention]) -> list[Mention]:
        """With "two $10 bills" as one amount."""
        found: list[Mention] = []
        for mention in stated:
            is_next = found and 0 <= mention.start - found[-1].end < 3
            is_counted = is_next and (found[-1].origin == "words" or not found[-1].unit)
            if is_counted and _BILL.match(self.lower, mention.end):
                count = found.pop()
                expr = mention.expr if count.value == 1 else count.expr * mention.expr
                unit, value = mention.unit or "$", count.value * mention.value
                mention = Mention(expr, value, unit, "figures", count.start, mention.end)
            found.append(mention)
        return found

    def _implied(self, stated: list[Mention]) -> Iterator[Mention]:
        seen = set()
        for match in _IMPLYING.finditer(self.lower):
            name = match.lastgroup or ""
            is_new = name not in seen or name in ("twice", "thrice", "half", "dozen")
            if is_new and not any(m.start <= match.start() < m.end for m in stated):
                seen.add(name)
                value = Fraction(_IMPLIED[name][0])
                expr = Op("/", (num(1), num(2))) if name == "half" else num(value)
                yield Mention(expr, value, "", name, *match.span())
        if "average" in self.question or "mean" in self.question:
            for count in {len(stated), len(stated) - 1} - {0, 1}:
                yield Mention(num(count), Fraction(count), "", "count", *self.asked_at)

    def _in_one_currency(self, stated: list[Mention]) -> list[Mention]:
        return [self._as_money(mention) for mention in stated] if self.currency else stated

    def _as_money(self, mention: Mention) -> Mention:
        """An amount in the story's currency, and "3 dimes" as what they are worth."""
        is_small = self.currency in _SMALL_CHANGE
        next_word = self.lower[mention.end : mention.end + 10].lstrip().partition(" ")[0]
        coin = _COIN.search(f"{self.lower[mention.start : mention.end]} {next_word}")
        if coin:
            # "Three quarters" has been read as a fraction.
            count = mention.expr.args[0] if isinstance(mention.expr, Op) else mention.expr
            cents = next(worth for name, worth in _COINS.items() if coin[0].startswith(name))
            expr: Expr = count * (num(cents) if is_small else decimal(Fraction(cents, 100), 2))
        elif mention.unit in _SMALL_CHANGE and not is_small and isinstance(mention.expr, Num):
            expr = decimal(mention.value / 100, 2 + mention.expr.places)
        elif mention.unit in _SMALL_CHANGE.values() and is_small:
            expr = num(mention.value * 100)
        else:
            return mention
        return replace(mention, expr=expr, value=exact(expr) or mention.value, unit=self.currency)

    def _setting(self, mention: Mention) -> Setting:
        start, end = _around(self._clauses, mention.start)
        first, last = _around(self._sentences, mention.start)
        # A unit is part of the mention, but says what is counted just as a noun does.
        unit = words(self.lower[mention.start : mention.end].lstrip("$£"))[1:]
        after = (*unit, *words(self.lower[mention.end : end]))
        before = words(self.lower[start : mention.start])
        return Setting(before, after, words(self.lower[first:last]), first, start)


def words(text: str) -> tuple[str, ...]:
    """Lower-case text as words in the singular, with `#` for each number."""
    return tuple(map(_singular, _WORD.findall(text)))


def _as_how_many(asked: re.Match[str]) -> str:
    how = f"how many {asked[2].split()[-1]}" if asked[2] else "how much"
    return how + " in total" * bool(asked[1])


@lru_cache(maxsize=8192)
def _singular(word: str) -> str:
    return "#" if word[0].isdigit() else _ENDING.sub("", word)


def _around(cuts: list[int], at: int) -> tuple[int, int]:
    index = min(max(bisect_right(cuts, at), 1), len(cuts) - 1)
    return cuts[index - 1], cuts[index]
