"""What the app's page calls. Every reply has `markup`: HTML for the texts in it that need some."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, Query, Request, Response

from misstep.core.errors import InputError
from misstep.core.records import Text
from misstep.engine.keys import WORKED_OUT
from misstep.formats import Upload, export_files, from_line, read_pasted, read_upload, to_line
from misstep.formats.exporting import SUFFIXES
from misstep.formats.lines import Line
from misstep.formats.page_data import in_own_words, markup, markup_of
from misstep.formats.papers.layout import MAX_VERSIONS
from misstep.formats.tables import table_bytes
from misstep.formats.work import Entry, Work, difference, updated
from misstep.review import classroom
from misstep.review.importing import take_in
from misstep.review.shelf import Shelf
from misstep.review.writing import Engine, other_answer, verdict_on
from misstep.service.guard import Refusal

API = "/api"

_BATCH = 16
"""How many questions get their options in one request, so that the page can show progress."""
_TOLD_APART = {"html": "review", "kahoot": "Kahoot"}
"""From the paper and the spreadsheet, whose names end as theirs do."""
_LETTERED = ("paper", "word", "csv")


async def _content(request: Request) -> bytes:
    return await request.body()


Content = Annotated[bytes, Depends(_content)]
Given = Annotated[Line, Body(embed=True)]
Versions = Annotated[int, Query(ge=1, le=MAX_VERSIONS)]


def routes(shelf: Shelf, engine: Engine) -> APIRouter:
    router = APIRouter(prefix=API)
    for add in (_starting, _reviewing, _asking, _teaching):
        add(router, shelf, engine)
    return router


def _starting(router: APIRouter, shelf: Shelf, engine: Engine) -> None:
    @router.get("/quizzes")
    def quizzes() -> Response:
        saved = [
            {"quiz": name, "title": path.stem, "at": 1000 * path.stat().st_mtime}
            for name, path in shelf.saved().items()
        ]
        return _reply({"quizzes": saved, "folder": str(shelf.folder)})

    @router.post("/files/questions")
    def read(content: Content, file: str = "", title: str = "", quiz: str = "") -> Response:
        """With no `file`, the content was pasted. With `quiz`, it is added to that."""
        found = read_upload(content, file) if file else _pasted(content.decode(errors="replace"))
        if not quiz:
            return _reply({"quiz": shelf.start(title or Path(file).stem, found)})
        with shelf.work(quiz).current() as work:
            said = found.problems + found.notices
            take_in(work, found.results, said, source=file or "what you pasted")
        return _reply({"quiz": quiz})

    @router.post("/quizzes/{quiz}/discard")
    def discard(quiz: str) -> Response:
        shelf.discard(quiz)
        return _reply({})

    @router.post("/quizzes/{quiz}/write")
    def write(quiz: str) -> Response:
        with shelf.work(quiz).current() as work:
            waiting = [key for key in work.order if _is_waiting(work.lines[key])]
            lines = {key: work.line(key) for key in waiting[: max(_BATCH, engine.at_once)]}
        with ThreadPoolExecutor(engine.at_once) as threads:
            made = dict(zip(lines, threads.map(engine.written, lines.values()), strict=True))
        with work.current():
            entries = [
                {"kind": "base", "question": key, "set": difference(line, made[key])}
                for key, line in lines.items()
                if key in work.order and work.line(key) == line
            ]
            work.append(*entries)
        return _reply({})


def _reviewing(router: APIRouter, shelf: Shelf, engine: Engine) -> None:
    @router.get("/quizzes/{quiz}")
    def entries(quiz: str, since: Annotated[int, Query(ge=0)] = 0) -> Response:
        with shelf.work(quiz).current() as work:
            new = [_brief(entry) for entry in work.entries[since:]]
        about = {"title": work.title, "path": str(work.path), "wanted": engine.wanted}
        notices = [notice for entry in new for notice in entry.get("notices", ())]
        return _reply(about | {"entries": new}, notices, (e["set"] for e in new if "set" in e))

    @router.post("/quizzes/{quiz}/changes")
    def change(
        quiz: str,
        kind: Annotated[Literal["edit", "undo", "redo"], Body()],
        question: Annotated[str, Body()],
        fields: Annotated[Line, Body(alias="set")],
        did: Annotated[Text, Body()],
        revision: Annotated[int, Body()],
    ) -> Response:
        """A change to a line that has changed since is not saved. The page makes it again."""
        with shelf.work(quiz).current() as work:
            if question not in work.order:
                raise Refusal(404, "That question is no longer in the quiz.")
            if revision != work.revisions[question]:
                return _reply({"saved": False})
            from_line(updated(work.lines[question], fields))
            work.append({"kind": kind, "question": question, "set": fields, "did": did})
        return _reply({"saved": True})

    @router.post("/quizzes/{quiz}/noted")
    def noted(quiz: str) -> Response:
        with shelf.work(quiz).current() as work:
            work.append({"kind": "noted"})
        return _reply({})


def _asking(router: APIRouter, shelf: Shelf, engine: Engine) -> None:
    @router.post("/verdict")
    def verdict(
        line: Given, text: Annotated[Text, Body()], others: Annotated[list[Text], Body()]
    ) -> Response:
        found = verdict_on(text, from_line(line).question, others)
        said = [text, found.get("proof", ""), *found.get("details", {}).values()]
        return _reply(found, said, [{"notes": [found.get("right")]}])

    @router.post("/answer")
    def answer(line: Given) -> Response:
        found = other_answer(from_line(line).question)
        return _reply({"answer": found}, [found])

    @router.post("/preview")
    def preview(texts: Annotated[list[Text], Body(embed=True, max_length=10)]) -> Response:
        return _reply({}, texts)

    @router.post("/rewrite")
    def rewrite(line: Given, fields: Given) -> Response:
        return _reply({"line": engine.rewritten(line, fields)})


def _teaching(router: APIRouter, shelf: Shelf, engine: Engine) -> None:
    @router.post("/quizzes/{quiz}/export")
    def export(quiz: str, to: str, versions: Versions = 1, accepted: bool = False) -> Response:
        with shelf.work(quiz).current() as work:
            results = work.results(accepted)
        if to == "results":
            text = "".join(f"{json.dumps(to_line(result))}\n" for result in results)
            return _reply({"files": _files({f"{work.title}.jsonl": text.encode()}), "messages": []})
        suffix = ".xlsx" if to == "csv" else SUFFIXES.get(to, "")
        made = export_files(results, work.title + suffix, to, versions=versions)
        files = made.contents
        if to in _TOLD_APART:
            files = {f"{work.title} ({_TOLD_APART[to]}){suffix}": files[work.title + suffix]}
        if to in _LETTERED:
            classroom.keep_paper(work, results, versions)
        said = _for_her(made.messages)
        return _reply({"files": _files(files), "messages": said}, said)

    @router.post("/quizzes/{quiz}/papers")
    def make_paper(quiz: str, versions: Versions = 1, accepted: bool = False) -> Response:
        with shelf.work(quiz).current() as work:
            results = work.results(accepted)
        pages = classroom.pages_of(classroom.keep_paper(work, results, versions), versions)
        printed = {line["id"] for line in pages[0]}
        missing = [r.question.id for r in results if r.question.id not in printed]
        return _reply({"pages": pages, "missing": missing})

    @router.get("/quizzes/{quiz}/papers/{paper}")
    def earlier_paper(quiz: str, paper: int) -> Response:
        return _reply({"pages": classroom.pages_of(_paper(shelf.work(quiz), paper))})

    @router.get("/quizzes/{quiz}/papers/{paper}/sheet")
    def blank_sheet(quiz: str, paper: int) -> Response:
        work = shelf.work(quiz)
        sheet = classroom.blank_sheet(_paper(work, paper))
        return _reply({"files": _files({f"{work.title} (class answers).xlsx": sheet})})

    @router.post("/files/answers")
    def diagnose(
        content: Content, quiz: str, file: str, paper: int | None = None, version: int | None = None
    ) -> Response:
        with shelf.work(quiz).current() as work:
            results = work.results()
        sat = None if paper is None else _paper(work, paper)
        found = classroom.class_results(results, sat, version, content, file)
        marks = [mark for student in found.students for mark in student.marks]
        texts = [text for m in marks for text in (m.answer, m.misconception, m.working, m.feedback)]
        texts += [*found.notes, *(held.name for held in found.misconceptions)]
        for asked in found.questions:
            texts += [asked.question.stem, *(given.text for given in asked.answers)]
        sheets = {
            f"{work.title} (misconceptions).xlsx": table_bytes(found.grid(), ".xlsx"),
            f"{work.title} (every answer).xlsx": table_bytes(found.rows(), ".xlsx"),
        }
        notes = [{"notes": asked.notes} for asked in found.questions]
        return _reply(found.model_dump(mode="json") | {"files": _files(sheets)}, texts, notes)


def _pasted(text: str) -> Upload:
    """She gave no file, so no message names one."""

    def unnamed(message: str) -> str:
        return re.sub(r"pasted\.(?:txt|xml)", "Your text", message)

    try:
        results, problems, notices = read_pasted(text)
    except InputError as error:
        raise InputError(unnamed(str(error))) from None
    return Upload(results, list(map(unnamed, problems)), list(map(unnamed, notices)))


def _is_waiting(line: Line) -> bool:
    return bool(line.get("pending")) and not line.get("removed")


def _paper(work: Work, place: int) -> Entry:
    with work.current():
        if not 0 <= place < len(work.papers):
            raise InputError("There is no such paper.")
        return work.papers[place]


def _brief(entry: Entry) -> Entry:
    if entry["kind"] == "paper":
        return entry | {"lines": len(entry["lines"]), "versions": len(entry["versions"])}
    return {name: value for name, value in entry.items() if name != "origins"}


def _for_her(messages: list[str]) -> list[str]:
    """The page has already marked each answer that was worked out."""
    return [in_own_words(message) for message in messages if not message.endswith(WORKED_OUT)]


def _files(contents: dict[str, bytes]) -> list[tuple[str, str]]:
    return [(name, b64encode(content).decode()) for name, content in contents.items()]


def _reply(body: dict[str, Any], texts: Iterable[str] = (), lines: Iterable[Line] = ()) -> Response:
    # Escaped to ASCII, since a text may hold half of a character.
    content = json.dumps(body | {"markup": list((markup(texts) | markup_of(lines)).items())})
    return Response(content, media_type="application/json", headers={"Cache-Control": "no-store"})
