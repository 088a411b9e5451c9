import random

import numpy as np
import pytest

from misstep.choosing import sets
from misstep.choosing.ranker import choices
from misstep.choosing.shapes import shape_of
from misstep.core.records import Distractor


def shown(key, *options):
    (row,) = sets.traits(shape_of(key, ""), [shape_of(o, "") for o in options], len(options))
    return {name for name, flag in zip(sets.TRAITS, row, strict=True) if flag > 0}


def test_a_sets_traits_say_how_its_key_stands_out():
    assert {"key_lowest", "key_roundest", "key_alone_in_kind"} <= shown(
        "120", "130.4", "187.5", "148.75"
    )
    assert "far_from_key" in shown("7", "2268", "0.14", "8")


def test_mistakes_that_cross_hide_the_key_from_a_majority_vote():
    assert "text_is_majority" in shown("9a^4b^6", "6a^4b^6", "3a^4b^6", "9a^4b^5")
    assert "text_is_majority" not in shown("9a^4b^6", "6a^4b^6", "6a^4b^5", "9a^4b^5")


def test_options_that_each_stem_from_the_key_make_it_the_hub():
    leads = {"lead_in_nearness", "lead_in_likeness", "lead_in_kin"}
    assert leads <= shown("24", "23", "25", "240")
    assert not leads & shown("24", "69", "70", "140")
    assert "lead_in_kin" not in shown("0", "5", "7", "x")


def test_prices_bring_a_trait_to_the_rate_that_teachers_have():
    dice, lowest = random.Random(0), sets.TRAITS.index("key_lowest")
    choices = []
    for _ in range(200):
        options = [shape_of(str(n), "") for n in dice.sample([*range(40, 50), *range(51, 70)], 8)]
        chances = [dice.uniform(0.1, 0.3) for _ in options]
        choices.append(
            (
                sets.worths(chances, [], 3),
                sets.traits(shape_of("50", ""), options, 3),
            )
        )

    def chosen(prices):
        return np.array([found[sets.best_set(worth, found, prices)] for worth, found in choices])

    teachers = chosen({})
    assert teachers[:, lowest].mean() < 0.4
    teachers[:, lowest] = np.arange(200) < 120
    assert abs(chosen(sets.fit_prices(choices, teachers))[:, lowest].mean() - 0.6) < 0.07


@pytest.mark.parametrize(
    ("key", "twins", "is_printed"),
    [
        ("1/3", ["6/15", "2/5"], False),
        ("8a + b", ["3b + 5a", "5a + 3b"], False),
        ("a = F/m", ["a = Fm", "a = mF"], False),
        ("(1, 2)", ["(1/2, 3)", "(0.5, 3)"], False),
        ("1:3", ["6:2", "3:1"], False),
        ("p^2 = r^2 - q^2", ["p^2 = r^2 + q^2", "q^2 + r^2 = p^2"], False),
        ("2/5", ["6/15", "4/10"], True),
    ],
)
def test_two_options_have_one_value_only_where_it_is_the_keys(key, twins, is_printed):
    texts = [*twins, "7", "8", "9"]
    likeliest = [(0.6 - at / 10, Distractor(text=text)) for at, text in enumerate(texts)]
    best = sets.best_set(*choices(key, "", likeliest, 3), {})
    assert ({1, 2} <= set(sets.subsets(5, 3)[best])) == is_printed


def test_a_story_gets_one_option_at_most_that_an_estimate_rules_out():
    story = "A van goes 18 miles on a gallon. How many gallons does it need to go 126 miles on it?"
    texts = ["2268", "108", "0.14", "70", "6", "8"]
    likeliest = [(0.4 - at / 20, Distractor(text=text)) for at, text in enumerate(texts)]

    def chosen(stem, doubt=1):
        row = sets.subsets(6, 3)[sets.best_set(*choices("7", stem, likeliest, 3, doubt), {})]
        return [texts[at - 1] for at in row[1:]]

    assert chosen(story) == ["2268", "70", "6"]
    assert chosen("126 ÷ 18 =") == chosen(story, doubt=0) == ["2268", "108", "0.14"]
