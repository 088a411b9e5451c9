"""Choose the options that a teacher would print, from all the candidates."""
