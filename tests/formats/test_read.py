import csv
import json
import re

import pytest

from misstep.core.errors import InputError
from misstep.core.records import MCQ, Distractor, Question
from misstep.formats import as_bank, files, read_bank, read_results

CLEAN = (
    "id,question,answer,topic,distractor1,feedback1\n"
    'a,"Halve 7, then add 1",4.50,Decimals,3.5,Add the 1.\n'
    "b,Pens cost $3 and books cost $5. Total?,$8,Money,007,Add them.\n"
)
EXPECTED = (
    MCQ(
        question=Question(id="a", stem="Halve 7, then add 1", key="4.50", topics=("Decimals",)),
        distractors=(Distractor(text="3.5", feedback="Add the 1.", source="teacher"),),
    ),
    MCQ(
        question=Question(
            id="b", stem="Pens cost $3 and books cost $5. Total?", key="$8", topics=("Money",)
        ),
        distractors=(Distractor(text="007", feedback="Add them.", source="teacher"),),
    ),
)
HEADER, BODY = CLEAN.split("\n", 1)
EEDI = (
    "QuestionId,ConstructId,ConstructName,SubjectId,SubjectName,CorrectAnswer,QuestionText,"
    "AnswerAText,AnswerBText,AnswerCText,AnswerDText,"
    "MisconceptionAId,MisconceptionBId,MisconceptionCId,MisconceptionDId\n"
    "70,1,Triple a number,2,Tables,B,Triple 9,12,27,729,3,5.0,,6,\n"
    "71,1,Negate a letter,2,Algebra,A,Negate p,#NAME?,#NAME?,#NAME?,#NAME?,,,,\n"
)


@pytest.fixture
def read(tmp_path):
    def read(text, name="bank.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return read_bank(tmp_path / name)

    return read


def delimited(delimiter):
    return "\n".join(delimiter.join(row) for row in csv.reader(CLEAN.splitlines()))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        delimited(";"),
        delimited("\t"),
        "sep=;\n" + delimited(";"),
        " ID , Stem ,KEY (required),Topic,Distractor 1,feedback_1\n" + BODY,
        "id,Question text,Correct answer,topic,Wrong answer 1,Distractor 1 feedback\n" + BODY,
        "id,question,answer,topic,Distractor A,Feedback A\n" + BODY,
        "Year 7, set 2,,\n\n" + CLEAN.replace("\n", "\n,,,,,\n\n"),
        CLEAN.replace("\n", ",#REF!,#REF!\n"),
        CLEAN + HEADER,
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(read, text):
    bank = read(text)
    assert (bank.mcqs, bank.problems) == (EXPECTED, ())


def test_decimal_commas_do_not_hide_semicolons(read):
    bank = read("question;answer;distractor1;share1\n1,5 + 1,5;3\n2,5 + 1,5;4;3,10;0,25\n")
    assert [mcq.question.stem for mcq in bank] == ["1.5 + 1.5", "2.5 + 1.5"]
    assert (bank[1].distractors[0].text, bank[1].distractors[0].share) == ("3.10", 0.25)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("x,Halve 8,,,,", "the key is empty"),
        ("x,,4,,,", "the stem is empty"),
        ("x,Add 1, 2 and 3,6,Adding,5,Again", "7 cells for 6 columns"),
        ('x,"Halve 8,4,,,', "quotation mark"),
        ("x,Halve 8,4,,#NAME?,", "cell E2 reads #NAME?"),
        ("x,Halve 1.5,04-Mar,,,", "cell C2 reads 04-Mar"),
        (f"x,{'9' * 20_001},4,,,", "limit of 20,000 characters"),
        (f"x,{'9' * 200_000},4,,,", "limit of 131,072 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_row_is_reported_and_the_rest_load(read, row, cause):
    bank = read(f"{HEADER}\n{row}\n{BODY}")
    (problem,) = bank.problems
    assert bank.mcqs == EXPECTED
    assert "bank.csv, row 2: " in problem
    assert cause in problem


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no usable question"),
        (HEADER, "no usable question"),
        ("question,result\n1 + 1,2\n", "no header row names both"),
        (EEDI.replace("QuestionText", "Text"), "no header row names both"),
        ("question,answer,key\n1 + 1,2,B\n", "row 1: columns B ('answer') and C ('key') mean"),
        ("question,answer,distractors\n1 + 1,2,3; 4\n", "each distractor its own column"),
        ("question,answer" + ",x" * 999, "limit of 1,000 columns"),
        ("\n" * 1_000_001, "limit of 1,000,000 lines"),
        ("question,answer\n" + '"a"b,1\n' * 200, "over 100 broken rows"),
    ],
    ids=lambda text: text[:30],
)
def test_a_file_that_cannot_be_used_names_the_cause(read, text, message):
    with pytest.raises(InputError, match=re.escape(message)) as error:
        read(text)
    assert "bank.csv" in str(error.value)


def test_a_missing_file_or_one_that_is_not_text_is_a_clear_error(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_bank(tmp_path / "bank.csv")
    (tmp_path / "bank.csv").write_bytes(b"PK\x03\x04\x00\x00question,answer")
    with pytest.raises(InputError, match="is not text in UTF-8"):
        read_bank(tmp_path / "bank.csv")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "bank.csv").open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(InputError, match="over the limit of 200 MB"):
        read_bank(tmp_path / "bank.csv")


@pytest.mark.parametrize(
    ("cells", "shares"),
    [
        (["0.25,0.1", "1,0"], [[0.25, 0.1], [1, 0]]),
        (["25%,1.1 %", "1/4,"], [[0.25, 0.011], [0.25, None]]),
        (["25,1", "40,n/a", "1,0.5"], [[0.25, 0.01], [0.4, None], [0.01, 0.005]]),
        (["0.2,0.3", "0.1,0.4", "20,1"], [[0.2, 0.3], [0.1, 0.4], [0.2, 0.01]]),
    ],
)
def test_shares_are_fractions_or_percentages(read, cells, shares):
    rows = "".join(f"Halve 8,4,2,16,{row}\n" for row in cells)
    bank = read(f"question,answer,distractor1,distractor2,share1,share2\n{rows}")
    assert [[d.share for d in mcq.distractors] for mcq in bank] == shares


@pytest.mark.parametrize("share", ["140%", "-0.2", "most", "101"])
def test_an_impossible_share_is_reported(read, share):
    with pytest.raises(InputError, match=f"row 2: the share '{share}'"):
        read(f"question,answer,distractor1,share1\nHalve 8,4,2,{share}\n")


def test_eedi_takes_its_misconceptions_from_beside_it(read, tmp_path):
    assert [d.misconception for d in read(EEDI)[0].distractors] == ["", "", ""]
    names = "MisconceptionId,MisconceptionName\n5,Adds three\n6,Cubes\n"
    (tmp_path / "misconception_mapping.csv").write_text(names)
    bank = read(EEDI)
    (mcq,) = bank
    topics = ("Tables", "Triple a number")
    assert mcq.question == Question(id="70", stem="Triple 9", key="27", topics=topics)
    assert {d.text: d.misconception for d in mcq.distractors} == {
        "12": "Adds three",
        "729": "Cubes",
        "3": "",
    }
    assert "row 3: cell H3 reads #NAME?" in bank.problems[0]


@pytest.mark.parametrize("above", ["", "Spring test\n\n", "Question,A,B,C,D,Answer\n"])
def test_options_under_letters_need_no_header(read, above):
    bank = read(f"{above}A hat costs $4. Two cost?,$6,$8,$2,$16,B\nHalve 6,3,12,4,8,E\n")
    (mcq,) = bank
    assert mcq.question == Question(id="1", stem="A hat costs $4. Two cost?", key="$8")
    assert [d.text for d in mcq.distractors] == ["$6", "$2", "$16"]
    assert "'E' is not the letter of a filled option" in bank.problems[0]


@pytest.mark.parametrize("write", [json.dumps, repr])
def test_the_papers_cells_hold_json_or_python(tmp_path, write):
    key = {"option": r"\frac{1}{4}", "explanation": "It's half of a half."}
    topics = {"construct2": [8, "Fractions"], "construct1": [3, "Number"]}
    distractors = [
        {"option_idx": 2, "option": 1, "explanation": "Doubled.", "proportion": 0.3},
        {"option_idx": 3, "option": "0", "proportion": 0.0, "misconception": "Subtracts"},
    ]
    with (tmp_path / "paper.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [
                ["id", "question", "correct_option", "construct_info", "distractors"],
                [5, "Halve a half", write(key), write(topics), write(distractors)],
                [6, "Code", "dict(option='1')", "", ""],
                [7, "Deep", write(key), "", "[" * 5000 + "]" * 5000],
                [8, "Shape", write(key), write({"construct1": 4}), ""],
            ]
        )
    bank = read_bank(tmp_path / "paper.csv")
    (mcq,) = bank
    assert (mcq.question.key, mcq.question.explanation) == tuple(key.values())
    assert mcq.question.topics == ("Number", "Fractions")
    assert mcq.distractors == (
        Distractor(text="1", feedback="Doubled.", share=0.3, source="teacher"),
        Distractor(text="0", misconception="Subtracts", source="teacher"),
    )
    assert len(bank.problems) == 3


def test_json_lines_keep_numbers_as_typed_and_allow_short_forms(read):
    line = '{"id":7,"question":"A\u2028B","key":0.50,"topics":"T","distractors":[5.0],"x":1}'
    (mcq,) = read(line, "bank.jsonl")
    assert mcq.question == Question(id="7", stem="A\u2028B", key="0.50", topics=("T",))
    assert mcq.distractors == (Distractor(text="5.0", source="teacher"),)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"stem": "Halve 8"}', "there is no key"),
        ('{"stem": "Halve 8", "key": "4"', "not JSON"),
        ('["Halve 8", "4"]', "one object"),
        (r'{"stem": "Halve \(8\)", "key": "4"}', "each backslash twice"),
        (r'{"stem": "2 \times 2", "key": "4"}', "each backslash twice"),
        (r'{"stem": "Halve \ud83d", "key": "4"}', "half of a character"),
        ('{"stem": "Halve 8", "key": "4", "distractors": "2"}', "distractors should be a list"),
        ('{"stem": "Halve 8", "key": "4", "distractors": [{}]}', "no distractors 1 text"),
        ('{"x": ' + "[" * 30 + "]" * 30 + "}", "limit of 20 levels"),
        ('{"x": ' + "[" * 100_000, "limit of 20 levels"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_line_is_reported_and_the_rest_load(read, line, cause):
    bank = read(f'{{"stem": "Halve 2", "key": "1"}}\n\n{line}\n', "bank.jsonl")
    (problem,) = bank.problems
    assert len(bank) == 1
    assert "bank.jsonl, line 3: " in problem
    assert cause in problem
    if cause != "there is no key":
        with pytest.raises(InputError, match=cause):
            read_results(bank.source)


def test_a_json_array_is_told_to_become_lines(read):
    with pytest.raises(InputError, match="object on each line"):
        read(json.dumps([{"stem": "Halve 2", "key": "1"}], indent=2), "bank.json")


def test_ids_are_filled_in_and_made_unique_without_taking_a_given_one():
    bank = as_bank(Question(id=name, stem="?", key="1") for name in ["", "1", "x", "x", "x-2", ""])
    assert [mcq.question.id for mcq in bank] == ["1-2", "1", "x", "x-3", "x-2", "6"]
    assert as_bank(bank) is bank
