"""Run a graph over a file of questions."""
