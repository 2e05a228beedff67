"""Finding a maker's own documentation, on any host, by where a page stands and how it is titled."""

import re
from collections.abc import Collection

from biasindex.sift.offline.result_parts import ResultParts

_MANUAL = {"docs", "doc", "documentation", "manual", "manuals", "man", "readthedocs"}
# Tutorial sites have these folders too, so the title must also name the site.
_HELP = {"help", "developer", "developers", "api", "reference", "kb", "hc"}
_TITLED_AS_MANUAL = re.compile(r"\b(?:documentation|docs|manual|handbook|api reference|help cent(?:er|re))\b")
_CUES_AGAINST = {"blog", "forum"}
# A manual may well speak of coupons or degrees, so these count only away from its host or folder.
_CUES_OF_AN_ADVERT = {"discount", "course"}
# A comparison of products is no manual, wherever it is filed. "Comparison operators" is one.
_WEIGHS_RIVALS = re.compile(
    r"\b(?:alternatives|alternative to|competitors|switch from|why choose|compar\w+ (?:with|to))\b"
    r"|^vs\b|\b(?:comparison|compared|alternative)$"
)
_TWO_SIDES = re.compile(r"(\w+) (?:vs|versus) (\w+)")
_COMPARES = re.compile(r"/(?:comparisons?|alternatives|competitors|vs|versus|why-[\w-]+)(?:/|$)")
# The id in the address of a file that a user shared.
_SHARED_FILE = re.compile(r"/d/[\w-]{15}")
# A language or a product's name may come before the manual's folder.
_TOP_FOLDERS = 2


def is_own_documentation(page: ResultParts, cues: Collection[str]) -> bool:
    on_own_host = page.owner in ("", "seller") or page.suffix == "github.io"
    if not on_own_host or not _CUES_AGAINST.isdisjoint(cues) or _SHARED_FILE.search(page.path):
        return False
    brand = page.name.replace("-", "")
    if _COMPARES.search(page.path.lower()) or ("rivals" in cues and _compares_products(page, brand)):
        return False
    title = " ".join(page.title)
    if "best" in cues and "best practices" not in title:
        return False
    labels = {*page.host.split(".")[:-1]} - {page.name}
    # A PDF under /docs/ is as often a brochure.
    folders = set() if page.path.endswith(".pdf") else {*page.path.lower().split("/")[1 : 1 + _TOP_FOLDERS]}
    # A library of other makers' manuals says so in its name.
    if (labels | folders) & _MANUAL:
        return "manual" not in page.name
    if not _CUES_OF_AN_ADVERT.isdisjoint(cues):
        return False
    if _TITLED_AS_MANUAL.search(title) and _MANUAL.intersection(page.path.lower().split("/")):
        return bool(folders)
    # Marketing sites have a "learn" host too, but no deep tree of folders.
    if "learn" in labels and page.path.count("/") > _TOP_FOLDERS + 1:
        return True
    signed = brand in title.replace(" ", "")
    titled = _TITLED_AS_MANUAL.search(" ".join(page.byline)) or f"{brand} documentation" in title
    return bool(labels & {*_HELP, "support"} or (signed and (titled or folders & _HELP)))


def _compares_products(page: ResultParts, brand: str) -> bool:
    """Not so "Views vs tables", whose sides are ordinary words."""
    from biasindex.read.ranking.product_names import is_common

    texts = [" ".join(words) for words in (page.headline, page.slug)]
    sides = [side for text in texts for pair in _TWO_SIDES.findall(text) for side in pair]
    names_a_product = any(side in brand or not is_common(side) for side in sides)
    return names_a_product or any(map(_WEIGHS_RIVALS.search, texts))
