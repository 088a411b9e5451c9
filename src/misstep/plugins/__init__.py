"""Base LLMs, found by name."""
