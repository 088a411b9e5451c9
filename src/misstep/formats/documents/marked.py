"""A question of Moodle's, in either of its formats: answers that each earn part of the mark."""

from string import ascii_uppercase
from typing import NamedTuple

from misstep.core.errors import InputError
from misstep.formats.lines import Line
from misstep.formats.option_order import LIKELY_MISTAKE, named_letters
from misstep.formats.rich_text import from_html

_FROM_TAG = str.maketrans("＜＞", "<>")


class Answer(NamedTuple):
    text: str
    mark: float
    """A percentage."""
    feedback: str = ""


def mark_of(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(f"an answer's mark, {text[:20]!r}, is not a number") from None


def text_in(form: str, text: str) -> str:
    """Moodle's own format and Markdown may hold tags, and may also hold a bare `<`."""
    from misstep.formats.documents.html import html_text

    if form == "html":
        return html_text(text)
    return (text if form.startswith("plain") else from_html(text)).strip()


def topics_of(tags: list[str], category: str) -> list[str]:
    """The tags or, without any, the category's path below Moodle's own levels."""
    path = [part.replace("\0", "/").strip() for part in category.replace("//", "\0").split("/")]
    own = [p for p in path if p not in ("", "top") and not p.startswith(("$", "Default for "))]
    return [tag.translate(_FROM_TAG) for tag in tags] or own


def keyed(answers: list[Answer], is_choice: bool, explanation: str) -> Line:
    """The key, the explanation and the distractors. A typed answer may have several spellings."""
    if not answers:
        return {"key": "", "explanation": explanation}
    right = [answer for answer in answers if answer.mark >= 100]
    if is_choice and sum(answer.mark > 0 for answer in answers) > 1:
        raise InputError("more than one of its options earns marks. Leave one right answer")
    if not right:
        raise InputError("none of its answers earns the full mark")
    if len(answers) > len(ascii_uppercase):
        raise InputError(f"it is over the limit of {len(ascii_uppercase)} answers")
    is_lettered = is_choice and any(named_letters(answer.text) for answer in answers)
    return {
        "key": right[0].text,
        "explanation": "\n".join(filter(None, dict.fromkeys([right[0].feedback, explanation]))),
        "distractors": [
            _distractor(answer) | {"letter": letter if is_lettered else ""}
            for letter, answer in zip(ascii_uppercase, answers, strict=False)
            # As a typed answer, * stands for anything else.
            if answer.mark <= 0 and (is_choice or answer.text != "*")
        ],
    }


def _distractor(answer: Answer) -> Line:
    field = "misconception" if answer.feedback.startswith(LIKELY_MISTAKE) else "feedback"
    return {"text": answer.text, field: answer.feedback.removeprefix(LIKELY_MISTAKE)}
