"""Divide the file of Eedi's Kaggle competition as Misstep's own measurements do."""

import csv
import json
from io import StringIO
from pathlib import Path

from misstep.core.errors import InputError
from misstep.formats.files import read_text

IDS = Path(__file__).with_name("eedi_ids.json")
"""The `QuestionId`s of each file."""
_MAPPING = "misconception_mapping.csv"


def eedi_files(kaggle: Path) -> dict[str, str]:
    """The text of each file by name. Rows are copied whole, and the misconceptions' names too."""
    header, *rows = list(csv.reader(StringIO(read_text(kaggle)))) or [[]]
    if header[:1] != ["QuestionId"]:
        raise InputError(f"{kaggle} is not Kaggle's train.csv: it does not begin with QuestionId.")
    by_id = {row[0]: row for row in rows if row}
    files = {}
    for name, ids in json.loads(IDS.read_bytes()).items():
        if missing := [number for number in ids if str(number) not in by_id]:
            raise InputError(
                f"{kaggle} lacks {len(missing):,} of the questions of {name}, such as number "
                f"{missing[0]}. Give Kaggle's whole train.csv."
            )
        text = StringIO()
        csv.writer(text, lineterminator="\n").writerows([header, *(by_id[str(i)] for i in ids)])
        files[name] = text.getvalue()
    if (mapping := kaggle.with_name(_MAPPING)).is_file():
        files[_MAPPING] = read_text(mapping)
    return files
