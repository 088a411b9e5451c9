import os
import re
import subprocess
import sys

import pytest

import misstep
from misstep import Bank, InputError
from misstep.choosing.weights import shipped
from misstep.formats import NUMBER_BANK
from misstep.mistakes import Step, catalogue, mistake
from support.chat import MINILM, Scripted, mcq, reply, texts


def ask(stem, key, graph="ranked", **options):
    if "bank" in options:
        options["encoder"] = MINILM
    return misstep.generate(misstep.load_graph(graph, **options), stem=stem, key=key)


def everything(result):
    return {d.text: d for d in result.distractors + result.runners_up}


@pytest.mark.parametrize("graph", ["ranked", "mistakes"])
def test_the_classic_mistake_comes_first_with_its_working(graph):
    first = ask("Work out 1/2 + 1/3", "5/6", graph).distractors[0]
    assert (first.text, first.working) == ("2/5", "(1+1)/(2+3) = 2/5")
    assert first.source == "mistake:fractions.combines_denominators"
    assert "denominator" in first.misconception and first.feedback


def test_a_near_miss_is_marked_and_has_no_explanation():
    result = ask("How many edges does my model have?", "37")
    assert len(result.distractors) == 3
    for d in result.distractors:
        assert d.source.startswith("near-miss:")
        assert not (d.misconception or d.feedback or d.working)


@pytest.mark.parametrize(
    ("stem", "key", "pattern"),
    [
        ("A pen costs £1.35. What do 4 cost?", "£5.40", r"£\d+\.\d\d"),
        (r"\( 7 \times 0.3 \)", r"\( 2.1 \)", r"\\\( [\d.]+ \\\)"),
        ("A rectangle is 6 cm by 7 cm. Find its perimeter.", "26 cm", r"\d+ cm"),
    ],
)
def test_distractors_are_dressed_like_the_key(stem, key, pattern):
    # A stock option such as "Not enough information" has no number to dress.
    offered = [text for text in texts(ask(stem, key, n=5).distractors) if re.search(r"\d", text)]
    assert len(offered) >= 3
    assert all(re.fullmatch(pattern, text) for text in offered), offered


def test_a_closed_family_is_completed():
    result = ask("Mia says 9 is prime. Raj says 2 is prime. Who is correct?", "Only Raj")
    assert set(texts(result.distractors)) == {"Only Mia", "Both Mia and Raj", "Neither is correct"}


def test_an_unreadable_condition_gets_no_blind_edits_and_says_why():
    result = ask("Which of these could be a happy number?", "19")
    assert not [text for text in everything(result) if text.isdigit()]
    assert "many answers could be right" in result.notes[-1]


def test_a_wrong_key_is_reported_and_the_true_answer_is_not_offered():
    result = ask("Work out 7 × 8", "54")
    assert "56" in result.notes[0]
    assert "56" not in everything(result)


def test_a_wrongly_rounded_key_is_reported():
    result = ask("Round 3.456 to 1 decimal place", "3.4")
    assert "3.5" in result.notes[0]
    assert "3.5" not in everything(result)


@pytest.mark.parametrize(
    ("stem", "key", "expected"),
    [
        ("Add £2.50 and 75p", "£3.25", "£77.50"),
        ("A class has 30 pupils, and 2/5 are boys. How many are girls?", "18", "12"),
    ],
)
def test_a_terse_story_gets_its_mistakes(stem, key, expected):
    assert everything(ask(stem, key))[expected].working


def test_picture_options_get_no_distractors_and_a_reason():
    result = ask("Which shape is a kite?", "![A kite]()")
    assert not result.distractors and "pictures" in result.notes[-1]


def test_a_models_suggestions_are_pooled_checked_and_promoted():
    alone = everything(ask("Work out 1/2 + 1/3", "5/6"))
    llm = Scripted(replies=[reply("1/6", "10/12", "7/11")])
    result = ask("Work out 1/2 + 1/3", "5/6", llm=llm)
    pooled = everything(result)
    assert pooled["1/6"].score > alone["1/6"].score
    assert pooled["1/6"].working
    assert pooled["7/11"].source == "llm:Scripted"
    assert "10/12" in texts(result.dropped)
    assert len(result.calls) == 1


def sums(offset, shares=(None, None, None), count=40):
    """A bank whose teacher always offers the key plus `offset`, plus 2, and plus 100."""
    bank = []
    for a in range(21, 21 + count):
        one = mcq(f"Work out {a} + 16", str(a + 16), *(str(a + 16 + by) for by in (offset, 2, 100)))
        shared = [
            d.model_copy(update={"share": s}) for d, s in zip(one.distractors, shares, strict=True)
        ]
        bank.append(one.model_copy(update={"distractors": tuple(shared)}))
    return Bank(bank)


def test_the_ranker_fits_itself_to_a_banks_habits():
    assert "91" not in texts(ask("Work out 72 + 15", "87").distractors)
    assert "91" in texts(ask("Work out 72 + 15", "87", bank=sums(4)).distractors)


def test_student_shares_decide_between_a_banks_habits():
    for shares, liked, shunned in (
        ((0.4, 0.01, 0.01), "91", "89"),
        ((0.01, 0.4, 0.01), "89", "91"),
    ):
        offered = everything(ask("Work out 72 + 15", "87", bank=sums(4, shares), n=50))
        assert offered[liked].score > 2 * offered[shunned].score


def test_a_question_learns_nothing_from_its_own_copy_in_the_bank():
    stem, key = "Work out 72 + 15", "87"
    others = list(sums(4, count=8))
    copy = mcq(r"Work out \( 72+15 \)", key, "84", "97", "4321", id="another id")
    assert ask(stem, key, bank=Bank([*others, copy])) == ask(stem, key, bank=Bank(others))


def test_a_tiny_unrelated_bank_leaves_the_likeliest_options_as_they_were():
    bank = Bank([mcq("Which angle is larger than 180°?", "Reflex", "Acute", "Obtuse", "Right")])
    for stem, key in [("Work out 0.3 × 0.2", "0.06"), ("Round 4763 to the nearest 100", "4800")]:
        banked, alone = ask(stem, key, bank=bank), ask(stem, key)
        assert set(texts(banked.distractors[:2])) == set(texts(alone.distractors[:2]))


def test_a_teachers_misconception_is_carried_only_by_the_mistake_that_it_names():
    neighbour = mcq("Work out 2/7 + 1/4", "15/28", ("3/11", "Adds across"), ("16/29", "Guesses"))
    offered = everything(ask("Work out 2/9 + 1/5", "19/45", bank=Bank([neighbour])))
    assert offered["3/14"].misconception == "Adds across"
    assert offered["3/14"].working == "(2+1)/(9+5) = 3/14"
    assert "Guesses" not in {d.misconception for d in offered.values()}


def test_an_analogy_takes_the_new_names_and_numbers():
    stem = "{} has {} more than {}. What is the lead?"
    neighbour = mcq(stem.format("Zoe", 4, "Kai"), "Zoe leads by 4", "Zoe leads by 8")
    result = ask(
        stem.format("Eli", 7, "Uma"),
        "Eli leads by 7",
        bank=Bank([neighbour]),
        n=50,
        without="near-misses",
    )
    assert everything(result)["Eli leads by 14"].source.startswith("analogy:")


def test_a_neighbours_sentence_is_not_copied_since_it_may_be_true_here():
    stem = "The line shows the water in a bath. What does its {} part mean?"
    neighbour = mcq(stem.format("flat"), "The level is steady", "Water is flowing in quickly")
    result = ask(stem.format("steep"), "The level climbs fast", bank=Bank([neighbour]), n=50)
    assert "Water is flowing in quickly" not in everything(result)


def test_readings_from_a_chart_are_not_negated():
    result = ask("How tall are the first two bars? ![A bar chart]()", "25 and 40", n=50)
    assert result.distractors
    assert not [text for text in everything(result) if "-" in text]


def test_a_mixed_number_key_gets_mixed_numbers():
    offered = everything(ask("Solve (t - 5)/2 = 1/6", "t = 5 1/3"))
    assert offered["t = 5 1/12"].working


def test_a_bank_is_studied_once_and_a_damaged_study_is_redone(tmp_path, monkeypatch):
    monkeypatch.setenv("MISSTEP_CACHE", str(tmp_path))
    first = ask("Work out 72 + 15", "87", bank=sums(3, count=5))
    written = {path: path.stat().st_mtime_ns for path in tmp_path.glob("precedents/*/*")}
    assert ask("Work out 72 + 15", "87", bank=sums(3, count=5)) == first
    ask("Work out 72 + 15", "87", bank=sums(3, count=6))
    assert (len(written), len(list(tmp_path.glob("precedents/*/*")))) == (5, 6)
    assert written == {path: path.stat().st_mtime_ns for path in written}
    for path, damage in zip(written, ["[[", "[]", "null", '["", 1, 2, 3]', ""], strict=True):
        path.write_text(damage)
    assert ask("Work out 72 + 15", "87", bank=sums(3, count=5)) == first


def test_a_users_mistake_is_run_and_a_broken_one_breaks_nothing_else(own_rules):
    @mistake("Adds a thousand", "Where did the thousand come from?", prior=0.9)
    def adds_a_thousand(step: Step):
        yield step.left + step.right + 1000

    @mistake("Is broken", "This never runs.")
    def broken(step: Step):
        raise KeyError("oops")

    result = ask("Work out 38 + 27", "65", "mistakes")
    assert result.distractors[0].working == "38 + 27 + 1000 = 1065"
    assert "broken failed" in result.notes[0]
    assert "1065" in everything(ask("Work out 38 + 27", "65"))


def test_a_mistake_must_say_which_task_it_gets_wrong():
    with pytest.raises(InputError, match="annotated"):
        mistake("Vague", "Vague.")(lambda step: [])


def test_a_plugins_mistakes_are_loaded_with_no_model_and_no_download(tmp_path):
    (tmp_path / "extra.py").write_text(
        "from misstep.mistakes import Step, mistake\n"
        "@mistake('Adds a thousand', 'Why?', prior=0.9)\n"
        "def thousand(step: Step):\n"
        "    yield step.left + step.right + 1000\n"
    )
    (info := tmp_path / "extra-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: extra\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[misstep.mistakes]\nextra = extra\n")
    script = (
        "import misstep, sys\n"
        "result = misstep.generate(misstep.load_graph(), stem='38 + 27', key='65')\n"
        "offered = result.distractors + result.runners_up\n"
        "assert 'mistake:extra.thousand' in [d.source for d in offered]\n"
        "assert not {'torch', 'huggingface_hub', 'mlflow', 'sklearn'} & set(sys.modules)\n"
    )
    subprocess.run(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": str(tmp_path)}, check=True
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"without": "analogies"}, "Did you mean 'analogy'"),
        ({"bank": Bank([mcq("1 + 1", "2")])}, "no question with distractors"),
        ({"writers": "cot"}, "need a model"),
        ({"weights": NUMBER_BANK}, "cannot be read as ranking weights"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        misstep.load_graph("ranked", **options)


def test_the_shipped_weights_count_only_rules_that_exist():
    counted = {level.partition(":")[2].split("/")[0].split()[0] for level in shipped().tally.counts}
    assert len(counted) > 100
    assert counted <= catalogue().rules.keys()


def test_where_the_key_is_wrong_no_form_of_the_true_answer_is_offered():
    llm = Scripted(replies=[reply("1/2", "0.5", "5/16")])
    result = ask("Work out 1/4 + 1/4", "1/8", llm=llm, n=30)
    assert "5/16" in everything(result)
    assert not everything(result).keys() & {"1/2", "0.5", "2/4", "4/8"}
    assert result.doubts[0] == "Check the key: this works out as 1/2, not 1/8."
