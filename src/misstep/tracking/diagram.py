"""Draw a graph as SVG. LangChain's own pictures come from a web service."""

from collections import defaultdict
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from langchain_core.runnables.graph import Graph

_ROW, _BOX, _GAP, _LETTER = 70, 32, 30, 8.5
_STYLE = (
    "<style>rect{fill:#eaf1fb;stroke:#1f4e8c}text{font:14px monospace;text-anchor:middle}"
    ".edge{fill:none;stroke:#555;marker-end:url(#tip)}</style>"
    '<marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" '
    'orient="auto"><path d="M0 0L8 4L0 8z" fill="#555"/></marker>'
)


def diagram(graph: "Graph") -> str:
    """Nodes from top to bottom. An edge that depends on a condition is dashed."""
    depths = _depths(graph)
    rows = defaultdict(list)
    for node in graph.nodes:
        rows[depths[node]].append(node)
    box = max(map(len, graph.nodes)) * _LETTER + 20
    width = (max(map(len, rows.values())) + 1) * (box + _GAP)
    centres = {
        node: (width / 2 + (column - (len(row) - 1) / 2) * (box + _GAP), (depth + 0.5) * _ROW)
        for depth, row in rows.items()
        for column, node in enumerate(row)
    }
    parts = []
    for edge in graph.edges:
        (x1, y1), (x2, y2) = centres[edge.source], centres[edge.target]
        if y2 > y1 and (x1 != x2 or y2 - y1 == _ROW):
            bend = y2 - _ROW / 2
            path = f"M{x1} {y1 + _BOX / 2}C{x1} {bend} {x2} {bend - 12} {x2} {y2 - _BOX / 2}"
        else:  # Round the side: on the right to go back, on the left to skip ahead.
            side = box / 2 if y2 <= y1 else -box / 2
            path = f"M{x1 + side} {y1 + 6}C{x1 + 2 * side} {y1 + 20} {x2 + 2 * side} {y2 - 20} "
            path += f"{x2 + side} {y2 - 6}"
        dashes = ' stroke-dasharray="5 4"' if edge.conditional else ""
        parts.append(f'<path class="edge" d="{path}"{dashes}/>')
    for node, (x, y) in centres.items():
        parts.append(
            f'<rect x="{x - box / 2}" y="{y - _BOX / 2}" width="{box}" height="{_BOX}" rx="8"/>'
        )
        parts.append(f'<text x="{x}" y="{y + 5}">{escape(node.strip("_"))}</text>')
    size = f'width="{width}" height="{(max(rows) + 1) * _ROW}" style="background:#fff"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{_STYLE}{"".join(parts)}</svg>'


def _depths(graph: "Graph") -> dict[str, int]:
    """The length of the longest way to each node, leaving out the edges that close a loop."""
    following = defaultdict(list)
    for edge in graph.edges:
        following[edge.source].append(edge.target)
    depths: dict[str, int] = {}

    def visit(node: str, way: tuple[str, ...]) -> None:
        if node not in way and depths.get(node, -1) < len(way):
            depths[node] = len(way)
            for target in following[node]:
                visit(target, (*way, node))

    for node in graph.nodes:
        visit(node, ())
    return depths
