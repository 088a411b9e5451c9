"""Files of questions and results: reading them, writing them, and exporting them to a quiz."""

from misstep.formats.exporting import export, export_files
from misstep.formats.files import protect_inputs, read_text
from misstep.formats.lines import from_line, to_line
from misstep.formats.read import (
    NUMBER_BANK,
    Upload,
    as_bank,
    as_questions,
    read_bank,
    read_pasted,
    read_questions,
    read_results,
    read_upload,
)
from misstep.formats.review import review_page
from misstep.formats.splitting import split
from misstep.formats.tables import read_table, write_table
from misstep.formats.write import check_output, write_results

__all__ = [
    "NUMBER_BANK",
    "Upload",
    "as_bank",
    "as_questions",
    "check_output",
    "export",
    "export_files",
    "from_line",
    "protect_inputs",
    "read_bank",
    "read_pasted",
    "read_questions",
    "read_results",
    "read_table",
    "read_text",
    "read_upload",
    "review_page",
    "split",
    "to_line",
    "write_results",
    "write_table",
]
