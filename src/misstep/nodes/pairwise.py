"""Overgenerate and rank: order checked distractors with the paper's ranking model."""

from itertools import permutations
from pathlib import Path

from misstep.core.extras import require_local
from misstep.core.state import Node, State, Update
from misstep.core.tuned_prompts import PairJudge, pair_request


def rank_pairs(ranker: str | Path | PairJudge, n: int = 3, *, pool: int = 12) -> Node:
    """Keep the `n` that `ranker` expects most students to choose. It goes after `check`.

    Each of the first `pool` distractors and runners-up meets every other in both orders, and its
    `score` is its mean chance of winning. The cost grows with the square of `pool`.
    """
    if not callable(ranker):
        require_local("A ranking model")
        from misstep.plugins.pairwise import load_ranker

        ranker = load_ranker(ranker)
    judge = ranker

    def rank_pairs(state: State) -> Update:
        checked = [*state["distractors"], *state.get("runners_up", [])]
        rivals, rest = checked[: max(pool, n)], checked[max(pool, n) :]
        pairs = list(permutations(range(len(rivals)), 2))
        requests = [
            pair_request(state["question"], rivals[a].text, rivals[b].text) for a, b in pairs
        ]
        scores = [0.0 if pairs else 0.5 for _ in rivals]
        for (a, b), chance in zip(pairs, judge(requests), strict=True):
            scores[a] += chance / (2 * len(rivals) - 2)
            scores[b] += (1 - chance) / (2 * len(rivals) - 2)
        order = sorted(range(len(rivals)), key=lambda index: -scores[index])
        ranked = [rivals[index].model_copy(update={"score": scores[index]}) for index in order]
        return {"distractors": ranked[:n], "runners_up": ranked[n:] + rest}

    return rank_pairs
