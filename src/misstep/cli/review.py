"""`misstep review`: the teacher's app, in the browser."""

from pathlib import Path
from threading import Thread
from typing import Annotated

from typer import Argument, Option

from misstep.cli import options as opt
from misstep.cli.show import say
from misstep.core.errors import InputError

_USUAL_PORT = 8642
"""Tried first, so that a tab which outlived the server finds it again."""


def review(
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="Questions, results or saved work.")
    ] = None,
    folder: Annotated[
        Path, Option(metavar="DIR", help="Where quizzes that are started in the app are saved.")
    ] = Path("~/Misstep"),
    graph: opt.Graph = "ranked",
    llm: opt.Llm = None,
    bank: opt.BankFile = None,
    n: opt.Count = 3,
    settings: opt.Settings = None,
    seed: opt.Seed = 0,
    port: Annotated[int | None, Option(metavar="N", help="0 takes any free port.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link.")] = False,
) -> None:
    """Open the teacher's app: from a worksheet to a quiz, and on to a class's results."""
    import webbrowser

    from misstep import service
    from misstep.experiments.job import Job
    from misstep.formats import as_bank
    from misstep.review import Shelf, link, review_app

    given = opt.parse_settings(settings)
    job = Job(graph, as_bank(bank) if bank else None, llm, n, seed, True, given)
    shelf = Shelf(folder.expanduser())
    app = review_app(shelf, job.compiled, seed=seed)
    quiz = shelf.open_file(file) if file else ""
    try:
        opened = service.listen(port=_USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        opened = service.listen(port=0)

    def ready(url: str) -> None:
        address = link(app, url, quiz)
        say(f"Misstep is open at {address}")
        place = shelf.work(quiz).path if quiz else shelf.folder
        say(f"Your work is saved as you go, in {place}. Ctrl-C stops Misstep.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    service.run(app, opened, ready)
