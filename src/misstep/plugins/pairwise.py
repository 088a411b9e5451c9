"""The paper's ranking model: which of two distractors will more students choose?"""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import Any

import torch
from transformers import PreTrainedTokenizerBase

from misstep.core.errors import InputError
from misstep.core.llm import Request
from misstep.core.tuned_prompts import LABELS
from misstep.plugins import llms, load_llm
from misstep.plugins.hf import LocalModel
from misstep.plugins.prefix_tree import IGNORED, Example, fastest_collator
from misstep.plugins.tuned import tuned_for
from misstep.plugins.weights import load_model, load_tokenizer, prompt_ids

_BATCH = 36  # Pairs: two questions' worth when a run is scored.


def labelled(tokenizer: PreTrainedTokenizerBase, request: Request, label: str) -> Example:
    """A pair's tokens. Only the label's last, the letter, is to be predicted."""
    *prompt, letter = prompt_ids(tokenizer, request.model_copy(update={"opening": label}))
    return Example(prompt, [letter])


class Ranker:
    """Judges a pair in one forward pass, by comparing the logits of the two labels."""

    def __init__(self, model: Any, tokenizer: PreTrainedTokenizerBase) -> None:
        self._model = model.eval()
        self._tokenizer = tokenizer
        self._collate = fastest_collator(model)
        self._lock = Lock()
        probe = Request(prompt="?", continuation=True)
        first, second = (labelled(tokenizer, probe, label) for label in LABELS)
        if first.prompt != second.prompt or first.completion == second.completion:
            raise InputError("This model's tokenizer does not give A and B a token each.")
        self._letters = first.completion + second.completion

    def __call__(self, pairs: Sequence[Request]) -> list[float]:
        """For each `pair_request`, the probability that option A is chosen more often.

        Keep a question's pairs together: a batch reads the text that they share only once.
        """
        with self._lock:
            batches = (pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH))
            return [chance for batch in batches for chance in self._judge(batch)]

    @torch.inference_mode()
    def _judge(self, pairs: Sequence[Request]) -> list[float]:
        examples = [labelled(self._tokenizer, pair, LABELS[0]) for pair in pairs]
        inputs = {name: x.to(self._model.device) for name, x in self._collate(examples).items()}
        del inputs["labels"]
        letters = inputs.pop("shift_labels") != IGNORED
        logits = self._model(**inputs, use_cache=False).logits[letters]
        chances: list[float] = logits[:, self._letters].double().softmax(-1)[:, 0].tolist()
        return chances


def load_ranker(spec: str | Path, **options: Any) -> Ranker:
    """The model in a folder, on the Hub, or behind `hf:` or `runs:/`, with the options of `hf:`."""
    provider, colon, _ = str(spec).partition(":")
    llm = load_llm(str(spec) if colon and provider in llms.names() else f"hf:{spec}", **options)
    local = getattr(llm, "inner", None)
    if not isinstance(local, LocalModel):
        raise InputError(f"A ranking model is judged by its logits, so {provider}: cannot be one.")
    tuned_for("ranker", llm)
    model = load_model(local.checkpoint, **local.hardware)
    # In fewer bits, merging would round most of the adapter away.
    if local.checkpoint.adapter and model.dtype == torch.float32 and not local.hardware["int8"]:
        model = model.merge_and_unload()
    return Ranker(model, load_tokenizer(local.checkpoint))
