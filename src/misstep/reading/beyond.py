"""Keep the readers of school arithmetic and algebra from being sure of a part of higher maths.

"Integrate 6x^2" has an expression in it, and "∑ from k = 2" an equation, but neither is asked for.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from misstep.reading.readers import Proposal, refiner, sure
from misstep.reading.stem import Stem
from misstep.reading.transcendental import is_higher
from misstep.tasks import Formula, OnExpression, Task
from misstep.tasks.calculus import Derivative, Integral, Limit
from misstep.tasks.conics import Conic
from misstep.tasks.exact_value import Exact
from misstep.tasks.features import Feature
from misstep.tasks.invert import Invert
from misstep.tasks.line import Line
from misstep.tasks.logarithms import LogForm
from misstep.tasks.matrices import Matrices
from misstep.tasks.polynomial_division import PolynomialDivision
from misstep.tasks.radicals import Radical
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.select import Select
from misstep.tasks.series import Series
from misstep.tasks.solve import Solve
from misstep.tasks.system import System
from misstep.tasks.unit_circle import Angle, OtherRatio, Polar

_HIGHER = (
    *(Derivative, Integral, Limit, Conic, Exact, Feature, Invert, LogForm, Matrices, Formula),
    *(PolynomialDivision, Series, Angle, OtherRatio, Polar, Radical),
)
_BEYOND = re.compile(
    r"[∫∑Σ]|sum\{|\blim\b|lim_|integra[lt]|differentia|derivative|d/\(?d[a-z]|d[a-z]/\(?d[a-z]|"
    r"[a-z]'\(|domain|asymptote|matri[xc]|determinant|conjugate|modulus|complex|radian|polar|"
    r"ellipse|hyperbola|directrix|eccentricity|(?:logarithmic|exponential) form|synthetic|"
    r"coefficient.*\)\^(?:[3-9]|\d\d)|\^.*(?:divided by|remainder)|(?:divi|remainder).*\^.* by |"
    r"make a perfect square|binomial square"
)


@lru_cache(maxsize=8)
def _is_beyond(stem: Stem) -> bool:
    return bool(_BEYOND.search(stem.lower))


@refiner
def only_a_part(stem: Stem, task: Task) -> Iterator[Proposal]:
    if isinstance(task, _HIGHER):
        is_partial = "$$" in stem.text  # Delimiters that do not pair up cut its maths in pieces.
    else:
        is_beyond = isinstance(task, OnExpression) and is_higher(task.expr)
        is_partial = is_beyond or _is_beyond(stem)
    if isinstance(task, Solve | Rewrite | System | Invert):
        is_placed = not isinstance(task, System) and stem.says(r"through|contains|lies on")
        is_partial = bool(is_partial or is_placed)
    if isinstance(task, Select) and stem.says(r"\bif\b[^.?]* = .*(?:equivalent|equal) to"):
        is_partial = True
    # An expression that stands alone has lost the heading that said what to do with it.
    is_bare = isinstance(task, Rewrite) and len(stem.outline) == 1 and stem.text[-1] not in "=≡?□"
    if is_partial or is_bare or (isinstance(task, Line) and stem.says("scatter|best fit|close to")):
        yield sure(task, False)
