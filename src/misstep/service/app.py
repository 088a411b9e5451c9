"""Assemble the app: routes, MCP, errors and the guard."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException

from misstep.agents.workers import Diagnoser, Writer
from misstep.core.errors import InputError, MisstepError, ModelError
from misstep.graphs import DEFAULT_GRAPH, GraphLike
from misstep.service.access import Access
from misstep.service.guard import HEALTH, Guard, Refusal
from misstep.service.limits import Limits
from misstep.service.routes import routes

MCP = "/mcp"


def create_app(
    graph: GraphLike = DEFAULT_GRAPH,
    *,
    seed: int = 0,
    access: Access | None = None,
    limits: Limits | None = None,
    mcp: bool = True,
) -> FastAPI:
    """The service. Routes and mounts that are added to it pass the same guard.

    They can use `app.state.writer`, and raise `InputError` or `Refusal` to answer with an error.
    """
    writer, access, limits = Writer(graph, seed), access or Access(), limits or Limits()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # Loads the engine, so that the first caller does not wait for it.
        await asyncio.to_thread(Diagnoser().call, stem="1 + 2", answer="4")
        with writer.warming_up():
            async with mcp_running():
                yield

    # FastAPI's pages of documentation would fetch their scripts from another site.
    app = FastAPI(
        title="Misstep",
        version=version("misstep"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.writer = writer
    # This only puts the token in the OpenAPI document. The guard checks it.
    bearer = [Depends(HTTPBearer(auto_error=False))] if access.token else []
    app.include_router(routes(writer, limits), dependencies=bearer)
    mcp_running = _add_mcp(app, writer, limits) if mcp else nullcontext
    about = {"status": "ok", "version": app.version, "graph": writer.graph.get_name()}

    @app.get(HEALTH)
    async def health() -> dict[str, str]:
        return about

    for kind in (MisstepError, Refusal, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, access=access, limits=limits)
    if access.origins:
        # Outside the guard, since a browser sends no token when it asks what it may send.
        app.add_middleware(
            CORSMiddleware, allow_origins=access.origins, allow_methods=["*"], allow_headers=["*"]
        )
    return app


def _add_mcp(
    app: FastAPI, writer: Writer, limits: Limits
) -> Callable[[], AbstractAsyncContextManager[Any]]:
    """Returns what must be entered while the app serves."""
    try:
        from misstep.agents.server import mcp_server
    except InputError as missing:
        refusal = Refusal(501, str(missing))
        app.add_route(MCP, lambda _: refusal.response, ["POST"], include_in_schema=False)
        return nullcontext
    from mcp.server.transport_security import TransportSecuritySettings

    server = mcp_server(writer)
    inner = server.streamable_http_app(
        streamable_http_path=MCP,
        json_response=True,
        stateless_http=True,
        max_request_body_size=limits.body_at(MCP),
        # The guard has checked Host and Origin, and knows which others are allowed.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    app.router.routes.extend(inner.routes)
    return server.session_manager.run


async def _explain(request: Request, error: Exception) -> Response:
    """Every error has one form, `{"error": "..."}`, and none repeats the request."""
    if isinstance(error, Refusal):
        return error.response
    if isinstance(error, HTTPException):
        response = Refusal(error.status_code, f"{error.detail}. See /openapi.json.").response
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, RequestValidationError):
        return _invalid(error).response
    status = 422 if isinstance(error, InputError) else 502 if isinstance(error, ModelError) else 500
    return Refusal(status, str(error)).response


def _invalid(error: RequestValidationError) -> Refusal:
    if isinstance(error.body, bytes):
        return Refusal(415, "Send JSON, with the header 'Content-Type: application/json'.")
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        cause = f"{first['ctx']['error']}, at character {first['loc'][1]}"
        return Refusal(400, f"The request is not JSON ({cause}). Write each backslash twice.")
    where = ".".join(str(part)[:40] for part in first["loc"][1:]) or "the request"
    return Refusal(422, f"Cannot use {where}: {first['msg']}. See /openapi.json.")
