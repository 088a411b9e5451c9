"""An example plugin: the model `offby` and the graph `vote`."""

import re
from collections import Counter
from decimal import Decimal

from langchain_core.language_models import BaseChatModel

import misstep
from misstep.core.llm import Request, ask_all
from misstep.core.prompts import COT
from misstep.core.records import Call
from misstep.maths import option_key
from misstep.nodes import check
from misstep.plugins.base import Model


class OffBy(Model):
    """Stands where your own client would: a request comes in, and a reply's text goes out."""

    step: Decimal

    def reply(self, request: Request) -> Call:
        keys = re.findall(r"^Answer: (.*)", request.prompt, re.MULTILINE)
        number = re.search(r"-?\d+(\.\d+)?", keys[-1]) if keys else None
        if number is None:
            return Call(prompt=request.prompt, reply="")
        key, before, after = Decimal(number[0]), *number.string.split(number[0], 1)
        wrong = (key + self.step, key - self.step, key + 2 * self.step)
        lines = (f"Distractor{i}: {before}{value}{after}" for i, value in enumerate(wrong, 1))
        return Call(prompt=request.prompt, reply="\n".join(lines))

    def settings(self) -> dict[str, str]:
        """Logged with each run, and part of the reply cache's key."""
        return {"step": str(self.step)}


def offby(step: Decimal = Decimal(1)) -> OffBy:
    """A baseline that needs no weights: it moves the key's first number up and down by a step."""
    return OffBy(step=step)


def vote(llm: BaseChatModel, n: int = 3, samples: int = 5, temperature: float = 0.8):
    """Sample the chain-of-thought prompt several times, and keep the distractors that recur."""

    def poll(state: misstep.State) -> misstep.Update:
        request = COT.request(state["question"], n)
        draws = [{"temperature": temperature, "sample": i} for i in range(samples)]
        calls = ask_all(llm, [request.model_copy(update=draw) for draw in draws])
        written = [distractor for call in calls for distractor in COT.parse(call)]
        votes = Counter(option_key(distractor.text) for distractor in written)
        by_key = {option_key(distractor.text): distractor for distractor in written}
        return {"candidates": [by_key[key] for key, _ in votes.most_common()], "calls": calls}

    return misstep.chain(poll, check(n))
