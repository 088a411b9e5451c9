"""Students' mistakes as programs."""
