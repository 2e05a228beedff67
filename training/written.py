"""Made-up pages that teach what real labelled ones seldom show. `written/README.md` has their format."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from biasindex import method
from biasindex.errors import InputError
from biasindex.judge.publisher import name_key
from biasindex.judge.verdict import EVIDENCE_KINDS, EvidenceKind, Publisher
from biasindex.read.page import read_page
from training.pages import Page

FOLDER = Path(__file__).with_name("written")
_TAGS = re.compile(r" *\{([a-z_ ]+)\} *$", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^\s*\d+\. ")


def written_pages(folder: Path = FOLDER) -> list[Page]:
    return [_page(*parts) for parts in _parts(folder / "pages")]


def _parts(folder: Path) -> Iterator[tuple[str, str, str]]:
    """Each page's header and body, and where it is."""
    for path in sorted(folder.glob("*.txt")):
        for number, text in enumerate(f"\n{path.read_text(encoding='utf-8')}".split("\n=== ")[1:], 1):
            header, _, body = text.partition("\n")
            yield header.strip(), body, f"{path.name}, page {number}"


def _page(header: str, body: str, where: str) -> Page:
    fields = [field.strip() for field in header.split("|")]
    if len(fields) != 4 or fields[2] not in method.PAGE_TYPES:
        raise InputError(f"{where}: write the header as `=== Publisher | Rivals | page type | flags`.")
    name, named, page_type, raised = fields
    rivals = tuple(rival.strip() for rival in named.split(",") if rival.strip())
    publisher = Publisher(f"{name_key(name.split()[0])}.example", name)
    document = read_page(_TAGS.sub("", body).encode(), markdown=True)
    page = Page(where, "", document, publisher, page_type, None, None, where, is_made_up=True, rivals=rivals)
    if page_type != method.COMPARISON:
        return page
    flags = {key: str(number) in raised for number, key in enumerate(method.QUESTION_KEYS, 1)}
    return replace(page, flags=flags, quotes=_quotes(body, where))


def _quotes(body: str, where: str) -> dict[EvidenceKind, list[str]]:
    quotes: dict[EvidenceKind, list[str]] = defaultdict(list)
    for text, kinds in (tagged(line, where) for line in body.splitlines()):
        for kind in kinds:
            quotes[kind].append(_LIST_NUMBER.sub("", text))
    return dict(quotes)


def tagged(line: str, where: str) -> tuple[str, list[EvidenceKind]]:
    """A line's text, and the kinds in the braces at its end."""
    tags = found[1].split() if (found := _TAGS.search(line)) else []
    if unknown := set(tags) - set(EVIDENCE_KINDS):
        raise InputError(f"{where}: {unknown.pop()} is no kind. Use {', '.join(EVIDENCE_KINDS)}.")
    return _TAGS.sub("", line), [kind for kind in EVIDENCE_KINDS if kind in tags]
