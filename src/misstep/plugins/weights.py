"""Load a local model and turn a prompt into its tokens. Training and inference both use this."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import psutil
import torch

from misstep.core.cpu import has_bfloat16
from misstep.core.errors import MisstepError
from misstep.core.llm import Request
from misstep.core.quiet import quietly
from misstep.core.secrets import first_line
from misstep.plugins.checkpoint import Checkpoint, UnusableModelError, locate

_HEADROOM = 1.1
"""Memory needed for each byte of weights, to leave room for a short prompt."""


class TooBigError(UnusableModelError):
    """A model needs more memory than is free."""


def pick_device(device: str = "auto") -> str:
    """The GPU if there is one."""
    accelerator = torch.accelerator.current_accelerator(check_available=True)
    best = accelerator.type if accelerator else "cpu"
    if device == "auto":
        return best
    if device.partition(":")[0] not in ("cpu", best):
        raise UnusableModelError(f"This machine has no device {device!r}. Try {best!r}.")
    return device


def pick_dtype(device: str, dtype: str = "auto") -> torch.dtype:
    """bfloat16 where the hardware has it."""
    if dtype != "auto":
        chosen: torch.dtype = getattr(torch, dtype)
        return chosen
    if device.startswith("cuda"):
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if native else torch.float16
    return torch.bfloat16 if device == "cpu" and has_bfloat16() else torch.float32


def free_memory(device: str) -> int:
    """The bytes that can still be used on the device."""
    if device.startswith("cuda"):
        held = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
        return torch.cuda.mem_get_info(device)[0] + held
    free: int = psutil.virtual_memory().available
    # In a container psutil reports the host's memory.
    with suppress(OSError, ValueError):
        limit = int(Path("/sys/fs/cgroup/memory.max").read_text())
        free = min(free, limit - psutil.Process().memory_info().rss)
    return free


def check_fits(
    name: str, parameters: int, device: str, dtype: torch.dtype, int8: bool, extra_bytes: int = 0
) -> None:
    """Refuse a model that would only be killed for lack of memory after a long download."""
    needed = parameters * (1 if int8 else dtype.itemsize) * _HEADROOM + extra_bytes
    if needed <= (free := free_memory(device)):
        return
    options = ["a smaller model", "a GPU with more memory", "a server such as vLLM with openai:"]
    if device.startswith("cuda") and not int8:
        options.insert(0, "int8=true")
    elif dtype is torch.float32 and needed / 2 <= free and not extra_bytes:
        options.append("llm.dtype=bfloat16, which fits but is slow here")
    precision = "8-bit" if int8 else str(dtype).removeprefix("torch.")
    raise TooBigError(
        f"{name} needs about {needed / 1e9:.1f} GB in {precision}, and {device} has "
        f"{free / 1e9:.1f} GB free. Use {', or '.join(options)}."
    )


def load_tokenizer(name: str | Path | Checkpoint) -> Any:
    """The model's tokenizer. An adapter's own comes before its base's."""
    from transformers import AutoTokenizer

    found = name if isinstance(name, Checkpoint) else locate(name)
    with loading(found.base):
        if found.adapter and (found.adapter / "tokenizer_config.json").is_file():
            return AutoTokenizer.from_pretrained(found.adapter, trust_remote_code=False)
        return AutoTokenizer.from_pretrained(
            found.base, revision=found.revision, trust_remote_code=False
        )


def load_model(
    name: str | Path | Checkpoint,
    *,
    device: str = "auto",
    dtype: str = "auto",
    int8: bool | None = None,
    extra_bytes: int = 0,
) -> Any:
    """A fresh model: a `PeftModel` for an adapter's folder. `extra_bytes` must fit beside it."""
    from transformers import AutoConfig, AutoModelForCausalLM, BitsAndBytesConfig

    found = name if isinstance(name, Checkpoint) else locate(name)
    device = pick_device(device)
    precision = pick_dtype(device, dtype)
    if int8 and not (device.startswith("cuda") and find_spec("bitsandbytes")):
        raise UnusableModelError("8-bit needs an NVIDIA GPU and `pip install bitsandbytes`.")
    source: dict[str, Any] = {"revision": found.revision, "trust_remote_code": False}
    with loading(found.base):
        config = AutoConfig.from_pretrained(found.base, **source)
        # A checkpoint that is already quantised takes less than its shape suggests.
        if not hasattr(config, "quantization_config"):
            with torch.device("meta"):
                shape = AutoModelForCausalLM.from_config(config, trust_remote_code=False)
            size = shape.num_parameters()
            check_fits(found.base, size, device, precision, bool(int8), extra_bytes)
        if int8:
            source["quantization_config"] = BitsAndBytesConfig(load_in_8bit=True)
        # On a GPU transformers would otherwise fetch code from the Hub, and fail without it.
        source["use_kernels"] = False
        loaded: Any = AutoModelForCausalLM.from_pretrained(
            found.base, dtype=precision, device_map=device, output_loading_info=True, **source
        )
    model, report = loaded
    # transformers fills the gaps with random numbers, and only logs it.
    if missing := report["missing_keys"]:
        raise UnusableModelError(f"{found.base} has no weights for {min(missing)}.")
    if not found.adapter:
        return model
    from peft import PeftModel

    with loading(found.adapter):
        return PeftModel.from_pretrained(model, found.adapter)


@contextmanager
def loading(name: str | Path) -> Iterator[None]:
    """Print nothing, and turn whatever a library raises for unsuitable files into one line."""
    try:
        with quietly():
            yield
    except MisstepError:
        raise
    except Exception as error:
        raise UnusableModelError(f"Cannot load {name}: {first_line(error)}.") from error


def prompt_ids(tokenizer: Any, request: Request, *, spaced: bool = True) -> list[int]:
    """The tokens that the reply follows: a chat turn, or plain text to continue.

    `spaced` is the checkpoint's.
    """
    specials = [t.content for t in tokenizer.added_tokens_decoder.values() if t.special]
    turns = [{"role": role, "content": _as_text(text, specials)} for role, text in request.turns]
    plain = request.continuation or not tokenizer.chat_template
    if plain:
        text = "\n\n".join(turn["content"] for turn in turns).removesuffix("\n") + "\n"
    else:
        text = tokenizer.apply_chat_template(
            turns, tokenize=False, add_generation_prompt=True, enable_thinking=False
        )
        # With no opening, the model writes the space itself, as part of its first token.
        if spaced and request.opening:
            text += _space_before_reply(tokenizer)
    # A chat template writes its own BOS.
    ids: list[int] = tokenizer.encode(
        text + request.opening, add_special_tokens=plain, verbose=False
    )
    return ids


def _space_before_reply(tokenizer: Any) -> str:
    """What the chat template puts between its prompt and a reply: a space, in Mistral's."""
    turns = [{"role": "user", "content": "?"}, {"role": "assistant", "content": "Reply"}]
    render = partial(tokenizer.apply_chat_template, tokenize=False, enable_thinking=False)
    prompt = render(turns[:1], add_generation_prompt=True)
    between: str = render(turns).rpartition("Reply")[0].removeprefix(prompt)
    return between if between.isspace() else ""


def _as_text(text: str, specials: list[str]) -> str:
    """Break up `</s>` and its like, so that a question cannot end its own turn."""
    for special in specials:
        text = text.replace(special, f"{special[0]} {special[1:]}")
    return text
