"""Families of sentences. Each function takes the key as plain text, and yields its false rivals."""

import re
from collections.abc import Iterator
from itertools import combinations, islice

from misstep.engine.problem import Problem
from misstep.engine.wording import NUMBER, VERB, cased_like, edited, negated
from misstep.reading.stories.statement_options import labelled
from misstep.tasks.value_predicates import OF_VALUES

_ASKS_FOR_A_FALSEHOOD = r"\b(?:not|false|incorrect|wrong|untrue)\b[^.]*\?"
_CONTRARIES = [
    pair.split("|")
    for pair in (
        *("correct|incorrect", "right|wrong", "odd|even", "prime|composite", "up|down", ">|<"),
        "more than|less than",
        *("additive|multiplicative", "greater|less", "larger|smaller", "more|fewer", "can|cannot"),
        *("increase|decrease", "longer|shorter", "is commutative|is not commutative"),
        "is associative|is not associative",
    )
]
_CONTRARY = {a: b for pair in _CONTRARIES for a, b in (pair, pair[::-1])}
_TURNABLE = re.compile(
    rf"(?<!\S)(?:{'|'.join(_CONTRARY)})(?![\w=-]| (?:angle|tri|to|though|if|not|also)|$(?<=[<>]))"
)

_MOTIONS = {
    "still": r"stop|stationary|at rest|not moving|still|asleep",
    "away": r"away from",
    "back": r"towards|back|returning|ing home",
    "faster": r"accelerating|speeding up",
    "slower": r"decelerating|slowing down",
    "steady": r"(?:constant|steady) (?:speed|velocity)",
}
_MOVER = re.compile(r"((?:The )?[A-Za-z]+) (?:is|has) ([a-z ]+)")
_TRAVELLING = r"\b(?:walk|runn|cycl|driv|travell?|mov)ing\b"

_CLUES = re.compile(r"(?i)(?:add|multiply)\D+\d+ and (?:add|multiply)\D+\d+")
_SORTS = ("square", "cube", "triangular", "prime", "odd", "even")
_CONDITIONAL = re.compile(r"(\W*If )(.+?),? then (.+?)(\W?\.?\W?)")


def reasons(problem: Problem, key: str) -> Iterator[str]:
    """As "it is even, because it can be halved", with either half turned round, or both."""
    link = re.search(r" because ", problem.key)
    if not link or problem.says(rf"{_ASKS_FOR_A_FALSEHOOD}|could|might"):
        return
    sites = list(_TURNABLE.finditer(problem.key))
    claims = [site for site in sites if site.end() <= link.start()]
    if len(claims) != 1 or re.search(r"\b(?:if|when|or|may|might|some\w*)\b", key):
        return
    claim, *others = ({site: _CONTRARY[site[0]]} for site in sites[:2])
    changes = [claim, *(each for reason in others for each in (claim | reason, reason))]
    changes += [{claims[0]: "="}] * (claims[0][0] in "<>")
    for text in (edited(problem.key, each) for each in changes):
        yield re.sub(r"\ban? (?=(add|odd|even|inc)|mult|prime|comp|dec)", _article, text)


def _article(found: re.Match[str]) -> str:
    return "an " if found[1] else "a "


def answers(problem: Problem, key: str) -> Iterator[str]:
    """Beside "No, because it is odd": the other verdict, the reason denied, or both."""
    if said := re.fullmatch(r"(Yes|No)(, (?:because |since )?)([^.]+)(\.?)", problem.key):
        verdict, link, reason, end = said.groups()
        other, denied = "No" if verdict == "Yes" else "Yes", negated(reason)
        pairs = [(other, denied), *[(other, reason), (verdict, denied)] * (link != ", ")]
        yield from (f"{word}{link}{text}{end}" for word, text in pairs if text)


def conditionals(problem: Problem, key: str) -> Iterator[str]:
    """Of a statement's converse, inverse and contrapositive, the two that were not asked for."""
    said = _CONDITIONAL.fullmatch(problem.key)
    is_asked = problem.says(r"(?<!not )\bthe (?:converse|inverse|contrapositive)\b")
    if not (said and is_asked) or problem.says("equivalent|same|tru[et]|false"):
        return
    opening, p, q, end = said.groups()
    first, second = q, p
    if (pronoun := re.match("(?:it|they) ", q)) and (verb := VERB.search(p)):
        first, second = p[: verb.start()] + q[pronoun.end() :], pronoun[0] + p[verb.start() :]
    forms = [(first, second), (negated(first), negated(second)), (negated(p), negated(q))]
    for if_, then in [*forms, (p, negated(q))]:
        if if_ and then and f"{if_}, then {then}".lower() not in problem.lower:
            yield f"{opening}{if_}, then {then}{end}"


def sorts(problem: Problem, key: str) -> Iterator[str]:
    """Where the key names the sort of all the numbers listed, the sorts that some are not of."""
    named = re.fullmatch(rf"(?i)(?:the )?({'|'.join(_SORTS)}) numbers", key)
    listed = [given.value for given in problem.givens] if named else []
    if named and len(listed) > 2 and not problem.says(_ASKS_FOR_A_FALSEHOOD):
        fitting = [sort for sort in _SORTS if all(map(OF_VALUES[sort].test, listed))]
        for sort in (s for s in _SORTS if s not in fitting and named[1].lower() in fitting):
            yield problem.key.replace(named[1], cased_like(named[1], sort))


def columns(problem: Problem, key: str) -> Iterator[str]:
    """The column that a frequency table needs for a total is value × frequency."""
    times = re.search(r"\\times|×", problem.key) or re.search(r"\bx\b", problem.key)
    is_column = problem.says("column") and "frequency" in key.lower() and not re.search(r"\d", key)
    if times and is_column and not problem.says(_ASKS_FOR_A_FALSEHOOD):
        for sign in ("+", "-", r"\div" if "\\" in problem.key else "÷"):
            yield edited(problem.key, {times: sign})


def only_these(problem: Problem, key: str) -> Iterator[str]:
    """Beside "Ann and Bo only": other sets of those who each have a number."""
    if not key.endswith(" only") or problem.says(rf"{_ASKS_FOR_A_FALSEHOOD}|could"):
        return
    own = set(re.split(r",? and |, ", key.removesuffix(" only")))
    for names in (list(each) for each in labelled(problem) if own < each.keys()):
        for size in sorted((1, 2), key=lambda size: size != len(own)):
            others = (some for some in combinations(names, size) if set(some) != own)
            yield from islice((f"{' and '.join(some)} only" for some in others), 3)


def motions(problem: Problem, key: str) -> Iterator[str]:
    """What one straight section of a travel graph shows."""
    said = _MOVER.fullmatch(key)
    is_asked = problem.says("graph") and problem.says(r"section|horizontal|\bpart\b|between")
    if not (said and is_asked) or problem.says(rf"curv|{_ASKS_FOR_A_FALSEHOOD}"):
        return
    own = {name for name, words in _MOTIONS.items() if re.search(words, said[2])}
    verb = re.search(_TRAVELLING, key)
    going = verb[0] if verb else "moving"
    if problem.says(r"(?:speed|velocity)\W+(?:time|m/s|km/h|mph)"):
        rivals = {"faster": "is accelerating", "slower": "is decelerating"}
        rivals |= {"steady": f"is {going} at a constant speed", "still": "is stationary"}
    elif base := problem.says(r"(?:how far|distance)[^.]*? from (?:\w+ )?(home|start)"):
        place = "home" if base[1] == "home" else "the start"
        # To leave some other place may be to head home.
        if own != {"still"} and not key.endswith(place):
            return
        rivals = {"away": f"is {going} away from {place}", "back": f"is {going} towards {place}"}
        rivals |= {"faster": "is accelerating", "still": f"has stopped {going}"}
    else:
        return
    if len(own) == 1 and own <= rivals.keys():
        yield from (f"{said[1]} {words}" for name, words in rivals.items() if name not in own)


def clues(problem: Problem, key: str) -> Iterator[str]:
    """What two numbers must add and multiply to give, in factorising a quadratic."""
    letter = problem.says(r"([a-z])\^2")
    numbers = list(NUMBER.finditer(problem.key))
    if not (letter and problem.says("factor") and _CLUES.fullmatch(key)) or len(numbers) != 2:
        return
    first, second = numbers
    if "-" not in key and first[0] != second[0]:
        total = first if key.lower().startswith("add") else second
        swapped = {first: second[0], second: first[0]}
        yield edited(problem.key, swapped)
        yield edited(problem.key, {total: total[0] + letter[1]})
        yield edited(problem.key, swapped | {total: swapped[total] + letter[1]})


def one_of_two(problem: Problem, key: str) -> Iterator[str]:
    """Where just two things are offered and the key is one of them."""
    if problem.says(r"which of (?:these|the(?: following)?) two\b") and len(problem.maths) == 2:
        others = [piece.answer for piece in problem.maths if piece.answer != problem.answer]
        if len(others) == 1 and not problem.says(r"could|might|\bcan\b"):
            yield from (problem.style.write(others[0]), "Both", "Neither")


def hedges(problem: Problem, key: str) -> Iterator[str]:
    """Beside "a little more than 2": a little less, 2 itself, and the next whole number."""
    said = re.fullmatch(r"(?i)(?:a little|slightly|just) (more|less) than (\d{1,9})", key)
    if said and not problem.says(r"could|might|estimat|about|round|nearest|statement|\bnot\b"):
        is_more = said[1].lower() == "more"
        yield problem.key.replace(said[1], "less" if is_more else "more")
        yield from (str(int(said[2]) + step) for step in (0, 1 if is_more else -1))
