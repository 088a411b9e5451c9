"""A local model's reply as it grows: which token comes next, and when the reply is over."""

from collections import deque
from collections.abc import Collection
from hashlib import sha256
from typing import Any

import torch

from misstep.core.llm import Request
from misstep.core.reasoning import cut_at_stop

_BLOCKS = (("\\[", "\\]"), ("\\begin{", "\\end{"))
"""LaTeX that runs over several lines."""
_CONTEXT = 4
"""Tokens decoded ahead of a reply, without which some tokenizers drop its leading space."""


class Draft:
    """`tokens` starts as the prompt. `finish_reason` is set once the reply is over."""

    def __init__(
        self, request: Request, prompt: list[int], limit: int, tokenizer: Any, ends: Collection[int]
    ) -> None:
        self.tokens = list(prompt)
        self.limit = limit
        """The most tokens, the prompt's included."""
        self.finish_reason = ""
        self._request, self._tokenizer, self._ends = request, tokenizer, ends
        self._start = max(0, len(prompt) - _CONTEXT)
        self._skip = len(self._decode(prompt[self._start :]))
        self._labels = deque(request.form)
        self._line_start = len(request.opening)
        self._generator: torch.Generator | None = None

    @property
    def text(self) -> str:
        """The reply so far, up to any stop string."""
        return cut_at_stop(self._uncut(), self._request.stop)

    def advance(self, logits: torch.Tensor) -> None:
        """Add the next token, and in a form the label that follows a finished line."""
        scores = self._perturbed(logits) if self._request.temperature else logits
        token = int(scores.max(0).indices)  # On a CPU, several times as fast as argmax.
        if self._request.form:
            over = self._fill_in(token, scores)
        else:
            self.tokens.append(token)
            over = token in self._ends
        del self.tokens[self.limit :]
        if over or (self._request.stop and self.text != self._uncut()):
            self.finish_reason = "stop"
        elif len(self.tokens) == self.limit:
            self.finish_reason = "length"

    def _perturbed(self, logits: torch.Tensor) -> torch.Tensor:
        """The Gumbel trick: rounding that differs from batch to batch seldom changes the winner."""
        if self._generator is None:
            seed = sha256(f"{self._request.seed} {self._request.sample} {self.tokens}".encode())
            self._generator = torch.Generator(logits.device)
            self._generator.manual_seed(int.from_bytes(seed.digest()[:7]))
        noise = torch.rand(logits.shape, generator=self._generator, device=logits.device)
        logits = logits.float()
        if top_p := self._request.top_p:
            chances, order = (logits / self._request.temperature).softmax(-1).sort(descending=True)
            logits = logits.index_fill(-1, order[chances.cumsum(-1) - chances >= top_p], -torch.inf)
        return logits - self._request.temperature * noise.log_().neg_().log_()

    def _fill_in(self, token: int, scores: torch.Tensor) -> bool:
        """Keep the model to one line, never empty, after each label. True after the last."""
        if not self._uncut()[self._line_start :].strip():
            while token in self._ends or "\n" in self._decode([token]):
                scores[token] = -torch.inf
                token = int(scores.argmax())
        self.tokens += self._encode("\n", after="a") if token in self._ends else [token]
        line = self._uncut()[self._line_start :]
        in_block = any(line.count(begin) > line.count(end) for begin, end in _BLOCKS)
        if token not in self._ends and (in_block or "\n" not in self._decode([token])):
            return False
        if not self._labels:
            return True
        self.tokens += self._encode(self._labels.popleft(), after="\n")
        self._line_start = len(self._uncut())
        return False

    def _uncut(self) -> str:
        written = self.tokens[self._start :]
        if self.tokens[-1] in self._ends:
            written.pop()
        return self._request.opening + self._decode(written)[self._skip :]

    def _decode(self, tokens: list[int]) -> str:
        text: str = self._tokenizer.decode(tokens, skip_special_tokens=True)
        return text

    def _encode(self, text: str, after: str) -> list[int]:
        """Without the space that some tokenizers put at the start of a text."""
        lead, both = self._tokenizer([after, after + text], add_special_tokens=False).input_ids
        tokens: list[int] = both[len(lead) :]
        return tokens
