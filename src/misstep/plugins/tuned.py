"""What a model was tuned for, so that it is asked in the words that it learnt."""

from typing import TYPE_CHECKING, Any

from misstep.core.errors import InputError
from misstep.plugins import describe

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def tuned_for(task: str, llm: "BaseChatModel") -> dict[str, Any]:
    """The model's settings. An adapter that was trained for another task is refused."""
    settings = describe(llm)
    if (other := settings.get("trained_for") or task) != task:
        raise InputError(
            f"{settings['spec']} comes from `misstep train {other}`, "
            f"but this needs a model from `misstep train {task}`."
        )
    return settings
