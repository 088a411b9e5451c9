"""What a bank teaches: which rules explain the distractors of each of its questions."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from inspect import getfile
from itertools import islice, pairwise
from pathlib import Path
from sys import intern

from misstep.choosing.shapes import overlap, shape_of
from misstep.core.progress import Progress
from misstep.core.records import MCQ, Bank, Question
from misstep.core.storage import cache_dir, whole_file
from misstep.engine import Analysis, analyse
from misstep.engine.understanding import MAX_STEM
from misstep.engine.wording import NUMBER
from misstep.maths import option_key, plain, same_question
from misstep.mistakes.rules import catalogue
from misstep.reading.readers import readers

_FROM_TOPIC = 10
"""How many questions of the same narrow topic join the neighbours that retrieval found."""
_OTHER_KEYS = 100
"""One stem may head thousands of questions. Only so many of their keys are judged for each."""


@dataclass(frozen=True)
class Precedent:
    """One question of a bank, and how the rules fared on it."""

    mcq: MCQ
    stem: str
    """With its notation set aside, which is too slow to do for a whole bank at every start."""
    contexts: tuple[str, str]
    outcomes: dict[str, tuple[int, float]]
    """For each source: how many options it offered, and how many of those the teacher used."""
    explained: dict[str, int]
    """For each mistake that alone produces one of the teacher's distractors: which one."""

    def repeats(self, question: Question) -> bool:
        return same_question(question, self.mcq.question)


@dataclass(frozen=True, slots=True)
class Neighbour:
    precedent: Precedent
    closeness: float
    """From 0 to 1, where 1 is the same question with other numbers."""


def contexts_of(analysis: Analysis) -> tuple[str, str]:
    """The kind of key and the kind of task, within which the rules' hit rates are counted."""
    problem = analysis.problem
    return shape_of(problem.key, problem.stem).kind, next(iter(analysis.contexts), "unread")


def popularity(mcq: MCQ) -> Callable[[str], float]:
    """Any option's worth: 0 unless it is one of the question's, and otherwise 1 on average.

    Worth follows the students' counts or shares, if every option has one. Counted answers are
    students' own, in whatever form they left them, so a number is known by its value.
    """
    stem, counts = mcq.question.stem, [d.count for d in mcq.distractors]
    is_counted = None not in counts
    given = counts if is_counted else [d.share for d in mcq.distractors]
    known = [float(share) for share in given if share is not None]
    if len(known) < len(given) or not sum(known):
        known = [1.0] * len(given)

    def identity(option: str) -> str:
        value = shape_of(option, stem).value if is_counted else None
        return option_key(option) if value is None else f"{value:.3g}"

    worth: dict[str, float] = defaultdict(float)
    for distractor, share in zip(mcq.distractors, known, strict=True):
        worth[identity(distractor.text)] += share * min(len(known), 3) / sum(known)
    return lambda option: worth.get(identity(option), 0.0)


def study(mcq: MCQ) -> Precedent:
    """Run the rules on a question, and compare what they give with its teacher's distractors."""
    analysis = analyse(mcq.question)
    worth = popularity(mcq)
    outcomes: dict[str, tuple[int, float]] = {}
    causes: dict[str, list[str]] = defaultdict(list)
    for candidate in analysis.mistakes + analysis.near_misses:
        option = option_key(candidate.text)
        offered, hits = outcomes.get(candidate.source, (0, 0.0))
        outcomes[candidate.source] = (offered + 1, hits + worth(candidate.text))
        if candidate.misconception:
            causes[option].append(candidate.source)
    explained: dict[str, int] = {}
    given = {(digits,) for digits in NUMBER.findall(analysis.problem.text)}
    for index, distractor in enumerate(mcq.distractors):
        sources = causes[option_key(distractor.text)]
        # A number that the stem gives is reached by too many routes to be put down to one.
        is_given = shape_of(distractor.text, mcq.question.stem).numbers in given
        if not is_given and len({source.partition("/")[0] for source in sources}) == 1:
            explained |= {source: index for source in sources if outcomes[source][0] == 1}
    return Precedent(mcq, option_key(mcq.question.stem), contexts_of(analysis), outcomes, explained)


def _studied(mcq: MCQ, folder: Path) -> Precedent:
    """A file for each question, so that a bank that grows, or a stopped study, loses nothing."""
    path = folder / sha256(mcq.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:32]
    with suppress(OSError, ValueError, TypeError):
        stem, (key, task), outcomes, explained = json.loads(path.read_bytes())
        # A few hundred sources recur in every question.
        outcomes = {intern(source): tuple(counts) for source, counts in dict(outcomes).items()}
        return Precedent(mcq, stem, (key, task), outcomes, explained)
    found = study(mcq)
    # The cache only saves time, so failing to write it stops nothing.
    with suppress(OSError), whole_file(path) as draft:
        draft.write_text(json.dumps([found.stem, found.contexts, found.outcomes, found.explained]))
    return found


class Precedents:
    """A studied bank. Each study is cached on disk, by the question and the rules' code."""

    def __init__(self, bank: Bank, progress: Progress | None = None) -> None:
        mcqs = [mcq for mcq in bank if mcq.distractors]
        folder = cache_dir() / "precedents" / rules_digest()
        self.all: list[Precedent] = []
        for mcq in mcqs:
            self.all.append(_studied(mcq, folder))
            if progress:
                progress("Fitting to the bank", len(self.all), len(mcqs))
        self._by_question = {precedent.mcq.question: precedent for precedent in self.all}
        self._by_topic: dict[str, list[Precedent]] = defaultdict(list)
        self._by_stem_and_key: dict[str, dict[str, list[Precedent]]] = defaultdict(dict)
        for precedent in self.all:
            question = precedent.mcq.question
            by_key = self._by_stem_and_key[precedent.stem]
            by_key.setdefault(option_key(question.key), []).append(precedent)
            for topic in question.topics[-1:]:
                self._by_topic[topic].append(precedent)

    def copies_of(self, question: Question) -> list[Precedent]:
        """The question itself, if the bank has it under any id. It must teach nothing."""
        by_key = self._by_stem_and_key.get(option_key(question.stem), {})
        keys = dict.fromkeys([option_key(question.key), *islice(by_key, _OTHER_KEYS)])
        return [p for key in keys for p in by_key.get(key, ()) if p.repeats(question)]

    def neighbours(self, question: Question, found: Iterable[tuple[MCQ, float]]) -> list[Neighbour]:
        """Those that retrieval `found`, and some on the same topic, closest first."""
        cosines = {mcq.question: cosine for mcq, cosine in found}
        floor = min(cosines.values(), default=0.0)
        for topic in question.topics[-1:]:
            for precedent in self._by_topic.get(topic, [])[:_FROM_TOPIC]:
                cosines.setdefault(precedent.mcq.question, floor)
        near = [
            Neighbour(self._by_question[other], _closeness(question, other, cosine))
            for other, cosine in cosines.items()
            if not self._by_question[other].repeats(question)
        ]
        return sorted(near, key=lambda neighbour: -neighbour.closeness)

    def sharing_an_option(self, question: Question) -> list[Precedent]:
        """Other questions that have this one's key, in words, among their options."""
        sharing = self._by_words.get(option_key(question.key), [])
        return [precedent for precedent in sharing[:_FROM_TOPIC] if not precedent.repeats(question)]

    @cached_property
    def _by_words(self) -> dict[str, list[Precedent]]:
        index = defaultdict(list)
        for precedent in self.all:
            mcq = precedent.mcq
            for text in (mcq.question.key, *(d.text for d in mcq.distractors)):
                if re.search(r"(?<![\\a-z{])[A-Za-z]{3}", text):
                    index[option_key(text)].append(precedent)
        return index


def _closeness(question: Question, other: Question, cosine: float) -> float:
    """Meaning alone pairs questions that have nothing but a story in common, so form counts too."""
    keys = shape_of(question.key, question.stem), shape_of(other.key, other.stem)
    shared = len(set(question.topics).intersection(other.topics))
    wording = overlap(_phrases(question.stem), _phrases(other.stem))
    topic = shared / len(question.topics) if question.topics and other.topics else wording
    form = ((keys[0].kind == keys[1].kind) + (keys[0].outline == keys[1].outline)) / 2
    return 0.35 * max(0.0, 2 * cosine - 1) + 0.3 * wording + 0.2 * topic + 0.15 * form


@lru_cache(maxsize=32768)
def _phrases(stem: str) -> frozenset[str]:
    """Its pairs of adjacent words, with numbers and letters blanked out."""
    text = re.sub(r"\b[a-z]\b", "x", re.sub(r"\d+", "0", plain(stem[:MAX_STEM]).lower()))
    words = ["", *re.findall(r"[a-z]+|\S", text), ""]
    return frozenset(map(" ".join, pairwise(words)))


def rules_digest() -> str:
    """Changes with the code of any rule, a user's own included."""
    known = catalogue()
    functions = [*readers().readers.values(), *(rule.run for rule in known.rules.values())]
    files = {Path(getfile(function)) for function in functions}
    for package in ("maths", "tasks", "reading", "mistakes", "engine", "choosing"):
        files |= set((Path(__file__).parents[1] / package).rglob("*.py"))
    digest = sha256(" ".join(sorted(known.rules)).encode())
    for path in sorted(filter(Path.is_file, files)):
        digest.update(path.read_bytes())
    # A rule typed into a notebook has no file.
    for function in functions:
        if not function.__module__.startswith("misstep."):
            digest.update(function.__code__.co_code + repr(function.__code__.co_consts).encode())
    return digest.hexdigest()[:16]
