"""How far each judge has been shown to agree with labelled pages."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from biasindex import method
from biasindex.bundled import BUNDLED
from biasindex.errors import InputError
from biasindex.files import replace_text
from biasindex.inputs import read_text
from biasindex.judge.share import Share
from biasindex.judge.verdict import JudgeIdentity

BUNDLED_TABLES = BUNDLED / "benchmark" / "agreement"
PROJECT_TABLES = Path("site", "agreement")
# The judge of imported verdicts: the same model as `luna`, asked in other words.
REFERENCE_JUDGE = JudgeIdentity("reference", "gpt-6-luna", "v8")


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    target_percent: int
    is_ceiling: bool = False

    @property
    def target(self) -> str:
        return f"{'at most ' if self.is_ceiling else ''}{self.target_percent}%"

    def is_met_by(self, share: Share) -> bool:
        """Decided before rounding. A check with nothing to count is not met."""
        margin = 100 * share.count - self.target_percent * share.of
        return share.of > 0 and (margin <= 0 if self.is_ceiling else margin >= 0)


CHECKS = {
    "page_type": Check("Competitor comparison or not", 95),
    **{question.key: Check(question.name, 90) for question in method.QUESTIONS},
    "score_within_one": Check("Page score within one red flag", 90),
    "unclear": Check("Unclear answers", 15, is_ceiling=True),
    "flags_right": Check("Raised flags that are right", 93),
    "flags_raised": Check("True flags that are raised", 75),
    "quotes_right": Check("Quotes that are what their label says", 90),
}
# What each question's `precision` and `recall` should reach.
QUESTION_PRECISION = Check("Flags that are right", 90)
QUESTION_RECALL = Check("True flags raised", 50)


@dataclass(frozen=True, slots=True)
class Row:
    """One check. `majority` is what always giving the commonest label would score on the same answers."""

    key: str
    result: Share
    majority: Share | None = None
    precision: Share | None = None
    recall: Share | None = None

    def __post_init__(self) -> None:
        if self.key not in CHECKS:
            raise ValueError(f"there is no check called {self.key!r}")

    @property
    def name(self) -> str:
        return CHECKS[self.key].name

    @property
    def target(self) -> str:
        return CHECKS[self.key].target

    @property
    def met(self) -> bool:
        return CHECKS[self.key].is_met_by(self.result)


@dataclass(frozen=True, slots=True)
class AgreementTable:
    """`measured_on` is a sentence or two on the pages and labels, with any credit that is due."""

    judge: JudgeIdentity
    measured_on: str
    rows: tuple[Row, ...]

    def to_json(self) -> str:
        return TypeAdapter(AgreementTable).dump_json(self, indent=1, exclude_none=True).decode() + "\n"


def flag_rows(rows: Iterable[Row]) -> tuple[Row, Row]:
    """Precision and recall over all five questions."""
    questions = [row for row in rows if row.key in method.QUESTION_KEYS]
    return (
        Row("flags_right", Share.total(row.precision for row in questions if row.precision)),
        Row("flags_raised", Share.total(row.recall for row in questions if row.recall)),
    )


def measured_table(
    judge_name: str, model: str, method_version: str, project_root: Path | None = None
) -> AgreementTable | None:
    """The table of this judge, or None if it is unmeasured. A project's own comes first."""
    judge = _as_measured(JudgeIdentity(judge_name, model, method_version))
    folders = [project_root / PROJECT_TABLES, BUNDLED_TABLES] if project_root else [BUNDLED_TABLES]
    tables = (_read_table(path) for folder in folders for path in sorted(folder.glob("[!.]*.json")))
    return next((table for table in tables if _as_measured(table.judge) == judge), None)


def save_table(table: AgreementTable, project_root: Path) -> Path:
    """Replaces the project's earlier measurement of the same judge, and no other."""
    judge = _as_measured(table.judge)
    digest = hashlib.sha256(f"{judge.model}\0{judge.method_version}".encode()).hexdigest()[:8]
    path = project_root / PROJECT_TABLES / f"{judge.name}-{digest}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_text(path, table.to_json())
    return path


def _as_measured(judge: JudgeIdentity) -> JudgeIdentity:
    """The local judge's figures belong to its weights. An edit to its code, a comment even, renames it."""
    return replace(judge, model=judge.model.partition("+")[0]) if judge.name == "local" else judge


def _read_table(path: Path) -> AgreementTable:
    try:
        return TypeAdapter(AgreementTable).validate_json(read_text(path, max_megabytes=1))
    except ValidationError as error:
        raise InputError(
            f"{path}: not an agreement table ({error.errors()[0]['msg']}). "
            "Delete it, or write it again with `biasindex benchmark run LABELS --save`."
        ) from None
