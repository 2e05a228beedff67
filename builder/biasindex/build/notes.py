"""What the editor must know of corrections that are not applied as written, and of companies left out."""

from collections.abc import Iterator
from pathlib import Path

from biasindex.rank.index import Row

_MOST_NAMED = 10
_BY_FATE = {
    "unmatched": "no judged page has the address {url}, so this is not applied. Check the address.",
    "ambiguous": "the text of {url} changed on {day}, so this correction is not applied. "
    'If it is about the latest text, add text_version: "{latest_text}".',
    "unknown_text": '{url} never had the text_version "{text_version}", so this is not applied. '
    'Its latest is "{latest_text}".',
    "not_scored": "{url} is not scored, so {subject} has no effect. "
    "If it is a comparison, add page_type: competitor_comparison.",
    "no_effect": "the judge already gave {subject}: {value} for {url}, so this has no effect. "
    "Remove it, or add checked: yes to show that you agree.",
    "overridden": "a later entry of the same day also sets {subject} for {url}, so this has no effect. "
    "Remove one.",
    "lapsed": "the text of {url} has changed, so this correction has lapsed. Look again: biasindex review.",
    "awaiting": "the text of {url} has changed, so this correction has lapsed. "
    "The flag is held back until you look again: biasindex review.",
}
_MISQUOTED = "the quote is not on {url}, so it is not shown. Copy it word for word."
_QUOTE_WAITS = (
    "the quote is not shown until an update finds it on {url}, or you choose it in biasindex review."
)


def correction_notes(log: list[Row]) -> list[str]:
    """`log` is the rows of correction_log.sql."""
    return list(dict.fromkeys(f"{row['place']}: {note.format(**row)}" for row in log for note in _notes(row)))


def _notes(row: Row) -> Iterator[str]:
    """A confirmation that lapses changes nothing, and its page simply returns to the queue."""
    if row["fate"] in _BY_FATE and not (row["only_confirms"] and row["fate"] in ("lapsed", "not_scored")):
        yield _BY_FATE[row["fate"]]
    if row["misquoted"] and row["fate"] == "applied":
        yield _MISQUOTED
    if row["quote_waits"] and row["fate"] == "applied":
        yield _QUOTE_WAITS


def takedown_notes(listing: Path, taken_down: list[Row]) -> list[str]:
    named = ", ".join(row["domain"] for row in taken_down[:_MOST_NAMED])
    more = f" and {len(taken_down) - _MOST_NAMED:,} more" if taken_down[_MOST_NAMED:] else ""
    return [f"{listing} does not list {named}{more}: left off the site."] if taken_down else []
