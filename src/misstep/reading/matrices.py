"""Calculations with matrices and vectors, whether written out or named."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from misstep.maths import MathsError, Matrix, Op, Point, Quantity, Var, parse, unbracketed
from misstep.maths.views import components
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks import exact
from misstep.tasks.matrices import Matrices, Operation
from misstep.tasks.terms import factors, terms_of

Array = Matrix | Point

_CUE = re.compile(r"; |⟨|vector|\bj\b|\dj\b|dot product")
_SPARE_NAMES = "αβγδεζ"
_WORDS: dict[Operation, str] = {
    "determinant": r"determinant|\bdet\b",
    "inverse": r"inverse(?! of matrix b)",
    "transpose": "transpose",
    "unit": "unit vector",
    "magnitude": r"magnitude|length|modulus|\bnorm\b",
    "dot": "dot product|scalar product",
    "cross": "cross product|vector product",
    "product": "product|multiply",
}
_UNSURE = r"\bnot\b|entry|element|\brow\b|solve|value of [a-z]\b|translat|transform|parallel|if "


def _arrays(stem: Stem) -> tuple[dict[str, Array], str]:
    """Each by its name, which is made up if it has none, and the stem with those names in it."""
    named: dict[str, Array] = {}
    text, done = "", 0
    for piece in stem.maths:
        before, shown = stem.text[done : piece.start], stem.text[piece.start : piece.end]
        array, name = piece.answer, re.search(r"\b([A-Za-z]) = $", before)
        if isinstance(array, Quantity) or (
            defined := re.match(r"([a-z]) = (.*\bj.*|.*\dj.*)", shown)
        ):
            name = name if isinstance(array, Quantity) else defined
            with suppress(MathsError):
                expr = parse(shown.rpartition("= ")[2])
                array = Point(
                    components(Quantity(expr), 2 + ("k" in shown)) if "j" in shown else ()
                )
        if (
            isinstance(array, Matrix | Point)
            and array != Point(())
            and len(named) < len(_SPARE_NAMES)
        ):
            letter = name[1] if name else _SPARE_NAMES[len(named)]
            named[letter] = array
            text += before[: -4 if name and name.string == before else None] + (
                "; " if name else letter
            )
            done = piece.end
    return named, text + stem.text[done:]


@reader
def arrays(stem: Stem) -> Iterator[Proposal]:
    if not _CUE.search(stem.lower):
        return
    named, text = _arrays(stem)
    given = tuple(named.values())
    is_vectors = all(isinstance(a, Point) and not a.column for a in given)
    if not given or (is_vectors and not stem.says(r"vector|⟨|\dj\b|\bj\b|dot product")):
        return
    is_sure = not stem.says(_UNSURE)
    written = list(_written(text, named))
    wanted = next((name for name, cue in _WORDS.items() if stem.says(cue)), None)
    for task in written:
        is_whole = len(written) == 1 and wanted in (None, task.operation, "product")
        yield sure(task, is_sure and is_whole)
    if wanted in ("product", "dot", "cross"):
        yield sure(Matrices(wanted, given), is_sure and not written and wanted != "product")
    elif wanted:
        yield from (
            sure(Matrices(wanted, (a,)), is_sure and not given[1:] and not written) for a in given
        )
    scalars = [k for found in stem.find_exprs(r"scalar\D{0,12}?#") if (k := exact(found[0]))]
    if scalars and len(given) == 1:
        yield Matrices("sum", given, (scalars[0],))
    if given[1:] and is_vectors and stem.says(r"initial|terminal|from .* to |vector [a-z]{2}\b"):
        for ends in (given[1], given[0]), given[:2]:
            yield Matrices("sum", ends, (Fraction(1), Fraction(-1)))


def _written(text: str, named: dict[str, Array]) -> Iterator[Matrices]:
    """The calculations on those names, such as 2A - B, AB, A^-1 or |v|."""
    name = f"[{''.join(named)}]"
    term = rf"(?:\(?[\d./]+\)?(?: ×)? ?)?{name}"
    pattern = (
        rf"(?<![\w|])(?:\|{name}\||-?{term}(?:\^\(?-?[12T]\)?|(?: [-+×] | ?){term})*)(?![\w|])"
    )
    for found in dict.fromkeys(re.findall(pattern, text)):
        with suppress(MathsError):
            expr = parse(re.sub(f"(?<={name}) ?(?={name})", " × ", found))
            yield from _operations(expr, named) if isinstance(expr, Op) else ()


def _operations(expr: Op, named: dict[str, Array]) -> Iterator[Matrices]:
    parts = [named.get(p.name) if isinstance(p, Var) else None for p in map(unbracketed, expr.args)]
    first = parts[0]
    if first and expr.op == "abs":
        yield Matrices("magnitude" if isinstance(first, Point) else "determinant", (first,))
    elif first and expr.op == "^":
        power = exact(expr.args[1])
        if power == 2:
            yield Matrices("product", (first, first))
        elif power in (-1, None):
            yield Matrices("inverse" if power else "transpose", (first,))
    elif first and parts[-1] and len(factors(expr)) == 2 and expr.op in "*·":
        # A raised dot and a cross are one sign in plain text.
        kinds: list[Operation] = ["dot", "cross"] if isinstance(first, Point) else ["product"]
        yield from (Matrices(kind, (first, parts[-1])) for kind in kinds)
    elif (terms := terms_of(expr)) and all(t.degree == len(t.letters) == 1 for t in terms):
        operands = tuple(named[term.letters[0][0]] for term in terms if term.letters[0][0] in named)
        yield Matrices("sum", operands, tuple(term.size for term in terms))
