"""Read questions; write results and quizzes."""
