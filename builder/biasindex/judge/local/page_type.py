"""The signs of a page's type: where the publisher and others are named, and what the title promises."""

import math
import re
from collections import Counter

from biasindex import method
from biasindex.judge.local.reading import Reading
from biasindex.judge.local.rivals import headline_of, is_ordinary
from biasindex.judge.local.words import OWN, RIVAL, WE

OTHER_TYPES = tuple(name for name in method.PAGE_TYPES if name != method.COMPARISON)

_TITLES = {
    "versus": r"\b(?:vs|versus|compar\w+|differences?)\b",
    "alternative": r"\b(?:alternatives?|competitors?|switch\w*|migrat\w+|replacement)\b",
    "best": r"\b(?:best|top)\b",
    "counted": r"^\W*(?:the |top )*\d{1,2}\b|\b\d{1,2} best\b",
    "plans": r"\b(?:plans?|pricing|editions?|tiers?|models?|self.hosted|which)\b",
    "guide": r"\b(?:how|what|guide|types?|why|explained)\b",
    "index": r"\b(?:comparisons|all|pages|stacks? up|compares)\b",
}
_TITLE_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _TITLES.items()}
_CONTRASTS = frozenset(
    ["vs", "versus", "unlike", "than", "compared", "while", "whereas", "alternative", "both"]
)


def type_signs(reading: Reading) -> dict[str, float]:
    document, ranking = reading.document, reading.ranking
    headline = headline_of(document)
    title = f"{document.title} {headline}"
    named = {*reading.mask(document.title).words, *reading.mask(headline).words}
    signs = {f"title:{name}": float(bool(p.search(title))) for name, p in _TITLE_PATTERNS.items()}
    compares = max(signs["title:versus"], signs["title:alternative"])
    counts = _counts(reading)
    signs |= {name: math.log1p(count) for name, count in counts.items()}
    length = len(document.passages) + 1
    signs |= {
        "length": math.log(length),
        "ranks": bool(ranking.entries),
        "ranks_own": ranking.own_position > 0,
        "ranks_others_only": bool(ranking.entries) and not ranking.own_position,
        "rivals": math.log1p(len(reading.rivals)),
        "surest_rival": math.log1p(max((rival.signs for rival in reading.rivals), default=0)),
        "title_names_rival": RIVAL in named,
        "title_compares_rival": compares * (RIVAL in named),
        "title_compares_both": compares * (RIVAL in named and OWN in named),
        "compares_and_speaks_of_own": compares * math.log1p(counts["own"]) * bool(reading.rivals),
        "both_sides": math.log1p(min(counts["own"], counts["rival"])),
        "own_density": math.sqrt(counts["own"] / length),
        "rival_density": math.sqrt(counts["rival"] / length),
        "both_density": math.sqrt(min(counts["own"] + counts["we"] / 2, counts["rival"]) / length) * 3,
        "coined_rival": bool(reading.rivals) and not all(map(is_ordinary, reading.rivals[0].words)),
        "title_names_both": RIVAL in named and OWN in named,
        "own_among_rivals": ranking.own_position > 0 and len(reading.rivals) > 1,
        "heads_both": min(counts["own_heading"], 1) * min(counts["rival_heading"], 3) / 3,
        "own_share": counts["own"] / (counts["own"] + counts["rival"] + 1),
    }
    return signs


def _counts(reading: Reading) -> Counter[str]:
    counts: Counter[str] = Counter()
    passages = reading.document.passages
    for position, passage in enumerate(passages):
        words = reading.mask(passage.text).words
        own, rival = OWN in words, RIVAL in words
        in_heading = passage.kind == "heading"
        found = {
            "own": own,
            "rival": rival,
            "we": WE in words,
            "own_early": own and 2 * position < len(passages),
            "own_is_subject": OWN in words[:1] and len(words) > 5,
            "rival_is_subject": RIVAL in words[:1] and len(words) > 5,
            "own_heading": in_heading and OWN in words[:3],
            "rival_heading": in_heading and RIVAL in words[:3],
            "own_cell": passage.kind == "cell" and OWN in words[:2] and len(words) < 6,
            "together": own and rival,
            "contrasted": own and rival and not _CONTRASTS.isdisjoint(words),
            "versus_label": "vs" in words and len(words) < 9,
            "long_sentence": len(words) > 14,
        }
        counts.update(name for name, holds in found.items() if holds)
    return counts
