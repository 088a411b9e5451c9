import pytest

from misstep import Bank, InputError, Question
from misstep.nodes import select_errors
from support.chat import mcq

BANK = Bank(
    [
        mcq(
            "Round 4.67 to one decimal place",
            "4.7",
            ("4.6", "Truncates"),
            topics=["Rounding", "1dp"],
        ),
        mcq(
            "Round 381 to the nearest ten",
            "380",
            ("400", "Wrong place"),
            topics=["Rounding", "10s"],
        ),
        mcq(
            "Round 59 to the nearest ten", "60", ("100", "Wrong place"), topics=["Rounding", "10s"]
        ),
        mcq(
            r"Work out \frac{1}{7} + \frac{2}{7}",
            "3/7",
            ("3/14", "Adds denominators"),
            topics=["Fractions"],
        ),
    ]
)


def errors_for(node, stem="?", key="0", topics=()):
    return node({"question": Question(stem=stem, key=key, topics=topics)})["errors"]


def test_the_narrowest_topics_errors_come_first_then_the_commonest():
    node = select_errors(BANK)
    assert errors_for(node, topics=["rounding", "1dp"]) == ["Truncates", "Wrong place"]
    assert errors_for(node, topics=["Rounding", "New"]) == ["Wrong place", "Truncates"]


def test_a_topic_that_the_bank_lacks_is_matched_by_wording():
    assert errors_for(select_errors(BANK), "2/9 + 5/9", topics=["New"]) == ["Adds denominators"]
    assert errors_for(select_errors(BANK), "Name this polygon") == []


def test_a_question_is_not_told_its_own_errors():
    node = select_errors(BANK)
    assert errors_for(node, "Work out 1/7 + 2/7", r"\frac{3}{7}", ["Fractions"]) == []
    assert "Wrong place" in errors_for(node, "Round 59 to the nearest ten", "60", ["10s"])


def test_the_pool_is_bounded_and_a_random_choice_is_repeatable():
    big = Bank(mcq(f"Double {i}", str(2 * i), ("0", f"Slip {i}"), topics=["T"]) for i in range(200))
    assert len(errors_for(select_errors(big), topics=["T"])) == 30
    node = select_errors(big, select="random", n=4)
    drawn = errors_for(node, topics=["T"])
    assert len(drawn) == 4
    assert drawn == errors_for(node, topics=["T"]) != errors_for(node, "Other", topics=["T"])


def test_errors_come_from_a_sheet_or_a_list(tmp_path):
    (sheet := tmp_path / "e.csv").write_text(
        "Topic,Error\nAngles,Uses 360\nTime,Uses 100\n,Slips\n"
    )
    assert errors_for(select_errors(BANK, errors=sheet), topics=["Time"]) == ["Uses 100", "Slips"]
    (lines := tmp_path / "e.txt").write_text("Adds, then halves\n\nRounds early\n")
    assert errors_for(select_errors(errors=lines), "Round 7.5") == [
        "Rounds early",
        "Adds, then halves",
    ]


@pytest.mark.parametrize(("content", "message"), [("a,b\n1,2", "column"), ("error\n", "no errors")])
def test_an_unusable_file_is_refused(tmp_path, content, message):
    (sheet := tmp_path / "e.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        select_errors(errors=sheet)
