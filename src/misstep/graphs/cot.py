"""The paper's chain-of-thought approach."""

from pathlib import Path

from langchain_core.language_models import BaseChatModel

from misstep.core.llm import Temperature, TopP, sampling
from misstep.core.prompts import COT
from misstep.graphs.building import Graph, chain
from misstep.nodes import check, write


def cot(
    llm: BaseChatModel,
    n: int = 3,
    template: Path | None = None,
    temperature: Temperature = None,
    top_p: TopP = None,
) -> Graph:
    """With no examples, have the model describe a wrong step and then the answer it leads to."""
    return chain(
        write(llm, prompt=COT, n=n, template=template, **sampling(temperature, top_p)), check(n)
    )
