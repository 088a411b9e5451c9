"""The command line. Each command imports what it needs when it runs, so that help is quick."""

import gc
import logging
import os
import sys
import threading
from contextlib import suppress
from io import TextIOWrapper
from typing import Annotated, cast

import typer

from misstep.cli import (
    ask,
    diagnose,
    export,
    listing,
    rate,
    review,
    run,
    score,
    serve,
    split,
    sweep,
    train,
    ui,
)
from misstep.cli.show import Messages, say
from misstep.core.errors import AwaitingBatch, InputError, MisstepError
from misstep.core.quiet import show_downloads
from misstep.tracking.settings import OFFLINE

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command(cls=ask.AskCommand)(ask.ask)
app.command()(run.run)
app.command(cls=ask.AskCommand)(diagnose.diagnose)
app.command()(score.score)
app.command()(score.compare)
app.command()(score.diff)
app.command()(sweep.sweep)
app.command()(train.train)
app.add_typer(rate.rate, name="rate")
app.command()(split.split)
app.command()(review.review)
app.command()(export.export)
app.command()(serve.serve)
app.command()(ui.ui)
app.command("list")(listing.list_plugins)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"misstep {version('misstep')}")
        raise typer.Exit


@app.callback()
def _misstep(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Write the wrong options for maths multiple-choice questions.

    Exit status: 0 done, 1 some questions failed, 2 bad input, 3 batch results are awaited.
    """


def _execute(arguments: list[str]) -> int:
    """Run a command, and turn Misstep's errors into one line and an exit status."""
    logger, messages = logging.getLogger("misstep"), Messages()
    logger.addHandler(messages)
    try:
        app(arguments, prog_name="misstep")
    except SystemExit as ended:
        return int(ended.code or 0)
    except AwaitingBatch as waiting:
        say(str(waiting))
        return 3
    except MisstepError as error:
        say(f"Error: {error}", "red")
        return 2 if isinstance(error, InputError) else 1
    except OSError as error:
        if error.filename is None:
            raise
        say(f"Error: Cannot use {error.filename}: {error.strerror}.", "red")
        return 2
    finally:
        logger.removeHandler(messages)
    return 0


def main(arguments: list[str] | None = None) -> None:
    """The `misstep` program, or with `arguments` one command inside a caller's process."""
    os.environ.update(OFFLINE)
    if arguments is not None:
        sys.exit(_execute(arguments))
    # Piped results are read back as UTF-8, which is not a pipe's default on Windows.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    show_downloads()
    # Torch's idle threads spin. Left to spin for long, they slow a model fivefold whenever another
    # process, such as the one that writes to MLflow, wants a core.
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
    # Imports make a great many objects that never die. Searching them for garbage, again and again
    # and once more at exit, is a good part of a short command's time.
    gc.set_threshold(50_000)
    status = _execute(sys.argv[1:])
    if status and threading.active_count() > 1:
        # Python would wait for the model calls of a stopped run, which may have stalled.
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
    gc.freeze()
    sys.exit(status)
