"""`misstep split`: a bank as training and test questions."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from misstep.cli.options import Seed
from misstep.cli.show import say
from misstep.core.errors import InputError
from misstep.core.storage import is_as_written

if TYPE_CHECKING:
    from misstep.core.records import Bank

_TEST_SHARE = 0.2


def split(
    bank: Annotated[Path, Argument(metavar="BANK", help="Questions in any of the file forms.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the files.")] = Path(),
    test_share: Annotated[float, Option(metavar="X", help="The test file's share.")] = _TEST_SHARE,
    folds: Annotated[
        int | None,
        Option(metavar="K", help="Make K splits, NAME.fold1.train.jsonl and so on."),
    ] = None,
    seed: Seed = 0,
    eedi: Annotated[
        bool, Option("--eedi", help="Make Misstep's train and dev files from Kaggle's train.csv.")
    ] = False,
) -> None:
    """Split a bank 80:20 into NAME.train.jsonl and NAME.test.jsonl, keeping repeats together."""
    from misstep.formats import as_bank, splitting

    if eedi and (folds is not None or seed or test_share != _TEST_SHARE):
        raise InputError("--eedi makes one fixed split, so it takes only --out.")
    if folds is not None and test_share != _TEST_SHARE:
        raise InputError("Give --folds or --test-share, not both.")
    if eedi:
        _write_eedi(bank, out)
        return
    questions = as_bank(bank)
    if folds is None:
        splits = {bank.stem: splitting.split(questions, seed, test_share)}
    else:
        made = splitting.folds(questions, folds, seed)
        splits = {f"{bank.stem}.fold{number}": pair for number, pair in enumerate(made, 1)}
    parts = {
        out / f"{name}.{side}.jsonl": part
        for name, pair in splits.items()
        for side, part in zip(("train", "test"), pair, strict=True)
    }
    _write_banks(parts, bank)


def _write_banks(parts: dict[Path, "Bank"], source: Path) -> None:
    from misstep import formats
    from misstep.core.records import Result

    for path, part in parts.items():
        formats.check_output(path, source)
        # Runs and tuned models depend on an earlier split, and nobody named these files.
        if is_as_written(path) and formats.read_bank(path).digest != part.digest:
            raise InputError(f"{path} holds a different split. Remove it, or choose another --out.")
    for path, part in parts.items():
        formats.write_results((Result(**dict(mcq)) for mcq in part), path)
        say(f"{len(part)} questions: {path}", stderr=False)


def _write_eedi(kaggle: Path, out: Path) -> None:
    from misstep.formats.eedi import eedi_files
    from misstep.formats.files import protect_inputs, saving

    files = {out / name: text for name, text in eedi_files(kaggle).items()}
    for path in files:
        protect_inputs(path, kaggle)
    for path, text in files.items():
        with saving(path, text.splitlines()) as draft:
            draft.write_bytes(text.encode())
        say(str(path), stderr=False)
