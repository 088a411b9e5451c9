import pytest
from hypothesis import given
from hypothesis import strategies as st

from misstep import Distractor
from misstep.core.prompts import format_distractors
from misstep.core.replies import parse_reply, without_gloss

CASES = {
    "the template": (
        "Distractor1 Feedback: You added.\nDistractor1: 7\n"
        "Distractor2 Feedback: You subtracted.\nDistractor2: 1\n"
        "Distractor3 Feedback: You joined the digits.\nDistractor3: 34",
        "stop",
        ["7", "1", "34"],
    ),
    "Markdown and chatter": (
        "Here you go!\n\n**Distractor 1 Feedback:** You added.\n**Distractor 1:** 7\n\n"
        "- **Distractor 2**: -12\n\n### Distractor 3:\n34\n\nHope that helps.",
        "stop",
        ["7", "-12", "34"],
    ),
    "LaTeX stays as written": (
        "Distractor1: \\( \\frac{1}{2} \\times 3 \\)\n"
        "Distractor2:\n\\[\n\\frac{3}{4}\n\\]\nDistractor3: $2^{3}$",
        "stop",
        ["\\( \\frac{1}{2} \\times 3 \\)", "\\[\n\\frac{3}{4}\n\\]", "$2^{3}$"],
    ),
    "colons and stars inside answers": (
        "Distractor1: 3:1\nDistractor2: 2*3*4\nDistractor3: 10:45 am",
        "stop",
        ["3:1", "2*3*4", "10:45 am"],
    ),
    "drafts inside reasoning tags do not count": (
        "<think>\nDistractor1: 99\n</think>\nDistractor1: 7\nDistractor2: 1\nDistractor3: 34",
        "stop",
        ["7", "1", "34"],
    ),
    "the model goes on to invent a question": (
        "Distractor1: 7\nDistractor2: 1\n[stop]\nQuestion: 5 × 6\nAnswer: 30\nDistractor1: 11",
        "stop",
        ["7", "1"],
    ),
    "an empty slot does not swallow the next line": (
        "Distractor1:\nDistractor2 Feedback: You subtracted.\nDistractor2: 1",
        "stop",
        ["1"],
    ),
    "a refusal is no distractor": ("Sorry, I can't see the diagram.", "stop", []),
    "an answer cut off by the token limit is not used": (
        "Distractor1: 700\nDistractor2: 100\nDistractor3: 34",
        "length",
        ["700", "100"],
    ),
    "a cut in the feedback leaves the answers before it": (
        "Distractor1: 7\nDistractor2 Feedback: You",
        "length",
        ["7"],
    ),
    "a cut after [stop] spoils nothing": ("Distractor1: 7\n[stop]\nQues", "length", ["7"]),
    "a cut in the closing chatter spoils nothing": ("Distractor1: 7\n\nThese are", "length", ["7"]),
    "reasoning that never ends": ("<think>\nDistractor1: 99\nHmm", "length", []),
    "reasoning opened by the chat template": (
        "Distractor1: 99\n</think>\nDistractor1: 7",
        "stop",
        ["7"],
    ),
    "a new question without [stop]": (
        "Distractor1: 7\nQuestion: 8 + 1\nDistractor2: 5",
        "stop",
        ["7"],
    ),
    "the question echoed first": ("Question: 3 × 4\nAnswer: 12\nDistractor1: 7", "stop", ["7"]),
    "the blank template echoed first": (
        "Distractor1:\nDistractor2: <wrong answer>\nDistractor1: 7",
        "stop",
        ["7"],
    ),
    "a whole line in bold": (
        "**Distractor 1: 7**\n2. *Distractor 2:* `8`\n* Distractor 3: **9**",
        "stop",
        ["7", "8", "9"],
    ),
    "a code fence and Windows line ends": (
        "```text\r\nDistractor1: 7\r\n```\r\nDone",
        "stop",
        ["7"],
    ),
    "an answer of two lines": (
        "Distractor1: Only\nPriya\nDistractor2: <\nDistractor3: -",
        "stop",
        ["Only\nPriya", "<", "-"],
    ),
    "powers written with stars": (
        "Distractor1: 2**3\nDistractor2: 2**3 + 4**2",
        "stop",
        ["2**3", "2**3 + 4**2"],
    ),
    "a table with a gap in it": (
        "Distractor1: \\[\n1\n\n2\n\\]\n\nBye",
        "stop",
        ["\\[\n1\n2\n\\]"],
    ),
    "an explanation is not part of the answer": (
        "Distractor1: 7\nExplanation: added",
        "stop",
        ["7"],
    ),
    "answers that are also labels": (
        "Distractor1:\nError\nDistractor2:\nAnswer",
        "stop",
        ["Error", "Answer"],
    ),
    "a heading, then the answer under its own label": (
        "### Distractor 1\nFeedback: You added.\nAnswer: 7\n\n### Distractor 2\nAnswer: 1",
        "stop",
        ["7", "1"],
    ),
    "a remark straight after the answer": ("Distractor1: 7\nI hope these help!", "stop", ["7"]),
    "an answer that a filter cut": ("Distractor1: 61\nDistractor2: 5", "content_filter", ["61"]),
    "an answer that the server gave up": ("Distractor1: 61\nDistractor2: 5", "abort", ["61"]),
    "an ending that nobody has named yet": ("Distractor1: 61\nDistractor2: 5", "evicted", ["61"]),
    "another service's word for a whole reply": ("Distractor1: 61", "end_turn", ["61"]),
    "a closing tag that trails the answer": (
        "<think>Hmm.</think>Distractor1: 61\n</think>\n",
        "stop",
        ["61"],
    ),
    "[stop] in reasoning that the template opened": (
        "Finish on [stop].\nDistractor1: 2</think>Distractor1: 61",
        "stop",
        ["61"],
    ),
    "an answer in a box of tokens": (
        "<answer>Distractor1: <|begin_of_box|>61<|end_of_box|></answer>",
        "stop",
        ["61"],
    ),
    "bars and angles that are maths": (
        "Distractor1: 1<|x|\nDistractor2: a<b>c",
        "stop",
        ["1<|x|", "a<b>c"],
    ),
    "feedback beside the answer": (
        "Distractor1: 61, Feedback: You rounded.\nDistractor2: 1,500 - **Feedback:** Too big.",
        "stop",
        ["61", "1,500"],
    ),
    "everything on one line": (
        "Distractor 1 Feedback: No. Distractor 1: 61; Distractor 2: 16",
        "stop",
        ["61", "16"],
    ),
    "a table": ("| No. | Distractor | Why |\n|--|--|--|\n| 1 | **61** | Slip |", "stop", ["61"]),
    "a table whose Distractor column counts": (
        "Distractor | Correct answer | Value\n:-: | - | -\n1 | 60 | 61\n2 | 60 | \\|x\\|",
        "stop",
        ["61", "|x|"],
    ),
    "a table cut in a row": ("| Distractor |\n|---|\n| 61 |\n| 5", "length", ["61"]),
    "a table of something else": ("| x | y |\n|---|---|\n| 1 | 61 |", "stop", []),
    "labels as the keys of JSON": (
        'Sure:\n```json\n{"distractor_1": 0.60, "Distractor2": "\\frac{1}{6} \\times 2"}\n```',
        "stop",
        ["0.60", "\\frac{1}{6} \\times 2"],
    ),
    "a JSON list of objects": (
        '{"answer": "60", "distractors": [{"text": "x \\neq 6"}, {"text": "\\\\pi"}]}',
        "stop",
        ["x \\neq 6", "\\pi"],
    ),
    "a bare JSON list": ('["61", "16"]', "stop", ["61", "16"]),
    "JSON that was cut": ('{"distractors": [61, 5', "length", []),
    "a numbered list": (
        "Try these:\n1. 61\n2. -16\n3) 0.6\nGood luck!",
        "stop",
        ["61", "-16", "0.6"],
    ),
    "a list with remarks": (
        "1. **61** - You rounded up.\n   - It is common.\n2. 3:1: You swapped the parts.",
        "stop",
        ["61", "3:1"],
    ),
    "a list after the working": (
        "Steps:\n1. 6 × 10\n2. 60\n\nWrong answers:\nA) 61\nB) 16",
        "stop",
        ["61", "16"],
    ),
    "a list with labels inside": (
        "1. Feedback: You added.\n   Answer: 16\n2. Feedback: Recount.\n   Answer: 61",
        "stop",
        ["16", "61"],
    ),
    "a list that was cut": ("- 61\n- 16\n- 5", "length", ["61", "16"]),
    "a list of steps": ("Here is the solution:\n1. 6 × 10\n2. 60", "stop", []),
    "a list of advice": ("1. Send me the whole diagram.\n2. Ask again.", "stop", []),
    "more than nine": ("Distractor9: 1\nDistractor10: 2", "stop", ["1", "2"]),
}


@pytest.mark.parametrize(("reply", "finish_reason", "expected"), CASES.values(), ids=CASES)
def test_reads_the_distractors(reply, finish_reason, expected):
    assert [d.text for d in parse_reply(reply, finish_reason)] == expected


@pytest.mark.parametrize(
    ("opens", "closes"),
    [
        ("[THINK]", "[/THINK]"),
        ("<seed:think>", "</seed:think>"),
        ("◁think▷", "◁/think▷"),
        ("<thought>", "</thought>"),
        ("<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>"),
        ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("analysis", "assistantfinal"),
        ("<|channel>thought\n", "<channel|>"),
    ],
)
def test_no_familys_reasoning_is_taken_for_the_answer(opens, closes):
    draft = "Perhaps\nDistractor1: 2\nthen [stop]"
    for reply in (f"{opens}{draft}{closes}Distractor1: 61", f"{draft}{closes}Distractor1: 61"):
        assert [d.text for d in parse_reply(reply)] == ["61"]
    assert parse_reply(opens + draft, "length") == []


@pytest.mark.parametrize(
    "token",
    ["<|return|>", "<|im_end|>", "<|eot_id|>", "</s>", "<end_of_turn>", "<｜end▁of▁sentence｜>"],
)
def test_an_end_token_ends_the_reply(token):
    assert [d.text for d in parse_reply(f"Distractor1: 61{token}\nDistractor2: 2")] == ["61"]


@pytest.mark.parametrize(
    "reply",
    [
        "| Wrong answer | Feedback | Misconception |\n|-|-|-|\n| 61 | Recount. | Adds one |",
        '[{"distractor": 61, "feedback": "Recount.", "misconception": "Adds one"}]',
        "Error1: Adds one\nDistractor1: 61 Feedback: Recount.",
    ],
)
def test_every_layout_keeps_its_feedback(reply):
    written = Distractor(text="61", feedback="Recount.", misconception="Adds one", source="llm")
    assert parse_reply(reply) == [written]


@pytest.mark.parametrize(
    ("written", "key", "text", "feedback"),
    [
        ("0.5 (converted to a decimal)", "1/2", "0.5", "converted to a decimal"),
        (r"\( 7 \) - you added the numbers", "12", r"\( 7 \)", "you added the numbers"),
        ("3.1 (to one place)", "3.2 (to one place)", "3.1 (to one place)", ""),
        ("3 (x + 2)", "6", "3 (x + 2)", ""),
        (r"2 (\text{red and blue})", "6", r"2 (\text{red and blue})", ""),
        ("10 - a b c d", "6", "10 - a b c d", ""),
    ],
)
def test_an_aside_is_feedback_and_not_part_of_the_option(written, key, text, feedback):
    assert without_gloss(Distractor(text=written), key) == Distractor(text=text, feedback=feedback)


def test_feedback_and_errors_go_with_their_numbers():
    reply = (
        "Error1: Adds\nError2: Subtracts\nDistractor1 Feedback: You added.\nDistractor1:\n"
        "Distractor2: 1\nFeedback: You took away."
    )
    assert parse_reply(reply) == [
        Distractor(text="1", feedback="You took away.", misconception="Subtracts", source="llm")
    ]


@given(
    st.lists(st.from_regex(r"[0-9x(][0-9x+:/^{}() -]{0,12}[0-9x)]", fullmatch=True), max_size=12)
)
def test_reads_back_what_a_prompt_shows(answers):
    written = [Distractor(text=a, feedback=f"Not {a}.", source="llm") for a in answers]
    assert parse_reply(format_distractors(written)) == written


PIECES = ["Distractor", "Error", " Feedback", "1", "2", ":", "\n", "**", " ", "\\[", "`", "#"]
PIECES += ["<think>", "</think>", "[stop]", "Question", "Answer", "\nDistractor1: "]
PIECES += ["|", "\n|-|\n", "\n1. ", "\n- ", "[", "]", "{", "}", '"', ",", "<|end|>"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)), st.sampled_from(["stop", "length"]))
def test_any_reply_gives_only_filled_answers(pieces, finish_reason):
    assert all(d.text == d.text.strip() != "" for d in parse_reply("".join(pieces), finish_reason))


@pytest.mark.parametrize("piece", [" ", "*", "<think>", "\\[\n", "Distractor", "Distractor1:\n"])
def test_a_huge_reply_is_read_to_its_end(piece):
    reply = f"{piece * 50_000}\n</think>\nDistractor2: 7"
    assert parse_reply(reply)[-1].text == "7"
