"""What every page of one site shares."""

from dataclasses import dataclass
from pathlib import Path

from biasindex.judge.measured import AgreementTable
from biasindex.rank.index import Row

JudgeKey = tuple[str, str, str]


@dataclass(frozen=True)
class Site:
    """The publisher's settings and this edition's totals. It is sent whole to worker processes."""

    title: str
    publisher: str
    disclosure: str
    notice: str
    contact: str
    base_url: str
    project_root: Path
    totals: Row
    # None marks a judge whose agreement has not been measured.
    agreement: dict[JudgeKey, AgreementTable | None]
    cards: bool = True

    def address(self, path: str) -> str:
        """Absolute once a base URL is set, and from the domain's root until then."""
        return (self.base_url or "/") + path


def judge_key(row: Row) -> JudgeKey:
    return row["judge"], row["model"], row["method"]
