"""Batches for scoring or learning given completions, with no work spent twice.

A batch is laid out as a prefix tree in one row: a token that several examples share (a system
prompt, the question behind six pairs) is there once, and there is no padding. Only attention needs
to know whose token is whose, and only the tokens that predict a completion reach the output layer.
The logits are those of an ordinary padded batch, which is what other architectures get.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from torch.nn.utils.rnn import pad_sequence
from transformers import AttentionInterface, PreTrainedModel

from misstep.core.bands import bands

IGNORED = -100
"""The label that transformers leaves out of the loss."""

PACKABLE = frozenset({"llama", "mistral", "qwen2", "qwen3"})
"""Architectures in which tokens meet in plain softmax attention and nowhere else."""
_CPU_PADDING = 16
"""Rows that differ by more tokens than this attend in separate calls on a CPU."""


class Example(NamedTuple):
    """Token ids. The completion is what the model is scored on."""

    prompt: list[int]
    completion: list[int]


Collator = Callable[[Sequence[Example]], dict[str, Tensor]]
"""Gives a model's arguments. `shift_labels` has the shape of the logits, less the vocabulary."""


def fastest_collator(model: PreTrainedModel) -> Collator:
    """Choose the layout for `model`. One that takes packed batches can no longer generate."""
    if model.config.model_type not in PACKABLE:
        return padded
    AttentionInterface.register("prefix_tree", _attend)
    model.set_attn_implementation("prefix_tree")
    return packed


def padded(examples: Sequence[Example]) -> dict[str, Tensor]:
    """One row for each example."""
    texts = [each.prompt + each.completion for each in examples]
    labels = _rows([[IGNORED] * len(each.prompt) + each.completion for each in examples], IGNORED)
    return {
        "input_ids": _rows(texts, 0),
        "attention_mask": _rows([[1] * len(text) for text in texts], 0),
        "labels": labels,
        "shift_labels": labels.roll(-1, dims=1),
    }


def packed(examples: Sequence[Example]) -> dict[str, Tensor]:
    """One row for all the examples, holding each distinct prefix once."""
    nodes: dict[tuple[int, int], int] = {}
    homes: list[tuple[int, int]] = []
    paths: list[list[int]] = []
    for row, example in enumerate(examples):
        path, node = [], -1
        for position, token in enumerate(example.prompt + example.completion[:-1]):
            node = nodes.setdefault((node, token), len(nodes))
            if node == len(homes):
                homes.append((row, position))
            path.append(node)
        paths.append(path)
    predictors = [
        node
        for path, example in zip(paths, examples, strict=True)
        for node in path[len(example.prompt) - 1 :]
    ]
    labels = torch.tensor([[token for example in examples for token in example.completion]])
    return {
        "input_ids": torch.tensor([[token for _, token in nodes]]),
        "position_ids": torch.tensor([[position for _, position in homes]]),
        "paths": _rows(paths, 0),
        "homes": torch.tensor(homes),
        "logits_to_keep": torch.tensor(predictors),
        "labels": labels,
        "shift_labels": labels,
    }


def _rows(rows: list[list[int]], filler: int) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler)


def _attend(
    module: torch.nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    paths: Tensor,
    homes: Tensor,
    scaling: float,
    dropout: float = 0.0,
    sliding_window: int | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    """Unfold the tree into a row for each example, attend causally, and fold it back.

    `paths` lists each example's nodes, and `homes` gives one (row, position) for each node.
    """
    spans = [(slice(0, len(paths)), paths.shape[1])]
    if paths.is_cpu:
        # Node 0 pads, and otherwise only ever starts a path.
        spans = bands(((paths[:, 1:] > 0).sum(1) + 1).tolist(), _CPU_PADDING)
    blocks = [paths[band, :length] for band, length in spans]
    places = torch.cat([block.flatten() for block in blocks])

    def unfold(states: Tensor) -> list[Tensor]:
        by_place = states[0].transpose(0, 1).index_select(0, places)
        parts = zip(by_place.split([block.numel() for block in blocks]), blocks, strict=True)
        return [part.unflatten(0, block.shape).transpose(1, 2) for part, block in parts]

    def attend(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        length, window = query.shape[2], None
        if sliding_window and length > sliding_window:
            window = paths.new_ones(length, length, dtype=torch.bool)
            window = window.tril().triu(1 - sliding_window)
        attended = scaled_dot_product_attention(
            query,
            key,
            value,
            attn_mask=window,
            is_causal=window is None,
            dropout_p=dropout,
            scale=scaling,
            enable_gqa=True,
        )
        return attended.transpose(1, 2).flatten(0, 1)

    by_place = torch.cat([*map(attend, unfold(query), unfold(key), unfold(value))])
    widths = (block.shape[1] for block in blocks for _ in range(len(block)))
    starts = paths.new_tensor([0, *accumulate(widths)])
    return by_place.index_select(0, starts[homes[:, 0]] + homes[:, 1])[None], None
