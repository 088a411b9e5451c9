"""Turn a bank into examples for the ranker, so that no question's features see its own answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from zlib import crc32

from misstep.choosing.adviser import Adviser, Search
from misstep.choosing.candidates import near_misses_for
from misstep.choosing.features import Evidence, Features, Option, describe, merged, rates_of
from misstep.choosing.precedents import Precedent, popularity
from misstep.choosing.tally import Tally
from misstep.core.progress import Progress
from misstep.core.records import MCQ, Bank, Distractor, Question
from misstep.engine import analyse

FOLDS = 10
_SMALL_BANK = 30


@dataclass(frozen=True)
class Example:
    """One question's options, as the ranker would see them in one setting."""

    setting: str
    fold: int
    options: list[Option]
    rows: list[Features]
    worth: list[float]
    """Of each option: 0 unless the teacher used it."""
    mcq: MCQ
    suggested: list[str]


def examples(
    whole: Adviser,
    others: Sequence[Precedent],
    searcher: Callable[[Bank], Search],
    suggestions: Mapping[Question, Sequence[Distractor]],
    progress: Progress | None = None,
) -> Iterator[Example]:
    """Each question with no bank and, unless it is of the `others`, with a small one and the whole.

    Hit rates come from the other folds. Leaving out just the one question would leak, since a
    rule's rate would then be a little lower exactly where it was right.
    """
    banked, done = whole.precedents.all, 0
    in_bank = {precedent.mcq.question for precedent in banked}
    for fold in range(FOLDS):
        rest = [p for p in banked if _fold(p) != fold]
        tally, of_bank = Tally.of([*rest, *(p for p in others if _fold(p) != fold)]), Tally.of(rest)
        few = Bank(p.mcq for p in Random(fold).sample(rest, min(_SMALL_BANK, len(rest))))
        small = Adviser(few, searcher(few))
        for mcq in (p.mcq for p in (*banked, *others) if _fold(p) == fold):
            question, worth = mcq.question, popularity(mcq)
            analysis = analyse(question)
            mistakes = [d for d in analysis.mistakes if not worth(d.text) or _has_hit(d, tally)]
            alone = mistakes + near_misses_for(analysis, 3, tally)
            pools = [("no_bank", alone, Evidence(tally))]
            if question in suggestions:
                pools.append(("model", [*alone, *suggestions[question]], Evidence(tally)))
            if question in in_bank:
                own = mistakes + analysis.near_misses
                known = Evidence(tally, of_bank, None, whole.neighbours(question))
                pools.append(("bank", own + whole.analogies(question), known))
                known = small.evidence(question, tally)
                pools.append(("small_bank", own + small.analogies(question), known))
            for setting, candidates, known in pools:
                is_right = analysis.judge.why_right
                options = [o for o in merged(candidates).values() if not is_right(o[0].text)]
                rows = describe(analysis, options, rates_of(analysis, options, known), known)
                worths = [worth(option[0].text) for option in options]
                offered = [d.text for d in suggestions.get(question, ())]
                yield Example(setting, fold, options, rows, worths, mcq, offered)
            done += 1
            if progress:
                progress("Describing options", done, len(banked) + len(others))


def _has_hit(mistake: Distractor, tally: Tally) -> bool:
    """A rule that is right on no other question may have been written from this one."""
    names, slash, variant = mistake.source.removeprefix("mistake:").partition("/")
    return all(tally.at(f"mistake:{name}{slash}{variant}")[1] for name in names.split("+"))


def _fold(precedent: Precedent) -> int:
    return crc32(precedent.stem.encode()) % FOLDS
