"""Have a model answer the question again and again, and collect its answers."""

from typing import TYPE_CHECKING

from misstep.core.errors import InputError
from misstep.core.llm import ask_all, sampling
from misstep.core.records import Call, Distractor
from misstep.core.state import Node, State, Update
from misstep.core.tuned_prompts import answer_request, parse_answer
from misstep.nodes.checking import screen
from misstep.plugins import load_llm

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def sample_answers(
    llm: "str | BaseChatModel",
    n: int = 3,
    *,
    samples: int = 20,
    temperature: float = 1.0,
    top_p: float | None = None,
) -> Node:
    """Add up to `samples` answers to `candidates`, stopping once `n` are distinct and wrong.

    The first round draws `n` and each later one doubles the total, so a model that is usually
    right needs few rounds, and one that is usually wrong wastes few samples.
    """
    if samples < 1 or temperature <= 0:
        raise InputError("Sampling needs at least one sample, and a temperature above 0.")
    model = load_llm(llm)

    def sample_answers(state: State) -> Update:
        question = state["question"]
        request = answer_request(question).model_copy(update=sampling(temperature, top_p))
        calls: list[Call] = []
        answers: list[Distractor] = []
        while len(calls) < samples and len(screen(question, answers)[0]) < n:
            draws = range(len(calls), min(samples, max(n, 2 * len(calls))))
            calls += ask_all(model, [request.model_copy(update={"sample": i}) for i in draws])
            answers = [Distractor(text=a, source="llm") for a in map(parse_answer, calls) if a]
        return {"candidates": answers, "calls": calls}

    return sample_answers
