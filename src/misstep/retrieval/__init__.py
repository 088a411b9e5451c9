"""Find a question's neighbours in a bank."""
