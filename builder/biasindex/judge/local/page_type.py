"""The signs of a page's type: where its publisher and others are named, and what the encoder makes of it."""

import math
import re
from collections import Counter

import numpy as np

from biasindex import method
from biasindex.judge.local.encoder import Floats
from biasindex.judge.local.heads import Trees
from biasindex.judge.local.reading import Reading
from biasindex.judge.local.rivals import is_ordinary
from biasindex.read.ranking.titles import announces_ranking, compares

_TYPES = list(method.PAGE_TYPES)
_COMPARISON = _TYPES.index(method.COMPARISON)
_SHORT_CHARS = 60


def type_signs(reading: Reading, naming: Trees) -> dict[str, float]:
    logits = reading.type_logits
    outline = logits[_COMPARISON] - np.logaddexp.reduce(np.delete(logits, _COMPARISON))
    signs = naming_signs(reading)
    return signs | {"outline": float(outline), "naming": naming.score(signs)}


def naming_signs(reading: Reading) -> dict[str, float]:
    """These need no encoder."""
    page, ranking, rivals = reading.page, reading.ranking, reading.rivals
    rival = re.compile("|".join(re.escape(rival.name) for rival in rivals) or "(?!)")
    counts = _passage_counts(reading, rival)
    length, title = len(page.passages) + 1, page.document.title[:300]
    rival_in_title = rival.search(title) is not None
    is_brand = bool(rivals) and not all(map(is_ordinary, rivals[0].words))
    signs = {name: math.log1p(count) for name, count in counts.items()}
    return signs | {
        "length": math.log(length),
        "own_share": math.sqrt(counts["own"] / length),
        "own_of_named": counts["own"] / (counts["own"] + counts["rival"] + 1),
        "both_sides": math.sqrt(min(counts["own"], counts["rival"]) / length),
        "heads_both": min(counts["own_heading"], 1) * min(counts["rival_heading"], 3) / 3,
        "title_compares": compares(title),
        "title_ranks": announces_ranking(title),
        "title_names_own": page.title_names_publisher,
        "title_names_rival": rival_in_title,
        "title_compares_both": compares(title) and rival_in_title and page.title_names_publisher,
        "ranks_own": ranking.own_position > 0,
        "ranks_own_among_rivals": ranking.confidence is not None,
        "ranks_others_only": bool(ranking.entries) and not ranking.own_position,
        "rivals": math.log1p(len(rivals)),
        "main_rival": math.log1p(rivals[0].signs) if rivals else 0,
        "main_rival_is_a_brand": is_brand,
    }


def _passage_counts(reading: Reading, rival: re.Pattern[str]) -> Counter[str]:
    counts = Counter(own=0)
    page = reading.page
    for number, (passage, own) in enumerate(zip(page.passages, page.names_publisher, strict=True)):
        other, is_short = rival.search(passage.spelled) is not None, len(passage.text) < _SHORT_CHARS
        counts.update(
            own=own,
            rival=other,
            together=own and other and not is_short,
            pointers=own and other and is_short and passage.kind != "row",
            own_early=own and 2 * number < len(page.passages),
            own_heading=own and not other and passage.kind == "heading",
            rival_heading=other and not own and passage.kind == "heading",
            own_row=own and passage.kind == "row",
            header_together=own and other and passage.kind == "header",
        )
    return counts


def likeliest_other_type(logits: Floats) -> str:
    others = (name for name in _TYPES if name != method.COMPARISON)
    return max(others, key=lambda name: logits[_TYPES.index(name)])
