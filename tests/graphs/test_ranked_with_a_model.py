import json

import pytest

import misstep
from misstep import Bank, load_llm
from misstep.core.errors import ModelError
from misstep.nodes.checking import UNPROVED
from misstep.nodes.opinions import CALLED_RIGHT
from support.chat import MINILM, ByRole, mcq, reply, texts

SUM = {"stem": "Work out 1/2 + 1/3", "key": "5/6"}
STORY = {
    "stem": "Cube the 4 gems of a wizard, then let 17 vanish and 9 ogres bring 5 apiece. How many?",
    "key": "92",
}
TASK = {"kind": "calculate", "expr": "4^3 - 17 + 9 × 5", "drilled": False}
HAPPY = {"stem": "Which of these could be a happy number?", "key": "19"}


def ask(question, llm, **options):
    if not isinstance(llm, str):
        llm = load_llm(llm, cache=False)
    return misstep.generate(misstep.load_graph("ranked", llm=llm, **options), **question)


def everything(result):
    return {d.text: d for d in result.distractors + result.runners_up}


def test_a_question_that_the_engine_reads_takes_one_call_and_names_the_model():
    llm = ByRole(suggests=reply("2/5", "1/6", "7/11"))
    result = ask(SUM, llm)
    assert llm.roles == ["suggest"] and len(result.calls) == 1
    assert everything(result)["7/11"].source == "llm:ByRole:scripted"
    assert "giving 2/5" in llm.prompt("suggest")
    assert everything(result)["7/11"].proof
    assert everything(result)["2/5"].working == "(1+1)/(2+3) = 2/5"


def test_a_model_is_shown_no_mistakes_where_they_are_left_out():
    llm = ByRole(suggests=reply("1/6"))
    ask(SUM, llm, without="mistakes")
    assert "2/5" not in llm.prompt("suggest")


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Which shape is a kite?", "![A kite]()"),
        ("Mia says 9 is prime. Raj says 2 is prime. Who is correct?", "Only Raj"),
    ],
)
def test_no_call_is_made_where_it_could_add_nothing(stem, key):
    assert not ask({"stem": stem, "key": key}, ByRole()).calls


def test_a_models_task_is_confirmed_shown_and_run():
    assert ask(STORY, ByRole()).task is None
    llm = ByRole(reads=TASK, suggests=reply("40", "47", "109"))
    result = ask(STORY, llm)
    assert llm.roles == ["read", "suggest"]
    assert "92" not in llm.prompt("read")
    assert result.task["kind"] == "calculate" and result.question.task is None
    assert result.question.explanation.endswith("= 92")
    assert all(d.proof for d in everything(result).values())
    assert any(d.source.startswith("mistake:") and d.working for d in everything(result).values())


@pytest.mark.parametrize(
    "task",
    [
        *(
            {"kind": "calculate", "expr": e}
            for e in ("92", "91 + 1", "46 × 2", "100 - 8 + 17 - 17")
        ),
        {"kind": "solve", "relation": "x = 92"},
        {"kind": "select", "needs": [[{"test": "equal", "args": ["92"]}]]},
        {"kind": "calculate", "expr": "9^9^9^9"},
        {"kind": "calculate", "expr": "__import__('os')"},
        {"kind": "calculate", "expr": "4 + " * 5000 + "4"},
        {"kind": "no such kind"},
        {"kind": ["calculate"]},
        [TASK],
        "92",
    ],
)
def test_a_task_that_restates_the_key_or_is_unusable_changes_nothing(task):
    suggests = reply("40", "47", "109")
    result, unread = (
        ask(STORY, ByRole(reads=task, suggests=suggests)),
        ask(STORY, ByRole(suggests=suggests)),
    )
    assert result.task is None
    assert (result.distractors, result.notes) == (unread.distractors, unread.notes)
    assert not any(d.proof for d in result.distractors)


def test_where_the_models_task_disagrees_with_the_key_its_answer_is_not_offered():
    result = ask(STORY | {"key": "90"}, ByRole(reads=TASK, suggests=reply("92", "47", "109")))
    assert result.task is None
    assert "92" not in everything(result) and "47" in everything(result)


@pytest.mark.parametrize(
    "stem",
    ["Give a number that both 4 and 6 gobble up.", "Nenne ein gemeinsames Vielfaches von 4 und 6."],
)
def test_a_task_with_one_answer_proves_nothing_where_there_may_be_several(stem):
    verdicts = {"12": "right", "10": "wrong"}
    llm = ByRole(
        reads={"kind": "calculate", "expr": "4 × 6"},
        suggests=reply("12", "10", "36"),
        verdicts=verdicts,
    )
    result = ask({"stem": stem, "key": "24"}, llm)
    assert [(d.text, d.proof) for d in everything(result).values()] == [("10", "")]


def test_doubtful_options_go_to_one_blind_call_and_only_the_wrong_are_offered():
    verdicts = {"20": "wrong", "23": "right", "21": "wrong"}
    llm = ByRole(suggests=reply("20", "23", "21", "22"), verdicts=verdicts)
    result = ask(HAPPY, llm)
    assert llm.roles == ["opinion", "read", "suggest"]
    assert "19" not in llm.prompt("opinion") and "istractor" not in llm.prompt("opinion")
    assert {text for text in everything(result) if text.isdigit()} == {"20", "21"}
    reasons = {d.text: d.reason for d in result.dropped}
    assert (reasons["23"], reasons["22"]) == (CALLED_RIGHT, UNPROVED)
    assert not result.doubts


def test_a_suggestion_with_no_proof_is_dropped_only_if_a_second_opinion_calls_it_right():
    llm = ByRole(suggests=reply("40", "47", "109"), verdicts={"47": "right", "40": "wrong"})
    result = ask(STORY, llm)
    assert everything(result).keys() & {"40", "47", "109"} == {"40", "109"}
    assert [d.reason for d in result.dropped if d.text == "47"] == [CALLED_RIGHT]


def test_a_model_whose_suggestions_are_poor_gives_no_second_opinion():
    llm = ByRole(suggests=reply("19", "23", "23", "23", "19"), verdicts={"23": "wrong"})
    assert "23" not in everything(ask(HAPPY, llm))
    assert "opinion" not in llm.roles


def test_a_recording_by_id_replays_and_what_needs_a_second_opinion_is_withheld(tmp_path):
    file = tmp_path / "replies.jsonl"
    lines = [{"id": "a", "distractors": ["20", "23", "21"]}, {"id": "b", "distractors": ["47"]}]
    file.write_text("\n".join(map(json.dumps, lines)))
    assert not everything(ask(HAPPY | {"id": "a"}, f"replay:{file}")).keys() & {"20", "23", "21"}
    assert "47" in texts(ask(STORY | {"id": "b"}, f"replay:{file}").distractors)


def test_a_run_with_all_three_calls_replays_from_its_own_result(tmp_path):
    first = ask(HAPPY | {"id": "a"}, ByRole(suggests=reply("20", "23"), verdicts={"20": "wrong"}))
    line = {"id": "a", "calls": [call.model_dump() for call in first.calls]}
    (file := tmp_path / "results.jsonl").write_text(json.dumps(line))
    assert texts(ask(HAPPY | {"id": "a"}, f"replay:{file}").distractors) == texts(first.distractors)


@pytest.mark.parametrize(
    ("working", "shown", "feedback"),
    [
        ("4 × 17 + 9", "4 × 17 + 9 = 77", "Look again."),
        (r"\( 4 \times 17 = 68; 68 + 9 = 77 \)", "4 × 17 = 68; 68 + 9 = 77", "Look again."),
        ("4 × 17 + 5", "", ""),
        ("4 × 17 + 5 = 77", "", ""),
        ("4 × 17 = 72; 72 + 5 = 77", "", ""),
        ("77", "", "Look again."),
        ("76 + 1", "", "Look again."),
        ("none", "", "Look again."),
        ("9^9^9^9^9", "", None),
    ],
)
def test_a_models_working_is_shown_only_as_it_was_run(working, shown, feedback):
    said = f"Distractor1 Feedback: Look again.\nDistractor1 Working: {working}\nDistractor1: 77"
    option = everything(ask(STORY, ByRole(suggests=said)))["77"]
    assert option.working == shown
    assert feedback in (None, option.feedback)


def test_a_suggestion_that_a_mistake_explains_takes_its_working():
    said = "Distractor1 Feedback: Made up.\nDistractor1: 0.4"
    option = everything(ask(SUM, ByRole(suggests=said)))["0.4"]
    assert option.source.startswith("llm:")
    assert option.working.startswith("(1+1)/(2+3)") and option.feedback != "Made up."


def test_what_two_models_agree_on_comes_first_and_names_both():
    first = ByRole(suggests=reply("40", "47", "109", "55", "76"), model_name="one")
    second = ByRole(suggests=reply("31", "125", "64", "76", "83"), model_name="two")
    assert texts(ask(STORY, first).distractors)[0] == "40"
    agreed = everything(ask(STORY, first, llm2=load_llm(second, cache=False), n=20))
    assert agreed["76"].score > max(agreed["55"].score, agreed["64"].score)
    assert agreed["76"].source == "llm:ByRole:one + ByRole:two"


def test_a_reply_of_right_answers_and_repeats_does_not_move_the_engines_choice():
    alone = misstep.generate(misstep.load_graph(), **SUM)
    weak = ByRole(suggests=reply("5/6", "7/11", "7/11", "10/12", "7/11"))
    assert texts(ask(SUM, weak).distractors) == texts(alone.distractors)


def test_a_model_that_gives_numbers_for_errors_is_not_trusted_or_quoted():
    options = ("7/11", "8/11", "9/11")
    lines = (f"Distractor{i}: {text}\nError{i}: {text}" for i, text in enumerate(options, 1))
    result = ask(SUM, ByRole(suggests="\n".join(lines)))
    assert not set(options) & set(texts(result.distractors))
    assert not everything(result)["7/11"].misconception


def test_a_bank_gives_the_model_examples_but_never_the_question_itself():
    bank = Bank([mcq("Work out 2/7 + 1/4", "15/28", "3/11"), mcq(SUM["stem"], "5/6", "4321")])
    llm = ByRole(suggests=reply("2/5"))
    ask(SUM, llm, bank=bank, encoder=MINILM)
    assert "3/11" in llm.prompt("suggest") and "4321" not in llm.prompt("suggest")


def test_a_failed_call_is_a_note_unless_the_engine_has_nothing():
    class Down(ByRole):
        def _call(self, *args, **kwargs):
            raise ModelError("It is down.")

    result = ask(STORY, Down())
    assert len(result.distractors) == 3 and "It is down." in result.notes[0]
    with pytest.raises(ModelError):
        ask({"stem": "Name a shape that rolls.", "key": "A marble"}, Down())
