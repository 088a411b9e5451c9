import numpy as np
import pytest
from scipy import stats

from misstep.core.errors import InputError
from misstep.evaluation import bootstrap, compare_results, paired_p_value
from misstep.evaluation.chart import draw_chart
from support.runs import result

TEACHER = ["1", "2", "3"]


def results(hits):
    return [result(TEACHER[:h], TEACHER, stem=f"Question {i}") for i, h in enumerate(hits)]


def test_the_interval_agrees_with_scipy():
    values = np.random.default_rng(1).choice([0, 100 / 3, 200 / 3, 100], 150)
    theirs = stats.bootstrap([values], np.mean, method="percentile", random_state=0)
    assert bootstrap(values) == pytest.approx((values.mean(), *theirs.confidence_interval), abs=0.4)


def test_the_p_value_agrees_with_an_exact_permutation_test():
    gaps = np.array([1, 1, 2, -1, 0, 3, 1, 0, -2, 1, 2, 1]) * 100 / 3
    exact = stats.permutation_test([gaps], np.sum, permutation_type="samples")
    assert paired_p_value(gaps) == pytest.approx(exact.pvalue, abs=0.01)


def test_pairing_finds_a_steady_gain_that_overlapping_intervals_hide():
    before = [0, 2] * 15
    after = [hits + (i < 8) for i, hits in enumerate(before)]
    comparison = compare_results({"old": results(before), "new": results(after)[::-1]})
    old, new = (scores.proportional for scores in comparison.scores.values())
    gain = comparison.differences[-1]
    assert new.low < old.high
    assert (gain.run, gain.baseline, gain.measure) == ("new", "old", "proportional")
    assert gain.estimate.value == pytest.approx(100 * 8 / 90)
    assert gain.estimate.low > 0
    assert gain.p_value == pytest.approx(2 / 2**8, abs=0.003)


def test_a_run_does_not_differ_from_itself():
    same = results([0, 1, 2, 3])
    differences = compare_results({"a": same, "b": same}).differences
    assert {(*d.estimate, d.p_value) for d in differences} == {(0, 0, 0, 1)}


def test_only_shared_questions_are_compared():
    comparison = compare_results({"long": results([3, 3, 0, 0]), "short": results([3, 3])})
    assert (comparison.left_out, comparison.scores["long"].exact.value) == (2, 100)
    with pytest.raises(InputError, match="share no question"):
        compare_results({"a": results([1]), "b": results([1, 1])[1:]})


def test_the_chart_takes_any_name_as_text(tmp_path):
    scores = compare_results({r"$\broken$": results([0, 3]), "b": results([1, 2])}).scores
    draw_chart(scores, tmp_path / "chart.svg")
    drawn = (tmp_path / "chart.svg").read_text()
    assert r"$\broken$" in drawn
    assert "Questions by number of matches" in drawn
