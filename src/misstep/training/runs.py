"""The LLM plugin `runs:/RUN_ID`: the adapter that a tracked fine-tune produced."""

import re
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from misstep.core.errors import InputError
from misstep.core.registry import check_options
from misstep.core.storage import cache_dir
from misstep.plugins.hf import hf
from misstep.tracking import download, find_run
from misstep.training.folder import ARTIFACT

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def runs(run_id: str, **options: Any) -> "BaseChatModel":
    """The model that a tracked fine-tune produced. It takes the options of `hf:`."""
    options = check_options(hf, options, "runs", ["model"])
    return hf(str(adapter_of(run_id.strip("/").removesuffix(f"/{ARTIFACT}"))), **options)


def adapter_of(reference: str) -> Path:
    """A run's adapter, copied into the cache on first use."""
    adapters = cache_dir() / "adapters"
    if re.fullmatch("[0-9a-f]{32}", reference) and (adapters / reference).exists():
        return adapters / reference
    run = find_run(reference)
    folder = adapters / run.id
    if not folder.exists():
        adapters.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=adapters) as draft:
            found = download(run.id, ARTIFACT, Path(draft)) if run.status == "FINISHED" else None
            if found is None:
                raise InputError(
                    f"The run {run.id} ({run.name}, {run.status.lower()}) has no adapter. "
                    "Name a run that `misstep train` finished."
                )
            with suppress(OSError):  # Another process got there first.
                found.rename(folder)
    return folder
