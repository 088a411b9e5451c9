"""Results as the review page holds them, whether it is served or exported."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from misstep.core.records import TOO_FEW, Result
from misstep.engine import judge_of
from misstep.formats.lines import PEOPLE, Line, to_line
from misstep.formats.papers.printed import fitted
from misstep.formats.plain_maths import shown
from misstep.maths import Sameness, read_answer

USUAL = 3

_MAY_BE_MARKED_UP = re.compile(r"[\\$^*<>\n\r√]|![\[=]|sqrt|\+/-")
_OF_A_QUESTION = ("stem", "key", "explanation", "error")
_OF_AN_OPTION = ("text", "misconception", "working", "feedback", "reason", "right")
_LISTS = ("distractors", "runners_up", "reference", "dropped")
_OWN_WORDS = [
    (re.compile(pattern, re.S), words)
    for pattern, words in [
        (r"^The rule \S+ failed.*", "Part of Misstep failed on this question, so check it."),
        (r"^The model failed, so .*?: ", "The model failed: "),
        (r"The key is blank, and (.*) Fill it in\.", r"\1 Edit the question to give it."),
        (r"(options are guesses): .*", r"\1: no known mistake leads to them."),
        (r"the true answer, which the key is not", "Misstep gets it as the answer"),
        (r"(^|: )the key's value", r"\1it has the same value"),
        (r"\b([Tt]he|its) key\b", r"\1 answer"),
        (r"\bdistractor", "option"),
    ]
]


def page_line(result: Result) -> Line:
    """A person's distractor that is the key in another form has `right`, which says why."""
    line, question = to_line(result), result.question
    # A run has already judged its own options, and any that it gave a proof.
    own = [o for o in line["distractors"] if o.get("source", "") in PEOPLE and not o.get("proof")]
    if own and question.key.strip():
        # Reading a whole question costs ten times what comparing its answers does.
        same, key = Sameness(question.stem), read_answer(question.key, question.stem)
        for option in own:
            is_alike = same(key, read_answer(option["text"], question.stem))
            if is_alike and (why := judge_of(question).why_right(option["text"])):
                option["right"] = why
    return line


def wanted(results: Sequence[Result]) -> int:
    """How many distractors these questions were meant to have."""

    def asked_for(result: Result) -> int:
        short = (re.match(rf"{TOO_FEW}\d+ of (\d+)", note) for note in result.notes)
        return next((int(match[1]) for match in short if match), len(result.distractors))

    counts = Counter(filter(None, map(asked_for, results)))
    return max(counts, key=lambda count: (counts[count], -abs(count - USUAL)), default=USUAL)


def texts_in(line: Line) -> Iterator[str]:
    """Of a line, or of some of its fields."""
    yield from (line[name] for name in _OF_A_QUESTION if line.get(name))
    for option in (option for name in _LISTS for option in line.get(name) or ()):
        yield from (option[name] for name in _OF_AN_OPTION if option.get(name))


def markup(texts: Iterable[str]) -> dict[str, str]:
    """The HTML of each text that is more than plain words."""
    return {t: fitted(shown(t)) for t in dict.fromkeys(texts) if _MAY_BE_MARKED_UP.search(t)}


def markup_of(lines: Iterable[Line]) -> dict[str, str]:
    """For every text of these lines. The engine's remarks are put in a teacher's words."""
    lines = list(lines)
    found = markup(text for line in lines for text in texts_in(line))
    for line in lines:
        reasons = (option["reason"] for option in line.get("dropped") or ())
        for remark in filter(None, (line.get("error"), *(line.get("notes") or ()), *reasons)):
            if remark not in found or in_own_words(remark) != remark:
                found[remark] = fitted(shown(in_own_words(remark)))
    return found


def in_own_words(remark: str) -> str:
    for pattern, words in _OWN_WORDS:
        remark = pattern.sub(words, remark)
    return remark
