"""Finding a page that promotes a trade foreign to its host, such as casino bonuses on a hospital's site.

It is an accusation, so it needs all of: the trade in the title or address, promotion, a host that is
known to exist for something else, and no sign of reporting or warning.
"""

import re

from biasindex.sift.offline.lexicon import PhraseFinder, load_table, split_phrases
from biasindex.sift.offline.result_parts import ResultParts

_TABLE = load_table("mismatch.toml")
_TRADES = _TABLE["trades"]
_PURPOSE = re.compile(_TABLE["purposes"], re.VERBOSE)
_PRESS = re.compile(_TABLE["press"])
_TRADE_WORDS, _PROMOTION, _BARE_NAMES = (
    PhraseFinder({name: split_phrases(trade[key]) for name, trade in _TRADES.items() if key in trade})
    for key in ("words", "promotes", "bare_names")
)
_SOBER, _SIGNED = (PhraseFinder({key: split_phrases(_TABLE[key])}) for key in ("sober", "signed"))


def foreign_trade(page: ResultParts) -> str | None:
    """The name of the trade, if there is one."""
    named = {trade for words in (page.headline, page.slug) for trade, _ in _TRADE_WORDS.find(words)}
    if not named or any(_SOBER.find(page.title + page.description)):
        return None
    return next(
        (trade for trade in sorted(named) if _is_foreign(page, trade) and _promotes(page, trade)), None
    )


def _is_press(page: ResultParts) -> bool:
    return page.owner in ("news", "magazine") or (not page.owner and bool(_PRESS.search(page.name)))


def _is_foreign(page: ResultParts, trade: str) -> bool:
    if re.search(_TRADES[trade]["at_home"], page.name):
        return False
    if _is_press(page):
        return not _TRADES[trade].get("press_sideline")
    if page.owner:
        return page.owner in ("government", "university", "reference")
    return page.is_org or bool(_PURPOSE.search(page.host)) or any(_SIGNED.find(page.byline))


def _promotes(page: ResultParts, trade: str) -> bool:
    """One promotional phrase in the title or address, or two in the description."""
    may_discuss = _is_press(page) or page.owner or page.is_org
    finders = [_PROMOTION] if may_discuss else [_PROMOTION, _BARE_NAMES]
    headline, slug, description = (
        {phrase for finder in finders for name, phrase in finder.find(words) if name == trade}
        for words in (page.headline, page.slug, page.description)
    )
    return bool(headline or slug) or len(description) >= 2
