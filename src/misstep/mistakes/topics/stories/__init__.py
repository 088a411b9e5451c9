"""Word problems, whose calculation has to be searched for."""
