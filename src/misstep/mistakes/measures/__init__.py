"""Mistakes with units, time, shapes and angles."""
