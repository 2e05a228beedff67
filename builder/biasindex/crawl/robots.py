"""An origin's robots.txt, by RFC 9309."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from protego import Protego

from biasindex import method
from biasindex.crawl.failure import FetchError

MAX_ROBOTS_BYTES = 2**20
_AGENT_LINE = re.compile(r"\s*user[ -]?agent\b\s*:?\s*([\w-]+|\*(?!\w)|)", re.IGNORECASE)
# Protego also obeys these misspellings.
_RULE_LINE = re.compile(r"\s*(?:allow|diss?all?[oa]w|diasllow)\b", re.IGNORECASE)
_ALLOWED_INDEX = re.compile(r"^\s*allow\b[^#]*/index\.html(?=\s|#|$)", re.IGNORECASE)


def _for_protego(lines: Iterable[str]) -> Iterator[str]:
    """The file, rewritten where Protego departs from the RFC."""
    group: set[str] = set()
    has_rules = False
    for line in lines:
        if agent := _AGENT_LINE.match(line):
            group, has_rules = set() if has_rules else group, False
            # It takes any start of our name for ours, and our name with a version for another's.
            group.add(token if (token := agent[1].lower()) in ("*", method.BOT_NAME.lower()) else "other")
            # It ends a group at any line, such as Crawl-delay, so all the group's agents are named again.
            yield from (f"User-agent: {name}" for name in group)
        else:
            has_rules |= _RULE_LINE.match(line) is not None
            # It would take leave for /x/index.html as leave for /x/.
            yield _ALLOWED_INDEX.sub(r"\g<0>*", line)


@dataclass(frozen=True)
class Robots:
    """With a `failure` the file could not be had, which forbids everything."""

    rules: Protego
    failure: FetchError | None = None

    @classmethod
    def parse(cls, data: bytes) -> "Robots":
        lines = data.decode("utf-8-sig", errors="replace").splitlines()
        return cls(Protego.parse("\n".join(_for_protego(lines))))

    @classmethod
    def after(cls, failure: FetchError) -> "Robots":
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
            raise FetchError(self.failure.reason, f"robots.txt: {self.failure.detail}")

    def require_allowed(self, url: str) -> None:
        self.require_known()
        if not self.rules.can_fetch(url, method.BOT_NAME):
            raise FetchError("robots")
