"""Reading Moodle XML."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from misstep.core.errors import InputError
from misstep.formats.documents.marked import Answer, keyed, mark_of, text_in, topics_of
from misstep.formats.documents.xml import Node, name_of, parse_xml
from misstep.formats.files import read_bytes
from misstep.formats.lines import Entry, Line

_CHOSEN = ("multichoice", "truefalse")
_TYPED = ("shortanswer", "numerical", "essay")


def moodle_entries(path: Path, skip: Callable[[str], object]) -> Iterator[Entry]:
    quiz = parse_xml(read_bytes(path), str(path))
    if quiz.tag != "quiz":
        raise InputError(f"{path} is not Moodle XML: it starts with <{name_of(quiz)}>, not <quiz>.")
    category = ""
    for question in quiz.iterfind("question"):
        place = f"{path}, line {question.sourceline}"
        if question.get("type") == "category":
            category = question.findtext("category/text") or ""
        elif question.get("type") == "description":
            skip(f"{place} is left out, as it is a description and no question.")
        else:
            yield Entry(place, partial(_line, question, category))


def _line(question: Node, category: str) -> Line:
    kind = question.get("type", "")
    if kind not in _CHOSEN + _TYPED:
        raise InputError(
            f"questions of the type {kind[:40]!r} are not read, only {', '.join(_CHOSEN + _TYPED)}"
        )
    stem = question.find("questiontext")
    form = "" if stem is None else stem.get("format", "")
    units = (
        u for u in question.iterfind("units/unit") if mark_of(_at(u, "multiplier") or "1") == 1
    )
    unit = next((_at(u, "unit_name") for u in units), "")

    def answer(node: Node) -> Answer:
        text = _text(node, form) if kind == "multichoice" else _at(node, "text")
        if unit and text != "*":
            text = f"{unit}{text}" if _at(question, "unitsleft") == "1" else f"{text} {unit}"
        return Answer(
            text.capitalize() if kind == "truefalse" else text,
            mark_of(node.get("fraction", "0")),
            _text(node.find("feedback"), form),
        )

    answers = [] if kind == "essay" else list(map(answer, question.iterfind("answer")))
    return {
        "id": _at(question, "idnumber"),
        "stem": _text(stem, form),
        "topics": topics_of([_at(tag, "text") for tag in question.iterfind("tags/tag")], category),
        **keyed(answers, kind in _CHOSEN, _text(question.find("generalfeedback"), form)),
    }


def _at(node: Node, path: str) -> str:
    return (node.findtext(path) or "").strip()


def _text(node: Node | None, form: str) -> str:
    if node is None:
        return ""
    if node.find("text/*") is not None:
        raise InputError("its HTML stands bare in the XML. Put it in a CDATA section")
    return text_in(node.get("format", form), _at(node, "text"))
