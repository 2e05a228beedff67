"""Telling by its headline what a site sends with HTTP 200 in a page's place."""

import re

from biasindex.crawl.failure import Unfetched
from biasindex.read.document import Document, Heading
from biasindex.read.ranking.titles import compares, title_parts

_MAX_NOTICE_CHARS = 3_000
_CLAUSE_BREAK = re.compile(r"[.…!?,] | ?[(\[#]")
_NOTICES = {
    "blocked": re.compile(
        r"attention required|just a moment|one moment(?: please)?|access (?:to this page has been )?denied"
        r"|(?:403 )?forbidden|you(?: have|'ve) been blocked|request (?:blocked|rejected)"
        r"|are you (?:a )?(?:human|robot)|(?:please )?verify(?:ing)? (?:that )?you are (?:a )?human"
        r"|checking your browser.*|pardon our interruption|(?:vercel )?security check(?:point)?"
        r"|(?:human|bot) verification|captcha|(?:429 )?too many requests"
    ),
    "fetch_failed": re.compile(
        r"(?:(?:site|website|we're|we are) (?:is )?)?(?:down for|under|undergoing) (?:scheduled )?maintenance"
        r"|(?:scheduled |site )?maintenance(?: mode)?|we(?:'ll| will) be (?:right back|back (?:soon|shortly))"
        r"|(?:503 )?(?:service |site )?(?:temporarily )?unavailable"
    ),
    "missing": re.compile(
        r"(?:error )?404(?: error)?|(?:404 )?(?:page )?not found|nothing (?:was )?found"
        r"|(?:this|that|the) page .{0,40}(?:(?:n't|not) (?:be found|exist)|no longer (?:exists|available))"
        r"|we (?:can|could)(?:'t|n't| ?not) find (?:this|that|the|what) .*"
    ),
}


def refuse_notice(document: Document) -> None:
    """Raises Unfetched for a short page that is headed as a challenge, an outage or "not found"."""
    if len(document.markdown) > _MAX_NOTICE_CHARS:
        return
    heading = next((block.text for block in document.blocks[:1] if isinstance(block, Heading)), "")
    for headline in (document.title, heading):
        titles = [] if compares(headline) else title_parts(headline.lower().replace("’", "'"))
        parts = [clause for title in titles for clause in _CLAUSE_BREAK.split(title)]
        for reason, words in _NOTICES.items():
            if any(words.fullmatch(part.strip(" .…!?)]")) for part in parts):
                raise Unfetched(reason, f"it sent a notice, {headline[:80]!r}", 200)
