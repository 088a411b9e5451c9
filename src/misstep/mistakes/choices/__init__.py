"""Mistakes in choosing by a condition, and in judging claims."""
