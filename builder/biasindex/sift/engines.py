"""Getting results from Brave or SearXNG."""

import re
from dataclasses import dataclass, replace

from biasindex.errors import InputError
from biasindex.inputs import did_you_mean
from biasindex.sift.results import ResultList, parse_results
from biasindex.sift.settings import SiftSettings
from biasindex.sift.web import ServiceError, ServiceReply, ask

MAX_RESULTS = 20
# A few more are fetched than returned, so that the aggregate describes the field and not only its top.
_EXTRA_RESULTS = 5
_MAX_QUERY_CHARS = 400
_MAX_QUERY_WORDS = 50
# Brave's own spellings. It takes a region only for these.
_BRAVE_LANGUAGES = {
    **{code: code for code in ("en-gb", "pt-br", "pt-pt", "zh-hans", "zh-hant")},
    **dict.fromkeys(("zh-tw", "zh-hk", "zh-mo"), "zh-hant"),
    **{"ja": "jp", "zh": "zh-hans", "pt": "pt-br", "no": "nb", "nn": "nb"},
}
_BRAVE_ERRORS = {
    "SUBSCRIPTION_TOKEN_INVALID": "refused the key. Check BRAVE_API_KEY.",
    "VALIDATION": "refused the request. Check the country and language codes.",
    "QUOTA_LIMITED": "says that this month's quota is spent. Raise the plan, or use SearXNG.",
    "RATE_LIMITED": "is limiting the rate of requests. Try again shortly.",
}


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    max_results: int
    country: str
    language: str

    def __post_init__(self) -> None:
        if not 0 < len(self.text.split()) <= _MAX_QUERY_WORDS or len(self.text) > _MAX_QUERY_CHARS:
            raise InputError(
                f"Give a query of 1 to {_MAX_QUERY_WORDS} words and at most {_MAX_QUERY_CHARS} characters."
            )
        if not 1 <= self.max_results <= MAX_RESULTS:
            raise InputError(f"Ask for 1 to {MAX_RESULTS} results, not {self.max_results}.")
        if not re.fullmatch(r"(?i)(?:[a-z]{2}|all)?", self.country):
            raise InputError(f"{self.country!r} is not a country code. Give two letters, such as US.")
        if not re.fullmatch(r"(?i)(?:[a-z]{2,3}(?:-[a-z]{2,4})?)?", self.language):
            raise InputError(f"{self.language!r} is not a language code. Give one such as en or pt-br.")

    @property
    def count(self) -> int:
        return self.max_results + _EXTRA_RESULTS


def search(query: Query, settings: SiftSettings) -> ResultList:
    engines = {"brave": _brave, "searxng": _searxng}
    name = settings.engine or ("brave" if settings.brave_key else "searxng" if settings.searxng_url else "")
    if not name:
        raise InputError("No search engine is set up. Set BRAVE_API_KEY, or SEARXNG_URL to your instance.")
    if name not in engines:
        raise InputError(f"There is no search engine called {name!r}. {did_you_mean(name, engines)}")
    found = engines[name](query, settings)
    return replace(found, results=found.results[: query.count], query=query.text)


def _brave(query: Query, settings: SiftSettings) -> ResultList:
    if not settings.brave_key:
        raise InputError("Brave needs a key. Set BRAVE_API_KEY.")
    params = {
        "q": query.text,
        "count": min(query.count, MAX_RESULTS),
        "country": query.country.upper(),
        "search_lang": _brave_language(query),
        "text_decorations": "false",
    }
    answer = ask(
        "Brave",
        f"{settings.brave_url.removesuffix('/res/v1')}/res/v1/web/search",
        params={name: value for name, value in params.items() if value},
        headers={"X-Subscription-Token": settings.brave_key},
    )
    if problem := _BRAVE_ERRORS.get(answer.error_code):
        kind = InputError if answer.status == 422 else ServiceError
        raise kind(f"Brave {problem}")
    # Brave leaves `web` out when it finds nothing.
    return _results_in(answer, "Brave", {"web": None})


def _brave_language(query: Query) -> str:
    """The country chooses between two forms of Portuguese or Chinese."""
    typed = query.language.lower()
    language = typed.partition("-")[0]
    in_country = f"{typed}-{query.country.lower()}" if typed in ("pt", "zh") else typed
    return _BRAVE_LANGUAGES.get(in_country) or _BRAVE_LANGUAGES.get(language, language)


def _searxng(query: Query, settings: SiftSettings) -> ResultList:
    if not settings.searxng_url:
        raise InputError("SearXNG needs an address. Set SEARXNG_URL.")
    params = {"q": query.text, "format": "json"}
    if query.language:
        regional = len(query.country) == 2 and "-" not in query.language
        params["language"] = f"{query.language}-{query.country.upper()}" if regional else query.language
    url = f"{settings.searxng_url.removesuffix('/search')}/search"
    # SearXNG's limiter refuses every request that does not accept HTML.
    headers = {"Accept": "application/json, text/html;q=0.9", "Accept-Language": query.language or "*"}
    answer = ask("SearXNG", url, params=params, headers=headers, follow_redirects=True)
    if answer.status == 429:
        raise ServiceError(
            "SearXNG's limiter refused the request. Try later, or add this machine to its pass_ip list."
        )
    if answer.status == 403:
        raise InputError("SearXNG refused to give JSON. Add json to search.formats in its settings.yml.")
    found = _results_in(answer, "SearXNG", {})
    if answer.body.get("unresponsive_engines") and not found.results:
        raise ServiceError(f"SearXNG gave no results. {found.warnings[0]} Try again later.")
    return found


def _results_in(answer: ServiceReply, engine: str, defaults: dict[str, None]) -> ResultList:
    if answer.status != 200:
        raise ServiceError(f"{engine} answered with HTTP {answer.status}. Check its address, or try later.")
    if not isinstance(answer.body, dict):
        raise ServiceError(f"{engine} did not answer with JSON results. Check its address.")
    try:
        return parse_results(defaults | answer.body, f"{engine}'s reply")
    except InputError as error:
        raise ServiceError(str(error)) from None
