"""The teacher's app: pages and routes on the HTTP service, over files of saved work."""

from misstep.review.app import link, review_app
from misstep.review.shelf import Shelf

__all__ = ["Shelf", "link", "review_app"]
