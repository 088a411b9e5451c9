"""kNN and RB at once: the nearest questions as examples, and the topic's errors to choose from."""

import misstep
from misstep.nodes import check, retrieve, select_errors, write
from misstep.retrieval import MPNET

PROMPT = """Write {n} distractors for the last maths question, as the teacher did in the examples.
Base each one on a different error from the list, and fill in this template."""


def knn_with_errors(llm, bank, n: int = 3, k: int = 3, encoder: str = MPNET):
    return misstep.chain(
        retrieve(bank, k=k, encoder=encoder),
        select_errors(bank),
        write(llm, prompt=PROMPT, n=n),
        check(n),
    )
