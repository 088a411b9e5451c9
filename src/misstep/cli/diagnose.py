"""`misstep diagnose`: the mistakes behind one student's answer, or a class's."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from misstep.cli import show
from misstep.core.errors import InputError

if TYPE_CHECKING:
    from misstep.choosing.class_report import ClassDiagnosis
    from misstep.choosing.diagnosis import Diagnosis

_VERDICTS = {
    "right": ("✓", "is right", "green"),
    "wrong": ("✗", "is wrong", "red"),
    "unknown": ("?", "could not be judged", "yellow"),
}
_USAGE = "Give a question with --answer, or a file of questions and a sheet of responses."


def diagnose(
    stem: Annotated[
        str, Argument(metavar="STEM|QUESTIONS", help="A question in quotes, or a file of them.")
    ],
    responses: Annotated[
        Path | None, Argument(metavar="[RESPONSES]", help="A sheet of a class's answers.")
    ] = None,
    answer: Annotated[str | None, Option(metavar="TEXT", help="One student's answer.")] = None,
    key: Annotated[
        str, Option("--key", metavar="KEY", help="The right answer, or leave it to Misstep.")
    ] = "",
    calculation: Annotated[
        str, Option(metavar="TEXT", help="The arithmetic that the question comes down to.")
    ] = "",
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write a sheet with one row an answer.")
    ] = None,
    grid: Annotated[
        Path | None, Option(metavar="FILE", help="Write a sheet of students by misconceptions.")
    ] = None,
    shares: Annotated[
        Path | None, Option(metavar="FILE", help="Write a bank with each option's share.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Letters are those of the export with this seed.")
    ] = None,
    version: Annotated[
        int | None, Option(metavar="N", help="The paper's version, if the sheet does not say.")
    ] = None,
    terms: Annotated[Literal["auto", "uk", "us"], Option(help="Of the feedback.")] = "auto",
    json: Annotated[bool, Option("--json", help="Print one record.")] = False,
) -> None:
    """Name the mistakes behind a student's answer, or a class's answers."""
    from misstep import formats
    from misstep.graphs import diagnosing

    found: Diagnosis | ClassDiagnosis
    outputs = [path for path in (out, grid, shares) if path]
    if responses is None:
        if answer is None or outputs or seed is not None or version is not None:
            raise InputError(
                f"{_USAGE} --out, --grid, --shares, --seed and --version are for a class."
            )
        found = diagnosing.diagnose(
            stem=stem, key=key, calculation=calculation, answer=answer, terms=terms
        )
        if not json:
            _show_one(found)
    else:
        if answer is not None or key or calculation:
            raise InputError(f"{_USAGE} A question of several words needs quotes.")
        _check_outputs(outputs, [path for path in (out, grid) if path], stem, responses)
        found = diagnosing.diagnose_class(stem, responses, seed=seed, version=version, terms=terms)
        for note in found.notes:
            show.say(note, "yellow")
        if not json:
            _show_class(found)
        for path, rows in ((out, found.rows), (grid, found.grid)):
            if path:
                holds = [f"diagnosis {student.name}" for student in found.students]
                formats.write_table(rows(), path, holds=holds)
        if shares:
            formats.write_results(found.with_shares(), shares)
        for path in outputs:
            show.say(f"Wrote {path}")
    if json:
        show.json_object(found.model_dump(mode="json"))


def _check_outputs(outputs: list[Path], sheets: list[Path], *inputs: str | Path) -> None:
    from misstep.formats import check_output
    from misstep.formats.tables import TABLE_SUFFIXES

    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InputError("--out, --grid and --shares each need a file of their own.")
    for path in outputs:
        if path in sheets and path.suffix.lower() not in TABLE_SUFFIXES:
            raise InputError(f"{path}: a sheet's name ends in {', '.join(TABLE_SUFFIXES)}.")
        check_output(path, *inputs)


def _show_one(found: "Diagnosis") -> None:
    out, text = show.console(), show.text
    sign, said, colour = _VERDICTS[found.verdict]
    out.print(text(found.question.stem, "bold"))
    out.print(text(f"Key: {found.question.key}"))
    reason = f": {found.reason}" if found.reason else ""
    out.print(text(f"{sign} {found.answer} {said}", f"bold {colour}") + text(reason), "")
    for place, mistake in enumerate(found.mistakes):
        out.print(text("Or" if place else "Likeliest mistake", "bold"))
        show.explanation(mistake.model_copy(update={"proof": ""}))
    if found.verdict != "right" and not found.mistakes:
        out.print(text("No known mistake leads to it."))
    for note in found.notes:
        out.print(text("Note: ", "bold yellow") + text(note))


def _show_class(found: "ClassDiagnosis") -> None:
    from rich.padding import Padding

    out, text = show.console(), show.text
    size = sum(bool(student.answered) for student in found.students)
    for held in found.misconceptions:
        out.print(text(f"{len(held.students)} of {size}  ", "bold red") + text(held.name, "bold"))
        who = (f"{name} ({', '.join(where)})" for name, where in held.students.items())
        out.print(Padding.indent(text(", ".join(who)), 2), "")
    rows = []
    for asked in found.questions:
        wrong = [given for given in asked.answers if given.verdict == "wrong" and given.students]
        commonest = f"{wrong[0].text} ({wrong[0].share:.0%})" if wrong else ""
        rows.append([asked.question.id, f"{asked.right} of {asked.answered}", commonest])
    show.table(["Question", "Right", "Commonest wrong answer"], rows)
    marks = [mark for student in found.students for mark in student.marks]
    errors = [mark for mark in marks if mark.verdict == "wrong"]
    explained = sum(bool(mark.misconception) for mark in errors)
    out.print(text(f"{explained} of {len(errors)} wrong answers are explained."))
    if unknown := sum(mark.verdict == "unknown" for mark in marks):
        out.print(text(f"Not judged: {unknown}. Mark those yourself."))
    for asked in found.questions:
        for note in asked.notes:
            out.print(text(f"Question {asked.question.id}: ", "bold yellow") + text(note))
