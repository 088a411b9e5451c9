"""Fit the ranker's weights, and measure them by cross-validation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from misstep.choosing.blend import blend_features, chance
from misstep.choosing.examples import Example
from misstep.choosing.ranker import choices
from misstep.choosing.sets import fit_prices
from misstep.choosing.weights import Matrix, Network

_MEMBERS = 4
"""Networks from different seeds, whose average is again one network."""
_UNITS = 16
_STEPS = 1500
_BATCH = 512
_RATE = 5e-3
_DECAY = 1e-3
_HELD_OUT = 3


@dataclass(frozen=True)
class _Packed:
    """An example with its features in an array, which takes a tenth of the memory."""

    example: Example
    table: Matrix


@dataclass(frozen=True)
class Fitted:
    network: Network
    blend: dict[str, float]
    """Empty if there were no suggestions."""
    prices: dict[str, float]
    matches: dict[str, float]
    """The held-out Proportional match in each setting."""


def fit(examples: Iterable[Example]) -> Fitted:
    inputs: list[str] = []
    packed = []
    for example in examples:
        inputs = inputs or list(next(iter(example.rows), {}))
        table = np.array([[row[name] for name in inputs] for row in example.rows], np.float32)
        if example.setting != "model":
            firsts = [option[:1] for option in example.options if example.setting == "no_bank"]
            example = replace(example, options=firsts, rows=[])
        packed.append(_Packed(example, table))
    teaching = [p for p in packed if p.example.setting != "model" and len(p.table)]

    held_out: list[tuple[Example, list[float]]] = []
    for part in range(_HELD_OUT):
        network = _train(inputs, [p for p in teaching if p.example.fold % _HELD_OUT != part], 1)
        held_out += [
            (p.example, network.apply(p.table).tolist() if len(p.table) else [])
            for p in packed
            if p.example.fold % _HELD_OUT == part
        ]
    blend = _blend([pair for pair in held_out if pair[0].setting == "model"])
    prices = _prices([pair for pair in held_out if pair[0].setting == "no_bank"])
    return Fitted(_train(inputs, teaching, _MEMBERS), blend, prices, _matches(held_out))


def _prices(held_out: Sequence[tuple[Example, list[float]]]) -> dict[str, float]:
    """From the questions whose teacher wrote a whole set of three."""
    ours, theirs = [], []
    for example, odds in held_out:
        stem, key = example.mcq.question.stem, example.mcq.question.key
        teachers = example.mcq.distractors
        if len(teachers) == 3 <= len(odds) and teachers[0].share is None is teachers[0].count:
            scored = [
                (chance(z), option[0]) for z, option in zip(odds, example.options, strict=True)
            ]
            ours.append(choices(key, stem, sorted(scored, key=lambda entry: -entry[0]), 3))
            theirs.append(choices(key, stem, [(1, d) for d in teachers], 3)[1])
    return fit_prices(ours, np.concatenate(theirs)) if ours else {}


def _train(inputs: list[str], packed: Sequence[_Packed], members: int) -> Network:
    table = torch.from_numpy(np.concatenate([p.table for p in packed]))
    worth = torch.tensor([worth for p in packed for worth in p.example.worth])
    mean, spread = table.mean(0), table.std(0).clamp(min=0.05)
    table = (table - mean) / spread
    # An option that more students chose than its fellows counts for more than one hit.
    targets, emphasis = worth.clamp(max=1), worth.clamp(min=1)

    dice = torch.Generator().manual_seed(0)
    hidden = 0.05 * torch.randn(len(inputs), members, _UNITS + 1, generator=dice)
    output = 0.05 * torch.randn(members, _UNITS, generator=dice)
    bias = torch.zeros(members, _UNITS + 1)
    bias[:, -1] = -3
    parameters = [tensor.requires_grad_() for tensor in (hidden, output, bias)]
    optimiser = torch.optim.Adam(parameters, _RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, _STEPS)
    for _ in range(_STEPS):
        batch = torch.randint(len(table), (_BATCH,), generator=dice)
        sums = torch.tensordot(table[batch], hidden, 1) + bias
        odds = (sums[..., :-1].relu() * output).sum(-1) + sums[..., -1]
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            odds, targets[batch, None].expand_as(odds), emphasis[batch, None]
        )
        optimiser.zero_grad()
        (members * loss + _DECAY / 2 * (hidden.square().sum() + output.square().sum())).backward()
        optimiser.step()
        schedule.step()

    with torch.no_grad():
        scaled = hidden / spread[:, None, None]
        whole = torch.cat([scaled, (bias - torch.tensordot(mean, scaled, 1))[None]])
        joined = torch.cat([whole[..., :-1].flatten(1), whole[..., -1].mean(1, keepdim=True)], 1)
        return Network(
            inputs, joined.double().numpy(), (output.flatten() / members).double().numpy()
        )


def _blend(held_out: Sequence[tuple[Example, list[float]]]) -> dict[str, float]:
    rows = [
        row
        for e, odds in held_out
        for row in blend_features(e.options, e.rows, odds, e.suggested, e.mcq.question)
    ]
    hits = [worth > 0 for example, _ in held_out for worth in example.worth]
    if len(set(hits)) < 2:
        return {}
    names = sorted({name for row in rows for name in row})
    table = [[row.get(name, 0.0) for name in names] for row in rows]
    fitted = LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit(table, hits)
    return dict(zip(names, fitted.coef_[0].round(3).tolist(), strict=True))


def _matches(held_out: Sequence[tuple[Example, list[float]]]) -> dict[str, float]:
    matches: dict[str, list[float]] = {}
    for example, odds in held_out:
        if example.setting != "model":
            best = sorted(zip(odds, example.worth, strict=True), key=lambda pair: -pair[0])[:3]
            hits = sum(worth > 0 for _, worth in best)
            matches.setdefault(example.setting, []).append(
                100 * hits / min(3, len(example.mcq.distractors))
            )
    return {f"held_out_{setting}": float(np.mean(scores)) for setting, scores in matches.items()}
