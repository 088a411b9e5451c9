"""Sentences and names made false by putting a rival term, or the opposite, in place of one word."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from misstep.engine import school_terms
from misstep.engine.problem import Problem
from misstep.engine.wording import cased_like, edited
from misstep.maths import Several, Words, plain
from misstep.reading.asking import asking
from misstep.reading.stem import compiled

_Changes = dict[re.Match[str], str]
_IS_ALSO = {
    term.strip(): set(others.strip().split(", "))
    for term, others in (each.split(": ") for each in school_terms.IS_ALSO.split(";"))
}
_QUADRILATERALS = {"square", *_IS_ALSO["square"]}
_WAYS = {"left", "right", "up", "down"}
_AXES = {"horizontal", "vertical", "horizontally", "vertically"}
_INDEPENDENT = re.compile(
    "left|right|up|down|above|below|primary|secondary|qualitative|quantitative|open|closed"
    "|solid|dashed|horizontal|vertical|stretch|compress|shrink"
)
"""Each says one thing of its own, so that to change another term as well cannot undo it."""
_MOVES = r"(?i)\d|\b(?:shift|translat|mov|slid|shad|concave|round)"
_PLAIN_CURVE = r"\||absolute|linear|\bline\b|/\(?x|= -?\d*x(?![\^\w])"
_PERIODS = r"π|\\pi|90|180|360"
_EVERYDAY = {"circle", "triangle", "right angle", "equal", "straight"}
_EVERYDAY |= {"reflection", "rotation", "translation", "enlargement"}
"""These are mathematical terms only when they are all of the answer."""
_SET_PHRASE = re.compile(
    r"(?i)right.(?:angle[ds]|tri|pri)|right-angle|square\s+(?:root|units|[a-z]*met)|even\s+though"
    r"|cube\s+root"
    r"|(?<=scale )factor|(?<=by a )factor|factor\s+(?:the|out)|add\s+up\b|up\s+to\b|after\W+\d"
    r"|(?:add|multiply)\s+(?:up\s+|together\s+)?to\s+(?:make|give|get)|(?:horizont|vertic)al\s+asy"
    r"|open(?!\W+(?:circle|dot))|solid(?!\s+line)|(?<=[a-z]{4} )(?:variable|equation|term)"
    r"|(?:(?<=more )|(?<=less )|(?<=most )|(?<=least )|(?<=equally ))likely"
)
_DEFINES = (
    r"\b(?:which|what)\b[^.?]*\b(?:best|(?<!at )most|says|states|undoes|(?:illu|demon)strate[sd]"
    r"|is (?:shown|described|being|the \w+(?: root)? of)|did \w+ use)\b|which (?:tool|instrument)"
)
_MOST_RIVALS, _MOST_TERMS = 5, 4
_NO_ANSWER = r"(?i)\W*(?:no\b[^,]|none|not |need|impossible to)"
_OPENING = r"(?i)\W*(?:(?:it|they|there|we|the \w+) )?(?:(?:is|are|has|opens|lies) )?(?:an? |the )?"
_OWN = re.compile(r"-?(?:[\d∞]+|\\infty)|[<>]|left|right|concave|mean|median|range")
"""What shows that a clause is about something of its own."""
_PREDICATE = re.compile(r"(?:\bis|\bare|equals|creases|stays)\b|(?<!at [a-z] )(?<!at \$\$[a-z])=")
_IS_SUBJECT = re.compile(
    r"(?:(?! and | but | because )[^,;.])*(?<! [a-z]) (?:is|are|has|have|=|(?:equal|give|make)s?) "
)
_REPEATS = re.compile(r"(?i)\b([a-z]{4,}(?: [a-z]+)?),? (?:then |and )?\1\b")
_CLAUSE_END = re.compile(r"[,;.]\s(?![^()\[\]]*\d\s*[)\]])|\s(?:and|but|then)\s")


class _Group(NamedTuple):
    table: str
    cue: str
    members: list[list[str]]


class _Term(NamedTuple):
    site: re.Match[str]
    name: str
    rivals: list[str]
    opposite: str


@cache
def _rows(table: str) -> list[tuple[str, str, str]]:
    lines = re.sub(r"(?<=[,;])\n |(?<=[/|])\n  ", "", table).strip().splitlines()
    return [line.rpartition(": ") for line in lines]


@cache
def _groups() -> dict[str, list[_Group]]:
    """Those that each term is in, in order."""
    tables = {name: getattr(school_terms, name) for name in ("ANSWERS", "NAMES", "TERMS")}
    pairs = (", ".join(pair.split()) for pair in school_terms.OPPOSITES.split(","))
    tables |= {"OPPOSITES": "\n".join(pairs), "ALSO_LISTED": school_terms.ALSO_LISTED}
    found: dict[str, list[_Group]] = {}
    for table, text in tables.items():
        for cue, _, members in _rows(text):
            group = _Group(table, cue, [member.split("/") for member in re.split("[,;] ", members)])
            for form in re.split(", |[/|]", members.partition(";")[0]):
                found.setdefault(form.lower(), []).append(group)
    return found


def _others(group: _Group, name: str) -> list[str]:
    places = ((member, at) for member in group.members for at in range(len(member)))
    own, at = next((member, at) for member, at in places if name in member[at].lower().split("|"))
    forms = (member[at if at < len(member) else 0] for member in group.members if member != own)
    return [form.partition("|")[0] for form in forms]


def _terms(problem: Problem) -> list[_Term]:
    """Those in the key that have rivals here. Of two that overlap, the longer is taken."""
    key, found = problem.key, list[_Term]()
    text = re.sub("[- ]?based", "-based", " ".join(key.lower().split()))
    for name in sorted((name for name in _groups() if name in text), key=len, reverse=True):
        pattern = name.replace(" ", r"\s+").replace("-b", "[- ]?b")
        for site in compiled(rf"(?i)(?<![a-z\\-]){pattern}(?![a-z-])").finditer(key):
            if any(t.site.start() < site.end() and site.start() < t.site.end() for t in found):
                continue
            groups = [group for group in _groups()[name] if _applies(group, site, problem)]
            rivals = next((_others(g, name) for g in groups if g.table != "OPPOSITES"), [])
            opposite = next((_others(g, name)[0] for g in groups if g.table == "OPPOSITES"), "")
            found += [_Term(site, name, rivals, opposite)] * bool(groups)
    return sorted(found, key=lambda term: term.site.start())


def _applies(group: _Group, site: re.Match[str], problem: Problem) -> bool:
    key = problem.key
    before, after = key[: site.start()], key[site.end() :]
    is_whole = compiled(_OPENING).fullmatch(before) and not re.search(r"\w", after)
    rest = f"{plain(before)} # {plain(after)}"
    is_name = len(rest.split()) < 5 and not re.search(r"[\d:=]|(?:\bof|[a-z]{4} the) .*#", rest)
    fits = {"ANSWERS": is_whole, "NAMES": is_name, "ALSO_LISTED": False}.get(group.table, True)
    # What has an acute angle may have an obtuse one too.
    is_had = re.search(r"(?i)\b(?:has|have|contains?|there (?:is|are))\b", before)
    is_had = None if group.table == "ANSWERS" or after.startswith(" at ") else is_had
    is_denied = re.match(_NO_ANSWER, plain(key)) and (before or site[0].lower() == "impossible")
    is_set = _SET_PHRASE.match(key, site.start()) and "angled" not in site[0]
    is_cued = fits and compiled(group.cue).search(f"{problem.lower} {key.lower()}")
    return bool(is_cued and not (is_had or is_denied or is_set))


@lru_cache(maxsize=256)
def swaps(problem: Problem) -> dict[str, str]:
    """The key with a term changed so that it cannot be right as well, each with how near it is."""
    key = problem.key
    terms = _terms(problem) if isinstance(problem.answer, Words | Several) or key.isalpha() else []
    if len(terms) > _MOST_TERMS:
        return {}
    flips = _flips(problem, terms)
    found = {_reworded(key, {site: word}): "opposite" for site, word in flips.items()}
    found |= {_reworded(key, changes): "opposites" for changes in _doubles(problem, terms, flips)}
    present = {term.name for term in terms}
    # If the mean is 5, so may the median be.
    for term in (t for t in terms if not _PREDICATE.search(key, t.site.end())):
        rivals = [rival for rival in _rivals(problem, term, len(terms)) if rival not in present]
        for place, rival in enumerate(rivals[:_MOST_RIVALS]):
            way = "near" if place < 2 else "next" if place == 2 else "far"
            is_bare = rival == "right angle" and term.site[0] == key
            text = _reworded(key, {term.site: "a " * is_bare + rival})
            found.setdefault(text, "far" if len(found) > 2 and len(flips) > 1 else way)
    return {text: way for text, way in found.items() if not _REPEATS.search(text)}


def relatives(problem: Problem) -> list[str]:
    """The rest of the family of a key that is one term. Some of them may be right too."""
    name = re.fullmatch(
        r"(?i)(?:an? |the )?(?:regular )?([a-z -]+?)(?: triangle| angle)?\.?", problem.key
    )
    if not name or not (site := re.search(re.escape(name[1]), problem.key)):
        return []
    term, found = name[1].lower().replace("trapezoid", "trapezium"), []
    for form in (term, f"{term}s"):
        for group in _groups().get(form, ()):
            if group.table != "OPPOSITES" and problem.says(group.cue):
                for other in _others(group, form):
                    word = other if form == term else re.sub(r"(?<=ch)es$|s$", "", other)
                    found.append(_reworded(problem.key, {site: word}))
    return list(dict.fromkeys(found))


def is_defined(problem: Problem) -> bool:
    """Whether the key is a name that the stem defines, though its "which" would allow several."""
    is_one = problem.says(_DEFINES) and not problem.says(r"\bunits?\b|always|\bis an? \w+\?")
    is_drawn = problem.says("(?:type|kind) of triangle") and len(problem.numbers) == 3
    return bool(is_term(problem) and (is_one or is_drawn) and not asking(problem).admits_several)


def ways_may_agree(problem: Problem) -> bool:
    """Whether a move one way may do what a move another way does, as on a line or a wave."""
    return bool(re.search(_PERIODS, problem.key) or problem.says(f"{_PLAIN_CURVE}|slope|gradient"))


def is_term(problem: Problem) -> bool:
    """Whether the key is a name, and not a sentence."""
    return isinstance(problem.answer, Words) and len(plain(problem.key).split()) <= 4


def _reworded(key: str, changes: _Changes) -> str:
    text = edited(key, {at: cased_like(at[0], word) for at, word in changes.items()})
    if {"add", "subtract"} == {*(at[0].lower() for at in changes), *changes.values()}:
        text = re.sub(r"\b(?:to|from)\b", lambda m: "from" if m[0] == "to" else "to", text, count=1)
    text = re.sub(r"^An? (parallel|perpendicular|corresponding)$", lambda m: m[1].title(), text)
    text = re.sub(r"(?i)(?:(?<=al )compress|compress(?= by a f))\b", r"\g<0>ion", text)
    text = re.sub(r"\b([Aa]) (?=(?i:[aeiou][a-z]{2}))(?!uni|and|one|or\b)", r"\1n ", text)
    return re.sub(r"\b([Aa])n (?=(?i:[b-df-hj-np-tv-z][a-z]{2})|uni)(?!hour)", r"\1 ", text)


def _rivals(problem: Problem, term: _Term, count: int) -> list[str]:
    """The terms that students confuse with this one, less any that could be right as well."""
    key, is_name, name = problem.key, is_term(problem), term.name
    # Of the names that are true, only one is the most exact.
    is_best = problem.says(r"most (?:specific|precise|exact)")
    also = set(() if is_best else _IS_ALSO.get(name, ()))
    for cue, _, terms in _rows(school_terms.OVERLAPS):
        if name in terms.lower().split(", ") and problem.says(cue):
            also |= set(terms.split(", "))
    if name in ("multiply", "divide") and " by " in key:
        also |= {"add", "subtract"}
    if name in ("add", "subtract") and re.search(r" (?:to|from) |[dt] \W*\d", key):
        also |= {"multiply", "divide"}
    if name in ("opposite", "adjacent") and re.search(r"sides|angles|faces", key):
        also |= {"hypotenuse"}
    is_rate = "creas" in name and re.search(r" (?:by|in|at|from|to) |creas", key[term.site.end() :])
    # A shape that is described, and not shown, may share its property with its relatives.
    is_shared = name in _QUADRILATERALS and not (is_name and (is_best or problem.says(r"\[pict")))
    extra = len(plain(key).split()) - len(name.split())
    is_everyday = name in _EVERYDAY and (extra > 1 or (extra > 0 and count > 1))
    if name in ("rectangles", "circles", "triangles") and not problem.says(r"\bnet\b|faces"):
        return []
    is_way = name in _WAYS and (count > 1 or ways_may_agree(problem))
    if is_shared or is_everyday or is_way or is_rate or (name in _AXES and extra > ("line" in key)):
        return []
    return [rival for rival in term.rivals if rival not in also]


def _flips(problem: Problem, terms: list[_Term]) -> _Changes:
    """The opposite of each term, where it cannot be as true."""
    key, is_move = problem.key, re.search(_MOVES, problem.key)
    is_wave = problem.says(r"\b(?:sin|cos|tan|sec|csc|cot)")
    is_vague = (is_wave or problem.says(r"\^|√|log|ln")) and not re.search(r"\d", key)
    doubts = {
        "left": not is_move and problem.says("angle|triangle"),
        "left|right|up|down": not is_move and not is_term(problem),
        "left|right": is_wave and re.search(_PERIODS, key),
        "(?:stretch|compress)(?:e[ds])?": re.search(r"/|frac|0\.|half", key),
        r"\w*clockwise": re.search("180|half", key),
        ".-axis": re.search(r"\b(?:is|are|crosses|meets|touches)\b", key),
        "|".join(_AXES): is_vague or problem.says(_PLAIN_CURVE) or _WAYS & {t.name for t in terms},
    }
    barred = "|".join(["", *(words for words, is_doubted in doubts.items() if is_doubted)])
    # The product of two negative numbers is positive, and so is that of two positive numbers.
    said = [t for t in terms if "-to-" in t.name or not _IS_SUBJECT.match(key, t.site.end())]
    return {term.site: term.opposite for term in said if not re.fullmatch(barred, term.opposite)}


def _doubles(problem: Problem, terms: list[_Term], flips: _Changes) -> Iterator[_Changes]:
    """Two terms changed at once. That leaves "as one increases, the other increases" true."""
    key = problem.key
    is_tied = re.search(r"(?i)\b(?:as|when|if|or|because|each|every|per)\b|creas.* by ", key)
    if is_tied or problem.says("slope|gradient"):
        return
    for a, b in combinations(terms, 2):
        apart = _CLAUSE_END.search(key, a.site.end(), b.site.start())
        ends = (key[: apart.start()], key[apart.end() :]) if apart else ("", "")
        first, second = (set(_OWN.findall(end)) for end in ends)
        is_own = first != second and second and (first or "concave" in second)
        is_free = b.name != a.opposite and all(_INDEPENDENT.match(term.name) for term in (a, b))
        if {a.site, b.site} <= flips.keys() and (is_own or is_free or a.name in ("strong", "weak")):
            yield {a.site: flips[a.site], b.site: flips[b.site]}
        elif is_own and b.name in a.rivals and not (_OWN.match(a.name) or key[0].isdigit()):
            yield {a.site: b.name, b.site: a.name}
