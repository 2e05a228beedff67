"""Say what kind of source each search result is.

from biasindex.sift import SearchResult, Sifter

reply = Sifter().annotate([SearchResult("https://acme.example/blog/best-crms", "The 9 best CRMs")])
print(reply.results[0].quality.tier, reply.hints, reply.as_json())
"""

from biasindex.sift.quality import QualityVector, Signal, Tier
from biasindex.sift.reply import AnnotatedResult, Reply, Verbosity
from biasindex.sift.results import ResultList, SearchResult, parse_results, read_results
from biasindex.sift.settings import SiftSettings
from biasindex.sift.sifter import Sifter

__all__ = [
    "AnnotatedResult",
    "QualityVector",
    "Reply",
    "ResultList",
    "SearchResult",
    "SiftSettings",
    "Sifter",
    "Signal",
    "Tier",
    "Verbosity",
    "parse_results",
    "read_results",
]
