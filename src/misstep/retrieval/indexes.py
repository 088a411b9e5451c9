"""Qdrant, in this process or on a server. A point's id is its question's place in the bank."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from misstep.core.errors import FatalError, InputError
from misstep.core.secrets import first_line
from misstep.retrieval.embedding import Vector

_UPLOAD = 256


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
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise InputError("qdrant must be a server's URL, such as http://localhost:6333.")
        self._url = url
        self._host = parts.netloc.rpartition("@")[2]

    def open(self, name: str, size: int) -> bool:
        """Whether the server already holds the whole bank, which then needs no embedding."""
        from qdrant_client import QdrantClient

        self._name = f"misstep-{name}"
        self._client = QdrantClient(
            self._url,
            api_key=os.environ.get("QDRANT_API_KEY"),
            timeout=60,
            check_compatibility=False,
        )
        with self._reporting():
            exists = self._client.collection_exists(self._name)
            return exists and self._client.count(self._name, exact=True).count == size

    def fill(self, vectors: Sequence[Vector]) -> None:
        from qdrant_client import models
        from qdrant_client.http.exceptions import UnexpectedResponse

        shape = models.VectorParams(size=len(vectors[0]), distance=models.Distance.COSINE)
        with self._reporting():
            try:
                self._client.create_collection(self._name, shape)
            except UnexpectedResponse:
                # Another process made it first, or was stopped while filling it.
                if not self._client.collection_exists(self._name):
                    raise
            for batch in _batches(vectors):
                points = [models.PointStruct(id=place, vector=vector) for place, vector in batch]
                self._client.upsert(self._name, points, wait=True)

    def search(self, vector: Vector, k: int, barred: set[int]) -> list[tuple[int, float]]:
        from qdrant_client import models

        others = models.Filter(must_not=[models.HasIdCondition(has_id=[*barred])])
        with self._reporting():
            hits = self._client.query_points(
                self._name,
                vector.tolist(),
                query_filter=others if barred else None,
                # Exact, so that a server and the embedded index give the same examples.
                search_params=models.SearchParams(exact=True),
                limit=k,
            )
        return [(int(hit.id), hit.score) for hit in hits.points]

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        from qdrant_client.http.exceptions import ApiException

        try:
            yield
        except ApiException as error:
            cause = first_line(error)
            raise FatalError(
                f"The Qdrant server at {self._host} failed: {cause}. Check its URL and "
                "QDRANT_API_KEY, or leave qdrant out to search in this process."
            ) from None
