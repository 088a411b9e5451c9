"""The options that several commands share, and how their values are read."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from misstep.core.errors import InputError

Graph = Annotated[str, Option("--graph", metavar="NAME|FILE.py:FUNC", help="See `misstep list`.")]
Llm = Annotated[
    str | None,
    Option("--llm", metavar="SPEC", help="Such as openai:MODEL, hf:MODEL or replay:FILE."),
]
BankFile = Annotated[
    Path | None,
    Option("--bank", metavar="FILE", help="Questions with teachers' distractors to learn from."),
]
Count = Annotated[int, Option("-n", metavar="N", help="Distractors for each question.")]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="An option of the graph, or llm.NAME of the model."),
]
Qdrant = Annotated[
    str | None, Option("--qdrant", metavar="URL", help="Search the bank on this Qdrant server.")
]
Seed = Annotated[int, Option("--seed", metavar="N", help="Seeds samples and random choices.")]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor store the model's replies.")]
DryRun = Annotated[bool, Option("--dry-run", help="Show the prompts and call no model.")]
Limit = Annotated[int | None, Option("--limit", metavar="N", help="Only the first N questions.")]
Concurrency = Annotated[
    int | None,
    Option("--concurrency", metavar="N", help="Questions at once: 20, or a local model's batch."),
]
Resume = Annotated[
    str | None, Option("--resume", metavar="RUN", help="Do what this run left undone or failed at.")
]
TokenBudget = Annotated[
    int | None, Option("--token-budget", metavar="N", help="Stop once N tokens are paid for.")
]
Metrics = Annotated[
    list[str] | None,
    Option("--metric", metavar="NAME|FILE.py:FUNC", help="Add a metric. See `misstep list`."),
]
Prices = Annotated[
    list[str] | None,
    Option("--price", metavar="[MODEL=]IN,OUT", help="Per million tokens, to state the cost."),
]
FormatName = Literal["csv", "latex", "markdown", "json"]
Format = Annotated[FormatName | None, Option("--format", help="Print the table in this form.")]
IncludeSeen = Annotated[
    bool, Option("--include-seen", help="Score the engine on the questions it was built from too.")
]
Batch = Annotated[
    Path | None,
    Option("--batch", metavar="DIR", help="Exchange OpenAI Batch files here, and call no server."),
]
Ray = Annotated[str | None, Option("--ray", metavar="ADDRESS", help="Work on this Ray cluster.")]


def parse_settings(
    pairs: list[str] | None,
    qdrant: str | None = None,
    *,
    reserved: Collection[str] = ("graph", "bank", "llm", "n"),
) -> dict[str, str]:
    """`--set NAME=VALUE`, and `--qdrant`, as options. Their values are left as text."""
    settings = {"qdrant": qdrant} if qdrant else {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        name = name.strip()
        if not (name and equals):
            raise InputError(f"--set takes NAME=VALUE, not {pair!r}.")
        if name in reserved:
            flag = "-n" if name == "n" else f"--{name}"
            raise InputError(f"Give {name} as {flag}, not with --set.")
        settings[name] = value
    return settings
