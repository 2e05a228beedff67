"""Telling a page from what a site sends in its place with HTTP 200: a challenge, a notice, a shell."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import replace

from biasindex import method
from biasindex.crawl.failure import Unfetched
from biasindex.read.document import Document
from biasindex.read.ranking.titles import compares
from biasindex.store.records import Observation
from biasindex.update.visit import Visit

_MAX_NOTICE_CHARS = 3_000
_TITLE_PARTS = re.compile(r" [|–—·-] ")
_NOTICES = {
    "blocked": re.compile(
        r"attention required|just a moment|one moment,? please|access (?:to this page has been )?denied"
        r"|(?:403 )?forbidden|(?:sorry, )?you(?: have|'ve) been blocked|request (?:blocked|rejected)"
        r"|are you (?:a )?(?:human|robot)|(?:please )?verify(?:ing)? (?:that )?you are (?:a )?human"
        r"|checking your browser|pardon our interruption|(?:vercel )?security check(?:point)?"
        r"|(?:human|bot) verification|captcha|(?:429 )?too many requests"
    ),
    "fetch_failed": re.compile(
        r"(?:(?:site|website|we're|we are) (?:is )?)?(?:down for|under|undergoing) (?:scheduled )?maintenance"
        r"|(?:scheduled |site )?maintenance(?: mode)?|we(?:'ll| will) be (?:right back|back (?:soon|shortly))"
        r"|(?:503 )?(?:service |site )?(?:temporarily )?unavailable"
    ),
}


def refuse_notice(document: Document) -> None:
    """Raises Unfetched for a short page that has the title of a challenge or an outage."""
    if len(document.markdown) > _MAX_NOTICE_CHARS or compares(document.title):
        return
    parts = _TITLE_PARTS.split(document.title.lower().replace("’", "'"))
    for reason, title in _NOTICES.items():
        if any(title.fullmatch(part.strip(" .…!?")) for part in parts):
            raise Unfetched(reason, f"it sent a notice, {document.title[:80]!r}", 200)


def with_stand_ins_failed(
    visits: Mapping[str, Visit],
    known: Mapping[str, Observation],
    scored: Container[str],
    no_comparisons: Container[str],
) -> dict[str, Visit]:
    """A comparison is not rechecked when it comes back unreadable, or as one text with several others.

    `scored` holds the verdict keys of comparisons, and `no_comparisons` the addresses that now hold none.
    """
    marked = dict(visits)
    replaced: dict[str, set[str | None]] = defaultdict(set)
    for url, visit in visits.items():
        before = known.get(url)
        if before and visit.text_hash and before.verdict_key and before.verdict_key in scored:
            if visit.skip_reason and method.SKIP_REASONS[visit.skip_reason].unread:
                marked[url] = replace(visit, failure=str(Unfetched(visit.skip_reason)))
            elif url in no_comparisons:
                replaced[visit.text_hash].add(before.text_hash or url)
    stand_ins = {text for text, old_texts in replaced.items() if len(old_texts) > 1}
    # It is still a stand-in when the verdicts that it displaced have run out.
    stand_ins |= {
        seen.text_hash for seen in known.values() if seen.text_hash and seen.skip_reason == "fetch_failed"
    }
    failure = Unfetched("fetch_failed", "one text stands in for several comparisons")
    for url, visit in visits.items():
        if visit.text_hash in stand_ins and url in no_comparisons:
            marked[url] = replace(visit, skip_reason=failure.reason, failure=str(failure))
    return marked
