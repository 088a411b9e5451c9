"""Read, compare and write answers."""

from importlib import import_module
from typing import TYPE_CHECKING

from misstep.maths.answers import (
    Answer,
    Clock,
    Empty,
    Interval,
    Labelled,
    Matrix,
    Point,
    Quantity,
    Ratio,
    Relation,
    Several,
    Words,
)
from misstep.maths.differing import provably_differ
from misstep.maths.finding import Found, Number, find_maths, numbers_in
from misstep.maths.markup import Segment, is_picture, segments
from misstep.maths.numbers import (
    decimal,
    lowest_terms,
    magnitude,
    mixed_number,
    recurring,
    round_figures,
    round_to,
    standard_form,
)
from misstep.maths.options import option_key, same_option
from misstep.maths.polynomial import Monomial, Polynomial
from misstep.maths.reading import parse, read_answer
from misstep.maths.sameness import Sameness
from misstep.maths.style import Style
from misstep.maths.text import plain
from misstep.maths.tree import (
    EULER,
    IMAGINARY,
    INFINITY,
    PI,
    Expr,
    MathsError,
    Num,
    Op,
    Operand,
    Operator,
    Place,
    Var,
    apply,
    beside,
    call,
    decimal_places,
    degrees,
    fraction,
    is_literal,
    mixed,
    num,
    percent,
    replace,
    root,
    unbracketed,
    walk,
)
from misstep.maths.twins import same_question
from misstep.maths.units import CURRENCIES, UNIT, UNITS, Unit, convert, unit_of
from misstep.maths.values import (
    applied,
    approximate,
    branches,
    complex_value,
    distinct,
    equivalent,
    evaluate,
    substitute,
    variables,
)
from misstep.maths.words import NUMBER_WORDS, from_words, place_value, to_words
from misstep.maths.writing import show

__all__ = [
    "CURRENCIES",
    "EULER",
    "IMAGINARY",
    "INFINITY",
    "NUMBER_WORDS",
    "PI",
    "UNIT",
    "UNITS",
    "Answer",
    "Clock",
    "Empty",
    "Expr",
    "Found",
    "Interval",
    "Judge",
    "Labelled",
    "MathsError",
    "Matrix",
    "Monomial",
    "Num",
    "Number",
    "Op",
    "Operand",
    "Operator",
    "Place",
    "Point",
    "Polynomial",
    "Quantity",
    "Ratio",
    "Relation",
    "Sameness",
    "Segment",
    "Several",
    "Style",
    "Unit",
    "Var",
    "Words",
    "applied",
    "apply",
    "approximate",
    "beside",
    "branches",
    "call",
    "complex_value",
    "convert",
    "decimal",
    "decimal_places",
    "degrees",
    "distinct",
    "equivalent",
    "evaluate",
    "find_maths",
    "fraction",
    "from_words",
    "is_literal",
    "is_picture",
    "judge",
    "lowest_terms",
    "magnitude",
    "mixed",
    "mixed_number",
    "num",
    "numbers_in",
    "option_key",
    "parse",
    "percent",
    "place_value",
    "plain",
    "provably_differ",
    "read_answer",
    "recurring",
    "replace",
    "root",
    "round_figures",
    "round_to",
    "same_option",
    "same_question",
    "segments",
    "show",
    "standard_form",
    "substitute",
    "to_words",
    "unbracketed",
    "unit_of",
    "variables",
    "walk",
]

if TYPE_CHECKING:
    from misstep.engine.judging import Judge, judge
else:
    # The judge is offered here with the rest, though it lives in the engine, above maths.
    def __getattr__(name):
        if name not in ("Judge", "judge"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("misstep.engine.judging"), name)
