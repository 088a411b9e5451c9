"""Mistakes written as one row: `a/b ± c/d -> (a ± c)/(b ± d)`, or `triangle_area -> b*h`.

A pattern is found anywhere in the task's expression. `±` and `∓` stand for both signs in turn,
`|` separates results, which are the variants `""`, `"2"`, `"3"`, and `;` separates whole rewrites.
A formula's name, or several with commas, stands for that formula, and `s` for a spare number.
Where the task is to undo a formula, the wrong formula is undone.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from misstep.core.errors import InputError
from misstep.maths import Expr, MathsError, Op, evaluate, replace, variables
from misstep.tasks import Calculation, Formula, OnExpression, Slip, Task
from misstep.tasks.patterns import Bindings, filled, matches, operators, template

_SIGNS = (str.maketrans("±∓", "+-"), str.maketrans("±∓", "-+"))


class Row:
    """A mistake's rewrites, and what runs them."""

    def __init__(
        self, text: str, on: type[Task] | None, when: Callable[..., object] | None, loosely: bool
    ) -> None:
        signed = dict.fromkeys(one.translate(s) for one in text.split(";") for s in _SIGNS)
        self._rewrites = [rewrite.partition("->")[::2] for rewrite in signed]
        if not all(pattern.strip() and result.strip() for pattern, result in self._rewrites):
            raise InputError(f"A row is written as 'pattern -> result', not {text!r}.")
        is_named = self._rewrites[0][0].split(",")[0].strip().isidentifier()
        self.task = on or (Formula if is_named else Calculation)
        self._when, self._loosely = when, loosely

    def run(self, task: Task) -> Iterator[Slip]:
        if isinstance(task, Formula):
            return self._on_formula(task)
        return self._on_expression(task) if isinstance(task, OnExpression) else iter(())

    @cached_property
    def _by_formula(self) -> dict[str, str]:
        return {n.strip(): results for names, results in self._rewrites for n in names.split(",")}

    @cached_property
    def _patterns(self) -> list[tuple[Op, str]]:
        parsed = [(template(pattern), results) for pattern, results in self._rewrites]
        return [(pattern, results) for pattern, results in parsed if isinstance(pattern, Op)]

    def _on_formula(self, task: Formula) -> Iterator[Slip]:
        if results := self._by_formula.get(task.name):
            for index, text in enumerate(results.split("|")):
                takes_spare = "s" in variables(template(text)) and "s" not in task.values
                for spare in [{"s": spare} for spare in task.spare] if takes_spare else [{}]:
                    with suppress(MathsError, ArithmeticError):
                        if self._passes(task.values | spare):
                            variant = str(index + 1) if index else ""
                            wrong = task.using(text, **spare)
                            note = "Repeats a given number" * (text.strip() in task.values)
                            yield Slip(None, wrong, note, variant)

    def _on_expression(self, task: OnExpression) -> Iterator[Slip]:
        for pattern, results in self._patterns:
            for operator in operators(pattern):
                for place, node in task.sites.get(operator, ()):
                    for bound in matches(pattern, node, {}, self._loosely):
                        for variant, wrong in self._results(results, bound):
                            yield Slip(None, replace(task.expr, place, wrong), variant=variant)

    def _results(self, results: str, bound: Bindings) -> Iterator[tuple[str, Expr]]:
        for index, result in enumerate(map(template, results.split("|"))):
            with suppress(MathsError, ArithmeticError):
                if variables(result) <= bound.keys() and self._passes(bound):
                    yield str(index + 1) if index else "", filled(result, bound)

    def _passes(self, bound: Bindings) -> bool:
        """Its test is given the values of small letters that are numbers, and otherwise trees."""
        if self._when is None:
            return True
        code = self._when.__code__
        names = code.co_varnames[: code.co_argcount]
        if not all(name in bound for name in names):
            return False
        is_tree = self.task is not Formula
        given = (
            bound[name] if is_tree and not "a" <= name < "u" else evaluate(bound[name])
            for name in names
        )
        return bool(self._when(*given))
