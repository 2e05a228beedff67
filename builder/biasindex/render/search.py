"""The files behind the look-up: every company, and every page in small pieces.

`search/pages/<n>.json` holds pages in order of domain. `search/words/<n>.json` says, for each word of
an address or title, which of those pieces hold it. `search/index.json` has the first key of each piece.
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


def write_search(draft: Draft, pages: Iterable[tuple[Any, ...]]) -> None:
    """`pages` are the rows of search_pages.sql."""
    first_domains: list[str] = []
    pieces_by_word = defaultdict(list)
    rows = iter(pages)
    while piece := list(islice(rows, _PAGES_A_PIECE)):
        domains, urls, titles, entries = zip(*piece, strict=True)
        draft.write(f"search/pages/{len(first_domains)}.json", f"[{','.join(entries)}]")
        for word in _words(" ".join([unquote(" ".join(urls)), *filter(None, titles)])):
            pieces_by_word[word].append(len(first_domains))
        first_domains.append(domains[0])
    first_words = _write_words(draft, pieces_by_word)
    draft.write("search/index.json", orjson.dumps({"pages": first_domains, "words": first_words}))


def _words(text: str) -> set[str]:
    """As `wordsOf` in site.js splits them."""
    return set(_WORD.findall(_NOT_ASCII.sub(_without_marks, text).lower()))


def _without_marks(found: re.Match[str]) -> str:
    letters = unicodedata.normalize("NFKD", found[0])
    return "".join(char for char in letters if not unicodedata.category(char).startswith("M"))


def _write_words(draft: Draft, pieces_by_word: dict[str, list[int]]) -> list[str]:
    pieces: list[list[tuple[str, list[int]]]] = []
    room = 0
    # JavaScript compares strings by their UTF-16 units.
    for word in sorted(pieces_by_word, key=lambda word: word.encode("utf-16-be")):
        if room <= 0:
            pieces.append([])
            room = _BYTES_OF_WORDS_A_PIECE
        pieces[-1].append((word, pieces_by_word[word]))
        room -= len(word) + 6 + 5 * len(pieces_by_word[word])
    for number, piece in enumerate(pieces):
        draft.write(f"search/words/{number}.json", orjson.dumps(piece))
    return [piece[0][0] for piece in pieces]
