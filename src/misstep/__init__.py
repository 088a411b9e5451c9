"""Write the wrong options for maths multiple-choice questions."""
