"""Prompts. One object owns a prompt's wording, its parser and its fine-tuning completion."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from misstep.core.llm import Request
from misstep.core.records import MCQ, Call, Distractor, Question, Record
from misstep.core.replies import STOP, parse_reply

Show = Literal["all", "key", "none"]
"""What goes with a stem: the key, its explanation and feedback; the key alone; or nothing."""

# After a command or in a power, {n} is LaTeX's: \frac{n}{2}, x^{n}.
_SLOT = re.compile(r"(?:\\[a-zA-Z]+(?:\{[^{}]*\})?|[_^])\{[a-zA-Z]\}|\{(\w+)\}")
_ANSWER_LABEL = re.compile(r"Distractor\d+:")
_LAYOUT = "{labels}\n\n{examples}\n\n{question}\n{errors}"
_TOKENS_FOR_THREE = 350


def format_question(question: Question, show: Show = "all") -> str:
    """The paper's labelled lines. A missing explanation leaves no label."""
    return _lines(
        ("Question", question.stem),
        ("Explanation", question.explanation if show == "all" else ""),
        ("Answer", question.key if show != "none" else ""),
    )


def format_distractors(distractors: Sequence[Distractor], show: Show = "all") -> str:
    """The lines that `parse_reply` reads. A misconception stands in for missing feedback."""
    return "\n".join(
        _lines(
            (f"Distractor{i} Feedback", (d.feedback or d.misconception) if show == "all" else ""),
            (f"Distractor{i}", d.text),
        )
        for i, d in enumerate(distractors, 1)
    )


def _lines(*fields: tuple[str, str]) -> str:
    return "\n".join(f"{label}: {value.strip()}" for label, value in fields if value.strip())


class Prompt(Record):
    """How to ask for distractors.

    `template` may use these slots; any other braces, such as LaTeX's, stay as written.

    - `{n}`: how many distractors to write
    - `{labels}`: the blank form of the reply, left out when there are examples to imitate
    - `{examples}`: solved questions, each ending in `[stop]`
    - `{question}`: the labelled question, or singly `{stem}`, `{key}` and `{explanation}`
    - `{errors}`: the labelled list of errors to choose from
    - `{tried}`: the labelled list of candidates so far, for a loop
    - any name in `slots`, which `write` takes from the fields that a custom state adds

    A template with neither `{question}` nor `{stem}` is taken as instructions. The labels,
    examples, question and errors follow it.
    """

    template: str
    show: Show = "all"
    name_errors: bool = False
    """The reply names its errors before it writes the distractors."""
    working: bool = False
    """The reply gives the calculation behind each distractor."""
    answers_first: bool = False
    """The reply lists all its distractors before it explains any."""
    guided: bool = False
    """With no examples to imitate, a local model is handed each label and writes one line."""

    def render(
        self,
        question: Question,
        n: int = 3,
        examples: Sequence[MCQ] = (),
        errors: Sequence[str] = (),
        tried: Sequence[str] = (),
        slots: Mapping[str, str] | None = None,
    ) -> str:
        """The text that the model is sent."""
        filled = {
            **(slots or {}),
            "n": str(n),
            "labels": "" if examples and not self.name_errors else self._labels(n),
            "examples": "\n\n".join(self._example(mcq) for mcq in examples),
            "question": format_question(question, self.show),
            "stem": question.stem,
            "key": question.key,
            "explanation": question.explanation,
            "errors": "\n- ".join(["Error list:", *errors]) if errors else "",
            "tried": "\n- ".join(["Do not use these:", *dict.fromkeys(tried)]) if tried else "",
        }
        # One pass over the template alone: a slot's name inside a question is only text.
        blocks = (
            _SLOT.sub(lambda slot: filled.get(slot[1], slot[0]), block).strip()
            for block in self._layout().split("\n\n")
        )
        return "\n\n".join(filter(None, blocks))

    def request(
        self,
        question: Question,
        n: int = 3,
        examples: Sequence[MCQ] = (),
        errors: Sequence[str] = (),
        tried: Sequence[str] = (),
        slots: Mapping[str, str] | None = None,
    ) -> Request:
        """The rendered prompt with the paper's decoding, and room for `n` distractors."""
        imitate = bool(examples) and not self.name_errors and "{examples}" in self._layout()
        labels = self._reply_labels(n)
        # Small models write a sentence where an answer belongs, unless its maths is opened.
        maths = " \\(" if question.key.startswith("\\(") else ""
        maths *= self.guided
        opening, *form = (label + maths * bool(_ANSWER_LABEL.fullmatch(label)) for label in labels)
        return Request(
            prompt=self.render(question, n, examples, errors, tried, slots),
            max_tokens=_TOKENS_FOR_THREE * (1 + self.working) * max(n, 3) // 3,
            stop=(STOP, "\nQuestion:") if imitate else (STOP,),
            continuation=imitate,
            opening="Distractor1" if imitate else opening,
            form=tuple(form) if self.guided and not imitate else (),
            question_id=question.id,
            parse=self.parse,
        )

    def parse(self, call: Call) -> list[Distractor]:
        """The distractors in a reply."""
        return parse_reply(call.reply, call.finish_reason, self.working)

    def completion(self, mcq: MCQ) -> str:
        """The reply that a model is tuned to give for a teacher's question."""
        errors = [(f"Error{i}", d.misconception) for i, d in enumerate(mcq.distractors, 1)]
        named = _lines(*errors) if self.name_errors else ""
        return f"{named}\n{format_distractors(mcq.distractors, self.show)}".strip()

    def _layout(self) -> str:
        whole = "{question}" in self.template or "{stem}" in self.template
        return self.template if whole else f"{self.template}\n\n{_LAYOUT}"

    def _example(self, mcq: MCQ) -> str:
        answers = format_distractors(mcq.distractors, self.show)
        return f"{format_question(mcq.question, self.show)}\n{answers}\n{STOP}"

    def _reply_labels(self, n: int) -> list[str]:
        numbers = range(1, n + 1)
        parts = [" Feedback"] * (self.show == "all") + [" Working"] * self.working
        errors = [f"Error{i}:" for i in numbers if self.name_errors]
        first = [f"Distractor{i}:" for i in numbers if self.answers_first]
        parts += [""] * (not first)
        return first + errors + [f"Distractor{i}{part}:" for i in numbers for part in parts]

    def _labels(self, n: int) -> str:
        return "\n".join(["[Template]", *self._reply_labels(n)])


KNN = Prompt(
    template="Write {n} distractors (wrong options that students would choose) for the last maths "
    "question below. Keep to the labels shown, and give each distractor as a bare answer."
)

COT = Prompt(
    template="Below is a maths question with its correct answer. Write {n} distractors for it: "
    "different wrong answers that students would choose in a multiple-choice test. For each one, "
    "first write a sentence of feedback that tells the student which step went wrong, then write "
    "the wrong answer alone. Fill in this template and add nothing else.",
    guided=True,
)

RB = Prompt(
    template="Below is a maths question with its correct answer and a list of errors. Choose the "
    "{n} errors that students are most likely to make on it, or think of your own if there is no "
    "list. Turn each error into a distractor for a multiple-choice test: first write a sentence "
    "of feedback that tells the student which step went wrong, then write the wrong answer alone. "
    "Fill in this template and add nothing else.",
    name_errors=True,
    guided=True,
)

SUGGEST = Prompt(
    template="The last maths question below is from a multiple-choice test. Write the {n} "
    "different wrong options that its author is likeliest to print, likeliest first, each in the "
    "same form and notation as the answer. None may be a right answer. An error list, if there is "
    "one, shows where some known mistakes lead: take only those that beat your own ideas. "
    "Then name the error behind each in a few words. "
    "Feedback is one sentence to the student. Working is the calculation that the student really "
    "does, in plain symbols with no words, such as (12 - 4) ÷ 2, or else the word none. Fill in "
    "this template and add nothing else.",
    name_errors=True,
    working=True,
    # An author prints options that no tidy error leads to, and a model that starts from errors
    # leaves those out.
    answers_first=True,
    guided=True,
)
