"""Who may call the service."""

import re
import socket
from dataclasses import dataclass, field
from functools import cached_property
from ipaddress import IPv4Address, IPv6Address, ip_address
from secrets import compare_digest

from misstep.core.errors import InputError

TOKEN_VARIABLE = "MISSTEP_TOKEN"
NEEDS_TOKEN = f"needs a token. Set {TOKEN_VARIABLE} to a secret of 16 characters or more"

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?")


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(name)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


@dataclass(frozen=True)
class Access:
    """By default, programs on this machine and the service's own pages."""

    token: str = field(default="", repr=False)
    """If there is one, every request but the health check must bear it."""
    hosts: tuple[str, ...] = ()
    """Further names by which the service is reached."""
    origins: tuple[str, ...] = ()
    """Other sites whose pages may call it, such as `http://localhost:3000`."""

    def __post_init__(self) -> None:
        if self.token and not re.fullmatch(r"[!-~]{16,}", self.token):
            raise InputError("A token is 16 or more ASCII characters, with no spaces.")
        for host in self.hosts:
            if not re.fullmatch(r"[\w.-]+", host):
                raise InputError(f"A host is a name alone, such as quiz.example, not {host!r}.")
            if not self.token:
                raise InputError(f"Serving as {host} {NEEDS_TOKEN}.")
        for origin in self.origins:
            if not re.fullmatch(rf"https?://{_HOST.pattern}", origin):
                raise InputError(f"An origin is like http://localhost:3000, not {origin!r}.")

    @cached_property
    def _names(self) -> set[str]:
        return {name.lower() for name in (*self.hosts, socket.gethostname())}

    def knows_host(self, header: str) -> bool:
        """Another site can point its own name at this machine, but it cannot be an address."""
        if not (match := _HOST.fullmatch(header.lower())):
            return False
        name = match[1] or match[2]
        if is_loopback(name):
            return True
        return bool(self.token) and (name in self._names or _address(name) is not None)

    def knows_origin(self, origin: str, host: str) -> bool:
        own = (f"http://{host.lower()}", f"https://{host.lower()}")
        return origin.lower() in (*own, *self.origins)

    def admits(self, authorization: str, client: str) -> bool:
        """Any server may run the app, so a caller from elsewhere is looked for here too."""
        if not self.token:
            return _address(client) is None or is_loopback(client)
        scheme, _, given = authorization.partition(" ")
        return scheme.lower() == "bearer" and compare_digest(given.encode(), self.token.encode())
