"""A run's records as Arrow tables."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import date
from typing import Any

import pyarrow as pa

from biasindex.judge.verdict import SelfPromotion, Verdict
from biasindex.store.records import CompanyResult, Run
from biasindex.store.schemas import FORMAT_VERSION, table_of

RunTables = dict[str, pa.Table]


def tables_of(run: Run, release_digest: str | None = None) -> RunTables:
    header = {
        "format_version": FORMAT_VERSION,
        "day": run.day,
        "kind": run.kind,
        "credit": run.credit,
        "sample": run.sample,
        "release_digest": release_digest,
    }
    return {
        "runs": table_of("runs", [header]),
        "companies": _companies_table(run.companies),
        "observations": table_of("observations", [seen._asdict() for seen in run.observations]),
        "verdicts": table_of("verdicts", [_verdict_row(*dated) for dated in run.verdicts]),
    }


def self_promotion_columns(found: SelfPromotion) -> dict[str, Any]:
    return {
        "ranking": found.entries,
        "own_position": found.own_position,
        "promotion_confidence": found.confidence,
        "brand_token": found.brand_token,
    }


def _companies_table(results: Iterable[CompanyResult]) -> pa.Table:
    return table_of("companies", [asdict(result) | result.company.model_dump() for result in results])


def _verdict_row(verdict: Verdict, judged_on: date) -> dict[str, Any]:
    assessment = verdict.assessment
    return {
        "verdict_key": verdict.key,
        "judge": verdict.judge.name,
        "model": verdict.judge.model,
        "method_version": verdict.judge.method_version,
        "judged_on": judged_on,
        "imported": False,
        "page_type": assessment.page_type,
        "page_type_confidence": assessment.page_type_confidence,
        **assessment.probabilities,
        "withheld": assessment.withheld,
        "stated": assessment.stated,
        "evidence": [
            {"question": question, **asdict(quote)}
            for question, quotes in assessment.evidence.items()
            for quote in quotes
        ],
        "rivals": assessment.rivals,
        **self_promotion_columns(verdict.self_promotion),
    }
