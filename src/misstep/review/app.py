"""Put the app's page and routes on the service."""

from pathlib import Path
from secrets import compare_digest, token_urlsafe
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, FastAPI, Header, Response

from misstep import service
from misstep.formats.review import PAGE, STYLES, shell
from misstep.graphs import DEFAULT_GRAPH, GraphLike
from misstep.review.routes import API, routes
from misstep.review.shelf import Shelf
from misstep.review.writing import Engine
from misstep.service.guard import Refusal

MAX_UPLOAD = 30_000_000

_OWN = Path(__file__).with_name("page")
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def review_app(shelf: Shelf, graph: GraphLike = DEFAULT_GRAPH, *, seed: int = 0) -> FastAPI:
    """The service's guard keeps other sites out, and a secret keeps this machine's other users."""
    limits = service.Limits(bodies={f"{API}/files/": MAX_UPLOAD})
    app = service.create_app(graph, seed=seed, limits=limits, mcp=False)
    app.state.secret = secret = token_urlsafe(18)

    async def admit(authorization: Annotated[str, Header()] = "") -> None:
        if not compare_digest(authorization.encode(), f"Bearer {secret}".encode()):
            raise Refusal(401, "Open the link that Misstep showed when it last started.")

    api = routes(shelf, Engine(app.state.writer))
    app.include_router(api, dependencies=[Depends(admit)], include_in_schema=False)

    styles = (*(PAGE / name for name in STYLES), _OWN / "app.css")
    page = shell(
        "Misstep",
        policy="script-src 'self'; connect-src 'self'",
        style="".join(path.read_text(encoding="utf-8") for path in styles),
        scripts='<script type="module" src="/review/page/app.js"></script>',
    )
    _serve(app, "/", page.encode(), "text/html")
    # Under their paths in the package, so that their imports are true on disk too.
    for script in (*PAGE.glob("*.js"), *_OWN.glob("*.js")):
        _serve(app, "/" + "/".join(script.parts[-3:]), script.read_bytes(), "text/javascript")
    return app


def _serve(app: FastAPI, path: str, content: bytes, kind: str) -> None:
    async def send(_: object) -> Response:
        return Response(content, media_type=kind, headers=_HEADERS)

    app.add_route(path, send, ["GET"], include_in_schema=False)


def link(app: FastAPI, url: str, quiz: str = "") -> str:
    """What to open in a browser. A fragment is sent to no server."""
    wanted = {"secret": app.state.secret} | ({"quiz": quiz} if quiz else {})
    return f"{url}/#{urlencode(wanted)}"
