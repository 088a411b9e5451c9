"""A file reads as its author meant it, or a message names the cell and the cause."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from misstep.core.errors import InputError
from misstep.formats import read_bank, read_questions, read_text
from misstep.formats.cells import Inexact, displayed


@pytest.fixture
def save(tmp_path):
    def save(content, encoding="utf-8"):
        if isinstance(content, list):
            content = "\n".join(map(json.dumps, content))
        path = tmp_path / ("bank.jsonl" if content.startswith("{") else "bank.csv")
        path.write_bytes(content.encode(encoding))
        return path

    return save


def pairs(bank):
    return [(mcq.question.stem, mcq.question.key) for mcq in bank]


def keys(bank):
    assert bank.problems == ()
    return [mcq.question.key for mcq in bank]


def refused(path, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read_bank(path)


@pytest.mark.parametrize(
    ("encoding", "separator"), [("cp1252", ","), ("cp1252", ";"), ("utf-16", "\t"), ("utf-16", ",")]
)
def test_excels_encodings_are_read(save, encoding, separator):
    text = "question,answer\r\nFind ½ × €8,€4\r\n4² ÷ 2,8\r\n".replace(",", separator)
    assert pairs(read_bank(save(text, encoding))) == [("Find ½ × €8", "€4"), ("4² ÷ 2", "8")]


@settings(max_examples=100)
@given(st.text("£×÷²½€−√≤π😀 x1,(+", min_size=1))
def test_utf8_is_never_taken_for_another_encoding(tmp_path_factory, text):
    (path := tmp_path_factory.getbasetemp() / "text.txt").write_bytes(text.encode())
    assert read_text(path) == text


def test_symbols_garbled_by_an_earlier_save_are_reported(save):
    refused(save("question,answer\n3 × 5,15".encode().decode("cp1252")), "A2 reads 3 Ã— 5")


@pytest.mark.parametrize(
    "text",
    [
        "Questions,Answers\nTriple 5,15",
        "Problem,Solution\nTriple 5,15",
        "Q,Ans\nTriple 5,15",
        "Q,A\nTriple 5,15",
        "Exercise,Correct\nTriple 5,15",
        "Question,Solution,Answer\nTriple 5,Three fives,15",
        "Question #,Problem,Answer\n1,Triple 5,15",
        "Question No.,Question,Answer\n8,Triple 5,15",
        "Question,Question text,Answer\nQ1,Triple 5,15",
        "Question,Option A,Option B,Correct Option\nTriple 5,8,15,B",
        "Question,Choice 1,Choice 2,Correct answer(s)\nTriple 5,8,15,2",
        "Question,Options,Answer\nTriple 5,\"['8', '15']\",B",
        "Triple 5,15",
        "Week 4 homework\n\nTriple 5,15",
        "Questions\n,Triple 5,15",
    ],
)
def test_ordinary_headings_or_none_are_understood(save, text):
    bank = read_bank(save(text))
    assert (pairs(bank), bank.problems) == ([("Triple 5", "15")], ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Aufgabe,Ergebnis\nTriple 5,15", "no header row"),
        ("15,Triple 5\n18,Triple 6", "no header row"),
        ("Question,Answer\n1,B\n2,C", "only the questions' numbers"),
    ],
)
def test_columns_of_unknown_meaning_are_not_guessed(save, text, cause):
    refused(save(text), cause)


def test_a_second_table_follows_its_own_header(save):
    bank = read_bank(save("question,answer\nTriple 5,15\n\nAnswer,Question\n18,Triple 6"))
    assert pairs(bank) == [("Triple 5", "15"), ("Triple 6", "18")]


def test_options_that_look_like_headings_start_no_table(save):
    assert keys(read_bank(save("Which point is at 3?,P,Q,R,S,A\nName 2 + 3,Sum,A,B,C,A"))) == [
        "P",
        "Sum",
    ]


@pytest.mark.parametrize("row", [",Total,1", ",Total marks:,1", "Grand total,,1", ",AVERAGE,15"])
def test_a_summary_row_is_no_question(save, row):
    bank = read_bank(save(f"id,question,answer\na,Total 5 and 10,15\n{row}"))
    assert pairs(bank) == [("Total 5 and 10", "15")]
    assert "row 3 is left out" in bank.problems[0]


NUMBERED = "question,option 1,option 2,option 3,answer\n"
LETTERED = "question,A,B,C,answer\n"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (NUMBERED + "Triple 5,8,15,53,2\nHalve 2,4,0,1,3\nHalve 4,2,8,1,1", ["15", "1", "2"]),
        (NUMBERED + "Triple 5,8,15,53,15\nHalve 2,4,0,1,1", ["15", "1"]),
        (NUMBERED + "Triple 5,8,15,53,Option 2", ["15"]),
        (LETTERED + "Halve 2c,c,4c,2,c\nHalve 2x,2,x,4x,x", ["c", "x"]),
        (LETTERED + "Halve 2c,c,4c,2,a\nHalve 2x,2,x,4x,b", ["c", "x"]),
        (LETTERED + "Triple 5,8,15,53,(B)\nTriple 6,18,9,63,A. 18", ["15", "18"]),
        ([{"question": "Triple 5", "options": ["8", "15"], "answer": "B"}], ["15"]),
        ([{"question": "Triple 5", "options": ["A) 8", "B) 15"], "correct": "B"}], ["15"]),
        ([{"Problem": "Triple 5", "choices": {"A": 8, "B": 15}, "Answer": "B"}], ["15"]),
        ([{"stem": "Triple 5", "options": [{"text": 8}, {"text": 15, "correct": True}]}], ["15"]),
        ([{"stem": "?", "choices": [7, 8, 9], "answer": n} for n in (0, 1)], ["7", "8"]),
        ([{"stem": "?", "choices": [7, 8, 9], "answer": n} for n in (3, 1)], ["9", "7"]),
    ],
)
def test_the_whole_file_shows_how_its_answers_name_their_options(save, content, expected):
    bank = read_bank(save(content))
    assert keys(bank) == expected
    assert all(mcq.distractors for mcq in bank)
    assert all(d.text != mcq.question.key for mcq in bank for d in mcq.distractors)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LETTERED + "Halve 2c,c,4c,2,c", "in cell E2, 'c' could name '2' (by its letter"),
        (NUMBERED + "Halve 2,4,0,1,1", "in cell E2, '1' could name '4' (by its place"),
        ([{"stem": "?", "choices": [7, 8, 9], "answer": 1}], "could name '7' (by its place"),
        (NUMBERED + "Triple 5,8,53,2,15", "not the letter of a filled option"),
    ],
)
def test_an_answer_that_could_name_two_options_is_reported(save, content, cause):
    refused(save(content), cause)


def test_a_programs_own_fields_are_no_options(save):
    line = {"stem": "3 + 4", "key": 7, "a": 3, "b": 4, "options": {"shuffle": True}}
    assert keys(read_bank(save([line]))) == ["7"]


def test_a_stray_small_number_is_not_a_place_where_other_answers_are_texts(save):
    bank = read_bank(save(NUMBERED + "Triple 5,8,15,53,15\nTriple 6,18,9,7,18\nHalve 4,8,6,5,2"))
    assert [mcq.question.key for mcq in bank] == ["15", "18"]
    assert "cell E4" in bank.problems[0]


@pytest.mark.parametrize(
    "key",
    [
        *["02/05/2025", "2/5/25", "2025-05-02", "2025-05-02 00:00:00", "2 May", "2.Mai", "May-02"],
        *["3:07", "03:07:00", "30:01:00", "3:10:00 AM", "4.56789E+13", "2.5E-09"],
    ],
)
def test_a_key_that_a_spreadsheet_converted_is_reported(save, key):
    refused(save(f"question,answer\nSimplify it,{key}"), f"cell B2 reads {key}: a spreadsheet")


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Simplify 10:24", "5:12"),
        ("A bus leaves at 8:50 and takes 15 minutes. When does it arrive?", "9:05"),
        ("What date is a week after 25 April?", "2 May"),
        ("How does a calculator show a million million?", "1E+12"),
    ],
)
def test_a_time_or_date_that_is_asked_for_is_kept(save, stem, key):
    assert keys(read_bank(save(f"question,answer\n{stem},{key}"))) == [key]


@pytest.mark.parametrize(
    ("value", "number_format"),
    [(2 / 3, "General"), (1234567890123456e3, "General"), (123456789, "0.00E+00"), (45779, "@")],
)
def test_a_number_that_has_lost_what_was_typed_is_marked(value, number_format):
    assert "cell C4" in displayed(value, number_format, "C4").cause


def test_a_format_may_round_what_a_formula_worked_out():
    shown = displayed(2 / 3, "0.00", "C4")
    assert (shown, isinstance(shown, Inexact)) == ("0.67", False)


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("question,answer,topic\nDouble 600,1,200", "B2"),
        ("question,answer,topic\nHalve 4,800 and add 1,2401", "A2"),
        ("question,answer,distractor1\nDouble 1500,3,000", "B2"),
        ("question,answer,explanation\nHalve 1,0,5", "B2"),
        ("question,answer,distractor1\nDouble 600,1,200,", "B2"),
    ],
)
def test_a_number_cut_at_an_unquoted_comma_is_reported(save, text, cell):
    refused(save(text), f"cell {cell} seems to be cut at the comma")


def test_numbers_side_by_side_are_left_apart(save):
    text = 'question,answer,distractor1,topic\nDouble 60,120,300,Tables\nDouble 600,"1,200",602,'
    assert keys(read_bank(save(text))) == ["120", "1,200"]


def test_decimal_commas_become_points_where_the_file_is_sure_to_have_them(save, caplog):
    rows = ["0,5 × 3;1,5", "Halve 7;3,5", "Double 1.200,5 kg;2401 kg", "Plot the point;(1,2)"]
    bank = read_bank(save("\n".join(["question;answer", *rows, "Double 600;1.200"])))
    assert pairs(bank) == [
        ("0.5 × 3", "1.5"),
        ("Halve 7", "3.5"),
        ("Double 1200.5 kg", "2401 kg"),
        ("Plot the point", "(1,2)"),
    ]
    assert "in cell B6, 1.200 could be a decimal or" in bank.problems[0]
    assert "decimal commas" in caplog.text


def test_a_comma_that_may_be_decimal_is_reported_and_a_list_is_kept(save):
    rows = ["Halve 7;3,5", "Solve x² = 5x - 6;2,3", "List the factors of 9;1,3,9", "2 × 600;1,200"]
    bank = read_bank(save("\n".join(["question;answer", *rows])))
    assert [mcq.question.key for mcq in bank] == ["2,3", "1,3,9", "1,200"]
    assert "in cell B2, 3,5 could be a decimal" in bank.problems[0]


@pytest.mark.parametrize("command", ["neq", "theta", "beta", "right", "tan", "ne", "binom", "to"])
@pytest.mark.parametrize(
    "line", ['{"stem": "x %s 2", "key": "1"}', '{"stem": "?", "key": "1", "distractors": ["%s 2"]}']
)
def test_a_command_that_json_made_a_control_character_is_reported(save, line, command):
    refused(save(line % f"\\{command}"), f"\\{command} has lost its backslash")


def test_a_real_line_break_or_tab_is_no_lost_command(save):
    stem = "Given\nu = 3\nequal parts\tand\ne) none"
    assert pairs(read_bank(save([{"stem": stem, "key": "1"}]))) == [(stem, "1")]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("y<sup>3</sup> &gt; 8", "y³ > 8"),
        ("<p>Find u<sub>2</sub></p><p>if u<sub>n</sub>&nbsp;= 1</p>", "Find u₂\nif u_{n} = 1"),
        ("<b>Add</b> 2<sup>1</sup>&frasl;<sub>3</sub><br/>and &#189;", "Add 2 1/3\nand ½"),
        ("10<SUP>&minus;2</SUP> <img src='a.png' alt='A grid'>", "10⁻² ![A grid](a.png)"),
        ("Is a<b and c>d if 1<i>0 & R&D?", "Is a<b and c>d if 1<i>0 & R&D?"),
    ],
)
def test_html_reads_as_it_is_shown(save, html, text):
    assert pairs(read_bank(save(f"question,answer\n{html},{html}"))) == [(text, text)]
    assert pairs(read_bank(save([{"stem": html, "key": html}]))) == [(text, text)]


@pytest.mark.parametrize(
    "content",
    [
        "question,answer\nTriple 5,",
        "question\nTriple 5",
        "Problem,Topic\nTriple 5,Tables",
        "question,A,B,answer\nTriple 5,8,15,",
        [{"stem": "Triple 5"}],
    ],
)
def test_a_question_to_run_needs_no_key_but_a_bank_does(save, content):
    (mcq,) = read_questions(save(content))
    assert (mcq.question.stem, mcq.question.key, mcq.distractors) == ("Triple 5", "", ())
    with pytest.raises(InputError, match="key"):
        read_bank(save(content))


def test_a_task_and_a_calculation_are_fields_or_columns(save):
    task = {"kind": "round", "places": 2, "of": [0.5]}
    cell = json.dumps(task).replace('"', '""')
    for content in (
        [{"stem": "?", "key": 1, "task": task, "calculation": ["2 + 3", "5 - 4"]}],
        f'question,answer,task,calculation\n?,1,"{cell}",2 + 3; 5 - 4',
    ):
        (mcq,) = read_bank(save(content))
        assert (mcq.question.task, mcq.question.calculation) == (task, "2 + 3; 5 - 4")
    assert read_bank(save("question,answer,task\n?,1,Starter"))[0].question.task is None
