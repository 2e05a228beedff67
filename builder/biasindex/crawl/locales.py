"""What an address says of its language or region. It is only a claim, until a page has been read."""

import re
from urllib.parse import urlsplit

_LANGUAGE = (
    "ar|bg|br|cn|cs|cz|da|de|dk|el|es|et|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|lt|lv|mx|nb|nl|no|pl|pt|ro|ru"
    "|sk|sl|sr|sv|th|tr|tw|vi|vn|zh"
)
_VARIANT = "(?!en)[a-z]{2}|419|latam|han[st](?:-[a-z]{2})?"
_FOREIGN = rf"(?:{_LANGUAGE}|(?:{_LANGUAGE}|ca|hr|ms|uk)[_-](?:{_VARIANT}))"
_ENGLISH = r"(?:[a-z]{2}/)?en(?:[_-][a-z0-9]{2,4})?|[a-z]{2}-en"
_COUNTRY = "ae|apac|at|au|be|ca|ch|emea|eu|gb|hk|hr|ie|in|it|ms|my|nz|ph|se|sg|ua|uk|us|za"
_REGIONAL = re.compile(rf"(?:/intl)?/(?P<region>{_ENGLISH}|{_COUNTRY})(?=/)", re.IGNORECASE)
_IN_PATH = re.compile(
    r"(?:(?P<section>/(?:blogs?|docs|help|news|resources|sitemaps?))|/intl|/l|/lang)?"
    rf"/(?P<locale>{_ENGLISH}|(?:(?:{_COUNTRY})/)?{_FOREIGN}|{_COUNTRY})(?=/)",
    re.IGNORECASE,
)
_IN_QUERY = re.compile(
    rf"(?:hl|hslang|lang|language|locale)=(?P<locale>{_ENGLISH}|{_FOREIGN})", re.IGNORECASE
)
_IN_SITEMAP_NAME = re.compile(
    rf"(?:^|[_.-])(?<!en[_-])({_FOREIGN})(?:[_.-](?:sitemap|index))*(?:[_.-]?\d+)?(?:\.(?:xml|txt))?(?:\.gz)?$"
)
_IS_FOREIGN = re.compile(rf"(?:[a-z]+/)?{_FOREIGN}")
_PREFERRED_REGIONS = ("", "en", "en-us", "us", "us/en")


def split_locale(url: str) -> tuple[str, str]:
    """The language or region that an address names, or "", and the address without it."""
    parts = urlsplit(url)
    locale, path, query = "", parts.path, []
    if match := _IN_PATH.match(path):
        locale, path = match["locale"], (match["section"] or "") + path[match.end() :]
    for pair in parts.query.split("&"):
        if match := _IN_QUERY.fullmatch(pair):
            locale = match["locale"]
        else:
            query.append(pair)
    return locale.lower().replace("_", "-"), parts._replace(path=path, query="&".join(query)).geturl()


def is_foreign_locale(locale: str) -> bool:
    return _IS_FOREIGN.fullmatch(locale) is not None


def is_translation(url: str) -> bool:
    return is_foreign_locale(split_locale(url)[0])


def sitemap_language(url: str) -> str:
    """The language other than English that a sitemap's address names, or ""."""
    if is_foreign_locale(locale := split_locale(url)[0]):
        return locale
    match = _IN_SITEMAP_NAME.search(urlsplit(url.lower()).path.rpartition("/")[2])
    return match[1].replace("_", "-") if match else ""


def remoteness(locale: str) -> int:
    """How far a locale's copy is from being the main one: 0 when it is."""
    return (*_PREFERRED_REGIONS, locale).index(locale)


def split_region(path: str) -> tuple[int, str]:
    """The remoteness of a path's English-speaking region, and the path without it."""
    match = _REGIONAL.match(path)
    if not match:
        return 0, path
    return remoteness(match["region"].lower().replace("_", "-")), path[match.end() :]
