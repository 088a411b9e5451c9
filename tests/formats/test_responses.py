import pytest

from misstep import InputError, Question
from misstep.formats import write_table
from misstep.formats.responses import read_responses

QUESTIONS = [
    Question(id="1", stem="Work out 1/2 + 1/3", key="5/6"),
    Question(id="2", stem="Work out 0.3 × 0.2", key="0.06"),
]
ANSWERS = {("P1", "1", "2/5"), ("P1", "2", "0.6"), ("P2", "1", "5/6"), ("P2", "2", "")}


@pytest.fixture
def read(tmp_path):
    def read(text, questions=QUESTIONS, **options):
        (path := tmp_path / "class.csv").write_text(text, encoding="utf-8")
        notes = []
        return set(read_responses(path, questions, notes.append, **options)), " ".join(notes)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "Student,Q1,Q2\nP1,2/5,0.6\nP2,5/6,\n",
        "Class 7B\n\n,2,1\nP1,0.6,2/5\nP2,-,5/6\nAverage,0,1\n",
        "Name;Question 1;Question 2\nAnswer key;5/6;0,06\nP1;2/5;0,6\nP2;5/6\n",
        "Timestamp,Your name,1. Work out 1/2 + 1/3,Work out 0.3 × 0.2\n9,P1,2/5,0.6\n9,P2,5/6,\n",
        "Name,Question 1,Response 1,Right answer 1,Response 2\nP1,x,2/5,5/6,0.6\nP2,x,5/6,5/6,-\n",
        "Question,Answer,P1,P2\n1,5/6,2/5,5/6\n2,0.06,0.6,\n",
        "student,question,answer\nP1,1,2/5\nP1,Q2,0.6\nP2,1,5/6\nP2,2,\n",
        "Item,Answer,Response,Pupil\n1,5/6,2/5,P1\n2,0.06,0.6,P1\n1,5/6,5/6,P2\n2,0.06,,P2\n",
    ],
)
def test_every_layout_gives_the_same_answers(read, text):
    assert read(text)[0] == ANSWERS


def test_a_workbook_reads_as_its_text_does(tmp_path):
    rows = [["Student", "1", "2"], ["P1", "2/5", "0.6"], ["P2", "5/6", ""]]
    write_table(rows, tmp_path / "class.xlsx")
    assert set(read_responses(tmp_path / "class.xlsx", QUESTIONS, pytest.fail)) == ANSWERS


def test_students_who_share_a_name_stay_apart(read):
    found, notes = read("First name,Surname,Q1\nA,B,2/5\nA,B,5/6\n")
    assert found == {("A B", "1", "2/5"), ("A B (2)", "1", "5/6")}
    assert "appears again" in notes


def test_numbers_are_places_only_where_they_are_not_the_ids(read):
    def named(*ids):
        return [q.model_copy(update={"id": id}) for q, id in zip(QUESTIONS, ids, strict=True)]

    text = "Student,Q1,Q2\nP1,x,y\n"
    assert read(text, named("2", "1"))[0] == {("P1", "1", "x"), ("P1", "2", "y")}
    found, notes = read(text, named("2", "70"))
    assert found == {("P1", "2", "x"), ("P1", "70", "y")}
    assert "by their order" in notes
    with pytest.raises(InputError, match="holds no answer to these questions"):
        read(text, named("a", "b"), by_place=False)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("P3,02-May,", "cell B4 is left out: it reads 02-May, as a spreadsheet took a fraction"),
        ("P3,1,500,", "row 4 is left out: it has more cells than the header"),
        ('P3,"2"5,1', "row 4 is left out: a quotation mark"),
    ],
)
def test_a_damaged_answer_is_reported_and_never_marked(read, row, said):
    found, notes = read(f"Student,Q1,Q2\nP1,2/5,0.6\nP2,5/6,\n{row}\n")
    assert found - {("P3", "2", "")} == ANSWERS
    assert said in notes


def test_a_column_for_no_question_is_reported_and_a_repeated_one_refused(read):
    assert "'Q9' is left out" in read("Student,Q1,Q9\nP1,1,2\n")[1]
    with pytest.raises(InputError, match="two columns are headed 'Q1'"):
        read("Student,Q1,Q1\nP1,1,2\n")


@pytest.mark.parametrize(
    ("key", "written", "meant"),
    [
        ("15", ["0,6", "1,250", "1.200"], ["0.6", "1.250", "1200"]),
        ("15", ["0.6", "0,125", "1,250"], ["0.6", "0.125", "1,250"]),
        ("1,500", ["2,5", "1,500"], ["2.5", "1,500"]),
        ("1.125", ["2,5", "1.125", "1,125"], ["2.5", "1.125", "1.125"]),
        ("(2, 3)", ["(3,2)"], ["(3,2)"]),
    ],
)
def test_the_class_and_the_key_settle_what_a_comma_means(read, key, written, meant):
    text = "Student;Q1\n" + "".join(f"P{at};{answer}\n" for at, answer in enumerate(written))
    found, _ = read(text, [Question(id="1", stem="How much?", key=key)])
    assert [response.answer for response in sorted(found)] == meant


def test_a_row_with_no_name_is_reported(read):
    assert read("Student,Q１\n,2/5\n")[0] == {("Row 2", "1", "2/5")}
    assert "row 2 has no student's name" in read("Student,Q1\n,2/5\n")[1]
