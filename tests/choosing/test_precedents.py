from misstep.choosing.precedents import Precedents
from misstep.core.records import MCQ, Bank, Distractor, Question
from misstep.maths import Sameness

STEM = "How far is it?"


def crowd(keys):
    wrong = (Distractor(text="none"),)
    return Precedents(
        Bank(MCQ(question=Question(stem=STEM, key=k), distractors=wrong) for k in keys)
    )


def test_a_question_among_many_with_its_stem_is_found_without_judging_them_all(monkeypatch):
    precedents = crowd(["0.5", *(f"far {'x' * n}" for n in range(200)), "1/2"])
    question, last = Question(stem=STEM, key=r"\( \frac{1}{2} \)"), precedents.all[-1]
    judged, same = [], Sameness.__call__
    monkeypatch.setattr(Sameness, "__call__", lambda s, a, b: judged.append(b) or same(s, a, b))
    assert [p.mcq.question.key for p in precedents.copies_of(question)] == ["1/2", "0.5"]
    assert 0 < len({str(answer) for answer in judged}) <= 101
    assert precedents.neighbours(Question(stem=STEM, key="0.50"), [(last.mcq, 1.0)]) == []
