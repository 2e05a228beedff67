"""What the model sees of a page: named features with values. Fitting and classifying both use this."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from biasindex.sift.offline.documentation import is_own_documentation
from biasindex.sift.offline.lexicon import PhraseFinder, load_table, split_phrases
from biasindex.sift.offline.result_parts import ResultParts
from biasindex.sift.quality import COMMERCIAL_TIERS

CUES = load_table("cues.toml")
OWN_DOCUMENTATION = "own_documentation"
# The fit shrinks all weights alike, so a feature that enters larger is trusted on fewer examples.
_SHAPE_SCALE = 0.7
_WORD_SCALE = 2.0
_OWNER_SCALE = 4.0
_PAIR_SCALE = 1.5
_LEAN_SCALE = 1.5
_ALWAYS_SCALE = 3.0

_PLACES = ("sections", "slug", "title", "byline", "text")
_SELLER = {name for name, cue in CUES.items() if cue.get("leans") in COMMERCIAL_TIERS}
_NOT_A_SELLER = {name for name, cue in CUES.items() if cue.get("leans") == "independent_editorial"}
_PUBLISHERS = ("news", "magazine", "reference", "reviews")
_SUFFIX_KINDS = {"org": "org", "org.uk": "org", "org.au": "org"}
_SUFFIX_KINDS |= dict.fromkeys(("io", "ai", "app", "so", "co", "cloud", "dev", "tech"), "startup")
_SUFFIX_KINDS |= dict.fromkeys(("xyz", "info", "site", "online", "top", "click", "biz", "buzz"), "cheap")
_CITATION = re.compile(r"/10\.\d{4,5}/|/(?:vol|issue)-?\d{1,3}/")
_PATH_SHAPES = {
    "dated": re.compile(r"/20\d\d/(?:\d\d?|[a-z]{3})/"),
    "numbered": re.compile(r"\d{5}"),
    "html": re.compile(r"\.html?$"),
    "pdf": re.compile(r"\.pdf$"),
    "closing_slash": re.compile(r"./$"),
    "locale": re.compile(r"^/(?:en|us|[a-z]{2}[-_][a-zA-Z]{2})/"),
}


def _phrases(cue: dict[str, Any]) -> list[str]:
    phrases = split_phrases(cue["phrases"])
    return phrases + [f"{phrase}s" for phrase in phrases if cue.get("plurals")]


def _phrases_in(place: str) -> dict[str, list[str]]:
    return {name: _phrases(cue) for name, cue in CUES.items() if place in cue["in"]}


_FINDERS = {place: PhraseFinder(_phrases_in(place)) for place in _PLACES}
_IN_NAME = {name: re.compile("|".join(map(re.escape, parts))) for name, parts in _phrases_in("name").items()}


@dataclass(frozen=True, slots=True)
class Features:
    """`cues` maps each cue that was found to its phrases."""

    values: dict[str, float]
    cues: dict[str, set[str]]


def features_of(page: ResultParts) -> Features:
    cues = _find_cues(page)
    values = dict.fromkeys((f"shape:{shape}" for shape in _shapes(page)), _SHAPE_SCALE)
    for name, phrases in cues.items():
        values[f"cue:{name}"] = strength = math.sqrt(len(phrases))
        if tier := CUES[name].get("leans"):
            values[f"leans:{tier}"] = values.get(f"leans:{tier}", 0) + _LEAN_SCALE * strength
    form = _form(page, cues)
    values["always"] = _ALWAYS_SCALE
    values[f"form:{form}"] = 1.0
    values[f"owner:{page.owner or 'unlisted'}"] = _OWNER_SCALE if page.owner else 1.0
    if is_own_documentation(page, cues):
        values[OWN_DOCUMENTATION] = _OWNER_SCALE
    group = _owner_group(page, cues)
    values[f"pair:{group}+{form}"] = _PAIR_SCALE
    values[f"group:{group}"] = _PAIR_SCALE
    if not page.owner and _NOT_A_SELLER & cues.keys() and not _SELLER & cues.keys():
        values["only_editorial_cues"] = _PAIR_SCALE
    sections = [word for section in page.sections for word in section]
    for place, words in (("section", sections), ("title", page.title), ("text", page.description)):
        distinct = set(words)
        values |= {f"{place}:{word}": _WORD_SCALE / math.sqrt(len(distinct) + 2) for word in distinct}
    return Features(values, cues)


def _find_cues(page: ResultParts) -> dict[str, set[str]]:
    places = [("sections", words) for words in page.sections]
    places += [("slug", page.slug), ("title", page.title), ("text", page.title), ("text", page.description)]
    places.append(("byline", page.byline))
    cues = defaultdict(set)
    for place, words in places:
        for name, phrase in _FINDERS[place].find(words):
            cues[name].add(phrase)
    if citation := _CITATION.search(page.path):
        cues["paper"].add(citation[0])
    if not page.owner:
        for name, pattern in _IN_NAME.items():
            if found := pattern.search(f"{page.name}.{page.suffix}"):
                cues[name].add(found[0])
    return dict(cues)


def _shapes(page: ResultParts) -> list[str]:
    depth = len([part for part in page.path.split("/") if part])
    brand = page.name.replace("-", "")
    shapes = {
        f"depth_{min(depth, 3)}": True,
        f"suffix_{_SUFFIX_KINDS.get(page.suffix)}": page.suffix in _SUFFIX_KINDS,
        "short_slug": len(page.slug) <= 2,
        "long_slug": len(page.slug) >= 6,
        "short_headline": len(page.headline) <= 3,
        "long_headline": len(page.headline) >= 9,
        "short_name": len(page.name) <= 8,
        "long_name": len(page.name) >= 15,
        "year": "2000" in page.title,
        "counted": "0" in page.headline[:2],
        "no_words": len(page.title) + len(page.description) <= 2,
        "brand_in_headline": brand in "".join(page.headline),
        "brand_in_description": brand in "".join(page.description),
        "brand_in_title": brand in "".join(page.title),
        "repeats_headline": len(page.headline) > 3
        and " ".join(page.headline[:4]) in " ".join(page.description),
        "merchant_tag": "srsltid=" in page.query,
    }
    shapes |= {name: bool(pattern.search(page.path)) for name, pattern in _PATH_SHAPES.items()}
    return [name for name, holds in shapes.items() if holds]


def _form(page: ResultParts, cues: dict[str, set[str]]) -> str:
    """What sort of page it is, whoever publishes it: the first that fits."""
    picks = not {"best", "review", "discount"}.isdisjoint(cues)
    forms = {
        "thread": "forum" in cues,
        "manual": "docs" in cues,
        "buying_advice": picks and not {"goods", "tested", "discount"}.isdisjoint(cues),
        "pastime_list": picks and "pastime" in cues,
        "business_list": (picks or "rivals" in cues) and "business" in cues,
        "course": "course" in cues,
        "study": "study" in cues or "paper" in cues,
        "list": picks,
        "offer": "shop" in cues or len(page.slug) <= 1,
    }
    return next((name for name, fits in forms.items() if fits), "article")


def _owner_group(page: ResultParts, cues: dict[str, set[str]]) -> str:
    if page.owner:
        return "publisher" if page.owner in _PUBLISHERS else page.owner
    if page.is_org:
        return "org"
    return "blog" if "blog" in cues or "resources" in cues else "unlisted"
