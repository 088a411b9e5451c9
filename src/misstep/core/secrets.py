"""Keep keys and passwords out of messages and records."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

_SECRET_NAME = re.compile(r"key|secret|passw|auth|credential|header|token(?!s|izer)", re.I)
_URL = re.compile(r"(\w{1,16}://)(?:[^\s/]*@)?([^\s?#]*)\S*")
_KEY = re.compile(r"\bsk-[\w*-]{16,}|(?<=\bBearer )[\w.*~+/=-]{16,}")
"""A key that a server quotes back, where the model that holds it is out of reach."""


def names_a_secret(name: object) -> bool:
    """Whether an option or a field of this name may hold a key or a password."""
    return bool(_SECRET_NAME.search(str(name)))


def scrub(text: str, secrets: Iterable[str] = ()) -> str:
    """The text without the secrets, and with no user, password or query in any URL."""
    # A placeholder such as "x", which local servers accept, would blot out ordinary words.
    for secret in sorted((s for s in secrets if len(s) > 3), key=len, reverse=True):
        text = text.replace(secret, "***")
    return _URL.sub(r"\1\2", _KEY.sub("***", text))


def first_line(error: BaseException, secrets: Iterable[str] = ()) -> str:
    """The gist of a library's error, which may run to a page and quote a secret."""
    line = scrub(str(error), secrets).strip().partition("\n")[0]
    return line[:300].rstrip(".") or type(error).__name__


def redact(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are safe to record: plain values whose names suggest no secret."""
    return {
        name: scrub(value) if isinstance(value, str) else value
        for name, value in options.items()
        if isinstance(value, str | int | float) and not names_a_secret(name)
    }
