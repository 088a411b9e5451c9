"""A LangChain chat model that answers from a script, and small records to put to it."""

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
