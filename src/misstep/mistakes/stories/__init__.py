"""Mistakes in word problems."""
