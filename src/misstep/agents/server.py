"""A graph as an MCP server."""

import logging
import sys
from collections.abc import AsyncIterator
from concurrent.futures import CancelledError
from contextlib import asynccontextmanager, redirect_stdout, suppress
from importlib.metadata import version
from threading import Event, Thread

from misstep.agents.tool import DESCRIPTION, NAME, Answer, Explanation, Keep, Key, Stem, Writer
from misstep.core.errors import InputError, MisstepError
from misstep.graphs import DEFAULT_GRAPH, Graph, GraphLike, prepare

try:
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
    from mcp.types import ToolAnnotations
except ImportError as missing:
    raise InputError("Serving needs the MCP SDK: pip install 'mcp>=2,<3'") from missing


def serve(graph: GraphLike = DEFAULT_GRAPH, *, seed: int = 0, trace: bool = False) -> None:
    """Offer the graph as one tool on standard input and output, until the client leaves."""
    writer = Writer(graph, seed, trace)

    @asynccontextmanager
    async def serving(_: object) -> AsyncIterator[None]:
        # A new bank can take minutes to embed, and a client will not wait that long to connect.
        closed = Event()
        Thread(target=_warm_up, args=(writer.graph, closed)).start()
        try:
            # The SDK diverts the descriptor only while it serves, and `print` is buffered.
            with redirect_stdout(sys.stderr):
                yield
        finally:
            closed.set()

    server = MCPServer("misstep", version=version("misstep"), lifespan=serving, log_level=None)

    @server.tool(NAME, description=DESCRIPTION, annotations=ToolAnnotations(read_only_hint=True))
    async def write_distractors(
        stem: Stem, key: Key, explanation: Explanation = "", keep: Keep = ()
    ) -> Answer:
        try:
            return await writer.awrite(stem=stem, key=key, explanation=explanation, keep=keep)
        except MisstepError as error:
            raise ToolError(str(error)) from error

    server.run("stdio")


def _warm_up(graph: Graph, closed: Event) -> None:
    def stop_if_closed(label: str, done: int, total: int) -> None:
        if closed.is_set():
            raise CancelledError

    try:
        with suppress(CancelledError):
            prepare(graph, progress=stop_if_closed)
    except MisstepError as error:
        logging.getLogger("misstep").warning(error)
