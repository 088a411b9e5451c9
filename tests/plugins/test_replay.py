import json

import pytest

from misstep.core.errors import InputError, ModelError
from misstep.core.llm import Request, ask
from misstep.core.records import Call, Question, Result
from misstep.formats import write_results
from misstep.plugins import load_llm


def replay(path, *lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return load_llm(f"replay:{path}")


def test_recorded_distractors_come_back_in_the_papers_template(tmp_path):
    distractors = [{"text": "1/5", "misconception": "Adds the bottoms"}, {"text": 6}, "0.5"]
    llm = replay(tmp_path / "r.jsonl", {"id": 7, "distractors": distractors})
    assert ask(llm, Request(prompt="any", question_id="7")).reply == (
        "Distractor1 Feedback: Adds the bottoms\nDistractor1: 1/5\nDistractor2: 6\nDistractor3: 0.5"
    )
    with pytest.raises(ModelError, match="no reply for question '8'"):
        ask(llm, Request(prompt="any", question_id="8"))


def test_raw_replies_are_found_by_prompt_or_by_question(tmp_path):
    lines = [{"prompt": "P", "reply": "a"}, {"id": "1", "reply": "b", "finish_reason": "length"}]
    llm = replay(tmp_path / "r.jsonl", *lines)
    calls = [ask(llm, Request(prompt=prompt, question_id="1")) for prompt in "PQ"]
    assert [(c.reply, c.finish_reason) for c in calls] == [("a", "stop"), ("b", "length")]


def test_a_runs_results_replay_each_sample_in_turn(tmp_path):
    calls = tuple(Call(prompt="P", reply=reply) for reply in ("3", "4\u2028", "5"))
    result = Result(question=Question(id="1", stem="1 + 1", key="2"), calls=calls)
    write_results([result], tmp_path / "out.jsonl", calls=True)
    llm = load_llm(f"replay:{tmp_path / 'out.jsonl'}")
    requests = [Request(prompt="P", question_id="1", sample=i) for i in range(3)]
    assert [ask(llm, request).reply for request in requests] == [call.reply for call in calls]


def test_half_an_emoji_in_a_recording_is_dropped(tmp_path):
    llm = replay(tmp_path / "r.jsonl", {"id": "1", "reply": "Distractor1: 8\ud83d"})
    assert ask(llm, Request(prompt="P", question_id="1")).reply == "Distractor1: 8"


def test_a_question_that_failed_fails_again(tmp_path):
    lines = [{"id": "1", "distractors": [], "error": "Timed out"}, {"id": "2", "reply": "x"}]
    with pytest.raises(ModelError):
        ask(replay(tmp_path / "r.jsonl", *lines), Request(prompt="P", question_id="1"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read"),
        ("", "holds no replies"),
        ('{"id": "1", "reply": "a"}\n{"id": ', "line 2"),
        ('{"id": "1", "distractors": 3}', "line 1, distractors"),
    ],
)
def test_a_bad_file_is_refused_when_it_is_loaded(tmp_path, content, message):
    if content is not None:
        (tmp_path / "r.jsonl").write_text(content)
    with pytest.raises(InputError, match=message):
        load_llm(f"replay:{tmp_path / 'r.jsonl'}")
