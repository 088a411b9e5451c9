"""Rank the pooled candidates with a small learned model."""
