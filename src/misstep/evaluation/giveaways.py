"""How often the key can be picked from the options alone, as by a student who reads no stem.

A small classifier learns what marks the key out in some sets, such as being the middle value or
sharing most parts with the others, and is tested on the rest.
"""

import re
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from math import isclose, log1p
from statistics import fmean
from typing import TYPE_CHECKING, Any

from misstep.maths import MathsError, Quantity, approximate, plain, read_answer

if TYPE_CHECKING:
    from numpy.typing import NDArray

FEWEST_SETS = 30
_FOLDS = 5
_RIDGE = 5.0
_STEPS = 8
_PART = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|\S")


def key_found(sets: Sequence[Sequence[str]]) -> list[float]:
    """For each set of options, key first: 100 if a classifier fitted on other sets picks the key.

    Options that it cannot tell apart share the credit, so blind guessing among four scores 25.
    It needs `FEWEST_SETS` sets to learn from.
    """
    import numpy as np

    if len(sets) < FEWEST_SETS:
        raise ValueError(f"key_found needs {FEWEST_SETS} sets of options, not {len(sets)}")
    rows = np.array([row for options in sets for row in _features(options)], float)
    rows = (rows - rows.mean(0)) / (rows.std(0) + 1e-9)
    sizes = np.array([len(options) for options in sets])
    # By content, so that a repeated set is never learnt and then tested, and order does not matter.
    folds = np.array([sha256(repr(sorted(s)).encode()).digest()[0] % _FOLDS for s in sets])
    row_folds, scores = folds.repeat(sizes), np.zeros(len(rows))
    for fold in set(folds) if len(set(folds)) > 1 else ():
        weights = _fit(rows[row_folds != fold], sizes[folds != fold])
        scores[row_folds == fold] = rows[row_folds == fold] @ weights
    best = [np.isclose(own, own.max()) for own in np.split(scores, sizes.cumsum()[:-1])]
    return [100 * float(picked[0] / picked.sum()) for picked in best]


def _fit(rows: "NDArray[Any]", sizes: "NDArray[Any]") -> "NDArray[Any]":
    """A softmax over each set's options, by Newton's method. scikit-learn has no such model."""
    import numpy as np

    keys = sizes.cumsum() - sizes
    weights = np.zeros(rows.shape[1])
    for _ in range(_STEPS):
        scores = rows @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, keys).repeat(sizes))
        weighted = rows * (odds / np.add.reduceat(odds, keys).repeat(sizes))[:, None]
        expected = np.add.reduceat(weighted, keys)
        slope = (rows[keys] - expected).sum(0) - _RIDGE * weights
        curve = rows.T @ weighted - expected.T @ expected + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curve, slope)
    return weights


def _features(options: Sequence[str]) -> list[list[float]]:
    """A row for each option, which does not depend on its place in the list."""
    texts = [plain(option) for option in options]
    values = [_value(option) for option in options]
    parts = [Counter(enumerate(_PART.findall(text))) for text in texts]
    characters = [set(text) for text in texts]
    shapes = [re.sub(r"\d+", "0", text) for text in texts]
    rows = []
    for own, text in enumerate(texts):
        others = [other for other in range(len(texts)) if other != own]
        lengths = [len(texts[other]) for other in others]
        look = [
            fmean(_overlap(set(parts[own]), set(parts[other])) for other in others),
            fmean(_overlap(characters[own], characters[other]) for other in others),
            fmean(shapes[own] == shapes[other] for other in others),
            len(text) > max(lengths),
            len(text) < min(lengths),
            "." in text,
            "/" in text,
        ]
        rivals = [value for other in others if (value := values[other]) is not None]
        rows.append([*look, *_size(values[own], rivals)])
    return rows


def _size(value: float | None, rivals: list[float]) -> list[float]:
    if value is None or not rivals:
        return [0.0] * 10

    def related(*kin: float) -> int:
        return sum(any(isclose(rival, one) for one in kin) for rival in rivals)

    return [
        value > max(rivals),
        value < min(rivals),
        fmean(value > rival for rival in rivals),
        fmean(log1p(abs(log1p(abs(value)) - log1p(abs(rival)))) for rival in rivals),
        value < 0,
        value % 5 == 0,
        related(-value),
        related(value + 1, value - 1),
        related(value * 2, value / 2),
        related(value * 10, value / 10),
    ]


def _overlap(first: set[Any], second: set[Any]) -> float:
    return len(first & second) / max(1, len(first | second))


def _value(option: str) -> float | None:
    try:
        answer = read_answer(option)
        return approximate(answer.expr) if isinstance(answer, Quantity) else None
    except (MathsError, OverflowError):
        return None
