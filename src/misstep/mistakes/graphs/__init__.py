"""Mistakes with functions, sequences, coordinates and graphs."""
