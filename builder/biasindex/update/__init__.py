"""The weekly run: discover, fetch, read, judge, store."""

from biasindex.update.dry_run import Plan, plan
from biasindex.update.summary import Summary
from biasindex.update.weekly import accept, discard, update

__all__ = ["Plan", "Summary", "accept", "discard", "plan", "update"]
