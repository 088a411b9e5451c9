import os
import random
import re
import subprocess
import sys

import pytest

from misstep.core.records import Question
from misstep.maths import option_key
from misstep.mistakes import analyse, catalogue

TOPICS = """angle_facts areas averages charts circles clock_times compound_measures formula_use
perimeters probability right_triangles shape_facts similarity transformations turns unit_choices
combined_events frequency_tables mixed_units unit_conversions venn_diagrams vocabulary volumes"""
EXAMPLES = sorted(
    {r.example[:2] for r in catalogue().rules.values() if r.name.split(".")[0] in TOPICS.split()}
)


def offered(stem, key):
    return {option_key(d.text) for d in analyse(Question(stem=stem, key=key)).mistakes}


@pytest.mark.parametrize(
    ("stem", "key", "distractor"),
    [
        ("Find the area. ![A triangle: 7 cm, 9 cm and 4 cm]()", "14 cm^2", "18 cm^2"),
        ("Find the area of a circle of radius 5 in. Use 3.14.", "78.5 square inches", "31.4 in^2"),
        ("What is the area? ![A rectangle with sides 6y and 5]()", "30y", "6y + 5"),
        (
            "Which gives the area? ![Triangle: base 7, height 4, side 5]()",
            "1/2 × 7 × 4",
            "1/2 × 7 × 5",
        ),
        ("How many minutes are in 2 and a half hours?", "150", "250"),
        (
            "Find x. ![A hexagon with angles of 100, 130, 125, 115 and 140 degrees]()",
            "110°",
            "610°",
        ),
        ("Which quadrilateral has exactly one pair of parallel sides?", "Trapezium", "Kite"),
        ("On what bearing is north-east?", "045°", "315°"),
    ],
)
def test_the_key_says_which_number_is_which(stem, key, distractor):
    assert option_key(distractor) in offered(stem, key)


@pytest.mark.parametrize(
    ("stem", "key", "also_right"),
    [
        ("Name a triangle with angles of 45°, 45° and 90°.", "Isosceles", "Right-angled"),
        ("What kind of triangle is this? ![A triangle]()", "Right-angled", "Scalene"),
        ("The opposite sides of a rhombus are", "Parallel", "Equal"),
        ("Which quadrilateral has four equal sides?", "Rhombus", "Square"),
        ("Which shape has diagonals that cross at right angles?", "Kite", "Rhombus"),
        ("Which transformation gives a congruent shape?", "Rotation", "Reflection"),
        ("Which average is least changed by an outlier?", "Median", "Mode"),
        ("Which chart would suit favourite colours?", "Bar chart", "Pie chart"),
        ("Which of these is not a unit of mass?", "Litres", "Millilitres"),
        ("Which unit could an area be measured in?", "cm^2", "m^2"),
        ("Describe the turn.", "180° clockwise", "180° anticlockwise"),
        (
            "Describe the trend.",
            "Cost increases as size increases",
            "Cost decreases as size decreases",
        ),
        ("What is 5x?", "A term", "An expression"),
        ("Name this solid. ![A solid]()", "Cube", "Cuboid"),
        ("Name the angle between the lines PQ and QR.", "PQR", "RQP"),
        ("Which gives the area of a square of side 2 cm?", "2 × 2", "2 + 2"),
        (
            r"Write down the vector perpendicular to \( \binom{2}{3} \) with the same length.",
            r"\( \binom{3}{-2} \)",
            r"\( \binom{-3}{2} \)",
        ),
    ],
)
def test_an_answer_that_is_also_right_is_not_offered(stem, key, also_right):
    assert option_key(also_right) not in offered(stem, key)


def test_a_result_near_the_key_is_not_taken_for_it():
    stem = (
        "A club has 31 members. Its badge is a circle of radius 5 cm. How many members are there?"
    )
    assert not any("Circle" in kind for kind in analyse(Question(stem=stem, key="31")).kinds)


def test_no_rule_fails_on_awkward_numbers():
    pick = random.Random(0).choice
    numbers = ["0", "1", "2", "0.5", "90", "360", "1" + "0" * 30]
    for stem, key in EXAMPLES:
        swaps = {number: pick(numbers) for number in re.findall(r"\d+", stem + key)}
        stem, key = (
            re.sub(r"(?<![\d^])\d+", lambda m, s=swaps: s.get(m[0], m[0]), t) for t in (stem, key)
        )
        assert not analyse(Question(stem=stem, key=key)).faults, (stem, key)


def made_by(rule, stem, key):
    found = analyse(Question(stem=stem, key=key)).mistakes
    return {d.text: d for d in found if d.source.startswith(f"mistake:{rule}")}


def test_a_cube_is_tripled_as_a_square_is_doubled():
    rule = "formula_use.doubles_for_square"
    volume = made_by(rule, "Find the volume of a cube of edge 5 cm.", "125 cm^3")
    assert "cubing" in volume["15 cm^3"].misconception
    packed = made_by(rule, "How many 2 cm cubes fit in a box 6 cm by 8 cm by 10 cm?", "60")
    assert [d.working for d in packed.values()] == ["6 × 8 × 10 ÷ (2 × 3) = 80"]


def test_a_wrong_duration_is_in_the_unit_of_the_key():
    wrong = made_by("clock_times", "How long is it from 9:05 am to 9:15 am?", "600 seconds")
    assert list(wrong) == ["4200 seconds"]


@pytest.mark.parametrize(
    ("time", "key", "wrong"),
    [("22:40", "10:40 pm", ["12:40 pm", "12:40 am"]), ("23:40", "11:40 pm", [])],
)
def test_taking_ten_from_the_hours_gives_the_time_that_is_offered(time, key, wrong):
    stem = f"Write {time} using the 12-hour clock."
    assert list(made_by("clock_times.ten_for_twelve", stem, key)) == wrong


def test_an_octahedron_is_not_taken_for_a_prism():
    assert not made_by("shape_facts", "How many faces has an octahedron?", "8")


def test_units_of_one_size_convert_alike_in_every_process():
    code = (
        "from misstep import Question; from misstep.mistakes import analyse\n"
        "question = Question(stem='Change 250 ml into cm^3.', key='250 cm^3')\n"
        "print([d.text for d in analyse(question).mistakes])"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in ("0", "5", "6", "7")
    }
    assert len(printed) == 1
    assert b"250000" in printed.pop()
