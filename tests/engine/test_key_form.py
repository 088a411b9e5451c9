import pytest

import misstep
from misstep.maths import same_option


def result(stem, key):
    return misstep.generate(misstep.load_graph(), stem=stem, key=key)


def is_doubted(found):
    return any(note.startswith("Check the key") for note in found.notes)


@pytest.mark.parametrize(
    ("stem", "key", "right"),
    [
        ("Work out 1/10 + 3/10, giving your answer in its simplest form.", "4/10", "2/5"),
        ("Work out 5/6 + 1/3 as a mixed number.", "7/6", "1 1/6"),
        ("Write 6200 in standard form.", "62 × 10^2", "6.2 × 10^3"),
        ("Work out (5 × 10^3) × (3 × 10^2) in standard form.", "15 × 10^5", "1.5 × 10^6"),
        ("Simplify √200.", "5√8", "10√2"),
        ("Simplify the ratio 20:28.", "10:14", "5:7"),
        ("Write 84 as a product of prime factors.", "4 × 3 × 7", "2 × 2 × 3 × 7"),
        ("Round 4.798 to 2 decimal places.", "4.8", "4.80"),
        ("Work out 29 ÷ 8. Give your answer to 1 decimal place.", "3.625", "3.6"),
    ],
)
def test_the_right_value_in_the_wrong_form_is_doubted(stem, key, right):
    found = result(stem, key)
    assert is_doubted(found)
    assert not any(same_option(option.text, right) for option in found.distractors)
    assert not is_doubted(result(stem, right))


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Work out 1/10 + 3/10.", "4/10"),
        ("Work out 1/10 + 3/10. You do not need to simplify your answer.", "4/10"),
        ("Work out 5/6 + 1/3 in its simplest form.", "7/6"),
        ("Work out 1/2 + 3/2 as a mixed number.", "2"),
        ("Write 6.2 × 10^3 in standard form.", "6,200"),
        ("Work out 28 ÷ 8. Give your answer to 2 decimal places.", "3.50"),
        ("Work out 28 ÷ 8. Give your answer to 2 decimal places.", "3.5"),
    ],
)
def test_a_form_that_is_left_open_is_not_required(stem, key):
    assert not is_doubted(result(stem, key))
