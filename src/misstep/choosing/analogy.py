"""Carry the distractors of a question's neighbours across to its own numbers and names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import permutations

from misstep.choosing.precedents import Neighbour, Precedent
from misstep.choosing.shapes import shape_of
from misstep.core.records import Distractor, Question
from misstep.engine import Analysis
from misstep.engine.presenting import MAX_OPTION
from misstep.engine.problem import Problem
from misstep.engine.understanding import MAX_STEM
from misstep.engine.wording import DENIES, NUMBER, edited, outside_commands
from misstep.maths import MathsError, Quantity, Words, is_picture, plain, read_answer
from misstep.maths.markup import is_latex

MOST_NEIGHBOURS = 6
SAME_MISTAKE = 0.5
"""The closeness at which a teacher's name for a mistake is trusted to fit the new question."""

_MOST_NUMBERS = 8
_BRIEF = 6
_TERM = 3
"""The most words in an option that names something, and so makes no claim."""
_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]+")
_TOKEN = re.compile(rf"{NUMBER.pattern}|[A-Za-z]+|\S")


def analogies(
    analysis: Analysis, neighbours: Sequence[Neighbour], sharing: Sequence[Precedent] = ()
) -> list[Distractor]:
    """Candidates from the closest neighbours, each scored with its neighbour's closeness."""
    problem = analysis.problem
    if is_picture(problem.key) or not problem.key:
        return []
    found = [
        d for near in neighbours if near.closeness >= SAME_MISTAKE for d in _rerun(analysis, near)
    ]
    # A blind edit could be a second right answer, and two claims allow only four verdicts.
    if analysis.judge.open_ended or analysis.judge.understanding.dispute:
        return found
    for near in neighbours[:MOST_NEIGHBOURS]:
        mcq = near.precedent.mcq
        mapping = _Mapping(mcq.question, problem)
        for distractor in mcq.distractors:
            for how, text in mapping.carry(distractor.text):
                source = f"analogy:{mcq.question.id}/{how}"
                found.append(Distractor(text=text, source=source, score=near.closeness))
    # "None of these" says nothing of what the other options are.
    for precedent in () if re.search(DENIES, problem.key) else sharing:
        mcq = precedent.mcq
        for text in (mcq.question.key, *(d.text for d in mcq.distractors)):
            if not re.search(r"\d", text) and _is_general(text, mcq.question, problem):
                source = f"analogy:{mcq.question.id}/sibling"
                found.append(Distractor(text=_dressed(text, problem), source=source, score=0.5))
    return [d for d in found if d.working or _is_fit(d.text, analysis)]


def _is_fit(option: str, analysis: Analysis) -> bool:
    return bool(option) and _belongs(option, analysis.problem) and analysis.admits(option, True)


def _rerun(analysis: Analysis, near: Neighbour) -> Iterator[Distractor]:
    """The mistakes that ran on both questions, under the name that the teacher gave them."""
    precedent = near.precedent
    if precedent.contexts[1] not in analysis.contexts:
        return
    for candidate in analysis.mistakes:
        # A wrong verdict or word has a cause in its own question alone.
        if candidate.source in precedent.explained and re.search(r"\d", candidate.working):
            named = precedent.mcq.distractors[precedent.explained[candidate.source]].misconception
            # Nor does a name with numbers in it, such as a wrong conversion factor, travel.
            if re.fullmatch(r"\D+", named) and not candidate.source.startswith("mistake:verdicts."):
                source = f"analogy:{precedent.mcq.question.id}/mistake"
                changes = {"misconception": named, "source": source, "score": near.closeness}
                yield candidate.model_copy(update=changes)


@dataclass(frozen=True)
class _Mapping:
    """How the numbers and names of a neighbour correspond to those of the problem."""

    neighbour: Question
    problem: Problem

    @cached_property
    def _pairs(self) -> list[tuple[str, str]]:
        """The key's first. Aligning is slow, and many options need none."""
        old, new = self.neighbour, self.problem
        return [*_aligned(old.key, new.key), *_aligned(old.stem, new.stem)]

    @cached_property
    def numbers(self) -> list[tuple[Decimal, Decimal]]:
        pairs = ((_value(a), _value(b)) for a, b in self._pairs if (a[0] + b[0]).isdigit())
        return list(dict.fromkeys(pairs))[:_MOST_NUMBERS]

    @cached_property
    def names(self) -> dict[str, str]:
        return {
            a: b
            for a, b in reversed(self._pairs)
            if _is_name(a) and _is_name(b) and (len(a) == 1) == (len(b) == 1)
        }

    def carry(self, option: str) -> Iterator[tuple[str, str]]:
        """The option redone for the problem, and how that was done."""
        if is_picture(option) or len(option) > MAX_OPTION:
            return
        sites = outside_commands(NUMBER, option)
        keys = [shape_of(q.key, q.stem) for q in (self.neighbour, self.problem)]
        same_form = keys[0].kind == keys[1].kind
        if sites and (not same_form or len(sites) > _MOST_NUMBERS):
            return
        words = outside_commands(_WORD, option)
        renamed = {w: self.names[w[0]] for w in words if _is_name(w[0]) and w[0] in self.names}
        rest = edited(option, dict.fromkeys(renamed, ""))
        if not _is_general(rest, self.neighbour, self.problem):
            return
        if not sites:
            is_words = shape_of(option, self.neighbour.stem).kind == "words"
            # Another question's sentence may well be true of this one.
            is_claim = is_words and len(words) > _TERM and not re.search(DENIES, option)
            if (same_form or is_words) and not is_claim:
                yield "copied", _dressed(edited(option, renamed), self.problem)
            return
        ways = [list(dict(self._counterparts(site)).items()) for site in sites]
        for rank in range(3 if len(sites) == 1 else 2) if all(ways) else ():
            chosen = [way[min(rank, len(way) - 1)] for way in ways]
            if rank < max(map(len, ways)):
                changes = {site: new for site, (new, _) in zip(sites, chosen, strict=True)}
                how = "substituted" if all(direct for _, direct in chosen) else "derived"
                text = _dressed(edited(option, changes | renamed), self.problem, self.neighbour)
                yield ("guessed" if rank else how), text

    def _counterparts(self, site: re.Match[str]) -> Iterator[tuple[str, bool]]:
        """The problem's number for one in an option, by the simplest account of it first."""
        target = _value(site[0])
        if re.search(r"\^\{?$", site.string[: site.start()]) and all(
            a != target for a, _ in self.numbers
        ):
            yield site[0], True
        for old, new, direct in self._accounts:
            if old == target and new >= 0 and (new % 1 == 0 or target % 1) and len(str(new)) < 12:
                yield f"{new.normalize():f}", direct
        if target in (0, 1, 10, 100, 90, 180, 360):
            yield site[0], False

    @cached_property
    def _accounts(self) -> list[tuple[Decimal, Decimal, bool]]:
        """Each simple formula's value on the neighbour's numbers, and on the problem's."""
        accounts = [(old, new, True) for old, new in self.numbers]
        for (a, x), (b, y) in permutations(self.numbers, 2):
            accounts += [(a + b, x + y, False), (a - b, x - y, False), (a * b, x * y, False)]
            accounts += [(a / b, x / y, False)] if b and y else []
        for a, x in self.numbers:
            accounts += [(a * by, x * by, False) for by in map(Decimal, ("2", ".5", "10", ".1"))]
            accounts += [(a + 1, x + 1, False), (a - 1, x - 1, False), (a * a, x * x, False)]
        return accounts


def _value(digits: str) -> Decimal:
    return Decimal(digits.replace(",", "")[:20])


@lru_cache(maxsize=8192)
def _tokens(text: str) -> tuple[list[str], list[str]]:
    tokens = _TOKEN.findall(plain(text[:MAX_STEM]))[:150]
    return tokens, ["0" if token[0].isdigit() else token.lower() for token in tokens]


def _aligned(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Pairs of tokens that play the same part in two texts."""
    (a, blank_a), (b, blank_b) = _tokens(old), _tokens(new)
    counted = [[token for token in tokens if token[0].isdigit()] for tokens in (a, b)]
    in_step = len(counted[0]) == len(counted[1])
    yield from zip(*counted, strict=True) if in_step else ()
    if blank_a == blank_b:
        return
    for tag, i, end_i, j, end_j in SequenceMatcher(None, blank_a, blank_b, False).get_opcodes():
        if tag != "equal" or not in_step:
            yield from zip(a[i:end_i], b[j:end_j], strict=True) if end_i - i == end_j - j else ()


def _is_name(word: str) -> bool:
    return word.isalpha() and (len(word) == 1 or word[0].isupper())


def _is_general(option: str, origin: Question, problem: Problem) -> bool:
    """Whether it is free of letters, names and things that belong to its own question alone."""
    words = [word for word in _tokens(option)[0] if word.isalpha()]
    named = [word for word in words if len(word) not in (2, 3) or word[0].isupper()]
    own = set(named).intersection(_tokens(origin.stem)[0]) - {"a", "A"}
    if {word.lower() for word in own}.issubset(_tokens(problem.stem)[1] + _tokens(problem.key)[1]):
        return True
    return isinstance(answer := read_answer(option, origin.stem), Quantity) and bool(answer.unit)


def _belongs(option: str, problem: Problem) -> bool:
    """Whether another question's option in words could stand beside this key."""
    text, key = plain(option), plain(problem.key)
    if re.search(r"\d", text) or not isinstance(read_answer(option, problem.stem), Words):
        return len(text) > 1 or not text.isalpha() or not key.isupper()
    if re.match(r"(?:Only|Both|Neither)\b", text):
        return bool(re.match(r"(?i)only|both|neither", key) or problem.says(r"\bwho\b"))
    if text.isupper():
        return key.isupper() and (len(text) == 1) == (len(key) == 1)
    length = len(text.split())
    if not re.search("[a-z]{3}", text) or (re.search(DENIES, text) and length <= _BRIEF):
        return True
    is_worded = isinstance(problem.answer, Words) and re.search("[a-z]{3}", key, re.IGNORECASE)
    restates = re.search(rf"(?i)(?:=|\bis) {re.escape(key)}$", text)
    return bool(is_worded) and not restates and length <= 2 * len(key.split()) + 1


def _dressed(text: str, problem: Problem, origin: Question | None = None) -> str:
    """In the key's style, which may not be the bank's. Nothing if its unit does not belong."""
    answer = read_answer(text, problem.stem)
    if isinstance(answer, Words):
        return " ".join((text if is_latex(problem.stem + problem.key) else plain(text)).split())
    if isinstance(answer, Quantity) and origin:
        key = read_answer(origin.key, origin.stem)
        if answer.unit == getattr(key, "unit", ""):
            answer = Quantity(answer.expr)
        elif getattr(key, "unit", "") != problem.style.unit:
            return ""
    try:
        return problem.style.write(answer)
    except MathsError:
        return ""
