import random

import numpy as np

from misstep.choosing import sets
from misstep.choosing.shapes import shape_of


def shown(key, *options):
    (row,) = sets.traits(shape_of(key, ""), [shape_of(o, "") for o in options], len(options))
    return {name for name, flag in zip(sets.TRAITS, row, strict=True) if flag}


def test_a_sets_traits_say_how_its_key_stands_out():
    assert {"key_lowest", "key_roundest", "key_alone_in_kind"} <= shown(
        "120", "130.4", "187.5", "148.75"
    )
    assert "far_from_key" in shown("7", "2268", "0.14", "8")
    assert "same_value" in shown("5", "3", "9/3", "4")
    assert "same_value" not in shown("x", "y", "z", "4")


def test_mistakes_that_cross_hide_the_key_from_a_majority_vote():
    assert "text_is_majority" in shown("9a^4b^6", "6a^4b^6", "3a^4b^6", "9a^4b^5")
    assert "text_is_majority" not in shown("9a^4b^6", "6a^4b^6", "6a^4b^5", "9a^4b^5")


def test_prices_bring_a_trait_to_the_rate_that_teachers_have():
    dice, lowest = random.Random(0), sets.TRAITS.index("key_lowest")
    choices = []
    for _ in range(200):
        options = [shape_of(str(n), "") for n in dice.sample([*range(40, 50), *range(51, 70)], 8)]
        chances = [dice.uniform(0.1, 0.3) for _ in options]
        choices.append(
            (sets.worths(chances, [""] * 8, 3), sets.traits(shape_of("50", ""), options, 3))
        )

    def chosen(prices):
        return np.array([found[sets.best_set(worth, found, prices)] for worth, found in choices])

    teachers = chosen({})
    assert teachers[:, lowest].mean() < 0.4
    teachers[:, lowest] = np.arange(200) < 120
    assert abs(chosen(sets.fit_prices(choices, teachers))[:, lowest].mean() - 0.6) < 0.07
