"""A LangChain chat model that answers from a script, and small records to put to it."""

import json
import re

from langchain_core.language_models import SimpleChatModel
from pydantic import Field

from misstep import MCQ, Distractor, Question

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


class Scripted(SimpleChatModel):
    """Gives `replies` in turn, repeating the last. `prompts` holds what it was asked."""

    replies: list[str]
    prompts: list[str] = Field(default_factory=list)

    @property
    def _llm_type(self):
        return "scripted"

    def _call(self, messages, stop=None, run_manager=None, **kwargs):
        self.prompts.append(messages[-1].text)
        return self.replies[min(len(self.prompts), len(self.replies)) - 1]


def reply(*answers):
    return "\n".join(f"Distractor{i}: {answer}" for i, answer in enumerate(answers, 1))


def mcq(stem, key, *wrong, id="", topics=(), explanation=""):
    """Each wrong option is its text, or its text and its misconception."""
    pairs = [(w, "") if isinstance(w, str) else w for w in wrong]
    return MCQ(
        question=Question(id=id, stem=stem, key=key, topics=topics, explanation=explanation),
        distractors=[Distractor(text=t, misconception=m, source="teacher") for t, m in pairs],
    )


def offer(*texts, source="test"):
    """A node that adds these candidates."""

    def offer(state):
        return {"candidates": [Distractor(text=text, source=source) for text in texts]}

    return offer


def texts(distractors):
    return [distractor.text for distractor in distractors]


class ByRole(Scripted):
    """Answers each of `ranked`'s three prompts in its own way. `roles` holds those it was asked."""

    replies: list[str] = Field(default_factory=list)
    suggests: str = ""
    reads: object = None
    verdicts: dict[str, str] = Field(default_factory=dict)
    model_name: str = "scripted"

    @property
    def roles(self):
        return sorted(map(role_of, self.prompts))

    def prompt(self, role):
        return next(prompt for prompt in self.prompts if role_of(prompt) == role)

    def _call(self, messages, stop=None, run_manager=None, **kwargs):
        self.prompts.append(prompt := messages[-1].text)
        listed = re.findall(r"^Answer(\d+): (.*)", prompt, re.MULTILINE)
        verdicts = (f"Verdict{i}: tried => {self.verdicts.get(a, 'unsure')}" for i, a in listed)
        said = {"read": json.dumps(self.reads), "opinion": "\n".join(verdicts)}
        return said.get(role_of(prompt), self.suggests)


def role_of(prompt):
    return "read" if "JSON task" in prompt else "opinion" if "Verdict1" in prompt else "suggest"
