import random

from misstep.engine.erring import attempts
from misstep.engine.guarding import Faults
from misstep.maths import Words, num, read_answer, show
from misstep.tasks.statements import Statements, Wording

MORE = Wording("{A} has {a} more than {B}", (read_answer("A = B + a"),))
TIMES = Wording("{A} has {a} times as many as {B}", (read_answer("A = B × a"),))


def is_true(text, amounts):
    first, _, size, way, *_, second = text.split()
    other = amounts[second] + int(size) if way == "more" else amounts[second] * int(size)
    return amounts[first] == other


def test_verdicts_and_mistakes_agree_with_plain_arithmetic():
    rng, made = random.Random(6), 0
    for _ in range(40):
        amounts = {name: rng.choice((2, 3, 4, 6, 8, 12, 24)) for name in ("Al", "Bo", "Cy")}
        names, negated = {name: num(n) for name, n in amounts.items()}, rng.random() < 0.3
        task = Statements(tuple(rng.sample((MORE, TIMES), 2)), "amounts", names, negated=negated)
        for _ in range(10):
            a, b = rng.sample(sorted(amounts), 2)
            text = rng.choice((MORE, TIMES)).text.format(A=a, B=b, a=rng.randint(2, 4))
            is_right = is_true(text, amounts) != negated
            assert task.check(Words(text)).status == ("right" if is_right else "wrong")
        faults = Faults()
        for attempt in attempts(task, faults):
            assert is_true(show(attempt.slip.answer), amounts) == negated
            made += 1
        assert not faults
    assert made > 100


def test_a_statement_in_other_words_is_not_judged():
    task = Statements((MORE,), "amounts", {"Al": num(3), "Bo": num(5)})
    assert task.check(Words("Al has 2 fewer than Bo")).status == "unknown"
