"""One decoding step for many rows of different lengths, with no padding.

The rows' new tokens go through the model as a single sequence, so a prompt that has just arrived
shares a pass over the weights with the rows that are being decoded. Only attention needs to know
which token is whose, and transformers lets us supply it.
"""

import mmap
from dataclasses import dataclass, field
from math import inf, prod
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from misstep.core.bands import bands

PACKABLE = {"llama", "mistral", "mixtral", "qwen2", "qwen3", "gemma", "gemma3_text", "gpt2"}
"""The architectures whose tokens meet in plain attention alone. Each is tested."""
_CPU_PADDING = 250
"""A CPU reads this many positions in the time that one more attention call takes."""


class Slots:
    """The keys and values of the rows being decoded. Row i of a step lives in slot i.

    A slot keeps its contents when its row ends, so a later prompt can reuse their shared start.
    """

    def __init__(self, model: Any) -> None:
        self.model = model
        self.held: list[list[int]] = []
        """For each slot, the tokens whose keys and values it holds."""
        self.layers: dict[int, Tensor] = {}
        """Each of shape (keys and values, slot, head, position, channel)."""

    def best_source(self, tokens: list[int]) -> tuple[int, int]:
        """How many of the first tokens are computed already, and in which slot."""
        found = ((shared(tokens, held), slot) for slot, held in enumerate(self.held))
        length, slot = max(found, default=(0, 0))
        # The last token is always fed, since its logits are not kept.
        return min(length, len(tokens) - 1), slot

    def fill(self, slot: int, source: int, length: int) -> None:
        """Make `slot` hold the first `length` tokens of `source`."""
        self.held += [[] for _ in range(slot + 1 - len(self.held))]
        if slot != source and length:
            for index in self.layers:
                layer = self.room(index, slot + 1, length)
                layer[:, slot, :, :length] = layer[:, source, :, :length]
        self.held[slot] = self.held[source][:length]

    def room(self, index: int, slots: int, length: int) -> Tensor:
        """A layer's store, grown by a factor if need be, so that copying stays linear."""
        old = self.layers[index]
        _, has_slots, heads, has_length, channels = old.shape
        if slots > has_slots or length > has_length:
            slots = has_slots if slots <= has_slots else 1 << (slots - 1).bit_length()
            length = has_length if length <= has_length else length + length // 4 + 32
            new = self.layers[index] = _zeros(old, (2, slots, heads, length, channels))
            for slot, held in enumerate(self.held[:has_slots]):
                new[:, slot, :, : len(held)] = old[:, slot, :, : len(held)]
        return self.layers[index]

    def step(self, rows: list[list[int]]) -> Tensor:
        """Feed what the slots lack of each row's tokens. Returns the logits of the next ones."""
        # Every row's last token comes first, then the earlier tokens of the new prompts.
        places = [(slot, len(row) - 1) for slot, row in enumerate(rows)]
        prompts = []
        for slot, row in enumerate(rows):
            if earlier := range(len(self.held[slot]), len(row) - 1):
                prompts.append((slot, slice(len(places), len(places) + len(earlier)), earlier.stop))
                places += [(slot, position) for position in earlier]
        device = self.model.device
        padding = _CPU_PADDING if device.type == "cpu" else inf
        slots, positions = torch.tensor(places, device=device).unbind(1)
        logits: Tensor = self.model(
            input_ids=torch.tensor([[rows[slot][at] for slot, at in places]], device=device),
            position_ids=positions[None],
            use_cache=False,
            logits_to_keep=torch.arange(len(rows), device=device),
            packing=_Step(self, slots, positions, bands([*map(len, rows)], padding), prompts),
        ).logits[0]
        for held, row in zip(self.held, rows, strict=False):
            held += row[len(held) :]
        return logits


class Unpacked(Slots):
    """For any other architecture: one row at a time, on the model's own cache."""

    def __init__(self, model: Any) -> None:
        super().__init__(model)
        self.cache: dict[str, Any] = {}

    def best_source(self, tokens: list[int]) -> tuple[int, int]:
        return 0, 0

    def fill(self, slot: int, source: int, length: int) -> None:
        self.held, self.cache = [[]], {}

    def step(self, rows: list[list[int]]) -> Tensor:
        (row,) = rows
        new = row[len(self.held[0]) :] if self.cache else row
        output = self.model(
            input_ids=torch.tensor([new], device=self.model.device), use_cache=True, **self.cache
        )
        # The cache's name differs between architectures and releases.
        self.cache = {k: v for k, v in output.items() if "cache" in k or k == "past_key_values"}
        self.held = [list(row)]
        logits: Tensor = output.logits[:, -1]
        return logits


def shared(first: list[int], second: list[int]) -> int:
    """The length of the lists' common start."""
    differ = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differ, min(len(first), len(second)))


def _zeros(like: Tensor, shape: tuple[int, ...]) -> Tensor:
    """Zeros, because even a masked NaN would poison attention."""
    if like.device.type != "cpu":
        return like.new_zeros(shape)
    # Mapped pages take no memory until they are written, and most rows are far below the longest.
    pages = mmap.mmap(-1, prod(shape) * like.itemsize, access=mmap.ACCESS_COPY)
    return torch.frombuffer(pages, dtype=like.dtype).view(shape)


@dataclass
class _Step:
    """Where each token of a packed sequence belongs."""

    store: Slots
    slots: Tensor
    positions: Tensor
    bands: list[tuple[slice, int]]
    prompts: list[tuple[int, slice, int]]
    """For each new prompt: its slot, its part of the sequence, and the position after that."""
    masks: dict[int | None, Tensor] = field(default_factory=dict)

    @property
    def longest(self) -> int:
        return max(length for _, length in self.bands)

    def mask(self, window: int | None, dtype: torch.dtype) -> Tensor:
        """What each token may see of its own slot. Built once for all layers."""
        if window not in self.masks:
            age = self.positions[:, None] - torch.arange(self.longest, device=self.slots.device)
            hidden = (age < 0) | (age >= (window or self.longest))
            self.masks[window] = torch.zeros_like(age, dtype=dtype).masked_fill_(hidden, -inf)
        return self.masks[window]


def _attention(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    packing: _Step,
    scaling: float | None = None,
    sliding_window: int | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    """Arguments are (1, head, token, channel), and the result is (1, token, head, channel)."""
    store, rows = packing.store, packing.bands[-1][0].stop
    heads, channels = key.shape[1], key.shape[3]
    if module.layer_idx not in store.layers:
        store.layers[module.layer_idx] = key.new_zeros(2, 0, heads, 0, channels)
    keys, values = store.room(module.layer_idx, rows, packing.longest)
    keys[packing.slots, :, packing.positions] = key[0].transpose(0, 1).to(keys.dtype)
    values[packing.slots, :, packing.positions] = value[0].transpose(0, 1).to(keys.dtype)
    mask = packing.mask(sliding_window, query.dtype)

    # The query heads that share a key head pose as positions, so that keys are read only once.
    grouped = query[0, :, :rows].transpose(0, 1).reshape(rows, heads, -1, channels)
    last = [
        scaled_dot_product_attention(
            grouped[band],
            keys[band, :, :length],
            values[band, :, :length],
            mask[band, None, None, :length],
            scale=scaling,
        )
        for band, length in packing.bands
    ]
    parts = [torch.cat(last).reshape(1, rows, -1, channels)]
    for slot, part, end in packing.prompts:
        earlier = scaled_dot_product_attention(
            query[:, :, part],
            keys[None, slot, :, :end],
            values[None, slot, :, :end],
            mask[part, :end],
            scale=scaling,
            enable_gqa=True,
        )
        parts.append(earlier.transpose(1, 2))
    return torch.cat(parts, dim=1), None


def pack(model: Any) -> type[Slots]:
    """Switch the model to packed attention if it allows, and say which store it needs."""
    config = model.config
    rope = str(getattr(config, "rope_parameters", ""))
    # These kinds of position embedding change with the longest row in the batch.
    if config.model_type not in PACKABLE or "dynamic" in rope or "longrope" in rope:
        return Unpacked
    AttentionInterface.register("misstep_packed", _attention)
    model.set_attn_implementation("misstep_packed")
    return Slots
