"""`misstep serve`: a graph as an MCP tool."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from misstep.cli import options as opt


def serve(
    graph: opt.Graph = "ranked",
    llm: opt.Llm = None,
    bank: opt.BankFile = None,
    n: opt.Count = 3,
    settings: opt.Settings = None,
    qdrant: opt.Qdrant = None,
    seed: opt.Seed = 0,
    no_cache: opt.NoCache = False,
) -> None:
    """Offer a graph as an MCP tool, on standard input and output."""
    from misstep.agents import server
    from misstep.experiments.job import Job
    from misstep.formats import as_bank

    given = opt.parse_settings(settings, qdrant)
    job = Job(graph, as_bank(bank) if bank else None, llm, n, seed, not no_cache, given)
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
