"""Print to the terminal. Text from files and models is never markup or a control sequence."""

import json
import logging
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from misstep.core.progress import Progress

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from misstep.core.records import Distractor, Result

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_NEAR_MISS = "Looks like the answer; no known mistake gives it."


def console(*, stderr: bool = False) -> "Console":
    """A pipe has no width, so nothing written to one is wrapped."""
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 10_000
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def text(content: object, style: str = "") -> "Text":
    from rich.text import Text

    return Text(_CONTROL.sub("\ufffd", str(content).replace("\r\n", "\n")), style)


def say(message: str, style: str = "", *, stderr: bool = True) -> None:
    """A message, on standard error unless it is a result."""
    console(stderr=stderr).print(text(message, style), soft_wrap=True)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], *, stderr: bool = False) -> None:
    """The first column is a label, and the others are figures."""
    from rich import box
    from rich.table import Table

    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    grid.add_column(text(header[0]), overflow="fold")
    for title in header[1:]:
        grid.add_column(text(title), justify="right", overflow="fold")
    for row in rows:
        grid.add_row(*map(text, row))
    console(stderr=stderr).print(grid, "")


def document(content: str) -> None:
    """Text that may be piped to a file, so nothing is wrapped or styled."""
    print(_CONTROL.sub("\ufffd", content), end="")


def json_line(result: "Result") -> None:
    from misstep.formats import to_line

    json_object(to_line(result))


def json_object(content: object) -> None:
    # A terminal would act on the control characters that JSON leaves unescaped.
    line = json.dumps(content, ensure_ascii=False)
    print(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", line))


def card(result: "Result") -> None:
    """One question as a teacher would like to read it."""
    from rich.padding import Padding

    out = console()
    out.print(text(result.question.stem, "bold"))
    out.print(text("✓ ", "green") + text(result.question.key, "bold green"))
    if result.question.explanation:
        out.print(Padding.indent(text(result.question.explanation, "cyan"), 2))
    out.print()
    for distractor in result.distractors:
        out.print(text("✗ ", "red") + text(distractor.text, "bold"))
        explanation(distractor)
    for note in result.notes:
        out.print(text("Note: ", "bold yellow") + text(note))
    if result.error:
        out.print(text("Failed: ", "bold red") + text(result.error))


def explanation(distractor: "Distractor") -> None:
    from rich.padding import Padding
    from rich.table import Table

    details = Table.grid(padding=(0, 2))
    details.add_column(style="dim", no_wrap=True)
    details.add_column(overflow="fold")
    guessed = distractor.source.startswith(("near-miss:", "guess:", "analogy:"))
    near_miss = _NEAR_MISS if guessed and not distractor.misconception else ""
    for label, content, style in [
        ("Misconception", distractor.misconception, ""),
        ("Near miss", near_miss, ""),
        ("Working", distractor.working, "cyan"),
        ("Proof", distractor.proof, ""),
        ("Feedback", distractor.feedback, "italic"),
        ("Source", distractor.source, "dim"),
    ]:
        if content:
            details.add_row(label, text(content, style))
    console().print(Padding.indent(details, 2), "")


class Messages(logging.Handler):
    """Shows the library's warnings."""

    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage(), "yellow")


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar on a terminal. In a log, a line now and then."""
    from rich import progress as bars

    if not sys.stderr.isatty():
        shown = monotonic()

        def log(name: str, done: int, total: int) -> None:
            nonlocal shown
            if monotonic() - shown > 10:
                shown = monotonic()
                say(f"{name}: {done}/{total}")

        yield log
        return

    columns = [
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        bars.TimeRemainingColumn(),
    ]
    live = console(stderr=True)
    with bars.Progress(*columns, console=live, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda name, done, total: bar.update(
            task, description=text(name).plain, completed=done, total=total
        )
