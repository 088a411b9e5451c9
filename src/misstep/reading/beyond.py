"""Keep the readers of school arithmetic and algebra from being sure of a part of higher maths.

"Integrate 6x^2" has an expression in it, and "∑ from k = 2" an equation, but neither is asked for.
"""

import re
from collections.abc import Iterator

from misstep.reading.readers import Proposal, refiner, sure
from misstep.reading.stem import Stem
from misstep.reading.transcendental import is_higher
from misstep.tasks import Formula, OnExpression, Task
from misstep.tasks.calculus import Derivative, Integral, Limit
from misstep.tasks.conics import Conic
from misstep.tasks.exact_value import Exact
from misstep.tasks.features import Feature
from misstep.tasks.growth import Growth
from misstep.tasks.invert import Invert
from misstep.tasks.logarithms import LogForm
from misstep.tasks.matrices import Matrices
from misstep.tasks.polynomial_division import PolynomialDivision
from misstep.tasks.radicals import Radical
from misstep.tasks.series import Series
from misstep.tasks.unit_circle import Angle, OtherRatio, Polar

_HIGHER = (
    *(Derivative, Integral, Limit, Conic, Exact, Feature, Invert, LogForm, Matrices, Formula),
    *(PolynomialDivision, Series, Angle, OtherRatio, Polar, Radical, Growth),
)
_BEYOND = re.compile(
    r"[∫∑Σ]|sum\{|\blim\b|lim_|integra[lt]|differentia|derivative|d/\(?d[a-z]|d[a-z]/\(?d[a-z]|"
    r"[a-z]'\(|domain|asymptote|matri[xc]|determinant|conjugate|modulus|complex|radian|polar|"
    r"ellipse|hyperbola|directrix|eccentricity|(?:logarithmic|exponential) form|synthetic|"
    r"coefficient.*\)\^(?:[3-9]|\d\d)|\^.*(?:divided by|remainder)|(?:divi|remainder).*\^.* by "
)


@refiner
def only_a_part(stem: Stem, task: Task) -> Iterator[Proposal]:
    if isinstance(task, _HIGHER):
        is_partial = "$$" in stem.text  # Delimiters that do not pair up cut its maths in pieces.
    else:
        is_beyond = isinstance(task, OnExpression) and is_higher(task.expr)
        is_partial = is_beyond or bool(_BEYOND.search(stem.lower))
    if is_partial:
        yield sure(task, False)
