"""Simulated students who vote.

It follows no one paper. Its students are five fixed descriptions in a prompt, and are fitted to no
real student's answers.
"""

from langchain_core.language_models import BaseChatModel
from pydantic import PositiveInt

from misstep.core.llm import Temperature, TopP, sampling
from misstep.graphs.building import Graph, chain
from misstep.nodes import check, simulate_students, write


def students(
    llm: BaseChatModel,
    n: int = 3,
    pool: PositiveInt = 8,
    students: PositiveInt = 10,
    temperature: Temperature = None,
    top_p: TopP = None,
) -> Graph:
    """Have the model write many distractors, then sit the question as a class, and count votes."""
    decoding = sampling(temperature, top_p)
    return chain(
        write(llm, n=max(pool, n), **decoding),
        check(n),
        simulate_students(llm, n, students, **decoding),
    )
