"""The words by which a site claims a name, disowns it, or sets it against another."""

import re
from collections.abc import Iterable

from biasindex.read.title_parts import title_parts

_MAX_NAME_CHARS = 40
_MAX_NAME_WORDS = 4
_PLAIN_NAME = re.compile(r"[^\W_][\w.&'’+#! -]*")
_LEGAL_FORM = re.compile(r"[ ,]+(?:inc|llc|ltd|limited|gmbh|corp|b\.?v|pty)\b.*|[®™]", re.IGNORECASE)
_WORD = r"[A-Z0-9]\w{0,30}(?:[.+-]\w{1,20}){0,2}"
_NAME = rf"({_WORD}(?: {_WORD}){{0,3}})[®™]?"
# "We built Bolt sites" and "Bolt is our tool of choice" claim nothing.
_END = r"(?=$|[,.:;!)]| [|(–—·-]| (?:to|so|because|for|is|was|has)\b)"
_OURS = r"our (?:own |flagship |main )?(?:product|app)"
_CLAIMS = (
    rf"\b[Ww]e(?: have|['’]ve)? (?:built|made|make|created|develop(?:ed)?) {_NAME}{_END}",
    rf"\b[Ww]e(?: are|['’]re) the (?:makers|creators|team|company) (?:of|behind) {_NAME}{_END}",
    rf"\b(?i:{_OURS}),? (?:is )?{_NAME}{_END}",
    rf"{_NAME}(?: is|,) {_OURS}{_END}",
    rf"{_NAME} \((?:that['’]s us|ours|{_OURS})\W?\)",
)
_FIRST_PERSON = re.compile(r"[Ww]e[ '’]|[Oo](?<!\w.)[Uu][Rr]|that['’]s us")
_CLAIMS_BY_NAME = (
    rf"^{_NAME},? (?:by|from) (?i:SITE){_END}",
    rf"{_NAME} is (?:(?:made|built|developed) by|a (?:product|(?:registered )?trademark) of) (?i:SITE){_END}",
    rf"\b(?i:SITE)(?: makes|(?: is|,) the (?:makers?|company) (?:of|behind)) {_NAME}{_END}",
)
_COPYRIGHT = re.compile(rf"(?:©|Copyright) ?(?:\d{{4}}[ –-]*){{1,2}} {_NAME}{_END}", re.MULTILINE)
_QUOTED = re.compile(r'["“][^"“”\n]{1,1000}["”]')
_ABOUT_OTHERS = re.compile(
    r"\b(?:independent|unofficial|unbiased|impartial|news\w*|review\w*|magazine|journal|blog|watch\w*|insider"
    r"|fans?|guides?|tips|tutorials?|courses?|coverage|cover(?:s|ing)|analysis|compar\w+|vs|directory|deals"
    r"|coupons?|agency|consult\w+|partners?|resellers?|dealers?|install(?:ers?|ations?)|experts?|specialists?"
    r"|certified|authori[sz]ed|implement\w+|community|(?:all|everything) about)\b",
    re.IGNORECASE,
)
_PAID_LINKS = re.compile(r"\baffiliate (?:links?|disclosure)|\bearns? (?:an? )?(?:\w+ )?commission", re.I)
_DISOWNING = (
    r"\b(?:not|no|nor|never|isn.t|aren.t)\b[^.\n]{0,20}\b(?:affiliat|endors|associat|connect)[^.\n]{0,60}\bNAME\b"
    r"|\b(?:independent (?:of|from)|unofficial|certified|authori[sz]ed) NAME\b"
    r"|\bwe (?:cover|track|review|resell) NAME\b"
    r"|\bNAME (?:\w+ )?(?:partner|agency|consultan|reseller|dealer|installer)"
)
_VERSUS = re.compile(r"\s(?:vs\.?|versus|compared (?:to|with))\s", re.IGNORECASE)
_AROUND_A_SIDE = re.compile(
    r"\([^()]*\)|^(?:compar(?:e|ing)|why)\s|(?:[,?]|\s(?:comparison|compared|review|for|in|20\d\d)\b).*",
    re.IGNORECASE,
)
_REPLACED = (
    r"\bNAME (?:alternative|competitor|replacement)|\b(?:alternatives? to|(?:switch|migrat)\w* from) NAME\b"
)


def as_name(text: str) -> str:
    """Empty unless it is short and plain enough to publish as a name."""
    name = _LEGAL_FORM.sub("", text).strip()
    is_short = len(name) <= _MAX_NAME_CHARS and len(name.split()) <= _MAX_NAME_WORDS
    return name if is_short and _PLAIN_NAME.fullmatch(name) else ""


def claimed_in(text: str, site_name: str) -> set[str]:
    """The names that the writer calls its own, outside quotation marks."""
    lines, site = _QUOTED.sub("", text).split("\n"), site_name.lower()
    # The claims are slow to search for, and few lines could hold one.
    personal = "\n".join(filter(_FIRST_PERSON.search, lines))
    naming = "\n".join(line for line in lines if site and site in line.lower())
    searches = [(claim, personal) for claim in _CLAIMS]
    searches += [(claim.replace("SITE", re.escape(site_name)), naming) for claim in _CLAIMS_BY_NAME if naming]
    return {name for claim, where in searches for name in re.findall(claim, where, re.MULTILINE)}


def copyright_holders(text: str) -> list[str]:
    return _COPYRIGHT.findall(text)


def is_about_others(headline: str, text: str = "") -> bool:
    """As a magazine, a watch site or an agency presents itself."""
    return bool(_ABOUT_OTHERS.search(headline) or _PAID_LINKS.search(text))


def disowns(text: str, name: str) -> bool:
    return _found(_DISOWNING, name, text)


def offers_to_replace(titles: Iterable[str], name: str) -> bool:
    return _found(_REPLACED, name, "\n".join(titles))


def sides_of(title: str) -> list[str]:
    """["Acme", "Bolt"] for "Acme vs. Bolt (2027): which is quicker?"."""
    sides: list[str] = next((found for found in map(_VERSUS.split, title_parts(title)) if found[1:]), [])
    return [name for side in sides if (name := as_name(_AROUND_A_SIDE.sub("", side)))]


def says(text: str, name: str) -> bool:
    return name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None


def _found(pattern: str, name: str, text: str) -> bool:
    return re.search(pattern.replace("NAME", re.escape(name)), text, re.IGNORECASE) is not None
