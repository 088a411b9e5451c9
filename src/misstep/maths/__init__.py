"""Read, compare and write answers."""
