"""Open a port, and run an app on it."""

import os
import socket
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from misstep.core.errors import InputError
from misstep.service.access import NEEDS_TOKEN, Access, is_loopback

_SECONDS_TO_FINISH = 5


def listen(host: str = "127.0.0.1", port: int = 0, access: Access | None = None) -> socket.socket:
    """A socket for `run`. Port 0 is any free one. Beyond loopback, `access` must have a token."""
    if not is_loopback(host) and not (access and access.token):
        raise InputError(f"Listening on {host or 'every address'} {NEEDS_TOKEN}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        opened = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else error
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}.") from error
    # Only on a socket that names TCP does asyncio stop holding small writes back for 40 ms.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, opened.detach())


class _Server(uvicorn.Server):
    ready: Callable[[], object]

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self.ready()


def run(app: ASGIApp, opened: socket.socket, ready: Callable[[str], object] = print) -> None:
    """Serve until Ctrl-C or SIGTERM. `ready` is given the URL once requests are answered."""
    host, port = opened.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    server = _Server(
        uvicorn.Config(
            app,
            lifespan="on",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
    )
    server.ready = lambda: ready(url)
    with opened:
        server.run([opened])
