"""Closed families of answers, in which exactly one member is right: who, how often, which sign."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import combinations

from misstep.engine import diagram_statements, sayings, siblings, vocabulary
from misstep.engine.problem import Problem
from misstep.engine.wording import cased_like, edited
from misstep.maths import MathsError, Words, plain, read_answer, same_option
from misstep.reading.asking import asking
from misstep.reading.descriptions import Description
from misstep.reading.speakers import pairs
from misstep.tasks.claims import accepted_by

_SETS = (
    ("always", "sometimes", "never"),
    ("true", "false"),
    ("yes", "no"),
    ("correct", "incorrect"),
)
_KINDS = (
    ("continuous", "removable discontinuity", "jump discontinuity", "infinite discontinuity"),
    ("Quadrant I", "Quadrant II", "Quadrant III", "Quadrant IV"),
)
_NAME = r"[a-z]+(?: [a-z]+){0,2}"
_CLASSES = rf"\b(?:is|are|as) (?:an? )?((?:{_NAME}, ){{1,4}}(?:{_NAME} )?or {_NAME})[.?:]"
_NESTED = r"integer|whole|real|rational|isosceles|rectangle|rhombus|parallelogram|consistent"
_SIGN = re.compile(r"[<>=]|\\[lg]t\b")
_LABEL = r"(?:[A-Z][a-z]+ )?([A-Z])"


@lru_cache(maxsize=256)
def family(problem: Problem) -> dict[str, str]:
    """The other members of the key's family, in its own style, each with that family's name."""
    key = " ".join(plain(problem.key).split()).rstrip(".")
    if not isinstance(problem.answer, Words) and not re.fullmatch(f"{_LABEL}|I+ and I+", key):
        two = dict.fromkeys(sayings.one_of_two(problem, key), "two")
        return two or dict.fromkeys(diagram_statements.nets(problem, key), "net")
    for name, members in (
        ("numerals", _numerals),
        ("class", _classes),
        ("claims", _verdicts),
        ("reason", sayings.answers),
        ("word", _words),
        ("sign", _signs),
        ("loser", _losers),
        ("reason", sayings.reasons),
        ("statement", diagram_statements.statements),
        ("property", diagram_statements.properties),
        ("comparison", diagram_statements.comparisons),
        ("turn", diagram_statements.transformations),
        ("meaning", diagram_statements.meanings),
        ("chart", diagram_statements.readings),
        ("net", diagram_statements.nets),
        ("date", siblings.dates),
        ("region", diagram_statements.regions),
        ("motion", sayings.motions),
        ("clue", sayings.clues),
        ("conditional", sayings.conditionals),
        ("sort", sayings.sorts),
        ("column", sayings.columns),
        ("hedge", sayings.hedges),
        ("only", sayings.only_these),
    ):
        if found := list(members(problem, key)):
            return dict.fromkeys(found, name)
    return {}


def is_other_member(problem: Problem, option: str) -> bool:
    """Whether it names a member of the key's family, in any words, and not the key's."""
    if vocabulary.is_defined(problem) and option in vocabulary.swaps(problem):
        return True
    if not family(problem):
        return False
    text, key = (" ".join(plain(each).split()).rstrip(".") for each in (option, problem.key))
    if option in family(problem):
        return True
    if "numerals" in family(problem).values():
        return _listed(text) not in (None, _listed(key))
    if "claims" in family(problem).values():
        for names in pairs(problem, key):
            own, right = (accepted_by(each, names) for each in (text, key))
            if right is not None:
                return own is not None and own != right
    if re.search(r"(?i)more info|enough info|guessing|n't know", text):
        return True
    for words in _SETS:
        own_word, right_word = (_member(each, words) for each in (text, key))
        if right_word:
            return bool(own_word) and own_word != right_word
    if any(same_option(option, other) for other in family(problem)):
        return True
    return key in "<>=" and text in ("<", ">", "=") and text != key


def _member(text: str, words: tuple[str, ...]) -> str:
    """The one of `words` that is the gist of a short answer, or that opens a longer one."""
    said = re.findall(r"[a-z]+", text.lower())
    found = [
        word for word in (said if len(said) <= 4 and len(words) > 2 else said[:1]) if word in words
    ]
    is_more = len(words) == 2 and len(said) > 1 and not re.match(r"\w+(?:,| because)", text)
    return found[0] if len(found) == 1 and not is_more and "not" not in said[:3] else ""


def _words(problem: Problem, key: str) -> Iterator[str]:
    if problem.says("which (?:of|statement)") and not problem.says("sometimes"):
        return
    for words in _SETS:
        if own := _member(key, words):
            site = re.search(rf"(?i)\b{own}\b", problem.key)
            is_reasoned = len(words) == 2 and len(key.split()) > 1
            for word in words if site else ():
                if site and word != own:
                    cased = cased_like(site[0], word)
                    yield cased if is_reasoned else edited(problem.key, {site: cased})
            if len(words) > 2:
                yield "Need more information"
            return


def _classes(problem: Problem, key: str) -> Iterator[str]:
    """Where a thing is to be put in one of a few classes that do not overlap, the others."""
    listed = problem.says(_CLASSES) if problem.says(r"whether|\bif\b|classify|identify") else None
    own = re.split(r",? or (?:an? )?|, (?:an? )?", listed[1]) if listed else []
    is_asked = not problem.says(r"could|might|\bnot\b(?!,)|\ban? quadrant|quadrants")
    kinds = _KINDS if is_asked and problem.says("classif|continu|quadrant") else ()
    for names in [own, *kinds]:
        found = [name for name in names if key.lower() in (name.lower(), *name.split()[1:])]
        if len(found) == 1 and not re.search(_NESTED, " ".join(names)):
            yield from (
                cased_like(key[0] + "x", name) if name.islower() else name
                for name in names
                if name != found[0]
            )
            return


def _listed(text: str) -> set[str] | None:
    """The statements that an answer such as "I and III only" picks."""
    words = set(re.findall(r"\w+", text.lower()))
    if words - {"i", "ii", "iii", "and", "nor", "only", "both", "neither", "none"}:
        return None
    return set() if words & {"neither", "none"} else {w.upper() for w in words if w[0] == "i"}


def _numerals(problem: Problem, key: str) -> Iterator[str]:
    """The other choices among statements I, II and III, those that differ in just one first."""
    names = [n for n in ("I", "II", "III") if re.search(rf"\b{n}[.):]", problem.text)]
    if len(names) < 2 or (right := _listed(key)) is None:
        return
    choices = [picks for size in (1, 2, 3) for picks in combinations(names, size)]
    for picks in sorted(choices, key=lambda picks: len(right ^ set(picks)))[: 4 + (len(right) > 1)]:
        if set(picks) != right:
            only = " only" * (len(picks) < len(names))
            yield "I, II, and III" if len(picks) == 3 else " and ".join(picks) + only
    yield from ["Neither I nor II"] * (len(names) == 2 and bool(right))


def _signs(problem: Problem, key: str) -> Iterator[str]:
    if key in ("<", ">", "="):
        yield from (_SIGN.sub(sign, problem.key) for sign in "<>=" if sign != key)
        yield "None of these"


def _losers(problem: Problem, key: str) -> Iterator[str]:
    """Where each name has a number and the key's meets a condition, those whose numbers do not."""
    scored = re.findall(r"\b([A-Z][a-z]+)(?: [a-z]+ |\W{1,3})(\d+(?:[./]\d+)?)\b", problem.text)
    scores = {name: read_answer(score) for name, score in scored}
    if key not in scores or len(scores) < len(scored):
        return
    asked = asking(problem)
    question = re.search(r"\b(?:which|who)\b[^.?]*\?", asked.text)
    described = Description(asked, question.start(), question.end()) if question else None
    with suppress(MathsError):
        found = described and described.select()
        if (
            found
            and not found[0].best
            and found[0].beside(scores[key], scores[key]).status == "right"
        ):
            yield from (n for n, score in scores.items() if found[0].check(score).status == "wrong")


def _verdicts(problem: Problem, key: str) -> Iterator[str]:
    if not re.match(
        r"(?i)(?:they are )?both\b|neither\b|only\b|.* only$", key
    ) and not problem.says(r"\bwho\b[^.?]*(?:correct|right|agree|wrong)"):
        return
    for names in pairs(problem, key):
        if (right := accepted_by(key, names)) is not None:
            first, second = names
            for accepted in ({first}, {second}, {first, second}, set()):
                if accepted != right:
                    yield _worded(problem, key, names, accepted, len(right) == 1)
            return


def _worded(
    problem: Problem, key: str, names: tuple[str, str], named: set[str], key_names_one: bool
) -> str:
    first, second = names
    if len(named) == 1 and key_names_one:
        either = rf"(?i)\b(?:({re.escape(first)})|{re.escape(second)})\b"
        return re.sub(either, lambda found: second if found[1] else first, key)
    if len(named) == 1:
        return f"Only {min(named)}"
    noun = first.rpartition(" ")[0].lower()
    if noun and not re.search(" (?:and|nor) ", key) and (not key_names_one or noun == "step"):
        if problem.says("correct"):
            return f"Both {noun}s are {'correct' if named else 'incorrect'}"
        return f"Both {noun}s" if named else f"Neither {noun}"
    if named:
        return f"Both {first} and {second}"
    is_labelled = not first.isalpha() or len(first) == 1 or problem.says(r"(?:wrong|incorrect)\W*$")
    return f"Neither {first} nor {second}" if is_labelled else "Neither is correct"
