"""`misstep serve`: distractors and diagnosis, over MCP or HTTP."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from misstep.cli import options as opt
from misstep.cli.show import say
from misstep.core.errors import InputError

_HOST, _PORT = "127.0.0.1", 8000


def serve(
    graph: opt.Graph = "ranked",
    llm: opt.Llm = None,
    bank: opt.BankFile = None,
    n: opt.Count = 3,
    settings: opt.Settings = None,
    qdrant: opt.Qdrant = None,
    seed: opt.Seed = 0,
    no_cache: opt.NoCache = False,
    http: Annotated[bool, Option("--http", help="Serve JSON, OpenAPI and MCP over HTTP.")] = False,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Beyond loopback, set MISSTEP_TOKEN.")
    ] = _HOST,
    port: Annotated[int, Option(metavar="N", help="0 takes any free port.")] = _PORT,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Another name of this service.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, Option(metavar="URL", help="A site whose pages may call it.")
    ] = None,
) -> None:
    """Offer distractors and diagnosis over MCP on standard input and output, or over HTTP."""
    from misstep.experiments.job import Job
    from misstep.formats import as_bank

    given = opt.parse_settings(settings, qdrant)
    job = Job(graph, as_bank(bank) if bank else None, llm, n, seed, not no_cache, given)
    if http:
        from misstep import service
        from misstep.service.access import TOKEN_VARIABLE

        token = os.environ.get(TOKEN_VARIABLE, "")
        access = service.Access(token, tuple(allow_host or ()), tuple(allow_origin or ()))
        with service.listen(host, port, access) as opened:
            app = service.create_app(job.compiled, seed=seed, access=access)
            service.run(app, opened, lambda url: say(f"Serving at {url}. Ctrl-C stops it."))
        return
    if (host, port) != (_HOST, _PORT) or allow_host or allow_origin:
        raise InputError("--host, --port, --allow-host and --allow-origin need --http.")
    from misstep.agents import server

    with _output_to_stderr():
        built = job.compiled
    server.serve(built, seed=seed)


@contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Keep whatever a user's graph prints as it loads, by any means, out of the protocol."""
    protocol = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(protocol, 1)
        os.close(protocol)
