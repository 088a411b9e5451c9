import ast
import subprocess
import sys
from pathlib import Path

import misstep


def test_type_checkers_see_the_same_names_that_load():
    tree = ast.parse(Path(misstep.__file__).read_text())
    typed = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname}
    assert typed == set(misstep.__all__)
    assert all(callable(getattr(misstep, name)) for name in typed)


def test_importing_and_listing_load_nothing_heavy():
    script = "import sys, misstep.graphs; misstep.graphs.registry.names(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"langgraph", "torch", "mlflow", "numpy", "qdrant_edge"} & set(loaded)
