"""The expressions, rules and equations in a stem, for the readers of higher maths."""

from collections.abc import Iterator

from misstep.maths import Expr, Op, Quantity, Relation, Var, is_literal, unbracketed, variables
from misstep.maths.answers import is_name
from misstep.maths.solving import unknowns
from misstep.reading.stem import Stem, compiled


def expressions(stem: Stem) -> list[Expr]:
    """Those that stand alone, and are more than one number."""
    found = (piece.answer for piece in stem.maths if not piece.pictured)
    exprs = (unbracketed(one.expr) for one in found if isinstance(one, Quantity))
    return [expr for expr in exprs if not is_literal(expr) and not is_name(expr)]


def relations_shown(stem: Stem) -> list[Relation]:
    return [p.answer for p in stem.maths if isinstance(p.answer, Relation) and not p.pictured]


def rules(stem: Stem) -> list[Expr]:
    """The right side of each f(x) = … or y = … in one letter, or else each such expression."""
    defined = [
        line.sides[1]
        for line in relations_shown(stem)
        if line.signs == ("=",) and is_name(line.sides[0]) and _is_rule(*line.sides)
    ]
    return defined or [expr for expr in expressions(stem) if len(variables(expr)) == 1]


def _is_rule(name: Expr, rule: Expr) -> bool:
    return len(variables(rule)) == 1 and (
        isinstance(name, Op) or variables(rule) != variables(name)
    )


def settings(stem: Stem) -> Iterator[tuple[str, Expr]]:
    """Each letter that is given a value, as in x = 3, with the value."""
    for line in relations_shown(stem):
        match line:
            case Relation((Var(name), value), ("=",)) if unknowns(line) == {name} - variables(
                value
            ):
                yield name, value


def in_order_named(stem: Stem, cues: dict[str, str]) -> list[str]:
    """The names whose cues the question has, in the order in which it last has them."""
    last = stem.question.rpartition("?")[0].rpartition(". ")[2] if "?" in stem.question else ""
    for text in last, stem.question:
        found = {name: m.start() for name, cue in cues.items() if (m := compiled(cue).search(text))}
        if found:
            return sorted(found, key=found.__getitem__)
    return []
