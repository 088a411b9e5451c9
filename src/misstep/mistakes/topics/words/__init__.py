"""Options that are verdicts or terms."""
