"""Time the embedded index against qdrant-client's local mode, on random 768-value vectors.

python benchmarks/retrieval.py [POINTS]
"""

import subprocess
import sys
from array import array
from resource import RUSAGE_SELF, getrusage
from time import process_time

import numpy as np

from misstep.retrieval.indexes import EmbeddedIndex

TOPICS = 150
QUERIES = 10


def edge(vectors):
    import qdrant_edge  # noqa: F401

    yield
    index = EmbeddedIndex()
    index.fill([array("f", vector.tobytes()) for vector in vectors])
    yield lambda vector, barred: index.search(array("f", vector.tobytes()), 3, barred)


def local(vectors):
    from qdrant_client import QdrantClient, models

    yield
    client = QdrantClient(":memory:")
    client.create_collection("bank", models.VectorParams(size=768, distance="Cosine"))
    client.upload_collection("bank", vectors, ids=range(len(vectors)))

    def search(vector, barred):
        others = models.Filter(must_not=[models.HasIdCondition(has_id=list(barred))])
        return client.query_points("bank", vector, limit=3, query_filter=others if barred else None)

    yield search


def timed(work):
    start = process_time()
    result = work()
    return result, 1000 * (process_time() - start)


def measure(engine, points):
    vectors = np.random.default_rng(0).standard_normal((points, 768), dtype="float32")
    steps = engine(vectors)
    _, importing = timed(lambda: next(steps))
    search, filling = timed(lambda: next(steps))
    searches = [
        timed(lambda barred=barred: [search(v, barred) for v in vectors[:QUERIES]])[1] / QUERIES
        for barred in (set(), set(range(0, points, TOPICS)))
    ]
    figures = " | ".join(f"{ms:,.0f} ms" for ms in (importing, filling, *searches))
    print(f"| {engine.__name__} | {figures} | {getrusage(RUSAGE_SELF).ru_maxrss // 1024:,} MB |")


if __name__ == "__main__":
    size = sys.argv[1] if sys.argv[1:] else "20000"
    if sys.argv[2:]:
        measure({"edge": edge, "local": local}[sys.argv[2]], int(size))
    else:
        print("| CPU time | Import | Fill | Search | With a topic excluded | Peak memory |")
        print("| --- " * 6 + "|", flush=True)
        for name in ("edge", "local"):
            subprocess.run([sys.executable, __file__, size, name], check=True)
