"""Translations and regional copies, told from the address alone."""

import re
from urllib.parse import unquote, urlsplit

# Codes that are as often something else (/hr/, /ms/, /uk/, /ca/) are left to _REGIONAL and the page's lang.
_LANGUAGE = (
    "ar|bg|br|cn|cs|cz|da|de|dk|el|es|et|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|lt|lv|mx|nb|nl|no|pl|pt|ro|ru"
    "|sk|sl|sr|sv|th|tr|tw|vi|vn|zh"
)
_VARIANT = "(?!en)[a-z]{2}|419|latam|han[st](?:-[a-z]{2})?"
_LOCALE = rf"(?:{_LANGUAGE}|(?:{_LANGUAGE}|ca|hr|ms|uk)[_-](?:{_VARIANT}))"
# A folder called /it/ may be about IT.
_TRANSLATED_PATH = re.compile(
    rf"(?:/(?:blogs?|docs|help|intl|l|lang|news|resources|sitemaps?))?/(?!it/){_LOCALE}/"
)
_TRANSLATED_QUERY = re.compile(rf"(?:^|&)(?:hl|lang|language|locale)={_LOCALE}(?:&|$)")
_TRANSLATED_SITEMAP = re.compile(
    rf"(?:^|[_.-])(?<!en[_-]){_LOCALE}(?:[_.-](?:sitemap|index))*(?:[_.-]?\d+)?(?:\.(?:xml|txt))?(?:\.gz)?$"
)
_REGIONAL = re.compile(
    r"(?:/intl)?/(?P<region>(?:[a-z]{2}/)?en(?:[_-][a-z0-9]{2,4})?|[a-z]{2}-en"
    r"|ae|apac|at|au|be|ca|ch|emea|eu|gb|hk|hr|ie|in|it|ms|my|nz|ph|se|sg|ua|uk|us|za)(?=/)",
    re.IGNORECASE,
)
_PREFERRED_REGIONS = ("", "en", "en-us", "us", "us/en")


def is_translation(url: str) -> bool:
    parts = urlsplit(url.lower())
    path = unquote(parts.path)
    if (region := _REGIONAL.match(path)) and "en" in region["region"]:
        return False
    path = path[region.end() :] if region else path
    return bool(_TRANSLATED_PATH.match(path) or _TRANSLATED_QUERY.search(parts.query))


def is_translated_sitemap(url: str) -> bool:
    name = urlsplit(url.lower()).path.rpartition("/")[2]
    return is_translation(url) or _TRANSLATED_SITEMAP.search(name) is not None


def split_region(path: str) -> tuple[int, str]:
    """How far a path is from being the main copy (0 when it is), and the path without its region."""
    match = _REGIONAL.match(path)
    if not match:
        return 0, path
    region = match["region"].lower().replace("_", "-")
    return (*_PREFERRED_REGIONS, region).index(region), path[match.end() :]
