"""A page's text, from the cache or fetched again."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from biasindex.crawl.frontier import Frontier
from biasindex.crawl.page_fetcher import run_in_own_loop
from biasindex.errors import BiasIndexError, InputError
from biasindex.project import Project
from biasindex.project.companies import load_companies
from biasindex.project.settings import load_settings
from biasindex.rank.index import Row
from biasindex.read.document import Document
from biasindex.update.browser_looks import Viewer
from biasindex.update.cache import cached_document, open_cache
from biasindex.update.fetch import Fetcher
from biasindex.update.many_companies import client_for
from biasindex.update.reading import PageReading
from biasindex.update.text_digests import wording_hash


@dataclass(frozen=True, slots=True)
class PageText:
    """`fit` says whether this is the text that was judged. Of an imported score, that is `unknown`."""

    document: Document
    fit: Literal["judged", "changed", "unknown"]


def text_of(project: Project, page: Row) -> PageText | None:
    if page["text_hash"] and (judged := cached_document(project, page["text_hash"])):
        return PageText(judged, "judged")
    if not (latest := cached_document(project, page["url"])):
        return None
    if page["imported"] or not page["text_hash"]:
        return PageText(latest, "unknown")
    return PageText(latest, "judged" if wording_hash(latest) == page["wording_hash"] else "changed")


def fetch_again(project: Project, page: Row, today: date) -> None:
    """Into the cache, by the crawler's own rules."""
    listed = load_companies(project)
    company = next((each for each in listed if each.domain == page["domain"]), None)
    if company is None or not company.owns(page["url"]):
        raise InputError(
            f"{page['url']} is on no host that companies.yml lists for {page['domain']}. Add it."
        )

    async def fetch(fetcher: Fetcher) -> PageReading:
        client, vet = client_for(load_settings(project), listed), Frontier(company).vet
        try:
            return await fetcher.fetch(
                client, company, page["url"], vet, must_see=bool(page["seen_in_browser"])
            )
        finally:
            await client.close()
            await fetcher.rest()

    with open_cache(project.cache, today) as cache:
        reading = run_in_own_loop(fetch(Fetcher(cache, Viewer(today))))
    if not reading.text_hash:
        cause = reading.failure or "The page is gone"
        raise BiasIndexError(f"{page['url']}: {cause}. Open it in your browser, or try again later.")
