"""Telling a page that is gone from one that was kept from us, once the judge has read what came."""

from dataclasses import replace

from biasindex import method
from biasindex.crawl.addresses import address_key
from biasindex.crawl.candidates import is_candidate, is_hub, last_name
from biasindex.crawl.failure import FetchError
from biasindex.crawl.locales import is_translation
from biasindex.read.ranking.titles import compares
from biasindex.update.crawl import Crawl
from biasindex.update.error_pages import MAX_ERROR_PAGE_CHARS
from biasindex.update.judge import Finding, Judged
from biasindex.update.reading import PageReading
from biasindex.update.similarity import alike_groups

_ABSENT = ("gone", "missing", "led_away")


def with_stand_ins_failed(crawl: Crawl, judged: Judged) -> Crawl:
    """What is not the page becomes a failure, unless the site no longer offers it. A failed hub is a gap."""
    readings = dict(crawl.readings)
    for url, reason in _stand_ins(crawl, judged).items():
        readings[url] = readings[url].after(FetchError(reason))
    for url, reading in crawl.readings.items():
        if part := _telling_lack(reading, judged.finding_of(crawl.subject.company, url, reading)):
            readings[url] = reading.after(FetchError("not_drawn", part))
    failed = replace(crawl, readings=readings)
    settled = _with_absences_settled(failed)
    hubs = [
        f"{url}: A hub was not read. {reading.failure or FetchError(reading.skip_reason or '')}"
        for url, reading in settled.readings.items()
        if is_hub(url) and _hides_links(reading) and not _was_comparison(crawl, judged, url)
    ]
    # Such a hub may still offer the pages that seemed gone.
    return _with_absences_settled(replace(failed, gaps=crawl.gaps + hubs)) if hubs else settled


def _with_absences_settled(crawl: Crawl) -> Crawl:
    readings, abandoned = dict(crawl.readings), _abandoned(crawl)
    for url, reading in readings.items():
        if reading.skip_reason in _ABSENT and (url in crawl.listed or crawl.gaps):
            readings[url] = reading if reading.failure else reading.after(FetchError("missing"))
        elif reading.skip_reason in _ABSENT or (reading.skip_reason == "stand_in" and url in abandoned):
            readings[url] = PageReading("gone", reading.http_status)
    return replace(crawl, readings=readings)


def _stand_ins(crawl: Crawl, judged: Judged) -> dict[str, str]:
    """By address, why a text that is no comparison is not the page that was asked for."""
    seen_before = {seen.text_hash for seen in crawl.subject.known.values() if seen.skip_reason == "stand_in"}
    reasons, others, page_types = {}, {}, {}
    for url, reading in crawl.readings.items():
        finding = judged.finding_of(crawl.subject.company, url, reading)
        page_type = finding.page_type if finding else None
        is_foreign = reading.skip_reason == "not_english" and not is_translation(url)
        is_stub = reading.skip_reason == "too_short"
        if page_type == method.COMPARISON or not (finding or is_foreign or is_stub):
            continue
        if _was_led_away(url, reading):
            reasons[url] = "led_away"
        elif (
            reading.text_hash in seen_before
            or reading.sounds_like_error_page
            or (page_type == "other" and reading.off_topic)
        ):
            reasons[url] = "stand_in"
        elif reading.fingerprint and not is_stub:
            # A notice may name the rival that was asked for, as often as it likes.
            others[url] = (
                replace(reading.fingerprint, topic=frozenset())
                if page_type == "other"
                else reading.fingerprint
            )
            page_types[url] = page_type
    for urls in alike_groups(others):
        if len({last_name(crawl.readings[url].final_url or url) for url in urls}) > 1:
            is_one_title = len({crawl.readings[url].title for url in urls}) == 1
            reasons |= {
                url: "stand_in"
                for url in urls
                if not _may_share_its_text(url, crawl.readings[url], page_types[url], is_one_title)
            }
    return reasons


def _telling_lack(reading: PageReading, finding: Finding | None) -> str:
    """The part that a browser did not get, if that may be why the page seems empty or unfair."""
    if finding is None:
        return ""
    if finding.page_type == "other":
        return reading.lacks.content or reading.lacks.showing
    is_unfair = finding.page_type == method.COMPARISON and len(finding.flags) > method.FAIR_FLAGS_PER_PAGE
    return reading.lacks.showing if is_unfair else ""


def _was_led_away(url: str, reading: PageReading) -> bool:
    final = reading.final_url or url
    is_renamed = is_candidate(final) and (is_hub(url) or not is_hub(final)) and not reading.off_topic
    return reading.moved_from(url) and not is_renamed


def _may_share_its_text(url: str, reading: PageReading, page_type: str | None, is_one_title: bool) -> bool:
    """As hubs do, one article under several addresses, and long pages made from one template."""
    if is_hub(url) and (reading.links or not reading.off_topic):
        return True
    if page_type == "hub" or reading.off_topic:
        return False
    if is_one_title:
        return page_type != "other" and compares(reading.title or "")
    return (reading.text_chars or 0) > MAX_ERROR_PAGE_CHARS


def _abandoned(crawl: Crawl) -> set[str]:
    """The known addresses that nothing on the site leads to, and that have no verdict left to keep."""
    if crawl.gaps or not crawl.found_sitemap:
        return set()
    links = {link for reading in crawl.readings.values() for link in reading.links}
    offered = set(map(address_key, links.union(crawl.listed, crawl.subject.company.extra_urls)))
    known = crawl.subject.known.items()
    return {url for url, seen in known if not seen.verdict_key and address_key(url) not in offered}


def _hides_links(reading: PageReading) -> bool:
    """A hub needs no text, as long as its links came."""
    return reading.is_unread and not (reading.skip_reason == "too_short" and reading.links)


def _was_comparison(crawl: Crawl, judged: Judged, url: str) -> bool:
    """An address such as /bolt-alternatives may be either."""
    before = crawl.subject.known.get(url)
    return before is not None and judged.is_comparison(before.verdict_key)
