"""The algebra in a stem, sorted once for the readers that rewrite, substitute and solve."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from misstep.maths import (
    Answer,
    Expr,
    Num,
    Op,
    Point,
    Quantity,
    Relation,
    Var,
    plain,
    read_answer,
    segments,
    variables,
    walk,
)
from misstep.maths.solving import unknowns
from misstep.reading.stem import MARK, Stem, compiled

MAX_STATEMENTS = 6
SUBJECT = r"mak(?:e|es|ing) (?:the [a-z ]{3,20}?,? )?@,? the|@ (?:as the subject|in terms of)|for @"
"""Where a formula's new subject is named, for `Algebra.letter_after`."""
INTO_THE_FORMULA = r"substitut\w+ in(?:to)? the quadratic formula"

_ELEMENTARY = frozenset(["+", "-", "*", "·", "÷", "/", "^", "root", "neg", "mixed", "()", "of"])
_ASIDE = (
    r"\b(?:not|never|cannot|incorrect\w*|wrong\w*|false|errors?|mistakes?|who|says?|steps?|first|"
    r"next|method|how|why|approx\w*|estimat\w+|iterat\w+|domain|range|degree|graph\w*|axis|"
    r"gradient|intercepts?|vertex|turning|undefined|excluded|restrict\w*|remainder|derivative|"
    r"limit|sequence|nth|inverse|statements?|true|complex|imaginary|quadrant|modul\w+|picture|"
    r"table|replaces?|missing|always|coefficients?|numerator|denominator|least|greatest|most|"
    r"maximum|minimum|twice|double|half|square of|reciprocal|opposite|more|less|hcf|lcm|lcd|"
    r"angle|area|perimeter|volume|length|mean|ratio|percent\w*|check\w*|constant|except|"
    r"help|need|which (?:of these )?(?:equations?|systems?) (?:has|is)|box|appear)\b"
)
"""With any of these words, a stem may be asking about something other than the plain result."""
_BOILERPLATE = (
    r"(?:if|when) (?:it|they|this|the \w+)[\w ]{0,30}, (?:enter|write|say|state)[^.]*|"
    r"(?:do|does) not (?:use|contain|have|leave)[^.]*|(?:assum\w+|where) [^.?]*(?:zero|positive)|"
    r"(?:hcf|common factor)(?= (?:from|out))|graph the solution\w*|and check\w*|"
    r"positive (?:exponents|indices|powers)|by graphing|(?<!\w)how (?:\w+ ){1,3}write|"
    rf"^step {MARK}|square of the binomial"
)


@dataclass
class Algebra:
    """A stem's expressions and statements that have letters, each once."""

    stem: Stem
    exprs: list[Expr] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    """Other than those that only give a letter its value."""
    values: dict[str, Expr] = field(default_factory=dict)
    spare: int = 0
    """How many other pieces of maths it has."""

    def __bool__(self) -> bool:
        return bool(self.exprs or self.relations or self.values)

    def is_plain(self, *allowed: str) -> bool:
        """Whether it has no spare numbers, and no words that change what is asked but these."""
        words = compiled("|".join([_BOILERPLATE, *allowed])).sub(" ", self.stem.outline)
        return not self.spare and not compiled(_ASIDE).search(words)

    def letter_after(self, pattern: str, letters: frozenset[str]) -> str:
        """The one of `letters` that stands at `@` in a pattern, in either case if that is clear."""
        lone = r"\(?([^\W\d_](?:_\w)?)\)?(?![\w(^/]| ?[-+=×÷] ?[\w(])"
        for match in compiled(f"(?i:{pattern})".replace("@", lone)).finditer(self.stem.text):
            name = match[match.lastindex or 0]
            if found := letters & {name} or letters & {name.swapcase()}:
                return min(found)
        return ""


def is_elementary(*exprs: Expr) -> bool:
    """Whether they have no functions or absolute values."""
    for _, node in (found for expr in exprs for found in walk(expr)):
        if isinstance(node, Op) and node.op not in _ELEMENTARY:
            return False
    return True


def _pieces(stem: Stem) -> Iterator[tuple[Answer, int]]:
    """Equations that are set side by side can run together, and their delimiters part them."""
    for piece in stem.maths:
        if isinstance(piece.answer, Relation) and piece.answer.signs.count("=") > 1:
            whole = stem.text[piece.start : piece.end].replace(" ", "")
            spans = (part.text for part in segments(stem.stem) if part.kind == "maths")
            parts = [read_answer(f"\\({s}\\)") for s in spans if plain(s).replace(" ", "") in whole]
            if len(parts) == len(piece.answer.signs) and all(
                isinstance(p, Relation) for p in parts
            ):
                yield from ((part, piece.start) for part in parts)
                continue
        yield piece.answer, piece.start


@lru_cache(maxsize=64)
def algebra(stem: Stem) -> Algebra:
    """The result is shared: do not change it."""
    found = Algebra(stem)
    for answer, start in _pieces(stem):
        match answer:
            case Relation((Var(name), value), ("=",)) if not variables(value) and name != "?":
                found.spare += found.values.setdefault(name, value) != value
            case Relation((expr, Var("?")), ("=" | "≡",)) | Quantity(expr, "") if variables(
                expr
            ) - {"?"}:
                found.exprs += [expr] * (expr not in found.exprs)
            case Relation((Var(), left, right), ("=", sign)) if sign != "=" and variables(left):
                found.relations.append(Relation((left, right), (sign,)))
            case Relation() as relation if unknowns(relation) - {"?"}:
                found.relations += [relation] * (relation not in found.relations)
            case Quantity(Num()) if compiled(r"(?:step|question|^) ?$").search(
                stem.lower, 0, start
            ):
                pass
            case Quantity(Num()) if compiled(r"\d+ ?(?:decimal pl|d\.? ?p\b|sig|s\.? ?f\b)").match(
                stem.lower, start
            ):
                pass
            case Point(coords) if all(isinstance(coord, Var) for coord in coords):
                pass
            case _:
                found.spare += 1
    if len(found.exprs) + len(found.relations) > MAX_STATEMENTS:
        return Algebra(stem)
    if found:
        for match in compiled(
            rf"\b([a-z]) (?:is|equals|is equal to|be) ({MARK})(?! \w+ than)"
        ).finditer(stem.outline):
            (said,) = stem.marked(match[2])
            if isinstance(said, Quantity) and not variables(said.expr):
                found.values[match[1]] = said.expr
                found.spare -= 1
    return found
