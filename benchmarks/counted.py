"""Run a `misstep` command, then print how often it loaded a model and embedded a text.

python benchmarks/counted.py sweep FILE.toml ...
"""

import json
import sys
from unittest.mock import patch

from langchain_huggingface import HuggingFaceEmbeddings

from misstep.cli import main
from misstep.plugins import weights
from misstep.retrieval import embedding


def watched(owner, name):
    return patch.object(owner, name, autospec=True, side_effect=getattr(owner, name)).start()


if __name__ == "__main__":
    models, encoders = watched(weights, "load_model"), watched(embedding, "load_encoder")
    batches = watched(HuggingFaceEmbeddings, "embed_documents")
    try:
        main(sys.argv[1:])
    finally:
        texts = [text for call in batches.call_args_list for text in call.args[1]]
        print(json.dumps([models.call_count, encoders.call_count, len(texts), len(set(texts))]))
