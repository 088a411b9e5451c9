"""Our trees as SymPy's, built node by node, for tests that need a second opinion."""

import sympy

from misstep.maths import Num, Var

_CONSTANTS = {"pi": sympy.pi, "euler": sympy.E, "imaginary": sympy.I, "infinity": sympy.oo}
_OPERATORS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    **dict.fromkeys(("*", "·", "of"), lambda a, b: a * b),
    **dict.fromkeys(("÷", "/"), lambda a, b: a / b),
    "^": lambda a, b: a**b,
    "root": lambda a, b: sympy.real_root(a, b) if b.is_odd else a ** (1 / b),
    "neg": lambda a: -a,
    "()": lambda a: a,
    "%": lambda a: a / 100,
    "mixed": lambda whole, top, bottom: whole + top / bottom,
    "abs": sympy.Abs,
    "°": lambda a: a * sympy.pi / 180,
    "ln": sympy.log,
    "log": lambda a, base=10: sympy.log(a, base),
    "!": sympy.factorial,
    "C": sympy.binomial,
    "P": sympy.ff,
}


def symbol(name):
    return sympy.Symbol(name, real=True)


def to_sympy(expr):
    if isinstance(expr, Num):
        return sympy.Rational(expr.value.numerator, expr.value.denominator)
    if isinstance(expr, Var):
        return _CONSTANTS[expr.name] if expr.name in _CONSTANTS else symbol(expr.name)
    function = _OPERATORS.get(expr.op) or getattr(sympy, expr.op.replace("arc", "a"))
    return function(*map(to_sympy, expr.args))
