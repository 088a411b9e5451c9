"""High-school and first-year maths."""
