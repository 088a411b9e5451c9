"""Score and compare distractors."""
