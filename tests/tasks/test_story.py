import random
from fractions import Fraction

import pytest

from misstep.engine.erring import attempts
from misstep.engine.guarding import Faults
from misstep.maths import Op, Relation, Var, evaluate, num, parse, read_answer
from misstep.tasks.number_sentence import NumberSentence, calculation_in
from misstep.tasks.schema import from_json, to_json
from misstep.tasks.story import Amount, Story

DOING = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "÷": lambda a, b: a / b if b else None,
}


def calculation(rng, size):
    if size == 1:
        value = rng.randint(0, 40)
        return num(value), Fraction(value)
    left = rng.randint(1, size - 1)
    (a, x), (b, y), op = calculation(rng, left), calculation(rng, size - left), rng.choice("+-*÷")
    return Op(op, (a, b)), None if x is None or y is None else DOING[op](x, y)


def test_what_is_left_over_agrees_with_counting_out_the_groups():
    rng = random.Random(1)
    for _ in range(100):
        total, size = rng.randint(1, 90), rng.randint(2, 12)
        groups = [min(size, total - start) for start in range(0, total, size)]
        full = groups.count(size)
        expected = {"up": len(groups), "down": full, "remainder": sum(groups[full:])}
        for leftover, answer in expected.items():
            assert Story(num(total) / size, leftover=leftover).solution.answer == answer


def test_any_story_is_solved_and_got_wrong_without_a_fault():
    rng = random.Random(2)
    for _ in range(120):
        expr, value = calculation(rng, rng.randint(1, 5))
        amounts = tuple(Amount(num(rng.randint(0, 40)), "$", used=bool(n)) for n in range(3))
        task = Story(expr, amounts, rng.choice(["", "", "up", "remainder"]), rng.choice(["", "$"]))
        if value is None:
            assert task.solution is None
            continue
        if not task.leftover:
            assert evaluate(task.solution.calculation) == value
        faults = Faults()
        attempts(task, faults)
        assert not faults
        assert to_json(from_json(to_json(task))) == to_json(task)


def test_a_sentence_finds_the_number_that_was_hidden():
    rng = random.Random(3)
    for _ in range(100):
        hidden, a, b = (Fraction(rng.randint(2, 30)) for _ in range(3))
        first, second = rng.choice("+-*÷"), rng.choice("+-*÷")
        step = rng.choice((1, -1))
        expr = Op(second, (Op(first, (Var("n"), num(a))[::step]), num(b)))
        result = DOING[second](DOING[first](*(hidden, a)[::step]), b)
        assert evaluate(calculation_in(Relation((expr, num(result))), ())) == hidden


@pytest.mark.parametrize(
    ("option", "status"),
    [
        ("42 ÷ 6 = 7", "right"),
        ("7 × 6 = 42", "right"),
        ("6 × n = 42", "right"),
        ("7, because 42 ÷ 6 = 7", "right"),
        ("6 + 1 = 7", "unknown"),
        ("42 - 6 = 36", "wrong"),
        ("6 + n = 42", "wrong"),
        ("8, because 42 ÷ 6 = 8", "wrong"),
    ],
)
def test_another_way_to_the_same_number_is_never_called_wrong(option, status):
    assert NumberSentence(parse("42 ÷ 6"), "equation").check(read_answer(option)).status == status


def test_a_calculation_in_any_form_is_read_back_as_itself():
    rng = random.Random(5)
    for _ in range(150):
        a, b, c = map(num, rng.sample(range(2, 60), 3))
        expr = Op(rng.choice("+*"), (Op(rng.choice("+*"), (a, b)), c))
        form = rng.choice(["expression", "equation", "reversed", "undone", "open", "because"])
        task = NumberSentence(expr, form, "n", form in ("equation", "because"))
        assert task.check(task.solution.answer).status == "right", task
        assert task.check(task.written(expr + 1)).status == "wrong", task
