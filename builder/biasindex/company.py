"""A company as the publisher lists it, and which addresses are its own."""

import re
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from biasindex.domains import clean_domain, clean_host, site_of, url_host
from biasindex.inputs import InputModel

_BETWEEN_ITEMS = re.compile(r"[|\n]|[,;] ")


def _as_list(given: Any) -> Any:
    if isinstance(given, str):
        return [part for part in _BETWEEN_ITEMS.split(given) if part.strip()]
    return given


def _web_address(url: str) -> str:
    url_host(url)
    return url


OneOrMany = BeforeValidator(_as_list)
Domain = Annotated[str, AfterValidator(clean_domain)]
WebAddress = Annotated[str, AfterValidator(_web_address)]


class Company(InputModel):
    domain: Domain
    company: str = ""
    category: str = ""
    product_names: Annotated[tuple[str, ...], OneOrMany] = ()
    # Names that are not mentions of the company, though they look like one.
    not_mentions: Annotated[tuple[str, ...], OneOrMany] = ()
    hosts: Annotated[tuple[Annotated[str, AfterValidator(clean_host)], ...], OneOrMany] = ()
    aliases: Annotated[tuple[Domain, ...], OneOrMany] = ()
    sitemaps: Annotated[tuple[WebAddress, ...], OneOrMany] = ()
    extra_urls: Annotated[tuple[WebAddress, ...], OneOrMany] = ()
    # Addresses or `*` patterns that are never checked: single pages, or users' own content.
    exclude: Annotated[tuple[str, ...], OneOrMany] = ()
    # Patterns, written alike, that bring back a folder which is by default taken to be its users'.
    include: Annotated[tuple[str, ...], OneOrMany] = ()

    @property
    def name(self) -> str:
        return self.company or self.domain

    @property
    def crawl_hosts(self) -> tuple[str, ...]:
        return self.hosts or (self.domain,)

    @cached_property
    def sites(self) -> frozenset[str]:
        """Subdomains count only when listed: they often hold what customers wrote."""
        return frozenset(map(site_of, (self.domain, *self.hosts, *self.aliases)))

    def owns(self, url: str) -> bool:
        try:
            return site_of(url) in self.sites
        except ValueError:
            return False
