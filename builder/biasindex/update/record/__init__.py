"""The third step: from what was read and judged to the run that the store keeps."""

from collections.abc import Iterable
from datetime import date

from biasindex import method
from biasindex.crawl.candidates import is_only_a_hub
from biasindex.crawl.locales import is_translation
from biasindex.store.records import CompanyResult, CompanyStatus, Observation, Run
from biasindex.update.cache import Cache
from biasindex.update.crawl import Crawl
from biasindex.update.judge import Judged
from biasindex.update.record.copies import with_text_groups, without_declared_copies
from biasindex.update.record.naming import naming_of
from biasindex.update.record.stand_ins import with_stand_ins_failed

# Like a verdict, these stand for a while when the page fails.
_RIGHTLY_LEFT_OUT = ("copy", "redirected", "not_english")


def record(crawls: Iterable[Crawl], judged: Judged, cache: Cache) -> tuple[Run, list[Crawl]]:
    """The run, and the crawls with the failures that only the verdicts showed. Nothing is written."""
    run = Run(cache.today, verdicts=list(judged.verdicts.values()))
    settled = [with_stand_ins_failed(crawl, judged) for crawl in crawls]
    for crawl in settled:
        company = crawl.subject.company
        pages = {url: _observe(crawl, url, judged, cache.today) for url in _worth_listing(crawl)}
        pages = without_declared_copies(with_text_groups(pages, crawl), crawl, judged)
        has_scores = any(judged.is_comparison(page.verdict_key) for page in pages.values())
        # Like a verdict, the last whole list of a company's comparisons stands for a while.
        in_doubt = bool(crawl.gaps) or not (crawl.found_sitemap or has_scores)
        status = _status(crawl, has_scores)
        is_blocked = status == "unreachable"
        last_searched = crawl.subject.last_searched if crawl.gaps or is_blocked else cache.today
        spared = has_scores and _is_recent(last_searched, cache.today)
        if spared and is_blocked:
            pages = {url: seen for url, seen in pages.items() if url in crawl.subject.known}
        run.observations += pages.values()
        naming, guesses = naming_of(crawl.subject, pages.values(), judged)
        run.companies.append(
            CompanyResult(
                company,
                status,
                partly_discovered=in_doubt and not spared,
                naming=naming,
                name_guesses=guesses,
                last_searched=last_searched,
            )
        )
    return run, settled


def _worth_listing(crawl: Crawl) -> list[str]:
    """Without sampled translations and hubs that are only links, unless the company has nothing else."""
    return [url for url in crawl.readings if not _says_nothing(crawl, url)] or list(crawl.readings)


def _says_nothing(crawl: Crawl, url: str) -> bool:
    reading, before = crawl.readings[url], crawl.subject.known.get(url)
    if reading.skip_reason == "too_short":
        return bool(reading.links) and is_only_a_hub(url) and not (before and before.verdict_key)
    return reading.skip_reason == "not_english" and not before and is_translation(url)


def _is_recent(day: date | None, today: date) -> bool:
    return day is not None and (today - day).days <= method.KEEP_UNCHECKED_DAYS


def _observe(crawl: Crawl, url: str, judged: Judged, today: date) -> Observation:
    subject, reading = crawl.subject, crawl.readings[url]
    before = subject.known.get(url)
    if reading.is_unread and before and (before.verdict_key or before.skip_reason in _RIGHTLY_LEFT_OUT):
        last_read = before.last_read or subject.last_checked
        if _is_recent(last_read, today):
            return before._replace(last_read=last_read)
    seen = Observation(
        domain=subject.company.domain,
        url=url,
        first_seen=before.first_seen if before else today,
        title=reading.title,
        lang=reading.lang,
        http_status=reading.http_status,
        final_url=reading.final_url,
        text_hash=reading.text_hash,
        text_chars=reading.text_chars,
        skip_reason=reading.skip_reason,
        truncated=reading.truncated,
        seen_in_browser=bool(reading.sighting and not reading.lacks.hiding),
    )
    if (key := judged.key_of(subject.company, url, reading)) is None or key in judged.findings:
        linked = dict(reading.linked_sites) if judged.is_comparison(key) else None
        return seen._replace(verdict_key=key, linked_sites=linked or None)
    # A new judge failed, but the old one's verdict is on this very text.
    if before and before.verdict_key and before.text_hash == reading.text_hash:
        return seen._replace(verdict_key=before.verdict_key)
    return seen._replace(skip_reason="unjudged")


def _status(crawl: Crawl, has_scores: bool) -> CompanyStatus:
    """Only a sitemap that was read can show that a company has no comparisons."""
    readings = crawl.readings.values()
    read_any = any(reading.text_hash and not reading.failure for reading in readings)
    if not read_any and (crawl.gaps or any(reading.failure for reading in readings)):
        return "unreachable"
    if has_scores or crawl.found_sitemap:
        return "ok"
    return "unreachable" if crawl.gaps else "no_sitemap"
