"""Mistakes with averages, charts and probability."""
