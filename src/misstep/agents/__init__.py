"""Put a graph to work in another program: as a tool, an MCP server or an MLflow model."""

from misstep.agents.logged import log_graph
from misstep.agents.tool import as_function, as_tool

__all__ = ["as_function", "as_tool", "log_graph"]
