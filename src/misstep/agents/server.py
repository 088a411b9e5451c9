"""A graph as an MCP server."""

import logging
import sys
from collections.abc import AsyncIterator
from concurrent.futures import CancelledError
from contextlib import asynccontextmanager, redirect_stdout, suppress
from importlib.metadata import version
from threading import Event, Thread
from typing import Any

from misstep.agents.tool import DESCRIPTION, NAME, Answer, Explanation, Keep, Key, Stem, Writer
from misstep.core.errors import InputError, MisstepError, unknown
from misstep.graphs import DEFAULT_GRAPH, Graph, GraphLike, prepare

try:
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
    from mcp.types import Tool, ToolAnnotations
except ImportError as missing:
    raise InputError("Serving needs the MCP SDK: pip install 'mcp>=2,<3'") from missing


class _StrictServer(MCPServer[None]):
    """The SDK drops an unknown argument, so a caller would think that `n=5` had been obeyed."""

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema = {**tool.input_schema, "additionalProperties": False}
        return tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (strays := arguments.keys() - known.keys()):
                raise ToolError(str(unknown("argument", min(strays)[:40], known)))
        return await super().call_tool(name, arguments, context)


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

    server = _StrictServer("misstep", version=version("misstep"), lifespan=serving, log_level=None)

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
