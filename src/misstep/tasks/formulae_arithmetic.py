"""Small facts of arithmetic that are used as formulas."""

from misstep.tasks.formula import formula

formula("reciprocal", "1/a", "the reciprocal of a")
formula("opposite", "-a", "the opposite, or additive inverse, of a")
formula("count_up", "a + [n - 1]*d", "the nth number said when counting up from a in steps of d")
formula("count_down", "a - [n - 1]*d", "the nth number said when counting down from a in d's")
