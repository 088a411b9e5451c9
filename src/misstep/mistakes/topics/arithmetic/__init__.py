"""Calculations: the four operations, fractions, decimals, negatives, powers and roots."""
