"""Leaving in a parsed page only what a visitor can see, at once or after opening something."""

from biasindex.read.visibility.css import Css
from biasindex.read.visibility.pruning import keep_what_is_seen

__all__ = ["Css", "keep_what_is_seen"]
