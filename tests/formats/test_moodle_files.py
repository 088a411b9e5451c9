import pytest

from misstep.core.errors import InputError
from misstep.core.records import Distractor, Question, Result
from misstep.formats import NUMBER_BANK, export_files, read_pasted, read_results, read_upload
from misstep.formats.markup import page_html


@pytest.fixture(params=[("quiz.xml", "moodle"), ("quiz.txt", "gift")])
def round_trip(request):
    name, to = request.param

    def round_trip(results):
        read = read_upload(export_files(results, name, to).contents[name], name)
        assert read.problems == read.notices == []
        return read.results

    return round_trip


def whole(result, show=str):
    question = result.question
    options = {(show(d.text), show(d.feedback)) for d in result.distractors}
    texts = [show(text) for text in (question.stem, question.key, question.explanation)]
    return question.id, question.topics, texts, options


def test_our_own_exports_read_back_whole(round_trip):
    results = read_results(NUMBER_BANK)[::4]
    assert [whole(r, page_html) for r in round_trip(results)] == [
        whole(r, page_html) for r in results
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Pens cost $3 and books cost $5",
        "=4 ~5 #6 {7} ::8:: ####9 a -> b T(n)",
        "%100% [markdown]*this*",
        "// first\n\n$CATEGORY: second \\",
        "<script>x</script> & ]]> &amp; a<b and c>d",
        r"Is \(x<\frac{1}{2}\) or \(x\neq2\)?",
        "Solve\n\\[x=1\\]\nnow",
        "See\n![A kite](https://example.org/k.png)\n![]()",
        "Find\n\\begin{tabular}{cc} \\(x\\) & a \\& b \\\\ \\multicolumn{2}{c}{3} \\end{tabular}",
    ],
)
def test_any_text_reads_back_as_it_was(round_trip, text):
    question = Question(id="a] [b", stem=text, key="key", explanation=text, topics=("x < 3", "[a]"))
    options = [Distractor(text=text, feedback=text), Distractor(text="9", misconception="Adds")]
    (read,) = round_trip([Result(question=question, distractors=options)])
    assert read.question == question
    assert set(read.distractors) == set(options)


def answers(results):
    return [(r.question.stem, r.question.key, *(d.text for d in r.distractors)) for r in results]


def test_gift_as_people_write_it():
    results, problems, notices = read_pasted(
        "$CATEGORY: $course$/top/Number\n\n// A comment\n::Q1:: 7 is prime. {T}\n\n"
        "Half of 8 is {~2 =4 #Yes ~16#Doubled} exactly.\n\nFind pi. {#3.14:0.01}\n\n"
        "[html]<p>Work out 5<sup>2</sup></p>{=25 =25.0 ####Square it}\n\nHalve 6 {}\n\n"
        "Match {=a -> 1 =b -> 2}\n\nPick two {~%50%2 ~%50%3 ~%-100%4}\n\n"
        "Halve \\frac{1}{2} {=1/4}\n\nSolve 2x\\=6 {=x=3 ~x=4}\n\nGood luck"
    )
    assert answers(results) == [
        ("7 is prime.", "True", "False"),
        ("Half of 8 is _____ exactly.", "4", "2", "16"),
        ("Find pi.", "3.14"),
        ("Work out 5²", "25"),
        ("Halve 6", ""),
    ]
    assert results[3].question.explanation == "Square it"
    assert results[0].question.topics == ("Number",)
    assert [p.split(":")[0] for p in problems + notices] == [
        *(f"pasted.txt, line {line}" for line in (14, 16, 18, 20)),
        "pasted.txt, line 22 is left out, as it has no answers between braces.",
    ]


def test_moodle_xml_as_moodle_writes_it():
    def question(kind, stem, rest=""):
        text = f'<questiontext format="html"><text><![CDATA[{stem}]]></text></questiontext>'
        return f'<question type="{kind}">{text}{rest}</question>\n'

    def answer(mark, text):
        return f'<answer fraction="{mark}"><text>{text}</text></answer>'

    unit = "<units><unit><multiplier>1</multiplier><unit_name>cm</unit_name></unit></units>"
    results, problems, _ = read_pasted(
        "<quiz>\n"
        + question(
            "numerical",
            "<p>Double\n3&nbsp;cm</p><p><br></p>",
            answer(100, 6) + answer(0, "*") + unit,
        )
        + question("truefalse", "2<sup>3</sup> = 6", answer(0, "true") + answer(100, "false"))
        + question("multichoice", "Pick", answer(50, 1) + answer(50, 2))
        + question("cloze", "{1:NM:=2}")
        + question("essay", "<math><mn>2</mn></math>")
        + "</quiz>"
    )
    assert answers(results) == [("Double 3 cm", "6 cm"), ("2³ = 6", "False", "True")]
    for problem, part in zip(
        problems, ["5: more than one", "6: questions of", "7: it has MathML"], strict=True
    ):
        assert f"pasted.xml, line {part}" in problem


def test_entities_are_refused_and_not_expanded(tmp_path):
    (secret := tmp_path / "secret").write_text("hush")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in (f'<!ENTITY e0 "ha">{laughs}', f'<!ENTITY e9 SYSTEM "{secret.as_uri()}">'):
        with pytest.raises(InputError, match="entit"):
            read_upload(f"<!DOCTYPE quiz [{entities}]><quiz>&e9;</quiz>".encode(), "quiz.xml")
    with pytest.raises(InputError, match="2,000,000 XML tags"):
        read_upload(b"<quiz>" + b"<a/>" * 2_000_000 + b"</quiz>", "quiz.xml")
