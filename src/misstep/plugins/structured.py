"""Tools and schemas as fields of an ordinary request, so that the cache and batches apply."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_function, convert_to_openai_tool
from pydantic import BaseModel

from misstep.core.errors import ModelError
from misstep.core.llm import Request, to_call
from misstep.core.reasoning import visible
from misstep.core.records import Call
from misstep.core.replies import is_whole
from misstep.core.reply_layouts import load_json
from misstep.core.secrets import first_line

MAX_TOKENS = 4_000
"""Half of a JSON object is worth nothing, so the paper's limit would be too low."""


def with_tools(
    llm: BaseChatModel,
    tools: Sequence[Any],
    *,
    tool_choice: Any = None,
    strict: bool | None = None,
    **body: Any,
) -> Runnable[Any, AIMessage]:
    described = [convert_to_openai_tool(tool, strict=strict) for tool in tools]
    if tool_choice in (True, "any"):
        tool_choice = "required"
    elif isinstance(tool_choice, str) and tool_choice not in ("auto", "none", "required"):
        tool_choice = {"type": "function", "function": {"name": tool_choice}}
    chosen = {"tool_choice": tool_choice} if tool_choice else {}
    return llm.bind(**{"tools": described, "max_tokens": MAX_TOKENS} | chosen | body)


def with_schema(
    llm: BaseChatModel,
    schema: Any,
    *,
    method: Literal["json_schema", "json_mode"] = "json_schema",
    include_raw: bool = False,
    strict: bool | None = None,
    **body: Any,
) -> Runnable[Any, Any]:
    """As LangChain's `with_structured_output`. A reply that does not fit is a `ModelError`."""
    is_model = isinstance(schema, type) and issubclass(schema, BaseModel)
    read = partial(_read, schema.model_validate if is_model else lambda data: data)
    form: dict[str, Any] = {"type": "json_object"}
    if method != "json_mode":
        form = {"type": "json_schema", "json_schema": _json_schema(schema, is_model, strict)}

    def parsed(message: AIMessage) -> Any:
        value, error = read(to_call(Request(prompt=""), message))
        if include_raw:
            return {"raw": message, "parsed": value, "parsing_error": error}
        if error:
            raise error
        return value

    asked = {"response_format": form, "max_tokens": MAX_TOKENS} | body
    return llm.bind(parse=lambda call: read(call)[1] is None, **asked) | parsed


def _json_schema(schema: Any, is_model: bool, strict: bool | None) -> dict[str, Any]:
    if is_model and strict is not False:
        from openai import pydantic_function_tool

        function: dict[str, Any] = dict(pydantic_function_tool(schema)["function"])
    elif isinstance(schema, dict) and {"name", "schema"} <= schema.keys():
        return schema
    else:
        function = convert_to_openai_function(schema, strict=strict)
    return {"schema" if name == "parameters" else name: value for name, value in function.items()}


def _read(validate: Callable[[Any], Any], call: Call) -> tuple[Any, ModelError | None]:
    if not is_whole(call.finish_reason):
        return None, ModelError(f"{call.model} did not finish its reply ({call.finish_reason}).")
    try:
        return validate(load_json(visible(call.reply))), None
    except ValueError as error:
        return None, ModelError(f"{call.model}'s reply does not fit: {first_line(error)}.")
