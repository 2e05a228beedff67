"""Whether two pages say the same, give or take a date, a serial number or a line."""

import heapq
import re
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from biasindex.read.document import Document
from biasindex.read.title_parts import title_parts

# The share of their word pairs that two texts have in common.
ALIKE_AT = 0.7
_SAMPLED_PAIRS = 128
# A text is compared only with the few that share most of its lowest hashes.
_INDEXED_PAIRS = 32
_NEAREST = 5
_WORD = re.compile(r"\b[^\W\d_]\w*")
_QUALIFIER = re.compile(r" (?:for|in) |\(", re.IGNORECASE)
_NAMES_RIVAL = re.compile(r"\w\W+(?:vs|versus)\W+\w", re.IGNORECASE)
_HEADING_LINE = re.compile(r"^#.*", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class TextFingerprint:
    """`sample` is the lowest hashes of the text's word pairs, in hex. `topic` is whom the page is about."""

    sample: str
    topic: frozenset[str]

    @classmethod
    def of(cls, document: Document, own_words: Collection[str]) -> "TextFingerprint":
        words = [word for word in _WORD.findall(document.markdown.casefold()) if word.isalpha()]
        hashes = {zlib.crc32(f"{one} {other}".encode()) for one, other in pairwise(["", *words])}
        sample = array("I", heapq.nsmallest(_SAMPLED_PAIRS, hashes)).tobytes().hex()
        uses = Counter(_WORD.findall(_HEADING_LINE.sub("", document.markdown)))
        names = {word.lower() for word, count in uses.items() if count > 1 and word.lower() not in uses}
        return cls(sample, _topic_of(document.title, frozenset(names.difference(own_words))))

    @property
    def hashes(self) -> list[int]:
        return array("I", bytes.fromhex(self.sample)).tolist()

    def shares_topic(self, other: "TextFingerprint") -> bool:
        """Pages made from one template about different rivals are different comparisons."""
        return self.topic <= other.topic or other.topic <= self.topic

    def shares_text(self, other: "TextFingerprint") -> bool:
        ours, theirs = set(self.hashes), set(other.hashes)
        lowest = sorted(ours | theirs)[:_SAMPLED_PAIRS]
        return len(ours.intersection(theirs, lowest)) >= ALIKE_AT * len(lowest)


def _topic_of(title: str, names: frozenset[str]) -> frozenset[str]:
    """Without whom or where it is for: "Acme vs Bolt for Dentists" is about Bolt."""
    clauses = [clause for part in title_parts(title) for clause in _QUALIFIER.split(part)]
    return names & distinct_words(" ".join(filter(_NAMES_RIVAL.search, clauses))) or names & distinct_words(
        title
    )


def distinct_words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower().replace("_", " ")))


def alike_groups(fingerprints: Mapping[str, TextFingerprint]) -> list[list[str]]:
    """Every key, in the group of the first whose text is like its own."""
    groups: dict[str, list[str]] = {}
    firsts_by_hash: dict[int, list[str]] = defaultdict(list)
    for key, fingerprint in sorted(fingerprints.items()):
        lowest = fingerprint.hashes[:_INDEXED_PAIRS]
        shared = Counter(chain.from_iterable(firsts_by_hash[value] for value in lowest))
        near = (first for first, _ in shared.most_common() if fingerprint.shares_topic(fingerprints[first]))
        first = next(
            (each for each in islice(near, _NEAREST) if fingerprint.shares_text(fingerprints[each])), key
        )
        groups.setdefault(first, []).append(key)
        if first == key:
            for value in lowest:
                firsts_by_hash[value].append(key)
    return list(groups.values())
