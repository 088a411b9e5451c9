"""A graph, a metric, three seeds and a LaTeX table:  python idea_to_table.py [QUESTIONS]"""

import random
import sys
from pathlib import Path

import misstep
from misstep.formats import NUMBER_BANK
from misstep.nodes import check


def shuffled(pool: int = 6):
    """An ablation: does the order of the engine's likeliest options matter?"""
    engine = misstep.load_graph("mistakes", n=pool)

    def draw(state, config):
        options = misstep.generate(engine, state["question"]).distractors
        dice = random.Random(f"{config['configurable']['seed']} {state['question'].stem}")
        return {"candidates": dice.sample(options, len(options))}

    return misstep.chain(draw, check())


def misconceptions(result):
    return len({option.misconception for option in result.distractors} - {""})


rows = [{"name": "Ranked", "graph": "ranked"}, {"name": "Shuffled", "graph": shuffled}]
plan = {"name": "order", "rows": rows, "grid": {"seed": [0, 1, 2]}, "metrics": [misconceptions]}
swept = misstep.sweep(plan, questions=sys.argv[1] if sys.argv[1:] else NUMBER_BANK, limit=60)
Path("table.tex").write_text(misstep.compare(swept).table.format("latex"), encoding="utf-8")
