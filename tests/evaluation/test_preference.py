import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import misstep
from misstep.evaluation.preference import preference, preference_score
from misstep.nodes import check, rank_pairs
from support.runs import result, texts


def larger(pairs):
    """Students choose the larger number."""
    options = (pair.prompt.split()[-4::3] for pair in pairs)
    return [0.9 if float(a) > float(b) else 0.1 for a, b in options]


def always_a(pairs):
    return [0.9] * len(pairs)


@pytest.mark.parametrize(
    ("generated", "ranker", "eighteenths"),
    [
        # Against 10, 20 and 30, in both orders: 25 wins 4, 20 wins 2 and ties 2, 5 wins none.
        (["25", "20", "5"], larger, 4 + 3 + 0),
        (["40", "50", "60"], larger, 18),
        # A repeat, the key and a missing one are nulls.
        (["40", r"\( 40 \)", "4"], larger, 6),
        (["40", "4.0"], larger, 6),
        ([], larger, 0),
        # A judge that goes by position alone splits every pair, and a null still loses.
        (["40", "50", "60"], always_a, 9),
        (["40", "50"], always_a, 6),
    ],
)
def test_the_score_matches_examples_worked_by_hand(generated, ranker, eighteenths):
    scored = result(generated, ["10", "20", "30"])
    assert preference(scored, ranker) == pytest.approx(eighteenths / 18)


@given(st.lists(st.sampled_from(["1", "2", "$2$", "4", "9", "x"]), min_size=1), st.integers(0, 99))
def test_a_teachers_own_distractors_score_exactly_a_half_under_any_judge(teacher, salt):
    def arbitrary(pairs):
        return [zlib.crc32(pair.prompt.encode(), salt) / 2**32 for pair in pairs]

    assert preference_score([result(teacher[::-1], teacher)], arbitrary).value == 0.5


def test_failed_questions_count_and_those_without_a_teacher_do_not():
    results = [result(["9"], ["1"]), result([], ["1"], error="down"), result(["9"], [])]
    assert preference_score(results, larger).value == 0.5


def test_the_rank_node_keeps_the_likeliest_of_its_pool():
    offered = [misstep.Distractor(text=text) for text in ["5", "4", "8", "6", "7", "99"]]
    graph = misstep.chain(
        lambda _: {"candidates": offered}, check(2), rank_pairs(larger, 2, pool=4)
    )
    ranked = misstep.generate(graph, stem="Work out 2 + 2", key="4")
    assert texts([ranked]) == [["8", "7"]]
    assert [d.text for d in ranked.runners_up] == ["6", "5", "99"]
    assert [d.score for d in ranked.distractors] == pytest.approx([0.9, (0.9 + 0.9 + 0.1) / 3])
