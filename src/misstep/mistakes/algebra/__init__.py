"""Mistakes with letters: rewriting, substituting, solving and writing from words."""
