"""The paper's best approach: in-context learning from the nearest questions."""

from pathlib import Path
from typing import Literal

from langchain_core.language_models import BaseChatModel
from pydantic import PositiveInt

from misstep.core.llm import Temperature, TopP, sampling
from misstep.core.prompts import KNN, Show
from misstep.core.records import Bank
from misstep.graphs.building import Graph, chain
from misstep.nodes import check, retrieve, write
from misstep.retrieval import MPNET


def knn(
    llm: BaseChatModel,
    bank: Bank,
    n: int = 3,
    k: PositiveInt = 3,
    encode: Show = "all",
    prompt: Show = "all",
    examples: Literal["nearest", "random"] = "nearest",
    exclude_topic: bool = False,
    encoder: str = MPNET,
    qdrant: str | None = None,
    template: Path | None = None,
    temperature: Temperature = None,
    top_p: TopP = None,
) -> Graph:
    """Show the model the bank's k most similar questions, and have it do likewise."""
    return chain(
        retrieve(
            bank,
            k=k,
            encode=encode,
            examples=examples,
            exclude_topic=exclude_topic,
            encoder=encoder,
            qdrant=qdrant,
        ),
        write(
            llm,
            prompt=KNN.model_copy(update={"show": prompt}),
            n=n,
            template=template,
            **sampling(temperature, top_p),
        ),
        check(n),
    )
