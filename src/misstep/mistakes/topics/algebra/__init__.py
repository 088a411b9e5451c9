"""Expressions, equations, inequalities, sequences and graphs."""
