"""Tune a model on a bank: to write distractors (FT), to answer (SB), or to rank pairs."""

from misstep.training.job import Trained, train, write_hosted_files

__all__ = ["Trained", "train", "write_hosted_files"]
