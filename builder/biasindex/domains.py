"""Domain names, hosts and web addresses: what counts as one, and whose it is."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlsplit

_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_DOMAIN = re.compile(rf"(?=.{{1,200}}$){_LABEL}(?:\.{_LABEL})+")
# No top-level domain is spelt like these, and a folder of such a name could displace a site file.
_FILE_ENDINGS = (".html", ".json", ".xml", ".txt", ".csv", ".svg", ".png", ".css", ".js")
_UNSAFE_IN_URL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\\]")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)


def has_scheme(text: str) -> bool:
    return _SCHEME.match(text) is not None


def has_web_scheme(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def with_scheme(text: str) -> str:
    return text if has_scheme(text) else f"https://{text}"


def url_host(url: str) -> str:
    """The lower-case ASCII host name of an http(s) address. Raises ValueError for anything else."""
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").rstrip(".")
        host = host if host.isascii() else host.encode("idna").decode()
        _ = parts.port
    except ValueError:
        host = ""
    if not host or parts.scheme not in ("http", "https") or "@" in parts.netloc or _UNSAFE_IN_URL.search(url):
        raise ValueError(f"{url!r} is not a web address such as https://acme.example/page")
    return host


def clean_domain(typed: str) -> str:
    """A company's key from a name or pasted address. It is safe to use as a file name."""
    text = typed.strip()
    try:
        domain = url_host(with_scheme(text)).removeprefix("www.")
    except ValueError:
        domain = ""
    if not _DOMAIN.fullmatch(domain) or domain.endswith(_FILE_ENDINGS):
        raise ValueError(f"{typed!r} is not a domain name such as acme.example")
    return domain


def clean_host(typed: str) -> str:
    """A host name, or a whole origin such as http://127.0.0.1:8000."""
    text = typed.strip()
    if "://" in text:
        url_host(text)
        parts = urlsplit(text)
        return f"{parts.scheme}://{parts.netloc.lower()}"
    clean_domain(text)
    if urlsplit(f"//{text}").port:
        raise ValueError(f"{typed!r} has a port, so write the whole origin, such as https://{text}")
    return url_host(f"https://{text}")


def clean_service_url(typed: str) -> str:
    """The address is not repeated in the error, since a refused one may hold a password or a key."""
    with suppress(ValueError):
        if not typed or (url_host(typed) and not re.search(r"[?#\s]", typed)):
            return typed.rstrip("/")
    raise ValueError("expected an address such as http://localhost:8080, with no password or query.")


@lru_cache(maxsize=4096)
def site_of(host_or_url: str) -> str:
    """What makes two addresses the same site: the name without "www.", and any unusual port."""
    url = with_scheme(host_or_url)
    name = url_host(url).removeprefix("www.")
    port = urlsplit(url).port
    return name if port in (None, 80, 443) else f"{name}:{port}"


@cache
def _public_suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


@lru_cache(maxsize=4096)
def registrable_domain(host: str) -> str:
    """acme.co.uk for blog.acme.co.uk. An IP address or a bare name stands for itself."""
    if ":" in host or host.replace(".", "").isdigit():
        return host
    return str(_public_suffixes().privatesuffix(host) or host)
