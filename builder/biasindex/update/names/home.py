"""What a home page says of its own site."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from biasindex.company import Company
from biasindex.crawl.addresses import clean_url
from biasindex.crawl.links import links_of
from biasindex.crawl.listings import HomePage
from biasindex.domains import registrable_domain, url_host
from biasindex.inputs import parsed_json
from biasindex.read.encoding import as_utf8
from biasindex.read.html import parse, short_line

_SITE_NAMES = "meta[property='og:site_name' i], meta[name='og:site_name' i], meta[name='application-name' i]"
_LINES = "p, div, li, td, br, h1, h2, h3, h4, h5, h6, header, footer, nav, section, button, small"
_NOT_ITS_WORDS = ["script", "style", "template", "svg", "blockquote", "q"]
_SITE_TYPES = {"Organization", "Corporation", "WebSite"}
_PRODUCT_TYPES = {"SoftwareApplication", "WebApplication", "MobileApplication", "Product"}
_MAKERS = ("brand", "manufacturer", "creator", "author", "publisher", "provider")
_SELLING = re.compile(
    r"(?:sign.?up|get started|start|try)\b(?!.*\b(?:news|read|here|updates|our))|pricing$|(?:log|sign).?in$",
    re.IGNORECASE,
)
_MAX_CHARS = 100_000
_MAX_LINKS = 300


@dataclass(frozen=True)
class HomeClaims:
    title: str = ""
    # Its title, description and main heading.
    headline: str = ""
    site_names: tuple[str, ...] = ()
    # From its structured data, with each one's maker if it names any.
    products: tuple[tuple[str, str], ...] = ()
    # A line for each block, without what it quotes.
    text: str = ""
    # It has a link to sign up, log in or see prices on its own site.
    sells: bool = False
    linked_domains: tuple[str, ...] = ()

    @classmethod
    def of(cls, page: HomePage, company: Company) -> "HomeClaims":
        url, markup = page.url, as_utf8(page.body, page.charset)
        tree = parse(markup)
        title = _first_text(tree, "title:not(svg title)")
        described = _contents(tree, "meta[name='description' i], meta[property='og:description' i]")
        things = [thing for thing in _things(tree) if _is_here(thing.get("url"), url, company)]
        site_names = _contents(tree, _SITE_NAMES) + [_name(each) for each in things if _is(each, _SITE_TYPES)]
        tree.strip_tags(_NOT_ITS_WORDS)
        return cls(
            title=title,
            headline="\n".join([title, *described[:1], _first_text(tree, "h1")]),
            site_names=tuple(filter(None, site_names)),
            products=tuple((_name(each), _maker(each)) for each in things if _is(each, _PRODUCT_TYPES)),
            sells=any(
                _SELLING.match(short_line(link.text())) and _is_here(link.attrs.get("href"), url, company)
                for link in tree.css("a[href]")[:_MAX_LINKS]
            ),
            text=_lines(tree),
            linked_domains=tuple(links_of(markup, url).outbound),
        )


def _first_text(tree: LexborHTMLParser, selector: str) -> str:
    return short_line(node.text(separator=" ")) if (node := tree.css_first(selector)) else ""


def _contents(tree: LexborHTMLParser, selector: str) -> list[str]:
    return [short_line(node.attrs.get("content") or "") for node in tree.css(selector)]


def _lines(tree: LexborHTMLParser) -> str:
    for block in tree.css(_LINES):
        block.insert_before("\x1e")
        block.insert_after("\x1e")
    blocks = tree.body.text()[:_MAX_CHARS].split("\x1e") if tree.body else []
    return "\n".join(filter(None, map(short_line, blocks)))


def _things(tree: LexborHTMLParser) -> Iterator[dict[str, Any]]:
    """Only at the top of its JSON-LD: what lies deeper, or is reviewed, may be anybody's."""
    for script in tree.css("script[type='application/ld+json' i]"):
        for top in _tables(parsed_json(script.text())):
            yield from (thing for thing in _tables(top.get("@graph", top)) if "review" not in thing)


def _tables(value: Any) -> list[dict[str, Any]]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _is(thing: dict[str, Any], types: set[str]) -> bool:
    given = thing.get("@type")
    return not types.isdisjoint(map(str, given if isinstance(given, list) else [given]))


def _name(thing: Any) -> str:
    name = thing.get("name") if isinstance(thing, dict) else thing
    return short_line(name) if isinstance(name, str) else ""


def _maker(thing: dict[str, Any]) -> str:
    return next(filter(None, (_name(thing.get(role)) for role in _MAKERS)), "")


def _is_here(address: Any, home: str, company: Company) -> bool:
    url = clean_url(address, home) if isinstance(address, str) else home
    return url is not None and (company.owns(url) or registrable_domain(url_host(url)) == company.domain)
