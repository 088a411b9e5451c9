import pytest
from hypothesis import given
from hypothesis import strategies as st

from misstep.core.errors import InputError
from misstep.evaluation import score_results, score_topics
from support.runs import result

TEACHER = ["1", "2", "3"]


def means(results, k=3):
    return [round(estimate.value, 2) for estimate in score_results(results, k).estimates.values()]


@pytest.mark.parametrize(
    ("offered", "teacher", "k", "expected"),
    [
        (["3", "1", "2"], TEACHER, 3, [100, 100, 100]),
        (["3", "8", "9"], TEACHER, 3, [0, 100, 33.33]),
        (["7", "8", "9"], TEACHER, 3, [0, 0, 0]),
        pytest.param(["1"], TEACHER, 3, [0, 100, 33.33], id="returning fewer never helps"),
        pytest.param([], TEACHER, 3, [0, 0, 0], id="nor does returning none"),
        pytest.param(["1", "1", "$1$"], TEACHER, 3, [0, 100, 33.33], id="a repeat counts once"),
        pytest.param(["7", "8", "9", "1"], TEACHER, 3, [0, 0, 0], id="only the first k count"),
        pytest.param(["7", "8", "1", "2", "3"], TEACHER, 5, [100, 100, 100], id="k over three"),
        pytest.param(["2", "9"], TEACHER, 2, [0, 100, 50], id="k under three"),
        pytest.param(["1", "2", "9"], ["1", "2"], 3, [100, 100, 100], id="a teacher with two"),
        pytest.param(["1", "5", "9"], [*TEACHER, "5"], 3, [0, 100, 66.67], id="one with four"),
        pytest.param(["1/2"], [r"\( \frac{1}{2} \)"], 3, [100, 100, 100], id="notation"),
        pytest.param(["6/10"], ["60/100"], 3, [0, 0, 0], id="an equal value is another option"),
    ],
)
def test_one_question(offered, teacher, k, expected):
    assert means([result(offered, teacher)], k) == expected


def test_failed_questions_stay_in_the_denominator_and_unscorable_ones_do_not():
    results = [result(TEACHER, TEACHER), result([], TEACHER, error="timed out"), result(["5"], [])]
    assert means(results) == [50, 50, 50]
    assert score_results(results).by_hits == (1, 0, 0, 1)


def test_nothing_to_score_against_is_refused():
    with pytest.raises(InputError, match="teacher's distractors"):
        score_results([result(["5"], [])])


@given(st.permutations([result(TEACHER[: i % 4], TEACHER) for i in range(9)]))
def test_the_order_of_questions_changes_neither_mean_nor_interval(results):
    assert score_results(results) == score_results(sorted(results, key=str))


def test_topics_split_at_the_broadest_level_that_differs():
    results = [
        result(TEACHER, TEACHER, topics=("Number", "Ratio", "Sharing")),
        result([], TEACHER, topics=("Number", "Ratio", "Simplifying")),
        result([], TEACHER, topics=("Number", "Money")),
    ]
    scores = score_topics(results)
    assert {t: s.exact.value for t, s in scores.items()} == {"Ratio": 50, "Money": 0}
