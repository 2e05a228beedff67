"""What a run hands to the store."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from biasindex.company import Company
from biasindex.judge.verdict import Verdict

CompanyStatus = Literal["ok", "unreachable", "no_sitemap"]
Naming = Literal["given", "learned", "in_doubt"]


class Observation(NamedTuple):
    """What a run saw at a URL. It has a `verdict_key` or a `skip_reason`."""

    domain: str
    url: str
    first_seen: date
    title: str | None = None
    lang: str | None = None
    http_status: int | None = None
    final_url: str | None = None
    text_hash: str | None = None
    text_chars: int | None = None
    skip_reason: str | None = None
    verdict_key: str | None = None
    # Set only while a page can't be rechecked and keeps its verdict: the day it was last read.
    last_read: date | None = None
    removed: bool = False
    # The page was cut at the length limit.
    truncated: bool = False
    # Shared by a company's pages with the same or nearly the same text. None: use text_hash, else url.
    text_group: str | None = None
    # Whether its concessions were checked in a browser. None: imported, or stored in format 1.
    seen_in_browser: bool | None = None
    # These tell whether a correction holds on a later text. update/text_digests.py makes them.
    wording_hash: str | None = None
    sketch: str | None = None
    # For each passage that a correction of this page rests on, whether it is there.
    quotes_found: dict[str, bool] | None = None
    # The other sites that a comparison names and links to, each with the words of a link to its home page.
    linked_sites: dict[str, str] | None = None


@dataclass(frozen=True, slots=True)
class CompanyResult:
    company: Company
    status: CompanyStatus = "ok"
    # False takes the company off the site. Its pages and history stay in the store.
    listed: bool = True
    # A sitemap or host failed, so pages may be missing.
    partly_discovered: bool = False
    # Unless they were all given, `company` has the names that were learned from its site too.
    naming: Naming = "given"
    # While its names are in doubt: those that may be its products'.
    name_guesses: tuple[str, ...] = ()
    # The last day on which no sitemap, home page or hub of its failed.
    last_searched: date | None = None

    def named(self, listed: Company) -> Company:
        """`listed`, with the names that were learned for it. One that was given always wins."""
        keys = () if self.naming == "given" else ("company", "product_names")
        return listed.model_copy(update={k: getattr(listed, k) or getattr(self.company, k) for k in keys})


@dataclass(slots=True)
class Run:
    """Every page of each company that the run covered; other companies stay as they were.

    A known page that is left out is recorded as removed. The store keeps only what changed.
    """

    day: date
    kind: Literal["update", "import", "snapshot"] = "update"
    companies: list[CompanyResult] = field(default_factory=list)
    observations: list[Observation] = field(default_factory=list)
    verdicts: list[tuple[Verdict, date]] = field(default_factory=list)
    credit: str = ""
    sample: bool = False
