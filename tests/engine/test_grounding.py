import pytest

from misstep import Question
from misstep.engine import judge_of
from misstep.engine.grounding import is_grounded
from misstep.engine.menu import menu_for
from misstep.tasks.schema import from_json

COST = {"kind": "model", "expr": "35 + 12d"}
GROWTH = {"kind": "model", "expr": "40(1.06)^t"}
LESS = {"kind": "model", "expr": "v - v × p/100"}
CANS = {"kind": "story", "expr": "(pi × 14^2) ÷ (pi × 2^2)"}
SHARE = {"kind": "story", "expr": "18 ÷ 80 × 100%", "unit": "%"}


@pytest.mark.parametrize(
    ("stem", "key", "task", "grounded"),
    [
        ("Take 35% off £1,200.", "£780", {"kind": "story", "expr": "1200 - 0.35 × 1200"}, True),
        ("Seconds in seventeen minutes?", "1020", {"kind": "story", "expr": "17 × 60"}, True),
        ("Expand 7(x + 13)", "7x + 91", {"kind": "rewrite", "expr": "7(x + 13)"}, True),
        ("Simplify m + m + m", "3m", {"kind": "rewrite", "expr": "m + m + m"}, True),
        ("Expand 2(x + 3)", "2x + 6", {"kind": "rewrite", "expr": "6 + 2x"}, False),
        ("A van costs £35 and £12 a day. Write the cost for d days.", "35 + 12d", COST, True),
        ("Simplify 35 + 5d + 7d, if you have 12 seconds.", "35 + 12d", COST, False),
        ("Of 80 pupils, 18 walk. What percentage is that?", "22.5%", SHARE, True),
        ("£40 grows by 6% a year. Write its value after t years.", "40(1.06)^t", GROWTH, True),
        ("£40 grows by 9% a year. Write its value after t years.", "40(1.06)^t", GROWTH, False),
        ("Write v less p percent of it.", "v(1 - p/100)", LESS, True),
        ("How many cans of radius 2 hold as much as one of radius 14?", "49", CANS, True),
        ("Longest of 19 cm and 14 cm?", "19 cm", {"kind": "calculate", "expr": "19 × 1"}, False),
        ("Halve 14 and add 5.", "12", {"kind": "calculate", "expr": "12 × 14 ÷ 14"}, False),
        ("Halve 14 and add 5.", "12", {"kind": "calculate", "expr": "9 + 3"}, False),
        ("Halve 14 and add 5.", "12", {"kind": "calculate", "expr": "17 - 5"}, False),
    ],
)
def test_a_task_must_reach_the_key_from_the_stems_own_numbers(stem, key, task, grounded):
    understanding, task = judge_of(Question(stem=stem, key=key)).understanding, from_json(task)
    assert understanding.confirms(task)
    assert is_grounded(task, understanding) == grounded


def test_the_menu_is_short_and_suits_the_question():
    menu = menu_for(judge_of(Question(stem="Find the median of my 9 secret scores.", key="4")))
    kinds = {line.partition("(")[0] for line in menu.splitlines()}
    assert {"calculate", "statistic"} <= kinds and "select" not in kinds
    assert len(menu) < 6000
