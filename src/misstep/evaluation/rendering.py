"""Rows as CSV, JSON, Markdown or LaTeX. Names and questions stay text in each."""

import csv
import json
import re
from collections.abc import Mapping, Sequence
from io import StringIO
from typing import Literal, get_args

from misstep.core.errors import unknown
from misstep.formats.tables import guarded

Format = Literal["csv", "latex", "markdown", "json"]
Record = Mapping[str, object]
Grid = Sequence[Sequence[str]]
"""A header, and then rows."""

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"${character}$" for character in "<>|"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"±": r"$\pm$", "−": "$-$", "×": r"$\times$", "÷": r"$\div$"}
)


def render(
    records: Sequence[Record], kind: Format, grids: Sequence[Grid] = (), notes: Sequence[str] = ()
) -> str:
    """CSV and JSON hold the records. LaTeX and Markdown show `grids`, or else the records too."""
    if kind not in get_args(Format):
        raise unknown("format", kind, get_args(Format))
    if kind == "json":
        return json.dumps(records, indent=2) + "\n"
    if not records:
        return ""
    if kind == "csv":
        return _csv(records)
    grids = grids or [[list(records[0]), *([*map(str, record.values())] for record in records)]]
    return (_latex if kind == "latex" else _markdown)(grids, notes)


def _csv(records: Sequence[Record]) -> str:
    text = StringIO()
    columns = list(dict.fromkeys(column for record in records for column in record))
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    for record in records:
        writer.writerow({k: guarded(v) if isinstance(v, str) else v for k, v in record.items()})
    return text.getvalue()


def _markdown(grids: Sequence[Grid], notes: Sequence[str]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_|$&~]|<(?! )|\](?=\()", r"\\\g<0>", " ".join(text.split()))

    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(escaped, cells))} |"

    blocks = [
        "\n".join([line(header), line(["---", *["---:"] * len(header[1:])]), *map(line, rows)])
        for header, *rows in grids
    ]
    return "\n\n".join([*blocks, *map(escaped, notes)]) + "\n"


def _latex(grids: Sequence[Grid], notes: Sequence[str]) -> str:
    """One `tabular`, with a rule between the grids. The notes are comments, for its caption."""
    width = max(len(grid[0]) for grid in grids)

    def line(cells: Sequence[str]) -> str:
        texts = (" ".join(cell.split()).translate(_LATEX) for cell in cells)
        row = " & ".join([*texts, *[""] * (width - len(cells))])
        row = re.sub(r"(?<![^ \[])-(?=\d)", "$-$", row)
        # After a row's end, a bare [ or * would be read as its argument.
        return "{}" * row.startswith(("[", "*")) + row + r" \\"

    lines = [f"% {' '.join(note.split())}" for note in (r"Needs \usepackage{booktabs}.", *notes)]
    lines.append(rf"\begin{{tabular}}{{l{'r' * (width - 1)}}}")
    for place, (header, *rows) in enumerate(grids):
        lines += [
            r"\midrule" if place else r"\toprule",
            line(header),
            r"\midrule",
            *map(line, rows),
        ]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])
