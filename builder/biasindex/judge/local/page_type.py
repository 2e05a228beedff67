"""The signs of a page's type: where the publisher and others are named, and what the title promises."""

import math
import re
from collections import Counter
from itertools import pairwise

from biasindex import method
from biasindex.judge.local.cues import find_cues
from biasindex.judge.local.reading import Reading
from biasindex.judge.local.rivals import headline_of, is_ordinary
from biasindex.judge.local.words import OWN, RIVAL, WE
from biasindex.read.document import Passage
from biasindex.read.ranking.words import word_set

OTHER_TYPES = tuple(name for name in method.PAGE_TYPES if name != method.COMPARISON)

_TITLES = {
    "versus": r"\b(?:vs|versus|compar\w+|differences?)\b",
    "alternative": r"\b(?:alternatives?|competitors?|switch\w*|migrat\w+|replacement)\b",
    "best": r"\b(?:best|top)\b",
    "counted": r"^\W{0,5}(?:the |top ){0,2}\d{1,2}\b|\b\d{1,2} best\b",
    "plans": r"\b(?:plans?|pricing|editions?|tiers?|models?|self.hosted|which)\b",
    "guide": r"\b(?:how|what|guide|types?|why|explained)\b",
    "index": r"\b(?:comparisons|all|pages|stacks? up|compares)\b",
    "partner": r" \+ |\b(?:integrat\w+|connect|story|case study|partner\w*|acquires|import|announc\w+)\b",
}
_TITLE_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _TITLES.items()}
_CONTRASTS = word_set("vs versus unlike than compared while whereas alternative both")
_POINTERS = word_set("vs versus alternative alternatives switching")
_JOINING = word_set("integration connect connection sync integrate integrates install")
_KINDS_OF_PRODUCT = {(word, RIVAL) for word in ("a", "an", "traditional", "typical", "most", "any")}
_FAULTS = word_set("not lacks limited smear costly drawback")


def type_signs(reading: Reading) -> dict[str, float]:
    counts = _passage_counts(reading)
    length = len(reading.document.passages) + 1
    signs = {name: math.log1p(count) for name, count in counts.items()}
    signs |= {f"{name}:share": count / length for name, count in counts.items()}
    signs |= {
        "length": math.log(length),
        "both_sides": math.log1p(min(counts["own"], counts["rival"])),
        "both_sides:share": min(counts["own"] + counts["we"] / 2, counts["rival"]) / length,
        "heads_both": min(counts["own_heading"], 1) * min(counts["rival_heading"], 3) / 3,
        "own_of_named": counts["own"] / (counts["own"] + counts["rival"] + 1),
        "kinds_of_rival": counts["rival_is_a_kind"] / (counts["rival"] + 1),
        "faults_of_rival": counts["rival_faulted"] / (counts["rival"] + 1),
    }
    signs |= _title_signs(reading, counts["own"]) | _rival_signs(reading)
    is_brand = (
        signs["main_rival_is_coined"] and signs["main_rival_in_lower_case"] + signs["kinds_of_rival"] < 0.2
    )
    pits_against = (
        signs["title_compares_rival"] and not signs["ranks_others_only"] and counts["own_is_subject"]
    )
    return signs | {
        "rival_is_a_brand": is_brand,
        "head_to_head": is_brand and signs["title_compares_both"],
        "pits_own_against_a_brand": bool(is_brand and pits_against) * signs["own_of_named"],
    }


def _title_signs(reading: Reading, own_mentions: int) -> dict[str, float]:
    titles = reading.document.title[:300], headline_of(reading.document)[:300]
    named = {word for title in titles for word in reading.mask(title).words}
    signs = {
        f"title:{name}": float(any(map(found.search, titles))) for name, found in _TITLE_PATTERNS.items()
    }
    compares = max(signs["title:versus"], signs["title:alternative"])
    return signs | {
        "title_names_rival": RIVAL in named,
        "title_names_both": RIVAL in named and OWN in named,
        "title_compares_rival": compares * (RIVAL in named),
        "title_compares_both": compares * (RIVAL in named and OWN in named),
        "compares_and_speaks_of_own": compares * math.log1p(own_mentions) * bool(reading.rivals),
    }


def _rival_signs(reading: Reading) -> dict[str, float]:
    ranking, rivals, text = reading.ranking, reading.rivals, reading.document.markdown
    main = rivals[0] if rivals else None
    return {
        "ranks": bool(ranking.entries),
        "ranks_own": ranking.own_position > 0,
        "ranks_others_only": bool(ranking.entries) and not ranking.own_position,
        "own_among_rivals": ranking.own_position > 0 and len(rivals) > 1,
        "rivals": math.log1p(len(rivals)),
        "main_rival": math.log1p(main.signs) if main else 0,
        "main_rival_is_coined": main is not None and not all(map(is_ordinary, main.words)),
        # A method such as Kanban is also written in lower case; a brand seldom is.
        "main_rival_in_lower_case": text.count(f" {main.name.lower()} ") / (text.count(main.name) + 1)
        if main
        else 0,
    }


def _passage_counts(reading: Reading) -> Counter[str]:
    counts: Counter[str] = Counter()
    passages = reading.document.passages
    for position, passage in enumerate(passages):
        found = _passage_signs(passage, reading.mask(passage.text).words)
        found["own_early"] = found["own"] and 2 * position < len(passages)
        counts.update(name for name, holds in found.items() if holds)
    return counts


def _passage_signs(passage: Passage, words: tuple[str, ...]) -> dict[str, bool]:
    own, rival = OWN in words, RIVAL in words
    in_heading = passage.kind == "heading"
    return {
        "own": own,
        "rival": rival,
        "we": WE in words,
        "own_is_subject": OWN in words[:1] and len(words) > 5,
        "rival_is_subject": RIVAL in words[:1] and len(words) > 5,
        "own_heading": in_heading and OWN in words[:3],
        "rival_heading": in_heading and RIVAL in words[:3],
        "own_cell": passage.kind == "cell" and OWN in words[:2] and len(words) < 6,
        "together": own and rival,
        "contrasted": own and rival and not _CONTRASTS.isdisjoint(words),
        # "A VPN" is a kind of product, not a rival.
        "rival_is_a_kind": any(pair in _KINDS_OF_PRODUCT for pair in pairwise(words)),
        "joined": rival and not _JOINING.isdisjoint(words),
        "rival_faulted": rival and any(cue in _FAULTS for _, cue in find_cues(words)),
        "pointer": len(words) < 12 and not _POINTERS.isdisjoint(words),
        "long_sentence": len(words) > 14,
    }
