from concurrent.futures import ThreadPoolExecutor

import pytest

from misstep import FatalError
from misstep.retrieval import embedding
from misstep.retrieval.embedding import MPNET, Embedder
from misstep.retrieval.encoder import load_encoder
from support.chat import MINILM

TEXTS = [f"What is {i} more than 7?" for i in range(40)]


@pytest.fixture(scope="module")
def minilm():
    return load_encoder(MINILM)


@pytest.fixture
def batches(minilm, monkeypatch, tmp_path):
    """What reaches the real encoder, with an empty cache."""
    seen = []
    monkeypatch.setenv("MISSTEP_CACHE", str(tmp_path))
    monkeypatch.setattr(embedding, "load_encoder", lambda _: lambda t: seen.append(t) or minilm(t))
    return seen


def test_each_text_is_embedded_once_and_waiting_texts_share_a_batch(batches):
    embedder = Embedder(MINILM)
    with ThreadPoolExecutor(80) as pool:
        vectors = list(pool.map(lambda text: embedder.embed([text])[0], TEXTS * 2))
    assert sorted(text for batch in batches for text in batch) == sorted(TEXTS)
    assert len(batches) < len(TEXTS)
    assert vectors == Embedder(MINILM).embed(TEXTS * 2)
    assert len({vector.tobytes() for vector in vectors}) == len(TEXTS)


def test_expected_texts_are_embedded_a_batch_at_a_time_as_they_are_reached(batches):
    embedder = Embedder(MINILM)
    embedder.expect(TEXTS)
    embedder.embed(TEXTS[:1])
    assert batches == [TEXTS[:32]]
    for text in TEXTS:
        embedder.embed([text])
    assert batches == [TEXTS[:32], TEXTS[32:]]


def test_only_real_work_reports_progress(batches):
    heard = []
    for _ in range(2):
        Embedder(MINILM).embed(TEXTS, lambda label, done, total: heard.append((done, total)))
    assert heard == [(0, 40), (32, 40), (40, 40)]


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-5], lambda b: b[:9] + b[:8:-1]])
def test_a_damaged_entry_is_embedded_again(batches, tmp_path, damage):
    sound = Embedder(MINILM).embed(["7"])
    (entry,) = tmp_path.glob("embeddings/*/*")
    entry.write_bytes(damage(entry.read_bytes()))
    assert Embedder(MINILM).embed(["7"]) == sound
    assert len(batches) == 2


def test_encoders_do_not_share_entries(batches):
    Embedder("one").embed(["7"])
    Embedder("another").embed(["7"])
    assert len(batches) == 2


def test_a_cache_that_cannot_be_written_fails_every_waiting_caller(batches, tmp_path):
    (tmp_path / "embeddings").write_text("in the way")
    embedder = Embedder(MINILM)
    with ThreadPoolExecutor(4) as pool:
        failures = [pool.submit(embedder.embed, [text]) for text in TEXTS[:4]]
    assert all("MISSTEP_CACHE" in str(failure.exception()) for failure in failures)


@pytest.mark.parametrize("name", [MINILM, MPNET])
def test_vectors_are_those_of_the_stock_encoder_in_the_order_asked(name):
    from sentence_transformers import SentenceTransformer

    texts = [f"Add {' and '.join('7' * n)}" for n in (9, 1, 30, 2, 9, 8)]
    ours, stock = load_encoder(name)(texts), SentenceTransformer(name).encode(texts)
    # bfloat16, where a processor has it, is the coarsest arithmetic used.
    assert abs(stock - ours).max() < 0.01 < abs(stock[0] - stock[1]).max()


def test_a_folder_that_is_no_encoder_is_explained(tmp_path):
    with pytest.raises(FatalError, match="Cannot load the encoder"):
        load_encoder(str(tmp_path))
