"""Turn a bank into examples for the ranker, so that no question's features see its own answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from misstep.choosing.adviser import Adviser, Search
from misstep.choosing.candidates import near_misses_for
from misstep.choosing.features import Evidence, Features, Option, describe, merged, rates_of
from misstep.choosing.precedents import popularity
from misstep.choosing.ranker import suggested
from misstep.choosing.tally import Tally
from misstep.core.progress import Progress
from misstep.core.records import MCQ, Bank, Distractor, Question
from misstep.engine import analyse
from misstep.maths import option_key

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
    places: dict[str, int]


def examples(
    whole: Adviser,
    searcher: Callable[[Bank], Search],
    suggestions: Mapping[Question, Sequence[Distractor]],
    progress: Progress | None = None,
) -> Iterator[Example]:
    """Each question with no bank, with a small one and with the whole, as users will have it.

    Hit rates come from the other folds. Leaving out just the one question would leak, since a
    rule's rate would then be a little lower exactly where it was right.
    """
    precedents = whole.precedents.all
    folds = [Random(option_key(p.mcq.question.stem)).randrange(FOLDS) for p in precedents]
    done = 0
    for fold in range(FOLDS):
        others = [p for p, at in zip(precedents, folds, strict=True) if at != fold]
        tally = Tally.of(others)
        few = Bank(p.mcq for p in Random(fold).sample(others, min(_SMALL_BANK, len(others))))
        small = Adviser(few, searcher(few))
        for mcq in (p.mcq for p, at in zip(precedents, folds, strict=True) if at == fold):
            question, worth = mcq.question, popularity(mcq)
            analysis = analyse(question)
            own = analysis.mistakes + analysis.near_misses
            pools = [
                (
                    "no_bank",
                    analysis.mistakes + near_misses_for(analysis, 3, tally),
                    Evidence(tally),
                ),
                ("small_bank", own + small.analogies(question), small.evidence(question, tally)),
                (
                    "bank",
                    pooled := own + whole.analogies(question),
                    evidence := Evidence(tally, tally, None, whole.neighbours(question)),
                ),
            ]
            if question in suggestions:
                pools.append(("model", [*pooled, *suggestions[question]], evidence))
            for setting, candidates, known in pools:
                is_right = analysis.judge.why_right
                sound = {k: o for k, o in merged(candidates).items() if not is_right(o[0].text)}
                options = list(sound.values())
                rows = describe(analysis, options, rates_of(analysis, options, known), known)
                worths = [worth.get(option, 0.0) for option in sound]
                yield Example(setting, fold, options, rows, worths, mcq, suggested(candidates))
            done += 1
            if progress:
                progress("Describing options", done, len(precedents))
