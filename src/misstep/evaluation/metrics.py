"""Metrics as plugins. A metric is a function from one result to a number, or to None to skip it.

Like a graph's factory, it is given what it has parameters for: `k`, the number of options that
are scored, and `llm`, a judge. One whose first parameter is `results` gets them all at once.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import isinf, isnan
from typing import Any, TypeAlias

from misstep.core.errors import InputError, MisstepError
from misstep.core.progress import Progress, counted
from misstep.core.records import Result
from misstep.core.registry import Registry
from misstep.core.secrets import first_line
from misstep.plugins import describe, load_llm, preferred_concurrency

registry = Registry("misstep.metrics", "metric")
register_metric = registry.register

MetricLike: TypeAlias = "str | Callable[..., Any] | Metric"
Metrics: TypeAlias = "MetricLike | Iterable[MetricLike] | Mapping[str, MetricLike]"
Values = dict[str, list[float | None]]
"""Each metric's value for each of a run's results."""

# What a run logs besides its metrics, and what a table has besides their columns.
_TAKEN = re.compile(
    r"questions|scored|seen|failed|not_attempted|short|dropped|seconds|(full_)?cost|preference"
    r"|(cached_|cut_off_)?calls|(input|output|paid)_tokens|row|runs|id|stem|key|error|distractors"
    r"|teacher|hits|notes|topics|examples|prompt|reply|.*_(low|high|sd|diff|p|at_\d+)"
)
_SPEC = re.compile(r"(?P<function>(?:.*?\.py:)?[^:]*)(?::(?P<llm>.+))?", re.DOTALL)


@dataclass(frozen=True)
class Metric:
    """A metric's function under its name, with its judge if it has one."""

    name: str
    function: Callable[..., Any]
    llm: Any = None

    @property
    def judge(self) -> str:
        return "" if self.llm is None else str(describe(self.llm)["spec"])

    def values(
        self, results: Sequence[Result], k: int = 3, progress: Progress | None = None
    ) -> list[float | None]:
        """A value for each result. A fault names the metric and the question."""
        parameters = inspect.signature(self.function).parameters
        given = {"k": k, "llm": self.llm}
        own = self.function.keywords if isinstance(self.function, partial) else {}
        if "k" in own:
            del given["k"]
        call = partial(self.function, **{n: v for n, v in given.items() if n in parameters})
        if next(iter(parameters)) == "results":
            values = self._attempt("the results", lambda: list(map(_number, call(results))))
            if len(values) != len(results):
                raise InputError(f"The metric {self.name} must give a value for each result.")
            return list(values)

        def value(result: Result) -> Any:
            return self._attempt(f"question {result.question.id}", lambda: _number(call(result)))

        if self.llm is None:
            return list(map(value, results))
        pool = ThreadPoolExecutor(preferred_concurrency(self.llm))
        try:
            futures = [pool.submit(value, result) for result in results]
            return [future.result() for future in counted(futures, self.name, progress)]
        finally:
            pool.shutdown(cancel_futures=True)

    def _attempt(self, subject: str, work: Callable[[], Any]) -> Any:
        try:
            return work()
        except MisstepError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {first_line(error)}"
            raise InputError(f"The metric {self.name} failed on {subject}: {cause}.") from error


def _number(value: Any) -> float | None:
    if value is None:
        return None
    if not hasattr(value, "__float__") or isinf(value):
        raise TypeError(f"it returned {value!r:.40}, and not a finite number or None")
    return None if isnan(value) else float(value)


def load_metrics(metrics: Metrics) -> list[Metric]:
    """From names, `FILE.py:FUNCTION`s and functions, or a dict that gives each a name of its own.

    A judge follows a colon, as in `plausibility:openai:MODEL`, or is bound with `partial`.
    """
    if isinstance(metrics, str | Metric) or callable(metrics):
        metrics = [metrics]
    named = metrics.items() if isinstance(metrics, Mapping) else (("", one) for one in metrics)
    loaded: dict[str, Metric] = {}
    for place, (name, spec) in enumerate(named, 1):
        metric = spec if isinstance(spec, Metric) else _load(spec, name, f"metric{place}")
        if loaded.setdefault(metric.name, metric) != metric:
            raise InputError(f"Two metrics are called {metric.name}. Rename one.")
    return list(loaded.values())


def measure(
    results: Sequence[Result],
    metrics: Iterable[Metric],
    k: int = 3,
    progress: Progress | None = None,
) -> Values:
    return {metric.name: metric.values(results, k, progress) for metric in metrics}


def _load(spec: Any, name: str, fallback: str) -> Metric:
    if isinstance(spec, str) and (parts := _SPEC.fullmatch(spec)):
        function, llm = registry.find(parts["function"]), parts["llm"]
        own = parts["function"].rpartition(":")[2]
    else:
        function, llm = spec, getattr(spec, "keywords", {}).get("llm")
        own = getattr(getattr(spec, "func", spec), "__name__", type(spec).__name__)
    name = name or (fallback if own == "<lambda>" else own)
    if not callable(function) or not (parameters := inspect.signature(function).parameters):
        raise InputError(f"A metric is a function of one result, which {name} is not.")
    if not re.fullmatch(r"[\w.-]{1,100}", name) or _TAKEN.fullmatch(name):
        raise InputError(f"A metric cannot be called {name!r}. Rename it.")
    built_in = name in registry.names() and registry.origin(name) == "misstep"
    if built_in and getattr(function, "func", function) is not registry.get(name):
        raise InputError(f"Misstep has a metric called {name} already. Rename yours.")
    if llm is not None and "llm" not in parameters:
        raise InputError(f"The metric {name} uses no model, so give it none.")
    for parameter in list(parameters.values())[1:]:
        variadic = parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL)
        if parameter.default is not parameter.empty or variadic or parameter.name == "k":
            continue
        if parameter.name != "llm":
            raise InputError(f"The metric {name} needs a default for {parameter.name!r}.")
        if llm is None:
            raise InputError(f"The metric {name} needs a model, as in {name}:openai:MODEL.")
    return Metric(name, function, None if llm is None else load_llm(llm))
