"""The built-in mistakes, a file for each topic. Every module here is loaded on first use."""
