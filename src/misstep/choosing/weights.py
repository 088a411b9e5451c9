"""The ranker's learned numbers, kept as plain JSON with no question text."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from misstep.choosing.features import Features
from misstep.choosing.tally import Tally
from misstep.core.errors import InputError
from misstep.core.storage import whole_file

FORMAT = 1
SHIPPED = Path(__file__).with_name("weights.json")

Matrix = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class Network:
    """One layer of rectified units beside a linear term. It gives log-odds."""

    inputs: list[str]
    hidden: Matrix
    """A row for each input and a last row of biases; the last column is the linear term."""
    output: Matrix

    def __call__(self, rows: Sequence[Features]) -> list[float]:
        # By name, so that weights outlive the addition or removal of a feature.
        cells = chain.from_iterable(map(row.get, self.inputs, repeat(0.0)) for row in rows)
        table = np.fromiter(cells, float).reshape(len(rows), len(self.inputs))
        return list(self.apply(table).tolist())

    def apply(self, table: Matrix) -> Matrix:
        sums = np.einsum("ri,iu->ru", table, self.hidden[:-1]) + self.hidden[-1]
        return np.asarray((np.maximum(sums[:, :-1], 0) * self.output).sum(axis=1) + sums[:, -1])


@dataclass(frozen=True)
class Weights:
    """Everything that `misstep train weights` fits."""

    tally: Tally
    network: Network
    blend: dict[str, float]
    """How a model's suggestions move the network's log-odds."""
    about: dict[str, Any]
    prices: dict[str, float]
    """What each trait of a whole set adds to its worth."""

    def save(self, path: Path) -> None:
        saved = {
            "format": FORMAT,
            "about": self.about,
            "blend": self.blend,
            "prices": self.prices,
            "inputs": self.network.inputs,
            "hidden": self.network.hidden.round(4).tolist(),
            "output": self.network.output.round(4).tolist(),
            "tally": {
                level: [round(seen), round(used, 2)]
                for level, (seen, used) in sorted(self.tally.counts.items())
            },
        }
        with whole_file(path) as draft:
            draft.write_text(json.dumps(saved, separators=(",", ":")) + "\n")

    @staticmethod
    def load(path: Path) -> "Weights":
        try:
            saved = json.loads(path.read_bytes())
            if saved["format"] != FORMAT:
                raise ValueError(f"its format is {saved['format']}, so upgrade Misstep")
            inputs, output = saved["inputs"], np.array(saved["output"], float)
            hidden = np.array(saved["hidden"], float).reshape(len(inputs) + 1, len(output) + 1)
            network = Network(inputs, hidden, output)
            prices = saved.get("prices", {})
            # The garbage collector soon stops visiting tuples of numbers, but never lists.
            tally = Tally({level: (seen, used) for level, (seen, used) in saved["tally"].items()})
            return Weights(tally, network, saved["blend"], saved["about"], prices)
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path} cannot be read as ranking weights: {error}") from error


@cache
def shipped() -> Weights:
    return Weights.load(SHIPPED)
