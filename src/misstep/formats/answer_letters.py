"""Turn the letters that students chose into the options that they stand for."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from misstep.core.errors import InputError
from misstep.core.records import Result
from misstep.formats.files import StrPath
from misstep.formats.papers.layout import MAX_VERSIONS, versions_of
from misstep.formats.quiz import quiz_items
from misstep.formats.response_headings import Report
from misstep.formats.responses import Response, read_versions
from misstep.maths import option_key

Letters = Mapping[str, Mapping[str, str]]
"""For a question's id, the text of the option under each capital letter."""

Paper = Sequence[Sequence[tuple[str, Sequence[str]]]]
"""Each version's questions as they were printed: an id, and the options from A on."""

_LETTER = re.compile(r"(?:option |choice )?\(?([a-h])[.)]?", re.I)
_LABELLED = re.compile(r"\(?[A-Ha-h][.):]\s+(\S.*)", re.S)
_HOW = (
    "Give the questions with their options in columns A, B, C and D, or the seed of the export "
    "that the students saw (--seed)"
)


def own_letters(results: Sequence[Result]) -> Letters:
    """Of the questions whose distractors all have a letter, and leave one place for the key."""
    found = {}
    for result in results:
        options = {d.letter.upper(): d.text for d in result.distractors}
        free = set(ascii_uppercase[: len(result.distractors) + 1]) - set(options)
        if options and len(free) == 1:
            found[result.question.id] = options | {free.pop(): result.question.key}
    return found


def exported_letters(results: Sequence[Result], seed: int) -> Letters:
    """As `export` orders the options with this seed."""
    return {
        item.question.id: dict(zip(ascii_uppercase, (o.text for o in item.options), strict=False))
        for item in quiz_items(results, seed, lambda _: None)
    }


def exported_paper(results: Sequence[Result], seed: int, versions: int = MAX_VERSIONS) -> Paper:
    """As `export` orders each version with this seed."""
    return [
        [(question.id, [option.text for option in options]) for question, options in items]
        for items in versions_of(quiz_items(results, seed, lambda _: None), seed, versions)
    ]


def paper_responses(
    path: StrPath, results: Sequence[Result], paper: Paper, version: int | None, report: Report
) -> list[Response]:
    """A sheet of answers by the numbers and letters that each student's own version printed."""
    if version is not None and not 1 <= version <= len(paper):
        raise InputError(f"The paper has no version {version}.")
    questions = {result.question.id: result.question for result in results}
    orders = [[questions[name] for name, _ in printed] for printed in paper]
    students, by_version = read_versions(path, orders, 1 if len(paper) == 1 else version, report)
    places, found = {name: place for place, name in enumerate(students)}, []
    for number, given in by_version.items():
        letters = {
            name: dict(zip(ascii_uppercase, texts, strict=False))
            for name, texts in paper[number - 1]
        }
        found += spelled_out(given, results, letters, report)
    return sorted(found, key=lambda response: places[response.student])


def spelled_out(
    responses: Sequence[Response], results: Sequence[Result], letters: Letters, report: Report
) -> list[Response]:
    """The responses with text for each letter. One that cannot be placed is left out."""
    texts = {
        r.question.id: {option_key(t) for t in (r.question.key, *(d.text for d in r.distractors))}
        for r in results
    }
    # Where an option is itself a letter, such as shape B, the other questions show what is meant.
    plain = {name for name, options in texts.items() if not any(map(_LETTER.fullmatch, options))}
    telling = [r.answer for r in responses if r.answer and r.question in plain]
    is_lettered = 2 * sum(bool(_LETTER.fullmatch(answer)) for answer in telling) > len(telling)
    found: list[Response] = []
    unplaced: dict[str, None] = {}
    for response in responses:
        student, question, answer = response
        options = letters.get(question, {})
        if (both := _LABELLED.fullmatch(answer)) and option_key(both[1]) in texts[question]:
            answer = both[1]
        elif letter := _LETTER.fullmatch(answer):
            option = options.get(letter[1].upper())
            if (
                option
                and not telling
                and {option_key(answer)} & texts[question] - {option_key(option)}
            ):
                raise InputError(
                    f"In question {question}, {answer!r} is both an option's text and the letter "
                    f"of another. Write it as '{letter[1].upper()}) {option[:40]}' for the letter."
                )
            if option and (is_lettered or option_key(answer) not in texts[question]):
                answer = option
            elif is_lettered and options:
                report(
                    f"{student}'s {answer!r} is left out: question {question} has no such option."
                )
                continue
            elif is_lettered:
                unplaced[question] = None
                continue
        found.append(response._replace(answer=answer))
    if unplaced and not any(response.answer for response in found):
        raise InputError(f"The answers are letters, but the options' order is not known. {_HOW}.")
    for question in unplaced:
        report(f"The letters given for question {question} are left out. {_HOW}.")
    return found
