import pytest

from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.families import family
from misstep.engine.problem import Problem
from misstep.maths import judge, same_option

_LIFT = (
    "A lift takes at most 900 kg. A porter of 80 kg loads n crates of 35 kg each. "
    "Which inequality represents this?"
)
_FERRY = (
    "A ferry takes c cars at $12 each and v vans at $20 each. It took 45 vehicles and $660. "
    "Which system represents this?"
)
_POND = "The depth of a pond after w weeks is D = 140 - 6w. What does the 140 represent?"
_NUMERALS = "If n is odd, which must be even? I. n + 1 II. 2n III. n^2"


def kinds(stem, key):
    return {task.kind for task in judge(stem, key).understanding.believed}


@pytest.mark.parametrize(
    ("stem", "key", "kind"),
    [
        (_LIFT, "80 + 35n ≤ 900", "model"),
        ("A vat holds 70 litres and leaks 3 litres per hour. Write a formula.", "70 - 3h", "model"),
        (
            "The point (3, 10) is on the graph of y = kx^2 - 8. What is the value of k?",
            "2",
            "deduce",
        ),
        ("(2x + a)(x + 4) = 2x^2 + bx + 12 for all x. What is the value of b?", "11", "deduce"),
        ("If y = kx, and y = 18 when x = 6, find y when x = 5.", "15", "deduce"),
        ("When x^2 + kx + 1 is divided by x - 2, the remainder is 11. Find k.", "3", "deduce"),
        (
            "A line y = mx + 2 passes through (p, q). What is m in terms of p and q?",
            "(q - 2)/p",
            "deduce",
        ),
        (
            "Stamps cost 3 or 7 cents. Lu has 40, worth 172 cents. How many cost 7 cents?",
            "13",
            "system",
        ),
        (_POND, "The pond starts each summer 140 cm deep", "meaning"),
    ],
)
def test_what_a_stem_states_is_read(stem, key, kind):
    assert kind in kinds(stem, key)


@pytest.mark.parametrize(
    "key",
    ["80 + 35n ≥ 900", "80 - 35n ≤ 900", "35(n + 80) ≤ 900", "35 + 80n ≤ 900", "80 + 36n ≤ 917"],
)
def test_a_model_that_goes_against_its_story_is_not_believed(key):
    assert not kinds(_LIFT, key)


@pytest.mark.parametrize(
    ("stem", "key", "kind"),
    [
        (
            _FERRY,
            r"$\left\{\begin{array}{l}c+v=45 \\ 12 c+20 v=660\end{array}\right.$",
            "constraints",
        ),
        ("A bill is b dollars with a 5% fee. Which expression gives the price?", "b/1.05", "model"),
    ],
)
def test_a_model_whose_shape_is_the_keys_is_only_a_guess(stem, key, kind):
    analysis = analyse(Question(stem=stem, key=key))
    assert [reading.task.kind for reading in analysis.judge.understanding.readings] == [kind]
    assert analysis.guesses
    assert not (kinds(stem, key) or analysis.mistakes or any(d.proof for d in analysis.guesses))


def test_a_wrong_system_is_laid_out_as_the_key_is():
    key = r"$\begin{aligned} c+v &= 45 \\ 12c+20v &= 660\end{aligned}$"
    offered = {d.text for d in analyse(Question(stem=_FERRY, key=key)).guesses}
    assert r"$\begin{aligned} c+v &= 45 \\ 20c+12v &= 660\end{aligned}$" in offered


def test_a_meaning_is_wrong_only_where_it_plainly_has_another_role():
    verdict = judge(_POND, "The initial depth").verdict
    assert verdict("The decrease in depth each week").status == "wrong"
    assert verdict("How deep it was to begin with").status != "wrong"


def test_other_choices_among_numbered_statements_are_offered_in_any_wording():
    found = judge(_NUMERALS, "I and II only")
    assert found.allows("I, II, and III")
    assert found.allows("Only II")
    assert not found.allows("Both II and I")


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("If f'(x) = 8x + 1, find f(x).", "4x^2 + x + C"),
        ("Complete the square to make a perfect square trinomial: x^2 + 10x", "(x + 5)^2"),
        ("Solve x^2 - 2x - 8 > 0. What are the critical points?", "-2, 4"),
        ("(x + 2)/(x - 1)", "(x - 1)/(x + 2)"),
        ("Solve 6/x = 3", "Excluded value: 0\nx = 2"),
        ("Find the phase shift of y = cos(x + π/4)", "π/4"),
    ],
)
def test_a_key_is_not_doubted_by_a_reading_of_part_of_the_stem(stem, key):
    assert not judge(stem, key).understanding.dispute


def test_the_constant_of_integration_is_needed_unless_any_antiderivative_will_do():
    assert judge("Find ∫ 4x^3 dx", "x^4 + C").verdict("x^4").status == "wrong"
    assert judge("Find ∫ 4x^3 dx", "x^4 + C").verdict("x^4 + K").status == "right"
    assert judge("Find an antiderivative of 4x^3", "x^4 + C").verdict("x^4").status == "right"
    assert judge("Find ∫ 4x^3 dx", "x^4").verdict("x^4 + C").status == "right"


def test_a_rise_may_include_its_ends():
    verdict = judge("On what interval is f(x) = x^2 - 6x increasing?", "(3, ∞)").verdict
    assert [verdict(each).status for each in ("[3, ∞)", "(-∞, 3)")] == ["right", "wrong"]


def test_zero_is_the_same_count_as_no_solutions():
    assert judge("How many solutions has x^2 + 4 = 0?", "No real solutions").why_right("0")


def test_classes_that_overlap_are_not_offered_for_each_other():
    assert judge("State whether f(x) = x^3 is even, odd, or neither.", "Odd").allows("Even")
    assert not family(Problem("Say whether 7 is natural, whole, or rational.", "Natural"))


@pytest.mark.parametrize(
    ("stem", "key", "wrong"),
    [
        (
            "A mass has mean 50 and standard deviation 4. Find the probability it is above 55.",
            "0.1056",
            "0.8944",
        ),
        ("64 g of a dye has a half-life of 5 days. How much is left after 15 days?", "8 g", "16 g"),
        (
            "A car worth $9000 loses 12% each year. Which function models it?",
            "9000(0.88)^t",
            "9000(1.12)^t",
        ),
        ("The cost of x desks is C(x) = 50 + 3x^2. Find the marginal cost of 4 desks.", "24", "12"),
        ("Find the area enclosed by y = 3x and y = x^2.", "9/2", "-9/2"),
    ],
)
def test_a_short_story_is_read_and_got_wrong(stem, key, wrong):
    assert any(same_option(d.text, wrong) for d in analyse(Question(stem=stem, key=key)).mistakes)


@pytest.mark.parametrize(
    ("stem", "key", "wrong", "right"),
    [
        ("If 3^n = k, which is equal to 3^(2n + 1) in terms of k?", "3k^2", "k^2 + 1", "3k × k"),
        ("If (a + b)/b = 9/4, which must also be true?", "a/b = 5/4", "a/b = 4/5", "4a = 5b"),
        ("x^2 + kx + 9 = 0 has no real solutions. Which could be k?", "-5", "6", "2"),
        ("Which point is a solution to y < x + 4 and x + y ≥ 1?", "(2, 3)", "(0, 0)", "(5, 1)"),
        ("Which point lies inside the circle x^2 + y^2 = 10?", "(2, 2)", "(3, 2)", "(0, 3)"),
    ],
)
def test_what_stated_relations_allow_is_judged(stem, key, wrong, right):
    verdict = judge(stem, key).verdict
    assert [verdict(wrong).status, verdict(right).status] == ["wrong", "right"]


def test_a_model_that_is_asked_for_as_the_wrong_one_is_not_read():
    assert "model" not in kinds(_LIFT.replace("represents", "does not represent"), "80 + 35n = 900")
