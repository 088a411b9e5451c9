"""`langchain:PROVIDER:MODEL`: any model that LangChain's `init_chat_model` knows."""

import json
import warnings
from typing import TYPE_CHECKING, Any

from misstep.core.errors import InputError, unknown
from misstep.core.secrets import first_line, names_a_secret

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def langchain(model: str, **options: Any) -> "BaseChatModel":
    """Anthropic, Google, Bedrock, Ollama and the rest, as `langchain:PROVIDER:MODEL`.

    The options are those of the provider's LangChain class.
    """
    from langchain.chat_models import init_chat_model

    provider, _, name = model.partition(":")
    if not name:
        raise InputError(f"Name the provider too: langchain:PROVIDER:{model}.")
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "(?s).*is not default parameter")  # Refused below.
            given = {option: _parsed(value) for option, value in options.items()}
            llm: BaseChatModel = init_chat_model(name, model_provider=provider, **given)
    except Exception as error:
        secrets = [str(value) for option, value in options.items() if names_a_secret(option)]
        raise InputError(f"Cannot load {model}: {_cause(error, secrets)}.") from None
    # These classes drop an unknown option, or pass it on to fail every call.
    fields = type(llm).model_fields
    known = {*fields, *(field.alias for field in fields.values() if field.alias)}
    for option in options.keys() - known:
        raise unknown(f"{provider} option", option, known)
    return llm


def _parsed(value: Any) -> Any:
    """Pydantic converts text to a number or a flag, but not to a list or a table."""
    return json.loads(value) if isinstance(value, str) and value.startswith(("{", "[")) else value


def _cause(error: Exception, secrets: list[str]) -> str:
    from pydantic import ValidationError

    if not isinstance(error, ValidationError):
        return first_line(error, secrets)
    problem = error.errors()[0]
    return first_line(ValueError(": ".join([*map(str, problem["loc"]), problem["msg"]])), secrets)
