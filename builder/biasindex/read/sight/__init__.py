"""Leaving in a parsed page only what a visitor can see, at once or after opening something."""

from biasindex.read.sight.pruning import keep_what_is_seen
from biasindex.read.sight.rules import Css

__all__ = ["Css", "keep_what_is_seen"]
