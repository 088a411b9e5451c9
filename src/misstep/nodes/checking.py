"""Remove the candidates that must not be offered, and say why."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from misstep.core.errors import InputError
from misstep.core.records import TOO_FEW, Call, Distractor, Dropped, Question
from misstep.core.state import Node, State, Update, as_read
from misstep.engine import Judge, judge_of
from misstep.maths import Words, is_picture, option_key

REPEAT = "it repeats another option"
PICTURE = "it is a picture that does not exist for this question"
EMPTY = "it is empty"
TOO_LONG = "it is too long to be an option"
UNPROVED = "it is not known to be wrong"
VETOED = "a node vetoed it"
ALONE = "it says that there is no answer, and no other option was found to stand beside it"

_ROOMY = 400
"""No option this short is too long. Beyond it, one may be four times as long as the key."""


def check(n: int | None = 3, *, strict: bool = False) -> Node:
    """Set `distractors` to the first `n` sound candidates, or to all of them if `n` is None.

    It works from all the candidates so far and replaces what it set before, so it can run again
    in a loop or after an inner graph's own check.

    A right answer is always dropped, and so is whatever a node has vetoed. With `strict`, so is
    whatever is not known to be wrong, and the rest get their proofs.
    """
    if n is not None and not (isinstance(n, int) and n > 0):
        raise InputError("check takes the number of distractors, as in check() or check(4).")

    def check(state: State) -> Update:
        question = state["question"]
        borrowed = {d for mcq in state.get("examples", []) for d in mcq.distractors}
        sound, dropped = screen(question, state.get("candidates", []), borrowed, strict, state)
        wanted = len(sound) if n is None else n
        return {
            "distractors": sound[:wanted],
            "runners_up": sound[wanted:],
            "dropped": dropped,
            "shortfall": shortfall(question, len(sound), wanted, dropped, state.get("calls", [])),
        }

    return check


def screen(
    question: Question,
    candidates: Iterable[Distractor],
    borrowed: Collection[Distractor] = (),
    strict: bool = False,
    state: State | None = None,
) -> tuple[list[Distractor], list[Dropped]]:
    """The sound candidates in order, and the rest. `borrowed` were written for other questions.

    `state` has the vetoes, the second opinions and a model's task. That task can show an option to
    be right, and give its proof to one that is fit to offer, but it makes none fit.
    """
    state = state or {"question": question}
    read, judge = judge_of(as_read(state)), judge_of(question)
    vetoes = {option_key(veto.text): veto.reason or VETOED for veto in state.get("vetoed", [])}
    cleared = set(map(option_key, state.get("cleared", [])))
    sound: dict[str, Distractor] = {}
    dropped: list[Dropped] = []
    for candidate in candidates:
        own = candidate.source == "teacher" and candidate not in borrowed
        key = option_key(candidate.text)
        reason = REPEAT if key in sound else _fault(question, candidate.text, own)
        if not (reason or own):
            reason = vetoes.get(key) or read.why_right(candidate.text)
        if strict and not reason:
            candidate = _with_its_proof(candidate, read, judge)
            is_proved = candidate.proof and read is judge
            is_fit = own or is_proved or key in cleared or judge.allows(candidate.text)
            reason = None if is_fit else UNPROVED
        if reason:
            dropped.append(Dropped(text=candidate.text, reason=reason, source=candidate.source))
        else:
            sound[key] = candidate
    kept = list(sound.values())
    if strict and all(d.source.startswith("near-miss:stock.denial") for d in kept):
        return [], dropped + [Dropped(text=d.text, reason=ALONE, source=d.source) for d in kept]
    return kept, dropped


def _with_its_proof(candidate: Distractor, read: Judge, unaided: Judge) -> Distractor:
    """A proof that came with it counts only if it is from a mistake run on this question."""
    verdict = read.verdict(candidate.text)
    proof = verdict.reason if verdict.status == "wrong" else ""
    if read is not unaided and read.one_answer and not unaided.one_answer:
        # Only the model's task says that there is one answer, and it may have found one of many.
        proof = ""
    elif not proof and candidate.source.startswith("mistake:"):
        return candidate
    return candidate if proof == candidate.proof else candidate.model_copy(update={"proof": proof})


def _fault(question: Question, text: str, teachers_own: bool) -> str | None:
    if not text.strip():
        return EMPTY
    if not teachers_own:
        if is_picture(text):
            return PICTURE
        if len(text) > max(_ROOMY, 4 * len(question.key)):
            return TOO_LONG
    return judge_of(question).why_right(text)


def shortfall(
    question: Question,
    found: int,
    n: int,
    dropped: Sequence[Dropped] = (),
    calls: Sequence[Call] = (),
) -> str:
    """Why a question has fewer than `n` distractors, or nothing if it has enough."""
    if found >= n:
        return ""
    kinds = {REPEAT: "repeat", PICTURE: "invented picture", EMPTY: "empty", TOO_LONG: "too long"}
    kinds |= {UNPROVED: "not known to be wrong", ALONE: "a stock phrase alone"}
    causes, verdicts = [], judge_of(question)
    counts = Counter(
        kinds.get(d.reason, "right answer" if verdicts.why_right(d.text) else "vetoed")
        for d in dropped
    )
    if is_picture(question.key):
        causes.append("the options are pictures, which Misstep does not draw")
    elif not calls or counts[kinds[UNPROVED]]:
        causes += filter(None, [_caution(verdicts)])
    if any(call.finish_reason == "length" for call in calls):
        causes.append("the token limit cut the model's reply off")
    if cuts := {call.finish_reason for call in calls} - {"stop", "length"}:
        causes.append(f"the server cut the model's reply off ({', '.join(sorted(cuts))})")
    if counts:
        tally = ", ".join(f"{kind}: {count}" for kind, count in counts.items())
        causes.append(f"some candidates were dropped ({tally})")
    nothing = "the model's reply held no more" if calls else "no more were found"
    return f"{TOO_FEW}{found} of {n} distractors: {'; '.join(causes) or nothing}."


def _caution(judge: Judge) -> str:
    """Why options could not be made, or could not be shown to be wrong."""
    if not judge.asked.is_english:
        return "the stem does not seem to be in English, so the key was not edited blindly"
    if judge.condition and judge.understanding.dispute:
        return "the key fails the condition as it was read, so nothing is known to be wrong"
    if judge.vague:
        return (
            "the question was not read, and its wording does not show that it has only one answer"
        )
    if judge.open_ended:
        return "many answers could be right here, and the condition that they meet was not read"
    if judge.condition and not judge.one_answer:
        return "many answers could be right here, and few options like the key fail the condition"
    if isinstance(judge.understanding.problem.answer, Words):
        return "the key is in words, and no other words were proved to be wrong"
    return ""
