"""Records, state, prompts, the reply parser and errors."""
