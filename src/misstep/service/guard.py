"""The checks that every request passes, whichever route it is for."""

import asyncio
import json

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from misstep.service.access import NEEDS_TOKEN, Access
from misstep.service.limits import Limits

HEALTH = "/health"

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


class Refusal(Exception):
    """A route may raise this too."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

    @property
    def response(self) -> Response:
        # Escaped to ASCII, since a message may quote half of a character.
        body = json.dumps({"error": str(self)})
        return Response(body, self.status, _HEADERS.get(self.status), "application/json")


class Guard:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, access: Access, limits: Limits) -> None:
        self._app, self._access, self._limits = app, access, limits
        self._busy = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        is_work = scope.get("method", "GET") not in ("GET", "HEAD")
        self._busy += is_work
        try:
            self._check_caller(scope)
            if is_work and self._busy > self._limits.requests:
                limit = self._limits.requests
                raise Refusal(429, f"The limit of {limit} requests at once is reached. Try again.")
            if scope["type"] == "http":
                receive = _replaying(await self._body(Request(scope, receive)), receive)
        except Refusal as refusal:
            await refusal.response(scope, receive, send)
        except ClientDisconnect:
            pass
        else:
            await self._app(scope, receive, send)
        finally:
            self._busy -= is_work

    def _check_caller(self, scope: Scope) -> None:
        headers, access = Headers(scope=scope), self._access
        host, origin = headers.get("host", ""), headers.get("origin")
        if not access.knows_host(host):
            raise Refusal(403, f"The Host {host[:80]!r} is not this service's. See --allow-host.")
        if origin is not None and not access.knows_origin(origin, host):
            raise Refusal(403, f"The Origin {origin[:80]!r} is not allowed. See --allow-origin.")
        client = (scope.get("client") or [""])[0]
        if scope["path"] != HEALTH and not access.admits(headers.get("authorization", ""), client):
            if access.token:
                raise Refusal(401, "Send the service's token as 'Authorization: Bearer TOKEN'.")
            raise Refusal(403, f"Serving other machines {NEEDS_TOKEN}.")

    async def _body(self, request: Request) -> bytes:
        limit, seconds = self._limits.body_at(request.scope["path"]), self._limits.seconds_to_send
        too_large = Refusal(413, f"The request is over the limit of {limit:,} bytes. Split it.")
        if int(request.headers.get("content-length", 0)) > limit:
            raise too_large
        body = bytearray()
        try:
            async with asyncio.timeout(seconds):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limit:
                        raise too_large
        except TimeoutError:
            raise Refusal(408, f"The request took over {seconds:g} seconds to arrive.") from None
        return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
