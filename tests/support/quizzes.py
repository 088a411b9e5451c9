"""Exported quizzes, read back by parsers that are not Misstep's.

Each reader gives a list of (stem, [(option, feedback, is_key)]), with the texts as HTML.
"""

import re
from xml.etree import ElementTree
from zipfile import ZipFile


def read_gift(path):
    from pygiftparser import parser

    # This parser ends feedback at = ~ } even where they are escaped, and unescapes only parts of
    # a stem. So, as Moodle's own importer does, each escape is set aside while the file is parsed.
    source = re.sub(
        r"\\([\\~=#{}:])", lambda match: chr(0xE000 + ord(match[1])), path.read_text("utf-8")
    )
    restored = {0xE000 + code: code for code in range(128)}

    def text(raw):
        return (raw or "").translate(restored)

    questions = parser.parse(source).questions
    assert {repr(question.answer) for question in questions} == {"MultipleChoiceRadio()"}
    return [
        (
            text(question.text).removeprefix("[html]"),
            [(text(o.text), text(o.feedback), o.percentage == 1) for o in question.answer.options],
        )
        for question in questions
    ]


def read_moodle(path):
    quiz = ElementTree.parse(path).getroot()
    assert quiz.tag == "quiz"
    for question in quiz:
        assert (question.get("type"), question.findtext("single")) == ("multichoice", "true")
        assert question.findtext("name/text")
        assert {answer.get("fraction") for answer in question.iter("answer")} == {"0", "100"}
    return [
        (
            question.findtext("questiontext[@format='html']/text"),
            [
                (a.findtext("text"), a.findtext("feedback/text"), a.get("fraction") == "100")
                for a in question.findall("answer[@format='html']")
            ],
        )
        for question in quiz
    ]


def read_qti(path):
    with ZipFile(path) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        file = manifest.find("{*}resources/{*}resource[@type='imsqti_xmlv1p2']/{*}file")
        root = ElementTree.fromstring(package.read(file.get("href")))
    assert root.tag == "{http://www.imsglobal.org/xsd/ims_qtiasiv1p2}questestinterop"
    idents = [e.get("ident") for e in root.iter() if e.get("ident") not in (None, "response1")]
    assert len(idents) == len(set(idents))
    return [_qti_item(item) for item in root.findall("{*}assessment/{*}section/{*}item")]


def _qti_item(item):
    assert item.findtext(".//{*}fieldentry") == "multiple_choice_question"
    keys, comments = set(), {}
    for condition in item.findall("{*}resprocessing/{*}respcondition"):
        label = condition.findtext("{*}conditionvar/{*}varequal[@respident='response1']")
        if condition.findtext("{*}setvar") == "100":
            keys.add(label)
        else:
            link = condition.find("{*}displayfeedback").get("linkrefid")
            comments[label] = item.find(f"{{*}}itemfeedback[@ident='{link}']//{{*}}mattext").text
    options = [
        (o.findtext(".//{*}mattext"), comments.get(o.get("ident"), ""), o.get("ident") in keys)
        for o in item.findall(".//{*}response_lid/{*}render_choice/{*}response_label")
    ]
    return item.findtext("{*}presentation/{*}material/{*}mattext"), options


READERS = {"gift": read_gift, "moodle": read_moodle, "qti": read_qti}
