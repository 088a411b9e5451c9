"""Load Hugging Face models without writing on the host's terminal or changing its settings."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import RLock

_LOGGERS = ("transformers", "huggingface_hub", "sentence_transformers")
# Importing torch and scikit-learn sets these. On macOS, OpenMP needs its two to stay.
_SET_BY_IMPORTS = ["TORCHINDUCTOR_CACHE_DIR"]
if sys.platform != "darwin":
    _SET_BY_IMPORTS += ["KMP_DUPLICATE_LIB_OK", "KMP_INIT_AT_FORK"]

# One load at a time: the libraries' switches are global, and their imports are not thread-safe.
_lock = RLock()
_show_downloads = False


def show_downloads() -> None:
    """For a program that owns the terminal: let a download draw its progress bar."""
    global _show_downloads
    _show_downloads = True


@contextmanager
def quietly() -> Iterator[None]:
    """Hide progress bars and load reports, and then put every switch back as it was."""
    with _lock, ExitStack() as undo:
        for variable in set(_SET_BY_IMPORTS) - os.environ.keys():
            undo.callback(os.environ.pop, variable, None)

        from huggingface_hub import constants
        from huggingface_hub.utils.tqdm import disable_progress_bars
        from transformers.utils.logging import EmptyTqdm, set_tqdm_hook

        hosts_hook = set_tqdm_hook(lambda _, args, kwargs: EmptyTqdm(*args, **kwargs))
        undo.callback(set_tqdm_hook, hosts_hook)
        if not _show_downloads and constants.HF_HUB_DISABLE_PROGRESS_BARS is None:
            undo.enter_context(disable_progress_bars())
        for logger in map(logging.getLogger, _LOGGERS):
            undo.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.ERROR)
        yield
