"""Google Safe Browsing. Only a whole, readable answer lets an address count as not listed."""

from collections.abc import Sequence
from typing import TypeVar
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel, ValidationError

from biasindex import __version__
from biasindex.domains import has_web_scheme, url_host, with_scheme
from biasindex.sift.reply import Safety
from biasindex.sift.settings import SiftSettings
from biasindex.sift.web import Answer, ServiceError, ask

_SERVICE = "Safe Browsing"
_URLS_A_REQUEST = 50
_THREATS = ["MALWARE", "SOCIAL_ENGINEERING", "UNWANTED_SOFTWARE"]
# Version 5 is reported to answer some callers in protobuf alone, and its addresses must fit in a query.
_TRY_VERSION_4 = (200, 400, 404, 405, 414)

# A listed address, and its threat.
Hit = tuple[str, str]


class _Readable(BaseModel):
    error: None = None


R = TypeVar("R", bound=_Readable)


class _Threat(BaseModel):
    url: str
    threatTypes: list[str] = []


class _Version5(_Readable):
    threats: list[_Threat] | None = None


class _Entry(BaseModel):
    url: str


class _Match(BaseModel):
    threatType: str
    threat: _Entry


class _Version4(_Readable):
    matches: list[_Match] | None = None


def look_up(urls: Sequence[str], settings: SiftSettings) -> tuple[dict[str, Safety], list[str]]:
    """The safety of each web address among `urls`, and a warning if any could not be learned."""
    addresses = [url for url in dict.fromkeys(urls) if has_web_scheme(url) and _place(url)[0]]
    found = dict.fromkeys(addresses, Safety("failed"))
    try:
        for start in range(0, len(addresses), _URLS_A_REQUEST):
            batch = addresses[start : start + _URLS_A_REQUEST]
            hits = _hits(batch, settings)
            found |= {url: Safety("listed", hit[1]) for hit in hits for url in batch if _covers(hit[0], url)}
            if not all(any(_covers(listed, url) for url in batch) for listed, _ in hits):
                raise ServiceError(f"{_SERVICE} listed an address that matches none of the results.")
            found |= {url: Safety("not_listed") for url in batch if found[url].status != "listed"}
    except ServiceError as error:
        return found, [f"Safety is not known for some results: {error}"]
    return found, []


def _hits(urls: list[str], settings: SiftSettings) -> list[Hit]:
    base, key = settings.safe_browsing_url, {"key": settings.safe_browsing_key}
    answer = ask(_SERVICE, f"{base}/v5/urls:search", params=key | {"urls": urls})
    if (hits := _read_version_5(answer)) is None and answer.status in _TRY_VERSION_4:
        answer = ask(_SERVICE, f"{base}/v4/threatMatches:find", params=key, json=_version_4_request(urls))
        hits = _read_version_4(answer)
    if hits is None:
        raise ServiceError(
            f"{_SERVICE} gave no usable answer (HTTP {answer.status}). Check its key and quota."
        )
    return hits


def _version_4_request(urls: list[str]) -> dict[str, object]:
    return {
        "client": {"clientId": "biasindex", "clientVersion": __version__},
        "threatInfo": {
            "threatTypes": _THREATS,
            "platformTypes": ["ANY_PLATFORM"],
            "threatEntryTypes": ["URL"],
            "threatEntries": [{"url": url} for url in urls],
        },
    }


def _read_version_5(answer: Answer) -> list[Hit] | None:
    reply = _validated(_Version5, answer)
    if reply is None:
        return None
    return [(hit.url, min(hit.threatTypes, default="UNSPECIFIED")) for hit in reply.threats or ()]


def _read_version_4(answer: Answer) -> list[Hit] | None:
    reply = _validated(_Version4, answer)
    if reply is None:
        return None
    return [(match.threat.url, match.threatType) for match in reply.matches or ()]


def _validated(model: type[R], answer: Answer) -> R | None:
    try:
        return model.model_validate(answer.body) if answer.status == 200 else None
    except ValidationError:
        return None


def _place(address: str) -> tuple[str, str]:
    """The host and the rest. A listed address may come without its scheme."""
    url = with_scheme(address)
    try:
        host, parts = url_host(url), urlsplit(url)
    except ValueError:
        return "", ""
    return host, unquote(parts.path or "/") + (f"?{parts.query}" if parts.query else "")


def _covers(listed: str, url: str) -> bool:
    """A hit may name a parent host or a parent folder."""
    (listed_host, listed_path), (host, path) = _place(listed), _place(url)
    below = f"{path}/".startswith((f"{listed_path.rstrip('/')}/", f"{listed_path}?"))
    return f".{host}".endswith(f".{listed_host}") and below
