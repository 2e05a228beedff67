"""A search result taken apart: whose host it is, and the words of each part."""

from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote, urlsplit

from biasindex.domains import registrable_domain, url_host
from biasindex.read.title_parts import title_parts
from biasindex.sift.offline.lexicon import load_table, words_of
from biasindex.sift.results import SearchResult

_KINDS = load_table("hosts.toml")
OWNER_WORDS = {kind: str(entry["says"]) for kind, entry in _KINDS.items()}
# Labels that countries reserve under their own suffix, as in gov.au, ac.uk and k12.ca.us.
_RESERVED = dict.fromkeys(("gov", "gob", "gouv", "govt", "mil"), "government")
_RESERVED |= dict.fromkeys(("edu", "ac", "sch", "k12"), "university")
_MAX_FOLDER_WORDS = 2
# No real title, snippet or path is longer, and a longer one must not cost more.
_MAX_CHARS = 500


@dataclass(frozen=True, slots=True)
class ResultParts:
    """`name` is the domain without its suffix. `sections` are subdomains and short parts of the path.

    A title such as "Pruning roses | Garden Weekly" has a headline and a byline.
    """

    host: str
    name: str
    suffix: str
    owner: str
    path: str
    query: str
    sections: list[list[str]]
    slug: list[str]
    title: list[str]
    headline: list[str]
    byline: list[str]
    description: list[str]

    @property
    def is_org(self) -> bool:
        return self.suffix.partition(".")[0] == "org"


def result_parts_of(result: SearchResult) -> ResultParts:
    """Raises ValueError if the result has no web address."""
    host = url_host(result.url).removeprefix("www.")
    domain = registrable_domain(host)
    name, _, suffix = domain.partition(".")
    address = urlsplit(result.url)
    path = unquote(address.path[:_MAX_CHARS])
    parts = [words for part in path.split("/") if (words := words_of(part))]
    subdomains = [words for label in host.removesuffix(domain).split(".") if (words := words_of(label))]
    folders = [words for words in parts[:-1] if len(words) <= _MAX_FOLDER_WORDS]
    title = result.title[:_MAX_CHARS]
    # What follows a colon is more headline, and seldom the site's name.
    headline, *byline = title_parts(title, at_colons=False)
    return ResultParts(
        host=host,
        name=name,
        suffix=suffix,
        owner=_owner(host, name, suffix),
        path=path,
        query=address.query,
        sections=subdomains + folders + [words for words in parts[-1:] if len(words) == 1],
        slug=max(parts, key=len, default=[]),
        title=words_of(title),
        headline=words_of(headline),
        byline=words_of(" ".join(byline)),
        description=words_of(result.description[:_MAX_CHARS]),
    )


def _owner(host: str, name: str, suffix: str) -> str:
    labels = host.split(".")[-6:]
    candidates = [".".join(labels[start:]) for start in range(len(labels))] + [f"{name}.*"]
    known = next(filter(None, map(_owners().get, candidates)), "")
    return known or (_RESERVED.get(suffix.partition(".")[0], "") if "." in suffix else "")


@cache
def _owners() -> dict[str, str]:
    return {host: kind for kind, entry in _KINDS.items() for host in entry["hosts"].split()}
