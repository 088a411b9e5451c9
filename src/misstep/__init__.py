"""Write the wrong options for maths multiple-choice questions.

Each name is imported when it is first used, so `import misstep` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from misstep.agents import as_function as as_function
    from misstep.agents import as_tool as as_tool
    from misstep.agents import log_graph as log_graph
    from misstep.core.errors import AwaitingBatch as AwaitingBatch
    from misstep.core.errors import FatalError as FatalError
    from misstep.core.errors import InputError as InputError
    from misstep.core.errors import MisstepError as MisstepError
    from misstep.core.errors import ModelError as ModelError
    from misstep.core.prompts import Prompt as Prompt
    from misstep.core.records import MCQ as MCQ
    from misstep.core.records import Bank as Bank
    from misstep.core.records import Distractor as Distractor
    from misstep.core.records import Dropped as Dropped
    from misstep.core.records import Question as Question
    from misstep.core.records import Result as Result
    from misstep.core.state import Input as Input
    from misstep.core.state import State as State
    from misstep.core.state import Update as Update
    from misstep.evaluation import register_metric as register_metric
    from misstep.experiments import compare as compare
    from misstep.experiments import diff as diff
    from misstep.experiments import run as run
    from misstep.experiments import score as score
    from misstep.experiments import sweep as sweep
    from misstep.formats import read_bank as read_bank
    from misstep.formats import read_results as read_results
    from misstep.formats import write_results as write_results
    from misstep.graphs import agenerate as agenerate
    from misstep.graphs import chain as chain
    from misstep.graphs import generate as generate
    from misstep.graphs import load_graph as load_graph
    from misstep.graphs import register_graph as register_graph
    from misstep.graphs.diagnosing import diagnose as diagnose
    from misstep.graphs.diagnosing import diagnose_class as diagnose_class
    from misstep.plugins import load_llm as load_llm
    from misstep.plugins import register_llm as register_llm
else:
    # Hidden from type checkers, which would otherwise accept any mistyped name.
    _EXPORTS = {
        "agents": "as_function as_tool log_graph",
        "core.errors": "AwaitingBatch FatalError InputError MisstepError ModelError",
        "core.prompts": "Prompt",
        "core.records": "MCQ Bank Distractor Dropped Question Result",
        "core.state": "Input State Update",
        "evaluation": "register_metric",
        "experiments": "compare diff run score sweep",
        "formats": "read_bank read_results write_results",
        "graphs": "agenerate chain generate load_graph register_graph",
        "graphs.diagnosing": "diagnose diagnose_class",
        "plugins": "load_llm register_llm",
    }
    _HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
    __all__ = sorted(_HOMES)

    def __getattr__(name):
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return __all__
