"""The paper's rule-based baseline."""

from pathlib import Path
from typing import Literal

from langchain_core.language_models import BaseChatModel

from misstep.core.llm import Temperature, TopP, sampling
from misstep.core.prompts import RB
from misstep.core.records import Bank
from misstep.graphs.building import Graph, chain
from misstep.nodes import check, select_errors, write


def rb(
    llm: BaseChatModel,
    bank: Bank | None = None,
    n: int = 3,
    select: Literal["llm", "random"] = "llm",
    errors: Path | None = None,
    template: Path | None = None,
    temperature: Temperature = None,
    top_p: TopP = None,
) -> Graph:
    """List the errors known for the question's topic, and have the model choose and apply n."""
    return chain(
        select_errors(bank, errors=errors, select=select, n=n),
        write(llm, prompt=RB, n=n, template=template, **sampling(temperature, top_p)),
        check(n),
    )
