"""Whether an option in words cannot be right if the key is."""

import re
from collections import Counter
from fractions import Fraction

from misstep.engine.problem import Problem
from misstep.engine.siblings import labels
from misstep.engine.vocabulary import is_term, swaps, ways_may_agree
from misstep.maths import (
    Answer,
    Clock,
    Num,
    Op,
    Point,
    Quantity,
    Ratio,
    Relation,
    Several,
    Words,
    find_maths,
    is_literal,
    plain,
    provably_differ,
    read_answer,
    same_option,
    variables,
)
from misstep.maths.sameness import Sameness
from misstep.maths.solving import assignments
from misstep.maths.wordings import powers_agree
from misstep.reading.stem import is_plain_number
from misstep.tasks import exact

_UNLISTED = re.compile(r"(?i)none of th|not (?:given|here|listed)|^neither\W*$")
_UNKNOWABLE = re.compile(
    r"(?i)(?:enough|more) info|(?:impossible|cannot|can't|not possible) (?:to |be )?"
    r"(?:say|tell|know|determine|work|calculate)|(?:don't|do not) know|guessing"
)
_UNCHANGED = re.compile(r"(?i)(?:\bnot|n't|cannot|already)\b.{0,20}\b(?:simpl|factor|reduc|cancel)")
_UNDEFINED = re.compile(
    r"(?i)^\W*(?:(?:it|the \w+) is |there (?:is|are) )?(?:undefined(?: at .*)?|impossible"
    r"|not (?:possible|defined"
    r"|a real \w+)"
    r"|(?:the \w+ )?does not exist|dne|infinite solutions|no (?:real )?(?:solution|root|mode)s?"
    r"|infinitely many\b.*"
    r"|all real numbers)\W*$"
)
_REFUSES = re.compile(r"(?i)\b(?:no|not|cannot|impossible|undefined|all incorrect|both)\b|n't")
_COMPARES = re.compile(r"(?i)^(?!.*\b(?:as|because|you|there)\b).*(?:\d|\bthan\b)")
_ALL_OF_THEM = re.compile(r"(?i)(?:they are|there is|both|all|neither)\b.{0,30}")
_STEP = re.compile(r"[-+×÷] ?\d+(?:[./]\d+)?")
_FIGURE = re.compile(r"-?\d{1,15}(?:\.\d{1,15}|/[1-9]\d{0,14})?")
_WORD = re.compile(r"[a-z]+|\S")
_EXCLUSIVE = ("+-×÷", "<>", "xy", ("left", "right", "up", "down"))
_LOOSE = re.compile(
    r"(?i)\b(?:multiples?|factors?|divisible|between|at (?:least|most)|about|over|under|above|below"
    r"|could|can|might|not|solutions?|roots?|zeros?|intercepts?|asymptotes?|lies?|through|odd"
    r"|even|prime|example|because)\b"
    r"|^\D*\bthan\b|\b(?:is|are|has|have) \w+ than\b"
)
"""What may stay true in a sentence when its numbers change."""


def is_unlisted(text: str) -> bool:
    """Whether it says that the answer is not among the options."""
    return bool(_UNLISTED.search(text))


def is_unknowable(text: str) -> bool:
    """Whether it says that there is too little to go on."""
    return bool(_UNKNOWABLE.search(text))


def has_no_value(text: str) -> bool:
    """Whether it says that what is asked for is undefined, or does not exist."""
    return bool(_UNDEFINED.search(text)) and not re.search("(?i)impossible|infinit|all real", text)


def denies(text: str) -> bool:
    """Whether it says that there is no answer to give."""
    patterns = (_UNLISTED, _UNKNOWABLE, _UNCHANGED, _UNDEFINED)
    return any(pattern.search(text) for pattern in patterns)


def stands_as_it_is(problem: Problem, text: str) -> bool:
    """Whether it rightly says that nothing can be done, since the key is the stem's own maths."""
    is_own = any(piece.answer == problem.answer for piece in problem.maths)
    return is_own and bool(_UNCHANGED.search(text))


def contradicts(problem: Problem, option: str, answer: Answer, one_answer: bool) -> bool:
    """Where the question has one answer, or else asks for a true sentence, which the key is."""
    text, key = (" ".join(plain(each).split()) for each in (option, problem.key))
    if not one_answer:
        return not is_term(problem) and _is_altered(problem, option, strictly=True)
    if _is_named_too(problem, key, text) or _is_anything_but(problem, text):
        return True
    if any(same_option(option, other) for other in swaps(problem)):
        return True
    if denies(key):
        return _answers_a_denial(problem, key, text, answer)
    if denies(text):
        return not (_UNDEFINED.search(text) and isinstance(problem.answer, Words))
    if isinstance(answer, Words) and not isinstance(problem.answer, Words):
        return bool(_REFUSES.search(text)) and not _COMPARES.search(text)
    if any(same_option(option, other) for other in labels(problem)):
        return True
    if (own := _effect(key)) and (other := _effect(text)):
        return provably_differ(own, other, Sameness(""))
    if _is_another_band(key, text) or _is_another_part(key, text):
        return True
    if _ALL_OF_THEM.fullmatch(text) and (labels(problem) or key.lower() in problem.lower):
        return True
    if isinstance(answer, Several) and isinstance(problem.answer, Quantity | Relation | Point):
        same = Sameness(problem.stem)
        return all(provably_differ(problem.answer, item, same) for item in answer.items)
    if _is_another_shape(problem, answer):
        return True
    return _has_other_numbers(problem, key, text) or _is_altered(problem, option, strictly=False)


def _answers_a_denial(problem: Problem, key: str, text: str, answer: Answer) -> bool:
    if is_unlisted(key) or denies(text):
        return bool(_UNDEFINED.search(key) and _UNDEFINED.search(text)) and key[:2] != text[:2]
    if _UNCHANGED.search(key):
        same = Sameness(problem.stem)
        return not any(same(piece.answer, answer) for piece in problem.maths)
    return not isinstance(answer, Words)


def _is_another_band(key: str, text: str) -> bool:
    """Whether both say between which numbers the answer lies, and the bands do not overlap."""
    (frame, own), (other_frame, others) = _taken_apart(key), _taken_apart(text)
    if frame != other_frame or "between # and #" not in frame:
        return False
    ends = [exact(end.expr) if isinstance(end, Quantity) else None for end in (*own, *others)]
    match [end for end in ends if end is not None]:
        case [low, high, other_low, other_high]:
            return high <= other_low or other_high <= low
    return False


def _is_another_part(key: str, text: str) -> bool:
    """Whether they name sides with other ends, or angles with other vertices."""
    if len(key) != len(text) or not re.fullmatch("[A-Z]{4}|[A-Z]{6}", key + text):
        return False
    return set(key) != set(text) if len(key) == 2 else key[1] != text[1]


def _effect(steps: str) -> Answer | None:
    """What a run of operations, such as "- 4 then × 3", makes of x."""
    done = "x"
    for step in _STEP.findall(steps):
        done = f"({done}) {step}"
    if done == "x" or _STEP.sub("", steps).replace("then", "").strip(" ,"):
        return None
    return read_answer(done)


def _is_anything_but(problem: Problem, text: str) -> bool:
    """Whether it is the key with "not", "more than" or "less than" before it."""
    said = re.fullmatch(r"(?i)(?:not|(?:more|greater|less|fewer) than) (.+)", text)
    return bool(said and Sameness(problem.stem)(problem.answer, read_answer(said[1], problem.stem)))


def _is_named_too(problem: Problem, key: str, text: str) -> bool:
    """Whether the key and the option are two of the names that the stem gives."""
    names = [name.lower().rstrip(".") for name in (key, text)]
    is_brief = all(re.fullmatch(r"[a-z]{3,}(?: \w+)?", name) for name in names)
    return is_brief and all(re.search(rf"\b{name}\b", problem.lower) for name in names)


def _has_other_numbers(problem: Problem, key: str, text: str) -> bool:
    """Whether an answer in several parts is written just as the key is, but for its numbers."""
    is_sentence = problem.says(r"\b(?:statement|true|why|explain|reason)") and _LOOSE.search(key)
    if is_sentence or not isinstance(problem.answer, Words | Several):
        return False
    if _FIGURE.sub("#", key) != _FIGURE.sub("#", text) or re.search(
        r"than|least|most|about|between", key
    ):
        return False
    own, others = (sorted(map(Fraction, _FIGURE.findall(each))) for each in (key, text))
    return own != others


def _is_altered(problem: Problem, option: str, strictly: bool) -> bool:
    """Whether it is the key with a rival term, or with other numbers or signs, in its words."""
    if not isinstance(problem.answer, Words):
        return False
    if any(same_option(option, other) for other in swaps(problem)):
        return True
    key, text = plain(problem.key), plain(option)
    (frame, own), (other_frame, others) = _taken_apart(key), _taken_apart(text)
    words, other_words = _WORD.findall(frame), _WORD.findall(other_frame)
    if len(words) != len(other_words) or len(own) != len(others) or _LOOSE.search(key):
        return False
    swapped = [pair for pair in zip(words, other_words, strict=True) if pair[0] != pair[1]]
    if swapped:
        is_alone = len(swapped) == 1 and own == others
        ways = [] if ways_may_agree(problem) else [_EXCLUSIVE[-1]]
        kinds = [*_EXCLUSIVE[:-1], *ways] if is_alone else ways * ("-" not in key + text)
        return not strictly and all(any({*p} <= {*kind} for kind in kinds) for p in swapped)
    same = Sameness(problem.stem)
    changed = [index for index, pair in enumerate(zip(own, others, strict=True)) if not same(*pair)]
    if strictly:
        # The first number of a sentence may be its subject, of which another may be as true.
        is_subject = len(own) == 1 and frame.startswith("#")
        return len(changed) == 1 and not is_subject and is_plain_number(own[changed[0]])
    is_reordered = set(own) == set(others) and re.search(r"#(?:,| and| or| by| x| #) #", frame)
    return bool(changed) and not is_reordered


def _is_another_shape(problem: Problem, answer: Answer) -> bool:
    """Whether its structure alone, with no value worked out, makes it another answer."""
    match problem.answer, answer:
        case Quantity(expr), Relation(signs=signs):
            return "=" not in signs and bool(variables(expr))
        case Quantity(expr), Quantity(Op("/", (_, Num(under)))) if not under:
            return is_literal(expr)
        case Quantity(expr, unit), Quantity(other, other_unit) if expr == other:
            is_rescaled = {unit, other_unit} == {"°C", "°F"} and exact(expr) not in (0, -40)
            return is_rescaled or not powers_agree(unit, other_unit)
        case Several(items) as pair, Point(coords) if len(items) == len(coords):
            return [*assignments(pair)] == [*"xyz"[: len(coords)]]
        case Quantity(expr), Point():
            return is_literal(expr)
        case Clock(), Ratio((_, minutes)):
            return (exact(minutes) or 0) > 59
        case Several(items), Several(others) if Sameness(problem.stem).ordered:
            return items != others and Counter(items) == Counter(others)
    return False


def _taken_apart(text: str) -> tuple[str, list[Answer]]:
    """Its words with `#` for each piece of maths, and those pieces."""
    frame, found = plain(text), find_maths(text)
    for piece in reversed(found):
        frame = f"{frame[: piece.start]}#{frame[piece.end :]}"
    return re.sub(r"s\b|[. ]+$", "", " ".join(frame.lower().split())) or "#", [
        p.answer for p in found
    ]
