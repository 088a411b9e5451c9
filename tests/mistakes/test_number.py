"""A task can come from a model or a user, so its fields may be anything that the schema allows."""

import random
from dataclasses import fields
from fractions import Fraction
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from misstep.engine.erring import attempts
from misstep.engine.guarding import Faults
from misstep.maths import Expr, Num, Quantity, parse, read_answer
from misstep.tasks.bounds import Bound, Estimate
from misstep.tasks.factors import Factors
from misstep.tasks.notation import WriteAs
from misstep.tasks.order import Order
from misstep.tasks.percentage import OutOf, Percentage
from misstep.tasks.place_value import Digit, Scale
from misstep.tasks.ratio import Proportion, Share, WriteRatio
from misstep.tasks.rounding import Accuracy, Round

KINDS = [Round, Bound, Estimate, WriteAs, Digit, Scale, Order, Factors, Percentage, OutOf]
KINDS += [WriteRatio, Share, Proportion]
PLAIN = ["0", "1", "7", "40", "100", "3050", "0.5", "0.070", "99.96"]
WRITTEN = [*PLAIN, "-3", "-0.25", "2/3", "12/8", "2 1/3", "15%", "3 × 10^-4", "40 - 7", "x", "√2"]
OPTIONS = ["3", "1/2", "2:3", "1, 2", "1 < 2", "tens", "x + 1", "5 cm", "1/0"]


def anything(hint, rng):
    members = get_args(hint)
    if get_origin(hint) is Literal:
        return rng.choice(members)
    if get_origin(hint) is tuple:
        return tuple(anything(members[0], rng) for _ in range(rng.choice([0, 1, 2, 2, 2, 3, 4])))
    if type(None) in members:
        return rng.choice([None, anything(members[0], rng)])
    if hint is Accuracy or hint in KINDS:
        hints = get_type_hints(hint)
        return hint(**{field.name: anything(hints[field.name], rng) for field in fields(hint)})
    return {
        Expr: parse(rng.choice(WRITTEN)),
        Num: parse(rng.choice(PLAIN)),
        Quantity: Quantity(parse(rng.choice(WRITTEN)), rng.choice(["", "", "", "cm", "m"])),
        Fraction: Fraction(rng.choice(["0", "1", "1", "2", "3", "10", "-20", "1/2", "150"])),
        int: rng.choice([0, 1, 1, 1, 2, -1, 6, 36]),
        bool: rng.random() < 0.3,
        str: rng.choice(["", "", "£", "cm", "xy"]),
    }[hint]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.kind)
def test_no_fields_break_solving_judging_or_erring(kind):
    rng, faults, solved = random.Random(3), Faults(), 0
    for _ in range(400):
        task = anything(kind, rng)
        faults.collect("check", map, task.check, [read_answer(rng.choice(OPTIONS))])
        if task.solution:
            solved += 1
            attempts(task, faults)
        assert not faults, task
    assert solved
