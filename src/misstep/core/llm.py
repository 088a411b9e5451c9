"""What a node asks of a model."""

from typing import TYPE_CHECKING

from misstep.core.records import Call, Record

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


class Request(Record):
    """A prompt and how to decode its reply. The defaults are the paper's."""

    prompt: str
    max_tokens: int = 350
    temperature: float = 0.0
    stop: tuple[str, ...] = ()
    sample: int = 0
    """Tells draws of one prompt apart, so that each has its own seed and cache entry."""
    continuation: bool = False
    """The prompt is few-shot text, which a local model may continue instead of answering."""
    question_id: str = ""
    """For `replay:`; other models ignore it."""


def ask(llm: "BaseChatModel", request: Request) -> Call:
    """Put one request to any LangChain chat model."""
    raise NotImplementedError
