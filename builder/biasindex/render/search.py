"""The files behind the look-up, in small pieces. `search/<kind>/index.json` has each piece's first key.

`companies` are filed under every pair of letters in their names, and `pages` by domain. `words` says, for
each word of an address or title, which pieces of `pages` hold it.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import Any
from urllib.parse import unquote

import orjson

from biasindex.domains import site_of
from biasindex.rank.index import Row
from biasindex.render.output import Draft

_COMPANIES_A_PIECE = 300
_PAGES_A_PIECE = 400
_BYTES_OF_WORDS_A_PIECE = 60_000
_WORD = re.compile(r"[^\W_]+")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def lookup_entry(company: Row) -> Row:
    return {
        "domain": company["domain"],
        "name": company["company"],
        "standing": company["standing_words"],
        "hosts": sorted(
            {site_of(host) for host in (company["domain"], *company["aliases"], *company["hosts"])}
        ),
        "products": company["product_names"],
    }


def write_search(draft: Draft, companies: list[Row], pages: Iterable[tuple[Any, ...]]) -> None:
    """`pages` are the rows of search_pages.sql."""
    first_domains: list[str] = []
    pieces_by_word = defaultdict(list)
    rows = iter(pages)
    while piece := list(islice(rows, _PAGES_A_PIECE)):
        domains, urls, titles, entries = zip(*piece, strict=True)
        draft.write(f"search/pages/{len(first_domains)}.json", f"[{','.join(entries)}]")
        for word in set(_words(" ".join([unquote(" ".join(urls)), *filter(None, titles)]))):
            pieces_by_word[word].append(len(first_domains))
        first_domains.append(domains[0])
    first_keys = {
        "companies": _write_companies(draft, companies),
        "pages": first_domains,
        "words": _write_words(draft, pieces_by_word),
    }
    for kind, firsts in first_keys.items():
        draft.write(f"search/{kind}/index.json", orjson.dumps(firsts))


def _words(text: str) -> list[str]:
    """As `wordsOf` in site.js splits them."""
    return _WORD.findall(_NOT_ASCII.sub(_without_marks, text).lower())


def _in_order(keys: Iterable[str]) -> list[str]:
    """JavaScript compares strings by their UTF-16 units."""
    return sorted(keys, key=lambda key: key.encode("utf-16-be"))


def _write_companies(draft: Draft, companies: list[Row]) -> list[str]:
    entries: list[Row] = [lookup_entry(company) | {"place": place} for place, company in enumerate(companies)]
    places_by_key = defaultdict(set)
    for entry in entries:
        names = ["".join(_words(name)) for name in (entry["name"], *entry["products"])]
        for name in names + ["".join(_words(host))[:2] for host in entry["hosts"]]:
            for key in (name[:1], *(name[at : at + 2] for at in range(len(name) - 1))):
                places_by_key[key].add(entry["place"])
    pieces: list[tuple[str, set[int]]] = []
    for key in _in_order(places_by_key):
        if not pieces or len(pieces[-1][1] | places_by_key[key]) > max(
            _COMPANIES_A_PIECE, len(pieces[-1][1])
        ):
            pieces.append((key, set()))
        pieces[-1][1].update(places_by_key[key])
    for number, (_, places) in enumerate(pieces):
        draft.write(f"search/companies/{number}.json", orjson.dumps([entries[at] for at in sorted(places)]))
    return [first for first, _ in pieces]


def _without_marks(found: re.Match[str]) -> str:
    letters = unicodedata.normalize("NFKD", re.sub("[™℠]", " ", found[0]))
    return "".join(char for char in letters if not unicodedata.category(char).startswith("M"))


def _write_words(draft: Draft, pieces_by_word: dict[str, list[int]]) -> list[str]:
    pieces: list[list[tuple[str, list[int]]]] = []
    room = 0
    for word in _in_order(pieces_by_word):
        if room <= 0:
            pieces.append([])
            room = _BYTES_OF_WORDS_A_PIECE
        pieces[-1].append((word, pieces_by_word[word]))
        room -= len(word) + 6 + 5 * len(pieces_by_word[word])
    for number, piece in enumerate(pieces):
        draft.write(f"search/words/{number}.json", orjson.dumps(piece))
    return [piece[0][0] for piece in pieces]
