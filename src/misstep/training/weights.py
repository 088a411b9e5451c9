"""Refit the small model of the `ranked` graph, as a tracked run."""

from collections.abc import Sequence
from pathlib import Path

from misstep.choosing.adviser import Adviser, Search
from misstep.choosing.examples import examples
from misstep.choosing.precedents import Precedents
from misstep.choosing.tally import Tally
from misstep.choosing.weights import Weights, shipped
from misstep.core.errors import InputError
from misstep.core.extras import require_local
from misstep.core.progress import Progress
from misstep.core.records import Bank, Distractor, Question
from misstep.formats import as_bank, protect_inputs, read_results
from misstep.formats.files import saving
from misstep.retrieval import MPNET, Retriever
from misstep.tracking import start_run

FEWEST_QUESTIONS = 100


def train_weights(
    bank: str | Path | Bank,
    out: Path,
    suggestions: Path | None = None,
    *,
    also: Sequence[str | Path | Bank] = (),
    encoder: str = MPNET,
    progress: Progress | None = None,
) -> tuple[Path, dict[str, float]]:
    """Write `weights.json` in the folder `out`. Returns its path and the held-out scores.

    `suggestions` is a model's result file for some of the bank's questions, from which to learn
    how far to trust that model. Without it the shipped blend is kept. The questions of `also`,
    such as other publishers', are learned from as well, but are not embedded or drawn on.
    """
    require_local("Fitting weights")
    from misstep.choosing.fitting import fit

    bank = as_bank(bank)
    usable = len({mcq.question.stem for mcq in bank if mcq.distractors})
    if usable < FEWEST_QUESTIONS:
        raise InputError(
            f"New weights need {FEWEST_QUESTIONS} different stems with distractors, and "
            f"{bank.source or 'the bank'} has {usable}. Give a smaller bank as --bank, which "
            "adapts the shipped weights to it."
        )
    if out.is_file():
        raise InputError(f"{out} is a file. Give a folder to write weights.json in.")
    path = out / "weights.json"
    protect_inputs(path, *filter(None, [suggestions]))
    more = Bank(mcq for other in also for mcq in as_bank(other))
    offered = _read_suggestions(suggestions, Bank([*bank, *more])) if suggestions else {}

    def searcher(questions: Bank) -> Search:
        retriever = Retriever(questions, encoder=encoder)
        retriever.prepare(progress=progress)
        return retriever.search

    about = {"questions": usable, "digest": bank.digest, "suggestions": len(offered)}
    about["also"] = len(more)
    with start_run("weights", kind="ranking", params={**about, "encoder": encoder}) as run:
        run.log_dataset(bank.source, bank.digest, "training")
        adviser = Adviser(bank, searcher(bank), progress)
        others = Precedents(more, progress).all
        fitted = fit(examples(adviser, others, searcher, offered, progress))
        tally = Tally.of([*adviser.precedents.all, *others])
        blend, prices = fitted.blend or shipped().blend, fitted.prices or shipped().prices
        with saving(path, [bank.digest]) as draft:
            Weights(tally, fitted.network, blend, about, prices).save(draft)
        run.log_metrics(fitted.matches)
        run.log_files(path, "weights")
    return path, fitted.matches


def _read_suggestions(path: Path, bank: Bank) -> dict[Question, list[Distractor]]:
    questions = {(mcq.question.stem, mcq.question.key): mcq.question for mcq in bank}
    offered = {
        question: [Distractor(text=d.text, source="llm") for d in result.distractors]
        for result in read_results(path)
        if (question := questions.get((result.question.stem, result.question.key)))
        and result.distractors
    }
    if not offered:
        raise InputError(f"{path} has distractors for none of the bank's questions.")
    return offered
