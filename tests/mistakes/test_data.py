"""The mistakes with averages, tables and charts."""

import pytest

from misstep.core.records import Question
from misstep.mistakes import analyse


def rules_run(stem, key):
    found = analyse(Question(stem=stem, key=key)).mistakes
    return {d.source.partition(".")[2].partition("/")[0] for d in found}


@pytest.mark.parametrize(
    ("stem", "key", "rule"),
    [
        ("Find the median of 2, 4, 8, 9.", "6", "leaves_unsorted"),
        ("Find the mode and the range of 3, 3, 4, 9.", "3 and 6", "one_mode"),
        (
            "How many more sold in 2012 than 2010? [picture: A line graph: (2010, 3), (2012, 12)]",
            "9",
            "wrong_side_of_limit",
        ),
    ],
)
def test_a_mistake_that_could_not_be_made_is_not_offered(stem, key, rule):
    assert rule not in rules_run(stem, key)


@pytest.mark.parametrize(
    ("stem", "key", "rule"),
    [
        ("How many chose orange? [picture: A bar chart]", "35", "misreads_the_scale"),
        ("How many bags are there?\nOranges | Bags\n0 | 4\n1 | 9\n2 | 5", "18", "one_column"),
    ],
)
def test_an_orange_is_not_a_range(stem, key, rule):
    assert rule in rules_run(stem, key)
