"""Embeddings, cached on disk by encoder and text. The encoder loads only for a missing one."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from itertools import islice
from pathlib import Path
from threading import Condition
from typing import TypeAlias
from zlib import crc32

from misstep.core.progress import Progress
from misstep.core.storage import cache_dir, caching, whole_file
from misstep.retrieval.encoder import Encoder, load_encoder

MPNET = "sentence-transformers/all-mpnet-base-v2"

Vector: TypeAlias = "array[float]"

_ROUND = 32
"""Texts encoded between saves. Few enough that a waiting question is soon on its way."""


class Embedder:
    """Embeds each text once, however many threads ask.

    There is no worker thread to stop. A caller whose text is missing takes a turn at the encoder,
    and encodes with its own texts those that other callers await or have said they will want.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        # A folder can be trained again in place.
        files = sorted(path for path in Path(name).glob("*") if path.is_file())
        self.identity = "\n".join([name, *(f"{f.name} {f.stat().st_mtime_ns}" for f in files)])
        self._encoder: Encoder | None = None
        self._awaited: dict[str, None] = {}
        self._expected: dict[str, None] = {}
        self._turn = Condition()
        self._busy = False

    def expect(self, texts: Iterable[str]) -> list[str]:
        """Say which texts will be wanted, in order. Those returned will fill the coming batches."""
        missing = dict.fromkeys(text for text in texts if not self._path(text).exists())
        with self._turn:
            self._expected |= missing
        return list(missing)

    def embed(self, texts: Sequence[str], progress: Progress | None = None) -> list[Vector]:
        """A vector for each text."""
        vectors = {text: vector for text in set(texts) if (vector := self._read(text))}
        # Texts of like length share a batch, so that little of it is padding.
        missing = sorted(set(texts) - vectors.keys(), key=lambda text: (-len(text), text))
        for start in range(0, len(missing), _ROUND):
            if progress:
                progress("Embedding", start, len(missing))
            vectors |= self._obtain(missing[start : start + _ROUND])
        if progress and missing:
            progress("Embedding", len(missing), len(missing))
        return [vectors[text] for text in texts]

    def _obtain(self, texts: list[str]) -> dict[str, Vector]:
        with self._turn:
            self._awaited |= dict.fromkeys(texts)
            self._turn.wait_for(lambda: not self._busy or self._awaited.keys().isdisjoint(texts))
            found = {text: vector for text in texts if (vector := self._read(text))}
            for text in found:
                self._awaited.pop(text, None)
            if len(found) == len(texts):
                return found
            self._turn.wait_for(lambda: not self._busy)
            self._busy = True
            others = [*islice(self._awaited, _ROUND), *islice(self._expected, _ROUND)]
        batch = list(dict.fromkeys([*texts, *others]))[:_ROUND]
        try:
            return self._encode(batch)
        finally:
            with self._turn:
                for text in batch:
                    self._awaited.pop(text, None)
                    self._expected.pop(text, None)
                self._busy = False
                self._turn.notify_all()

    def _encode(self, texts: list[str]) -> dict[str, Vector]:
        # Another process may have done some of them by now.
        vectors = {text: vector for text in texts if (vector := self._read(text))}
        if missing := [text for text in texts if text not in vectors]:
            self._encoder = self._encoder or load_encoder(self._name)
            for text, values in zip(missing, self._encoder(missing), strict=True):
                vectors[text] = array("f", values)
                self._write(text, vectors[text])
        return vectors

    def _path(self, text: str) -> Path:
        name = sha256(f"{self.identity}\0{text}".encode()).hexdigest()
        return cache_dir() / f"embeddings/{name[:2]}/{name[2:]}"

    def _read(self, text: str) -> "Vector | None":
        """The cached vector, unless it is missing or damaged."""
        try:
            data = self._path(text).read_bytes()
        except OSError:
            return None
        return array("f", data[4:]) if data[:4] == _checksum(data[4:]) else None

    def _write(self, text: str, vector: Vector) -> None:
        with caching("an embedding"), whole_file(self._path(text)) as draft:
            draft.write_bytes(_checksum(vector.tobytes()) + vector.tobytes())


def _checksum(data: bytes) -> bytes:
    return crc32(data).to_bytes(4)


@cache
def embedder(name: str) -> Embedder:
    """The process's one embedder for an encoder, which every graph shares."""
    return Embedder(name)
