"""A page's main ranking: its list of three or more named products, offered as choices."""

from biasindex.read.ranking.choose import Ranking, find_ranking

__all__ = ["Ranking", "find_ranking"]
