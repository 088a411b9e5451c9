import json
import random

import pytest

import misstep
from misstep import Bank, InputError
from misstep.training.weights import train_weights
from support.chat import MINILM, mcq, texts


def sums(offsets):
    """110 additions, each with the distractors that are `offsets()` from its key."""
    return Bank(
        mcq(f"Quokka {a} + {b}", str(a + b), *(str(a + b + by) for by in offsets()))
        for a in range(31, 42)
        for b in range(23, 33)
    )


def test_refitted_weights_learn_a_house_style_and_hold_no_question_text(store, tmp_path):
    path, metrics = train_weights(sums(lambda: (3, 4, -4)), tmp_path / "out", encoder=MINILM)
    assert metrics["held_out_no_bank"] > 85
    assert json.loads(path.read_text())["format"] == 1
    assert "quokka" not in path.read_text().lower()
    result = misstep.generate(misstep.load_graph(weights=path), stem="Quokka 52 + 21", key="73")
    assert set(texts(result.distractors)) == {"76", "77", "69"}


def test_distractors_that_follow_no_pattern_are_not_predicted(store, tmp_path):
    """Three of eight neighbours at random: chance is 37.5, and a leak would beat it."""
    dice = random.Random(0)
    bank = sums(lambda: dice.sample([-4, -3, -2, -1, 1, 2, 3, 4], 3))
    _, metrics = train_weights(bank, tmp_path / "out", encoder=MINILM)
    assert max(metrics.values()) < 48


def test_a_small_bank_is_refused(tmp_path):
    with pytest.raises(InputError, match="need 100"):
        train_weights(Bank([mcq("1 + 1", "2", "3")]), tmp_path)
