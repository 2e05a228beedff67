"""Which elements are a site's furniture, by their tags, roles and names."""

import re
from functools import cached_property, lru_cache
from itertools import takewhile

from selectolax.lexbor import LexborNode

from biasindex.method import MIN_TEXT_CHARS
from biasindex.read.markup_words import name_words
from biasindex.read.nodes import ancestors, elements_after, elements_before

# A hint of furniture counts only against a small element. With a strong sign, a large one is a suspect.
NO_SIGN, HINT, STRONG_SIGN, DROPPED = 0, 1, 2, 3
# Whatever its name, a part of the page that holds this share is not clutter.
TOO_MUCH_TO_DROP = 0.4

_TAGS_IN_CONTENT = {"nav": STRONG_SIGN, "dialog": STRONG_SIGN, "form": HINT}
_TAGS = _TAGS_IN_CONTENT | {"footer": STRONG_SIGN, "aside": STRONG_SIGN, "header": HINT}
_ROLES = frozenset("navigation contentinfo search menu menubar dialog alertdialog".split())
_STRONG_NAMES = frozenset(
    """cookie cookies cookiebot cookiebar cookiebanner cookieconsent cookienotice consent onetrust gdpr
    related sidebar footer popup modal comments commentlist""".split()
)
_NAMES = _STRONG_NAMES | set(
    """breadcrumb breadcrumbs newsletter subscribe nav navbar navigation menu megamenu offcanvas topbar skip
    share sharing social pagination pager respond author byline toc ad ads advert advertisement""".split()
)
# These say that the element is something else: "has-sidebar", "nav-tabs", "tag-social", "card-footer".
_OTHERWISE = frozenset(
    """has with no without not tag category tab tabs pills pros cons faq accordion pricing plan comparison
    compare feature features verdict card note""".split()
)
# The banner of the Cookie Consent script. Neither of its words says so alone.
_CONSENT_CLASS = "cc-window"
# These name a place on the page. The other names may as well be a section's topic.
_PLACES = frozenset(
    "related sidebar footer popup modal breadcrumb breadcrumbs byline toc commentlist respond".split()
)
_BANNERS = frozenset(["cookie", "cookies", "consent", "gdpr"])
_CHORES = re.compile(
    r"\b(?:we use|your privacy|subscribe|sign up|follow us|our newsletter|share (?:this|on)"
    r"|the author|written by)\b|^\d+ |\(\d+\)"
)
_MAX_LINK_SHARE = 0.25
_MAX_ID_WORDS = 3
_PROSE_CHARS = 600
# Measuring an element that is then read costs a second pass, which nesting would multiply.
_MAX_LARGE_FURNITURE = 30


def sign_of_furniture(tag: str, attributes: dict[str, str | None], in_content: bool) -> int:
    """`in_content` is true inside <main> or <article>, where an <aside> or a <header> is part of the text."""
    sign = (_TAGS_IN_CONTENT if in_content else _TAGS).get(tag, NO_SIGN)
    if "role" in attributes:
        if attributes["role"] in _ROLES:
            return STRONG_SIGN
        if attributes["role"] == "tablist":
            return NO_SIGN
    if classes := attributes.get("class"):
        sign = _sign_in_classes(classes) or sign
    # A section's id often repeats its heading, and "Sharing" may be a feature under comparison.
    if not sign and (name := attributes.get("id")) and tag != "section" and name.count("-") < _MAX_ID_WORDS:
        return _sign_in_name(name)
    return sign


class Furniture:
    """Decides on each element of a page that has a sign of furniture."""

    def __init__(self, root: LexborNode) -> None:
        self._root = root
        self._large = 0

    def weigh(self, node: LexborNode, sign: int, in_content: bool) -> int:
        """DROPPED, or the sign with which the element is read."""
        tag = node.tag or ""
        if self._large >= _MAX_LARGE_FURNITURE:
            return sign
        if _is_misnamed(node, tag, in_content):
            return NO_SIGN
        if not _is_small(node, tag):
            self._large += 1
            return sign
        # A form, or an element of any name, may wrap the whole of a short page.
        chars = len(node.text_lexbor())
        is_most = chars >= MIN_TEXT_CHARS and chars >= TOO_MUCH_TO_DROP * self._page_chars
        return STRONG_SIGN if is_most or (tag == "form" and not in_content) else DROPPED

    @cached_property
    def _page_chars(self) -> int:
        return len(self._root.text_lexbor())


def drop_site_frame(body: LexborNode) -> None:
    """The site's own header and footer hold most of a page's hidden parts, which then need no look."""
    for node in body.css("header")[:1] + body.css("footer")[-1:]:
        tag = node.tag or ""
        in_content = any(box.tag in ("main", "article") or "role" in box.attrs for box in ancestors(node))
        if not in_content and sign_of_furniture(tag, node.attributes, False) and _is_small(node, tag):
            node.decompose(recursive=False)


def drop_around(main: LexborNode, *, keep_prose: bool) -> None:
    """Leave only `main`, and with `keep_prose` whatever beside it is not plainly furniture."""
    for box in (main, *takewhile(lambda box: box.tag != "body", ancestors(main))):
        for other in (*elements_before(box), *elements_after(box)):
            tag = other.tag or ""
            if not keep_prose or (tag in _TAGS and _is_small(other, tag)):
                other.decompose(recursive=False)


def _is_small(node: LexborNode, tag: str) -> bool:
    """Whether an element has no title, no table and little prose."""
    if tag == "form" and len(node.text(strip=True)) > _PROSE_CHARS * 2:
        return False
    inside = node.css("main, h1, table, p")
    return all(part.tag == "p" for part in inside) and sum(len(p.text()) for p in inside) <= _PROSE_CHARS


def _is_misnamed(node: LexborNode, tag: str, in_content: bool) -> bool:
    """Whether an element that is only named like furniture is prose, such as a section on GDPR or sharing."""
    attributes = node.attributes
    if tag in (_TAGS_IN_CONTENT if in_content else _TAGS) or attributes.get("role") in _ROLES:
        return False
    title = node.css_first("h2, h3, h4")
    if title is None or node.css_first("form, input, textarea, nav") is not None:
        return False
    text = node.text(separator=" ", strip=True)
    links = sum(len(link.text(strip=True)) for link in node.css("a, button"))
    if links > _MAX_LINK_SHARE * len(text) or len(text) <= len(title.text()):
        return False
    names = _NAMES.intersection(name_words(f"{attributes.get('class')} {attributes.get('id')}"))
    heading = title.text(strip=True).lower()
    if names & _PLACES or _CHORES.search(heading) or (names & _BANNERS and node.css_first("button")):
        return False
    if "comments" in names:
        return not links and len(node.css("[class*=comment], time")) < 2 and text.lower().count("comment") > 1
    return any(name.removesuffix("s") in heading for name in names) or not (links or "author" in names)


@lru_cache(maxsize=2048)
def _sign_in_classes(classes: str) -> int:
    if _CONSENT_CLASS in classes:
        return STRONG_SIGN
    if classes.islower() and _NAMES.isdisjoint(classes.replace("-", " ").replace("_", " ").split()):
        return NO_SIGN
    sign = max(map(_sign_in_name, classes.split()), default=NO_SIGN)
    return NO_SIGN if sign and ("tabs" in classes or "pills" in classes) else sign


@lru_cache(maxsize=4096)
def _sign_in_name(name: str) -> int:
    words = name.replace("_", "-").split("-") if name.islower() else name_words(name)
    # A utility class such as "top-[var(--nav)]" describes a style, not the element.
    if _NAMES.isdisjoint(words) or not _OTHERWISE.isdisjoint(words) or "[" in name or ":" in name:
        return NO_SIGN
    return HINT if _STRONG_NAMES.isdisjoint(words) else STRONG_SIGN
