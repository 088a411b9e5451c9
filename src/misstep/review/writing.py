"""What the page asks of the engine: options for a question, and a verdict on what she types."""

import re
from contextlib import suppress
from typing import Any

from misstep.agents.workers import Writer
from misstep.choosing.diagnosis import diagnose_answer
from misstep.core.errors import ModelError, NoKeyError
from misstep.core.records import Distractor, Question, Result
from misstep.engine import judge_of
from misstep.engine.keys import WORKED_OUT, key_for
from misstep.formats.lines import PEOPLE, Line, from_line, to_line
from misstep.formats.page_data import page_line
from misstep.graphs.loading import DEFAULT_N, MAX_N, recipe_of
from misstep.maths import is_picture, plain, same_option
from misstep.plugins import preferred_concurrency

DETAILS = ("misconception", "working", "feedback")
_DISPUTED = "Check the key"


class Engine:
    def __init__(self, writer: Writer) -> None:
        self._writer, recipe = writer, recipe_of(writer.graph)
        self.wanted = recipe.n if recipe else DEFAULT_N
        # Without a model to wait for, more threads would only take turns.
        self.at_once = preferred_concurrency(recipe.llm) if recipe and recipe.llm else 1

    def written(self, line: Line) -> Line:
        """The question with options. Her own come first, and are explained where they are not."""
        given = from_line(line)
        own = [d.model_copy(update={"source": "teacher"}) for d in given.distractors]
        try:
            result = self._writer.result(question=given.question, keep=own[:MAX_N])
        except (NoKeyError, ModelError) as error:
            return page_line(given) | {"error": str(error)}
        shown = {"reference": given.reference, "notes": (*given.notes, *result.notes)}
        return page_line(result.model_copy(update=shown))

    def rewritten(self, line: Line, fields: Line) -> Line:
        """After an edit of the question. Its options stay only while it asks the same thing."""
        old = from_line(line)
        fresh = {"id": old.question.id, "topics": old.question.topics} | fields
        stem, key = fields.get("stem", old.question.stem), fields.get("key", old.question.key)
        if (stem, key) == (old.question.stem, old.question.key) and not old.error:
            return line | fields
        fresh |= {"stem": stem, "key": key}
        has_same_numbers = _numbers(stem) == _numbers(old.question.stem) and (
            same_option(key, old.question.key) or not old.question.key.strip()
        )
        if has_same_numbers:
            fresh |= {"task": old.question.task, "calculation": old.question.calculation}
            new = from_line(self.written(fresh))
            if not (old.error or new.error) and _reads_alike(old, new):
                return _reworded(line | fields, new)
            if old.error:
                fresh.setdefault("explanation", old.question.explanation)
        if "key" not in fields and _key_is_outdated(old, from_line(fresh).question):
            fresh["key"] = ""
        # Her own options stay, but what was said of them was said of another question.
        said = DETAILS if stem == old.question.stem or (old.error and has_same_numbers) else ()
        own = [
            d.model_dump(include={"text", "letter", *said})
            for d in old.distractors
            if d.source in PEOPLE
        ]
        made = self.written(fresh | {"distractors": own, "reference": line.get("reference")})
        for option in made["distractors"]:
            if option.get("source") in PEOPLE and not old.error:
                option["stale"] = True
        return made


def _key_is_outdated(old: Result, question: Question) -> bool:
    """It was never hers, or it suited the old question and is surely wrong for this one."""
    if WORKED_OUT in old.notes:
        return True
    return not other_answer(old.question) and bool(other_answer(question))


def _numbers(stem: str) -> list[str]:
    return re.findall(r"\d+(?:\.\d+)?|[-+×÷/^=<>≤≥%√:]", plain(stem).rstrip(":"))


def _reads_alike(old: Result, new: Result) -> bool:
    if old.calculation and new.calculation:
        return old.calculation == new.calculation
    return old.task == new.task


def _reworded(line: Line, new: Result) -> Line:
    """Where the question was not read, a word may have changed everything, so she is to look."""
    judge = judge_of(new.question)

    def checked(option: Line) -> Line:
        is_doubted = not (new.task or judge.allows(option["text"]))
        flags = {"right": judge.why_right(option["text"]), "stale": is_doubted or None}
        kept = {name: value for name, value in option.items() if name != "right"}
        return kept | {name: value for name, value in flags.items() if value}

    reading = {n: v for n, v in to_line(new).items() if n in ("task", "calculation", "given")}
    notes = [note for note in line.get("notes", ()) if not note.startswith(_DISPUTED)]
    notes += [note for note in new.notes if note.startswith(_DISPUTED)]
    return line | reading | {"distractors": list(map(checked, line["distractors"])), "notes": notes}


def verdict_on(text: str, question: Question, others: list[str]) -> dict[str, Any]:
    """`right` and `repeats` refuse an option. `details` are those of its likeliest mistake."""
    if is_picture(text) or not question.key.strip():
        return {}
    if any(same_option(text, other) for other in others):
        return {"repeats": True}
    found = diagnose_answer(question, text)
    if found.verdict == "right":
        return {"right": found.reason}
    mistake = found.mistakes[0] if found.mistakes else Distractor(text=text)
    return {
        "proof": found.reason if found.verdict == "wrong" else "",
        "differs": judge_of(question).allows(text),
        "details": mistake.model_dump(include=set(DETAILS)),
    }


def other_answer(question: Question) -> str:
    """The engine's answer, if the key is blank or the engine is sure that it is wrong."""
    if not question.key.strip() or judge_of(question).understanding.dispute:
        with suppress(NoKeyError):
            return key_for(question)
    return ""
