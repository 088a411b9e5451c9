"""A student paper and its answer sheet, to print or as Word."""
