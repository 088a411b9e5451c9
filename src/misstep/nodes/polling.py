"""Order checked distractors by asking a model: as a teacher, or as a class of students."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any

from misstep.core.llm import Request, ask, ask_all
from misstep.core.prompts import format_question
from misstep.core.reasoning import visible
from misstep.core.records import Call, Distractor
from misstep.core.state import Node, State, Update
from misstep.nodes.gathering import dice_for
from misstep.plugins import load_llm

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

STUDENTS = (
    "who is weak at this topic, and falls back on rules that are half remembered",
    "who is hasty, and does not read the whole question",
    "who is average, and often muddles two similar methods",
    "who understands the topic, but slips in arithmetic",
    "who works nothing out, and picks what looks right",
)

_TEACHER = """Below is a maths question with its correct answer and some wrong options. Order the \
options by how many students would choose each, most first. Reply with "Choice:" and their \
numbers alone.

{question}
{options}"""
_STUDENT = """Play a school student {student}. Choose the option that this student would, right or \
wrong. Reply with "Choice:" and its number alone.

{question}
{options}"""
_CHOICE = re.compile(r"choice\W{0,6}((?:(?:option ?)?\d{1,3}\b[\s,>]{0,4})+)", re.IGNORECASE)


def order_by_asking(llm: "str | BaseChatModel", n: int = 3) -> Node:
    """Keep the `n` that the model expects most students to choose. It goes after `check`."""
    model = load_llm(llm)

    def order_by_asking(state: State) -> Update:
        question, options = state["question"], _checked(state)
        if len(options) <= n:
            return _kept(options, n)
        listed = _listed(option.text for option in options)
        call = ask(
            model,
            _request(_TEACHER.format(question=format_question(question), options=listed), state),
        )
        chosen = [at for at in _choices(call) if 0 <= at < len(options)]
        order = dict.fromkeys([*chosen, *range(len(options))])
        return {**_kept([options[at] for at in order], n), "calls": [call]}

    return order_by_asking


def simulate_students(
    llm: "str | BaseChatModel", n: int = 3, students: int = 10, **decoding: Any
) -> Node:
    """Keep the `n` that most of a simulated class chooses. It goes after `check`.

    Each student sees the key among the options, in an order of their own. An option's `score` is
    its share of the votes, and ties keep their order.
    """
    model = load_llm(llm)

    def simulate_students(state: State) -> Update:
        question, options = state["question"], _checked(state)
        if len(options) <= n:
            return _kept(options, n)
        texts, dice = [question.key, *(option.text for option in options)], dice_for(question)
        papers = [dice.sample(texts, len(texts)) for _ in range(students)]
        stem = format_question(question, "none")
        requests = (
            _request(_STUDENT.format(student=student, question=stem, options=_listed(paper)), state)
            for student, paper in zip(islice(cycle(STUDENTS), students), papers, strict=True)
        )
        calls = ask_all(
            model, [r.model_copy(update={"sample": i} | decoding) for i, r in enumerate(requests)]
        )
        votes = Counter(
            paper[at]
            for paper, call in zip(papers, calls, strict=True)
            for at in _choices(call)[:1]
            if 0 <= at < len(paper)
        )
        if votes:
            shares = ({"score": votes[option.text] / votes.total()} for option in options)
            options = [o.model_copy(update=s) for o, s in zip(options, shares, strict=True)]
        return {**_kept(sorted(options, key=lambda o: -votes[o.text]), n), "calls": calls}

    return simulate_students


def _checked(state: State) -> list[Distractor]:
    return [*state["distractors"], *state.get("runners_up", [])]


def _kept(ordered: Sequence[Distractor], n: int) -> Update:
    return {"distractors": list(ordered[:n]), "runners_up": list(ordered[n:])}


def _listed(texts: Iterable[str]) -> str:
    return "\n".join(f"Option{i}: {' '.join(text.split())}" for i, text in enumerate(texts, 1))


def _request(prompt: str, state: State) -> Request:
    return Request(
        prompt=prompt, opening="Choice:", question_id=state["question"].id, parse=_choices
    )


def _choices(call: Call) -> list[int]:
    """The places, from 0, that follow the reply's last `Choice:`."""
    said = _CHOICE.findall(visible(call.reply))
    return [int(number) - 1 for number in re.findall(r"\d+", said[-1])] if said else []
