"""A graph and diagnosis as an MCP server."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, redirect_stdout
from importlib.metadata import version
from typing import Any

from misstep.agents.tool import described
from misstep.agents.workers import Diagnoser, Writer
from misstep.core.errors import InputError, MisstepError, unknown
from misstep.graphs import DEFAULT_GRAPH, GraphLike

try:
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
    from mcp.types import Tool, ToolAnnotations
except ImportError as missing:
    raise InputError("Serving needs the MCP SDK: pip install 'mcp>=2,<3'") from missing


class _StrictServer(MCPServer[None]):
    """The SDK drops an unknown argument, so a caller would think that `count=5` had been obeyed."""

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


def mcp_server(writer: Writer, lifespan: Any = None) -> MCPServer[None]:
    """A server with both tools, for any transport."""
    server = _StrictServer("misstep", version=version("misstep"), lifespan=lifespan, log_level=None)

    def offer(worker: Writer | Diagnoser) -> None:
        async def call(**arguments: Any) -> Any:
            try:
                return await worker.acall(**arguments)
            except MisstepError as error:
                raise ToolError(str(error)) from error

        server.add_tool(described(call, worker), annotations=ToolAnnotations(read_only_hint=True))

    offer(writer)
    offer(Diagnoser(writer.trace))
    return server


def serve(graph: GraphLike = DEFAULT_GRAPH, *, seed: int = 0, trace: bool = False) -> None:
    """Offer the tools on standard input and output, until the client leaves."""
    writer = Writer(graph, seed, trace)

    @asynccontextmanager
    async def serving(_: object) -> AsyncIterator[None]:
        # The SDK diverts the descriptor only while it serves, and `print` is buffered.
        with writer.warming_up(), redirect_stdout(sys.stderr):
            yield

    mcp_server(writer, serving).run("stdio")
