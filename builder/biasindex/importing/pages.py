"""A release's page rows to observations and verdicts."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import Any

import pyarrow as pa

from biasindex import method
from biasindex.dates import parse_day
from biasindex.domains import clean_domain
from biasindex.errors import InputError
from biasindex.importing import cells
from biasindex.importing.cells import cell, problem, required_cell
from biasindex.importing.release import PlacedRow
from biasindex.judge.measured import REFERENCE_JUDGE
from biasindex.store.schemas import table_of

_BATCH = 20_000
_PROBLEMS_NAMED = 10
_RULINGS = {"yes": 1.0, "no": 0.0, "unclear": 0.5}
_domain = lru_cache(maxsize=4096)(clean_domain)


class ReleasePages:
    """Reads every row once, holding the results as Arrow batches."""

    def __init__(self, rows: Iterable[PlacedRow]) -> None:
        self.digest = hashlib.sha256()
        self.last_day: date | None = None
        # For each company and site, the first address seen there and its row's place.
        self.first_on_site: dict[tuple[str, str], tuple[str, str]] = {}
        self.current_domains: set[str] = set()
        # Rows checked for self-promotion only, by domain. A download lacks their rankings.
        self.left_out: Counter[str] = Counter()
        self._seen: dict[str, bytes] = {}
        self._pending: dict[str, list[dict[str, Any]]] = {"observations": [], "verdicts": []}
        self._batches: dict[str, list[pa.Table]] = {name: [] for name in self._pending}
        problems: list[str] = []
        for row in rows:
            try:
                self._add(row)
            except InputError as error:
                problems.append(str(error))
                if len(problems) == _PROBLEMS_NAMED:
                    break
            if len(self._pending["observations"]) == _BATCH:
                self._flush()
        if problems:
            raise InputError(
                "\n".join([*(each.removesuffix(cells.NOT_IMPORTED) for each in problems[:-1]), problems[-1]])
            )
        self._flush()
        self.count = len(self._seen)
        self._seen.clear()

    def tables(self) -> dict[str, pa.Table]:
        return {name: pa.concat_tables(batches) for name, batches in self._batches.items()}

    def _flush(self) -> None:
        for name, rows in self._pending.items():
            self._batches[name].append(table_of(name, rows))
            rows.clear()

    def _add(self, row: PlacedRow) -> None:
        site = required_cell(row, "url", cells.site)
        seen, verdict = _observation(row)
        if seen["skip_reason"] == method.SELF_PROMOTION_ONLY:
            self.left_out[seen["domain"]] += 1
            return
        fingerprint = hashlib.sha256(repr(seen).encode()).digest()[:12]
        if earlier := self._seen.get(seen["url"]):
            if earlier != fingerprint:
                raise problem(row[0], "url", "an earlier row has this address with other values. Keep one")
            return
        self._seen[seen["url"]] = fingerprint
        self.digest.update(fingerprint)
        self._pending["observations"].append(seen)
        if verdict:
            self._pending["verdicts"].append(verdict)
        self.first_on_site.setdefault((seen["domain"], site), (seen["url"], row[0]))
        if not seen["removed"]:
            self.current_domains.add(seen["domain"])
        if day := cell(row, "last_seen", parse_day) or cell(row, "classified_at", parse_day):
            self.last_day = max(day, self.last_day or day)


def _observation(row: PlacedRow) -> tuple[dict[str, Any], dict[str, Any] | None]:
    seen: dict[str, Any] = {
        "domain": required_cell(row, "domain", _domain),
        "url": row[1]["url"],
        "first_seen": cell(row, "first_seen", parse_day),
        "title": cell(row, "title", cells.text),
        "lang": cell(row, "lang", str),
        "http_status": cell(row, "http_status", cells.whole_number),
        "final_url": cell(row, "final_url", str),
        "text_hash": cell(row, "text_hash", cells.digest),
        "text_chars": cell(row, "text_chars", cells.whole_number),
        "removed": cell(row, "current", cells.truth) is False,
        "truncated": False,
    }
    if cell(row, "rechecked", cells.truth) is False:
        seen["last_read"] = cell(row, "last_seen", parse_day)
    verdict = _verdict(row, seen)
    # A skipped page may keep old probabilities. They describe text that is no longer there.
    skipped = cell(row, "skip_reason", cells.skip_reason)
    if not skipped and seen["http_status"] not in (None, 200):
        skipped = cells.skip_reason(str(seen["http_status"]))
    # A page of unclear type was read and judged, though it is not scored.
    if not verdict or skipped not in (None, "unclear_type"):
        return seen | {"skip_reason": skipped or "unjudged"}, None
    return seen | {"verdict_key": verdict["verdict_key"], "skip_reason": skipped}, verdict


def _verdict(row: PlacedRow, seen: dict[str, Any]) -> dict[str, Any] | None:
    page_type = cell(row, "page_type", cells.page_type)
    probabilities = {key: cell(row, key, cells.probability) for key in method.QUESTION_KEYS}
    if cell(row, "corrected", cells.truth):
        probabilities = _as_corrected(row, probabilities)
    unanswered = all(probability is None for probability in probabilities.values())
    if not page_type or (unanswered and page_type == method.COMPARISON):
        return None
    verdict = {
        "judge": cell(row, "judge", _judge_name) or REFERENCE_JUDGE.name,
        "model": cell(row, "model", cells.text) or "an unnamed model",
        "method_version": cell(row, "methodology", cells.text) or "unknown",
        "page_type": page_type,
        **probabilities,
    }
    judged_on = cell(row, "classified_at", parse_day)
    # The figures are part of the key, so a release that mends one is never mistaken for the old one.
    subject = (seen["domain"], seen["text_hash"]) if seen["text_hash"] else (seen["url"], judged_on)
    return verdict | {
        "verdict_key": hashlib.sha256(repr((subject, *verdict.values())).encode()).hexdigest()[:32],
        "judged_on": judged_on,
        "imported": True,
        "page_type_confidence": cell(row, "page_type_confidence", cells.probability),
    }


def _as_corrected(row: PlacedRow, probabilities: dict[str, float | None]) -> dict[str, float | None]:
    """Our own download keeps the judge's figure beside the publisher's answer. The answer stands."""
    corrected = dict(probabilities)
    for key, column in zip(method.QUESTION_KEYS, method.QUESTION_IDS, strict=True):
        answer = cell(row, column, cells.answer)
        if answer and answer != method.answer_for(probabilities[key]):
            corrected[key] = _RULINGS[answer]
    return corrected


def _judge_name(typed: str) -> str:
    if not typed.isalnum():
        raise ValueError(f"{typed!r} is not a judge's name, such as local.")
    return typed
