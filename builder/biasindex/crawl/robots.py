"""An origin's robots.txt, by RFC 9309."""

import re
from dataclasses import dataclass

from protego import Protego

from biasindex import method
from biasindex.crawl.failure import Unfetched

MAX_ROBOTS_BYTES = 2**20
_AGENT_LINE = re.compile(r"^[ \t]*user-agent[ \t]*:[ \t]*([\w-]+).*", re.IGNORECASE | re.MULTILINE)


def _whole_token(line: re.Match[str]) -> str:
    """Protego takes any start of our name for ours, and our name with a version for another's."""
    return f"User-agent: {method.BOT_NAME if line[1].lower() == method.BOT_NAME.lower() else 'other'}"


@dataclass(frozen=True)
class Robots:
    """With a `failure` the file could not be had, which forbids everything."""

    rules: Protego
    failure: Unfetched | None = None

    @classmethod
    def parse(cls, data: bytes) -> "Robots":
        text = "\n".join(data.decode("utf-8-sig", errors="replace").splitlines())
        return cls(Protego.parse(_AGENT_LINE.sub(_whole_token, text)))

    @classmethod
    def after(cls, failure: Unfetched) -> "Robots":
        """A 4xx means that there are no rules. A 429 only means not now."""
        absent = failure.status is not None and 200 <= failure.status < 500 and failure.status != 429
        return cls(Protego.parse(""), None if absent else failure)

    @property
    def crawl_delay(self) -> float:
        return self.rules.crawl_delay(method.BOT_NAME) or 0

    @property
    def sitemaps(self) -> list[str]:
        """As written, so possibly relative."""
        return list(self.rules.sitemaps)

    def require_known(self) -> None:
        if self.failure:
            raise Unfetched(self.failure.reason, f"robots.txt: {self.failure.detail}")

    def require_leave(self, url: str) -> None:
        self.require_known()
        if not self.rules.can_fetch(url, method.BOT_NAME):
            raise Unfetched("robots")
