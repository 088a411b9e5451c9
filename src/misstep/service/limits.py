"""How much the service takes on."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Limits:
    body: int = 2_000_000
    """Bytes in a request."""
    bodies: Mapping[str, int] = field(default_factory=dict)
    """Another limit for the paths that start in a given way, such as those that take files."""
    questions: int = 500
    """In a batch or a class."""
    responses: int = 20_000
    """In a class."""
    requests: int = 256
    """In progress at once, other than GET."""
    seconds_to_send: float = 30

    def body_at(self, path: str) -> int:
        return next((n for start, n in self.bodies.items() if path.startswith(start)), self.body)
