"""Graphs: building one from nodes, loading one by name, and putting a question to it.

Importing this package does not import LangGraph, so that listing the graphs stays quick.
"""

from misstep.graphs.building import Graph, chain, prepare
from misstep.graphs.loading import (
    DEFAULT_GRAPH,
    GraphLike,
    load_graph,
    register_graph,
    registry,
    settings_of,
)
from misstep.graphs.running import agenerate, generate

__all__ = [
    "DEFAULT_GRAPH",
    "Graph",
    "GraphLike",
    "agenerate",
    "chain",
    "generate",
    "load_graph",
    "prepare",
    "register_graph",
    "registry",
    "settings_of",
]
