"""Which addresses may hold a comparison, told from the address alone."""

import re
from urllib.parse import unquote, urlsplit

METHOD_WORDS = re.compile(r"-vs-|/vs/|versus|alternative|compare|comparison|switch-to|/switch")
_MORE_WORDS = re.compile(r"[/_. +-](?:vs(?![_ -]code)(?![a-z])|comparing|competitor)")
_ROUNDUP = re.compile(
    r"[/_-](?:best[_-](?!practi[cs]e|sell|ways?\b|times?\b|of\b|in-class|friend|place-to|places-to)"
    r"|top[_-](?!of\b|up\b|ups\b|level\b|down\b|line\b|bar\b|secret\b|sell))[a-z0-9]"
)
# Lists of these are advice, not products.
_ADVICE = re.compile(
    r"\b(?:tips|tricks|practices|mistakes|reasons|ways|ideas|examples|quotes|questions|trends|benefits"
    r"|challenges|habits|skills|strategies|statistics|takeaways|myths|lessons)\b"
)
_ASSET = re.compile(
    r"\.(?:avif|bmp|css|csv|dmg|docx?|eot|exe|gif|gz|ico|jpe?g|json|map|mjs|mov|mp[34]|otf|pdf|png|pptx?|rss"
    r"|svg|tiff?|ttf|wasm|wav|web[mp]|woff2?|xlsx?|xml|zip)$"
    # Straight under /vs/, this is a rival's name.
    r"|(?<!/vs)(?<!/versus)/feed/?$"
    # Slugs such as react-vs-next.js are pages.
    r"|/(?:assets|static|scripts?|js|_next|_nuxt|dist|wp-content)/.*\.js$|\.min\.js$|/[^/-]*\.js$"
)
_HUB_WORDS = {"alternatives", "compare", "comparison", "comparisons", "competitors", "switch", "versus"}
_HUB_ENDINGS = _HUB_WORDS | {"vs"}
_MAX_HUB_WORDS = 3
_PAGING = re.compile(r"(?:/page/\d+|/index\.\w+|\.\w+)?/?$")
_PAGE_NUMBER = re.compile(r"(?:[\w-]*page\w*|p|pg|offset|skip|start)=\d+", re.IGNORECASE)
# Any candidate has one of these, and most addresses have none.
_QUICK = re.compile(r"vs|versus|alternative|compar|switch|competitor|best|top", re.IGNORECASE)


def might_be_candidate(text: str) -> bool:
    """A cheap first look, which spares a million-line sitemap from being parsed as addresses."""
    return _QUICK.search(text) is not None


def is_candidate(url: str) -> bool:
    path = _plain_path(url)
    if _ASSET.search(path):
        return False
    if METHOD_WORDS.search(path) or _MORE_WORDS.search(path):
        return True
    roundup = _ROUNDUP.search(path)
    return roundup is not None and not _ADVICE.search(path, roundup.start())


def is_hub(url: str) -> bool:
    """Whether the address looks like a list of comparisons: /compare/, /acme-vs, /vs/page/2."""
    words = re.split(r"[_-]", last_name(url))
    return len(words) <= _MAX_HUB_WORDS and (words[-1] in _HUB_ENDINGS or not _HUB_WORDS.isdisjoint(words))


def is_paging(url: str) -> bool:
    """Whether it is a hub, with a query that only turns its pages."""
    return _PAGE_NUMBER.fullmatch(urlsplit(url).query) is not None and is_hub(url)


def is_only_a_hub(url: str) -> bool:
    """/compare can be nothing else, whereas /bolt-alternatives may be a comparison."""
    return last_name(url) in _HUB_ENDINGS


def last_name(url: str) -> str:
    """The end of the path, without paging or a file ending: "vs" for /vs/page/2 and /vs.html."""
    return _PAGING.sub("", _plain_path(url), count=1).rpartition("/")[2]


def _plain_path(url: str) -> str:
    return unquote(urlsplit(url).path).lower()
