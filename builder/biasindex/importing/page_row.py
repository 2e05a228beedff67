"""One page row of a release to its observation and verdict."""

import hashlib
from functools import lru_cache
from typing import Any

from biasindex import method
from biasindex.dates import parse_day
from biasindex.domains import clean_domain
from biasindex.importing import cells
from biasindex.importing.cells import cell, required_cell
from biasindex.importing.release import PlacedRow
from biasindex.judge.measured import REFERENCE_JUDGE
from biasindex.store.migration import EARLIER_JUDGE, LOCAL_JUDGE, MADE_UP_PROBABILITIES

Columns = dict[str, Any]

_clean_domain = lru_cache(maxsize=4096)(clean_domain)


def domain_of(row: PlacedRow) -> str:
    return required_cell(row, "domain", _clean_domain)


def observation_and_verdict(row: PlacedRow) -> tuple[Columns, Columns | None]:
    seen: Columns = {
        "domain": domain_of(row),
        "url": row[1]["url"],
        "first_seen": cell(row, "first_seen", parse_day),
        "title": cell(row, "title", cells.text),
        "lang": cell(row, "lang", str),
        "http_status": cell(row, "http_status", cells.whole_number),
        "final_url": cell(row, "final_url", str),
        "text_hash": cell(row, "text_hash", cells.digest),
        "text_chars": cell(row, "text_chars", cells.whole_number),
        "removed": False,
        "truncated": bool(cell(row, "truncated", cells.truth)),
        "text_group": cell(row, "text_group", cells.text),
        "seen_in_browser": cell(row, "seen_in_browser", cells.truth),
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


def _verdict(row: PlacedRow, seen: Columns) -> Columns | None:
    page_type = cell(row, "page_type", cells.page_type)
    judge = cell(row, "judge", cells.judge_name) or REFERENCE_JUDGE.name
    probabilities, in_words = _answers(row, judge)
    unanswered = not in_words and all(probability is None for probability in probabilities.values())
    if not page_type or (unanswered and page_type == method.COMPARISON):
        return None
    verdict = {
        "judge": judge,
        "model": cell(row, "model", cells.text) or "an unnamed model",
        "method_version": cell(row, "methodology", cells.text) or "unknown",
        "page_type": page_type,
        **probabilities,
        **in_words,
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


def _answers(row: PlacedRow, judge: str) -> tuple[dict[str, float | None], Columns]:
    """The probabilities, and whichever of the `withheld` and `stated` columns is not empty."""
    probabilities = {key: cell(row, key, cells.probability) for key in method.QUESTION_KEYS}
    withheld = cell(row, "withheld", cells.withheld) or {}
    if judge == LOCAL_JUDGE and "withheld" not in row[1]:
        withheld = {key: EARLIER_JUDGE for key, p in probabilities.items() if p in MADE_UP_PROBABILITIES}
    probabilities |= dict.fromkeys(withheld)
    # Our own download keeps the judge's figure beside the publisher's answer. The answer stands.
    corrected = cell(row, "corrected", cells.truth)
    stated: dict[str, str] = {}
    for key, column in zip(method.QUESTION_KEYS, method.QUESTION_IDS, strict=True):
        answer = cell(row, column, cells.answer) if corrected or probabilities[key] is None else None
        if answer and answer != method.answer_for(probabilities[key]):
            probabilities[key] = None
            withheld.pop(key, None)
            stated |= {} if answer == "unclear" else {key: answer}
    columns = {"withheld": withheld, "stated": stated}
    return probabilities, {name: answers for name, answers in columns.items() if answers}
