from random import Random
from statistics import fmean

import pytest

from misstep import Distractor, Question, Result
from misstep.evaluation import built_in, key_found
from support.chat import Scripted


def made(offered=(), teacher=(), **more):
    return Result(
        question=Question(stem="Work out 1/2 + 1/4", key="3/4"),
        distractors=[Distractor(**option) for option in offered],
        reference=[Distractor(**option) for option in teacher],
        **more,
    )


def test_students_answers_are_caught_by_value_and_weighed_by_count_or_share():
    offered = [{"text": "1/3"}, {"text": r"\( 2 \)"}]
    counts = [{"text": text, "count": n} for text, n in [("2/6", 6), ("2.00", 1), ("1/8", 3)]]
    shares = [{"text": "1/3", "share": 0.1}, {"text": "1/8", "share": 0.3}]
    assert [built_in.caught(made(offered, counts), k) for k in (3, 1)] == [70, 60]
    assert built_in.caught(made(offered, shares)) == 25
    assert built_in.caught(made([], counts, error="timed out")) == 0
    assert built_in.caught(made(offered, [{"text": "1/3"}])) is None


def test_the_shares_proved_and_worked():
    result = made([{"text": "1", "proof": "p", "working": "w"}, {"text": "2", "proof": "p"}])
    assert (built_in.proved(result), built_in.worked(result)) == (100, 50)
    assert built_in.proved(made()) is None


def test_labels_are_compared_where_both_wrote_the_option():
    teacher = [{"text": "2/6", "misconception": "Adds the denominators"}, {"text": "1/8"}]

    def labelled(label):
        return made([{"text": t, "misconception": label} for t in ("2/6", "1/8", "9")], teacher)

    labels = ["Adding denominators", "Multiplies the denominators", "Rounds down", ""]
    assert [built_in.label_agreement(labelled(label)) for label in labels] == [100, 50, 0, None]
    judge = Scripted(replies=["No difference that I see. Same: **Yes**"])
    assert built_in.label_agreement(labelled("Sums the bottoms"), llm=judge) == 100
    assert len(judge.prompts) == 1


def test_plausibility_is_the_mean_of_the_ratings_that_can_be_read():
    judge = Scripted(replies=["1 step is wrong. Rating: 5", "2/5", "Rating: 10"])
    result = made([{"text": text} for text in ("2/6", "1/8", "9")])
    assert built_in.plausibility(result, judge) == 3.5
    assert "1/8" in judge.prompts[1]


def sets_of(make):
    dice = Random(0)
    return [list(map(str, make(dice))) for _ in range(400)]


def crossed(dice):
    a, b, c, d = dice.sample(range(1, 99), 4)
    return f"({a}, {b})", f"({a}, {d})", f"({c}, {b})", f"({c}, {d})"


@pytest.mark.parametrize(
    ("make", "low", "high"),
    [
        pytest.param(lambda dice: dice.sample(range(999), 4), 18, 32, id="no pattern"),
        pytest.param(lambda dice: sorted(dice.sample(range(999), 4)), 99, 100, id="the smallest"),
        pytest.param(lambda d: [n := d.randrange(9, 999), -n, 2 * n, n + 1], 99, 100, id="the hub"),
        pytest.param(crossed, 18, 32, id="crossed mistakes"),
        pytest.param(lambda dice: crossed(dice)[:3], 95, 100, id="a majority vote"),
        pytest.param(lambda dice: dice.sample("pqrstuvw", 4), 25, 25, id="nothing to go on"),
    ],
)
def test_the_key_is_found_only_where_the_options_give_it_away(make, low, high):
    assert low <= fmean(key_found(sets_of(make))) <= high


def test_too_few_sets_give_no_figure():
    assert built_in.key_found([made([{"text": "1"}])] * 5) == [None] * 5
