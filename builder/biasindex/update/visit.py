"""What came of asking for one page."""

from dataclasses import dataclass

from biasindex.crawl.failure import Unfetched
from biasindex.read.document import Document


@dataclass(frozen=True, slots=True)
class Visit:
    """It has a `text_hash` when the page was read, and a `skip_reason` when there is nothing to judge."""

    skip_reason: str | None = None
    http_status: int | None = None
    final_url: str | None = None
    title: str | None = None
    lang: str | None = None
    text_hash: str | None = None
    text_chars: int | None = None
    # Kept for hubs only.
    links: tuple[str, ...] = ()
    # Why we learnt nothing about the page. Empty when we did, even if only that it is gone.
    failure: str = ""

    @classmethod
    def after(cls, failure: Unfetched) -> "Visit":
        return cls(failure.reason, failure.status, failure=str(failure) if failure.unread else "")

    @classmethod
    def of(cls, document: Document, final_url: str, links: list[str]) -> "Visit":
        text = document.title or None, document.lang or None, document.text_hash, len(document.markdown)
        return cls(document.skip_reason, 200, final_url, *text, tuple(links))
