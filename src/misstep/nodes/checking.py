"""Remove the candidates that must not be offered, and say why."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from misstep.core.errors import InputError
from misstep.core.records import TOO_FEW, Call, Distractor, Dropped, Question
from misstep.core.state import Node, State, Update
from misstep.engine import judge_of
from misstep.maths import is_picture, option_key

REPEAT = "it repeats another option"
PICTURE = "it is a picture that does not exist for this question"
EMPTY = "it is empty"
TOO_LONG = "it is too long to be an option"

_ROOMY = 400
"""No option this short is too long. Beyond it, one may be four times as long as the key."""


def check(n: int | None = 3) -> Node:
    """Set `distractors` to the first `n` sound candidates, or to all of them if `n` is None.

    It works from all the candidates so far and replaces what it set before, so it can run again
    in a loop or after an inner graph's own check.
    """
    if n is not None and not (isinstance(n, int) and n > 0):
        raise InputError("check takes the number of distractors, as in check() or check(4).")

    def check(state: State) -> Update:
        question = state["question"]
        borrowed = {d for mcq in state.get("examples", []) for d in mcq.distractors}
        sound, dropped = screen(question, state.get("candidates", []), borrowed)
        wanted = len(sound) if n is None else n
        return {
            "distractors": sound[:wanted],
            "runners_up": sound[wanted:],
            "dropped": dropped,
            "shortfall": shortfall(question, len(sound), wanted, dropped, state.get("calls", [])),
        }

    return check


def screen(
    question: Question, candidates: Iterable[Distractor], borrowed: Collection[Distractor] = ()
) -> tuple[list[Distractor], list[Dropped]]:
    """The sound candidates in order, and the rest. `borrowed` were written for other questions."""
    sound: dict[str, Distractor] = {}
    dropped: list[Dropped] = []
    for candidate in candidates:
        own = candidate.source == "teacher" and candidate not in borrowed
        key = option_key(candidate.text)
        if reason := REPEAT if key in sound else _fault(question, candidate.text, own):
            dropped.append(Dropped(text=candidate.text, reason=reason, source=candidate.source))
        else:
            sound[key] = candidate
    return list(sound.values()), dropped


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
    counts = Counter(kinds.get(d.reason, "right answer") for d in dropped)
    causes, verdicts = [], judge_of(question)
    if is_picture(question.key):
        causes.append("the options are pictures, which Misstep does not draw")
    elif not calls and (verdicts.open_ended or verdicts.vague):
        causes.append("many answers could be right here, so the key was not edited blindly")
    if any(call.finish_reason == "length" for call in calls):
        causes.append("the token limit cut the model's reply off")
    if cuts := {call.finish_reason for call in calls} - {"stop", "length"}:
        causes.append(f"the server cut the model's reply off ({', '.join(sorted(cuts))})")
    if counts:
        tally = ", ".join(f"{kind}: {count}" for kind, count in counts.items())
        causes.append(f"some candidates were dropped ({tally})")
    nothing = "the model's reply held no more" if calls else "no more were found"
    return f"{TOO_FEW}{found} of {n} distractors: {'; '.join(causes) or nothing}."
