"""Errors first, and then a distractor for each, after DiVERT (Fernandez et al., 2024).

DiVERT trains its models, with the error as a latent variable in text. This prompts one model for
both steps, and trains nothing.
"""

from langchain_core.language_models import BaseChatModel
from pydantic import PositiveInt

from misstep.core.llm import Temperature, TopP, sampling
from misstep.graphs.building import Graph, chain
from misstep.nodes import check, make_errors, name_errors


def errors_first(
    llm: BaseChatModel,
    n: int = 3,
    errors: PositiveInt | None = None,
    temperature: Temperature = None,
    top_p: TopP = None,
) -> Graph:
    """Have the model name the likely errors (n + 2), and then make each in a call of its own."""
    decoding = sampling(temperature, top_p)
    return chain(
        name_errors(llm, errors or n + 2, **decoding), make_errors(llm, n, **decoding), check(n)
    )
