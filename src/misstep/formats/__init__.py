"""Files of questions and results: reading them, writing them, and exporting them to a quiz."""

from misstep.formats.exporting import export
from misstep.formats.files import protect_inputs, read_text
from misstep.formats.lines import from_line, to_line
from misstep.formats.read import (
    NUMBER_BANK,
    as_bank,
    as_questions,
    read_bank,
    read_questions,
    read_results,
)
from misstep.formats.review import review_page
from misstep.formats.splitting import split
from misstep.formats.tables import read_table, write_table
from misstep.formats.write import check_output, write_results

__all__ = [
    "NUMBER_BANK",
    "as_bank",
    "as_questions",
    "check_output",
    "export",
    "from_line",
    "protect_inputs",
    "read_bank",
    "read_questions",
    "read_results",
    "read_table",
    "read_text",
    "review_page",
    "split",
    "to_line",
    "write_results",
    "write_table",
]
