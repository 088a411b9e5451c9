"""Moodle's two import formats, Moodle XML and GIFT."""

import re
from html import escape
from xml.etree.ElementTree import Element

from misstep.formats.elements import add, document
from misstep.formats.files import xml_safe
from misstep.formats.markup import quiz_html
from misstep.formats.option_order import for_any_order
from misstep.formats.quiz import Item

_MAX_ID = 100  # The width of Moodle's column.
_TAG_OR_FORMULA = re.compile(r"(<[^<>]*>|\\\([^<>]*?\\\))")
# A little wider than the list in Moodle's settings, to which a site can add.
_EMOTICON = re.compile(
    r"\((?:[hny ]|heart|martin)\)|[:;]-?[()]|[:;8B^|}VP]-[^\s\d]|:o\)|xx-P", re.I
)


def moodle_xml(items: list[Item]) -> bytes:
    quiz = Element("quiz")
    for item in items:
        question = add(quiz, "question", type="multichoice")
        add(question, "name/text", escape(item.name, quote=False))
        _add_html(question, "questiontext", item.question.stem)
        add(question, "idnumber", item.question.id[:_MAX_ID])
        add(question, "defaultgrade", "1")
        add(question, "single", "true")
        add(question, "shuffleanswers", "false")
        add(question, "answernumbering", "ABCD")
        for option in item.options:
            answer = _add_html(question, "answer", option.text)
            answer.set("fraction", "100" if option.is_key else "0")
            _add_html(answer, "feedback", option.comment)
        tags = add(question, "tags")
        for topic in item.question.topics:
            add(tags, "tag/text", _as_tag(topic))
    return document(quiz)


def _as_tag(topic: str) -> str:
    """Moodle drops < and > from a tag, but keeps their full-width forms."""
    return topic.replace("<=", "≤").replace(">=", "≥").replace("<", "＜").replace(">", "＞")


def _moodle_html(text: str) -> str:
    """Moodle's emoticon filter, which is on by default, spares formulas and `nolink` spans."""
    parts = _TAG_OR_FORMULA.split(quiz_html(text))
    return "".join(
        f'<span class="nolink">{part}</span>' if index % 2 == 0 and _EMOTICON.search(part) else part
        for index, part in enumerate(parts)
    )


def _add_html(parent: Element, tag: str, text: str) -> Element:
    element = add(parent, tag, format="html")
    add(element, "text", _moodle_html(text))
    return element


def gift(items: list[Item]) -> bytes:
    lines = []
    for item in items:
        name = _escaped(escape(item.name, quote=False) or "Question")
        labels = [("id", item.question.id[:_MAX_ID])]
        labels += [("tag", _as_tag(topic)) for topic in item.question.topics]
        lines.append(" ".join(["//", *(_label(kind, text) for kind, text in labels if text)]))
        lines.append(f"::{name}::[html]{_gift_html(item.question.stem)} {{")
        # GIFT has no way to keep an order: Moodle stores each of its questions as shuffled.
        for option in for_any_order(item.options, item.question.stem):
            feedback = f"#{_gift_html(option.comment)}" if option.comment.strip() else ""
            lines.append(f"\t{'=' if option.is_key else '~'}{_gift_html(option.text)}{feedback}")
        lines += ["}", ""]
    return "\n".join(lines).encode()


def _label(kind: str, text: str) -> str:
    """Moodle takes a question's id and tags from the comment above it."""
    return f"[{kind}:" + " ".join(xml_safe(text).split()).replace("]", r"\]") + "]"


def _gift_html(text: str) -> str:
    # At the start of an option, %50% is a mark and [plain] a format. GIFT cannot escape either.
    return _escaped(re.sub(r"^[%\[]", lambda match: f"&#{ord(match[0])};", _moodle_html(text)))


def _escaped(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text)
