"""The paper's sampling-based baseline."""

from langchain_core.language_models import BaseChatModel
from pydantic import PositiveFloat, PositiveInt

from misstep.core.llm import TopP
from misstep.graphs.building import Graph, chain
from misstep.nodes import check, sample_answers
from misstep.plugins.tuned import tuned_for


def sb(
    llm: BaseChatModel,
    n: int = 3,
    samples: PositiveInt = 20,
    temperature: PositiveFloat = 1.0,
    top_p: TopP = None,
) -> Graph:
    """Sample a model from `misstep train answers`, and keep its first n distinct wrong answers."""
    tuned_for("answers", llm)
    return chain(
        sample_answers(llm, n, samples=samples, temperature=temperature, top_p=top_p), check(n)
    )
