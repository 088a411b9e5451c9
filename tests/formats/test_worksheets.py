import pytest

from misstep.core.errors import InputError
from misstep.formats import read_pasted, read_questions, read_upload


def read(text):
    return [
        (r.question.id, r.question.stem, r.question.key, *(d.text for d in r.distractors))
        for r in read_pasted(text).results
    ]


TWO = [("1", "Work out 3 + 4", "7"), ("2", "What is 1.5 × 4?", "6")]


@pytest.mark.parametrize(
    "text",
    [
        "1. Work out 3 + 4\nAnswer: 7\n2. What is 1.5 × 4?\nAnswer: 6",
        "Year 7 quiz\nName: ______\n\nQ1 Work out 3 + 4 (2 marks)\n\n"
        "Ans = 7\nQ2: What is 1.5 × 4? Answer: 6.",
        "Question 1\nWork out 3 + 4\nAnswer:\n7\n\nQuestion 2\nWhat is 1.5 × 4? (Answer: 6)",
        "1)\tWork out 3 + 4\nAnswer: ______\n2)\tWhat is 1.5 × 4?\n\nAnswers\n1) 7\n2) 6",
        "(1) Work out 3 + 4\n(2) What is 1.5 × 4?\nAnswer key: 1. 7, 2. 6",
        "1 Work out 3 + 4\n2 What is 1.5 × 4?\nQuiz - answers\n1 7\n2 6",
        "1. Work out 3 + 4     2. What is 1.5 × 4?\nANSWERS:\n2. 6\n1. 7",
        "Sums\n\nWork out 3 + 4\nAnswer: 7\n\n\nWhat is 1.5 × 4?\n\nAnswer: 6\n",
        "Q: Work out 3 + 4\nAnswer: 7\nQ: What is 1.5 × 4?\nAnswer: 6",
        "Work out 3 + 4\nWhat is 1.5 × 4?\nAnswers\n7\n6",
        "1. Work out 3 + 4\nA: 7\n2. What is 1.5 × 4?\nA: 6",
        "1. Work out 3 + 4\nThe answer is 7\n2. What is 1.5 × 4?\nThe answer is: 6",
        "Work out 3 + 4\t7\nWhat is 1.5 × 4?\t6",
        "question,answer\nWork out 3 + 4,7\nWhat is 1.5 × 4?,6",
        "Work out 3 + 4 {=7}\n\nWhat is 1.5 × 4? {#6}",
    ],
)
def test_a_worksheet_reads_the_same_however_it_is_set_out(text):
    assert read(text) == TWO


@pytest.mark.parametrize(
    "options",
    [
        "\nA) (x + a)\nB) 2 1/2\nC) -3\nAnswer: B",
        "\n(a) (x + a) (b) 2 1/2 (c) -3\nAnswer: (b)",
        " A. (x + a)   B. 2 1/2   C. -3\nAnswer: 2 1/2",
        "\na) (x + a) b) 2 1/2 ✓ c) -3",
        "\n\nA (x + a)\n*B 2 1/2\nC -3",
        "\nA.\t(x + a)\nB.\t2 1/2\nC.\t-3\nAnswers\n1B",
        "\nA) (x + a)\nB) 2 1/2\nC) -3",
    ],
)
def test_lettered_options(options):
    stem = "What is 5 ÷ 2?"
    assert read(f"1. {stem}{options}") == [("1", stem, "2 1/2", "(x + a)", "-3")]


@pytest.mark.parametrize(
    "stem",
    [
        "Expand (x + a) (x + b)",
        "A bag holds 4 kg.\nB is twice as heavy. How heavy is B?",
        "Sam has\n1.5 kg of flour and\n2 eggs. How much flour is that in grams?",
        "Which are true?\n1) 2 > 3\n2) 4 > 3",
        r"Double \(3 \mathrm{~cm}\) if a<b and c>d &amp; <b>so</b>",
        "I double a number.\nThe answer is 12. What was my number?",
        "I double a number.\nThe answer is 12.\nWhat was my number?",
        "Fill in the gap: 3 + ___ = 5",
    ],
)
def test_what_only_looks_like_a_list_stays_in_the_stem(stem):
    assert read(f"1. {stem}\n2. Halve 8") == [("1", stem, ""), ("2", "Halve 8", "")]


def test_parts_are_questions_and_share_their_lead():
    text = "1. Round to the nearest 10:\na) 34\nb) 56\n2. Halve these\n(a) 8 (b) 6\nAnswers\n"
    assert read(text + "1a) 30\n1b) 60\n2. a) 4 b) 3") == [
        ("1a", "Round to the nearest 10:\n34", "30"),
        ("1b", "Round to the nearest 10:\n56", "60"),
        ("2a", "Halve these\n8", "4"),
        ("2b", "Halve these\n6", "3"),
    ]


def test_an_instruction_serves_the_bare_questions_under_it():
    text = "Simplify:\n1. 4/6\n2. 3/9\nSolve these equations.\n3. 2x = 6\n4. What is 2 + 2?"
    stems = ["Simplify:\n4/6", "Simplify:\n3/9", "Solve these equations.\n2x = 6", "What is 2 + 2?"]
    assert [stem for _, stem, _ in read(text)] == stems


def test_sections_that_count_from_one_get_their_own_answers():
    text = "Section A\n1. Halve 2\n2. Halve 4\nSection B\n1. Halve 6\nAnswers\n1. 1\n2. 2\n1. 3"
    assert read(text) == [("1", "Halve 2", "1"), ("2", "Halve 4", "2"), ("1-2", "Halve 6", "3")]


def test_a_point_in_a_list_of_answers_is_not_a_number_of_a_question():
    text = "1) Find P\n2) Find Q\nAnswers\n1) (3, 2) 2) (1, 3)"
    assert [key for *_, key in read(text)] == ["(3, 2)", "(1, 3)"]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("Halve 6\nA) 3\nB) 12\nAnswer: D", "not the letter of a filled option"),
        ("Halve 6\n*A) 3\nB) 12\nAnswer: B", "more than one of its options"),
        ("Halve 6\nA) 3\nC) 12\nAnswer: A", "do not run A, B, C"),
        ("Halve 6\nAnswer: 3\nAnswers\n2. 4", "two answers"),
        ("Which is a kite?\nA) P\nB) Q", "none is marked"),
        ("A pen costs 40p.\na) 3 pens\nb) 5 pens", "options or parts"),
        ("What is 5 + 5?\n10", "could be its answer"),
        ("Work out 3 Ã— 4", "wrong encoding"),
        pytest.param("Halve " + "6" * 30_000, "20,000 characters", id="long"),
    ],
)
def test_a_doubtful_question_is_reported_with_its_line(question, cause):
    results, (problem,), _ = read_pasted(f"1. Halve 8\n2. {question}")
    assert len(results) == 1
    assert problem.startswith("pasted.txt, line 2: ")
    assert cause in problem


def test_whatever_is_passed_over_is_named():
    notices = read_pasted(
        "My quiz\n1. Halve 8\nAnswer: 4\nWell done\n3. Halve 2\nAnswers\n9. 5"
    ).notices
    for part in ["line 1: 'My quiz'", "'Well done'", "3 follows question 1", "line 7: '5'"]:
        assert any(part in notice for notice in notices), part


def test_an_upload_is_read_by_its_name_which_cannot_name_a_place(tmp_path, caplog):
    sheet = "question;answer\nWork out 1,5 + 2;3,5\n;4".encode("utf-16")
    results, problems, notices = read_upload(sheet, str(tmp_path / "../quiz.csv"))
    assert results[0].question.key == "3.5"
    assert problems[0].startswith("quiz.csv, row 3")
    assert notices[0].startswith("quiz.csv has decimal commas")
    assert not caplog.records
    with pytest.raises(InputError, match=r"^quiz\.pdf: \.pdf files are not read"):
        read_upload(b"%PDF", "quiz.pdf")


def test_a_text_file_may_leave_its_keys_to_the_engine(tmp_path):
    (path := tmp_path / "quiz.txt").write_bytes("Work out 3 × 4\r\n\r\nHalve £3".encode("cp1252"))
    assert [m.question.stem for m in read_questions(path)] == ["Work out 3 × 4", "Halve £3"]


@pytest.mark.parametrize(
    "table", ["Goals\tMatches\n1\t4\n2\t6", "| Goals | Matches |\n|---|---|\n| 1 | 4 |\n| 2 | 6 |"]
)
def test_a_pasted_table_stays_a_table_in_its_question(table):
    shown = r"\begin{tabular}{cc} Goals & Matches \\ 1 & 4 \\ 2 & 6 \end{tabular}"
    assert read(f"1. See the table.\n{table}\nHow many matches?\n2. Halve 8") == [
        ("1", f"See the table.\n{shown}\nHow many matches?", ""),
        ("2", "Halve 8", ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "```csv\nquestion,answer\nWork out 3 + 4,7\nWhat is 1.5 × 4?,6\n```\n",
        "```\n1. Work out 3 + 4\nAnswer: 7\n2. What is 1.5 × 4?\nAnswer: 6\n```",
        "1. Work out 3 + 4\nAnswer: 7\n\x1b[1;32m2.\x1b[0m What is 1.5 × 4?\nAnswer: 6",
    ],
)
def test_a_code_fence_and_a_terminals_colours_are_no_part_of_a_question(text):
    assert read(text) == TWO
