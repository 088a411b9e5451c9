"""Mistakes in calculating."""
