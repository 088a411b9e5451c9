"""Mistakes with numbers: place value, rounding, forms, factors, percentages and ratio."""
