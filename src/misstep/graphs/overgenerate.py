"""Overgenerate and rank, after Scarlatos et al. (2024).

Their ranker is trained on how many real students chose each option. So is a `ranker` from
`misstep train ranker`. Without one, the model that wrote the options is asked to order them.
"""

from langchain_core.language_models import BaseChatModel
from pydantic import PositiveInt

from misstep.core.llm import Temperature, TopP, sampling
from misstep.graphs.building import Graph, chain
from misstep.nodes import check, order_by_asking, rank_pairs, write


def overgenerate(
    llm: BaseChatModel,
    n: int = 3,
    pool: PositiveInt = 10,
    ranker: str | None = None,
    temperature: Temperature = None,
    top_p: TopP = None,
) -> Graph:
    """Have the model write many distractors, and keep those that most students would choose."""
    return chain(
        write(llm, n=max(pool, n), **sampling(temperature, top_p)),
        check(n),
        rank_pairs(ranker, n, pool=pool) if ranker else order_by_asking(llm, n),
    )
