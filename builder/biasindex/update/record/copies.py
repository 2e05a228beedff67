"""A declared copy is no second page, and pages that say the same are marked as one text."""

from collections import defaultdict
from collections.abc import Mapping

from biasindex.crawl.addresses import address_key, clean_url
from biasindex.crawl.locales import is_foreign_locale, remoteness, split_locale
from biasindex.store.records import Observation
from biasindex.update.crawl import Crawl
from biasindex.update.judge import Judged
from biasindex.update.reading import PageReading
from biasindex.update.similarity import alike_groups

Pages = dict[str, Observation]


def with_text_groups(pages: Pages, crawl: Crawl) -> Pages:
    """A page that could not be rechecked keeps its group, and those that shared it stay with it."""
    readings = {url: crawl.readings[url] for url, seen in pages.items() if not seen.last_read}
    kept = {seen.text_group for seen in pages.values() if seen.last_read and seen.text_group}
    fingerprints = {url: each.fingerprint for url, each in readings.items() if each.fingerprint}
    grouped = dict(pages)
    for urls in alike_groups(fingerprints):
        earlier = kept.intersection(seen.text_group for seen in map(crawl.subject.known.get, urls) if seen)
        group = min(earlier or {pages[url].text_hash or url for url in urls})
        grouped |= {url: pages[url]._replace(text_group=group) for url in urls}
    return grouped


def without_declared_copies(pages: Pages, crawl: Crawl, judged: Judged) -> Pages:
    """Of the addresses that lead to one page and have its text, only one counts: its own, if it can."""
    read = {url: seen for url, seen in pages.items() if seen.final_url and not crawl.readings[url].failure}
    read |= {url: seen for url, seen in pages.items() if seen.last_read and seen.verdict_key}
    keys = {url: _page_of(seen.final_url or url) for url, seen in read.items()}
    checked = set(keys.values())
    declared = {
        keys[url]: target
        for url in read
        for target in map(_page_of, _may_repeat(crawl.readings[url]))
        if target in checked and target != keys[url]
    }
    originals = {url: _original(keys[url], declared) for url in read}

    def precedence(url: str) -> tuple[bool, bool, bool, bool, int, str]:
        locale = split_locale(url)[0]
        is_unjudged, has_moved = not read[url].verdict_key, url != read[url].final_url
        return (
            is_unjudged,
            keys[url] != originals[url],
            has_moved,
            is_foreign_locale(locale),
            remoteness(locale),
            url,
        )

    marked = dict(pages)
    finals, texts = set(), defaultdict[str, set[object]](set)
    for url in sorted(read, key=precedence):
        seen = read[url]
        final = _cleaned(seen.final_url or url)
        # A near copy that the judge reads differently is not the same text.
        text = seen.text_group or seen.text_hash or url, judged.findings.get(seen.verdict_key or "")
        if final in finals and url != seen.final_url:
            marked[url] = _uncounted(seen, "redirected")
        elif text in texts[originals[url]]:
            marked[url] = _uncounted(seen, "copy")
        finals.add(final)
        texts[originals[url]].add(text)
    return marked


def _may_repeat(reading: PageReading) -> list[str]:
    """Its address without the query, then its canonical link. An empty shell may give every page one link."""
    addresses = (reading.final_url or "").partition("?")[0], reading.canonical
    return [] if reading.is_unread else list(filter(None, addresses))


def _cleaned(url: str) -> str:
    return clean_url(url) or url


def _page_of(url: str) -> str:
    """The same for a page's spellings and its twins in other regions and languages."""
    return address_key(split_locale(_cleaned(url))[1])


def _original(key: str, declared: Mapping[str, str]) -> str:
    """Where the canonical links end. A ring of them ends at its least member."""
    path = [key]
    while (key := declared.get(key, key)) not in path:
        path.append(key)
    return min(path[path.index(key) :])


def _uncounted(seen: Observation, reason: str) -> Observation:
    return seen._replace(skip_reason=reason, verdict_key=None, last_read=None, truncated=False)
