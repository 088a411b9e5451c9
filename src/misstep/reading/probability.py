"""Probabilities that are given and combined, counting, and the normal distribution."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from misstep.maths import Expr, fraction, num
from misstep.reading import plainness
from misstep.reading.measurements import NUMBER, requests, value_in
from misstep.reading.plainness import asks_directly
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Given, Stem
from misstep.tasks import Formula, exact, formulae_data  # noqa: F401
from misstep.tasks.chance import Normal
from misstep.tasks.formula import RESULT

_NOT = r"\bnot\b|\bfail|\bmiss|complement|p\(\w'\)|\blos(?:e|ing)"
_EITHER = r"\bor\b|∪|either|at least one"
_BOTH = r"\band\b|∩|both"


def _chances(stem: Stem) -> tuple[list[Expr], list[Given]]:
    """The numbers that are probabilities, and the whole numbers."""
    chances = [given.expr for given in stem.givens if 0 < given.value < 1]
    return chances, [
        given for given in stem.givens if given.value >= 1 and given.value.denominator == 1
    ]


@reader
def given_probabilities(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"probab|chance|\bp\(|expect|binomial"):
        return
    chances, wholes = _chances(stem)
    event = stem.question[
        max(stem.question.rfind(word) for word in ("what", "find", "calculate", "how")) :
    ]
    counts = [
        given.expr for given in wholes if stem.lower[given.start : given.end] not in ("one", "two")
    ]
    if not chances and stem.says(r"\bcoin\b|true.{1,4}false"):
        chances = [fraction(1, 2)]
    elif not chances and stem.says(r"\bdic?e\b") and stem.says("expect"):
        chances, counts = (
            [fraction(1, 6)],
            [max(wholes, key=lambda given: given.value).expr] if wholes else [],
        )
    is_plain = asks_directly(stem, events=True)
    if len(chances) == 1:
        yield from _repeated(stem, chances[0], counts, event, is_plain)
    elif len(chances) == 2:
        yield from _two_events(stem, chances, event, is_plain and not counts)
    elif len(chances) == 3:
        yield Formula("complement_of_three", dict(zip("pqr", chances, strict=True)))
        if re.search(_EITHER, event):
            yield Formula("either", dict(zip("pqb", chances, strict=True)))
        elif re.search(r"given|\|", event):
            yield from (
                Formula("conditional", {"b": chances[2], "q": q}, (p,))
                for p, q in permutations(chances[:2])
            )
        elif re.search(_BOTH, event):
            yield Formula("either", dict(zip(("p", "q", RESULT), chances, strict=True)), find="b")


def _repeated(
    stem: Stem, p: Expr, counts: list[Expr], event: str, is_plain: bool
) -> Iterator[Proposal]:
    """One probability, and any number of trials."""
    if not counts and stem.says(r"twice|\btwo\b|\bboth\b"):
        counts = [num(2)]
    if not counts:
        is_plain = plainness.is_plain(stem, "probab|chance|not|happen|occur|event", events=True)
        is_denied = len(re.findall(r"\bnot\b|p\(\w'\)", stem.question)) == 1
        is_whole = len(re.findall("probability|chance|p\\(", stem.question)) == 2
        yield sure(
            Formula("complement", {"p": p}),
            is_plain and is_denied and is_whole and not stem.says(r"\bor\b|\band\b|given"),
        )
        return
    n, *others = sorted(counts, key=lambda count: -(exact(count) or 0))
    values = {"p": p, "n": n}
    if stem.says("deviation"):
        yield Formula("binomial_deviation", values)
    elif stem.says(r"expect|\bmean\b|how many|estimate"):
        yield Formula("expected_count", values)
        yield from [Formula("expected_count", {"p": 1 - p, "n": n})] * bool(re.search(_NOT, event))
    elif (exact(n) or 0) <= 100:
        if others or "exactly" in event:
            k = others[0] if others else num(1 + ("exactly two" in event))
            yield Formula("binomial", values | {"k": k})
        if "at least one" in event or "at least once" in event:
            yield Formula("at_least_once", values)
        else:
            yield from (Formula(name, values) for name in ("every_time", "never"))


def _two_events(stem: Stem, chances: list[Expr], event: str, is_plain: bool) -> Iterator[Proposal]:
    values = dict(zip("pq", chances, strict=True))
    is_free, is_apart = (
        stem.says(r"(?<!not )independent"),
        stem.says(r"(?<!not )(?:mutually exclusive|disjoint)"),
    )
    is_plain = is_plain and not re.search(rf"{_NOT}|exactly|only|given|\|", event)
    is_plain = is_plain and not re.search(
        r"p\(\w+ (?:and|or|∩|∪|\|)|p\(\w\|", stem.question.replace(event, "")
    )
    if re.search(r"given|\|", event):
        yield from (Formula("conditional", {"b": b, "q": q}) for b, q in permutations(chances))
    elif "neither" in event:
        yield sure(Formula("neither", values), is_plain and is_free)
    elif re.search("exactly one|only one|just one", event):
        yield Formula("exactly_one", values)
    elif re.search(_EITHER, event):
        if not is_apart:
            yield sure(Formula("either_independent", values), is_plain and is_free)
        if not is_free:
            yield sure(Formula("either_exclusive", values), is_plain and is_apart)
    elif re.search(_BOTH + "|then", event):
        yield sure(Formula("both", values), is_plain and is_free)
        if re.search(_NOT, event):
            yield from (Formula("both", {"p": p, "q": 1 - q}) for p, q in permutations(chances))
    if not is_free:
        yield Formula("complement_of_two", values)


_ORDERED = (
    r"permut|arrang|order matters|in order|line up|in a (?:row|line)|first.*second|gold|"
    r"president|ranked|seated"
)
_CHOICES = {2: "two_choices", 3: "three_choices", 4: "four_choices"}


@reader
def counting(stem: Stem) -> Iterator[Proposal]:
    """Choices multiplied, arrangements, permutations and combinations."""
    if not stem.says(r"many|number of|total") or not stem.says(
        r"\bways\b|combinations|permut|arrang|outcomes|different|possible|committee|"
        r"handshake|codes|passwords"
    ):
        return
    counts = [g for g in stem.givens if g.value.denominator == 1 and g.value > 1 and not g.pictured]
    if places := stem.says(r"\b(\d|two|three|four|five|six)[ -](digit|letter)"):
        values = {"n": num(10 if places[2] == "digit" else 26), "k": value_in(places[1])}
        yield from (Formula(name, values) for name in ("repeated_choice", "permutations"))
    sided = [
        value_in(size)
        for size in re.findall(r"(\w+)-sided", stem.wording)
        if size.isdigit() or size in "four five six eight ten"
    ]
    exprs = sided if len(sided) > 1 else [given.expr for given in counts]
    if len(exprs) in _CHOICES:
        yield Formula(_CHOICES[len(exprs)], dict(zip("abce", exprs, strict=False)))
    if not counts or max(given.value for given in counts) > 100:
        return
    n, k = (pick(counts, key=lambda given: given.value).expr for pick in (max, min))
    is_ordered = stem.says(_ORDERED)
    if len(counts) == 1:
        is_listed = stem.says(r"ways can \w+ (?:different )?[a-z]+ (?:be arranged|line up|stand)")
        is_all = is_listed and not stem.says(
            r"circ|round|\bif\b|must|so that|such|together|identical"
        )
        yield sure(Formula("arrangements", {"n": n}), is_all and asks_directly(stem))
        if is_all:
            return
        implied = num(3 if stem.says("third|bronze|secretary|treasurer") else 2)
        yield Formula("permutations" if is_ordered else "combinations", {"n": n, "k": implied})
        base = (
            10
            if stem.says("digit")
            else 26
            if stem.says("letter")
            else 6
            if stem.says(r"\bdic?e")
            else 2
        )
        yield Formula("repeated_choice", {"n": num(base), "k": n})
    elif len(counts) == 2:
        is_plain = asks_directly(stem) and not stem.says(
            r"must|at least|at most|repe|each|\band \d|if the|cannot"
        )
        is_committee = stem.says(r"committees? of|combinations of|-person committee")
        yield sure(
            Formula("combinations", {"n": n, "k": k}), is_plain and is_committee and not is_ordered
        )
        if not (is_plain and is_committee and not is_ordered):
            yield Formula("permutations", {"n": n, "k": k})
            yield from (Formula("repeated_choice", {"n": a, "k": b}) for a, b in ((n, k), (k, n)))


def _after(stem: Stem, words: str) -> re.Match[str] | None:
    return stem.says(rf"(?:{words})[^.\d]{{0,30}}?[£$]?(-?(?:{NUMBER}))")


@reader
def normal_distribution(stem: Stem) -> Iterator[Proposal]:
    """A z-score, the value that has one, a standard error, or a share by the empirical rule."""
    if not stem.says(r"deviation|σ"):
        return
    if within := stem.says(r"within (one|two|three|[123]) standard"):
        z = exact(value_in(within[1])) or Fraction(0)
        yield Normal(-z, z)
    mean, spread = _after(stem, r"\bmean\b|μ|average"), _after(stem, "deviation|σ")
    if not spread:
        return
    used = {match.start(1) for match in (mean, spread) if match}
    others = [
        value_in(m[0])
        for m in re.finditer(rf"(?<![\w.])-?(?:{NUMBER})(?! decimal|-95|-99|\d)", stem.wording)
        if m.start() not in used
    ]
    sd, request = value_in(spread[1]), next(requests(stem), "")
    if stem.says("standard error|sample mean|sampling"):
        yield from (Formula("standard_error", {"sd": sd, "n": n}) for n in others)
    if not mean or not exact(sd):
        return
    values = {"m": value_in(mean[1]), "sd": sd}
    if stem.says(r"\bz\b|standard(?:i[sz]ed)? score|deviations") and len(others) == 1:
        is_asked = bool(
            re.search(r"(?:what is|find|calculate) (?:\w+ ){0,3}z[ -]?(?:score|value)", request)
        )
        yield sure(Formula("z_score", values | {"x": others[0]}), is_asked and asks_directly(stem))
        if not is_asked:
            score = -others[0] if "below" in request else others[0]
            yield Formula("z_score", values | {RESULT: score}, find="x")
    scores = [exact((x - values["m"]) / sd) or Fraction(0) for x in others]
    is_below = re.search("less|lower|shorter|fewer", request)
    is_above = not is_below and re.search("more|above|greater|over|higher|er than|exceed", request)
    for table in False, True:
        ends = sorted(z for z in scores if abs(z) < 4 and (table or z.denominator == 1))
        if len(ends) == 2:
            yield Normal(ends[0], ends[1], table)
        elif len(ends) == 1:
            yield Normal(ends[0], None, table) if is_above else Normal(None, ends[0], table)
