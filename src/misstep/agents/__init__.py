"""A graph as a tool for other programs."""
