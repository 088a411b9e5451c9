"""Read word problems: find the calculation that a story tells and does not show."""
