import pytest

import misstep
from misstep.engine.judging import judge
from misstep.engine.problem import Problem
from misstep.engine.vocabulary import swaps
from misstep.engine.wording import negated

MOVED = "How is the graph of y = f(x) moved to give y = f(x - 5) + 1?"
TRUE = "Which statement is true?"


def printed(stem, key):
    return {d.text for d in misstep.generate(misstep.load_graph(), stem=stem, key=key).distractors}


@pytest.mark.parametrize(
    ("stem", "key", "wrong"),
    [
        ("What kind of angle is 37°?", "Acute", "Obtuse; Right; Straight"),
        (
            "Describe the correlation when r = 0.2.",
            "Weak positive",
            "Weak negative; Strong positive; Strong negative",
        ),
        (
            "Describe how y = f(x) becomes y = 4f(x).",
            "Stretch vertically by 4",
            "Compress vertically by 4; Stretch horizontally by 4; Compress horizontally by 4",
        ),
        (
            "How many solutions does 4x + 1 = 4x have?",
            "No solution",
            "Exactly one solution; Exactly two solutions; Infinitely many solutions",
        ),
        (
            "Describe the behaviour of the series with terms (-1)^n/n^2.",
            "It converges absolutely",
            "It converges conditionally; It diverges to infinity; It diverges by oscillation",
        ),
        (
            "Which property says that a = a?",
            "Reflexive property",
            "Symmetric property; Transitive property; Substitution property",
        ),
        (
            "Is 35 prime?",
            "No, because 5 is a factor",
            "Yes, because 5 is a factor; Yes, because 5 is not a factor; "
            "No, because 5 is not a factor",
        ),
        (
            "Write the inverse of: If n is even, then it has a factor of 2.",
            "If n is not even, then it does not have a factor of 2.",
            "If n has a factor of 2, then it is even.; "
            "If n does not have a factor of 2, then it is not even.; "
            "If n is not even, then it has a factor of 2.",
        ),
        (
            "A frequency table lists goals. Which column helps to find their total?",
            "Goals × frequency",
            "Goals + frequency; Goals - frequency; Goals ÷ frequency",
        ),
    ],
)
def test_a_key_in_words_gets_the_three_usual_rivals(stem, key, wrong):
    assert printed(stem, key) == set(wrong.split("; "))


def test_either_way_of_a_move_is_turned_round_or_both():
    found = swaps(Problem(MOVED, "5 right and 1 up"))
    assert set(found) == {"5 left and 1 up", "5 right and 1 down", "5 left and 1 down"}


def test_a_wider_name_is_wrong_only_where_the_most_specific_is_asked_for():
    shape = "A quadrilateral has four right angles and unequal sides."
    assert "Parallelogram" in printed(f"{shape} What is its most specific name?", "Rectangle")
    assert not judge(f"{shape} What is its name?", "Rectangle").allows("Parallelogram")


def test_a_sort_of_number_is_offered_only_if_one_that_is_listed_is_not_of_it():
    question = judge("9, 25 and 49 come from which sequence?", "The square numbers")
    assert question.allows("The cube numbers")
    assert not question.allows("The odd numbers")


@pytest.mark.parametrize(
    ("stem", "key", "right"),
    [
        (TRUE, "The sum of two odd numbers is even", "The sum of two even numbers is even"),
        (TRUE, "Two odd numbers have an even sum", "Two even numbers have an even sum"),
        ("What is true of y = x^3 - x?", "There is a local maximum", "There is a local minimum"),
        ("What happens if 2 is added to each?", "The mean increases", "The median increases"),
        ("Describe the trend.", "As x increases, y increases", "As x decreases, y decreases"),
        ("Describe a slope of 2.", "Move 1 right and 2 up", "Move 1 left and 2 down"),
        ("Describe how y = x becomes y = x + 3.", "Shift up 3", "Shift left 3"),
        ("Describe how y = cos x becomes y = cos(x + π).", "Shift left π", "Shift right π"),
        ("Describe how y = 1/x becomes y = 2/x.", "Vertical stretch", "Horizontal stretch"),
        (
            "Describe how y = f(x) becomes y = f(x)/2.",
            "Vertical compression by 1/2",
            "Vertical stretch by 1/2",
        ),
        ("What type of data is a count of pets?", "Quantitative", "Discrete"),
        ("What kind of events are heads and tails on a coin?", "Mutually exclusive", "Exhaustive"),
        ("What form is y = x^2 + 1 written in?", "Vertex form", "Standard form"),
        ("What type of triangle has three angles of 60°?", "Acute", "Equilateral"),
        ("Which of these is a random sampling method?", "Cluster sampling", "Stratified sampling"),
        ("What are the dimensions of the largest pen?", "10 feet x 30 feet", "30 feet x 10 feet"),
    ],
)
def test_a_rival_that_may_be_true_as_well_is_withheld(stem, key, right):
    assert not judge(stem, key).allows(right)


@pytest.mark.parametrize(
    "key",
    ["The jug holds no milk", "6 pounds of rice and 2 pounds of beans", "Rearrange the equation"],
)
def test_the_nouns_of_a_sentence_have_no_rivals(key):
    assert not swaps(Problem("What is the answer?", key))


@pytest.mark.parametrize(
    ("clause", "denied"),
    [
        ("it is odd", "it is not odd"),
        ("they do not have a centre", "they have a centre"),
        ("some angles are equal", ""),
        ("it is odd and it has a factor", ""),
    ],
)
def test_only_a_plain_clause_is_negated(clause, denied):
    assert negated(clause) == denied
