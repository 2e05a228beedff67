"""The one way in which a fetch fails."""

from biasindex import method


class FetchError(Exception):
    """`reason` is a key of method.SKIP_REASONS; `detail` is for the person who runs the crawl."""

    def __init__(self, reason: str, detail: str = "", status: int | None = None) -> None:
        words = method.SKIP_REASONS[reason].words
        super().__init__(f"{words} ({detail})" if detail else words)
        self.reason = reason
        self.detail = detail
        self.status = status

    @property
    def unread(self) -> bool:
        """Whether the address may still hold something that we would have wanted."""
        return method.SKIP_REASONS[self.reason].unread
