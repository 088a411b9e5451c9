"""Blind guesses, with no known mistake behind them. Every module here is loaded on first use."""
