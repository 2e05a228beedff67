"""Telling by its words what a site sends with HTTP 200 in a page's place."""

import re
from collections.abc import Collection

from biasindex.crawl.failure import FetchError
from biasindex.read.document import Document, Heading
from biasindex.read.ranking.titles import compares
from biasindex.read.title_parts import title_parts

MAX_ERROR_PAGE_CHARS = 3_000
_MAX_APOLOGY_CHARS = 1_000
_CLAUSE_BREAK = re.compile(r"[.…!?,] | ?[(\[#]")
_HEADLINES = {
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
# These may stand anywhere in a very short page, whatever its headline.
_CHALLENGE = re.compile(
    r"(?:verify|confirm|prove|check|make sure)\w* (?:that |if )?you(?: are|'re) "
    r"(?:not )?(?:a )?(?:human|robot|bot|real)"
    r"|(?:checking|verifying) (?:your (?:browser|connection)|if the site connection)"
    r"|enable (?:javascript and )?cookies to continue|complete the (?:security check|captcha|challenge)"
    r"|unusual (?:traffic|activity) from|your (?:request|access|ip(?: address)?) (?:was|has been) blocked"
)
_APOLOGY = re.compile(
    r"(?:could|can) ?(?:n't|'t|not) (?:be found|find)|(?:was|is)(?:n't| not) (?:found|available)"
    r"|no longer (?:exists|available)|does(?:n't| not) exist"
    r"|try again (?:a little )?later|something went wrong"
    r"|(?:log|sign) ?in to (?:continue|read|see|view)"
)


def sounds_like_error_page(document: Document) -> bool:
    """A comparison may say such things too, so this counts only against a page that is none."""
    text = _short_text(document)
    return bool(_CHALLENGE.search(text) or _APOLOGY.search(text))


def refuse_outage(document: Document) -> None:
    """Raises FetchError for a challenge or an outage. "Not found" is neither."""
    if _CHALLENGE.search(_short_text(document)):
        raise FetchError("blocked", "it sent a challenge", 200)
    refuse_error_page(document, ("blocked", "fetch_failed"))


def _short_text(document: Document) -> str:
    return document.markdown.lower().replace("’", "'") if len(document.markdown) <= _MAX_APOLOGY_CHARS else ""


def refuse_error_page(document: Document, reasons: Collection[str] = _HEADLINES) -> None:
    """Raises FetchError for a short page that is headed as a challenge, an outage or "not found"."""
    if len(document.markdown) > MAX_ERROR_PAGE_CHARS:
        return
    heading = next((block.text for block in document.blocks[:1] if isinstance(block, Heading)), "")
    for headline in (document.title, heading):
        titles = [] if compares(headline) else title_parts(headline.lower().replace("’", "'"))
        parts = [clause for title in titles for clause in _CLAUSE_BREAK.split(title)]
        for reason in reasons:
            if any(_HEADLINES[reason].fullmatch(part.strip(" .…!?)]")) for part in parts):
                raise FetchError(reason, f"it sent a notice, {headline[:80]!r}", 200)
