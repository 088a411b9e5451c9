"""Distractors and diagnosis over HTTP: a FastAPI app, and a server to run it."""

from misstep.service.access import Access
from misstep.service.app import create_app
from misstep.service.limits import Limits
from misstep.service.listening import listen, run

__all__ = ["Access", "Limits", "create_app", "listen", "run"]
