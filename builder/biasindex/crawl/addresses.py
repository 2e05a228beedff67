"""One spelling for each address, and the patterns by which a publisher names several."""

import hashlib
import re
from collections.abc import Iterable
from fnmatch import translate
from functools import lru_cache
from urllib.parse import unquote, urljoin, urlsplit

import httpx

from biasindex.crawl.locales import split_locale, split_region
from biasindex.domains import site_of, url_host

MAX_URL_CHARS = 2048
_TRACKING = re.compile(
    r"(?:utm_\w*|[a-z]{1,3}clid|[gw]braid|gad_\w+|srsltid|mc_[ce]id|_hs\w+|__hs\w+|hsa_\w+|hsctatracking|_gl?|_ga"
    r"|mkt_tok|[mp]t?[km]_\w+|igshid|trk|ref|ref_src|referrer|source|via|phpsessid|jsessionid)(?:=|$)",
    re.IGNORECASE,
)
# Straight under /vs/, "amp" is a rival's name.
_OTHER_FORMAT = re.compile(r"(?:\.md|\.txt|(?<!/vs)(?<!/versus)(?<!/compare)(?<!/alternatives)/amp/?)$")


def clean_url(text: str, base: str = "") -> str | None:
    """Absolute, escaped, and without fragment or tracking. None when it is no web address."""
    return _cleaned(text, base) if len(text) <= MAX_URL_CHARS else None


@lru_cache(maxsize=4096)
def _cleaned(text: str, base: str) -> str | None:
    try:
        url = httpx.URL(urljoin(base, text.strip()))
        path, _, query = url.raw_path.decode("ascii").partition("?")
        kept = "&".join(part for part in query.split("&") if part and not _TRACKING.match(part))
        cleaned = str(url.copy_with(raw_path=(f"{path}?{kept}" if kept else path).encode(), fragment=None))
        url_host(cleaned)
    except (httpx.InvalidURL, ValueError):
        return None
    return cleaned


@lru_cache(maxsize=4096)
def address_key(url: str) -> str:
    """The same for a page's spellings: scheme, "www.", escapes, a final slash, .md, .txt or /amp/."""
    parts = urlsplit(url)
    return f"{site_of(url)}{_OTHER_FORMAT.sub('', unquote(parts.path)).rstrip('/')}?{parts.query}"


def plain_key(url: str) -> str:
    """Like `address_key`, and the same with any query that names no language."""
    return address_key(url.partition("?")[0]) + split_locale(url)[0]


def is_other_format(url: str) -> bool:
    return _OTHER_FORMAT.search(urlsplit(url).path) is not None


def page_key(url: str) -> str:
    """Like `address_key`, and the same in every regional folder."""
    parts = urlsplit(url)
    return address_key(parts._replace(path=split_region(parts.path)[1]).geturl())


def shuffled(urls: Iterable[str], seed: str) -> list[str]:
    """In an order that depends on the seed, and not on which other addresses there are."""
    return sorted(urls, key=lambda url: hashlib.sha256(f"{seed}{url}".encode()).digest())


class AddressPatterns:
    """Whole addresses, or paths. `*` stands for anything, and a path that ends in / is a folder."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = [_compiled(pattern.strip()) for pattern in patterns]

    def __contains__(self, url: str) -> bool:
        if not self._patterns:
            return False
        whole = _bare(url)
        path = whole.partition("/")[2]
        return any(pattern.match(form) for pattern in self._patterns for form in (whole, path, f"/{path}"))


def _bare(address: str) -> str:
    text = re.sub(r"^(?:https?://)?(?:www\.)?", "", unquote(address).lower())
    return text.partition("#")[0].rstrip("/")


def _compiled(pattern: str) -> re.Pattern[str]:
    is_folder = pattern.startswith("/") and pattern.endswith("/")
    spelling = pattern if "*" in pattern or "://" not in pattern else clean_url(pattern) or pattern
    glob = re.sub(r"[?\[]", r"[\g<0>]", _bare(spelling))
    return re.compile("|".join(map(translate, (glob, f"{glob}/*", f"{glob}[?]*") if is_folder else (glob,))))
