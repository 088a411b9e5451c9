"""Statistics and probability."""
