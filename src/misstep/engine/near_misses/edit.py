"""Small edits to the text of a key that is more than one number. They keep its style as it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from math import isfinite

from misstep.engine.problem import Problem
from misstep.engine.wording import NUMBER, cased_like, edited, outside_commands
from misstep.maths import Interval, Op, Point, Ratio, Several, Words, is_literal, num, plain
from misstep.maths.regions import Region, as_intervals, complement, position, region_of, union
from misstep.mistakes.rules import near_miss
from misstep.tasks import Slip, exact

_MOST_SITES = 5
_SIGN = re.compile(r"[-+−]|\\times(?![a-z])|\\div(?![a-z])|[×÷]")
_STEP = re.compile(rf"({_SIGN.pattern})(\s*\d+(?:\.\d+)?)")
_INVERSES = {
    "+": "-",
    "-": "+",
    "−": "+",
    "×": "÷",
    "÷": "×",
    r"\times": r"\div",
    r"\div": r"\times",
}
_ORDER = re.compile(r"\\[lg]eq?(?:slant)?(?![a-z])|[<>≤≥]")
_LETTER = re.compile(r"(?<![A-Za-z\\])[a-z](?![A-Za-z'.])")
_FILLERS = {"and", "the", "there", "what", "which", "who", "how", "each", "they", "she", "this"}
_LINE_END = re.compile(r"(?<=[:=])[^:=\n]+?(?=\s*(?:\\\\|\\end|\n|$))")
_POWER = re.compile(r"\^\{?(\d)\}?|[²³]")


def _sites(pattern: re.Pattern[str], problem: Problem) -> list[re.Match[str]]:
    if problem.expr and is_literal(problem.expr) and not isinstance(problem.answer, Words):
        return []
    return outside_commands(pattern, problem.key)[: _MOST_SITES + 1]


def _may_be_negative(problem: Problem) -> bool:
    """Counts and readings cannot be; coordinates, solutions and directed numbers can."""
    text = f"{plain(problem.key)} {problem.text.partition('[picture')[0]}"
    return bool(re.search(r"-\d|=|\(\d|\b[b-z]\b", text))


def _where(site: re.Match[str], sites: Sequence[re.Match[str]]) -> str:
    if len(sites) == 1:
        return "only"
    return "last" if site is sites[-1] else "first" if site is sites[0] else "middle"


def _operand_before(key: str, at: int) -> bool:
    before = re.sub(r"\\begin\{\w+\}(?:\{\w+\})?|\\(?:[a-z]+|[(\[\\ ,;])", _stand_in, key[:at])
    return bool(
        re.search(r"(?:[\d)}\]²³%]|(?<![A-Za-z])[a-z]{1,2}(?<!or)(?<!to)(?<!by))\s*$", before)
    )


def _stand_in(command: re.Match[str]) -> str:
    return {r"\pi": "1", r"\right": "", "\\ ": " ", r"\,": " ", r"\;": " "}.get(command[0], "=")


def _flipped(key: str, sign: re.Match[str]) -> str:
    match sign[0]:
        case "+":
            return "-"
        case "-" | "−":
            return "+" if _operand_before(key, sign.start()) else ""
    return _INVERSES[sign[0]]


def _signs(problem: Problem) -> list[re.Match[str]]:
    hyphen = re.compile(r"(?<=[A-Za-z]{2})-[A-Za-z]|(?<=[\dxy)$])-[a-z]{3}")
    return [s for s in _sites(_SIGN, problem) if not hyphen.match(problem.key, s.start())]


@near_miss(0.12)
def sign(problem: Problem) -> Iterator[Slip]:
    key, sites = problem.key, _signs(problem)
    for site in sites:
        additive = site[0] in "+-−"
        family = "plus-minus" if additive else "times-divide"
        yield Slip(
            edited(key, {site: _flipped(key, site)}), variant=f"{family}-{_where(site, sites)}"
        )
        if not additive:
            yield Slip(edited(key, {site: "+"}), variant="to-plus")
        elif site[0] == "+" and _operand_before(key, site.start()):
            yield Slip(edited(key, {site: r"\times " if "\\" in key else "×"}), variant="to-times")
    if len(sites) > 1:
        yield Slip(edited(key, {site: _flipped(key, site) for site in sites}), variant="all")


@near_miss(0.12)
def direction(problem: Problem) -> Iterator[Slip]:
    """An inequality turned round, or made strict or loose."""
    key, sites = problem.key, _sites(_ORDER, problem)
    signs = ["<", ">", r"\leq ", r"\geq "] if "\\" in key else list("<>≤≥")

    def changed(site: re.Match[str], how: int) -> str:
        return signs["<>≤≥".index(plain(site[0])) ^ how]

    for how, name in enumerate(("reversed", "strictness", "both"), 1) if sites else ():
        yield Slip(edited(key, {site: changed(site, how) for site in sites}), variant=name)
    for site in sites if len(sites) == 2 else ():
        yield Slip(edited(key, {site: changed(site, 2)}), variant="one-end")
    if len(sites) == 1:
        yield Slip(edited(key, {sites[0]: "="}), variant="equals")


@near_miss(0.3)
def region(problem: Problem) -> Iterator[Slip]:
    """An interval with its ends put in or left out, and all that lies outside it."""
    is_span = isinstance(problem.answer, Interval) or "∪" in plain(problem.key)
    if not is_span or not (parts := region_of(problem.answer)) or not complement(parts):
        return

    def toggled(spans: Region) -> Region:
        ends = (zip((s.low, s.high), s.closed, strict=True) for s in spans)
        closed = ([not shut and isfinite(position(end)) for end, shut in pair] for pair in ends)
        return tuple(replace(s, closed=(a, b)) for s, (a, b) in zip(spans, closed, strict=True))

    wrongs = {"outside": complement(parts), "reversed": toggled(complement(parts))}
    wrongs |= {} if problem.says("creas|concav") else {"ends": toggled(parts)}
    yield from (Slip(as_intervals(union(wrong)), variant=how) for how, wrong in wrongs.items())


@near_miss(0.04)
def number(problem: Problem) -> Iterator[Slip]:
    key, sites = problem.key, _sites(NUMBER, problem)
    if len(sites) > _MOST_SITES:
        return
    given = list(dict.fromkeys(m[0] for m in outside_commands(NUMBER, problem.stem)))
    has_point = bool(re.search(r"\d\.\d|%", f"{key} {problem.text}"))
    for site in sites:
        where = "power" if re.search(r"\^\{?-?$", key[: site.start()]) else _where(site, sites)
        if site[0].isdigit() and len(site[0]) < 5 and site[0][0] != "0":
            value = int(site[0])
            guesses = {"up": value + 1, "down": value - 1, "doubled": 2 * value}
            guesses |= {} if value % 2 else {"halved": value // 2}
            for way, guess in guesses.items():
                if guess > 1 or not re.match(r" ?[a-z(]\b", key[site.end() :]):
                    yield Slip(edited(key, {site: str(guess)}), variant=f"{way}-{where}")
        if has_point and where != "power" and "," not in site[0]:
            for way, by in (("times-10", 1), ("over-10", -1)):
                moved = f"{Decimal(site[0]).scaleb(by).normalize():f}"
                yield Slip(edited(key, {site: moved}), variant=f"{way}-{where}")
        for other in sorted({s[0] for s in sites} - set(given)) if where != "power" else ():
            yield Slip(edited(key, {site: other}), variant="from-key")
        if (
            not re.search(r"[-+−\w)}^{]\s*$", key[: site.start()])
            and site[0] != "0"
            and _may_be_negative(problem)
        ):
            yield Slip(edited(key, {site: "-" + site[0]}), variant=f"negated-{where}")
        is_counted = site[0].isdigit() and re.match(r" [a-z]{3}", key[site.end() :])
        for other in given if len(given) <= 4 and where != "power" else ():
            if other.isdigit() or not is_counted:
                yield Slip(edited(key, {site: other}), variant="from-stem")


@near_miss(0.12)
def swapped(problem: Problem) -> Iterator[Slip]:
    """Two numbers, or two letters, in each other's places."""
    key = problem.key
    if isinstance(problem.answer, Several) and problem.answer.joiner == "+":
        return
    for name, pattern in (("numbers", NUMBER), ("letters", _LETTER)):
        # A formula with another subject is no answer to the question at all.
        sites = [s for s in _sites(pattern, problem) if not _is_subject(s)]
        for a, b in combinations(sites, 2) if len(sites) <= 4 else ():
            # The members of a list may be right in any order.
            if not re.fullmatch(r"[\W]*(?:and|or|,)[\W]*", plain(key[a.end() : b.start()])):
                variant = name + "-pair" * (len(sites) == 2)
                yield Slip(edited(key, {a: b[0], b: a[0]}), variant=variant)
    axes = [site for site in _sites(_LETTER, problem) if site[0] in "xy"]
    if len({site[0] for site in axes}) == 1 and problem.says(r"\by\b|axis|axes|line|graph"):
        yield Slip(edited(key, {s: "y" if s[0] == "x" else "x" for s in axes}), variant="axis")


@near_miss(0.45)
def crossed(problem: Problem) -> Iterator[Slip]:
    """In an answer of two lines, what one line comes to is given for the other."""
    key, ends = problem.key, list(_LINE_END.finditer(problem.key))
    if len(ends) == 2 == len(re.split(r"[\n;]+", plain(key))) and ends[0][0] != ends[1][0]:
        a, b = ends
        if a[0].count("\\)") != b[0].count("\\)"):
            return
        yield Slip(edited(key, {a: b[0], b: a[0]}), variant="both")
        yield from (Slip(edited(key, {one: other[0]})) for one, other in ((a, b), (b, a)))


@near_miss(0.35)
def other_change(problem: Problem) -> Iterator[Slip]:
    """Where the key is a squared change between two points, as (-9)², that with a sign lost."""
    site = re.fullmatch(r"\((-?\d+)\)\^2", plain(problem.key))
    points = [piece.answer.coords for piece in problem.maths if isinstance(piece.answer, Point)]
    for a, b in zip(*points[:2], strict=False) if site and len(points) > 1 else ():
        first, second = exact(a), exact(b)
        if site and first and second and abs(second - first) == abs(int(site[1])):
            for total in (first + second, -first - second):
                yield Slip(Op("()", (num(total),)) ** 2)


@near_miss(0.4)
def steps(problem: Problem) -> Iterator[Slip]:
    """Two operations, such as "- 4 then × 3", in the other order or not inverted."""
    key, sites = problem.key, outside_commands(_STEP, problem.key)
    if len(sites) != 2 or not re.fullmatch(r"(?:[-+×÷] ?[\d.]+(?:\W|then)*?){2}", plain(key)):
        return
    if isinstance(problem.answer, Words):
        a, b = sites
        undo_a, undo_b = (_INVERSES[s[1]] + s[2] for s in sites)
        pairs = {"order": (b[0], a[0]), "forwards": (undo_b, undo_a), "both": (undo_a, undo_b)}
        pairs |= {"first": (undo_a, b[0]), "second": (a[0], undo_b)}
        for variant, (first, second) in pairs.items():
            yield Slip(edited(key, {a: first, b: second}), variant=variant)


def _is_subject(site: re.Match[str]) -> bool:
    before, after = site.string[: site.start()], site.string[site.end() :]
    is_first = site[0].isalpha() and not re.search(r"\w", before)
    return is_first and site[0] not in "xy" and after.lstrip().startswith("=")


@near_miss(0.06)
def dropped(problem: Problem) -> Iterator[Slip]:
    key = problem.key
    for site in _sites(_POWER, problem):
        yield Slip(edited(key, {site: ""}), variant="power")
    brackets = _sites(re.compile(r"\\left\(|\\right\)|(?<!\\)[()]"), problem)
    runs_together = re.search(r"[\da-z] ?\(\d|\) ?\d", plain(key))
    if len(brackets) == 2 and not (runs_together or isinstance(problem.answer, Point | Words)):
        yield Slip(edited(key, dict.fromkeys(brackets, "")), variant="brackets")
    is_solved = problem.says(r"solv|solution|root|value|mode")
    if isinstance(problem.answer, Several) and problem.answer.joiner in ("and", "or") and is_solved:
        for item in problem.answer.items[:2]:
            yield Slip(item, variant="member")


@near_miss(0.12)
def parts(problem: Problem) -> Iterator[Slip]:
    """The two numbers of a ratio, a point or a pair of solutions, rearranged."""
    values = [exact(number) for number in problem.style.numbers]
    if len(values) != 2 or values[0] is None or values[1] is None:
        return
    a, b = values[0], values[1]
    pairs: dict[str, tuple[Fraction, Fraction]] = {}
    if isinstance(problem.answer, Ratio):
        pairs = {"reversed": (b, a), "first-to-all": (a, a + b), "second-to-all": (b, a + b)}
        pairs |= {"all-to-second": (a + b, b)} | ({"to-rest": (a, b - a)} if b > a else {})
    elif (
        isinstance(problem.answer, Point | Several)
        and getattr(problem.answer, "joiner", "") != "+"
        and _may_be_negative(problem)
    ):
        pairs = {"first-negated": (-a, b), "second-negated": (a, -b), "negated": (-a, -b)}
        if isinstance(problem.answer, Point):
            pairs |= {"reversed": (b, a), "reversed-negated": (-b, -a)}
    is_story = isinstance(problem.answer, Several | Words) and problem.says(r"how m|find|what")
    if (
        is_story
        and getattr(problem.answer, "joiner", "") != "+"
        and min(a, b) > 0
        and len(problem.text) > 120
        and "=" not in problem.text
    ):
        # Two amounts in a story: each guess keeps either their total or their difference.
        step = Fraction(10 ** (len(str(int(min(a, b)))) - 1), 1 + (min(a, b) >= 10))
        moves = {"both-up": (1, 1), "traded": (1, -1), "both-down": (-1, -1), "back": (-1, 1)}
        pairs = {name: (a + i * step, b + j * step) for name, (i, j) in moves.items()}
    kind = type(problem.answer).__name__.lower()
    for variant, pair in pairs.items():
        yield Slip(problem.style.fill(*map(num, pair)), variant=f"{kind}-{variant}")


@near_miss(0.3)
def negation(problem: Problem) -> Iterator[Slip]:
    for site in re.finditer(r"(?<=\bis) not\b|(?<=\bare) not\b", problem.key):
        if "because" in problem.key[: site.start()]:
            yield Slip(edited(problem.key, {site: ""}))


@near_miss(0.4)
def named_alike(problem: Problem) -> Iterator[Slip]:
    """The key names something in the stem, which names others in the same way."""
    name = plain(problem.key).strip(". ")
    if not re.fullmatch(r"[A-Za-z]{3,}", name) or not problem.says(rf"\b{name.lower()}\b"):
        return
    # "Who beat Amy?" may have more than one answer.
    if problem.says(r"\bthan\b") or re.search(r"\bWho (?:[a-z]+ )+[A-Z]\w+\?", problem.text):
        return
    text = problem.text
    rivals: list[str] = []
    if listed := re.search(
        rf"(?i)(?:\w+, )*(?:\w+ (?:and|or) )?\b{name}\b(?:, \w+)*(?:,? (?:and|or) \w+)?", text
    ):
        rivals += re.findall(r"\w+", listed[0])
    if before := re.search(rf"(?i)(\b\w+ )(?<!the ){name}\b(?=[,.\n]| and|$)", text):
        rivals += re.findall(rf"\b{before[1]}(\w+)(?=[,.\n]| and|$)", text)
    if re.search(rf"\b{name} (?:\w+ ){{0,3}}\W{{0,3}}\d", text):
        rivals += re.findall(r"\b([A-Z][a-z]+) (?:\w+ ){0,3}\W{0,3}\d", text)
    for rival in dict.fromkeys(rivals):
        is_alike = rival[0].isupper() or not re.search(rf"[a-z,] {name.capitalize()}\b", text)
        if is_alike and rival.isalpha() and len(rival) > 2 and rival.lower() not in _FILLERS:
            yield Slip(problem.key.replace(name, cased_like(name, rival)))
