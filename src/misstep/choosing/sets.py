"""Choose the options as a set, so that the key cannot be told from the look of them alone.

Left to themselves the likeliest options are each one step from the key, which puts the key in the
middle by size and makes it their majority vote. So each trait of a set has a price, fitted until
our sets show it as often as teachers' sets do.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from misstep.choosing.shapes import Shape, overlap

SPARE = 5
"""How many options beyond the likeliest `n` are considered."""
LARGEST = 8
"""Beyond this `n` the likeliest are taken: the number of sets grows as its fifth power."""
SAME_MISCONCEPTION = 0.8
"""What an option's chance counts for beside another with the same misconception."""
SAME_VALUE = 0.1
"""And beside another with the same value: a student can tell that neither is the one answer."""
BOTH_ABSURD = 0.15
"""And beside another that an estimate rules out at a glance, if it is one too."""
TRAITS = (
    *("key_lowest", "key_highest", "key_nearest_the_rest", "key_roundest", "key_least_round"),
    *("far_from_key", "number_is_majority", "text_is_majority", "key_is_odd_one_out"),
    *("key_longest", "key_shortest", "key_alone_in_kind"),
    *("lead_in_nearness", "lead_in_likeness", "lead_in_kin"),
)
"""A lead is how far the key is ahead of the mean distractor as the hub of its set. The rest are
true or false."""

Table = NDArray[np.float64]


@cache
def subsets(options: int, n: int) -> NDArray[np.intp]:
    """Each set of `n` options, as indices from 1, after a 0 for the key."""
    return np.array([(0, *chosen) for chosen in combinations(range(1, options + 1), n)])


def traits(key: Shape, options: Sequence[Shape], n: int) -> Table:
    """A row of `TRAITS` for each of the `subsets`."""
    shapes = [key, *options]
    sets = subsets(len(options), n)
    pairs = sets[:, :, None], sets[:, None, :]

    def of(values: Sequence[object]) -> Table:
        return np.array(values, float)[sets]

    def key_is_most(table: Table) -> NDArray[np.bool_]:
        return np.asarray((table[:, :1] > table[:, 1:]).all(axis=1))

    def lead(ties: Table) -> Table:
        totals = np.nan_to_num(ties.sum(axis=2))
        return np.asarray(totals[:, 0] - totals[:, 1:].mean(axis=1))

    values = np.clip(np.array([shape.value for shape in shapes], float), -1e100, 1e100)
    value = values[sets]
    numeric = ~np.isnan(value).any(axis=1)
    size = np.sign(value) * np.log(np.abs(value) * 100 + 1)
    apart = np.abs(size[:, :, None] - size[:, None, :])
    likeness = np.array([[overlap(a.pairs, b.pairs) for a in shapes] for b in shapes])
    votes = likeness[pairs].sum(axis=2).round(6)
    figures, length = of([s.figures + s.places for s in shapes]), of([len(s.text) for s in shapes])
    kinds = _labels([shape.kind for shape in shapes])[sets]
    columns = (
        key_is_most(-value),
        key_is_most(value),
        numeric & key_is_most(-(apart**2).sum(axis=2)),
        numeric & key_is_most(-figures),
        numeric & key_is_most(figures),
        (apart[:, 0] > np.log(12)).sum(axis=1) > 1,
        numeric & key_is_most(votes),
        ~numeric & key_is_most(votes),
        key_is_most(-votes),
        key_is_most(length),
        key_is_most(-length),
        (kinds[:, :1] != kinds[:, 1:]).all(axis=1),
        lead(-np.log1p(apart)),
        lead(2 * likeness[pairs]),
        lead(_kin(values)[pairs] / 2),
    )
    return np.stack(columns, axis=1).astype(float)


def worths(
    chances: Sequence[float], likenesses: Sequence[tuple[Sequence[object], float]], n: int
) -> Table:
    """Of each subset: the teacher's options expected in it, less for what they repeat.

    A likeness is a label for each option, and what one counts for beside another with its label.
    """
    sets = subsets(len(chances), n)[:, 1:] - 1
    chance = np.array(chances)[sets]
    for items, share in likenesses:
        label = _labels([(at,) if x in ("", None) else x for at, x in enumerate(items)])[sets]
        repeats = np.tril(label[:, :, None] == label[:, None, :], -1).any(axis=2)
        chance = chance * np.where(repeats, share, 1)
    return np.asarray(chance.sum(axis=1))


def best_set(worth: Table, found: Table, prices: Mapping[str, float]) -> int:
    """The row of the best subset."""
    return int((worth + found @ np.array([prices.get(name, 0.0) for name in TRAITS])).argmax())


def fit_prices(choices: Sequence[tuple[Table, Table]], teachers: Table) -> dict[str, float]:
    """The prices at which our sets have each trait about as often as the `teachers`' rows do.

    Each choice is one question's worths and traits. This is dual ascent, with a little shrinkage
    so that a trait which cannot be matched does not cost good options.
    """
    rows = max(len(worth) for worth, _ in choices)
    worth = np.stack([np.pad(w, (0, rows - len(w)), constant_values=-99) for w, _ in choices])
    found = np.stack([np.pad(t, ((0, rows - len(t)), (0, 0))) for _, t in choices])
    prices, wanted = np.zeros(len(TRAITS)), teachers.mean(axis=0)
    for _ in range(300):
        chosen = found[np.arange(len(found)), (worth + found @ prices).argmax(axis=1)]
        prices += 0.1 * (wanted - chosen.mean(axis=0) - 0.05 * prices)
    return dict(zip(TRAITS, prices.round(3).tolist(), strict=True))


def _kin(values: Table) -> NDArray[np.bool_]:
    """Which two are one slip apart: by 1, by a sign, or by a factor of 2 or 10."""
    slipped = np.stack([values + 1, -values, 2 * values, 10 * values])
    kin = np.isclose(slipped[:, :, None], values, rtol=1e-12, atol=0).any(axis=0)
    return np.asarray((kin | kin.T) & (values[:, None] != values))


def _labels(items: Sequence[Hashable]) -> NDArray[np.intp]:
    return np.array([items.index(item) for item in items])
