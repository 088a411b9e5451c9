"""The engine: understand a question, and then err."""

from misstep.engine.analysis import Analysis, analyse
from misstep.engine.judging import Judge, judge, judge_of

__all__ = ["Analysis", "Judge", "analyse", "judge", "judge_of"]
