"""`misstep ask`: one question, untracked."""

import re
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from misstep.cli import options as opt
from misstep.cli import show
from misstep.cli.run import show_prompts


class AskCommand(TyperCommand):
    """Lets a stem begin with a minus sign, which would otherwise start an option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        takes_value = {
            name: not getattr(parameter, "is_flag", False)
            for parameter in self.get_params(ctx)
            for name in parameter.opts
            if name.startswith("-")
        }
        options: list[str] = []
        stems: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                stems += words
            elif word in takes_value or re.fullmatch(r"--[a-z][\w-]+(=.*)?|-n\d+", word, re.DOTALL):
                options.append(word)
                if takes_value.get(word):
                    if (value := next(words, None)) is None:
                        ctx.fail(f"Option {word!r} requires an argument.")
                    options.append(str(value))
            else:
                stems.append(word)
        return super().parse_args(ctx, [*options, "--", *stems])


def ask(
    stem: Annotated[str, typer.Argument(metavar="STEM", help="The question, in quotes.")],
    key: Annotated[
        str, typer.Option("--key", metavar="KEY", help="Its right answer, or leave it to Misstep.")
    ] = "",
    calculation: Annotated[
        str, typer.Option(metavar="TEXT", help="The arithmetic that it comes down to.")
    ] = "",
    explanation: Annotated[
        str, typer.Option(metavar="TEXT", help="Why the key is right.", show_default=False)
    ] = "",
    topic: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Repeat it, from broad to narrow.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="A distractor of your own to keep.")
    ] = None,
    graph: opt.Graph = "ranked",
    llm: opt.Llm = None,
    bank: opt.BankFile = None,
    n: opt.Count = 3,
    settings: opt.Settings = None,
    qdrant: opt.Qdrant = None,
    seed: opt.Seed = 0,
    no_cache: opt.NoCache = False,
    dry_run: opt.DryRun = False,
    json: Annotated[bool, typer.Option("--json", help="Print one result record.")] = False,
) -> None:
    """Write distractors for one question."""
    from misstep.experiments.job import Job
    from misstep.formats import as_bank, from_line
    from misstep.graphs import generate, prepare

    line = {"stem": stem, "key": key, "explanation": explanation, "topics": topic}
    question = from_line(line | {"calculation": calculation}).question
    given = opt.parse_settings(settings, qdrant)
    job = Job(graph, as_bank(bank) if bank else None, llm, n, seed, not no_cache, given)
    if dry_run:
        show_prompts(job, [question])
        return
    if bank:  # A new one takes minutes to embed and study.
        with show.progress() as progress:
            prepare(job.compiled, [question], progress)
    result = generate(job.compiled, question, keep=keep or (), seed=seed)
    if json:
        show.json_line(result)
    else:
        show.card(result)
