"""The built-in mistakes, a file for each topic. Every module below is loaded on first use."""
