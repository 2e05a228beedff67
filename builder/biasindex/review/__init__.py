"""The editor's desk, the labels that come of it, and the letter to a vendor."""

from biasindex.review.app import open_desk
from biasindex.review.labels import export_labels
from biasindex.review.notice import write_notice

__all__ = ["export_labels", "open_desk", "write_notice"]
