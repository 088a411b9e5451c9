"""What each part of the engine may know. import-linter holds the same lines for imports."""

import ast
import json
import random
import re
from dataclasses import fields, is_dataclass
from functools import cache
from inspect import get_annotations
from pathlib import Path

import pytest

import misstep
from misstep import InputError, Question
from misstep.engine import analyse
from misstep.engine.proposing import propose
from misstep.maths import Op
from misstep.mistakes import catalogue
from misstep.reading import Stem, Trust
from misstep.reading.readers import readers
from misstep.tasks import Task
from misstep.tasks.schema import from_json, json_schema, to_json
from misstep.tasks.task import KINDS
from support.examples import built_in_mistakes, worked_examples

SOURCE = Path(misstep.__file__).parent


def built_in(register):
    return [f for f in register.values() if f.__module__.startswith("misstep.")]


def held(value):
    """Everything inside a task."""
    yield value
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from held(item)


@cache
def example_tasks():
    return [r.task for q in worked_examples() for r in analyse(q).judge.understanding.readings]


def test_a_built_in_mistake_sees_only_a_task():
    assert len(built_in_mistakes()) > 100
    assert all(issubclass(rule.task, Task) for rule in built_in_mistakes())


def test_no_task_holds_a_stem_or_a_match():
    for task in example_tasks():
        assert not [p for p in held(task) if isinstance(p, Stem | re.Match)], task


def test_a_built_in_reader_is_given_no_key():
    assert not hasattr(Stem("Work out 2 + 2"), "key")
    for read in built_in(readers().readers) + built_in(readers().refiners):
        assert next(iter(get_annotations(read, eval_str=True).values())) is Stem, read


def test_no_solution_comes_from_the_key():
    """Only a search is told the key. Were it to hand that back, it would confirm any key."""
    for question in worked_examples()[::3]:
        planted = analyse(Question(stem=question.stem, key="918273.6457"))
        for task in planted.judge.understanding.believed:
            assert not task.one_answer, (question.stem, task)


def test_no_task_takes_its_calculation_from_the_key():
    """A key with the right value and an idle step would come back as the task's own answer."""
    tried = 0
    for question in worked_examples():
        problem = analyse(question).problem
        if re.search(r"\d [-+×÷] \(?\d", problem.key) and not re.search("[a-z]{2}", problem.key):
            padded = re.sub(r"(\d) ([-+×÷]) (\d+)", r"\1 \2 (\3 + 977 - 977)", problem.key, count=1)
            readings = analyse(
                Question(stem=question.stem, key=padded)
            ).judge.understanding.readings
            assert "977" not in repr([r.task.solution for r in readings]), question.stem
            tried += 1
    assert tried > 5


def test_nothing_that_only_the_key_says_is_believed():
    """A key with one sign changed says something that the stem does not, so no task may hold it."""
    tried, taken = 0, []
    for question in worked_examples():
        for site in re.finditer(r"(?<=[\w)] )[-+](?= )", question.key):
            key = (
                f"{question.key[: site.start()]}{'+-'[site[0] == '+']}{question.key[site.end() :]}"
            )
            planted = analyse(Question(stem=question.stem, key=key)).judge.understanding
            own = {p for p in held(planted.problem.answer) if isinstance(p, Op) and p.op in "+-"}
            own -= {p for piece in planted.problem.maths for p in held(piece.answer) if p in [*own]}
            proposed = [reading.task for reading in planted.proposed]
            searched = [task for task in planted.believed if task not in proposed]
            taken += [(question.stem, key) for t in searched if any(p in [*own] for p in held(t))]
            tried += 1
    assert tried > 100
    assert not taken


@pytest.mark.parametrize(
    ("stem", "key", "part"),
    [
        ("Which has the same answer as 4.8 ÷ 0.06?", "(977 + 3823) ÷ 60", "977"),
        ("Which is a quick way to add 98?", "Add 977 then subtract 879", "977"),
    ],
)
def test_the_keys_own_method_gives_only_guesses(stem, key, part):
    analysis = analyse(Question(stem=stem, key=key))
    assert analysis.judge.understanding.believed
    assert part not in repr([analysis.judge.understanding.believed, analysis.mistakes])
    assert any(part in guess.text for guess in analysis.guesses)


def test_a_mistakes_name_does_not_depend_on_its_file():
    for path in (SOURCE / "mistakes").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            for call in getattr(node, "decorator_list", ()):
                if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "mistake":
                    assert "id" in [word.arg for word in call.keywords], (path, node.name)


def test_every_task_goes_to_json_and_back():
    tasks = list(example_tasks())
    stems = [*(q.stem for q in worked_examples()), "Work out 3 × 250 ml. Answer in litres."]
    stems += ["A square has sides of x + 2 and a perimeter of 36. Write an equation."]
    tasks += [reading.task for stem in stems for reading in propose(stem).readings]
    for task in tasks:
        stored = json.loads(json.dumps(to_json(task)))
        assert to_json(from_json(stored)) == stored
    met = {part.kind for task in tasks for part in held(task) if isinstance(part, Task)}
    assert {name for name, kind in KINDS.items() if "misstep." in kind.__module__} <= met


def test_a_result_can_be_asked_again_from_its_task_alone():
    graph = misstep.load_graph("mistakes")
    for question in worked_examples()[::5]:
        first = misstep.generate(graph, question)
        again = analyse(Question(stem="Answer it.", key=question.key, task=first.task))
        if analyse(question).judge.understanding.readings[0].trust == Trust.SURE:
            assert again.judge.understanding.believed, (question.stem, first.task)


def test_every_kind_describes_itself_to_whoever_fills_it_in():
    schemas = json_schema()
    for name, schema in schemas.items():
        assert schema["properties"] and not schema["description"].startswith(
            schema["title"] + "("
        ), name


def test_a_task_with_any_field_damaged_is_refused_or_runs_without_a_fault():
    dice = random.Random(11)
    damage = [
        *(
            "0",
            "-1",
            "x",
            "1/0",
            "9^9^9^9",
            "10^300",
            "0.0001",
            "x = 2",
            "(1, 2)",
            "1:0",
            "why",
            "",
        ),
        *(0, -3, 10**14, 2.5, True, None, [], ["0"], ["x", "1", "0"], {}, {"kind": "calculate"}),
    ]

    def damaged(value):
        if not (isinstance(value, dict | list) and value) or dice.random() < 0.15:
            return dice.choice(damage)
        at = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[at] = damaged(value[at])
        return copy

    ran, graph = 0, misstep.load_graph("mistakes")
    for stored in map(to_json, example_tasks() * 2):
        if not isinstance(task := damaged(stored), dict) or not task:
            continue
        try:
            result = misstep.generate(graph, stem="Answer it.", task=task)
        except InputError:
            continue
        assert not [note for note in result.notes if "failed" in note], task
        ran += 1
    assert ran > 50


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ({"kind": "calculat", "expr": "1 + 2"}, "Did you mean 'calculate'"),
        ({"kind": "calculate"}, "field expr"),
        ({"kind": "calculate", "expr": "__import__('os')"}, "field expr"),
        ({"kind": "calculate", "expr": "1 + 2", "stem": "Add"}, "field stem"),
        ({"kind": "calculate", "expr": "1 + " * 2000 + "1"}, "4000 characters"),
    ],
)
def test_a_bad_task_is_refused_with_its_cause(task, message):
    with pytest.raises(InputError, match=message):
        from_json(task)


def test_the_catalogue_loads_cleanly():
    assert not catalogue().broken
