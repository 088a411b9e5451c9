"""Edit an option's own text, which keeps its notation as it is."""

import re
from collections.abc import Mapping
from fractions import Fraction

from misstep.maths import plain

NUMBER = re.compile(r"(?<![\d.])(?:(?<![(,])\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?")

DENIES = (
    r"(?i)enough|more info|impossible|possible|can(?:not|'t| not)|does ?n[o']t|\bno(?:ne|t)?\b"
    r"|neither|already"
)
"""Matches an option that says that there is no answer."""

_DENIED = {verb: f"{verb} not" for verb in ("is", "are", "was", "were", "will")}
_DENIED |= {"has": "does not have", "have": "do not have", "can": "cannot", "=": "≠"}
_DENIED |= {f"{verb}s": f"does not {verb}" for verb in ("equal", "lie", "end", "divide", "rain")}
_DENIED = {denied: verb for verb, denied in _DENIED.items()} | _DENIED
VERB = re.compile(rf"(?<!\S)(?:{'|'.join(_DENIED)})(?!\S)")
_HEDGED = re.compile(
    r"(?i)\b(?:some\w*|any|all|both|no|never|only|or|if|when|which|that|because|so|may|might)\b"
)

_COMMAND = re.compile(r"\\(?:begin|end)\{\w+\*?\}(?:\{[lcr| ]*\})?|\\(?:text)?color\{\w+\}")


def outside_commands(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that are no part of a LaTeX environment's name or of a colour."""
    if not _COMMAND.search(text):
        return list(pattern.finditer(text))
    spans = [match.span() for match in _COMMAND.finditer(text)]
    return [m for m in pattern.finditer(text) if not any(a <= m.start() < b for a, b in spans)]


def edited(text: str, changes: Mapping[re.Match[str], str]) -> str:
    """`text` with each of its matches replaced."""
    for match in sorted(changes, key=lambda match: -match.start()):
        text = text[: match.start()] + changes[match] + text[match.end() :]
    return text


def cased_like(model: str, text: str) -> str:
    """`text` with the capitals of `model`."""
    if model.isupper() and len(model) > 1:
        return text.upper()
    return text[:1].upper() + text[1:] if model[:1].isupper() else text


def negated(clause: str) -> str:
    """A clause with one plain verb, denied or no longer denied. Nothing, if it is any harder."""
    verbs = list(VERB.finditer(clause))
    is_plain = len(verbs) == 1 and not _HEDGED.search(clause)
    return edited(clause, {verbs[0]: _DENIED[verbs[0][0]]}) if is_plain else ""


def rule_like(model: str, rule: str) -> str:
    """A term-to-term rule such as "add 3", with as many words round it as `model` has."""
    if re.fullmatch(r"[-+×÷] ?[\d./]+", plain(model)):
        for words, sign in (
            ("add", "+"),
            ("subtract", "-"),
            ("multiply by", "×"),
            ("divide by", "÷"),
        ):
            rule = re.sub(rf"^{words} (?=\S+$)", f"{sign} ", rule)
    if "previous" in model and "previous" not in rule:
        rule = re.sub(r"^(multiply|divide|double|square)\b", r"\1 the previous term", rule)
        rule = re.sub(r"^add \S+$", r"\g<0> to the previous term", rule)
        rule = re.sub(r"^subtract \S+$", r"\g<0> from the previous term", rule)
    opening = re.match(r"To (?:get|find) the next term,? (?:you )?", model)
    return opening[0].lower() + rule if opening else rule


def count_like(model: str, count: int | Fraction) -> str:
    """A number of solutions in words, where `model` gives one so, and otherwise nothing."""
    said = re.fullmatch(r"(?i)(?:[a-z ]+?( real)? solutions?|infinitely many)\.?", model)
    if not said or count not in (0, 1, 2):
        return ""
    number, real = ("No", "Exactly one", "Exactly two")[int(count)], said[1] or ""
    return f"{number}{real} solution" + "s" * (count == 2 or bool(real and not count))


def with_ordinals(text: str) -> str:
    """With each number's own ending, as in 32nd, or nothing if one cannot be a position."""
    if re.search(r"[-./]\d+(?:st|nd|rd|th)\b", text):
        return ""

    def ended(found: re.Match[str]) -> str:
        is_teen = found[1][-2:-1] == "1"
        return found[1] + (
            "th" if is_teen else {"1": "st", "2": "nd", "3": "rd"}.get(found[1][-1], "th")
        )

    return re.sub(r"(\d+)(?:st|nd|rd|th)\b", ended, text)
