"""The weekly run: crawl, judge, record, hold, report. `weekly` has the steps in order."""

from biasindex.update.cache import cached_document
from biasindex.update.dry_run import Plan, plan
from biasindex.update.hold import accept, discard
from biasindex.update.report import Summary
from biasindex.update.weekly import update

__all__ = ["Plan", "Summary", "accept", "cached_document", "discard", "plan", "update"]
