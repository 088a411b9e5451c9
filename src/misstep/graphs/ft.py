"""The paper's fine-tuning approach."""

from langchain_core.language_models import BaseChatModel

from misstep.core.llm import Temperature, TopP, sampling
from misstep.core.prompts import Show
from misstep.core.tuned_prompts import ft_prompt
from misstep.graphs.building import Graph, chain
from misstep.nodes import check, write
from misstep.plugins.tuned import tuned_for


def ft(
    llm: BaseChatModel,
    n: int = 3,
    prompt: Show | None = None,
    temperature: Temperature = None,
    top_p: TopP = None,
) -> Graph:
    """Ask a model from `misstep train distractors`, in the words that it was tuned on."""
    learnt = tuned_for("distractors", llm).get("trained_prompt", "all")
    return chain(
        write(llm, prompt=ft_prompt(prompt or learnt), n=n, **sampling(temperature, top_p)),
        check(n),
    )
