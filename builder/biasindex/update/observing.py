"""From a company's visits to what the store records of them."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from datetime import date

from biasindex import method
from biasindex.crawl.addresses import clean_url, page_key
from biasindex.judge.verdict import JudgeIdentity
from biasindex.store.records import CompanyResult, CompanyStatus, Observation
from biasindex.update.judging import Wanted, key_for
from biasindex.update.stand_ins import with_stand_ins_failed
from biasindex.update.visit import Visit
from biasindex.update.visiting import Crawled


def without_redirect_twins(crawled: Crawled) -> Crawled:
    """Of the addresses that lead to one page, only one counts: its own, if that is among them."""
    visits = dict(crawled.visits)
    counted = set()
    for url, visit in sorted(visits.items(), key=lambda item: (item[0] != item[1].final_url, item[0])):
        if visit.final_url:
            page = page_key(clean_url(visit.final_url) or visit.final_url)
            if page in counted and url != visit.final_url:
                visits[url] = Visit("redirected", visit.http_status, visit.final_url)
            counted.add(page)
    return replace(crawled, visits=visits)


def verdicts_wanted(crawled: Crawled, judge: JudgeIdentity) -> Iterator[Wanted]:
    company = crawled.subject.company
    for url, visit in crawled.visits.items():
        if visit.text_hash and not visit.skip_reason:
            yield Wanted(key_for(visit.text_hash, company, url, judge), company, url)


def _is_recent(day: date | None, today: date) -> bool:
    return day is not None and (today - day).days <= method.KEEP_UNCHECKED_DAYS


@dataclass(frozen=True)
class Observer:
    """`judged` holds the key of every verdict that exists, and `scored` those of competitor comparisons."""

    today: date
    judge: JudgeIdentity
    judged: Container[str]
    scored: Container[str]

    def without_stand_ins(self, crawled: Crawled) -> Crawled:
        others = {url for url, visit in crawled.visits.items() if visit.skip_reason == "not_english"}
        others |= {
            page.url
            for page in verdicts_wanted(crawled, self.judge)
            if page.key in self.judged and page.key not in self.scored
        }
        visits = with_stand_ins_failed(crawled.visits, crawled.subject.known, self.scored, others)
        return replace(crawled, visits=visits)

    def observations(self, crawled: Crawled) -> list[Observation]:
        return [self._observe(crawled, url, visit) for url, visit in crawled.visits.items()]

    def _observe(self, crawled: Crawled, url: str, visit: Visit) -> Observation:
        subject = crawled.subject
        before = subject.known.get(url)
        if visit.failure and before and before.verdict_key:
            last_read = before.last_read or subject.last_checked
            if _is_recent(last_read, self.today):
                return before._replace(last_read=last_read)
        seen = Observation(
            domain=subject.company.domain,
            url=url,
            first_seen=before.first_seen if before else self.today,
            title=visit.title,
            lang=visit.lang,
            http_status=visit.http_status,
            final_url=visit.final_url,
            text_hash=visit.text_hash,
            text_chars=visit.text_chars,
            skip_reason=visit.skip_reason,
        )
        if visit.skip_reason or not visit.text_hash:
            return seen
        key = key_for(visit.text_hash, subject.company, url, self.judge)
        if key in self.judged:
            return seen._replace(verdict_key=key)
        # A new judge failed, but the old one's verdict is on this very text.
        if before and before.verdict_key and before.text_hash == visit.text_hash:
            return seen._replace(verdict_key=before.verdict_key)
        return seen._replace(skip_reason="unjudged")

    def result(self, crawled: Crawled, pages: list[Observation], last_whole: date | None) -> CompanyResult:
        """Like a verdict, the last whole list of a company's comparisons stands for a while."""
        has_scores = any(page.verdict_key in self.scored for page in pages if page.verdict_key)
        in_doubt = bool(crawled.gaps) or not (crawled.found_sitemap or has_scores)
        partly = in_doubt and not (has_scores and _is_recent(last_whole, self.today))
        return CompanyResult(crawled.subject.company, _status(crawled, has_scores), partly_discovered=partly)


def _status(crawled: Crawled, has_scores: bool) -> CompanyStatus:
    """Only a sitemap that was read can show that a company has no comparisons."""
    visits = crawled.visits.values()
    read_any = any(visit.text_hash and not visit.failure for visit in visits)
    if not read_any and (crawled.gaps or any(visit.failure for visit in visits)):
        return "unreachable"
    if has_scores or crawled.found_sitemap:
        return "ok"
    return "unreachable" if crawled.gaps else "no_sitemap"
