"""What a plain install lacks."""

import shlex
import sys
from importlib.util import find_spec

from misstep.core.errors import InputError

_LOCAL = (
    "torch",
    "transformers",
    "peft",
    "accelerate",
    "sentence_transformers",
    "langchain_huggingface",
)


def require_local(purpose: str) -> None:
    """Refuse work that needs torch where it is missing, with the line that installs it."""
    if not all(map(_is_installed, _LOCAL)):
        raise InputError(
            f"{purpose} needs Misstep's extra `local`, which brings torch. Install it with: "
            f'{shlex.quote(sys.executable)} -m pip install "misstep[local]"'
        )


def _is_installed(package: str) -> bool:
    # `find_spec` can fail on a package that another thread is importing.
    return sys.modules.get(package) is not None or find_spec(package) is not None
