"""`misstep split`: a bank as training and test questions."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from misstep.cli.options import Seed
from misstep.cli.show import say
from misstep.core.errors import InputError


def split(
    bank: Annotated[Path, Argument(metavar="BANK", help="Questions in any of the file forms.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the two files.")] = Path(),
    test_share: Annotated[float, Option(metavar="X", help="The test file's share.")] = 0.2,
    seed: Seed = 0,
) -> None:
    """Split a bank 80:20 into NAME.train.jsonl and NAME.test.jsonl, keeping repeats together."""
    from misstep import formats
    from misstep.core.records import Result

    parts = formats.split(formats.as_bank(bank), seed, test_share)
    paths = [out / f"{bank.stem}.{name}.jsonl" for name in ("train", "test")]
    for path, part in zip(paths, parts, strict=True):
        formats.check_output(path, bank)
        # Runs and tuned models depend on an earlier split, and nobody named these files.
        if path.exists() and formats.read_bank(path).digest != part.digest:
            raise InputError(f"{path} holds a different split. Remove it, or choose another --out.")
    for path, part in zip(paths, parts, strict=True):
        formats.write_results((Result(**dict(mcq)) for mcq in part), path)
        say(f"{len(part)} questions: {path}", stderr=False)
