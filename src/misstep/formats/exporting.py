"""Writing results for a quiz platform, as a paper, or as a page to review."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from misstep.core.errors import InputError, unknown
from misstep.core.records import Question, Result
from misstep.formats.files import StrPath, saving
from misstep.formats.kahoot import HEAD, kahoot_rows
from misstep.formats.moodle import gift, moodle_xml
from misstep.formats.papers.layout import MAX_VERSIONS, answer_pages, student_pages, versions_of
from misstep.formats.papers.printed import printed
from misstep.formats.plain_maths import shown
from misstep.formats.qti import qti_package
from misstep.formats.quiz import Item, quiz_items, quiz_rows
from misstep.formats.review import review_page
from misstep.formats.tables import table_bytes
from misstep.formats.xlsx_writer import workbook_bytes
from misstep.maths import is_picture

SUFFIXES = {
    "moodle": ".xml",
    "gift": ".gift",
    "qti": ".zip",
    "csv": ".csv",
    "html": ".html",
    "paper": ".html",
    "word": ".docx",
    "kahoot": ".xlsx",
}
"""Each format, and how its file's name usually ends."""
TARGETS = tuple(SUFFIXES)

_PAPERS = ("paper", "word")


class Exported(NamedTuple):
    """How many questions were written, and what was left out or needs a look."""

    questions: int
    messages: list[str]


class Files(NamedTuple):
    """An export that is not yet saved."""

    contents: dict[str, bytes]
    """By file name. A paper's answer sheet comes second."""
    questions: list[Question]
    messages: list[str]


def export(
    results: Iterable[Result], path: StrPath, to: str, *, seed: int = 0, versions: int = 1
) -> Exported:
    """Write whole files or nothing. `seed` decides the order of each question's options.

    A paper holds all its `versions`, and its answer sheet goes beside it, as NAME-answers.
    """
    path, results = Path(path), list(results)
    contents, questions, messages = export_files(
        results, path.name, to, seed=seed, versions=versions
    )
    failed = {result.question for result in results if result.error}
    holds = [f"{to} {q.id} {q.stem}" for q in questions if q not in failed]
    if to in _PAPERS:
        # Without the sheet that goes with it, a paper that is already printed cannot be marked.
        holds += [f"version {number} of seed {seed}" for number in range(versions)]
    with ExitStack() as drafts:
        for name, content in contents.items():
            drafts.enter_context(saving(path.parent / name, holds)).write_bytes(content)
    return Exported(len(questions), messages)


def file_names(name: str, to: str) -> list[str]:
    """The files of an export."""
    return [name, f"{Path(name).stem}-answers{Path(name).suffix}"][: 1 + (to in _PAPERS)]


def export_files(
    results: Iterable[Result], name: str, to: str, *, seed: int = 0, versions: int = 1
) -> Files:
    """As `export`, in memory. Less its suffix, the file's `name` is the title."""
    if to not in TARGETS:
        raise unknown("format", to, TARGETS)
    if not 1 <= versions <= (MAX_VERSIONS if to in _PAPERS else 1):
        raise InputError(f"A paper may have 1 to {MAX_VERSIONS} versions, and other formats one.")
    results, title, suffix = list(results), Path(name).stem, Path(name).suffix.lower()
    if to == "html":
        page = review_page(results, title=title).encode()
        return Files({name: page}, [result.question for result in results], [])
    messages: list[str] = []
    items = quiz_items(results, seed, messages.append)
    if not items:
        raise InputError(" ".join(["No question has distractors to export.", *messages[:3]]))
    if any(len(item.options) > len(ascii_uppercase) for item in items):
        raise InputError(f"A quiz question is limited to {len(ascii_uppercase)} options.")
    if to == "kahoot":
        items, contents = _kahoot(items, messages)
    elif to in _PAPERS:
        contents = _paper(
            versions_of(items, seed, versions), title, to == "word" or suffix == ".docx"
        )
        if typed := _having(items, lambda text: shown(text).find(".//code") is not None):
            messages.append(
                f"A formula is not read, and is printed as typed, in questions {typed}."
            )
    elif to == "csv":
        contents = [table_bytes(quiz_rows(items), ".xlsx" if suffix == ".xlsx" else ".csv")]
    elif to == "qti":
        contents = [qti_package(items, title=title)]
    else:
        contents = [gift(items) if to == "gift" else moodle_xml(items)]
    if pictured := _having(items, is_picture):
        when = "before printing" if to in _PAPERS else "after importing"
        messages.append(f"Add the pictures {when}, in questions {pictured}.")
    files = dict(zip(file_names(name, to), contents, strict=True))
    return Files(files, [item.question for item in items], messages)


def _having(items: list[Item], test: Callable[[str], bool]) -> str:
    return ", ".join(
        question.id
        for question, options in items
        if any(map(test, [question.stem, *(option.text for option in options)]))
    )


def _paper(versions: list[list[Item]], title: str, is_word: bool) -> list[bytes]:
    write = printed
    if is_word:
        from misstep.formats.papers.word import word as write
    return [write(pages(versions, title), title) for pages in (student_pages, answer_pages)]


def _kahoot(items: list[Item], messages: list[str]) -> tuple[list[Item], list[bytes]]:
    if not (fitting := kahoot_rows(items, messages.append)):
        raise InputError(" ".join(["No question fits Kahoot.", *messages[-3:]]))
    sheet = workbook_bytes([*HEAD, *(row for _, row in fitting)], header=len(HEAD) - 1)
    return [item for item, _ in fitting], [sheet]
