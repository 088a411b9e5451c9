"""A tracked `knn` run done the obvious way, which speed.py times. It sends Misstep's prompts.

python benchmarks/knn_baseline.py QUESTIONS BANK OUT.jsonl
"""

import sys

import mlflow
from langchain_openai import ChatOpenAI
from qdrant_client import QdrantClient, models
from sentence_transformers import SentenceTransformer

from misstep.core.prompts import KNN
from misstep.core.records import Call, Result
from misstep.evaluation import score_results
from misstep.formats import read_bank, write_results
from misstep.retrieval import MPNET


def main(questions: str, bank: str, out: str) -> None:
    mcqs, solved = read_bank(questions), read_bank(bank)
    encoder = SentenceTransformer(MPNET)
    known, asked = (
        encoder.encode([f"{q.stem}\n{q.key}\n{q.explanation}".strip() for q in given])
        for given in ([mcq.question for mcq in solved], [mcq.question for mcq in mcqs])
    )
    index = QdrantClient(":memory:")
    index.create_collection("bank", models.VectorParams(size=known.shape[1], distance="Cosine"))
    index.upload_collection("bank", known, ids=range(len(known)))
    nearest = [
        [solved[hit.id] for hit in index.query_points("bank", vector, limit=3).points]
        for vector in asked
    ]
    prompts = [KNN.render(mcq.question, 3, near) for mcq, near in zip(mcqs, nearest, strict=True)]

    mlflow.langchain.autolog()
    with mlflow.start_run():
        mlflow.log_params({"graph": "knn", "k": 3, "encoder": MPNET})
        chat = ChatOpenAI(model="loopback", temperature=0, max_tokens=350)
        replies = chat.batch(prompts, {"max_concurrency": 20})
        results = [
            Result(
                question=mcq.question,
                distractors=KNN.parse(Call(prompt=prompt, reply=reply.text)),
                examples=[example.question.id for example in near],
                reference=mcq.distractors,
            )
            for mcq, near, prompt, reply in zip(mcqs, nearest, prompts, replies, strict=True)
        ]
        write_results(results, out)
        mlflow.log_metrics(score_results(results).metrics())
        mlflow.log_artifact(out)
    mlflow.flush_trace_async_logging()


if __name__ == "__main__":
    main(*sys.argv[1:])
