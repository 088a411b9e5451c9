"""Qdrant, in this process or on a server. A point's id is its question's place in the bank."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

from misstep.core.errors import FatalError, InputError
from misstep.core.secrets import first_line
from misstep.retrieval.embedding import Vector

Reply = TypeVar("Reply")

_UPLOAD = 256
_PORT = 6333
"""What the client takes a URL with no port to mean."""
_TRIES = 6
_LONGEST_WAIT = 60


def _batches(vectors: Sequence[Vector]) -> Iterator[list[tuple[int, list[float]]]]:
    for start in range(0, len(vectors), _UPLOAD):
        yield [(i, v.tolist()) for i, v in enumerate(vectors[start : start + _UPLOAD], start)]


class EmbeddedIndex:
    """A Qdrant Edge shard that is this process's own, so that no other is locked out."""

    def open(self, name: str, size: int) -> bool:
        """Whether the index already holds the bank, which a new shard never does."""
        return False

    def fill(self, vectors: Sequence[Vector]) -> None:
        import qdrant_edge as edge

        config = edge.EdgeConfig(
            vectors=edge.EdgeVectorParams(len(vectors[0]), edge.Distance.Cosine),
            wal_enabled=False,
            max_search_threads=1,
        )
        # A filled shard reads only the files that it has mapped. Removing their names at once
        # means that even a killed process leaves nothing behind.
        with TemporaryDirectory(prefix="misstep-index-", ignore_cleanup_errors=True) as folder:
            self._shard = edge.EdgeShard.create(folder, config)
            for batch in _batches(vectors):
                points = [edge.Point(place, vector) for place, vector in batch]
                self._shard.update(edge.UpdateOperation.upsert_points(points))

    def search(self, vector: Vector, k: int, barred: set[int]) -> list[tuple[int, float]]:
        import qdrant_edge as edge

        others = edge.Filter(must_not=[edge.HasIdCondition({*barred})]) if barred else None
        request = edge.QueryRequest(k, query=edge.Query.Nearest(vector.tolist()), filter=others)
        return [(int(hit.id), hit.score) for hit in self._shard.query(request)]


class ServerIndex:
    """A collection named after its content, so that processes share it. It holds no text."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self._host = f"{parts.hostname}:{parts.port or _PORT}"
            is_url = parts.scheme in ("http", "https") and bool(parts.hostname)
        except ValueError:
            is_url = False
        if not is_url:
            raise InputError("qdrant must be a server's URL, such as http://localhost:6333.")
        self._url = url
        # The client would drop these from the URL. A proxy in front of Qdrant asks for them.
        login = unquote(parts.username or ""), unquote(parts.password or "")
        self._login = login if any(login) else None

    def open(self, name: str, size: int) -> bool:
        """Whether the server already holds the whole bank, which then needs no embedding."""
        from qdrant_client import QdrantClient

        self._name = f"misstep-{name}"
        self._client = QdrantClient(
            self._url,
            api_key=os.environ.get("QDRANT_API_KEY"),
            timeout=60,
            check_compatibility=False,
            auth=self._login,
        )
        exists = self._ask(self._client.collection_exists)
        return exists and self._ask(self._client.count, exact=True).count == size

    def fill(self, vectors: Sequence[Vector]) -> None:
        from qdrant_client import models

        shape = models.VectorParams(size=len(vectors[0]), distance=models.Distance.COSINE)
        try:
            self._ask(self._client.create_collection, vectors_config=shape)
        except FatalError:
            # Another process made it first, or was stopped while filling it.
            if not self._ask(self._client.collection_exists):
                raise
        for batch in _batches(vectors):
            points = [models.PointStruct(id=place, vector=vector) for place, vector in batch]
            self._ask(self._client.upsert, points=points, wait=True)

    def search(self, vector: Vector, k: int, barred: set[int]) -> list[tuple[int, float]]:
        from qdrant_client import models

        others = models.Filter(must_not=[models.HasIdCondition(has_id=[*barred])])
        hits = self._ask(
            self._client.query_points,
            query=vector.tolist(),
            query_filter=others if barred else None,
            # Exact, so that a server and the embedded index give the same examples.
            search_params=models.SearchParams(exact=True),
            limit=k,
        )
        return [(int(hit.id), hit.score) for hit in hits.points]

    def _ask(self, request: Callable[..., Reply], **arguments: Any) -> Reply:
        """Put a request about the collection, waiting out a rate limit as the server asks."""
        from qdrant_client.common.client_exceptions import (
            QdrantException,
            ResourceExhaustedResponse,
        )
        from qdrant_client.http.exceptions import ApiException

        tries = 0
        while True:
            try:
                return request(self._name, **arguments)
            except (ApiException, QdrantException) as error:
                tries += 1
                cause, remedy = first_line(error), "Check its URL and QDRANT_API_KEY"
                if isinstance(error, ResourceExhaustedResponse):
                    wait = max(0, error.retry_after_s)
                elif getattr(error, "status_code", None) == 429 or "Retry-After" in cause:
                    wait = tries
                else:
                    break
                remedy = "Raise its rate limit or lower --concurrency"
                if tries == _TRIES or wait > _LONGEST_WAIT:
                    break
                time.sleep(wait)
        raise FatalError(
            f"The Qdrant server at {self._host} failed: {cause}. {remedy}, or leave qdrant out "
            "to search in this process."
        )
