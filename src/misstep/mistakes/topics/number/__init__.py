"""Place value, rounding, conversions, percentages, factors, ratio and proportion."""
